//===- TensorSystem.td - The C++ API's flags and indices ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorSyncHeader
    : Header<"basic_api/kernel_operator_block_sync_intf.h",
             "Synchronisation in the C++ API", ["asc/emu/TensorSystem.h"]>;

let DeclaredIn = TensorSyncHeader, Namespace = "AscendC" in {

let TemplateParams = ["HardEvent event"],
    Constraints = [InRange<["eventID"], 0, 7>],
    Details = "Does nothing on a core that lacks one of the two pipes. For "
              "`V_V` and `FIX_FIX`, the pair is a barrier on that pipe." in {
defvar id = Param<"int32_t", "eventID", "Which of the event's flags.">;

def SetFlag : Intrinsic<"SetFlag", [id]> {
  let Summary = "Raises a flag once the source pipe has finished its work.";
  let Emulation = "setEvent<event>";
}

def WaitFlag : Intrinsic<"WaitFlag", [id]> {
  let Summary = "Stalls the destination pipe until a flag is up, and lowers it.";
  let Emulation = "waitEvent<event>";
}
}

def PipeBarrier : Intrinsic<"PipeBarrier"> {
  let Summary = "Waits until one pipe, or `PIPE_ALL`, has finished its work.";
  let Details = "`PIPE_S` is not allowed.";
  let TemplateParams = ["pipe_t pipe"];
  let Constraints = [OneOf<["pipe"], [1, 2, 3, 4, 5, 6, 10]>];
  let Emulation = "barrier";
  let Arguments = ["Pipe(pipe)"];
}

} // DeclaredIn = TensorSyncHeader

def TensorSystemHeader
    : Header<"basic_api/kernel_operator_sys_var_intf.h",
             "Indices and core state in the C++ API",
             ["asc/emu/TensorSystem.h"]>;

class LaunchQuery<string emulation, string summary> : Intrinsic<NAME> {
  let Summary = summary;
  let Returns = "int64_t";
  let Emulation = emulation;
}

let DeclaredIn = TensorSystemHeader, Namespace = "AscendC" in {

def GetBlockIdx : LaunchQuery<"coreIndex",
    "The core's index among all the launch's cores of its kind.">;
def GetBlockNum : LaunchQuery<"blockCount", "The number of blocks.">;
def GetSubBlockIdx : LaunchQuery<"subBlockIndex",
    "The core's index among its block's cores of its kind.">;
def GetSubBlockNum : LaunchQuery<"subBlockCount",
    "The number of cores of the running kind in a block.">;
def GetTaskRatio : LaunchQuery<"subBlockCount", "The same as GetSubBlockNum.">;

def InitSocState : Intrinsic<"InitSocState"> {
  let Summary = "Puts the mask and the other modes into their default state.";
  let Details = "Here every kernel starts in that state. On the chip it starts "
                "in whatever state the previous kernel left.";
  let Emulation = "resetState";
}

} // DeclaredIn = TensorSystemHeader
