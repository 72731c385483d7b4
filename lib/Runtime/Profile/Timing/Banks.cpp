//===- Banks.cpp - Conflicts in the banks of UB ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Profile/Timing/Banks.h"

using namespace asc;
using namespace asc::runtime;
using namespace asc::runtime::profile;

using OperandList = std::vector<const Operand *>;

namespace {
/// The rows that one repeat reads, or those that it writes.
class Rows {
public:
  explicit Rows(const BankLayout &Banks) : Banks(&Banks) {}

  void add(const Operand &Of, uint64_t Repeat);

  /// How many cycles they take if a group serves \p PerGroup in each.
  Conflict worst(unsigned PerGroup) const;
  /// Two operands that use one bank, here and in \p Other.
  Conflict sharedWith(const Rows &Other) const;

private:
  static constexpr unsigned MaxBanks = 48, MaxRows = 32;

  struct Use {
    unsigned Count = 0;
    const Operand *First = nullptr, *Last = nullptr;
  };

  const BankLayout *Banks;
  std::array<Use, MaxBanks> ByGroup, ByBank;
  std::array<uint64_t, MaxRows> Seen{};
  unsigned NumSeen = 0;
};
} // namespace

void Rows::add(const Operand &Of, uint64_t Repeat) {
  for (unsigned Left = Of.Blocks; Left != 0 && Repeat < Of.Repeats;
       Left &= Left - 1) {
    uint64_t Row = (Of.Start + Repeat * Of.RepeatStride +
                    __builtin_ctz(Left) * Of.BlockStride) /
                   DataBlockBytes;
    // One access to a row serves all who want it.
    if (NumSeen == MaxRows ||
        std::count(Seen.begin(), Seen.begin() + NumSeen, Row) != 0)
      continue;
    Seen[NumSeen++] = Row;
    for (Use *In : {&ByGroup[Banks->groupOf(Row)], &ByBank[Banks->bankOf(Row)]})
      *In = {In->Count + 1, In->First ? In->First : &Of, &Of};
  }
}

Conflict Rows::worst(unsigned PerGroup) const {
  Conflict Result;
  auto Consider = [&](const Use &In, unsigned Cycles) {
    if (Cycles > Result.Cycles)
      Result = {static_cast<double>(Cycles), In.First, In.Last};
  };
  for (const Use &In : ByGroup)
    Consider(In, (In.Count + PerGroup - 1) / PerGroup);
  for (const Use &In : ByBank)
    Consider(In, In.Count);
  return Result;
}

Conflict Rows::sharedWith(const Rows &Other) const {
  for (unsigned Bank = 0; Bank != MaxBanks; ++Bank)
    if (ByBank[Bank].Count != 0 && Other.ByBank[Bank].Count != 0)
      return {Banks->ReadBehindWrite, ByBank[Bank].First,
              Other.ByBank[Bank].First};
  return {};
}

/// The worst that holds up \p Repeat, with the cycles that it then takes.
static Conflict worstIn(uint64_t Repeat, const OperandList &Operands,
                        const BankLayout &Banks) {
  Rows Read(Banks), Written(Banks), WrittenBefore(Banks);
  for (const Operand *Each : Operands) {
    (Each->writes() ? Written : Read).add(*Each, Repeat);
    if (Each->writes() && Repeat != 0)
      WrittenBefore.add(*Each, Repeat - 1);
  }
  return std::max(
      {Read.worst(Banks.ReadsPerGroup), Written.worst(1),
       Read.sharedWith(WrittenBefore)},
      [](const Conflict &A, const Conflict &B) { return A.Cycles < B.Cycles; });
}

Conflict profile::conflictOf(const OperandList &Operands, double Usual,
                             const BankLayout &Banks) {
  Conflict Result;
  if (Banks.Groups == 0)
    return Result;
  if (Banks.ReadBehindWrite == 0 && Operands.size() > 1) {
    for (const Operand *Each : Operands)
      if (Conflict Own = conflictOf({Each}, Usual, Banks);
          Own.Cycles > Result.Cycles)
        Result = Own;
    return Result;
  }

  uint64_t Repeats = 0;
  for (const Operand *Each : Operands)
    Repeats = std::max(Repeats, Each->Repeats);
  // The pattern recurs after at most as many repeats as there are groups.
  uint64_t Sampled = std::min<uint64_t>(Repeats, Banks.Groups + 1);
  for (uint64_t Repeat = 0; Repeat != Sampled; ++Repeat) {
    Conflict Worst = worstIn(Repeat, Operands, Banks);
    if (Worst.Cycles <= std::max(Usual, 1.0))
      continue;
    uint64_t Times =
        Repeat == 0 ? 1 : (Repeats - 1 - Repeat) / Banks.Groups + 1;
    Result = {Result.Cycles + (Worst.Cycles - Usual) * Times, Worst.First,
              Worst.Second};
  }
  return Result;
}
