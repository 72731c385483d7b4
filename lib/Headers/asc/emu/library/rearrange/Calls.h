//===- Calls.h - The calls of TopK and transposes ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_REARRANGE_CALLS_H
#define ASC_EMU_LIBRARY_REARRANGE_CALLS_H

#include "basic_api/kernel_struct_transpose.h"
#include "utils/std/tuple.h"
#include "asc/emu/library/common/Scratch.h"
#include "asc/emu/library/rearrange/Rearrange.h"
#include "asc/emu/library/rearrange/Sizes.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

template <bool HasIndices, bool HasFinished, AscendC::TopKMode Mode, typename T>
void topK(Scratch Memory, const AscendC::TopKConfig &Config,
          const AscendC::TopKInfo &Shape, int32_t Count, bool Descends,
          Ref<T> Values, Ref<int32_t> Indices, Ref<T> Src,
          const AscendC::LocalTensor<int32_t> *SrcIndices,
          const AscendC::LocalTensor<bool> *Finished) {
  constexpr bool IsSmall = Mode == AscendC::TopKMode::TOPK_NSMALL;
  bool Merges = Config.algo == AscendC::TopKAlgo::MERGE_SORT;
  if (Merges && !std::is_same_v<T, half> && !std::is_same_v<T, float>)
    refuseElementType("half or float, unless the algorithm is RADIX_SELECT");
  if (Shape.inner <= 0 || Shape.inner % 32 != 0 ||
      (IsSmall && Shape.inner != 32) || (Merges && Shape.inner > 4096))
    fail(Fault::ArgumentRange, "'topKInfo.inner' is %d; it must be %s",
         Shape.inner,
         IsSmall  ? "32"
         : Merges ? "a multiple of 32, up to 4096"
                  : "a multiple of 32");
  if (Count < 1 || Count > Shape.n || Shape.n > Shape.inner || Shape.outter < 0)
    fail(Fault::ArgumentRange,
         "'k' is %d, 'n' is %d and 'inner' is %d; they must be positive, and "
         "in that order",
         Count, Shape.n, Shape.inner);
  if (Config.order != AscendC::TopKOrder::UNSET)
    Descends = Config.order == AscendC::TopKOrder::LARGEST;
  if (Merges)
    Memory.demand(topKNeed(Shape.outter, Shape.inner, HasIndices, Mode,
                           Descends, ThisChip.HasRegisters));
  else
    Memory.demand(0, Shape.inner * sizeof(T));

  auto PitchOf = [&](uint64_t Bytes) {
    return IsSmall ? Count : roundUpToBlocks(Count * Bytes) / Bytes;
  };
  takeFirst({term(Values, PitchOf(sizeof(T))),
             term(Indices, PitchOf(sizeof(int32_t))),
             term(Src, Shape.inner),
             termIf(HasIndices, SrcIndices, "srcIndexLocal",
                    IsSmall ? Shape.inner : 0),
             termIf(HasFinished && Merges, Finished, "finishLocal"),
             {uint32_t(Shape.outter), uint32_t(Merges ? Shape.inner : Shape.n)},
             uint32_t(Count),
             uint32_t(Shape.n),
             Descends});
}

template <typename T>
void pad(Scratch Memory, const AscendC::PadParams &Given,
         const PadTiling &Shape, Ref<T> Dst, Ref<T> Src) {
  uint32_t Width = Shape.srcWidth,
           Aligned = roundUpToBlocks(Width * sizeof(T)) / sizeof(T);
  // A row that fills its blocks has its last columns replaced.
  bool Replaces = Width == Aligned;
  if (Replaces ? Given.leftPad != 0 || Given.rightPad > Width
               : Given.leftPad + Width + Given.rightPad > Aligned)
    fail(Fault::ArgumentRange,
         "a row of %u elements cannot get %u before it and %u after it\nit may "
         "grow only to the end of its last block; if it fills that, only "
         "'rightPad' is allowed",
         Width, Given.leftPad, Given.rightPad);
  Memory.demand(Replaces || ThisChip.HasRegisters
                    ? ScratchNeed()
                    : padNeed(uint64_t{Shape.srcHeight} * Width));
  padRows(term(Dst), term(Src, Width),
          {Shape.srcHeight, Replaces ? Width - Given.rightPad : Width},
          Given.leftPad, Given.rightPad, term(static_cast<T>(Given.padValue)));
}

