//===- Reduce.cpp - Reductions on UB --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/vector/Reduce.h"
#include "Core/Launch.h"
#include "Ops/vector/Ranks.h"
#include "Ops/vector/Repeats.h"
#include "asc/emu/ops/sync/Sync.h"

#include <algorithm>
#include <optional>

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

namespace {
struct ResultRegisters : State {
  uint64_t Accumulator = 0;
  Found Extremum = {};
};

/// One repeat of an instruction, and what it is reduced to.
struct Repeat {
  const Repeats &Part;
  uint64_t Number;
  /// Those that are not selected are neutral.
  const char *Elements;
  const char *Results;
};

/// A Reduction, with what follows from it.
class Reducer {
public:
  explicit Reducer(const Reduction &How);

  /// Calls \p Visit with each repeat, which is reduced to \p Results.
  template <typename Visitor>
  void walk(const ElementSelection &Elements, const Strided &Src,
            unsigned Results, Visitor Visit) const;

  /// The same, with up to 16 of them at a time, which lie side by side.
  template <typename Visitor>
  void walkBatches(const ElementSelection &Elements, const Strided &Src,
                   unsigned Results, Visitor Visit) const;

  /// The first of the results at \p Folded.
  uint64_t resultAt(const char *Folded) const {
    return bitsAt(Folded, 0, ResultBytes);
  }
  /// Reduces a repeat to one result.
  uint64_t fold(RepeatBuffer Elements) const {
    How.Fold(Elements.Bytes, Elements.Bytes, 1, 1);
    return resultAt(Elements.Bytes);
  }
  /// Reduces results a repeat at a time, until one is left.
  uint64_t foldAll(std::vector<uint64_t> Results) const;
  void combine(char *Total, const char *More, size_t Blocks) const {
    const char *Operands[] = {Total, More};
    How.Combine(&How, Total, Operands, Blocks);
  }
  /// The first of the greatest or least elements of a repeat.
  Found search(const Repeat &In) const;
  /// Keeps the better of \p Best and \p Candidate, or else the earlier.
  void keepBetter(std::optional<Found> &Best, Found Candidate) const {
    if (!Best || (Candidate.Bits != Best->Bits &&
                  meritOf(Candidate.Bits) > meritOf(Best->Bits)))
      Best = Candidate;
  }

  const Reduction &How;
  const unsigned SourceBytes, ResultBytes, PerRepeat;

private:
  uint64_t meritOf(uint64_t Bits) const;

  RepeatBuffer Neutral;
};
} // namespace

static ResultRegisters &resultRegisters() {
  return Core::current().States.get<ResultRegisters>();
}

uint64_t emu::accumulator() { return resultRegisters().Accumulator; }

Found emu::lastExtremum() {
  Core::current().notify(ExtremumEvent{Access::Read});
  return resultRegisters().Extremum;
}

static void putBits(char *To, uint64_t Bits, unsigned Bytes) {
  withWord(Bytes, [&](auto Word) { std::memcpy(To, &Bits, sizeof(Word)); });
}

/// The element that changes no result.
static uint64_t neutralOf(const Reduction &How) {
  if (How.Seeks == Reduction::Sum)
    return 0;
  uint64_t Sign = uint64_t{1} << (bitsOf(How.Source) - 1);
  bool Lowest = How.Seeks == Reduction::Greatest;
  if (!isInteger(How.Source))
    return conversion::layoutOf(How.Source).Overflow | (Lowest ? Sign : 0);
  // The rank of 0 is the bit that sets signed integers apart.
  return (Lowest ? 0 : UINT64_MAX) ^ rankOf(0, How.Source);
}

Reducer::Reducer(const Reduction &How)
    : How(How), SourceBytes(bitsOf(How.Source) / 8),
      ResultBytes(bitsOf(How.Result) / 8),
      PerRepeat(VectorBytes / SourceBytes) {
  uint64_t Bits = neutralOf(How);
  fill(Neutral.Bytes, VectorBytes, &Bits, SourceBytes);
}

template <typename Visitor>
void Reducer::walkBatches(const ElementSelection &Elements, const Strided &Src,
                          unsigned Results, Visitor Visit) const {
  constexpr uint64_t AtOnce = 16;
  RepeatBuffer Staged[AtOnce], Folded[AtOnce];
  forEachPart(Elements, 8 * SourceBytes, [&](const Repeats &Part) {
    RepeatedOperand From;
    From.open({Src, 8 * SourceBytes}, Part, Access::Read);
    for (uint64_t First = 0; First < Part.Count; First += AtOnce) {
      uint64_t Count = std::min(AtOnce, Part.Count - First);
      const char *Values = reinterpret_cast<char *>(Staged);
      if (Part.isUnmasked() && From.isPacked())
        Values = From.start() + First * VectorBytes;
      else
        for (uint64_t Index = 0; Index != Count; ++Index)
          From.loadSelected(First + Index, Staged[Index] = Neutral);
      char *All = reinterpret_cast<char *>(Folded);
      How.Fold(All, Values, Count, Results);
      Visit(Repeat{Part, Part.First + First, Values, All}, Count);
    }
  });
}

