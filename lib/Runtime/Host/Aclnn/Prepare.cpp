//===- Prepare.cpp - The first phase of an aclnn call ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// It matches the arguments with a set of types in the definition, runs the
// tiling function, and finds the kernel.
//
//===----------------------------------------------------------------------===//

#include "Host/Aclnn/Executor.h"
#include "Support/Format.h"
#include "graph/utils/type_utils.h"

#include <algorithm>

using namespace asc;
using namespace asc::host;
using namespace asc::runtime;

[[noreturn]] static void refuse(std::string Message) {
  throw AclnnFailure{ACLNN_ERR_PARAM_INVALID, std::move(Message)};
}

namespace {
/// Makes the tensors that one argument stands for.
struct TensorMaker {
  void operator()(const aclTensor &Given) {
    if (Given.Shape.size() > gert::Shape::kMaxDimNum ||
        std::any_of(Given.Shape.begin(), Given.Shape.end(),
                    [](int64_t Size) { return Size < 0; }))
      refuse(format("'%s' has the shape %s", Into.Defined->Name.c_str(),
                    Json(Given.Shape).dump().c_str()));
    Into.Tensors.push_back({Given, const_cast<aclTensor *>(&Given)});
  }
  void operator()(const aclTensorList &Given) {
    for (const aclTensor *Each : Given)
      (*this)(member(Each));
  }
  void operator()(const aclScalar &Given) {
    add(std::vector{&Given}, /*IsScalar=*/true);
  }
  void operator()(const aclScalarList &Given) {
    add(Given, /*IsScalar=*/false);
  }
  void operator()(const aclIntArray &Given) { add(Given, ge::DT_INT64); }
  void operator()(const aclFloatArray &Given) { add(Given, ge::DT_FLOAT); }
  void operator()(const aclBoolArray &Given) { add(Given, ge::DT_BOOL); }

  template <typename T> const T &member(const T *Given) const {
    if (!Given)
      throw AclnnFailure{ACLNN_ERR_PARAM_NULLPTR,
                         "a member of '" + Into.Defined->Name + "' is null"};
    return *Given;
  }
  template <typename T>
  void add(const std::vector<T> &Numbers, ge::DataType Type) {
    Into.Tensors.push_back({tensorOf({Numbers.begin(), Numbers.end()}, Type)});
  }
  void add(const std::vector<const aclScalar *> &Scalars, bool IsScalar) {
    std::vector<long double> Numbers;
    Numbers.reserve(Scalars.size());
    for (const aclScalar *Each : Scalars)
      Numbers.push_back(member(Each).number());
    if (!Scalars.empty())
      Into.Tensors.push_back({tensorOf(
          Numbers,
          ScalarType.value_or(static_cast<ge::DataType>(Scalars[0]->Type)),
          IsScalar)});
  }

  CallOperand &Into;
  std::optional<ge::DataType> ScalarType;
};
} // namespace

static void bindOperand(CallOperand &Into, const AclnnArgument &Argument,
                        std::optional<ge::DataType> ScalarType) {
  std::visit(
      [&](auto Given) {
        using T = decltype(Given);
        if constexpr (std::is_pointer_v<T> &&
                      !std::is_same_v<T, const char *>) {
          if (Given)
            TensorMaker{Into, ScalarType}(*Given);
          else if (Into.Defined->Presence != ops::OPTIONAL)
            throw AclnnFailure{ACLNN_ERR_PARAM_NULLPTR,
                               "'" + Into.Defined->Name + "' is null"};
        }
      },
      Argument);
}

static std::vector<CallOperand> bindOperands(const ops::OpAICoreConfig &Defined,
                                             const AclnnArguments &Arguments) {
  std::vector<CallOperand> Operands;
  for (const auto *Side : {&Defined.Inputs, &Defined.Outputs})
    for (const ops::OpParamDef &Each : *Side)
      Operands.push_back({&Each.Built});
  std::vector<AclnnArgument> Given = Arguments.Inputs;
  Given.insert(Given.end(), Arguments.Outputs.begin(), Arguments.Outputs.end());
  if (Given.size() != Operands.size())
    refuse("the definition has changed; generate this function again");

  // A scalar may take its type from a later input.
  for (bool TakesType : {false, true})
    for (size_t Index = 0; Index != Operands.size(); ++Index) {
      const auto &Rules = Operands[Index].Defined->Aclnn;
      std::optional<ge::DataType> Type = Rules.ToType;
      for (const CallOperand &Other : Operands)
        if (Other.Defined->Name == Rules.ToTypeOf && !Other.Tensors.empty())
          Type = Other.Tensors.front().View.GetDataType();
      if (Rules.ToTypeOf.empty() != TakesType)
        bindOperand(Operands[Index], Given[Index], Type);
    }
  return Operands;
}

