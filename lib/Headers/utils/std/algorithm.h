//===- algorithm.h - AscendC::Std::min and max ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_UTILS_STD_ALGORITHM_H
#define ASC_HEADERS_UTILS_STD_ALGORITHM_H

namespace AscendC::Std {

template <typename T, typename U>
constexpr auto min(const T &src0, const U &src1) {
  return src0 < src1 ? src0 : src1;
}

template <typename T, typename U>
constexpr auto max(const T &src0, const U &src1) {
  return src0 > src1 ? src0 : src1;
}

} // namespace AscendC::Std

#endif // ASC_HEADERS_UTILS_STD_ALGORITHM_H