template <typename Visitor>
void Reducer::walk(const ElementSelection &Elements, const Strided &Src,
                   unsigned Results, Visitor Visit) const {
  walkBatches(Elements, Src, Results, [&](const Repeat &First, uint64_t Count) {
    for (uint64_t Index = 0; Index != Count; ++Index)
      Visit(Repeat{First.Part, First.Number + Index,
                   First.Elements + Index * VectorBytes,
                   First.Results + Index * Results * ResultBytes});
  });
}

uint64_t Reducer::foldAll(std::vector<uint64_t> Results) const {
  while (Results.size() > 1) {
    size_t Left = 0;
    for (size_t First = 0; First < Results.size(); First += PerRepeat) {
      RepeatBuffer Values = Neutral;
      size_t Count = std::min<size_t>(PerRepeat, Results.size() - First);
      for (size_t Index = 0; Index != Count; ++Index)
        putBits(Values.Bytes + Index * ResultBytes, Results[First + Index],
                ResultBytes);
      Results[Left++] = fold(Values);
    }
    Results.resize(Left);
  }
  return Results[0];
}

uint64_t Reducer::meritOf(uint64_t Bits) const {
  uint64_t Rank = rankOf(Bits, How.Source);
  if (!isInteger(How.Source)) {
    if (Rank == RankOfNaN)
      return Rank;
    // Max and Min take +0 to be greater than -0.
    Rank = 2 * Rank + (Bits == 0);
  }
  return How.Seeks == Reduction::Greatest ? Rank : ~Rank;
}

/// The first element of a repeat, from \p Start on, that is \p Bits; or else
/// the number of its elements.
static uint32_t findBits(const char *Elements, unsigned Bytes, uint64_t Bits,
                         uint32_t Start) {
  return withWord(Bytes, [&](auto Word) -> uint32_t {
    using T = decltype(Word);
    constexpr uint32_t PerBlock = DataBlockBytes / sizeof(T);
    for (uint32_t Block = Start / PerBlock; Block != BlocksPerRepeat; ++Block) {
      auto Equal = __builtin_convertvector(loadBlock<T>(Elements, Block) ==
                                               static_cast<T>(Bits),
                                           Lanes<bool, PerBlock>);
      uint64_t Found = 0;
      std::memcpy(&Found, &Equal, sizeof(Equal));
      Found &= (uint64_t{1} << PerBlock) - 1;
      if (Block == Start / PerBlock)
        Found &= UINT64_MAX << Start % PerBlock;
      if (Found != 0)
        return Block * PerBlock + __builtin_ctzll(Found);
    }
    return BlocksPerRepeat * PerBlock;
  });
}

Found Reducer::search(const Repeat &In) const {
  uint64_t Bits = resultAt(In.Results);
  const Repeats &Part = In.Part;
  auto At = [&](uint32_t Index) {
    return bitsAt(In.Elements, Index, SourceBytes);
  };
  if (rankOf(Bits, How.Source) != RankOfNaN)
    for (uint32_t Index = 0;
         (Index = findBits(In.Elements, SourceBytes, Bits, Index)) != PerRepeat;
         ++Index)
      if (Part.selects(Index))
        return {Bits, Index};

  // NaNs differ in their bits, and a saturated result may be no element.
  std::optional<Found> Best;
  for (uint32_t Index = 0; Index != PerRepeat; ++Index)
    if (Part.selects(Index))
      keepBetter(Best, {At(Index), Index});
  return {Bits, Best ? Best->Index : 0};
}

