//===- BuiltinTypes.h - The enumerations that builtins take -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The compiler finds these names when a program declares none like them; see
// lib/Frontend/Builtins.h. An API's header makes its own group global.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_BUILTINTYPES_H
#define ASC_EMU_CORE_BUILTINTYPES_H

// NOLINTBEGIN(readability-identifier-naming): the vendor names them.
namespace asc {
inline namespace builtin_types {

inline namespace data_barriers {
/// The memory whose accesses a data barrier waits for.
enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };
} // namespace data_barriers

inline namespace address_registers {
/// A register that holds the addresses of eight blocks.
enum ub_addr8_t : int { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };
} // namespace address_registers

inline namespace quant_modes {
/// How the fixpipe converts. A mode whose name starts with V has a parameter
/// for each column, in FB; the other scaling modes share one, in a register.
enum QuantMode_t : int {
  NoQuant = 0,
  F322F16 = 1,
  VQF322HIF8_PRE = 2,
  QF322HIF8_PRE = 3,
  VQF322HIF8_PRE_HYBRID = 4,
  QF322HIF8_PRE_HYBRID = 5,
  VREQ8 = 8,
  REQ8 = 9,
  VDEQF16 = 10,
  DEQF16 = 11,
  VQF322FP8_PRE = 12,
  QF322FP8_PRE = 13,
  VQF322F32_PRE = 14,
  QF322F32_PRE = 15,
  F322BF16 = 16,
  VREQ4 = 21,
  REQ4 = 22,
  VQF322B8_PRE = 23,
  QF322B8_PRE = 24,
  VQF322S4_PRE = 25,
  QF322S4_PRE = 26,
  VQF322F16_PRE = 31,
  QF322F16_PRE = 32,
  VQF322BF16_PRE = 33,
  QF322BF16_PRE = 34,
  VQS322BF16_PRE = 35,
  QS322BF16_PRE = 36,
};
} // namespace quant_modes

inline namespace memory_barriers {
/// Which earlier accesses within a vector function precede which later ones.
/// `V` marks the vector unit's loads and stores, and `S` the scalar unit.
enum MEM_TYPE : int {
  VV_ALL,
  VST_VLD,
  VLD_VST,
  VST_VST,
  VS_ALL,
  VST_LD,
  VLD_ST,
  VST_ST,
  SV_ALL,
  ST_VLD,
  LD_VST,
  ST_VST,
  SS_ALL,
  ST_LD,
  LD_ST,
  ST_ST,
};
} // namespace memory_barriers

enum cache_line_t : int { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };

/// The lines of which memory are cleaned.
enum dcci_dst_t : int {
  CACHELINE_ALL,
  CACHELINE_UB,
  CACHELINE_OUT,
  CACHELINE_ATOMIC,
};

/// What is stored of a greatest or least element.
enum Order_t : int { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };

inline namespace pad_modes {
/// How a copy to L1 pads or trims each block.
enum pad_t : unsigned char {
  PAD_NONE,
  PAD_MODE1,
  PAD_MODE2,
  PAD_MODE3,
  PAD_MODE4,
  PAD_MODE5,
  PAD_MODE6,
  PAD_MODE7,
  PAD_MODE8,
};
} // namespace pad_modes

/// The direction in which a load steps through its source.
enum addr_cal_mode_t : int { inc, dec };

/// Has a store of registers move its pointer.
enum post_update_t : int { POST_UPDATE = 1 };

/// Whether the inactive elements of a register keep their values, or become 0.
enum merge_mode_t : int { MODE_UNKNOWN, MODE_MERGING, MODE_ZEROING };

} // namespace builtin_types

/// A mode, for which kernels pass an integer or a scoped enumerator of their
/// own.
struct AnyEnum {
  AnyEnum() = default;
  template <typename T>
  constexpr AnyEnum(T Mode) : Value(static_cast<unsigned char>(Mode)) {}
  constexpr operator unsigned char() const { return Value; }

  unsigned char Value = 0;
};

namespace builtins {}
} // namespace asc

/// Where the vendor's compiler keeps them.
namespace __cce_scalar {
using namespace asc::builtins;
using namespace asc::builtin_types;
} // namespace __cce_scalar
// NOLINTEND(readability-identifier-naming)

#endif // ASC_EMU_CORE_BUILTINTYPES_H
