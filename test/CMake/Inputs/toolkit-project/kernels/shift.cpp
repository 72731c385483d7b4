#include "shift.h"

#include "kernel_operator.h"

__global__ __aicore__ void shift(GM_ADDR data, uint8_t step, GM_ADDR workspace, Shift by) {
  int64_t block = AscendC::GetBlockIdx();
  ((volatile __gm__ float *)data)[block] = by.factor * (block * step + by.offset);
  if (block == 0)
    *workspace = GetSysWorkSpacePtr() && AscendC::GetUserWorkspace(workspace) == workspace;
}

// These get no launcher.
static __global__ __aicore__ void local() {}
template <int> __global__ __aicore__ void generic() {}