void emu::reduceGroups(const Reduction &How, Group Size,
                       const ElementSelection &Elements, const Operand &Dst,
                       const Operand &Src, uint32_t DstRepeat,
                       uint32_t SrcBlock, uint32_t SrcRepeat) {
  Reducer R(How);
  unsigned Results = Size == Group::Pair ? R.PerRepeat / 2 : BlocksPerRepeat;
  unsigned Bytes = Results * R.ResultBytes;
  requireAligned(Dst, std::min(Bytes, DataBlockBytes), How.Strict);
  bool FillsIdle = runningChip().ReducesIdleBlocks && !Elements.CountsElements;
  int64_t Step = int64_t{DstRepeat} * Bytes;

  ByteMask Mask;
  char *To = nullptr;
  auto Open = [&](const Repeats &Part) {
    Mask = {};
    unsigned Members = R.PerRepeat / Results;
    for (unsigned Result = 0; Result != Results; ++Result) {
      unsigned Byte = Result * R.ResultBytes;
      if (FillsIdle || Part.selectsAny(Result * Members, Members))
        Mask.Blocks[Byte / DataBlockBytes] |= ((1U << R.ResultBytes) - 1)
                                              << Byte % DataBlockBytes;
    }
    To =
        write({Dst.advanced(static_cast<int64_t>(Part.First) * Step),
               DataBlockBytes,
               {{(Bytes + DataBlockBytes - 1) / DataBlockBytes, DataBlockBytes},
                {Part.Count, Step}},
               &Mask});
  };
  R.walk(Elements, {Src, SrcBlock, SrcRepeat}, Results,
         [&](const Repeat &Each) {
           if (Each.Number == Each.Part.First)
             Open(Each.Part);
           for (unsigned At = 0; At < Bytes; At += DataBlockBytes)
             storeMasked(To + (Each.Number - Each.Part.First) * Step + At,
                         Each.Results + At, Mask.Blocks[At / DataBlockBytes]);
         });
}

static unsigned bytesOf(Extremum Stores, unsigned ValueBytes) {
  return Stores == Extremum::Value   ? ValueBytes
         : Stores == Extremum::Index ? sizeof(uint32_t)
                                     : 2 * ValueBytes;
}

static void store(char *To, Extremum Stores, Found Result,
                  unsigned ValueBytes) {
  uint64_t First = Result.Bits, Second = Result.Index;
  if (Stores == Extremum::IndexValue || Stores == Extremum::Index)
    std::swap(First, Second);
  if (Stores == Extremum::Value || Stores == Extremum::Index)
    return putBits(To, First, bytesOf(Stores, ValueBytes));
  putBits(To, First, ValueBytes);
  putBits(To + ValueBytes, Second, ValueBytes);
}

void emu::reduceRepeats(const Reduction &How, Extremum Stores,
                        const ElementSelection &Elements, const Operand &Dst,
                        const Operand &Src, uint32_t DstRepeat,
                        uint32_t SrcBlock, uint32_t SrcRepeat) {
  Reducer R(How);
  if (How.Seeks == Reduction::Sum)
    Stores = Extremum::Value;
  unsigned Bytes = bytesOf(Stores, R.ResultBytes);
  requireAligned(Dst, Bytes, How.Strict);
  int64_t Step = int64_t{DstRepeat} * Bytes;

  char *To = nullptr;
  auto PlaceOf = [&](const Repeat &Each) {
    if (Each.Number == Each.Part.First)
      To = write({Dst.advanced(static_cast<int64_t>(Each.Number) * Step),
                  Bytes,
                  {{1, 0}, {Each.Part.Count, Step}}});
    return To + (Each.Number - Each.Part.First) * Step;
  };
  if (How.Seeks == Reduction::Sum && DstRepeat == 1)
    return R.walkBatches(Elements, {Src, SrcBlock, SrcRepeat}, 1,
                         [&](const Repeat &First, uint64_t Count) {
                           std::memcpy(PlaceOf(First), First.Results,
                                       Count * Bytes);
                         });

  std::optional<Found> Best;
  R.walk(Elements, {Src, SrcBlock, SrcRepeat}, 1, [&](const Repeat &Each) {
    char *Place = PlaceOf(Each);
    Found Result{R.resultAt(Each.Results), 0};
    if (How.Seeks != Reduction::Sum) {
      Result = R.search(Each);
      R.keepBetter(
          Best, {Result.Bits, static_cast<uint32_t>(Each.Number * R.PerRepeat +
                                                    Result.Index)});
    }
    store(Place, Stores, Result, R.ResultBytes);
  });
  if (!Best)
    return;
  resultRegisters().Extremum = *Best;
  Core::current().notify(ExtremumEvent{Access::Write, Dst.ViaTensor});
}

/// With registers, a few counted repeats are added lane by lane and then
/// folded.
static bool addsLanesFirst(const Reducer &R, const ElementSelection &Elements) {
  return !computesOnUB() && Elements.CountsElements &&
         Elements.Count <= uint64_t{4} * R.PerRepeat;
}

