//===- Tensors.h - The tensor API's classes, as the analysis sees them ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A LocalTensor or a TBuf is taken to hold just its address, and a queue the
// address of a buffer like all of its own.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_ANALYSIS_TENSORS_H
#define ASC_LIB_ANALYSIS_TENSORS_H

#include "clang/AST/Type.h"

namespace asc {

/// The bytes that such an address takes, at the start of its holder.
inline constexpr uint64_t AddressBytes = 8;

/// The size of what a pointer or a tensor refers to. It is 0 if that is not
/// known, or is less than a byte.
uint64_t elementBytes(clang::QualType T, const clang::ASTContext &Ctx);

} // namespace asc

#endif // ASC_LIB_ANALYSIS_TENSORS_H
