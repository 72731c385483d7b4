//===- Intrinsic.h - What generated definitions are made of -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each `require` function is the run-time half of a constraint in Schema.td.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_INTRINSIC_H
#define ASC_EMU_CORE_INTRINSIC_H

#ifndef __ASC_ARCH__
#error "this header is for Ascend C: name the file .asc, or pass -x asc"
#endif

#include "asc/emu/core/Memory.h"
#include "asc/emu/core/Work.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Emulates a hint, which cannot change a result.
template <typename... Arguments> void ignore(const Arguments &...) {}

template <int64_t Value> constexpr int64_t constant() { return Value; }

template <int64_t Bytes> void requireAlignedTo(const Operand &Subject) {
  if (Checked && Subject.Address % Bytes != 0)
    report(
        Fault::Misaligned,
        "'%s' is %lu past a multiple of %ld bytes in %s; it must be %ld-byte "
        "aligned",
        Subject.Name, Subject.Address % Bytes, Bytes,
        describe(Subject.Memory).Name, Bytes);
}

/// Stands for a call with none of the element types \p Accepted.
[[noreturn]] inline void refuseElementType(const char *Accepted) {
  fail(Fault::ArgumentRange,
       "the elements have a type that it does not take\nit takes %s", Accepted);
}

template <typename T>
void require(bool Holds, T Value, const char *Name, const char *Requirement) {
  if (Checked && !Holds)
    report(Fault::ArgumentRange, "'%s' is %ld; it must be %s", Name,
           static_cast<int64_t>(Value), Requirement);
}

template <int64_t Min, int64_t Max, typename T>
void requireInRange(T Value, const char *Name, const char *Requirement) {
  auto Wide = static_cast<__int128>(Value);
  require(Wide >= Min && Wide <= Max, Value, Name, Requirement);
}

template <int64_t Factor, typename T>
void requireMultipleOf(T Value, const char *Name, const char *Requirement) {
  require(static_cast<int64_t>(Value) % Factor == 0, Value, Name, Requirement);
}

template <int64_t... Allowed, typename T>
void requireOneOf(T Value, const char *Name, const char *Requirement) {
  require(((static_cast<int64_t>(Value) == Allowed) || ...), Value, Name,
          Requirement);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_CORE_INTRINSIC_H
