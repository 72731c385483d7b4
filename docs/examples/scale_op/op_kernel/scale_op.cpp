// y = x * factor. With the tiling key 2, negative results become zero.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t TILE = 256;

template <typename T, bool Rectifies>
__aicore__ void scale(GM_ADDR x, GM_ADDR y, const ScaleOpTilingData &plan) {
  GlobalTensor<T> source, result;
  source.SetGlobalBuffer((__gm__ T *)x);
  result.SetGlobalBuffer((__gm__ T *)y);

  TPipe pipe;
  TQue<TPosition::VECIN, 1> inputs;
  TQue<TPosition::VECOUT, 1> outputs;
  pipe.InitBuffer(inputs, 2, TILE * sizeof(T));
  pipe.InitBuffer(outputs, 2, TILE * sizeof(T));

  uint32_t first = GetBlockIdx() * plan.perBlock;
  uint32_t end = Std::min(first + plan.perBlock, plan.length);
  for (uint32_t at = first; at < end; at += TILE) {
    uint32_t count = Std::min(TILE, end - at);
    DataCopyExtParams extent(1, count * sizeof(T), 0, 0, 0);

    LocalTensor<T> in = inputs.AllocTensor<T>();
    DataCopyPad(in, source[at], extent, DataCopyPadExtParams<T>());
    inputs.EnQue(in);

    in = inputs.DeQue<T>();
    LocalTensor<T> out = outputs.AllocTensor<T>();
    Muls(out, in, T(plan.factor), count);
    if constexpr (Rectifies) {
      PipeBarrier<PIPE_V>();
      Relu(out, out, count);
    }
    inputs.FreeTensor(in);
    outputs.EnQue(out);

    out = outputs.DeQue<T>();
    DataCopyPad(result[at], out, extent);
    outputs.FreeTensor(out);
  }
}

extern "C" __global__ __aicore__ void
scale_op(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  GET_TILING_DATA(plan, tiling);
  if (TILING_KEY_IS(1))
    scale<DTYPE_X, false>(x, y, plan);
  else if (TILING_KEY_IS(2))
    scale<DTYPE_X, true>(x, y, plan);
}
