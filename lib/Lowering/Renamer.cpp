//===- Renamer.cpp - Keeps host and device overloads apart ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Renamer.h"
#include "TokenEditor.h"
#include "asc/Frontend/Plugin.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace asc;
using namespace clang;

namespace {
enum class Side : uint8_t { Host, Device, Both };
} // namespace

/// Where the body of a function of \p Kind runs.
static Side sideOf(FunctionKind Kind) {
  if (isDeviceOnly(Kind))
    return Side::Device;
  return Kind == FunctionKind::Host ? Side::Host : Side::Both;
}

static Side callersOf(const FunctionDecl &FD) {
  FunctionKind Kind = kindOf(FD);
  return Kind == FunctionKind::Kernel ? Side::Host : sideOf(Kind);
}

static const FunctionDecl *asWritten(const FunctionDecl &FD) {
  const FunctionDecl *Pattern =
      FD.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  return Pattern ? Pattern : &FD;
}

static const DeclContext &scopeOf(const FunctionDecl &FD) {
  return *asWritten(FD)->getDeclContext()->getRedeclContext();
}

static bool canBeRenamed(const FunctionDecl &FD) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&FD);
  return FD.getIdentifier() && kindOf(FD) != FunctionKind::Kernel &&
         callersOf(FD) != Side::Both && !(Method && Method->isVirtual()) &&
         !FD.getASTContext().getSourceManager().isInSystemHeader(
             FD.getFirstDecl()->getLocation());
}

static const FunctionDecl *familyOf(const FunctionDecl &FD) {
  if (canBeRenamed(FD))
    for (const NamedDecl *D : scopeOf(FD).lookup(FD.getDeclName()))
      if (const FunctionDecl *Member = D->getAsFunction();
          Member && callersOf(*Member) == callersOf(FD) &&
          canBeRenamed(*Member))
        return Member;
  return nullptr;
}

static std::string newNameOf(const FunctionDecl &Family) {
  return Family.getNameAsString() +
         (callersOf(Family) == Side::Host ? "__host" : "__aicore");
}

/// The class or the class template that \p T is, if any.
static const Decl *classOf(QualType T) {
  const NamedDecl *Class = T->getAsCXXRecordDecl();
  if (const auto *Instance =
          dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class))
    Class = Instance->getSpecializedTemplate();
  else if (const auto *Open = dyn_cast<TemplateSpecializationType>(T))
    Class = Open->getTemplateName().getAsTemplateDecl();
  return Class ? Class->getCanonicalDecl() : nullptr;
}

/// Whether one argument is likely to suit both types.
static bool areAlike(QualType A, QualType B, bool MayConvert = true) {
  A = A.getNonReferenceType().getCanonicalType();
  B = B.getNonReferenceType().getCanonicalType();
  auto IsOpen = [](QualType T) {
    return T->isVoidType() ||
           (T->isDependentType() && !T->isPointerType() && !classOf(T));
  };
  if (IsOpen(A) || IsOpen(B))
    return true;
  if (A->isPointerType() && B->isPointerType())
    return areAlike(A->getPointeeType(), B->getPointeeType(), false);
  if (classOf(A))
    return classOf(A) == classOf(B);
  return ASTContext::hasSameUnqualifiedType(A, B) ||
         (MayConvert && A->isArithmeticType() && B->isArithmeticType());
}

static bool takeLikeArguments(const FunctionDecl &A, const FunctionDecl &B) {
  auto TakesEnoughFor = [](const FunctionDecl &FD, const FunctionDecl &Other) {
    return FD.isVariadic() ||
           FD.getNumParams() >= Other.getMinRequiredArguments() ||
           llvm::any_of(FD.parameters(), std::mem_fn(&Decl::isParameterPack));
  };
  return TakesEnoughFor(A, B) && TakesEnoughFor(B, A) &&
         llvm::all_of(llvm::zip(A.parameters(), B.parameters()), [](auto Pair) {
           return areAlike(std::get<0>(Pair)->getType(),
                           std::get<1>(Pair)->getType());
         });
}

void Renamer::addDeclaration(const FunctionDecl &FD) {
  if (!canBeRenamed(FD))
    return;
  Declarations.push_back(&FD);
  DeclaredNames.insert(FD.getDeclName());
  Meanings[FD.getLocation()].push_back(familyOf(FD));
  if (callersOf(FD) == Side::Device && hasUserTwins(FD))
    Renamed.insert(familyOf(FD));
}

void Renamer::addDirective(const NamespaceDecl &Namespace) {
  Nominated.insert(&Namespace);
}

void Renamer::addUsing(const UsingDecl &Using) {
  Usings.try_emplace(Using.getLocation(), &Using);
}

