//===- Workload.h - Work that footprints do not show ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_WORKLOAD_H
#define ASC_LIB_RUNTIME_CORE_WORKLOAD_H

#include "Core/Core.h"
#include "asc/emu/core/Work.h"

#include <variant>

namespace asc::runtime {

/// One multiply of the cube, or all those of one tile of the library.
struct ProductWork {
  uint64_t Rows, Depth, Columns;
  unsigned ElementBits;
  bool UsesHF32;
};

/// The emulated library multiplies a tile at once, straight from GM. This is
/// how the vendor's would go about it.
struct TileWork {
  ProductWork Whole;
  /// The multiplies that it is cut into along K.
  uint64_t Steps;
  /// L1 has room for the next operands while these are in use, and the next
  /// multiplies need not wait until these sums have left L0C.
  bool PrefetchesOperands, HasSpareSums;
};

/// How the library brings a factor of its tile to L1.
struct FactorWork {
  bool IsLeft = false;
  uint64_t Copies = 1;
  /// Each copy takes a part of every piece of the footprint.
  bool CutsPieces = false;
  /// How many tiles' factors stay in L1.
  uint64_t Kept = 0;
};

/// The instructions of one kind that a vector function has run.
struct RegisterWork {
  emu::WorkKind Kind;
  uint32_t Count;
};

/// Whether the core's reads, or its writes, pass L2 by in an allocation.
struct CacheHint {
  const Region &In;
  emu::Access How;
  bool Bypasses;
};

/// RegisterWork follows the accesses that it belongs to. The rest precede them.
struct WorkEvent {
  std::variant<ProductWork, TileWork, FactorWork, RegisterWork, CacheHint> What;
};

/// Shows the observers what \p Describe returns. Most blocks have none that
/// ask, and then it is not called.
template <typename Function> void showWork(Function Describe) {
  Core &C = Core::current();
  if (!C.TheBlock.Observers.of(Topic::Work).empty())
    C.notify(WorkEvent{Describe()});
}

} // namespace asc::runtime

// These are for the code that lib/CodeGen/WorkCounts.cpp emits.
extern "C" {
/// Whether a block on this host thread may have an observer of Topic::Work.
extern __thread bool __asc_counts_work;
void __asc_count_work(uint32_t Kind, uint32_t Count);
}

#endif // ASC_LIB_RUNTIME_CORE_WORKLOAD_H
