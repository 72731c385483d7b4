//===- Surroundings.cpp - Reads a header where it is included -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Surroundings.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace asc::editor;
using namespace clang;

// The preamble leaves its notes for later parses as macros.

/// Has a token where each file was broken off, innermost first. Its length is
/// the number of `#if`s that were open there.
static constexpr StringRef BreaksMacro = "__ASC_BREAKS__";
/// Opens the namespaces that the header is included in.
static constexpr StringRef ScopesMacro = "__ASC_SCOPES__";

void OpenScopes::see(const Token &Next) {
  if (Next.isAnnotation())
    return;
  if (!Next.isOneOf(tok::l_brace, tok::r_brace, tok::semi))
    return Recent.push_back(Next);

  if (Next.is(tok::l_brace)) {
    auto Start = llvm::find_if(
        Recent, [](const Token &T) { return T.is(tok::kw_namespace); });
    if (Start != Recent.end() && Start != Recent.begin() &&
        Start[-1].is(tok::kw_inline))
      --Start;
    else if (Recent.size() >= 2 && Recent.end()[-2].is(tok::kw_extern))
      Start = Recent.end() - 2;
    if (Others != 0 || Start == Recent.end())
      ++Others;
    else
      Heads.emplace_back(Start, Recent.end()).push_back(Next);
  } else if (Next.is(tok::r_brace) && Others != 0) {
    --Others;
  } else if (Next.is(tok::r_brace) && !Heads.empty()) {
    Heads.pop_back();
  }
  Recent.clear();
}

void asc::editor::watchFiles(Preprocessor &PP,
                             std::function<void(FileID, FileID)> OnChange) {
  struct Watcher : PPCallbacks {
    void LexedFileChanged(FileID Entered, LexedFileChangeReason Reason,
                          SrcMgr::CharacteristicKind, FileID Previous,
                          SourceLocation) override {
      OnChange(Entered,
               Reason == LexedFileChangeReason::ExitFile ? Previous : FileID());
    }
    std::function<void(FileID, FileID)> OnChange;
  };
  auto Added = std::make_unique<Watcher>();
  Added->OnChange = std::move(OnChange);
  PP.addPPCallbacks(std::move(Added));
}

unsigned asc::editor::offsetOfContinuation(const SourceManager &SM) {
  // To clangd, the very end is no longer within the file.
  return std::max(SM.getFileIDSize(SM.getMainFileID()), 1U) - 1;
}

static Lexer &currentLexer(const Preprocessor &PP) {
  return *static_cast<Lexer *>(PP.getCurrentFileLexer());
}

static void skipRest(Lexer &Current) {
  Current.seek(Current.getBuffer().size(), /*IsAtStartOfLine=*/true);
  Current.setConditionalLevels({});
}

static FileID enterText(Preprocessor &PP, StringRef Text, SourceLocation From) {
  FileID File = PP.getSourceManager().createFileID(
      llvm::MemoryBuffer::getMemBufferCopy(Text, "<namespaces>"),
      SrcMgr::C_User, 0, 0, From);
  PP.EnterSourceFile(File, nullptr, From);
  return File;
}

namespace {
/// Reads what comes before the header. clangd's index has no preamble, and must
/// not see files in part, so for that it reads all in the header's place.
class Opening : public PPCallbacks {
public:
  Opening(Preprocessor &PP, FileEntryRef Includer)
      : PP(PP), SM(PP.getSourceManager()), Includer(Includer) {
    PP.setTokenWatcher([this](const Token &Next) { Scopes.see(Next); });
  }

  void LexedFileChanged(FileID Entered, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Left,
                        SourceLocation) override {
    if (Reason != LexedFileChangeReason::ExitFile || IsDone)
      return;
    if (Left == PP.getPredefinesFileID()) {
      SourceLocation From = SM.getLocForEndOfFile(Left);
      PP.markIncluded(Includer);
      PP.EnterSourceFile(SM.createFileID(Includer, From, SrcMgr::C_User),
                         nullptr, From);
      HasStarted = true;
    } else if (Entered == SM.getMainFileID()) {
      finish();
    } else if (!Breaks.empty()) {
      breakOff();
    }
  }

  void FileSkipped(const FileEntryRef &File, const Token &,
                   SrcMgr::CharacteristicKind) override {
    if (HasStarted && !IsDone && PP.TUKind == TU_Prefix &&
        SM.isMainFile(File.getFileEntry()))
      breakOff();
  }

private:
  void breakOff() {
    Lexer &Current = currentLexer(PP);
    Token &Mark = Breaks.emplace_back();
    Mark.startToken();
    Mark.setKind(tok::semi);
    Mark.setLocation(SM.getComposedLoc(Current.getFileID(),
                                       Current.getCurrentBufferOffset()));
    Mark.setLength(Current.conditional_end() - Current.conditional_begin());
    skipRest(Current);
  }

