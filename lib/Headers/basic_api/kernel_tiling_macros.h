//===- kernel_tiling_macros.h - How a kernel reads its tiling ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The vendor's operator build generates most of these for each operator, so a
// test harness may bring its own. Kernels use them with and without a
// semicolon.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_TILING_MACROS_H
#define ASC_HEADERS_BASIC_API_KERNEL_TILING_MACROS_H

#include "asc/emu/ops/scalar/Tiling.h"

#include <type_traits>

/// `ASCENDC_TPL_SEL` declares a better match for the argument 0. The keys that
/// exist are then those that it selects, whichever the kernel tests.
constexpr std::false_type __asc_has_selection(long);

// `-DTILING_KEY_VAR=N` compiles one key, as the vendor's build does.
#ifndef TILING_KEY_VAR
#define TILING_KEY_VAR (::asc::emu::tilingKey())
#define __ASC_CHOOSES_KEY                                                      \
  ::asc::emu::choosesKey<!decltype(__asc_has_selection(0))::value>
#define TILING_KEY_IS(key) (__ASC_CHOOSES_KEY(key))
#define TILING_KEY_LIST(...) (__ASC_CHOOSES_KEY(__VA_ARGS__))
#define KERNEL_TASK_TYPE(key, value) ::asc::emu::declareKeyedType<key, value>();
#else
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(...)                                                   \
  (::asc::emu::tilingKeyIs(TILING_KEY_VAR, __VA_ARGS__))
#define KERNEL_TASK_TYPE(key, value)                                           \
  ::asc::emu::declareChosenType<TILING_KEY_IS(key), key, value>();
#endif

// In an operator project the driver defines this, for every scope.
#ifndef __ASC_TILING_STRUCT
#define __ASC_TILING_STRUCT __asc_default_tiling
#endif

#define REGISTER_TILING_DEFAULT(type)                                          \
  using __asc_default_tiling [[maybe_unused]] = type;
// These only tell the vendor's framework how large a buffer to pass.
#define REGISTER_TILING_FOR_TILINGKEY(expression, type)                        \
  static_assert(sizeof(type) != 0);
#define REGISTER_NONE_TILING

#ifndef GET_TILING_DATA
#define GET_TILING_DATA(name, tiling)                                          \
  __ASC_TILING_STRUCT name;                                                    \
  ::asc::emu::readTiling("GET_TILING_DATA", name, tiling);
#endif

#ifndef GET_TILING_DATA_WITH_STRUCT
#define GET_TILING_DATA_WITH_STRUCT(type, name, tiling)                        \
  type name;                                                                   \
  ::asc::emu::readTiling("GET_TILING_DATA_WITH_STRUCT", name, tiling);
#endif

#ifndef GET_TILING_DATA_MEMBER
#define GET_TILING_DATA_MEMBER(type, member, name, tiling)                     \
  decltype(static_cast<type *>(nullptr)->member) name;                         \
  ::asc::emu::readTiling("GET_TILING_DATA_MEMBER", name, tiling,               \
                         __builtin_offsetof(type, member));
#endif

#ifndef GET_TILING_DATA_PTR_WITH_STRUCT
#define __tiling_data_ptr__ __gm__
#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, tiling)                    \
  __gm__ type *name = (__gm__ type *)(tiling);

#define COPY_TILING_WITH_STRUCT(type, source, name)                            \
  type __asc_copy_##name;                                                      \
  ::asc::emu::readTiling("COPY_TILING_WITH_STRUCT", __asc_copy_##name,         \
                         source);                                              \
  auto *name = &__asc_copy_##name;

#define COPY_TILING_WITH_ARRAY(type, count, source, name)                      \
  type __asc_copy_##name[count];                                               \
  ::asc::emu::readTiling("COPY_TILING_WITH_ARRAY", __asc_copy_##name, source); \
  auto *name = &__asc_copy_##name;
#endif

#endif // ASC_HEADERS_BASIC_API_KERNEL_TILING_MACROS_H
