//===- ReferenceEmitter.cpp - The API's reference manual ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Emitters.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace asc;
using namespace asc::tblgen;
using namespace llvm;

using Forms = std::vector<const Intrinsic *>;
using Family = MapVector<StringRef, Forms>;

static void emitForm(const Intrinsic &I, raw_ostream &OS) {
  OS << "```c++\n";
  if (I.isTemplate())
    OS << "template <" << join(I.TemplateParams, ", ") << ">\n";
  OS << (I.isSIMT() ? "__simt_callee__" : I.Keyword) << ' ' << I.returnType("T")
     << ' ' << I.declarator("T") << ";\n```\n\n"
     << I.Summary << (I.Details.empty() ? "" : " ") << I.Details << "\n\n";
  for (const Param &P : I.Params)
    OS << formatv("- `{0}`: {1}\n", P.Name, P.Doc);
  for (const std::string &Fact : I.facts())
    OS << "- " << Fact << '\n';
  for (const Lowering &How : I.Lowerings)
    OS << formatv("- In dav-2201's builtins{0}{1}: `{2};{3}`\n",
                  How.Types.empty() ? "" : ", for ", join(How.Types, ", "),
                  substitute(join(How.Statements, "; "), "T"),
                  I.Sync ? " pipe_barrier(PIPE_ALL);" : "");
  OS << '\n';
}

static void emitMatrixHeading(StringRef FirstColumn, raw_ostream &OS) {
  OS << "| " << FirstColumn << " |";
  for (const Chip &C : Chips)
    OS << ' ' << C.Name << " |";
  OS << "\n|---|";
  for (size_t Column = 0; Column != std::size(Chips); ++Column)
    OS << "---|";
  OS << '\n';
}

static void emitMatrixRow(const Twine &Label, const Forms &All,
                          raw_ostream &OS) {
  OS << "| " << Label << " |";
  for (const Chip &C : Chips) {
    StringRef Status = "";
    for (const Intrinsic *I : All)
      if (I->isOn(C) && Status != "yes")
        Status = I->NotEmulated.empty() ? "yes" : "not emulated";
    OS << ' ' << Status << " |";
  }
  OS << '\n';
}

/// The name as a kernel spells it in full.
static std::string fullName(const Intrinsic &I) {
  if (I.Namespace.empty() || I.Namespace.starts_with("asc::"))
    return I.Name.str();
  return (I.Namespace + "::" + I.Name).str();
}

Files tblgen::emitReference(ArrayRef<Intrinsic> Intrinsics) {
  MapVector<const Record *, Family> Families;
  for (const Intrinsic &I : Intrinsics)
    Families[I.Header][I.Name].push_back(&I);

  Files Pages;
  raw_string_ostream Index(Pages["README.md"]);
  Index << "# Intrinsics\n\nThe [chip matrix](chips.md) lists every function."
           "\n\n| Family | Header |\n|---|---|\n";
  raw_string_ostream Matrix(Pages["chips.md"]);
  Matrix << "# Chip matrix\n\nAn empty cell means that the chip does not have "
            "the function. Its page says which forms and types each has.\n";
  for (const auto &[Header, Functions] : Families) {
    StringRef Path = Header->getValueAsString("Path");
    StringRef Title = Header->getValueAsString("Title");
    std::string Page = (Path.rsplit('.').first + ".md").str();
    bool IsImplicit = Header->getValueAsBit("IsImplicit");
    Index << formatv("| [{0}]({1}) | {2} |\n", Title, Page,
                     IsImplicit ? "None" : "`" + Path.str() + "`");

    raw_string_ostream OS(Pages[Page]);
    OS << "# " << Title << "\n\n"
       << (IsImplicit ? "These need no header."
                      : "Declared in `" + Path.str() + "`.")
       << "\n\n";
    Matrix << formatv("\n## [{0}]({1})\n\n", Title, Page);
    for (raw_ostream *To : {&OS, &Matrix}) {
      emitMatrixHeading("Function", *To);
      for (const auto &[Name, All] : Functions)
        emitMatrixRow("`" + fullName(*All.front()) + "`", All, *To);
    }
    OS << '\n';
    for (const auto &[Name, All] : Functions) {
      OS << "## " << Name << "\n\n";
      for (const Intrinsic *I : All)
        emitForm(*I, OS);
    }
  }
  return Pages;
}
