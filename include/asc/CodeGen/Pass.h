//===- Pass.h - Turns device functions into emulated ones -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_CODEGEN_PASS_H
#define ASC_CODEGEN_PASS_H

#include "asc/Basic/Options.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/Utils/Instrumentation.h"

namespace asc {

/// The unoptimised modules of the cube and vector views, indexed by CoreKind.
/// Both are null where one view serves all.
using CoreModules = std::array<std::unique_ptr<llvm::Module>, 2>;

/// What `--coverage` asks for.
struct CoverageRequest {
  std::string NotesFile, DataFile;
  llvm::GCOVOptions Options;
};

/// Runs first in the pipeline, on the module of lowered source. It gives device
/// code its own copy of every function that it reaches, points that copy at the
/// emulated core's memories, and makes each kernel a stub that launches it.
class EmulationPass : public llvm::PassInfoMixin<EmulationPass> {
public:
  /// \p Wide adds a variant of the device code for CPUs with AVX2.
  EmulationPass(Options Opts, CoreModules &Cores, bool Wide,
                std::optional<CoverageRequest> Coverage)
      : Opts(std::move(Opts)), Cores(Cores), Wide(Wide),
        Coverage(std::move(Coverage)) {}

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);

  static bool isRequired() { return true; }

private:
  Options Opts;
  CoreModules &Cores;
  bool Wide;
  std::optional<CoverageRequest> Coverage;
};

/// Runs before the vectoriser, and spares most SIMT threads their test of
/// whether they have any work.
class GuardPass : public llvm::PassInfoMixin<GuardPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
};

/// Runs last. LLVM 22 crashes on a conversion from `bfloat16_t` to AArch64's
/// `long double`, so this makes it go through a float.
class WidenBFloat16Pass : public llvm::PassInfoMixin<WidenBFloat16Pass> {
public:
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);

  static bool isRequired() { return true; }
};

} // namespace asc

#endif // ASC_CODEGEN_PASS_H
