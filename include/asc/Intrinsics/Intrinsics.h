//===- Intrinsics.h - The table, as the compiler sees it --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_INTRINSICS_INTRINSICS_H
#define ASC_INTRINSICS_INTRINSICS_H

#include "asc/Basic/Chip.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace asc {

/// See Schema.td for the meaning of each kind.
struct Constraint {
  enum Kind : uint8_t { AlignedTo, InMemory, InRange, MultipleOf, OneOf };

  bool isOnOperand() const {
    return TheKind == AlignedTo || TheKind == InMemory;
  }

  Kind TheKind;
  llvm::StringRef Subject;
  llvm::ArrayRef<int64_t> Values;
  /// Completes "it must be …".
  llvm::StringRef Requirement;
};

/// The bytes that one operand touches. See Schema.td.
struct ByteExtent {
  llvm::StringRef Operand;
  bool Reads, Writes;
  llvm::StringRef Length, Count, Step;
  int32_t LengthUnit, StepUnit, Granule;
  bool StepIsGap, CountsRepeats;
  llvm::ArrayRef<llvm::StringRef> IfZero, IfOne;
};

/// What the rules of Support.td say of a record on one chip.
struct ChipRuling {
  const Chip *Target;
  /// The element types, if they are not the record's.
  llvm::ArrayRef<llvm::StringRef> Types;
  /// Those that only this chip has.
  llvm::ArrayRef<Constraint> Constraints;
  /// If the chip lacks the record, what completes "use …".
  llvm::StringRef Advice;
};

/// One record of Intrinsics.td.
struct Intrinsic {
  enum OverlapRule : uint8_t { AnyOverlap, SameOrDisjoint, Disjoint };
  enum Effect : uint8_t {
    NoEffect,
    MayOrder,
    Drains,
    SetsFlag,
    WaitsForFlag,
    SelectsCounterMode,
    FindsExtremum,
    ReadsExtremum,
    ResetsPool,
    ReservesBuffers,
    TakesTensor,
    QueuesTensor,
    DequeuesTensor,
    FreesTensor,
  };

  llvm::StringRef Record;
  /// A bit for each chip that has it, by index in Chips.
  unsigned ChipMask;
  std::optional<CoreKind> Core;
  llvm::ArrayRef<Constraint> Constraints;
  llvm::ArrayRef<llvm::StringRef> Types;
  bool PopsStackBuffer;
  llvm::ArrayRef<ByteExtent> Extents;
  OverlapRule Overlap;
  Pipe OnPipe;
  Effect Does;
  bool Sync;
  llvm::StringRef NotEmulated;
  llvm::StringRef RoundsBy;
  /// The chips on which it uses the reserved UB.
  unsigned ReservedUBMask;
  /// The chips on which the vendor finds a wrong element type only as it runs.
  unsigned LateTypesMask;
  /// The chips that have any function of its name, and those that have one with
  /// its parameters.
  unsigned NameMask, FormMask;
  llvm::ArrayRef<ChipRuling> Rulings;

  bool isOn(const Chip &C) const { return ChipMask & (1U << (&C - Chips)); }
  bool usesReservedUB(const Chip &C) const {
    return ReservedUBMask & (1U << (&C - Chips));
  }
  bool checksTypesWhenRun(const Chip &C) const {
    return LateTypesMask & (1U << (&C - Chips));
  }
  bool hasNamesakeOn(const Chip &C) const {
    return NameMask & (1U << (&C - Chips));
  }
  ChipRuling rulingOn(const Chip &C) const {
    for (const ChipRuling &Ruling : Rulings)
      if (Ruling.Target == &C)
        return Ruling;
    return {};
  }
  llvm::ArrayRef<llvm::StringRef> typesOn(const Chip &C) const {
    llvm::ArrayRef<llvm::StringRef> Own = rulingOn(C).Types;
    return Own.empty() ? Types : Own;
  }
};

/// The record that \p Annotation refers to, or null if it refers to none.
const Intrinsic *findIntrinsic(llvm::StringRef Annotation);

/// The record that describes \p FD on \p Target. Failing that, one that
/// describes it on another chip, or null if it is no intrinsic.
const Intrinsic *findIntrinsic(const clang::FunctionDecl &FD,
                               const Chip &Target);

} // namespace asc

#endif // ASC_INTRINSICS_INTRINSICS_H