  void define(StringRef Name, ArrayRef<Token> Tokens) {
    // A macro from a place that is no file's is not saved.
    MacroInfo *Note = PP.AllocateMacroInfo(Breaks.back().getLocation());
    Note->setTokens(Tokens, PP.getPreprocessorAllocator());
    PP.appendDefMacroDirective(PP.getIdentifierInfo(Name), Note);
  }

  void finish() {
    IsDone = true;
    PP.setTokenWatcher(nullptr);
    if (PP.TUKind != TU_Prefix)
      return skipRest(currentLexer(PP));
    if (Breaks.empty())
      return;
    define(BreaksMacro, Breaks);
    if (Scopes.heads().empty())
      return;
    // A preamble cannot end within a namespace.
    SmallVector<Token> Heads;
    for (ArrayRef<Token> Head : Scopes.heads())
      llvm::append_range(Heads, Head);
    define(ScopesMacro, Heads);
    enterText(PP, std::string(Scopes.heads().size(), '}'),
              SM.getLocForEndOfFile(PP.getPredefinesFileID()));
  }

  Preprocessor &PP;
  SourceManager &SM;
  FileEntryRef Includer;
  OpenScopes Scopes;
  SmallVector<Token> Breaks;
  bool HasStarted = false, IsDone = false;
};

/// In a parse that follows the preamble, reads what comes after the header.
class Continuation : public ASTConsumer {
public:
  explicit Continuation(CompilerInstance &CI)
      : CI(CI), PP(CI.getPreprocessor()), SM(CI.getSourceManager()) {
    watchFiles(PP,
               [this](FileID Entered, FileID Left) { step(Entered, Left); });
  }

  /// clangd looks only at what the main file declares at the top level.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (isa<NamespaceDecl, LinkageSpecDecl>(D) && Heads.isValid() &&
          SM.getDecomposedExpansionLoc(D->getLocation()).first == Heads)
        for (Decl *Member : cast<DeclContext>(D)->noload_decls())
          CI.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(Member));
    return true;
  }

private:
  void step(FileID Entered, FileID Left) {
    FileID Main = SM.getMainFileID();
    if (Left == Main) {
      resume();
    } else if (Left.isValid()) {
      return;
    } else if (Entered == PP.getPredefinesFileID()) {
      if (PP.isMacroDefined(ScopesMacro))
        Heads = enterText(PP, ScopesMacro, SM.getLocForStartOfFile(Main));
    } else if (Entered == Main && !std::exchange(IsEntered, true) &&
               !PP.isCodeCompletionEnabled() &&
               PP.isMacroDefined(BreaksMacro)) {
      // Nothing can follow the outermost file. So that is left empty, and the
      // main file is entered once more.
      skipRest(currentLexer(PP));
      PP.EnterSourceFile(Main, nullptr, {});
    }
  }

  void resume() {
    SourceLocation From =
        SM.getComposedLoc(SM.getMainFileID(), offsetOfContinuation(SM));
    const MacroInfo *Breaks =
        PP.getMacroInfo(PP.getIdentifierInfo(BreaksMacro));
    for (const Token &Mark : llvm::reverse(Breaks->tokens())) {
      auto [Earlier, Offset] = SM.getDecomposedLoc(Mark.getLocation());
      OptionalFileEntryRef File = SM.getFileEntryRefForID(Earlier);
      if (!File)
        return;
      PP.markIncluded(*File);
      FileID Rest = SM.createFileID(*File, From, SrcMgr::C_User);
      // The file may have changed since, and a new preamble be on its way.
      if (Offset > SM.getBufferOrFake(Rest).getBufferSize() ||
          PP.EnterSourceFile(Rest, nullptr, From))
        return;
      From = SM.getComposedLoc(Rest, Offset);
      Lexer &Current = currentLexer(PP);
      Current.seek(Offset, /*IsAtStartOfLine=*/true);
      Current.setConditionalLevels(SmallVector<PPConditionalInfo>(
          Mark.getLength(), {From, /*WasSkipping=*/false,
                             /*FoundNonSkip=*/true, /*FoundElse=*/false}));
    }
  }

  CompilerInstance &CI;
  Preprocessor &PP;
  SourceManager &SM;
  FileID Heads;
  bool IsEntered = false;
};
} // namespace

std::unique_ptr<ASTConsumer> asc::editor::surround(CompilerInstance &CI,
                                                   StringRef Includer) {
  Preprocessor &PP = CI.getPreprocessor();
  const SourceManager &SM = CI.getSourceManager();
  bool HasPreamble = !CI.getPreprocessorOpts().ImplicitPCHInclude.empty();
  if (OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID());
      Main && (HasPreamble || PP.TUKind == TU_Prefix))
    PP.getHeaderSearchInfo().MarkFileIncludeOnce(*Main);
  if (HasPreamble)
    return std::make_unique<Continuation>(CI);
  if (OptionalFileEntryRef File =
          CI.getFileManager().getOptionalFileRef(Includer))
    PP.addPPCallbacks(std::make_unique<Opening>(PP, *File));
  return std::make_unique<ASTConsumer>();
}
