#include "kernel_operator.h"
#include "plan.h"

extern "C" __global__ __aicore__ void bump(GM_ADDR x, GM_ADDR step, GM_ADDR result, GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  REGISTER_TILING_DEFAULT(Plan);
  GET_TILING_DATA(plan, tiling);
  float added = float(*(__gm__ DTYPE_X *)step) * plan.times;
  for (int64_t at = FIRST; at < plan.count; ++at)
    ((__gm__ DTYPE_X *)result)[at] = float(((__gm__ DTYPE_X *)x)[at]) + added;
}
