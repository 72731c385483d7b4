//===- PlainCompile.h - Compiles C++, and notes what it reads ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_PLAINCOMPILE_H
#define ASC_LIB_DRIVER_PLAINCOMPILE_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace asc {

class CachedObject;
class WatchedFileSystem;

/// Makes the object file of a \p Job that is no Ascend C, as Clang would, and
/// keeps it in \p Cached if that is not null. With \p WeakReferences, the
/// object can be loaded without what it refers to.
bool compilePlain(const clang::CompilerInvocation &Job,
                  const llvm::IntrusiveRefCntPtr<WatchedFileSystem> &Files,
                  CachedObject *Cached, bool WeakReferences);

} // namespace asc

#endif // ASC_LIB_DRIVER_PLAINCOMPILE_H
