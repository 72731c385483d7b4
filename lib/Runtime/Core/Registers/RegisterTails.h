//===- RegisterTails.h - Lanes that may be discarded ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A register is loaded whole, also where the data ends after a few lanes. The
// rest is its tail. Something else may well be writing those bytes, which is
// harmless if the kernel masks them off. To find out whether it does, the call
// of its vector function is replayed with other values in the tail. So each
// core keeps the arguments of its latest calls.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_REGISTERS_REGISTERTAILS_H
#define ASC_LIB_RUNTIME_CORE_REGISTERS_REGISTERTAILS_H

#include "Core/Events.h"

namespace asc::runtime {

/// The part of contiguous \p Loads, of \p LoadBytes each, that counts as used:
/// all up to the first lane of the last load.
inline Range withoutTail(Range Loads, uint16_t LoadBytes) {
  return {Loads.Begin, Loads.End - (LoadBytes - 1)};
}

/// What of a vector function's stores depends on some bytes that it loads.
enum class LaneUse : uint8_t {
  /// Nothing does, or that cannot be told.
  None,
  /// Only later lanes of registers that it stores whole, which may be padding.
  Unmasked,
  Certain
};

/// That of \p Bytes in the tails of the loads of \p Owner at \p Load, which
/// start within \p Starts. Bytes beyond their array or buffer never count.
LaneUse useOfTail(Core &Owner, const Instruction &Load, Range Starts,
                  Ranges Bytes);

/// Whether it is known that no lane of the last of those loads is used, as when
/// the rest of a row has no elements. \p Bytes start with its first lane.
bool discardsLastLoad(Core &Owner, const Instruction &Load, Range Starts,
                      Ranges Bytes);

/// What a report of an Unmasked use says of it.
inline constexpr const char *UnmaskedUseNote =
    "those are later lanes of the register, which are then stored with no "
    "mask; that is harmless only if they are padding";

/// The running vector function has read a register of its core, which may have
/// changed by the time of a later replay.
void noteReadOfCoreRegister();

/// Where the current load of a replay on \p By finds its \p Bytes of UB.
char *alterLoad(Core &By, Range Bytes);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_REGISTERS_REGISTERTAILS_H
