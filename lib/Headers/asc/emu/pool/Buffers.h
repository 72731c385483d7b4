//===- Buffers.h - On-chip buffers and their queues -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What TPipe, TQue and TBuf do. A core has at most one open pool, which hands
// out on-chip memory after the kernel's static variables, and event ids.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_POOL_BUFFERS_H
#define ASC_EMU_POOL_BUFFERS_H

#include "asc/emu/core/Memory.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The pipe that raises a flag, and the pipe that waits for it.
struct Edge {
  Pipe From, To;

  constexpr Edge reversed() const { return {To, From}; }
};

/// The bytes [Begin, End) of an on-chip memory.
struct Buffer {
  /// The handles of what stackBuffer() returns, and of a tensor at an address
  /// that the kernel has chosen.
  static constexpr uint32_t OfStack = UINT32_MAX, AtAddress = UINT32_MAX - 1;

  uint32_t Begin = 0, End = 0;
  /// Identifies a buffer of the pool, and is never used again. 0 for any other.
  uint32_t Handle = 0;
};

/// The first byte of \p Memory that no static variable occupies.
uint32_t firstFreeByte(Space Memory);

/// A buffer outside the pool. Reports one that does not fit into \p Memory.
Buffer placeBuffer(Space Memory, uint64_t Begin, uint64_t Bytes);

/// The same for a tensor at an address that the kernel has chosen. If only its
/// end does not fit, that is a warning.
Buffer placeTensor(Space Memory, uint64_t Begin, uint64_t Bytes);

/// Where the first buffer from \p Address on starts, or 0 if there is none.
uint32_t startOfNextBuffer(Space Memory, uint32_t Address);

/// Notes that a part of a TBuf has these bytes of UB, and returns the end of
/// their last block.
uint32_t noteSlice(uint32_t Address, uint32_t Bytes);

/// Opens the pool for \p Owner, a TPipe. If it is open, empties it.
void openPool(void *Owner);
/// Empties the pool, and frees even the ids that opening it took. Their flags
/// stay raised.
void resetPool(void *Owner);

/// Takes back all memory and event ids, and waits for the flags of freed
/// buffers. Returns false, and does nothing, unless \p Owner has the pool open.
bool closePool(void *Owner);
/// The TPipe whose pool is open, or null.
void *poolOwner();

/// Takes \p Bytes, rounded up to whole blocks, from the pool.
Buffer takeBuffer(Space Memory, uint64_t Bytes);

/// The same for memory that a TBufPool divides into buffers.
Buffer takeMemory(Space Memory, uint64_t Bytes);

/// The first byte of \p Memory that the pool has not given away.
uint32_t topOfPool(Space Memory);

/// The buffer of the pool that has the Buffer::Handle \p Handle.
Buffer bufferOf(uint32_t Handle);

/// The number that the kernel keeps with \p Which, a buffer of the pool.
int32_t &tagOf(const Buffer &Which);

/// The part of \p Memory after the pool's buffers, which stays free.
Buffer stackBuffer(Space Memory);
/// Fills \p Bytes of a stack buffer with a value. If the last such call left
/// the same bytes there, they do not count as written: a copy that is still
/// reading them comes to no harm.
void fillStackBuffer(const Operand &Start, uint64_t Bytes, const void *Value,
                     unsigned ElementBytes);

/// Reports an address in a stack buffer that the pool has given away since.
void requireStillFree(uint32_t Address, const char *Name);

/// The lowest event id of \p Pipes that is not taken.
int peekEvent(Edge Pipes);
int takeEvent(Edge Pipes);
void releaseEvent(Edge Pipes, int Id);

/// Buffers that a producer pipe fills and a consumer pipe empties.
struct Queue {
  /// Its buffers have the handles [First, First + Count).
  uint32_t First = 0;
  uint8_t Count = 0;
  /// Where the search for a free buffer starts.
  uint8_t Next = 0;
};

Queue makeQueue(Space Memory, uint8_t Count, uint64_t Bytes);

/// A queue whose buffers are taken from the end of \p Memory, which is the cube
/// core's. Unless it \p IsShared, each vector core of the block gets its own.
Queue makeQueueAtEnd(Space Memory, uint8_t Count, uint64_t Bytes,
                     bool IsShared);

/// A queue whose buffers are empty until each is given its place.
Queue makeQueue(uint8_t Count);
Buffer placeBuffer(const Queue &In, unsigned Index, Buffer Place);

/// Takes the next free buffer, once its last consumer has finished with it.
/// \p Position is the number of the queue's TPosition.
Buffer allocate(Queue &From, uint8_t Position, Pipe Producer);
/// \p Depth is the most buffers that may be queued, or 0 for any number.
void enqueue(const Queue &To, uint32_t Handle, Edge Pipes, int Depth);
/// Takes the buffer that has been queued for longest.
Buffer dequeue(const Queue &From, Edge Pipes);
void dequeue(const Queue &From, uint32_t Handle, Edge Pipes);
void deallocate(const Queue &To, uint32_t Handle, Edge Pipes);
/// Waits for the flags of the freed buffers, which releases their event ids.
void settle(const Queue &Which);

int countQueued(const Queue &In);
int countFree(const Queue &In);

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_POOL_BUFFERS_H
