//===- CallContext.cpp - Who may call whom --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "asc/Analysis/VectorScopes.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace asc;
using namespace clang;

static bool isAllocator(const FunctionDecl &FD) {
  return FD.isExternC() && llvm::is_contained({"malloc", "calloc", "realloc",
                                               "aligned_alloc", "free"},
                                              FD.getName());
}

/// Whether device code may call \p Callee, which has no keyword that says so.
static bool isLentToDevice(const FunctionDecl &Callee,
                           const FunctionDecl &Caller) {
  if (isAllocator(Callee))
    return false;
  if (Callee.getBuiltinID() || Callee.hasAttr<CUDADeviceAttr>())
    return true;
  // In a lambda Clang picks the host's twin, and lowering puts that right. The
  // overloads that <stdlib.h> takes from `std` compute the same on both sides.
  const DeclContext *Home = Callee.isInStdNamespace()
                                ? Callee.getTranslationUnitDecl()
                                : Callee.getDeclContext()->getRedeclContext();
  return isLambdaCallOperator(&Caller) &&
         llvm::any_of(Home->lookup(Callee.getDeclName()),
                      [](const NamedDecl *D) {
                        const FunctionDecl *Twin =
                            D->getUnderlyingDecl()->getAsFunction();
                        return Twin && isDeviceOnly(kindOf(*Twin));
                      });
}

/// Whether \p FD is SIMT's twin of a function such as `abs`, which any device
/// code could call if the SIMT header were not included.
static bool hidesBuiltinOfClang(const FunctionDecl &FD) {
  return FD.getASTContext().getSourceManager().isInSystemHeader(
             FD.getLocation()) &&
         llvm::any_of(FD.getTranslationUnitDecl()->lookup(FD.getDeclName()),
                      [](const NamedDecl *D) {
                        const auto *Twin = dyn_cast<FunctionDecl>(D);
                        return Twin && Twin->getBuiltinID() &&
                               Twin->getReturnType()->isIntegerType() &&
                               Twin->getName().ends_with("abs");
                      });
}

static bool mayCall(const FunctionDecl &From, const Call &C, bool PureSIMT) {
  using Kind = FunctionKind;
  Kind Caller = kindOf(From), Callee = kindOf(*C.Callee);
  if (Caller == Kind::Anywhere || Callee == Kind::Anywhere)
    return true;
  if (Callee == Kind::Host)
    return Caller == Kind::Host || isLentToDevice(*C.Callee, From);
  // An operator's entry may call a kernel template as a plain function.
  if (Callee == Kind::Kernel)
    return Caller == Kind::Host || C.Callee->isTemplateInstantiation();
  if (Caller == Kind::Host)
    return false;
  if (PureSIMT)
    return true;

  bool IsScalar = Caller == Kind::Kernel || Caller == Kind::AICore;
  switch (Callee) {
  case Kind::AICore:
    return IsScalar && !C.ThroughVFCall;
  case Kind::SIMDVF:
    return IsScalar;
  case Kind::SIMTVF:
    return IsScalar && C.ThroughVFCall;
  case Kind::SIMDCallee:
    return Caller == Kind::SIMDVF || Caller == Kind::SIMDCallee;
  case Kind::SIMTCallee:
    return Caller == Kind::SIMTVF || Caller == Kind::SIMTCallee ||
           hidesBuiltinOfClang(*C.Callee);
  default:
    return true;
  }
}

bool asc::reportCallContext(SourceLocation Loc, const FunctionDecl &Callee,
                            FunctionKind Caller, Reporter &Diags) {
  FunctionKind Kind = kindOf(Callee);
  if (isAllocator(Callee))
    return Diags.report(Loc, Diag::err_heap, Callee.getName());
  if (isHostMath(Callee))
    return Diags.report(Loc, Diag::err_host_math, Callee.getDeclName());
  // The device's library has many of the C library's names. That is our gap.
  if (Kind == FunctionKind::Host &&
      Callee.getASTContext().getSourceManager().isInSystemHeader(
          Callee.getLocation()))
    return Diags.report(Loc, Diag::err_not_emulated, &Callee,
                        "only the host's library has it");
  return Diags.report(Loc, Diag::err_call_context, &Callee,
                      Kind != FunctionKind::Host, keywordOf(Kind),
                      Caller != FunctionKind::Host, keywordOf(Caller));
}

