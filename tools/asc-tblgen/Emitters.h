//===- Emitters.h - The back ends of asc-tblgen -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TOOLS_ASC_TBLGEN_EMITTERS_H
#define ASC_TOOLS_ASC_TBLGEN_EMITTERS_H

#include "Records.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>

namespace asc::tblgen {

/// The contents of generated files, by relative path.
using Files = std::map<std::string, std::string>;

/// The headers that kernels include.
Files emitHeaders(llvm::ArrayRef<Intrinsic> Intrinsics);

/// The reference manual, in Markdown.
Files emitReference(llvm::ArrayRef<Intrinsic> Intrinsics);

/// The table behind asc/Intrinsics/Intrinsics.h.
void emitTable(llvm::ArrayRef<Intrinsic> Intrinsics, llvm::raw_ostream &OS);

/// The table behind asc/Intrinsics/Lowerings.h.
void emitLowerings(llvm::ArrayRef<Intrinsic> Intrinsics, llvm::raw_ostream &OS);

/// A macro call for each overload of that table, for the round-trip test.
void emitLoweredCalls(llvm::ArrayRef<Intrinsic> Intrinsics,
                      llvm::raw_ostream &OS);

/// A test that calls every overload.
void emitCalls(llvm::ArrayRef<Intrinsic> Intrinsics, llvm::raw_ostream &OS);

/// Calls for test/Sturdiness: for each emulation function, one overload each of
/// up to \p Sample of its records, which \p Seed chooses.
void emitTrials(llvm::ArrayRef<Intrinsic> Intrinsics, unsigned Seed,
                unsigned Sample, llvm::raw_ostream &OS);

/// The qualified name of everything that is emulated, one on each line.
void emitNames(llvm::ArrayRef<Intrinsic> Intrinsics, llvm::raw_ostream &OS);

/// The macro calls behind asc/Basic/Diagnostics.h.
void emitDiagnostics(const llvm::RecordKeeper &Records, llvm::raw_ostream &OS);

} // namespace asc::tblgen

#endif // ASC_TOOLS_ASC_TBLGEN_EMITTERS_H
