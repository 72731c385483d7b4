//===- MemorySignals.cpp - Cores that wait through memory -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/MemorySignals.h"
#include "Core/Launch.h"
#include "Support/Bitmap.h"

#include <unordered_map>
#include <utility>

using namespace asc;
using namespace asc::runtime;
using emu::Access;

/// A plain write of more bytes than this is data, and no flag.
static constexpr uint64_t MaxFlagBytes = 2048;

/// A launch remembers the signals in so many 64-byte lines, and a block so many
/// of those that it has read.
static constexpr size_t MaxLines = size_t{1} << 18, MaxReads = size_t{1} << 18;

namespace {
/// The latest signal of one sender in some bytes of a line.
struct Posted {
  uint64_t Bits;
  std::shared_ptr<const MemorySignal> Signal;
};

struct Board : State {
  std::unordered_map<uint64_t, std::vector<Posted>> Lines;
  bool IsFull = false;
  /// SIMT threads are too many to follow.
  bool HasThreadSignals = false;
};
} // namespace

template <typename Function>
static void forEachLine(const Pattern &Bytes, Function Visit) {
  Bytes.forEachPiece([&](Range Piece) {
    forEach64(Piece, [&](Range Part) { Visit(Part.Begin / 64, bitsOf(Part)); });
  });
}

static bool isSmall(const Pattern &Bytes) {
  uint64_t Size = 0;
  Bytes.forEachPiece([&](Range Piece) { Size += Piece.size(); });
  return Size <= MaxFlagBytes;
}

MemorySignals::MemorySignals(Block &Watched)
    : Watched(Watched), Waits(Watched.TheLaunch.Statics.Waits) {}

/// A signal follows the work of its own pipe, and of the scalar code that has
/// issued it.
Clock MemorySignals::clockOfSignal(const Core &By, unsigned Track) const {
  unsigned Scalar = trackOf(By, Pipe::Scalar);
  Clock Now = Order->clockOf(Track);
  Now.join(Order->clockOf(Scalar));
  Now[Track] = Order->epochOf(Track);
  Now[Scalar] = Order->epochOf(Scalar);
  return Now;
}

void MemorySignals::send(const AccessEvent &T) {
  Unsettled &Own = Cores[T.By.IndexInBlock];
  unsigned Track = trackOf(T.By, T.Instr.OnPipe);
  Clock Now = clockOfSignal(T.By, Track);
  std::shared_ptr<MemorySignal> Signal;
  if (T.isCached() && !Own.Cached.empty() &&
      Own.Cached.back()->Sent[Track] == Now[Track] &&
      Own.Cached.back()->Sent[Clock::Heard] == Now[Clock::Heard]) {
    Signal = Own.Cached.back();
  } else {
    Signal = std::make_shared<MemorySignal>(
        MemorySignal{Now, Watched.Index, Track * 2 + T.isCached(), ++NumSent});
    if (T.isCached())
      Own.Cached.push_back(Signal);
  }
  if (!T.isCached()) {
    Own.Exists = true;
    Own.Sender = Track;
  }

  auto Lock = Watched.TheLaunch.lock();
  auto &All = Watched.TheLaunch.States.get<Board>();
  All.IsFull |= All.Lines.size() >= MaxLines;
  if (All.IsFull)
    return;
  forEachLine(T.Bytes, [&](uint64_t Line, uint64_t Bits) {
    std::vector<Posted> &There = All.Lines[Line];
    for (Posted &Old : There)
      if (Old.Signal->Block == Signal->Block &&
          Old.Signal->Sender == Signal->Sender)
        Old.Bits &= ~Bits;
    There.erase(std::remove_if(There.begin(), There.end(),
                               [](const Posted &Old) { return !Old.Bits; }),
                There.end());
    There.push_back({Bits, Signal});
  });
}

