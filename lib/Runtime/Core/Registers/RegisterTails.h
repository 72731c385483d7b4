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

// TODO-MOVE
extern "C" void *__asc_keep_call(void (*Again)(void *), uint64_t ArgumentBytes);

namespace asc::runtime {

/// The part of contiguous \p Loads, of \p LoadBytes each, that counts as used:
/// all up to the first lane of the last load.
inline Range withoutTail(Range Loads, uint16_t LoadBytes) {
  return {Loads.Begin, Loads.End - (LoadBytes - 1)};
}

/// Whether what a vector function of \p Owner stores depends on \p Bytes of the
/// tails of its loads at \p Load, which start within \p Starts. Bytes beyond
/// the array or the buffer in which they start never count.
bool usesTail(Core &Owner, const Instruction &Load, Range Starts, Ranges Bytes);

/// Where the current load of a replay on \p By finds its \p Bytes of UB.
char *alterLoad(Core &By, Range Bytes);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_REGISTERS_REGISTERTAILS_H
