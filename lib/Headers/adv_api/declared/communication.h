//===- communication.h - HCCL, declared only ---------------------*- C++
//-*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_DECLARED_COMMUNICATION_H
#define ASC_HEADERS_ADV_API_DECLARED_COMMUNICATION_H

#include "basic_api/kernel_tensor.h"
#include "kernel_tiling/kernel_tiling.h"

#define __ASC_DECLARED __ASC_NOT_EMULATED("it needs several devices")

namespace AscendC {

using HcclHandle = int8_t;

inline constexpr uint32_t HCCL_GROUP_ID_0 = 0;
inline constexpr int32_t HCCL_SUCCESS = 0, HCCL_FAILED = -1;
inline constexpr uint32_t HCCL_MAX_RANK_NUM = 32, HCCL_MAX_RANK_NUM_V310 = 64;

// clang-format off
enum class HcclCMDType {
  HCCL_CMD_INVALID, HCCL_CMD_BROADCAST, HCCL_CMD_ALLREDUCE, HCCL_CMD_REDUCE,
  HCCL_CMD_SEND, HCCL_CMD_RECEIVE, HCCL_CMD_ALLGATHER, HCCL_CMD_REDUCE_SCATTER,
  HCCL_CMD_ALLTOALLV, HCCL_CMD_ALLTOALLVC, HCCL_CMD_ALLTOALL, HCCL_CMD_GATHER,
  HCCL_CMD_SCATTER, HCCL_CMD_BATCH_SEND_RECV, HCCL_CMD_BATCH_PUT,
  HCCL_CMD_BATCH_GET, HCCL_CMD_ALLGATHER_V, HCCL_CMD_REDUCE_SCATTER_V,
  HCCL_CMD_BATCH_WRITE, HCCL_CMD_HALF_ALLTOALLV = 20, HCCL_CMD_ALL,
};

enum HcclReduceOp {
  HCCL_REDUCE_SUM, HCCL_REDUCE_PROD, HCCL_REDUCE_MAX, HCCL_REDUCE_MIN,
  HCCL_REDUCE_RESERVED,
};

enum HcclDataType {
  HCCL_DATA_TYPE_INT8, HCCL_DATA_TYPE_INT16, HCCL_DATA_TYPE_INT32,
  HCCL_DATA_TYPE_FP16, HCCL_DATA_TYPE_FP32, HCCL_DATA_TYPE_INT64,
  HCCL_DATA_TYPE_UINT64, HCCL_DATA_TYPE_UINT8, HCCL_DATA_TYPE_UINT16,
  HCCL_DATA_TYPE_UINT32, HCCL_DATA_TYPE_FP64, HCCL_DATA_TYPE_BFP16,
  HCCL_DATA_TYPE_INT128, HCCL_DATA_TYPE_HIF8 = 14, HCCL_DATA_TYPE_FP8E4M3,
  HCCL_DATA_TYPE_FP8E5M2, HCCL_DATA_TYPE_FP8E8M0, HCCL_DATA_TYPE_MXFP8,
  HCCL_DATA_TYPE_RESERVED = 255,
};

enum class MC2_BUFFER_LOCATION {
  MC2_BUFFER_TYPE_DEFAULT, MC2_BUFFER_TYPE_OUTPUT, MC2_BUFFER_TYPE_WINDOW_IN,
  MC2_BUFFER_TYPE_WINDOW_OUT, MC2_BUFFER_TYPE_WORKSPACE, MC2_BUFFER_TYPE_INPUT,
  MC2_BUFFER_TYPE_COMMOUT, MC2_BUFFER_TYPE_END,
};
// clang-format on

enum HcclServerType {
  HCCL_SERVER_TYPE_AICPU,
  HCCL_SERVER_TYPE_CCU = 5,
  HCCL_SERVER_TYPE_END
};
enum class CoreType : uint8_t { DEFAULT, ON_AIV, ON_AIC };
enum class ScopeType : uint8_t { ALL, QUEUE, BLOCK, INVALID_TYPE };

struct HcclServerConfig {
  CoreType type;
  int64_t blockId;
};
inline constexpr HcclServerConfig DEFAULT_CFG{CoreType::DEFAULT, 0};

// What a context points to.
struct MemDetails {
  uint64_t size, addr;
  uint32_t key;
};

struct IbVerbsData {
  MemDetails remoteInput, remoteOutput, localInput, localOutput;
  uint8_t res[24];
};

struct HcclCombineOpParam {
  uint64_t workSpace, workSpaceSize;
  uint32_t rankId, rankNum;
  uint64_t winSize;
#if __ASC_CHIP(HasRegisters)
  uint64_t windowsIn[HCCL_MAX_RANK_NUM_V310],
      windowsOut[HCCL_MAX_RANK_NUM_V310];
  __gm__ uint8_t *xnOffset, *ckeOffset;
  uint8_t res[16];
  uint32_t opType[8];
  uint8_t algorithmType[8], res2[7744];
#else
  uint64_t windowsIn[HCCL_MAX_RANK_NUM], windowsOut[HCCL_MAX_RANK_NUM];
  uint8_t res[8328];
#endif
  uint8_t multiFlag;
  __gm__ IbVerbsData *data;
};

namespace HcclContextDef {
struct HcclRankRelationResV2 {
  uint32_t remoteUsrRankId = 0, remoteWorldRank = 0;
  uint64_t windowsIn = 0, windowsOut = 0, windowsExp = 0;
};

struct RemoteResPtr {
  HcclRankRelationResV2 *nextHostPtr, *nextDevicePtr;
};

struct HcclOpResParam {
  uint64_t workSpace, workSpaceSize;
  uint32_t rankId, rankNum;
  uint64_t winSize, localWindowsIn, localWindowsOut;
  char hcomId[128];
  uint64_t winExpSize, localWindowsExp;
  uint32_t rWinStart;
};
} // namespace HcclContextDef

template <uint32_t index>
__ASC_DECLARED __aicore__ void SetHcclContext(GM_ADDR context);
template <uint32_t index> __ASC_DECLARED __aicore__ GM_ADDR GetHcclContext();

template <HcclServerType serverType = HCCL_SERVER_TYPE_AICPU,
          const auto &config = DEFAULT_CFG>
class __ASC_DECLARED Hccl {
public:
  __aicore__ void Init(GM_ADDR context, __gm__ void *initTiling = nullptr);
  __aicore__ void InitV2(GM_ADDR context, const void *initTiling);
  __aicore__ int32_t SetCcTiling(__gm__ void *ccOpTilingData);
  __aicore__ int32_t SetCcTilingV2(uint64_t offset);

