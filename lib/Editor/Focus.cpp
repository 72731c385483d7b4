//===- Focus.cpp - Checks little more than what is edited -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Focus.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Sema/Sema.h"

using namespace asc::editor;
using namespace clang;

/// With fewer bytes of source to skip, every parse may as well be a full one.
static constexpr size_t WorthSkipping = size_t{16} * 1024;

static bool meet(Finding::Range A, Finding::Range B) {
  return A.first <= B.second && B.first <= A.second;
}

void Outline::noteFindingAt(const Place &Where) {
  for (Function &Each : Functions)
    Each.HasFinding |= Where.isInEditedFile() &&
                       meet(Each.Extent, {Where.Offset, Where.Offset});
}

Focus Outline::focusFor(StringRef Edited) const {
  StringRef Old = Text;
  unsigned Begin = llvm::mismatch(Old, Edited).first - Old.begin();
  unsigned Tail = std::mismatch(Old.rbegin(), Old.rend() - Begin,
                                Edited.rbegin(), Edited.rend() - Begin)
                      .first -
                  Old.rbegin();
  unsigned End = Old.size() - Tail;
  Focus Result{{}, {Begin, Edited.size() - Tail}};
  // An edit between functions may be in a class, which the next instantiates.
  auto Next = llvm::find_if(Functions, [&](const Function &Each) {
    return Each.Extent.second >= Begin || &Each == &Functions.back();
  });
  for (const Function &Each : Functions) {
    if (&Each == &*Next || Each.HasFinding || meet(Each.Extent, {Begin, End}))
      Result.Bodies.insert_range(Each.Route);
    Result.IsLocal |= Each.Extent.first < Begin && End <= Each.Extent.second;
  }
  return Result;
}

/// The same in every parse, and different for each instance.
static std::string nameOf(const FunctionDecl &FD) {
  PrintingPolicy Policy(FD.getLangOpts());
  Policy.AnonymousTagLocations = Policy.SuppressDefaultTemplateArgs = false;
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  FD.getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  return Name;
}

static const FunctionDecl &patternOf(const FunctionDecl &FD) {
  const FunctionDecl *Pattern = FD.getTemplateInstantiationPattern();
  return *(Pattern ? Pattern : &FD);
}

namespace {
/// The text of a function.
struct Extent {
  explicit Extent(const FunctionDecl &FD) {
    const SourceManager &SM = FD.getASTContext().getSourceManager();
    CharSourceRange Range = SM.getExpansionRange(FD.getSourceRange());
    std::tie(File, Offsets.first) = SM.getDecomposedLoc(Range.getBegin());
    Offsets.second = std::max(Offsets.first, SM.getFileOffset(Range.getEnd()));
    IsInEditedFile = File == SM.getMainFileID();
  }

  size_t size() const { return Offsets.second - Offsets.first; }

  FileID File;
  Finding::Range Offsets;
  bool IsInEditedFile;
};

/// Has a say in which of the user's bodies are parsed, and instantiated.
class BodyFilter : public MultiplexConsumer {
public:
  BodyFilter(std::unique_ptr<ASTConsumer> Language, CompilerInstance &CI)
      : MultiplexConsumer(std::move(Language)), CI(CI),
        SM(CI.getSourceManager()) {}

  bool shouldSkipFunctionBody(Decl *D) override {
    if (MultiplexConsumer::shouldSkipFunctionBody(D))
      return true;
    FunctionDecl *FD = D->getAsFunction();
    return FD && isSkippable(*FD) && !parses(*FD);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *FD) override {
    // Sema then takes it for defined.
    if (isSkippable(*FD) && !instantiates(*FD))
      FD->setHasSkippedBody();
  }

protected:
  virtual bool parses(FunctionDecl &FD) = 0;
  virtual bool instantiates(FunctionDecl &Instance) = 0;

  CompilerInstance &CI;
  const SourceManager &SM;

private:
  bool isSkippable(const FunctionDecl &FD) const {
    return !SM.isInSystemHeader(FD.getLocation()) && !FD.isDefaulted() &&
           !FD.getParentFunctionOrMethod() &&
           !FD.getDeclaredReturnType()->getContainedDeducedType();
  }
};

class OutlineDrawer : public BodyFilter {
public:
  OutlineDrawer(std::unique_ptr<ASTConsumer> Language, CompilerInstance &CI,
                std::optional<Outline> &Drawn)
      : BodyFilter(std::move(Language), CI), Drawn(Drawn) {}

  void HandleTranslationUnit(ASTContext &Ctx) override {
    BodyFilter::HandleTranslationUnit(Ctx);
    size_t Bytes = 0;
    for (const FunctionDecl *FD : Instances)
      Bytes += Extent(patternOf(*FD)).size();
    for (const FunctionDecl *FD : Parsed)
      Bytes += Extent(*FD).size();
    if (Bytes < WorthSkipping)
      return;

    Outline &New = Drawn.emplace();
    New.Text = SM.getBufferData(SM.getMainFileID());
    for (const FunctionDecl *FD : Parsed)
      if (Extent Own(*FD); Own.IsInEditedFile)
        New.Functions.push_back({Own.Offsets, routeTo(*FD)});
    llvm::sort(New.Functions, [](const auto &A, const auto &B) {
      return A.Extent < B.Extent;
    });
  }

private:
  /// How an instance has come to be needed.
  struct Request {
    /// Where code that is no template names the first of the Chain.
    SourceLocation Start;
    /// Each needs the next, and the instance itself is last.
    SmallVector<const FunctionDecl *> Chain;
  };

