//===- Capacity.cpp - On-chip variables that do not fit -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SetVector.h"

using namespace asc;
using namespace clang;

namespace {
/// What one kernel reaches within this file.
struct Demand {
  llvm::SetVector<const VarDecl *> Variables;
  bool StartsThreads = false;
};
} // namespace

static Demand demandOf(const FunctionDecl &Kernel, Program &P) {
  Demand Found;
  Found.StartsThreads = P.Opts.PureSIMT;
  llvm::SetVector<const FunctionDecl *> Functions;
  Functions.insert(&Kernel);
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to Functions.
  for (size_t Next = 0; Next != Functions.size(); ++Next) {
    const FunctionDecl &FD = *Functions[Next];
    Found.StartsThreads |= kindOf(FD) == FunctionKind::SIMTVF;
    for (const Stmt *S : P.reachableStatements(FD)) {
      const auto *Use = dyn_cast<DeclRefExpr>(S);
      const auto *VD = Use && !Use->isNonOdrUse()
                           ? dyn_cast<VarDecl>(Use->getDecl())
                           : nullptr;
      if (VD && isOnChip(memoryOf(*VD)) && !VD->getType()->isIncompleteType())
        Found.Variables.insert(VD->getCanonicalDecl());
      else if (const Call *C = P.asCall(FD, *S))
        if (const FunctionDecl *Callee = P.definitionOf(*C->Callee))
          Functions.insert(Callee);
    }
  }
  return Found;
}

/// Padding is left out, so the sum is never more than a launch would need.
static void checkMemory(const FunctionDecl &Kernel, const Demand &Needs,
                        Space Memory, Program &P, Reporter &Diags) {
  auto SizeOf = [&](const VarDecl *VD) -> uint64_t {
    return P.Ctx.getTypeSizeInChars(VD->getMostRecentDecl()->getType())
        .getQuantity();
  };
  auto Variables =
      llvm::filter_to_vector(Needs.Variables, [&](const VarDecl *VD) {
        return memoryOf(*VD) == Memory;
      });
  uint64_t Total = 0;
  for (const VarDecl *VD : Variables)
    Total = llvm::SaturatingAdd(Total, SizeOf(VD));

  const Chip &Target = *P.Opts.Target;
  uint64_t Limit =
      Target.capacity(Memory, Needs.StartsThreads, P.Opts.extraUnifiedBytes());
  // The target check reports a memory that the chip lacks altogether.
  if (Limit == 0 || Total <= Limit ||
      !Diags.report(Kernel.getLocation(), Diag::err_capacity, &Kernel, Total,
                    describe(Memory).Name, Target.Name,
                    Needs.StartsThreads && Memory == Space::Unified, Limit))
    return;
  for (const VarDecl *VD : Variables)
    Diags.note(VD->getLocation(), Diag::note_variable_size, VD, SizeOf(VD));
}

void asc::checkCapacity(Program &P, Reporter &Diags) {
  for (const FunctionDecl *FD : P.functions()) {
    if (kindOf(*FD) != FunctionKind::Kernel)
      continue;
    Demand Needs = demandOf(*FD, P);
    for (unsigned Index = 0; Index != NumSpaces; ++Index)
      checkMemory(*FD, Needs, static_cast<Space>(Index), P, Diags);
  }
}
