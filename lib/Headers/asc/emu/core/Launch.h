//===- Launch.h - Starting kernels and SIMT threads -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_LAUNCH_H
#define ASC_EMU_CORE_LAUNCH_H

#include "asc/emu/core/Types.h"

#include <type_traits>

namespace asc::emu {

struct Configuration {
  dim3 Grid;
  /// The threads of a pure SIMT block.
  dim3 Block;
  uint64_t DynamicBytes;
  void *Stream;
  /// The runtime fills this in; see setTilingKey().
  uint64_t TilingKey = 0;
};

/// The dynamic UB of a launch: a number of bytes, or `nullptr` for none. Older
/// programs have a reserved pointer in that place.
struct DynamicSize {
  template <typename T,
            typename = std::enable_if_t<std::is_convertible_v<T, uint64_t>>>
  constexpr DynamicSize(T Bytes) : Bytes(Bytes) {}
  template <typename T> constexpr DynamicSize(T *) {}
  constexpr DynamicSize(decltype(nullptr)) {}

  uint64_t Bytes = 0;
};

/// The next kernel that this host thread calls is launched with \p Config.
void pushConfiguration(const Configuration &Config);

/// Gives the running core the library's part of the workspace that
/// \p Parameter points to, and makes the parameter point to the rest.
void splitWorkspace(void *Parameter);

/// The same for an operator's kernel, whose caller may have left out the
/// library's part. The parameter stays as it is.
void assumeWorkspace(void *Parameter);

} // namespace asc::emu

#endif // ASC_EMU_CORE_LAUNCH_H