  bool parses(FunctionDecl &FD) override {
    Parsed.push_back(&FD);
    return true;
  }

  bool instantiates(FunctionDecl &Instance) override {
    Instances.push_back(&Instance);
    auto [Entry, IsFirst] =
        FirstRequests.try_emplace(patternOf(Instance).getCanonicalDecl());
    if (!IsFirst)
      return true;
    const auto &Steps = CI.getSema().CodeSynthesisContexts;
    Request &First = Entry->second;
    First.Start = Steps.empty() ? Instance.getPointOfInstantiation()
                                : Steps.front().PointOfInstantiation;
    for (const Sema::CodeSynthesisContext &Step : Steps)
      if (Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation)
        if (const auto *Caller = dyn_cast<FunctionDecl>(Step.Entity))
          First.Chain.push_back(Caller);
    First.Chain.push_back(&Instance);
    return true;
  }

  std::vector<std::string> routeTo(const FunctionDecl &Own) const {
    std::vector<std::string> Route{nameOf(Own)};
    auto Found = FirstRequests.find(Own.getCanonicalDecl());
    if (Found == FirstRequests.end())
      return Route;
    const Request &First = Found->second;
    auto [File, Offset] = SM.getDecomposedExpansionLoc(First.Start);
    for (const FunctionDecl *FD : Parsed)
      if (Extent Around(*FD);
          Around.File == File && meet(Around.Offsets, {Offset, Offset}))
        Route.push_back(nameOf(*FD));
    for (const FunctionDecl *FD : First.Chain)
      llvm::append_values(Route, nameOf(patternOf(*FD)), nameOf(*FD));
    return Route;
  }

  std::optional<Outline> &Drawn;
  std::vector<const FunctionDecl *> Parsed, Instances;
  /// By their templates.
  llvm::DenseMap<const FunctionDecl *, Request> FirstRequests;
};

class FocusKeeper : public BodyFilter {
public:
  FocusKeeper(std::unique_ptr<ASTConsumer> Language, CompilerInstance &CI,
              const Outline &Since, bool IsShown)
      : BodyFilter(std::move(Language), CI), IsShown(IsShown),
        Kept(Since.focusFor(SM.getBufferData(SM.getMainFileID()))) {
    // What only the skipped bodies use would look unused.
    for (StringRef Group :
         {"unused-function", "unused-member-function", "unused-private-field",
          "unused-template", "unneeded-internal-declaration"})
      CI.getDiagnostics().setSeverityForGroup(diag::Flavor::WarningOrError,
                                              Group, diag::Severity::Ignored);
  }

  void HandleTranslationUnit(ASTContext &Ctx) override {
    // The checks also reword errors, wherever those are.
    if (!Kept.IsLocal || CI.getDiagnostics().hasErrorOccurred())
      Scope.insert(Scope.begin(),
                   Ctx.getTranslationUnitDecl()->noload_decls_begin(),
                   Ctx.getTranslationUnitDecl()->noload_decls_end());
    Ctx.setTraversalScope(Scope);
    BodyFilter::HandleTranslationUnit(Ctx);
  }

private:
  bool isChanged(const FunctionDecl &FD) const {
    return SM.isWrittenInMainFile(SM.getExpansionLoc(FD.getLocation())) &&
           meet(Extent(FD).Offsets, Kept.Changed);
  }

  bool parses(FunctionDecl &FD) override {
    if (!isChanged(FD) && !Kept.Bodies.contains(nameOf(FD)))
      return IsShown &&
             SM.isWrittenInMainFile(SM.getExpansionLoc(FD.getLocation()));
    Scope.push_back(&FD);
    return true;
  }

  bool instantiates(FunctionDecl &Instance) override {
    const FunctionDecl &Pattern = patternOf(Instance);
    bool IsFirstOfChanged =
        isChanged(Pattern) && Changed.insert(&Pattern).second;
    if (!IsFirstOfChanged && !Kept.Bodies.contains(nameOf(Instance)))
      return false;
    // The instances that `ASCENDC_TPL_SEL` selects come just before the checks.
    Scope.push_back(&Instance);
    CI.getASTContext().setTraversalScope(Scope);
    return true;
  }

  const bool IsShown;
  const Focus Kept;
  llvm::SmallPtrSet<const FunctionDecl *, 4> Changed;
  /// What the checks look at.
  std::vector<Decl *> Scope;
};
} // namespace

std::unique_ptr<ASTConsumer>
asc::editor::drawOutline(std::unique_ptr<ASTConsumer> Language,
                         CompilerInstance &CI, std::optional<Outline> &Drawn) {
  return std::make_unique<OutlineDrawer>(std::move(Language), CI, Drawn);
}

std::unique_ptr<ASTConsumer>
asc::editor::focusOnEdits(std::unique_ptr<ASTConsumer> Language,
                          CompilerInstance &CI, const Outline &Since,
                          bool IsShown) {
  return std::make_unique<FocusKeeper>(std::move(Language), CI, Since, IsShown);
}
