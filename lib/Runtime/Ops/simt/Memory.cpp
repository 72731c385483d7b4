//===- Memory.cpp - How SIMT threads share memory -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Blocks run on several host threads, so an atomic of the chip is an atomic of
// the host.
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/simt/Memory.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Threads/Threads.h"

#include <cstring>
#include <type_traits>

using namespace asc;
using namespace asc::runtime;
using emu::Access;
using emu::Fault;
using emu::Update;

/// The host address of the \p Bytes bytes at \p Address. In pure SIMT code a
/// pointer's type does not say where it points, so that is checked here.
static char *reach(const emu::Operand &Address, uint32_t Bytes, Access How,
                   bool MayBeInUB, bool IsSum = false) {
  emu::Operand Start = resolve(Core::current(), Address);
  if (Start.Memory != Space::Global &&
      (Start.Memory != Space::Unified || !MayBeInUB))
    failAt(Start, Fault::ArgumentRange,
           format("'%s' points to %s; it must point into %s", Start.Name,
                  describeAddress(Start).c_str(),
                  MayBeInUB ? "GM or UB" : "GM"));

  uint8_t Traits = abi::IsVolatile | (IsSum ? abi::IsSum : 0) |
                   (How == Access::Write ? abi::HasCachePolicy : 0);
  char *Host = emu::accessAs(Traits, {Start, Bytes}, How);
  if (Start.Address % Bytes != 0)
    failMisaligned(Start, Bytes);
  return Host;
}

/// Calls \p Visit with each offset of \p Bytes aligned bytes at which a word
/// starts, and a word of that type. Cores signal through such bytes, and memcpy
/// may store one twice, which would undo the receiver's answer.
template <typename Visitor>
static void forEachWord(uint32_t Bytes, Visitor Visit) {
  if (Bytes == 1)
    Visit(0, uint8_t{});
  else if (Bytes == 2)
    Visit(0, uint16_t{});
  else if (Bytes == 4)
    Visit(0, uint32_t{});
  else
    for (uint32_t At = 0; At < Bytes; At += sizeof(uint64_t))
      Visit(At, uint64_t{});
}

void emu::loadGlobal(const Operand &Address, void *Value, uint32_t Bytes) {
  if (ThreadBlock *Threads = ThreadBlock::running())
    Threads->meetIfInStep(/*ForAtomic=*/false);
  const char *Host = reach(Address, Bytes, Access::Read, /*MayBeInUB=*/false);
  __asc_poll(Host, Bytes, nullptr);
  forEachWord(Bytes, [&](uint32_t At, auto Word) {
    Word = __atomic_load_n(reinterpret_cast<const decltype(Word) *>(Host + At),
                           __ATOMIC_ACQUIRE);
    std::memcpy(static_cast<char *>(Value) + At, &Word, sizeof(Word));
  });
}

void emu::storeGlobal(const Operand &Address, const void *Value,
                      uint32_t Bytes) {
  char *Host = reach(Address, Bytes, Access::Write, /*MayBeInUB=*/false);
  forEachWord(Bytes, [&](uint32_t At, auto Word) {
    std::memcpy(&Word, static_cast<const char *>(Value) + At, sizeof(Word));
    __atomic_store_n(reinterpret_cast<decltype(Word) *>(Host + At), Word,
                     __ATOMIC_RELEASE);
  });
}

void emu::fenceBlock() {
  if (ThreadBlock *Threads = ThreadBlock::running())
    Threads->fence(ThreadEvent::BlockFence);
}

void emu::fenceDevice() {
  if (ThreadBlock *Threads = ThreadBlock::running())
    Threads->fence(ThreadEvent::DeviceFence);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

uint64_t emu::originOf(Space Memory) {
  if (Memory == Space::Generic)
    return ThreadBlock::running()->stackBase();
  return isOnChip(Memory)
             ? reinterpret_cast<uint64_t>(Core::current().base(Memory))
             : 0;
}

bool emu::pointsInto(Space Memory, const void *Pointer) {
  // No memory lies this close to a null pointer.
  constexpr uint64_t Unmapped = 1 << 16;
  auto Address = reinterpret_cast<uint64_t>(Pointer);
  return Address >= Unmapped &&
         resolve(Core::current(), {Address, "ptr", Space::Generic}).Memory ==
             Memory;
}

/// The unsigned integer that is as large as \p T.
template <typename T>
using Word =
    std::conditional_t<sizeof(T) == 2, uint16_t,
                       std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>;

template <typename T> static Word<T> bitsOf(T Value) {
  return __builtin_bit_cast(Word<T>, Value);
}

template <typename T> static T combineIntegers(Update How, T Old, T Value) {
  switch (How) {
  case Update::Add:
    return bitsOf(Old) + bitsOf(Value);
  case Update::Subtract:
    return bitsOf(Old) - bitsOf(Value);
  case Update::Maximum:
    return Old < Value ? Value : Old;
  case Update::Minimum:
    return Value < Old ? Value : Old;
  case Update::Increment:
    return Old >= Value ? 0 : Old + 1;
  case Update::Decrement:
    return Old == 0 || Old > Value ? Value : Old - 1;
  case Update::And:
    return Old & Value;
  case Update::Or:
    return Old | Value;
  default:
    return Old ^ Value;
  }
}

template <typename T> static T combineFloats(Update How, T Old, T Value) {
  switch (How) {
  case Update::Add:
    return Old + Value;
  case Update::Subtract:
    return Old - Value;
  case Update::Maximum:
    return __builtin_elementwise_maximumnum(Old, Value);
  default:
    return __builtin_elementwise_minimumnum(Old, Value);
  }
}

template <typename T> static T combine(Update How, T Old, T Value, T Expected) {
  if (How == Update::Exchange)
    return Value;
  if (How == Update::CompareExchange)
    return bitsOf(Old) == bitsOf(Expected) ? Value : Old;
  if constexpr (std::is_integral_v<T>)
    return combineIntegers(How, Old, Value);
  else
    return combineFloats(How, Old, Value);
}

template <typename T>
T emu::updateAtomically(Update How, const Ref<T> &Address, T Value,
                        T Expected) {
  if (ThreadBlock *Threads = ThreadBlock::running())
    Threads->meetIfInStep(/*ForAtomic=*/true);
  else
    reissue(Pipe::Scalar);
  bool IsSum = How == Update::Add || How == Update::Subtract ||
               How == Update::Increment || How == Update::Decrement ||
               How == Update::Xor;
  auto *Cell = reinterpret_cast<Word<T> *>(reach(
      Address, sizeof(T), Access::Update, /*MayBeInUB=*/sizeof(T) < 8, IsSum));
  __asc_poll(Cell, sizeof(T), nullptr);

  Word<T> Bits = __atomic_load_n(Cell, __ATOMIC_RELAXED);
  for (;;) {
    T Old = __builtin_bit_cast(T, Bits);
    if (__atomic_compare_exchange_n(
            Cell, &Bits, bitsOf(combine(How, Old, Value, Expected)),
            /*weak=*/true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED))
      return Old;
  }
}

#define INSTANTIATE(T)                                                         \
  template T emu::updateAtomically(Update, const Ref<T> &, T, T);
INSTANTIATE(int32_t)
INSTANTIATE(uint32_t)
INSTANTIATE(int64_t)
INSTANTIATE(uint64_t)
INSTANTIATE(float)
INSTANTIATE(half)
INSTANTIATE(half2)
INSTANTIATE(bfloat16_t)
INSTANTIATE(bfloat16x2_t)
