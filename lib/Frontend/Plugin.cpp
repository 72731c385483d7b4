//===- Plugin.cpp - Teaches Clang to parse Ascend C -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Frontend/Plugin.h"
#include "Attributes.h"
#include "Builtins.h"
#include "Comments.h"
#include "HostSymbols.h"
#include "Leniency/ForeignNames.h"
#include "Leniency/Harness.h"
#include "Leniency/Instantiations.h"
#include "Leniency/Keywords.h"
#include "Leniency/Retries.h"
#include "Leniency/Specializations.h"
#include "LocalConstants.h"
#include "Pragma.h"
#include "Selections.h"
#include "Sides.h"
#include "Target.h"
#include "TypeNames.h"
#include "UserDecls.h"
#include "asc/Basic/Diagnostics.h"
#include "asc/Basic/Language.h"
#include "asc/Checks/Checks.h"
#include "asc/Checks/HeldErrors.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace asc;
using namespace clang;

/// Clang 15 lets a constant of an enumeration lie beyond its enumerators.
static void allowAnyValue(EnumDecl &Enumeration) {
  if (Enumeration.isFixed() || Enumeration.isInvalidDecl() ||
      Enumeration.isDependentType() || !Enumeration.isCompleteDefinition())
    return;
  QualType Integer = Enumeration.getIntegerType();
  unsigned Bits = Enumeration.getASTContext().getIntWidth(Integer);
  bool IsSigned = Integer->isSignedIntegerType();
  Enumeration.setCompleteDefinition(false);
  Enumeration.completeDefinition(Integer, Enumeration.getPromotionType(),
                                 Bits - IsSigned, IsSigned ? Bits : 0);
}

/// The host needs a definition of each kernel, which becomes its stub.
static void defineSkippedKernels(Decl &D) {
  FunctionDecl *FD = D.getAsFunction();
  if (FD && FD->hasSkippedBody() && kindOf(*FD) == FunctionKind::Kernel) {
    FD->setHasSkippedBody(false);
    FD->setBody(CompoundStmt::Create(D.getASTContext(), {}, {},
                                     FD->getLocation(), FD->getLocation()));
  } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D)) {
    for (Decl *Member : cast<DeclContext>(D).noload_decls())
      defineSkippedKernels(*Member);
  }
}

namespace {
/// Makes Sema read Ascend C, be it checked or lowered.
class LanguageConsumer : public SemaConsumer, ASTMutationListener {
public:
  LanguageConsumer(CompilerInstance &CI, const Options &Opts)
      : Opts(Opts), Held(CI.getDiagnostics()),
        ReadsOnlyDeviceCode(CI.getFrontendOpts().SkipFunctionBodies) {
    CI.getFrontendOpts().SkipFunctionBodies = true;
  }

  void InitializeSema(Sema &S) override {
    Analysis = &S;
    HostTarget::of(S).setSema(&S);
    addBuiltinLookup(S);
    useAscendTypeNames(S.Context);
    orderSpecializationsAsClang15(S);
    Again = std::make_unique<Retries>(S);
    Bare = &BareInstantiations::addTo(S);
    Held.excuseIf([this](const Diagnostic &Info) {
      return Again->excuses(Info) || Bare->excuses(Info);
    });
  }

  ASTMutationListener *GetASTMutationListener() override { return this; }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group) {
      // Precompiled declarations arrive before Sema does.
      if (Again)
        Again->noteFinished(*D);
      if (Opts.CurrentView == View::Host)
        defineSkippedKernels(*D);
      finish(*D);
    }
    return true;
  }

  void HandleTagDeclDefinition(TagDecl *D) override {
    if (auto *Enumeration = dyn_cast<EnumDecl>(D))
      allowAnyValue(*Enumeration);
  }

  /// Called as each function's body begins. Those of device functions may need
  /// the device's macros, so the host's view leaves them out. An operator's
  /// build has no such view, and never reads the bodies of host functions.
  bool shouldSkipFunctionBody(Decl *D) override {
    FunctionDecl *FD = D->getAsFunction();
    if (!FD || Analysis->SourceMgr.isInSystemHeader(D->getLocation()))
      return ReadsOnlyDeviceCode;
    if (isDeviceOnly(kindOf(*FD)))
      return Opts.CurrentView == View::Host;
    if (!Opts.Lowered && isInHarness(Analysis->getPreprocessor()))
      lendToDevice(*FD);
    else if (Opts.DeviceOnly && !Opts.Lowered &&
             kindOf(*FD) == FunctionKind::Host)
      return true;
    return ReadsOnlyDeviceCode;
  }

