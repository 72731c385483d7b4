//===- BuiltinLowering.cpp - From the C API to builtins -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Unlike the lowering for emulation, this edits a name where it is spelled, and
// expands no macro: the vendor's macros are not ours, and one text has to serve
// every view. A name that cannot be edited is redefined as a macro.
//
//===----------------------------------------------------------------------===//

#include "asc/Lowering/BuiltinLowering.h"
#include "Inclusions.h"
#include "asc/Basic/UserCodeVisitor.h"
#include "asc/Intrinsics/Intrinsics.h"
#include "asc/Intrinsics/Lowerings.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include <deque>
#include <set>

using namespace asc;
using namespace clang;

static constexpr StringRef APIDirectory = "/c_api/";
static constexpr StringRef InCubeView =
    "defined(__DAV_CUBE__) || defined(__DAV_C220_CUBE__)";
static constexpr StringRef InVectorView =
    "defined(__DAV_VEC__) || defined(__DAV_C220_VEC__)";

/// A core counts as one kind unless it is known to be the other, so that no
/// toolkit's choice of macros can make a call do nothing.
static constexpr const char *Prologue =
    R"(// Lowered to the builtins of dav-2201 by asc-clang.
#line 2 "<lowered C API>"
#include <cstdint>
#include <type_traits>

// What was in a header may be unused.
#pragma clang diagnostic ignored "-Wunused-const-variable"
#pragma clang diagnostic ignored "-Wunused-function"

#if {0}
inline constexpr bool asc_lowered_on_vector_core = false;
#else
inline constexpr bool asc_lowered_on_vector_core = true;
#endif
#if {1}
inline constexpr bool asc_lowered_on_cube_core = false;
#else
inline constexpr bool asc_lowered_on_cube_core = true;
#endif

)";

/// Where each view has a text of its own, a launch seems to be the device's
/// alone.
static constexpr StringRef ExcuseLaunches = R"(#ifdef __ASC_CLANG__
#pragma asc diagnostic ignored "-Wasc-launch"
#endif
)";

namespace {
/// A file's name and an offset in it, which mean the same in every view.
using Place = std::pair<StringRef, unsigned>;

/// One spelling of a name of the C API, with all that it stands for.
struct Use {
  enum Kind : uint8_t {
    /// Lowered whenever it can be.
    Call,
    /// Replaced only if that lets the headers go.
    Constant,
    /// Only the headers can supply it.
    Other,
    /// Only they, or those of the tensor API.
    Shared,
  };

  Kind TheKind = Call;
  FullSourceLoc Where;
  /// The length of its token, or 0 if that is in no file that can be edited.
  unsigned Length = 0;
  std::string NewName;
  std::vector<std::string> Definitions;
  bool IsMapped = true;
};

/// What has been found in all views so far.
struct Findings {
  Use &add(StringRef Name, SourceLocation Loc, const Preprocessor &PP,
           Use::Kind TheKind);

  std::map<std::pair<Place, StringRef>, Use> Uses;
  /// Tokens that must keep their text: a macro pastes or quotes them, or they
  /// also name something of the user's.
  std::set<Place> Frozen;
  /// The lengths of `#pragma once`, and of the directives for the C API.
  std::map<Place, unsigned> Pragmas, Includes;
  std::set<StringRef> CoreTests;
  bool HasTensorAPI = false;
};
} // namespace

static Place placeOf(SourceLocation Loc, const SourceManager &SM) {
  return {SM.getFilename(Loc), SM.getFileOffset(Loc)};
}

/// Whether \p Loc is in the main file, or in a user's header that it includes.
static bool isEditable(SourceLocation Loc, const SourceManager &SM) {
  for (; Loc.isValid() && !SM.isInSystemHeader(Loc);
       Loc = SM.getIncludeLoc(SM.getFileID(Loc)))
    if (SM.isWrittenInMainFile(Loc))
      return true;
  return false;
}

static bool isOfAPI(const NamedDecl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  SourceLocation Loc = SM.getFileLoc(D.getLocation());
  return D.getIdentifier() && SM.isInSystemHeader(Loc) &&
         (SM.getFilename(Loc).contains(APIDirectory) ||
          D.getName().starts_with("ASC_"));
}

Use &Findings::add(StringRef Name, SourceLocation Loc, const Preprocessor &PP,
                   Use::Kind TheKind) {
  const SourceManager &SM = PP.getSourceManager();
  SourceLocation Spelling = SM.getSpellingLoc(Loc);
  bool CanEdit = isEditable(Spelling, SM);
  auto [Entry, IsNew] = Uses.try_emplace(
      {placeOf(CanEdit ? Spelling : SM.getFileLoc(Loc), SM), Name});
  Use &Found = Entry->second;
  if (IsNew) {
    Found.TheKind = TheKind;
    Found.Where = FullSourceLoc(Loc, SM);
    Found.Length =
        CanEdit ? Lexer::MeasureTokenLength(Spelling, SM, PP.getLangOpts()) : 0;
  }
  // What `-include` names comes before our definitions.
  Found.IsMapped &=
      TheKind <= Use::Constant && isEditable(SM.getExpansionLoc(Loc), SM);
  return Found;
}

