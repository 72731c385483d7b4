//===- NonFiniteValues.h - How NaNs and infinities spread -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Kernels make such values in padding, and on purpose, so making one is no
// fault yet. Each is followed from the operation that has made it from finite
// operands, until it is written to GM. Observers are shown an access before it
// is made, so a result is examined when the next event comes.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_NONFINITEVALUES_H
#define ASC_LIB_RUNTIME_MODELS_NONFINITEVALUES_H

#include "Core/Replay.h"
#include "Models/Findings.h"
#include "Models/NonFiniteOrigins.h"

namespace asc::runtime {

/// A value that has an origin has reached GM, outside any workspace.
struct NonFiniteEscape {
  const NonFiniteOrigin &Cause;
  Core &By;
  const Instruction &Store;
  Range Bytes;
  double Value;
};

class NonFiniteValues : public Observer {
public:
  explicit NonFiniteValues(Block &Watched);

  void onAccess(const AccessEvent &T) override;
  void onValues(Core &By, const Instruction &Instr,
                const ValueEvent &Event) override;
  void onThreads(Core &, const ThreadEvent &) override { settle(); }
  void onReturn(Core &) override { settle(); }

  const Findings<NonFiniteEscape> &escapes() const { return Escapes; }

private:
  /// The elements of one operand, in the order of their addresses.
  struct Input {
    struct NonFinite {
      Origin From;
      /// Null unless it is in an on-chip memory.
      char *Address;
    };

    const char *Name;
    abi::FloatType Type;
    std::vector<double> Values;
    std::map<size_t, NonFinite> NonFinites;
  };

  struct Output {
    emu::Operand Start;
    Space Memory;
    Ranges Bytes;
    /// The host address of offset 0 of its memory.
    uint64_t Base;
    /// Of on-chip bytes.
    Snapshot Before;
  };

  /// One element of an Output that is not finite.
  struct Result {
    const Output *In;
    abi::FloatType Type;
    char *Address;
    double Value;
    /// Its index among so many elements.
    size_t Index, Count;
  };

  /// What an instruction has read and written so far.
  struct Step {
    Core *By = nullptr;
    Instruction Instr{};
    std::vector<Input> Inputs;
    std::vector<Output> Outputs;
    /// It may make what is in none of its inputs, as a copy cannot.
    bool Computes = false, Reorders = false;
    bool TouchesGlobal = false;
    /// The type of the values with origins that it has read as mere bits.
    abi::FloatType Carried = abi::FloatType::None;
    /// It is a store of registers, or of a scalar in this lane.
    bool IsStore = false;
    std::optional<uint64_t> Lane;
  };

  void enter(Core &By, const Instruction &Instr, bool IsWhole);
  OriginsInMemory *originsIn(Space Memory, uint64_t Address);
  Input read(const AccessEvent &T);
  std::vector<Result> results() const;
  std::optional<Origin> originInShare(size_t Index, size_t Count) const;
  std::optional<Origin> originOfAny(std::optional<int> Kind) const;
  Origin makeOrigin(double Value, size_t Index, size_t Count,
                    const char *ResultName,
                    std::optional<uint64_t> Element) const;
  Origin makeOrigin(const Result &Made) const;
  std::vector<bool> staysNonFinite(const std::vector<Result> &Results,
                                   const std::function<void()> &Again,
                                   bool KeepsOrigins) const;
  std::vector<Origin> originsOf(const std::vector<Result> &Results,
                                const std::function<void()> *Again) const;
  void settle(const std::function<void()> *Again = nullptr);

  Block &Watched;
  OriginsInMemory OnChip;
  OriginsInRegisters InRegisters;
  Step Current;
  Findings<NonFiniteEscape> Escapes;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_NONFINITEVALUES_H
