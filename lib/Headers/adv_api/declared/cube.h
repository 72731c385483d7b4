//===- cube.h - Conv2D, Gemm and cube groups, declared only -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_DECLARED_CUBE_H
#define ASC_HEADERS_ADV_API_DECLARED_CUBE_H

#include "basic_api/kernel_sync_classes.h"
#include "basic_api/kernel_tensor.h"

#define __ASC_DECLARED __ASC_NOT_EMULATED("compose it from LoadData and Mmad")

namespace AscendC {

enum class LoopMode : uint8_t { MODE_NM, MODE_MN, MODE_KM, MODE_KN };

struct GemmTiling {
  const uint32_t blockSize = 16;
  LoopMode loopMode = LoopMode::MODE_NM;
  uint32_t mNum{}, nNum{}, kNum{}, roundM{}, roundN{}, roundK{}, c0Size = 32,
                                                                 dtypeSize = 1;
  uint32_t mBlockNum{}, nBlockNum{}, kBlockNum{}, mIterNum{}, nIterNum{},
      kIterNum{}, mTileBlock{}, nTileBlock{}, kTileBlock{}, kTailBlock{},
      mTailBlock{}, nTailBlock{};
  bool kHasTail{}, mHasTail{}, nHasTail{}, kHasTailEle{};
  uint32_t kTailEle{};
};

template <typename T>
__ASC_DECLARED __aicore__ GemmTiling GetGemmTiling(uint32_t m, uint32_t k,
                                                   uint32_t n);

template <typename T, typename U, typename S>
__ASC_DECLARED __aicore__ void
Gemm(const LocalTensor<T> &dst, const LocalTensor<U> &src0,
     const LocalTensor<S> &src1, uint32_t m, uint32_t k, uint32_t n,
     GemmTiling tiling, bool partialsum = true, int32_t initValue = 0);

struct Conv2dTilling {
  const uint32_t blockSize = 16;
  LoopMode loopMode = LoopMode::MODE_NM;
  uint32_t c0Size = 32, dTypeSize = 1;
  uint32_t strideH{}, strideW{}, dilationH{}, dilationW{}, hi{}, wi{}, ho{},
      wo{}, height{}, width{}, howo{}, mNum{}, nNum{}, kNum{}, mBlockNum{},
      kBlockNum{}, nBlockNum{}, roundM{}, roundN{}, roundK{}, mTileBlock{},
      nTileBlock{}, kTileBlock{}, mIterNum{}, nIterNum{}, kIterNum{},
      mTileNums{};
  bool mHasTail{}, nHasTail{}, kHasTail{};
  uint32_t kTailBlock{}, mTailBlock{}, nTailBlock{}, mTailNums{};
};

struct __ASC_DECLARED Conv2dParams {
  Conv2dParams() = default;
  __aicore__ Conv2dParams(const uint32_t imgShape[2],
                          const uint32_t kernelShape[2],
                          const uint32_t stride[2], uint32_t cin, uint32_t cout,
                          const uint32_t padList[4], const uint32_t dilation[2],
                          uint32_t initY, bool partialSum);

  uint32_t imgShape[2]{}, kernelShape[2]{}, stride[2]{}, cin{}, cout{},
      padList[4]{}, dilation[2]{}, initY{};
  bool partialSum{};
};

template <typename T>
__ASC_DECLARED __aicore__ Conv2dTilling
GetConv2dTiling(Conv2dParams &conv2dParams);

template <typename T, typename U>
__ASC_DECLARED __aicore__ void
Conv2D(const LocalTensor<T> &dst, const LocalTensor<U> &featureMap,
       const LocalTensor<U> &weight, Conv2dParams &conv2dParams,
       Conv2dTilling &tilling);

template <typename T, typename U>
__ASC_DECLARED __aicore__ void
Conv2D(const LocalTensor<T> &dst, const LocalTensor<T> &bias,
       const LocalTensor<U> &featureMap, const LocalTensor<U> &weight,
       Conv2dParams &conv2dParams, Conv2dTilling &tilling);

#undef __ASC_DECLARED
#define __ASC_DECLARED                                                         \
  __ASC_NOT_EMULATED(                                                          \
      "it is part of the Matmul library's messages between cores")

enum class CubeMsgState : uint8_t { FREE, VALID, QUIT, FAKE };

struct CubeGroupMsgHead {
  volatile CubeMsgState msgState = CubeMsgState::FREE;
  volatile uint8_t aivID;
};

class __ASC_DECLARED KfcWorkspace {
public:
  __aicore__ KfcWorkspace(GM_ADDR workspace);
  __aicore__ void UpdateKfcWorkspace(uint32_t offset);
  __aicore__ GM_ADDR GetKfcWorkspace();
};

template <typename CubeMsgType> class __ASC_DECLARED CubeResGroupHandle {
public:
  CubeResGroupHandle() = default;
  __aicore__ CubeResGroupHandle(GM_ADDR workspace, uint8_t blockStart,
                                uint8_t blockSize, uint8_t msgQueueSize,
                                uint8_t evtID);

  __aicore__ void AssignQueue(uint8_t queueId);
  template <PipeMode pipeMode = PipeMode::SCALAR_MODE>
  __aicore__ __gm__ CubeMsgType *AllocMessage();
  template <PipeMode pipeMode = PipeMode::SCALAR_MODE>
  __aicore__ uint16_t PostMessage(__gm__ CubeMsgType *msg,
                                  CubeMsgType &msgInput);
  __aicore__ uint16_t PostFakeMsg(__gm__ CubeMsgType *msg);
  __aicore__ uint16_t FreeMessage(__gm__ CubeMsgType *msg,
                                  CubeMsgState waitState = CubeMsgState::VALID);
  __aicore__ void SetQuit(__gm__ CubeMsgType *msg);
  __aicore__ void SetSkipMsg(uint8_t skipCnt);
  template <bool sync = true> __aicore__ bool Wait(uint16_t offset);
};

template <int groupID, class MatmulApiType,
          template <class, class> class CallBack, typename CubeMsgType>
__ASC_DECLARED __aicore__ CubeResGroupHandle<CubeMsgType>
CreateCubeResGroup(KfcWorkspace &desc, uint8_t blockStart, uint8_t blockSize,
                   uint8_t msgQueueSize, GM_ADDR tiling);

} // namespace AscendC

#undef __ASC_DECLARED

#endif // ASC_HEADERS_ADV_API_DECLARED_CUBE_H
