//===- channels.h - HCOMM, declared only ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_DECLARED_CHANNELS_H
#define ASC_HEADERS_ADV_API_DECLARED_CHANNELS_H

#include "kernel_operator.h"

namespace AscendC {

using ChannelHandle = uint64_t;

enum CommProtocol {
  COMM_PROTOCOL_RESERVED = -1,
  COMM_PROTOCOL_HCCS,
  COMM_PROTOCOL_ROCE,
  COMM_PROTOCOL_PCIE,
  COMM_PROTOCOL_SIO,
  COMM_PROTOCOL_UBC_CTP,
  COMM_PROTOCOL_UBC_TP,
  COMM_PROTOCOL_UB_MEM,
  COMM_PROTOCOL_UBOE,
  COMM_PROTOCOL_HCCS_ONLY
};

struct UrmaWqeEntry {
  uint32_t odr, fence, se, cqe, inlineEn;
};
inline constexpr UrmaWqeEntry URMA_DEFAULT_CFG{5, 1, 0, 1, 0};

template <CommProtocol commProtocol = COMM_PROTOCOL_UBC_CTP>
class __ASC_NOT_EMULATED("it needs several devices") Hcomm {
public:
  __aicore__ int32_t Init(__ubuf__ uint8_t *buff, uint32_t len);
  template <typename T>
  __aicore__ int32_t Init(const LocalTensor<T> &buff, uint32_t len);

  template <bool commit = true, pipe_t commitPipe = PIPE_S,
            pipe_t reqPipe = PIPE_MTE3, const auto &config = URMA_DEFAULT_CFG>
  __aicore__ int32_t ReadNbi(ChannelHandle channel, GM_ADDR dst, GM_ADDR src,
                             uint64_t len);
  template <bool commit = true, pipe_t commitPipe = PIPE_S,
            pipe_t reqPipe = PIPE_MTE3, const auto &config = URMA_DEFAULT_CFG>
  __aicore__ int32_t WriteNbi(ChannelHandle channel, GM_ADDR dst, GM_ADDR src,
                              uint64_t len);
  template <bool commit = true, pipe_t commitPipe = PIPE_S,
            pipe_t reqPipe = PIPE_MTE3, const auto &config = URMA_DEFAULT_CFG>
  __aicore__ int32_t WriteWithNotifyNbi(ChannelHandle channel, GM_ADDR dst,
                                        GM_ADDR src, uint64_t len,
                                        GM_ADDR notifyAddr, uint64_t notifyVal);
  template <typename T, bool commit = true, pipe_t commitPipe = PIPE_S,
            pipe_t reqPipe = PIPE_MTE3, const auto &config = URMA_DEFAULT_CFG>
  __aicore__ int32_t AtomicFAA(ChannelHandle channel, GM_ADDR dst,
                               GM_ADDR fetchAddr, T addVal);
  template <typename T, bool commit = true, pipe_t commitPipe = PIPE_S,
            pipe_t reqPipe = PIPE_MTE3, const auto &config = URMA_DEFAULT_CFG>
  __aicore__ int32_t AtomicCAS(ChannelHandle channel, GM_ADDR dst,
                               GM_ADDR fetchAddr, T compareVal, T swapVal);

  template <pipe_t pipe = PIPE_S>
  __aicore__ int32_t Commit(ChannelHandle channel);
  template <pipe_t pipe = PIPE_MTE3>
  __aicore__ int32_t Drain(ChannelHandle channel);
};

} // namespace AscendC

#endif // ASC_HEADERS_ADV_API_DECLARED_CHANNELS_H
