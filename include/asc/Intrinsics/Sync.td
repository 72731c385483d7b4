//===- Sync.td - Ordering within and between cores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def SyncHeader
    : Header<"c_api/sync/sync.h", "Synchronisation", ["asc/emu/Sync.h"]>;

let DeclaredIn = SyncHeader in {

def asc_sync : Intrinsic<"asc_sync"> {
  let Summary = "Waits until every pipe of this core has finished its work.";
  let Emulation = "barrier";
  let Arguments = ["Pipe::All"];
}

} // DeclaredIn = SyncHeader
