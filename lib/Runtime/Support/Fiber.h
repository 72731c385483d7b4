//===- Fiber.h - A stack that can be left and resumed -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_FIBER_H
#define ASC_LIB_RUNTIME_SUPPORT_FIBER_H

#include "Support/Processor.h"
#include "asc/Basic/ABI.h"

#include <cstddef>
#include <cstdint>

namespace asc::runtime {

/// Where execution was left, or is to begin.
struct Continuation {
  void *StackPointer = nullptr;
#if __has_feature(address_sanitizer)
  const void *StackLow = nullptr;
  size_t StackBytes = 0;
#endif
};

// ASan must be told of each change of stack.
#if __has_feature(address_sanitizer)
#define ASC_IN_ASSEMBLY(Symbol)
#else
#define ASC_IN_ASSEMBLY(Symbol) __asm__(#Symbol)
#endif

/// Saves the running code in \p From, and resumes \p To.
void switchTo(Continuation &From, Continuation To)
    ASC_IN_ASSEMBLY(__asc_switch);

/// The same, but faster as a tail call and slower otherwise: it does not resume
/// by a return, which the processor predicts to follow the latest call.
void handOver(Continuation &From, Continuation To)
    ASC_IN_ASSEMBLY(__asc_hand_over);

/// Resumes \p To, and abandons the running code.
[[noreturn]] void jumpTo(Continuation To) ASC_IN_ASSEMBLY(__asc_jump);

/// A stack from a pool. Only the pages that are used take up memory.
class Stack {
public:
  Stack();
  ~Stack();
  Stack(const Stack &) = delete;
  Stack &operator=(const Stack &) = delete;

  /// Resuming the result calls \p Entry, which must never return.
  Continuation start(void (*Entry)(void *), void *Argument);

  bool contains(uint64_t Address) const {
    return Address - reinterpret_cast<uint64_t>(Low) < Bytes;
  }

private:
  static constexpr size_t Bytes = size_t{1} << 20;

  char *Low;
};

/// A stack for each SIMT thread of a block, side by side, and then the frames
/// in which threads keep their variables while they have no stack.
class ThreadStacks {
public:
  /// The size of each, with its guard: an odd number of pages, so that their
  /// tops spread over the TLB.
  static constexpr size_t Bytes = (size_t{128} << 10) + LargestPageBytes;

  ThreadStacks();

  /// Stacks must be first used in the order of their indices.
  Continuation start(size_t Index, void (*Entry)(void *), void *Argument);

  uint64_t base(size_t Index) const {
    return reinterpret_cast<uint64_t>(Low) + Index * Bytes;
  }
  char *frames() const { return Low + MaxThreadsPerBlock * Bytes; }
  bool contains(uint64_t Address) const { return Address - base(0) < AllBytes; }

private:
  static constexpr size_t AllBytes =
      MaxThreadsPerBlock * Bytes + abi::FrameBytesPerBlock;

  char *Low;
  size_t Used = 0;
};

/// Zeroed pages that are never given back. Ends the program if there are none.
char *mapPages(size_t Bytes);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_FIBER_H
