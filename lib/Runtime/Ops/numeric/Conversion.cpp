//===- Conversion.cpp - Conversions of arrays -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An array is converted in pieces, and in two steps: exactly to one of a few
// wide formats, and from there to the target. So the code grows with the number
// of formats, not of pairs.
//
//===----------------------------------------------------------------------===//

#include "Support/Cloned.h"

#include <algorithm>
#include <cstring>

// Only what is inlined into a clone is compiled for the clone's processor.
#pragma clang attribute push(__attribute__((always_inline)),                   \
                             apply_to = function)
#include "asc/emu/numeric/Conversion.h"
#pragma clang attribute pop

#define INLINED __attribute__((always_inline))

using namespace asc;
using namespace asc::emu;

namespace {
constexpr unsigned Step = 8;
constexpr size_t PieceElements = 256;

/// What holds every value of \p T.
template <typename T>
using WideOf = std::conditional_t<
    IsInteger<T>,
    std::conditional_t<
        sizeof(T) == 8, T,
        std::conditional_t<std::is_same_v<T, uint32_t>, int64_t, int32_t>>,
    std::conditional_t<sizeof(T) == 8, double, float>>;

template <typename T> struct Tag {
  using Type = T;
};
} // namespace

/// Calls \p Visit with the Tag of the type of \p Of.
template <typename Visitor>
INLINED static void withType(Format Of, Visitor Visit) {
  switch (Of) {
#define FORMAT(name, type)                                                     \
  case Format::name:                                                           \
    return Visit(Tag<type>());
    __ASC_NUMBER_FORMATS(FORMAT)
#undef FORMAT
  case Format::None:
    return;
  }
}

/// The bytes of a group of Step elements. An index below counts such groups.
template <typename T> static constexpr size_t GroupBytes = Step * BitsOf<T> / 8;

template <typename T>
INLINED static Lanes<Stored<T>, Step> load(const void *Array, size_t Index) {
  Lanes<Stored<T>, Step> Values = 0;
  std::memcpy(&Values,
              static_cast<const char *>(Array) + (Index * GroupBytes<T>),
              GroupBytes<T>);
  if constexpr (BitsOf<T> == 4)
    return __builtin_shufflevector(Values & uint8_t(15), Values >> uint8_t(4),
                                   0, 8, 1, 9, 2, 10, 3, 11);
  return Values;
}

template <typename T>
INLINED static void store(void *Array, size_t Index,
                          Lanes<Stored<T>, Step> Values) {
  if constexpr (BitsOf<T> == 4)
    Values.lo = Values.even | Values.odd << uint8_t(4);
  std::memcpy(static_cast<char *>(Array) + (Index * GroupBytes<T>), &Values,
              GroupBytes<T>);
}

/// Returns the wide format.
CLONED static Format widenArray(void *Dst, const void *Src, size_t Count,
                                Format From) {
  Format Wide = Format::None;
  withType(From, [&](auto Source) INLINED {
    using T = typename decltype(Source)::Type;
    Wide = FormatOf<WideOf<T>>;
    for (size_t Index = 0; Index != Count / Step; ++Index)
      store<WideOf<T>>(
          Dst, Index,
          conversion::cast<WideOf<T>>(widen<T>(load<T>(Src, Index))));
  });
  return Wide;
}

template <typename Wide, typename To, bool FromHalf = false>
INLINED static void narrowTo(void *Dst, const void *Src, size_t Count,
                             Conversion How) {
  for (size_t Index = 0; Index != Count / Step; ++Index) {
    Lanes<Wide, Step> Values = load<Wide>(Src, Index);
    if constexpr (!IsInteger<Wide> && !IsInteger<To> && sizeof(To) > 1)
      if (How.From == How.To)
        Values = makeWhole(Values, How.Mode);
    store<To>(Dst, Index,
              conversion::fromWide<To, FromHalf>(Values, How.Mode, How.Limit));
  }
}

