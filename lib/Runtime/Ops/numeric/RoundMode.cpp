//===- RoundMode.cpp - Reports a rounding that the chips lack -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/numeric/RoundMode.h"
#include "Core/Core.h"
#include "asc/Basic/RoundModes.h"

using namespace asc;

void emu::requireRoundMode(Format To, Format From, RoundMode Mode) {
  RoundModes Allowed(runtime::runningChip(), To, From);
  auto Number = static_cast<unsigned>(Mode);
  if (Allowed.contains(Number))
    return;

#define FORMAT(name, type) #type,
  static constexpr const char *TypeNames[] = {"", __ASC_NUMBER_FORMATS(FORMAT)};
#undef FORMAT
  fail(Fault::ArgumentRange, "'roundMode' is %s; from %s to %s it must be %s",
       RoundModes::nameOf(Number), TypeNames[static_cast<unsigned>(From)],
       TypeNames[static_cast<unsigned>(To)], Allowed.str().c_str());
}
