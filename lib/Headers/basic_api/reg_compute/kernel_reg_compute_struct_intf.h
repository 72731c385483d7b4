//===- kernel_reg_compute_struct_intf.h - Reg's types -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_STRUCT_INTF_H
#define ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_STRUCT_INTF_H

#include "asc/emu/ops/register/Types.h"

__ASC_BEGIN_EMULATION

namespace AscendC::Reg {

/// How many of the chip's registers a RegTensor takes.
struct RegTrait {
  int REG_NUM = 1;
};
inline constexpr RegTrait RegTraitNumOne = {1};
inline constexpr RegTrait RegTraitNumTwo = {2};

/// A vector of \p T in one register, or in two. Two registers hold twice the
/// elements: the low halves or real parts in the first, and the high halves or
/// imaginary parts in the second.
template <typename T, const RegTrait &regTrait = RegTraitNumOne>
struct __attribute__((may_alias)) RegTensor {
  using ActualT = T;
  using RegType = ::asc::registers::Data<T>;
  static constexpr RegTrait trait = regTrait;
  static constexpr int REG_NUM = trait.REG_NUM;

  RegTensor() : reg{} {}
  operator RegType &() { return reg[0]; }

  RegType reg[REG_NUM];
};

using MaskReg = vector_bool;
using AddrReg = vector_address;
using UnalignReg = vector_align;
using UnalignRegForLoad = vector_align;
using UnalignRegForStore = vector_align;

/// As a template argument, the element type of the register that is passed.
struct DefaultType {};

} // namespace AscendC::Reg

namespace AscendC {
#if __ASC_CHIP(HasRegisters)
namespace MicroAPI = Reg;
#endif

/// The bytes of one register, and of two.
inline constexpr uint32_t VECTOR_REG_WIDTH = ::asc::VectorBytes;
inline constexpr uint32_t VECTOR_REG_WIDTH_2XVL = 2 * VECTOR_REG_WIDTH;
} // namespace AscendC

__ASC_END_EMULATION

#endif // ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_STRUCT_INTF_H