static const LoweredOverload *findLowering(const FunctionDecl &FD) {
  const Intrinsic *Record = findIntrinsic(FD, loweredChip());
  if (!Record)
    return nullptr;
  for (const LoweredOverload &Overload : loweredOverloadsOf(Record->Record)) {
    if (Overload.Element.empty())
      return &Overload;
    QualType T = FD.getParamDecl(Overload.TypedParam)->getType();
    while (!T->getPointeeType().isNull())
      T = T->getPointeeType();
    if (T.getUnqualifiedType().getAsString(
            FD.getASTContext().getPrintingPolicy()) == Overload.Element)
      return &Overload;
  }
  return nullptr;
}

namespace {
class MacroFinder : public PPCallbacks {
public:
  MacroFinder(Findings &Found, const Preprocessor &PP)
      : Found(Found), PP(PP), SM(PP.getSourceManager()) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *Args) override {
    noteMacro(Name);
    const MacroInfo &Info = *Macro.getMacroInfo();
    ArrayRef<Token> Body = Args ? Info.tokens() : ArrayRef<Token>();
    for (auto [Index, Tok] : llvm::enumerate(Body)) {
      bool IsOperand =
          (Index != 0 && Body[Index - 1].isOneOf(tok::hash, tok::hashhash)) ||
          (Index + 1 != Body.size() && Body[Index + 1].is(tok::hashhash));
      int Param =
          IsOperand ? Info.getParameterNum(Tok.getIdentifierInfo()) : -1;
      if (Param >= 0)
        for (const Token *Next = Args->getUnexpArgument(Param);
             Next->isNot(tok::eof); ++Next)
          Found.Frozen.insert(
              placeOf(SM.getSpellingLoc(Next->getLocation()), SM));
    }
  }

  void Defined(const Token &Name, const MacroDefinition &,
               SourceRange) override {
    noteMacro(Name);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &) override {
    noteMacro(Name);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &) override {
    noteMacro(Name);
  }

  void PragmaDirective(SourceLocation Hash,
                       PragmaIntroducerKind Kind) override {
    SmallVector<StringRef, 1> Match;
    if (Kind == PIK_HashPragma && isEditable(Hash, SM) &&
        llvm::Regex("^#[ \t]*pragma[ \t]+once")
            .match(StringRef(SM.getCharacterData(Hash)).split('\n').first,
                   &Match))
      Found.Pragmas[placeOf(Hash, SM)] = Match.front().size();
  }

private:
  /// These are in our prelude, but in the vendor's headers.
  void noteMacro(const Token &Tok) {
    if (SM.isInSystemHeader(SM.getSpellingLoc(Tok.getLocation())))
      return;
    StringRef Name = Tok.getIdentifierInfo()->getName();
    if (Name == "ASC_IS_AIV" || Name == "ASC_IS_AIC")
      Found.CoreTests.insert(Name);
    else if (Name.starts_with("ASCEND_IS_") ||
             Name.starts_with("SPLIT_CORE_") || Name == "g_coreType")
      Found.add(Name, Tok.getLocation(), PP, Use::Shared);
  }

  Findings &Found;
  const Preprocessor &PP;
  const SourceManager &SM;
};

