//===- HeaderEmitter.cpp - The headers that kernels include ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A header has one section for each chip, and in it two halves: documented
// declarations, which the checks and the editor read, and definitions, which
// the lowered source is compiled with.
//
//===----------------------------------------------------------------------===//

#include "Emitters.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace asc;
using namespace asc::tblgen;
using namespace llvm;

namespace {
struct Overload {
  const Intrinsic *Record;
  StringRef Element;
};

/// What one section of a header is for.
struct Section {
  const Chip &Target;
  bool PureSIMT;
  /// The functions of all headers.
  ArrayRef<Intrinsic> All;
};
} // namespace

/// Whether a call that is meant for \p Native could choose \p Foreign instead.
static bool competes(Overload Native, Overload Foreign) {
  if (Native.Record->Params.size() != Foreign.Record->Params.size())
    return false;
  auto Selects = [](const Param &P) {
    return P.IsOperand ? !P.Type.contains("void") : P.Type.contains("$Reg");
  };
  // No other class converts to one such as `LoadData3DParamsV1<U>`.
  auto IsTypedParams = [](const Param &P) {
    return P.Type.contains("Params") && P.Type.ends_with("<U> &");
  };
  return all_of_zip(Native.Record->Params, Foreign.Record->Params,
                    [&](const Param &Ours, const Param &Theirs) {
                      return !(Selects(Ours) || IsTypedParams(Theirs)) ||
                             Ours.type(Native.Element) ==
                                 Theirs.type(Foreign.Element);
                    });
}

static bool shareChip(const Intrinsic &A, const Intrinsic &B) {
  return any_of(Chips, [&](const Chip &C) { return A.isOn(C) && B.isOn(C); });
}

/// The overloads to declare on \p Target. Those of other chips are included
/// where they do no harm, so that calling one is told which chip it needs. Of
/// two other chips' forms of one function, only the first can be.
static std::vector<Overload> overloadsFor(const Chip &Target,
                                          ArrayRef<const Intrinsic *> Records) {
  StringMap<std::vector<Overload>> Declared;
  for (const Intrinsic *I : Records)
    if (I->isOn(Target))
      for (StringRef Element : I->overloadsOn(Target))
        Declared[I->Name].push_back({I, Element});

  std::vector<Overload> Overloads;
  for (const Intrinsic *I : Records)
    for (StringRef Element : I->overloadsOn(Target)) {
      Overload New{I, Element};
      auto Excludes = [&](Overload O) {
        // A chip that is offered another's forms has its whole overload set.
        bool IsOwn =
            O.Record->isOn(Target) && !O.Record->rulingOn(Target).IsOffered;
        return (IsOwn || !shareChip(*O.Record, *I)) && competes(O, New);
      };
      if (!I->isOn(Target)) {
        if (any_of(Declared[I->Name], Excludes))
          continue;
        Declared[I->Name].push_back(New);
      }
      Overloads.push_back(New);
    }
  return Overloads;
}

/// Keeps the first of the overloads that differ only in their pointers' spaces.
static void dropSpaceOverloads(std::vector<Overload> &Overloads) {
  StringSet<> Seen;
  erase_if(Overloads, [&](Overload O) {
    return !Seen.insert(O.Record->declarator(O.Element, /*Qualified=*/false))
                .second;
  });
}

static void emitCommentLines(StringRef Text, raw_ostream &OS) {
  constexpr size_t Width = 76;
  while (!Text.empty()) {
    size_t End =
        Text.size() <= Width ? Text.size() : Text.rfind(' ', Width + 1);
    OS << "/// " << Text.take_front(End) << '\n';
    Text = Text.substr(End).ltrim();
  }
}

static void emitComment(const Intrinsic &I, raw_ostream &OS) {
  emitCommentLines(I.Summary, OS);
  emitCommentLines(I.Details, OS);
  OS << "///\n";
  emitCommentLines(join(I.facts(), " "), OS);
  for (const Param &P : I.Params) {
    StringRef Direction = !P.Writes ? "" : P.Reads ? "[in,out]" : "[out]";
    emitCommentLines(
        formatv("\\param{0} {1} {2}", Direction, P.Name, P.Doc).str(), OS);
  }
}

/// Whether \p I is one of the functions that lib/Lowering/DeviceOverloads.cpp
/// keeps apart from the host's.
static bool isTwin(const Intrinsic &I) { return I.Namespace == "asc::device"; }

