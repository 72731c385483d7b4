//===- TileWriter.cpp - The steps of the library's tiles ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Profile/Steps/TileWriter.h"

using namespace asc;
using namespace asc::runtime;
using namespace asc::runtime::profile;

/// So many are enough to show how the pipes overlap.
static constexpr uint64_t MaxParts = 8;
/// The cube core is the first of its block.
static constexpr unsigned Cube = 0;

/// The share of \p Count that goes to \p Part of \p Parts.
static Range shareOf(uint64_t Count, uint64_t Part, uint64_t Parts) {
  return {Count * Part / Parts, Count * (Part + 1) / Parts};
}

void TileWriter::begin(const Instruction &Instr, const TileWork &Work) {
  Open = Work;
  Call = Instr;
  HasSpareSums = Work.HasSpareSums;
  IsSerial = !Work.PrefetchesOperands;
}

void TileWriter::load(const AccessEvent &Read, const Region &In,
                      bool BypassesCache) {
  FactorWork How = std::exchange(Next, {});
  if (How.Kept != 0) {
    std::deque<uint64_t> &Present = Kept[How.IsLeft];
    if (std::count(Present.begin(), Present.end(), Read.Bytes.Begin) != 0)
      return;
    Present.push_front(Read.Bytes.Begin);
    Present.resize(std::min<size_t>(Present.size(), How.Kept));
  }
  Loads.push_back({Read.Given, &In, BypassesCache, How});
}

Action TileWriter::actionOn(Pipe OnPipe) const {
  Action What(Call, Role::Work, OnPipe);
  What.IsOfTile = true;
  return What;
}

void TileWriter::addLoad(const Load &Whole, uint64_t Part, uint64_t Parts) {
  emu::Footprint Bytes = Whole.Bytes;
  auto &[Count, Stride] = Bytes.Dimensions[0];
  Range Own = shareOf(Count, Part, Parts);
  if (Own.size() == 0)
    return;
  Details More;
  More.Instructions =
      static_cast<double>(Whole.How.Copies * Own.size()) / Count;
  // A and B are asked for together, so only one of them is waited for.
  More.IsSerial = IsSerial && &Whole == &Loads.front();
  Count = Own.size();

  Operand Read;
  Read.Name = Bytes.Start.Name;
  Read.Bytes = Pattern(Bytes, {0, static_cast<uint64_t>(spanOf(Bytes).End)});
  Read.Size = Count * Bytes.PieceBytes;
  Read.BypassesCache = Whole.BypassesCache;
  // Whole rows of a matrix make one piece, but each copy cuts all of them.
  if (Whole.How.CutsPieces && Whole.How.Copies > 1)
    More.Cuts = Whole.How.Copies * (Read.Bytes.isContiguous() ? Count : 1);
  OperandSet On;
  On.add(Out.operand(Read, Whole.In));
  On.Address = Bytes.Start.Address + Own.Begin * Stride - Whole.In->Begin;
  Out.addWork(Cube, actionOn(Pipe::MTE2), On, &More);
}

void TileWriter::addMultiplies(const TileWork &Work, uint64_t Part,
                               uint64_t Parts) {
  Range Steps = shareOf(Work.Steps, Part, Parts);
  uint64_t Each = alignTo((Work.Whole.Depth + Work.Steps - 1) / Work.Steps,
                          DataBlockBytes * 8 / Work.Whole.ElementBits);
  ProductWork Own = Work.Whole;
  Own.Depth = std::min(Steps.End * Each, Own.Depth) -
              std::min(Steps.Begin * Each, Own.Depth);

  OperandSet Factors;
  for (auto [Memory, Lines] : {std::pair(Space::Level0A, Own.Rows),
                               std::pair(Space::Level0B, Own.Columns)}) {
    Operand Written;
    Written.Memory = Memory;
    Written.How = emu::Access::Write;
    Written.Size = alignTo(Lines, 16) * Own.Depth * Own.ElementBits / 8;
    Factors.clear();
    Factors.add(Out.operand(Written, nullptr));
    Details More;
    More.Instructions = static_cast<double>(Steps.size());
    More.IsSerial = Memory == Space::Level0A;
    Out.addWork(Cube, actionOn(Pipe::MTE1), Factors, &More);
  }
  Out.addHidden(Cube, Role::Post, Pipe::MTE1, Level1Free + Side);
  Out.addHidden(Cube, Role::Post, Pipe::MTE1, InLevel0);

  Details More;
  More.Instructions = static_cast<double>(Steps.size());
  More.IsSerial = IsSerial;
  More.Product = Own;
  Out.addHidden(Cube, Role::Await, Pipe::Matrix, InLevel0);
  Out.addWork(Cube, actionOn(Pipe::Matrix), {}, &More);
  Out.addHidden(Cube, Role::Post, Pipe::Matrix, Level0Free + Side);
}

void TileWriter::end() {
  if (!Open)
    return;
  TileWork Work = *Open;
  uint64_t Parts = std::min(Work.Steps, MaxParts);
  for (uint64_t Part = 0; Part != Parts; ++Part, Side ^= 1) {
    Out.addHidden(Cube, Role::Await, Pipe::MTE2,
                  Level1Free + (IsSerial ? Side ^ 1 : Side));
    for (const Load &Each : Loads)
      addLoad(Each, Part, Parts);
    Out.addHidden(Cube, Role::Post, Pipe::MTE2, InLevel1);
    Out.addHidden(Cube, Role::Await, Pipe::MTE1, InLevel1);
    Out.addHidden(Cube, Role::Await, Pipe::MTE1, Level0Free + Side);
    addMultiplies(Work, Part, Parts);
  }
  Open.reset();
  Loads.clear();
  Next = {};
}