/// Converts floats, with loops of their own for rounding to nearest even, and
/// in the \p Other mode that kernels often use for \p To.
template <typename To, Rounding Other>
INLINED static void narrowCommonly(void *Dst, const void *Src, size_t Count,
                                   Conversion How) {
  constexpr Saturation Usual = IsInteger<To> ? Saturation::On : Saturation::Off;
  bool IsUsual = How.From != How.To && How.Limit == Usual;
  if (IsUsual && How.Mode == Rounding::NearestEven)
    narrowTo<float, To>(
        Dst, Src, Count,
        {FormatOf<To>, Format::Float, Rounding::NearestEven, Usual});
  else if (IsUsual && How.Mode == Other)
    narrowTo<float, To>(Dst, Src, Count,
                        {FormatOf<To>, Format::Float, Other, Usual});
  else
    narrowTo<float, To>(Dst, Src, Count, How);
}

template <typename Wide>
INLINED static void narrowFrom(void *Dst, const void *Src, size_t Count,
                               Conversion How) {
  withType(How.To, [&](auto Target) INLINED {
    narrowTo<Wide, typename decltype(Target)::Type>(Dst, Src, Count, How);
  });
}

CLONED static void narrowArray(void *Dst, const void *Src, size_t Count,
                               Format Wide, Conversion How) {
  bool IsPlain = How.From == Format::Float &&
                 How.Mode == Rounding::NearestEven &&
                 How.Limit == Saturation::Off;
  if (How.From == Format::Half && How.To == Format::HiFloat8)
    narrowTo<float, hifloat8_t, true>(Dst, Src, Count, How);
  // With these constants, the commonest conversions are a few instructions.
  else if (IsPlain && How.To == Format::BFloat16)
    narrowTo<float, bfloat16_t>(Dst, Src, Count,
                                {Format::BFloat16, Format::Float,
                                 Rounding::NearestEven, Saturation::Off});
  else if (Wide == Format::Float && How.To == Format::Half)
    narrowCommonly<half, Rounding::NearestAway>(Dst, Src, Count, How);
  else if (Wide == Format::Float && How.To == Format::Int32)
    narrowCommonly<int32_t, Rounding::TowardZero>(Dst, Src, Count, How);
  else if (Wide == Format::Float && How.To == Format::Int8)
    narrowCommonly<int8_t, Rounding::TowardZero>(Dst, Src, Count, How);
  else if (Wide == Format::Float)
    narrowFrom<float>(Dst, Src, Count, How);
  else if (Wide == Format::Int32)
    narrowFrom<int32_t>(Dst, Src, Count, How);
  else if (Wide == Format::Int64)
    narrowFrom<int64_t>(Dst, Src, Count, How);
  else if (Wide == Format::UInt64)
    narrowFrom<uint64_t>(Dst, Src, Count, How);
  else
    narrowFrom<double>(Dst, Src, Count, How);
}

/// Whether one pass is enough, which needs no buffer.
static bool isOneStep(const Conversion &How) {
  return How.From == Format::Float || How.From == Format::Int32 ||
         (How.To == Format::Float &&
          (How.From == Format::Half || How.From == Format::BFloat16) &&
          How.Limit == Saturation::Off);
}

/// \p Count is a multiple of Step, and at most PieceElements unless
/// isOneStep().
static void convertPiece(void *Dst, const void *Src, size_t Count,
                         Conversion How) {
  if (How.From == Format::Float || How.From == Format::Int32)
    return narrowArray(Dst, Src, Count, How.From, How);
  if (isOneStep(How)) {
    widenArray(Dst, Src, Count, How.From);
    return;
  }
  alignas(64) uint64_t Piece[PieceElements];
  narrowArray(Dst, Piece, Count, widenArray(Piece, Src, Count, How.From), How);
}

void emu::convertArray(void *Dst, const void *Src, size_t Count,
                       Conversion How) {
  auto *Out = static_cast<char *>(Dst);
  const auto *In = static_cast<const char *>(Src);
  size_t OutBits = bitsOf(How.To), InBits = bitsOf(How.From);
  size_t Most = isOneStep(How) ? SIZE_MAX : PieceElements;
  while (size_t Elements = std::min(Count / Step * Step, Most)) {
    convertPiece(Out, In, Elements, How);
    Out += Elements * OutBits / 8;
    In += Elements * InBits / 8;
    Count -= Elements;
  }
  if (Count == 0)
    return;
  uint64_t Rest[Step] = {};
  std::memcpy(Rest, In, (Count * InBits + 7) / 8);
  convertPiece(Rest, Rest, Step, How);
  std::memcpy(Out, Rest, (Count * OutBits + 7) / 8);
}
