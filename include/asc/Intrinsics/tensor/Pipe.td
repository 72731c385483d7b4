//===- Pipe.td - Buffers, queues and their owner --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorPipeHeader
    : Header<"basic_api/kernel_tpipe_intf.h", "Buffers and queues">;

defvar BufferBytes =
    Param<"uint32_t", "len", "The bytes in a buffer, rounded up to 32.">;
defvar OwnTensor = Param<"LocalTensor<T> &", "tensor", "A tensor of this queue.">;
defvar QueuedTensor =
    Param<"const LocalTensor<T> &", "tensor", "A tensor of this queue.">;
defvar UserPositions =
    ["TPosition srcUserPos", "TPosition dstUserPos", "typename T"];

let DeclaredIn = TensorPipeHeader, Namespace = "AscendC", HandWritten = true in {

//===----------------------------------------------------------------------===//
// TPipe
//===----------------------------------------------------------------------===//

def PipeConstruct : Intrinsic<"TPipe::TPipe"> {
  let Does = ResetsPool;
  let Summary = "Makes the core's one TPipe, and does what InitSocState does.";
  let Details = "Its buffers follow the kernel's static arrays. A second TPipe "
                "is reported unless the first was destroyed.";
  let Returns = "";
}

let Summary = "Makes a destroyed TPipe usable again. The mask and the modes "
              "stay as they are." in
def PipeInit : Intrinsic<"TPipe::Init"> {
  let Does = ResetsPool;
}

def PipeReset : Intrinsic<"TPipe::Reset"> {
  let Does = ResetsPool;
  let Summary = "Takes back all buffers and event ids, and does what "
                "InitSocState does.";
  let Details = "A queue needs InitBuffer again before it is used. On a cube "
                "core of dav-2201, ids 0 to 2 of M_MTE1 become free too, though "
                "their flags stay set until Destroy.";
}

def PipeDestroy : Intrinsic<"TPipe::Destroy"> {
  let Does = ResetsPool;
  let Summary = "Ends the TPipe, as its destructor does.";
  let Details = "As on the chip, the flag of a tensor that is still queued "
                "stays raised.";
  let Sync = true;
}

let Summary = "Ends the TPipe without a barrier." in
def PipeDestroyWithoutBarrier : Intrinsic<"TPipe::DestroyWithoutPipeAll"> {
  let Does = ResetsPool;
}

let Returns = "bool",
    Details = "Returns true. Passing the end of the memory, or 64 buffers in "
              "all, is a `capacity` report." in {
def PipeInitQueue : Intrinsic<"TPipe::InitBuffer", [
    Result<"T", "que", "A TQue or a TQueBind.">,
    Param<"uint8_t", "num", "The number of buffers.">, BufferBytes]> {
  let Does = ReservesBuffers;
  let Summary = "Gives a queue its buffers.";
  let TemplateParams = ["typename T"];
}

def PipeInitBuffer : Intrinsic<"TPipe::InitBuffer", [
    Result<"TBuf<bufPos>", "buf", "The TBuf.">, BufferBytes]> {
  let Does = ReservesBuffers;
  let Summary = "Gives a TBuf its buffer.";
  let TemplateParams = ["TPosition bufPos"];
}
}

def PipeInitQueueAt : Intrinsic<"TPipe::InitBuffer", [
    Result<"T", "que", "A TQue or a TQueBind.">,
    Param<"const Std::tuple<U, V> &", "addr0",
          "The offset and the size of the first buffer, in bytes.">,
    Param<"const Addrs &...", "addrs", "The same for each further buffer.">]> {
  let Summary = "Gives a queue buffers at places of the kernel's choice.";
  let Details = "It reserves nothing, so other buffers may overlap them.";
  let TemplateParams = ["typename T", "typename U", "typename V",
                        "typename... Addrs"];
  let Returns = "bool";
}

def PipeInitSpill : Intrinsic<"TPipe::InitSpmBuffer", [
    Param<"const GlobalTensor<T> &", "workspace", "Where it is.">,
    Param<"int32_t", "bufferSize", "Its size in bytes.">]> {
  let Summary = "Names a part of GM to which tensors in UB can be spilled.";
  let TemplateParams = ["typename T"];
}

foreach verb = ["Write", "Read"] in
def Pipe # verb # Spill : Intrinsic<"TPipe::" # verb # "SpmBuffer", [
    Param<"const LocalTensor<T> &", !tolower(verb) # "Buffer", "A tensor in UB.">,
    Param<"const Size &", "size",
          "DataCopyParams, or a number of elements, which is rounded up to "
          "whole 32-byte blocks.">,
    Defaulted<"int32_t", !tolower(verb) # "Offset", "0",
              "The elements to skip in GM.">]> {
  let Summary = verb # "s the memory that InitSpmBuffer named, with a barrier "
                "on all pipes before and after.";
  let Details = "The vendor's page gives the offset in bytes, but its library "
                "counts elements.";
  let TemplateParams = ["typename T", "typename Size"];
  let OnCore = VectorCore;
}

