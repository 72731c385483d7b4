//===- Calls.h - The calls of quantisation ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_QUANTIZATION_CALLS_H
#define ASC_EMU_LIBRARY_QUANTIZATION_CALLS_H

#include "adv_api/quantization_types.h"
#include "asc/emu/library/common/Scratch.h"
#include "asc/emu/library/quantization/Quantization.h"
#include "asc/emu/library/quantization/Sizes.h"
#include "asc/emu/numeric/RoundMode.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// Rows of \p Columns elements, which may be of 4 bits.
template <typename T> Term rowsOf(Ref<T> Start, uint64_t Columns) {
  return {Start, FormatOf<T>, Term::Elements, bytesOf<T>(Columns)};
}

/// A scale or an offset, which is a tensor or a number.
template <typename T>
Term parameter(const AscendC::LocalTensor<T> *Tensor, const char *Name) {
  return term(operand(*Tensor, Name));
}
template <typename T> Term parameter(const T *Value, const char *) {
  return term(*Value);
}

/// The policies of the several functions have the same names.
template <typename Policy>
Grid sharingOf(Policy Kind, Grid Size, uint32_t Group, bool GroupsColumns) {
  if (Kind == Policy::PER_TOKEN)
    return {1, Size.Columns};
  if (Kind == Policy::PER_GROUP) {
    require(Group != 0 && Group % 32 == 0, Group, "groupSize",
            "a positive multiple of 32");
    return GroupsColumns ? Grid{1, Group} : Grid{Group, 1};
  }
  if constexpr (std::is_same_v<Policy, AscendC::QuantizePolicy> ||
                std::is_same_v<Policy, AscendC::DequantizePolicy> ||
                std::is_same_v<Policy, AscendC::AntiQuantizePolicy>)
    return Kind == Policy::PER_CHANNEL ? Grid{Size.Rows, 1} : Size;
  fail(Fault::ArgumentRange, "the policy must be PER_TOKEN or PER_GROUP");
}

/// A rounding that the result's type lacks gives way to that type's own.
template <typename T> constexpr Rounding roundingTo(AscendC::RoundMode Mode) {
  using AscendC::RoundMode;
  if (FormatOf<T> == Format::HiFloat8)
    return Mode == RoundMode::CAST_HYBRID ? Rounding::Hybrid
                                          : Rounding::NearestAway;
  bool HasChoice = FormatOf<T> != Format::E4M3 && FormatOf<T> != Format::E5M2 &&
                   Mode >= RoundMode::CAST_RINT &&
                   Mode <= RoundMode::CAST_TRUNC;
  return HasChoice ? roundingOf(Mode) : Rounding::NearestEven;
}

/// AscendQuant computes in halves unless the result is fp8 or fp4, or the
/// scales are floats.
template <typename To, typename From, typename Scale>
constexpr Format quantPrecision() {
  bool InHalves =
      std::is_same_v<From, half> && std::is_same_v<Scale, half> &&
      (FormatOf<To> == Format::Int8 || FormatOf<To> == Format::HiFloat8);
  return InHalves ? Format::Half : Format::Float;
}

/// AscendAntiQuant widens fp8 to floats, and other sources to the type of the
/// scales. Only some of its forms \p ComputeInBFloat16.
template <typename From>
constexpr Format antiQuantPrecision(Format Scale, bool ComputeInBFloat16) {
  if (FormatOf<From> == Format::E4M3 || FormatOf<From> == Format::E5M2)
    return Format::Float;
  return Scale == Format::Half ||
                 (Scale == Format::BFloat16 && ComputeInBFloat16)
             ? Scale
             : Format::Float;
}

/// The older form, with one scale for all or one for each of \p Channels
/// columns.
template <typename To, typename From, typename Scale, typename Offset>
void quantizeChannels(Scratch Memory, Ref<To> Dst, Ref<From> Src,
                      const Scale *Scales, const Offset *Offsets,
                      uint32_t Channels, uint32_t Count) {
  Term Factors = parameter(Scales, "scaleTensor");
  if (Factors.Holds == Term::Scalar)
    Channels = Count;
  else
    require(Channels != 0 && Channels % 32 == 0, Channels, "scaleCount",
            "a positive multiple of 32");
  if (Channels == 0)
    return;
  require(Count % Channels == 0, Count, "calCount", "a multiple of scaleCount");
  Memory.demand(ThisChip.HasRegisters ? ScratchNeed() : quantNeed(Count));
  Grid Size{Count / Channels, Channels};
  rescale({rowsOf(Dst, Channels),
           rowsOf(Src, Channels),
           Factors,
           parameter(Offsets, "offsetTensor"),
           Size,
           {Size.Rows, 1},
           false,
           quantPrecision<To, half, half>(),
           roundingTo<To>(AscendC::RoundMode::CAST_RINT)});
}

