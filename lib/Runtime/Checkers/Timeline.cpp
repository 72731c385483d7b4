//===- Timeline.cpp - A Chrome trace of what each pipe does ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Checkers/Ordering.h"
#include "Core/Json.h"
#include "Core/Launch.h"
#include "Core/Settings.h"
#include "Ops/CrossCore.h"

#include <cstring>
#include <fstream>
#include <utility>

using namespace asc;
using namespace asc::runtime;

namespace {
/// The file, which is a whole document after each write.
class TraceFile {
public:
  static TraceFile &get() {
    static auto *Only = new TraceFile;
    return *Only;
  }

  void append(const std::string &Events, int64_t LatestTime);

  /// A launch starts where the one before it has ended.
  int64_t end() {
    std::scoped_lock Lock(Mutex);
    return End;
  }

private:
  TraceFile() : File(settings().TimelinePath) {
    File << R"({"otherData": {"time": "Time is logical. It shows what must )"
            R"(wait for what, not how long anything takes on the chip."},)"
            "\n"
            R"("traceEvents": [{"ph": "M", "name": "trace", "pid": 0})";
  }

  std::mutex Mutex;
  std::ofstream File;
  int64_t End = 0;
};

struct LaunchStart : State {
  int64_t Time = TraceFile::get().end();
};

class Timeline : public Observer {
public:
  Timeline(Block &Watched, Ordering &Order);

  void onAccess(const Touch &T) override;
  void onSync(Core &By, const SyncEvent &Event) override;
  void onEnd() override;

private:
  /// The fields that name the track of \p Lane.
  std::string trackOf(unsigned Lane) const;
  int64_t addSlice(unsigned Lane, int32_t Duration);
  void addArrowEnd(char Phase, unsigned Lane, int64_t Time,
                   const std::string &Signal);

  Block &Watched;
  Ordering &Order;
  int64_t Start = 0, Latest = 0;
  std::string Events;
  std::tuple<uint64_t, const abi::Site *, unsigned> LastSlice;
  /// How often each flag has been set, and each mutex unlocked.
  std::map<std::string, uint64_t> Counts;
};
} // namespace

void TraceFile::append(const std::string &Events, int64_t LatestTime) {
  std::scoped_lock Lock(Mutex);
  End = std::max(End, LatestTime);
  std::streampos Closing = (File << Events).tellp();
  if (!(File << "\n]}\n").flush().seekp(Closing))
    fatal("cannot write '" + settings().TimelinePath +
          "': " + std::strerror(errno));
}

Timeline::Timeline(Block &Watched, Ordering &Order)
    : Watched(Watched), Order(Order) {
  auto Lock = Watched.TheLaunch.lock();
  Start = Watched.TheLaunch.States.get<LaunchStart>().Time;
  auto Name = [&](const char *What, unsigned Lane, const std::string &Text) {
    Events += format(",\n"
                     R"({"ph": "M", "name": "%s", %s, "args": {"name": "%s"}})",
                     What, trackOf(Lane).c_str(), Text.c_str());
  };
  for (const std::unique_ptr<Core> &C : Watched.Cores) {
    Name("process_name", laneOf(*C, Pipe::Scalar),
         C->name() + " (logical time)");
    for (Pipe Each : SinglePipes)
      if (hasPipe(C->Kind, Each))
        Name("thread_name", laneOf(*C, Each), pipeName(Each));
  }
}

std::string Timeline::trackOf(unsigned Lane) const {
  uint64_t Process = Watched.Index * MaxCoresPerBlock + Lane / PipesPerCore + 1;
  return format(R"("pid": %lu, "tid": %lu)", Process,
                Process * 8 + Lane % PipesPerCore);
}

