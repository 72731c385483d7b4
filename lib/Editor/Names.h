//===- Names.h - What the names in a file stand for -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_EDITOR_NAMES_H
#define ASC_LIB_EDITOR_NAMES_H

#include "asc/Analysis/MemoryMap.h"
#include "asc/Checks/Checks.h"
#include "asc/Editor/Editor.h"
#include <map>

namespace asc::editor {

/// What is known of one name in the edited file, from all instances and views.
struct Name {
  void merge(const Name &Other);

  /// One sentence for each placement, or for each memory that a kernel uses.
  std::vector<std::string> describeMemory() const;

  unsigned Length = 0;
  Placements Buffers;
  /// For a kernel.
  MemoryMap::Usage Used;
  const Chip *Target = nullptr;
  llvm::SmallVector<Declaration, 0> Fields;
};

/// By their offsets.
using Names = std::map<unsigned, Name>;

/// Gathers them while the checks run.
class NameCollector : public CheckObserver {
public:
  std::unique_ptr<PathChecker> follow(const clang::FunctionDecl &Root,
                                      Program &P) override {
    return Memory.follow(Root, P);
  }
  void finish(Program &P) override;

  Names Found;

private:
  MemoryMap Memory;
};

} // namespace asc::editor

#endif // ASC_LIB_EDITOR_NAMES_H
