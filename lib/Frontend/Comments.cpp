//===- Comments.cpp - Comments that swallow the next line -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Comments.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace asc;
using namespace clang;

bool SplicedCommentFinder::HandleComment(Preprocessor &PP,
                                         SourceRange Comment) {
  const SourceManager &SM = PP.getSourceManager();
  const char *Begin = SM.getCharacterData(Comment.getBegin());
  auto [First, Swallowed] =
      StringRef(Begin, SM.getCharacterData(Comment.getEnd()) - Begin)
          .split('\n');
  First = First.rtrim();
  Swallowed = Swallowed.trim();
  if (!First.starts_with("//") || !First.consume_back("\\") ||
      llvm::isASCII(First.back()) || llvm::json::isUTF8(First) ||
      Swallowed.empty() || Swallowed.starts_with("//"))
    return false;

  DiagnosticsEngine &Diags = PP.getDiagnostics();
  Diags.Report(
      Comment.getBegin().getLocWithOffset(static_cast<int>(First.size())),
      Diags.getCustomDiagID(DiagnosticsEngine::Error,
                            "this comment ends in a GBK character whose last "
                            "byte is a backslash, which "
                            "comments out the next line; add a full stop, or "
                            "save the file as UTF-8"));
  return false;
}
