//===- StackBuffer.cpp - PopStackBuffer while its result is in use --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// PopStackBuffer reserves nothing, so a second call hands out the same bytes.
// This follows each popped tensor through copies, slices, members and calls,
// and reports one that is used after a call which can pop again.
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>

using namespace asc;
using namespace clang;

static constexpr unsigned MaxCallDepth = 256;
static constexpr unsigned MaxEntryStates = 32;

namespace {
/// What is known of a variable that refers to popped memory on every path.
struct Holder {
  const Call *Pop;
  /// A later call that can pop again, on some path.
  const Call *Clobber = nullptr;

  bool operator==(const Holder &Other) const {
    return Pop == Other.Pop && Clobber == Other.Clobber;
  }
};

/// Keyed by local variable, parameter, or member of `*this`.
using Holders = std::map<const ValueDecl *, Holder>;

struct Outcome {
  Holders AtExit;
  std::optional<Holder> Returned;
};

class Analysis {
public:
  Analysis(Program &P, Reporter &Diags);

  void run();

private:
  class Frame;

  const Outcome &analyse(const FunctionDecl &FD, const Holders &AtEntry);
  bool pops(const Call &C) const;
  void report(const Holder &Stale, const Call &Use);

  Program &P;
  Reporter &Diags;
  /// For each function that can pop, its call that is nearest to doing so.
  llvm::DenseMap<const FunctionDecl *, const Call *> PopsThrough;
  std::map<const FunctionDecl *, std::deque<std::pair<Holders, Outcome>>>
      Outcomes;
  unsigned Depth = 0;
};

/// The analysis of one call of one function.
class Analysis::Frame {
public:
  Frame(Analysis &Parent, const FunctionDecl &FD)
      : Parent(Parent), P(Parent.P), FD(FD) {}

  Outcome run(const Holders &AtEntry);

private:
  std::optional<Holder> holderOf(const Expr *E) const;
  void assign(const ValueDecl *Variable, std::optional<Holder> To);
  void clobber(const Call &C);
  void execute(const Stmt &S);
  void callUserFunction(const Call &C, const FunctionDecl &Callee);
  void callLibrary(const Call &C);
  void useOperands(const Call &C);

  Analysis &Parent;
  Program &P;
  const FunctionDecl &FD;
  Holders Live;
  llvm::DenseMap<const Expr *, std::optional<Holder>> Results;
  Outcome Found;
  /// The uses of clobbered memory that the latest pass has met.
  std::vector<std::pair<Holder, const Call *>> Faults;
};
} // namespace

static const ValueDecl *variableOf(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    return Reference->getDecl();
  const auto *Member = dyn_cast<MemberExpr>(E);
  return Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
             ? Member->getMemberDecl()
             : nullptr;
}

std::optional<Holder> Analysis::Frame::holderOf(const Expr *E) const {
  if (!E)
    return std::nullopt;
  E = E->IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit();
  if (auto Known = Live.find(variableOf(E)); Known != Live.end())
    return Known->second;
  return Results.lookup(E);
}

void Analysis::Frame::assign(const ValueDecl *Variable,
                             std::optional<Holder> To) {
  if (Variable && To)
    Live.insert_or_assign(Variable, *To);
  else
    Live.erase(Variable);
}

void Analysis::Frame::clobber(const Call &C) {
  if (Parent.pops(C))
    for (Holder &H : llvm::make_second_range(Live))
      if (!H.Clobber)
        H.Clobber = &C;
}

void Analysis::Frame::callUserFunction(const Call &C,
                                       const FunctionDecl &Callee) {
  Holders Passed;
  for (const auto &[Variable, H] : Live)
    if ((isa<FieldDecl>(Variable) && C.Object) || isLambdaCallOperator(&Callee))
      Passed.emplace(Variable, H);
  for (auto [Parameter, Argument] : llvm::zip(Callee.parameters(), C.Arguments))
    if (std::optional<Holder> H = holderOf(Argument))
      Passed.emplace(Parameter, *H);
  if (Passed.empty() && !Parent.pops(C))
    return;

  const Outcome &Result = Parent.analyse(Callee, Passed);
  auto AtExit = [&](const ValueDecl *Variable) -> std::optional<Holder> {
    auto Known = Result.AtExit.find(Variable);
    return Known == Result.AtExit.end() ? std::nullopt
                                        : std::optional(Known->second);
  };
  clobber(C);
  for (const auto &Entry :
       llvm::concat<const Holders::value_type>(Passed, Result.AtExit))
    if (isa<FieldDecl>(Entry.first))
      assign(Entry.first, AtExit(Entry.first));
  for (auto [Parameter, Argument] : llvm::zip(Callee.parameters(), C.Arguments))
    if (isMutableReference(Parameter->getType()))
      assign(variableOf(Argument), AtExit(Parameter));
  Results[C.Site] = Result.Returned;
}

void Analysis::Frame::useOperands(const Call &C) {
  for (const Expr *Operand :
       llvm::concat<const Expr *const>(ArrayRef(C.Object), C.Arguments))
    if (std::optional<Holder> H = holderOf(Operand); H && H->Clobber)
      Faults.emplace_back(*H, &C);
}

