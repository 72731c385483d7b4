//===- MemoryMap.h - Where a kernel's buffers lie ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ANALYSIS_MEMORYMAP_H
#define ASC_ANALYSIS_MEMORYMAP_H

#include "asc/Analysis/ValueAnalysis.h"
#include "llvm/ADT/SetVector.h"

namespace asc {

/// What one kernel reaches within this file.
struct Demand {
  static Demand of(const clang::FunctionDecl &Kernel, Program &P);

  /// Those that are on the chip.
  llvm::SetVector<const clang::VarDecl *> Variables;
  bool StartsThreads = false;
};

/// What is known of `Count` adjacent buffers of `Bytes` each.
struct Placement {
  bool operator==(const Placement &Other) const {
    return std::tie(Memory, Offset, Bytes, Count) ==
           std::tie(Other.Memory, Other.Offset, Other.Bytes, Other.Count);
  }

  Space Memory;
  std::optional<uint64_t> Offset, Bytes, Count = 1;
};

/// A buffer has several if paths or instances of a template differ.
using Placements = llvm::SmallVector<Placement, 1>;

/// Adds \p New, unless \p Known has it.
void addPlacement(Placements &Known, const Placement &New);

/// A number of bytes, or failing that a lower bound.
struct ByteCount {
  uint64_t Bytes = 0;
  bool IsExact = true;
};

/// The buffers that the value analysis has seen being made.
class MemoryMap {
public:
  /// What records the buffers on the paths that start in \p Root.
  std::unique_ptr<PathChecker> follow(const clang::FunctionDecl &Root,
                                      Program &P);

  /// Adds the arrays, and the tensors that only ever view known buffers. The
  /// analysis must have ended.
  void addVariables(const Program &P);

  /// For variables and fields.
  llvm::DenseMap<const clang::ValueDecl *, Placements> Buffers;
  /// The most that a kernel takes of each memory that it uses.
  using Usage = std::array<std::optional<ByteCount>, NumSpaces>;
  llvm::MapVector<const clang::FunctionDecl *, Usage> Kernels;
  /// The memories of which a kernel may take more, in code that is not seen.
  llvm::DenseSet<std::pair<const clang::FunctionDecl *, unsigned>> Untracked;

private:
  class Follower;

  llvm::DenseMap<const Object *, Placement> ByObject;
  /// For the calls that return a tensor.
  llvm::DenseMap<const clang::Expr *, Placements> ByCall;
  /// Whether the program uses `Matmul`, which takes buffers of its own.
  std::optional<bool> HasMatmul;
};

} // namespace asc

#endif // ASC_ANALYSIS_MEMORYMAP_H
