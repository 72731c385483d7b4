//===- Relay.h - Stands between clangd and the editor -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TOOLS_ASC_CLANGD_RELAY_H
#define ASC_TOOLS_ASC_CLANGD_RELAY_H

#include "Clangd.h"

namespace asc {

/// Passes on the messages of \p Editor, and adds to clangd's answers what only
/// our plugin knows.
std::unique_ptr<clang::clangd::Transport>
relay(std::unique_ptr<clang::clangd::Transport> Editor);

} // namespace asc

#endif // ASC_TOOLS_ASC_CLANGD_RELAY_H
