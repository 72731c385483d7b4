//===- System.td - The C++ API's flags and indices ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorSyncHeader
    : Header<"basic_api/kernel_operator_block_sync_intf.h",
             "Synchronisation in the C++ API", ["asc/emu/forms/tensor/Sync.h"]>;

let DeclaredIn = TensorSyncHeader, Namespace = "AscendC" in {

let TemplateParams = ["HardEvent event"],
    Constraints = [InRange<["eventID"], 0, 7>],
    Details = "Does nothing on a core that lacks one of the two pipes. For "
              "`V_V` and `FIX_FIX`, the pair is a barrier on that pipe." in {
defvar id = Param<"int32_t", "eventID", "Which of the event's flags.">;

def SetFlag : Intrinsic<"SetFlag", [id]> {
  let Summary = "Raises a flag once the source pipe has finished its work.";
  let Does = SetsFlag;
  let Emulation = "setEvent<event>";
}

def WaitFlag : Intrinsic<"WaitFlag", [id]> {
  let Summary = "Stalls the destination pipe until a flag is up, and lowers it.";
  let Does = WaitsForFlag;
  let Emulation = "waitEvent<event>";
}
}

def PipeBarrier : Intrinsic<"PipeBarrier"> {
  let Summary = "Waits until one pipe, or `PIPE_ALL`, has finished its work.";
  let Details = "`PIPE_S` is not allowed.";
  let TemplateParams = ["pipe_t pipe"];
  let Constraints = [OneOf<["pipe"], [1, 2, 3, 4, 5, 6, 10]>];
  let Does = Drains;
  let Emulation = "barrier";
  let Arguments = ["Pipe(pipe)"];
}

} // DeclaredIn = TensorSyncHeader

def TensorSystemHeader
    : Header<"basic_api/kernel_operator_sys_var_intf.h",
             "Indices and core state in the C++ API",
             ["asc/emu/forms/tensor/System.h"]>;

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

def GetTaskRation : LaunchQuery<"subBlockCount", "An older spelling.">;
def GetSystemCycle : LaunchQuery<"cycleCount", "A count of cycles."> {
  let Details = asc_get_system_cycle.Details;
}
def GetProgramCounter
    : MissingGetter<asc_get_program_counter.Summary,
                    asc_get_program_counter.NotEmulated>;

def GetArchVersion : Intrinsic<"GetArchVersion", [
    Result<"uint32_t", "coreVersion", "Receives the version.">]> {
  let Summary = asc_get_arch_ver.Summary;
  let Details = asc_get_arch_ver.Details;
  let Emulation = "getCoreVersion";
}

let Constexpr = true, CalledFrom = AnyCaller in {
let Returns = "int16_t" in
def GetDataBlockSizeInBytes
    : LaunchQuery<"constant<32>", "The unit in which UB is addressed.">;
let Returns = "uint32_t", Chips = [Dav3510] in {
def GetVecLen : LaunchQuery<"vectorBytes", "The bytes in a vector register.">;
def GetUBSizeInBytes : LaunchQuery<"unifiedBytes", "The size of UB.">;
}
}

let Chips = [Dav3510] in {
let Returns = "uint32_t" in
def GetRuntimeUBSize : LaunchQuery<"usableUnifiedBytes",
    "The size of UB, which is smaller if the kernel starts SIMT threads.">;
let Returns = "__ssbuf__ void *" in
def GetSsbufBaseAddr : LaunchQuery<"sharedBuffer", "The start of SSBUF.">;
}

def Trap : Intrinsic<"Trap"> {
  let Summary = "Stops the kernel, as a failed assertion does.";
  let Emulation = "trap";
}

} // DeclaredIn = TensorSystemHeader

def TensorCommonHeader
    : Header<"basic_api/kernel_operator_common_intf.h",
             "Modes and workspaces in the C++ API",
             ["asc/emu/ops/copy/AtomicMode.h",
              "asc/emu/forms/tensor/Common.h"]>;

