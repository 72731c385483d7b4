//===- AddressSpace.cpp - Pointers into the wrong memory ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "asc/Basic/Annotations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace asc;
using namespace clang;

std::string asc::describeSpace(Space Memory) {
  const SpaceInfo &Info = describe(Memory);
  if (Memory == Space::Generic)
    return Info.Name;
  return (Twine(Info.Name) + " ('" + Info.Keyword + "')").str();
}

/// A string literal has no address space here, though on the chip it has one.
static bool isString(QualType Pointee) {
  return Pointee.isConstQualified() && Pointee->isCharType();
}

namespace {
class BodyChecker {
public:
  BodyChecker(const Program &P, Reporter &Diags) : P(P), Diags(Diags) {}

  /// Must be given parents before their children.
  void check(const FunctionDecl &FD, const Stmt &S);

private:
  void checkArguments(const Call &C);
  void checkConversion(const CastExpr &Cast);
  void checkAccess(const Expr &Object);
  void settle(const Expr *E);

  const Program &P;
  Reporter &Diags;
  /// The implicit conversions that an enclosing expression has dealt with.
  llvm::DenseSet<const Expr *> Settled;
};
} // namespace

void BodyChecker::settle(const Expr *E) {
  while (const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(E)) {
    Settled.insert(Cast);
    E = Cast->getSubExpr();
  }
}

void BodyChecker::checkArguments(const Call &C) {
  // The language does not say what `this` points to.
  settle(C.Object);
  // Builtins, library functions and a test's helpers take any pointer as a
  // plain one.
  bool IsChecked =
      (P.definitionOf(*C.Callee) || isDeviceOnly(kindOf(*C.Callee))) &&
      !findAnnotation(*C.Callee, annotation::HarnessHelper);
  for (auto [Index, Parameter, Argument] :
       llvm::zip(llvm::seq<unsigned>(C.Arguments.size()),
                 C.Callee->parameters(), C.Arguments)) {
    settle(Argument);
    QualType From =
        pointeeOf(P.Ctx, Argument->IgnoreParenImpCasts()->getType());
    QualType To = pointeeOf(P.Ctx, Parameter->getType());
    if (IsChecked && !C.Callee->isReservedGlobalPlacementOperator() &&
        !From.isNull() && !To.isNull() && spaceOf(From) != spaceOf(To) &&
        !isString(To))
      reportArgumentSpace(*C.Callee, Index, *Argument, Diags);
  }
}

void BodyChecker::checkConversion(const CastExpr &Cast) {
  QualType From = pointeeOf(P.Ctx, Cast.getSubExpr()->getType());
  QualType To = Cast.getType()->isPointerType()
                    ? Cast.getType()->getPointeeType()
                    : QualType();
  if (isa<ExplicitCastExpr>(Cast)) {
    settle(Cast.getSubExpr());
    From = pointeeOf(P.Ctx, Cast.getSubExprAsWritten()->getType());
  }
  if (From.isNull() || To.isNull() || spaceOf(From) == spaceOf(To) ||
      isString(From) || Settled.contains(&Cast))
    return;

  // Adding or dropping a space by hand may restore what a `void *` lost.
  bool MayBeMeant =
      isa<ExplicitCastExpr>(Cast) &&
      (spaceOf(From) == Space::Generic || spaceOf(To) == Space::Generic);
  Diags.report(Cast.getBeginLoc(),
               MayBeMeant ? Diag::warn_cast_space : Diag::err_convert_space,
               describeSpace(spaceOf(From)), describeSpace(spaceOf(To)));
}

void BodyChecker::checkAccess(const Expr &Object) {
  if (Space Memory = spaceOf(Object.getType()); !describe(Memory).ScalarAccess)
    Diags.report(Object.getExprLoc(), Diag::err_scalar_access,
                 describeSpace(Memory));
}

void BodyChecker::check(const FunctionDecl &FD, const Stmt &S) {
  if (const Call *C = P.asCall(FD, S)) {
    checkArguments(*C);
  } else if (const auto *Cast = dyn_cast<CastExpr>(&S)) {
    if (Cast->getCastKind() == CK_LValueToRValue)
      checkAccess(*Cast->getSubExpr());
    else
      checkConversion(*Cast);
  } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
    settle(Member->getBase());
  } else if (const auto *New = dyn_cast<CXXNewExpr>(&S)) {
    for (const Expr *Place : New->placement_arguments())
      settle(Place);
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&S)) {
    if (Binary->isAssignmentOp())
      checkAccess(*Binary->getLHS());
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(&S)) {
    if (Unary->isIncrementDecrementOp())
      checkAccess(*Unary->getSubExpr());
  }
}

bool asc::reportArgumentSpace(const FunctionDecl &Callee, unsigned Index,
                              const Expr &Argument, Reporter &Diags) {
  const ParmVarDecl *Parameter = Callee.getParamDecl(Index);
  const ASTContext &Ctx = Callee.getASTContext();
  return Diags.report(
      Argument.getBeginLoc(), Diag::err_argument_space, Index + 1,
      Callee.getDeclName(),
      describeSpace(
          spaceOf(pointeeOf(Ctx, Argument.IgnoreParenImpCasts()->getType()))),
      Parameter->getIdentifier() != nullptr, Parameter,
      describeSpace(spaceOf(pointeeOf(Ctx, Parameter->getType()))));
}

