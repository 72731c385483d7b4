//===- Annotations.h - The marks that keywords leave on functions ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The keywords in lib/Headers/asc/prelude.h expand to `annotate` attributes
// with these names, which survive template instantiation and reach LLVM IR.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BASIC_ANNOTATIONS_H
#define ASC_BASIC_ANNOTATIONS_H

#include "llvm/ADT/StringRef.h"

namespace asc::annotation {

inline constexpr llvm::StringLiteral Prefix = "asc.";

inline constexpr llvm::StringLiteral Kernel = "asc.kernel";
inline constexpr llvm::StringLiteral AICore = "asc.aicore";
inline constexpr llvm::StringLiteral Host = "asc.host";
inline constexpr llvm::StringLiteral SIMDVF = "asc.simd_vf";
inline constexpr llvm::StringLiteral SIMDCallee = "asc.simd_callee";
inline constexpr llvm::StringLiteral SIMTVF = "asc.simt_vf";
inline constexpr llvm::StringLiteral SIMTCallee = "asc.simt_callee";
inline constexpr llvm::StringLiteral Callee = "asc.callee";
inline constexpr llvm::StringLiteral AICPU = "asc.aicpu";
/// A plain function that a kernel may call, because the file is a CPU test.
inline constexpr llvm::StringLiteral HarnessHelper = "asc.harness_helper";
/// The parameter of a kernel that is marked `__kfc_workspace__`.
inline constexpr llvm::StringLiteral Workspace = "asc.workspace";
/// On a function, or on a class for all its members. Argument: the reason.
inline constexpr llvm::StringLiteral NotEmulated = "asc.not_emulated";
/// On an unavailable name of the library: its first use is the last error
/// shown.
inline constexpr llvm::StringLiteral Absent = "asc.absent";

/// Arguments: the cube cores and the vector cores of a block.
inline constexpr llvm::StringLiteral Cores = "asc.cores";
/// Arguments: the same, and the tiling key for which they hold.
inline constexpr llvm::StringLiteral KeyedCores = "asc.keyed_cores";
/// On the instance of a kernel template that `-DTILING_KEY_VAR` chooses. Its
/// template arguments follow, as source text.
inline constexpr llvm::StringLiteral KeyedInstancePrefix = "asc.instance.";
/// Argument: an on-chip Space in which its callers have a tensor.
inline constexpr llvm::StringLiteral UsesMemory = "asc.uses_memory";
inline constexpr llvm::StringLiteral LaunchBounds = "asc.launch_bounds";
inline constexpr llvm::StringLiteral MaxRegisters = "asc.maxnreg";

/// A function of our headers that user code calls.
inline constexpr llvm::StringLiteral API = "asc.api";
/// An API function that counts as part of its caller.
inline constexpr llvm::StringLiteral InlineAPI = "asc.inline-api";
/// The function that tells the device's copy of its caller from the host's.
inline constexpr llvm::StringLiteral IsDevice = "asc.is_device";
/// Followed by the name of a record in the intrinsic table. Implies API.
inline constexpr llvm::StringLiteral IntrinsicPrefix = "asc.intrinsic.";

/// The section of a pure SIMT `__ubuf__` variable, whose type is unqualified.
inline constexpr llvm::StringLiteral UnifiedSection = "asc.ubuf";
/// The section of a `__BLOCK_LOCAL__` variable.
inline constexpr llvm::StringLiteral CoreSection = "asc.core";
/// A pure SIMT `__gm__` variable, whose type is unqualified too.
inline constexpr llvm::StringLiteral GlobalVariable = "asc.global_variable";
/// The built-in variables of a core, such as `block_idx`, and of a SIMT thread.
inline constexpr llvm::StringLiteral CoreVariable = "asc.core_variable";
inline constexpr llvm::StringLiteral ThreadVariable = "asc.thread_variable";

} // namespace asc::annotation

#endif // ASC_BASIC_ANNOTATIONS_H
