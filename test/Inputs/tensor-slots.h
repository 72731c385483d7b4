// The slots of slots.h, as tensors.
#pragma once

#include "kernel_operator.h"
#include "slots.h"

namespace test {

template <typename T>
__aicore__ AscendC::LocalTensor<T> slot(uint32_t index, uint32_t count = SlotBytes / sizeof(T)) {
  return AscendC::LocalTensor<T>(AscendC::TPosition::VECCALC, index * SlotBytes, count);
}

constexpr bool On3510 = __NPU_ARCH__ == 3510;

} // namespace test

// In the statements, d, x, y and z are the slots 0 to 3 with elements of T, and
// `bits` is a copy of Sparse.
#define RUN(...)                                                                                   \
  RUN_ON(s, [[maybe_unused]] auto d = slot<T>(0), x = slot<T>(1), y = slot<T>(2), z = slot<T>(3);  \
         [[maybe_unused]] uint64_t bits[2] = {Sparse[0], Sparse[1]}; __VA_ARGS__)