def PipeAllocEventID : Intrinsic<"TPipe::AllocEventID"> {
  let Summary = "Takes the lowest free id of the event `evt`.";
  let Details = "Each event has eight ids, which queues also draw on.";
  let TemplateParams = ["HardEvent evt"];
  let Returns = "TEventID";
}

def PipeReleaseEventID : Intrinsic<"TPipe::ReleaseEventID", [
    Param<"TEventID", "id", "What AllocEventID returned.">]> {
  let Summary = "Gives back an id of the event `evt`.";
  let TemplateParams = ["HardEvent evt"];
}

def PipeFetchEventID : Intrinsic<"TPipe::FetchEventID", [
    Param<"HardEvent", "evt", "The event; it may be a template argument.">]> {
  let Summary = "Returns the lowest free id of an event, and leaves it free.";
  let Returns = "TEventID";
}

//===----------------------------------------------------------------------===//
// TQue and TQueBind
//===----------------------------------------------------------------------===//

let TemplateParams = ["typename T"] in {
def QueueAllocTensor : Intrinsic<"TQue::AllocTensor"> {
  let Does = TakesTensor;
  let Summary = "Takes the queue's next free buffer.";
  let Details = "The producer pipe waits for the buffer's last FreeTensor. If "
                "no buffer is free the chip hangs, which is a `deadlock` "
                "report. A ninth tensor in use at one position draws a warning.";
  let Returns = "LocalTensor<T>";
}

let Summary = "Takes the next free buffer of a queue of depth 0." in
def QueueAllocInPlace : Intrinsic<"TQue::AllocTensor", [
    Result<"LocalTensor<T>", "tensor", "Views the buffer afterwards.">]> {
  let Does = TakesTensor;
}

def QueueEnQue : Intrinsic<"TQue::EnQue", [QueuedTensor]> {
  let Does = QueuesTensor;
  let Summary = "Queues a tensor, and raises a flag from the producer pipe.";
  let Details = "Returns true. A full queue is a `queue-misuse` report: the "
                "vendor's page promises false, but its library loses a tensor.";
  let Returns = "bool";
}

def QueueDeQue : Intrinsic<"TQue::DeQue"> {
  let Does = DequeuesTensor;
  let Summary = "Returns the whole of the buffer that was queued first, for "
                "which the consumer pipe waits.";
  let Details = "An empty queue is a `queue-misuse` report.";
  let Returns = "LocalTensor<T>";
}

let Summary = "Takes a tensor out of a queue of depth 0." in
def QueueDeQueInPlace : Intrinsic<"TQue::DeQue", [OwnTensor]> {
  let Does = DequeuesTensor;
}

let Summary = "Frees a tensor's buffer, and raises a flag from the consumer "
              "pipe." in
def QueueFreeTensor : Intrinsic<"TQue::FreeTensor", [OwnTensor]> {
  let Does = FreesTensor;
}
}

let TemplateParams = UserPositions in {
def QueueEnQueBetween : Intrinsic<"TQue::EnQue", [QueuedTensor]> {
  let Does = QueuesTensor;
  let Summary = "Queues a tensor, with the pipes of another data path.";
  let Returns = "bool";
}

def QueueDeQueBetween : Intrinsic<"TQue::DeQue"> {
  let Does = DequeuesTensor;
  let Summary = "Returns a tensor that was queued with the same positions.";
  let Returns = "LocalTensor<T>";
}
}

