//===- Records.cpp - The intrinsic table, read and validated --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Records.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/TableGen/Error.h"

using namespace asc;
using namespace asc::tblgen;
using namespace llvm;

std::string Constraint::requirement() const {
  if (Kind == "AlignedTo")
    return formatv("{0}-byte aligned", Values[0]);
  if (Kind == "InMemory") {
    auto NameOf = [](int64_t Memory) -> StringRef {
      return describe(static_cast<Space>(Memory)).Name;
    };
    return "in " + join(map_to_vector(Values, NameOf), " or ");
  }
  if (Kind == "InRange")
    return formatv("in the range [{0}, {1}]", Values[0], Values[1]);
  if (Kind == "MultipleOf")
    return formatv("a multiple of {0}", Values[0]);
  return formatv("{0}{1}", Values.size() > 1 ? "one of " : "",
                 make_range(Values.begin(), Values.end()));
}

std::vector<Constraint> tblgen::constraintsOf(const Record &Def) {
  std::vector<Constraint> All;
  for (const Record *C : Def.getValueAsListOfDefs("Constraints"))
    for (StringRef Subject : C->getValueAsListOfStrings("Subjects"))
      All.push_back({C->getValueAsString("Kind"), Subject,
                     C->getValueAsListOfInts("Values")});
  return All;
}

std::string tblgen::replaceAll(StringRef Text, StringRef From,
                               const Twine &To) {
  SmallVector<StringRef> Pieces;
  Text.split(Pieces, From);
  return join(Pieces, To.str());
}

std::string tblgen::quote(StringRef Text) {
  std::string Quoted = "\"";
  raw_string_ostream(Quoted).write_escaped(Text) << '"';
  return Quoted;
}

std::string tblgen::substitute(StringRef Type, StringRef Element) {
  // A register of 4-bit integers is named after a pair of them.
  StringRef Lane = Element == "int4b_t" ? "int4x2_t" : Element;
  return replaceAll(replaceAll(Type, "$T", Element), "$Reg", "vector_" + Lane);
}

Param::Param(const Record &Def)
    : Name(Def.getValueAsString("Name")), Type(Def.getValueAsString("Type")),
      Doc(Def.getValueAsString("Doc")),
      Default(Def.getValueAsString("Default")),
      MayBeUnsetInUB(Def.getValueAsString("MayBeUnsetInUB")),
      Memory(static_cast<Space>(
          Def.getValueAsDef("Memory")->getValueAsInt("Value"))),
      IsOperand(Def.getValueAsBit("IsOperand")),
      Reads(Def.getValueAsBit("Reads")), Writes(Def.getValueAsBit("Writes")) {}

std::string Param::type(StringRef Element, bool Qualified) const {
  std::string Plain = substitute(Type, Element);
  if (Memory == Space::Generic || !Qualified)
    return Plain;
  return describe(Memory).Keyword + (" " + Plain);
}

/// The name that a template parameter such as `bool b = true` declares.
static StringRef templateParamName(StringRef Declaration) {
  return Declaration.split('=').first.rtrim().rsplit(' ').second;
}

/// After `#`, TableGen pastes the name of a global variable, not its text.
static void validateProse(const Intrinsic &I) {
  for (StringRef Text : {I.Summary, I.Details})
    for (StringRef Word : split(Text, ' '))
      if (Word.size() > 1 && isUpper(Word.front()) &&
          isa_and_present<StringInit>(I.Def->getRecords().getGlobal(Word)))
        PrintFatalError(I.Def, "write !cast<string>(" + Word + ") after '#'");
}

static void validate(const Intrinsic &I) {
  validateProse(I);
  if (!I.Emulation.empty() + I.HandWritten + !I.NotEmulated.empty() != 1)
    PrintFatalError(I.Def, "exactly one of Emulation, HandWritten and "
                           "NotEmulated must be set");

  if (I.InlineAPI && !I.Constraints.empty())
    PrintFatalError(I.Def, "an InlineAPI intrinsic cannot check constraints");

  for (const Constraint &C : I.Constraints) {
    if (!I.hasParam(C.Subject.split('.').first))
      PrintFatalError(I.Def, "a constraint names '" + C.Subject +
                                 "', which is not a parameter");
    const Param *P = I.findParam(C.Subject);
    if (C.isOnOperand() != (P && P->IsOperand))
      PrintFatalError(I.Def, C.Kind + " cannot apply to '" + C.Subject + "'");
  }
  for (const Record *E : I.Def->getValueAsListOfDefs("Extents"))
    for (StringRef Name : E->getValueAsListOfStrings("Operands"))
      if (!I.findParam(Name))
        PrintFatalError(I.Def, "an extent names '" + Name +
                                   "', which is not a parameter");
}

