//===- Steps.cpp - What a hand-written aclnn function is made of ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/ACL/ACL.h"
#include "Host/Aclnn/Executor.h"
#include "op_api/opdev/op_executor.h"
#include "op_api/opdev/op_log.h"

using namespace asc;
using namespace asc::host;
using namespace asc::runtime;

void host::logRefusal(aclnnStatus Status, const char *Function,
                      const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  std::string Message = formatList(Format, Arguments);
  va_end(Arguments);
  // Each caller on the way out may add a message, but the first is the cause.
  if (const char *Cause = aclGetRecentErrMsg())
    Message += format("; before that, %s", Cause);
  hostError(Status, Function, Message);
}

/// Gives a tensor that \p Owner has made its bytes, now that its shape is
/// final.
static void allocate(const aclTensor &Tensor, aclOpExecutor &Owner) {
  if (Tensor.Storage || Tensor.HostBytes || Tensor.IsEmpty())
    return;
  uint64_t Bytes = ge::GetSizeInBytes(
      std::max(Tensor.Numel(), Tensor.GetStorageShape().GetShapeSize()),
      Tensor.GetDataType());
  Tensor.Storage = theDevice().allocate(Bytes, Usage::Device);
  if (!Tensor.Storage)
    throw AclnnFailure{ACLNN_ERR_RUNTIME_ERROR,
                       theDevice().whyNotAllocated(Bytes)};
  Owner.Owned.emplace_back(Tensor.Storage, emu::discard);
}

/// The tensor that \p Make returns, or null if it fails or an argument is null.
template <typename Action>
static aclTensor *tensorFrom(const char *Function,
                             std::initializer_list<const void *> Needed,
                             Action Make) {
  const aclTensor *Made = nullptr;
  statusOf(Function, [&] {
    if (std::count(Needed.begin(), Needed.end(), nullptr))
      throw AclnnFailure{ACLNN_ERR_INNER_NULLPTR, "an argument is null"};
    Made = Make();
  });
  return const_cast<aclTensor *>(Made);
}

aclTensor *aclOpExecutor::AllocTensor(const op::Shape &Stored,
                                      const op::Shape &Original,
                                      op::DataType Type,
                                      op::Format StoredFormat,
                                      op::Format OriginalFormat) {
  aclTensor *New = own(new aclTensor{});
  New->SetViewShape(Original);
  New->SetOriginalShape(Original);
  New->SetStorageShape(Stored);
  New->SetDataType(Type);
  New->SetStorageFormat(StoredFormat);
  New->ViewFormat = New->OriginalFormat = OriginalFormat;
  return New;
}

aclTensor *aclOpExecutor::CreateView(const aclTensor *Tensor,
                                     const op::Shape &Shape,
                                     const op::Shape &Stored,
                                     const op::Strides &Strides,
                                     int64_t Offset) {
  return tensorFrom(__func__, {Tensor}, [&] {
    allocate(*Tensor, *this);
    aclTensor *New = own(new aclTensor(*Tensor));
    New->SetViewShape(Shape);
    New->SetOriginalShape(Shape);
    New->SetStorageShape(Stored);
    if (Strides.size() != New->Shape.size())
      throw AclnnFailure{ACLNN_ERR_PARAM_INVALID,
                         "there must be a stride for each axis"};
    New->Strides = Strides;
    New->Offset = Offset;
    return New;
  });
}

const aclTensor *
aclOpExecutor::fromNumbers(const std::vector<long double> &Numbers,
                           op::DataType Type, bool IsScalar) {
  return tensorFrom("ConvertToTensor", {}, [&] {
    return own(new aclTensor(tensorOf(Numbers, Type, IsScalar)));
  });
}

/// Gives \p Elements, which are those of \p From, the type of \p To.
static DenseElements convert(const DenseElements &Elements,
                             const aclTensor &From, const aclTensor &To) {
  DenseElements Converted;
  size_t Size = aclDataTypeSize(From.Type);
  for (int64_t Index = 0; Index != From.Numel(); ++Index) {
    appendNumber(Converted.Bytes,
                 readNumber(&Elements.Bytes[Index * Size], From.GetDataType()),
                 To.GetDataType());
    if (!Elements.Garbage.empty())
      Converted.Garbage.resize(
          Converted.Bytes.size(),
          std::memchr(&Elements.Garbage[Index * Size], 1, Size) != nullptr);
  }
  return Converted;
}

/// Adds a step that copies, and converts if the two differ in type.
static const aclTensor *addCopy(const aclTensor &From, const aclTensor &To,
                                aclOpExecutor &Owner, const char *What) {
  if (From.Numel() != To.Numel() || To.HostBytes)
    throw AclnnFailure{
        ACLNN_ERR_PARAM_INVALID,
        format("it cannot copy a tensor of the shape %s to one of %s",
               op::ToString(From.Shape).GetString(),
               op::ToString(To.Shape).GetString())};
  allocate(From, Owner);
  allocate(To, Owner);
  Owner.Steps.emplace_back([From, To, What](aclrtStream Stream) {
    requireInMemory(From, format("the source of %s", What));
    requireInMemory(To, format("the result of %s", What));
    size_t Size = ge::GetSizeInBytes(From.Numel(), From.GetDataType());
    // This way the sanitizer follows uninitialised elements.
    if (From.Type == To.Type && !From.HostBytes && op::IsContiguous(&From) &&
        op::IsContiguous(&To))
      return emu::copyElements(firstElementOf(To), firstElementOf(From),
                               {Size, {}, {}}, Stream, What,
                               emu::Relevance::None);
    DenseElements Elements = gather(From, Stream, What);
    if (From.Type != To.Type)
      Elements = convert(Elements, From, To);
    scatter(To, Elements, Stream, What);
  });
  return &To;
}

