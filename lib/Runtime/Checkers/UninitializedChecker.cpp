//===- UninitializedChecker.cpp - Garbage that reaches a result -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Core/Threads/Threads.h"
#include "Models/Initialization.h"

using namespace asc;
using namespace asc::runtime;

static std::string describeRead(const GarbageRead &Read) {
  return describeBytes(*Read.Owner, Read.Memory, Read.Bytes);
}

static void reportUse(const GarbageUse &Use) {
  const GarbageRead &First = Use.First;
  Block &Watched = First.Owner->TheBlock;
  constexpr auto Kind = emu::Fault::Uninitialized;
  if (First.IsStale ? !Watched.isFirstWarning(Kind, First.Instr.Where)
                    : !Watched.isFirstReport(Kind, First.Instr.Where))
    return;
  Report R = beginReport(Kind);
  R.IsWarning = First.IsStale && allowsWarnings();
  R.Places = {First.Instr};
  R.Lines = {toString(First.Instr),
             First.IsStale ? "queues " + describeRead(First) +
                                 ", which still hold the buffer's previous tile"
                           : "reads " + describeRead(First) +
                                 ", which were never written"};
  // Threads run one after another, so a load may simply have come first.
  if (ThreadBlock::running() && First.Memory == Space::Unified && !Use.Derived)
    R.Lines.emplace_back("if another thread writes them, a barrier such as "
                         "asc_syncthreads must come before this");
  if (First.Memory == Space::Global)
    Watched.TheLaunch.noteAllocation(R, First.Bytes.Begin);
  if (const GarbageRead *Derived = Use.Derived) {
    R.Places.emplace_back(Derived->Instr);
    R.Lines.push_back(
        describeRead(*Derived) + " depend on them, and " +
        toString(Derived->Instr) +
        (Use.IsCopiedToGlobal ? " copies them to GM" : " loads them"));
  }
  report(std::move(R));
}

void runtime::addUninitializedChecker(Block &Watched, const Models &Known) {
  Known.Garbage->uses().subscribe(reportUse);
}
