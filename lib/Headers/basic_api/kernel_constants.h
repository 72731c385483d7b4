//===- kernel_constants.h - Sizes that kernels compute with -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_CONSTANTS_H
#define ASC_HEADERS_BASIC_API_KERNEL_CONSTANTS_H

#include "asc/emu/core/Core.h"
#include "asc/emu/core/Launch.h"

namespace AscendC {

// The side of a fractal of halves, its elements, and its bytes.
inline constexpr int32_t BLOCK_CUBE = 16, CUBE_MAX_SIZE = 256;
inline constexpr int32_t BYTE_PER_FRACTAL = 512;

// The geometry of vector operations, in bytes, blocks and repeats.
inline constexpr uint16_t ONE_BLK_SIZE = 32, ONE_REPEAT_BYTE_SIZE = 256;
inline constexpr int32_t DEFAULT_BLK_NUM = 8, DEFAULT_BLK_STRIDE = 1;
inline constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
inline constexpr int32_t DEFAULT_C0_SIZE = 32, MAX_REPEAT_TIMES = 255;
inline constexpr uint8_t HALF_DEFAULT_REPEAT_STRIDE = 4;
inline constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
inline constexpr uint64_t FULL_MASK = UINT64_MAX;

// The same in elements.
inline constexpr uint8_t B16_DATA_NUM_PER_BLOCK = 16,
                         B32_DATA_NUM_PER_BLOCK = 8;
inline constexpr int32_t B16_DATA_NUM_PER_REPEAT = 128;
inline constexpr int32_t B32_DATA_NUM_PER_REPEAT = 64;
inline constexpr uint32_t ONE_BLK_HALF_NUM = 16, ONE_BLK_FLOAT_NUM = 8;
inline constexpr uint32_t ONE_REPEAT_HALF_SIZE = 128,
                          ONE_REPEAT_FLOAT_SIZE = 64;

// The memories in bytes, and the part at the end of UB that the API reserves.
inline constexpr uint32_t TOTAL_UB_SIZE =
                              asc::emu::ThisChip.countedUnifiedBytes(),
                          TOTAL_L1_SIZE =
                              asc::emu::ThisChip.size(asc::Space::Level1) -
                              asc::emu::ThisChip.MessageBytes,
                          TOTAL_L0A_SIZE =
                              asc::emu::ThisChip.size(asc::Space::Level0A),
                          TOTAL_L0B_SIZE =
                              asc::emu::ThisChip.size(asc::Space::Level0B),
                          TOTAL_L0C_SIZE =
                              asc::emu::ThisChip.size(asc::Space::Level0C);
inline constexpr uint32_t TMP_UB_SIZE = 8 * 1024;
inline constexpr uint32_t TMP_UB_OFFSET =
    TOTAL_UB_SIZE - (asc::emu::ThisChip.CallsUseEndOfUB ? TMP_UB_SIZE : 0);
inline constexpr int32_t TOTAL_VEC_LOCAL_SIZE = TMP_UB_OFFSET;

// The bits of special values of `float`.
inline constexpr uint32_t F32_INF = 0x7F800000, F32_NEG_INF = 0xFF800000,
                          F32_NAN = 0x7FC00000;

// Elements in bytes and bits, and how many make a repeat or the longest call.
inline constexpr uint8_t B8_BYTE_SIZE = 1, B16_BYTE_SIZE = 2, B32_BYTE_SIZE = 4,
                         B64_BYTE_SIZE = 8;
inline constexpr int32_t ONE_BYTE_BIT_SIZE = 8;
inline constexpr uint32_t INT4_BIT_NUM = 4, INT4_TWO = 2;
inline constexpr uint32_t HALF_REPEAT_SIZE = ONE_REPEAT_HALF_SIZE,
                          FLOAT_REPEAT_SIZE = ONE_REPEAT_FLOAT_SIZE;
inline constexpr uint32_t MAX_REPEAT_HALF_SIZE =
                              HALF_REPEAT_SIZE * MAX_REPEAT_TIMES,
                          MAX_REPEAT_FLOAT_SIZE =
                              FLOAT_REPEAT_SIZE * MAX_REPEAT_TIMES;
inline constexpr int32_t FULL_MASK_LEN = 128, HALF_MASK_LEN = 64,
                         HALF_FACTOR = 2, DOUBLE_FACTOR = 2;
inline constexpr int32_t DEFAULT_BLOCK_SIZE = 256;
inline constexpr uint32_t CACHE_LINE_SIZE = 64;
#if __ASC_CHIP(HasRegisters)
inline constexpr uint32_t ONE_BLOCK_SIZE = 32, B64_DATA_NUM_PER_REPEAT = 32;
#endif

// The parameters of single instructions.
inline constexpr uint32_t BRCB_BROADCAST_NUMBER = 8,
                          BRCB_MAX_REPEAT_SIZE =
                              BRCB_BROADCAST_NUMBER * MAX_REPEAT_TIMES;
inline constexpr int32_t DEFAULT_REDUCE_DST_REP_STRIDE = 1,
                         VREDUCE_PER_REP_OUTPUT = 2;
inline constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1,
                         DEFAULT_DATA_COPY_STRIDE = 0;
inline constexpr uint16_t UINT12_MAX = 4095, UINT15_MAX = 32767;

// The counters between cores that SyncAll takes.
inline constexpr uint16_t SYNC_AIC_FLAG = 11, SYNC_AIV_FLAG = 12,
                          SYNC_AIC_AIV_FLAG = 13, SYNC_AIV_ONLY_ALL = 14;

inline constexpr uint16_t AIV_CORE_NUM = asc::emu::ThisChip.MostVectorCores;
inline constexpr size_t RESERVED_WORKSPACE =
    asc::emu::ThisChip.SystemWorkspaceBytes;

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_CONSTANTS_H
