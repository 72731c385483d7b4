//===- convolution.h - The convolution library, declared only ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_DECLARED_CONVOLUTION_H
#define ASC_HEADERS_ADV_API_DECLARED_CONVOLUTION_H

#include "kernel_operator.h"

#define __ASC_DECLARED __ASC_NOT_EMULATED("compose it from LoadData and Mmad")

namespace ConvCommonApi {
enum class ConvFormat : uint32_t {
  ND,
  NCHW,
  NHWC,
  HWCN,
  DHWNC,
  DHWCN,
  NDHWC,
  NCDHW,
  NC1HWC0,
  NDC1HWC0,
  FRACTAL_Z_3D,
  MAX
};
} // namespace ConvCommonApi

namespace ConvApi {
template <AscendC::TPosition POSITION, ConvCommonApi::ConvFormat FORMAT,
          typename TYPE>
struct ConvType {
  static constexpr AscendC::TPosition pos = POSITION;
  static constexpr ConvCommonApi::ConvFormat format = FORMAT;
  using T = TYPE;
};

struct ConvParam {
  static constexpr int8_t outputOrder = -1, l0pingpong = -1, bl1bypass = -1,
                          groupConvType = -1;
};
} // namespace ConvApi

namespace Conv3dApi {
enum class ConvL0PingPong : uint32_t {
  ALL_CLOSE,
  L0A_OPEN,
  L0B_OPEN,
  ALL_OPEN
};
enum class ConvBL1ByPass : uint32_t { BYPASS_OFF, BYPASS_ON };
enum class GroupConvType : uint32_t { NoGroup_Conv, GroupConv_Weight_Gfz };

struct Conv3dParam : ConvApi::ConvParam {};
using biasType = ConvApi::ConvType<AscendC::TPosition::GM,
                                   ConvCommonApi::ConvFormat::ND, float>;

template <class INPUT_TYPE, class WEIGHT_TYPE, class OUTPUT_TYPE,
          class BIAS_TYPE = biasType, class CONV_CFG = Conv3dParam>
struct __ASC_DECLARED Conv3D {
  using InputT = typename INPUT_TYPE::T;
  using WeightT = typename WEIGHT_TYPE::T;
  using OutputT = typename OUTPUT_TYPE::T;
  using BiasT = typename BIAS_TYPE::T;

  __aicore__ void Init(const void *cubeTiling);
  __aicore__ void SetInput(const AscendC::GlobalTensor<InputT> &input);
  __aicore__ void SetWeight(const AscendC::GlobalTensor<WeightT> &weight);
  __aicore__ void SetBias(const AscendC::GlobalTensor<BiasT> &bias);
  __aicore__ void SetSingleOutputShape(uint64_t singleCo, uint64_t singleDo,
                                       uint64_t singleM);
  __aicore__ void SetInputStartPosition(int64_t diStartPos, int64_t mStartPos);
  template <bool sync = true>
  __aicore__ void IterateAll(const AscendC::GlobalTensor<OutputT> &output,
                             bool enPartialSum = false);
  __aicore__ void End();
};
} // namespace Conv3dApi

namespace ConvBackpropApi {
template <AscendC::TPosition POSITION, ConvCommonApi::ConvFormat FORMAT,
          typename T>
struct ConvType {
  static constexpr AscendC::TPosition pos = POSITION;
  static constexpr ConvCommonApi::ConvFormat format = FORMAT;
  using Type = T;
};

enum class B2Condition : uint8_t { BASEK_LT_HKWK, BASEK_GE_HKWK, HKWK_EQ_ONE };

struct Conv3dConfig {
  B2Condition loadB2Condition = B2Condition::BASEK_LT_HKWK;
  bool enableKernelSplit = false;
};
inline constexpr Conv3dConfig CONV3D_CFG_DEFAULT{B2Condition::BASEK_GE_HKWK};

template <class INPUT_TYPE, class WEIGHT_TYPE, class GRAD_OUTPUT_TYPE,
          class GRAD_WEIGHT_TYPE>
struct __ASC_DECLARED Conv3DBackpropFilter {
  using SrcT = typename INPUT_TYPE::Type;
  using DstT = typename GRAD_WEIGHT_TYPE::Type;

  __aicore__ void Init(const TConv3DBpFilterTiling *tiling);
  __aicore__ void SetInput(const AscendC::GlobalTensor<SrcT> &input);
  __aicore__ void SetGradOutput(const AscendC::GlobalTensor<SrcT> &gradOutput);
  __aicore__ void SetSingleShape(uint64_t singleCoreM, uint64_t singleCoreN,
                                 uint64_t singleCoreK);
  __aicore__ void SetStartPosition(uint32_t hoStartIdx);
  template <bool sync = true>
  __aicore__ bool Iterate(bool enPartialSum = false);
  template <bool sync = true>
  __aicore__ void GetTensorC(const AscendC::GlobalTensor<DstT> &output,
                             uint8_t enAtomic = 1,
                             bool enSequentialWrite = false);
  __aicore__ void End();
};

template <class WEIGHT_TYPE, class INPUT_TYPE, class GRAD_OUTPUT_TYPE,
          class GRAD_INPUT_TYPE>
struct __ASC_DECLARED Conv3DBackpropInput {
  using SrcT = typename WEIGHT_TYPE::Type;
  using DstT = typename GRAD_INPUT_TYPE::Type;

  __aicore__ void Init(const TConv3DBackpropInputTiling *tiling);
  __aicore__ void SetWeight(const AscendC::GlobalTensor<SrcT> &weight);
  __aicore__ void SetGradOutput(const AscendC::GlobalTensor<SrcT> &gradOutput);
  __aicore__ void SetSingleShape(uint64_t singleShapeM, uint64_t singleShapeK,
                                 uint32_t singleShapeN);
  __aicore__ void SetStartPosition(uint32_t curDinStartIdx,
                                   int32_t curHoStartIdx);
  template <bool sync = true>
  __aicore__ bool Iterate(bool enPartialSum = false);
  template <bool sync = true>
  __aicore__ void GetTensorC(const AscendC::GlobalTensor<DstT> &output,
                             uint8_t enAtomic = 0,
                             bool enSequentialWrite = false);
  __aicore__ void End();
};
} // namespace ConvBackpropApi

#undef __ASC_DECLARED

#endif // ASC_HEADERS_ADV_API_DECLARED_CONVOLUTION_H
