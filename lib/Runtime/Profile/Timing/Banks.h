//===- Banks.h - Conflicts in the banks of UB -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_PROFILE_TIMING_BANKS_H
#define ASC_LIB_RUNTIME_PROFILE_TIMING_BANKS_H

#include "Profile/Steps/Recording.h"

namespace asc::runtime::profile {

/// What \p Operands lose as they go through their repeats together, if a repeat
/// otherwise takes \p Usual cycles.
Conflict conflictOf(const std::vector<const Operand *> &Operands, double Usual,
                    const BankLayout &Banks);

} // namespace asc::runtime::profile

#endif // ASC_LIB_RUNTIME_PROFILE_TIMING_BANKS_H
