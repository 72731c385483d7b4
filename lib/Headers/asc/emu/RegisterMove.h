//===- RegisterMove.h - Moves between UB and registers ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A whole register moves inline. The runtime moves parts of one.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_REGISTERMOVE_H
#define ASC_EMU_REGISTERMOVE_H

#include "asc/emu/Intrinsic.h"
#include "asc/emu/RegisterBlocks.h"
#include "asc/emu/RegisterMasks.h"

/// Which earlier accesses within a vector function precede which later ones.
/// `V` marks the vector unit's loads and stores, and `S` the scalar unit.
enum MEM_TYPE : int {
  VV_ALL,
  VST_VLD,
  VLD_VST,
  VST_VST,
  VS_ALL,
  VST_LD,
  VLD_ST,
  VST_ST,
  SV_ALL,
  ST_VLD,
  LD_VST,
  ST_VST,
  SS_ALL,
  ST_LD,
  LD_ST,
  ST_ST,
};

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// A vector function's accesses run in program order, so this has no work.
inline void memoryBarrier(MEM_TYPE) {}

/// The unit in bytes of an offset that is given with a register or a mask.
template <typename Value> inline constexpr int64_t OffsetUnit = 1;
template <typename T>
inline constexpr int64_t OffsetUnit<Register<T>> = sizeof(T);

/// \p Start plus \p Bytes, which must be the start of a block.
inline Operand alignedAt(const Operand &Start, int64_t Bytes) {
  Operand Result = Start.advanced(Bytes);
  requireAlignedTo<DataBlockBytes>(Result);
  return Result;
}

template <typename Pointer> void advance(Pointer *Cursor, int64_t Bytes) {
  *Cursor =
      reinterpret_cast<Pointer>(reinterpret_cast<uint64_t>(*Cursor) + Bytes);
}

// Loads. `Value` is a register or a mask.

template <typename Value> void load(Value &Dst, const Operand &Src) {
  awaitTurn();
  __builtin_memcpy(&Dst, accessUnified(Src, sizeof(Dst), Access::Read),
                   sizeof(Dst));
}

template <typename Value>
void load(Value &Dst, const Operand &Src, int32_t Offset) {
  load(Dst, alignedAt(Src, Offset * OffsetUnit<Value>));
}

template <typename T>
void load(Register<T> &Dst, const Operand &Src, uint32_t BlockStride,
          int64_t BlockOffset, Predicate Mask) {
  Operand Start = Src.advanced(BlockOffset * DataBlockBytes);
  if (BlockStride == 1 && allActive<sizeof(T)>(Mask))
    return load(Dst, Start);
  Register<T> Result;
  loadBlocks(&Result, Start, BlockStride, activeBytes<sizeof(T)>(Mask));
  Dst = Result;
}

template <typename Pointer, typename Value>
void loadAndAdvance(Pointer *Cursor, Value &Dst, const Operand &Src,
                    int32_t Offset) {
  load(Dst, Src);
  advance(Cursor, Offset * OffsetUnit<Value>);
}

template <typename Pointer, typename T>
void loadAndAdvance(Pointer *Cursor, Register<T> &Dst, const Operand &Src,
                    uint32_t BlockStride, int64_t BlockOffset, Predicate Mask) {
  load(Dst, Src, BlockStride, 0, Mask);
  advance(Cursor, BlockOffset * DataBlockBytes);
}

// Stores.

template <typename Value> void store(const Operand &Dst, const Value &Src) {
  awaitTurn();
  __builtin_memcpy(accessUnified(Dst, sizeof(Src), Access::Write), &Src,
                   sizeof(Src));
}

template <typename T>
void store(const Operand &Dst, const Register<T> &Src, uint32_t BlockStride,
           int64_t BlockOffset, Predicate Mask) {
  Operand Start = Dst.advanced(BlockOffset * DataBlockBytes);
  if (__builtin_expect(BlockStride == 1 && allActive<sizeof(T)>(Mask), true))
    return store(Start, Src);
  // With a copy, the caller's register need not live in memory.
  Register<T> Copy = Src;
  storeBlocks(Start, &Copy, BlockStride, activeBytes<sizeof(T)>(Mask));
}

template <typename T>
void store(const Operand &Dst, const Register<T> &Src, Predicate Mask) {
  store(Dst, Src, 1, 0, Mask);
}

template <typename T>
void storeFirst(const Operand &Dst, const Register<T> &Src, uint32_t Count) {
  store(Dst, Src, firstElements<sizeof(T)>(Count));
}

/// \p Mask is a mask for a register, and nothing for a mask.
template <typename Value, typename... Optional>
void storeAt(const Operand &Dst, const Value &Src, int32_t Offset,
             Optional... Mask) {
  store(alignedAt(Dst, Offset * OffsetUnit<Value>), Src, Mask...);
}

template <typename Pointer, typename Value, typename... Optional>
void storeAndAdvance(Pointer *Cursor, const Operand &Dst, const Value &Src,
                     int32_t Offset, Optional... Mask) {
  store(Dst, Src, Mask...);
  advance(Cursor, Offset * OffsetUnit<Value>);
}

template <typename Pointer, typename T>
void storeBlocksAndAdvance(Pointer *Cursor, const Operand &Dst,
                           const Register<T> &Src, uint32_t BlockStride,
                           int64_t BlockOffset, Predicate Mask) {
  store(Dst, Src, BlockStride, 0, Mask);
  advance(Cursor, BlockOffset * DataBlockBytes);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_REGISTERMOVE_H
