//===- Describe.cpp - What a definition says ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/Device.h"
#include "Host/Operator/Operator.h"
#include "Support/Format.h"
#include "asc/Basic/Product.h"

#include <sstream>

using namespace asc;
using namespace asc::host;
using namespace asc::runtime;

static constexpr int FormatVersion = 1;
static constexpr size_t MostVariants = 100000;

/// `Conv2DCustom` has the file and the kernel `conv2_d_custom`.
static std::string snakeCase(const std::string &Name) {
  std::string Snake;
  for (size_t At = 0; At != Name.size(); ++At) {
    if (At != 0 && std::isupper(Name[At]) && Name[At - 1] != '_' &&
        (!std::isupper(Name[At - 1]) || std::islower(Name[At + 1])))
      Snake += '_';
    Snake += static_cast<char>(std::tolower(Name[At]));
  }
  return Snake;
}

const char *runtime::nameOf(ge::DataType Type) {
#define __ASC_DATA_TYPE(Name, ...)                                             \
  if (Type == ge::Name)                                                        \
    return #Name;
#include "graph/data_types.def"
  return "DT_UNDEFINED";
}

/// The operands of a definition, with what one configuration says of them.
static std::vector<Operand> merge(const std::list<ops::OpParamDef> &Common,
                                  const std::list<ops::OpParamDef> &Changes) {
  std::vector<Operand> Merged;
  for (const ops::OpParamDef &Each : Common) {
    Operand &Result = Merged.emplace_back(Each.Built);
    for (const ops::OpParamDef &Change : Changes) {
      const Operand &New = Change.Built;
      if (New.Name != Result.Name)
        continue;
      if (New.Presence)
        Result.Presence = New.Presence;
      if (!New.Types.Values.empty())
        Result.Types = New.Types;
      if (!New.Formats.Values.empty())
        Result.Formats = New.Formats;
      if (!New.InitialValues.empty())
        Result.InitialValues = New.InitialValues;
      if (!New.Leader.empty())
        std::tie(Result.Leader, Result.Follows) =
            std::tie(New.Leader, New.Follows);
      Result.IsValue |= New.IsValue;
      Result.IsComputed |= New.IsComputed;
    }
  }
  return Merged;
}

static bool follows(const Operand &Follower, ops::FollowType What) {
  return !Follower.Leader.empty() &&
         (Follower.Follows == What || Follower.Follows == ops::FollowType::ALL);
}

/// Each variant has a type and a format for each operand.
static Json variantsOf(const std::string &Name,
                       const std::vector<Operand> &Operands) {
  size_t Rows = 1, Count = 1;
  auto Measure = [&](const auto &List) {
    if (List.Combine)
      Count = std::min(Count * std::max<size_t>(List.Values.size(), 1),
                       MostVariants + 1);
    else
      Rows = std::max(Rows, List.Values.size());
  };
  for (const Operand &Each : Operands) {
    Measure(Each.Types);
    Measure(Each.Formats);
  }
  if (Rows * Count > MostVariants)
    fatal(format("%s has more than %zu sets of types", Name.c_str(),
                 MostVariants));

  Json Variants = Json::array();
  for (size_t Number = 0; Number != Rows * Count; ++Number) {
    size_t Digits = Number % Count, Row = Number / Count;
    Json &Variant = Variants.emplace_back(Json::array());
    for (const Operand &Each : Operands) {
      auto Choose = [&](const auto &List, auto Otherwise) {
        size_t Size = List.Values.size();
        if (Size <= 1)
          return Size == 0 ? Otherwise : List.Values.front();
        if (List.Combine)
          return List.Values[std::exchange(Digits, Digits / Size) % Size];
        if (Size != Rows)
          fatal(format(
              "'%s' of %s lists %zu types or formats, but another list has %zu",
              Each.Name.c_str(), Name.c_str(), Size, Rows));
        return List.Values[Row];
      };
      Json Own{
          {"type", nameOf(Choose(Each.Types, ge::DT_UNDEFINED))},
          {"format", ge::GetFormatName(Choose(Each.Formats, ge::FORMAT_ND))}};
      for (size_t Earlier = 0; Earlier != Variant.size(); ++Earlier) {
        if (Operands[Earlier].Name != Each.Leader)
          continue;
        if (follows(Each, ops::FollowType::DTYPE))
          Own["type"] = Variant[Earlier]["type"];
        if (follows(Each, ops::FollowType::FORMAT))
          Own["format"] = Variant[Earlier]["format"];
      }
      // As text, since JSON has no infinities.
      if (const auto &Values = Each.InitialValues; !Values.empty())
        Own["initial"] = format("%.21Lg", Values[Row % Values.size()].Value);
      Variant.push_back(std::move(Own));
    }
  }
  return Variants;
}

