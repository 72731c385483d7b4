#include "acl/acl.h"
#include "kernels/shift.h"

#include <cstdio>

#ifdef ASCENDC_CPU_DEBUG
#include "tikicpulib.h"
__global__ __aicore__ void shift(GM_ADDR data, uint8_t step, GM_ADDR workspace, Shift by);
#else
#include "aclrtlaunch_shift.h"
#endif

int main() {
  constexpr size_t System = 16 << 20;
  uint8_t *data, *workspace;
  aclrtSetDevice(0);
  aclrtMalloc((void **)&data, 3 * sizeof(float), ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMalloc((void **)&workspace, System + 1, ACL_MEM_MALLOC_HUGE_FIRST);
  Shift by{10, 0.5};
#ifdef ASCENDC_CPU_DEBUG
  ICPU_RUN_KF(shift, 3, data, 2, workspace, by);
#else
  uint32_t accepted = ACLRT_LAUNCH_KERNEL(shift)(3, nullptr, data, 2, workspace, &by);
  uint32_t refused = ACLRT_LAUNCH_KERNEL(shift)(0, nullptr, data, 2, workspace, &by);
  uint8_t mark;
  aclrtSynchronizeDevice();
  aclrtMemcpy(&mark, 1, workspace + System, 1, ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("status %u %u, workspace %d\n", accepted, refused, mark);
#endif
  float values[3];
  aclrtMemcpy(values, sizeof(values), data, sizeof(values), ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("values %g %g %g\n", values[0], values[1], values[2]);
  std::printf("product %s\n", aclrtGetSocName());
}
