//===- kernel_reg_compute_utils.h - Reg's modes -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_UTILS_H
#define ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_UTILS_H

#include "basic_api/kernel_complex.h"
#include "basic_api/kernel_compute_modes.h"
#include "basic_api/reg_compute/kernel_reg_compute_struct_intf.h"

namespace AscendC::Reg {

/// What becomes of the elements that a mask leaves inactive.
enum class MaskMergeMode { UNKNOWN, MERGING, ZEROING };

/// Which of the narrow elements in each wide one an operation uses.
enum class RegLayout { UNKNOWN = -1, ZERO, ONE, TWO, THREE };

enum class SatMode { UNKNOWN = -1, NO_SAT, SAT };
enum class HighLowPart { LOWEST, HIGHEST };
enum class IndexOrder { INCREASE_ORDER, DECREASE_ORDER };
enum class PairReduce { SUM };
enum class HistogramsBinType { BIN0, BIN1, BIN2, BIN3, BIN4, BIN5, BIN6, BIN7 };
enum class HistogramsType { FREQUENCY, ACCUMULATE };

struct CastTrait {
  RegLayout layoutMode = RegLayout::UNKNOWN;
  SatMode satMode = SatMode::UNKNOWN;
  MaskMergeMode mrgMode = MaskMergeMode::UNKNOWN;
  RoundMode roundMode = RoundMode::UNKNOWN;
};
inline constexpr CastTrait castTrait = {};

using ReduceType = AscendC::ReduceType;

// A pointer to one of these may stand in the place of a MaskMergeMode.
struct ExpSpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  ExpAlgo algo = ExpAlgo::INTRINSIC;
};
struct LnSpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  LnAlgo algo = LnAlgo::INTRINSIC;
};
struct LogSpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  LogAlgo algo = LogAlgo::INTRINSIC;
};
struct Log2SpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  Log2Algo algo = Log2Algo::INTRINSIC;
};
struct Log10SpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  Log10Algo algo = Log10Algo::INTRINSIC;
};
struct DivSpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  bool precisionMode = false;
  DivAlgo algo = DivAlgo::INTRINSIC;
};
struct SqrtSpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  bool precisionMode = false;
  SqrtAlgo algo = SqrtAlgo::INTRINSIC;
};

/// Whether a squeeze tells the next unaligned store how much it kept.
enum class GatherMaskMode { NO_STORE_REG, STORE_REG };

/// Whether a load or a store advances its pointer.
enum class PostLiteral { POST_MODE_NORMAL, POST_MODE_UPDATE };

enum class DataCopyMode { DATA_BLOCK_COPY };

/// The elements that a new mask makes active.
enum class MaskPattern {
  ALL,
  VL1,
  VL2,
  VL3,
  VL4,
  VL8,
  VL16,
  VL32,
  VL64,
  VL128,
  M3,
  M4,
  H,
  Q,
  ALLF = 15,
};

/// How a load spreads the bytes of UB over a register.
enum class LoadDist {
  DIST_NORM,
  DIST_BRC_B8,
  DIST_BRC_B16,
  DIST_BRC_B32,
  DIST_US_B8 = 6,
  DIST_US_B16,
  DIST_DS_B8,
  DIST_DS_B16,
  DIST_BDINTLV,
  DIST_DINTLV_B8,
  DIST_DINTLV_B16,
  DIST_UNPACK_B8,
  DIST_UNPACK_B16,
  DIST_BLK,
  DIST_E2B_B16,
  DIST_E2B_B32,
  DIST_UNPACK_B32,
  DIST_DINTLV_B32,
  DIST_UNPACK4_B8,
  DIST_SPLT4CHN_B8,
  DIST_SPLT2CHN_B8,
  DIST_SPLT2CHN_B16,
};

/// Which bytes of a register a store writes.
enum class StoreDist {
  DIST_NORM_B8,
  DIST_NORM_B16,
  DIST_NORM_B32,
  DIST_FIRST_ELEMENT_B8,
  DIST_FIRST_ELEMENT_B16,
  DIST_FIRST_ELEMENT_B32,
  DIST_PACK_B16,
  DIST_PACK_B32,
  DIST_INTLV_B8,
  DIST_INTLV_B16,
  DIST_PACK_B64,
  DIST_INTLV_B32,
  DIST_PACK4_B32,
  DIST_MRG4CHN_B8,
  DIST_MRG2CHN_B8,
  DIST_MRG2CHN_B16,
  DIST_NORM,
};

/// LoadDist and StoreDist, for a mask.
enum class MaskDist { DIST_NORM, DIST_US, DIST_DS, DIST_PACK = 1 };

/// The kinds of access to UB that LocalMemBar puts in order.
enum class MemType {
  VEC_STORE,
  VEC_LOAD,
  SCALAR_STORE,
  SCALAR_LOAD,
  VEC_ALL,
  SCALAR_ALL,
};

} // namespace AscendC::Reg

// Traits of the vendor's own library, which kernels borrow.
namespace AscendC {
#define __ASC_TRAIT(name, saturation, rounding)                                \
  inline constexpr Reg::CastTrait name = {                                     \
      Reg::RegLayout::ZERO, Reg::SatMode::saturation,                          \
      Reg::MaskMergeMode::ZEROING, RoundMode::rounding}
__ASC_TRAIT(layoutZMrgZ, UNKNOWN, UNKNOWN);
__ASC_TRAIT(layoutZMrgZRndA, UNKNOWN, CAST_ROUND);
__ASC_TRAIT(layoutZMrgZRndC, UNKNOWN, CAST_CEIL);
__ASC_TRAIT(layoutZMrgZRndF, UNKNOWN, CAST_FLOOR);
__ASC_TRAIT(layoutZMrgZRndR, UNKNOWN, CAST_RINT);
__ASC_TRAIT(layoutZMrgZRndZ, UNKNOWN, CAST_TRUNC);
__ASC_TRAIT(layoutZSatSMrgZ, SAT, UNKNOWN);
__ASC_TRAIT(layoutZSatSMrgZRndA, SAT, CAST_ROUND);
__ASC_TRAIT(layoutZSatSMrgZRndH, SAT, CAST_HYBRID);
__ASC_TRAIT(layoutZSatSMrgZRndR, SAT, CAST_RINT);
__ASC_TRAIT(LayoutZMrgZRndASatNS, NO_SAT, CAST_ROUND);
__ASC_TRAIT(LayoutZMrgZRndRSatNS, NO_SAT, CAST_RINT);
__ASC_TRAIT(LayoutZMrgZRndASatS, SAT, CAST_ROUND);
__ASC_TRAIT(LayoutZMrgZRndRSatS, SAT, CAST_RINT);
#undef __ASC_TRAIT
} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_UTILS_H
