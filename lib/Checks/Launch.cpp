//===- Launch.cpp - Blocks and threads that the chip cannot start ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace asc;
using namespace clang;

using Numbers = SmallVector<int64_t, 2>;

static Numbers argumentsOf(const AnnotateAttr *Keyword, const ASTContext &Ctx) {
  Numbers Values;
  if (Keyword)
    for (const Expr *Argument : Keyword->args())
      if (Expr::EvalResult Result;
          !Argument->isValueDependent() && Argument->EvaluateAsInt(Result, Ctx))
        Values.push_back(Result.Val.getInt().tryExtValue().value_or(INT64_MAX));
  return Values;
}

static std::optional<int64_t> argumentOf(const FunctionDecl &FD,
                                         StringRef Keyword) {
  Numbers Values = argumentsOf(findAnnotation(FD, Keyword), FD.getASTContext());
  return Values.empty() ? std::nullopt : std::optional(Values.front());
}

bool asc::mayRunOn(const FunctionDecl &FD, CoreKind Kind) {
  Numbers Cores =
      argumentsOf(findAnnotation(FD, annotation::Cores), FD.getASTContext());
  return Cores.size() != 2 || Cores[static_cast<unsigned>(Kind)] != 0;
}

static void checkKeywords(const FunctionDecl &FD, Reporter &Diags) {
  SourceLocation Loc = FD.getLocation();
  Numbers First;
  for (const auto *Keyword : FD.specific_attrs<AnnotateAttr>()) {
    Numbers Cores = argumentsOf(Keyword, FD.getASTContext());
    if (Keyword->getAnnotation() != annotation::Cores || Cores.size() != 2)
      continue;
    if (!llvm::is_contained({Numbers{1, 0}, {0, 1}, {1, 1}, {1, 2}}, Cores))
      Diags.report(Loc, Diag::err_block_cores, Cores[0], Cores[1]);
    else if (First.empty())
      First = Cores;
    else if (First != Cores)
      Diags.report(Loc, Diag::err_keywords_conflict, &FD, 0);
  }

  std::optional<int64_t> Threads = argumentOf(FD, annotation::LaunchBounds);
  std::optional<int64_t> Registers = argumentOf(FD, annotation::MaxRegisters);
  if (Threads && Registers)
    Diags.report(Loc, Diag::err_keywords_conflict, &FD, 1);
  else if (Threads && (*Threads < 1 || *Threads > MaxThreadsPerBlock))
    Diags.report(Loc, Diag::err_keyword_range, "__launch_bounds__", *Threads,
                 MaxThreadsPerBlock);
  else if (Registers && (*Registers < 1 || *Registers > MaxRegistersPerThread))
    Diags.report(Loc, Diag::err_keyword_range, "__maxnreg__", *Registers,
                 MaxRegistersPerThread);
}

/// The value of an integer, or the volume of a `dim3`, if it is constant.
static std::optional<uint64_t> countOf(const Expr &E, const ASTContext &Ctx) {
  Expr::EvalResult Result;
  if (E.isValueDependent() || !E.EvaluateAsRValue(Result, Ctx))
    return std::nullopt;
  if (Result.Val.isInt())
    return Result.Val.getInt().getZExtValue();
  uint64_t Volume = 1;
  for (unsigned Field = 0; Field != Result.Val.getStructNumFields(); ++Field)
    Volume = llvm::SaturatingMultiply(
        Volume, Result.Val.getStructField(Field).getInt().getZExtValue());
  return Volume;
}

static void checkCount(const Expr &E, uint64_t Limit, Diag Kind,
                       const FunctionDecl &Started, Reporter &Diags) {
  std::optional<uint64_t> Count = countOf(E, Started.getASTContext());
  if (Count && (*Count == 0 || *Count > Limit))
    Diags.report(E.getBeginLoc(), Kind, &Started, *Count, Limit);
}

static void checkThreads(const Expr &E, const FunctionDecl &Started,
                         Reporter &Diags) {
  // Where this file has no definition, the bounds may stand only on that.
  const FunctionDecl *Definition = Started.getDefinition();
  int64_t Bound = Definition ? DefaultThreadBound : MaxThreadsPerBlock;
  const FunctionDecl &Marked = Definition ? *Definition : Started;
  if (std::optional<int64_t> Registers =
          argumentOf(Marked, annotation::MaxRegisters))
    Bound = threadsWithRegisters(*Registers);
  checkCount(E, argumentOf(Marked, annotation::LaunchBounds).value_or(Bound),
             Diag::err_thread_count, Started, Diags);
}

static void checkGuards(const Call &Launch, const SourceManager &SM,
                        Reporter &Diags) {
  auto [Guard, Macro] = findDeviceOnlyGuard(Launch.location(), SM);
  if (Guard.isValid() &&
      Diags.report(Launch.location(), Diag::warn_launch_dropped, Launch.Callee,
                   Macro))
    Diags.note(Guard, Diag::note_guard, Macro);
}

void asc::checkLaunch(Program &P, Reporter &Diags) {
  for (const FunctionDecl *FD : P.functions()) {
    checkKeywords(*FD, Diags);
    if (llvm::none_of(P.calls(*FD), [](const Call &C) {
          return C.ThroughVFCall || isa<CUDAKernelCallExpr>(C.Site);
        }))
      continue;
    for (const Call *Reached : P.reachableCalls(*FD)) {
      const Call &C = *Reached;
      if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(C.Site)) {
        checkGuards(C, P.Ctx.getSourceManager(), Diags);
        const CallExpr &Config = *Launch->getConfig();
        checkCount(*Config.getArg(0), MaxBlocksPerLaunch, Diag::err_block_count,
                   *C.Callee, Diags);
        if (P.Opts.PureSIMT)
          checkThreads(*Config.getArg(1), *C.Callee, Diags);
      } else if (const auto *Start = dyn_cast<CallExpr>(C.Site);
                 C.ThroughVFCall && Start->getNumArgs() > C.Arguments.size()) {
        checkThreads(*Start->getArg(0), *C.Callee, Diags);
      }
    }
  }
}
