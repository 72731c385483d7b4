//===- Attributes.cpp - The attributes behind Ascend C's keywords ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Attributes.h"
#include "Builtins.h"
#include "Target.h"
#include "asc/Basic/Annotations.h"
#include "asc/Basic/Language.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/ParsedAttrInfo.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace asc;
using namespace clang;

/// Gives \p FD the CUDA attribute \p AttrT, unless the source is lowered.
template <typename AttrT>
static void addTarget(FunctionDecl &FD, const ParsedAttr &At) {
  ASTContext &Ctx = FD.getASTContext();
  // Not implicit: Clang disregards implicit targets when it compares overloads.
  if (Ctx.getLangOpts().CUDA && !FD.hasAttr<AttrT>())
    FD.addAttr(AttrT::Create(Ctx, At.getRange()));
}

/// `__global__`. Ascend C writes it before or after `__aicore__`, while CUDA
/// allows only one of the two.
static void markKernel(Sema &S, FunctionDecl &FD, const ParsedAttr &At) {
  showBuiltins(S);
  FD.dropAttr<CUDADeviceAttr>();
  addTarget<CUDAGlobalAttr>(FD, At);
}

/// `__aicore__` and the other kinds of device function.
static void markDevice(Sema &S, FunctionDecl &FD, const ParsedAttr &At) {
  showBuiltins(S);
  if (FD.hasAttr<CUDAGlobalAttr>())
    return;
  addTarget<CUDADeviceAttr>(FD, At);
  if (FD.isConstexpr())
    addTarget<CUDAHostAttr>(FD, At);
}

static void markHost(Sema &S, FunctionDecl &FD, const ParsedAttr &At) {
  addTarget<CUDAHostAttr>(FD, At);
}

/// `aic` and `aiv`, which are older spellings of `__cube__` and `__vector__`.
template <unsigned Cube, unsigned Vector>
static void markCores(Sema &S, FunctionDecl &FD, const ParsedAttr &At) {
  auto Number = [&](unsigned Count) -> Expr * {
    Expr *Literal = S.ActOnIntegerConstant(At.getLoc(), Count).get();
    return ConstantExpr::Create(
        S.Context, Literal, APValue(Literal->EvaluateKnownConstInt(S.Context)));
  };
  Expr *Cores[] = {Number(Cube), Number(Vector)};
  FD.addAttr(AnnotateAttr::Create(S.Context, annotation::Cores, Cores, 2,
                                  At.getRange()));
}

/// The function whose parameters are those of `<<<…>>>`.
static void markLaunchConfiguration(Sema &S, FunctionDecl &FD,
                                    const ParsedAttr &At) {
  S.Context.setcudaConfigureCallDecl(&FD);
}

/// An on-chip variable exists once for each core, however often its scope is
/// entered. Clang also allows an address space only on static storage.
static void giveStaticStorage(VarDecl &VD) {
  if (VD.isLocalVarDecl() && VD.getStorageClass() == SC_None)
    VD.setStorageClass(SC_Static);
}

/// Accompanies the `address_space` attribute in `__gm__`, `__ubuf__` and so on.
static void markSpace(Sema &S, Decl &D, const ParsedAttr &At) {
  auto *Declarator = dyn_cast<DeclaratorDecl>(&D);
  if (!Declarator)
    return;
  QualType T = Declarator->getType();
  if (const auto *Function = T->getAs<FunctionType>())
    T = Function->getReturnType();

  QualType Pointee = S.Context.getBaseElementType(T)->getPointeeType();
  if (!Pointee.isNull() && Pointee.isConstQualified() &&
      S.Context.hasSameUnqualifiedType(Pointee, S.Context.CharTy))
    HostTarget::of(S).allowStringsIn(spaceOf(Pointee));
  if (isa<ParmVarDecl>(D) && T->isReferenceType())
    HostTarget::of(S).noteReferenceParameter(spaceOf(Pointee));

  auto *VD = dyn_cast<VarDecl>(&D);
  if (!VD || !VD->isLocalVarDecl())
    return;
  if (isOnChip(spaceOf(T)))
    giveStaticStorage(*VD);
  else if (isHostCode(*VD->getDeclContext()) && !T->isDependentType())
    VD->setType(withoutSpaces(S.Context, T));
}

