//===- ByteSet.h - A compact set of addresses -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_BYTESET_H
#define ASC_LIB_RUNTIME_SUPPORT_BYTESET_H

#include "Support/Pattern.h"

#include <algorithm>
#include <unordered_map>

namespace asc::runtime {

/// All the bytes that many accesses have touched. Consecutive accesses, and
/// tiles at equal distances, take almost no memory. Any other piece takes four
/// bytes.
class ByteSet {
public:
  void add(Range Bytes) {
    if (Bytes.Begin >= Run.Begin && Bytes.Begin <= Run.End)
      Run.End = std::max(Run.End, Bytes.End);
    else if (Run.End == 0)
      Run = Bytes;
    else
      beginRun(Bytes);
  }
  void add(const Pattern &Bytes) {
    if (Bytes.isContiguous())
      add(Range(Bytes));
    else
      addTile(Bytes);
  }
  void add(const ByteSet &Other);

  void clear() {
    Run = OtherRun = {};
    Tiles.clear();
    if (!Pages.empty())
      Pages.clear();
  }
  bool empty() const {
    return Run.size() == 0 && OtherRun.size() == 0 && Tiles.empty() &&
           Pages.empty();
  }

  /// Few ranges that enclose all its bytes, and may hold others too.
  Ranges extents() const;
  /// Those of its bytes that are in \p Window.
  Ranges within(Range Window) const;
  /// The first bytes that \p Other has too, or none.
  Range firstCommon(const ByteSet &Other) const;

  /// Searching more than this at a time may take much memory.
  static constexpr uint64_t WindowBytes = uint64_t{1} << 20;

  /// Calls \p Visit with each contiguous Range. A long one comes in parts.
  template <typename Function> void forEachPiece(Function Visit) const {
    for (Range Rest : extents())
      for (; Rest.Begin < Rest.End; Rest.Begin += WindowBytes)
        for (Range Piece :
             within(Rest.clippedTo({Rest.Begin, Rest.Begin + WindowBytes})))
          Visit(Piece);
  }

private:
  /// Count copies of a pattern, each Stride bytes after the one before.
  struct Series {
    Range extent() const {
      return {First.Begin, First.End + (Count - 1) * Stride};
    }
    template <typename Function>
    void forEachPieceNear(Range Window, Function Visit) const;

    Pattern First;
    uint64_t Count = 1, Stride = 0;
  };

  /// The offsets of the first and the last byte of a piece within its page.
  using Piece = std::pair<uint16_t, uint16_t>;
  static constexpr uint64_t PageBytes = uint64_t{1} << 16;

  struct Page {
    void add(Piece New);

    std::vector<Piece> Pieces;
    /// So many of them, from the first, are in order and apart.
    size_t Sorted = 0;
  };

  void beginRun(Range Bytes);
  void addTile(const Pattern &Bytes);
  void addSeries(const Series &New);

  /// The latest contiguous bytes, which the next access probably extends; and
  /// those before, since one line may walk two arrays in turn.
  Range Run, OtherRun;
  std::vector<Series> Tiles;
  /// By their first addresses.
  std::unordered_map<uint64_t, Page> Pages;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_BYTESET_H
