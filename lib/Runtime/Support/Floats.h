//===- Floats.h - Floating-point elements in memory -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_FLOATS_H
#define ASC_LIB_RUNTIME_SUPPORT_FLOATS_H

#include "asc/Basic/ABI.h"

#include <cstring>

namespace asc::runtime {

inline unsigned bytesOf(abi::FloatType Type) {
  return Type == abi::FloatType::Float ? 4 : 2;
}

/// The number whose bytes start at \p At.
inline double loadFloat(abi::FloatType Type, const char *At) {
  auto Load = [At](auto Number) {
    std::memcpy(&Number, At, sizeof(Number));
    return static_cast<double>(Number);
  };
  return Type == abi::FloatType::Float  ? Load(float())
         : Type == abi::FloatType::Half ? Load(_Float16())
                                        : Load(__bf16());
}

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_FLOATS_H
