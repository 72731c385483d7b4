//===- ControlFlow.cpp - Executes a function's blocks ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frame.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ParentMap.h"

using namespace asc;
using namespace clang;

/// A loop's iterations are run singly for about so many steps.
static constexpr uint64_t UnrolledSteps = 1500;
/// The same for a loop that has a test which cannot be decided. The second
/// iteration shows what the first has left behind.
static constexpr unsigned UnrolledIterations = 2;
/// A loop whose summary is still changing after so many passes is given up.
static constexpr unsigned MaxWidenings = 16;

Frame::Frame(Executor &Exec, const FunctionDecl &FD, Datum This,
             Datum ResultSlot)
    : Exec(Exec), Ctx(Exec.P.Ctx), FD(FD), Graph(Exec.P.graph(FD)), This(This),
      ResultSlot(ResultSlot), Pending(Graph.Blocks.size() + 1),
      Evaluated(Exec.P.statements(FD).size()) {}

std::optional<Datum> Frame::run(PathState &State, ArrayRef<Datum> Arguments) {
  Now = &State;
  for (auto [Parameter, Argument] : llvm::zip(FD.parameters(), Arguments)) {
    const Object &Place = Exec.objectOf(*Parameter);
    Locals.insert(&Place);
    initialize(Datum::startOf(Place), Parameter->getType(), Argument);
  }

  // The state of the paths that have returned follows those of the blocks.
  Pending.front() = std::move(State);
  std::optional<PathState> &Returned = Pending.back();
  if (!runBlocks(0, Graph.Blocks.size()) || !Returned ||
      llvm::any_of(llvm::drop_end(Pending),
                   [](const auto &Left) { return Left.has_value(); }))
    return std::nullopt;
  State = std::move(*Returned);
  for (const Object *Local : Locals)
    State.Memory.forget(*Local);
  return Result.value_or(Datum());
}

bool Frame::runBlocks(unsigned Begin, unsigned End) {
  for (unsigned Index = Begin; Index < End; ++Index) {
    if (unsigned LoopEnd = Graph.LoopEnds[Index]) {
      if (!runLoop(Index))
        return false;
      Index = LoopEnd - 1;
    } else if (auto State = std::exchange(Pending[Index], std::nullopt)) {
      runBlock(Index, std::move(*State));
    }
  }
  return true;
}

bool Frame::runLoop(unsigned Head) {
  const std::optional<PathState> &Entry = Pending[Head];
  if (!Entry)
    return true;
  PathState Summary = *Entry;
  Exec.Loops.push_back({Exec.Loops.empty() ? 1 : Summary.Share});
  llvm::scope_exit Leave([&] { Exec.Loops.pop_back(); });
  uint64_t Start = Exec.Steps;
  for (unsigned Widenings = 0;; ++Exec.Loops.back().Iteration) {
    Executor::Loop &Self = Exec.Loops.back();
    std::optional<PathState> State = std::exchange(Pending[Head], std::nullopt);
    if (!State)
      return true;
    if (Self.Iteration != 0 && Exec.isExhausted())
      return false;

    bool IsUnrolled =
        Self.Iteration == 0 ||
        (Exec.Steps - Start <= UnrolledSteps &&
         (!Self.HasOpenTest || Self.Iteration < UnrolledIterations));
    if (Self.IsSummary || !IsUnrolled) {
      if (!Summary.join(*State, /*Widen=*/true) && Self.IsSummary)
        return true;
      if (++Widenings == MaxWidenings)
        return false;
      Self.IsSummary = true;
      State.emplace(Summary);
    } else if (Self.Iteration == 1) {
      Summary.join(*State, /*Widen=*/true);
    }
    State->Share = Self.ShareAtEntry;
    runBlock(Head, std::move(*State));
    if (!runBlocks(Head + 1, Graph.LoopEnds[Head]))
      return false;
  }
}

