//===- Clones.h - Vector code for the running host --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_OPS_CLONES_H
#define ASC_LIB_RUNTIME_OPS_CLONES_H

/// Compiles a function, with all that it calls, for the baseline and for AVX2.
#ifdef __x86_64__
#define ASC_CLONES                                                             \
  __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define ASC_CLONES
#endif

#endif // ASC_LIB_RUNTIME_OPS_CLONES_H
