//===- SarifLog.cpp - One SARIF document for all views of a file ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SarifLog.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace asc;
using namespace clang;
namespace json = llvm::json;

/// A single brace would start a placeholder, so SARIF doubles them.
static json::Object messageOf(StringRef Text) {
  std::string Escaped;
  for (char C : Text)
    Escaped.append(C == '{' || C == '}' ? 2 : 1, C);
  return json::Object{
      {"text", json::isUTF8(Escaped) ? Escaped : json::fixUTF8(Escaped)}};
}

/// A relative name stays relative, which is how CI services find a file.
static std::string uriOf(StringRef Path) {
  std::string URI = Path.starts_with('/') ? "file://" : "";
  for (char C : Path)
    URI += llvm::isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : "%" + llvm::toHex(StringRef(&C, 1));
  return URI;
}

static std::optional<json::Object> locationOf(const Diagnostic &Info) {
  if (Info.getLocation().isInvalid())
    return std::nullopt;
  const SourceManager &SM = Info.getSourceManager();
  SourceLocation Loc = SM.getFileLoc(Info.getLocation());
  if (SM.isWrittenInBuiltinFile(Loc) || SM.isWrittenInCommandLineFile(Loc))
    return std::nullopt;
  PresumedLoc Place = SM.getPresumedLoc(Loc);
  size_t Bytes = Place.getColumn() - 1;
  int64_t CodePoints =
      llvm::count_if(StringRef(SM.getCharacterData(Loc) - Bytes, Bytes),
                     [](char C) { return (C & 0xC0) != 0x80; });
  return json::Object{
      {"physicalLocation",
       json::Object{
           {"artifactLocation",
            json::Object{{"uri", uriOf(Place.getFilename())}}},
           {"region", json::Object{{"startLine", Place.getLine()},
                                   {"startColumn", CodePoints + 1}}}}}};
}

/// The flag that controls a diagnostic, without its `-W`.
static std::string ruleOf(const Diagnostic &Info, StringRef Text) {
  if (size_t Flag = Text.rfind("[-Wasc-");
      Flag != StringRef::npos && Text.ends_with(']'))
    return Text.slice(Flag + 3, Text.size() - 1).str();
  StringRef Group =
      Info.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(
          Info.getID());
  return Group.empty() ? "clang" : Group.str();
}

class SarifLog::Collector : public DiagnosticConsumer {
public:
  explicit Collector(json::Array &Results) : Results(Results) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    SmallString<256> Text;
    Info.FormatDiagnostic(Text);
    std::optional<json::Object> Where = locationOf(Info);
    if (Level == DiagnosticsEngine::Note) {
      if (!Where || Results.empty())
        return;
      json::Array &Notes =
          *Results.back().getAsObject()->getArray("relatedLocations");
      (*Where)["id"] = Notes.size();
      (*Where)["message"] = messageOf(Text);
      return Notes.push_back(std::move(*Where));
    }
    Results.push_back(json::Object{
        {"ruleId", ruleOf(Info, Text)},
        {"level", Level >= DiagnosticsEngine::Error     ? "error"
                  : Level == DiagnosticsEngine::Warning ? "warning"
                                                        : "note"},
        {"message", messageOf(Text)},
        {"locations", Where ? json::Array{std::move(*Where)} : json::Array{}},
        {"relatedLocations", json::Array{}}});
  }

private:
  json::Array &Results;
};

void SarifLog::collect(DiagnosticsEngine &Diags) {
  Diags.setClient(new Collector(Results));
  // It also turns off the count of errors at the end.
  Diags.getDiagnosticOptions().ShowCarets = false;
}

void SarifLog::print(raw_ostream &OS) && {
  std::set<StringRef> Ids;
  for (const json::Value &Result : Results)
    Ids.insert(Result.getAsObject()->getString("ruleId").value_or(""));
  json::Array Rules;
  for (StringRef Id : Ids)
    Rules.push_back(json::Object{{"id", Id.str()}});

  json::Object Run{
      {"tool",
       json::Object{{"driver", json::Object{{"name", "asc-clang"},
                                            {"rules", std::move(Rules)}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"results", std::move(Results)}};
  OS << llvm::formatv("{0:2}\n", json::Value(json::Object{
                                     {"version", "2.1.0"},
                                     {"runs", json::Array{std::move(Run)}}}));
}
