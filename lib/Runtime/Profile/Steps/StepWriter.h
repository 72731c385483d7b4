//===- StepWriter.h - Adds steps to a block's record ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_PROFILE_STEPS_STEPWRITER_H
#define ASC_LIB_RUNTIME_PROFILE_STEPS_STEPWRITER_H

#include "Profile/Steps/Recording.h"

namespace asc::runtime::profile {

/// What tells a block's signals apart.
struct SignalKey {
  Link Through;
  /// The core that waits.
  unsigned Core;
  uint64_t Id;
};

/// The operands of one step.
struct OperandSet {
  static constexpr unsigned Capacity = 48;

  std::array<uint32_t, Capacity> Indices;
  unsigned Count = 0;
  uint64_t Digest = 0;
  /// The offset of the one in GM, if any.
  std::optional<uint64_t> Address;

  void add(uint32_t Index) {
    Indices[Count++] = Index;
    Digest = mix(Digest, Index);
  }
  void clear() {
    Count = 0;
    Digest = 0;
    Address.reset();
  }
};

/// It remembers what the launch's recording knows already, so that only what is
/// new takes the lock.
class StepWriter {
public:
  StepWriter(Recording &Into, BlockRecord &Record)
      : Into(Into), Record(Record) {}
  ~StepWriter();
  StepWriter(const StepWriter &) = delete;
  StepWriter &operator=(const StepWriter &) = delete;

  /// The index of the operand with the \p Digest, which \p Make can make. \p In
  /// is its allocation, if it is in GM.
  template <typename Function>
  uint32_t operand(uint64_t Digest, const Region *In, Function Make) {
    uint32_t Index = Operands.find(Digest);
    if (Index == DigestTable::Absent)
      Operands.add(Digest, Index = Into.add(Digest, Make(), In));
    return Index;
  }
  uint32_t operand(const Operand &New, const Region *In);

  size_t numSteps() const { return Record.Steps.size(); }
  [[gnu::always_inline]] void append(Step New) {
    if (Record.Steps.size() != Record.Steps.capacity() || grow())
      Record.Steps.push_back(New);
  }
  void addWork(unsigned Core, const Action &What, const OperandSet &On,
               const Details *More = nullptr) {
    uint32_t Op = operation(What, &On, More);
    append({Op, Core, On.Address.value_or(0)});
  }
  Step syncStep(unsigned Core, const Action &What, uint64_t Subject = 0,
                const Details *More = nullptr) {
    return {operation(What, nullptr, More), Core, Subject};
  }
  void addSync(unsigned Core, const Action &What, uint64_t Subject) {
    append(syncStep(Core, What, Subject));
  }
  /// Adds a Post or an Await that the user has not written.
  void addHidden(unsigned Core, Role Does, Pipe OnPipe, uint64_t Id,
                 double Lead = 0);

  uint32_t signal(const SignalKey &Key) {
    uint64_t Digest = mix(Key.Id, Key.Core << 8 | uint8_t(Key.Through));
    uint32_t Index = Signals.find(Digest);
    if (Index == DigestTable::Absent)
      Signals.add(Digest, Index = Record.NumSignals++);
    return Index;
  }

private:
  static uint64_t digestOf(const Details &More);
  uint32_t addOperation(uint64_t Digest, const Action &What,
                        const OperandSet *On, const Details *More);
  bool grow();

  [[gnu::always_inline]] uint32_t
  operation(const Action &What, const OperandSet *On, const Details *More) {
    static_assert(std::has_unique_object_representations_v<Action>);
    auto Words = __builtin_bit_cast(std::array<uint64_t, 3>, What);
    uint64_t Digest =
        mix(mix(Words[0], Words[1]),
            Words[2] ^ (On ? On->Digest : 0) ^ (More ? digestOf(*More) : 0));
    uint32_t Index = Operations.find(Digest);
    return Index != DigestTable::Absent ? Index
                                        : addOperation(Digest, What, On, More);
  }

  Recording &Into;
  BlockRecord &Record;
  /// The steps that Recording::NumSteps includes.
  size_t Counted = 0;
  DigestTable Operands, Operations, Signals;
};

/// The ids of the hidden signals.
enum HiddenSignal : uint8_t {
  /// These two are a unit flag's. The second is one for each half of L0C.
  SumsReady = 0,
  SumsTaken = 1,
  /// These two are between the parts of a tile.
  InLevel1 = 3,
  InLevel0,
  /// These are one for each of two buffers.
  Level1Free = 5,
  Level0Free = 7,
};

} // namespace asc::runtime::profile

#endif // ASC_LIB_RUNTIME_PROFILE_STEPS_STEPWRITER_H
