//===- Lanes.cpp - Work on single elements --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/register/Lanes.h"
#include "Core/Core.h"
#include "Core/Registers/RegisterTails.h"
#include "asc/emu/ops/vector/Compute.h"

#include <array>
#include <cstring>
#include <deque>
#include <numeric>

using namespace asc;
using namespace asc::emu;

namespace {
template <typename T> using Elements = std::array<T, VectorBytes / sizeof(T)>;

struct SqueezeRegister : runtime::State {
  uint64_t Total = 0;
  std::deque<Squeezed> Waiting;
};
} // namespace

template <typename T> static Elements<T> elementsOf(const Untyped &Bits) {
  return __builtin_bit_cast(Elements<T>, Bits);
}

static bool isActive(const ByteMask &Mask, unsigned Byte) {
  return Mask.Blocks[Byte / DataBlockBytes] >> Byte % DataBlockBytes & 1;
}

uint32_t emu::squeezeBytes(Untyped &Dst, const Untyped &Src,
                           const ByteMask &Active) {
  Elements<char> From = elementsOf<char>(Src), To{};
  uint32_t Kept = 0;
  for (unsigned Block = 0; Block != std::size(Active.Blocks); ++Block)
    for (uint32_t Bits = Active.Blocks[Block]; Bits != 0; Bits &= Bits - 1)
      To[Kept++] = From[Block * DataBlockBytes + __builtin_ctz(Bits)];
  Dst = __builtin_bit_cast(Untyped, To);
  return Kept;
}

void emu::countActiveElements(Untyped &Dst, const ByteMask &Active,
                              unsigned ElementBytes) {
  Elements<uint8_t> Counts{};
  for (unsigned Byte = ElementBytes; Byte != VectorBytes; Byte += ElementBytes)
    Counts[Byte] = Counts[Byte - ElementBytes] + isActive(Active, Byte - 1);
  Dst = __builtin_bit_cast(Untyped, Counts);
}

template <typename T>
static Untyped permuted(const Untyped &Src, const Untyped &Indices) {
  Elements<T> From = elementsOf<T>(Src), Result = elementsOf<T>(Indices);
  for (T &Element : Result)
    Element = From[Element % From.size()];
  return __builtin_bit_cast(Untyped, Result);
}

void emu::permuteElements(Untyped &Dst, const Untyped &Src,
                          const Untyped &Indices, unsigned ElementBytes) {
  if (ElementBytes == 1)
    Dst = permuted<uint8_t>(Src, Indices);
  else if (ElementBytes == 2)
    Dst = permuted<uint16_t>(Src, Indices);
  else
    Dst = permuted<uint32_t>(Src, Indices);
}

void emu::addToHistogram(Untyped &Counts, const Untyped &Src,
                         const ByteMask &Active, bool Upper, bool Cumulative) {
  std::array<uint16_t, UINT8_MAX + 1> Found{};
  Elements<uint8_t> Values = elementsOf<uint8_t>(Src);
  for (unsigned Byte = 0; Byte != VectorBytes; ++Byte)
    Found[Values[Byte]] += isActive(Active, Byte);
  if (Cumulative)
    std::partial_sum(Found.begin(), Found.end(), Found.begin());

  Elements<uint16_t> Sums = elementsOf<uint16_t>(Counts);
  for (size_t Bin = 0; Bin != Sums.size(); ++Bin)
    Sums[Bin] += Found[Upper ? Sums.size() + Bin : Bin];
  Counts = __builtin_bit_cast(Untyped, Sums);
}

static SqueezeRegister &squeezeRegister() {
  return runtime::Core::current().States.get<SqueezeRegister>();
}

void emu::announceSqueeze(uint32_t Bytes) {
  SqueezeRegister &AR = squeezeRegister();
  AR.Waiting.push_back({AR.Total, Bytes});
  AR.Total += Bytes;
}

Squeezed emu::takeSqueeze(bool Advance) {
  SqueezeRegister &AR = squeezeRegister();
  if (AR.Waiting.empty())
    fail(Fault::Uninitialized,
         "no squeeze has said how much to store\n"
         "each such store must follow a squeeze that sets the register AR");
  Squeezed Oldest = AR.Waiting.front();
  AR.Waiting.pop_front();
  if (!Advance) {
    AR.Total -= Oldest.Bytes;
    for (Squeezed &Later : AR.Waiting)
      Later.Offset -= Oldest.Bytes;
  }
  return Oldest;
}

int64_t emu::squeezedBytes() {
  return static_cast<int64_t>(squeezeRegister().Total);
}

void emu::clearSqueezedBytes() { squeezeRegister() = {}; }

void emu::readVectorMask(uint64_t (&Bits)[2]) {
  runtime::noteReadOfCoreRegister();
  ElementSelection Mask = ElementSelection::repeats(1);
  Bits[0] = Mask.CountsElements ? Mask.Count : Mask.Mask[0];
  Bits[1] = Mask.Mask[1];
}