protected:
  /// Called for each declaration at the top level, once it is complete.
  virtual void finish(Decl &D) = 0;

  Options Opts;
  HeldErrors Held;
  Sema *Analysis = nullptr;
  std::unique_ptr<Retries> Again;
  BareInstantiations *Bare = nullptr;

private:
  /// clangd has asked to skip the bodies in a file's leading headers.
  bool ReadsOnlyDeviceCode;

  void AddedVisibleDecl(const DeclContext *Scope, const Decl *D) override {
    if (!Analysis || !Scope->getRedeclContext()->isFileContext())
      return;
    yieldForeignName(*cast<NamedDecl>(D));
  }
};

class LoweredConsumer : public LanguageConsumer {
public:
  using LanguageConsumer::LanguageConsumer;

  void finish(Decl &D) override {
    assignHostSymbols(D);
    checkSidesOfCalls(D, Analysis && isInHarness(Analysis->getPreprocessor()));
    applySelectedCores(D);
    if (Analysis)
      Constants.redirect(*Analysis, D);
  }

  /// The emulation's own assertions are reached only in lowered text.
  void HandleTranslationUnit(ASTContext &) override {
    Again->run();
    Held.release();
  }

private:
  void CompletedTagDefinition(const TagDecl *D) override {
    if (const auto *Record = dyn_cast<RecordDecl>(D))
      keepPointersInMemory(const_cast<RecordDecl &>(*Record));
  }

  LocalConstants Constants;
};

class CheckConsumer : public LanguageConsumer {
public:
  CheckConsumer(CompilerInstance &CI, const Options &Opts,
                CheckObserver *Observer)
      : LanguageConsumer(CI, Opts), Diags(CI.getDiagnostics()), CI(CI),
        Observer(Observer) {
    for (const std::string &Flag : Opts.Warnings)
      if (!Diags.applyFlag(Flag))
        CI.getDiagnostics().Report(diag::warn_unknown_diag_option)
            << /*warning*/ 0 << "-W" + Flag << /*no suggestion*/ 0 << "";
    addDiagnosticPragma(CI.getPreprocessor(), Diags);
    CI.getPreprocessor().addCommentHandler(&Comments);
  }

  void finish(Decl &D) override { hideBuiltins(*Analysis, D); }

  /// Precompiled declarations are loaded at any time, and end nothing.
  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext &Ctx) override {
    Preprocessor &PP = CI.getPreprocessor();
    Bare->run();
    if (Ctx.TUKind == TU_Prefix) {
      noteUserFiles(Ctx, PP);
      // Every later parse would load these, only to find nothing.
      CI.getSema().DeclsToCheckForDeferredDiags.remove_if([&](const Decl *D) {
        return Ctx.getSourceManager().isInSystemHeader(D->getLocation());
      });
    } else {
      instantiateSelections(CI.getSema());
      Again->run();
      limitTraversal(Ctx, PP);
    }
    if (!Ctx.getDiagnostics().hasFatalErrorOccurred())
      runChecks(Ctx, Opts, Diags, Held, Observer);
    Held.release();
  }

private:
  Reporter Diags;
  SplicedCommentFinder Comments;
  CompilerInstance &CI;
  CheckObserver *Observer;
};
} // namespace

void asc::reportError(DiagnosticsEngine &Diags, StringRef Message) {
  Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << Message;
}

bool PluginAction::ParseArgs(const CompilerInstance &CI,
                             const std::vector<std::string> &Arguments) {
  if (llvm::Error E = Options::parse(Arguments).moveInto(Opts)) {
    reportError(CI.getDiagnostics(), toString(std::move(E)));
    return false;
  }
  return true;
}

/// Lets through what the vendor's compiler does, unless the user has a say.
static void relaxErrors(DiagnosticsEngine &Diags) {
  auto IsNamed = [&](StringRef Group) {
    return llvm::any_of(Diags.getDiagnosticOptions().Warnings,
                        [&](StringRef Flag) { return Flag.contains(Group); });
  };
  if (!IsNamed("missing-template-arg-list-after-template-kw"))
    Diags.setSeverity(diag::missing_template_arg_list_after_template_kw,
                      diag::Severity::Ignored, {});
  if (!IsNamed("narrowing"))
    Diags.setDiagnosticGroupWarningAsError("c++11-narrowing", false);
}

