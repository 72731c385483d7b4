//===- kernel_api.h - The whole high-level API ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_KERNEL_API_H
#define ASC_HEADERS_ADV_API_KERNEL_API_H

// IWYU pragma: begin_exports
#include "adv_api/broadcast.h"
#include "adv_api/declared/communication.h"
#include "adv_api/declared/cube.h"
#include "adv_api/generate.h"
#include "adv_api/mathematics.h"
#include "adv_api/normalization.h"
#include "adv_api/quantization.h"
#include "adv_api/rearrange.h"
#include "adv_api/reduce.h"
#include "adv_api/select.h"
#include "adv_api/softmax.h"
#include "adv_api/sort.h"
// IWYU pragma: end_exports

#endif // ASC_HEADERS_ADV_API_KERNEL_API_H