/// Accesses a field of the control register. Both its ends are among `allowed`.
class ControlFieldAccess<string name, string emulation, string summary,
                         list<int> allowed, list<Param> params = []>
    : Intrinsic<name, params> {
  defvar ends = ["startBit", "endBit"];
  let Summary = summary;
  let TemplateParams = !foreach(e, ends, "int8_t " # e);
  let Constraints = [!if(!empty(allowed), InRange<ends, 0, 63>, OneOf<ends, allowed>)];
  let Emulation = emulation;
  let Arguments = ends # !foreach(p, params, p.Name);
}

defvar SettableOn3510 = [6, 7, 8, 9, 10, 45, 48, 50, 53, 59, 60];

/// An empty `readable` stands for all bits.
multiclass ControlAccesses<list<int> settable, list<int> readable,
                           list<int> saturationModes> {
  let Details = asc_set_ctrl.Details # " Only bits 6 to 10 can be set together." in
  def Set : ControlFieldAccess<"SetCtrlSpr", "setControlField",
      "Sets some bits of the control register.", settable,
      [Param<"int64_t", "value", "The bits, of which the lowest is `startBit`.">]>;

  let Details = asc_get_ctrl.Details, Returns = "int64_t" in
  def Get : ControlFieldAccess<"GetCtrlSpr", "controlField",
      "Some bits of the control register.", readable>;

  let TemplateParams = ["SaturationMode mode"],
      Constraints = [OneOf<["mode"], saturationModes>] in {
    def SetSaturation : Intrinsic<"SetSaturationFlag", [
        Param<"bool", "enableSat", "Whether to saturate.">]> {
      let Summary = "Sets bit 48 of the control register for `FLOAT`, bit 53 for "
                    "`INT`, or bit 59 for `CAST`, so that results saturate or do not.";
      let Details = "Arithmetic on integers saturates only under `INT`. The "
                    "vendor's page leaves out dav-3510, but its library has it.";
      let Emulation = "setSaturatesIn";
      let Arguments = ["mode", "enableSat"];
    }

    def GetSaturation : Intrinsic<"GetSaturationFlag"> {
      let Summary = "Whether results saturate.";
      let Returns = "bool";
      let Emulation = "saturatesIn";
      let Arguments = ["mode"];
    }
  }
}

defvar WholeWorkspace = Param<"__gm__ uint8_t *", "workspace",
                              "The library's 16 MiB, and then the kernel's.">;

let DeclaredIn = TensorCommonHeader, Namespace = "AscendC" in {

def InitSocState : Intrinsic<"InitSocState"> {
  let Summary = "Puts the mask and the atomic mode into their default state, "
                "and makes LoadData's padding value 0. On dav-2201 it also clears "
                "LoadData's boundary. On dav-3510 it also resets the scale of "
                "SetDeqScale, the loops of copies, and the control register "
                "except for bit 48.";
  let Details = "Here every kernel starts in that state, except for the padding "
                "value. On the chip it starts in whatever state the previous "
                "kernel left.";
  let Emulation = "resetAllState";
}

let Chips = [Dav2201] in
defm Control_2201 : ControlAccesses<[48], [48], [0, 2, 3]>;
let Chips = [Dav3510] in
defm Control_3510 : ControlAccesses<SettableOn3510, [], [0, 1, 2, 3]>;

def ResetCtrlSpr : ControlFieldAccess<"ResetCtrlSpr", "resetControlField",
    "Gives some bits of the control register their documented default.",
    SettableOn3510> {
  let Details = "That is 1 for bit 60 and 0 for all others, so resetting bit 48 "
                "turns saturation on.";
  let Chips = [Dav3510];
}

let Chips = [Dav3510] in {
def SetSaturationStrategy : Intrinsic<"SetSaturationStrategy"> {
  let Summary = "Sets bit 60 of the control register, which says whether a "
                "conversion saturates by its own arguments or by that register.";
  let TemplateParams = ["OverrideStrategy strategy"];
  let Emulation = "setControlField";
  let Arguments = ["60", "60", "uint64_t(strategy)"];
}

def GetSaturationStrategy : Intrinsic<"GetSaturationStrategy"> {
  let Summary = "Bit 60 of the control register.";
  let Returns = "OverrideStrategy";
  let Emulation = "saturationStrategy";
}

def SetScalarCacheMode : Intrinsic<"SetScalarCacheMode"> {
  let Summary = "A hint for the L2 cache, which cannot change a result.";
  let TemplateParams = ["CacheRwMode rwMode", "CacheMode cacheMode"];
  let Emulation = "ignore";
}

def GetScalarCacheMode : Intrinsic<"GetScalarCacheMode"> {
  let Summary = "What SetScalarCacheMode has set.";
  let TemplateParams = ["CacheRwMode rwMode"];
  let Returns = "CacheMode";
  let NotEmulated = "the emulator keeps no hints for the L2 cache";
}
}

let Details = asc_set_store_atomic_config_v1.Details in {
def SetStoreAtomicConfig : Intrinsic<"SetStoreAtomicConfig"> {
  let Summary = asc_set_store_atomic_config_v1.Summary;
  let TemplateParams = ["AtomicDtype type", "AtomicOp op"];
  let Emulation = "setStoreAtomicMode";
  let Arguments = ["uint16_t(type)", "uint16_t(op)"];
}

def GetStoreAtomicConfig : Intrinsic<"GetStoreAtomicConfig", [
    Result<"uint16_t", "atomicType", "An AtomicDtype.">,
    Result<"uint16_t", "atomicOp", "An AtomicOp.">]> {
  let Summary = asc_get_store_atomic_config.Summary;
  let Emulation = "getStoreAtomicMode";
}
}

def InitOutput : Intrinsic<"InitOutput", [
    Out<NoSpace, "gmWorkspaceAddr", "The elements.", "GlobalTensor<T>">,
    Param<"uint32_t", "size", "Their number.">,
    Defaulted<"T", "value", "0", "What each becomes.">]> {
  let Summary = "Fills GM with a value, by way of the stack buffer.";
  let Details = "With `--cce-auto-sync=off` it does not wait for its copies, so "
                "a second call with another value needs a flag from MTE3 to V.";
  let TemplateParams = ["typename T"];
  let OnCore = VectorCore;
  let PopsStackBuffer = true;
  let Emulation = "fillGlobal<false>";
}

def SetSysWorkspace : Intrinsic<"SetSysWorkspace", [WholeWorkspace]> {
  let Summary = "Tells the core where the library's workspace is, unless it "
                "knows already.";
  let Emulation = "setSystemWorkspaceOnce";
}

def SetSysWorkspaceForce : Intrinsic<"SetSysWorkspaceForce", [WholeWorkspace]> {
  let Summary = "Tells the core where the library's workspace is.";
  let Emulation = "setSystemWorkspace";
}

let Namespace = "" in
def SetSysWorkSpacePtr : Intrinsic<"SetSysWorkSpacePtr", [WholeWorkspace]> {
  let Summary = "The same as SetSysWorkspaceForce.";
  let Emulation = "setSystemWorkspace";
}

let Returns = "__gm__ uint8_t *" in {
def GetUserWorkspace : Intrinsic<"GetUserWorkspace", [WholeWorkspace]> {
  let Summary = "The kernel's own part of a workspace.";
  let Details = "It follows the 16 MiB of the library's workspace. `workspace` "
                "stands for that only if it was never set. With "
                "`ASCENDC_CPU_DEBUG` the result is `workspace` itself, as in the "
                "vendor's CPU mode.";
  let Emulation = "userWorkspace";
}

let Namespace = "" in
def GetSysWorkSpacePtr : Intrinsic<"GetSysWorkSpacePtr"> {
  let Summary = "The library's workspace, or null if the kernel has none.";
  let Details = "It comes from SetSysWorkspace, from a parameter marked "
                "`__kfc_workspace__`, or from an operator's workspace.";
  let Emulation = "systemWorkspace";
}
}

def CheckLocalMemoryIA : Intrinsic<"CheckLocalMemoryIA", [
    Param<"const CheckLocalMemoryIAParam &", "checkParams", "What to watch.">]> {
  let Summary = "Makes accesses to a part of UB stop the kernel.";
  let Chips = [Dav2201];
  let NotEmulated = "the emulator has no watchpoints";
}

} // DeclaredIn = TensorCommonHeader
