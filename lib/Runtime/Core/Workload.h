//===- Workload.h - Work that footprints do not show ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_WORKLOAD_H
#define ASC_LIB_RUNTIME_CORE_WORKLOAD_H

#include "Core/Core.h"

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
  uint64_t Copies = 1;
  /// Each copy takes a part of every piece of the footprint.
  bool CutsPieces = false;
  /// How many tiles' factors stay in L1.
  uint64_t Kept = 0;
};

/// Each function precedes the accesses that it describes.
class WorkListener {
public:
  virtual ~WorkListener() = default;
  virtual void onProduct(Core &By, const ProductWork &Work) = 0;
  virtual void onTile(Core &By, const TileWork &Work) = 0;
  virtual void onFactor(Core &By, bool IsLeft, const FactorWork &Work) = 0;
  virtual void onCacheHint(Core &By, const Region &In, emu::Access How,
                           bool Bypasses) = 0;
};

void listenToWork(Block &Watched, WorkListener &Listener);

/// That of the running block, or null.
WorkListener *workListener();

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_WORKLOAD_H