Intrinsic::Intrinsic(const Record &R)
    : Def(&R), Header(R.getValueAsDef("DeclaredIn")),
      Name(R.getValueAsString("Name")),
      Namespace(R.getValueAsString("Namespace")),
      Keyword(R.getValueAsDef("CalledFrom")->getValueAsString("Keyword")),
      Returns(R.getValueAsString("Returns")),
      Summary(R.getValueAsString("Summary")),
      Details(R.getValueAsString("Details")),
      Deprecated(R.getValueAsString("Deprecated")),
      Emulation(R.getValueAsString("Emulation")),
      NotEmulated(R.getValueAsString("NotEmulated")),
      PipeName(R.getValueAsDef("OnPipe")->getValueAsString("Enumerator")),
      CoreName(R.getValueAsDef("OnCore")->getValueAsString("Enumerator")),
      Types(R.getValueAsListOfStrings("Types")),
      TemplateParams(R.getValueAsListOfStrings("TemplateParams")),
      Arguments(R.getValueAsListOfStrings("Arguments")),
      OnPipe(
          static_cast<Pipe>(R.getValueAsDef("OnPipe")->getValueAsInt("Value"))),
      Constexpr(R.getValueAsBit("Constexpr")),
      InlineAPI(R.getValueAsBit("InlineAPI")), Sync(R.getValueAsBit("Sync")),
      PopsStackBuffer(R.getValueAsBit("PopsStackBuffer")),
      HandWritten(R.getValueAsBit("HandWritten")) {
  for (const Record *P : R.getValueAsListOfDefs("Params"))
    Params.emplace_back(*P);
  for (const Record *C : R.getValueAsListOfDefs("Chips"))
    ChipMask |= 1U << (findChip(C->getValueAsInt("Arch")) - Chips);
  Constraints = constraintsOf(R);
  validate(*this);
}

bool Intrinsic::isSIMT() const {
  return Def->getValueAsDef("CalledFrom")->getName() == "SIMTCallee";
}

const Param *Intrinsic::findParam(StringRef ParamName) const {
  auto It =
      find_if(Params, [&](const Param &P) { return P.Name == ParamName; });
  return It == Params.end() ? nullptr : &*It;
}

bool Intrinsic::hasParam(StringRef ParamName) const {
  return findParam(ParamName) ||
         is_contained(map_range(TemplateParams, templateParamName), ParamName);
}

std::vector<StringRef> Intrinsic::overloads() const {
  if (isTemplate() || Types.empty())
    return {"T"};
  return Types;
}

std::vector<StringRef> Intrinsic::overloadsOn(const Chip &C) const {
  return isTemplate() || Types.empty() ? overloads() : typesOn(C);
}

std::string Intrinsic::declarator(StringRef Element, bool Qualified) const {
  auto Declare = [&](const Param &P) {
    std::string Text = P.type(Element, Qualified);
    if (Text.back() != '*' && Text.back() != '&')
      Text += ' ';
    Text += P.Name;
    if (!P.Default.empty())
      Text += " = " + substitute(P.Default, Element);
    return Text;
  };
  return (Name + "(" + join(map_to_vector(Params, Declare), ", ") + ")").str();
}

std::string Intrinsic::signature(StringRef Element) const {
  auto TypeOf = [&](const Param &P) { return P.type(Element); };
  return formatv("{0}::{1}<{2}>({3})", Namespace, Name,
                 join(TemplateParams, ", "),
                 join(map_to_vector(Params, TypeOf), ", "));
}

std::string Intrinsic::returnType(StringRef Element) const {
  return substitute(Returns, Element);
}

std::string Intrinsic::emulation(StringRef Element) const {
  return substitute(Emulation, Element);
}

const Lowering *Intrinsic::findLowering(StringRef Element) const {
  auto It = find_if(Lowerings, [&](const Lowering &L) {
    return L.Types.empty() || is_contained(L.Types, Element);
  });
  return It == Lowerings.end() ? nullptr : &*It;
}