class NameFinder : public UserCodeVisitor {
public:
  NameFinder(Findings &Found, const Preprocessor &PP, const ASTContext &Ctx)
      : UserCodeVisitor(Ctx), Found(Found), PP(PP), SM(PP.getSourceManager()) {}

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    const ValueDecl &D = *E->getDecl();
    if (!isOfAPI(D)) {
      if (D.getIdentifier() && D.getName().starts_with_insensitive("asc_"))
        Found.Frozen.insert(placeOf(SM.getSpellingLoc(E->getLocation()), SM));
    } else if (const auto *FD = dyn_cast<FunctionDecl>(&D)) {
      if (Use *Call = add(D, E->getLocation(), Use::Call))
        Call->IsMapped &= addOverload(*Call, *FD) && E->getFoundDecl() == FD;
    } else if (const auto *VD = dyn_cast<VarDecl>(&D);
               VD && VD->getType()->isIntegerType()) {
      addConstant(D, E->getLocation(),
                  "inline constexpr " +
                      VD->getType().getUnqualifiedType().getAsString(),
                  " = " + VD->evaluateValue()->getAsString(VD->getASTContext(),
                                                           VD->getType()));
    } else {
      add(D, E->getLocation(), Use::Other);
    }
    return true;
  }

  /// A template gets every overload, since it may ask which there are.
  bool VisitUnresolvedLookupExpr(UnresolvedLookupExpr *E) override {
    Use *Call = nullptr;
    for (const NamedDecl *D : E->decls()) {
      const auto *FD = dyn_cast<FunctionDecl>(D->getUnderlyingDecl());
      if (!FD || !isOfAPI(*FD))
        continue;
      Call = add(*FD, E->getNameLoc(), Use::Call);
      if (Call && FD == D)
        addOverload(*Call, *FD);
    }
    if (Call)
      Call->IsMapped &= !Call->NewName.empty();
    return true;
  }

  bool VisitTagTypeLoc(TagTypeLoc Type) override {
    const TagDecl &D = *Type.getDecl();
    if (isOfAPI(D))
      add(D, Type.getNameLoc(), Use::Other);
    else if (D.getName() == "int4b_t" && !Found.HasTensorAPI &&
             SM.isInSystemHeader(D.getLocation()))
      addConstant(D, Type.getNameLoc(), "struct", " { uint8_t bits; }");
    return true;
  }

  bool VisitUsingDecl(UsingDecl *Using) override {
    for (const UsingShadowDecl *Shadow : Using->shadows())
      if (isOfAPI(*Shadow->getTargetDecl()))
        add(*Shadow, Using->getLocation(), Use::Other);
    return true;
  }

private:
  /// What our own macros call is no concern of the vendor's.
  Use *add(const NamedDecl &D, SourceLocation Loc, Use::Kind TheKind) {
    SourceLocation Spelling = SM.getSpellingLoc(Loc);
    if (SM.getFileEntryRefForID(SM.getFileID(Spelling)) &&
        SM.isInSystemHeader(Spelling))
      return nullptr;
    return &Found.add(D.getName(), Loc, PP, TheKind);
  }

  static bool addOverload(Use &Call, const FunctionDecl &FD) {
    const LoweredOverload *Overload = findLowering(FD);
    if (!Overload)
      return false;
    Call.NewName = Overload->Name;
    if (!Overload->Definition.empty() &&
        !llvm::is_contained(Call.Definitions, Overload->Definition))
      Call.Definitions.emplace_back(Overload->Definition);
    return true;
  }

  void addConstant(const NamedDecl &D, SourceLocation Loc, const Twine &Before,
                   const Twine &After) {
    if (Use *Constant = add(D, Loc, Use::Constant)) {
      Constant->NewName = (LoweredPrefix + D.getName()).str();
      Constant->Definitions = {
          (Before + " " + Constant->NewName + After + ";\n").str()};
    }
  }

  Findings &Found;
  const Preprocessor &PP;
  const SourceManager &SM;
};

struct ReadView {
  explicit ReadView(Preprocessor &PP) : PP(PP), Files(PP) {}

  const Preprocessor &PP;
  Inclusions Files;
};

/// The length that is replaced at each place, and the new text.
using Edits = std::map<Place, std::pair<unsigned, StringRef>>;
} // namespace

class BuiltinLowering::Implementation {
public:
  void findIncludes(const ReadView &View);
  bool needsHeaders(const Use &Name) const {
    return !Name.IsMapped &&
           !(Name.TheKind == Use::Shared && Found.HasTensorAPI);
  }

  Findings Found;
  std::deque<ReadView> Views;
};

void BuiltinLowering::Implementation::findIncludes(const ReadView &View) {
  const SourceManager &SM = View.PP.getSourceManager();
  for (const Inclusions::Directive &D : View.Files.directives()) {
    if (!D.File || !D.IsSystem)
      continue;
    StringRef Path = D.File->getName();
    Found.HasTensorAPI |= Path.ends_with("/kernel_operator.h");
    size_t Split = Path.rfind(APIDirectory);
    if (Split == StringRef::npos ||
        SM.getFilename(D.Begin).starts_with(Path.take_front(Split + 1)))
      continue;
    if (isEditable(D.Begin, SM))
      Found.Includes[placeOf(D.Begin, SM)] =
          SM.getFileOffset(D.End) - SM.getFileOffset(D.Begin);
    else
      Found.add(Path.substr(Split + 1), D.Begin, View.PP, Use::Other);
  }
}

