//===- Segments.cpp - Which steps touch the same bytes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Profile/Advice/Segments.h"

using namespace asc;
using namespace asc::runtime;
using namespace asc::runtime::profile;

/// An operand with more pieces is taken from its first byte to its last.
static constexpr size_t MaxPieces = 256;
static constexpr size_t MaxGlobalBounds = size_t{1} << 21;
/// Bound the segments that an analysis visits for one core.
static constexpr uint64_t SegmentsPerStep = 256, SpareSegments = 1 << 24;

static void sortBounds(std::vector<uint64_t> &Bounds) {
  std::sort(Bounds.begin(), Bounds.end());
  Bounds.erase(std::unique(Bounds.begin(), Bounds.end()), Bounds.end());
}

OnChipSegments::OnChipSegments(const Recording &Of)
    : Covers(Of.Operands.size()) {
  std::vector<Ranges> Pieces(Covers.size());
  std::vector<uint64_t> Bounds;
  for (size_t Index = 0; Index != Covers.size(); ++Index) {
    const Operand &Each = Of.Operands[Index];
    if (Each.isGlobal() || Each.IsForeign || Each.Bytes.size() == 0)
      continue;
    Ranges &Own = Pieces[Index] = Each.Bytes.ranges();
    Covers[Index].IsExact = Each.IsExact && Own.size() <= MaxPieces;
    if (Own.size() > MaxPieces)
      Own = Ranges{Each.Bytes};
    for (Range &Piece : Own) {
      Bounds.push_back(Piece.Begin |= uint64_t(Each.Memory) << 32);
      Bounds.push_back(Piece.End |= uint64_t(Each.Memory) << 32);
    }
  }
  sortBounds(Bounds);
  Count = Bounds.size();

  auto IndexOf = [&](uint64_t Bound) -> uint32_t {
    return std::lower_bound(Bounds.begin(), Bounds.end(), Bound) -
           Bounds.begin();
  };
  for (size_t Index = 0; Index != Covers.size(); ++Index)
    for (Range Piece : Pieces[Index])
      Covers[Index].Runs.push_back({IndexOf(Piece.Begin), IndexOf(Piece.End)});
  for (const std::unique_ptr<Operation> &Op : Of.Operations) {
    uint64_t &Length = Lengths.emplace_back();
    for (uint32_t Index : Op->Operands)
      for (auto [First, End] : Covers[Index].Runs)
        Length += End - First;
  }
}

namespace {
/// What is summed up over the steps of one core.
struct Summary {
  uint64_t Digest = 0, Steps = 0, Segments = 0;
  bool IsOpaque = false;
  /// Where it first touches each allocation.
  std::vector<std::optional<uint64_t>> Origins;
};
} // namespace

std::vector<CoreClass> profile::classifyCores(const Recording &Of,
                                              const OnChipSegments &OnChip) {
  bool SeesAll = Of.Recorded.Statics.IsChecked && !Of.HasThreads;
  std::vector<CoreClass> Classes;
  DigestTable Known;
  for (const BlockRecord &Block : Of.Blocks) {
    std::array<Summary, MaxCoresPerBlock> Cores;
    for (Summary &Each : Cores)
      Each.Origins.resize(Of.Allocations.size());
    for (const Step &S : Block.Steps) {
      const Operation &Op = Of.operationOf(S);
      Summary &Sum = Cores[S.Core];
      Sum.Digest = Sum.Digest * 0x9E3779B97F4A7C15 + S.Op + 1;
      ++Sum.Steps;
      if (Op.Does != Role::Work)
        continue;
      Sum.Segments += OnChip.lengthOf(S.Op);
      Sum.IsOpaque |= Op.IsOfTile || Op.Traits & abi::MayBeOnMTE1;
      if (!Op.InGlobal)
        continue;
      std::optional<uint64_t> &Origin = Sum.Origins[Op.InGlobal->Allocation];
      Origin = Origin.value_or(S.Subject);
      Sum.Digest = mix(Sum.Digest, S.Subject - *Origin);
    }

    for (unsigned Core = 0; Core != Of.numCores(); ++Core) {
      const Summary &Sum = Cores[Core];
      uint64_t Digest = mix(Sum.Digest, uint64_t(Of.kindOf(Core)));
      if (uint32_t Index = Known.find(Digest); Index != DigestTable::Absent) {
        ++Classes[Index].Members;
        continue;
      }
      Known.add(Digest, Classes.size());
      Classes.push_back(
          {&Block.Steps, Core, 1,
           SeesAll && !Sum.IsOpaque &&
               Sum.Segments <= SegmentsPerStep * Sum.Steps + SpareSegments});
    }
  }
  return Classes;
}

GlobalSegments::GlobalSegments(const Recording &Of, const CoreClass &Core)
    : IsRevisited(Of.Allocations.size()) {
  std::vector<uint64_t> Reached(Of.Allocations.size());
  bool HasAny = false;
  Core.forEachStep([&](const Step &S, uint32_t) {
    const Operand *In = Of.operationOf(S).InGlobal;
    if (In && Of.Allocations[In->Allocation].IsWritten &&
        std::exchange(Reached[In->Allocation], S.Subject + In->Bytes.End) >
            S.Subject)
      IsRevisited[In->Allocation] = HasAny = true;
  });
  if (!HasAny)
    return;
  Core.forEachStep([&](const Step &S, uint32_t) {
    IsComplete &= Bounds.size() <= MaxGlobalBounds;
    if (const Operand *In = Of.operationOf(S).InGlobal; In && IsComplete)
      forEachPiece(*In, S.Subject, [&](Range Piece) {
        Bounds.push_back(Piece.Begin);
        Bounds.push_back(Piece.End);
      });
  });
  if (IsComplete)
    sortBounds(Bounds);
}
