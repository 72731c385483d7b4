//===- math_constants.h - Constants of the SIMT maths -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All are constant expressions, which host code may use too.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_SIMT_API_MATH_CONSTANTS_H
#define ASC_HEADERS_SIMT_API_MATH_CONSTANTS_H

// Special values.
#define ASCRT_INF_F __builtin_inff()
#define ASCRT_NAN_F __builtin_nanf("0x3fffff")
#define ASCRT_MIN_DENORM_F 0x1p-149F
#define ASCRT_MAX_NORMAL_F 0x1.fffffep127F
#define ASCRT_NORM_HUGE_F ASCRT_MAX_NORMAL_F
#define ASCRT_NEG_ZERO_F (-0.0F)
#define ASCRT_ZERO_F 0.0F
#define ASCRT_ONE_F 1.0F

// The floats nearest to common constants. HI + LO has twice the digits.
#define ASCRT_THIRD_F 0x1.555556p-2F
#define ASCRT_SQRT_TWO_F 0x1.6a09e6p0F
#define ASCRT_SQRT_HALF_F 0x1.6a09e6p-1F
#define ASCRT_SQRT_HALF_HI_F ASCRT_SQRT_HALF_F
#define ASCRT_SQRT_HALF_LO_F 0x1.9fcef4p-27F
#define ASCRT_PI_F 0x1.921fb6p1F
#define ASCRT_PIO2_F 0x1.921fb6p0F
#define ASCRT_PIO4_F 0x1.921fb6p-1F
#define ASCRT_PIO8_F 0x1.921fb6p-2F
#define ASCRT_3PIO4_F 0x1.2d97c8p1F
#define ASCRT_MINUS_PIO2_HI_F (-0x1.921fb6p0F)
#define ASCRT_MINUS_PIO2_LO_F 0x1.777a5cp-25F
#define ASCRT_2_OVER_PI_F 0x1.45f306p-1F
#define ASCRT_2OPI_F ASCRT_2_OVER_PI_F
#define ASCRT_SQRT_2_OVER_PI_F 0x1.988454p-1F
#define ASCRT_L2E_F 0x1.715476p0F
#define ASCRT_L2T_F 0x1.a934fp1F
#define ASCRT_LG2_F 0x1.344136p-2F
#define ASCRT_LGE_F 0x1.bcb7b2p-2F
#define ASCRT_LN2_F 0x1.62e43p-1F
#define ASCRT_SCALAR_LN2_F ASCRT_LN2_F
#define ASCRT_LNT_F 0x1.26bb1cp1F
#define ASCRT_LNPI_F 0x1.250d04p0F

// Powers of two.
#define ASCRT_TWO_TO_M126_F 0x1p-126F
#define ASCRT_TWO_TO_23_F 0x1p23F
#define ASCRT_TWO_TO_24_F 0x1p24F
#define ASCRT_TWO_TO_31_F 0x1p31F
#define ASCRT_TWO_TO_32_F 0x1p32F
#define ASCRT_TWO_TO_126_F 0x1p126F

// Parameters of the library's functions.
#define ASCRT_REMQUO_BITS_F 3U
#define ASCRT_REMQUO_MASK_F 7U
#define ASCRT_TRIG_PLOSS_F 105615.0F

// Bit patterns of float, and the limits of int.
#define ASCRT_NEG_SIGN_BIT_U 0x80000000U
#define ASCRT_EXP_BIT_FLOAT_U 0x7f800000U
#define ASCRT_MAN_BIT_FLOAT_U 0x007fffffU
#define ASCRT_INF_U 0x7f800000U
#define ASCRT_INT32_INF_S 0x7f800000
#define ASCRT_MIN_VAL_S 0x80000000
#define ASCRT_MAX_VAL_S 0x7fffffff

inline constexpr int ASCRT_NAN_F_VALUE = __builtin_bit_cast(int, ASCRT_NAN_F);
inline constexpr int ASCRT_MIN_DENORM_F_VALUE =
    __builtin_bit_cast(int, ASCRT_MIN_DENORM_F);
inline constexpr int ASCRT_MAX_NORMAL_F_VALUE =
    __builtin_bit_cast(int, ASCRT_MAX_NORMAL_F);
inline constexpr int ASCRT_NEG_ZERO_F_VALUE =
    __builtin_bit_cast(int, ASCRT_NEG_ZERO_F);

// Special values of half.
#define ASCRT_INF_FP16 __builtin_bit_cast(half, uint16_t(0x7c00))
#define ASCRT_NAN_FP16 __builtin_bit_cast(half, uint16_t(0x7fff))
#define ASCRT_MIN_DENORM_FP16 __builtin_bit_cast(half, uint16_t(0x0001))
#define ASCRT_MAX_NORMAL_FP16 __builtin_bit_cast(half, uint16_t(0x7bff))
#define ASCRT_NEG_ZERO_FP16 __builtin_bit_cast(half, uint16_t(0x8000))
#define ASCRT_ZERO_FP16 __builtin_bit_cast(half, uint16_t(0x0000))
#define ASCRT_ONE_FP16 __builtin_bit_cast(half, uint16_t(0x3c00))

// Special values of bfloat16_t.
#define ASCRT_INF_BF16 __builtin_bit_cast(bfloat16_t, uint16_t(0x7f80))
#define ASCRT_NAN_BF16 __builtin_bit_cast(bfloat16_t, uint16_t(0x7fff))
#define ASCRT_MIN_DENORM_BF16 __builtin_bit_cast(bfloat16_t, uint16_t(0x0001))
#define ASCRT_MAX_NORMAL_BF16 __builtin_bit_cast(bfloat16_t, uint16_t(0x7f7f))
#define ASCRT_NEG_ZERO_BF16 __builtin_bit_cast(bfloat16_t, uint16_t(0x8000))
#define ASCRT_ZERO_BF16 __builtin_bit_cast(bfloat16_t, uint16_t(0x0000))
#define ASCRT_ONE_BF16 __builtin_bit_cast(bfloat16_t, uint16_t(0x3f80))

#endif // ASC_HEADERS_SIMT_API_MATH_CONSTANTS_H
