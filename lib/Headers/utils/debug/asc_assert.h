//===- asc_assert.h - Assertions in device code -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_UTILS_DEBUG_ASC_ASSERT_H
#define ASC_HEADERS_UTILS_DEBUG_ASC_ASSERT_H

#include "asc/emu/ops/scalar/Print.h"

#include <cassert>

// The C library declares it only without NDEBUG.
#if defined(__ASC_LOWERED__) && defined(NDEBUG)
extern "C" void __assert_fail(const char *, const char *, unsigned,
                              const char *) noexcept __attribute__((noreturn));
#endif

namespace asc::emu {

__callee__ inline void printAssertMessage() {}

template <typename Char, typename... Args>
__asc_api __callee__ inline void printAssertMessage(const Char *Format,
                                                    Args... Values) {
  device::printf(Format, Values...);
}

#ifndef __ASC_LOWERED__
template <typename... Args> void printAssertMessage(Args...);
#endif

} // namespace asc::emu

/// Stops the kernel. The host's next synchronisation returns an error.
[[noreturn]] __asc_api __SIMT_DEVICE_FUNCTIONS_DECL__ inline void
__trap(const char *file = __builtin_FILE(), unsigned line = __builtin_LINE(),
       const char *function = __builtin_FUNCTION()) {
  __assert_fail("__trap()", file, line, function);
}

#undef assert
#if defined(NDEBUG) || (defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0)
#define assert(...) ((void)0)
#else
/// If \p condition is false, prints it and the optional `format, values…`, and
/// stops the kernel. The host's next synchronisation returns an error.
#define assert(condition, ...)                                                 \
  (static_cast<bool>(condition)                                                \
       ? (void)0                                                               \
       : (::asc::emu::printAssertMessage(__VA_ARGS__),                         \
          __assert_fail(#condition, __FILE__, __LINE__, __PRETTY_FUNCTION__)))
#endif
#define ascendc_assert(...) assert(__VA_ARGS__)

/// As with the vendor's compiler, this exists only in the CPU debugging mode.
/// The statements that would log a failure are dropped.
#ifdef ASCENDC_CPU_DEBUG
#define ASCENDC_ASSERT(condition, ...) assert(condition)
#else
#define ASCENDC_ASSERT(condition, ...) ((void)0)
#endif

// The log of the vendor's library, and checks that only its debug build makes.
#ifndef KERNEL_LOG
#define KERNEL_LOG(...)
#endif
#ifndef ASCENDC_DEBUG_ASSERT
#define ASCENDC_DEBUG_ASSERT(...)
#define ASCENDC_DEBUG_WARNING(...)
#endif

#endif // ASC_HEADERS_UTILS_DEBUG_ASC_ASSERT_H
