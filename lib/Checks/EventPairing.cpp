//===- EventPairing.cpp - Sets and waits that do not alternate ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A wait holds up only its own pipe, so its set may come later in the program.
// It can never be satisfied once the set, or scalar code, waits for that pipe.
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "Flags.h"

using namespace asc;
using namespace clang;

namespace {
/// A set or a wait, kept for a later report.
struct FlagUse {
  Flag Which;
  SourceLocation Loc;
  SmallVector<CallStep, 2> Chain;
  bool IsGuarded;
};

/// What happens on any path of one kernel.
struct Census {
  FlagSet Set;
  llvm::MapVector<SourceLocation, FlagUse> Waits;
};

class Pairing : public PathCheckerOf<Pairing> {
public:
  Pairing(const FunctionDecl &Root, const Chip &Target, Reporter &Diags)
      : Root(&Root), Target(&Target), Diags(&Diags) {
    if (kindOf(Root) == FunctionKind::Kernel)
      Down = FlagSet::all();
    else
      Seen->Set = FlagSet::all();
  }

  bool merge(const Pairing &Other);
  void onIntrinsic(const IntrinsicUse &Use) override;
  void onUnknownCode() override;
  void onMissingBranch() override { onUnknownCode(); }
  void onEnd() override;

private:
  void set(const FlagUse &Use);
  void wait(const FlagUse &Use);
  void reportStall(SourceLocation Blocked, Diag Why);

  const FunctionDecl *Root;
  const Chip *Target;
  Reporter *Diags;
  std::shared_ptr<Census> Seen = std::make_shared<Census>();

  /// The flags that are certainly down, and the sets of those certainly up.
  FlagSet Down;
  SmallVector<FlagUse, 0> Up;

  /// The first wait whose set is yet to come, with the pipes that cannot go on
  /// until then, and the flags that those pipes are to raise.
  std::optional<FlagUse> Early;
  PipeSet Stalled = 0;
  FlagSet Delayed;
};
} // namespace

bool Pairing::merge(const Pairing &Other) {
  size_t UpBefore = Up.size();
  llvm::erase_if(Up, [&](const FlagUse &Ours) {
    return llvm::none_of(Other.Up, [&](const FlagUse &Theirs) {
      return Ours.Which == Theirs.Which;
    });
  });
  bool Changed = Down.intersect(Other.Down) || Up.size() != UpBefore;
  if (!Early)
    return Changed;
  if (!Other.Early || !(Other.Early->Which == Early->Which)) {
    Early.reset();
    return true;
  }
  Changed |= Delayed.intersect(Other.Delayed) || (Stalled & ~Other.Stalled);
  Stalled &= Other.Stalled;
  return Changed;
}

void Pairing::reportStall(SourceLocation Blocked, Diag Why) {
  if (!Early)
    return;
  if (Diags->report(Early->Loc, Diag::err_wait_never_satisfied,
                    Early->Which.str())) {
    noteCallChain(Early->Chain, *Diags);
    if (Blocked.isValid())
      Diags->note(Blocked, Why, pipeName(Early->Which.To));
  }
  Early.reset();
}

void Pairing::set(const FlagUse &Use) {
  const Flag &F = Use.Which;
  Seen->Set.add(F);
  if (Early && Early->Which.From == F.From && Early->Which.To == F.To &&
      (Early->Which.ids() & F.ids())) {
    if (F.Id && (Stalled & bitOf(F.From)))
      reportStall(Use.Loc, Diag::note_set_is_stalled);
    Early.reset();
    Down.remove(F);
    return;
  }
  if (Early && F.Id && (Stalled & bitOf(F.From)) && Down.has(F))
    Delayed.add(F);

  const auto *Raised =
      llvm::find_if(Up, [&](const FlagUse &Set) { return Set.Which == F; });
  if (Raised != Up.end()) {
    if (!Use.IsGuarded &&
        Diags->report(Use.Loc, Diag::warn_set_twice, F.str())) {
      noteCallChain(Use.Chain, *Diags);
      Diags->note(Raised->Loc, Diag::note_earlier_set, Raised->Loc == Use.Loc);
    }
    Up.erase(Raised);
  } else if (F.Id && Down.has(F)) {
    Up.push_back(Use);
  }
  Down.remove(F);
}

void Pairing::wait(const FlagUse &Use) {
  const Flag &F = Use.Which;
  Seen->Waits.try_emplace(Use.Loc, Use);
  if (Early && F.Id && Delayed.has(F)) {
    Stalled |= bitOf(F.To);
  } else if (!Early && !Use.IsGuarded && F.Id && Down.has(F)) {
    Early = Use;
    Stalled = bitOf(F.To);
    Delayed = {};
  }
  Delayed.remove(F);
  if (Early && (Stalled & bitOf(Pipe::Scalar)))
    reportStall(Early->Loc == Use.Loc ? SourceLocation() : Use.Loc,
                Diag::note_blocked_by_wait);

  size_t UpBefore = Up.size();
  llvm::erase_if(Up, [&](const FlagUse &Set) {
    return Set.Which.From == F.From && Set.Which.To == F.To &&
           (Set.Which.ids() & F.ids());
  });
  if (F.Id && Up.size() != UpBefore)
    Down.add(F);
  else
    Down.remove(F);
}

void Pairing::onIntrinsic(const IntrinsicUse &Use) {
  Intrinsic::Effect Does = Use.Record.Does;
  if (Does == Intrinsic::SetsFlag || Does == Intrinsic::WaitsForFlag) {
    std::optional<Flag> F = Flag::of(Use);
    if (!F)
      return onUnknownCode();
    if (F->From == F->To || !hasPipes(*Target, *Root, F->From, F->To))
      return;
    FlagUse This{*F, Use.Made.location(), to_vector(Use.Via.Chain),
                 Use.Via.IsGuarded};
    Does == Intrinsic::SetsFlag ? set(This) : wait(This);
  } else if (Does == Intrinsic::ResetsPool) {
    // A TPipe keeps some of these raised for the matrix library.
    Flag Primed{Pipe::Matrix, Pipe::MTE1, std::nullopt};
    Seen->Set.add(Primed);
    Down.remove(Primed);
  } else if (Does == Intrinsic::Drains && drainedBy(Use) == Pipe::All) {
    reportStall(Use.Made.location(), Diag::note_blocked_by_wait);
  }
}

void Pairing::onUnknownCode() {
  Seen->Set = FlagSet::all();
  Down = {};
  Up.clear();
  Early.reset();
}

void Pairing::onEnd() {
  reportStall({}, Diag::note_blocked_by_wait);
  for (const FlagUse &Wait : llvm::make_second_range(Seen->Waits))
    if (!Seen->Set.hasAny(Wait.Which) &&
        Diags->report(Wait.Loc, Diag::err_wait_never_satisfied,
                      Wait.Which.str()))
      noteCallChain(Wait.Chain, *Diags);
  for (const FlagUse &Set : Up)
    if (Diags->report(Set.Loc, Diag::warn_left_set, Set.Which.str(), Root))
      noteCallChain(Set.Chain, *Diags);
}

std::unique_ptr<PathChecker>
asc::makeEventPairingCheck(const FunctionDecl &Root, const Chip &Target,
                           Reporter &Diags) {
  return std::make_unique<Pairing>(Root, Target, Diags);
}