static void checkEntryPoint(const FunctionDecl &FD, Reporter &Diags) {
  FunctionKind Kind = findAnnotation(FD, annotation::Kernel)
                          ? FunctionKind::Kernel
                          : kindOf(FD);
  if (!llvm::is_contained(
          {FunctionKind::Kernel, FunctionKind::SIMDVF, FunctionKind::SIMTVF},
          Kind))
    return;

  // The vendor's pages forbid it for `__simd_vf__` too, but shipped kernels
  // have such members.
  const auto *Method = dyn_cast<CXXMethodDecl>(&FD);
  const bool Faults[] = {!FD.getReturnType()->isVoidType(),
                         Method && Method->isInstance() &&
                             Kind != FunctionKind::SIMDVF,
                         findAnnotation(FD, annotation::Host) != nullptr};
  if (const bool *Fault = llvm::find(Faults, true); Fault != std::end(Faults))
    Diags.report(FD.getLocation(), Diag::err_kernel_shape, keywordOf(Kind),
                 Fault - Faults);

  for (const ParmVarDecl *Parameter : FD.parameters()) {
    QualType T = Parameter->getType();
    if (Kind != FunctionKind::Kernel) {
      if (T->isReferenceType())
        Diags.report(Parameter->getLocation(), Diag::err_vf_reference,
                     Parameter, keywordOf(Kind));
      continue;
    }
    const RecordDecl *Class = T->getAsRecordDecl();
    if (T->isReferenceType() ||
        (Class && !Parameter->isInvalidDecl() && !Class->canPassInRegisters()))
      Diags.report(Parameter->getLocation(), Diag::err_kernel_parameter,
                   Parameter, T->isReferenceType());
  }
}

/// The two forms of `asc_vf_call` differ only in their number of arguments.
static void checkThreadCount(const Call &C, Reporter &Diags) {
  FunctionKind Kind = kindOf(*C.Callee);
  bool Needed = Kind == FunctionKind::SIMTVF;
  bool Given = cast<CallExpr>(C.Site)->getNumArgs() > C.Arguments.size();
  if (Given != Needed && (Needed || Kind == FunctionKind::SIMDVF))
    Diags.report(C.location(), Diag::err_vf_threads, C.Callee, keywordOf(Kind),
                 Needed);
}

/// Whether a function of kind \p User may read \p VD, should that be one of the
/// built-in variables.
static bool mayRead(FunctionKind User, const VarDecl &VD, bool PureSIMT) {
  using Kind = FunctionKind;
  bool OfThreads = findAnnotation(VD, annotation::ThreadVariable) != nullptr;
  if (!OfThreads && !findAnnotation(VD, annotation::CoreVariable))
    return true;
  if (User == Kind::Host)
    return false;
  return PureSIMT || User == Kind::Anywhere || User == Kind::Callee ||
         User == Kind::SIMTVF || User == Kind::SIMTCallee || !OfThreads;
}

static void checkBuiltinVariables(const FunctionDecl &FD, const Program &P,
                                  Reporter &Diags) {
  FunctionKind Kind = kindOf(FD);
  for (const Stmt *S : P.statements(FD)) {
    const auto *Use = dyn_cast<DeclRefExpr>(S);
    const auto *VD = Use ? dyn_cast<VarDecl>(Use->getDecl()) : nullptr;
    if (VD && !mayRead(Kind, *VD, P.Opts.PureSIMT))
      Diags.report(Use->getLocation(), Diag::err_builtin_variable, VD,
                   Kind != FunctionKind::Host, keywordOf(Kind));
  }
}

static void checkHeap(const FunctionDecl &FD, const Program &P,
                      Reporter &Diags) {
  for (const Stmt *S : P.statements(FD))
    if (const auto *New = dyn_cast<CXXNewExpr>(S);
        isa<CXXDeleteExpr>(S) || (New && New->getNumPlacementArgs() == 0))
      Diags.report(S->getBeginLoc(), Diag::err_heap, New ? "new" : "delete");
}

