// What the tests of the cube core share. They lay out its memories themselves.
#pragma once

#include "c_api/asc_simd.h"
#include "tensors.h"

#include <vector>

// Calls a function of the C API, or if `sync` is set its `_sync` twin.
#define EITHER(name, ...) (sync ? name##_sync(__VA_ARGS__) : name(__VA_ARGS__))

namespace test {

constexpr bool On2201 = __NPU_ARCH__ == 2201;
constexpr int Fractal = AscendC::BYTE_PER_FRACTAL;

template <typename T> __aicore__ __cbuf__ T *l1(uint64_t at) { return (__cbuf__ T *)at; }
template <typename T> __aicore__ __ca__ T *l0a(uint64_t at = 0) { return (__ca__ T *)at; }
template <typename T> __aicore__ __cb__ T *l0b(uint64_t at = 0) { return (__cb__ T *)at; }
template <typename T> __aicore__ __cc__ T *l0c(uint64_t at = 0) { return (__cc__ T *)at; }

// It states no size, and so has no bounds.
template <typename T> __aicore__ AscendC::LocalTensor<T> tensor(AscendC::TPosition position, uint32_t at = 0) {
  return AscendC::LocalTensor<T>(position, at, 0);
}

__aicore__ inline void toL1(uint64_t at, __gm__ void *from, uint32_t bytes) {
#if __NPU_ARCH__ == 2201
  asc_copy_gm2l1_sync(l1<void>(at), from, bytes);
#else
  asc_copy_gm2l1_sync(l1<void>(at), from, 1, bytes / 32, 0, 0, 0);
#endif
}

#if __NPU_ARCH__ == 2201
#define FRACTALS(count) 0, count, 1, 0
#else
#define FRACTALS(count) 0, 0, count, 1, 0, 0
#endif
__aicore__ inline void toL0A(uint64_t at, uint64_t from, int fractals) {
  asc_copy_l12l0a_sync(l0a<int8_t>(at), l1<int8_t>(from), FRACTALS(fractals));
}
__aicore__ inline void toL0B(uint64_t at, uint64_t from, int fractals) {
  asc_copy_l12l0b_sync(l0b<int8_t>(at), l1<int8_t>(from), FRACTALS(fractals));
}
#undef FRACTALS

// Copies the matrix at the start of L0C, row by row.
template <typename T> __aicore__ void fromL0C(__gm__ T *to, uint16_t rows, uint16_t columns) {
  drain();
  AscendC::Fixpipe(global(to), tensor<T>(AscendC::TPosition::CO1),
                   AscendC::FixpipeParamsV220(columns, rows, (rows + 15) / 16 * AscendC::BLOCK_CUBE, columns, false));
  drain();
}

// Memory as elements of 4, 8, 16 or 32 bits.
struct Bytes : std::vector<uint8_t> {
  using vector::vector;

  uint32_t get(int bits, int index) const {
    if (bits == 4)
      return at(index / 2) >> index % 2 * 4 & 15;
    uint32_t value = 0;
    for (int i = 0; i < bits / 8; ++i)
      value |= uint32_t{at(index * bits / 8 + i)} << 8 * i;
    return value;
  }

  void put(int bits, int index, uint32_t value) {
    if (bits == 4)
      at(index / 2) = index % 2 ? (at(index / 2) & 15) | value << 4 : (at(index / 2) & 0xf0) | (value & 15);
    for (int i = 0; i < bits / 8; ++i)
      at(index * bits / 8 + i) = value >> 8 * i;
  }

  void copy(int to, const Bytes &source, int from, int count) {
    for (int i = 0; i < count; ++i)
      at(to + i) = source.at(from + i);
  }
};

struct Device : Array<uint8_t> {
  explicit Device(const Bytes &bytes) : Array(bytes.size(), [&](size_t i) { return bytes[i]; }) {}
};

// The index of an element, where so many fractals lead to the next 16 rows and to the next 32 bytes of columns.
constexpr int tiled(int bits, int row, int column, int down, int across) {
  int width = 256 / bits;
  return ((row / 16 * down + column / width * across) * 16 + row % 16) * width + column % width;
}

//===----------------------------------------------------------------------===//
// Watching a load. Its source is `noise()`, which is in GM and at the start of
// L1. Its target is `blank()`, at the start of L0A or L0B or at `Target` in L1.
//===----------------------------------------------------------------------===//

constexpr int Target = 32 * Fractal, Watched = 24 * Fractal, Identity = Target + Watched;

inline const Bytes &noise() {
  static const Bytes bytes = [] {
    Bytes all(Target);
    uint32_t state = 1;
    for (uint8_t &byte : all)
      byte = (state = state * 1664525 + 1013904223) >> 24;
    return all;
  }();
  return bytes;
}

inline Bytes blank() { return Bytes(Watched, 0x55); }

enum Memory { InL1, InL0A, InL0B };

__aicore__ inline void prepare(__gm__ uint8_t *in) {
  toL1(0, in, Identity + 2 * Fractal);
  toL0A(0, Target, Watched / Fractal);
  toL0B(0, Target, Watched / Fractal);
}

// No copy leaves L0A or L0B, so their bytes are multiplied by the identity.
__aicore__ inline void reveal(__gm__ int32_t *out, Memory memory) {
  asc_sync();
  if (memory == InL1)
    toL0A(0, Target, Watched / Fractal);
  if (memory == InL0B)
    toL0A(0, Identity, 2);
  else
    toL0B(0, Identity, 2);
  uint16_t rows = memory == InL0B ? 32 : Watched / 32, columns = Watched / rows;
  asc_mmad(l0c<int32_t>(), l0a<int8_t>(), l0b<int8_t>(), rows, 32, columns, 0, false, false, true);
  fromL0C(out, rows, columns);
}

// `Load` is a structure whose `run(in, form)` loads in one of several equivalent ways.
template <typename Load> __global__ __cube__ void watch(__gm__ int32_t *out, __gm__ uint8_t *in, Memory memory, Load load, int form) {
  prepare(in);
  load.run(in, form);
  reveal(out, memory);
}

template <typename Load>
void expectLoad(Memory memory, Load load, int forms, const Bytes &wanted, int line = __builtin_LINE()) {
  Bytes all = noise();
  all.resize(Identity, 0x55);
  all.resize(Identity + 2 * Fractal);
  for (int i = 0; i < 32; ++i)
    all[Identity + i * 33] = 1;
  Device in(all);
  for (int form = 0; form < forms; ++form) {
    Array<int32_t> out(Watched);
    watch<<<1, 0>>>(out.data(), in.data(), memory, load, form);
    char name[32];
    std::snprintf(name, sizeof(name), "form %d, line", form);
    out.expect([&](int i) { return int8_t(wanted[memory == InL0B ? i % (Watched / 32) * 32 + i / (Watched / 32) : i]); }, name, line);
  }
}

} // namespace test

// Defines a load. Forms 0 and 1 are the C API's and its `_sync` twin; later ones use tensors.
#define LOAD __aicore__ void run(__gm__ uint8_t *in, int form) const
