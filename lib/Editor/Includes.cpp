//===- Includes.cpp - Keeps clangd from calling includes unused -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Includes.h"
#include "asc/Frontend/Plugin.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace asc;
using namespace clang;

namespace {
class IncludeKeeper : public ASTConsumer {
public:
  explicit IncludeKeeper(Preprocessor &PP) : PP(PP) {}

  void HandleTranslationUnit(ASTContext &Ctx) override {
    StringRef Ours = libraryDirectory(PP);
    for (FileEntryRef Header : mainIncludes()) {
      // The vendor's headers do not share out their names as ours do.
      if (!Header.getName().starts_with(Ours) && !holdsTilingKeys(Ctx, Header))
        continue;
      HeaderFileInfo &Info = PP.getHeaderSearchInfo().getFileInfo(Header);
      Info.isPragmaOnce = false;
      Info.LazyControllingMacro = nullptr;
    }
  }

private:
  /// From the text, since the preprocessor has not seen those of the preamble.
  SmallVector<FileEntryRef> mainIncludes() const {
    const SourceManager &SM = PP.getSourceManager();
    OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID());
    SmallVector<FileEntryRef> Found;
    if (!Main)
      return Found;
    for (StringRef Line :
         llvm::split(SM.getBufferData(SM.getMainFileID()), '\n')) {
      Line.consume_front("\xEF\xBB\xBF");
      auto Skip = [&](StringRef Word) {
        Line = Line.ltrim();
        return Line.consume_front(Word);
      };
      if (!Skip("#") || !Skip("include"))
        continue;
      bool IsAngled = Skip("<");
      if (!IsAngled && !Skip("\""))
        continue;
      if (OptionalFileEntryRef Header = PP.getHeaderSearchInfo().LookupFile(
              Line.split(IsAngled ? '>' : '"').first, {}, IsAngled, nullptr,
              nullptr, {{Main, Main->getDir()}}, nullptr, nullptr, nullptr,
              nullptr, nullptr, nullptr))
        Found.push_back(*Header);
    }
    return Found;
  }

  /// Whether `ASCENDC_TPL_ARGS_DECL` or `ASCENDC_TPL_SEL` is in \p Header, or
  /// in a file that it brings in.
  bool holdsTilingKeys(ASTContext &Ctx, FileEntryRef Header) const {
    const SourceManager &SM = PP.getSourceManager();
    for (StringRef Kind : {"declared", "selected"})
      for (const VarDecl *D : findKeyTables(Ctx, Kind))
        for (SourceLocation Loc = SM.getExpansionLoc(D->getLocation());
             Loc.isValid(); Loc = SM.getIncludeLoc(SM.getFileID(Loc)))
          if (SM.getFileEntryRefForID(SM.getFileID(Loc)) == Header)
            return true;
    return false;
  }

  Preprocessor &PP;
};
} // namespace

std::unique_ptr<ASTConsumer> editor::keepNeededIncludes(Preprocessor &PP) {
  return std::make_unique<IncludeKeeper>(PP);
}
