//===- Main.cpp - The generator behind Chips.td ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This is a program of its own because asc-tblgen is compiled with its output.
//
//===----------------------------------------------------------------------===//

#include "llvm/TableGen/Main.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;

namespace {
enum class Action : uint8_t { Chips, CMake, JSON, Products };
} // namespace

static cl::opt<Action> TheAction(
    cl::desc("What to generate:"), cl::Required,
    cl::values(clEnumValN(Action::Chips, "gen-chips", "Chips.inc"),
               clEnumValN(Action::CMake, "gen-cmake", "ASCProducts.cmake"),
               clEnumValN(Action::JSON, "gen-json", "All records, for lit"),
               clEnumValN(Action::Products, "gen-products", "Products.inc")));

/// The records of \p Class in the order of their definition.
static std::vector<const Record *> definitionsOf(const RecordKeeper &Records,
                                                 StringRef Class) {
  std::vector<const Record *> Defs = Records.getAllDerivedDefinitions(Class);
  sort(Defs, LessRecordByID());
  return Defs;
}

/// Such as `Space::Global`, for a memory, a pipe or a kind of core.
static std::string enumeratorOf(const Record *Def) {
  return (Def->getDirectSuperClasses().front().first->getName() +
          "::" + Def->getValueAsString("Enumerator"))
      .str();
}

//===----------------------------------------------------------------------===//
// Chips
//===----------------------------------------------------------------------===//

static void emitEnumeration(const RecordKeeper &Records, StringRef Class,
                            raw_ostream &OS) {
  OS << "enum class " << Class << " : uint8_t {\n";
  std::vector<const Record *> Defs = definitionsOf(Records, Class);
  for (const Record *Def : Defs)
    OS << formatv("  {0} = {1},\n", Def->getValueAsString("Enumerator"),
                  Def->getValueAsInt("Value"));
  OS << formatv("};\ninline constexpr unsigned Num{0}s = {1};\n\n", Class,
                Defs.size());
}

/// The C++ type of a chip's \p Field, or nothing if it is a list.
static StringRef typeOf(const RecordVal &Field) {
  switch (Field.getType()->getRecTyKind()) {
  case RecTy::BitRecTyKind:
    return "bool";
  case RecTy::IntRecTyKind:
    return "uint32_t";
  case RecTy::StringRecTyKind:
    return "const char *";
  default:
    return "";
  }
}

/// The questions whose answer is a single value.
static auto factsOf(const RecordKeeper &Records) {
  return make_filter_range(
      Records.getClass("Chip")->getValues(),
      [](const RecordVal &Field) { return !typeOf(Field).empty(); });
}

static void emitTypes(const RecordKeeper &Records, raw_ostream &OS) {
  for (StringRef Class : {"Space", "Pipe", "CoreKind"})
    emitEnumeration(Records, Class, OS);
  OS << "struct ChipFacts {\n";
  for (const RecordVal &Field : factsOf(Records))
    OS << formatv("  {0} {1};\n", typeOf(Field), Field.getName());
  OS << "};\n";
}

static void emitNames(const RecordKeeper &Records, raw_ostream &OS) {
  OS << "inline constexpr SpaceInfo SpaceInfos[] = {\n";
  for (const Record *Def : definitionsOf(Records, "Space"))
    OS << formatv(
        "    {{\"{0}\", \"{1}\", {2}, {3}},\n", Def->getValueAsString("Name"),
        Def->getValueAsString("Keyword"), Def->getValueAsInt("Alignment"),
        Def->getValueAsBit("ScalarAccess"));
  OS << "};\n\nconstexpr const char *pipeName(Pipe Which) {\n"
        "  switch (Which) {\n";
  for (const Record *Def : definitionsOf(Records, "Pipe"))
    OS << formatv("  case {0}:\n    return \"{1}\";\n", enumeratorOf(Def),
                  Def->getValueAsString("Name"));
  OS << "  }\n  return \"?\";\n}\n\n";
}

/// A number with the bit of each of the memories or pipes in \p Defs.
static uint32_t maskOf(ArrayRef<const Record *> Defs) {
  uint32_t Mask = 0;
  for (const Record *Def : Defs)
    Mask |= 1U << Def->getValueAsInt("Value");
  return Mask;
}