/// The sum of \p Elements, after those of its repeats if they are needed.
static std::optional<uint64_t> sumByTree(const Reducer &R,
                                         const ElementSelection &Elements,
                                         const Strided &Src,
                                         std::vector<Found> &Partials) {
  std::optional<RepeatBuffer> Lanes;
  std::vector<uint64_t> Sums;
  Sums.reserve(Partials.capacity());
  bool LanesFirst = addsLanesFirst(R, Elements);
  R.walk(Elements, Src, 1, [&](const Repeat &Each) {
    if (!LanesFirst)
      Partials.push_back({Sums.emplace_back(R.resultAt(Each.Results)), 0});
    else if (Lanes)
      R.combine(Lanes->Bytes, Each.Elements, BlocksPerRepeat);
    else
      std::memcpy(Lanes.emplace().Bytes, Each.Elements, VectorBytes);
  });
  if (Lanes)
    return R.fold(*Lanes);
  if (Sums.empty())
    return std::nullopt;
  return R.foldAll(std::move(Sums));
}

void emu::reduceAll(const Reduction &How, bool StoresIndex,
                    const ElementSelection &Elements, const Operand &Dst,
                    const Operand &Src, const Operand &Scratch,
                    uint32_t SrcRepeat) {
  Reducer R(How);
  requireAligned(Dst, R.ResultBytes, How.Strict);
  Strided From{Src, 1, SrcRepeat};
  // With a stride of 0, no footprint limits the repeats.
  if (Elements.Count > Core::current().size(Space::Unified))
    fail(Fault::OutOfBounds, "%lu %s are more than UB can hold", Elements.Count,
         Elements.CountsElements ? "elements" : "repeats");

  std::optional<Found> Result;
  std::vector<Found> Partials;
  Partials.reserve(Elements.CountsElements ? Elements.Count / R.PerRepeat + 1
                                           : Elements.Count);
  if (How.Seeks == Reduction::Sum) {
    if (std::optional<uint64_t> Sum = sumByTree(R, Elements, From, Partials))
      Result = {*Sum, 0};
  } else {
    uint64_t Step = SrcRepeat == Strided::Packed
                        ? R.PerRepeat
                        : uint64_t{SrcRepeat} * DataBlockBytes / R.SourceBytes;
    R.walk(Elements, From, 1, [&](const Repeat &Each) {
      Found Best = Partials.emplace_back(R.search(Each));
      Best.Index += Each.Number * Step;
      R.keepBetter(Result, Best);
    });
  }
  if (!Result)
    return;
  if (How.Strict && StoresIndex && R.ResultBytes == 2 &&
      Result->Index > UINT16_MAX)
    report(Fault::ArgumentRange,
           "the index is %u, which does not fit into a 16-bit element\n"
           "search at most 65536 such elements at a time",
           Result->Index);

  if (computesOnUB()) {
    // The documented size of the scratch has no room for a last, partial
    // repeat.
    if (Elements.CountsElements)
      Partials.resize(std::max<uint64_t>(Elements.Count / R.PerRepeat, 1));
    Extremum Kept =
        How.Seeks == Reduction::Sum ? Extremum::Value : Extremum::ValueIndex;
    size_t Bytes = bytesOf(Kept, R.ResultBytes);
    // To trace an index back, the second round keeps its results apart.
    if (uint64_t First = alignTo(Partials.size() * Bytes, DataBlockBytes);
        StoresIndex && Partials.size() > 1)
      std::memset(write({Scratch.advanced(static_cast<int64_t>(First)), Bytes}),
                  0, Bytes);
    char *To = write({Scratch, Partials.size() * Bytes});
    for (size_t Index = 0; Index != Partials.size(); ++Index)
      store(To + Index * Bytes, Kept, Partials[Index], R.ResultBytes);
  }
  Extremum Stores = StoresIndex ? Extremum::ValueIndex : Extremum::Value;
  store(write({Dst, bytesOf(Stores, R.ResultBytes)}), Stores, *Result,
        R.ResultBytes);
  if (How.Seeks != Reduction::Sum)
    resultRegisters().Extremum = *Result;
}

void emu::accumulate(const Reduction &How, const ElementSelection &Elements,
                     const Operand &Dst, const Operand &Src) {
  Reducer R(How);
  requireAligned(Dst, R.ResultBytes, How.Strict);
  std::optional<uint64_t> Sum;
  if (computesOnUB()) {
    char Total[DataBlockBytes] = {};
    R.walk(Elements, {Src}, 1, [&](const Repeat &Each) {
      // Starting from +0 would lose the sign of a sum of -0.
      if (Sum)
        R.combine(Total, Each.Results, 1);
      else
        std::memcpy(Total, Each.Results, R.ResultBytes);
      Sum = R.resultAt(Total);
    });
  } else {
    std::vector<Found> Partials;
    Sum = sumByTree(R, Elements, {Src}, Partials);
  }
  if (!Sum)
    return;
  resultRegisters().Accumulator = *Sum;
  std::memcpy(write({Dst, R.ResultBytes}), &*Sum, R.ResultBytes);
}
