//===- op_def.h - An operator's definition ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A method that does nothing here concerns only the graph compiler, the
// generated API or the documentation.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_REGISTER_OP_DEF_H
#define ASC_HEADERS_REGISTER_OP_DEF_H

#include "graph/operator_reg.h"
#include "register/op_impl_registry.h"

#include <list>
#include <optional>
#include <variant>

namespace optiling {
using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator &,
                                          ge::AscendString &);

struct OpCheckFuncHelper {
  OpCheckFuncHelper(const char *, const char *, OP_CHECK_FUNC) {}
};
} // namespace optiling

#define FUNC_CHECK_SUPPORTED "check_supported"
#define FUNC_OP_SELECT_FORMAT "op_select_format"

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class DependScope : uint32_t { ALL, TILING };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE };
enum class FormatCheckOption : uint32_t { DEFAULT, STRICT };
enum class HcclServerType : uint32_t { AICPU, AICORE, CCU };
enum class CommentSection : uint32_t {
  CATEGORY,
  BRIEF,
  CONSTRAINTS,
  RESTRICTIONS,
  SEE,
  THIRDPARTYFWKCOMPAT
};
enum class ScalarType : uint32_t {
  UINT64,
  INT64,
  UINT32,
  INT32,
  UINT16,
  INT16,
  UINT8,
  INT8,
  FLOAT32,
  FLOAT16
};

struct ScalarVar {
  template <typename Number>
  ScalarVar(ScalarType, Number number) : Value(number) {}

  long double Value;
};

} // namespace ops

namespace asc::host {

/// The types or the formats of an operand.
template <typename T> struct Alternatives {
  std::vector<T> Values;
  /// Each goes with all those of the other operands. Otherwise the operands'
  /// first values go together, then their second ones, and so on.
  bool Combine = false;
};

struct Operand {
  std::string Name;
  std::optional<ops::Option> Presence;
  Alternatives<ge::DataType> Types;
  Alternatives<ge::Format> Formats;
  /// The input that it takes after, if any, and in what.
  std::string Leader;
  ops::FollowType Follows = ops::FollowType::ALL;
  /// One for all types, or one for each.
  std::vector<ops::ScalarVar> InitialValues;
  bool IsValue = false, IsComputed = false;

  /// What only its aclnn parameter cares about.
  struct {
    /// The first version of the function that has it.
    uint32_t Version = 0;
    bool IsScalar = false, IsScalarList = false, TakesValues = false;
    bool MadeContiguous = false, MayHaveGaps = false;
    /// A scalar is converted to this type, or to that of this input.
    std::optional<ge::DataType> ToType;
    std::string ToTypeOf;
  } Aclnn;
};

struct Attribute {
  using Ints = std::vector<int64_t>;

  std::string Name;
  bool IsRequired = true, HasDefault = false;
  uint32_t Version = 0;
  /// Which alternative it holds is the attribute's type.
  std::variant<int64_t, float, bool, std::string, Ints, std::vector<float>,
               std::vector<bool>, std::vector<Ints>>
      Default;
};

/// The element of \p All that is called \p Name, which is added if there is
/// none.
template <typename Builder>
Builder &named(std::list<Builder> &All, const char *Name) {
  for (Builder &Each : All)
    if (Each.Built.Name == Name)
      return Each;
  return All.emplace_back(Name);
}

} // namespace asc::host

namespace ops {

class OpParamDef {
public:
  explicit OpParamDef(const char *name) { Built.Name = name; }

  OpParamDef &ParamType(Option presence) {
    Built.Presence = presence;
    return *this;
  }
  OpParamDef &DataType(std::vector<ge::DataType> types) {
    Built.Types = {std::move(types), false};
    return *this;
  }
  OpParamDef &DataTypeList(std::vector<ge::DataType> types) {
    Built.Types = {std::move(types), true};
    return *this;
  }
  OpParamDef &Format(std::vector<ge::Format> formats) {
    Built.Formats = {std::move(formats), false};
    return *this;
  }
  OpParamDef &FormatList(std::vector<ge::Format> formats) {
    Built.Formats = {std::move(formats), true};
    return *this;
  }
  OpParamDef &Follow(const char *input, FollowType what = FollowType::ALL) {
    Built.Leader = input;
    Built.Follows = what;
    return *this;
  }
  OpParamDef &ValueDepend(Option, DependScope = DependScope::ALL) {
    Built.IsValue = Built.Aclnn.TakesValues = true;
    return *this;
  }
  OpParamDef &OutputShapeDependOnCompute() {
    Built.IsComputed = true;
    return *this;
  }
  OpParamDef &InitValue(const std::vector<ScalarVar> &values) {
    Built.InitialValues = values;
    return *this;
  }
  OpParamDef &InitValue(const ScalarVar &value) {
    return InitValue(std::vector{value});
  }
  OpParamDef &InitValue(uint64_t value) {
    return InitValue(ScalarVar(ScalarType::UINT64, value));
  }

