//===- kernel_tiling.h - The library's tiling data --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_KERNEL_TILING_KERNEL_TILING_H
#define ASC_HEADERS_KERNEL_TILING_KERNEL_TILING_H

#include <stdint.h>

namespace AscendC::tiling {
#define __ASC_TILING(name, ...)                                                \
  struct alignas(8) name {                                                     \
    __VA_ARGS__                                                                \
  };
#include "kernel_tiling/library_tilings.def"
} // namespace AscendC::tiling

// Kernels name them with and without their namespace.
using namespace AscendC::tiling; // NOLINT(google-global-names-in-headers)

// lib/Frontend/Leniency/ForeignNames.h explains the namespace.
namespace __yielding {
/// The tiling that a constant array holds.
template <typename T> constexpr T convert_from_bytes(const uint8_t *bytes) {
  struct {
    uint8_t Bytes[sizeof(T)];
  } Copy{};
  for (uint8_t &Byte : Copy.Bytes)
    Byte = *bytes++;
  return __builtin_bit_cast(T, Copy);
}
} // namespace __yielding
using namespace __yielding; // NOLINT(google-global-names-in-headers)

#endif // ASC_HEADERS_KERNEL_TILING_KERNEL_TILING_H