template <typename T> struct ElementOf {
  using Type = T;
};
template <typename T> struct ElementOf<AscendC::LocalTensor<T>> {
  using Type = T;
};

template <typename Config, typename Policy, typename To, typename From,
          typename Scale, typename Offset>
Rescaling rescalingOf(const Config &Given, Policy Kind, Grid Size,
                      uint32_t Group, Ref<To> Dst, Ref<From> Src,
                      const Scale *Scales, const Offset *Offsets,
                      bool IsTransposed = false) {
  leaveDefaultMask();
  bool HasOffset = Given.hasOffset && BitsOf<To> != 4 && BitsOf<From> != 4;
  return {rowsOf(Dst, Size.Columns),
          rowsOf(Src, Size.Columns),
          parameter(Scales, "scale"),
          HasOffset ? parameter(Offsets, "offset") : Term(),
          Size,
          sharingOf(Kind, Size, Group, (Given.kDim == 1) != IsTransposed)};
}

/// The rows of \p Shape that its count covers.
template <typename Param> Grid countedRows(const Param &Shape) {
  require(Shape.n != 0 && Shape.calCount % Shape.n == 0, Shape.calCount,
          "para.calCount", "a multiple of para.n");
  return {Shape.n == 0 ? 0 : Shape.calCount / Shape.n, Shape.n};
}
template <typename Param> Grid allRows(const Param &Shape) {
  return {Shape.m, Shape.n};
}

template <typename Config, typename Policy, typename To, typename From,
          typename Scale, typename Offset>
void quantize(const Config &Given, Policy Kind, Grid Size, uint32_t Group,
              Ref<To> Dst, Ref<From> Src, const Scale *Scales,
              const Offset *Offsets) {
  Rescaling How =
      rescalingOf(Given, Kind, Size, Group, Dst, Src, Scales, Offsets);
  if (std::is_same_v<Config, AscendC::AscendQuantConfig>)
    How.Precision = quantPrecision<To, From, typename ElementOf<Scale>::Type>();
  How.Mode = roundingTo<To>(Given.roundMode);
  rescale(How);
}

template <typename Config, typename Policy, typename To, typename From,
          typename Scale, typename Offset>
void dequantize(const Config &Given, Policy Kind, Grid Size, uint32_t Group,
                Ref<To> Dst, Ref<From> Src, const Scale *Scales,
                const Offset *Offsets) {
  Rescaling How =
      rescalingOf(Given, Kind, Size, Group, Dst, Src, Scales, Offsets);
  How.Offset = {};
  How.Dst.Pitch = roundUpToBlocks(How.Dst.Pitch);
  rescale(How);
}

template <typename Config, typename Policy, typename To, typename From,
          typename Scale, typename Offset>
void antiQuantize(const Config &Given, Policy Kind, Grid Size, uint32_t Group,
                  Ref<To> Dst, Ref<From> Src, const Scale *Scales,
                  const Offset *Offsets, bool IsTransposed = false) {
  Rescaling How = rescalingOf(Given, Kind, Size, Group, Dst, Src, Scales,
                              Offsets, IsTransposed);
  How.AddsFirst = true;
  if (std::is_same_v<Config, AscendC::AscendAntiQuantConfig>)
    How.Precision =
        antiQuantPrecision<From>(How.Scale.Type, /*ComputeInBFloat16=*/true);
  rescale(How);
}

/// The older form, of which the first `calCount` columns count.
template <typename To, typename Scale>
void dequantizeColumns(Scratch Memory, AscendC::DeQuantMode Mode,
                       AscendC::DequantParams Shape, Ref<To> Dst,
                       Ref<int32_t> Src, const Scale *Scales) {
  require(Shape.calCount != 0 && Shape.calCount <= Shape.n, Shape.calCount,
          "params.calCount", "from 1 to params.n");
  requireMultipleOf<8>(Shape.n, "params.n", "a multiple of 8");
  if (Mode == AscendC::DeQuantMode::DEQUANT_WITH_SINGLE_ROW && Shape.m == 1 &&
      Shape.calCount != 0 &&
      bytesOf<To>(Shape.calCount) % DataBlockBytes == 0 &&
      Shape.n % Shape.calCount == 0)
    Shape = {Shape.n / Shape.calCount, Shape.calCount, Shape.calCount};
  Memory.demand(ThisChip.HasRegisters ? ScratchNeed()
                                      : dequantNeed(Shape.m, Shape.calCount));
  Term Rows = rowsOf(Dst, Shape.n);
  Rows.Pitch = roundUpToBlocks(Rows.Pitch);
  rescale({Rows,
           rowsOf(Src, Shape.n),
           parameter(Scales, "deqScale"),
           {},
           {Shape.m, Shape.calCount},
           {Shape.m, 1}});
}

