//===- Threads.cpp - The SIMT threads of one block ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Threads.h"
#include "Core/Worker.h"
#include "asc/emu/Launch.h"

#include <cstring>
#include <utility>

using namespace asc;
using namespace asc::runtime;

extern "C" {
extern __thread dim3 __asc_threadIdx;
__thread dim3 __asc_blockDim;
}

uint64_t runtime::volume(dim3 Shape) {
  uint64_t Volume = 0;
  return __builtin_mul_overflow(uint64_t{Shape.x} * Shape.y, Shape.z, &Volume)
             ? UINT64_MAX
             : Volume;
}

dim3 runtime::positionIn(dim3 Shape, uint64_t Index) {
  return dim3(Index % Shape.x, Index / Shape.x % Shape.y,
              Index / Shape.x / Shape.y);
}

ThreadBlock::ThreadBlock(Core &Owner, dim3 Shape, Body Loop, void *Arguments)
    : Owner(Owner), Shape(Shape), Loop(Loop), Arguments(Arguments),
      Count(volume(Shape)) {}

ThreadBlock &ThreadBlock::start(dim3 Shape, Body Loop, void *Arguments) {
  Core &C = Core::current();
  C.joinThreads();
  C.Threads = std::make_unique<ThreadBlock>(C, Shape, Loop, Arguments);
  C.Threads->activate();
  C.Threads->continueElsewhere();
  return *C.Threads;
}

void ThreadBlock::activate() const { __asc_blockDim = Shape; }

void ThreadBlock::keepArguments(size_t Bytes) {
  OwnArguments.resize(Bytes / sizeof(CacheLine) + 1);
  Arguments = std::memcpy(OwnArguments.data(), Arguments, Bytes);
}

void ThreadBlock::continueElsewhere() {
  if (Started == Count || std::exchange(HasFreshTask, true))
    return;
  ++LiveTasks;
  Worker::current().spawn(Owner, [this] {
    HasFreshTask = false;
    Loop(Arguments);
    --LiveTasks;
  });
}

bool ThreadBlock::next() {
  Worker &W = Worker::current();
  Task &Self = W.running();
  if (Self.InThread) {
    ++Finished;
    W.noteProgress();
    if (!AtBarrier.empty())
      releaseIfAllArrived();
  }
  Self.InThread = Started != Count;
  if (!Self.InThread)
    return false;

  ++Started;
  Self.Polls = Self.IdlePolls = 0;
  __asc_threadIdx = NextPosition;
  if (++NextPosition.x == Shape.x)
    NextPosition = positionIn(Shape, Started);
  return true;
}

void ThreadBlock::releaseIfAllArrived() {
  if (AtBarrier.size() + Finished != Count)
    return;
  for (Task *Arrived : AtBarrier)
    Worker::current().wake(*Arrived);
  AtBarrier.clear();
}

void ThreadBlock::synchronize() {
  Worker &W = Worker::current();
  AtBarrier.push_back(&W.running());
  releaseIfAllArrived();
  continueElsewhere();
  W.park("a barrier");
}

static ThreadBlock &currentThreads() {
  Task &Self = Worker::current().running();
  if (!Self.InThread)
    emu::fail(emu::Fault::Deadlock,
              "only SIMT threads can wait at a thread barrier");
  return *Self.Owner.Threads;
}

bool emu::__asc_next_thread() { return Core::current().Threads->next(); }

void emu::synchronizeThreads() { currentThreads().synchronize(); }

void emu::startThreads(dim3 Shape, void (*Body)(void *), const void *Closure,
                       size_t ClosureBytes) {
  if (volume(Shape) == 0 || volume(Shape) > MaxThreadsPerBlock)
    fail(Fault::ArgumentRange,
         "(%u, %u, %u) threads were asked for; there must be 1 to %u", Shape.x,
         Shape.y, Shape.z, MaxThreadsPerBlock);
  ThreadBlock::start(Shape, Body, const_cast<void *>(Closure))
      .keepArguments(ClosureBytes);

  // The threads go first. The scalar code continues when they have finished, or
  // when all are spinning, perhaps on something that it has yet to do.
  Worker::current().wait([] { return true; }, "its turn");
  Core &C = Core::current();
  if (C.Threads->isDone())
    return C.joinThreads();
  C.addGate([&C] {
    if (Current.OnPipe == Pipe::Vector)
      C.joinThreads();
    return C.Threads != nullptr;
  });
}
