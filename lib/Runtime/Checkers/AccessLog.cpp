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

/// Whether a conflict with \p Old is one with \p New too.
static bool supersedes(const LoggedAccess &New, const LoggedAccess &Old) {
  return New.Bytes == Old.Bytes && New.How == Old.How &&
         New.ViaTensor == Old.ViaTensor;
}

void AccessLog::add(const LoggedAccess &New, int32_t Epoch) {
  for (size_t Back = 1, Size = Keys.size(); Back <= std::min(Size, Recent);
       ++Back) {
    Key Old = Keys[Size - Back];
    if (!(Old.Bytes == New.Bytes) || !supersedes(New, Accesses[Old.Index]))
      continue;
    for (; Back != 1; --Back)
      Keys[Size - Back] = Keys[Size - Back + 1];
    Keys.back() = {Old.Bytes, Epoch, Old.Index};
    Accesses[Old.Index] = New;
    return;
  }

  if (Keys.size() == 2 * Window)
    compact();
  if (Free.empty()) {
    Free.push_back(Accesses.size());
    Accesses.emplace_back();
  }
  Keys.push_back({New.Bytes, Epoch, Free.back()});
  Accesses[Free.back()] = New;
  Free.pop_back();
  cover(New.Bytes);
}

bool AccessLog::extend(const LoggedAccess &New, int32_t Epoch, uint64_t Gap) {
  auto End = Keys.rbegin() + static_cast<long>(std::min(Keys.size(), Recent));
  for (auto It = Keys.rbegin(); It != End && It->Epoch == Epoch; ++It) {
    if (New.Bytes.Begin < It->Bytes.Begin ||
        New.Bytes.Begin > It->Bytes.End + Gap)
      continue;
    LoggedAccess &Old = Accesses[It->Index];
    if (Old.By.Where != New.By.Where || !Old.Bytes.isContiguous() ||
        Old.How != New.How || Old.ViaTensor != New.ViaTensor)
      continue;
    It->Bytes.End = std::max(It->Bytes.End, New.Bytes.End);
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
