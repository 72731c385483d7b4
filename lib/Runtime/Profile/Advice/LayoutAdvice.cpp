//===- LayoutAdvice.cpp - Operands of a costly place or size --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Profile/Advice/Advice.h"
#include "Support/Format.h"

using namespace asc;
using namespace asc::runtime;
using namespace asc::runtime::profile;

static std::string explain(const Conflict &Found, const BankLayout &Banks) {
  const Operand &First = *Found.First, &Second = *Found.Second;
  unsigned Round = Banks.Groups * DataBlockBytes;
  if (&First == &Second)
    return format("the blocks of '%s' are %ld bytes apart, so they queue for "
                  "the same banks of UB; make that stride an odd number of "
                  "blocks, by padding each row with %u bytes",
                  First.Name, First.BlockStride, DataBlockBytes);
  if (Second.writes() && !First.writes())
    return format(
        "'%s' (UB+0x%lx) is read from a bank to which '%s' (UB+0x%lx) is still "
        "being written; put them a multiple of %u bytes apart, or into "
        "different %u KiB of UB",
        First.Name, First.Start, Second.Name, Second.Start, Round,
        Banks.RowsInTurn * DataBlockBytes / 1024);
  return format("'%s' (UB+0x%lx) and '%s' (UB+0x%lx) are read from the same "
                "groups of banks; move one, so that they are an odd multiple "
                "of %u bytes apart and in different %u KiB of UB",
                First.Name, First.Start, Second.Name, Second.Start, Round / 2,
                Banks.RowsInTurn * DataBlockBytes / 1024);
}

void profile::adviseOnBanks(const Evidence &From, AdviceList &Into) {
  struct Loss {
    Change Taken;
    double Cycles = 0, Busy = 0, Most = 0;
    const Conflict *Worst = nullptr;
  };
  std::map<SourceLine, Loss> ByLine;
  for (uint32_t Index = 0; Index != From.Of.Operations.size(); ++Index) {
    const Operation &Op = *From.Of.Operations[Index];
    const Conflict &Found = Op.Cost.Banks;
    if (Found.Cycles == 0)
      continue;
    Loss &Sum = ByLine[Found.First->Where ? Found.First->Where : Op.Where];
    auto Count = static_cast<double>(From.Timed.Operations[Index].Count);
    Sum.Taken.Operations[Index].Busy = 1 - Found.Cycles / Op.Cost.Busy;
    Sum.Cycles += Count * Found.Cycles;
    Sum.Busy += Count * Op.Cost.Busy;
    if (Count * Found.Cycles > Sum.Most) {
      Sum.Most = Count * Found.Cycles;
      Sum.Worst = &Found;
    }
  }
  for (auto &[Line, Sum] : ByLine)
    if (Sum.Worst)
      Into.push_back({"bank-conflict", Line,
                      explain(*Sum.Worst, From.Of.On.Costs.Banks),
                      std::move(Sum.Taken)});
}

namespace {
/// The copies of one line, to or from GM.
struct Copies {
  double Count = 0, Bytes = 0, Pieces = 0, Misaligned = 0;
  double Small = 0, SmallBytes = 0, Lines = 0, LinesIfAligned = 0;
  bool AreOfLibrary = false;
  Change Enlarged, Aligned;
};
} // namespace

static bool isSmallCopy(const Operation &Op) {
  return Op.isCopyOfGlobal() &&
         double(Op.InGlobal->Size) / Op.Instructions < FullRateBytes;
}

/// The lines at which one core makes several small copies of one array. A
/// single one, such as a loop's remainder, has nothing to be joined with.
static std::set<SourceLine> findSmallCopies(const Evidence &From) {
  const Recording &Of = From.Of;
  std::set<SourceLine> Lines;
  for (const CoreClass &Core : From.Cores) {
    std::vector<uint64_t> Counts(Of.Operations.size());
    Core.forEachStep([&](const Step &S, uint32_t) { ++Counts[S.Op]; });
    for (const auto &[Line, Operations] : From.ByLine) {
      std::map<std::pair<Pipe, uint32_t>, uint64_t> ByArray;
      for (uint32_t Index : Operations) {
        const Operation &Op = *Of.Operations[Index];
        if (Counts[Index] == 0 || !isSmallCopy(Op))
          continue;
        uint64_t &Count = ByArray[{Op.OnPipe, Op.InGlobal->Allocation}];
        Count += Counts[Index];
        if (Count > 1)
          Lines.insert(Line);
      }
    }
  }
  return Lines;
}