  OpParamDef &AutoContiguous() {
    Built.Aclnn.MadeContiguous = true;
    return *this;
  }
  OpParamDef &IgnoreContiguous() {
    Built.Aclnn.MayHaveGaps = true;
    return *this;
  }
  OpParamDef &Scalar() {
    Built.Aclnn.IsScalar = true;
    return *this;
  }
  OpParamDef &ScalarList() {
    Built.Aclnn.IsScalarList = true;
    return *this;
  }
  OpParamDef &To(ge::DataType type) {
    Built.Aclnn.ToType = type;
    return *this;
  }
  OpParamDef &To(const char *input) {
    Built.Aclnn.ToTypeOf = input;
    return *this;
  }
  OpParamDef &Version(uint32_t version) {
    Built.Aclnn.Version = version;
    return *this;
  }

  OpParamDef &UnknownShapeFormat(const std::vector<ge::Format> &) {
    return *this;
  }
  OpParamDef &DataTypeForBinQuery(const std::vector<ge::DataType> &) {
    return *this;
  }
  OpParamDef &FormatForBinQuery(const std::vector<ge::Format> &) {
    return *this;
  }
  OpParamDef &Comment(const char *) { return *this; }

  asc::host::Operand Built;
};

class OpAttrDef {
public:
  explicit OpAttrDef(const char *name) { Built.Name = name; }

  OpAttrDef &AttrType(Option presence) {
    Built.IsRequired = presence != OPTIONAL;
    return *this;
  }

#define __ASC_ATTRIBUTE_TYPE(name, type)                                       \
  OpAttrDef &name() {                                                          \
    Built.Default.emplace<type>();                                             \
    return *this;                                                              \
  }                                                                            \
  OpAttrDef &name(type value) {                                                \
    Built.Default.emplace<type>(std::move(value));                             \
    Built.HasDefault = true;                                                   \
    return *this;                                                              \
  }
  // NOLINTBEGIN(readability-identifier-naming): the vendor's names.
  __ASC_ATTRIBUTE_TYPE(Int, int64_t)
  __ASC_ATTRIBUTE_TYPE(Float, float)
  __ASC_ATTRIBUTE_TYPE(Bool, bool)
  __ASC_ATTRIBUTE_TYPE(String, std::string)
  __ASC_ATTRIBUTE_TYPE(ListInt, std::vector<int64_t>)
  __ASC_ATTRIBUTE_TYPE(ListFloat, std::vector<float>)
  __ASC_ATTRIBUTE_TYPE(ListBool, std::vector<bool>)
  __ASC_ATTRIBUTE_TYPE(ListListInt, std::vector<std::vector<int64_t>>)
  // NOLINTEND(readability-identifier-naming)
#undef __ASC_ATTRIBUTE_TYPE

  OpAttrDef &Version(uint32_t version) {
    Built.Version = version;
    return *this;
  }
  OpAttrDef &Comment(const char *) { return *this; }

  asc::host::Attribute Built;
};

/// What differs for one series of products.
class OpAICoreConfig {
public:
  OpAICoreConfig() = default;
  OpAICoreConfig(const char * /*soc*/) {}

  OpParamDef &Input(const char *name) { return asc::host::named(Inputs, name); }
  OpParamDef &Output(const char *name) {
    return asc::host::named(Outputs, name);
  }
  OpAICoreConfig &ExtendCfgInfo(const char *key, const char *value) {
    Settings[key] = value;
    return *this;
  }

  OpAICoreConfig &DynamicCompileStaticFlag(bool) { return *this; }
  OpAICoreConfig &DynamicFormatFlag(bool) { return *this; }
  OpAICoreConfig &DynamicRankSupportFlag(bool) { return *this; }
  OpAICoreConfig &DynamicShapeSupportFlag(bool) { return *this; }
  OpAICoreConfig &NeedCheckSupportFlag(bool) { return *this; }
  OpAICoreConfig &PrecisionReduceFlag(bool) { return *this; }

  std::list<OpParamDef> Inputs, Outputs;
  std::map<std::string, std::string> Settings;
};

class OpAICoreDef {
public:
  OpAICoreDef &AddConfig(const char *soc, const OpAICoreConfig &config = {}) {
    Configs.emplace_back(soc, config);
    return *this;
  }
  OpAICoreDef &SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function) {
    Tile = function;
    return *this;
  }
  OpAICoreDef &LaunchWithZeroEleOutputTensors(bool launches) {
    LaunchesForNothing = launches;
    return *this;
  }

