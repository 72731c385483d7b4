//===- MissingSync.cpp - Two pipes that share bytes with no flag between --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Event ids are ignored, so that a wait orders whatever any earlier set between
// the same two pipes could have. That errs only towards silence.
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "Flags.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace asc;
using namespace clang;

/// Only so many of the latest accesses are kept.
static constexpr unsigned MaxPending = 32;

/// The register in which the vector unit leaves the result of a search.
static const Object ExtremumRegister;

namespace {
/// An access that some pipes have certainly not waited for.
struct Access {
  bool isSameAs(const Access &Other) const {
    return Site == Other.Site && Bytes.Within == Other.Bytes.Within &&
           Bytes.Begin == Other.Bytes.Begin &&
           Bytes.Length == Other.Bytes.Length &&
           Bytes.Count == Other.Bytes.Count &&
           Bytes.Stride == Other.Bytes.Stride &&
           Bytes.Writes == Other.Bytes.Writes;
  }

  const Expr *Site;
  Pipe OnPipe;
  Touch Bytes;
  /// The pipes to which a flag may have been sent since, and those that may
  /// have waited for one.
  PipeSet Sent = 0, Ordered = 0;
};

class Hazards : public PathCheckerOf<Hazards> {
public:
  Hazards(const FunctionDecl &Root, Program &P, Reporter &Diags)
      : Root(&Root), P(&P), Diags(&Diags) {
    if (kindOf(Root) == FunctionKind::Kernel)
      Unused = FlagSet::all();
  }

  bool merge(const Hazards &Other);
  void onIntrinsic(const IntrinsicUse &Use) override;
  void onOperation(const Operation &Op, const Route &Via) override;
  void onLibraryCall() override { Pending.clear(); }
  void onUnknownCode() override {
    Pending.clear();
    Unused = {};
  }

private:
  void useFlag(const Flag &F, bool Sets);
  void useExtremum(const IntrinsicUse &Use, bool Writes);
  bool needsFlag(const Access &Earlier, Pipe Later, const Touch &Bytes) const;
  void report(const Access &Earlier, const Operation &Op, const Touch &Bytes,
              const Route &Via) const;

  const FunctionDecl *Root;
  Program *P;
  Reporter *Diags;
  SmallVector<Access, 0> Pending;
  /// The flags that are certainly down, and that a fix may therefore use.
  FlagSet Unused;
  /// The pipes that may be at a wait whose set is yet to come.
  PipeSet Waiting = 0;
};
} // namespace

bool Hazards::merge(const Hazards &Other) {
  bool Changed = Unused.intersect(Other.Unused);
  Changed |= (Other.Waiting & ~Waiting) != 0;
  Waiting |= Other.Waiting;
  SmallVector<Access, 0> Common;
  for (Access Ours : Pending) {
    const auto *Theirs = llvm::find_if(
        Other.Pending, [&](const Access &A) { return A.isSameAs(Ours); });
    Changed |= Theirs == Other.Pending.end() || (Theirs->Sent & ~Ours.Sent) ||
               (Theirs->Ordered & ~Ours.Ordered);
    if (Theirs == Other.Pending.end())
      continue;
    Ours.Sent |= Theirs->Sent;
    Ours.Ordered |= Theirs->Ordered;
    Common.push_back(Ours);
  }
  Pending = std::move(Common);
  return Changed;
}

void Hazards::useFlag(const Flag &F, bool Sets) {
  PipeSet To = bitOf(F.To);
  for (Access &A : Pending) {
    if (Sets && (A.OnPipe == F.From || (A.Ordered & bitOf(F.From))))
      A.Sent |= To;
    // While scalar code waits, it issues nothing to any pipe.
    if ((A.Sent & To) && (!Sets || (Waiting & To)))
      A.Ordered |= F.To == Pipe::Scalar ? bitOf(Pipe::All) : To;
  }
  if (Sets || Unused.hasAny(F)) {
    Waiting |= Sets ? 0 : To;
    Unused.remove(F);
  } else if (F.Id && !(Waiting & To) && kindOf(*Root) == FunctionKind::Kernel) {
    Unused.add(F);
  }
}

