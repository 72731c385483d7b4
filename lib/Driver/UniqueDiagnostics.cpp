//===- UniqueDiagnostics.cpp - Says each thing once across views ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "UniqueDiagnostics.h"
#include "clang/Basic/Diagnostic.h"

using namespace asc;
using namespace clang;

namespace {
class Filter : public DiagnosticConsumer {
public:
  Filter(std::unique_ptr<DiagnosticConsumer> Next, llvm::StringSet<> &Shown)
      : Next(std::move(Next)), Shown(Shown) {}

  void BeginSourceFile(const LangOptions &Lang,
                       const Preprocessor *PP) override {
    Next->BeginSourceFile(Lang, PP);
  }

  void EndSourceFile() override { Next->EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note) {
      SmallString<256> Key;
      if (Info.getLocation().isValid())
        Key = Info.getLocation().printToString(Info.getSourceManager());
      Info.FormatDiagnostic(Key);
      Repeated = !Shown.insert(Key).second;
    }
    if (Repeated)
      return;
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    Next->HandleDiagnostic(Level, Info);
  }

private:
  std::unique_ptr<DiagnosticConsumer> Next;
  llvm::StringSet<> &Shown;
  bool Repeated = false;
};
} // namespace

void UniqueDiagnostics::filter(DiagnosticsEngine &Diags) {
  Diags.setClient(new Filter(Diags.takeClient(), Shown));
}
