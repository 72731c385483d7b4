//===- WrittenValues.h - What some writes have put in GM --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_WRITTENVALUES_H
#define ASC_LIB_RUNTIME_CHECKERS_WRITTENVALUES_H

#include "Support/Digest.h"

#include <array>
#include <memory>
#include <optional>
#include <string>

namespace asc::runtime {

/// Two cores that write equal values to the same bytes do not race. To keep all
/// values would double the memory. So this keeps a constant, or the values at
/// both ends, and a digest by which all can be recognised in GM afterwards.
class WrittenValues {
public:
  /// If \p Write has no Source, its values may follow with addResult().
  void add(const emu::Footprint &Write, const Pattern &Bytes);
  void addResult(Range Bytes, const char *Values) { All.add(Bytes, Values); }
  /// Adds a store or a cache line, which the digest leaves out.
  void addSmall(Range Bytes, const char *Values);

  /// Keeps the whole of the first and the last tile, if GM still holds them and
  /// they take at most \p Room bytes. Returns how many they have taken. Nothing
  /// may be added afterwards.
  uint64_t keepOuterTiles(uint64_t Room = UINT64_MAX);

  /// Of every byte that is written, if there are as many.
  const Digest &digest() const { return All; }

  /// Whether both are known to have written the same to all of \p Bytes.
  bool agreesWith(const WrittenValues &Other, Range Bytes) const;
  /// Whether they are known to have written different values to its start.
  bool differsFrom(const WrittenValues &Other, Range Bytes) const;

private:
  static constexpr uint64_t FirstBytes = 4096, LastBytes = 256;

  struct Tile {
    Pattern Bytes;
    Digest Sum;
  };

  /// These are on the heap, since most groups only read.
  struct Ends {
    std::array<char, LastBytes> LastValues;
    /// The first tile, and the latest after it.
    Tile OuterTiles[2];
  };

  void keep(Range Piece, const char *Values);
  void addTile(const Pattern &Bytes, Digest Sum);
  void addContiguousTile(Range Piece, const char *Values);
  std::optional<std::string> valuesOf(Range Bytes) const;

  bool IsKnown = true;
  /// The word that every write has repeated, as it is at an aligned address.
  std::optional<uint64_t> Fill;
  /// The first pieces, and the end of the latest after those.
  std::vector<Range> First;
  Range Last;
  std::string FirstValues;
  /// Null until some values are kept.
  std::unique_ptr<Ends> Outer;
  Digest All;
  /// The latest bytes in the digest that lie in a row.
  Range Run;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_WRITTENVALUES_H