void MemorySignals::receive(unsigned Track, const Pattern &Bytes) {
  Launch &L = Watched.TheLaunch;
  Clock Received;
  auto Lock = L.lock();
  auto &All = L.States.get<Board>();
  bool IsFull = All.IsFull || NumRead >= MaxReads, IsNew = false;
  forEachLine(Bytes, [&](uint64_t Line, uint64_t Bits) {
    auto There = All.Lines.find(Line);
    if (IsFull || There == All.Lines.end())
      return;
    for (const auto &[Written, Signal] : There->second) {
      if (!(Written & Bits))
        continue;
      uint64_t &Known = Latest[{Track, Signal->Block, Signal->Sender}];
      if (Signal->Number <= Known)
        continue;
      Known = Signal->Number;
      IsNew = true;
      if (Signal->Block == Watched.Index) {
        // A core cannot wait for its own pipes by reading what they write.
        if (Signal->Sender / 2 / TracksPerCore != Track / TracksPerCore)
          Received.join(Signal->Sent);
        continue;
      }
      Received.join(Signal->Sent.exported());
      L.States.get<SignalGraph>().addRead(Signal, Watched.Index, Heard + 1);
      ++NumRead;
    }
  });
  if (IsFull || All.HasThreadSignals)
    Received[Clock::Heard] = Clock::Everything;
  else if (IsNew)
    Received[Clock::Heard] = std::max(Received[Clock::Heard], ++Heard);
  Lock.unlock();

  if (IsFull && !Order->clockOf(Track).followsAll())
    L.noteGap("its cores signal through memory too often to be followed, so "
              "later races between them are not found");
  Order->await(Track, Received);
}

void MemorySignals::finishAccess(Core &By) {
  Unsettled &Own = Cores[By.IndexInBlock];
  Own.Exists = false;
  if (std::optional<unsigned> Track = std::exchange(Own.Sender, {})) {
    Clock Signal = Order->release(trackOf(By, Pipe::Scalar));
    Signal.join(Order->release(*Track));
    Sent.publish(Signal);
  }
  if (std::optional<unsigned> Track = std::exchange(Own.Reader, {}))
    receive(*Track, Own.Bytes);
}

/// On the chip a cached store is seen only now, though here it was at once.
void MemorySignals::onClean(Core &By) {
  settle(By);
  Unsettled &Own = Cores[By.IndexInBlock];
  if (Own.Cached.empty())
    return;
  unsigned Scalar = trackOf(By, Pipe::Scalar);
  Own.Exists = true;
  Own.Sender = Scalar;
  auto Lock = Watched.TheLaunch.lock();
  for (const std::shared_ptr<MemorySignal> &Signal :
       std::exchange(Own.Cached, {}))
    Signal->Sent.join(clockOfSignal(By, Scalar));
}

/// A thread that listens is taken to follow everything, and so is a core that
/// listens once any thread has signalled.
void MemorySignals::onThreadSignal(const AccessEvent &T) {
  if (T.writes() && !std::exchange(HasThreadSignals, true)) {
    auto Lock = Watched.TheLaunch.lock();
    Watched.TheLaunch.States.get<Board>().HasThreadSignals = true;
  }
  if (T.How != Access::Write) {
    Clock All;
    All[Clock::Heard] = Clock::Everything;
    Order->await(trackOf(T.By, Pipe::Vector), All);
  }
}

void MemorySignals::onAccess(const AccessEvent &T) {
  if (!T.InThread)
    settle(T.By);
  bool IsSignal = T.isSignal();
  if (IsSignal && T.By.Threads) {
    unsigned Scalar = trackOf(T.By, Pipe::Scalar);
    unsigned Vector = trackOf(T.By, Pipe::Vector);
    Order->synchronize(Vector, Scalar);
    Order->synchronize(Scalar, Vector);
  }
  if (!T.isShared() || !(IsSignal || Waits))
    return;
  if (T.InThread) {
    if (IsSignal)
      onThreadSignal(T);
    return;
  }

  if (T.writes() && (IsSignal || isSmall(T.Bytes)))
    send(T);
  if (T.How != Access::Write && (IsSignal || T.polls())) {
    Unsettled &Own = Cores[T.By.IndexInBlock];
    Own.Exists = true;
    Own.Reader = trackOf(T.By, T.Instr.OnPipe);
    Own.Bytes = T.Bytes;
  }
}
