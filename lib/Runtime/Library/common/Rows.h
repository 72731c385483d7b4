//===- Rows.h - Operands as rows of floats ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_LIBRARY_COMMON_ROWS_H
#define ASC_LIB_RUNTIME_LIBRARY_COMMON_ROWS_H

#include "asc/emu/library/common/Terms.h"

#include <vector>

namespace asc::runtime {

using Floats = std::vector<float>;

/// The elements of \p Src, row after row. A number is one element.
template <typename T = float>
std::vector<T> loadRows(const emu::library::Term &Src, emu::library::Grid Size);

/// Rounds \p Values, which are row after row, to the type of \p Dst. Does
/// nothing if that is absent.
void storeRows(const emu::library::Term &Dst, emu::library::Grid Size,
               const Floats &Values,
               emu::Rounding Mode = emu::Rounding::NearestEven);

/// If the \p Count elements of \p Type at \p Results are floats, and the
/// running core's floats saturate, clamps the infinities and turns each NaN
/// into 0.
void saturateFloats(emu::Format Type, char *Results, size_t Count);

/// Rounds each of \p Values to \p Type, and back.
void roundTo(emu::Format Type, Floats &Values);

/// A sum that is at least as exact as the chip's, whatever its order is.
float sumOf(const float *Values, size_t Count);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_LIBRARY_COMMON_ROWS_H