static void emitPrototype(Overload O, Section In, StringRef Specifier,
                          raw_ostream &OS) {
  const Intrinsic &I = *O.Record;
  if (I.isTemplate())
    OS << "template <" << join(I.TemplateParams, ", ") << ">\n";
  OS << "__ASC_INTRINSIC(" << I.Def->getName() << ")\n";
  if (I.InlineAPI)
    OS << "__ASC_INLINE_API\n";
  if (!I.Deprecated.empty())
    OS << "__attribute__((deprecated(\"" << I.Deprecated << "\")))\n";
  OS << I.Keyword << ' ' << Specifier << I.returnType(O.Element) << ' '
     << I.declarator(O.Element, !In.PureSIMT);
}

/// \p Text with each capitalised name that is not a parameter of \p I placed in
/// asc::emu, so that none of the user's names can be taken for it.
static std::string qualify(const Intrinsic &I, StringRef Text) {
  auto IsNamePart = [](char C) { return isAlnum(C) || C == '_' || C == ':'; };
  std::string Result;
  while (!Text.empty()) {
    StringRef Word =
        IsNamePart(Text[0]) ? Text.take_while(IsNamePart) : Text.take_front();
    bool IsMember = StringRef(Result).ends_with(".");
    if (isUpper(Word[0]) && !IsMember && !I.hasParam(Word))
      Result += "::asc::emu::";
    Result += Word;
    Text = Text.drop_front(Word.size());
  }
  return Result;
}

/// How the emulation receives the parameter or constant \p Name.
static std::string argument(const Intrinsic &I, StringRef Name) {
  const Param *P = I.findParam(Name);
  if (!P || !P->IsOperand)
    return qualify(I, Name);
  bool IsProduct =
      P->Type.contains("LocalTensor") &&
      any_of(I.Constraints, [&](const Constraint &C) {
        return C.Kind == "InMemory" && C.Subject == Name &&
               C.Values == std::vector{static_cast<int64_t>(Space::Level0C)};
      });
  if (IsProduct || !P->MayBeUnsetInUB.empty())
    return formatv("::asc::emu::operandOrStart<::asc::Space::{0}, {1}>({2}, "
                   "\"{2}\")",
                   IsProduct ? "Level0C" : "Unified",
                   IsProduct ? "true" : P->MayBeUnsetInUB, Name);
  return formatv("::asc::emu::operand({0}, \"{0}\")", Name);
}

/// The statements that start \p I and check its constraints.
static std::vector<std::string> prologue(const Intrinsic &I,
                                         const Chip &Target) {
  std::vector<std::string> Lines;
  if (!I.CoreName.empty())
    Lines.push_back(
        formatv("if (!::asc::emu::runsOn(::asc::CoreKind::{0})) return{1};",
                I.CoreName, I.Returns == "void" ? "" : " {}"));
  // Within a vector function there is no need to schedule each instruction.
  bool InVectorFunction = I.Keyword != "__aicore__";
  Lines.push_back(formatv("::asc::emu::{0}(\"{1}\", ::asc::Pipe::{2}{3});",
                          InVectorFunction ? "enter" : "issue", I.Name,
                          I.PipeName,
                          I.isBuiltin() ? ", ::asc::abi::IsBuiltin" : ""));
  if (I.needsSharedCore(Target))
    Lines.emplace_back("::asc::emu::refuseOnVectorOnlyCore();");
  if (I.LibraryPasses != 0)
    Lines.push_back(
        formatv("::asc::emu::declareLibraryWork({0});", I.LibraryPasses));
  if (!I.WorkKind.empty() && (InVectorFunction || I.WorkKind != "Plain"))
    Lines.push_back(formatv("::asc::emu::{0}Work(::asc::emu::WorkKind::{1});",
                            InVectorFunction ? "count" : "declare",
                            I.WorkKind));
  for (const Constraint &C : concat<const Constraint>(
           I.rulingOn(Target).Constraints, I.Constraints)) {
    std::string Subject = C.isOnOperand()
                              ? argument(I, C.Subject)
                              : formatv("{0}, \"{0}\"", C.Subject).str();
    if (C.Kind != "AlignedTo")
      Subject += ", " + quote(C.requirement());
    Lines.push_back(formatv("::asc::emu::require{0}<{1}>({2});", C.Kind,
                            make_range(C.Values.begin(), C.Values.end()),
                            Subject));
  }
  return Lines;
}

