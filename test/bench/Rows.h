//===- Rows.h - Operations on rows, in each style of kernel -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_BENCH_ROWS_H
#define TEST_BENCH_ROWS_H

#include <cstdint>
#include <string>

namespace bench {

/// Softmax and Norm, the RMS norm, compute in float. Cast takes floats to
/// halves, and the other types to floats.
enum class RowOperation : uint8_t { Add, Softmax, Norm, Cast };
enum class RowElement : uint8_t { Float, Half, BFloat16 };

inline constexpr uint32_t LongestRow = 2048;
inline constexpr float NormEpsilon = 1e-6F;

/// Computes \p Count elements of \p Z, in rows of \p Length. \p Y is the second
/// operand of Add, and its first row holds the weights of Norm.
using RowFunction = void (*)(void *X, void *Y, void *Z, uint32_t Length,
                             uint32_t Count);

/// The hand-written loop.
RowFunction loopFor(RowOperation Operation, RowElement Element);

/// Times \p Kernel on long rows and on short ones.
void timeRows(const std::string &Style, const std::string &Variant,
              RowOperation Operation, RowElement Element, RowFunction Kernel);

/// Prints a line for each operation and element type that has been timed.
void printRows();

} // namespace bench

#endif // TEST_BENCH_ROWS_H
