//===- kernel_tpipe.h - Buffers, queues and their owner ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// tensor/Pipe.td describes the functions that are marked with a record.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_TPIPE_H
#define ASC_HEADERS_BASIC_API_KERNEL_TPIPE_H

#include "basic_api/kernel_operator_block_sync_intf.h"
#include "basic_api/kernel_tensor.h"
#include "basic_api/kernel_tpipe_intf.h"
#include "utils/std/tuple.h"

#include "asc/emu/forms/tensor/SpillBuffer.h"
#include "asc/emu/ops/sync/Server.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Where the data of a TQue at \p Position comes from.
constexpr AscendC::TPosition sourceOf(AscendC::TPosition Position) {
  using AscendC::TPosition;
  switch (Position) {
  case TPosition::VECIN:
  case TPosition::A1:
  case TPosition::B1:
  case TPosition::C1:
    return TPosition::GM;
  case TPosition::A2:
    return TPosition::A1;
  case TPosition::B2:
  case TPosition::C2PIPE2GM:
    return TPosition::B1;
  case TPosition::C2:
    return TPosition::C1;
  default:
    return Position;
  }
}

/// Where the data of a TQue at \p Position goes.
constexpr AscendC::TPosition destinationOf(AscendC::TPosition Position) {
  using AscendC::TPosition;
  if (Position == TPosition::CO1)
    return TPosition::CO2;
  return Position == TPosition::VECOUT || Position == TPosition::CO2
             ? TPosition::GM
             : Position;
}

/// The pipes that fill and empty a buffer on the way from \p Source to
/// \p Destination.
constexpr Edge edgeOf(AscendC::TPosition Source,
                      AscendC::TPosition Destination) {
  Space From = memoryOf(Source), To = memoryOf(Destination);
  if (From == Space::Level0C)
    return {Pipe::Matrix, ThisChip.HasFixpipe ? Pipe::Fixpipe : Pipe::Vector};
  if (From == Space::Unified && To == Space::Level0C)
    return {Pipe::Vector, Pipe::Matrix};
  if (From == Space::Unified && To == Space::Global)
    return {Pipe::Vector, Pipe::MTE3};
  if (From == Space::Unified && To == Space::Unified)
    return {Pipe::MTE2, Pipe::MTE3};
  return {From == Space::Global    ? Pipe::MTE2
          : From == Space::Unified ? Pipe::MTE3
                                   : Pipe::MTE1,
          To == Space::Unified   ? Pipe::Vector
          : To == Space::Level1  ? Pipe::MTE1
          : To == Space::Fixpipe ? Pipe::Fixpipe
                                 : Pipe::Matrix};
}

/// The same where an EnQue or a DeQue names them. With mutexes, VECCALC then
/// stands for the vector pipe.
constexpr Edge namedEdgeOf(AscendC::TPosition Source,
                           AscendC::TPosition Destination) {
  using AscendC::TPosition;
  if (!ThisChip.QueuesUseMutexes || memoryOf(Source) != Space::Unified ||
      memoryOf(Destination) != Space::Unified)
    return edgeOf(Source, Destination);
  auto PipeOf = [](TPosition Position) {
    return Position == TPosition::VECIN    ? Pipe::MTE2
           : Position == TPosition::VECOUT ? Pipe::MTE3
                                           : Pipe::Vector;
  };
  return {PipeOf(Source), PipeOf(Destination)};
}

/// What a TBufPool is: a part of one memory, and the queues that it has served.
/// The entry of a queue is that of its first buffer.
template <uint32_t MaxBuffers> struct BufferPool {
  static_assert(MaxBuffers <= UINT8_MAX,
                "a TBufPool counts its buffers in 8 bits");

  void assign(Buffer Place) { *this = {Place, Place.Begin}; }

  Buffer take(uint64_t Bytes) {
    uint64_t Begin = Next, End = Begin + roundUpToBlocks(Bytes);
    if (End > Whole.End)
      fail(Fault::Capacity,
           "needs bytes [%lu, %lu) of a TBufPool that holds %u",
           Begin - Whole.Begin, End - Whole.Begin, Whole.End - Whole.Begin);
    Next = End;
    return {static_cast<uint32_t>(Begin), Next};
  }

  /// The entry of buffer \p Index, which has \p Count - 1 more after it.
  uint8_t *entry(unsigned Index, unsigned Count = 1) {
    if (Index + Count > MaxBuffers)
      fail(Fault::Capacity, "this TBufPool has at most %u buffers", MaxBuffers);
    return reinterpret_cast<uint8_t *>(&Served[Index]);
  }

  void reset() {
    for (const Queue &Each : Served)
      settle(Each);
    assign(Whole);
  }

  Buffer Whole = {};
  uint32_t Next = 0;
  uint8_t Count = 0;
  // Clang goes on after a failed assertion, and would initialise each entry.
  Queue Served[MaxBuffers <= UINT8_MAX ? MaxBuffers : 1] = {};
};

