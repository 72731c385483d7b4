//===- Move.h - Moves between UB and registers ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A whole register moves inline. The runtime moves parts of one.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_REGISTER_MOVE_H
#define ASC_EMU_OPS_REGISTER_MOVE_H

#include "asc/emu/core/BuiltinTypes.h"
#include "asc/emu/core/Intrinsic.h"
#include "asc/emu/ops/register/Blocks.h"
#include "asc/emu/ops/register/Shuffles.h"
#include "asc/emu/ops/sync/Sync.h"

using namespace asc::builtin_types::memory_barriers;

__ASC_BEGIN_EMULATION

/// The finished iterations of the loop that lies \p Depth loops outside the
/// innermost one around the call, or 0 if the vector function has no such loop.
/// The compiler replaces each call: see lib/CodeGen/SIMT/LoopCounters.cpp.
extern "C" uint32_t __asc_loop_counter(uint32_t Depth);

namespace asc::emu {

using registers::LoopOffset;

//===----------------------------------------------------------------------===//
// Addresses. `Unit` is the bytes of what an offset counts.
//===----------------------------------------------------------------------===//

/// Takes an index and a stride for each loop, the outermost first.
template <unsigned Unit, typename... Integers>
LoopOffset offsetOfIndices(uint32_t Index, uint32_t Stride, Integers... Inner) {
  LoopOffset Result{0, Stride * Unit};
  if constexpr (sizeof...(Inner) != 0)
    Result = offsetOfIndices<Unit>(Inner...);
  Result.Bytes += Index * Stride * Unit;
  return Result;
}

/// Takes a stride for each of the innermost loops around the call.
template <unsigned Unit, typename... Strides>
LoopOffset offsetOfLoops(uint32_t Stride, Strides... Inner) {
  LoopOffset Result{0, Stride * Unit};
  if constexpr (sizeof...(Inner) != 0)
    Result = offsetOfLoops<Unit>(Inner...);
  Result.Bytes += __asc_loop_counter(sizeof...(Inner)) * Stride * Unit;
  return Result;
}

/// What an instruction adds to its pointer.
class Displacement {
public:
  Displacement(int64_t Units = 0) : Units(Units) {}
  Displacement(LoopOffset Offset) : Bytes(Offset.Bytes) {}
  /// If \p Cursor is not null, the access is at the pointer as it was, and the
  /// sum goes to the pointer that \p Cursor points to.
  Displacement(int64_t Units, void *Cursor) : Units(Units), Cursor(Cursor) {}

