//===- TensorReduce.h - Reductions of tensors -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tensor API's spellings of the operations in VectorReduce.h.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_TENSORREDUCE_H
#define ASC_EMU_TENSORREDUCE_H

#include "asc/emu/TensorCompute.h"
#include "asc/emu/VectorReduce.h"

namespace AscendC {

/// What is stored of a greatest or least element.
enum class ReduceOrder : uint8_t {
  ORDER_VALUE_INDEX,
  ORDER_INDEX_VALUE,
  ORDER_ONLY_VALUE,
  ORDER_ONLY_INDEX,
};

} // namespace AscendC

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <AscendC::ReduceType Which, typename T, typename U = T>
Reduction tensorReduction() {
  using AscendC::ReduceType;
  if constexpr (Which == ReduceType::SUM)
    return reduction<Add, T, U>();
  if (sizeof(T) != sizeof(U))
    fail(Fault::ArgumentRange, "only a sum can be wider than its operands");
  return Which == ReduceType::MAX ? reduction<Max, U>() : reduction<Min, U>();
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_TENSORREDUCE_H
