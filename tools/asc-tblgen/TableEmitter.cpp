//===- TableEmitter.cpp - The tables that the compiler includes -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Emitters.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace asc;
using namespace llvm;
using tblgen::quote;

/// Defines an array, and returns an expression that initialises an ArrayRef.
static std::string emitArray(StringRef Type, const Twine &Name,
                             ArrayRef<std::string> Elements, raw_ostream &OS) {
  if (Elements.empty())
    return "{}";
  OS << "static constexpr " << Type << ' ' << Name << "[] = {"
     << join(Elements, ", ") << "};\n";
  return Name.str();
}

static std::vector<std::string> extentsOf(const tblgen::Intrinsic &I,
                                          raw_ostream &OS) {
  std::vector<std::string> Rows;
  for (const Record *E : I.Def->getValueAsListOfDefs("Extents")) {
    auto Premises = [&](StringRef Field) {
      return emitArray("llvm::StringRef",
                       I.Def->getName() + "_" + Field + Twine(Rows.size()),
                       map_to_vector(E->getValueAsListOfStrings(Field), quote),
                       OS);
    };
    std::string IfZero = Premises("IfZero"), IfOne = Premises("IfOne");
    for (StringRef Name : E->getValueAsListOfStrings("Operands")) {
      const tblgen::Param &Operand = *I.findParam(Name);
      Rows.push_back(
          formatv("{{{0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {9}, {10}, "
                  "{11}, {12}}",
                  quote(Name), Operand.Reads, Operand.Writes,
                  quote(E->getValueAsString("Length")),
                  quote(E->getValueAsString("Count")),
                  quote(E->getValueAsString("Step")),
                  E->getValueAsInt("LengthUnit"), E->getValueAsInt("StepUnit"),
                  E->getValueAsInt("Granule"), E->getValueAsBit("StepIsGap"),
                  E->getValueAsBit("CountsRepeats"), IfZero, IfOne));
    }
  }
  return Rows;
}

static std::string emitConstraints(const Twine &Owner,
                                   ArrayRef<tblgen::Constraint> Constraints,
                                   raw_ostream &OS) {
  std::vector<std::string> Rows;
  for (auto [Index, C] : enumerate(Constraints)) {
    std::string Values = emitArray("int64_t", Owner + "_Values" + Twine(Index),
                                   map_to_vector(C.Values, itostr), OS);
    Rows.push_back(formatv("{{Constraint::{0}, {1}, {2}, {3}}", C.Kind,
                           quote(C.Subject), Values, quote(C.requirement())));
  }
  return emitArray("Constraint", Owner + "_Constraints", Rows, OS);
}

static std::vector<std::string> rulingsOf(const tblgen::Intrinsic &I,
                                          raw_ostream &OS) {
  std::vector<std::string> Rows;
  for (auto [Index, Ruling] : enumerate(I.Rulings)) {
    if (Ruling.Types.empty() && Ruling.Constraints.empty() &&
        Ruling.Advice.empty())
      continue;
    std::string Owner = formatv("{0}_On{1}", I.Def->getName(), Index);
    std::string Types = emitArray("StringRef", Owner + "_Types",
                                  map_to_vector(Ruling.Types, quote), OS);
    std::string Constraints = emitConstraints(Owner, Ruling.Constraints, OS);
    Rows.push_back(formatv("{{&Chips[{0}], {1}, {2}, {3}}", Index, Types,
                           Constraints, quote(Ruling.Advice)));
  }
  return Rows;
}

void tblgen::emitTable(ArrayRef<Intrinsic> Intrinsics, raw_ostream &OS) {
  std::map<StringRef, std::string> Rows;
  for (const Intrinsic &I : Intrinsics) {
    StringRef Record = I.Def->getName();
    std::string ConstraintArray = emitConstraints(Record, I.Constraints, OS);
    std::string TypeArray = emitArray("StringRef", Record + "_Types",
                                      map_to_vector(I.Types, quote), OS);
    std::string Core =
        I.CoreName.empty() ? "std::nullopt" : ("CoreKind::" + I.CoreName).str();
    std::string ExtentArray =
        emitArray("ByteExtent", Record + "_Extents", extentsOf(I, OS), OS);
    Rows[Record] = formatv(
        "{{{0}, {1}, {2}, {3}, {4}, {5}, {6}, Intrinsic::{7}, Pipe::{8}, "
        "Intrinsic::{9}, {10}, {11}, {12}, {13}, {14}, {15}, {16}, {17}}",
        quote(Record), I.ChipMask, Core, ConstraintArray, TypeArray,
        I.PopsStackBuffer, ExtentArray,
        I.Def->getValueAsDef("Overlap")->getName(), I.PipeName,
        I.Def->getValueAsDef("Does")->getName(), I.Sync, quote(I.NotEmulated),
        quote(I.Def->getValueAsString("RoundsBy")), I.ReservedUBMask,
        I.LateTypesMask, I.NameMask, I.FormMask,
        emitArray("ChipRuling", Record + "_Rulings", rulingsOf(I, OS), OS));
  }

  OS << "\nstatic constexpr Intrinsic Table[] = {\n";
  for (const std::string &Row : make_second_range(Rows))
    OS << "    " << Row << ",\n";
  OS << "};\n";
}

void tblgen::emitDiagnostics(const RecordKeeper &Records, raw_ostream &OS) {
  OS << "#ifdef CHECK\n";
  for (const Record *R : Records.getAllDerivedDefinitions("Check"))
    OS << formatv("CHECK({0}, {1})\n", R->getName(),
                  quote(R->getValueAsString("Name")));
  OS << "#undef CHECK\n#endif\n\n#ifdef DIAG\n";
  for (const Record *R : Records.getAllDerivedDefinitions("Diagnostic")) {
    const Record *Group = R->getValueAsOptionalDef("Group");
    OS << formatv(
        "DIAG({0}, {1}, {2}, {3}, {4})\n", R->getName(),
        R->getValueAsString("Level"), Group ? Group->getName() : "None",
        quote(R->getValueAsString("Text")), R->isSubClassOf("Refusal"));
  }
  OS << "#undef DIAG\n#endif\n";
}
