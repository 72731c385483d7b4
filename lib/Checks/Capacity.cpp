//===- Capacity.cpp - On-chip variables that do not fit -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "asc/Analysis/MemoryMap.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ParentMap.h"
#include "clang/Lex/Lexer.h"

using namespace asc;
using namespace clang;

namespace {
/// Adds up the buffers that a kernel certainly takes from its TPipe.
class Pool : public PathCheckerOf<Pool> {
public:
  using Totals = std::array<uint64_t, NumSpaces>;

  Pool(const FunctionDecl &Root, const Totals &Variables, Program &P,
       Reporter &Diags)
      : Root(&Root), Variables(Variables), P(&P), Diags(&Diags) {}

  bool merge(const Pool &Other) {
    auto *Differs = llvm::mismatch(Taken, Other.Taken).first;
    bool Changed = Differs != Taken.end();
    Taken.erase(Differs, Taken.end());
    return Changed;
  }
  void onIntrinsic(const IntrinsicUse &Use) override;
  void onUnknownCode() override { Taken.clear(); }

private:
  const FunctionDecl *Root;
  Totals Variables;
  Program *P;
  Reporter *Diags;
  SmallVector<std::tuple<Space, uint64_t, SourceLocation>, 0> Taken;
};
} // namespace

/// Returns the bytes that the variables take, unless they are too many. Padding
/// is left out, so the sum is never more than a launch would need.
static uint64_t checkMemory(const FunctionDecl &Kernel, const Demand &Needs,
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
  if (Limit == 0 || Total <= Limit)
    return Total;
  if (Diags.report(Kernel.getLocation(), Diag::err_capacity, &Kernel, Total,
                   describe(Memory).Name, Target.Name,
                   Needs.StartsThreads && Memory == Space::Unified, Limit))
    for (const VarDecl *VD : Variables)
      Diags.note(VD->getLocation(), Diag::note_variable_size, VD, SizeOf(VD));
  return 0;
}

/// Whether a part of \p S comes from `TILING_KEY_IS` or one of its kin.
static bool usesTilingKey(const Stmt *S, const ASTContext &Ctx) {
  if (!S)
    return false;
  const SourceManager &SM = Ctx.getSourceManager();
  for (SourceLocation Loc = S->getBeginLoc(); Loc.isMacroID();
       Loc = SM.getImmediateMacroCallerLoc(Loc))
    if (llvm::is_contained(
            {"TILING_KEY_IS", "TILING_KEY_LIST", "TILING_KEY_VAR"},
            Lexer::getImmediateMacroName(Loc, SM, Ctx.getLangOpts())))
      return true;
  return llvm::any_of(S->children(), [&](const Stmt *Child) {
    return usesTilingKey(Child, Ctx);
  });
}

/// Whether \p FD has code for several tiling keys, and \p Site is within that.
static bool isUnderOneOfSeveralKeys(const Stmt *Site, const FunctionDecl &FD,
                                    const Program &P) {
  SmallVector<const Stmt *> Tests;
  bool HasAlternative = false;
  for (const Stmt *S : P.statements(FD)) {
    const auto *If = dyn_cast<IfStmt>(S);
    const auto *Switch = dyn_cast<SwitchStmt>(S);
    if ((If && usesTilingKey(If->getCond(), P.Ctx)) ||
        (Switch && usesTilingKey(Switch->getCond(), P.Ctx))) {
      HasAlternative |= Switch || If->getElse() || !Tests.empty();
      Tests.push_back(S);
    }
  }
  for (ParentMap Parents(FD.getBody()); HasAlternative && Site;
       Site = Parents.getParent(Site))
    if (llvm::is_contained(Tests, Site))
      return true;
  return false;
}

void Pool::onIntrinsic(const IntrinsicUse &Use) {
  if (Use.Record.Does == Intrinsic::ResetsPool)
    Taken.clear();
  if (Use.Record.Does != Intrinsic::ReservesBuffers || !Use.Via.IsCertain ||
      cast<CXXMethodDecl>(Use.Made.Callee)->getParent()->getName() != "TPipe")
    return;

  Space Memory = memoryOfBuffers(Use.Made.Arguments.front()->getType());
  auto AtLeast = [&](StringRef Subject) {
    std::optional<Value> V = Use.valueOf(Subject);
    return V ? V->min().getZExtValue() : 1;
  };
  uint64_t Count = AtLeast("num");
  uint64_t Bytes = Count * llvm::alignTo(AtLeast("len"), DataBlockBytes);
  if (!isOnChip(Memory) || Bytes == 0)
    return;

  uint64_t Total = Variables[static_cast<unsigned>(Memory)] + Bytes;
  for (auto [In, Size, Loc] : Taken)
    Total += In == Memory ? Size : 0;
  // Shipped kernels let their buffers reach into the reserved end of UB.
  uint64_t Limit = P->Opts.Target->physicalSize(Memory);
  if (Total <= Limit)
    return void(Taken.emplace_back(Memory, Bytes, Use.Made.location()));

  // One source serves chips of many sizes, and the vendor's build compiles each
  // key for all of them. The host then chooses a key that fits.
  bool HostMayAvoid =
      isUnderOneOfSeveralKeys(Use.Made.Site, Use.Via.Within, *P) ||
      llvm::any_of(Use.Via.Chain, [&](const CallStep &Step) {
        return isUnderOneOfSeveralKeys(Step.Made->Site, *Step.Caller, *P);
      });
  if (Diags->report(Use.Made.location(),
                    HostMayAvoid ? Diag::warn_pool_capacity_for_key
                                 : Diag::err_pool_capacity,
                    Count > 1, Root, Total, describe(Memory).Name,
                    P->Opts.Target->Name, Limit)) {
    noteCallChain(Use.Via.Chain, *Diags);
    for (auto [In, Size, Loc] : Taken)
      if (In == Memory)
        Diags->note(Loc, Diag::note_buffers_size, Size);
  }
  Taken.clear();
}

std::unique_ptr<PathChecker>
asc::makeCapacityCheck(const FunctionDecl &Root, Program &P, Reporter &Diags) {
  Pool::Totals Variables{};
  if (kindOf(Root) == FunctionKind::Kernel) {
    Demand Needs = Demand::of(Root, P);
    for (auto [Index, Total] : llvm::enumerate(Variables))
      Total = checkMemory(Root, Needs, static_cast<Space>(Index), P, Diags);
  }
  return std::make_unique<Pool>(Root, Variables, P, Diags);
}
