//===- Memory.h - Operands, and the bytes that they touch -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_MEMORY_H
#define ASC_EMU_CORE_MEMORY_H

#include "asc/emu/core/Values.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The core of the running block that an on-chip memory belongs to.
enum class Owner : uint8_t { Running, Cube, FirstVector, SecondVector };

/// Where an instruction's operand starts.
struct Operand {
  /// An offset into an on-chip memory, or else a host address.
  uint64_t Address;
  /// The parameter's name, for reports.
  const char *Name;
  Space Memory;
  /// It came through a tensor object, which the vendor's auto-sync can see.
  bool ViaTensor = false;
  /// If not 0, the end of the on-chip buffer that it must stay within.
  uint32_t BufferEnd = 0;
  /// Only the copies between a cube core and a vector core set this.
  Owner OfCore = Owner::Running;
  /// The type of its elements, if a NaN is followed in it.
  abi::FloatType Floats = abi::FloatType::None;
  /// Says which on-chip variable it must stay within; see abi::tagOf().
  uint16_t Tag = 0;
  /// If not 0, the end of the part of a TBuf that it should stay within.
  uint32_t SliceEnd = 0;

  Operand advanced(int64_t Bytes) const {
    return {Address + Bytes, Name,   Memory, ViaTensor, BufferEnd,
            OfCore,          Floats, Tag,    SliceEnd};
  }
};

inline Operand inCubeCore(Operand Start) {
  Start.OfCore = Owner::Cube;
  return Start;
}

inline Operand inVectorCore(Operand Start, bool IsSecond) {
  Start.OfCore = IsSecond ? Owner::SecondVector : Owner::FirstVector;
  return Start;
}

/// An operand with elements of type \p T.
template <typename T> struct Ref : Operand {};

template <typename T>
Ref<T> refAt(uint64_t Address, const char *Name, Space Memory,
             bool ViaTensor = false) {
  return {
      {Address, Name, Memory, ViaTensor, 0, Owner::Running, FloatTypeOf<T>}};
}

template <typename T> Ref<T> operand(T *Pointer, const char *Name) {
  return refAt<T>(reinterpret_cast<uint64_t>(Pointer), Name, Space::Generic);
}

template <typename T, int Number>
Ref<T> operand(T __attribute__((address_space(Number))) * Pointer,
               const char *Name) {
  Ref<T> Start = refAt<T>(reinterpret_cast<uint64_t>(Pointer), Name,
                          static_cast<Space>(Number));
  // A cast drops the tag, but a copy of the bits does not.
  if constexpr (Checked && isOnChip(static_cast<Space>(Number)))
    Start.Tag = abi::tagOf(__builtin_bit_cast(uint64_t, Pointer));
  return Start;
}

/// One bit for each byte of a vector.
struct ByteMask {
  uint32_t Blocks[VectorBytes / DataBlockBytes];
};

/// Copies the bytes of one 32-byte block whose bits are set in \p Active.
inline void storeMasked(char *To, const char *From, uint32_t Active) {
  if (Active == UINT32_MAX) {
    __builtin_memcpy(To, From, DataBlockBytes);
    return;
  }
  for (; Active != 0; Active &= Active - 1)
    To[__builtin_ctz(Active)] = From[__builtin_ctz(Active)];
}

/// The exact bytes that one operand of one instruction touches: a piece of
/// contiguous bytes, repeated along up to three dimensions.
struct Footprint {
  struct Dimension {
    uint64_t Count = 1;
    /// Bytes from the start of one repetition to the start of the next.
    int64_t Stride = 0;
  };

  Operand Start;
  uint64_t PieceBytes;
  /// Innermost first.
  Dimension Dimensions[3] = {};
  /// If set, the pieces are the eight 32-byte blocks of a vector along the
  /// first dimension, and only these bytes of them are touched.
  const ByteMask *Mask = nullptr;
  /// Of a write: the bytes that it copies, if it changes none. With several
  /// pieces, also their three dimensions.
  const char *Source = nullptr;
  const Dimension *SourceDimensions = nullptr;
  /// The pieces are not rounded to blocks, so they have no reason to reach the
  /// padding after an allocation.
  bool IsUnrounded = false;
  /// What is written counts as never written, as a function's scratch does.
  bool LeavesGarbage = false;
  /// Each piece may be the load of a whole register, of which the kernel need
  /// use only the first lane. A batch stands for the loads of a loop.
  enum RegisterLoads : uint8_t { NoLoads, OneLoad, BatchOfLoads };
  RegisterLoads Loads = NoLoads;
};

/// An Update is an atomic read-modify-write.
enum class Access : uint8_t { Read, Write, Update };

/// The only way in which an instruction reaches memory. Reports a footprint
/// that leaves its memory or allocation, shows it to the observers, and returns
/// the host address of its start.
char *access(const Footprint &Bytes, Access How);

inline const char *read(const Footprint &Bytes) {
  return access(Bytes, Access::Read);
}

inline char *write(const Footprint &Bytes) {
  return access(Bytes, Access::Write);
}

/// The same, while the current instruction has the further \p Traits.
inline char *accessAs(uint8_t Traits, const Footprint &Bytes, Access How) {
  uint8_t Usual = instruction().Traits;
  instruction().Traits = Usual | Traits;
  char *Host = access(Bytes, How);
  instruction().Traits = Usual;
  return Host;
}

/// Returns the address of a tensor's \p Element. The user's next few accesses
/// there count as made through the tensor.
uint64_t lend(const Operand &Element);

/// Reports an instruction that is used in place, though its page forbids that.
inline void requireApart(const Operand &Dst, const Operand &Src) {
  if (Dst.Address == Src.Address && Dst.Memory == Src.Memory)
    report(Fault::Overlap,
           "'%s' and '%s' start at the same address\nit cannot work in place",
           Dst.Name, Src.Name);
}

/// Gives reports a name for the buffers that the next call makes.
void nameNextBuffer(const char *Name);

/// The same as access() for \p Bytes contiguous bytes of UB, but without a call
/// in the usual case.
inline char *accessUnified(const Operand &Start, uint32_t Bytes, Access How) {
  if (Start.Address < Current.DirectBytes &&
      Start.Address + Bytes <= Current.DirectBytes)
    return __asc_context.Base[static_cast<unsigned>(Space::Unified)] +
           Start.Address;
  return access({Start, Bytes}, How);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_CORE_MEMORY_H
