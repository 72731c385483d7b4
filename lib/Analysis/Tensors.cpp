//===- Tensors.cpp - The tensor API's classes, as the analysis sees them --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tensors.h"
#include "Frame.h"
#include "asc/Basic/Language.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace asc;
using namespace clang;
using llvm::APSInt;

uint64_t asc::elementBytes(QualType T, const ASTContext &Ctx) {
  QualType Element =
      apiClassOf(T) == "LocalTensor" ? elementTypeOf(T) : pointeeOf(Ctx, T);
  // A LocalTensor counts the halves of such a pair.
  if (Element.isNull() || Element->isIncompleteType() ||
      (Element->isRecordType() && Ctx.getTypeSize(Element) == 8 &&
       Element->getAsRecordDecl()->getName().contains('4')))
    return 0;
  return Ctx.getTypeSizeInChars(Element).getQuantity();
}

static const NamedDecl *declNamedBy(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->getMemberDecl();
  const auto *Variable = dyn_cast<DeclRefExpr>(E);
  return Variable ? Variable->getDecl() : nullptr;
}

static std::optional<uint64_t> constantOf(const Datum &D) {
  std::optional<APSInt> Only = D.absolute().constant();
  return Only ? Only->tryZExtValue() : std::nullopt;
}

std::optional<Datum> Frame::modelTensorCall(const Call &C, const Datum &Object,
                                            ArrayRef<Datum> Arguments) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (!Method)
    return std::nullopt;
  QualType Self = Ctx.getCanonicalTagType(Method->getParent());
  StringRef Class = apiClassOf(Self);
  if (Class.empty())
    return std::nullopt;
  StringRef Name = Method->getIdentifier() ? Method->getName() : "";

  Datum Held = Now->Memory.load(Object, AddressBytes).value_or(Datum());
  auto Tensor = [&](const Datum &Address) {
    Datum Made = temporary(*C.Site);
    Now->Memory.store(Made, AddressBytes, Address);
    return Made;
  };
  auto Element = [&](const Datum &Index) {
    uint64_t Bytes = elementBytes(Self, Ctx);
    return Held.advanced(
        Bytes ? Value(APSInt::get(Bytes)).apply(BO_Mul, Index.absolute())
              : Value());
  };
  auto NewBuffer = [&](Space Memory, uint64_t Alignment,
                       std::optional<uint64_t> Size, const NamedDecl *Owner) {
    return Datum::startOf(Exec.makeObject(
        {Object::Buffer, Memory, Alignment, Size, Owner, C.location()}));
  };

  if (Class == "LocalTensor") {
    if (isa<CXXConstructorDecl>(Method)) {
      if (!C.argument("addr") || Arguments.size() != 3)
        return Object;
      Space Memory = memoryAt(Arguments[0].Number.constant(),
                              Method->getParamDecl(0)->getType());
      return Tensor({Arguments[1].absolute().converted(64, false),
                     isOnChip(Memory) ? &Exec.wholeOf(Memory) : nullptr});
    }
    if (Method->getOverloadedOperator() == OO_Subscript)
      return Tensor(Element(Arguments[0]));
    if (Name == "ReinterpretCast")
      return Tensor(Held);
    if (Name == "GetPhyAddr")
      return Arguments.empty() ? Held : Element(Arguments[0]);
    if (Name == "GetValue" || Name == "SetValue")
      touch(*C.Site, Element(Arguments[0]), elementBytes(Self, Ctx),
            Name == "SetValue", Method);
  }
  if (Class == "LocalTensor" || Class == "GlobalTensor") {
    // The flags that auto-sync adds for an element order other work too.
    if (Exec.P.Opts.AutoSync && (Name == "GetValue" || Name == "SetValue" ||
                                 Method->getOverloadedOperator() == OO_Call))
      for (const std::unique_ptr<PathChecker> &Checker : Now->Checkers)
        Checker->onLibraryCall();
    if (C.Object && !Method->isConst())
      Now->Memory.forget(Object, sizeOf(Self));
    return C.Site->isGLValue() ? Datum() : unknown(C.Site->getType());
  }

  if (Class == "TBuf" &&
      llvm::is_contained({"Get", "GetWithOffset", "AllocTensor", "DeQue"},
                         Name)) {
    if (Held.isUnknown())
      Held = Value::alignedAddress(DataBlockBytes);
    return Tensor(Name != "GetWithOffset"
                      ? Held
                      : Held.advanced(Arguments.back().absolute()));
  }

  if (Name == "InitBuffer" && C.argument("len")) {
    std::optional<uint64_t> Size = constantOf(Arguments.back());
    Now->Memory.store(Arguments.front(), AddressBytes,
                      NewBuffer(memoryOfBuffers(C.Arguments.front()->getType()),
                                DataBlockBytes, Size,
                                declNamedBy(C.Arguments.front())));
    return boolean(true);
  }

  if (Class == "TQueBind" && Method->getIdentifier()) {
    // Which of its buffers a queue hands out is left open, so each is new.
    Datum Buffer = Held.Base ? Datum::startOf(Exec.makeObject(*Held.Base))
                             : NewBuffer(memoryOfBuffers(Self), DataBlockBytes,
                                         std::nullopt, declNamedBy(C.Object));
    if (Name == "AllocTensor" || Name == "DeQue") {
      if (Arguments.empty())
        return Tensor(Buffer);
      Now->Memory.store(Arguments.front(), AddressBytes, Buffer);
      return Datum();
    }
    if (Name == "EnQue" || Name == "FreeTensor")
      return unknown(C.Site->getType());
  }

  if (Class == "LocalMemAllocator" && Name == "Alloc") {
    const TemplateArgument *Fixed = templateArgument(*Method, "tileSize");
    std::optional<uint64_t> Count =
        Fixed               ? Fixed->getAsIntegral().getZExtValue()
        : Arguments.empty() ? std::nullopt
                            : constantOf(Arguments.front());
    uint64_t Bytes = elementBytes(C.Site->getType(), Ctx);
    return Tensor(
        NewBuffer(memoryOfBuffers(Self), 1,
                  Count && Bytes ? std::optional(*Count * Bytes) : std::nullopt,
                  nullptr));
  }
  return std::nullopt;
}
