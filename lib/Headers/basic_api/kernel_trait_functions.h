//===- kernel_trait_functions.h - Functions on such tensors -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each passes its tensors on without their traits.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_TRAIT_FUNCTIONS_H
#define ASC_HEADERS_BASIC_API_KERNEL_TRAIT_FUNCTIONS_H

#include "basic_api/kernel_operator_data_copy_intf.h"
#include "basic_api/kernel_operator_fixpipe_intf.h"
#include "basic_api/kernel_operator_image_intf.h"
#include "basic_api/kernel_operator_mm_intf.h"
#include "basic_api/kernel_operator_tensor_trait.h"
#include "basic_api/kernel_vec_intf.h"

#define __ASC_FORWARD(name)                                                    \
  template <typename First, typename... Rest,                                  \
            typename = asc::emu::IfHasTrait<First>>                            \
  __asc_api __aicore__ inline void name(First &&first, Rest &&...rest)         \
      __ASC_PREFERRED {                                                        \
    name(static_cast<typename asc::emu::WithoutTrait<First>::Type>(first),     \
         static_cast<typename asc::emu::WithoutTrait<Rest>::Type>(rest)...);   \
  }

namespace AscendC {

// clang-format off
__ASC_FORWARD(Abs) __ASC_FORWARD(Add) __ASC_FORWARD(AddDeqRelu)
__ASC_FORWARD(AddRelu) __ASC_FORWARD(AddReluCast) __ASC_FORWARD(Adds)
__ASC_FORWARD(And) __ASC_FORWARD(BilinearInterpolation) __ASC_FORWARD(Brcb)
__ASC_FORWARD(Cast) __ASC_FORWARD(CastDequant) __ASC_FORWARD(Compare)
__ASC_FORWARD(Copy) __ASC_FORWARD(DataCopy) __ASC_FORWARD(Div)
__ASC_FORWARD(Duplicate) __ASC_FORWARD(Exp) __ASC_FORWARD(Fill)
__ASC_FORWARD(Fixpipe) __ASC_FORWARD(FusedMulAdd) __ASC_FORWARD(Gather)
__ASC_FORWARD(GatherMask) __ASC_FORWARD(Gatherb) __ASC_FORWARD(GetCmpMask)
__ASC_FORWARD(LeakyRelu) __ASC_FORWARD(Ln) __ASC_FORWARD(LoadData)
__ASC_FORWARD(LoadDataWithTranspose) __ASC_FORWARD(LoadImageToLocal)
__ASC_FORWARD(Max) __ASC_FORWARD(Maxs) __ASC_FORWARD(Min) __ASC_FORWARD(Mins)
__ASC_FORWARD(Mmad) __ASC_FORWARD(Mul) __ASC_FORWARD(MulAddDst)
__ASC_FORWARD(MulAddRelu) __ASC_FORWARD(MulCast) __ASC_FORWARD(Muls)
__ASC_FORWARD(Or) __ASC_FORWARD(Reciprocal) __ASC_FORWARD(ReduceMax)
__ASC_FORWARD(ReduceMin) __ASC_FORWARD(ReducePairElem) __ASC_FORWARD(ReduceSum)
__ASC_FORWARD(Relu) __ASC_FORWARD(Rsqrt) __ASC_FORWARD(Select)
__ASC_FORWARD(SetCmpMask) __ASC_FORWARD(ShiftLeft) __ASC_FORWARD(ShiftRight)
__ASC_FORWARD(Sort32) __ASC_FORWARD(Sqrt) __ASC_FORWARD(Sub)
__ASC_FORWARD(SubRelu) __ASC_FORWARD(SubReluCast) __ASC_FORWARD(Transpose)
// clang-format on

} // namespace AscendC

#undef __ASC_FORWARD

#endif // ASC_HEADERS_BASIC_API_KERNEL_TRAIT_FUNCTIONS_H
