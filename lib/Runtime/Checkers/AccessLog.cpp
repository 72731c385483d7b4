//===- AccessLog.cpp - The recent accesses of one pipe to one memory ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/AccessLog.h"

#include <array>

using namespace asc;
using namespace asc::runtime;

/// How far back a new access looks for one that it replaces or extends.
static constexpr size_t Recent = 8;

/// Whether a conflict with \p Old is one with a new access too.
static bool isSuperseded(const LoggedAccess &Old, const Pattern &Bytes,
                         emu::Access How, bool ViaTensor) {
  return Old.How == How && Old.ViaTensor == ViaTensor && Old.Bytes == Bytes;
}

static bool supersedes(const LoggedAccess &New, const LoggedAccess &Old) {
  return isSuperseded(Old, New.Bytes, New.How, New.ViaTensor);
}

AccessLog::AccessLog(unsigned Lane) : Lane(Lane) {
  // Growing is dearer than room that is never touched.
  Keys.reserve(128);
  Accesses.reserve(128);
}

void AccessLog::add(const Touch &T, const Pattern &Bytes, int32_t Epoch) {
  Latest = Epoch;
  if (!Bounds.meets(Bytes))
    return append(T, Bytes, Epoch);
  Key *End = Keys.data() + Keys.size();
  for (Key *Old = End, *First = End - std::min(Keys.size(), Recent);
       Old != First;) {
    if ((--Old)->Bytes.Begin != Bytes.Begin)
      continue;
    uint32_t Index = Old->Index;
    if (!isSuperseded(Accesses[Index], Bytes, T.How, T.Given.Start.ViaTensor))
      continue;
    std::copy(Old + 1, End, Old);
    End[-1] = {Bytes, Epoch, Index};
    static_cast<AccessManner &>(Accesses[Index]) = AccessManner(T);
    return;
  }
  append(T, Bytes, Epoch);
}

void AccessLog::append(const Touch &T, const Pattern &Bytes, int32_t Epoch) {
  if (Keys.size() == 2 * Window)
    compact();
  uint32_t Index = Keys.size();
  if (Free.empty()) {
    Accesses.emplace_back(T, Bytes);
  } else {
    Index = Free.back();
    Free.pop_back();
    Accesses[Index] = {T, Bytes};
  }
  Keys.emplace_back() = {Bytes, Epoch, Index};
  cover(Bytes);
}

bool AccessLog::extend(const Touch &T, const Range &Bytes, int32_t Epoch,
                       uint64_t Gap) {
  auto End = Keys.rbegin() + static_cast<long>(std::min(Keys.size(), Recent));
  for (auto It = Keys.rbegin(); It != End && It->Epoch == Epoch; ++It) {
    if (Bytes.Begin < It->Bytes.Begin || Bytes.Begin > It->Bytes.End + Gap)
      continue;
    LoggedAccess &Old = Accesses[It->Index];
    if (Old.By.Where != __asc_context.Where || !Old.Bytes.isContiguous() ||
        Old.How != T.How || Old.ViaTensor != T.Given.Start.ViaTensor)
      continue;
    It->Bytes.End = std::max(It->Bytes.End, Bytes.End);
    Old.Bytes = It->Bytes;
    cover(It->Bytes);
    return true;
  }
  return false;
}

void AccessLog::compact() {
  // The kept accesses, by a hash of their first byte.
  std::array<const Key *, 4 * Window> Newest{};
  Bounds = {UINT64_MAX, 0};
  auto Kept = Keys.rbegin();
  for (auto It = Keys.rbegin(); It != Keys.rend(); ++It) {
    size_t Slot = It->Bytes.Begin * 0x9E3779B97F4A7C15 >> 32;
    while (Newest[Slot %= Newest.size()] &&
           !(Newest[Slot]->Bytes == It->Bytes &&
             supersedes(Accesses[Newest[Slot]->Index], Accesses[It->Index])))
      ++Slot;
    if (Newest[Slot] || static_cast<size_t>(Kept - Keys.rbegin()) == Window) {
      Free.push_back(It->Index);
      continue;
    }
    cover(It->Bytes);
    Newest[Slot] = &(*Kept++ = *It);
  }
  Keys.erase(Keys.begin(), Kept.base());
}