/// Searches depth first from \p FD. \p OnPath says of each function seen so far
/// whether the search is still within it.
static void checkRecursion(const FunctionDecl &FD,
                           llvm::DenseMap<const FunctionDecl *, bool> &OnPath,
                           Program &P, Reporter &Diags) {
  if (!isDeviceOnly(kindOf(FD)) || !OnPath.try_emplace(&FD, true).second)
    return;
  for (const Call *C : P.reachableCalls(FD)) {
    const FunctionDecl *Callee = P.definitionOf(*C->Callee);
    if (OnPath.lookup(Callee))
      Diags.report(C->location(), Diag::err_recursion, Callee, Callee != &FD,
                   &FD);
    else if (Callee)
      checkRecursion(*Callee, OnPath, P, Diags);
  }
  OnPath[&FD] = false;
}

static bool isVirtualCall(const Call &C) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (!Method || !Method->isVirtual() || !C.Object)
    return false;
  const auto *Member =
      dyn_cast<MemberExpr>(cast<CallExpr>(C.Site)->getCallee()->IgnoreParens());
  return !(Member && Member->hasQualifier()) &&
         !Method->getDevirtualizedMethod(C.Object, /*IsAppleKext=*/false);
}

/// \p Class if it has a virtual function or base, or else the class of a member
/// that has, or null.
static const CXXRecordDecl *findDynamicClass(const CXXRecordDecl *Class) {
  if (!Class || !Class->hasDefinition() || Class->isUnion())
    return nullptr;
  if (Class->isDynamicClass())
    return Class;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const auto *Found =
            findDynamicClass(Base.getType()->getAsCXXRecordDecl()))
      return Found;
  for (const FieldDecl *Field : Class->fields())
    if (const auto *Found = findDynamicClass(
            Field->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl()))
      return Found;
  return nullptr;
}

/// An object with a virtual function or base would need a table on the device.
static void checkDynamicClass(const Call &C, Reporter &Diags) {
  const auto *Construct = dyn_cast<CXXConstructExpr>(C.Site);
  if (!Construct ||
      Construct->getConstructionKind() != CXXConstructionKind::Complete)
    return;
  // A constructor of the user's has its own reports for its members.
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  const CXXRecordDecl *Class = findDynamicClass(Constructor->getParent());
  if (Class &&
      (Class == Constructor->getParent() || !Constructor->isUserProvided()))
    Diags.report(C.location(), Diag::err_dynamic_class, Class,
                 Class->getNumVBases() != 0);
}

void asc::checkCallContext(Program &P, Reporter &Diags) {
  VectorScopes Scopes(P);
  llvm::DenseMap<const FunctionDecl *, bool> OnPath;
  for (const FunctionDecl *FD : P.functions()) {
    checkEntryPoint(*FD, Diags);
    checkBuiltinVariables(*FD, P, Diags);
    if (isDeviceOnly(kindOf(*FD)))
      checkHeap(*FD, P, Diags);
    if (!P.Opts.PureSIMT)
      checkRecursion(*FD, OnPath, P, Diags);
    for (const Call &C : P.calls(*FD)) {
      if (isDeviceOnly(kindOf(*FD))) {
        if (isVirtualCall(C))
          Diags.report(C.location(), Diag::err_virtual_call, C.Callee);
        checkDynamicClass(C, Diags);
      }
      if (C.ThroughVFCall)
        checkThreadCount(C, Diags);
      if (mayCall(*FD, C, P.Opts.PureSIMT) ||
          (kindOf(*C.Callee) == FunctionKind::SIMDCallee && Scopes.contains(C)))
        continue;
      if (kindOf(*C.Callee) == FunctionKind::SIMTVF && !C.ThroughVFCall)
        Diags.report(C.location(), Diag::err_simt_vf_called, C.Callee);
      else if (C.ThroughVFCall && kindOf(*C.Callee) == FunctionKind::AICore)
        Diags.report(C.location(), Diag::err_not_vf, C.Callee);
      else
        reportCallContext(C.location(), *C.Callee, kindOf(*FD), Diags);
    }
  }
}
