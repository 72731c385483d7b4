//===- NaNChecker.cpp - A NaN that is made, and reaches GM ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Models/NonFiniteValues.h"

#include <cmath>

using namespace asc;
using namespace asc::runtime;

static std::string describeNumber(double Value) {
  return std::isnan(Value) ? "NaN" : format("%.7g", Value);
}

static std::string describeOrigin(const NonFiniteOrigin &Cause) {
  std::string Text =
      toString(Cause.Instr) + " makes " + describeNumber(Cause.Result);
  if (Cause.Element)
    Text += Cause.ResultName ? format(" in element %lu of '%s'", *Cause.Element,
                                      Cause.ResultName)
                             : format(" in lane %lu", *Cause.Element);
  const char *Separator = " from ";
  for (const auto &[Name, Value, IsOneOfSeveral] : Cause.Operands) {
    Text += std::exchange(Separator, " and ");
    if (IsOneOfSeveral)
      Text += format("elements of %s up to a magnitude of ",
                     Name ? format("'%s'", Name).c_str() : "a register");
    else if (Name)
      Text += format("'%s' = ", Name);
    Text += describeNumber(Value);
  }
  return Text;
}

static void reportEscape(const NonFiniteEscape &Found) {
  const auto &[Cause, By, Store, Bytes, Value] = Found;
  if (!By.TheBlock.isFirstReport(emu::Fault::NaN, Cause.Instr.Where))
    return;
  Report R{emu::Fault::NaN,
           By.TheLaunch.Kernel.Name,
           Cause.Maker,
           {Cause.Instr, Store},
           {describeOrigin(Cause),
            format("%s then writes %s to %s", toString(Store).c_str(),
                   describeNumber(Value).c_str(),
                   describeGlobalBytes(By.TheLaunch, Bytes).c_str())}};
  By.TheLaunch.noteAllocation(R, Bytes.Begin);
  report(std::move(R));
}

void runtime::addNaNChecker(Block &Watched, const Models &Known) {
  if (Known.NonFinite)
    Known.NonFinite->escapes().subscribe(reportEscape);
}
