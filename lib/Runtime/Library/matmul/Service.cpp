//===- Service.cpp - Which core computes, and who waits -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Library/matmul/Service.h"
#include "Core/Launch.h"
#include "asc/emu/core/Launch.h"
#include "asc/emu/ops/scalar/SystemVariables.h"
#include "asc/emu/pool/Buffers.h"

#include <cstring>
#include <map>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using namespace asc::runtime;
using namespace asc::runtime::matmul;

static constexpr unsigned MostObjects = 4;
/// What the messages of one block take of the system workspace.
static constexpr uint64_t MessageAreaBytes = uint64_t{32} * 1024;

using Job = std::function<void(const Copies &)>;

namespace {
/// What the library keeps for one object, on the chip in its workspace.
struct Kept {
  std::vector<char> Inputs[NumInputs], Sums;
};

struct Server : State {
  /// By the object's slot and its vector core.
  std::map<std::pair<uint8_t, uint8_t>, Kept> Objects;
  /// Whose sums are in L0C.
  const Kept *Resident = nullptr;
  /// The cube core's own instance of each object, which has its callbacks.
  const Multiplier *Own[MostObjects] = {};
  /// For an object that is shared: what each vector core has asked for.
  const Job *Asked[MostObjects][2] = {};
};
} // namespace

static Server &server() {
  return Core::current().TheBlock.States.get<Server>();
}

static Kept &keptFor(const Multiplier &Object) {
  return server().Objects[{
      Object.Slot, Object.Runs == Role::SharedClient ? 0 : Object.SubBlock}];
}

// Each object has two counters, as on the chip.
static uint32_t requestId(const Multiplier &Object) { return 2 * Object.Slot; }
static uint32_t answerId(const Multiplier &Object) {
  return requestId(Object) + 1;
}

//===----------------------------------------------------------------------===//
// Registration
//===----------------------------------------------------------------------===//

static void requireWorkspace(uint64_t Start) {
  if (Start == 0)
    fail(Fault::ArgumentRange,
         "the system workspace is null\nmark the kernel's parameter "
         "__kfc_workspace__, or call SetSysWorkspace first");
  const Region *Within = Core::current().TheLaunch.findRegion(Start);
  if (!Within)
    fail(Fault::OutOfBounds, "the system workspace is in no device allocation");
  if (uint64_t Room = Within->Begin + Within->Size - Start;
      Room < runningChip().SystemWorkspaceBytes)
    fail(Fault::OutOfBounds,
         "the system workspace has %lu bytes of %s; it needs "
         "%u\nGetLibApiWorkSpaceSize gives that size",
         Room, Within->name().c_str(), runningChip().SystemWorkspaceBytes);
}

/// Overwrites the block's messages, so that a kernel cannot keep data there.
static void takeWorkspace(uint64_t Start) {
  uint64_t Offset = Core::current().TheBlock.Index * MessageAreaBytes;
  if (isWorkspaceAssumed() || Offset >= runningChip().SystemWorkspaceBytes)
    return;
  runInstruction(Pipe::Fixpipe, [&] {
    std::memset(write({{Start + Offset, "the system workspace", Space::Global},
                       MessageAreaBytes}),
                UINT8_MAX, MessageAreaBytes);
  });
}

void library::registerObjects(Multiplier *const *Objects, unsigned Count,
                              uint64_t Workspace) {
  Core &Running = Core::current();
  std::vector<Multiplier *> All;
  std::copy_if(Objects, Objects + Count, std::back_inserter(All),
               [](const Multiplier *Each) { return Each; });
  if (All.size() > MostObjects)
    fail(Fault::ArgumentRange, "it is given %zu objects; the most is %u",
         All.size(), MostObjects);
  if (All.front()->Runs == Role::Direct)
    return;
  if (Running.TheLaunch.Kernel.CubeCores == 0 ||
      Running.TheLaunch.Kernel.VectorCores == 0)
    fail(Fault::ArgumentRange,
         "these objects need both kinds of core\ndeclare the kernel __mix__(1, "
         "2), or define ASCENDC_CUBE_ONLY for the cube core alone");
  for (size_t Slot = 0; Slot != All.size(); ++Slot) {
    All[Slot]->Slot = Slot;
    All[Slot]->SubBlock = Running.SubIndex;
    All[Slot]->IsRegistered = true;
  }
  Running.States.get<Service>().ReservedIds = 2 * All.size();
  if (All.front()->Runs == Role::DualMaster)
    return;

  requireWorkspace(Workspace);
  if (Running.Kind == CoreKind::Cube) {
    takeWorkspace(Workspace);
    std::copy(All.begin(), All.end(), server().Own);
    serveVectorCores();
    return;
  }
  joinService();
  for (Multiplier *Each : All)
    if (const Multiplier *Served = server().Own[Each->Slot])
      Each->Calls = Served->Calls;
  // Where messages leave from UB, scalar code waits for each with this event.
  if (runningChip().MessageBytes != 0 && poolOwner())
    takeEvent({Pipe::MTE3, Pipe::Scalar});
}