void Renamer::addUse(const FunctionDecl &Callee, SourceLocation Name,
                     const FunctionDecl *Caller, bool IsPlain) {
  // Within a lambda Clang prefers the host's overloads, even in device code.
  if (Caller && isDeviceOnly(kindOf(*Caller)) &&
      kindOf(Callee) == FunctionKind::Host && !Callee.hasAttr<CUDADeviceAttr>())
    for (const NamedDecl *D : scopeOf(Callee).lookup(Callee.getDeclName()))
      if (const FunctionDecl *Meant = D->getAsFunction();
          Meant && canBeRenamed(*Meant) && callersOf(*Meant) == Side::Device &&
          takeLikeArguments(Callee, *Meant)) {
        Renamed.insert(familyOf(*Meant));
        return Meanings[Name].push_back(familyOf(*Meant));
      }
  Meanings[Name].push_back(familyOf(Callee));
  if (Caller)
    Uses.push_back({&Callee, Caller, IsPlain});
}

void Renamer::addOpenUse(const OverloadExpr &Name, const FunctionDecl &Caller) {
  OpenUses.emplace_back(&Name, kindOf(Caller));
}

void Renamer::separateRivals(const Use &Call) {
  const FunctionDecl &Callee = *Call.Callee;
  Side Caller = sideOf(kindOf(*Call.Caller));
  if (Caller == Side::Both || !DeclaredNames.contains(Callee.getDeclName()))
    return;

  SmallVector<const DeclContext *> Scopes{&scopeOf(Callee)};
  if (Call.IsPlain && Scopes.front()->isFileContext()) {
    llvm::append_range(Scopes, Nominated);
    for (const DeclContext *Outer = Call.Caller; Outer;
         Outer = Outer->getParent())
      if (Outer->isFileContext())
        Scopes.push_back(Outer);
  }

  for (const DeclContext *Scope : Scopes)
    for (const NamedDecl *D : Scope->lookup(Callee.getDeclName())) {
      const FunctionDecl *Rival = D->getUnderlyingDecl()->getAsFunction();
      if (!Rival || callersOf(*Rival) == Caller ||
          callersOf(*Rival) == callersOf(Callee) ||
          !takeLikeArguments(Callee, *Rival))
        continue;
      // A function for both sides loses only a tie, as `std::min` may.
      if (callersOf(*Rival) == Side::Both && Scope == Scopes.front())
        continue;
      // The host's names are the ones that other languages and tools see.
      Family First = familyOf(Callee), Second = familyOf(*Rival);
      if (Caller == Side::Host)
        std::swap(First, Second);
      if (First || Second)
        Renamed.insert(First ? First : Second);
    }
}

/// A spelling cannot change for only some of its meanings.
void Renamer::keepSharedNames() {
  auto IsRenamed = [&](Family F) { return Renamed.contains(F); };
  for (size_t Before = 0; Before != Renamed.size();) {
    Before = Renamed.size();
    for (const auto &Families : llvm::make_second_range(Meanings))
      if (!llvm::all_of(Families, IsRenamed))
        for (Family F : Families)
          Renamed.erase(F);
  }
}

/// `using a::f;` becomes `using a::f, a::f__aicore;`.
void Renamer::respell(const UsingDecl &Using, TokenEditor &Editor) const {
  llvm::SmallSetVector<Family, 2> Families;
  for (const UsingShadowDecl *Shadow : Using.shadows()) {
    const FunctionDecl *FD = Shadow->getTargetDecl()->getAsFunction();
    Families.insert(FD && Renamed.contains(familyOf(*FD)) ? familyOf(*FD)
                                                          : nullptr);
  }
  if (Families.size() == Families.count(nullptr))
    return;
  std::string Text;
  for (Family F : Families) {
    if (!Text.empty())
      Text += ", " + Editor.text(Using.getQualifierLoc().getSourceRange());
    Text += F ? newNameOf(*F) : Using.getNameAsString();
  }
  Editor.replace(Using.getLocation(), Text);
}

void Renamer::apply(TokenEditor &Editor) {
  for (const Use &Call : Uses)
    separateRivals(Call);
  Renamed.erase(nullptr);
  keepSharedNames();
  if (Renamed.empty())
    return;

  for (auto [Name, Caller] : OpenUses)
    for (const NamedDecl *D : Name->decls())
      if (const FunctionDecl *FD = D->getUnderlyingDecl()->getAsFunction();
          FD && Renamed.contains(familyOf(*FD)) &&
          callersOf(*FD) == sideOf(Caller))
        Meanings.insert({Name->getNameLoc(), {familyOf(*FD)}});
  for (const auto &[Name, Families] : Meanings)
    if (Renamed.contains(Families.front()))
      Editor.replace(Name, newNameOf(*Families.front()));
  for (const UsingDecl *Using : llvm::make_second_range(Usings))
    respell(*Using, Editor);

  // Another file may call it by its old name, unless a twin has that symbol.
  for (const FunctionDecl *FD : Declarations)
    if (Renamed.contains(familyOf(*FD)) && asWritten(*FD) == FD &&
        !FD->isTemplated() &&
        !(callersOf(*FD) == Side::Device && hasUserTwins(*FD)))
      Editor.replace(FD->getLocation(), newNameOf(*FD) +
                                            " [[clang::annotate(\"" +
                                            RenamedMark.str() + "\")]]");
}
