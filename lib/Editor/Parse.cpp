//===- Parse.cpp - Sets up one parse of an edited file --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Parse.h"
#include "Surroundings.h"
#include "asc/Frontend/Plugin.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace asc;
using namespace asc::editor;
using namespace clang;

namespace {
/// A kernel gets its tiling structs from a prologue, which no editor can open.
/// This moves their names to the host's `BEGIN_TILING_DATA_DEF`.
class TilingLocator : public ASTConsumer {
public:
  explicit TilingLocator(Preprocessor &PP) : PP(PP) {}

  void HandleTagDeclDefinition(TagDecl *D) override {
    auto *Struct = dyn_cast<RecordDecl>(D);
    SourceManager &SM = PP.getSourceManager();
    SourceLocation Loc = D->getLocation();
    if (!Struct || SM.getFileID(Loc) != PP.getPredefinesFileID())
      return;
    // A `#line` precedes it.
    PresumedLoc Start = SM.getPresumedLoc(Loc);
    OptionalFileEntryRef Header =
        PP.getFileManager().getOptionalFileRef(Start.getFilename());
    if (!Header)
      return;
    FileID File = SM.createFileID(*Header, Loc, SrcMgr::C_User);
    SourceLocation From = SM.translateLineCol(File, Start.getLine(), 1);
    moveTo(*Struct, From);
    for (FieldDecl *Field : Struct->fields())
      moveTo(*Field, From);
  }

private:
  /// Each of the host's macros has the name as its last argument. \p From moves
  /// on to it. If another macro has made it, \p From itself must do.
  void moveTo(NamedDecl &D, SourceLocation &From) const {
    const SourceManager &SM = PP.getSourceManager();
    auto [File, Offset] = SM.getDecomposedLoc(From);
    StringRef Text = SM.getBufferData(File);
    Lexer Raw(SM.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
              Text.begin() + Offset, Text.end());
    SourceLocation Candidate;
    for (Token Next; !Raw.LexFromRawLexer(Next);) {
      StringRef Word =
          Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
      if (Word == "END_TILING_DATA_DEF")
        break;
      if (Next.is(tok::r_paren) && Candidate.isValid()) {
        From = Candidate;
        break;
      }
      Candidate = Word == D.getName() ? Next.getLocation() : SourceLocation();
    }
    D.setLocation(From);
  }

  Preprocessor &PP;
};
} // namespace

bool editor::followsPreamble(const CompilerInstance &CI) {
  return !CI.getPreprocessorOpts().ImplicitPCHInclude.empty();
}

Consumers editor::setUpParse(CompilerInstance &CI, const Settings &Given,
                             Examination *Exam) {
  Consumers Parts;
  DriverPluginAction Language;
  Language.setObserver(Exam ? &Exam->Collector : nullptr);
  if (!Language.ParseArgs(CI, Given.PluginArgs))
    return Parts;
  Parts.push_back(Language.CreateASTConsumer(CI, Given.File));
  if (Exam && Given.isAscendC())
    Parts.back() = Exam->Since
                       ? focusOnEdits(std::move(Parts.back()), CI, *Exam->Since,
                                      !Given.IsAside)
                       : drawOutline(std::move(Parts.back()), CI, Exam->Drawn);
  if (!Given.Includer.empty())
    Parts.push_back(surround(CI, Given.Includer));
  // A preamble holds the prologue.
  if (followsPreamble(CI))
    return Parts;

  // A preamble may end between `#pragma pack(push)` and its `pop`.
  if (CI.getPreprocessorOpts().GeneratePreamble)
    CI.getDiagnostics().setSeverity(diag::warn_pragma_pack_no_pop_eof,
                                    diag::Severity::Ignored, {});

  Expected<OperatorProject> Project =
      Given.findProject(CI.getInvocation(), CI.getVirtualFileSystemPtr());
  if (!Project) {
    reportError(CI.getDiagnostics(), toString(Project.takeError()));
    return Parts;
  }
  Project->applyTo(CI.getPreprocessor());
  Parts.push_back(std::make_unique<TilingLocator>(CI.getPreprocessor()));
  // The preamble is built again when one of these changes.
  for (const auto &Collector : CI.getDependencyCollectors())
    Project->addSourcesTo(*Collector);
  return Parts;
}
