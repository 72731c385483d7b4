//===- Attributes.h - The attributes behind Ascend C's keywords -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_ATTRIBUTES_H
#define ASC_LIB_FRONTEND_ATTRIBUTES_H

namespace asc {

/// Makes the `asc_*` attributes of lib/Headers/asc/prelude.h known to Clang.
void registerAttributes();

} // namespace asc

#endif // ASC_LIB_FRONTEND_ATTRIBUTES_H
