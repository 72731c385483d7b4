//===- Call.cpp - Calls the functions of a host ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/Operator/Operator.h"
#include "Support/Format.h"
#include "graph/utils/type_utils.h"
#include "platform/platform_infos_def.h"

#include <atomic>
#include <cxxabi.h>

using namespace asc;
using namespace asc::host;
using namespace asc::runtime;

static std::atomic<const std::type_info *> TilingStruct = nullptr;

void host::noteTilingStruct(const std::type_info &Type) {
  TilingStruct = &Type;
}

static gert::Shape shapeFrom(const Json &Dimensions) {
  gert::Shape Shape;
  for (int64_t Each : Dimensions)
    Shape.AppendDim(Each);
  return Shape;
}

namespace {
/// The operands and attributes of one request.
class Call {
public:
  Call(const DefinedOperator &Operator, const Json &Request);

  gert::ComputeNodeInfo Node;
  const Implementation &Functions;

private:
  gert::Operands operandsFrom(const Json &Lists);

  /// Keeps \p Value for as long as the call lasts.
  template <typename T> T &keep(T Value) {
    auto Kept = std::make_shared<T>(std::move(Value));
    Storage.push_back(Kept);
    return *Kept;
  }

  /// Hosts read a number as a wider type than it has, so zeros follow it.
  template <typename T> const void *store(const T &Number) {
    return keep(std::array<T, 8>{Number}).data();
  }
  const void *store(const std::string &Text) { return keep(Text).c_str(); }
  template <typename T> const void *store(const std::vector<T> &List) {
    return &keep(listOf(List));
  }
  const void *store(const std::vector<Attribute::Ints> &Lists) {
    std::vector<gert::ContinuousVector> Inner;
    Inner.reserve(Lists.size());
    for (const Attribute::Ints &Each : Lists)
      Inner.push_back(listOf(Each));
    return &keep(gert::ContinuousVectorVector(Inner));
  }
  template <typename T>
  gert::TypedContinuousVector<T> listOf(const std::vector<T> &List) {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would pack bools.
    T *Elements = keep(std::make_unique<T[]>(List.size())).get();
    std::copy(List.begin(), List.end(), Elements);
    return {Elements, List.size()};
  }

  std::vector<std::shared_ptr<void>> Storage;
  fe::PlatFormInfos Platform;
};
} // namespace

template <typename T> static void read(const Json &Given, T &Value) {
  Given.get_to(Value);
}

/// A float comes as text, since JSON has no infinities.
static void read(const Json &Given, float &Value) {
  Value = std::strtof(Given.get<std::string>().c_str(), nullptr);
}

static void read(const Json &Given, std::vector<float> &Values) {
  Values.clear();
  for (const Json &Each : Given)
    read(Each, Values.emplace_back());
}

Call::Call(const DefinedOperator &Operator, const Json &Request)
    : Functions(Operator.Functions) {
  Node.Name = Operator.Name;
  Node.Platform = &Platform;
  Node.Inputs = operandsFrom(Request.at("inputs"));
  Node.Outputs = operandsFrom(Request.at("outputs"));

  const Json &Given = Request.at("attributes");
  std::vector<const void *> Values;
  for (ops::OpAttrDef Each : Operator.Definition.Built.Attributes)
    std::visit(
        [&](auto &Value) {
          if (Given.contains(Each.Built.Name))
            read(Given[Each.Built.Name], Value);
          Values.push_back(store(Value));
        },
        Each.Built.Default);
  Node.Attributes = gert::RuntimeAttrs(Values);
}

gert::Operands Call::operandsFrom(const Json &Lists) {
  gert::Operands All;
  for (const Json &List : Lists) {
    All.Instances.push_back({All.Tensors.size(), List.size()});
    for (const Json &Given : List) {
      gert::Tensor &Added = All.Tensors.emplace_back(
          Given.contains("bytes")
              ? listOf(Given["bytes"].get<std::vector<uint8_t>>()).MutableData()
              : nullptr);
#define __ASC_DATA_TYPE(Name, ...)                                             \
  if (Given.at("type") == #Name)                                               \
    Added.SetDataType(ge::Name);
#include "graph/data_types.def"
      ge::Format Stored =
          ge::TypeUtils::SerialStringToFormat(Given.at("format"));
      Added.SetStorageFormat(Stored);
      Added.SetOriginFormat(Given.at("shape") == Given.at("stored_shape")
                                ? Stored
                                : ge::FORMAT_ND);
      Added.MutableOriginShape() = shapeFrom(Given.at("shape"));
      Added.MutableStorageShape() = shapeFrom(Given.at("stored_shape"));
      Added.SetOffset(Given.value("offset", int64_t{-1}));
      for (int64_t Each : Given.value("strides", Json::array()))
        Added.MutableStride().AppendStride(Each);
    }
  }
  return All;
}

Json runtime::inferTypes(const DefinedOperator &Operator, const Json &Request) {
  Call Made(Operator, Request);
  gert::InferDataTypeContext Context(Made.Node);
  Json Answer{{"status", Made.Functions.InferDataType(&Context)}};
  for (const gert::Tensor &Output : Made.Node.Outputs.Tensors)
    Answer["types"].push_back(nameOf(Output.GetDataType()));
  return Answer;
}

Json runtime::inferShapes(const DefinedOperator &Operator,
                          const Json &Request) {
  Call Made(Operator, Request);
  gert::InferShapeContext Context(Made.Node);
  Json Answer{{"status", Made.Functions.InferShape(&Context)},
              {"shapes", Json::array()}};
  for (const gert::Tensor &Output : Made.Node.Outputs.Tensors) {
    const gert::Shape &Shape = Output.GetOriginShape();
    Answer["shapes"].push_back(
        std::vector(&Shape[0], &Shape[0] + std::min(Shape.GetDimNum(),
                                                    gert::Shape::kMaxDimNum)));
  }
  return Answer;
}

static std::string demangle(const std::type_info &Type) {
  std::unique_ptr<char, decltype(&std::free)> Name(
      ::abi::__cxa_demangle(Type.name(), nullptr, nullptr, nullptr), std::free);
  return Name ? Name.get() : "";
}

Json runtime::runTiling(const DefinedOperator &Operator, const Json &Request) {
  Call Made(Operator, Request);
  std::shared_ptr<void> CompileInfo;
  if (Made.Functions.Prepare) {
    CompileInfo = Made.Functions.MakeCompileInfo();
    gert::TilingParseContext Context(Made.Node, CompileInfo.get());
    if (ge::graphStatus Status = Made.Functions.Prepare(&Context))
      return {{"status", Status}};
  }

  gert::TilingContext Context(Made.Node, CompileInfo.get());
  if (ge::graphStatus Status = Made.Functions.Tile(&Context))
    return {{"status", Status}};
  const gert::TilingData &Data = *Context.GetRawTilingData();
  if (Data.GetDataSize() > Data.GetCapacity())
    fatal(format("the tiling data has %zu bytes; the most is %zu",
                 Data.GetDataSize(), Data.GetCapacity()));
  const auto *Bytes = static_cast<const uint8_t *>(Data.GetData());
  return {{"status", ge::GRAPH_SUCCESS},
          {"key", Context.GetTilingKey()},
          {"blocks", Context.GetBlockDim()},
          {"workspace", *Context.GetWorkspaceSizes(1)},
          {"local_memory", Context.GetLocalMemorySize()},
          {"struct", TilingStruct ? demangle(*TilingStruct) : ""},
          {"data", std::vector(Bytes, Bytes + Data.GetDataSize())}};
}
