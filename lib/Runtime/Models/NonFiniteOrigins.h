//===- NonFiniteOrigins.h - Where a NaN has come from -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_NONFINITEORIGINS_H
#define ASC_LIB_RUNTIME_MODELS_NONFINITEORIGINS_H

#include "Core/Core.h"

#include <map>

namespace asc::runtime {

/// An operation has made a NaN or an infinity from finite operands.
struct NonFiniteOrigin {
  struct Operand {
    /// Null for a scalar or a register.
    const char *Name;
    double Value;
    /// Several elements go into the result, and none has a greater magnitude.
    bool IsOneOfSeveral;
  };

  Instruction Instr;
  /// Such as "block 3, thread (1, 0, 0)".
  std::string Maker;
  /// Rises with each origin of a launch.
  uint64_t Number;
  double Result;
  /// Null unless the result is in memory.
  const char *ResultName;
  /// Its index from the operand's start, or its lane. A scalar has none.
  std::optional<uint64_t> Element;
  std::vector<Operand> Operands;
};

/// Null for a value that is no operation's fault: an input, a constant, or
/// what padding holds.
using Origin = std::shared_ptr<const NonFiniteOrigin>;

/// The one that was made first. Either may be null.
inline Origin earlierOf(const Origin &A, const Origin &B) {
  return !B || (A && A->Number <= B->Number) ? A : B;
}

/// The elements in memory that have an origin, by their host addresses.
struct OriginsInMemory : State {
  struct Mark {
    abi::FloatType Type;
    Origin From;
  };

  void erase(const char *Begin, const char *End) {
    Marks.erase(Marks.lower_bound(Begin), Marks.lower_bound(End));
  }

  std::map<const char *, Mark> Marks;
};

/// NaN, or the sign of an infinity.
int kindOfNonFinite(double Value);

/// The origins of values in registers and variables. No observer sees those
/// move, so a value is taken for the latest of its kind in its lane, or else in
/// any lane.
class OriginsInRegisters {
public:
  /// Scalar code's, which no other lane's values reach unseen.
  static constexpr uint64_t ScalarLane = UINT64_MAX;

  Origin find(const Core &Owner, uint64_t Lane, double Value) const;
  void set(const Core &Owner, uint64_t Lane, double Value, const Origin &From);
  /// The same for all lanes of the core's registers.
  void fill(const Core &Owner, double Value, const Origin &From);

private:
  static constexpr uint64_t AnyLane = ScalarLane - 1;

  std::map<std::tuple<const Core *, uint64_t, int>, Origin> Latest;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_NONFINITEORIGINS_H
