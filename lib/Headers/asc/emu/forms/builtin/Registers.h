//===- Registers.h - Builtins within vector functions -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_BUILTIN_REGISTERS_H
#define ASC_EMU_FORMS_BUILTIN_REGISTERS_H

#include "asc/emu/ops/register/Compute.h"
#include "asc/emu/ops/register/Move.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T>
void broadcastInMode(Register<T> &Dst, T Value, Predicate Mask,
                     merge_mode_t Mode) {
  Register<T> Values;
  broadcast(Values, Value, Mask);
  select(Dst, Mask, Values, Mode == MODE_MERGING ? Dst : Values);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_BUILTIN_REGISTERS_H
