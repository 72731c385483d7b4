//===- Timeline.cpp - A Chrome trace of what each pipe does ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tracing/Timeline.h"
#include "Support/Format.h"

#include <cmath>
#include <utility>

using namespace asc;
using namespace asc::runtime;
using namespace asc::runtime::profile;

/// Events are written out once their text is this long.
static constexpr size_t MaxPendingBytes = size_t{1} << 20;

static constexpr const char *Opening =
    R"({"displayTimeUnit":"ns","otherData":{"time":"Times are estimates, and )"
    R"(leave out scalar code and SIMT threads."},)"
    R"("traceEvents":[{"ph":"M","name":"trace","pid":0})";

static uint64_t trackOf(uint64_t Block, unsigned Core, Pipe Which) {
  return (Block * MaxCoresPerBlock + Core + 1) * NumSinglePipes + slotOf(Which);
}

static double microseconds(int64_t Nanoseconds) {
  return static_cast<double>(Nanoseconds) / 1000;
}

Timeline::Timeline(const std::string &Path) : File(Path, Opening, "\n]}\n") {}

void Timeline::beginLaunch(const Recording &Of) {
  Drawn = &Of;
  LaunchStart = End;
}

void Timeline::endLaunch() {
  File.append(std::exchange(Events, {}));
  Blocks.clear();
}

void Timeline::addEvent(uint64_t Track, Json Event) {
  Event["pid"] = Track / NumSinglePipes;
  Event["tid"] = Track;
  Events += ",\n" + toText(Event);
  if (Events.size() > MaxPendingBytes)
    File.append(std::exchange(Events, {}));
}

Timeline::BlockState &Timeline::stateOf(uint64_t Block) {
  auto [Entry, IsNew] = Blocks.try_emplace(Block);
  auto Name = [&](const char *What, uint64_t Track, const std::string &Text) {
    addEvent(Track, {{"ph", "M"}, {"name", What}, {"args", {{"name", Text}}}});
  };
  for (unsigned Core = 0; IsNew && Core != Drawn->numCores(); ++Core) {
    CoreKind Kind = Drawn->kindOf(Core);
    std::string Text = format("block %lu", Block);
    if (Drawn->numCores() != 1)
      Text += Kind == CoreKind::Cube
                  ? ", cube core"
                  : format(", vector core %lu",
                           Core - Drawn->Recorded.Kernel.CubeCores);
    Name("process_name", trackOf(Block, Core, Pipe::Scalar),
         Text +
             (Drawn->On.HasFigures ? " (estimated time)" : " (logical time)"));
    for (Pipe Each : SinglePipes)
      if (Drawn->Recorded.Target.cores(Kind).has(Each))
        Name("thread_name", trackOf(Block, Core, Each), pipeName(Each));
  }
  return Entry->second;
}

void Timeline::addArrow(const Tail &From, const Tail &To) {
  ++NumArrows;
  for (const Tail *Each : {&From, &To})
    addEvent(Each->Track, {{"ph", Each == &From ? "s" : "f"},
                           {"cat", "sync"},
                           {"name", "flag"},
                           {"bp", "e"},
                           {"id", NumArrows},
                           {"ts", microseconds(Each->Time)}});
}

void Timeline::draw(const Slice &Spent) {
  const Step &S = Spent.Taken;
  const Operation &Op = Drawn->operationOf(S);
  if (Op.Does != Role::Work && Op.Through == Link::Hidden)
    return;
  BlockState &State = stateOf(Spent.Block);
  auto TimeOf = [&](double Cycles) -> int64_t {
    return LaunchStart + std::llround(1000 * Drawn->On.microseconds(Cycles));
  };

  // Each slice has a length, so that an arrow can be attached to it.
  int64_t &Free = State.Ends[S.Core * NumSinglePipes + slotOf(Op.OnPipe)];
  Tail Here{trackOf(Spent.Block, S.Core, Op.OnPipe),
            std::max(Free, TimeOf(Spent.Start))};
  auto Set =
      Op.Does == Role::Await ? State.Tails.find(S.Subject) : State.Tails.end();
  if (Set != State.Tails.end())
    Here.Time = std::max(Here.Time, Set->second.Time);
  Free = std::max<int64_t>(Here.Time + 1, TimeOf(Spent.End));
  End = std::max(End, Free);
  addEvent(Here.Track, {{"ph", "X"},
                        {"name", Op.Name},
                        {"ts", microseconds(Here.Time)},
                        {"dur", microseconds(Free - Here.Time)},
                        {"args",
                         {{"kernel", Drawn->Recorded.Kernel.Name},
                          {"source", runtime::toString(Op.Where)}}}});
  if (Set != State.Tails.end())
    addArrow(Set->second, Here);
  else if (Op.Does == Role::Post)
    State.Tails[S.Subject] = Here;
}
