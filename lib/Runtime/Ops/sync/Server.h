//===- Server.h - A cube core that serves vector cores ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The server's own fiber only waits for the end. A client does the cube core's
// work at once, in that core's name and between the same signals as on the
// chip. So the sanitizer takes the work to run beside the client until the
// client waits.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_OPS_SYNC_SERVER_H
#define ASC_LIB_RUNTIME_OPS_SYNC_SERVER_H

#include "Core/Core.h"
#include "asc/emu/ops/sync/Server.h"

namespace asc::runtime {

/// What a core knows of the service.
struct Service : State {
  bool IsClient = false;
  /// The cross-core ids below this are the library's.
  uint32_t ReservedIds = 0;
};

/// Makes \p To wait for the earlier work of \p From, within a call of the
/// library.
void order(Pipe From, Pipe To);

/// Signals between a cube core and its vector core \p Client, from either end.
void signalPeer(uint32_t Client, Pipe After, uint32_t Id);
void awaitPeer(uint32_t Client, Pipe Stalled, uint32_t Id);

/// Runs on a cube core, and returns once each vector core has left the service.
void serveVectorCores();
/// These run on a vector core.
void joinService();
void leaveService();

/// Makes the running fiber that of the block's cube core, for as long as it
/// lives.
class OnCubeCore {
public:
  OnCubeCore();
  ~OnCubeCore() { Client.activate(); }
  OnCubeCore(const OnCubeCore &) = delete;
  OnCubeCore &operator=(const OnCubeCore &) = delete;

private:
  Core &Client;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_OPS_SYNC_SERVER_H
