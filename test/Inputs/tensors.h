// What the tests of the tensor API share.
#pragma once

#include "kernel_operator.h"
#include "harness.h"

namespace test {

template <typename T> __aicore__ AscendC::GlobalTensor<T> global(__gm__ T *pointer) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(pointer);
  return tensor;
}

__aicore__ inline void drain() { AscendC::PipeBarrier<PIPE_ALL>(); }

} // namespace test
