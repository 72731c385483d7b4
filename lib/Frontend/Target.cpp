//===- Target.cpp - The host's target, with Ascend C's address spaces -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target.h"
#include "asc/Basic/Language.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Sema/Sema.h"

using namespace asc;
using namespace clang;

HostTarget &HostTarget::of(const Sema &S) {
  return static_cast<HostTarget &>(
      const_cast<TargetInfo &>(S.Context.getTargetInfo()));
}

static bool isAnalysingHostCode(const Sema &S) {
  // Clang deduces a launch's template arguments from within the kernel.
  const auto *FD = dyn_cast_or_null<FunctionDecl>(S.CurContext);
  if (FD && FD->getDescribedFunctionTemplate() && S.inTemplateInstantiation() &&
      kindOf(*FD) == FunctionKind::Kernel)
    return true;
  return S.CurContext && isHostCode(*S.CurContext);
}

/// Whether \p DC is a lambda that no function encloses, and so has no side.
static bool isLambdaOutsideFunctions(const DeclContext *DC) {
  if (!isLambdaCallOperator(DC))
    return false;
  const DeclContext *Outer = DC->getParent()->getParent();
  return !Outer->isFunctionOrMethod() || isLambdaOutsideFunctions(Outer);
}

// Any space converts to the default one, as to OpenCL's generic space: member
// calls and copies need that, and the address-space check judges the rest. Host
// code ignores spaces, so there the reverse holds too. Device code avoids the
// reverse, because Clang cannot rank `f(const T &)` against
// `f(const __gm__ T &)` when each space includes the other. A lambda that
// either side may call has the reverse unless there may be such overloads.
bool HostTarget::isAddressSpaceSupersetOf(LangAS A, LangAS B) const {
  auto IsOurs = [](LangAS AS) {
    return isTargetAddressSpace(AS) && toTargetAddressSpace(AS) < NumSpaces;
  };
  if (A == LangAS::Default && IsOurs(B))
    return true;
  if (B != LangAS::Default || !IsOurs(A))
    return Host->isAddressSpaceSupersetOf(A, B);
  unsigned Memory = toTargetAddressSpace(A);
  if (HoldsStrings[Memory])
    return true;
  return Analysis && (isAnalysingHostCode(*Analysis) ||
                      (!HasReferenceParameters[Memory] &&
                       isLambdaOutsideFunctions(Analysis->CurContext)));
}

static bool holdsOnChipPointer(const RecordDecl &Record) {
  return llvm::any_of(Record.fields(), [](const FieldDecl *Field) {
    const Type *Element = Field->getType()->getBaseElementTypeUnsafe();
    if (const RecordDecl *Inner = Element->getAsRecordDecl())
      return holdsOnChipPointer(*Inner);
    QualType Pointee = Element->getPointeeType();
    return !Pointee.isNull() && isOnChip(spaceOf(Pointee));
  });
}

void asc::keepPointersInMemory(RecordDecl &Record) {
  // A derived class inherits the restriction.
  if (Record.getASTContext().getTargetInfo().getTriple().isAArch64() &&
      holdsOnChipPointer(Record))
    Record.setArgPassingRestrictions(RecordArgPassingKind::CanNeverPassInRegs);
}

#define FORWARD(Result, Name, Parameters, Arguments)                           \
  auto HostTarget::Name Parameters const->Result {                             \
    return Host->Name Arguments;                                               \
  }
#include "TargetMethods.def"

namespace {
/// Names the protected members that the wrapped target must answer.
struct Registers : TargetInfo {
  using TargetInfo::getGCCAddlRegNames;
  using TargetInfo::getGCCRegAliases;
  using TargetInfo::getGCCRegNames;
};
} // namespace

ArrayRef<const char *> HostTarget::getGCCRegNames() const {
  return std::invoke(&Registers::getGCCRegNames, *Host);
}

ArrayRef<TargetInfo::GCCRegAlias> HostTarget::getGCCRegAliases() const {
  return std::invoke(&Registers::getGCCRegAliases, *Host);
}

ArrayRef<TargetInfo::AddlRegName> HostTarget::getGCCAddlRegNames() const {
  return std::invoke(&Registers::getGCCAddlRegNames, *Host);
}
