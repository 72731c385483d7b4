//===- Program.h - The user's part of a translation unit --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ANALYSIS_PROGRAM_H
#define ASC_ANALYSIS_PROGRAM_H

#include "asc/Analysis/Call.h"
#include "asc/Basic/Options.h"
#include "clang/Analysis/CFG.h"
#include "llvm/ADT/MapVector.h"

namespace asc {

struct Intrinsic;

/// The functions and variables that the checks look at: those outside system
/// headers, with each template replaced by its instantiations. In the host's
/// view, device code is left out, since the other views cover it.
class Program {
public:
  Program(clang::ASTContext &Ctx, const Options &Opts);

  /// Definitions, in the order of the source. Lambdas are functions too.
  llvm::ArrayRef<const clang::FunctionDecl *> functions() const {
    return Functions;
  }
  llvm::ArrayRef<const clang::VarDecl *> variables() const { return Variables; }

  /// The user's definition of \p FD, or null.
  const clang::FunctionDecl *definitionOf(const clang::FunctionDecl &FD) const;

  /// The same, or else the definition of a function that is implicit or
  /// constexpr. The members below work on those too.
  const clang::FunctionDecl *bodyOf(const clang::FunctionDecl &FD);

  /// Everything in \p FD that can be evaluated, parents before children.
  llvm::ArrayRef<const clang::Stmt *>
  statements(const clang::FunctionDecl &FD) const {
    return info(FD).Statements;
  }

  /// The calls among them, in the same order.
  auto calls(const clang::FunctionDecl &FD) const {
    return llvm::make_second_range(info(FD).Calls);
  }

  /// \p S as a call, or null. \p S is a statement of \p FD.
  const Call *asCall(const clang::FunctionDecl &FD, const clang::Stmt &S) const;

  /// Whether another of these functions calls \p FD.
  bool isCalled(const clang::FunctionDecl &FD) const {
    return info(FD).IsCalled;
  }

  /// The control flow of a function, with an element for every expression.
  struct Graph {
    std::unique_ptr<clang::CFG> Whole;
    /// The reachable blocks in reverse postorder, where a loop's are adjacent.
    /// There are none if the function's declaration is invalid.
    std::vector<const clang::CFGBlock *> Blocks;
    /// The index among them of each block ID.
    std::vector<unsigned> Indices;
    /// For the head of a loop, the index after its last block; else 0.
    std::vector<unsigned> LoopEnds;
    /// It has no loop, and calls nothing that never returns.
    bool AlwaysReturns = true;
  };
  const Graph &graph(const clang::FunctionDecl &FD);
  llvm::ArrayRef<const clang::CFGBlock *>
  blocks(const clang::FunctionDecl &FD) {
    return graph(FD).Blocks;
  }

  /// What is in those blocks, which leaves out what a constant condition rules
  /// out.
  std::vector<const clang::Stmt *>
  reachableStatements(const clang::FunctionDecl &FD);
  std::vector<const Call *> reachableCalls(const clang::FunctionDecl &FD);

  /// The calls that every path through \p FD makes.
  std::vector<const Call *> inevitableCalls(const clang::FunctionDecl &FD);

  /// The record of the function that \p C calls, or null.
  const Intrinsic *intrinsic(const Call &C) const;

  clang::ASTContext &Ctx;
  const Options &Opts;

private:
  class Collector;

  struct FunctionInfo {
    std::vector<const clang::Stmt *> Statements;
    llvm::MapVector<const clang::Stmt *, Call> Calls;
    bool IsCalled = false;
    bool IsUsers = false;
    Graph Flow;
  };

  FunctionInfo &info(const clang::FunctionDecl &FD) const {
    return *Infos.find(&FD)->second;
  }
  void add(const clang::FunctionDecl &FD);
  FunctionInfo &read(const clang::FunctionDecl &FD);

  std::vector<const clang::FunctionDecl *> Functions;
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<FunctionInfo>>
      Infos;
  std::vector<const clang::VarDecl *> Variables;
  mutable llvm::DenseMap<const clang::FunctionDecl *, const Intrinsic *>
      Records;
};

} // namespace asc

#endif // ASC_ANALYSIS_PROGRAM_H
