//===- PrintBuffers.h - The room that printing takes on the chip *- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_OPS_SCALAR_PRINTBUFFERS_H
#define ASC_LIB_RUNTIME_OPS_SCALAR_PRINTBUFFERS_H

#include <cstdint>

namespace asc::runtime {

/// Reports a call that prints \p Bytes of data if the chip has no room for
/// them. In a SIMD vector function they come with a header of \p HeaderBytes.
void takePrintBuffer(uint64_t Bytes, uint64_t HeaderBytes);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_OPS_SCALAR_PRINTBUFFERS_H
