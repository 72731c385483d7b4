//===- Shadow.cpp - Which bytes of an on-chip memory hold garbage ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Shadow.h"
#include "Support/Bitmap.h"

#include <algorithm>
#include <cstring>

using namespace asc::runtime;

/// Calls \p Edge with the first and the last word of \p Bytes and their bits,
/// and \p Middle with the words between.
template <typename Word, typename OnEdge, typename OnMiddle>
static void forEachWord(Word *Words, Range Bytes, OnEdge Edge,
                        OnMiddle Middle) {
  Word *First = Words + Bytes.Begin / 64, *Last = Words + (Bytes.End - 1) / 64;
  uint64_t Head = UINT64_MAX << Bytes.Begin % 64;
  uint64_t Tail = UINT64_MAX >> (63 - (Bytes.End - 1) % 64);
  if (First == Last)
    return Edge(*First, Head & Tail);
  Edge(*First, Head);
  Edge(*Last, Tail);
  Middle(First + 1, Last);
}

/// Whether all the bits of \p Bytes are set.
[[gnu::always_inline]] static inline bool areSet(const uint64_t *Words,
                                                 Range Bytes) {
  uint64_t Missing = 0;
  forEachWord(
      Words, Bytes,
      [&](uint64_t Word, uint64_t Bits) { Missing |= ~Word & Bits; },
      [&](const uint64_t *Next, const uint64_t *End) {
        uint64_t All = UINT64_MAX;
        for (; Next != End; ++Next)
          All &= *Next;
        Missing |= ~All;
      });
  return Missing == 0;
}

[[gnu::noinline]] static bool arePiecesSet(const uint64_t *Words,
                                           const Pattern &Bytes) {
  bool All = true;
  Bytes.forEachPiece([&](Range Piece) { All &= areSet(Words, Piece); });
  return All;
}

/// The indices of the words that have bits of \p Bytes.
static Range wordsOf(Range Bytes) {
  return {Bytes.Begin / 64, (Bytes.End + 63) / 64};
}

[[gnu::hot]] bool Shadow::hasNoGarbage(const Pattern &Bytes) const {
  // Mostly the gaps are defined as well.
  return areSet(FullWords.data(), wordsOf(Bytes)) ||
         areSet(Defined.data(), Bytes) ||
         (!Bytes.isContiguous() && arePiecesSet(Defined.data(), Bytes));
}

void Shadow::clearGarbage(const Pattern &Bytes) {
  Bytes.forEachPiece([&](Range Piece) {
    forEachWord(
        Defined.data(), Piece,
        [](uint64_t &Word, uint64_t Bits) { Word |= Bits; },
        [](uint64_t *Next, uint64_t *End) {
          std::fill(Next, End, UINT64_MAX);
        });
    for (auto [Word, End] = wordsOf(Piece); Word != End; ++Word)
      FullWords[Word / 64] |= uint64_t{Defined[Word] == UINT64_MAX}
                              << Word % 64;
  });
  while (Defined[DefinedWords] == UINT64_MAX)
    ++DefinedWords;
}

Ranges Shadow::garbageIn(const Pattern &Bytes) const {
  Ranges Found;
  Bytes.forEachPiece([&](Range Piece) {
    forEach64(Piece, [&](Range Part) {
      forEachRun(Part.Begin / 64 * 64, ~Defined[Part.Begin / 64] & bitsOf(Part),
                 [&](Range Run) { append(Found, Run); });
    });
  });
  normalize(Found);
  return Found;
}

uint64_t Shadow::firstGarbage(Range Bytes) const {
  uint64_t Address = std::max(Bytes.Begin, DefinedWords * 64);
  while (Address < Bytes.End) {
    uint64_t Word = Address / 64;
    if (uint64_t Missing = ~Defined[Word] >> Address % 64)
      return std::min(Address + __builtin_ctzll(Missing), Bytes.End);
    // The words after it that are known to be full need no look.
    uint64_t Later = FullWords[Word / 64] >> Word % 64 >> 1;
    Address = (Word + 1 + __builtin_ctzll(~Later)) * 64;
  }
  return Bytes.End;
}

Shadow::Garbage Shadow::garbageAt(uint64_t Address) const {
  if (Computed && Computed.get()[Address].Origin != 0)
    return Computed.get()[Address];
  return Unwritten;
}

uint64_t Shadow::countAlike(Range Bytes) const {
  if (!Computed)
    return Bytes.End - Bytes.Begin;
  const Garbage *First = Computed.get() + Bytes.Begin;
  const Garbage *End = Computed.get() + Bytes.End;
  return std::find_if(First, End,
                      [&](const Garbage &Other) {
                        return std::memcmp(&Other, First, sizeof(Garbage)) != 0;
                      }) -
         First;
}

void Shadow::undefine(Range WithinWord) {
  uint64_t Word = WithinWord.Begin / 64;
  Defined[Word] &= ~bitsOf(WithinWord);
  DefinedWords = std::min(DefinedWords, Word);
  FullWords[Word / 64] &= ~(uint64_t{1} << Word % 64);
}

void Shadow::forget(Range Bytes) {
  forEach64(Bytes, [&](Range Part) { undefine(Part); });
  if (Computed)
    std::fill(Computed.get() + Bytes.Begin, Computed.get() + Bytes.End,
              Garbage());
}

void Shadow::spoil(uint64_t Address, Garbage With) {
  if (!Computed)
    Computed.reset(static_cast<Garbage *>(std::calloc(Size, sizeof(Garbage))));
  if (!Computed)
    return;
  Computed.get()[Address] = With;
  undefine({Address, Address + 1});
}
