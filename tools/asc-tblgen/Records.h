//===- Records.h - The intrinsic table, read and validated ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TOOLS_ASC_TBLGEN_RECORDS_H
#define ASC_TOOLS_ASC_TBLGEN_RECORDS_H

#include "asc/Basic/Chip.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/TableGen/Record.h"
#include <string>
#include <vector>

namespace asc::tblgen {

/// One constraint on one subject.
struct Constraint {
  llvm::StringRef Kind;
  llvm::StringRef Subject;
  std::vector<int64_t> Values;

  bool isOnOperand() const { return Kind == "AlignedTo" || Kind == "InMemory"; }
  /// Completes "it must be …".
  std::string requirement() const;
};

/// Each of the `Constraints` of \p Def, once for each of its subjects.
std::vector<Constraint> constraintsOf(const llvm::Record &Def);

std::string replaceAll(llvm::StringRef Text, llvm::StringRef From,
                       const llvm::Twine &To);

/// \p Text as a string literal.
std::string quote(llvm::StringRef Text);

/// \p Type with `$T` and `$Reg` filled in.
std::string substitute(llvm::StringRef Type, llvm::StringRef Element);

struct Param {
  explicit Param(const llvm::Record &Def);

  /// The C++ type for elements of type \p Element. \p Qualified is false where
  /// pointers have no address space.
  std::string type(llvm::StringRef Element, bool Qualified = true) const;

  llvm::StringRef Name, Type, Doc, Default, MayBeUnsetInUB;
  Space Memory;
  bool IsOperand, Reads, Writes;
};

/// The fields are those of the class Lowering in Schema.td.
struct Lowering {
  std::vector<llvm::StringRef> Statements, Types;
  bool IsMacro;
};

/// What the rules of Support.td say of a record on one chip.
struct ChipRuling {
  /// It is the rules that give the chip the record.
  bool IsOffered = false;
  /// The element types, if they are not the record's.
  std::vector<llvm::StringRef> Types;
  std::vector<Constraint> Constraints;
  llvm::StringRef Advice;
};

/// The fields are those of the class Intrinsic in Schema.td.
struct Intrinsic {
  /// Stops with an error if \p Def contradicts itself.
  explicit Intrinsic(const llvm::Record &Def);

  bool isOn(const Chip &C) const { return ChipMask & (1U << (&C - Chips)); }
  /// Whether \p C has it, and has vector-only cores that lack it.
  bool needsSharedCore(const Chip &C) const {
    return isOn(C) && C.hasVectorOnlyCores() &&
           (CoreName == "Cube" || (SharedCoreMask & 1U << (&C - Chips)));
  }
  bool isTemplate() const { return !TemplateParams.empty(); }
  bool isSIMT() const;
  bool isBuiltin() const { return Header->getValueAsBit("IsImplicit"); }
  const Param *findParam(llvm::StringRef ParamName) const;
  /// Template parameters count too.
  bool hasParam(llvm::StringRef ParamName) const;

  /// The element type of each overload; one entry if there is one overload.
  std::vector<llvm::StringRef> overloads() const;
  std::vector<llvm::StringRef> overloadsOn(const Chip &C) const;

  const ChipRuling &rulingOn(const Chip &C) const {
    return Rulings[&C - Chips];
  }
  const std::vector<llvm::StringRef> &typesOn(const Chip &C) const {
    return rulingOn(C).Types.empty() ? Types : rulingOn(C).Types;
  }

  /// `name(parameters)` for one overload, with names and default arguments.
  std::string declarator(llvm::StringRef Element, bool Qualified = true) const;

  /// Equal for two overloads only if C++ cannot tell them apart.
  std::string signature(llvm::StringRef Element) const;

  std::string returnType(llvm::StringRef Element) const;
  std::string emulation(llvm::StringRef Element) const;

  /// How one overload is written with builtins, or null.
  const Lowering *findLowering(llvm::StringRef Element) const;

  /// Sentences on the chips, the pipe, the types and the constraints.
  std::vector<std::string> facts() const;

  const llvm::Record *Def, *Header;
  llvm::StringRef Name, Namespace, Keyword, Returns, Summary, Details,
      Deprecated, Emulation, NotEmulated, PipeName, CoreName;
  std::vector<Param> Params;
  std::vector<llvm::StringRef> Types, TemplateParams, Arguments;
  std::vector<Constraint> Constraints;
  std::vector<Lowering> Lowerings;
  unsigned ChipMask = 0;
  /// The chips on which it uses the reserved UB.
  unsigned ReservedUBMask = 0;
  /// The chips on which the vendor finds a wrong element type only as it runs.
  unsigned LateTypesMask = 0;
  /// The chips that a `NeedsSharedCore` rule names it for.
  unsigned SharedCoreMask = 0;
  /// The chips that have any function of its name, and those that have one with
  /// its parameters.
  unsigned NameMask = 0, FormMask = 0;
  ChipRuling Rulings[std::size(Chips)];
  /// An enumerator of emu::WorkKind, or empty.
  llvm::StringRef WorkKind;
  /// Not 0 for a function of the library on V.
  unsigned LibraryPasses = 0;
  Pipe OnPipe;
  bool Constexpr, InlineAPI, Sync, PopsStackBuffer, HandWritten;
};

/// Applies each `Rule` of Schema.td, and works out which chips have each name
/// and form.
void applyRules(const llvm::RecordKeeper &Records,
                llvm::MutableArrayRef<Intrinsic> Intrinsics);

/// All intrinsics in the order of their definition. Stops with an error if two
/// have the same signature on one chip.
std::vector<Intrinsic> readIntrinsics(const llvm::RecordKeeper &Records);

} // namespace asc::tblgen

#endif // ASC_TOOLS_ASC_TBLGEN_RECORDS_H
