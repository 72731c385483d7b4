//===- DataMove.h - Copies between tensors ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A LocalTensor's memory is known only at run time, and with it the data path.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_DATAMOVE_H
#define ASC_EMU_FORMS_TENSOR_DATAMOVE_H

#include "asc/emu/core/Intrinsic.h"
#include "asc/emu/ops/copy/DataMove.h"
#include "asc/emu/ops/cube/Level1.h"
#include "asc/emu/ops/sync/Server.h"
#include "asc/emu/ops/sync/Sync.h"

#include "basic_api/kernel_struct_data_copy.h"
#include "basic_api/kernel_tensor.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

[[noreturn]] inline void failOnPath(Space To, Space From) {
  // Where the chip lacks this path, the vendor's matrix library stands in.
  if (To == Space::Level1 && From == Space::Unified)
    fail(Fault::ArgumentRange,
         "%s has no path from UB to L1\nafter REGIST_MATMUL_OBJ, DataCopy goes "
         "there by way of the cube core",
         ThisChip.Name);
  if (ThisChip.SharesCore)
    fail(Fault::ArgumentRange, "%s has no such copy from %s to %s",
         ThisChip.Name, describe(From).Name, describe(To).Name);
  fail(Fault::ArgumentRange,
       "%s has no such copy from %s to %s\n"
       "DataCopy goes from GM to UB or L1, from UB to GM or UB, from L1 to BT "
       "or FB, and %s",
       ThisChip.Name, describe(From).Name, describe(To).Name,
       ThisChip.path(Space::Level1, Space::Global).exists()
           ? "from L1 to GM"
           : "between UB and L1");
}

/// Whether the running kind of core is the one that copies between GM and
/// another memory, or within one. Reports any other path.
inline bool ownsPath(Space To, Space From) {
  const DataPath &Path = ThisChip.path(From, To);
  if (!Path.exists() || (isOnChip(From) && isOnChip(To) && From != To))
    failOnPath(To, From);
  return runsOn(Path.Core);
}

/// The unit of lengths and of the destination's gaps in a copy to \p To.
inline uint32_t burstUnit(Space To, Space From) {
  const DataPath &Path = ThisChip.path(From, To);
  return Path.exists() ? Path.Unit : DataBlockBytes;
}

/// Copies bursts of \p Bytes bytes on the path between the two memories. Gaps
/// are as in DataCopyParams.
template <typename T>
void copyOnPath(const Ref<T> &Dst, const Ref<T> &Src, uint64_t Count,
                int64_t Bytes, int64_t SrcGap, int64_t DstGap) {
  constexpr bool CanBeBias = sizeof(T) == 4 || std::is_same_v<T, bfloat16_t> ||
                             std::is_same_v<T, half>;
  const DataPath &Path = ThisChip.path(Src.Memory, Dst.Memory);
  if (Dst.Memory == Space::Level1 && !(Path.exists() && runsOn(Path.Core)) &&
      hasServer())
    return copyThroughServer(Dst, Src, Count, Bytes,
                             Bytes + SrcGap * DataBlockBytes,
                             Bytes + DstGap * DataBlockBytes);
  if (!Path.exists() || (Dst.Memory == Space::Bias && !CanBeBias))
    failOnPath(Dst.Memory, Src.Memory);
  if constexpr (ThisChip.hasVectorOnlyCores())
    if (Dst.Memory == Space::Unified && Src.Memory == Space::Unified)
      refuseOnVectorOnlyCore();
  bool Runs = runsOn(Path.Core);
  if (Runs && Path.OnPipe != instruction().OnPipe)
    reissue(Path.OnPipe);
  if (Dst.Memory == Space::Bias)
    requireAlignedTo<64>(Dst);
  else if (Dst.Memory == Space::Fixpipe)
    requireAlignedTo<128>(Dst);
  if (!Runs)
    return;
  // Between GM and L1, any address in GM will do.
  if (Dst.Memory == Space::Unified && Src.Memory == Space::Global)
    requireAlignedTo<sizeof(T)>(Src);
  else if (Dst.Memory == Space::Global && Src.Memory == Space::Unified)
    requireAlignedTo<sizeof(T)>(Dst);

  if constexpr (CanBeBias) {
    using Element = std::conditional_t<sizeof(T) == 4, void, T>;
    if (Dst.Memory == Space::Bias)
      return copyBias(Dst, Src, Count, Bytes, SrcGap, DstGap,
                      biasFormat<Element>(/*ConvertsHalf=*/false));
  }

  // A memory that the running core lacks is that of the other kind of core.
  Operand Target = Dst;
  if (isOnChip(Dst.Memory) && !ThisChip.cores(Path.Core).has(Dst.Memory))
    Target = Path.Core == CoreKind::Vector
                 ? inCubeCore(Dst)
                 : inVectorCore(Dst, /*IsSecond=*/false);
  copyBursts(Target, Src, Count, Bytes, Bytes + SrcGap * DataBlockBytes,
             Bytes + DstGap * Path.Unit);
}

