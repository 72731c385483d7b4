//===- Sync.td - Ordering within and between cores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def SyncHeader
    : Header<"c_api/sync/sync.h", "Synchronisation",
             ["asc/emu/ops/sync/Sync.h", "asc/emu/core/Types.h"]>;

/// The values of `pipe_t` that name one pipe.
defvar SinglePipes = !foreach(
    p, [PipeS, PipeV, PipeM, PipeMTE1, PipeMTE2, PipeMTE3, PipeFix], p.Value);

defvar OnMissingPipe = "Does nothing on a kind of core that lacks the pipe.";

//===----------------------------------------------------------------------===//
// Within a core
//===----------------------------------------------------------------------===//

defvar EventId = Param<"int", "id", "An `event_t` or a plain integer.">;
defvar EventIdRange = InRange<["id"], 0, 7>;

class FlagIntrinsic<string name, string emulation>
    : Intrinsic<name, [Param<"pipe_t", "pipe", "The pipe that signals.">,
                       Param<"pipe_t", "tpipe", "The pipe that waits.">,
                       EventId]> {
  let Constraints = [OneOf<["pipe", "tpipe"], SinglePipes>, EventIdRange];
  let Emulation = emulation;
  let Arguments = ["Pipe(pipe)", "Pipe(tpipe)", "id"];
}

class CopyPipeSync<string name, string own, string other>
    : Intrinsic<name, [EventId]> {
  let Summary = "Makes later work on V, MTE2 and MTE3 wait for the earlier "
                "work on " # own # ".";
  let Details = "Scalar code does not wait. It uses the flags `id` from " #
                own # " to V and to " # other # ", which must not be set.";
  let Constraints = [EventIdRange];
  let Emulation = "orderAfterCopies";
  let Arguments = ["Pipe::" # own, "Pipe::" # other, "id"];
}

class MutexIntrinsic<string name, string emulation>
    : Intrinsic<name, [
        Param<"pipe_t", "pipe", "The pipe that holds the mutex.">,
        Param<"uint8_t", "mutex_id", "The mutex.">,
        Defaulted<"ascMutexExecuteMode", "mode", "ASC_LOCK_BLOCK",
                  "Whether the lock stalls the pipe. A lock and its unlock "
                  "have the same mode.">]> {
  let Details = "Locks and unlocks of one mutex alternate. " # !cast<string>(OnMissingPipe);
  let Chips = [Dav3510];
  let Constraints = [OneOf<["pipe"], SinglePipes>,
                     InRange<["mutex_id"], 0, 31>];
  let Emulation = emulation;
  let Arguments = ["Pipe(pipe)", "mutex_id", "mode == 0"];
}

let DeclaredIn = SyncHeader in {

let Summary = "Waits until every pipe of this core has finished its work.",
    Does = Drains, Emulation = "barrier", Arguments = ["Pipe::All"] in {
def asc_sync : Intrinsic<"asc_sync">;
def asc_sync_vec : Intrinsic<"asc_sync_vec">;
}

def asc_sync_pipe : Intrinsic<"asc_sync_pipe", [
    Param<"pipe_t", "pipe", "`PIPE_ALL`, or any one pipe but `PIPE_S`.">]> {
  let Summary = "Makes later work on a pipe wait for its earlier work.";
  let Details = OnMissingPipe;
  let Constraints = [OneOf<["pipe"], [1, 2, 3, 4, 5, 6, 10]>];
  let Does = Drains;
  let Emulation = "barrier";
  let Arguments = ["Pipe(pipe)"];
}

def asc_sync_mte2 : CopyPipeSync<"asc_sync_mte2", "MTE2", "MTE3">;
def asc_sync_mte3 : CopyPipeSync<"asc_sync_mte3", "MTE3", "MTE2">;

def asc_sync_notify : FlagIntrinsic<"asc_sync_notify", "setFlag"> {
  let Does = SetsFlag;
  let Summary = "Sets a flag once `pipe` has finished its earlier work.";
  let Details = "A wait must come between two sets of one flag. Does nothing "
                "on a kind of core that lacks either pipe.";
}

def asc_sync_wait : FlagIntrinsic<"asc_sync_wait", "waitFlag"> {
  let Does = WaitsForFlag;
  let Summary = "Stalls `tpipe` until a flag is set, and clears the flag.";
  let Details = "The set may follow the wait, but the emulator runs "
                "instructions in program order: it reports a deadlock if "
                "`tpipe` is given work or is drained before the set. Does "
                "nothing on a kind of core that lacks either pipe.";
}

def asc_sync_data_barrier : Intrinsic<"asc_sync_data_barrier", [
    Param<"mem_dsb_t", "arg", "Which memory's accesses to wait for.">]> {
  let Summary = "Waits for the earlier loads and stores of scalar code.";
  let Details = "The emulator finishes each of them at once.";
  let Emulation = "orderScalarAccesses";
}

let Summary = "Stalls a pipe until the earlier unlocks of a mutex are done." in
def asc_lock : MutexIntrinsic<"asc_lock", "lock">;

let Summary = "Releases a mutex once a pipe has finished its earlier work." in
def asc_unlock : MutexIntrinsic<"asc_unlock", "unlock">;

} // DeclaredIn = SyncHeader

//===----------------------------------------------------------------------===//
// Between cores
//===----------------------------------------------------------------------===//

/// `receivers` completes "Increments a counter of".
multiclass CrossCore<string mode, string receivers, Param id, int maxId> {
  let Constraints = [InRange<[id.Name], 0, maxId>],
      Arguments = ["CrossCoreMode::" # mode, "Pipe(pipe)", id.Name] in {
    def _arrive : Intrinsic<NAME # "_arrive", [
        Param<"pipe_t", "pipe", "The pipe whose earlier work comes first.">,
        id]> {
      let Summary = "Increments a counter of " # receivers # ".";
      let Details = "A counter may not pass 15. " # !cast<string>(OnMissingPipe);
      let Emulation = "crossCoreSet";
    }

    def _wait : Intrinsic<NAME # "_wait", [
        Param<"pipe_t", "pipe", "The pipe that waits.">, id]> {
      let Summary = "Waits until the counter that `" # NAME # "_arrive` "
                    "increments is not 0, and decrements it.";
      let Details = "On dav-2201 the whole core waits, whatever `pipe` is. On "
                    "dav-3510 it does nothing on a kind of core that lacks the "
                    "pipe.";
      let Emulation = "crossCoreWait";
    }
  }
}

defvar CrossCoreId = Param<"int64_t", "flag_id",
    "The counter. The `inter`, `subblock` and `block` calls share theirs.">;

let DeclaredIn = SyncHeader in {

defm asc_sync_inter : CrossCore<"AllOfKind",
    "every core of this kind in the launch, once all of them have arrived",
    CrossCoreId, 15>;

defm asc_sync_subblock : CrossCore<"VectorPair",
    "the block's vector cores, once all of them have arrived", CrossCoreId, 15>;

defm asc_sync_block : CrossCore<"CubeAndVectors",
    "the block's cores of the other kind, once all of this kind have arrived",
    CrossCoreId, 15>;

let Chips = [Dav3510] in
defm asc_sync_intra : CrossCore<"CubeAndOneVector",
    "one of the block's cores of the other kind",
    Param<"uint64_t", "sync_id",
          "The counter, up to 15. The cube core adds 16 to mean the second "
          "vector core.">, 31>;

} // DeclaredIn = SyncHeader
