//===- Support.h - Macros for the emulation's headers -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Kernels include the headers of asc/emu through the API's headers, and the
// runtime includes them to define what they declare. docs/design.md describes
// the folders.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_SUPPORT_H
#define ASC_EMU_CORE_SUPPORT_H

#include "asc/Basic/ABI.h"

#include <stddef.h>

// Between these two macros, every function is callable from device code.
#if defined(__ASC_ARCH__) && !defined(__ASC_LOWERED__)
#define __ASC_BEGIN_EMULATION _Pragma("clang force_cuda_host_device begin")
#define __ASC_END_EMULATION _Pragma("clang force_cuda_host_device end")
#else
#define __ASC_BEGIN_EMULATION
#define __ASC_END_EMULATION
#endif

/// Marks a function that users call. Reports then name the caller's line, and
/// its own loads and stores are not checked.
#define __asc_api __attribute__((annotate("asc.api")))

/// Like __asc_api, for a function that the table's \p record describes.
#define __ASC_INTRINSIC(record)                                                \
  __attribute__((annotate("asc.intrinsic." #record)))

/// Marks a function that is only declared, or a class whose members are. The
/// checks accept a call, but building it for emulation is an error.
#define __ASC_NOT_EMULATED(reason)                                             \
  __attribute__((annotate("asc.not_emulated", reason)))

/// A declaration that is read only when the file is built for emulation.
#ifdef __ASC_LOWERED__
#define __ASC_WHEN_BUILT(...) __VA_ARGS__
#else
#define __ASC_WHEN_BUILT(...) static_assert(true)
#endif

/// Marks an intrinsic whose record is InlineAPI.
#define __ASC_INLINE_API __attribute__((annotate("asc.inline-api")))

/// Lets a function of `asc::device` win a tie with the host's.
#define __ASC_PREFERRED __attribute__((enable_if(true, "")))

/// Starts a hand-written intrinsic: returns on the wrong kind of core, and
/// checks the constraints of \p record.
#define __ASC_ENTER(record) __ASC_ENTER_##record

#endif // ASC_EMU_CORE_SUPPORT_H
