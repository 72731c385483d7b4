//===- matmul_types.h - The template arguments of Matmul --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_MATMUL_TYPES_H
#define ASC_HEADERS_ADV_API_MATMUL_TYPES_H

#include "adv_api/matmul_settings.h"
#include "kernel_operator.h"

// Kernels rely on the library's headers for these.
#include <algorithm>
#include <cmath>

namespace AscendC {

template <TPosition POSITION, CubeFormat FORMAT, typename TYPE,
          bool ISTRANS = false, LayoutMode LAYOUT = LayoutMode::NONE,
          bool IBSHARE = false, TPosition SRCPOS = TPosition::GM>
struct MatmulType {
  using T = TYPE;
  static constexpr TPosition pos = POSITION, srcPos = SRCPOS;
  static constexpr CubeFormat format = FORMAT;
  static constexpr LayoutMode layout = LAYOUT;
  static constexpr bool isTrans = ISTRANS, ibShare = IBSHARE;
};

template <TPosition POSITION, TPosition INDEX_POSITION, CubeFormat FORMAT,
          typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false>
struct SparseMatmulType
    : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LAYOUT, IBSHARE> {
  static constexpr TPosition indexPosition = INDEX_POSITION;
};

template <TPosition POSITION, TPosition SCALE_POSITION, CubeFormat FORMAT,
          typename TYPE, bool ISTRANS = false, TPosition SRCPOS = TPosition::GM,
          CubeFormat SCALE_FORMAT = FORMAT, bool SCALE_ISTRANS = ISTRANS,
          TPosition SCALE_SRCPOS = SRCPOS>
struct MatmulTypeWithScale : MatmulType<POSITION, FORMAT, TYPE, ISTRANS,
                                        LayoutMode::NONE, false, SRCPOS> {
  static constexpr TPosition scalePosition = SCALE_POSITION,
                             srcScalePos = SCALE_SRCPOS;
  static constexpr CubeFormat scaleFormat = SCALE_FORMAT;
  static constexpr bool isScaleTrans = SCALE_ISTRANS;
};

/// The type in which products of \p T are added up.
template <typename T> struct GetMmDstType {
  using Type =
      std::conditional_t<Std::is_one_of_v<T, int8_t, int4b_t>, int32_t, float>;
};

template <auto DataCopyOut = nullptr, auto CopyA1 = nullptr,
          auto CopyB1 = nullptr>
struct MatmulCallBackFunc {
  static constexpr auto DataCopyOutPtr = DataCopyOut;
  static constexpr auto CopyA1Ptr = CopyA1;
  static constexpr auto CopyB1Ptr = CopyB1;
};

/// The elements in a row of a fractal.
template <typename T> constexpr int32_t AuxGetC0Size() {
  return 256 / SizeOfBits<T>::value;
}

/// The values of `dualDstCtl`.
enum class McgShfMode {
  SINGLE_DST_MODE,
  DUAL_DST_SPLIT_M,
  DUAL_DST_SPLIT_N,
  RESERVED
};

namespace Impl {
inline constexpr FixpipeConfig CFG_NZ_UB{CO2Layout::NZ, true},
    CFG_ROW_MAJOR_UB{CO2Layout::ROW_MAJOR, true};

inline constexpr int32_t L1_SIZE =
    ::asc::emu::ThisChip.size(::asc::Space::Level1);

inline constexpr int32_t QUEUE_DEPTH = 1;

namespace Detail {
template <const auto &MM_CFG, typename...> struct MatmulPolicy {};
template <const auto &MM_CFG, typename...> struct MatmulWithScalePolicy {};
template <const auto &MM_CFG, typename...> struct NBuffer33MatmulPolicy {};
template <const auto &MM_CFG, typename...> struct TrianUpperMatmulPolicy {};
template <const auto &MM_CFG, typename...> struct TrianLowerMatmulPolicy {};
template <const auto &MM_CFG, typename...> struct SplitMMatmulPolicy {};
template <const auto &MM_CFG, typename...> struct SplitNMatmulPolicy {};
} // namespace Detail
} // namespace Impl

/// The sizes that \p mmCFG states are constants of the result. With a base size
/// come single buffers, each of one block.
template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE,
          class... Shapes>
constexpr MatmulApiStaticTiling
GetMatmulApiTiling(const MatmulConfig &mmCFG, int32_t l1Size = Impl::L1_SIZE) {
  auto Stated = [](uint32_t Size) { return Size ? int32_t(Size) : -1; };
  MatmulApiStaticTiling Tiling;
  Tiling.singleCoreM = Stated(mmCFG.singleCoreM);
  Tiling.singleCoreN = Stated(mmCFG.singleCoreN);
  Tiling.singleCoreK = Stated(mmCFG.singleCoreK);
  Tiling.baseM = Stated(mmCFG.basicM);
  Tiling.baseN = Stated(mmCFG.basicN);
  Tiling.baseK = Stated(mmCFG.basicK);
  if (mmCFG.basicM != 0)
    Tiling.stepM = Tiling.stepN = Tiling.stepKa = Tiling.stepKb =
        Tiling.depthA1 = Tiling.depthB1 = Tiling.dbL0A = Tiling.dbL0B =
            Tiling.dbL0C = 1;
  Tiling.cfg = mmCFG;
  return Tiling;
}

constexpr const MatmulConfig &ToMatmulConfig(const MatmulConfig &cfg) {
  return cfg;
}
constexpr const MatmulConfig &ToMatmulConfig(const MatmulApiStaticTiling &cfg) {
  return cfg.cfg;
}

// Kernels use these helpers of the library. As in the vendor's, operands of
// two types are cut to 16 bits.
template <typename T> constexpr T Ceil(T num1, T num2) {
  return (num1 + num2 - 1) / num2;
}
constexpr uint16_t CeilDiv(uint16_t num1, uint16_t num2) {
  return Ceil(num1, num2);
}
template <typename T> constexpr T CeilAlign(T num1, T num2) {
  return Ceil(num1, num2) * num2;
}
constexpr uint16_t CeilAlign(uint16_t num1, uint16_t num2) {
  return Ceil(num1, num2) * num2;
}
template <typename T> constexpr T Align(T num1, T num2) {
  return CeilAlign(num1, num2);
}
template <typename T> constexpr T AlignDown(T num1, T num2) {
  return num1 / num2 * num2;
}

} // namespace AscendC

namespace matmul = AscendC;

#endif // ASC_HEADERS_ADV_API_MATMUL_TYPES_H