void Hazards::useExtremum(const IntrinsicUse &Use, bool Writes) {
  Touch Bytes{&ExtremumRegister, 0};
  Bytes.Reads = !Writes;
  Bytes.Writes = Writes;
  // Of these functions, only those of the tensor API are templates.
  Bytes.ViaTensor = Use.Made.Callee->isTemplateInstantiation();
  onOperation(
      {Use.Made.Site, Use.Made.Callee, &Use.Record, Use.Record.OnPipe, {Bytes}},
      Use.Via);
}

void Hazards::onIntrinsic(const IntrinsicUse &Use) {
  switch (Use.Record.Does) {
  case Intrinsic::ReadsExtremum:
    return useExtremum(Use, /*Writes=*/false);
  case Intrinsic::SetsFlag:
  case Intrinsic::WaitsForFlag:
    if (std::optional<Flag> F = Flag::of(Use))
      return useFlag(*F, Use.Record.Does == Intrinsic::SetsFlag);
    return onUnknownCode();
  case Intrinsic::Drains:
    if (drainedBy(Use).value_or(Pipe::All) == Pipe::All)
      Pending.clear();
    return;
  case Intrinsic::ResetsPool:
    // Queues take whichever ids they like.
    return onUnknownCode();
  case Intrinsic::MayOrder:
  case Intrinsic::TakesTensor:
  case Intrinsic::DequeuesTensor:
    return Pending.clear();
  case Intrinsic::FindsExtremum:
    if (Use.constantOf("reduceType") != 0)
      useExtremum(Use, /*Writes=*/true);
    [[fallthrough]];
  default:
    if (Use.Record.Sync)
      Pending.clear();
  }
}

bool Hazards::needsFlag(const Access &Earlier, Pipe Later,
                        const Touch &Bytes) const {
  if (Earlier.OnPipe == Later || (Earlier.Ordered & bitOf(Later)) ||
      !hasPipes(*P->Opts.Target, *Root, Earlier.OnPipe, Later))
    return false;
  // Two writes matter only if the bytes are read, which is then reported. In
  // L0C a multiply's `unitFlag` can stand in for a flag.
  bool IsFlow = Earlier.Bytes.Writes && Bytes.Reads;
  bool IsOverwrite =
      Earlier.Bytes.Reads && Bytes.Writes && Earlier.OnPipe != Pipe::Scalar;
  if (!(IsFlow || IsOverwrite) || Bytes.Within->Memory == Space::Level0C)
    return false;
  bool IsAutomatic = P->Opts.AutoSync && Earlier.Bytes.ViaTensor &&
                     Bytes.ViaTensor &&
                     (Earlier.OnPipe == Pipe::Scalar || Later == Pipe::Scalar);
  return !IsAutomatic && Earlier.Bytes.meets(Bytes);
}

/// Whether \p Call is a whole statement, before which others can be put.
static bool isStatement(const Expr &Call, const FunctionDecl &FD,
                        const Program &P) {
  return llvm::any_of(P.statements(FD), [&](const Stmt *S) {
    return isa<CompoundStmt>(S) &&
           llvm::any_of(S->children(), [&](const Stmt *Child) {
             const auto *E = dyn_cast<Expr>(Child);
             return E && E->IgnoreImplicit() == &Call;
           });
  });
}

