//===- LoweringEmitter.cpp - The C API, written with builtins -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Emitters.h"
#include "asc/Intrinsics/Lowerings.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace asc;
using namespace asc::tblgen;
using namespace llvm;

static std::string paramNames(const Intrinsic &I) {
  return join(map_to_vector(I.Params, [](const Param &P) { return P.Name; }),
              ", ");
}

/// Declared by lib/Lowering/BuiltinLowering.cpp.
static std::string coreTest(const Intrinsic &I) {
  return formatv("if constexpr ({0}on_{1}_core)", LoweredPrefix,
                 I.CoreName.lower());
}

static std::string function(const Intrinsic &I, StringRef Name,
                            StringRef Element, const Lowering &How) {
  // Only the API's headers declare the type of pairs of 4-bit elements.
  std::string Declarator = replaceAll(
      I.declarator(Element).substr(I.Name.size()), "int4b_t *", "void *");
  std::string Text = formatv("__aicore__ inline {0} {1}{2} {{\n",
                             I.returnType(Element), Name, Declarator);
  bool IsGuarded = !I.CoreName.empty();
  if (IsGuarded)
    Text += "  " + coreTest(I) + " {\n";
  for (StringRef Statement : How.Statements)
    Text +=
        (IsGuarded ? "    " : "  ") + substitute(Statement, Element) + ";\n";
  if (IsGuarded)
    Text += I.Returns == "void" ? "  }\n" : "  }\n  return 0;\n";
  if (I.Sync)
    Text += "  pipe_barrier(PIPE_ALL);\n";
  return Text + "}\n";
}

static std::string macro(const Intrinsic &I, StringRef Name,
                         const Lowering &How) {
  std::string Body = How.Statements.front().str();
  if (!I.CoreName.empty())
    Body = formatv("do {{ {0} {1};{2} } while (false)", coreTest(I), Body,
                   I.Sync ? " pipe_barrier(PIPE_ALL);" : "");
  return formatv("#define {0}({1}) \\\n  {2}\n", Name, paramNames(I), Body);
}

/// The name that a call of \p I gets, and its definition.
static std::pair<std::string, std::string>
replacement(const Intrinsic &I, StringRef Element, const Lowering &How) {
  StringRef Stem = I.Name;
  Stem.consume_front("asc_");
  std::string Name = (LoweredPrefix + Stem).str();
  if (!How.IsMacro)
    return {Name, function(I, Name, Element, How)};
  auto [Builtin, Arguments] = How.Statements.front().split('(');
  if (I.CoreName.empty() && Arguments == paramNames(I) + ")")
    return {Builtin.str(), ""};
  return {Name, macro(I, Name, How)};
}

void tblgen::emitLowerings(ArrayRef<Intrinsic> Intrinsics, raw_ostream &OS) {
  std::multimap<StringRef, std::string> Rows;
  for (const Intrinsic &I : Intrinsics)
    for (StringRef Element : I.overloads()) {
      const Lowering *How = I.findLowering(Element);
      if (!How)
        continue;
      auto [Name, Definition] = replacement(I, Element, *How);
      auto Typed = find_if(
          I.Params, [](const Param &P) { return P.Type.contains("$T"); });
      Rows.emplace(
          I.Def->getName(),
          formatv("{{{0}, {1}, {2}, {3}, {4}}", quote(I.Def->getName()),
                  quote(I.Types.size() > 1 ? Element : ""),
                  Typed - I.Params.begin(), quote(Name), quote(Definition)));
    }

  OS << "static constexpr LoweredOverload Overloads[] = {\n";
  for (const std::string &Row : make_second_range(Rows))
    OS << "    " << Row << ",\n";
  OS << "};\n";
}

void tblgen::emitLoweredCalls(ArrayRef<Intrinsic> Intrinsics, raw_ostream &OS) {
  for (const Intrinsic &I : Intrinsics)
    for (StringRef Element : I.overloads()) {
      if (!I.findLowering(Element))
        continue;
      auto Argument = [&](const Param &P) -> std::string {
        return formatv("ARGUMENT({0}, {1})", P.type(Element), P.Name);
      };
      OS << formatv("{0}(\"{1} {2}\", {3}({4}))\n",
                    !I.NotEmulated.empty() ? "NOT_EMULATED"
                    : I.Returns == "void"  ? "STATEMENT"
                                           : "VALUE",
                    I.Def->getName(), I.Types.empty() ? "" : Element, I.Name,
                    join(map_to_vector(I.Params, Argument), ", "));
    }
}
