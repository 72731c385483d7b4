//===- ThreadBatches.cpp - Plain accesses of threads, in bulk -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Threads/ThreadBatches.h"
#include "Support/Bitmap.h"

#include <algorithm>
#include <utility>

using namespace asc;
using namespace asc::runtime;

/// The observers are asked about so many bytes at a time, and so many of their
/// answers are kept.
static constexpr uint64_t AskedBytes = uint64_t{16} << 20;
static constexpr size_t MaxAnswers = 16;

static Range unifiedBytesOf(const Core &C) {
  auto Base = reinterpret_cast<uint64_t>(C.base(Space::Unified));
  return {Base, Base + C.size(Space::Unified)};
}

ThreadBatches::ThreadBatches(Core &Watched, const Instruction &Caller,
                             std::vector<Observer *> Asked, Observer &Model)
    : Watched(Watched), Caller(Caller), Asked(std::move(Asked)), Model(Model),
      Unified(unifiedBytesOf(Watched)) {}

/// The iterations of the \p Call of threads, as they are seen from a line of
/// those threads, in any iteration of their own loops.
static abi::Iterations seenFrom(const abi::Site *Where,
                                const Instruction &Call) {
  uint64_t Own = 0;
  for (; Where && Where != Call.Where; Where = Where->Caller)
    Own += Where->Loops;
  abi::Iterations When{};
  for (uint64_t Depth = Own; Depth < abi::Iterations::Depth; ++Depth)
    When.Begun[Depth] = Call.When.Begun[Depth - Own];
  return When;
}

/// Calls \p Use with an access of the host's \p Bytes.
template <typename Function>
void ThreadBatches::withEvent(Range Bytes, bool Writes, const abi::Site *Where,
                              Function Use) {
  InstructionScope As({Writes ? "store" : "load", Where ? Where : Caller.Where,
                       emu::instruction().Number, Pipe::Vector, 0,
                       seenFrom(Where, Caller)});
  Space Memory = Unified.meets(Bytes) ? Space::Unified : Space::Global;
  if (Memory == Space::Unified)
    Bytes = {Bytes.Begin - Unified.Begin, Bytes.End - Unified.Begin};
  emu::Footprint Given{{Bytes.Begin, "*", Memory}, Bytes.size()};
  Use(AccessEvent{emu::instruction(), Watched, Watched, Given, Memory, Bytes,
                  Writes ? emu::Access::Write : emu::Access::Read,
                  /*InThread=*/true});
}

uint64_t ThreadBatches::canWaitUntil(uint64_t Address, bool Writes,
                                     const abi::Site *Where) {
  Ranges &Known = Clear[Writes];
  for (Range Answer : Known)
    if (Answer.Begin <= Address && Address + 64 <= Answer.End)
      return Answer.End;

  Range Answer{Address, Address + 1};
  uint64_t Most = Unified.meets(Answer) ? Unified.End - Address : AskedBytes;
  if (Address < Unified.Begin)
    Most = std::min(Most, Unified.Begin - Address);
  withEvent(Answer, Writes, Where, [&](const AccessEvent &First) {
    uint64_t Begin = First.Bytes.Begin, End = Begin + Most;
    for (Observer *O : Asked)
      if (End > Begin)
        End = O->canWaitUntil(First, End);
    Answer.End = Address + (std::max(Begin, End) - Begin);
  });
  if (Answer.size() > 64) {
    if (Known.size() == MaxAnswers)
      Known.pop_back();
    Known.insert(Known.begin(), Answer);
  }
  return Answer.End;
}

void ThreadBatches::collect(const Line &Old, bool Writes) {
  if (Old.Touched == 0)
    return;
  auto &All = Collected[Writes];
  auto Own = std::find_if(All.begin(), All.end(), [&](const auto &Each) {
    return Each.first == Old.Where;
  });
  ByteSet &Bytes =
      (Own != All.end() ? *Own : All.emplace_back(Old.Where, ByteSet())).second;
  forEachRun(Old.Index * 64, Old.Touched, [&](Range Run) { Bytes.add(Run); });
}

void ThreadBatches::replace(Line &Old, uint64_t Index, bool Writes,
                            const abi::Site *Where) {
  collect(Old, Writes);
  uint64_t Begin = Index * 64;
  uint64_t End = std::min(canWaitUntil(Begin, Writes, Where), Begin + 64);
  Old = {Index, Where, End == Begin ? 0 : bitsOf({Begin, End}), 0};
}

void ThreadBatches::show() {
  for (bool Writes : {false, true}) {
    for (Line &Each : Lines[Writes])
      if (Each.Index != 0)
        collect(std::exchange(Each, {}), Writes);
    Clear[Writes].clear();
    auto Show = [&](const AccessEvent &T) {
      for (Observer *O : Asked)
        O->onAccess(T);
      Model.onAccess(T);
    };
    for (const auto &OfSite : std::exchange(Collected[Writes], {}))
      OfSite.second.forEachPiece(
          [&](Range Piece) { withEvent(Piece, Writes, OfSite.first, Show); });
  }
}
