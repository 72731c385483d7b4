//===- kernel_struct_conv2d.h - Tilings of Gemm and Conv2D ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_STRUCT_CONV2D_H
#define ASC_HEADERS_BASIC_API_KERNEL_STRUCT_CONV2D_H

#include "basic_api/kernel_base_types.h"

namespace AscendC {

/// The order of the loops over tiles. Only the first two compute anything.
enum class LoopMode : uint8_t { MODE_NM, MODE_MN, MODE_KM, MODE_KN };

/// How a product is cut into slices along K. A `Num` counts elements, and a
/// `Block` or a `BlockNum` fractals.
struct GemmTiling {
  const uint32_t blockSize = 16;
  LoopMode loopMode = LoopMode::MODE_NM;
  uint32_t mNum{}, nNum{}, kNum{}, roundM{}, roundN{}, roundK{};
  uint32_t c0Size = 32, dtypeSize = 1;
  uint32_t mBlockNum{}, nBlockNum{}, kBlockNum{};
  uint32_t mIterNum = 1, nIterNum = 1, kIterNum = 1;
  uint32_t mTileBlock{}, nTileBlock{}, kTileBlock{}, kTailBlock{}, mTailBlock{},
      nTailBlock{};
  bool kHasTail{}, mHasTail{}, nHasTail{}, kHasTailEle{};
  uint32_t kTailEle{};
};

/// The same for a convolution, whose M counts the filter's places.
struct Conv2dTilling {
  const uint32_t blockSize = 16;
  LoopMode loopMode = LoopMode::MODE_NM;
  uint32_t c0Size = 32, dTypeSize = 1;
  uint32_t strideH{}, strideW{}, dilationH{}, dilationW{};
  /// The sizes of the map, of the result and of the filter.
  uint32_t hi{}, wi{}, ho{}, wo{}, height{}, width{}, howo{};
  uint32_t mNum{}, nNum{}, kNum{}, mBlockNum{}, kBlockNum{}, nBlockNum{},
      roundM{}, roundN{}, roundK{}, mTileBlock{}, nTileBlock{}, kTileBlock{},
      mIterNum{}, nIterNum{}, kIterNum{}, mTileNums{};
  bool mHasTail{}, nHasTail{}, kHasTail{};
  uint32_t kTailBlock{}, mTailBlock{}, nTailBlock{}, mTailNums{};
};

struct Conv2dParams {
  constexpr Conv2dParams() {}
  constexpr Conv2dParams(const uint32_t imgShape[2],
                         const uint32_t kernelShape[2],
                         const uint32_t stride[2], uint32_t cin, uint32_t cout,
                         const uint32_t padList[4], const uint32_t dilation[2],
                         uint32_t initY, bool partialSum)
      : imgShape{imgShape[0], imgShape[1]},
        kernelShape{kernelShape[0], kernelShape[1]},
        stride{stride[0], stride[1]}, cin(cin), cout(cout),
        padList{padList[0], padList[1], padList[2], padList[3]},
        dilation{dilation[0], dilation[1]}, initY(initY),
        partialSum(partialSum) {}

  /// Each pair is the height, and then the width.
  uint32_t imgShape[2]{}, kernelShape[2]{}, stride[2]{};
  /// The channels of the map and of the result.
  uint32_t cin{}, cout{};
  /// The pixels of padding to the left, to the right, above and below.
  uint32_t padList[4]{}, dilation[2]{};
  /// 1 adds to the result, and 0 replaces it.
  uint32_t initY{};
  /// A result for UB is left in L0C.
  bool partialSum{};
};

} // namespace AscendC

