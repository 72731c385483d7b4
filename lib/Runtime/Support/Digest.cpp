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
/// span, times that of its place there.
static constexpr uint64_t BlockBytes = 32, SpanBytes = 2048;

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
      enter(Bytes.Begin);
      uint64_t Offset = Bytes.Begin % SpanBytes, Size = 0;
      if (uint64_t Lead = Offset % BlockBytes;
          Lead != 0 || Bytes.size() < BlockBytes) {
        // The bytes around count as zeros.
        char Block[BlockBytes] = {};
        Size = std::min(Bytes.size(), BlockBytes - Lead);
        std::memcpy(Block + Lead, Values, Size);
        addBlock(Offset - Lead, Block);
      } else {
        Size = std::min(Bytes.size() / BlockBytes * BlockBytes,
                        SpanBytes - Offset);
#pragma clang loop unroll_count(4)
        for (uint64_t At = 0; At != Size; At += BlockBytes)
          addBlock(Offset + At, Values + At);
      }
      Bytes.Begin += Size;
      Values += Size;
    }
  }

  /// The same for one whole, aligned block.
  [[gnu::always_inline]] void add(uint64_t Address, const char *Values) {
    enter(Address);
    addBlock(Address % SpanBytes, Values);
  }

  [[gnu::always_inline]] uint32_t total() const {
    return OfEarlierSpans + __builtin_reduce_add(OfSpan) * oddKeyOf(Span);
  }

  using Words = int16_t __attribute__((ext_vector_type(16)));
  using Products = int32_t __attribute__((ext_vector_type(16)));
  using Sums = uint32_t __attribute__((ext_vector_type(8)));

  /// Only the low bits of an address count, which are the same in every run.
  [[gnu::always_inline]] void enter(uint64_t Address) {
    uint32_t Next = static_cast<uint32_t>(Address) / SpanBytes;
    if (Next == Span)
      return;
    OfEarlierSpans = total();
    OfSpan = 0;
    Span = Next;
  }

  [[gnu::always_inline]] void addBlock(uint64_t Offset, const char *Values) {
    Words Given, Keys;
    std::memcpy(&Given, Values, BlockBytes);
    std::memcpy(&Keys, &KeysInSpan[Offset / sizeof(int16_t)], BlockBytes);
    Products All = __builtin_convertvector(Given, Products) *
                   __builtin_convertvector(Keys, Products);
    // An odd key is not the lowest number, so two products cannot overflow.
    OfSpan += __builtin_convertvector(All.even + All.odd, Sums);
  }

  Sums OfSpan = 0;
  uint32_t OfEarlierSpans = 0, Span = 0;
};
} // namespace

/// The sum of \p Count pieces like \p First, which lie \p Stride apart, and
/// whose values lie \p SourceStride apart.
CLONED static uint32_t sumOfRow(Range First, const char *Values, uint64_t Count,
                                int64_t Stride, int64_t SourceStride) {
  uint64_t Address = First.Begin, Size = First.size();
  Summation Sum{};
  Sum.Span = static_cast<uint32_t>(Address) / SpanBytes;
  if (Size == BlockBytes && (Address | Stride) % BlockBytes == 0)
    for (; Count != 0; --Count, Address += Stride, Values += SourceStride)
      Sum.add(Address, Values);
  for (; Count != 0; --Count, Address += Stride, Values += SourceStride)
    Sum.add({Address, Address + Size}, Values);
  return Sum.total();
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
