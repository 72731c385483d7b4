//===- System.td - Tensors, queues, flags and copies by chip --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The pages of these classes omit some chips, but no kernel can do without them.
def : Offers<SharedCores, [
    "GlobalTensor::GetSize", "GlobalTensor::GetValue", "GlobalTensor::SetValue",
    "LocalTensor::GetValue", "LocalTensor::LocalTensor", "LocalTensor::SetValue",
    "LocalTensor::operator()", "LocalTensor::operator[]",
    "TBuf::Get", "TBuf::GetWithOffset",
    "TPipe::AllocEventID", "TPipe::Destroy", "TPipe::DestroyWithoutPipeAll",
    "TPipe::FetchEventID", "TPipe::Init", "TPipe::InitBuffer",
    "TPipe::ReleaseEventID", "TPipe::Reset", "TPipe::TPipe",
    "TQue::AllocTensor", "TQue::DeQue", "TQue::EnQue", "TQue::FreeAllEvent",
    "TQue::FreeTensor", "TQueSync::SetFlag", "TQueSync::WaitFlag",
    "GetSysWorkSpacePtr", "GetUserWorkspace", "SetFlag", "SetSysWorkSpacePtr",
    "SetSysWorkspace", "SetSysWorkspaceForce", "WaitFlag"]>;

def : Offers<SharedCores, [
    "GetBlockIdx", "GetBlockNum", "PipeBarrier", "PopStackBuffer",
    "SetNextTaskStart", "WaitPreTaskEnd"]>;
def : Offers<ChipsWithoutFixpipe # Kirins, [
    "GetDataBlockSizeInBytes", "TBufPool::InitBufPool", "TBufPool::InitBuffer",
    "TBufPool::Reset", "TPipe::InitBufPool", "TPipe::InitSpmBuffer",
    "TPipe::ReadSpmBuffer", "TPipe::WriteSpmBuffer"]>;
def : Offers<AllBut910, ["DataCacheCleanAndInvalid", "DumpTensor"]>;
def : Offers<[Dav2002] # Kirins, [
    "CountBitsCntSameAsSignBit", "CountLeadingZero", "DumpAccChkPoint",
    "GetBitCount", "GetSFFValue", "GetTaskRatio", "GetTaskRation", "ScalarCast",
    "ScalarCountLeadingZero", "ScalarGetCountOfValue", "ScalarGetSFFValue",
    "Trap"]>;
def : Offers<[Dav2002] # Kirins, ["Cast"], with = ["valueIn"]>;
def : Offers<[Dav2002, Dav3002], ["CheckLocalMemoryIA", "DataCachePreload"]>;
def : Offers<[Dav2002], [
    "GetArchVersion", "GetProgramCounter", "ICachePreLoad", "InitSocState",
    "LocalMemAllocator::Alloc"]>;
def : Offers<[Dav3002], [
    "DataSyncBarrier", "GetStoreAtomicConfig", "PrintTimeStamp",
    "SetStoreAtomicConfig"]>;
def : Offers<Kirins, ["GetSubBlockIdx", "GetSubBlockNum"]>;

//===----------------------------------------------------------------------===//
// Synchronisation
//===----------------------------------------------------------------------===//

foreach chip = !filter(c, SharedCores, !lt(c.EventIds, 8)) in {
  defvar last = !sub(chip.EventIds, 1);
  def : Restricts<[chip], ["SetFlag", "WaitFlag"], [InRange<["eventID"], 0, last>]>;
  def : Restricts<[chip], ["TQueSync::SetFlag", "TQueSync::WaitFlag"],
                  [InRange<["id"], 0, last>]>;
}

def : Offers<ChipsWithoutFixpipe, ["IBSet", "IBWait"]>;
def : Offers<ChipsWithoutFixpipe, ["SyncAll"], with = ["gmWorkspace"]>;
def : Offers<Kirins, ["SyncAll"]>;
def : Offers<[Dav2002], [
    "InitDetermineComputeWorkspace", "NotifyNextBlock", "WaitPreBlock"]>;

// The pages deny the vector cores nearly every function. But the vendor's guide
// computes on them, and the platform file gives them each vector instruction.
def : NeedsSharedCore<Dav2002, [
    "IBSet", "IBWait", "InitDetermineComputeWorkspace", "NotifyNextBlock", "SyncAll",
    "WaitPreBlock", "copy_ubuf_to_ubuf"]>;

def : Advises<ChipsWithoutFixpipe, ["SyncAll"], "the form with workspaces",
              without = ["gmWorkspace"]>;
def : Advises<ChipsWithoutFixpipe, ["CrossCoreSetFlag"], "'IBSet'">;
def : Advises<ChipsWithoutFixpipe, ["CrossCoreWaitFlag"], "'IBWait'">;

//===----------------------------------------------------------------------===//
// Copies. A chip's record has the paths that they can take.
//===----------------------------------------------------------------------===//

def : Offers<SharedCores, ["DataCopy"], with = ["count"]>;
def : Offers<SharedCores, ["DataCopy"], with = ["repeatParams"],
             without = ["LocalTensor<U>"]>;
foreach global = ["GlobalTensor<$T> & src", "GlobalTensor<$T> & dst"] in
def : Offers<ChipsWithoutFixpipe, ["DataCopy"], with = ["enhancedParams", global]>;
def : Offers<SharedCoresWithFixpipe, ["DataCopy"], with = ["enhancedParams"]>;

def : Offers<[Dav2002], ["DataCopy"], with = ["SliceInfo"]>;
def : Offers<[Dav2002], ["DataCopy"], with = ["Nz2NdParamsFull"]>;
def : Offers<[Dav2002], ["DataCopy"], with = ["Nd2NzParams", "GlobalTensor"],
             lacks = ["int4b_t"]>;
def : Offers<Kirins, ["DataCopy"], TensorBytes # TensorShorts # ["half"],
             with = ["Nd2NzParams", "GlobalTensor"]>;

// No page lists the Kirins for it, but several of their shipped operators use it.
def : Offers<Kirins, ["InitOutput"]>;

// The page omits the Kirins, whose shipped operators use it throughout.
def : Offers<SharedCoresWithFixpipe, ["DataCopyPad", "SetPadValue"],
             without = ["nd2nzParams"]>;
def : Advises<ChipsWithoutFixpipe, ["DataCopyPad"],
              "'DataCopy' on whole 32-byte blocks">;

def : Offers<ChipsWithoutFixpipe # [Dav3002], ["DisableDmaAtomic", "SetAtomicNone"]>;
def : Offers<[Dav1001], ["SetAtomicAdd"], ["float"]>;
def : Offers<[Dav2002], ["SetAtomicAdd", "SetAtomicType"], ["int16_t", "half", "float"]>;
def : Offers<[Dav3002], ["SetAtomicAdd", "SetAtomicType"],
             ["int16_t", "half", "int32_t", "float"]>;
