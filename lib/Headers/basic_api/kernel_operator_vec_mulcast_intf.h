//===- kernel_operator_vec_mulcast_intf.h - MulCast -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#pragma once

#include "basic_api/kernel_operator_vec_vconv_intf.h" // IWYU pragma: export
