//===- PolledCopies.cpp - Copies in a loop that waits ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Signals/PolledCopies.h"
#include "Support/Bitmap.h"

using namespace asc;
using namespace asc::runtime;

/// So many copies are followed at once.
static constexpr size_t MaxOpen = 256;

static Ranges placesOf(const AccessEvent &T) {
  uint64_t Offset = static_cast<uint64_t>(T.Memory) << 32;
  Ranges Places = T.Bytes.ranges();
  for (Range &Each : Places)
    Each = {Each.Begin + Offset, Each.End + Offset};
  return Places;
}

static void unite(Ranges &Into, const Ranges &More) {
  Into.insert(Into.end(), More.begin(), More.end());
  normalize(Into);
}

/// An instruction's operands are shown in any order, so what it writes is known
/// only when the next begins.
void PolledCopies::beginInstruction(uint64_t Next) {
  if (std::exchange(Number, Next) == Next)
    return;
  for (Entry &Each : Open)
    if (std::exchange(Each.IsSource, false))
      unite(Each.Holders, Written);
    else if (!Written.empty())
      Each.Holders = subtract(Each.Holders, Written);
  Written.clear();
}

void PolledCopies::decide(size_t Index, PolledCopy::Verdict Is) {
  Entry Decided = std::move(Open[Index]);
  Open.erase(Open.begin() + static_cast<long>(Index));
  Decided.Is = Is;
  if (Is == PolledCopy::Flag)
    LatestFlag = Decided.Instr.Number;
  Verdicts.publish(Decided);
}

void PolledCopies::add(const AccessEvent &T, int32_t Epoch,
                       const Clock &Since) {
  beginInstruction(T.Instr.Number);
  Entry New{{&T.By, T.Instr, T.Given, T.Bytes, Epoch, Since}};
  New.IsSource = true;
  // What a failed try has read may be stale, but the last try replaces it.
  for (size_t Index = Open.size(); Index-- != 0;)
    if (Entry &Old = Open[Index]; Old.IsInLoop && Old.Bytes == T.Bytes &&
                                  Old.Instr.Where == T.Instr.Where) {
      New.Holders = std::move(Old.Holders);
      decide(Index, PolledCopy::Unused);
    }
  if (Open.size() == MaxOpen)
    decide(0, Open[0].IsInLoop && !Open[0].Holders.empty() ? PolledCopy::Flag
              : Open[0].IsUsed ? PolledCopy::Data
                               : PolledCopy::Unused);
  Open.push_back(std::move(New));
}

void PolledCopies::addValues(const Instruction &Copy,
                             const ResultEvent &Piece) {
  if (Open.empty() || Open.back().Instr.Number != Copy.Number)
    return;
  forEach64(Piece.Bytes, [&](Range Part) {
    Open.back().Found[Part.Begin / 64].set(
        Part, Piece.Values + (Part.Begin - Piece.Bytes.Begin));
  });
}

void PolledCopies::follow(const AccessEvent &T) {
  // A plain load or store has the number of the call before it.
  beginInstruction(T.isScalar() ? 0 : T.Instr.Number);
  Ranges Places = placesOf(T);
  if (T.writes() && !T.isScalar())
    unite(Written, Places);
  if (T.How == emu::Access::Write)
    return;
  for (size_t Index = 0; Index != Open.size();) {
    Entry &Each = Open[Index];
    bool IsRead = !intersect(Each.Holders, Places).empty();
    if (IsRead && T.isScalar() && T.By.testsForEndOfWait()) {
      decide(Index, PolledCopy::Flag);
      continue;
    }
    Each.IsUsed |= IsRead;
    Each.IsSource |= IsRead && !T.isScalar();
    ++Index;
  }
  decideThoseAfterLoop();
}

void PolledCopies::advance(const Clock &Heard) {
  for (Entry &Each : Open)
    if (Each.Instr.Number >= LatestFlag)
      Each.Since.join(Heard);
}

void PolledCopies::decideThoseAfterLoop() {
  for (size_t Index = 0; Index != Open.size();)
    if (const Entry &Each = Open[Index];
        !Each.IsInLoop &&
        (Each.IsUsed || (Each.Holders.empty() && !Each.IsSource)))
      decide(Index, Each.IsUsed ? PolledCopy::Data : PolledCopy::Unused);
    else
      ++Index;
}

void PolledCopies::leaveLoop() {
  // If the flag has come to the condition by a way that is not followed, such
  // as a scalar store, then any copy may have brought it.
  bool HasFlag = LatestFlag != 0;
  for (size_t Index = 0; Index != Open.size();)
    if (std::exchange(Open[Index].IsInLoop, false) && !HasFlag)
      decide(Index, PolledCopy::Flag);
    else
      ++Index;
  LatestFlag = 0;
  decideThoseAfterLoop();
}