void Analysis::Frame::callLibrary(const Call &C) {
  const Expr *Source = C.Arguments.empty() ? nullptr : C.Arguments.front();
  if (Parent.pops(C)) {
    clobber(C);
    // The library's other functions give the memory back when they return.
    if (C.Callee->getName() == "PopStackBuffer")
      assign(variableOf(Source), Holder{&C});
    else
      useOperands(C);
  } else if (C.Object && C.Callee->getOverloadedOperator() == OO_Equal) {
    assign(variableOf(C.Object), holderOf(Source));
  } else if (isTensor(C.Site->getType())) {
    // A copy, a slice or a reinterpretation touches no data.
    Results[C.Site] = holderOf(C.Object ? C.Object : Source);
  } else {
    useOperands(C);
  }
}

void Analysis::Frame::execute(const Stmt &S) {
  if (const Call *C = P.asCall(FD, S)) {
    if (const FunctionDecl *Callee = P.definitionOf(*C->Callee))
      callUserFunction(*C, *Callee);
    else
      callLibrary(*C);
  } else if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
    if (const auto *Variable = dyn_cast<VarDecl>(Declaration->getSingleDecl()))
      assign(Variable, holderOf(Variable->getInit()));
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
    Found.Returned = holderOf(Return->getRetValue());
  }
}

/// Keeps in \p Into what \p From has too, and says if that changed it.
static bool merge(Holders &Into, const Holders &From) {
  Holders Common;
  for (auto [Variable, H] : Into)
    if (auto Other = From.find(Variable); Other != From.end())
      Common.emplace(Variable,
                     H.Clobber || !Other->second.Clobber ? H : Other->second);
  return std::exchange(Into, Common) != Common;
}

Outcome Analysis::Frame::run(const Holders &AtEntry) {
  ArrayRef<const CFGBlock *> Blocks = P.blocks(FD);
  if (Blocks.empty())
    return {};
  llvm::DenseMap<const CFGBlock *, Holders> Entries{{Blocks.front(), AtEntry}};
  for (bool Changed = true; std::exchange(Changed, false);) {
    Faults.clear();
    for (const CFGBlock *Block : Blocks) {
      Live = Entries[Block];
      for (const CFGElement &Element : *Block)
        if (std::optional<CFGStmt> S = Element.getAs<CFGStmt>())
          execute(*S->getStmt());
      if (Block->succ_empty())
        Found.AtExit = Live;
      for (const CFGBlock *Next : Block->succs())
        if (Next)
          Changed |= merge(Entries.try_emplace(Next, Live).first->second, Live);
    }
  }
  for (const auto &[Stale, Use] : Faults)
    Parent.report(Stale, *Use);
  return Found;
}

Analysis::Analysis(Program &P, Reporter &Diags) : P(P), Diags(Diags) {
  // Breadth first from the calls that pop, up through their callers.
  llvm::DenseMap<const FunctionDecl *, SmallVector<CallStep>> Callers;
  std::vector<CallStep> Reached;
  auto IsDirect = [&](const Call &C) {
    return !P.definitionOf(*C.Callee) && pops(C);
  };
  if (llvm::none_of(P.functions(), [&](const FunctionDecl *FD) {
        return llvm::any_of(P.calls(*FD), IsDirect);
      }))
    return;

  for (const FunctionDecl *FD : P.functions())
    for (const Call *C : P.reachableCalls(*FD)) {
      if (IsDirect(*C))
        Reached.push_back({FD, C});
      else
        Callers[P.definitionOf(*C->Callee)].push_back({FD, C});
    }
  for (size_t Next = 0; Next != Reached.size(); ++Next)
    if (CallStep Step = Reached[Next];
        PopsThrough.try_emplace(Step.Caller, Step.Made).second)
      llvm::append_range(Reached, Callers[Step.Caller]);
}

bool Analysis::pops(const Call &C) const {
  const Intrinsic *Record = P.intrinsic(C);
  return Record ? Record->PopsStackBuffer
                : PopsThrough.contains(P.definitionOf(*C.Callee));
}

const Outcome &Analysis::analyse(const FunctionDecl &FD,
                                 const Holders &AtEntry) {
  auto &Known = Outcomes[&FD];
  for (const auto &[Entry, Result] : Known)
    if (Entry == AtEntry)
      return Result;
  static const Outcome Unknown;
  if (Depth == MaxCallDepth || Known.size() == MaxEntryStates)
    return Unknown;

  Outcome &Result = Known.emplace_back(AtEntry, Outcome()).second;
  llvm::SaveAndRestore Nested(Depth, Depth + 1);
  Result = Frame(*this, FD).run(AtEntry);
  return Result;
}

void Analysis::report(const Holder &Stale, const Call &Use) {
  const Call *Step = Stale.Clobber;
  const FunctionDecl *Callee = P.definitionOf(*Step->Callee);
  if (!Diags.report(Step->location(), Diag::err_nested_pop,
                    Step->Callee->getDeclName(), Callee != nullptr))
    return;
  for (; Callee; Callee = P.definitionOf(*Step->Callee)) {
    Step = PopsThrough.lookup(Callee);
    Diags.note(Step->location(), Diag::note_pop_in_callee, Callee,
               Step->Callee->getDeclName());
  }
  Diags.note(Stale.Pop->location(), Diag::note_first_pop);
  Diags.note(Use.location(), Diag::note_used_after_pop);
}

void Analysis::run() {
  for (const FunctionDecl *FD : P.functions())
    if (PopsThrough.contains(FD))
      analyse(*FD, {});
}

void asc::checkStackBuffer(Program &P, Reporter &Diags) {
  Analysis(P, Diags).run();
}