static void checkSignature(const FunctionDecl &FD, FunctionKind Kind,
                           Reporter &Diags) {
  if (Space Memory = spaceOf(FD.getReturnType()); Memory != Space::Generic)
    Diags.report(FD.getLocation(), Diag::err_return_space,
                 describe(Memory).Keyword);

  SmallVector<Space, 2> Allowed;
  if (Kind == FunctionKind::Kernel || Kind == FunctionKind::SIMTVF)
    Allowed.push_back(Space::Global);
  if (Kind == FunctionKind::SIMDVF || Kind == FunctionKind::SIMTVF)
    Allowed.push_back(Space::Unified);
  if (Allowed.empty())
    return;

  for (const ParmVarDecl *Parameter : FD.parameters()) {
    QualType Pointee = pointeeOf(FD.getASTContext(), Parameter->getType());
    if (Pointee.isNull() || llvm::is_contained(Allowed, spaceOf(Pointee)))
      continue;
    if (Kind == FunctionKind::Kernel && spaceOf(Pointee) == Space::Generic)
      Diags.report(Parameter->getLocation(), Diag::warn_kernel_parameter_space,
                   Parameter);
    else
      Diags.report(
          Parameter->getLocation(), Diag::err_parameter_space, Parameter,
          keywordOf(Kind), describeSpace(spaceOf(Pointee)),
          llvm::join(llvm::map_to_vector(Allowed, describeSpace), " or "));
  }
}

/// Whether \p Initializer stores anything.
static bool storesValues(const Expr *Initializer) {
  const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Initializer);
  if (!Construct)
    return Initializer != nullptr;
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  if (Construct->getNumArgs() != 0 || Construct->requiresZeroInitialization())
    return true;
  return !Constructor->isTrivial() &&
         (!Constructor->hasTrivialBody() ||
          llvm::any_of(Constructor->inits(),
                       [](const CXXCtorInitializer *Member) {
                         return storesValues(Member->getInit());
                       }));
}

/// Whether \p VD points to a string literal in a memory of the device.
static bool holdsDeviceString(const VarDecl &VD) {
  return VD.getType()->isPointerType() &&
         spaceOf(VD.getType()->getPointeeType()) != Space::Generic &&
         VD.getInit() && isa<StringLiteral>(VD.getInit()->IgnoreParenCasts());
}

static void checkVariable(const VarDecl &VD, Reporter &Diags) {
  if (!VD.isLocalVarDecl() && holdsDeviceString(VD))
    Diags.report(VD.getLocation(), Diag::err_global_string, &VD);
  Space Memory = memoryOf(VD);
  if (!isOnChip(Memory))
    return;
  if (VD.isLocalVarDecl() && isHostCode(*VD.getLexicalDeclContext()))
    Diags.report(VD.getLocation(), Diag::err_on_chip_in_host, &VD,
                 describeSpace(Memory));
  else if (storesValues(VD.getInit()))
    Diags.report(VD.getLocation(), Diag::err_on_chip_initializer, &VD,
                 describeSpace(Memory));
}

/// Clang keeps no trace of the keyword in an alias, so this reads the text, up
/// to where a class or a template argument could begin.
static bool mentionsUB(const TypedefNameDecl &Alias) {
  const ASTContext &Ctx = Alias.getASTContext();
  const SourceManager &SM = Ctx.getSourceManager();
  return Lexer::getSourceText(SM.getExpansionRange(Alias.getSourceRange()), SM,
                              Ctx.getLangOpts())
      .take_until([](char C) { return StringRef("{<(").contains(C); })
      .contains(describe(Space::Unified).Keyword);
}

/// Whether \p T names objects, not pointers, by a typedef that has `__ubuf__`.
static bool isUnifiedTypedef(QualType T) {
  if (T->getBaseElementTypeUnsafe()->isPointerOrReferenceType())
    return false;
  if (const auto *Typedef = T->getAs<TypedefType>())
    return mentionsUB(*Typedef->getDecl()) ||
           isUnifiedTypedef(Typedef->desugar());
  const ArrayType *Array = T->getAsArrayTypeUnsafe();
  return Array && isUnifiedTypedef(Array->getElementType());
}

/// In pure SIMT `__ubuf__` is no part of a type, so a variable declared through
/// such a typedef would be private to each thread.
static void checkTypedefs(const Program &P, Reporter &Diags) {
  for (const FunctionDecl *FD : P.functions())
    for (const Stmt *S : P.statements(*FD))
      if (const auto *Declarations = dyn_cast<DeclStmt>(S))
        for (const Decl *D : Declarations->decls())
          if (const auto *VD = dyn_cast<VarDecl>(D);
              VD && !VD->getType()->getContainedAutoType() &&
              !VD->hasAttr<SectionAttr>() && isUnifiedTypedef(VD->getType()))
            Diags.report(VD->getLocation(), Diag::err_on_chip_typedef, VD);
}

void asc::checkAddressSpace(Program &P, Reporter &Diags) {
  for (const VarDecl *VD : P.variables())
    checkVariable(*VD, Diags);
  if (P.Opts.PureSIMT)
    return checkTypedefs(P, Diags);

  for (const FunctionDecl *FD : P.functions()) {
    FunctionKind Kind = kindOf(*FD);
    if (!isDeviceOnly(Kind))
      continue;
    checkSignature(*FD, Kind, Diags);
    BodyChecker Body(P, Diags);
    for (const Stmt *S : P.statements(*FD))
      Body.check(*FD, *S);
  }
}
