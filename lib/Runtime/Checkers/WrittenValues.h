//===- WrittenValues.h - What some writes have put in GM --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_WRITTENVALUES_H
#define ASC_LIB_RUNTIME_CHECKERS_WRITTENVALUES_H

#include "Support/Pattern.h"

#include <memory>
#include <optional>
#include <string>

namespace asc::runtime {

/// Two cores that write equal values to the same bytes do not race. To keep all
/// values would double the memory, so this keeps those that such writes have in
/// practice: a constant, a small result, or the first and last tiles of
/// neighbouring parts.
class WrittenValues {
public:
  /// \p IsAtStart says that the bytes are the first of their allocation. The
  /// memory for whole tiles is taken from what the block has to \p Spare.
  void add(const emu::Footprint &Write, bool IsAtStart, uint64_t &Spare);
  /// The same for a few \p Bytes, whose values \p Source has.
  void add(Range Bytes, const char *Source);
  /// Keeps the last tile too. No more writes follow, and its source, which is
  /// in the block's UB, still exists.
  void finish(uint64_t &Spare);

  /// Whether both are known to have written the same to all of \p Bytes.
  bool agreesWith(const WrittenValues &Other, Range Bytes) const;
  /// Whether they are known to have written different values to its start.
  bool differsFrom(const WrittenValues &Other, Range Bytes) const;

private:
  /// Pieces of GM, and their values one after another.
  struct Copies {
    void add(uint64_t Address, const char *Source, uint64_t Size);
    void clear() {
      Places.clear();
      Bytes.clear();
    }

    std::vector<Range> Places;
    std::string Bytes;
  };

  /// A write whose values are copied only if it turns out to be the last.
  struct Tile {
    emu::Footprint Write;
    emu::Footprint::Dimension SourceDimensions[3];
  };

  void putOff(const emu::Footprint &Write);
  std::optional<std::string> valuesOf(Range Bytes) const;

  bool IsKnown = true;
  /// The word that every write has repeated, as it is at an aligned address.
  std::optional<uint64_t> Fill;
  /// The first writes, and the end of the latest.
  Copies First, Last;
  /// Shared only because a State must be copyable.
  std::shared_ptr<Tile> Latest;
  /// How many more bytes may go into First.
  uint64_t Room = 0;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_WRITTENVALUES_H