/// `__ubuf__` in pure SIMT, where it places a variable but qualifies no type.
static void markUnifiedStorage(Sema &S, Decl &D, const ParsedAttr &At) {
  auto *VD = dyn_cast<VarDecl>(&D);
  if (!VD || isa<ParmVarDecl>(VD))
    return;

  // In `__ubuf__ T *p[2]` the keyword describes what is pointed to.
  QualType Written = VD->getType().IgnoreParens();
  while (const auto *Array = dyn_cast<ArrayType>(Written))
    Written = Array->getElementType().IgnoreParens();
  if (isa<PointerType, ReferenceType>(Written))
    return;

  giveStaticStorage(*VD);
  VD->addAttr(SectionAttr::Create(S.Context, annotation::UnifiedSection,
                                  At.getRange()));

  // Otherwise Clang has the host run the constructor, even an empty one.
  if (S.getLangOpts().CUDA && !isHostCode(*VD->getLexicalDeclContext()) &&
      (Written->isRecordType() || Written->isDependentType()))
    VD->addAttr(CUDADeviceAttr::CreateImplicit(S.Context));
}

/// `__gm__` in pure SIMT, where it only tells a global variable of the device
/// from one of the host.
static void markGlobalStorage(Sema &S, Decl &D, const ParsedAttr &At) {
  if (auto *VD = dyn_cast<VarDecl>(&D);
      VD && VD->hasGlobalStorage() && S.getLangOpts().CUDA)
    VD->addAttr(AnnotateAttr::Create(S.Context, annotation::GlobalVariable,
                                     nullptr, 0, At.getRange()));
}

namespace {
/// An attribute without arguments that calls \p Handler on a \p DeclT. Clang
/// takes it for one of the kind \p Like when it matches an explicit
/// instantiation with a template.
template <const char *Name, typename DeclT,
          void (*Handler)(Sema &, DeclT &, const ParsedAttr &),
          ParsedAttr::Kind Like>
struct SimpleAttribute : ParsedAttrInfo {
  SimpleAttribute() : ParsedAttrInfo(Like) {
    static constexpr Spelling GNU = {ParsedAttr::AS_GNU, Name};
    Spellings = GNU;
  }

  /// Does the work, and returns false to keep Clang from treating it as \p
  /// Like.
  bool diagAppertainsToDecl(Sema &S, const ParsedAttr &At,
                            const Decl *D) const override {
    if (const auto *Subject = dyn_cast<DeclT>(D)) {
      Handler(S, const_cast<DeclT &>(*Subject), At);
      return false;
    }
    // The vendor's compiler accepts `__aicore__` on a variable.
    if (isa<VarDecl>(D) && Like == ParsedAttr::AT_CUDADevice)
      return false;
    // Clang would name our attribute; the user wrote the macro.
    S.Diag(At.getLoc(),
           S.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                   "'%0' applies to functions only"))
        << Lexer::getImmediateMacroName(At.getLoc(), S.SourceMgr, S.LangOpts);
    return false;
  }
};
} // namespace

template <const char *Name, typename DeclT,
          void (*Handler)(Sema &, DeclT &, const ParsedAttr &),
          ParsedAttr::Kind Like = ParsedAttr::NoSemaHandlerAttribute>
static void registerOnce() {
  static ParsedAttrInfoRegistry::Add<
      SimpleAttribute<Name, DeclT, Handler, Like>>
      Entry(Name, "");
}

void asc::registerAttributes() {
  static constexpr char Kernel[] = "asc_kernel", Device[] = "asc_device",
                        Host[] = "asc_host", Launch[] = "asc_launch",
                        InSpace[] = "asc_space", InUB[] = "asc_ubuf",
                        InGM[] = "asc_gm", OnCube[] = "aic", OnVector[] = "aiv";
  registerOnce<Kernel, FunctionDecl, markKernel, ParsedAttr::AT_CUDAGlobal>();
  registerOnce<Device, FunctionDecl, markDevice, ParsedAttr::AT_CUDADevice>();
  registerOnce<Host, FunctionDecl, markHost, ParsedAttr::AT_CUDAHost>();
  registerOnce<OnCube, FunctionDecl, markCores<1, 0>>();
  registerOnce<OnVector, FunctionDecl, markCores<0, 1>>();
  registerOnce<Launch, FunctionDecl, markLaunchConfiguration>();
  registerOnce<InSpace, Decl, markSpace>();
  registerOnce<InUB, Decl, markUnifiedStorage>();
  registerOnce<InGM, Decl, markGlobalStorage>();
}
