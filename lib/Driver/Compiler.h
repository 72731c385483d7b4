//===- Compiler.h - Compiles one Ascend C file ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_COMPILER_H
#define ASC_LIB_DRIVER_COMPILER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace asc {

struct VendorSource;

// What our compiler takes besides the arguments of `clang -cc1`.
/// Makes a job with `-E` write lowered source instead.
inline constexpr llvm::StringLiteral EmitSourceFlag = "--asc-emit-source";
/// Only checks, for a file that the vendor's compiler is about to get.
inline constexpr llvm::StringLiteral ForVendorFlag = "--asc-for-vendor";
/// Each is followed by `D` or `U`, and then by the value of that flag.
inline constexpr llvm::StringLiteral DeviceMacroFlag = "--asc-device-macro=";
inline constexpr llvm::StringLiteral HostMacroFlag = "--asc-host-macro=";
/// Compiles plain C++.
inline constexpr llvm::StringLiteral PlainFlag = "--asc-plain";
/// These are the user's flags of the same names.
inline constexpr llvm::StringLiteral LaunchersFlag = "-fasc-launchers";
inline constexpr llvm::StringLiteral CacheObjectsFlag = "-fasc-cache-objects";
inline constexpr llvm::StringLiteral CoverageFlag = "-fasc-coverage-dir=";
inline constexpr llvm::StringLiteral DescribeFlag = "-fasc-describe-kernels=";
inline constexpr llvm::StringLiteral ListInputsFlag = "-fasc-list-inputs=";
inline constexpr llvm::StringLiteral WeakReferencesFlag =
    "-fasc-weak-references";
inline constexpr llvm::StringLiteral InstantiateFlag = "-fasc-instantiate=";
/// Followed by a value of `--tiling-header`.
inline constexpr llvm::StringLiteral TilingHeaderFlag = "--asc-tiling-header=";

/// Our counterpart of `clang -cc1`: checks the one input that \p Args name,
/// lowers it, and compiles the result. Returns the exit status. For the vendor,
/// \p WithBuiltins asks for the input with its calls lowered to builtins.
int runCompiler(llvm::StringRef Program, llvm::ArrayRef<const char *> Args,
                VendorSource *WithBuiltins = nullptr);

/// Replaces the file at once, or leaves it as it was. `-` is standard output.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

} // namespace asc

#endif // ASC_LIB_DRIVER_COMPILER_H
