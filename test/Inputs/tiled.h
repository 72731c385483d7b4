// What the tests of the tiled functions share. A case is a struct whose `run`
// works on slots of UB. Each slot comes from an array, and goes back to it.
#pragma once

#include "tiling/tiling_api.h"
#include "tensors.h"

#include <cmath>
#include <vector>

namespace test {

constexpr uint32_t SlotBytes = 8192, NumSlots = 10, ScratchBytes = 96 * 1024;

struct Slots {
  template <typename T = float> __aicore__ AscendC::LocalTensor<T> at(int slot, uint32_t count = SlotBytes / sizeof(T)) {
    return all.GetWithOffset<T>(count, slot * SlotBytes);
  }
  AscendC::TBuf<> all;
};

template <typename Case> __global__ __vector__ void runOnSlots(GM_ADDR bytes, Case given) {
  AscendC::TPipe pipe;
  Slots slots;
  pipe.InitBuffer(slots.all, NumSlots * SlotBytes);
  DataCopy(slots.all.Get<uint8_t>(), global(bytes), NumSlots * SlotBytes);
  drain();
  given.run(slots);
  drain();
  DataCopy(global(bytes), slots.all.Get<uint8_t>(), NumSlots * SlotBytes);
}

// A number from -2 to 2 that a half holds exactly.
inline double sample(size_t index, int series = 0) { return int((index * 37 + index / 11 + series * 53) % 129) / 32.0 - 2; }

class Memory {
public:
  template <typename T = float> T *at(int slot) { return (T *)(bytes.data() + slot * SlotBytes); }

  template <typename T = float, typename Make> void fill(int slot, Make make) {
    for (size_t i = 0; i < SlotBytes / sizeof(T); ++i)
      at<T>(slot)[i] = T(make(i));
  }

  template <typename Case> void run(const Case &given) {
    runOnSlots<<<1, 0>>>(bytes.data(), given);
    EXPECT(aclrtSynchronizeDevice() == ACL_SUCCESS);
  }

  // Element `index` of the slot is `wanted`, or for floats close to it.
  template <typename T = float> void near(int slot, size_t index, double wanted, int line = __builtin_LINE()) {
    double tolerance = std::is_integral_v<T> ? 0 : sizeof(T) == 4 ? 2e-5 : 1e-3, found = double(at<T>(slot)[index]);
    if (std::fabs(found - wanted) <= tolerance * std::fmax(std::fabs(wanted), 0.1))
      return;
    std::fprintf(stderr, "line %d: element %zu of slot %d is %g, not %g\n", line, index, slot, found, wanted);
    std::exit(2);
  }

private:
  Array<uint8_t> bytes{NumSlots * SlotBytes, [](size_t) { return 0; }};
};

} // namespace test
