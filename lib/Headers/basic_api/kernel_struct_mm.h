//===- kernel_struct_mm.h - Parameters of loads and multiplies --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_STRUCT_MM_H
#define ASC_HEADERS_BASIC_API_KERNEL_STRUCT_MM_H

#include "asc/emu/core/Types.h"

#include <type_traits>

__ASC_BEGIN_EMULATION

namespace AscendC {

/// A run of 512-byte fractals. Every number counts them.
struct LoadData2DParams {
  constexpr LoadData2DParams() {}
  constexpr LoadData2DParams(uint16_t startIndex, uint8_t repeatTimes,
                             uint16_t srcStride, uint8_t sid, uint16_t dstGap,
                             bool ifTranspose, uint8_t addrMode)
      : startIndex(startIndex), dstGap(dstGap), srcStride(srcStride),
        ifTranspose(ifTranspose), repeatTimes(repeatTimes), sid(sid),
        addrMode(addrMode) {}

  uint16_t startIndex = 0, dstGap = 0, srcStride = 0;
  /// Transposes each fractal, which must hold 16-bit elements.
  bool ifTranspose = false;
  uint8_t repeatTimes = 0, sid = 0;
  /// 1 steps backwards in the source.
  uint8_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

/// A rectangle of fractals in the NZ layout. Every number counts them.
struct LoadData2DParamsV2 {
  constexpr LoadData2DParamsV2() {}
  constexpr LoadData2DParamsV2(uint32_t mStartPosition, uint32_t kStartPosition,
                               uint16_t mStep, uint16_t kStep,
                               int32_t srcStride, uint16_t dstStride,
                               bool ifTranspose, uint8_t sid)
      : mStartPosition(mStartPosition), kStartPosition(kStartPosition),
        mStep(mStep), kStep(kStep), srcStride(srcStride), dstStride(dstStride),
        ifTranspose(ifTranspose), sid(sid) {}

  uint32_t mStartPosition = 0, kStartPosition = 0;
  /// The rows and the columns.
  uint16_t mStep = 0, kStep = 0;
  /// From one column to the next.
  int32_t srcStride = 0;
  uint16_t dstStride = 0;
  bool ifTranspose = false;
  uint8_t sid = 0;
};

/// A rectangle of scales, in fractals of 32 bytes that lie row by row.
struct LoadData2DMxParams {
  constexpr LoadData2DMxParams() {}
  constexpr LoadData2DMxParams(uint16_t xStartPosition, uint16_t yStartPosition,
                               uint8_t xStep, uint8_t yStep, uint16_t srcStride,
                               uint16_t dstStride)
      : xStartPosition(xStartPosition), yStartPosition(yStartPosition),
        xStep(xStep), yStep(yStep), srcStride(srcStride), dstStride(dstStride) {
  }

