//===- Digest.cpp - A checksum of bytes and their addresses ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every copy to GM is summed, so the sum is of 16-bit products, of which a
// processor adds 16 at a time.
//
//===----------------------------------------------------------------------===//

#include "Support/Digest.h"
#include "Support/Cloned.h"
#include "Support/Hash.h"

#include <array>
#include <cstring>
#include <utility>

using namespace asc;
using namespace asc::runtime;

/// Bytes are summed in aligned blocks. The key of an address is that of its
/// span, times that of its place there. The latter fit into eight registers.
static constexpr uint64_t BlockBytes = 32, SpanBytes = 256;

static constexpr uint32_t oddKeyOf(uint32_t Number) {
  uint64_t Mixed = scramble(Number + uint64_t{1});
  return hashInto(32, Mixed ^ Mixed >> 32) | 1;
}

alignas(BlockBytes) static constexpr auto KeysInSpan = [] {
  std::array<int16_t, SpanBytes / sizeof(int16_t)> Keys{};
  for (uint32_t Index = 0; Index != Keys.size(); ++Index)
    Keys[Index] = static_cast<int16_t>(oddKeyOf(Index));
  return Keys;
}();

namespace {
/// An aggregate, since Clang emits no constructor for a cloned function's sake.
struct Summation {
  [[gnu::always_inline]] void add(Range Bytes, const char *Values) {
    while (Bytes.size() != 0) {
      uint64_t Lead = Bytes.Begin % BlockBytes, Size = 0;
      if (Bytes.Begin % SpanBytes == 0 && Bytes.size() >= SpanBytes) {
        Size = Bytes.size() / SpanBytes * SpanBytes;
        for (uint64_t At = 0; At != Size; At += SpanBytes)
          addSpan(Bytes.Begin + At, Values + At);
      } else if (Lead == 0 && Bytes.size() >= BlockBytes) {
        Size = std::min(Bytes.size() / BlockBytes * BlockBytes,
                        SpanBytes - Bytes.Begin % SpanBytes);
        addBlocks(Bytes.Begin, Values, Size / BlockBytes, BlockBytes,
                  BlockBytes);
      } else {
        // The bytes around count as zeros.
        char Block[BlockBytes] = {};
        Size = std::min(Bytes.size(), BlockBytes - Lead);
        std::memcpy(Block + Lead, Values, Size);
        addBlocks(Bytes.Begin - Lead, Block);
      }
      Bytes.Begin += Size;
      Values += Size;
    }
  }

  /// Adds \p Count blocks, the first at an aligned \p Address.
  [[gnu::always_inline]] void addBlocks(uint64_t Address, const char *Values,
                                        uint64_t Count = 1, int64_t Stride = 0,
                                        int64_t SourceStride = 0) {
    while (Count != 0) {
      Sums OfSpan = 0;
      uint64_t Start = Address - Address % SpanBytes;
      for (; Count != 0 && Address - Start < SpanBytes;
           --Count, Address += Stride, Values += SourceStride)
        addProducts(OfSpan, Address - Start, Values);
      All += OfSpan * keyOfSpan(Start);
    }
  }

  [[gnu::always_inline]] void addSpan(uint64_t Address, const char *Values) {
    Sums OfSpan = 0;
#pragma clang loop unroll(full)
    for (uint64_t At = 0; At != SpanBytes; At += BlockBytes)
      addProducts(OfSpan, At, Values + At);
    All += OfSpan * keyOfSpan(Address);
  }

  using Words = int16_t __attribute__((ext_vector_type(16)));
  using Products = int32_t __attribute__((ext_vector_type(16)));
  using Sums = uint32_t __attribute__((ext_vector_type(8)));

  /// Only the low bits of an address count, which are the same in every run.
  [[gnu::always_inline]] static uint32_t keyOfSpan(uint64_t Address) {
    return oddKeyOf(static_cast<uint32_t>(Address) / SpanBytes);
  }

  [[gnu::always_inline]] static void addProducts(Sums &To, uint64_t Offset,
                                                 const char *Values) {
    Words Given, Keys;
    std::memcpy(&Given, Values, BlockBytes);
    std::memcpy(&Keys, &KeysInSpan[Offset / sizeof(int16_t)], BlockBytes);
    Products Each = __builtin_convertvector(Given, Products) *
                    __builtin_convertvector(Keys, Products);
    // An odd key is not the lowest number, so two products cannot overflow.
    To += __builtin_convertvector(Each.even + Each.odd, Sums);
  }

  Sums All = 0;
};
} // namespace

/// The sum of \p Count pieces like \p First, which lie \p Stride apart, and
/// whose values lie \p SourceStride apart.
CLONED static uint32_t sumOfRow(Range First, const char *Values, uint64_t Count,
                                int64_t Stride, int64_t SourceStride) {
  uint64_t Address = First.Begin, Size = First.size();
  Summation Sum{};
  if (Size == BlockBytes && (Address | Stride) % BlockBytes == 0)
    Sum.addBlocks(Address, Values, Count, Stride, SourceStride);
  else
    for (; Count != 0; --Count, Address += Stride, Values += SourceStride)
      Sum.add({Address, Address + Size}, Values);
  return __builtin_reduce_add(Sum.All);
}

[[gnu::hot]] void Digest::add(Range Bytes, const char *Values) {
  Size += Bytes.size();
  Sum += sumOfRow(Bytes, Values, 1, 0, 0);
}

void Digest::add(const emu::Footprint &Write) {
  // A whole row of pieces takes one call.
  emu::Footprint Starts = Write;
  emu::Footprint::Dimension Row = std::exchange(Starts.Dimensions[0], {});
  int64_t SourceStride = Write.SourceDimensions[0].Stride;
  forEachCopiedPiece(Starts, [&](Range First, const char *Values) {
    Size += First.size() * Row.Count;
    Sum += sumOfRow(First, Values, Row.Count, Row.Stride, SourceStride);
  });
}