std::unique_ptr<ASTConsumer>
PluginAction::CreateASTConsumer(CompilerInstance &CI, StringRef File) {
  registerAttributes();
  addPredefines(CI.getPreprocessor(), Opts);
  acceptKeywordSpellings(CI.getPreprocessor());
  relaxErrors(CI.getDiagnostics());

  // CUDA mode parses launches, and keeps host and device overloads apart. Set
  // this late, it brings no macros, headers or device compilation with it.
  CI.getLangOpts().CUDA = !Opts.Lowered;
  CI.setTarget(new HostTarget(CI.getTarget()));
  CI.createASTContext();

  // An address space keyword includes a declaration attribute, even in a cast.
  CI.getDiagnostics().setSeverity(diag::warn_attribute_not_on_decl,
                                  diag::Severity::Ignored, {});

  // What only the skipped functions use would look unused.
  if (Opts.CurrentView == View::Host || (Opts.DeviceOnly && !Opts.Lowered)) {
    for (StringRef Group :
         {"unused", "unused-template", "unused-member-function"})
      CI.getDiagnostics().setSeverityForGroup(diag::Flavor::WarningOrError,
                                              Group, diag::Severity::Ignored);
  }

  if (Opts.Lowered)
    return std::make_unique<LoweredConsumer>(CI, Opts);

  if (llvm::is_contained({frontend::EmitAssembly, frontend::EmitBC,
                          frontend::EmitLLVM, frontend::EmitObj},
                         CI.getFrontendOpts().ProgramAction))
    reportError(CI.getDiagnostics(),
                "the Ascend C plugin only checks; pass -fsyntax-only, or "
                "compile with asc-clang");
  return std::make_unique<CheckConsumer>(CI, Opts, Observer);
}

bool DriverPluginAction::ParseArgs(const CompilerInstance &CI,
                                   const std::vector<std::string> &Arguments) {
  IsPlain = Arguments.empty();
  return IsPlain || PluginAction::ParseArgs(CI, Arguments);
}

std::unique_ptr<ASTConsumer>
DriverPluginAction::CreateASTConsumer(CompilerInstance &CI, StringRef File) {
  struct Lenient : SemaConsumer {
    void InitializeSema(Sema &S) override { orderSpecializationsAsClang15(S); }
  };
  if (!IsPlain)
    return PluginAction::CreateASTConsumer(CI, File);
  relaxErrors(CI.getDiagnostics());
  return std::make_unique<Lenient>();
}

void asc::addPredefines(Preprocessor &PP, const Options &Opts) {
  PP.setPredefines(Opts.predefines() + PP.getPredefines());
}

StringRef asc::libraryDirectory(const Preprocessor &PP) {
  const MacroInfo *Own = PP.getMacroInfo(PP.getIdentifierInfo("__ASC_CLANG__"));
  StringRef Path =
      Own ? PP.getSourceManager().getFilename(Own->getDefinitionLoc()) : "";
  Path.consume_back(Prelude);
  return Path;
}

bool asc::dependsOnView(const Preprocessor &PP) {
  // The prelude defines these in some views only, and never uses them itself.
  SmallVector<StringRef> Names{"__NPU_HOST__", "__ASCC_HOST__",
                               "__ASC_NPU_HOST__", "g_coreType"};
  llvm::append_range(Names, DeviceMacros);

  const IdentifierTable &Identifiers = PP.getIdentifierTable();
  return llvm::any_of(Names, [&](StringRef Name) {
    // `#if NAME` leaves no trace of an undefined name but its identifier.
    auto Found = Identifiers.find(Name);
    if (Found == Identifiers.end())
      return false;
    const MacroInfo *Macro = PP.getMacroInfo(Found->getValue());
    return !Macro || Macro->isUsed();
  });
}

bool asc::asksForVectorOnlyCores(const ASTContext &Ctx) {
  const auto *Type =
      Ctx.getTranslationUnitDecl()
          ->lookup(&Ctx.Idents.get("KERNEL_TYPE_MIX_VECTOR_CORE"))
          .find_first<EnumConstantDecl>();
  return Type && Type->isReferenced();
}
