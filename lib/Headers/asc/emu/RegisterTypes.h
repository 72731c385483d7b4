//===- RegisterTypes.h - The vector unit's registers ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_REGISTERTYPES_H
#define ASC_EMU_REGISTERTYPES_H

#include "asc/emu/Types.h"

// This namespace has no functions, so argument-dependent lookup in the user's
// code finds none of ours.
namespace asc::registers {

using Block = uint32_t __attribute__((ext_vector_type(DataBlockBytes / 4)));

/// A vector of \p T. A cast to another register type keeps the bits.
template <typename T> struct __attribute__((may_alias)) Data {
  template <typename Other> constexpr explicit operator Data<Other>() const {
    return __builtin_bit_cast(Data<Other>, *this);
  }

  Block Blocks[VectorBytes / DataBlockBytes];
};

/// One bit for each byte of a vector. An element is active if the bit of its
/// first byte is set.
struct Predicate {
  /// One word for each block of the vector.
  Block Words;
};

/// An offset that follows the loops around it.
struct LoopOffset {};

} // namespace asc::registers

using vector_int8_t = asc::registers::Data<int8_t>;
using vector_uint8_t = asc::registers::Data<uint8_t>;
using vector_int16_t = asc::registers::Data<int16_t>;
using vector_uint16_t = asc::registers::Data<uint16_t>;
using vector_int32_t = asc::registers::Data<int32_t>;
using vector_uint32_t = asc::registers::Data<uint32_t>;
using vector_int64_t = asc::registers::Data<int64_t>;
using vector_uint64_t = asc::registers::Data<uint64_t>;
using vector_half = asc::registers::Data<half>;
using vector_bfloat16_t = asc::registers::Data<bfloat16_t>;
using vector_float = asc::registers::Data<float>;
using vector_bool = asc::registers::Predicate;
using addr_reg = asc::registers::LoopOffset;

#endif // ASC_EMU_REGISTERTYPES_H
