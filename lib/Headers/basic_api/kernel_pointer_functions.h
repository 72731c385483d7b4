//===- kernel_pointer_functions.h - The API on raw pointers -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The vendor's tensor functions are made of these. They have no pages, but
// shipped kernels call them. Here each calls the tensor function, and reports
// carry that one's name.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_POINTER_FUNCTIONS_H
#define ASC_HEADERS_BASIC_API_KERNEL_POINTER_FUNCTIONS_H

#include "basic_api/kernel_operator_common_intf.h"
#include "basic_api/kernel_operator_data_copy_intf.h"
#include "basic_api/kernel_operator_fixpipe_intf.h"
#include "basic_api/kernel_operator_mm_intf.h"
#include "basic_api/kernel_vec_intf.h"

namespace asc::emu {

template <typename T>
__asc_api __aicore__ AscendC::LocalTensor<T> tensorAt(__ubuf__ T *Start) {
  return AscendC::LocalTensor<T>(
      LocalView{AscendC::TPosition::VECCALC, uint32_t((uint64_t)Start)});
}

template <typename T>
__asc_api __aicore__ AscendC::GlobalTensor<T> tensorAt(__gm__ T *Start) {
  return {{(uint64_t)Start}};
}

} // namespace asc::emu

namespace AscendC {

#define __ASC_COPY(name, function, to, from)                                   \
  template <typename T, typename... Rest>                                      \
  __asc_api __aicore__ inline void name(to T *dst, from T *src,                \
                                        const Rest &...rest) {                 \
    function(asc::emu::tensorAt(dst), asc::emu::tensorAt(src), rest...);       \
  }
__ASC_COPY(DataCopyPadGm2UBImpl, DataCopyPad, __ubuf__, __gm__)
__ASC_COPY(DataCopyPadUB2GMImpl, DataCopyPad, __gm__, __ubuf__)
#undef __ASC_COPY

// The last parameter is a hint to the L2 cache.
#define __ASC_COPY(name, to, from)                                             \
  template <typename T>                                                        \
  __asc_api __aicore__ inline void name(to T *dst, from T *src,                \
                                        const DataCopyParams &intriParams,     \
                                        uint8_t = 0) {                         \
    DataCopy(asc::emu::tensorAt(dst), asc::emu::tensorAt(src), intriParams);   \
  }
__ASC_COPY(DataCopyGM2UBImpl, __ubuf__, __gm__)
__ASC_COPY(DataCopyUB2GMImpl, __gm__, __ubuf__)
__ASC_COPY(DataCopyUB2UBImpl, __ubuf__, __ubuf__)
#undef __ASC_COPY

#define __ASC_BINARY(name)                                                     \
  template <typename T, bool isSetMask = true, typename Mask>                  \
  __asc_api __aicore__ inline void name##Impl(                                 \
      __ubuf__ T *dst, __ubuf__ T *src0, __ubuf__ T *src1, Mask mask,          \
      uint8_t repeatTime, const BinaryRepeatParams &repeatParams) {            \
    name<T, isSetMask>(asc::emu::tensorAt(dst), asc::emu::tensorAt(src0),      \
                       asc::emu::tensorAt(src1), mask, repeatTime,             \
                       repeatParams);                                          \
  }                                                                            \
  template <typename T>                                                        \
  __asc_api __aicore__ inline void name##Impl(                                 \
      __ubuf__ T *dst, __ubuf__ T *src0, __ubuf__ T *src1, int32_t count) {    \
    name(asc::emu::tensorAt(dst), asc::emu::tensorAt(src0),                    \
         asc::emu::tensorAt(src1), count);                                     \
  }
__ASC_BINARY(Add)
__ASC_BINARY(Div)
__ASC_BINARY(Max)
__ASC_BINARY(Min)
__ASC_BINARY(Mul)
__ASC_BINARY(Sub)
#undef __ASC_BINARY