/// One `AutoContiguous` counts for all inputs that do not opt out.
static void decidePacking(std::vector<CallOperand> &Operands,
                          size_t NumInputs) {
  bool Packs = std::any_of(Operands.begin(), Operands.end(), [](auto &Each) {
    return Each.Defined->Aclnn.MadeContiguous;
  });
  for (size_t Index = 0; Index != NumInputs; ++Index) {
    CallOperand &Input = Operands[Index];
    if (Input.Defined->Aclnn.MayHaveGaps)
      continue;
    for (const CallTensor &Each : Input.Tensors)
      if (!Packs && !op::IsContiguous(&Each.View))
        refuse("'" + Input.Defined->Name +
               "' is not contiguous, and its definition has neither "
               "AutoContiguous nor IgnoreContiguous");
    for (CallOperand &Namesake : Operands)
      Namesake.IsPacked |= Namesake.Defined->Name == Input.Defined->Name;
  }
}

/// The formats that only name their axes count as ND.
static const char *formatOf(const CallTensor &Tensor, bool IsStrict) {
  auto Format = static_cast<ge::Format>(Tensor.View.Format);
  for (ge::Format Plain : {ge::FORMAT_NCL, ge::FORMAT_NCHW, ge::FORMAT_NHWC,
                           ge::FORMAT_NCDHW, ge::FORMAT_DHWCN})
    if (Format == Plain && !IsStrict)
      return "ND";
  return ge::GetFormatName(Format);
}

static const Json &chooseVariant(const Json &Variants,
                                 const std::vector<CallOperand> &Operands,
                                 bool IsStrict) {
  // A list is matched by its first tensor.
  auto Fits = [&](const Json &Variant, bool Exactly) {
    return std::equal(
        Operands.begin(), Operands.end(), Variant.begin(),
        [&](const CallOperand &Given, const Json &Choice) {
          return Given.Tensors.empty() ||
                 (Choice["type"] ==
                      nameOf(Given.Tensors[0].View.GetDataType()) &&
                  Choice["format"] == formatOf(Given.Tensors[0], Exactly));
        });
  };
  for (bool Exactly : {IsStrict, true})
    for (const Json &Variant : Variants)
      if (Fits(Variant, Exactly))
        return Variant;

  std::string Given;
  for (const CallOperand &Each : Operands)
    if (!Each.Tensors.empty())
      Given += format(" %s=%s:%s", Each.Defined->Name.c_str(),
                      nameOf(Each.Tensors[0].View.GetDataType()),
                      formatOf(Each.Tensors[0], IsStrict));
  refuse("the definition lacks the types and formats" + Given);
}

/// A float is text in a request, since JSON has no infinities.
static std::string exactText(double Number) { return format("%a", Number); }

static Json attributesOf(const std::list<ops::OpAttrDef> &Defined,
                         const std::vector<AclnnArgument> &Arguments) {
  if (Arguments.size() != Defined.size())
    refuse("the definition has changed; generate this function again");
  Json Values = Json::object();
  auto Next = Arguments.begin();
  for (const ops::OpAttrDef &Each : Defined) {
    const std::string &Name = Each.Built.Name;
    const AclnnArgument &Given = *Next++;
    auto As = [&](auto Zero) {
      const auto *Held = std::get_if<decltype(Zero)>(&Given);
      return Held ? *Held : Zero;
    };
    // A hand-written function may pass a number of another type.
    auto Set = [&](auto Number) {
      if (std::holds_alternative<float>(Each.Built.Default))
        Values[Name] = exactText(Number);
      else if (std::holds_alternative<bool>(Each.Built.Default))
        Values[Name] = static_cast<bool>(Number);
      else
        Values[Name] = static_cast<int64_t>(Number);
    };
    if (const auto *Number = std::get_if<int64_t>(&Given))
      Set(*Number);
    else if (const auto *Number = std::get_if<double>(&Given))
      Set(*Number);
    else if (const auto *Flag = std::get_if<bool>(&Given))
      Set(*Flag);
    else if (const char *Text = As(static_cast<const char *>(nullptr)))
      Values[Name] = Text;
    else if (const auto *List = As(static_cast<const aclIntArray *>(nullptr)))
      Values[Name] = std::vector<int64_t>(*List);
    else if (const auto *List = As(static_cast<const aclBoolArray *>(nullptr)))
      Values[Name] = std::vector<bool>(*List);
    else if (const auto *List = As(static_cast<const aclFloatArray *>(nullptr)))
      std::transform(List->begin(), List->end(),
                     std::back_inserter(Values[Name] = Json::array()),
                     exactText);
    else if (Each.Built.IsRequired && !Each.Built.HasDefault)
      throw AclnnFailure{ACLNN_ERR_PARAM_NULLPTR, "'" + Name + "' is null"};
  }
  return Values;
}