let Summary = "Waits for the flags of the queue's freed buffers, so that other "
              "queues can have their event ids." in
def QueueFreeAllEvent : Intrinsic<"TQue::FreeAllEvent">;

//===----------------------------------------------------------------------===//
// TBuf
//===----------------------------------------------------------------------===//

let TemplateParams = ["typename T"], Returns = "LocalTensor<T>" in {
let Summary = "Views the whole buffer." in
def BufferGet : Intrinsic<"TBuf::Get">;

let Summary = "Views the first elements of the buffer." in
def BufferGetFirst : Intrinsic<"TBuf::Get", [
    Param<"uint32_t", "len", "The number of elements, which must fit.">]>;

def BufferGetWithOffset : Intrinsic<"TBuf::GetWithOffset", [
    Param<"uint32_t", "size", "The number of elements, which must fit.">,
    Param<"uint32_t", "bufOffset", "The bytes before the first element.">]> {
  let Summary = "Views a part of the buffer.";
  let Constraints = [MultipleOf<["bufOffset"], 32>];
}
}

//===----------------------------------------------------------------------===//
// TBufPool
//===----------------------------------------------------------------------===//

let Returns = "bool" in {
foreach owner = [["Pipe", "TPipe"], ["Pool", "TBufPool"]] in {
  defvar record = owner[0];
  defvar name = !strconcat(owner[1], "::InitBufPool");
  defvar params = [
    Result<"T", "bufPool", "A TBufPool, or a class with EXTERN_IMPL_BUFPOOL.">,
    Param<"uint32_t", "len", "Its bytes, rounded up to 32.">];

  def record # InitPool : Intrinsic<name, params> {
    let Summary = "Gives a pool the next part of this one's memory.";
    let TemplateParams = ["typename T"];
  }

  def record # SharePool : Intrinsic<name, params # [
      Param<"U &", "shareBuf", "A pool of at least that size.">]> {
    let Summary = "Gives a pool all the memory that another one has.";
    let TemplateParams = ["typename T", "typename U"];
  }
}

def PoolInitQueue : Intrinsic<"TBufPool::InitBuffer", [
    Result<"T", "que", "A TQue or a TQueBind; or a TBuf, without `num`.">,
    Param<"uint8_t", "num", "The number of buffers.">, BufferBytes]> {
  let Summary = "Gives a queue or a TBuf its buffers from the pool.";
  let Details = "Passing the pool's size or its `bufIDSize` is a `capacity` "
                "report.";
  let TemplateParams = ["typename T"];
}
}

def PoolReset : Intrinsic<"TBufPool::Reset"> {
  let Summary = "Waits for the flags of the pool's freed buffers, and makes all "
                "its memory available again.";
  let Details = "The vendor's pages disagree on whether its queues keep their "
                "buffers. Here they do.";
}

//===----------------------------------------------------------------------===//
// The stack buffer
//===----------------------------------------------------------------------===//

let PopsStackBuffer = true, Returns = "bool",
    Details = "The buffer ends 128 bytes short of 192 KiB on dav-2201, and at "
              "248 KiB on dav-3510. Nothing is reserved: a second call, or a "
              "later InitBuffer, yields the same memory. Returns true; no "
              "TPipe, a position outside UB or no room is a `stack-buffer` "
              "report." in {
def PopStackTensor : Intrinsic<"PopStackBuffer", [
    Result<"LocalTensor<T>", "popLocal", "Views the buffer afterwards.">]> {
  let Summary = "Yields all of UB after the TPipe's buffers, as a tensor.";
  let TemplateParams = ["typename T", "TPosition pos"];
  let Types = ["uint8_t", "int8_t", "int16_t", "uint16_t", "int32_t",
               "uint32_t", "int64_t", "uint64_t", "float", "half"];
}

def PopStackTBuf : Intrinsic<"PopStackBuffer", [
    Result<"TBuf<pos>", "popBuffer", "Holds the buffer afterwards.">,
    Result<"TBufType", "bufStart", "Its offset and its size in bytes.">]> {
  let Summary = "Yields all of UB after the TPipe's buffers, as a TBuf.";
  let TemplateParams = ["TPosition pos"];
}
}

} // DeclaredIn = TensorPipeHeader