/// The same for \p Count elements, in rows that are as long as the scales.
template <typename To, typename Scale>
void dequantizeCount(Scratch Memory, uint32_t Count, Ref<To> Dst,
                     Ref<int32_t> Src,
                     const AscendC::LocalTensor<Scale> *Scales) {
  uint32_t Columns = Scales->GetSize();
  if (Columns == 0)
    fail(Fault::ArgumentRange, "'deqScale' has no elements");
  constexpr auto Mode = AscendC::DeQuantMode::DEQUANT_WITH_MULTI_ROW;
  uint32_t Rows = Count / Columns;
  dequantizeColumns(Memory, Mode, {Rows, Columns, Columns}, Dst, Src, Scales);
  if (Count % Columns != 0)
    dequantizeColumns(
        Memory, Mode, {1, Columns, Count % Columns},
        Ref<To>{Dst.advanced(Rows * roundUpToBlocks(bytesOf<To>(Columns)))},
        Ref<int32_t>{Src.advanced(bytesOf<int32_t>(Rows * Columns))}, Scales);
}

/// The older form. The source is \p Depth by N, or if it \p IsTransposed, N by
/// \p Depth.
template <bool IsTransposed, typename To, typename From, typename Scale>
void antiQuantizeGroups(Scratch Memory, uint32_t Depth, uint32_t Count,
                        const AscendC::AntiQuantShapeInfo &Given, Ref<To> Dst,
                        Ref<From> Src, const Scale *Scales,
                        const std::common_type_t<Scale> *Offsets = nullptr) {
  if (Depth == 0 || Count % Depth != 0)
    fail(Fault::ArgumentRange,
         "'k' is %u; it must divide the source's size, which is %u", Depth,
         Count);
  Rescaling How{{},
                {},
                parameter(Scales, "scale"),
                Offsets ? parameter(Offsets, "offset") : Term(),
                IsTransposed ? Grid{Count / Depth, Depth}
                             : Grid{Depth, Count / Depth},
                {1, 1},
                true};
  Grid Whole = How.Size;
  uint32_t Groups = 1;
  if constexpr (std::is_same_v<Scale, typename ElementOf<Scale>::Type>) {
    How.Size = How.Sharing = {1, Count};
  } else {
    // The offsets have the same shape, and the kernel may give either's.
    const Scale *Shaped =
        Offsets && Offsets->GetShapeInfo().shapeDim != 0 ? Offsets : Scales;
    Groups =
        IsTransposed
            ? (Given.scaleWidth != 0 ? Given.scaleWidth : Given.offsetWidth)
            : (Given.scaleHeight != 0 ? Given.scaleHeight : Given.offsetHeight);
    if (Groups == 0)
      Groups = Shaped->GetShapeInfo().shape[IsTransposed];
    uint32_t Length = BitsOf<typename ElementOf<Scale>::Type> == 8 ? 32
                      : Groups == 0 ? 0
                                    : Depth / Groups;
    How.Sharing = IsTransposed ? Grid{1, Length} : Grid{Length, 1};
  }
  How.Dst = rowsOf(Dst, How.Size.Columns);
  How.Src = rowsOf(Src, How.Size.Columns);
  How.Precision = antiQuantPrecision<From>(
      How.Scale.Type, ThisChip.HasRegisters && !IsTransposed &&
                          How.Scale.Holds != Term::Scalar);
  uint64_t NumScales =
      How.Scale.Holds == Term::Scalar ? 1 : uint64_t{Groups} * Count / Depth;
  Memory.demand(
      ThisChip.HasRegisters || std::is_same_v<To, half>
          ? ScratchNeed()
          : antiQuantNeed(Whole.Rows, Whole.Columns, NumScales, IsTransposed));
  rescale(How);
}

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_QUANTIZATION_CALLS_H
