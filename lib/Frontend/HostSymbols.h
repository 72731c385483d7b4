//===- HostSymbols.h - Symbols that plain C++ can link to -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_HOSTSYMBOLS_H
#define ASC_LIB_FRONTEND_HOSTSYMBOLS_H

namespace clang {
class Decl;
} // namespace clang

namespace asc {

/// Gives each host function in \p D the symbol that it would have without the
/// address spaces in its parameters. That is what a `.cpp` file calls it.
/// Likewise a function with the RenamedMark gets that of its old name.
void assignHostSymbols(clang::Decl &D);

} // namespace asc

#endif // ASC_LIB_FRONTEND_HOSTSYMBOLS_H