template <typename T>
void unpad(const AscendC::UnPadParams &Given, const UnPadTiling &Shape,
           Ref<T> Dst, Ref<T> Src) {
  if (Shape.srcWidth * sizeof(T) % DataBlockBytes != 0 ||
      Given.rightPad * sizeof(T) >= DataBlockBytes ||
      Given.rightPad > Shape.srcWidth)
    fail(Fault::ArgumentRange,
         "a row of %u elements cannot lose %u\nit must fill whole blocks, and "
         "lose less than one",
         Shape.srcWidth, Given.rightPad);
  leaveDefaultMask();
  padRows(term(Dst), term(Src, Shape.srcWidth),
          {Shape.srcHeight, Shape.srcWidth - Given.rightPad}, 0, 0, {});
}

/// A transpose of N heads, each of S by D, in which at least the source is in
/// the NZ layout. Its axes are B, S, N and D.
inline Permutation permutationOfHeads(AscendC::TransposeType Type,
                                      const ConfusionTransposeTiling &Given) {
  using AscendC::TransposeType;
  uint32_t B = Given.param1, N = Given.param2, D = Given.param3;
  uint32_t S = Type <= TransposeType::TRANSPOSE_NZ2NZ_0213 ? Given.param4
               : Type == TransposeType::TRANSPOSE_NZ2NZ_012_WITH_N
                   ? Given.param9
                   : 16 * Given.param6;
  uint64_t AllD = roundUpTo(D, 16), AllH = roundUpTo(uint64_t{N} * D, 16),
           Head = AllD * S, Heads = N * Head;
  AxisStep InStrips(1, uint64_t{16} * S);
  Arrangement Apart{B * Heads, {Heads, 16, Head, InStrips}},
      Joined{B * AllH * S, {AllH * S, 16, {}, InStrips}, true};
  switch (Type) {
  case TransposeType::TRANSPOSE_NZ2ND_0213:
    return {{B, S, N, D}, Apart, {B * Heads, {Heads, N * AllD, AllD, 1}}};
  case TransposeType::TRANSPOSE_NZ2NZ_0213:
    return {{B, S, N, D},
            Apart,
            {B * Heads, {Heads, N * AllD, 16, {1, uint64_t{16} * N}}}};
  case TransposeType::TRANSPOSE_NZ2NZ_012_WITH_N:
    return {{B, S, N, D}, Joined, Apart};
  case TransposeType::TRANSPOSE_NZ2ND_012_WITH_N:
    return {{B, S, N, D}, Joined, {B * Heads, {Heads, AllD, Head, 1}}};
  case TransposeType::TRANSPOSE_NZ2ND_012_WITHOUT_N:
    return {{B, S, N, D}, Apart, {Joined.Elements, {AllH * S, AllH, D, 1}}};
  default:
    return {{B, S, N, D}, Apart, Joined};
  }
}

/// A transpose of the axes \p A, \p B and \p C, to which \p To gives their
/// steps.
inline Permutation permutationOfAxes(uint32_t A, uint32_t B, uint32_t C,
                                     const uint64_t (&To)[3]) {
  uint64_t All = uint64_t{A} * B * C;
  return {{1, A, B, C},
          {All, {{}, uint64_t{B} * C, C, 1}},
          {All, {{}, To[0], To[1], To[2]}}};
}