/// Gives the pool \p Part the memory of \p Shared.
template <typename T, typename U>
void sharePool(T &Part, uint32_t Bytes, const U &Shared) {
  static_assert(memoryOf(T::poolPos) == memoryOf(U::poolPos),
                "both pools must be in the same memory");
  Buffer Place = Shared.__pool.Whole;
  if (Bytes > Place.End - Place.Begin)
    fail(Fault::Capacity, "needs %u bytes of a TBufPool that holds %u", Bytes,
         Place.End - Place.Begin);
  Part.__pool.assign(Place);
}

} // namespace asc::emu

__ASC_END_EMULATION

namespace AscendC {

class TPipe;

enum class TBufState : uint8_t { FREE, OCCUPIED, ENQUE, DEQUE };

/// What a queue's `mask` may point to. All but `scmBlockGroup` are hints, which
/// cannot change a result on the chips that are emulated.
struct TQueConfig {
  bool nd2nz = false;
  bool nz2nd = false;
  bool scmBlockGroup = false;
  uint32_t bufferLen = 0;
  uint32_t bufferNumber = 0;
  uint32_t consumerSize = 0;
  TPosition consumer[8] = {};
  bool enableStaticEvtId = false;
  bool enableLoopQueue = false;
};

/// Passes buffers from the pipe that brings data from \p src to the pipe that
/// uses it at \p dst. At most \p depth are queued at once; 0 selects the
/// functions that work on a tensor in place.
template <TPosition src, TPosition dst, int32_t depth, auto mask = 0>
class TQueBind {
public:
  static constexpr TPosition Position =
      asc::emu::memoryOf(dst) == asc::Space::Global || src == TPosition::CO1
          ? src
          : dst;
  static_assert(asc::isOnChip(asc::emu::memoryOf(Position)),
                "a queue's buffers must be on the chip: at VECIN, VECOUT, "
                "VECCALC, A1, B1, C1, A2, B2, C2, CO1 or C2PIPE2GM");

  template <typename T> __ASC_INTRINSIC(QueueAllocTensor)
  __aicore__ LocalTensor<T> AllocTensor() {
    static_assert(depth != 0, "a queue of depth 0 needs AllocTensor(tensor)");
    __ASC_ENTER(QueueAllocTensor);
    if constexpr (dst == TPosition::TSCM && src != TPosition::GM)
      asc::emu::awaitServerReads();
    return LocalTensor<T>(asc::emu::viewOf(
        Position, asc::emu::allocate(Buffers, uint8_t(Position),
                                     asc::emu::edgeOf(src, dst).From)));
  }

  template <typename T> __ASC_INTRINSIC(QueueAllocInPlace)
  __aicore__ void AllocTensor(LocalTensor<T> &tensor) {
    static_assert(depth == 0, "AllocTensor(tensor) needs a queue of depth 0");
    __ASC_ENTER(QueueAllocInPlace);
    tensor.__view = asc::emu::viewOf(
        Position, asc::emu::allocate(Buffers, uint8_t(Position),
                                     asc::emu::edgeOf(src, dst).From));
  }

  template <typename T> __ASC_INTRINSIC(QueueEnQue)
  __aicore__ bool EnQue(const LocalTensor<T> &tensor) {
    __ASC_ENTER(QueueEnQue);
    asc::emu::enqueue(Buffers, tensor.__view.Whole.Handle,
                      asc::emu::edgeOf(src, dst), depth);
    return true;
  }

