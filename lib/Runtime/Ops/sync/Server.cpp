//===- Server.cpp - A cube core that serves vector cores ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ops/sync/Server.h"
#include "asc/emu/ops/sync/Sync.h"

#include <climits>
#include <cstring>

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

/// The vendor reserves this id of each kind of flag for its library.
static constexpr uint32_t LibraryEventId = 7;
/// The counters for copies to L1, and for the start and the end of the service.
static constexpr uint32_t CopyId = 14, ServiceId = 15;

void runtime::order(Pipe From, Pipe To) {
  setFlag(From, To, LibraryEventId, /*Strict=*/false);
  waitFlag(From, To, LibraryEventId);
}

/// A cube core adds 16 to an id to mean the second vector core.
static uint32_t counterOf(uint32_t Client, uint32_t Id) {
  return runsOn(CoreKind::Cube) ? (Client * 16) + Id : Id;
}

void runtime::signalPeer(uint32_t Client, Pipe After, uint32_t Id) {
  crossCoreSet(CrossCoreMode::CubeAndOneVector, After, counterOf(Client, Id),
               /*Strict=*/false);
}

void runtime::awaitPeer(uint32_t Client, Pipe Stalled, uint32_t Id) {
  crossCoreWait(CrossCoreMode::CubeAndOneVector, Stalled,
                counterOf(Client, Id));
}

void runtime::serveVectorCores() {
  uint32_t Clients = Core::current().TheBlock.Cores.size() - 1;
  for (uint32_t Client = 0; Client != Clients; ++Client)
    signalPeer(Client, Pipe::Fixpipe, ServiceId);
  for (uint32_t Client = 0; Client != Clients; ++Client)
    awaitPeer(Client, Pipe::Scalar, ServiceId);
}

void runtime::joinService() {
  Core &Client = Core::current();
  awaitPeer(Client.SubIndex, Pipe::Scalar, ServiceId);
  Client.States.get<Service>().IsClient = true;
}

void runtime::leaveService() {
  Core &Client = Core::current();
  Client.States.get<Service>().IsClient = false;
  signalPeer(Client.SubIndex, Pipe::MTE3, ServiceId);
}

OnCubeCore::OnCubeCore() : Client(Core::current()) {
  Client.endBatches();
  Client.TheBlock.Cores.front()->activate();
  // No other fiber may run meanwhile.
  Current.Steps = INT32_MAX;
}

bool emu::hasServer() { return Core::current().States.get<Service>().IsClient; }

void emu::askServer(void (*Copy)(void *), void *Closure) {
  uint32_t Client = Core::current().SubIndex;
  barrier(Pipe::MTE3);
  signalPeer(Client, Pipe::MTE3, CopyId);
  OnCubeCore Serving;
  awaitPeer(Client, Pipe::Scalar, CopyId);
  order(Pipe::MTE1, Pipe::MTE2);
  runInstruction(Pipe::MTE2, [&] { Copy(Closure); });
  barrier(Pipe::MTE2);
  order(Pipe::MTE2, Pipe::MTE1);
}

void emu::copyThroughServer(const Operand &Dst, const Operand &Src,
                            uint64_t Count, int64_t Bytes, int64_t SrcStride,
                            int64_t DstStride) {
  if (Count == 0 || Bytes == 0)
    return;
  Footprint Source{Src, uint64_t(Bytes), {{Count, SrcStride}}};
  const char *Sent = nullptr;
  if (Src.Memory == Space::Unified) {
    reissue(Pipe::MTE3);
    Sent = read(Source);
    __asc_context.HasReadGarbage = 0;
  }
  askServer([&] {
    const char *From = Sent ? Sent : read(Source);
    char *To = write({Dst, uint64_t(Bytes), {{Count, DstStride}}});
    for (uint64_t Burst = 0; Burst != Count; ++Burst)
      std::memcpy(To + (Burst * DstStride), From + (Burst * SrcStride), Bytes);
  });
}

void emu::awaitServerReads() {
  if (!hasServer() ||
      !runningChip().path(Space::Unified, Space::Level1).exists())
    return;
  uint32_t Client = Core::current().SubIndex;
  {
    OnCubeCore Serving;
    signalPeer(Client, Pipe::MTE1, CopyId);
  }
  awaitPeer(Client, Pipe::MTE3, CopyId);
}
