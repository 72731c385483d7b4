//===- Registers.h - The time of a vector function --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_PROFILE_TIMING_REGISTERS_H
#define ASC_LIB_RUNTIME_PROFILE_TIMING_REGISTERS_H

#include "Profile/Steps/Recording.h"

namespace asc::runtime::profile {

/// The price of the vector function \p Op, without the fixed cost that every
/// instruction of the pipe V has.
Price priceFunction(const Operation &Op,
                    const std::vector<const Operand *> &Operands,
                    const ChipCosts &Costs);

} // namespace asc::runtime::profile

#endif // ASC_LIB_RUNTIME_PROFILE_TIMING_REGISTERS_H