  template <TPosition srcUserPos, TPosition dstUserPos, typename T>
  __ASC_INTRINSIC(QueueEnQueBetween)
  __aicore__ bool EnQue(const LocalTensor<T> &tensor) {
    __ASC_ENTER(QueueEnQueBetween);
    asc::emu::enqueue(Buffers, tensor.__view.Whole.Handle,
                      asc::emu::namedEdgeOf(srcUserPos, dstUserPos), depth);
    return true;
  }

  template <typename T> __ASC_INTRINSIC(QueueDeQue)
  __aicore__ LocalTensor<T> DeQue() {
    static_assert(depth != 0, "a queue of depth 0 needs DeQue(tensor)");
    __ASC_ENTER(QueueDeQue);
    return LocalTensor<T>(asc::emu::viewOf(
        Position, asc::emu::dequeue(Buffers, asc::emu::edgeOf(src, dst))));
  }

  template <TPosition srcUserPos, TPosition dstUserPos, typename T>
  __ASC_INTRINSIC(QueueDeQueBetween)
  __aicore__ LocalTensor<T> DeQue() {
    static_assert(depth != 0, "a queue of depth 0 needs DeQue(tensor)");
    __ASC_ENTER(QueueDeQueBetween);
    return LocalTensor<T>(asc::emu::viewOf(
        Position, asc::emu::dequeue(
                      Buffers, asc::emu::namedEdgeOf(srcUserPos, dstUserPos))));
  }

  template <typename T> __ASC_INTRINSIC(QueueDeQueInPlace)
  __aicore__ void DeQue(LocalTensor<T> &tensor) {
    static_assert(depth == 0, "DeQue(tensor) needs a queue of depth 0");
    __ASC_ENTER(QueueDeQueInPlace);
    asc::emu::dequeue(Buffers, tensor.__view.Whole.Handle,
                      asc::emu::edgeOf(src, dst));
  }

  template <typename T> __ASC_INTRINSIC(QueueFreeTensor)
  __aicore__ void FreeTensor(LocalTensor<T> &tensor) {
    __ASC_ENTER(QueueFreeTensor);
    asc::emu::deallocate(Buffers, tensor.__view.Whole.Handle,
                         asc::emu::edgeOf(src, dst).reversed());
  }

  __ASC_INTRINSIC(QueueFreeAllEvent)
  __aicore__ void FreeAllEvent() {
    __ASC_ENTER(QueueFreeAllEvent);
    asc::emu::settle(Buffers);
  }

  /// Queues the buffer that LocalTensor::GetBufferHandle has named.
  __asc_api __aicore__ bool EnQue(TBufHandle buf) {
    return EnQue(tensorOf(buf));
  }
  /// Returns the handle of the buffer that was queued first.
  __asc_api __aicore__ TBufHandle DeQue() {
    return DeQue<uint8_t>().GetBufferHandle();
  }
  /// Frees the buffer that has this handle.
  __asc_api __aicore__ void FreeBuffer(TBufHandle buf) {
    LocalTensor<uint8_t> Freed = tensorOf(buf);
    FreeTensor(Freed);
  }
  /// Where the buffer that has this handle lies.
  __asc_api __aicore__ TBuffAddr GetBufferAddr(TBufHandle buf) {
    return tensorOf(buf).address_;
  }

  template <typename T>
  __ASC_NOT_EMULATED("use HasTensorInQue or HasIdleBuffer")
  __aicore__ TBufState GetState(const LocalTensor<T> &tensor) const;

  /// The number of tensors that DeQue could return.
  __asc_api __aicore__ int32_t GetTensorCountInQue() const {
    return asc::emu::countQueued(Buffers);
  }

  /// Whether DeQue may be called.
  __asc_api __aicore__ bool HasTensorInQue() const {
    return GetTensorCountInQue() != 0;
  }

  /// Whether EnQue may be called.
  __asc_api __aicore__ bool VacantInQue() const {
    return GetTensorCountInQue() < depth;
  }

  /// Whether AllocTensor may be called.
  __asc_api __aicore__ bool HasIdleBuffer() const {
    return asc::emu::countFree(Buffers) != 0;
  }

  /// For a pool of the kernel's own: gives the queue \p num buffers, each of
  /// which InitBufHandle then places.
  __asc_api __aicore__ void InitStartBufHandle(TBufHandle startBufhandle,
                                               uint8_t num, uint32_t len) {
    asc::emu::usesMemory<asc::emu::memoryOf(Position)>();
    Buffers = asc::emu::makeQueue(num);
    __builtin_memcpy(startBufhandle, &Buffers, sizeof(Buffers));
  }

