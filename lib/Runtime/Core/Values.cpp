//===- Values.cpp - Numbers that are not in memory ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Core.h"
#include "Support/Floats.h"

using namespace asc;
using namespace asc::runtime;
using emu::ValueRole;

static void notify(const ValueEvent &Event) {
  Core &C = Core::current();
  for (Observer *O : C.TheBlock.Observers.of(Topic::Values))
    O->onValues(C, emu::instruction(), Event);
}

void emu::showValues(ValueRole Role, abi::FloatType Type, const void *Values,
                     unsigned Count) {
  ValueEvent Event{Role, {}};
  for (size_t Index = 0; Index != Count; ++Index)
    Event.Lanes.push_back(loadFloat(Type, static_cast<const char *>(Values) +
                                              Index * bytesOf(Type)));
  notify(Event);
}

void __asc_show_arithmetic(const char *Name, double Result, uint32_t Count,
                           double First, double Second, double Third,
                           const abi::Site *Where) {
  Instruction Operation = emu::instruction();
  Operation.Name = Name;
  Operation.Where = Where;
  Operation.OnPipe = Pipe::Scalar;
  InstructionScope As(Operation);
  const double Operands[] = {First, Second, Third};
  for (uint32_t Index = 0; Index != Count; ++Index)
    notify({ValueRole::Scalar, {Operands[Index]}});
  notify({Count == 0 ? ValueRole::Constant : ValueRole::Result, {Result}});
}
