//===- UserDecls.cpp - Finds the user's code without loading the rest -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "UserDecls.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"

using namespace asc;
using namespace clang;

/// Its expansion has a token from the start of each file.
static constexpr StringRef NoteMacro = "__ASC_USER_FILES__";

void asc::noteUserFiles(const ASTContext &Ctx, Preprocessor &PP) {
  const SourceManager &SM = Ctx.getSourceManager();
  llvm::SetVector<FileID> Files;
  for (const Decl *D : Ctx.getTranslationUnitDecl()->noload_decls())
    if (SourceLocation Loc = SM.getFileLoc(D->getLocation());
        Loc.isValid() && !SM.isInSystemHeader(D->getLocation()))
      Files.insert(SM.getFileID(Loc));

  SmallVector<Token> Marks;
  for (FileID File : Files) {
    Token &Mark = Marks.emplace_back();
    Mark.startToken();
    Mark.setKind(tok::semi);
    Mark.setLocation(SM.getLocForStartOfFile(File));
  }
  // A macro from a place that is no file's is not saved.
  MacroInfo *Note = PP.AllocateMacroInfo(
      Files.empty() ? SM.getLocForStartOfFile(SM.getMainFileID())
                    : Marks.front().getLocation());
  Note->setTokens(Marks, PP.getPreprocessorAllocator());
  PP.appendDefMacroDirective(PP.getIdentifierInfo(NoteMacro), Note);
}

void asc::limitTraversal(ASTContext &Ctx, Preprocessor &PP) {
  ExternalASTSource *Precompiled = Ctx.getExternalSource();
  const MacroInfo *Note =
      Precompiled ? PP.getMacroInfo(PP.getIdentifierInfo(NoteMacro)) : nullptr;
  // An editor may have chosen even less.
  ArrayRef<Decl *> Scope = Ctx.getTraversalScope();
  if (!Note || Scope.size() != 1 || !isa<TranslationUnitDecl>(Scope.front()))
    return;

  const SourceManager &SM = Ctx.getSourceManager();
  SmallVector<Decl *> Found;
  for (const Token &Mark : Note->tokens()) {
    FileID File = SM.getFileID(Mark.getLocation());
    Precompiled->FindFileRegionDecls(File, 0, SM.getFileIDSize(File), Found);
  }
  llvm::append_range(Found, Ctx.getTranslationUnitDecl()->noload_decls());
  llvm::SetVector<Decl *, std::vector<Decl *>> TopLevel;
  for (Decl *D : Found)
    if (D->getLexicalDeclContext()->isTranslationUnit())
      TopLevel.insert(D);
  Ctx.setTraversalScope(TopLevel.takeVector());
}