  /// Places the queue's buffer \p index at the byte \p curPoolAddr.
  template <typename T>
  __asc_api __aicore__ void InitBufHandle(T *bufPool, uint32_t index,
                                          TBufHandle bufhandle,
                                          uint32_t curPoolAddr, uint32_t len) {
    asc::emu::placeBuffer(
        Buffers, index,
        asc::emu::placeBuffer(asc::emu::memoryOf(Position), curPoolAddr, len));
  }

private:
  friend class TPipe;

  __asc_api __aicore__ static LocalTensor<uint8_t> tensorOf(TBufHandle Handle) {
    return LocalTensor<uint8_t>(asc::emu::viewOf(
        Position, asc::emu::bufferOf(reinterpret_cast<uintptr_t>(Handle))));
  }

  /// Whether both vector cores get the same buffers of a TSCM queue.
  static constexpr bool isSharedByBlock() {
    if constexpr (std::is_pointer_v<decltype(mask)>)
      return mask->scmBlockGroup;
    else
      return (mask & 4) != 0;
  }

  asc::emu::Queue Buffers;
};

/// A queue whose buffers are at \p pos, on that position's usual data path.
template <TPosition pos, int32_t depth, auto mask = 0>
class TQue : public TQueBind<asc::emu::sourceOf(pos),
                             asc::emu::destinationOf(pos), depth, mask> {};

/// A queue at the end of L1, for operands of Matmul.
template <TPosition pos, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<pos, TPosition::TSCM, depth, mask>;

/// One buffer for temporary values. It orders no pipes.
template <TPosition pos = TPosition::LCM> class TBuf {
public:
  static constexpr TPosition Position = pos;

  template <typename T> __ASC_INTRINSIC(BufferGet)
  __aicore__ LocalTensor<T> Get() const { return LocalTensor<T>(__view); }

  template <typename T> __ASC_INTRINSIC(BufferGetFirst)
  __aicore__ LocalTensor<T> Get(uint32_t len) const {
    __ASC_ENTER(BufferGetFirst);
    return part<T>(0, len);
  }

  template <typename T> __ASC_INTRINSIC(BufferGetWithOffset)
  __aicore__ LocalTensor<T> GetWithOffset(uint32_t size,
                                          uint32_t bufOffset) const {
    __ASC_ENTER(BufferGetWithOffset);
    LocalTensor<T> Part = part<T>(bufOffset, size);
    if (asc::emu::Checked && asc::emu::memoryOf(pos) == asc::Space::Unified)
      Part.__view.SliceEnd =
          asc::emu::noteSlice(Part.__view.Address, Part.__view.Bytes);
    return Part;
  }

  /// As a queue, a TBuf always hands out its one buffer.
  template <typename T>
  __asc_api __aicore__ LocalTensor<T> AllocTensor() const {
    return LocalTensor<T>(__view);
  }
  /// Views the whole buffer, and waits for nothing.
  template <typename T> __asc_api __aicore__ LocalTensor<T> DeQue() const {
    return LocalTensor<T>(__view);
  }
  /// Does nothing: a TBuf orders no pipes.
  template <typename T>
  __asc_api __aicore__ void EnQue(const LocalTensor<T> &tensor) {}
  /// Does nothing: a TBuf keeps its buffer.
  template <typename T>
  __asc_api __aicore__ void FreeTensor(const LocalTensor<T> &tensor) {}
  /// Does nothing: InitBufHandle is enough for one buffer.
  __asc_api __aicore__ void InitStartBufHandle(TBufHandle startBufhandle,
                                               uint8_t num, uint32_t len) {}

  /// For a pool of the kernel's own: places the buffer.
  template <typename T>
  __asc_api __aicore__ void InitBufHandle(T *bufPool, uint32_t index,
                                          TBufHandle bufhandle,
                                          uint32_t curPoolAddr, uint32_t len) {
    asc::emu::usesMemory<asc::emu::memoryOf(pos)>();
    __view = asc::emu::viewOf(
        pos,
        asc::emu::placeBuffer(
            asc::emu::makeQueue(1), 0,
            asc::emu::placeBuffer(asc::emu::memoryOf(pos), curPoolAddr, len)));
  }

  asc::emu::LocalView __view;

private:
  template <typename T>
  __asc_api __aicore__ LocalTensor<T> part(uint64_t Offset,
                                           uint32_t Count) const {
    uint64_t End = Offset + asc::emu::bytesOf<PrimT<T>>(Count);
    if (asc::emu::Checked && End > __view.Bytes)
      asc::emu::report(asc::emu::Fault::OutOfBounds,
                       "asks for bytes [%lu, %lu) of a TBuf that holds %u",
                       Offset, End, __view.Bytes);
    LocalTensor<T> Part(__view);
    Part.__view.Address += Offset;
    Part.SetSize(Count);
    return Part;
  }
};

/// Makes the class \p EXT_BUFPOOL a pool that TPipe::InitBufPool accepts, and
/// that divides its memory as it likes.
#define EXTERN_IMPL_BUFPOOL(EXT_BUFPOOL, POSITION, BUFID_SIZE)                 \
public:                                                                        \
  static constexpr ::AscendC::TPosition poolPos = POSITION;                    \
  __aicore__ void Init() { __pool.assign({}); }                                \
  __aicore__ void Reset() { __pool.reset(); }                                  \
  __aicore__ ::AscendC::TBufHandle GetBufHandle(uint8_t offset) {              \
    return __pool.entry(offset);                                               \
  }                                                                            \
  __aicore__ uint32_t GetCurAddr() { return __pool.Next; }                     \
  __aicore__ void SetCurAddr(uint32_t curAddr) { __pool.Next = curAddr; }      \
  __aicore__ uint8_t GetCurBufSize() { return __pool.Count; }                  \
  __aicore__ void SetCurBufSize(uint8_t curBufSize) {                          \
    __pool.Count = curBufSize;                                                 \
  }                                                                            \
  ::asc::emu::BufferPool<BUFID_SIZE> __pool

/// A part of UB or L1 for at most \p bufIDSize buffers. Pools that share their
/// memory take turns, and each calls Reset when its turn ends.
template <TPosition pos, uint32_t bufIDSize = 4> class TBufPool {
public:
  static constexpr TPosition poolPos = pos;

  template <typename T> __ASC_INTRINSIC(PoolInitQueue)
  __aicore__ bool InitBuffer(T &que, uint8_t num, uint32_t len) {
    static_assert(asc::emu::memoryOf(T::Position) == asc::emu::memoryOf(pos),
                  "the buffers must be in the pool's memory: at VECIN, VECOUT "
                  "or VECCALC for UB, and at A1, B1 or C1 for L1");
    __ASC_ENTER(PoolInitQueue);
    TBufHandle Entry = __pool.entry(__pool.Count, num);
    __pool.Count += num;
    que.InitStartBufHandle(Entry, num, len);
    for (uint32_t Index = 0; Index != num; ++Index) {
      asc::emu::Buffer Place = __pool.take(len);
      que.InitBufHandle(this, Index, Entry, Place.Begin,
                        Place.End - Place.Begin);
    }
    return true;
  }

  template <TPosition bufPos> __ASC_INTRINSIC(PoolInitQueue)
  __aicore__ bool InitBuffer(TBuf<bufPos> &buf, uint32_t len) {
    return InitBuffer(buf, 1, len);
  }

  template <typename T> __ASC_INTRINSIC(PoolInitPool)
  __aicore__ bool InitBufPool(T &bufPool, uint32_t len) {
    __ASC_ENTER(PoolInitPool);
    bufPool.__pool.assign(__pool.take(len));
    return true;
  }

  template <typename T, typename U> __ASC_INTRINSIC(PoolSharePool)
  __aicore__ bool InitBufPool(T &bufPool, uint32_t len, U &shareBuf) {
    __ASC_ENTER(PoolSharePool);
    asc::emu::sharePool(bufPool, len, shareBuf);
    return true;
  }

  __ASC_INTRINSIC(PoolReset)
  __aicore__ void Reset() {
    __ASC_ENTER(PoolReset);
    __pool.reset();
  }

  asc::emu::BufferPool<bufIDSize> __pool;
};

/// Owns the memory of a core's queues and TBufs, and its event ids.
class TPipe {
public:
  __ASC_INTRINSIC(PipeConstruct)
  __aicore__ TPipe() {
    __ASC_ENTER(PipeConstruct);
    asc::emu::resetAllState();
    asc::emu::openPool(this);
  }
  /// A copy takes its buffers from the original's memory, and closes nothing.
  TPipe(const TPipe &) = default;
  TPipe &operator=(const TPipe &) = default;
  __asc_api __aicore__ ~TPipe() { Destroy(); }

