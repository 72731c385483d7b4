//===- Terms.h - The operands of the library's functions --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On the chip each function of the library is many instructions. One that stays
// on a single pipe is one instruction here, with the footprints of its operands
// and of its scratch memory. The runtime does the work, so a call costs a
// kernel no compile time.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_COMMON_TERMS_H
#define ASC_EMU_LIBRARY_COMMON_TERMS_H

#include "asc/emu/core/Memory.h"
#include "asc/emu/numeric/Conversion.h"

#include <type_traits>

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// Rows of elements in UB, or one number that stands for all of them.
struct Term {
  enum Kind : uint8_t {
    Elements,
    Bits,   ///< One bit for each element, from the low end of a byte.
    First,  ///< The first element stands for all.
    Scalar, ///< Start.Address has the bits of a number.
    Column, ///< The index within the row.
  };

  /// An optional one is absent if its Type is None.
  explicit operator bool() const { return Type != Format::None; }

  Operand Start = {};
  Format Type = Format::None;
  Kind Holds = Elements;
  /// Bytes from one row to the next.
  uint64_t Pitch = 0;
};

struct Grid {
  uint32_t Rows, Columns;
};

template <typename T>
inline constexpr Format NumberFormat =
    std::is_same_v<T, bool> ? Format::UInt8 : FormatOf<T>;

/// \p Pitch is the elements from one row to the next.
template <typename T> Term term(Ref<T> Start, uint64_t Pitch = 0) {
  return {Start, NumberFormat<T>, Term::Elements, Pitch * sizeof(T)};
}

template <typename T> Term term(T Value, uint64_t = 0) {
  showNumbers<T>(ValueRole::Scalar, Value);
  Term Result{{}, NumberFormat<T>, Term::Scalar};
  __builtin_memcpy(&Result.Start.Address, &Value, sizeof(T));
  return Result;
}

/// Leaves garbage in up to \p Most bytes of a function's scratch memory, which
/// is
/// \p Given and has \p Available bytes, or else is the stack buffer. Reports
/// fewer than \p Least.
void spoilScratch(const Operand *Given, uint32_t Available, uint64_t Least,
                  uint64_t Most);

/// Reads \p Count words of an argument that is an array.
inline const uint32_t *readWords(const uint32_t *Words, size_t Count,
                                 const char *Name) {
  return reinterpret_cast<const uint32_t *>(
      read({operand(Words, Name), Count * sizeof(*Words)}));
}

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_COMMON_TERMS_H