template <typename T>
void copyTensor(const Ref<T> &Dst, const Ref<T> &Src, uint32_t Count) {
  uint64_t Bytes = bytesOf<T>(Count);
  uint64_t Tail = Bytes % burstUnit(Dst.Memory, Src.Memory);
  if (Checked && Tail != 0 &&
      runsOn(ThisChip.path(Src.Memory, Dst.Memory).Core))
    warn(Fault::ArgumentRange,
         "'count' is %u, so the last %lu bytes are not copied\n"
         "it is rounded down to whole blocks%s",
         Count, Tail,
         ThisChip.path(Space::Global, Space::Unified).TakesAnyLength
             ? "; DataCopyPad copies any length"
             : "");
  copyOnPath(Dst, Src, 1, Bytes - Tail, 0, 0);
}

/// BT takes 32-bit elements only in rows of 64 bytes, whatever the unit is.
template <typename T> void requireWholeBiasRows(uint64_t Length) {
  require(sizeof(T) != 4 || Length * biasUnit() % 64 == 0, Length, "blockLen",
          "even for a bias of 32-bit elements");
}

template <typename T>
void copyTensor(const Ref<T> &Dst, const Ref<T> &Src,
                const AscendC::DataCopyParams &Shape) {
  if (Dst.Memory == Space::Bias && runsOn(CoreKind::Cube))
    requireWholeBiasRows<T>(Shape.blockLen);
  copyOnPath(Dst, Src, Shape.blockCount,
             int64_t{Shape.blockLen} * burstUnit(Dst.Memory, Src.Memory),
             Shape.srcGap, Shape.dstGap);
}

/// Like ownsPath(), for a copy of any length.
inline bool ownsPaddedPath(Space To, Space From) {
  if (!ThisChip.path(From, To).TakesAnyLength &&
      (From == Space::Level1 || To == Space::Level1))
    fail(Fault::ArgumentRange, "this chip has no padded copy from %s to %s",
         describe(From).Name, describe(To).Name);
  return ownsPath(To, From);
}

/// \p GapInGM is in bytes, and \p GapOnChip in blocks.
template <typename T>
void checkPaddedBursts(uint64_t Count, int64_t Bytes, int64_t GapInGM,
                       int64_t GapOnChip, bool MayRepeat) {
  require(Bytes % sizeof(T) == 0, Bytes, "blockLen",
          "a multiple of the size of an element");
  if (Count < 2)
    return;
  require(GapInGM >= (MayRepeat ? -Bytes : 0) && GapInGM < int64_t{1} << 40,
          GapInGM, "the stride in GM",
          MayRepeat ? "from -blockLen to 2^40 - 1" : "from 0 to 2^40 - 1");
  require(GapOnChip >= 0, GapOnChip, "the stride on the chip", "at least 0");
}

/// The chip pads 64-bit elements as pairs of 32-bit ones, with one value for
/// both halves.
inline void checkWidePadding(uint64_t Bits) {
  require(Bits >> 32 == (Bits & UINT32_MAX), Bits, "padParams.paddingValue",
          "0 for 64-bit elements");
}

