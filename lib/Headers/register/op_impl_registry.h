//===- op_impl_registry.h - An operator's host functions --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_REGISTER_OP_IMPL_REGISTRY_H
#define ASC_HEADERS_REGISTER_OP_IMPL_REGISTRY_H

#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "graph/ascend_string.h"

// Hosts rely on the vendor's header for these.
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

// NOLINTNEXTLINE(google-global-names-in-headers): hosts rely on this too.
using std::map, std::string, std::vector;

using UINT32 = uint32_t;
#define VAR_UNUSED __attribute__((unused))

namespace asc::host {

/// What has been registered for one operator. Any of it may be missing.
struct Implementation {
  uint32_t (*InferShape)(gert::InferShapeContext *) = nullptr;
  uint32_t (*InferDataType)(gert::InferDataTypeContext *) = nullptr;
  uint32_t (*Tile)(gert::TilingContext *) = nullptr;
  std::function<uint32_t(gert::TilingParseContext *)> Prepare;
  /// Makes the object that Prepare fills.
  std::shared_ptr<void> (*MakeCompileInfo)() = nullptr;
  /// The inputs whose values the functions read, and the outputs whose shapes
  /// only the kernel knows.
  std::set<int32_t> ValueInputs, ComputedOutputs;
};

Implementation &implementationOf(const std::string &Operator);

} // namespace asc::host

namespace gert {

enum TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

class OpImplRegisterV2 {
  using Self = OpImplRegisterV2;
  using Indices = std::initializer_list<int32_t>;

public:
  using InferShapeKernelFunc = UINT32 (*)(InferShapeContext *);
  using InferShapeRangeKernelFunc = UINT32 (*)(InferShapeRangeContext *);
  using InferDataTypeKernelFunc = UINT32 (*)(InferDataTypeContext *);
  using TilingKernelFunc = UINT32 (*)(TilingContext *);
  using TilingParseFunc = UINT32 (*)(TilingParseContext *);
  using KernelFunc = UINT32 (*)(KernelContext *);

  explicit OpImplRegisterV2(const char *type)
      : Filled(&asc::host::implementationOf(type)) {}

  Self &InferShape(InferShapeKernelFunc function) {
    Filled->InferShape = function;
    return *this;
  }
  Self &InferDataType(InferDataTypeKernelFunc function) {
    Filled->InferDataType = function;
    return *this;
  }
  Self &InferOutDataTypeSameWithFirstInput() {
    return InferDataType([](InferDataTypeContext *Context) {
      for (size_t Index = 0; Index != Context->GetComputeNodeOutputNum();
           ++Index)
        Context->SetOutputDataType(Index, Context->GetInputDataType(0));
      return ge::GRAPH_SUCCESS;
    });
  }
  Self &Tiling(TilingKernelFunc function, size_t /*capacity*/ = 0) {
    Filled->Tile = function;
    return *this;
  }
  template <typename T> Self &TilingParse(TilingParseFunc function) {
    return prepareWith<T>(function);
  }
  template <typename T> Self &TilingParse(KernelFunc function) {
    return prepareWith<T>(function);
  }

  Self &InputsDataDependency(Indices inputs) {
    Filled->ValueInputs.insert(inputs);
    return *this;
  }
  Self &
  TilingInputsDataDependency(Indices inputs,
                             std::initializer_list<TilingPlacement> = {}) {
    return InputsDataDependency(inputs);
  }
  Self &OutputShapeDependOnCompute(Indices outputs) {
    Filled->ComputedOutputs.insert(outputs);
    return *this;
  }

  // Only the graph compiler needs these.
  Self &InferShapeRange(InferShapeRangeKernelFunc) { return *this; }
  Self &GenSimplifiedKey(UINT32 (*)(TilingContext *, char *)) { return *this; }
  template <typename... Value>
  Self &PrivateAttr(const char *, const Value &...) {
    return *this;
  }
  Self &HostInputs(Indices) { return *this; }
  Self &NullableOutputs(Indices) { return *this; }

private:
  template <typename T, typename Function> Self &prepareWith(Function Prepare) {
    Filled->Prepare = Prepare;
    Filled->MakeCompileInfo = [] { return std::shared_ptr<void>(new T()); };
    return *this;
  }

  asc::host::Implementation *Filled;
};

} // namespace gert

#define __ASC_IMPL_NAMED(type, number)                                         \
  [[maybe_unused]] static ::gert::OpImplRegisterV2 __asc_impl_##number =       \
      ::gert::OpImplRegisterV2(type)
#define __ASC_IMPL(type, number) __ASC_IMPL_NAMED(type, number)

#define IMPL_OP(type) __ASC_IMPL(#type, __COUNTER__)
#define IMPL_OP_INFERSHAPE(type) __ASC_IMPL(#type, __COUNTER__)
#define IMPL_OP_OPTILING(type) __ASC_IMPL(#type, __COUNTER__)
/// A tiling function for the device's own processor runs on the host here.
#define DEVICE_IMPL_OP_OPTILING(type) __ASC_IMPL(#type, __COUNTER__)

#endif // ASC_HEADERS_REGISTER_OP_IMPL_REGISTRY_H
