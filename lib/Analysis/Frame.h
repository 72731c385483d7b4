//===- Frame.h - The executor behind followDeviceCode() ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_ANALYSIS_FRAME_H
#define ASC_LIB_ANALYSIS_FRAME_H

#include "asc/Analysis/ValueAnalysis.h"
#include "clang/AST/StmtVisitor.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <deque>

namespace asc {

/// Whether \p E is a remnant of an error. A list of arguments that has lost its
/// declaration has no type, and yet Clang does not mark it.
inline bool isBroken(const clang::Expr &E) {
  return E.containsErrors() || E.getType().isNull();
}

/// All that is known on one path.
struct PathState {
  PathState() = default;
  PathState(const PathState &Other);
  PathState(PathState &&) = default;
  PathState &operator=(PathState &&) = default;

  bool join(const PathState &Other, bool Widen = false);

  Store Memory;
  PathCheckers Checkers;
  /// Its share of the paths through an iteration of the outermost loop. A test
  /// that is not decided divides it, and merging adds it up again.
  double Share = 1;
};

/// What the frames of all functions share.
class Executor {
public:
  explicit Executor(Program &P);

  void follow(const clang::FunctionDecl &Root, PathCheckers Checkers);

  const Object &makeObject(const Object &Like) {
    return Objects.emplace_back(Like);
  }
  /// The object of a variable, or of the temporary that an expression makes.
  const Object &objectOf(const clang::VarDecl &Variable);
  const Object &objectOf(const clang::Expr &Temporary);
  const Object &wholeOf(Space Memory);

  /// The value of \p E, if it is an integral constant.
  const std::optional<Value> &fold(const clang::Expr &E);

  /// Whether \p FD may be executed now. Each function brings its own share of
  /// the budget, so it is executed at least once.
  bool admit(const clang::FunctionDecl &FD);
  bool isTooDeep() const;
  bool isExhausted() const { return Steps > Budget; }

  /// A loop that is being executed.
  struct Loop {
    double ShareAtEntry = 1;
    unsigned Iteration = 0;
    /// The iterations are summed up, the first included.
    bool IsSummary = false;
    bool HasOpenTest = false;
  };

  Program &P;
  bool MayCountElements = false;
  uint64_t Steps = 0;
  llvm::SmallVector<CallStep> Chain;
  /// Outermost first, across all frames.
  llvm::SmallVector<Loop> Loops;

private:
  uint64_t Budget = 0;
  std::deque<Object> Objects;
  llvm::DenseMap<const void *, const Object *> ObjectsByNode;
  llvm::DenseMap<const clang::Expr *, std::optional<Value>> Folded;
  llvm::DenseSet<const clang::FunctionDecl *> Admitted;
};

/// One execution of a function.
///
/// Visiting an expression evaluates it from its operands, which the graph has
/// put before it. A glvalue, and a prvalue of a class, evaluate to an address.
class Frame : public clang::ConstStmtVisitor<Frame, Datum> {
public:
  /// A function that returns a class builds it at \p ResultSlot.
  Frame(Executor &Exec, const clang::FunctionDecl &FD, Datum This,
        Datum ResultSlot);

  /// Turns \p State into the state after the function, and yields its result.
  /// Missing arguments are unknown. Yields nothing if the function cannot be
  /// followed or never returns, and then leaves \p State in no useful state.
  std::optional<Datum> run(PathState &State, llvm::ArrayRef<Datum> Arguments);

