//===- RoundModes.h - The roundings that the chips have ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The static check and the run-time check of `Cast` share this rule.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BASIC_ROUNDMODES_H
#define ASC_BASIC_ROUNDMODES_H

#include "asc/Basic/Chip.h"
#include "asc/Basic/NumberFormat.h"

#include <iterator>
#include <string>

namespace asc {

/// The values of `AscendC::RoundMode` that a chip has for one conversion.
class RoundModes {
public:
  constexpr RoundModes(const Chip &Target, emu::Format To, emu::Format From)
      : Bits(bitsFor(To, From) &
             (Target.HasFewRoundings ? fewBitsFor(To, From) : ~0U)) {}

  constexpr bool contains(uint64_t Mode) const {
    return Mode < std::size(Names) && (Bits >> Mode & 1) != 0;
  }

  /// Such as "CAST_NONE" or "one of CAST_ROUND, CAST_HYBRID".
  std::string str() const {
    std::string List;
    for (unsigned Mode = 0; Mode != std::size(Names); ++Mode)
      if (contains(Mode))
        List.append(List.empty() ? "" : ", ").append(Names[Mode]);
    return __builtin_popcount(Bits) > 1 ? "one of " + List : List;
  }

  static constexpr const char *nameOf(uint64_t Mode) {
    return Mode < std::size(Names) ? Names[Mode] : "UNKNOWN";
  }

private:
  /// Indexed by the mode's value, as are the bits below.
  static constexpr const char *Names[] = {
      "CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
      "CAST_ROUND", "CAST_TRUNC", "CAST_ODD",   "CAST_HYBRID"};
  static constexpr unsigned None = 1, Rint = 2, Floor = 4, Ceil = 8, Round = 16,
                            Trunc = 32, Odd = 64, Hybrid = 128;

  static constexpr unsigned bitsFor(emu::Format To, emu::Format From) {
    using emu::Format;
    constexpr unsigned Usual = Rint | Floor | Ceil | Round | Trunc;
    if (needsNoRounding(To, From))
      return None;
    if (To == Format::HiFloat8)
      return Round | Hybrid;
    if (To == Format::E4M3 || To == Format::E5M2)
      return Rint;
    if (From == Format::Double && isInteger(To))
      return Trunc;
    if (To == Format::Half && (From == Format::Float || From == Format::Int32))
      return None | Usual | Odd;
    bool HasDefault = (From == Format::Half && bitsOf(To) <= 8) ||
                      From == Format::Int16 || From == Format::Int32;
    return HasDefault ? None | Usual : Usual;
  }

  /// Those that remain on a chip with few roundings.
  static constexpr unsigned fewBitsFor(emu::Format To, emu::Format From) {
    using emu::Format;
    if (From == Format::Half && To == Format::Int16)
      return Rint;
    if (From == Format::Half && bitsOf(To) == 8)
      return ~Rint;
    if (From == Format::Float && To == Format::Half)
      return None | Odd;
    // From int32_t to half, the mode has no effect.
    return To == Format::Int32 || (To == Format::Half && From == Format::Int32)
               ? ~0U
               : None;
  }

  unsigned Bits;
};

} // namespace asc

#endif // ASC_BASIC_ROUNDMODES_H
