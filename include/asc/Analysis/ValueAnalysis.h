//===- ValueAnalysis.h - Follows kernels without running them ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The analysis executes device code on abstract values. It enters every call,
// takes both sides of a test that it cannot decide and merges them afterwards,
// and runs the first iterations of a loop singly before it sums up the rest.
// What it knows at a point is true on every path that it has merged there.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ANALYSIS_VALUEANALYSIS_H
#define ASC_ANALYSIS_VALUEANALYSIS_H

#include "asc/Analysis/Program.h"
#include "asc/Analysis/Store.h"
#include "asc/Intrinsics/Intrinsics.h"

namespace asc {

/// How the analysis came to a point of the program.
struct Route {
  /// The function that the point is in.
  const clang::FunctionDecl &Within;
  /// The calls that lead to that function, outermost first.
  llvm::ArrayRef<CallStep> Chain;
  /// It is in a loop, behind a test that was not decided. The iterations that
  /// the analysis has in hand may never come here.
  bool IsGuarded;
  /// False if that is a single iteration. Also false in a later iteration of a
  /// loop with any such test, which may be just what keeps these values away.
  bool IsCertain;
};

/// Bytes of one object that an operation touches: Count bursts of Length bytes.
struct Touch {
  int64_t end() const { return Begin + (Count - 1) * Stride + Length; }
  /// Whether a byte certainly belongs to both.
  bool meets(const Touch &Other) const;

  const Object *Within;
  int64_t Begin, Length = 1, Count = 1, Stride = 0;
  /// If false, no more is known than that each burst is reached.
  bool IsExact = false;
  bool Reads = false, Writes = false, ViaTensor = false;
  uint64_t ElementBytes = 0;
  /// The parameter, or empty for the access of scalar code.
  llvm::StringRef Operand = {};
  clang::SourceLocation Loc = {};
};

/// An instruction, or a load or a store of scalar code, that touches memory.
struct Operation {
  const clang::Expr *Site;
  /// Both are null for a plain load or store.
  const clang::FunctionDecl *Callee;
  const Intrinsic *Record;
  Pipe OnPipe;
  llvm::SmallVector<Touch, 3> Touches;
};

/// One execution of a call of an intrinsic.
struct IntrinsicUse {
  /// The value of a parameter, a template parameter or `parameter.field`. That
  /// of a tensor is its address; that of any other class, where it lies.
  std::optional<Datum> datumOf(llvm::StringRef Subject) const;
  std::optional<Value> valueOf(llvm::StringRef Subject) const;
  std::optional<int64_t> constantOf(llvm::StringRef Subject) const;

  /// What the record's extents come to.
  Operation operation() const;

  const Call &Made;
  const Intrinsic &Record;
  /// What a member is called on.
  Datum Object;
  llvm::ArrayRef<Datum> Arguments;
  const Store &Memory;
  Route Via;
  /// Something in the program selects the mask's counter mode.
  bool MayCountElements;
};

/// What one check knows along one path. It is copied where the path forks.
class PathChecker {
public:
  virtual ~PathChecker() = default;
  virtual std::unique_ptr<PathChecker> clone() const = 0;

  /// Keeps what is true in \p Other too, and says if that is a change.
  virtual bool join(const PathChecker &Other) = 0;

  /// It follows onOperation(), if the intrinsic has operands.
  virtual void onIntrinsic(const IntrinsicUse &Use) {}
  virtual void onOperation(const Operation &Op, const Route &Via) {}
  /// Library code that has no record may have ordered any pipes.
  virtual void onLibraryCall() {}
  /// Code that cannot be followed may have done anything.
  virtual void onUnknownCode() {}
  /// A chain of `if constexpr` has no branch for these template arguments, and
  /// the kernel chooses this instance as it runs. It may never do so, so the
  /// lack of whatever the branches would have done proves nothing.
  virtual void onMissingBranch() {}
  /// It precedes onUnknownCode(), if depth or else steps have run out.
  virtual void onLimit(const Call &Skipped, bool IsTooDeep) {}
  /// The function in which the analysis started has returned.
  virtual void onEnd() {}
};

/// Derives clone() and join() from a copy constructor and `merge`.
template <typename Derived> class PathCheckerOf : public PathChecker {
  friend Derived;
  PathCheckerOf() = default;

public:
  std::unique_ptr<PathChecker> clone() const override {
    return std::make_unique<Derived>(static_cast<const Derived &>(*this));
  }
  bool join(const PathChecker &Other) override {
    return static_cast<Derived &>(*this).merge(
        static_cast<const Derived &>(Other));
  }
};

using PathCheckers = llvm::SmallVector<std::unique_ptr<PathChecker>, 6>;

/// Follows each kernel, and each device function that nothing calls, with the
/// checkers that \p MakeCheckers gives for it. The time is linear in the size
/// of the program: past a budget of steps, calls count as unknown code.
void followDeviceCode(
    Program &P,
    llvm::function_ref<PathCheckers(const clang::FunctionDecl &)> MakeCheckers);

} // namespace asc

#endif // ASC_ANALYSIS_VALUEANALYSIS_H
