//===- Shadow.h - Which bytes of an on-chip memory hold garbage -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_SHADOW_H
#define ASC_LIB_RUNTIME_MODELS_SHADOW_H

#include "Support/Pattern.h"

#include <cstdlib>
#include <memory>

namespace asc::runtime {

/// A byte is garbage until it is written, and again when it is computed from
/// garbage. For such a byte we keep what it would be in each of two worlds,
/// which differ only in what memory held at first.
class Shadow {
public:
  static constexpr unsigned NumWorlds = 2;

  struct Garbage {
    uint8_t InWorld[NumWorlds];
    /// Identifies the first read of what it comes from; 0 if never written.
    uint16_t Origin;
  };

  /// As any signed type, one is large and negative, the other large and
  /// positive.
  static constexpr Garbage Unwritten{{0xF7, 0x7B}, 0};

  explicit Shadow(uint64_t Size)
      : Size(Size), Defined(Size / 64 + 1), FullWords(Defined.size() / 64 + 1) {
  }

  bool isDefined(const Pattern &Bytes) const {
    if (Bytes.End <= DefinedWords * 64)
      return true;
    // It is enough if the full words from its first on are as many as it has.
    uint64_t Word = Bytes.Begin / 64;
    uint64_t Full = __builtin_ctzg(~(FullWords[Word / 64] >> Word % 64), 64);
    return Bytes.End <= (Word + Full) * 64 || hasNoGarbage(Bytes);
  }
  void define(const Pattern &Bytes) {
    // Most writes are to bytes that hold data, and testing is the quicker.
    if (!isDefined(Bytes))
      clearGarbage(Bytes);
  }

  /// Makes \p Bytes as if they had never been written.
  void forget(Range Bytes);

  /// A bit for each byte that is defined. The caller may set more.
  uint64_t *definedBits() { return Defined.data(); }

  /// The part of \p Bytes that is garbage.
  Ranges garbageIn(const Pattern &Bytes) const;

  /// The first address of \p Bytes that holds garbage, or else their end.
  uint64_t firstGarbage(Range Bytes) const;

  /// It stays available after the byte is defined.
  Garbage garbageAt(uint64_t Address) const;
  /// How many of \p Bytes, from the first, have the same garbageAt().
  uint64_t countAlike(Range Bytes) const;
  void spoil(uint64_t Address, Garbage With);

private:
  bool hasNoGarbage(const Pattern &Bytes) const;
  void clearGarbage(const Pattern &Bytes);
  void undefine(Range WithinWord);

  uint64_t Size;
  std::vector<uint64_t> Defined;
  /// So many of them, from the first, have every bit set. Most kernels soon
  /// fill all that they use.
  uint64_t DefinedWords = 0;
  /// A bit for each of them that is known to, since buffers may have gaps.
  std::vector<uint64_t> FullWords;
  /// From calloc, so that only the pages in use cost anything.
  std::unique_ptr<Garbage, decltype(&std::free)> Computed{nullptr, &std::free};
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_SHADOW_H