  template <unsigned Unit> Operand apply(const Operand &Base) const {
    int64_t Total = Units * Unit + Bytes;
    if (!Cursor)
      return Base.advanced(Total);
    // By its bits, which keeps the tag that names its array.
    uint64_t Pointer;
    __builtin_memcpy(&Pointer, Cursor, sizeof(Pointer));
    Pointer += Total;
    __builtin_memcpy(Cursor, &Pointer, sizeof(Pointer));
    return Base;
  }

private:
  int64_t Units = 0, Bytes = 0;
  void *Cursor = nullptr;
};

/// An aligned move of \p Bytes starts a block, or a multiple of its own size.
template <unsigned Bytes> void requireAlignedFor(const Operand &Start) {
  requireAlignedTo<(Bytes < DataBlockBytes ? Bytes : DataBlockBytes)>(Start);
}

/// An unaligned move starts an element, or either half of a 64-bit one.
template <unsigned Unit> void requireElementAligned(const Operand &Start) {
  requireAlignedTo<(Unit < 4 ? Unit : 4)>(Start);
}

/// To start unaligned loads, or to finish unaligned stores, takes the chip as
/// long as to move a register block by block.
template <WorkKind Kind> void countRealignment() {
  countWork<Kind, VectorBytes / DataBlockBytes>();
}

//===----------------------------------------------------------------------===//
// Loads
//===----------------------------------------------------------------------===//

template <typename Bits> Bits fetch(const Operand &Src) {
  Bits Result;
  __builtin_memcpy(&Result, accessWhole(Src, sizeof(Bits), Access::Read),
                   sizeof(Bits));
  return Result;
}

// A distribution of a load reads a `Source`, and expands it.

template <typename Value> struct PlainLoad {
  using Source = Value;
  static Value expand(const Source &From) { return From; }
};

struct RepeatedBlock {
  using Source = registers::Block;
  static Untyped expand(Source From) { return filled(From); }
};

template <unsigned Width> struct RepeatedElement {
  using Source = UnsignedOfSize<Width>;
  static Untyped expand(Source From) {
    return filled(__builtin_bit_cast(registers::Block, BlockOf<Source>(From)));
  }
};

template <unsigned Width> struct ElementsToBlocks {
  using Source = Lanes<UnsignedOfSize<Width>, RegisterBlocks>;
  static Untyped expand(Source From) {
    Untyped Result;
    for (unsigned Index = 0; Index != RegisterBlocks; ++Index)
      Result.Blocks[Index] = __builtin_bit_cast(
          registers::Block, BlockOf<UnsignedOfSize<Width>>(From[Index]));
    return Result;
  }
};

template <unsigned Width, typename Value = Untyped> struct Upsampled {
  using Source = HalfOf<Value>;
  static Value expand(const Source &From) { return woven<Width>(From, From); }
};

template <unsigned Width, typename Value = Untyped> struct Downsampled {
  using Source = PairOf<Value>;
  static Value expand(const Source &From) {
    return everyOtherOfBoth<Width>(From.First, From.Second, false);
  }
};

template <unsigned Width> struct Unpacked {
  using Source = HalfOf<Untyped>;
  static Untyped expand(const Source &From) {
    return woven<Width>(From, Source{});
  }
};

struct UnpackedTwice {
  struct Source {
    Lanes<uint8_t, 8> Pieces[RegisterBlocks];
  };
  static Untyped expand(const Source &From) {
    Untyped Result;
    for (unsigned Index = 0; Index != RegisterBlocks; ++Index)
      Result.Blocks[Index] = conversion::cast<uint32_t>(From.Pieces[Index]);
    return Result;
  }
};

template <typename Bits, unsigned Unit>
Bits fetchAligned(const Operand &Base, Displacement By) {
  Operand Src = By.apply<Unit>(Base);
  requireAlignedFor<sizeof(Bits)>(Src);
  return fetch<Bits>(Src);
}

template <typename How, unsigned Unit>
void load(decltype(How::expand({})) &Dst, const Operand &Base,
          Displacement By = {}) {
  Dst = How::expand(fetchAligned<typename How::Source, Unit>(Base, By));
}

template <unsigned Width, unsigned Unit>
void loadDeinterleaved(Untyped &Even, Untyped &Odd, const Operand &Base,
                       Displacement By = {}) {
  auto From = fetchAligned<PairOf<Untyped>, Unit>(Base, By);
  deinterleave<Width>(Even, Odd, From.First, From.Second);
}

/// \p By counts blocks.
template <unsigned Width>
void loadStrided(Untyped &Dst, const Operand &Base, uint32_t BlockStride,
                 Predicate Mask, Displacement By = {}) {
  Operand Src = By.apply<DataBlockBytes>(Base);
  if (BlockStride == 1 && allActive<Width>(Mask)) {
    Dst = fetch<Untyped>(Src);
    return;
  }
  Untyped Result;
  loadBlocks(&Result, Src, BlockStride, activeBytes<Width>(Mask));
  Dst = Result;
}

template <unsigned Unit> void loadAnywhere(Untyped &Dst, const Operand &Src) {
  requireElementAligned<Unit>(Src);
  countRealignment<WorkKind::Load>();
  Dst = fetch<Untyped>(Src);
}

/// The chip keeps the first block in \p State. Here the load itself reads it.
inline void startUnalignedLoads(Unaligned &State) {
  countRealignment<WorkKind::Load>();
  State.IsPrimed = true;
}

/// Loads one register or a pair.
template <typename Bits, unsigned Unit>
Bits fetchUnaligned(Unaligned &State, const Operand &Base, Displacement By) {
  Operand Src = By.apply<Unit>(Base);
  if (Checked && !State.IsPrimed && Src.Address % DataBlockBytes != 0)
    fail(Fault::Uninitialized,
         "the unaligned register does not hold the block in which '%s' starts\n"
         "prepare it with asc_loadunalign_pre or LoadUnAlignPre",
         Src.Name);
  State.IsPrimed = true;
  requireElementAligned<Unit>(Src);
  return fetch<Bits>(Src);
}

template <unsigned Unit>
void loadUnaligned(Untyped &Dst, Unaligned &State, const Operand &Base,
                   Displacement By = {}) {
  Dst = fetchUnaligned<Untyped, Unit>(State, Base, By);
}

template <unsigned Unit>
void loadUnaligned(Untyped &Dst, Unaligned &State, const Operand &Base,
                   LoopOffset &Offset, uint32_t Increment) {
  loadUnaligned<Unit>(Dst, State, Base, Offset);
  Offset.Bytes += Increment * Unit;
}

//===----------------------------------------------------------------------===//
// Stores
//===----------------------------------------------------------------------===//

template <typename Bits> void deposit(const Operand &Dst, const Bits &Src) {
  __builtin_memcpy(accessWhole(Dst, sizeof(Src), Access::Write), &Src,
                   sizeof(Src));
}

// A distribution of a store compresses a register, and says which bytes of the
// result a mask makes active. The mask is for elements of `Width` bytes.

template <unsigned Bytes, typename Value = Untyped> struct PlainStore {
  static constexpr unsigned Width = Bytes;
  static Value compress(const Value &From) { return From; }
  static ByteMask active(Predicate Mask) { return activeBytes<Width>(Mask); }
};

/// Of each element, the low half. Of a mask, every other bit.
template <unsigned Bytes, typename Value = Untyped> struct PackedStore {
  static constexpr unsigned Width = Bytes;
  static HalfOf<Value> compress(const Value &From) {
    return everyOther<Width / 2>(From);
  }
  static ByteMask active(Predicate Mask) {
    return activeBytes<Width / 2>(packed<1>(Mask));
  }
};

struct PackedTwice {
  static constexpr unsigned Width = 4;
  static UnpackedTwice::Source compress(const Untyped &From) {
    UnpackedTwice::Source Result;
    for (unsigned Index = 0; Index != RegisterBlocks; ++Index)
      Result.Pieces[Index] = conversion::cast<uint8_t>(From.Blocks[Index]);
    return Result;
  }
  static ByteMask active(Predicate Mask) {
    return activeBytes<1>(packed<1>(packed<1>(Mask)));
  }
};

/// No mask applies.
template <unsigned Bytes> struct FirstElement {
  static constexpr unsigned Width = 0;
  static UnsignedOfSize<Bytes> compress(const Untyped &From) {
    return From.Blocks[0][0];
  }
};

template <typename How, unsigned Unit, typename Value>
void storeUnmasked(const Operand &Base, const Value &Src,
                   Displacement By = {}) {
  auto Bits = How::compress(Src);
  Operand Dst = By.apply<Unit>(Base);
  requireAlignedFor<sizeof(Bits)>(Dst);
  deposit(Dst, Bits);
}

template <typename How>
__attribute__((noinline)) void storeSome(Operand Dst, Untyped Src,
                                         Predicate Mask) {
  auto Compressed = How::compress(Src);
  requireAlignedFor<sizeof(Compressed)>(Dst);
  storeBlocks(Dst, &Compressed, 1, How::active(Mask));
}

template <typename How, unsigned Unit>
__attribute__((always_inline)) inline void
store(const Operand &Base, const Untyped &Src, Predicate Mask,
      Displacement By = {}) {
  if constexpr (How::Width != 0) {
    // With a copy, the caller's register need not live in memory.
    if (__builtin_expect(!allActive<How::Width>(Mask), false))
      return storeSome<How>(By.apply<Unit>(Base), Src, Mask);
  }
  storeUnmasked<How, Unit>(Base, Src, By);
}

template <unsigned Width, unsigned Unit>
void storeInterleaved(const Operand &Base, const Untyped &Even,
                      const Untyped &Odd, Displacement By = {}) {
  storeUnmasked<PlainStore<0, PairOf<Untyped>>, Unit>(
      Base, interleaved<Width>(Even, Odd), By);
}

/// \p By counts blocks.
template <unsigned Width>
void storeStrided(const Operand &Base, const Untyped &Src, uint32_t BlockStride,
                  Predicate Mask, Displacement By = {}) {
  Operand Dst = By.apply<DataBlockBytes>(Base);
  if (BlockStride == 1 && allActive<Width>(Mask))
    return deposit(Dst, Src);
  Untyped Copy = Src;
  storeBlocks(Dst, &Copy, BlockStride, activeBytes<Width>(Mask));
}

template <unsigned Unit>
void storeAnywhere(const Operand &Dst, const Untyped &Src,
                   uint32_t Count = VectorBytes / Unit) {
  requireElementAligned<Unit>(Dst);
  countRealignment<WorkKind::Store>();
  storeStrided<Unit>(Dst, Src, 1, firstElements<Unit>(Count));
}

/// Stores the first \p Count elements of one register or of a pair.
template <unsigned Unit, typename Bits>
void storeUnalignedBits(const Operand &Dst, Unaligned &State, Bits Src,
                        uint64_t Count) {
  if (Count > sizeof(Src) / Unit)
    fail(Fault::ArgumentRange, "stores %lu elements, of the %zu that there are",
         Count, sizeof(Src) / Unit);
  requireElementAligned<Unit>(Dst);
  appendUnaligned(Dst, State, &Src, Count * Unit);
}

/// If \p Cursor is not null, the pointer that it points to passes the elements.
template <unsigned Unit>
void storeUnaligned(const Operand &Dst, Unaligned &State, const Untyped &Src,
                    uint32_t Count, void *Cursor = nullptr) {
  storeUnalignedBits<Unit>(Dst, State, Src, Count);
  Displacement(Count, Cursor).apply<Unit>(Dst);
}

/// Stores one step of the innermost loop.
template <unsigned Unit>
void storeUnaligned(const Operand &Base, Unaligned &State, const Untyped &Src,
                    LoopOffset &Offset) {
  storeUnalignedBits<Unit>(Base.advanced(Offset.Bytes), State, Src,
                           Offset.Step / Unit);
  Offset.Bytes += Offset.Step;
}

/// Stores a bit for each element.
template <unsigned Width>
void storeUnalignedMask(const Operand &Dst, Unaligned &State, Predicate Src,
                        void *Cursor) {
  constexpr unsigned Bytes = sizeof(Src) / Width;
  for (unsigned Left = Width; Left != 1; Left /= 2)
    Src = packed<1>(Src);
  storeUnalignedBits<1>(Dst, State, Src, Bytes);
  Displacement(Bytes, Cursor).apply<1>(Dst);
}

/// Stores what a squeeze kept, after what earlier ones kept.
template <unsigned Unit>
void storeSqueezed(const Operand &Base, Unaligned &State, const Untyped &Src,
                   bool Advance = true) {
  Squeezed Kept = takeSqueeze(Advance);
  requireElementAligned<Unit>(Base);
  storeUnalignedBits<1>(Base.advanced(Kept.Offset), State, Src, Kept.Bytes);
}

/// Writes the tail, given where the stores ended. The vendor's pages disagree
/// on whether an instruction that moves its pointer adds \p Offset before or
/// after it writes, so either may name the end.
template <unsigned Unit>
void finishStoresAt(const Operand &Base, Unaligned &State, int64_t Offset,
                    void *Cursor = nullptr) {
  auto Excess = static_cast<int64_t>(State.TailEnd - Base.Address);
  if (Checked && State.TailBytes != 0 && Excess != Offset * Unit &&
      !(Cursor && Excess == 0))
    fail(Fault::ArgumentRange,
         "the offset is %ld; it must be %ld, where the stores ended", Offset,
         Excess / int64_t{Unit});
  countRealignment<WorkKind::Store>();
  finishStores(Base, State);
  Displacement(Offset, Cursor).apply<Unit>(Base);
}

//===----------------------------------------------------------------------===//
// Gathers and scatters
//===----------------------------------------------------------------------===//

/// Elements of \p Bytes in UB, each at the start of a lane of \p LaneBytes.
template <unsigned Bytes, unsigned LaneBytes, typename Index>
IndexedLanes indexedElements(const Operand &Base,
                             const Register<Index> &Indices, Predicate Mask) {
  requireElementAligned<Bytes>(Base);
  return {Indices,       __builtin_bit_cast(ByteMask, Mask),
          sizeof(Index), Bytes,
          Bytes,         LaneBytes,
          LaneBytes};
}

/// A lane is as wide as an element or an index, whichever is wider.
template <typename T, typename Index>
void gather(Untyped &Dst, const Ref<T> &Base, const Register<Index> &Indices,
            Predicate Mask) {
  constexpr unsigned Lane =
      sizeof(T) > sizeof(Index) ? sizeof(T) : sizeof(Index);
  Untyped Result;
  gatherLanes(Result, Base,
              indexedElements<sizeof(T), Lane>(Base, Indices, Mask));
  Dst = Result;
}

template <typename T, typename Index>
void scatter(const Ref<T> &Base, Untyped Src, const Register<Index> &Indices,
             Predicate Mask) {
  constexpr unsigned Lane =
      sizeof(T) > sizeof(Index) ? sizeof(T) : sizeof(Index);
  scatterLanes(Base, Src,
               indexedElements<sizeof(T), Lane>(Base, Indices, Mask));
}

/// \p Offsets are in bytes, and \p Mask is for them.
inline void gatherBlocks(Untyped &Dst, const Operand &Base,
                         const Register<uint32_t> &Offsets,
                         Predicate Mask = {UINT32_MAX}) {
  for (unsigned Block = 0; Block != RegisterBlocks; ++Block)
    if (Mask.Words[0] >> 4 * Block & 1)
      requireAlignedTo<DataBlockBytes>(Base.advanced(Offsets.Blocks[0][Block]));
  Untyped Result;
  gatherLanes(Result, Base,
              {Offsets, __builtin_bit_cast(ByteMask, Mask), 4, 1,
               DataBlockBytes, DataBlockBytes, 4});
  Dst = Result;
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_REGISTER_MOVE_H
