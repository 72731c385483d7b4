//===- op_executor.h - An aclnn function that is made of steps --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The first phase of a hand-written function lists copies and kernels in an
// executor. Its second phase runs them.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_OP_API_OPDEV_OP_EXECUTOR_H
#define ASC_HEADERS_OP_API_OPDEV_OP_EXECUTOR_H

#include "op_api/opdev/common_types.h"

#include "asc/generated_aclnn.h"

#include <memory>
#include <string>
#include <tuple>

// NOLINTBEGIN(readability-identifier-naming): the vendor's names.
/// It owns all that it makes. A function that fails returns null.
struct aclOpExecutor {
  aclTensor *AllocTensor(const op::Shape &storageShape,
                         const op::Shape &originShape, op::DataType dataType,
                         op::Format storageFormat, op::Format originFormat);
  aclTensor *AllocTensor(const op::Shape &shape, op::DataType dataType,
                         op::Format format = op::Format::FORMAT_ND) {
    return AllocTensor(shape, shape, dataType, format, format);
  }
  aclTensor *AllocTensor(op::DataType dataType, op::Format storageFormat,
                         op::Format originFormat) {
    return AllocTensor({}, {}, dataType, storageFormat, originFormat);
  }

  aclTensor *CreateView(const aclTensor *tensor, const op::Shape &oriShape,
                        const op::Shape &storageShape,
                        const op::Strides &oriStride, int64_t offset);
  aclTensor *CreateView(const aclTensor *tensor, const op::Shape &shape,
                        int64_t offset) {
    return CreateView(tensor, shape, shape,
                      asc::host::denseStrides(op::ToShapeVector(shape)),
                      offset);
  }

  aclIntArray *AllocIntArray(const int64_t *value, uint64_t size) {
    return own(aclCreateIntArray(value, size));
  }
  aclFloatArray *AllocFloatArray(const float *value, uint64_t size) {
    return own(aclCreateFloatArray(value, size));
  }
  aclBoolArray *AllocBoolArray(const bool *value, uint64_t size) {
    return own(aclCreateBoolArray(value, size));
  }
  aclTensorList *AllocTensorList(const aclTensor *const *tensors,
                                 uint64_t size) {
    return own(aclCreateTensorList(tensors, size));
  }

  template <typename T>
  const aclTensor *ConvertToTensor(const T *value, uint64_t size,
                                   op::DataType dataType) {
    return fromNumbers({value, value + size}, dataType, /*IsScalar=*/false);
  }
  template <typename T>
  const aclTensor *ConvertToTensor(const asc::host::AclnnList<T> *value,
                                   op::DataType dataType) {
    return value ? fromNumbers({value->begin(), value->end()}, dataType,
                               /*IsScalar=*/false)
                 : nullptr;
  }
  const aclTensor *ConvertToTensor(const aclScalar *value,
                                   op::DataType dataType) {
    return value ? fromNumbers({value->number()}, dataType, /*IsScalar=*/true)
                 : nullptr;
  }

  /// Each step allocates for itself, so that the sanitizer knows its bounds.
  uint64_t GetWorkspaceSize() const { return 0; }

  template <typename T> T *own(T *New) {
    Owned.push_back(std::shared_ptr<T>(New));
    return New;
  }
  const aclTensor *fromNumbers(const std::vector<long double> &Numbers,
                               op::DataType Type, bool IsScalar);

  std::vector<std::shared_ptr<void>> Owned;
  std::vector<std::function<void(aclrtStream)>> Steps;
};

class UniqueExecutor {
public:
  aclOpExecutor *get() const { return Held.get(); }
  aclOpExecutor *operator->() const { return Held.get(); }
  void ReleaseTo(aclOpExecutor **executor);

private:
  std::unique_ptr<aclOpExecutor> Held = std::make_unique<aclOpExecutor>();
};

inline aclnnStatus CommonOpExecutorRun(void *workspace, uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream) {
  return asc::host::runCall(__func__, workspace, workspaceSize, executor,
                            stream);
}