/// The condition that the template \p I has none of its element types.
static std::string hasWrongTypes(const Intrinsic &I, const Chip &Target) {
  SmallVector<std::string> Tests;
  for (StringRef Entry : I.typesOn(Target)) {
    auto [First, Second] = Entry.split('/');
    Tests.push_back(
        Second.empty()
            ? formatv("__is_same(T, {0})", First).str()
            : formatv("(__is_same(T, {0}) && __is_same(U, {1}))", First, Second)
                  .str());
  }
  // A type that the call leaves out is that of its register.
  for (StringRef Parameter : I.TemplateParams)
    if (Parameter.consume_front("typename ") &&
        Parameter.consume_back(" = DefaultType"))
      Tests.push_back(formatv("__is_same({0}, DefaultType)", Parameter));
  return "!(" + join(Tests, " || ") + ")";
}

static void emitBody(Overload O, Section In, raw_ostream &OS) {
  const Intrinsic &I = *O.Record;
  OS << " {\n";
  if (!I.Constexpr && !I.InlineAPI)
    for (const std::string &Line : prologue(I, In.Target))
      OS << "  " << Line << '\n';
  if ((I.LateTypesMask & 1U << (&In.Target - Chips)) && I.isTemplate() &&
      !I.Types.empty())
    OS << formatv("  if constexpr ({0})\n"
                  "    ::asc::emu::refuseElementType({1});\n  else\n",
                  hasWrongTypes(I, In.Target),
                  quote(join(I.typesOn(In.Target), ", ")));
  auto Pass = [&](StringRef Name) {
    return argument(I, substitute(Name, O.Element));
  };
  OS << (I.Returns == "void" ? "  " : "  return ")
     << "::asc::emu::" << qualify(I, I.emulation(O.Element)) << '('
     << join(map_to_vector(I.Arguments, Pass), ", ") << ");\n";
  if (I.Sync)
    OS << "  ::asc::emu::barrier(::asc::Pipe::All);\n";
  OS << "}\n\n";
}

/// An inline function instantiates its emulation even if nothing calls it. A
/// template does not, and nor does a friend that a class template defines,
/// whose name can still be passed as a function.
static void emitDefinition(Overload O, Section In, raw_ostream &OS) {
  const Intrinsic &I = *O.Record;
  bool IsPlain = !I.isTemplate() && !I.Constexpr;
  bool AsTemplate =
      IsPlain && (I.isBuiltin() || (I.Types.size() > 1 && I.Namespace.empty()));
  StringRef Preference = isTwin(I) ? " __ASC_PREFERRED" : "";
  if (AsTemplate)
    OS << "template <int = 0>\n";
  emitPrototype(O, In, I.Constexpr ? "constexpr " : "inline ", OS);
  OS << Preference;
  if (!IsPlain || AsTemplate || !I.InlineAPI)
    return emitBody(O, In, OS);

  std::string Holder = formatv("__asc_defines_{0}_{1}", I.Def->getName(),
                               find(I.Types, O.Element) - I.Types.begin());
  OS << ";\ntemplate <typename> struct " << Holder << " {\nfriend "
     << I.returnType(O.Element) << ' ' << I.declarator(O.Element, !In.PureSIMT)
     << Preference;
  emitBody(O, In, OS);
  OS << "};\ntemplate struct " << Holder << "<void>;\n\n";
}

/// Defines what __ASC_ENTER(record) expands to in a hand-written function.
static void emitEntryMacro(const Intrinsic &I, const Chip &Target,
                           raw_ostream &OS) {
  OS << "#define __ASC_ENTER_" << I.Def->getName();
  if (I.isOn(Target))
    for (const std::string &Line : prologue(I, Target))
      OS << " \\\n  " << Line;
  OS << "\n\n";
}

/// The editor shows this comment for the hand-written function.
static void emitStandIn(const Intrinsic &I, raw_ostream &OS) {
  OS << "#ifndef __ASC_LOWERED__\nnamespace asc::records {\n";
  emitComment(I, OS);
  OS << "struct " << I.Def->getName() << ";\n}\n#endif\n\n";
}

/// Whether the vendor's headers declare \p I for \p Target. The chips without
/// registers share those of the basic API, whatever each can run.
static bool isDeclaredOn(const Intrinsic &I, const Chip &Target) {
  return I.isOn(Target) ||
         (!Target.HasRegisters &&
          I.Header->getValueAsString("Path").starts_with("basic_api/") &&
          any_of(Chips,
                 [&](const Chip &C) { return !C.HasRegisters && I.isOn(C); }));
}