void Frame::runBlock(unsigned Index, PathState State) {
  const CFGBlock &Block = *Graph.Blocks[Index];
  Now = &State;
  Exec.Steps += Block.size() + 1;
  for (const CFGElement &Element : Block) {
    if (std::optional<CFGStmt> S = Element.getAs<CFGStmt>()) {
      if (const auto *E = dyn_cast<Expr>(S->getStmt()); E && isBroken(*E)) {
        skipError(*E);
        continue;
      }
      const Call *C = Exec.P.asCall(FD, *S->getStmt());
      Datum Yielded = C ? evaluateCall(*C) : Visit(S->getStmt());
      if (const auto *E = dyn_cast<Expr>(S->getStmt()))
        Evaluated.insert_or_assign(
            E, E->isGLValue() ? Yielded : as(E->getType(), Yielded));
    } else if (auto Member = Element.getAs<CFGInitializer>()) {
      initialize(*Member->getInitializer());
    } else if (auto End = Element.getAs<CFGAutomaticObjDtor>()) {
      destroy(End->getDestructorDecl(Ctx));
    }
  }
  if (Block.hasNoReturnElement())
    return;

  if (lacksBranch(Block))
    for (const std::unique_ptr<PathChecker> &Checker : State.Checkers)
      Checker->onMissingBranch();

  SmallVector<unsigned, 2> Targets;
  for (auto [Successor, Next] : llvm::enumerate(Block.succs()))
    if (Next && canReach(Block, Successor))
      Targets.push_back(Graph.Indices[Next->getBlockID()]);
  if (Targets.empty())
    Targets.push_back(Graph.Blocks.size());
  if (Targets.size() > 1) {
    forgetTestedVariables(Block);
    for (Executor::Loop &Around : Exec.Loops)
      Around.HasOpenTest = true;
    if (!isa_and_present<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(
            Block.getTerminatorStmt()))
      State.Share /= llvm::PowerOf2Ceil(Targets.size());
  }
  for (const unsigned &Target : Targets) {
    if (std::optional<PathState> &Waiting = Pending[Target]) {
      Waiting->join(State);
      Waiting->Share =
          std::min(Waiting->Share + State.Share,
                   Exec.Loops.empty() ? 1 : Exec.Loops.back().ShareAtEntry);
    } else if (&Target == &Targets.back()) {
      return void(Waiting = std::move(State));
    } else {
      Waiting.emplace(State);
    }
  }
}

/// Whether \p S starts a chain of several `if constexpr`, all of which fail.
static bool choosesNoBranch(const Stmt *S, const ASTContext &Ctx) {
  for (unsigned Tests = 0;; ++Tests) {
    if (!S)
      return Tests > 1;
    const auto *If = dyn_cast<IfStmt>(S);
    if (!If || If->getCond() == nullptr || If->getCond()->containsErrors() ||
        If->getNondiscardedCase(Ctx) != If->getElse())
      return false;
    S = If->getElse();
  }
}

/// Whether \p S, in \p FD, is in one of several alternatives among which the
/// function chooses as it runs.
static bool isInAlternative(const Stmt *S, const FunctionDecl &FD) {
  for (ParentMap Parents(FD.getBody()); S; S = Parents.getParent(S))
    if (const auto *If = dyn_cast<IfStmt>(S);
        If ? !If->isConstexpr() && If->getElse() : isa<SwitchStmt>(S))
      return true;
  return false;
}

/// See PathChecker::onMissingBranch().
bool Frame::lacksBranch(const CFGBlock &Block) const {
  const Stmt *Test = Block.getTerminatorStmt();
  return FD.isTemplateInstantiation() && choosesNoBranch(Test, Ctx) &&
         (isInAlternative(Test, FD) ||
          llvm::any_of(Exec.Chain, [](const CallStep &Step) {
            return isInAlternative(Step.Made->Site, *Step.Caller);
          }));
}

bool Frame::canReach(const CFGBlock &From, unsigned Successor) {
  if (const auto *Switch =
          dyn_cast_or_null<SwitchStmt>(From.getTerminatorStmt())) {
    std::optional<llvm::APSInt> Chosen =
        valueOf(Switch->getCond()).absolute().constant();
    auto Matches = [&](const CFGBlock *Block) {
      const auto *Case =
          Block ? dyn_cast_or_null<CaseStmt>(Block->getLabel()) : nullptr;
      return Case &&
             (Case->caseStmtIsGNURange() || Case->getLHS()->containsErrors() ||
              llvm::APSInt::isSameValue(
                  Case->getLHS()->EvaluateKnownConstInt(Ctx), *Chosen));
    };
    // The last successor is the default.
    return !Chosen ||
           (Successor + 1 == From.succ_size()
                ? llvm::none_of(llvm::drop_end(From.succs()), Matches)
                : Matches(From.succ_begin()[Successor]));
  }
  const Expr *Condition = From.getLastCondition();
  if (!Condition || From.succ_size() != 2 || !From.getTerminatorCondition())
    return true;
  return truthOf(Condition) != (Successor == 1);
}

/// A test that we cannot decide may be just the guard that keeps a variable's
/// bad value away from an intrinsic.
void Frame::forgetTestedVariables(const CFGBlock &Block) {
  if (!isa_and_present<IfStmt, ConditionalOperator, BinaryOperator>(
          Block.getTerminatorStmt()))
    return;
  for (SmallVector<const Stmt *> Parts{Block.getLastCondition()};
       !Parts.empty();) {
    const Stmt *S = Parts.pop_back_val();
    if (!S)
      continue;
    llvm::append_range(Parts, S->children());
    if (const auto *E = dyn_cast<Expr>(S); isa<DeclRefExpr, MemberExpr>(S) &&
                                           E->isGLValue() &&
                                           E->getType()->isScalarType())
      if (Datum Address = valueOf(E); Address.isLocal())
        Now->Memory.forget(Address, sizeOf(E->getType()));
  }
}