/// The few built-in operators that only move or convert elements.
namespace l0op {
const aclTensor *Contiguous(const aclTensor *x, aclOpExecutor *executor);
const aclTensor *ViewCopy(const aclTensor *x, const aclTensor *y,
                          aclOpExecutor *executor);
const aclTensor *Cast(const aclTensor *self, op::DataType dstDtype,
                      aclOpExecutor *executor);
const aclTensor *Reshape(const aclTensor *x, const op::Shape &shape,
                         aclOpExecutor *executor);
inline const aclTensor *Reshape(const aclTensor *x, const aclIntArray *shape,
                                aclOpExecutor *executor) {
  return shape ? Reshape(x, asc::host::shapeOf(*shape), executor) : nullptr;
}
const aclTensor *Transpose(const aclTensor *x, const aclIntArray *perm,
                           aclOpExecutor *executor);
} // namespace l0op
// NOLINTEND(readability-identifier-naming)

namespace asc::host {

/// What OP_INPUT, OP_OUTPUT or OP_ATTR lists.
struct ArgumentGroup {
  template <typename... Ts>
  ArgumentGroup(std::vector<AclnnArgument> AclnnArguments::*Role,
                const Ts &...Each)
      : Role(Role), Members{convert(Each)...} {}

  template <typename T> static AclnnArgument convert(const T &Given) {
    if constexpr (std::is_null_pointer_v<T>)
      return {};
    else if constexpr (std::is_same_v<T, std::string>)
      return Given.c_str();
    else if constexpr (std::is_floating_point_v<T>)
      return static_cast<double>(Given);
    else if constexpr (std::is_enum_v<T> ||
                       (std::is_integral_v<T> && !std::is_same_v<T, bool>))
      return static_cast<int64_t>(Given);
    else if constexpr (std::is_same_v<T, bool>)
      return Given;
    else
      return static_cast<const std::remove_pointer_t<std::decay_t<T>> *>(Given);
  }

  std::vector<AclnnArgument> AclnnArguments::*Role;
  std::vector<AclnnArgument> Members;
};

/// \p Operator is null if the library lacks the one that is called \p Name.
aclnnStatus inferShapes(const char *Name, const PackagedOperator *Operator,
                        std::initializer_list<ArgumentGroup> Groups);
aclnnStatus addLaunch(const char *Name, const PackagedOperator *Operator,
                      aclOpExecutor *Executor,
                      std::initializer_list<ArgumentGroup> Groups);

} // namespace asc::host

#define CREATE_EXECUTOR() UniqueExecutor()

#define OP_TYPE_REGISTER(type)                                                 \
  extern "C" __attribute__((weak, visibility("hidden")))                       \
  const ::asc::host::PackagedOperator __asc_operator_##type

#define __ASC_GROUP(role, ...)                                                 \
  ::asc::host::ArgumentGroup(&::asc::host::AclnnArguments::role, ##__VA_ARGS__)
#define OP_INPUT(...) __ASC_GROUP(Inputs, ##__VA_ARGS__)
#define OP_OUTPUT(...) __ASC_GROUP(Outputs, ##__VA_ARGS__)
#define OP_ATTR(...) __ASC_GROUP(Attributes, ##__VA_ARGS__)

#define INFER_SHAPE(type, ...)                                                 \
  ::asc::host::inferShapes(#type, &__asc_operator_##type, {__VA_ARGS__})
#define ADD_TO_LAUNCHER_LIST_AICORE(type, ...)                                 \
  ::asc::host::addLaunch(#type, &__asc_operator_##type, executor, {__VA_ARGS__})
#define ADD_TO_LAUNCHER_LIST_AICPU(type, ...)                                  \
  ::asc::host::refuseCall(#type, "there is no AI CPU in emulation")

// These feed the vendor's profiler and its cache of executors.
#define L0_DFX(...) static_cast<void>(0)
#define L2_DFX_PHASE_1(...) static_cast<void>(0)
#define L2_DFX_PHASE_2(...) static_cast<void>(0)

#endif // ASC_HEADERS_OP_API_OPDEV_OP_EXECUTOR_H
