//===- Sync.td - Mutexes, and waiting for other cores ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

defvar SyncWorkspaces = [
  InOut<NoSpace, "gmWorkspace", "Shared by the cores.",
        "const GlobalTensor<int32_t> &">,
  Out<NoSpace, "ubWorkspace", "Scratch, which is overwritten.",
      "const LocalTensor<int32_t> &">
];

let DeclaredIn = TensorSyncHeader, Namespace = "AscendC" in {

//===----------------------------------------------------------------------===//
// Within a core
//===----------------------------------------------------------------------===//

def DataSyncBarrier : Intrinsic<"DataSyncBarrier"> {
  let Summary = "Waits for the earlier loads and stores of scalar code.";
  let Details = "The emulator finishes each of them at once.";
  let TemplateParams = ["MemDsbT arg0"];
  let Emulation = "orderScalarAccesses";
  let Arguments = ["static_cast<mem_dsb_t>(arg0)"];
}

foreach verb = ["Set", "Wait"] in
def QueueSync # verb # Flag : Intrinsic<"TQueSync::" # verb # "Flag", [
    Param<"TEventID", "id", "Which of the two pipes' flags.">]> {
  let Summary = "The same as the function `" # verb # "Flag`.";
  let Constraints = [InRange<["id"], 0, 7>];
  let HandWritten = true;
}

let Chips = [Dav3510] in {
defvar mutex = Param<"MutexID", "id", "The mutex.">;

let TemplateParams = ["pipe_t pipe"], HandWritten = true,
    Constraints = [OneOf<["pipe"], SinglePipes>, InRange<["id"], 0, 31>] in {
let Summary = "Stalls a pipe until the earlier unlocks of a mutex are done." in
def MutexLock : Intrinsic<"Mutex::Lock", [mutex]>;

let Summary = "Releases a mutex once a pipe has finished its earlier work." in
def MutexUnlock : Intrinsic<"Mutex::Unlock", [mutex]>;
}

def AllocMutexID : Intrinsic<"AllocMutexID"> {
  let Summary = "Takes the lowest free one of the core's 28 mutexes.";
  let Returns = "MutexID";
  let Emulation = "takeMutex";
}

def ReleaseMutexID : Intrinsic<"ReleaseMutexID", [mutex]> {
  let Summary = "Gives back what AllocMutexID returned.";
  let Emulation = "releaseMutex";
}
}

//===----------------------------------------------------------------------===//
// Between cores, by the chip's counters
//===----------------------------------------------------------------------===//

foreach chip = DefaultChips in {
  defvar modes = !if(!eq(chip, Dav2201), [0, 1, 2], [0, 1, 2, 4]);
  defvar flag = Param<"uint16_t", "flagId", "The counter.">;

  let Chips = [chip],
      Details = "Mode 0 joins all cores of one kind, 1 the block's vector "
                "cores, 2 its cube core and its vector cores, and 4 the cube "
                "core and one vector core. A counter may not pass 15.",
      Arguments = ["CrossCoreMode(modeId)", "Pipe(pipe)", "flagId"] in {
    def CrossCoreSetFlag # chip.Arch : Intrinsic<"CrossCoreSetFlag", [flag]> {
      let Summary = "Signals to other cores once `pipe` has finished its work.";
      let TemplateParams = ["uint8_t modeId", "pipe_t pipe"];
      let Constraints = [OneOf<["modeId"], modes>, OneOf<["pipe"], SinglePipes>];
      let Emulation = "crossCoreSet";
    }

    foreach name = ["CrossCoreWaitFlag", "WaitEvent"] in
    def name # chip.Arch : Intrinsic<name, [flag]> {
      let Summary = "Makes " # !if(!eq(chip, Dav2201), "the core", "`pipe`") #
                    " wait until a counter is not 0, and decrements it.";
      let TemplateParams = ["uint8_t modeId = 0", "pipe_t pipe = PIPE_S"];
      let Constraints = [OneOf<["modeId"], modes>];
      let Emulation = "crossCoreWait";
    }
  }
}

def SetSyncBaseAddr
    : Intrinsic<"SetSyncBaseAddr", asc_set_ffts_base_addr.Params> {
  let Summary = asc_set_ffts_base_addr.Summary;
  let Details = asc_set_ffts_base_addr.Details;
  let Constraints = asc_set_ffts_base_addr.Constraints;
  let Emulation = asc_set_ffts_base_addr.Emulation;
}

let Summary = "Waits until all vector cores of the launch have finished their "
              "earlier work, or without `isAIVOnly` all its cores.",
    Details = "It uses the cross-core counters 11 to 14. With more blocks than "
              "the chip has cores it hangs, which is a `deadlock` report.",
    Emulation = "syncAll" in {
let Chips = [Dav2201], TemplateParams = ["bool isAIVOnly = true"],
    Arguments = ["isAIVOnly"] in
def SyncAll2201 : Intrinsic<"SyncAll">;

let Chips = [Dav3510], Arguments = ["isAIVOnly", "config"],
    TemplateParams = ["bool isAIVOnly = true",
                      "const SyncAllConfig& config = DEFAULT_SYNC_ALL_CONFIG"],
    Constraints = [OneOf<["config.triggerPipe", "config.waitPipe"],
                         !foreach(p, [PipeMTE2, PipeMTE3, PipeAll], p.Value)>] in
def SyncAll3510 : Intrinsic<"SyncAll">;
}