/// The text of \p View with all \p Changes, also where the view skips them.
static std::string flatten(const ReadView &View, const Edits &Changes,
                           std::vector<std::string> &Headers) {
  const SourceManager &SM = View.PP.getSourceManager();
  std::vector<TextEdit> Located;
  auto EditFile = [&](SourceLocation Start) {
    StringRef Name = SM.getFilename(Start);
    for (const auto &[At, Change] :
         llvm::make_range(Changes.lower_bound({Name, 0}),
                          Changes.upper_bound({Name, UINT_MAX}))) {
      SourceLocation Begin =
          Start.getLocWithOffset(static_cast<int>(At.second));
      Located.push_back({Begin,
                         Begin.getLocWithOffset(static_cast<int>(Change.first)),
                         Change.second.str()});
    }
  };
  EditFile(SM.getLocForStartOfFile(SM.getMainFileID()));
  for (const Inclusions::Directive &D : View.Files.directives()) {
    SourceLocation Start = SM.getLocForStartOfFile(D.Entered);
    if (!isEditable(Start, SM))
      continue;
    EditFile(Start);
    if (!llvm::is_contained(Headers, SM.getFilename(Start)))
      Headers.emplace_back(SM.getFilename(Start));
  }
  return View.Files.flatten(Located, /*WithForcedIncludes=*/false);
}

BuiltinLowering::BuiltinLowering() : Impl(std::make_unique<Implementation>()) {}
BuiltinLowering::~BuiltinLowering() = default;

void BuiltinLowering::beginView(Preprocessor &PP) {
  Impl->Views.emplace_back(PP);
  PP.addPPCallbacks(std::make_unique<MacroFinder>(Impl->Found, PP));
}

void BuiltinLowering::endView(ASTContext &Ctx) {
  Impl->findIncludes(Impl->Views.back());
  NameFinder(Impl->Found, Impl->Views.back().PP, Ctx).TraverseAST(Ctx);
}

VendorSource BuiltinLowering::lower(Remarker Remark) const {
  const Findings &Found = Impl->Found;
  bool KeepsHeaders =
      llvm::any_of(llvm::make_second_range(Found.Uses),
                   [&](const Use &Name) { return Impl->needsHeaders(Name); });

  Edits Changes;
  llvm::SetVector<StringRef> Definitions;
  std::map<StringRef, StringRef> Aliases;
  for (const auto &[Key, Name] : Found.Uses) {
    const auto &[At, Spelling] = Key;
    if (Impl->needsHeaders(Name))
      Remark(Name.Where, llvm::formatv("'{0}' is not lowered to builtins, so "
                                       "the C API's headers are still needed",
                                       Spelling)
                             .str());
    if (!Name.IsMapped || (KeepsHeaders && Name.TheKind == Use::Constant))
      continue;
    bool CanEdit = Name.Length != 0 && !Found.Frozen.count(At);
    if (!CanEdit && KeepsHeaders) {
      Remark(
          Name.Where,
          llvm::formatv("'{0}' is not lowered to builtins here: the C API's "
                        "headers stay, and its name cannot be changed in place",
                        Spelling)
              .str());
      continue;
    }
    if (CanEdit)
      Changes[At] = {Name.Length, Name.NewName};
    else
      Aliases[Spelling] = Name.NewName;
    Definitions.insert(Name.Definitions.begin(), Name.Definitions.end());
  }
  if (!KeepsHeaders)
    for (const auto &[At, Length] : Found.Includes)
      Changes[At] = {Length, ""};
  if (Changes.empty())
    return {};
  for (const auto &[At, Length] : Found.Pragmas)
    Changes[At] = {Length, ""};

  VendorSource Result;
  llvm::raw_string_ostream OS(Result.Text);
  OS << llvm::formatv(Prologue, InCubeView, InVectorView);
  for (StringRef Definition : Definitions)
    OS << Definition << '\n';
  for (const auto &[Old, New] : Aliases)
    OS << "#define " << Old << ' ' << New << '\n';
  for (StringRef Test : Found.CoreTests)
    if (!KeepsHeaders)
      OS << llvm::formatv("#ifndef {0}\n#define {0} "
                          "constexpr(asc_lowered_on_{1}_core)\n#endif\n",
                          Test, Test.ends_with("V") ? "vector" : "cube");

  // Views differ only if they include different headers of the user's.
  std::vector<std::string> Texts;
  Texts.reserve(Impl->Views.size());
  for (const ReadView &View : Impl->Views)
    Texts.push_back(flatten(View, Changes, Result.Headers));
  // The plugin has respelled these.
  for (auto [Short, Keyword] : {std::pair("__aicore ", "[aicore]"),
                                {"__host_aicore ", "[host, aicore]"}})
    if (StringRef(Texts.front()).contains(Short))
      OS << "#define " << Short << Keyword << '\n';
  if (llvm::all_equal(Texts))
    OS << Texts.front();
  else
    OS << ExcuseLaunches << "#if " << InVectorView << '\n'
       << Texts[0] << "#elif " << InCubeView << '\n'
       << Texts[1] << "#else\n"
       << Texts.back() << "#endif\n";
  return Result;
}
