//===- SignalGraph.cpp - Order among the blocks of a launch ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Signals/SignalGraph.h"

#include <utility>

using namespace asc;
using namespace asc::runtime;

/// So many searches are remembered.
static constexpr size_t MaxKnown = 4096;

void SignalGraph::addRead(std::shared_ptr<const MemorySignal> Signal,
                          uint64_t Reader, int32_t Heard) {
  std::vector<Read> &Own = BySource[Signal->Block][{Reader, Signal->Sender}];
  Own.push_back({std::move(Signal), Heard});
}

void SignalGraph::addArrival(uint64_t Block, CoreKind Kind, const Clock &Sent) {
  Clock::Counter Phase = Clock::phaseOf(Kind);
  Arrivals[Block].push_back({static_cast<unsigned>(Phase - Clock::CubePhase),
                             Sent[Clock::Heard], Sent[Phase]});
}

/// Puts each list in the order of its signals. To read one is as good as to
/// read all before it.
void SignalGraph::prepare() {
  if (std::exchange(IsPrepared, true))
    return;
  for (auto &Source : BySource)
    for (auto &[Key, List] : Source.second) {
      std::sort(List.begin(), List.end(), [](const Read &A, const Read &B) {
        return A.Signal->Number < B.Signal->Number;
      });
      for (size_t Index = List.size() - 1; Index != 0; --Index)
        List[Index - 1].Heard =
            std::min(List[Index - 1].Heard, List[Index].Heard);
    }
}

/// When a reader first follows the \p Value of a clock's \p Field.
template <typename List, typename Index>
static int32_t firstAfter(const List &Reads, Index Field, int32_t Value) {
  auto First =
      std::partition_point(Reads.begin(), Reads.end(), [&](const auto &Each) {
        return Each.Signal->Sent[Field] < Value;
      });
  return First == Reads.end() ? Never : First->Heard;
}

bool SignalGraph::isDirectlyBefore(const Work &Earlier, const Moment &Later) {
  prepare();
  const Reads &All = BySource[Earlier.Block];
  return std::any_of(All.lower_bound({Later.Block, 0}),
                     All.lower_bound({Later.Block + 1, 0}),
                     [&](const auto &Entry) {
                       return firstAfter(Entry.second, Earlier.Track,
                                         Earlier.Epoch) <= Later.Heard;
                     });
}

SignalGraph::Reach SignalGraph::reachOf(const Work &Start) {
  Reach Found;
  std::set<uint64_t> Changed;
  auto Spread = [&](uint64_t Block, auto Field, int32_t Value) {
    for (const auto &[Key, List] : BySource[Block]) {
      int32_t Heard = firstAfter(List, Field, Value);
      int32_t &Least = Found.Heard.try_emplace(Key.first, Never).first->second;
      if (Heard < Least) {
        Least = Heard;
        Changed.insert(Key.first);
      }
    }
  };
  Spread(Start.Block, Start.Track, Start.Epoch);
  while (!Changed.empty()) {
    uint64_t Block = Changed.extract(Changed.begin()).value();
    Spread(Block, Clock::Heard, Found.Heard[Block]);
  }

  for (auto [Block, Heard] : Found.Heard)
    for (const Arrival &Each : Arrivals[Block])
      if (Each.Heard >= Heard)
        Found.Barriers[Each.Kind] =
            std::min(Found.Barriers[Each.Kind], Each.Phase);
  return Found;
}

bool SignalGraph::isBefore(const Work &Earlier, const Moment &Later) {
  prepare();
  if (BySource[Earlier.Block].empty())
    return false;
  if (Known.size() == MaxKnown)
    Known.clear();
  auto [Entry, IsNew] =
      Known.try_emplace({Earlier.Block, Earlier.Track, Earlier.Epoch});
  Reach &Found = Entry->second;
  if (IsNew)
    Found = reachOf(Earlier);
  auto Own = Found.Heard.find(Later.Block);
  return (Own != Found.Heard.end() && Own->second <= Later.Heard) ||
         Found.Barriers[0] <= Later.After[0] ||
         Found.Barriers[1] <= Later.After[1];
}
