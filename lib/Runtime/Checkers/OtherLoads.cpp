//===- OtherLoads.cpp - Further loads of a word by threads ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/OtherLoads.h"
#include "Support/Hash.h"

#include <algorithm>
#include <utility>

using namespace asc;
using namespace asc::runtime;

static constexpr size_t MaxLoads = size_t{1} << 15, NumRecent = 256;

void OtherLoads::Writer::add(uint64_t Word, ThreadAccess Load) {
  uint64_t Digest = Word;
  for (uint64_t Part :
       {Load.Time, Load.Agent, Load.Rank / WarpThreads, Load.Mask})
    Digest = scramble(Digest) + Part;
  Recent.resize(NumRecent);
  if (std::exchange(Recent[Word % NumRecent], Digest) == Digest)
    return;
  std::scoped_lock Lock(All.Mutex);
  Load.Others = Distance::None;
  All.Unsorted.emplace_back(Word, Load);
  if (++All.NumAdded == MaxLoads)
    All.IsFull = true;
}

std::optional<ThreadAccess> OtherLoads::findOrForget(
    uint64_t Word, uint32_t Mask,
    const std::function<bool(const ThreadAccess &)> &Races) {
  std::scoped_lock Lock(Mutex);
  for (const auto &[Loaded, Load] : std::exchange(Unsorted, {}))
    ByWord[Loaded].push_back(Load);
  auto Found = ByWord.find(Word);
  if (Found == ByWord.end())
    return std::nullopt;
  std::vector<ThreadAccess> &Loads = Found->second;
  for (const ThreadAccess &Each : Loads)
    if (Each.Mask & Mask && Races(Each))
      return Each;
  auto Overwritten =
      std::remove_if(Loads.begin(), Loads.end(), [&](const ThreadAccess &Each) {
        return (Each.Mask & ~Mask) == 0;
      });
  NumAdded -= Loads.end() - Overwritten;
  Loads.erase(Overwritten, Loads.end());
  if (Loads.empty())
    ByWord.erase(Found);
  return std::nullopt;
}