static Json requestFor(const CallOperand &Operand, const Json &Choice,
                       bool IsStep) {
  Json List = Json::array();
  for (const CallTensor &Each : Operand.Tensors) {
    const aclTensor &View = Each.View;
    bool IsCopied = Operand.IsPacked && !op::IsContiguous(&Each.View);
    Json &Added = List.emplace_back(
        Json{{"type", nameOf(Each.View.GetDataType())},
             {"format", Choice["format"]},
             {"shape", IsStep ? View.OriginalShape : View.Shape},
             {"stored_shape", IsStep ? View.StoredShape : View.Shape},
             {"strides", IsCopied ? denseStrides(View.Shape) : View.Strides},
             {"offset", IsCopied ? 0 : View.Offset}});
    if (Each.View.HostBytes)
      Added["bytes"] = *Each.View.HostBytes;
  }
  return List;
}

Executor::Executor(LoadedOperator &Operator, const AclnnArguments &Arguments,
                   bool IsStep)
    : Operator(Operator), NumInputs(Arguments.Inputs.size()) {
  const auto &Defined = Operator.Defined.Definition.Built;
  Operands = bindOperands(Defined.Common, Arguments);
  if (!IsStep)
    decidePacking(Operands, NumInputs);
  Variant = &chooseVariant(Operator.Config["variants"], Operands,
                           Defined.MatchesFormatsStrictly);
  Request = {
      {"attributes", attributesOf(Defined.Attributes, Arguments.Attributes)},
      {"inputs", Json::array()},
      {"outputs", Json::array()}};
  for (size_t Index = 0; Index != Operands.size(); ++Index)
    Request[Index < NumInputs ? "inputs" : "outputs"].push_back(
        requestFor(Operands[Index], (*Variant)[Index], IsStep));
}

void Executor::inferShapes() const {
  if (!Operator.Defined.Functions.InferShape)
    refuse("it has no function that infers shapes");
  const Json Answer = runtime::inferShapes(Operator.Defined, Request);
  if (uint32_t Status = Answer["status"])
    refuse(format("inferring its shapes failed with the status %#x", Status));
  auto Next = Answer["shapes"].begin();
  for (size_t Index = NumInputs; Index != Operands.size(); ++Index)
    for (const CallTensor &Each : Operands[Index].Tensors) {
      op::Shape Inferred = shapeOf(*Next++);
      // A tensor that has its bytes keeps its layout.
      if (Each.View.Storage)
        continue;
      Each.Original->SetViewShape(Inferred);
      Each.Original->SetOriginalShape(Inferred);
      Each.Original->SetStorageShape(Inferred);
    }
}

void Executor::tile() {
  bool HasOutputs = false, HasElements = false;
  for (size_t Index = NumInputs; Index != Operands.size(); ++Index)
    for (const CallTensor &Each : Operands[Index].Tensors) {
      HasOutputs = true;
      HasElements |= !Each.View.IsEmpty();
    }
  if (HasOutputs && !HasElements &&
      !Operator.Defined.Definition.Built.Cores.LaunchesForNothing)
    return;

  Plan = runTiling(Operator.Defined, Request);
  if (uint32_t Status = Plan["status"])
    throw AclnnFailure{
        ACLNN_ERR_INNER_TILING_ERROR,
        format("the tiling function failed with the status %#x", Status)};
  WorkspaceBytes = Plan["workspace"];
  Kernel = &Operator.kernel(*Variant, Plan["key"]);
}