static void add(Copies &To, uint32_t Index, const Evidence &From) {
  const Operation &Op = *From.Of.Operations[Index];
  const Totals &Sum = From.Timed.Operations[Index];
  const ChipCosts &Costs = From.Of.On.Costs;
  auto Count = static_cast<double>(Sum.Count);
  auto Bytes = static_cast<double>(Op.InGlobal->Size);
  double Pieces = static_cast<double>(Sum.Pieces * Op.Cuts);
  To.Count += Count * Op.Instructions;
  To.Bytes += Count * Bytes;
  To.Pieces += Pieces;
  if (isSmallCopy(Op)) {
    To.Small += Count * Op.Instructions;
    To.SmallBytes += Count * Bytes;
  }
  To.Misaligned += static_cast<double>(Sum.Misaligned) * Op.Instructions;
  To.Lines += static_cast<double>(Sum.Lines);
  To.LinesIfAligned += static_cast<double>(Sum.LinesIfAligned);
  To.AreOfLibrary |= Op.IsOfTile;

  double Share = std::min(Bytes / Op.Instructions / FullRateBytes, 1.0);
  To.Enlarged.Operations[Index] = {
      Sum.StreamingCycles / Sum.AloneCycles,
      Share,
      Costs.shortCopyFactor(FullRateBytes) /
          Costs.shortCopyFactor(
              std::min<double>(Bytes / Op.Instructions, FullRateBytes)),
      {}};
  double Left =
      1 / (1 + Costs.StrayLineCost *
                   (double(Sum.Lines) / double(Sum.LinesIfAligned) - 1));
  To.Aligned.Operations[Index] = {Left, 1, Left, {}};
}

void profile::adviseOnCopies(const Evidence &From, AdviceList &Into) {
  const Recording &Of = From.Of;
  unsigned LineBytes = Of.On.Costs.LineBytes;
  std::set<SourceLine> HaveSmallCopies = findSmallCopies(From);
  for (const auto &[Line, Operations] : From.ByLine) {
    Copies All;
    for (uint32_t Index : Operations)
      if (Of.Operations[Index]->isCopyOfGlobal() &&
          From.Timed.Operations[Index].Count != 0)
        add(All, Index, From);
    if (All.Count == 0)
      continue;

    const char *Remedy = All.AreOfLibrary
                             ? "take the MDL template with a larger stepKa and "
                               "stepKb, or a larger baseK"
                             : "copy larger tiles";
    if (HaveSmallCopies.count(Line))
      Into.push_back(
          {"small-copy", Line,
           format("%sthese copies move %.0f bytes on average, and reach the "
                  "full rate only from %lu KiB; %s",
                  All.Small < All.Count ? "some of " : "",
                  All.SmallBytes / All.Small, FullRateBytes / 1024, Remedy),
           std::move(All.Enlarged)});
    else if (double Piece = All.Bytes / All.Pieces;
             All.Pieces >= 2 * All.Count && 2 * Piece <= LineBytes)
      Into.push_back(
          {"small-copy", Line,
           format("these copies move pieces of %.0f bytes, but GM is served in "
                  "lines of %u; %s",
                  Piece, LineBytes,
                  All.AreOfLibrary ? Remedy : "make the tile's rows longer"),
           std::move(All.Enlarged)});

    if (All.Misaligned != 0)
      Into.push_back(
          {"misaligned-copy", Line,
           format("%.0f of these %.0f copies have pieces that start off a "
                  "multiple of %u bytes in GM, so they touch %.0f lines of L2 "
                  "where %.0f would do; make the offsets and the rows' length "
                  "multiples of %u bytes",
                  All.Misaligned, All.Count, LineBytes, All.Lines,
                  All.LinesIfAligned, LineBytes),
           std::move(All.Aligned)});
  }
}