void Hazards::report(const Access &Earlier, const Operation &Op,
                     const Touch &Bytes, const Route &Via) const {
  Flag Fix{Earlier.OnPipe, Op.OnPipe, 0};
  // The last two ids are reserved.
  while (*Fix.Id != NumEventIds - 2 && !Unused.has(Fix))
    ++*Fix.Id;
  bool HasId = *Fix.Id != NumEventIds - 2;
  std::string Id = HasId ? "EVENT_ID" + llvm::utostr(*Fix.Id) : "id";
  auto Spell = [&](StringRef CName, StringRef TensorName) -> std::string {
    if (Bytes.ViaTensor || Earlier.Bytes.ViaTensor)
      return llvm::formatv("AscendC::{0}<AscendC::HardEvent::{1}_{2}>({3});",
                           TensorName, pipeName(Fix.From), pipeName(Fix.To),
                           Id);
    return llvm::formatv("{0}(PIPE_{1}, PIPE_{2}, {3});", CName,
                         pipeName(Fix.From), pipeName(Fix.To), Id);
  };
  bool IsRaw = Op.Callee && isBuiltin(*Op.Callee);
  std::string Set = Spell(IsRaw ? "set_flag" : "asc_sync_notify", "SetFlag");
  std::string Wait = Spell(IsRaw ? "wait_flag" : "asc_sync_wait", "WaitFlag");

  // A vector function cannot hold the calls; they go before its own.
  const Expr *Site = Op.Site;
  const FunctionDecl *Within = &Via.Within;
  ArrayRef<CallStep> Chain = Via.Chain;
  while (!Chain.empty() && kindOf(*Within) != FunctionKind::AICore) {
    Site = Chain.back().Made->Site;
    Within = Chain.back().Caller;
    Chain = Chain.drop_back();
  }
  FixItHint Hint;
  SourceLocation Begin = Site->getBeginLoc();
  // Of a helper's other callers nothing is known.
  if (HasId && Chain.empty() && Begin.isFileID() &&
      !Within->isTemplateInstantiation() &&
      !(Earlier.Sent & bitOf(Op.OnPipe)) && isStatement(*Site, *Within, *P)) {
    std::string Break =
        ("\n" + Lexer::getIndentationForLine(Begin, P->Ctx.getSourceManager()))
            .str();
    Hint = FixItHint::CreateInsertion(Begin, Set + Break + Wait + Break);
  }

  if (!Diags->report(
          Site->getExprLoc(), Diag::warn_missing_sync, describeAccessor(Op),
          !Earlier.Bytes.Writes,
          Bytes.Within == &ExtremumRegister ? "the result of the search"
                                            : describeObject(*Bytes.Within),
          pipeName(Op.OnPipe), pipeName(Earlier.OnPipe), Set, Wait, Hint))
    return;
  noteCallChain(Chain, *Diags);
  Diags->note(Earlier.Site->getExprLoc(), Diag::note_earlier_access,
              Earlier.Bytes.Writes, pipeName(Earlier.OnPipe));
}

/// The pipe of a copy between tensors depends on their memories, and is the
/// record's V only if both are in UB.
static bool isPipeCertain(const Operation &Op) {
  if (!Op.Record || Op.Record->Core || Op.OnPipe != Pipe::Vector)
    return true;
  return static_cast<size_t>(llvm::count_if(Op.Touches, [](const Touch &Bytes) {
           return Bytes.Within->Memory == Space::Unified;
         })) == Op.Record->Extents.size();
}

void Hazards::onOperation(const Operation &Op, const Route &Via) {
  if (Op.OnPipe == Pipe::All || !isPipeCertain(Op))
    return;
  for (const Touch &Bytes : Op.Touches)
    for (Access &Earlier : Pending)
      if (!Via.IsGuarded && needsFlag(Earlier, Op.OnPipe, Bytes)) {
        report(Earlier, Op, Bytes, Via);
        // Go on as if it were repaired, so that one fault is one report.
        for (Access &Repaired : Pending)
          if (Repaired.OnPipe == Earlier.OnPipe)
            Repaired.Ordered |= bitOf(Op.OnPipe);
      }

  for (const Touch &Bytes : Op.Touches) {
    Access New{Op.Site, Op.OnPipe, Bytes};
    llvm::erase_if(Pending, [&](const Access &A) { return A.isSameAs(New); });
    if (Pending.size() == MaxPending)
      Pending.erase(Pending.begin());
    Pending.push_back(New);
  }
}

std::unique_ptr<PathChecker> asc::makeMissingSyncCheck(const FunctionDecl &Root,
                                                       Program &P,
                                                       Reporter &Diags) {
  return std::make_unique<Hazards>(Root, P, Diags);
}