  __ASC_INTRINSIC(PipeInit)
  __aicore__ void Init() {
    __ASC_ENTER(PipeInit);
    asc::emu::openPool(this);
  }

  __ASC_INTRINSIC(PipeReset)
  __aicore__ void Reset() {
    __ASC_ENTER(PipeReset);
    asc::emu::resetAllState();
    asc::emu::resetPool(this);
  }

  __ASC_INTRINSIC(PipeDestroy)
  __aicore__ void Destroy() {
    __ASC_ENTER(PipeDestroy);
    if (asc::emu::closePool(this))
      asc::emu::barrier(asc::Pipe::All);
  }

  __ASC_INTRINSIC(PipeDestroyWithoutBarrier)
  __aicore__ void DestroyWithoutPipeAll() {
    __ASC_ENTER(PipeDestroyWithoutBarrier);
    asc::emu::closePool(this);
  }

  template <typename T> __ASC_INTRINSIC(PipeInitQueue)
  __aicore__ bool InitBuffer(T &que, uint8_t num, uint32_t len) {
    __ASC_ENTER(PipeInitQueue);
    asc::emu::usesMemory<asc::emu::memoryOf(T::Position)>();
    if constexpr (T::Position == TPosition::TSCM)
      que.Buffers = asc::emu::makeQueueAtEnd(asc::Space::Level1, num, len,
                                             T::isSharedByBlock());
    else
      que.Buffers =
          asc::emu::makeQueue(asc::emu::memoryOf(T::Position), num, len);
    return true;
  }

