//===- Types.h - The language's built-in types ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_TYPES_H
#define ASC_EMU_CORE_TYPES_H

#include "asc/emu/core/Support.h"

typedef _Float16 half;
// Kernels for a chip without this type define their own. See
// lib/Frontend/Leniency/ForeignNames.h.
#ifndef __ASC_ARCH__
typedef __bf16 bfloat16_t;
#elif __ASC_CHIP(HasBFloat16)
typedef __bf16 bfloat16_t;
#else
namespace __yielding {
typedef __bf16 bfloat16_t;
} // namespace __yielding
using namespace __yielding;
#endif

// A format that can be stored and copied. It is a class because an integer or
// an enumeration would convert to and from numbers, with wrong values.
#define __ASC_BYTE_FORMAT(name)                                                \
  class name {                                                                 \
    [[maybe_unused]] uint8_t Bits;                                             \
                                                                               \
  public:                                                                      \
    name() = default;                                                          \
    explicit name(float) __attribute__((unavailable("conversion to " #name     \
                                                    " is not emulated")));     \
    template <typename T, typename = decltype(T() * T())>                      \
    explicit operator T() const                                                \
        __attribute__((unavailable("conversion from " #name                    \
                                   " is not emulated")));                      \
  }

__ASC_BEGIN_EMULATION
// NOLINTBEGIN(readability-identifier-naming): the vendor names them.
__ASC_BYTE_FORMAT(float8_e4m3_t);
__ASC_BYTE_FORMAT(float8_e5m2_t);
__ASC_BYTE_FORMAT(float8_e8m0_t);
__ASC_BYTE_FORMAT(hifloat8_t);
__ASC_BYTE_FORMAT(float4_e1m2x2_t);
__ASC_BYTE_FORMAT(float4_e2m1x2_t);

/// Two 4-bit integers, the first in the low bits.
struct int4x2_t {
  uint8_t data;
};

/// The element type of memory that holds two 4-bit integers in each byte.
struct int4b_t {
  int4b_t() = default;
  constexpr int4b_t(int32_t value) : storage(value & 15) {}
  constexpr operator int32_t() const { return ((storage & 15) ^ 8) - 8; }

  uint8_t storage;
};
// NOLINTEND(readability-identifier-naming)
__ASC_END_EMULATION
#undef __ASC_BYTE_FORMAT

typedef float8_e4m3_t fp8_e4m3fn_t;
typedef float8_e5m2_t fp8_e5m2_t;
typedef float8_e8m0_t fp8_e8m0_t;
typedef float4_e1m2x2_t fp4x2_e1m2_t;
typedef float4_e2m1x2_t fp4x2_e2m1_t;

struct alignas(2) float8_e4m3x2_t {
  float8_e4m3_t x, y;
};
struct alignas(2) float8_e5m2x2_t {
  float8_e5m2_t x, y;
};
struct alignas(2) hifloat8x2_t {
  hifloat8_t x, y;
};

/// The shape of a grid or a block, or a position in one.
struct dim3 {
  uint32_t x, y, z;

  constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1)
      : x(x), y(y), z(z) {}
};

enum pipe_t {
  PIPE_S = static_cast<int>(asc::Pipe::Scalar),
  PIPE_V = static_cast<int>(asc::Pipe::Vector),
  PIPE_M = static_cast<int>(asc::Pipe::Matrix),
  PIPE_MTE1 = static_cast<int>(asc::Pipe::MTE1),
  PIPE_MTE2 = static_cast<int>(asc::Pipe::MTE2),
  PIPE_MTE3 = static_cast<int>(asc::Pipe::MTE3),
  PIPE_ALL = static_cast<int>(asc::Pipe::All),
  PIPE_FIX = static_cast<int>(asc::Pipe::Fixpipe),
};

// With a fixed type, an id out of range is a value that can be reported.
enum event_t : int {
  EVENT_ID0,
  EVENT_ID1,
  EVENT_ID2,
  EVENT_ID3,
  EVENT_ID4,
  EVENT_ID5,
  EVENT_ID6,
  EVENT_ID7,
};

#endif // ASC_EMU_CORE_TYPES_H
