//===- cube.h - Groups of cube cores, declared only -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_DECLARED_CUBE_H
#define ASC_HEADERS_ADV_API_DECLARED_CUBE_H

#include "basic_api/kernel_sync_classes.h"
#include "basic_api/kernel_tensor.h"

#define __ASC_DECLARED                                                         \
  __ASC_NOT_EMULATED(                                                          \
      "it is part of the Matmul library's messages between cores")

namespace AscendC {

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
