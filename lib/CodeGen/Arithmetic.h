//===- Arithmetic.h - Shows scalar arithmetic to observers ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_ARITHMETIC_H
#define ASC_LIB_CODEGEN_ARITHMETIC_H

#include "Emitter.h"

namespace asc {

/// Lets the runtime see each floating-point operation of \p F, if it asks to.
/// It is not shown a call of a function that \p IsLeftOut: one whose own
/// operations it sees, or one that passes values between threads.
void showArithmetic(llvm::Function &F, Emitter &Emit,
                    llvm::function_ref<bool(llvm::Function &)> IsLeftOut);

/// Makes \p M never show its arithmetic, so that it need not ask.
void hideArithmetic(llvm::Module &M);

/// The type of all the numbers in a \p T.
abi::FloatType floatTypeOf(const llvm::Type &T);

} // namespace asc

#endif // ASC_LIB_CODEGEN_ARITHMETIC_H