template <typename T>
void transpose(Scratch Memory, AscendC::TransposeType Type,
               const ConfusionTransposeTiling &Given, Ref<T> Dst, Ref<T> Src) {
  using AscendC::TransposeType;
  uint64_t A = Given.param0, B = Given.param1, C = Given.param2;
  Permutation How;
  if (Type >= TransposeType::TRANSPOSE_NZ2ND_0213 &&
      Type <= TransposeType::TRANSPOSE_ND2ND_ONLY) {
    if (sizeof(T) == 1)
      refuseElementType("elements of 16 or 32 bits for this type of transpose");
    bool IsPlain = Type == TransposeType::TRANSPOSE_ND2ND_ONLY;
    if (IsPlain && (B % 16 != 0 || C % 16 != 0))
      fail(Fault::ArgumentRange,
           "the matrix is %lu by %lu; both must be multiples of 16", B, C);
    How = IsPlain ? permutationOfAxes(1, B, C, {0, 1, B})
                  : permutationOfHeads(Type, Given);
  } else if (ThisChip.HasRegisters &&
             Type == TransposeType::TRANSPOSE_ND2ND_021) {
    How = permutationOfAxes(A, B, C, {B * C, 1, B});
  } else if (ThisChip.HasRegisters &&
             Type == TransposeType::TRANSPOSE_ND2ND_102) {
    How = permutationOfAxes(A, B, C, {C, A * C, 1});
  } else if (ThisChip.HasRegisters &&
             Type == TransposeType::TRANSPOSE_ND2ND_210) {
    How = permutationOfAxes(A, B, C, {1, A, A * B});
  } else {
    fail(Fault::ArgumentRange,
         "'transposeType' is %u; it must be from 1 to 7%s", unsigned(Type),
         ThisChip.HasRegisters ? ", or from 13 to 15\n16 is not emulated, "
                                 "since its page does not settle the layout"
                               : "");
  }
  Memory.demand(ThisChip.HasRegisters
                    ? ScratchNeed()
                    : transposeNeed(uint32_t(Type), How.Sizes[1], sizeof(T)));
  permute(term(Dst), term(Src), How);
}

template <const AscendC::TransDataConfig &Config, typename Params, typename T>
void transData(Scratch Memory, const Params &Layouts, Ref<T> Dst, Ref<T> Src) {
  using AscendC::DataFormat;
  constexpr bool Packs = Config.srcFormat == DataFormat::NCDHW;
  constexpr DataFormat Other = Packs ? Config.dstFormat : Config.srcFormat;
  static_assert(
      (Packs || Config.dstFormat == DataFormat::NCDHW) &&
          (Other == DataFormat::NDC1HWC0 || Other == DataFormat::FRACTAL_Z_3D),
      "one format must be NCDHW, and the other NDC1HWC0 or FRACTAL_Z_3D");
  auto Shape = [&] {
    if constexpr (Packs)
      return Layouts.srcLayout.GetShape();
    else
      return Layouts.dstLayout.GetShape();
  }();
  using AscendC::Std::get;
  Volume Size{uint64_t(get<0>(Shape)), uint64_t(get<1>(Shape)),
              uint64_t(get<2>(Shape)), uint64_t(get<3>(Shape)),
              uint64_t(get<4>(Shape))};
  auto [N, C, D, H, W] = Size;
  uint64_t Area = H * W, Padded = Size.paddedArea(), AllN = roundUpTo(N, 16),
           AllC = roundUpTo(C, 16);
  // The axes are N, C, D, and H and W as one.
  Arrangement Plain{N * C * D * Padded,
                    {C * D * Padded, D * Padded, Padded, 1}};
  Arrangement Packed =
      Other == DataFormat::NDC1HWC0
          ? Arrangement{N * D * AllC * Area,
                        {D * AllC * Area, {1, 16 * Area}, AllC * Area, 16}}
          : Arrangement{
                D * AllC * Area * AllN,
                {16, {1, 16 * Area * AllN}, AllC * Area * AllN, 16 * AllN}};
  Memory.demand(Size.need(Config));
  permute(term(Dst), term(Src),
          {{uint32_t(N), uint32_t(C), uint32_t(D), uint32_t(Area)},
           Packs ? Plain : Packed,
           Packs ? Packed : Plain});
}

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_REARRANGE_CALLS_H