  template <TPosition bufPos> __ASC_INTRINSIC(PipeInitBuffer)
  __aicore__ bool InitBuffer(TBuf<bufPos> &buf, uint32_t len) {
    __ASC_ENTER(PipeInitBuffer);
    asc::emu::usesMemory<asc::emu::memoryOf(bufPos)>();
    buf.__view = asc::emu::viewOf(
        bufPos, asc::emu::takeBuffer(asc::emu::memoryOf(bufPos), len));
    return true;
  }

  template <typename T, typename U, typename V, typename... Addrs>
  __ASC_INTRINSIC(PipeInitQueueAt)
  __aicore__ bool InitBuffer(T &que, const Std::tuple<U, V> &addr0,
                             const Addrs &...addrs) {
    __ASC_ENTER(PipeInitQueueAt);
    asc::emu::usesMemory<asc::emu::memoryOf(T::Position)>();
    que.Buffers = asc::emu::makeQueue(1 + sizeof...(addrs));
    uint32_t Index = 0;
    que.InitBufHandle(this, Index, nullptr, Std::get<0>(addr0),
                      Std::get<1>(addr0));
    (que.InitBufHandle(this, ++Index, nullptr, Std::get<0>(addrs),
                       Std::get<1>(addrs)),
     ...);
    return true;
  }

  template <typename T> __ASC_INTRINSIC(PipeInitPool)
  __aicore__ bool InitBufPool(T &bufPool, uint32_t len) {
    __ASC_ENTER(PipeInitPool);
    bufPool.__pool.assign(
        asc::emu::takeMemory(asc::emu::memoryOf(T::poolPos), len));
    return true;
  }

  template <typename T, typename U> __ASC_INTRINSIC(PipeSharePool)
  __aicore__ bool InitBufPool(T &bufPool, uint32_t len, U &shareBuf) {
    __ASC_ENTER(PipeSharePool);
    asc::emu::sharePool(bufPool, len, shareBuf);
    return true;
  }

  template <typename T> __ASC_INTRINSIC(PipeInitSpill)
  __aicore__ void InitSpmBuffer(const GlobalTensor<T> &workspace,
                                int32_t bufferSize) {
    __ASC_ENTER(PipeInitSpill);
    Spill = {asc::emu::operand(workspace, "workspace"), bufferSize};
  }

