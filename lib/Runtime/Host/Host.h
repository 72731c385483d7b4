//===- Host.h - What the files of the host's API share ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_HOST_H
#define ASC_LIB_RUNTIME_HOST_HOST_H

#include "acl/acl.h"
#include "asc/Basic/Chip.h"

#include <atomic>
#include <map>
#include <mutex>
#include <string>

namespace asc::runtime {

/// Makes \p Code this thread's latest error, and returns it. The message is
/// also printed, because programs often ignore what these calls return.
aclError hostError(aclError Code, const char *Function,
                   const std::string &Message);

/// The chip that the loaded Ascend C code is built for, or null if there is
/// none.
const Chip *programChip();

/// Fails unless \p Stream is null, for the default stream, or is live.
aclError checkStream(const char *Function, aclrtStream Stream);

/// The live objects of one kind. A handle is never reused, so a stale one is
/// always found out. Handles are of no use after the program's end, so a table
/// is never destroyed.
template <typename T> class Handles {
public:
  static Handles &get() {
    static auto *Table = new Handles;
    return *Table;
  }

  void *create() {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): an opaque handle.
    return adopt(reinterpret_cast<void *>(++Count * 16));
  }

  void *adopt(void *Handle) {
    std::scoped_lock Lock(Mutex);
    return Live.try_emplace(Handle).first->first;
  }

  bool destroy(void *Handle) {
    std::scoped_lock Lock(Mutex);
    return Live.erase(Handle) != 0;
  }

  T *find(void *Handle) {
    std::scoped_lock Lock(Mutex);
    auto Found = Live.find(Handle);
    return Found == Live.end() ? nullptr : &Found->second;
  }

private:
  std::mutex Mutex;
  std::map<void *, T> Live;
  std::atomic<uintptr_t> Count{0};
};

/// Stores \p Value through \p Result, which must not be null.
template <typename T, typename U>
aclError answer(const char *Function, T *Result, U Value) {
  if (!Result)
    return hostError(ACL_ERROR_INVALID_PARAM, Function,
                     "the pointer for its result is null");
  *Result = Value;
  return ACL_SUCCESS;
}

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_HOST_H
