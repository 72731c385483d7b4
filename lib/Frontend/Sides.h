//===- Sides.h - Calls that lowering has misdirected ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_SIDES_H
#define ASC_LIB_FRONTEND_SIDES_H

namespace clang {
class Decl;
} // namespace clang

namespace asc {

/// Reports each call in \p D, of lowered source, that has found the other
/// side's overload. Lowering prevents that by renaming, but cannot rename an
/// operator, say. \p InHarness says that the source is a CPU test.
void checkSidesOfCalls(clang::Decl &D, bool InHarness);

} // namespace asc

#endif // ASC_LIB_FRONTEND_SIDES_H