  Datum VisitExpr(const clang::Expr *E);
  Datum VisitFullExpr(const clang::FullExpr *E);
  Datum VisitMaterializeTemporaryExpr(const clang::MaterializeTemporaryExpr *E);
  Datum VisitCXXBindTemporaryExpr(const clang::CXXBindTemporaryExpr *E);
  Datum VisitInitListExpr(const clang::InitListExpr *E);
  Datum VisitLambdaExpr(const clang::LambdaExpr *E);
  Datum VisitDeclRefExpr(const clang::DeclRefExpr *E);
  Datum VisitCXXThisExpr(const clang::CXXThisExpr *E);
  Datum VisitMemberExpr(const clang::MemberExpr *E);
  Datum VisitArraySubscriptExpr(const clang::ArraySubscriptExpr *E);
  Datum VisitCastExpr(const clang::CastExpr *E);
  Datum VisitUnaryOperator(const clang::UnaryOperator *E);
  Datum VisitBinaryOperator(const clang::BinaryOperator *E);
  Datum VisitConditionalOperator(const clang::ConditionalOperator *E);
  Datum VisitCallExpr(const clang::CallExpr *E);
  Datum VisitDeclStmt(const clang::DeclStmt *S);
  Datum VisitReturnStmt(const clang::ReturnStmt *S);

private:
  // Expressions.cpp
  Datum valueOf(const clang::Expr *E);
  std::optional<bool> truthOf(const clang::Expr *E);
  Datum as(clang::QualType T, const Datum &D);
  Datum unknown(clang::QualType T) const;
  Datum boolean(std::optional<bool> Truth) const;
  Datum arithmetic(clang::BinaryOperatorKind Op, clang::QualType LeftType,
                   const Datum &Left, const Datum &Right) const;
  uint64_t sizeOf(clang::QualType T) const;
  Datum temporary(const clang::Expr &E);
  Datum fieldOf(const Datum &Class, const clang::FieldDecl &Field);
  Datum baseOf(const Datum &Derived, const clang::CastExpr &Cast) const;
  Datum load(const Datum &Address, clang::QualType T);
  Datum read(const clang::Expr &Place);
  void write(const clang::Expr &Place, const Datum &New);
  void initialize(const Datum &Address, clang::QualType T, const Datum &With);
  void initialize(const clang::CXXCtorInitializer &Member);
  void touch(const clang::Expr &Site, const Datum &Address, uint64_t Bytes,
             bool Writes, const clang::FunctionDecl *Accessor = nullptr);

  // ControlFlow.cpp
  bool runBlocks(unsigned Begin, unsigned End);
  bool runLoop(unsigned Head);
  void runBlock(unsigned Index, PathState State);
  bool lacksBranch(const clang::CFGBlock &Block) const;
  bool canReach(const clang::CFGBlock &From, unsigned Successor);
  void forgetTestedVariables(const clang::CFGBlock &Block);

  // Calls.cpp
  Route route() const;
  Datum evaluateCall(const Call &C);
  std::optional<Datum> execute(const clang::FunctionDecl &Callee, const Call &C,
                               const Datum &Object,
                               llvm::ArrayRef<Datum> Arguments);
  void useIntrinsic(const Call &C, const Intrinsic &Record, const Datum &Object,
                    llvm::ArrayRef<Datum> Arguments);
  void forgetArguments(const Call &C, const Datum &Object,
                       llvm::ArrayRef<Datum> Arguments, bool IsLibrary);
  void runUnknownCode();
  void skipError(const clang::Expr &E);
  void destroy(const clang::CXXDestructorDecl *Destructor);

  // Tensors.cpp
  std::optional<Datum> modelTensorCall(const Call &C, const Datum &Object,
                                       llvm::ArrayRef<Datum> Arguments);

  Executor &Exec;
  clang::ASTContext &Ctx;
  const clang::FunctionDecl &FD;
  const Program::Graph &Graph;
  const Datum This, ResultSlot;

  /// The state in which each block is yet to run.
  std::vector<std::optional<PathState>> Pending;
  PathState *Now = nullptr;
  /// The latest value of each expression.
  llvm::DenseMap<const clang::Expr *, Datum> Evaluated;
  llvm::SmallPtrSet<const Object *, 16> Locals;
  std::optional<Datum> Result;
};

} // namespace asc

#endif // ASC_LIB_ANALYSIS_FRAME_H
