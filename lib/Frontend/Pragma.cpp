//===- Pragma.cpp - #pragma asc diagnostic --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Pragma.h"
#include "asc/Basic/Diagnostics.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSwitch.h"

using namespace asc;
using namespace clang;

namespace {
class DiagnosticPragma : public PragmaHandler {
public:
  explicit DiagnosticPragma(Reporter &Diags)
      : PragmaHandler("diagnostic"), Diags(Diags) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer,
                    Token &Tok) override {
    PP.LexUnexpandedToken(Tok);
    StringRef Command =
        Tok.is(tok::identifier) ? Tok.getIdentifierInfo()->getName() : "";
    if (Command == "push")
      return Diags.push();
    if (Command == "pop") {
      if (!Diags.pop(Introducer.Loc))
        PP.Diag(Tok, diag::warn_pragma_diagnostic_cannot_pop);
      return;
    }

    auto To = llvm::StringSwitch<Reporter::Setting>(Command)
                  .Case("ignored", Reporter::Setting::Ignored)
                  .Case("warning", Reporter::Setting::Warning)
                  .Case("error", Reporter::Setting::Error)
                  .Default(Reporter::Setting::Default);
    if (To == Reporter::Setting::Default) {
      PP.Diag(Tok, diag::warn_pragma_diagnostic_invalid);
      return;
    }

    SourceLocation CommandLoc = Tok.getLocation();
    std::string Flag;
    if (!PP.LexStringLiteral(Tok, Flag, "pragma asc diagnostic",
                             /*AllowMacroExpansion=*/false))
      return;
    StringRef Group = Flag;
    if (!Group.consume_front("-W") || !Diags.set(Group, To, Introducer.Loc))
      PP.Diag(CommandLoc, diag::warn_pragma_diagnostic_unknown_warning) << Flag;
  }

private:
  Reporter &Diags;
};
} // namespace

void asc::addDiagnosticPragma(Preprocessor &PP, Reporter &Diags) {
  PP.AddPragmaHandler("asc", new DiagnosticPragma(Diags));
}