/// The type of the parameter that stands for \p Of in an aclnn function.
static const char *aclnnTypeOf(const Operand &Of) {
  if (Of.Presence == ops::DYNAMIC)
    return "aclTensorList";
  if (Of.Aclnn.IsScalar || Of.Aclnn.IsScalarList)
    return Of.Aclnn.IsScalar ? "aclScalar" : "aclScalarList";
  if (!Of.Aclnn.TakesValues || Of.Types.Values.empty())
    return "aclTensor";
  ge::DataType First = Of.Types.Values.front();
  return First == ge::DT_FLOAT  ? "aclFloatArray"
         : First == ge::DT_BOOL ? "aclBoolArray"
                                : "aclIntArray";
}

/// \p Marked has further operands for which \p Mark holds.
static Json describeOperands(const std::vector<Operand> &Operands,
                             const char *Key, bool Operand::*Mark,
                             const std::set<int32_t> &Marked) {
  Json List = Json::array();
  for (const Operand &Each : Operands)
    List.push_back(
        {{"name", Each.Name},
         {"presence", Each.Presence == ops::OPTIONAL  ? "optional"
                      : Each.Presence == ops::DYNAMIC ? "dynamic"
                                                      : "required"},
         {Key, Each.*Mark || Marked.count(static_cast<int32_t>(List.size()))},
         {"shaped_like",
          follows(Each, ops::FollowType::SHAPE) ? Each.Leader : ""},
         {"aclnn_type", aclnnTypeOf(Each)},
         {"version", Each.Aclnn.Version}});
  return List;
}

static Json describeConfig(const DefinedOperator &Operator,
                           const std::string &Series,
                           const ops::OpAICoreConfig &Own) {
  const std::string &Name = Operator.Name;
  const ops::OpAICoreConfig &Common = Operator.Definition.Built.Common;
  auto Setting = [&](const char *Key) {
    auto Found = Own.Settings.find(Key);
    return Found == Own.Settings.end() ? snakeCase(Name) : Found->second;
  };
  const Product *Emulated = findProduct(Series);
  std::istringstream Folders(Emulated ? Emulated->Target->SourceFolders : "");
  std::vector<Operand> Inputs = merge(Common.Inputs, Own.Inputs),
                       Outputs = merge(Common.Outputs, Own.Outputs),
                       All = Inputs;
  All.insert(All.end(), Outputs.begin(), Outputs.end());
  const Implementation &Functions = Operator.Functions;
  Json Products = Json::object();
  for (auto [Spelling, Meaning] : ProductNames)
    if (Emulated && seriesOf(*Meaning) == seriesOf(*Emulated))
      Products[std::string(Spelling)] = {
          {"name", Meaning->Name},
          {"vector_cores",
           Meaning->CubeCores * vectorUnitsPerCube(*Meaning->Target)},
          {"ub_bytes", Meaning->Target->capacity(Space::Unified)}};
  return {
      {"series", Series},
      {"chip", Emulated ? Emulated->Target->Name : ""},
      {"shares_core", Emulated && Emulated->Target->SharesCore},
      {"product", Emulated ? Emulated->Name : ""},
      {"products", Products},
      {"folders", std::vector<std::string>(
                      std::istream_iterator<std::string>(Folders), {})},
      {"file", Setting("opFile.value")},
      {"kernel", Setting("opInterface.value")},
      {"inputs", describeOperands(Inputs, "is_value", &Operand::IsValue,
                                  Functions.ValueInputs)},
      {"outputs", describeOperands(Outputs, "is_computed", &Operand::IsComputed,
                                   Functions.ComputedOutputs)},
      {"variants", variantsOf(Name, All)}};
}

Json runtime::describeOperator(const DefinedOperator &Operator) {
  // In the order of Attribute::Default.
  static constexpr const char *AttributeTypes[] = {
      "int",       "float",       "bool",       "str",
      "list[int]", "list[float]", "list[bool]", "list[list[int]]"};
  const auto &[Name, Definition, Functions] = Operator;
  Json Attributes = Json::array(), Configs = Json::array();
  for (const ops::OpAttrDef &Each : Definition.Built.Attributes)
    Attributes.push_back(
        {{"name", Each.Built.Name},
         {"type", AttributeTypes[Each.Built.Default.index()]},
         {"required", Each.Built.IsRequired && !Each.Built.HasDefault},
         {"version", Each.Built.Version}});
  for (const auto &[Series, Own] : Definition.Built.Cores.Configs)
    Configs.push_back(describeConfig(Operator, Series, Own));
  return {{"name", Name},
          {"snake_name", snakeCase(Name)},
          {"attributes", Attributes},
          {"configs", Configs},
          {"infers_shapes", Functions.InferShape != nullptr},
          {"infers_types", Functions.InferDataType != nullptr},
          {"has_tiling", Functions.Tile != nullptr},
          {"launches_for_nothing", Definition.Built.Cores.LaunchesForNothing}};
}

Json runtime::describeOperators() {
  Json Operators = Json::array(), Types;
  for (const auto &Entry : definedOperators())
    Operators.push_back(describeOperator(Entry.second));
#define __ASC_DATA_TYPE(Name, Number, Bits, InKernel, InPython)                \
  Types[#Name] = {{"bits", Bits}, {"python", InPython}};
#include "graph/data_types.def"
  return {
      {"version", FormatVersion}, {"operators", Operators}, {"types", Types}};
}