//===----------------------------------------------------------------------===//
// Between cores, through GM
//===----------------------------------------------------------------------===//

let OnCore = VectorCore in {

let TemplateParams = ["bool isAIVOnly = true"] in {
def SyncAllThroughMemory : Intrinsic<"SyncAll", SyncWorkspaces # [
    Defaulted<"int32_t", "usedCores", "0",
              "How many cores take part, from core 0 on; 0 for all.">]> {
  let Summary = "Waits until other vector cores have finished their earlier "
                "work.";
  let Details = "Each workspace has 32 bytes for each core, and that in GM "
                "starts as zeros.";
  let Constraints = [InRange<["usedCores"], 0, 131070>];
  let Emulation = "syncAllThrough";
  let Arguments = ["gmWorkspace", "ubWorkspace", "usedCores", "isAIVOnly"];
}

foreach raises = [true, false] in {
  defvar name = !if(raises, "IBSet", "IBWait");
  def name : Intrinsic<name, SyncWorkspaces # [
      Param<"int32_t", "blockIdx", "The core whose flag it is.">,
      Param<"int32_t", "eventID", "Which of that core's flags.">]> {
    let Summary = "Finishes the core's work, waits until a flag in GM is " #
                  !if(raises, "down, and raises it.", "up, and lowers it.");
    let Details = "A flag has 32 bytes, and starts as 0. All cores' flags of "
                  "one event are adjacent.";
    let Emulation = "toggleThrough";
    let Arguments = ["gmWorkspace", "ubWorkspace", "blockIdx", "eventID",
                     "isAIVOnly", !if(raises, "true", "false")];
  }
}
}

let Details = "The workspace in GM has 32 bytes for each block, and that in UB "
              "32 more. The emulator does not depend on what they hold." in {
def InitDetermineComputeWorkspace
    : Intrinsic<"InitDetermineComputeWorkspace", SyncWorkspaces> {
  let Summary = "Prepares the vector cores to take turns.";
  let Emulation = "prepareTurns";
  let Arguments = ["ubWorkspace"];
}

def WaitPreBlock : Intrinsic<"WaitPreBlock", SyncWorkspaces> {
  let Summary = "Waits until the core before this one has ended its turn. The "
                "first core follows the last one's previous turn.";
  let Emulation = "awaitTurnThrough";
}

def NotifyNextBlock : Intrinsic<"NotifyNextBlock", SyncWorkspaces> {
  let Summary = "Finishes the core's work, and ends its turn.";
  let Emulation = "endTurnThrough";
}
}

let HandWritten = true in {
let OnCore = AnyCore in
def GroupBarrierConstruct : Intrinsic<"GroupBarrier::GroupBarrier", [
    InOut<GM, "groupWorkspace",
          "512 bytes of zeros for each core of the larger group.", "uint8_t *">,
    Param<"uint32_t", "arriveSizeIn", "The cores that arrive.">,
    Param<"uint32_t", "waitSizeIn", "The cores that wait.">]> {
  let Summary = "Makes one core's view of a barrier between two groups.";
  let Returns = "";
}

let Details = "As on the chip, it turns the atomic mode off." in {
def GroupBarrierArrive : Intrinsic<"GroupBarrier::Arrive", [
    Param<"uint32_t", "arriveIndex", "The core's index in its group.">]> {
  let Summary = "Waits until all have left the previous round, and arrives once "
                "MTE3 has finished its work.";
}

def GroupBarrierWait : Intrinsic<"GroupBarrier::Wait", [
    Param<"uint32_t", "waitIndex", "The core's index in its group.">]> {
  let Summary = "Waits until all cores of the other group have arrived.";
}
}
}

} // OnCore = VectorCore

//===----------------------------------------------------------------------===//
// Between kernels
//===----------------------------------------------------------------------===//

let Details = "The emulator runs one kernel after another, so it does nothing.",
    Emulation = "ignore" in {
def SetNextTaskStart : Intrinsic<"SetNextTaskStart"> {
  let Summary = "Lets the next part of a SuperKernel start early.";
  let TemplateParams = ["pipe_t AIV_PIPE = PIPE_MTE3",
                        "pipe_t AIC_PIPE = PIPE_FIX", "bool FORCE = false"];
}

def WaitPreTaskEnd : Intrinsic<"WaitPreTaskEnd"> {
  let Summary = "Waits for the previous part of a SuperKernel.";
  let TemplateParams = ["bool FORCE = false"];
}
}

} // DeclaredIn = TensorSyncHeader