int64_t Timeline::addSlice(unsigned Lane, int32_t Duration) {
  if (Events.size() > size_t{1} << 20)
    onEnd();
  int64_t Time = Start + Order.spendTime(Lane, Duration);
  Latest = std::max(Latest, Time + Duration);
  Events +=
      format(",\n"
             R"({"ph": "X", "name": %s, %s, "ts": %ld, "dur": %d, )"
             R"("args": {"kernel": %s, "source": %s}})",
             quoteJson(emu::Current.Intrinsic).c_str(), trackOf(Lane).c_str(),
             Time, Duration, quoteJson(Watched.TheLaunch.Kernel.Name).c_str(),
             quoteJson(toString(__asc_context.Where)).c_str());
  return Time;
}

void Timeline::addArrowEnd(char Phase, unsigned Lane, int64_t Time,
                           const std::string &Signal) {
  // An id is a number, and no two launches start at the same time.
  size_t Id = std::hash<std::string>()(
      format("%ld %lu %s", Start, Watched.Index, Signal.c_str()));
  Events += format(",\n"
                   R"({"ph": "%c", "cat": "sync", "name": "flag", "bp": "e", )"
                   R"("id": %zu, %s, "ts": %ld})",
                   Phase, Id >> 12, trackOf(Lane).c_str(), Time);
}

void Timeline::onAccess(const Touch &T) {
  unsigned Lane = laneOf(T.By, emu::Current.OnPipe);
  std::tuple Slice(__asc_context.Instruction, __asc_context.Where, Lane);
  if (std::exchange(LastSlice, Slice) == Slice)
    return;
  uint64_t Bytes = 0;
  T.Bytes.forEachPiece([&](Range Piece) { Bytes += Piece.End - Piece.Begin; });
  addSlice(Lane, static_cast<int32_t>(2 + Bytes / VectorBytes));
}

void Timeline::onSync(Core &By, const SyncEvent &Event) {
  bool Waits = Event.TheKind == SyncEvent::WaitFlag ||
               Event.TheKind == SyncEvent::Lock ||
               Event.TheKind == SyncEvent::CrossCoreWait;
  Pipe Own = Waits ? Event.To : Event.From;
  unsigned Lane = laneOf(By, Own == Pipe::All ? Pipe::Scalar : Own);
  int64_t Time = addSlice(Lane, 1);

  auto CrossCore = [&](const Core &From, const Core &To, uint32_t Id) {
    return format("%u %u %u %u %lu", From.IndexInBlock, To.IndexInBlock,
                  static_cast<unsigned>(Event.Mode), Id, Event.Round);
  };
  if (Event.TheKind == SyncEvent::CrossCoreSet) {
    for (auto [Receiver, Id] : receiversOf(By, Event.Mode, Event.Id))
      addArrowEnd('s', Lane, Time, CrossCore(By, *Receiver, Id));
  } else if (Event.TheKind == SyncEvent::CrossCoreWait) {
    // Each core signals to those that signal to it.
    for (auto [Sender, Id] : receiversOf(By, Event.Mode, Event.Id))
      addArrowEnd('f', Lane, Time, CrossCore(*Sender, By, Event.Id));
  } else if (Event.TheKind != SyncEvent::Barrier &&
             Event.TheKind != SyncEvent::CleanCache) {
    bool IsFlag = Event.TheKind == SyncEvent::SetFlag ||
                  Event.TheKind == SyncEvent::WaitFlag;
    std::string Name = format("%u %s %s %u", By.IndexInBlock,
                              IsFlag ? pipeName(Event.From) : "",
                              IsFlag ? pipeName(Event.To) : "", Event.Id);
    if (uint64_t Count = Counts[Name] += !Waits)
      addArrowEnd(Waits ? 'f' : 's', Lane, Time,
                  format("%s #%lu", Name.c_str(), Count));
  }
}

void Timeline::onEnd() {
  TraceFile::get().append(std::exchange(Events, {}), Latest + 1);
}

std::unique_ptr<Observer> runtime::createTimeline(Block &Watched,
                                                  Ordering &Order) {
  return std::make_unique<Timeline>(Watched, Order);
}