std::vector<std::string> Intrinsic::facts() const {
  SmallVector<StringRef> ChipNames;
  for (const Chip &C : Chips)
    if (isOn(C))
      ChipNames.push_back(C.Name);

  std::vector<std::string> Facts;
  Facts.push_back(formatv("Chips: {0}. Pipe: {1}.", join(ChipNames, ", "),
                          pipeName(OnPipe)));
  if (!CoreName.empty())
    Facts.push_back(formatv("Runs on {0} cores, and does nothing on others.",
                            CoreName.lower()));
  if (!Types.empty())
    Facts.push_back("Element types: " + join(Types, ", ") + ".");
  MapVector<std::string, SmallVector<StringRef>, StringMap<unsigned>> OwnTypes;
  for (const Chip &C : Chips)
    if (typesOn(C) != Types)
      OwnTypes[join(typesOn(C), ", ")].push_back(C.Name);
  for (const auto &[List, Names] : OwnTypes)
    Facts.push_back(formatv("On {0}: {1}.", join(Names, ", "), List));
  if (Sync)
    Facts.emplace_back("A barrier on all pipes follows the operation.");
  for (const Constraint &C : Constraints)
    Facts.push_back(formatv("`{0}` must be {1}.", C.Subject, C.requirement()));
  for (const Chip &Target : Chips)
    for (const Constraint &C : rulingOn(Target).Constraints)
      Facts.push_back(formatv("On {0}, `{1}` must be {2}.", Target.Name,
                              C.Subject, C.requirement()));
  for (auto [Index, Target] : enumerate(Chips))
    if (ReservedUBMask & 1U << Index)
      Facts.push_back(formatv("On {0} it uses the reserved UB.", Target.Name));
  for (const Chip &Target : Chips)
    if (needsSharedCore(Target))
      Facts.push_back(formatv("The vector cores of {0} lack it.", Target.Name));
  if (!Deprecated.empty())
    Facts.push_back(formatv("Deprecated: {0}.", Deprecated));
  if (!NotEmulated.empty())
    Facts.push_back(formatv("Not emulated: {0}.", NotEmulated));
  return Facts;
}

static void readLowerings(const RecordKeeper &Records,
                          MutableArrayRef<Intrinsic> Intrinsics) {
  StringMap<Intrinsic *> ByRecord;
  for (Intrinsic &I : Intrinsics)
    ByRecord[I.Def->getName()] = &I;
  for (const Record *Def : Records.getAllDerivedDefinitions("Lowering")) {
    Lowering How{Def->getValueAsListOfStrings("Statements"),
                 Def->getValueAsListOfStrings("Types"),
                 Def->getValueAsBit("IsMacro")};
    StringRef Name = Def->getValueAsDef("API")->getName();
    Intrinsic &API = *ByRecord[Name];
    for (StringRef Element : How.Types.empty() ? API.overloads() : How.Types)
      if (API.findLowering(Element))
        PrintFatalError(Def, "second lowering of " + API.declarator(Element));
    API.Lowerings.push_back(How);
    if (Intrinsic *Twin = ByRecord.lookup((Name + "_sync").str()))
      Twin->Lowerings.push_back(How);
  }
}

/// The records of \p Class in their order, each with its `Names` as one
/// pattern.
static auto readPatterns(const RecordKeeper &Records, StringRef Class) {
  std::vector<const Record *> Defs =
      Records.getAllDerivedDefinitionsIfDefined(Class);
  sort(Defs, LessRecordByID());
  return map_to_vector(Defs, [](const Record *Def) {
    std::string Names = join(Def->getValueAsListOfStrings("Names"), "|");
    return std::pair(Def, Regex("^(" + Names + ")$"));
  });
}

/// Applies Work.td.
static void readWork(const RecordKeeper &Records,
                     MutableArrayRef<Intrinsic> Intrinsics) {
  auto Kinds = readPatterns(Records, "Work");
  auto Functions = readPatterns(Records, "LibraryWork");
  for (Intrinsic &I : Intrinsics) {
    bool IsOnRegisters = I.Keyword == "__simd_callee__";
    if (I.OnPipe != Pipe::Vector ||
        (!IsOnRegisters && I.Keyword != "__aicore__"))
      continue;
    if (I.Header->getValueAsString("Path").starts_with("adv_api/")) {
      for (const auto &[Def, Pattern] : reverse(Functions))
        if (Pattern.match(I.Name))
          I.LibraryPasses = Def->getValueAsInt("Passes");
      continue;
    }
    I.WorkKind = "Plain";
    for (const auto &[Def, Pattern] : reverse(Kinds))
      if (Def->getValueAsBit(IsOnRegisters ? "OnRegisters" : "InMemory") &&
          Pattern.match(I.Name))
        I.WorkKind = Def->getValueAsString("Kind");
  }
}

std::vector<Intrinsic> tblgen::readIntrinsics(const RecordKeeper &Records) {
  std::vector<const Record *> Defs =
      Records.getAllDerivedDefinitions("Intrinsic");
  sort(Defs, LessRecordByID());

  std::vector<Intrinsic> Intrinsics;
  Intrinsics.reserve(Defs.size());
  for (const Record *Def : Defs)
    Intrinsics.emplace_back(*Def);
  applyRules(Records, Intrinsics);

  StringMap<unsigned> ChipsBySignature;
  for (const Intrinsic &I : Intrinsics)
    for (StringRef Element : I.overloads()) {
      unsigned &Taken = ChipsBySignature[I.signature(Element)];
      if (Taken & I.ChipMask)
        PrintFatalError(I.Def, "duplicate overload " + I.declarator(Element));
      Taken |= I.ChipMask;
    }
  readLowerings(Records, Intrinsics);
  readWork(Records, Intrinsics);
  return Intrinsics;
}