template <typename T, bool isSetMask = true, typename Mask>
__asc_api
__aicore__ inline void DuplicateImpl(__ubuf__ T *dst, const T &scalarValue,
                                     Mask mask, uint8_t repeatTime,
                                     uint16_t dstBlockStride,
                                     uint8_t dstRepeatStride) {
  Duplicate<T, isSetMask>(asc::emu::tensorAt(dst), scalarValue, mask,
                          repeatTime, dstBlockStride, dstRepeatStride);
}

template <typename T>
__asc_api __aicore__ inline void
DuplicateImpl(__ubuf__ T *dst, const T &scalarValue, int32_t count) {
  Duplicate(asc::emu::tensorAt(dst), scalarValue, count);
}

template <typename T>
__asc_api __aicore__ inline void
TransDataTo5HDImpl(uint64_t dstList[16], uint64_t srcList[16],
                   const TransDataTo5HDParams &params) {
  TransDataTo5HD<T>(dstList, srcList, params);
}

template <typename T>
__asc_api __aicore__ inline void
TransDataTo5HDImpl(__ubuf__ T *dstList[16], __ubuf__ T *srcList[16],
                   const TransDataTo5HDParams &params) {
  uint64_t To[16], From[16];
  for (unsigned Row = 0; Row != 16; ++Row) {
    To[Row] = (uint64_t)dstList[Row];
    From[Row] = (uint64_t)srcList[Row];
  }
  TransDataTo5HD<T>(To, From, params);
}

template <typename T>
__asc_api __aicore__ inline void
SetFixPipeConfigImpl(const LocalTensor<T> &reluPre,
                     const LocalTensor<T> &quantPre, bool isUnitFlag = false) {
  SetFixPipeConfig(reluPre, quantPre, isUnitFlag);
}

template <typename T, bool setRelu = false>
__asc_api __aicore__ inline void SetFixPipeConfigImpl(const LocalTensor<T> &pre,
                                                      bool isUnitFlag = false) {
  SetFixPipeConfig<T, setRelu>(pre, isUnitFlag);
}

__asc_api __aicore__ inline void Load3DSetFMatrixCal(uint16_t l1H, uint16_t l1W,
                                                     const uint8_t padList[4]) {
  SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_LEFT);
}

__asc_api __aicore__ inline void
Load3DSetFMatrixBCal(uint16_t l1H, uint16_t l1W, const uint8_t padList[4]) {
  SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_RIGHT);
}

template <typename T>
__asc_api __aicore__ inline void Load3DSetPaddingCal(T padValue) {
  SetLoadDataPaddingValue(padValue);
}

/// Keeps the compiler from moving accesses to memory across the call.
__asc_api __aicore__ inline void Barrier() {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

/// Tells the vendor's debug build of a range of GM. The sanitizer knows them
/// all.
template <typename T>
__asc_api __aicore__ inline void OOMCheckAddrRange(__gm__ T *gmAddr,
                                                   uint64_t gmSize) {}

// Compute.td has the functions of this namespace that set the mask.
namespace AscendCUtils {

constexpr int32_t GetBitSize(int32_t byteSize) { return byteSize * 8; }
constexpr int32_t GetC0Size() { return DEFAULT_C0_SIZE; }
constexpr int32_t GetC0Count(int32_t dtypeSize) {
  return DEFAULT_C0_SIZE / dtypeSize;
}
constexpr int32_t GetDefaultBlockNum() { return DEFAULT_BLK_NUM; }

/// The number of elements that the last GatherMask kept.
__asc_api __aicore__ inline int64_t GetRsvdCnt() {
  return asc::emu::compressedCount();
}

/// 1 lets floating-point results overflow to infinity, and 0 saturates them.
__asc_api __aicore__ inline void SetOverflow(uint64_t ctrlValue) {
  SetCtrlSpr<48, 48>(ctrlValue == 1);
}

} // namespace AscendCUtils
} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_POINTER_FUNCTIONS_H
