//===- Reading.h - Parses a variant that is not shown -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_EDITOR_READING_H
#define ASC_LIB_EDITOR_READING_H

#include "Focus.h"
#include "Names.h"
#include "Variants.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include <mutex>

namespace asc::editor {

/// Parses one variant of the edited file, with a preamble as clangd does.
class Reading {
public:
  struct Result {
    std::vector<Finding> Findings;
    Names Known;
    /// The lines, counting from 0, of the directives around what was skipped.
    std::vector<std::pair<unsigned, unsigned>> Skipped;
    std::optional<Outline> Drawn;
  };

  Reading(const Variant &Which, llvm::StringRef Directory);

  /// \p Text is what the editor has of the file. It is read in full, or for
  /// what has changed \p Since. Several threads may call this at once.
  Result read(llvm::StringRef Text, std::shared_ptr<const Outline> Since = {});

  const size_t Digest;

private:
  void buildPreamble(const llvm::MemoryBuffer &Text,
                     clang::PreambleBounds Bounds);

  clang::CompilerInvocation Job;
  FileSystem Files;
  /// Guards the next two.
  std::mutex Mutex;
  std::shared_ptr<const clang::PrecompiledPreamble> Preamble;
  Result OfPreamble;
};

} // namespace asc::editor

#endif // ASC_LIB_EDITOR_READING_H
