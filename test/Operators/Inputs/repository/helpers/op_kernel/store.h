#pragma once
#include "kernel_operator.h"

/// Writes single elements to GM, by way of UB.
class Storer {
public:
  __aicore__ Storer(AscendC::TPipe &pipe) { pipe.InitBuffer(buffer, 32); }

  template <typename T> __aicore__ void store(GM_ADDR array, int32_t index, T value) {
    AscendC::GlobalTensor<T> target;
    target.SetGlobalBuffer((__gm__ T *)array);
    buffer.Get<T>().SetValue(0, value);
    AscendC::DataCopyPad(target[index], buffer.Get<T>(), {1, sizeof(T), 0, 0, 0});
  }

private:
  AscendC::TBuf<> buffer;
};
