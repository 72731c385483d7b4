//===- Cloned.h - Loops that are compiled for two hosts ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_CLONED_H
#define ASC_LIB_RUNTIME_SUPPORT_CLONED_H

/// Compiles a function with and without AVX2. The loader picks one.
#ifdef __x86_64__
#define CLONED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define CLONED
#endif

#endif // ASC_LIB_RUNTIME_SUPPORT_CLONED_H