/// Emits the function that makes \p Chip. C++17 has no designated initialisers,
/// so it assigns each member.
static void emitChip(const RecordKeeper &Records, const Record &Chip,
                     raw_ostream &OS) {
  OS << "constexpr Chip make" << Chip.getName() << "() {\n  Chip C{};\n";
  for (const RecordVal &Field : factsOf(Records))
    OS << formatv("  C.{0} = {1};\n", Field.getName(),
                  Chip.getValueInit(Field.getName())->getAsString());
  auto IndexOf = [](const Record *Def, StringRef Field) {
    return Def->getValueAsDef(Field)->getValueAsInt("Value");
  };
  for (const Record *Def : Chip.getValueAsListOfDefs("Memories"))
    OS << formatv("  C.KiB[{0}] = {1};\n", IndexOf(Def, "Memory"),
                  Def->getValueAsInt("Size"));
  for (const Record *Def : Chip.getValueAsListOfDefs("CoreKinds"))
    OS << formatv("  C.CoreKinds[{0}] = {{{1}, {2:x}, {3:x}};\n",
                  IndexOf(Def, "Kind"), Def->getValueAsInt("Count"),
                  maskOf(Def->getValueAsListOfDefs("Pipes")),
                  maskOf(Def->getValueAsListOfDefs("Memories")));
  for (const Record *Def : Chip.getValueAsListOfDefs("DataPaths"))
    OS << formatv("  C.DataPaths[{0}][{1}] = {{{2}, {3}, {4}, {5}};\n",
                  IndexOf(Def, "From"), IndexOf(Def, "To"),
                  Def->getValueAsInt("Unit"),
                  enumeratorOf(Def->getValueAsDef("Core")),
                  enumeratorOf(Def->getValueAsDef("OnPipe")),
                  Def->getValueAsBit("TakesAnyLength"));
  OS << "  return C;\n}\n\n";
}

/// They take an empty list of arguments, so that `#if` refuses a misspelt one
/// and does not take it for 0.
static void emitMacros(const RecordKeeper &Records, const Record &Chip,
                       raw_ostream &OS) {
  OS << "#if __ASC_ARCH__ == " << Chip.getValueAsInt("Arch") << '\n';
  for (const RecordVal &Field : factsOf(Records))
    if (!isa<StringRecTy>(Field.getType()))
      OS << formatv("#define __ASC_CHIP_{0}() {1}\n", Field.getName(),
                    Chip.getValueInit(Field.getName())->getAsString());
  OS << "#endif\n";
}

/// Defines the vendor's macros for \p Chip, in a view of the device.
static void emitVendorMacros(const Record &Chip, raw_ostream &OS) {
  auto Define = [&](StringRef Field) {
    for (StringRef Macro : Chip.getValueAsListOfStrings(Field))
      OS << "#define " << Macro << " 1\n";
  };
  OS << formatv("#if __ASC_ARCH__ == {0}\n#define __CCE_AICORE__ {1}\n",
                Chip.getValueAsInt("Arch"), Chip.getValueAsInt("CoreVersion"));
  Define("DeviceMacros");
  OS << "#if defined(__ASC_CUBE_VIEW__)";
  if (Chip.getValueAsBit("SharesCore"))
    OS << " || !defined(__ASC_VECTOR_ONLY_CORES__)";
  OS << '\n';
  Define("CubeMacros");
  OS << "#else\n";
  Define("VectorMacros");
  OS << "#endif\n#endif\n";
}

