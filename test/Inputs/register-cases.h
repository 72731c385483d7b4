// A case pairs a vector function with scalar code that does the same. Both read
// `in` and write `out`, and every byte of the two results is compared.
#pragma once

#include "registers.h"

#include <algorithm>
#include <limits>

namespace test {

constexpr unsigned CaseBytes = 2560;

// The last 32 bytes of `in` serve as a mask with scattered bits.
template <typename T> __simd_callee__ vector_bool scattered(__ubuf__ T *in) {
  vector_bool mask;
  asc_loadalign(mask, (__ubuf__ uint32_t *)in + CaseBytes / 4 - 8);
  return mask;
}

inline bool bitOf(const void *bits, size_t i) { return ((const uint8_t *)bits)[i / 8] >> i % 8 & 1; }

inline void setBit(void *bits, size_t i, bool value) {
  uint8_t &byte = ((uint8_t *)bits)[i / 8];
  byte = (byte & ~(1 << i % 8)) | value << i % 8;
}

template <typename T> struct Case {
  using Type = T;
  using R = Register<std::conditional_t<std::is_same_v<T, int4b_t>, int4x2_t, T>>;
  // The elements of a register and of a block.
  static constexpr int L = 256 / sizeof(T), B = 32 / sizeof(T);
};

#define UNWRAP(...) __VA_ARGS__
#define CASE(name, device, host)                                                          \
  template <typename T> struct name : Case<T> {                                           \
    using R = typename Case<T>::R;                                                        \
    using Case<T>::L;                                                                     \
    using Case<T>::B;                                                                     \
    __simd_vf__ static void run(__ubuf__ T *out, __ubuf__ T *in) {                        \
      [[maybe_unused]] vector_bool mask = scattered(in), all = asc_create_mask_b8(PAT_ALL); \
      UNWRAP device;                                                                      \
    }                                                                                     \
    static void model(T *out, const T *in) {                                              \
      [[maybe_unused]] auto on = [&](int lane, int width = sizeof(T)) {                   \
        return bitOf((const char *)in + CaseBytes - 32, lane * width);                    \
      };                                                                                  \
      UNWRAP host;                                                                        \
    }                                                                                     \
  }
#define FOR(i, count) for (int i = 0; i < (count); ++i)

template <typename C>
__global__ __vector__ void runCase(__gm__ uint8_t *to, __gm__ uint8_t *from) {
  using T = typename C::Type;
  __ubuf__ uint8_t out[CaseBytes], in[CaseBytes];
  copyIn(in, from, CaseBytes);
  copyIn(out, to, CaseBytes);
  asc_vf_call<C::run>((__ubuf__ T *)out, (__ubuf__ T *)in);
  copyOut(to, out, CaseBytes);
}

template <typename T> constexpr bool IsReal = !std::is_integral_v<T> && !std::is_class_v<T>;

// With `special`, floats start with infinities and NaNs; otherwise they are
// tame. Results may differ by `slack` in their bits, and any NaN is as good as
// another.
template <typename T>
void compare(void (*launch)(uint8_t *, uint8_t *), void (*model)(T *, const T *), bool special,
             int slack, const char *name) {
  Array<uint8_t> from(CaseBytes, [](size_t i) { return sample<uint8_t>(Specials + i); });
  Array<uint8_t> to(CaseBytes, [](size_t) { return 0x55; });
  T *in = (T *)from.data();
  if constexpr (!std::is_class_v<T>)
    FOR(i, int((CaseBytes - 32) / sizeof(T))) {
      if (special)
        in[i] = i / Case<T>::L % 2 ? rightSample<T>(i % Case<T>::L) : leftSample<T>(i);
      else if (IsReal<T>)
        in[i] = T(int8_t(sample<uint8_t>(Specials + i)) / 13.0);
    }
  alignas(8) uint8_t wanted[CaseBytes];
  std::memset(wanted, 0x55, CaseBytes);
  model((T *)wanted, in);
  launch(to.data(), from.data());
  EXPECT(aclrtSynchronizeDevice() == ACL_SUCCESS);
  if constexpr (IsReal<T>)
    FOR(i, int(CaseBytes / sizeof(T))) {
      T &ours = ((T *)wanted)[i], theirs = ((T *)to.data())[i];
      int64_t a = 0, b = 0;
      std::memcpy(&a, &ours, sizeof(T));
      std::memcpy(&b, &theirs, sizeof(T));
      if ((ours != ours && theirs != theirs) || std::llabs(a - b) <= slack)
        ours = theirs;
    }
  to.expect([&](size_t i) { return wanted[i]; }, name);
}

template <template <typename> class C, typename... Ts>
void check(bool special = false, int slack = 0) {
  (compare<Ts>([](uint8_t *to, uint8_t *from) { runCase<C<Ts>><<<1, 0>>>(to, from); },
               C<Ts>::model, special, slack, __PRETTY_FUNCTION__),
   ...);
}

} // namespace test