  template <bool commit = false>
  __aicore__ HcclHandle AllReduce(GM_ADDR sendBuf, GM_ADDR recvBuf,
                                  uint64_t count, HcclDataType dataType,
                                  HcclReduceOp op, uint8_t repeat = 1);
  template <bool commit = false>
  __aicore__ HcclHandle AllGather(GM_ADDR sendBuf, GM_ADDR recvBuf,
                                  uint64_t sendCount, HcclDataType dataType,
                                  uint64_t strideCount, uint8_t repeat = 1);
  template <bool commit = false>
  __aicore__ HcclHandle ReduceScatter(GM_ADDR sendBuf, GM_ADDR recvBuf,
                                      uint64_t recvCount, HcclDataType dataType,
                                      HcclReduceOp op, uint64_t strideCount,
                                      uint8_t repeat = 1);
  template <bool commit = false>
  __aicore__ HcclHandle AlltoAll(GM_ADDR sendBuf, GM_ADDR recvBuf,
                                 uint64_t dataCount, HcclDataType dataType,
                                 uint64_t strideCount = 0, uint8_t repeat = 1);
  template <bool commit = false>
  __aicore__ HcclHandle AlltoAllV(GM_ADDR sendBuf, void *sendCounts,
                                  void *sdispls, HcclDataType sendType,
                                  GM_ADDR recvBuf, void *recvCounts,
                                  void *rdispls, HcclDataType recvType,
                                  uint8_t repeat = 1);
  template <bool commit = false>
  __aicore__ HcclHandle AlltoAllvWrite(GM_ADDR usrIn, GM_ADDR sendOffsets,
                                       GM_ADDR sendSizes,
                                       uint64_t remoteWinOffset,
                                       uint64_t localDataSize);
  template <bool commit = false>
  __aicore__ HcclHandle BatchWrite(GM_ADDR batchWriteInfo, uint32_t itemNum,
                                   uint16_t queueID = 0);

  __aicore__ void Commit(HcclHandle handleId);
  __aicore__ int32_t Wait(HcclHandle handleId);
  __aicore__ int32_t Query(HcclHandle handleId);
  __aicore__ void InterHcclGroupSync(int8_t srcGroupID, HcclHandle srcHandleID);
  template <ScopeType type = ScopeType::ALL>
  __aicore__ void QueueBarrier(uint16_t queueID);
  template <bool sync = true>
  __aicore__ int32_t Iterate(HcclHandle handleId, uint16_t *seqSlices,
                             uint16_t seqSliceLen);
  template <bool sync = true> __aicore__ void Finalize();

  __aicore__ GM_ADDR GetWindowsInAddr(uint32_t rankId);
  __aicore__ GM_ADDR GetWindowsOutAddr(uint32_t rankId);
  __aicore__ uint32_t GetRankId();
  __aicore__ uint32_t GetRankDim();
  __aicore__ uint16_t GetQueueNum();
};

} // namespace AscendC

#undef __ASC_DECLARED

#endif // ASC_HEADERS_ADV_API_DECLARED_COMMUNICATION_H