static void emitChips(const RecordKeeper &Records, raw_ostream &OS) {
  std::vector<const Record *> Chips = definitionsOf(Records, "Chip");
  auto Section = [&](StringRef Macro, function_ref<void()> EmitBody) {
    OS << formatv("\n#ifdef {0}\n#undef {0}\n", Macro);
    EmitBody();
    OS << "#endif\n";
  };

  OS << "// Generated from Chips.td. ChipSchema.td explains each name.\n";
  Section("__ASC_GET_CHIP_TYPES", [&] { emitTypes(Records, OS); });
  Section("__ASC_GET_CHIP_TABLES", [&] {
    emitNames(Records, OS);
    for (const Record *Chip : Chips)
      emitChip(Records, *Chip, OS);
    OS << "inline constexpr Chip Chips[] = {\n";
    for (const Record *Chip : Chips)
      OS << "    make" << Chip->getName() << "(),\n";
    OS << "};\n";
  });
  Section("__ASC_GET_CHIP_MACROS", [&] {
    for (const Record *Chip : Chips)
      emitMacros(Records, *Chip, OS);
  });
  Section("__ASC_GET_VENDOR_MACROS", [&] {
    for (const Record *Chip : Chips)
      emitVendorMacros(*Chip, OS);
  });
  Section("__ASC_GET_VENDOR_MACRO_NAMES", [&] {
    for (const Record *Chip : Chips)
      for (StringRef Field : {"DeviceMacros", "CubeMacros", "VectorMacros"})
        for (StringRef Macro : Chip->getValueAsListOfStrings(Field))
          OS << '"' << Macro << "\",\n";
  });
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

static const Record *chipOf(const Record *Product) {
  return Product->getValueAsDef("Of")->getValueAsDef("Target");
}

static std::vector<StringRef> namesOf(const Record *Product) {
  std::vector<StringRef> Names = Product->getValueAsListOfStrings("OtherNames");
  Names.insert(Names.begin(), Product->getValueAsString("Name"));
  return Names;
}

static void emitProducts(const RecordKeeper &Records, raw_ostream &OS) {
  std::vector<const Record *> Products = definitionsOf(Records, "Product");
  OS << "// Generated from Chips.td.\n\n#ifdef ASC_PRODUCT\n";
  for (const Record *Def : Products) {
    OS << formatv("ASC_PRODUCT(\"{0}\", {1}, {2}",
                  Def->getValueAsString("Name"),
                  chipOf(Def)->getValueAsInt("Arch"),
                  Def->getValueAsDef("Of")->getValueAsString("SocVersion"));
    for (StringRef Field : {"CubeCores", "VectorOnlyCores", "CacheMiB",
                            "GlobalGiB", "CacheRate", "GlobalRate"})
      OS << ", " << Def->getValueAsInt(Field);
    OS << ")\n";
  }
  OS << "#undef ASC_PRODUCT\n#endif\n\n#ifdef ASC_PRODUCT_NAME\n";
  for (auto [Index, Def] : enumerate(Products))
    for (StringRef Name : namesOf(Def))
      OS << formatv("ASC_PRODUCT_NAME(\"{0}\", {1})\n", Name, Index);
  OS << "#undef ASC_PRODUCT_NAME\n#endif\n";
}

static void emitCMake(const RecordKeeper &Records, raw_ostream &OS) {
  OS << "# Generated from Chips.td: each name of a product, and its chip.\n";
  for (const Record *Def : definitionsOf(Records, "Product"))
    for (StringRef Name : namesOf(Def))
      OS << formatv("list(APPEND names {0})\nlist(APPEND chips {1})\n", Name,
                    chipOf(Def)->getValueAsString("Name"));
}

static void validate(const RecordKeeper &Records) {
  std::vector<const Record *> Products = definitionsOf(Records, "Product");
  for (const Record *Chip : definitionsOf(Records, "Chip")) {
    for (const RecordVal &Field : Chip->getValues())
      if (!Field.getValue()->isComplete())
        PrintError(Chip, Chip->getName() + " does not answer '" +
                             Field.getName() + "'");
    if (!is_contained(map_range(Products, chipOf), Chip))
      PrintError(Chip, Chip->getName() + " has no product");
  }
}

static bool generate(raw_ostream &OS, const RecordKeeper &Records) {
  validate(Records);
  if (ErrorsPrinted != 0)
    return true;
  switch (TheAction.getValue()) {
  case Action::Chips:
    emitChips(Records, OS);
    break;
  case Action::CMake:
    emitCMake(Records, OS);
    break;
  case Action::JSON:
    EmitJSON(Records, OS);
    break;
  case Action::Products:
    emitProducts(Records, OS);
    break;
  }
  return false;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv);
  return TableGenMain(Argv[0], TableGenMainFn(generate));
}
