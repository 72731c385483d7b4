//===- Fixpipe.h - Copies out of L0C ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_CUBE_FIXPIPE_H
#define ASC_EMU_OPS_CUBE_FIXPIPE_H

#include "asc/emu/core/BuiltinTypes.h"
#include "asc/emu/core/Memory.h"
#include "asc/emu/numeric/Conversion.h"

// NOLINTBEGIN(readability-identifier-naming): the vendor names them.

using namespace asc::builtin_types::quant_modes;

/// A second conversion, after the first. Only NoConv is emulated.
enum QuantMode_post : int {
  NoConv,
  VQS162B8_POST,
  QS162B8_POST,
  VQF162B8_POST,
  QF162B8_POST,
  VQS162S4_POST,
  QS162S4_POST,
  VQF162S4_POST,
  QF162S4_POST,
  VQS162S16_POST,
  QS162S16_POST,
  VQF162S16_POST,
  QF162S16_POST,
};

// NOLINTEND(readability-identifier-naming)

__ASC_BEGIN_EMULATION

namespace asc::emu {

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

/// The matrices of a copy that leaves the NZ layout. \p SrcStride counts rows
/// of 16 elements, and \p DstStride counts elements.
void setResultBatch(uint64_t Count, uint64_t SrcStride, uint64_t DstStride);

/// In a copy to the DN layout, every \p Step th row is read.
void setResultRowStep(uint64_t Step);

/// The parameter of the scaling modes that have only one.
void setQuantization(uint64_t Parameter);

/// What a leaky ReLU multiplies negative values by.
void setLeak(float Slope);

inline void setLeakBits(uint64_t Bits) {
  setLeak(__builtin_bit_cast(float, static_cast<uint32_t>(Bits)));
}

/// The greatest result of a copy that clips, as the bits of a `half`.
void setClippingValue(uint64_t Bits);

/// The halves that a copy can combine its result with. They are in strips of 16
/// columns, \p StripStride blocks apart.
void setAddends(const Operand &Start, uint16_t StripStride);

/// Where the parameters of each column start in FB.
struct FixpipeConfiguration {
  /// In units of 64 and of 128 bytes.
  uint8_t Slopes, Scales;
  bool ClearsUnitFlags;
};

FixpipeConfiguration &fixpipeConfiguration();

/// Hands all blocks of L0C back to the multiplier.
void resetUnitFlags();

inline void configureFixpipe(uint64_t Slopes, uint64_t Scales, bool Clears) {
  if (Clears)
    resetUnitFlags();
  fixpipeConfiguration() = {static_cast<uint8_t>(Slopes),
                            static_cast<uint8_t>(Scales), Clears};
}

inline uint64_t configuredSlopes() { return fixpipeConfiguration().Slopes; }
inline uint64_t configuredScales() { return fixpipeConfiguration().Scales; }
inline bool configuredToClear() {
  return fixpipeConfiguration().ClearsUnitFlags;
}

//===----------------------------------------------------------------------===//
// Copies
//===----------------------------------------------------------------------===//

enum class ResultLayout : uint8_t { NZ, ByRow, ByColumn };

constexpr ResultLayout resultLayout(bool IsByRow, bool IsByColumn = false) {
  return IsByRow      ? ResultLayout::ByRow
         : IsByColumn ? ResultLayout::ByColumn
                      : ResultLayout::NZ;
}

/// L0C holds a matrix in strips of 16 columns, each row by row.
struct ResultCopy {
  uint64_t Columns, Rows;
  /// The elements from one strip, row or column of the result to the next.
  uint64_t DstStride;
  /// The rows from one strip of L0C to the next.
  uint64_t SrcStride;
  uint8_t UnitFlag;
  /// A QuantMode_t.
  uint64_t Mode;
  /// 0 for none, 1 for max(x, 0), 2 for a leaky one.
  uint8_t ReLU;
  /// The strips of the result are 8 floats wide.
  bool SplitsStrips;
  ResultLayout Layout;
  /// In the NZ layout, DstStride counts 32-byte blocks instead.
  bool StrideIsInBlocks = false;
  /// For UB: 0 for one vector core; 1 gives each half the rows, 2 half the
  /// columns.
  uint8_t Halves = 0;
  bool ToSecondCore = false;
  /// If set, the parameters of the columns are here, not in FB.
  const Operand *Scales = nullptr;
  /// After the conversion, results are held to the clipping value.
  bool Clips = false;
  /// After the conversion, 1 adds the addends and 2 subtracts them.
  uint8_t Combines = 0;
};

void copyResult(const Operand &Dst, const Operand &Src, const ResultCopy &Shape,
                Format To, Format From);

/// \p Extras holds the instruction's options that no page defines.
template <typename To, typename From>
void copyResult(const Ref<To> &Dst, const Ref<From> &Src,
                const ResultCopy &Shape, uint64_t Extras = 0) {
  if (Extras != 0)
    fail(Fault::ArgumentRange,
         "clipping, the second conversion and ReLU, element-wise operations, "
         "padding and broadcasting are not emulated, since their effects are "
         "not documented; pass 0 for each");
  copyResult(Dst, Src, Shape, std::is_void_v<To> ? Format::Int4 : FormatOf<To>,
             FormatOf<From>);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_CUBE_FIXPIPE_H
