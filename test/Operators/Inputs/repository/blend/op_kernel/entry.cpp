#include "kernel_operator.h"

// The build would copy the kernels of all operators side by side.
#include "../helpers/store.h"
#include "plan.h"

using namespace AscendC;

template <bool HasOffset, int Mark, typename Result>
__global__ __aicore__ void row_blend2_d(GM_ADDR xs, GM_ADDR offset, GM_ADDR rows, GM_ADDR y, GM_ADDR count, GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  REGISTER_TILING_DEFAULT(Plan);
  GET_TILING_DATA(plan, tiling);
  static_assert(Mark == 7);
  TPipe pipe;
  Storer storer(pipe);
  ListTensorDesc list((__gm__ void *)xs);
  int32_t first = GetBlockIdx() * plan.perCore, end = Std::min(first + plan.perCore, plan.rows);
  for (int32_t at = first * plan.columns; at < end * plan.columns; ++at) {
    DTYPE_XS sum = HasOffset ? *(__gm__ DTYPE_XS *)offset : 0;
    for (uint32_t each = 0; each < list.GetSize(); ++each)
      sum += plan.weights[each] * list.GetDataPtr<DTYPE_XS>(each)[at];
    storer.store(y, at, Result(sum));
  }
  if (first == 0)
    storer.store(workspace, 15, 1);
  SetAtomicAdd<int32_t>();
  storer.store(count, 0, end - first);
  SetAtomicNone();
}