static void emitSection(ArrayRef<const Intrinsic *> Records, Section In,
                        raw_ostream &OS) {
  std::vector<const Intrinsic *> Generated;
  for (const Intrinsic *I : Records) {
    if (I->HandWritten) {
      emitEntryMacro(*I, In.Target, OS);
      emitStandIn(*I, OS);
    } else {
      Generated.push_back(I);
    }
  }

  StringSet<> Native;
  for (const Intrinsic &I : In.All)
    if (isDeclaredOn(I, In.Target))
      Native.insert((I.Namespace + "::" + I.Name).str());

  std::vector<Overload> Overloads = overloadsFor(In.Target, Generated);
  if (In.PureSIMT)
    dropSpaceOverloads(Overloads);
  for (bool Lowered : {false, true}) {
    OS << (Lowered ? "#else // __ASC_LOWERED__\n\n"
                   : "#ifndef __ASC_LOWERED__\n\n");
    // Every lookup of a name reads all using-directives, repeated ones too.
    StringSet<> HasDirective;
    for (Overload O : Overloads) {
      const Intrinsic &I = *O.Record;
      if (!I.Namespace.empty())
        OS << "namespace " << I.Namespace << " {\n";
      // lib/Frontend/Leniency/ForeignNames.h explains this namespace.
      bool IsForeign = !isTwin(I) && !I.isBuiltin() &&
                       !Native.contains((I.Namespace + "::" + I.Name).str());
      if (IsForeign)
        OS << "namespace __yielding {\n";
      if (!Lowered)
        emitComment(I, OS);
      bool Emulated = I.isOn(In.Target) && I.NotEmulated.empty();
      if (I.Constexpr || (Lowered && Emulated)) {
        emitDefinition(O, In, OS);
      } else {
        emitPrototype(O, In, "", OS);
        OS << ";\n\n";
      }
      if (IsForeign)
        OS << "}\n";
      if (IsForeign && HasDirective.insert(I.Namespace).second)
        OS << "using namespace __yielding;\n";
      if (!I.Namespace.empty())
        OS << "} // namespace " << I.Namespace << "\n\n";
      if (isTwin(I) && !Lowered && I.isOn(In.Target))
        OS << "using asc::device::" << I.Name << ";\n\n";
    }
  }
  OS << "#endif // __ASC_LOWERED__\n";
}

static void emitHeader(const Record &Header,
                       ArrayRef<const Intrinsic *> Records,
                       ArrayRef<Intrinsic> All, raw_ostream &OS) {
  StringRef Path = Header.getValueAsString("Path");
  OS << formatv("// {0}. Generated by asc-tblgen.\n"
                "// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception\n\n"
                "#pragma once\n\n",
                Header.getValueAsString("Title"));
  bool IsImplicit = Header.getValueAsBit("IsImplicit");
  if (IsImplicit)
    OS << "#ifdef __ASC_LOWERED__\n";
  OS << "#include \"asc/emu/core/Intrinsic.h\"\n"
        "#include \"asc/emu/ops/sync/Sync.h\"\n";
  for (StringRef Include : Header.getValueAsListOfStrings("Includes"))
    OS << "#include \"" << Include << "\"\n";
  if (IsImplicit)
    OS << "#endif\n";

  OS << "\n#if defined(__NPU_COMPILER_INTERNAL_PURE_SIMT__)\n";
  if (Header.getValueAsBit("InPureSIMT"))
    emitSection(
        Records,
        {*find_if(Chips, [](const Chip &C) { return C.HasSIMT; }), true, All},
        OS);
  else
    OS << "#error \"" << Path << " cannot be used with --enable-simt\"\n";

  // Chips that lack a whole API have the same section of it.
  MapVector<std::string, SmallVector<std::string>, StringMap<unsigned>> Tests;
  for (const Chip &C : Chips) {
    std::string Text;
    raw_string_ostream SectionOS(Text);
    emitSection(Records, {C, false, All}, SectionOS);
    Tests[Text].push_back("__NPU_ARCH__ == " + utostr(C.Arch));
  }
  for (const auto &[Text, Alike] : Tests)
    OS << "#elif " << join(Alike, " || ") << '\n' << Text;
  OS << "#endif // __NPU_ARCH__\n";
}

Files tblgen::emitHeaders(ArrayRef<Intrinsic> Intrinsics) {
  MapVector<const Record *, std::vector<const Intrinsic *>> ByHeader;
  for (const Intrinsic &I : Intrinsics)
    ByHeader[I.Header].push_back(&I);

  Files Headers;
  for (const auto &[Header, Records] : ByHeader) {
    raw_string_ostream OS(Headers[Header->getValueAsString("Path").str()]);
    emitHeader(*Header, Records, Intrinsics, OS);
  }
  return Headers;
}
