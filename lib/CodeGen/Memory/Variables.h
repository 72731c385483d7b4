//===- Variables.h - The static variables of device code --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A launch, not the compiler, decides where each on-chip variable lives: only
// then is it known which of them one kernel reaches, across files.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_MEMORY_VARIABLES_H
#define ASC_LIB_CODEGEN_MEMORY_VARIABLES_H

#include "DeviceCode.h"
#include "Emitter.h"

namespace asc {

class Variables {
public:
  Variables(const DeviceCode &Code, Emitter &Emit, const Options &Opts);

  /// The abi::Image that lists what \p R reaches.
  llvm::GlobalVariable *emitImage(const Root &R);

  /// Makes device code find each on-chip variable through its abi::Variable.
  void placeOnChip(bool WithTags);

private:
  llvm::GlobalVariable *descriptorOf(llvm::GlobalVariable &GV);

  const DeviceCode &Code;
  Emitter &Emit;
  const Options &Opts;
  llvm::StringMap<llvm::WeakVH> Descriptors;
};

} // namespace asc

#endif // ASC_LIB_CODEGEN_MEMORY_VARIABLES_H
