//===- FastPath.cpp - The commonest accesses of SIMT threads --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Threads/FastPath.h"
#include "Core/Launch.h"

using namespace asc;
using namespace asc::runtime;

std::unique_ptr<FastPath> FastPath::create(Core &Watched,
                                           const Instruction &Caller) {
  FastPathModel *Model = nullptr;
  FastPathChecker *Checker = nullptr;
  std::vector<Observer *> Others;
  for (Observer *Each : Watched.TheBlock.Observers.of(Topic::Elements)) {
    if (auto *AsChecker = dynamic_cast<FastPathChecker *>(Each))
      Checker = AsChecker->watches(Watched) ? AsChecker : Checker;
    else if (auto *AsModel = dynamic_cast<FastPathModel *>(Each))
      Model = AsModel;
    else
      Others.push_back(Each);
  }
  if (!Model || !Checker)
    return nullptr;
  return std::make_unique<FastPath>(
      Watched, *Model, *Checker,
      Others.empty()
          ? nullptr
          : std::make_unique<ThreadBatches>(Watched, Caller, std::move(Others),
                                            dynamic_cast<Observer &>(*Model)));
}

FastPath::FastPath(Core &Watched, FastPathModel &Model,
                   FastPathChecker &Checker,
                   std::unique_ptr<ThreadBatches> Batches)
    : Watched(Watched), Model(Model), Checker(Checker),
      Batches(std::move(Batches)),
      UnifiedBase(reinterpret_cast<uint64_t>(Watched.base(Space::Unified))),
      UnifiedBytes(Watched.size(Space::Unified)),
      Variables(Watched.TheLaunch.Statics.OnChip) {}

FastPath::~FastPath() {
  for (const auto &OfKind : Lines)
    for (const Line &Each : OfKind)
      passOn(Each.Touched);
  passOnAll();
}

void FastPath::passOn(const Touch &Old) {
  if (!Old.Into)
    return;
  Replaced[NumReplaced++] = Old;
  if (NumReplaced == std::size(Replaced))
    passOnAll();
}

void FastPath::passOnAll() {
  for (unsigned Index = 0; Index != NumReplaced; ++Index)
    Replaced[Index].Into->set(Replaced[Index].Word, Replaced[Index].Bits);
  NumReplaced = 0;
}

bool FastPath::takeNewLine(uint64_t Address, uint64_t Bytes, uint32_t Flags,
                           const abi::Site *Where) {
  bool Writes = Flags & abi::AccessWrites;
  Line &Own = lineFor(Address, Writes);
  // Several lines of the source may take turns at the same bytes.
  if (Own.Batch && Own.Index == Address / 64 &&
      !Own.Batch->isFor(Own.Index, Where)) {
    Own.Batch = &Batches->lineFor(Own.Index, Writes, Where);
    if (takeGlobal</*HasBatches=*/true>(Address, Bytes, Flags, Where))
      return true;
  }
  for (const Allocation &In : RecentAllocations[Writes]) {
    uint64_t Offset = Address - In.Begin;
    if (Offset >= In.Size)
      continue;
    if (Bytes > In.Size - Offset || Bytes > 64 - Address % 64)
      return false;
    // Only an allocation has bitmaps, and it starts at a page.
    uint64_t Start = Address - Address % 64;
    FastPathChecker::Note *Notes = Checker.notesOn(Start);
    uint64_t Bits = bitsOf({Address, Address + Bytes});
    uint64_t Ready = UINT64_MAX;
    if (Start < In.Begin || Start + 64 > In.Begin + In.Size)
      Ready = bitsOf(
          Range{Start, Start + 64}.clippedTo({In.Begin, In.Begin + In.Size}));
    ThreadBatches::Line *Batch =
        Batches ? &Batches->lineFor(Address / 64, Writes, Where) : nullptr;
    if (Batch && !Batch->add(Bits))
      return false;
    if (In.Defined) {
      uint64_t *Word = In.Defined + Offset / 64;
      Ready &= __atomic_load_n(Word, __ATOMIC_RELAXED);
      if (Bits & ~Ready) {
        if (!Writes)
          return false;
        __atomic_fetch_or(Word, Bits, __ATOMIC_RELAXED);
      }
    }
    if (Own.Index != Address / 64) {
      passOn(Own.Touched);
      Own = {Address / 64, 0, {In.Touched, Offset / 64, 0}, Notes, nullptr};
    }
    Own.Ready = Ready;
    Own.Batch = Batch;
    Own.Touched.Bits |= Bits;
    show(Own, Address, Bytes, Writes, Where);
    return true;
  }
  return false;
}

void FastPath::learn(uint64_t Address, bool Writes) {
  auto &Recent = RecentAllocations[Writes];
  if (isInUnified(Address))
    Defined = Model.definedBytesOfUB(Watched);
  else if (std::any_of(std::begin(Recent), std::end(Recent),
                       [&](const Allocation &In) {
                         return Address - In.Begin < In.Size;
                       }))
    return;
  else if (const Region *R = Watched.TheLaunch.findRegion(Address))
    Recent[NextAllocation[Writes]++ % std::size(Recent)] = {
        R->Begin, R->Size, Model.definedBytesOf(*R),
        Model.touchedBytesOf(*R,
                             Writes ? emu::Access::Write : emu::Access::Read)};
}