template <typename T, typename Bursts, typename Value>
void copyTensorIn(const Ref<T> &Dst, const Ref<T> &Src, const Bursts &Shape,
                  const AscendC::DataCopyPadExtParams<Value> &Given,
                  AscendC::PaddingMode Mode = {}) {
  if (!ownsPaddedPath(Dst.Memory, Src.Memory))
    return;
  checkPaddedBursts<T>(Shape.blockCount, Shape.blockLen, Shape.srcStride,
                       Mode == AscendC::PaddingMode::Normal ? Shape.dstStride
                                                            : 0,
                       /*MayRepeat=*/true);
  if (Given.isPad)
    setPadValue(Given.paddingValue);
  Padding Pad{sizeof(T)};
  if (Mode == AscendC::PaddingMode::Normal)
    Pad = {sizeof(T), Given.leftPadding, Given.rightPadding};
  if (Checked &&
      (Pad.leftBytes() > DataBlockBytes || Pad.rightBytes() > DataBlockBytes))
    fail(Fault::ArgumentRange,
         "the padding is %lu bytes on the left and %lu on the right; each "
         "must be at most 32",
         Pad.leftBytes(), Pad.rightBytes());
  Pad.UsesPadValue = Pad.Left != 0 || Pad.Right != 0 ||
                     (Given.isPad && ThisChip.PadsLastBlockWithValue);

  int64_t Bytes = Shape.blockLen;
  if constexpr (sizeof(T) == 8 && sizeof(Value) == 8)
    if (Given.isPad && Pad.UsesPadValue &&
        (Pad.Left != 0 || Pad.Right != 0 || Bytes % DataBlockBytes != 0))
      checkWidePadding(__builtin_bit_cast(uint64_t, Given.paddingValue));
  if (Mode == AscendC::PaddingMode::Compact)
    copyPadded(Dst, Src, Shape.blockCount, Bytes, Bytes + Shape.srcStride,
               Bytes, Pad);
  else
    copyPaddedWithGaps(Dst, Src, Shape.blockCount, Bytes, Shape.srcStride,
                       Shape.dstStride, Pad);
}

template <typename T, typename Bursts>
void copyTensorOut(const Ref<T> &Dst, const Ref<T> &Src, const Bursts &Shape,
                   AscendC::PaddingMode Mode = {}) {
  if (!ownsPaddedPath(Dst.Memory, Src.Memory))
    return;
  int64_t Bytes = Shape.blockLen;
  checkPaddedBursts<T>(Shape.blockCount, Bytes, Shape.dstStride,
                       Mode == AscendC::PaddingMode::Normal ? Shape.srcStride
                                                            : 0,
                       /*MayRepeat=*/false);
  if (Mode == AscendC::PaddingMode::Compact)
    copyBursts(Dst, Src, Shape.blockCount, Bytes, Bytes,
               Bytes + Shape.dstStride);
  else
    copyTrimmedWithGaps(Dst, Src, Shape.blockCount, Bytes, Shape.srcStride,
                        Shape.dstStride);
}

inline void setCopyLoops(AscendC::DataCopyMVType Path,
                         const AscendC::LoopModeParams &Loops = {1, 1, 0, 0, 0,
                                                                 0}) {
  bool IsIn = Path == AscendC::DataCopyMVType::OUT_TO_UB;
  for (uint64_t Stride : {IsIn ? Loops.loop1DstStride : Loops.loop1SrcStride,
                          IsIn ? Loops.loop2DstStride : Loops.loop2SrcStride})
    requireMultipleOf<DataBlockBytes>(Stride, "loopParams' stride in UB",
                                      "a multiple of 32");
  auto Direction = IsIn ? CopyDirection::ToUnified : CopyDirection::ToGlobal;
  setCopyLoopCounts(Direction, Loops.loop1Size, Loops.loop2Size);
  setCopyLoopStrides(Direction, CopyLoop::Inner, Loops.loop1SrcStride,
                     Loops.loop1DstStride);
  setCopyLoopStrides(Direction, CopyLoop::Outer, Loops.loop2SrcStride,
                     Loops.loop2DstStride);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_DATAMOVE_H
