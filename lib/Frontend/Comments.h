//===- Comments.h - Comments that swallow the next line ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_COMMENTS_H
#define ASC_LIB_FRONTEND_COMMENTS_H

#include "clang/Lex/Preprocessor.h"

namespace asc {

/// Clang reads source as UTF-8. Where a `//` comment ends in a GBK character
/// whose second byte is that of a backslash, it silently skips the next line,
/// and so does the vendor's compiler. This makes that an error.
class SplicedCommentFinder : public clang::CommentHandler {
public:
  bool HandleComment(clang::Preprocessor &PP,
                     clang::SourceRange Comment) override;
};

} // namespace asc

#endif // ASC_LIB_FRONTEND_COMMENTS_H
