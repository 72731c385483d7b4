//===- Advice.cpp - What the author of a kernel could change --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Profile/Advice/Advice.h"
#include "Profile/Advice/WhatIf.h"
#include "Support/Format.h"

using namespace asc;
using namespace asc::runtime;
using namespace asc::runtime::profile;

std::string profile::toString(const SourceLine &Where) {
  std::string_view Name = Where.File.substr(Where.File.rfind('/') + 1);
  return std::string(Name) + ":" + std::to_string(Where.Line);
}

Evidence::Evidence(const Schedule &Timed)
    : Of(Timed.Of), Timed(Timed), OnChip(Of), Cores(classifyCores(Of, OnChip)) {
  for (uint32_t Index = 0; Index != Of.Operations.size(); ++Index)
    if (const abi::Site *Where = Of.Operations[Index]->Where)
      ByLine[Where].push_back(Index);
}

AdviceList profile::advise(const Evidence &From) {
  AdviceList All;
  if (From.Of.On.HasFigures) {
    adviseOnOverlap(From, All);
    adviseOnBalance(From, All);
    adviseOnBanks(From, All);
    adviseOnCopies(From, All);
  }
  adviseOnSynchronization(From, All);
  adviseOnDataFlow(From, All);
  adviseOnBuffers(From, All);
  if (!From.Of.On.HasFigures || All.empty())
    return All;

  WhatIf Trial(From.Timed, All.size());
  for (Advice &Each : All)
    Each.GainedCycles = Trial.gainOf(Each.Taken);
  std::stable_sort(All.begin(), All.end(),
                   [](const Advice &A, const Advice &B) {
                     return A.GainedCycles > B.GainedCycles;
                   });
  return All;
}
