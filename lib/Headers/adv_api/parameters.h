//===- parameters.h - Parameters of the high-level API ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A choice of algorithm changes no result here, and no function overwrites its
// source, whatever `isReuseSource` allows.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_PARAMETERS_H
#define ASC_HEADERS_ADV_API_PARAMETERS_H

#include "adv_api/reduce_pattern.h"
#include "asc/emu/core/Support.h"

namespace AscendC {

// NOLINTBEGIN(readability-identifier-naming): the vendor's names.
#define __ASC_ALGORITHMS(name, constant, first, ...)                           \
  enum class name##Algo{first, __VA_ARGS__};                                   \
  struct name##Config {                                                        \
    name##Algo algo = name##Algo::first;                                       \
  };                                                                           \
  inline constexpr name##Config constant = {}
__ASC_ALGORITHMS(Atan, defaultAtanConfig, TAYLOR_EXPANSION,
                 POLYNOMIAL_APPROXIMATION);
__ASC_ALGORITHMS(Cos, defaultCosConfig, POLYNOMIAL_APPROXIMATION,
                 RADIAN_REDUCTION);
__ASC_ALGORITHMS(Sin, defaultSinConfig, POLYNOMIAL_APPROXIMATION,
                 RADIAN_REDUCTION);
__ASC_ALGORITHMS(Erf, defaultErfConfig, PADE_APPROXIMATION,
                 SUBSECTION_POLYNOMIAL_APPROXIMATION);
__ASC_ALGORITHMS(Power, defaultPowerConfig, INTRINSIC, DOUBLE_FLOAT_TECH);
__ASC_ALGORITHMS(Tanh, DEFAULT_TANH_CONFIG, INTRINSIC, SUBSECTION_COMPENSATION);
#undef __ASC_ALGORITHMS

#define __ASC_CONFIG(name, constant, ...)                                      \
  struct name##Config {                                                        \
    bool isReuseSource = false;                                                \
    __VA_ARGS__                                                                \
  };                                                                           \
  inline constexpr name##Config DEFAULT_##constant##_CONFIG = {}
__ASC_CONFIG(BitwiseAnd, BITWISE_AND, );
__ASC_CONFIG(BitwiseNot, BITWISE_NOT, );
__ASC_CONFIG(BitwiseOr, BITWISE_OR, );
__ASC_CONFIG(BitwiseXor, BITWISE_XOR, );
__ASC_CONFIG(Clamp, CLAMP, );
__ASC_CONFIG(Fma, FMA, );
__ASC_CONFIG(IsInf, IS_INF, );
__ASC_CONFIG(IsNan, IS_NAN, );
__ASC_CONFIG(LogicalAnd, LOGICAL_AND, );
__ASC_CONFIG(LogicalAnds, LOGICAL_ANDS, int8_t scalarTensorIndex = 1;);
__ASC_CONFIG(LogicalNot, LOGICAL_NOT, );
__ASC_CONFIG(LogicalOr, LOGICAL_OR, );
__ASC_CONFIG(LogicalOrs, LOGICAL_ORS, int8_t scalarTensorIndex = 1;);
__ASC_CONFIG(LogicalXor, LOGICAL_XOR, );
__ASC_CONFIG(Rint, RINT, );
__ASC_CONFIG(SinCos, SINCOS, );
#undef __ASC_CONFIG
// NOLINTEND(readability-identifier-naming)

enum class SortType { RADIX_SORT, MERGE_SORT };
struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false;
  /// Only GetSortMaxMinTmpSize reads these.
  bool hasSrcIndex = false, hasDstIndex = false;
};
inline constexpr SortConfig DEFAULT_SORT_CONFIG = {};

inline constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;
enum class FmodAlgo { NORMAL, ITERATION_COMPENSATION };
struct FmodConfig {
  FmodAlgo algo = FmodAlgo::NORMAL;
  uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
};
inline constexpr FmodConfig DEFAULT_FMOD_CONFIG = {};

enum class CumSumAlgorithm {
  CUMSUM_ALGORITHM_LINEBYLINE,
  CUMSUM_ALGORITHM_SKLANSKY
};
struct CumSumConfig {
  /// Whether sums run along each row, or else down each column.
  bool isLastAxis = true;
  bool isReuseSource = false;
  bool outputLastRow = false;
  CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
inline constexpr CumSumConfig defaultCumSumConfig = {true, false, true};

/// `outter` rows of `inner` elements.
struct CumSumInfo {
  uint32_t outter = 0, inner = 0;
};

/// `outter` rows that are `inner` elements apart. The first `n` of each count.
struct SumParams {
  uint32_t outter = 1, inner, n;
};
struct MeanParams {
  uint32_t outter = 1, inner, n;
};

/// `firstAxis` rows, each of so many elements of the source and of the mask.
struct DropOutShapeInfo {
  uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};
struct SelectWithBytesMaskShapeInfo {
  uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

/// A letter for each axis: `R` if it is reduced, and `A` if it is kept.
/// What GetBroadcastTilingInfo tells Broadcast.
struct BroadcastTiling {
  uint32_t oriRank, oriSrcShape[9], oriDstShape[9];
};

inline constexpr uint16_t PHILOX_KEY_SIZE = 2, PHILOX_COUNTER_SIZE = 4;
using PhiloxKey = uint32_t[PHILOX_KEY_SIZE];
using PhiloxCounter = uint32_t[PHILOX_COUNTER_SIZE];

/// `row` runs of `column` numbers, which are `stride` apart in the sequence.
struct PhiloxRandomParams {
  uint32_t stride, row, column;
};

} // namespace AscendC

namespace asc::emu::library {

/// The scratch memory that dav-3510 needs to sort \p Count elements.
constexpr uint64_t sortScratch(const AscendC::SortConfig &Config,
                               bool ReusesSource, uint64_t Count,
                               unsigned ValueBytes, unsigned IndexBytes) {
  if (Config.type == AscendC::SortType::MERGE_SORT)
    return 8 * Count;
  bool MakesIndices = Config.hasDstIndex && !Config.hasSrcIndex;
  unsigned Copied =
      ReusesSource ? 0 : ValueBytes + (Config.hasSrcIndex ? IndexBytes : 0);
  unsigned Each = ValueBytes == 1 ? (MakesIndices ? 5 : 7)
                                  : (MakesIndices ? 11 : 7) + Copied;
  return (Count + 31) / 32 * 32 * Each + 512;
}

} // namespace asc::emu::library

#endif // ASC_HEADERS_ADV_API_PARAMETERS_H
