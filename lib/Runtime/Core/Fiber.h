//===- Fiber.h - A stack that can be left and resumed -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_FIBER_H
#define ASC_LIB_RUNTIME_CORE_FIBER_H

#include <cstddef>
#include <cstdint>

namespace asc::runtime {

/// Where execution was left, or is to begin.
struct Continuation {
  void *StackPointer = nullptr;
};

/// Saves the running code in \p From, and resumes \p To.
void switchTo(Continuation &From, Continuation To) __asm__("__asc_switch");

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

/// Zeroed pages that are never given back. Ends the program if there are none.
char *mapPages(size_t Bytes);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_FIBER_H
