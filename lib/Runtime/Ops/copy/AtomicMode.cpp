//===- AtomicMode.cpp - Copies that combine with GM -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Blocks run on several host threads, and scalar atomics may meet a copy at
// one address, so each word is changed by an atomic of the host.
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/copy/AtomicMode.h"
#include "Core/Launch.h"
#include "asc/emu/numeric/Arithmetic.h"

#include <cstring>

using namespace asc;
using namespace asc::runtime;

namespace {
struct AtomicRegister : State {
  void finish() override;

  /// The call that last had the mode in hand.
  Instruction LastUse{};
  emu::AtomicMode Mode;
  emu::StoreAtomicMode OfStores{};
};
} // namespace

void AtomicRegister::finish() {
  if (Mode.Type == emu::AtomicType::None ||
      !Core::current().TheLaunch.Statics.IsChecked)
    return;
  InstructionScope As(LastUse);
  emu::warn(emu::Fault::EventMisuse,
            "the atomic mode is still on when the kernel ends\n"
            "a later kernel with neither a TPipe nor InitSocState would "
            "inherit it; call SetAtomicNone");
}

emu::AtomicMode &emu::atomicMode() {
  auto &Register = Core::current().States.get<AtomicRegister>();
  Register.LastUse = instruction();
  return Register.Mode;
}

emu::StoreAtomicMode &emu::storeAtomicMode() {
  return Core::current().States.get<AtomicRegister>().OfStores;
}

emu::Destination::Destination(const Footprint &Bytes)
    : Mode(isOnChip(Bytes.Start.Memory)
               ? AtomicMode()
               : Core::current().States.get<AtomicRegister>().Mode),
      Start(access(Bytes, isAtomic() ? Access::Update : Access::Write)) {}

/// Combines as many elements as fill a \p Word, in one indivisible step.
template <typename T, typename Op, typename Word>
static void combineWord(char *To, const char *From) {
  using Vector = emu::Lanes<emu::Stored<T>, sizeof(Word) / sizeof(T)>;
  Vector Values;
  std::memcpy(&Values, From, sizeof(Word));
  auto *Cell = reinterpret_cast<Word *>(To);
  Word Old = __atomic_load_n(Cell, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(
      Cell, &Old,
      __builtin_bit_cast(
          Word, emu::compute<T>(Op(), __builtin_bit_cast(Vector, Old), Values)),
      /*weak=*/true, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED)) {
  }
}

template <typename T, typename Op>
static void combineAll(char *To, const char *From, uint64_t Bytes) {
  using Element =
      std::conditional_t<sizeof(T) == 4, uint32_t,
                         std::conditional_t<sizeof(T) == 2, uint16_t, uint8_t>>;
  if ((reinterpret_cast<uint64_t>(To) | Bytes) % sizeof(T) != 0)
    emu::fail(emu::Fault::Misaligned,
              "writes parts of elements, while the atomic mode is on for "
              "%zu-byte elements",
              sizeof(T));
  for (const char *End = To + Bytes; To != End;) {
    bool IsWhole = reinterpret_cast<uint64_t>(To) % 8 == 0 && End - To >= 8;
    if (IsWhole)
      combineWord<T, Op, uint64_t>(To, From);
    else
      combineWord<T, Op, Element>(To, From);
    To += IsWhole ? 8 : sizeof(T);
    From += IsWhole ? 8 : sizeof(T);
  }
}

template <typename T>
static void combineAs(emu::AtomicOperation Operation, char *To,
                      const char *From, uint64_t Bytes) {
  switch (Operation) {
  case emu::AtomicOperation::Add:
    return combineAll<T, emu::WrappingAdd>(To, From, Bytes);
  case emu::AtomicOperation::Max:
    return combineAll<T, emu::Max>(To, From, Bytes);
  case emu::AtomicOperation::Min:
    return combineAll<T, emu::Min>(To, From, Bytes);
  }
}

void emu::Destination::combine(char *To, const char *From,
                               uint64_t Bytes) const {
  // In the order of AtomicType, after None.
  static constexpr decltype(&combineAs<float>) ByType[] = {
      combineAs<float>,   combineAs<half>,   combineAs<int16_t>,
      combineAs<int32_t>, combineAs<int8_t>, combineAs<bfloat16_t>};
  ByType[static_cast<size_t>(Mode.Type) - 1](Mode.Operation, To, From, Bytes);
}
