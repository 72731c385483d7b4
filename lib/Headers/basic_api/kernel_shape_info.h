//===- kernel_shape_info.h - The shape of a tensor --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_SHAPE_INFO_H
#define ASC_HEADERS_BASIC_API_KERNEL_SHAPE_INFO_H

#include <stdint.h>

/// The most dimensions of a shape. A kernel may lower it to save stack.
#ifndef K_MAX_SHAPE_DIM
#define K_MAX_SHAPE_DIM 8
#endif

namespace AscendC {

/// The most dimensions of a sliced copy.
inline constexpr int32_t K_MAX_DIM = 8;

enum class DataFormat : uint8_t {
  ND,
  NZ,
  NCHW,
  NC1HWC0,
  NHWC,
  NCDHW,
  NDC1HWC0,
  FRACTAL_Z_3D,
};

/// A shape, outermost dimension first, and what it was before any padding.
/// Dimensions beyond K_MAX_SHAPE_DIM are dropped.
struct ShapeInfo {
  constexpr ShapeInfo() = default;
  constexpr ShapeInfo(uint8_t inputShapeDim, const uint32_t inputShape[],
                      uint8_t inputOriginalShapeDim,
                      const uint32_t inputOriginalShape[],
                      DataFormat inputFormat)
      : dataFormat(inputFormat) {
    for (; shapeDim < inputShapeDim && shapeDim < K_MAX_SHAPE_DIM; ++shapeDim)
      shape[shapeDim] = inputShape[shapeDim];
    for (uint8_t &Dim = originalShapeDim;
         Dim < inputOriginalShapeDim && Dim < K_MAX_SHAPE_DIM; ++Dim)
      originalShape[Dim] = inputOriginalShape[Dim];
  }
  constexpr ShapeInfo(uint8_t inputShapeDim, const uint32_t inputShape[],
                      DataFormat inputFormat = DataFormat::ND)
      : ShapeInfo(inputShapeDim, inputShape, inputShapeDim, inputShape,
                  inputFormat) {}

  uint8_t shapeDim = 0;
  uint8_t originalShapeDim = 0;
  DataFormat dataFormat = DataFormat::ND;
  uint32_t shape[K_MAX_SHAPE_DIM] = {};
  uint32_t originalShape[K_MAX_SHAPE_DIM] = {};
};

/// The product of the dimensions.
constexpr uint64_t GetShapeSize(const ShapeInfo &shapeInfo) {
  uint64_t Size = 1;
  for (unsigned Dim = 0; Dim != shapeInfo.shapeDim; ++Dim)
    Size *= shapeInfo.shape[Dim];
  return Size;
}

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_SHAPE_INFO_H
