//===- Lowering.h - From Ascend C to C++ ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_LOWERING_H
#define ASC_LOWERING_LOWERING_H

#include "asc/Basic/Options.h"
#include <memory>
#include <optional>

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace asc {

class KernelDescription;

/// What is added for callers that are not Ascend C; see Launchers.h.
struct Exports {
  bool Launchers = false;
  /// If set, receives the kernels, and the text gets a table of them.
  KernelDescription *Description = nullptr;
};

/// Rewrites one translation unit, as one View sees it, into C++ that needs no
/// CUDA mode. The user's headers become part of the text, and `#line` keeps
/// every token on its original line.
class Lowering {
public:
  /// Must be created before \p PP reads anything.
  explicit Lowering(clang::Preprocessor &PP);
  ~Lowering();

  std::string lower(clang::ASTContext &Ctx, const Exports &Wanted);

private:
  struct Observers;
  std::unique_ptr<Observers> State;
};

/// The whole lowered file: a line that records \p Opts, and the text of each
/// view. \p Views holds one text, or one for each View in its order.
std::string assembleLoweredFile(Options Opts,
                                llvm::ArrayRef<std::string> Views);

/// The plugin arguments that \p Text records, if it is a lowered file.
std::optional<std::vector<std::string>> loweredArguments(llvm::StringRef Text);

} // namespace asc

#endif // ASC_LOWERING_LOWERING_H
