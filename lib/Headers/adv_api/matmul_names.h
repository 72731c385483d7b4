//===- matmul_names.h - The Matmul library, by name only --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Many kernels include the library and use nothing of it but its namespace and
// its rounding. The first use of any other name is the last error shown.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_MATMUL_NAMES_H
#define ASC_HEADERS_ADV_API_MATMUL_NAMES_H

#include "kernel_operator.h"

#define __ASC_MATMUL(name)                                                     \
  __ASC_NOT_EMULATED(name, "the Matmul library (unlike Mmad)")

namespace AscendC {
template <typename...> __ASC_MATMUL(Matmul);
template <typename...> __ASC_MATMUL(MatmulImpl);
template <typename...> __ASC_MATMUL(MatmulClient);
template <auto...> __ASC_MATMUL(MatmulCallBackFunc);
template <TPosition, auto, typename, auto...> __ASC_MATMUL(MatmulType);
template <TPosition, TPosition, auto, typename, auto...>
__ASC_MATMUL(MatmulTypeWithScale);
template <TPosition, TPosition, auto, typename, auto...>
__ASC_MATMUL(SparseMatmulType);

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
} // namespace AscendC

namespace matmul = AscendC;

__ASC_MATMUL(BatchMode);
__ASC_MATMUL(CFG_IBSHARE_NORM);
__ASC_MATMUL(CFG_MDL);
__ASC_MATMUL(CFG_NORM);
__ASC_MATMUL(GetBasicConfig);
__ASC_MATMUL(GetIBShareNormConfig);
__ASC_MATMUL(GetMDLConfig);
__ASC_MATMUL(GetNormalConfig);
__ASC_MATMUL(GetSpecialMDLConfig);
__ASC_MATMUL(IterateMode);
__ASC_MATMUL(IterateOrder);
__ASC_MATMUL(LayoutMode);
__ASC_MATMUL(MatmulApiStaticTiling);
__ASC_MATMUL(MatmulBatchParams);
__ASC_MATMUL(MatmulBiasParams);
__ASC_MATMUL(MatmulConfig);
__ASC_MATMUL(MatmulConfigMode);
__ASC_MATMUL(MatmulFuncParams);
__ASC_MATMUL(MatmulQuantParams);
__ASC_MATMUL(MatmulShapeParams);
__ASC_MATMUL(REGIST_MATMUL_OBJ);
__ASC_MATMUL(ScheduleType);

#undef __ASC_MATMUL

enum class CubeFormat {
  ND,
  NZ,
  ZN,
  ZZ,
  NN,
  ND_ALIGN,
  SCALAR,
  VECTOR,
  ROW_MAJOR = ND,
  COLUMN_MAJOR = 8
};

#endif // ASC_HEADERS_ADV_API_MATMUL_NAMES_H