  uint16_t xStartPosition = 0, yStartPosition = 0;
  /// The rows and the columns.
  uint8_t xStep = 0, yStep = 0;
  /// From one row to the next.
  uint16_t srcStride = 0, dstStride = 0;
};

/// A run of squares. The start and the stride count squares, the gaps fractals.
struct LoadData2dTransposeParams {
  constexpr LoadData2dTransposeParams() {}
  constexpr LoadData2dTransposeParams(uint16_t startIndex, uint8_t repeatTimes,
                                      uint16_t srcStride, uint16_t dstGap,
                                      uint16_t dstFracGap, uint8_t addrMode = 0)
      : startIndex(startIndex), repeatTimes(repeatTimes), srcStride(srcStride),
        dstGap(dstGap), dstFracGap(dstFracGap), addrMode(addrMode) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0;
  /// After a square's first fractal, and between the fractals of a square.
  uint16_t dstGap = 0, dstFracGap = 0;
  /// 1 steps backwards in the source.
  uint8_t addrMode = 0;
};

/// The same, with every number in fractals.
struct LoadData2dTransposeParamsV2 {
  constexpr LoadData2dTransposeParamsV2() {}
  constexpr LoadData2dTransposeParamsV2(uint16_t startIndex,
                                        uint8_t repeatTimes, uint16_t srcStride,
                                        uint16_t dstGap, uint16_t dstFracGap,
                                        uint16_t srcFracGap,
                                        uint8_t addrMode = 0)
      : startIndex(startIndex), repeatTimes(repeatTimes), srcStride(srcStride),
        dstGap(dstGap), dstFracGap(dstFracGap), srcFracGap(srcFracGap),
        addrMode(addrMode) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0, dstGap = 0, dstFracGap = 0, srcFracGap = 0;
  uint8_t addrMode = 0;
};

constexpr int32_t PAD_SIZE = 4;

/// A feature map, the filter that slides over it, and the first fractal to
/// load: what one tap of the filter sees at 16 successive places.
template <typename T> struct LoadData3DParamsV1 {
  constexpr LoadData3DParamsV1() {}
  constexpr LoadData3DParamsV1(const uint8_t padList[PAD_SIZE], uint16_t l1H,
                               uint16_t l1W, uint16_t c1Index,
                               uint8_t fetchFilterW, uint8_t fetchFilterH,
                               int16_t leftTopW, int16_t leftTopH,
                               uint8_t strideW, uint8_t strideH,
                               uint8_t filterW, uint8_t filterH,
                               uint8_t dilationFilterW, uint8_t dilationFilterH,
                               uint8_t jumpStride, uint8_t repeatMode,
                               uint8_t repeatTime, uint8_t cSize, T padValue)
      : padList{padList[0], padList[1], padList[2], padList[3]},
        strideW(strideW), strideH(strideH), filterW(filterW), filterH(filterH),
        dilationFilterW(dilationFilterW), dilationFilterH(dilationFilterH),
        jumpStride(jumpStride), repeatMode(repeatMode), repeatTime(repeatTime),
        cSize(cSize), padValue(padValue), fetchFilterW(fetchFilterW),
        fetchFilterH(fetchFilterH), l1H(l1H), l1W(l1W), c1Index(c1Index),
        leftTopW(leftTopW), leftTopH(leftTopH) {}

  /// The pixels of padding to the left, to the right, above and below.
  uint8_t padList[PAD_SIZE] = {};
  uint8_t strideW = 0, strideH = 0, filterW = 0, filterH = 0;
  uint8_t dilationFilterW = 0, dilationFilterH = 0;
  /// The fractals from the start of one repeat's result to that of the next.
  uint8_t jumpStride = 0;
  /// 0 repeats with the next tap, and 1 with the next 16 places.
  uint8_t repeatMode = 0, repeatTime = 0;
  /// If 1, a pixel has 8 bytes and not 32, and a fractal four taps.
  uint8_t cSize = 0;
  T padValue = 0;
  /// The first tap.
  uint8_t fetchFilterW = 0, fetchFilterH = 0;
  uint16_t l1H = 0, l1W = 0;
  /// The first plane of channels.
  uint16_t c1Index = 0;
  /// The filter's first place, which is negative within the padding.
  int16_t leftTopW = 0, leftTopH = 0;
};

/// A feature map, the filter that slides over it, and what to load of the
/// matrix that has a row for each of the filter's places.
template <typename Element> struct LoadData3DParamsV2 {
  /// An 8-bit float is given by its bits.
  using T = std::conditional_t<std::is_class_v<Element> &&
                                   !std::is_same_v<Element, int4b_t>,
                               uint8_t, Element>;

  constexpr LoadData3DParamsV2() {}
  constexpr LoadData3DParamsV2(
      const uint8_t padList[PAD_SIZE], uint16_t l1H, uint16_t l1W,
      uint16_t channelSize, uint16_t kExtension, uint16_t mExtension,
      uint16_t kStartPt, uint16_t mStartPt, uint8_t strideW, uint8_t strideH,
      uint8_t filterW, uint8_t filterH, uint8_t dilationFilterW,
      uint8_t dilationFilterH, bool enTranspose, bool enSmallK, T padValue,
      bool filterSizeW = false, bool filterSizeH = false,
      bool fMatrixCtrl = false)
      : padList{padList[0], padList[1], padList[2], padList[3]}, l1H(l1H),
        l1W(l1W), channelSize(channelSize), kExtension(kExtension),
        mExtension(mExtension), kStartPt(kStartPt), mStartPt(mStartPt),
        strideW(strideW), strideH(strideH), filterW(filterW), filterH(filterH),
        dilationFilterW(dilationFilterW), dilationFilterH(dilationFilterH),
        enTranspose(enTranspose), enSmallK(enSmallK), padValue(padValue),
        filterSizeW(filterSizeW), filterSizeH(filterSizeH),
        fMatrixCtrl(fMatrixCtrl) {}

  /// The pixels of padding to the left, to the right, above and below.
  uint8_t padList[PAD_SIZE] = {};
  uint16_t l1H = 0, l1W = 0, channelSize = 0;
  /// The columns and the rows to load, and the first of each.
  uint16_t kExtension = 0, mExtension = 0, kStartPt = 0, mStartPt = 0;
  uint8_t strideW = 1, strideH = 1, filterW = 1, filterH = 1;
  uint8_t dilationFilterW = 1, dilationFilterH = 1;
  bool enTranspose = false;
  /// Neither chip has this feature.
  bool enSmallK = false;
  T padValue = 0;
  /// Each adds 256 to the filter's size.
  bool filterSizeW = false, filterSizeH = false;
  /// Uses the registers of the right matrix.
  bool fMatrixCtrl = false;
};

/// The same without the map, and with its numbers packed.
struct LoadData3DParamsV2Pro {
  constexpr LoadData3DParamsV2Pro() {}
  constexpr LoadData3DParamsV2Pro(uint16_t channelSize, bool enTranspose,
                                  bool enSmallK, bool filterSizeW,
                                  bool filterSizeH, bool fMatrixCtrl,
                                  uint64_t extConfig, uint64_t filterConfig)
      : channelSize(channelSize), enTranspose(enTranspose), enSmallK(enSmallK),
        filterSizeW(filterSizeW), filterSizeH(filterSizeH),
        fMatrixCtrl(fMatrixCtrl), extConfig(extConfig),
        filterConfig(filterConfig) {}