void library::endService() {
  Core::current().States.get<Service>().ReservedIds = 0;
  if (hasServer())
    leaveService();
}

//===----------------------------------------------------------------------===//
// Requests
//===----------------------------------------------------------------------===//

void matmul::copyFromClient(const Multiplier &Object, Input Which) {
  const Matrix &Of = Object.Inputs[Which];
  order(Pipe::Vector, Pipe::MTE3);
  renumber(abi::InstructionKind::Plain);
  reissue(Pipe::MTE3);
  const char *Bytes = read({Of.Start, Of.Bytes});
  keptFor(Object).Inputs[Which].assign(Bytes, Bytes + Of.Bytes);
  // The tensor's padding may never have been written, and is not used either.
  __asc_context.HasReadGarbage = 0;
}

void matmul::saveSums(const Multiplier &Object, uint64_t Bytes) {
  const char *Sums = Core::current().base(Space::Level0C) + Object.Accumulator;
  keptFor(Object).Sums.assign(Sums, Sums + Bytes);
  server().Resident = &keptFor(Object);
}

void matmul::restoreSums(const Multiplier &Object) {
  const Kept &Own = keptFor(Object);
  if (std::exchange(server().Resident, &Own) == &Own || Own.Sums.empty())
    return;
  barrier(Pipe::Matrix);
  runInstruction(Pipe::Matrix, [&] {
    std::memcpy(write({{Object.Accumulator, "the sums", Space::Level0C},
                       Own.Sums.size()}),
                Own.Sums.data(), Own.Sums.size());
  });
}

void library::awaitAnswer(Multiplier &Object, Space Result) {
  if (Object.Runs == Role::Direct || Object.Runs == Role::SharedClient ||
      runsOn(CoreKind::Cube))
    return;
  if (Object.Owed == 0)
    fail(Fault::Deadlock, "waits for an answer that the cube core will never "
                          "give\nan earlier call must ask for it, as "
                          "'IterateAll<false>' does with 'waitIterateAll'");
  --Object.Owed;
  // On the direct path, only the pipe that would take the result waits.
  Pipe Stalled = !Object.HasDirectPath      ? Pipe::Scalar
                 : Result == Space::Unified ? Pipe::Vector
                                            : Pipe::MTE2;
  awaitPeer(Object.SubBlock, Stalled, answerId(Object));
}

/// Runs on the cube core: waits for the vector cores from \p First up to \p
/// End, does \p Work, and answers them if \p Answers.
static void answer(const Multiplier &Object, uint32_t First, uint32_t End,
                   bool Answers, const Job &Work) {
  for (uint32_t Client = First; Client != End; ++Client)
    awaitPeer(Client, Pipe::Scalar, requestId(Object));
  Copies Copied{};
  for (unsigned Which = 0; Which != NumInputs; ++Which)
    if (Object.Inputs[Which].Start.Memory == Space::Unified)
      Copied[Which] = keptFor(Object).Inputs[Which].data();
  Work(Copied);
  for (uint32_t Client = First; Answers && Client != End; ++Client)
    signalPeer(Client, Pipe::Fixpipe, answerId(Object));
}

/// The last vector core to ask does the work. That is what the first one wants,
/// and for a result in UB also the other's half.
static void share(const Multiplier &Object, uint32_t Clients, Space Result,
                  const Job &Work) {
  const Job **Asked = server().Asked[Object.Slot];
  Asked[Object.SubBlock] = &Work;
  if (std::count(Asked, Asked + Clients, nullptr) != 0)
    return;
  OnCubeCore Serving;
  answer(Object, 0, Clients, /*Answers=*/true, [&](const Copies &Copied) {
    for (uint32_t Client = 0;
         Client != (Result == Space::Unified ? Clients : 1); ++Client)
      (*Asked[Client])(Copied);
  });
  std::fill_n(Asked, Clients, nullptr);
}

void matmul::serve(Multiplier &Object, Waiting When, Space Result,
                   const Job &Work) {
  if (Object.Runs == Role::Direct)
    return Work({});
  Core &Asking = Core::current();
  uint32_t Clients = Asking.TheBlock.Cores.size() - 1;
  bool Answers = When != Waiting::Never;
  if (Asking.Kind == CoreKind::Cube)
    return answer(Object, 0, Clients, Answers, Work);

  barrier(Pipe::MTE3);
  signalPeer(Asking.SubIndex, Pipe::MTE3, requestId(Object));
  if (Object.Runs == Role::Client) {
    OnCubeCore Serving;
    answer(Object, Asking.SubIndex, Asking.SubIndex + 1, Answers, Work);
  } else if (Object.Runs == Role::SharedClient) {
    // Work must live until the other core has asked too, so this always waits.
    share(Object, Clients, Result, Work);
    awaitPeer(Asking.SubIndex, Pipe::Scalar, answerId(Object));
    return;
  }
  Object.Owed += Answers;
  if (When == Waiting::Now)
    awaitAnswer(Object, Result);
}