namespace asc::emu {

/// Fills in what the two tilings share, for elements of \p ElementBytes bytes.
/// A slice has all rows and columns, and is as deep as half of L0A and of L0B
/// allow.
template <typename Tiling>
constexpr void planSlices(Tiling &Plan, uint32_t Rows, uint32_t Depth,
                          uint32_t Columns, uint32_t ElementBytes) {
  auto Count = [](uint32_t Whole, uint32_t Part) {
    return (Whole + Part - 1) / Part;
  };
  Plan.c0Size = DataBlockBytes / ElementBytes;
  Plan.mNum = Rows;
  Plan.kNum = Depth;
  Plan.nNum = Columns;
  Plan.mBlockNum = Plan.mTileBlock = Plan.mTailBlock = Count(Rows, 16);
  Plan.nBlockNum = Plan.nTileBlock = Plan.nTailBlock = Count(Columns, 16);
  Plan.kBlockNum = Count(Depth, Plan.c0Size);
  Plan.roundM = 16 * Plan.mBlockNum;
  Plan.roundN = 16 * Plan.nBlockNum;
  Plan.roundK = Plan.c0Size * Plan.kBlockNum;

  uint32_t Deep = Depth / Plan.c0Size;
  auto FitInto = [&](Space Memory, uint32_t Side) {
    uint32_t Lines = ThisChip.size(Memory) / 2 / DataBlockBytes;
    if (uint64_t{Deep} * Side > Lines)
      Deep = Lines / Side;
  };
  FitInto(Space::Level0A, Plan.roundM);
  FitInto(Space::Level0B, Plan.roundN);
  Plan.kTileBlock = Deep != 0 ? Deep : 1;
  Plan.mIterNum = Plan.nIterNum = 1;
  Plan.kIterNum = Count(Plan.kBlockNum, Plan.kTileBlock);
  Plan.kTailBlock = Plan.kBlockNum - (Plan.kIterNum - 1) * Plan.kTileBlock;
  Plan.mHasTail = Rows != Plan.roundM;
  Plan.kHasTail = Plan.kTailBlock != Plan.kTileBlock;
}

/// The places of a filter of \p Taps taps along \p Pixels pixels, or 0.
constexpr uint32_t countPlaces(uint32_t Pixels, uint32_t Taps, uint32_t Stride,
                               uint32_t Dilation) {
  uint32_t Reach = (Taps - 1) * Dilation + 1;
  return Stride == 0 || Reach > Pixels ? 0 : (Pixels - Reach) / Stride + 1;
}

} // namespace asc::emu

namespace AscendC {

/// `T` is the type of the left matrix's elements.
template <typename T>
constexpr GemmTiling GetGemmTiling(uint32_t m, uint32_t k, uint32_t n) {
  GemmTiling Plan;
  Plan.dtypeSize = sizeof(T) == 1 ? 1 : 2;
  asc::emu::planSlices(Plan, m, k, n, Plan.dtypeSize);
  Plan.kHasTailEle = k != Plan.roundK;
  Plan.kTailEle = k % (Plan.kTileBlock * Plan.c0Size);
  return Plan;
}

/// `T` is the type of the feature map's elements.
template <typename T>
constexpr Conv2dTilling GetConv2dTiling(Conv2dParams &conv2dParams) {
  const Conv2dParams &Given = conv2dParams;
  const uint32_t *Pads = Given.padList;
  Conv2dTilling Plan;
  Plan.dTypeSize = sizeof(T) == 1 ? 1 : 2;
  Plan.hi = Given.imgShape[0], Plan.wi = Given.imgShape[1];
  Plan.height = Given.kernelShape[0], Plan.width = Given.kernelShape[1];
  Plan.strideH = Given.stride[0], Plan.strideW = Given.stride[1];
  Plan.dilationH = Given.dilation[0], Plan.dilationW = Given.dilation[1];
  Plan.ho = asc::emu::countPlaces(Pads[2] + Plan.hi + Pads[3], Plan.height,
                                  Plan.strideH, Plan.dilationH);
  Plan.wo = asc::emu::countPlaces(Pads[0] + Plan.wi + Pads[1], Plan.width,
                                  Plan.strideW, Plan.dilationW);
  Plan.howo = Plan.mTailNums = Plan.ho * Plan.wo;
  asc::emu::planSlices(Plan, Plan.howo, Given.cin * Plan.height * Plan.width,
                       Given.cout, Plan.dTypeSize);
  Plan.mTileNums = Plan.roundM;
  return Plan;
}

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_STRUCT_CONV2D_H