  uint16_t channelSize = 0;
  bool enTranspose = false, enSmallK = false;
  bool filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
  /// From the lowest, 16 bits each: kExtension, mExtension, kStartPt, mStartPt.
  uint64_t extConfig = 0;
  /// 8 bits each: the stride, the size and the dilation, each across then down.
  uint64_t filterConfig = 0x010101010101;
};

/// Which registers a 3D load sets from its parameters.
struct IsResetLoad3dConfig {
  constexpr IsResetLoad3dConfig(bool isSetFMatrix, bool isSetPadding)
      : isSetFMatrix(isSetFMatrix), isSetPadding(isSetPadding) {}

  bool isSetFMatrix, isSetPadding;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG{true, true};

enum class FmatrixMode : uint8_t { FMATRIX_LEFT, FMATRIX_RIGHT };

struct LoadDataRepeatParam {
  constexpr LoadDataRepeatParam() {}
  constexpr LoadDataRepeatParam(uint16_t repeatStride, uint8_t repeatTime,
                                uint8_t repeatMode)
      : repeatStride(repeatStride), repeatTime(repeatTime),
        repeatMode(repeatMode) {}

  /// The fractals from the start of one repeat to that of the next.
  uint16_t repeatStride = 0;
  uint8_t repeatTime = 1;
  /// 0 repeats down the rows, and 1 along the columns.
  uint8_t repeatMode = 0;
  uint8_t reserved = 0;
};

struct LoadDataRepeatParamWithStride {
  constexpr LoadDataRepeatParamWithStride() {}
  constexpr LoadDataRepeatParamWithStride(uint16_t repeatStride,
                                          uint8_t repeatTime,
                                          uint8_t repeatMode,
                                          uint16_t dstStride)
      : repeatStride(repeatStride), repeatTime(repeatTime),
        repeatMode(repeatMode), dstStride(dstStride) {}

  uint16_t repeatStride = 0;
  uint8_t repeatTime = 1, repeatMode = 0;
  /// The fractals from one column of the result to the next.
  uint16_t dstStride = 0;
};

/// Runs of blocks, which have 32 bytes in L1 and 512 in L0A and L0B.
template <typename T> struct InitConstValueParams {
  constexpr InitConstValueParams() {}
  constexpr InitConstValueParams(uint16_t repeatTimes, uint16_t blockNum,
                                 uint16_t dstGap, T initValue)
      : repeatTimes(repeatTimes), blockNum(blockNum), dstGap(dstGap),
        initValue(initValue) {}
  constexpr InitConstValueParams(uint16_t repeatTimes, T initValue)
      : repeatTimes(repeatTimes), initValue(initValue) {}

  uint16_t repeatTimes = 0, blockNum = 0, dstGap = 0;
  T initValue = 0;
};

/// An m by k matrix times a k by n one.
struct MmadParams {
  constexpr MmadParams() {}
  constexpr MmadParams(uint16_t m, uint16_t n, uint16_t k, bool isBias,
                       int32_t fmOffset, bool enSsparse, bool enWinogradA,
                       bool enWinogradB)
      : m(m), n(n), k(k), isBias(isBias), fmOffset(fmOffset),
        enSsparse(enSsparse), enWinogradA(enWinogradA),
        enWinogradB(enWinogradB) {}
  constexpr MmadParams(uint16_t m, uint16_t n, uint16_t k, uint8_t unitFlag,
                       bool cmatrixSource, bool cmatrixInitVal)
      : m(m), n(n), k(k), unitFlag(unitFlag), cmatrixSource(cmatrixSource),
        cmatrixInitVal(cmatrixInitVal) {}

  uint16_t m = 0, n = 0, k = 0;
  /// An older way to clear `cmatrixInitVal`.
  bool isBias = false;
  /// These four have no effect on either chip.
  int32_t fmOffset = 0;
  bool enSsparse = false, enWinogradA = false, enWinogradB = false;
  /// 2 or 3 orders multiplies and copies out of L0C without events.
  uint8_t unitFlag = 0;
  /// On dav-2201, a row of A has room for a multiple of 16 floats.
  bool kDirectionAlign = false;
  /// Starts from the bias, and not from C.
  bool cmatrixSource = false;
  /// Starts from zero instead of either.
  bool cmatrixInitVal = true;
#if __ASC_CHIP(CanDisableVectorMode)
  /// A single row of A lies in fractals too.
  bool disableGemv = false;
#endif
};

enum class HF32Mode { ENABLE, DISABLE };
enum class HF32TransMode { NEAREST_ZERO, NEAREST_EVEN };

} // namespace AscendC

__ASC_END_EMULATION

#endif // ASC_HEADERS_BASIC_API_KERNEL_STRUCT_MM_H
