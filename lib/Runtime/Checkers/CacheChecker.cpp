//===- CacheChecker.cpp - Faults of the data cache in a block -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Models/DataCache.h"

using namespace asc;
using namespace asc::runtime;

static void reportIncoherence(const Incoherence &Found) {
  const auto &[Kind, Line, Bytes, T] = Found;
  Core &Owner = *Line.Owner;
  const abi::Site *Where = T ? T->Instr.Where : Line.Instr.Where;
  if (!Owner.TheBlock.isFirstReport(emu::Fault::CoreRace, Where,
                                    Line.Instr.Where))
    return;

  std::string Touched = describeGlobalBytes(Owner.TheLaunch, Bytes);
  std::string Cached = toString(Line.Instr);
  if (T && &T->By != &Owner)
    Cached += " on " + Owner.name();
  Report R = beginReport(emu::Fault::CoreRace);
  R.Places = {Line.Instr};
  if (T) {
    R.Places.insert(R.Places.begin(), T->Instr);
    R.Lines = {format("%s %s on %s", toString(T->Instr).c_str(), verbOf(T->How),
                      pipeName(T->Instr.OnPipe))};
  }
  auto Add = [&](std::initializer_list<std::string> Lines) {
    R.Lines.insert(R.Lines.end(), Lines);
  };
  switch (Kind) {
  case Incoherence::StaleLine:
    Add({Cached + " has left the line in the data cache",
         Touched + " have since changed in GM, but " +
             (T->writes() ? "their old values will be written back"
                          : "the load gets their old values"),
         "call DataCacheCleanAndInvalid after the change, before this access"});
    break;
  case Incoherence::ReadsOldBytes:
  case Incoherence::WritesUnderLine:
    Add({Cached + " has stored into the data cache, which is not yet cleaned",
         Touched + (Kind == Incoherence::ReadsOldBytes
                        ? " may still have their old values in GM"
                        : " are lost when that 64-byte line is written back"),
         "call DataCacheCleanAndInvalid after the store"});
    break;
  case Incoherence::Lost:
    Add({Cached + " stores " + Touched + " into the data cache",
         "with --cce-no-dcache-flush, the kernel's end drops them",
         "call DataCacheCleanAndInvalid after the store"});
    break;
  }
  Owner.TheLaunch.noteAllocation(R, Bytes.Begin);
  report(std::move(R));
}

void runtime::addCacheChecker(Block &Watched, const Models &Known) {
  if (Known.Cache)
    Known.Cache->incoherences().subscribe(reportIncoherence);
}