  OpAICoreDef &SetCheckSupport(optiling::OP_CHECK_FUNC) { return *this; }
  OpAICoreDef &SetOpSelectFormat(optiling::OP_CHECK_FUNC) { return *this; }
  OpAICoreDef &SetOpSupportInfo(optiling::OP_CHECK_FUNC) { return *this; }
  OpAICoreDef &SetOpSpecInfo(optiling::OP_CHECK_FUNC) { return *this; }
  template <typename Function> OpAICoreDef &SetParamGeneralize(Function) {
    return *this;
  }

  optiling::OP_CHECK_FUNC GetCheckSupport() const { return nullptr; }
  optiling::OP_CHECK_FUNC GetOpSelectFormat() const { return nullptr; }

  std::vector<std::pair<std::string, OpAICoreConfig>> Configs;
  gert::OpImplRegisterV2::TilingKernelFunc Tile = nullptr;
  bool LaunchesForNothing = false;
};

/// An implementation for a processor, which is never chosen here.
struct OpAICPUDef {
  OpAICPUDef &Engine(const char *) { return *this; }
  OpAICPUDef &ComputeCost(const char *) { return *this; }
  OpAICPUDef &OpKernelLib(const char *) { return *this; }
  OpAICPUDef &KernelSo(const char *) { return *this; }
  OpAICPUDef &FunctionName(const char *) { return *this; }
  OpAICPUDef &FlagPartial(bool) { return *this; }
  OpAICPUDef &FlagAsync(bool) { return *this; }
  OpAICPUDef &UserDefined(bool) { return *this; }
  OpAICPUDef &ExtendCfgInfo(const char *, const char *) { return *this; }
};
using OpHostCPUDef = OpAICPUDef;

/// Communication between devices, which is not emulated.
struct OpMC2Def {
  OpMC2Def &HcclGroup(const char *) { return *this; }
  OpMC2Def &HcclGroup(const std::vector<const char *> &) { return *this; }
  void HcclServerType(ops::HcclServerType, const char * = nullptr) {}
};

class OpDef {
public:
  explicit OpDef(const char * /*type*/) {}

  OpParamDef &Input(const char *name) { return Built.Common.Input(name); }
  OpParamDef &Output(const char *name) { return Built.Common.Output(name); }
  OpAttrDef &Attr(const char *name) {
    return asc::host::named(Built.Attributes, name);
  }
  OpAICoreDef &AICore() { return Built.Cores; }
  OpDef &SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function) {
    Built.InferShape = function;
    return *this;
  }
  OpDef &
  SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function) {
    Built.InferDataType = function;
    return *this;
  }

  OpAICPUDef &AICPU() { return Built.Processor; }
  OpHostCPUDef &HostCPU() { return Built.Processor; }
  OpMC2Def &MC2() { return Built.Communication; }
  OpDef &SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc) {
    return *this;
  }
  OpDef &Comment(CommentSection, const char *) { return *this; }
  OpDef &FormatMatchMode(FormatCheckOption option) {
    Built.MatchesFormatsStrictly = option == FormatCheckOption::STRICT;
    return *this;
  }
  OpDef &EnableFallBack() { return *this; }

  struct {
    OpAICoreConfig Common;
    std::list<OpAttrDef> Attributes;
    OpAICoreDef Cores;
    gert::OpImplRegisterV2::InferShapeKernelFunc InferShape = nullptr;
    gert::OpImplRegisterV2::InferDataTypeKernelFunc InferDataType = nullptr;
    OpAICPUDef Processor;
    OpMC2Def Communication;
    bool MatchesFormatsStrictly = false;
  } Built;
};

} // namespace ops

namespace asc::host {
// The functions are called once all of the library's variables are initialised.
bool addDefinition(const char *Operator, ops::OpDef (*Define)());
bool addConfig(const char *Operator, const char *Series,
               ops::OpAICoreConfig (*Configure)());
} // namespace asc::host

#define OP_ADD(type, ...)                                                      \
  [[maybe_unused]] static const bool __asc_defined_##type =                    \
      ::asc::host::addDefinition(#type,                                        \
                                 []() -> ::ops::OpDef { return type(#type); })
#define REGISTER_OP_AICORE_CONFIG(type, soc, function)                         \
  [[maybe_unused]] static const bool __asc_configured_##type##soc =            \
      ::asc::host::addConfig(#type, #soc, function)

#endif // ASC_HEADERS_REGISTER_OP_DEF_H
