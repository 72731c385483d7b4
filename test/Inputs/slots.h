// Runs device statements on a picture of UB, and compares every byte of it
// afterwards, so that a stray write fails a test as a wrong value does.
#pragma once

#include "harness.h"
#include "chip.h"

#if !SHARES_CORE
#include "c_api/asc_simd.h"
#endif

namespace test {

constexpr uint32_t SlotBytes = 4096, SlotCount = 5, ImageBytes = SlotBytes * SlotCount;

// Element `offset` of a slot.
template <typename T> __aicore__ __ubuf__ T *at(uint32_t slot, uint32_t offset = 0) {
  return (__ubuf__ T *)(uint64_t)(slot * SlotBytes) + offset;
}

template <typename Body> __global__ __vector__ void onImage(__gm__ uint8_t *image) {
#if SHARES_CORE
  copy_gm_to_ubuf(at<uint8_t>(0), image, 0, 1, ImageBytes / 32, 0, 0);
  pipe_barrier(PIPE_ALL);
  Body::run();
  pipe_barrier(PIPE_ALL);
  copy_ubuf_to_gm(image, at<uint8_t>(0), 0, 1, ImageBytes / 32, 0, 0);
#else
  asc_copy_gm2ub_sync(at<uint8_t>(0), image, ImageBytes);
  Body::run();
  asc_sync();
  asc_copy_ub2gm_sync(image, at<uint8_t>(0), ImageBytes);
#endif
}

class Slots {
public:
  Slots() { std::memset(wanted, 0x11, sizeof(wanted)); }

  // What a slot holds before the next run, and then what it should hold after it.
  template <typename T> T *of(uint32_t slot) { return (T *)(wanted + slot * SlotBytes); }

  // Sets the first `count` elements of a slot to make(i).
  template <typename T, typename Make> void set(uint32_t slot, int count, Make make) {
    for (int i = 0; i < count; ++i)
      of<T>(slot)[i] = T(make(i));
  }
  template <typename T, typename Make> void fill(uint32_t slot, Make make) {
    set<T>(slot, SlotBytes / sizeof(T), make);
  }

  template <typename Body> void run() {
    std::memcpy(image.data(), wanted, ImageBytes);
    onImage<Body><<<1, 0>>>(image.data());
    EXPECT(aclrtSynchronizeDevice() == ACL_SUCCESS);
  }

  // What the last run left.
  template <typename T> const T *got(uint32_t slot) const {
    return (const T *)(image.data() + slot * SlotBytes);
  }

  // For scratch, which may hold anything.
  void ignore(uint32_t slot) { std::memcpy(of<char>(slot), got<char>(slot), SlotBytes); }

  // Compares, and then starts slot 0 afresh.
  void check(const char *file = __builtin_FILE(), int line = __builtin_LINE()) {
    image.expect([&](size_t i) { return wanted[i]; }, file, line);
    std::memset(wanted, 0x11, SlotBytes);
  }

  // The run should have changed only the first `count` elements of slot 0, to make(i).
  template <typename T, typename Make>
  void check(int count, Make make, const char *file = __builtin_FILE(),
             int line = __builtin_LINE()) {
    set<T>(0, count, make);
    check(file, line);
  }

private:
  alignas(8) uint8_t wanted[ImageBytes];
  Array<uint8_t> image{ImageBytes};
};

// Where element `lane` of a repeat is, in elements of T, under two strides.
template <typename T> int place(int repeat, int lane, int blockStride, int repeatStride) {
  constexpr int PerBlock = 32 / sizeof(T);
  return (repeat * repeatStride + lane / PerBlock * blockStride) * PerBlock + lane % PerBlock;
}

inline bool bitOf(const void *bits, int index) {
  return ((const uint8_t *)bits)[index / 8] >> index % 8 & 1;
}

// A mask that skips single elements, pairs and whole blocks.
constexpr uint64_t Sparse[2] = {0xf00d0000c3a50071, 0x8000ffff00000203};

} // namespace test

#define RUN_ON(slots, ...)                                                                         \
  do {                                                                                             \
    struct Body {                                                                                  \
      static __aicore__ void run() { __VA_ARGS__; }                                                \
    };                                                                                             \
    slots.run<Body>();                                                                             \
  } while (false)
