//===- LongFunctions.h - Functions with very many calls of the API -*- C++
//-*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_LONGFUNCTIONS_H
#define ASC_LIB_CODEGEN_LONGFUNCTIONS_H

#include "DeviceCode.h"

namespace asc {

/// Keeps the API from being inlined into a long run of calls outside any loop.
/// That would gain little, and several of LLVM's passes take quadratic time on
/// the result.
void keepLongFunctionsSmall(const DeviceCode &Code);

} // namespace asc

#endif // ASC_LIB_CODEGEN_LONGFUNCTIONS_H