  template <typename T, typename Size> __ASC_INTRINSIC(PipeWriteSpill)
  __aicore__ void WriteSpmBuffer(const LocalTensor<T> &writeBuffer,
                                 const Size &size, int32_t writeOffset = 0) {
    __ASC_ENTER(PipeWriteSpill);
    Spill.copy(asc::emu::operand(writeBuffer, "writeBuffer"), size, writeOffset,
               asc::emu::Access::Write);
  }

  template <typename T, typename Size> __ASC_INTRINSIC(PipeReadSpill)
  __aicore__ void ReadSpmBuffer(const LocalTensor<T> &readBuffer,
                                const Size &size, int32_t readOffset = 0) {
    __ASC_ENTER(PipeReadSpill);
    Spill.copy(asc::emu::operand(readBuffer, "readBuffer"), size, readOffset,
               asc::emu::Access::Read);
  }

  template <HardEvent evt> __ASC_INTRINSIC(PipeAllocEventID)
  __aicore__ TEventID AllocEventID() {
    __ASC_ENTER(PipeAllocEventID);
    return asc::emu::takeEvent(asc::emu::edgeOf(evt));
  }

  template <HardEvent evt> __ASC_INTRINSIC(PipeReleaseEventID)
  __aicore__ void ReleaseEventID(TEventID id) {
    __ASC_ENTER(PipeReleaseEventID);
    asc::emu::releaseEvent(asc::emu::edgeOf(evt), id);
  }

  __ASC_INTRINSIC(PipeFetchEventID)
  __aicore__ TEventID FetchEventID(HardEvent evt) {
    __ASC_ENTER(PipeFetchEventID);
    return asc::emu::peekEvent(asc::emu::edgeOf(evt));
  }

  /// Returns the lowest free id of an event, and leaves it free.
  template <HardEvent evt> __asc_api __aicore__ TEventID FetchEventID() {
    return FetchEventID(evt);
  }

  /// Views \p size elements at the byte \p offset, whoever owns them.
  template <TPosition pos, typename T>
  __asc_api __aicore__ LocalTensor<T> GetAbsAddr(int32_t offset,
                                                 int32_t size) const {
    return LocalTensor<T>(pos, offset, size);
  }
  /// Describes \p len bytes at the byte \p offset, whoever owns them.
  template <TPosition pos>
  __asc_api __aicore__ TBuffAddr GetAbsAddr(int32_t offset, int32_t len) const {
    return GetAbsAddr<pos, uint8_t>(offset, len).address_;
  }

#if __ASC_CHIP(HasRegisters)
  /// Takes a free mutex id.
  __asc_api __aicore__ MutexID AllocMutexID() {
    return AscendC::AllocMutexID();
  }
  /// Gives back a mutex id.
  __asc_api __aicore__ void ReleaseMutexID(MutexID id) {
    AscendC::ReleaseMutexID(id);
  }
#endif

private:
  asc::emu::SpillBuffer Spill;
};

/// Where a TBuf lies.
struct TBufType {
  uint32_t address;
  uint32_t dataLen;
};

template <typename T, TPosition pos> __ASC_INTRINSIC(PopStackTensor)
__aicore__ inline bool PopStackBuffer(LocalTensor<T> &popLocal) {
  __ASC_ENTER(PopStackTensor);
  popLocal.__view =
      asc::emu::viewOf(pos, asc::emu::stackBuffer(asc::emu::memoryOf(pos)));
  return true;
}

template <TPosition pos> __ASC_INTRINSIC(PopStackTBuf)
__aicore__ inline bool PopStackBuffer(TBuf<pos> &popBuffer,
                                      TBufType &bufStart) {
  __ASC_ENTER(PopStackTBuf);
  popBuffer.__view =
      asc::emu::viewOf(pos, asc::emu::stackBuffer(asc::emu::memoryOf(pos)));
  bufStart = {popBuffer.__view.Address, popBuffer.__view.Bytes};
  return true;
}

} // namespace AscendC

/// The core's TPipe, or null if it has none.
__asc_api __aicore__ inline AscendC::TPipe *GetTPipePtr() {
  return static_cast<AscendC::TPipe *>(asc::emu::poolOwner());
}

namespace AscendC {
using ::GetTPipePtr;
} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_TPIPE_H