const aclTensor *l0op::Contiguous(const aclTensor *X, aclOpExecutor *Owner) {
  return tensorFrom(__func__, {X, Owner}, [&]() -> const aclTensor * {
    if (op::IsContiguous(X))
      return Owner->CreateView(X, X->GetViewShape(), X->Offset);
    return addCopy(*X,
                   *Owner->AllocTensor(X->GetViewShape(), X->GetDataType(),
                                       X->GetStorageFormat()),
                   *Owner, "Contiguous");
  });
}

const aclTensor *l0op::ViewCopy(const aclTensor *X, const aclTensor *Y,
                                aclOpExecutor *Owner) {
  return tensorFrom(__func__, {X, Y, Owner}, [&] {
    if (X->Type != Y->Type)
      throw AclnnFailure{ACLNN_ERR_PARAM_INVALID, "the two differ in type"};
    return addCopy(*X, *Y, *Owner, "ViewCopy");
  });
}

const aclTensor *l0op::Cast(const aclTensor *X, op::DataType Type,
                            aclOpExecutor *Owner) {
  return tensorFrom(__func__, {X, Owner}, [&] {
    return X->GetDataType() == Type
               ? X
               : addCopy(*X,
                         *Owner->AllocTensor(X->GetViewShape(), Type,
                                             X->GetStorageFormat()),
                         *Owner, "Cast");
  });
}

const aclTensor *l0op::Reshape(const aclTensor *X, const op::Shape &Shape,
                               aclOpExecutor *Owner) {
  return tensorFrom(__func__, {X, Owner}, [&] {
    // One size may be -1, for whatever is left.
    op::Shape Full = Shape;
    int64_t Known = 1;
    for (int64_t Each : op::ToShapeVector(Shape))
      Known *= Each < 0 ? 1 : Each;
    for (size_t Axis = 0; Axis != Full.GetDimNum() && Known != 0; ++Axis)
      if (Full[Axis] < 0)
        Full.SetDim(Axis, X->Numel() / Known);
    if (Full.GetShapeSize() != X->Numel() || !op::IsContiguous(X))
      throw AclnnFailure{ACLNN_ERR_PARAM_INVALID,
                         "the tensor must be contiguous, and keep its size"};
    return Owner->CreateView(X, Full, X->Offset);
  });
}

const aclTensor *l0op::Transpose(const aclTensor *X, const aclIntArray *Order,
                                 aclOpExecutor *Owner) {
  return tensorFrom(__func__, {X, Order, Owner}, [&] {
    op::Shape Shape;
    op::Strides Strides;
    for (int64_t Axis : *Order) {
      Axis += Axis < 0 ? static_cast<int64_t>(X->Shape.size()) : 0;
      Shape.AppendDim(X->Shape.at(Axis));
      Strides.push_back(X->Strides.at(Axis));
    }
    return Contiguous(Owner->CreateView(X, Shape, Shape, Strides, X->Offset),
                      Owner);
  });
}

/// \p Groups may leave out the last members of each list.
static Executor callOf(const char *Name, const PackagedOperator *Packaged,
                       std::initializer_list<ArgumentGroup> Groups) {
  if (!Packaged)
    throw AclnnFailure{ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
                       "this library lacks the operator, and there are no "
                       "built-in ones; add its folder to the build"};
  LoadedOperator &Operator = LoadedOperator::get(*Packaged);
  AclnnArguments Arguments;
  for (const ArgumentGroup &Each : Groups)
    Arguments.*Each.Role = Each.Members;
  const auto &Defined = Operator.Defined.Definition.Built;
  Arguments.Inputs.resize(Defined.Common.Inputs.size());
  Arguments.Attributes.resize(Defined.Attributes.size());
  Arguments.Outputs.resize(Defined.Common.Outputs.size());
  return {Operator, Arguments, /*IsStep=*/true};
}

aclnnStatus host::inferShapes(const char *Name,
                              const PackagedOperator *Operator,
                              std::initializer_list<ArgumentGroup> Groups) {
  return statusOf(Name, [&] { callOf(Name, Operator, Groups).inferShapes(); });
}

aclnnStatus host::addLaunch(const char *Name, const PackagedOperator *Operator,
                            aclOpExecutor *Owner,
                            std::initializer_list<ArgumentGroup> Groups) {
  return statusOf(Name, [&] {
    Executor Call = callOf(Name, Operator, Groups);
    for (CallOperand &Operand : Call.Operands)
      for (CallTensor &Each : Operand.Tensors) {
        allocate(*Each.Original, *Owner);
        Each.View.Storage = Each.Original->Storage;
      }
    Call.tile();
    Owner->Steps.emplace_back([Call](aclrtStream On) { Call.launch(On); });
  });
}
