//===- OverlapChecker.cpp - Operands that share bytes in a forbidden way --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Core/Launch.h"
#include "Core/Names.h"

#include <algorithm>
#include <cstring>
#include <utility>

using namespace asc;
using namespace asc::runtime;
using abi::InstructionKind;
using emu::Footprint;

namespace {
struct Operand {
  explicit Operand(const AccessEvent &T)
      : Given(T.Given), Extent(T.Bytes), Memory(T.Memory) {
    if (T.Given.Mask)
      Mask = *T.Given.Mask;
  }

  /// A vector operation has its blocks along the first dimension, and its
  /// repeats along the second.
  Pattern repeats(uint64_t First, uint64_t Count) const;
  uint64_t numRepeats() const { return Given.Dimensions[1].Count; }
  int64_t repeatStride() const { return Given.Dimensions[1].Stride; }

  Footprint Given;
  std::optional<emu::ByteMask> Mask;
  Range Extent;
  Space Memory;
};

class OverlapChecker : public Observer {
public:
  void onAccess(const AccessEvent &T) override;

private:
  uint64_t CurrentNumber = 0;
  std::vector<Operand> Reads, Writes;
};
} // namespace

Pattern Operand::repeats(uint64_t First, uint64_t Count) const {
  Footprint Part = Given;
  Part.Mask = Mask ? &*Mask : nullptr;
  Part.Dimensions[1].Count = Count;
  Span Relative = spanOf(Part);
  uint64_t Start = Given.Start.Address + First * repeatStride();
  return {Part,
          {Start + static_cast<uint64_t>(Relative.Begin),
           Start + static_cast<uint64_t>(Relative.End)}};
}

static Ranges commonBytes(const Operand &A, const Operand &B) {
  return A.repeats(0, A.numRepeats()).common(B.repeats(0, B.numRepeats()));
}

static void reportOverlap(const AccessEvent &T, const Operand &Dst,
                          const Operand &Src, const Ranges &Shared,
                          const char *Rule) {
  if (!Shared.empty())
    emu::report(emu::Fault::Overlap, "'%s' and '%s' share %s\n%s",
                Dst.Given.Start.Name, Src.Given.Start.Name,
                describeBytes(T.Owner, T.Memory, Shared.front()).c_str(), Rule);
}

static constexpr const char *NoDependence =
    "one repeat may not overwrite what a later one reads";

/// With a stride of 0, the chip lets one operand accumulate.
static bool mayAccumulate(const Operand &Dst, const Operand &Src) {
  return Dst.repeatStride() == 0 || Src.repeatStride() == 0;
}

static void checkRepeats(const AccessEvent &T, const Operand &Dst,
                         const Operand &Src) {
  const Footprint &To = Dst.Given, &From = Src.Given;
  uint64_t Count = Dst.numRepeats();
  if (To.PieceBytes != DataBlockBytes || From.PieceBytes != DataBlockBytes ||
      Src.numRepeats() != Count)
    return;
  Pattern First = Dst.repeats(0, 1);
  if (First == Src.repeats(0, 1) &&
      (Count == 1 || (Dst.repeatStride() == Src.repeatStride() &&
                      First.Begin + Dst.repeatStride() >= First.End)))
    return;
  if (commonBytes(Dst, Src).empty())
    return;

  // Elements of two sizes can never be the same bytes.
  auto SizeOf = [](const Pattern &Bytes) {
    uint64_t Size = 0;
    Bytes.forEachPiece([&](Range Piece) { Size += Piece.End - Piece.Begin; });
    return Size;
  };
  bool AreAlike = To.Dimensions[0].Count == From.Dimensions[0].Count &&
                  SizeOf(First) == SizeOf(Src.repeats(0, 1));
  for (uint64_t Repeat = 0; Repeat != Count; ++Repeat) {
    Pattern Written = Dst.repeats(Repeat, 1), Read = Src.repeats(Repeat, 1);
    if (AreAlike && Written.ranges() != Read.ranges())
      reportOverlap(
          T, Dst, Src, Written.common(Read),
          "within a repeat they must be the same bytes or share none");
    if (Repeat + 1 != Count && !mayAccumulate(Dst, Src))
      reportOverlap(T, Dst, Src,
                    Written.common(Src.repeats(Repeat + 1, Count - Repeat - 1)),
                    NoDependence);
  }
}

/// Whether \p Dst only takes the place of what earlier repeats have read, as in
/// shipped kernels that widen a source at the end of their result.
static bool trails(const Operand &Dst, const Operand &Src) {
  uint64_t Count = Dst.numRepeats();
  if (Count < 2 || Src.numRepeats() != Count)
    return false;
  for (uint64_t Repeat = 0; Repeat != Count; ++Repeat)
    if (!Dst.repeats(Repeat, 1)
             .common(Src.repeats(Repeat, Count - Repeat))
             .empty())
      return false;
  return true;
}

static void checkDisjoint(const AccessEvent &T, const Operand &Dst,
                          const Operand &Src) {
  if (Ranges Shared = commonBytes(Dst, Src);
      !Shared.empty() && !trails(Dst, Src))
    reportOverlap(T, Dst, Src, Shared, "the two must share no byte");
}

[[gnu::noinline]] static void
checkPair(const AccessEvent &T, const Operand &Dst, const Operand &Src) {
  if (std::strcmp(Dst.Given.Start.Name, Src.Given.Start.Name) == 0)
    return;
  if (T.Instr.kind() == InstructionKind::Disjoint)
    checkDisjoint(T, Dst, Src);
  else if (T.writes())
    checkRepeats(T, Dst, Src);
  else if (!mayAccumulate(Dst, Src))
    reportOverlap(T, Dst, Src, commonBytes(Dst, Src), NoDependence);
}

[[gnu::hot]] void OverlapChecker::onAccess(const AccessEvent &T) {
  if (std::exchange(CurrentNumber, T.Instr.Number) != CurrentNumber) {
    Reads.clear();
    Writes.clear();
  }

  // A gather shows each element singly, and its rule concerns none of them.
  std::vector<Operand> &Own = T.writes() ? Writes : Reads;
  if (Own.size() == 16)
    return;
  const Operand &New = Own.emplace_back(T);
  for (const Operand &Old : T.writes() ? Reads : Writes)
    if (Old.Extent.meets(T.Bytes) && Old.Memory == T.Memory)
      checkPair(T, T.writes() ? New : Old, T.writes() ? Old : New);
}

void runtime::addOverlapChecker(Block &Watched, const Models &Known) {
  if (!Watched.TheLaunch.isPureSIMT())
    Watched.Observers.add<OverlapChecker>({Topic::RuledOperands});
}
