//===- Main.cpp - clangd, with the plugin linked in -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Driver/Editor.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

// clangd's libraries are installed without their headers.
namespace clang::clangd {
int clangdMain(int Argc, char **Argv);

struct PublishDiagnosticsParams;

class SymbolIndex {
public:
  virtual ~SymbolIndex();
};

namespace remote {
/// Having no remote index spares us gRPC.
std::unique_ptr<SymbolIndex> getClient(llvm::StringRef, llvm::StringRef) {
  return nullptr;
}
} // namespace remote
} // namespace clang::clangd

using Invocation = std::unique_ptr<clang::CompilerInvocation>;

static clang::FrontendPluginRegistry::Add<asc::EditorPlugin>
    Registration(asc::PluginName, "Parses and checks Ascend C");

// The linker sends clangd's calls of clang::createInvocation to the second.
Invocation createInvocation(llvm::ArrayRef<const char *> Command,
                            clang::CreateInvocationOptions
                                Opts) __asm__("__real_" ASC_CREATE_INVOCATION);
Invocation
translateInvocation(llvm::ArrayRef<const char *> Command,
                    clang::CreateInvocationOptions
                        Opts) __asm__("__wrap_" ASC_CREATE_INVOCATION);

Invocation translateInvocation(llvm::ArrayRef<const char *> Command,
                               clang::CreateInvocationOptions Opts) {
  static const std::string Program = llvm::sys::fs::getMainExecutable(
      "asc-clangd", reinterpret_cast<void *>(&translateInvocation));
  std::optional<std::vector<std::string>> Ours =
      asc::editorCommand(Command, Program);
  if (!Ours)
    return ::createInvocation(Command, std::move(Opts));
  return ::createInvocation(
      llvm::map_to_vector(
          *Ours, [](const std::string &Argument) { return Argument.c_str(); }),
      std::move(Opts));
}

// And so with the function that writes a file's diagnostics for the editor.
using Diagnostics = clang::clangd::PublishDiagnosticsParams;
llvm::json::Value
toJSON(const Diagnostics &Found) __asm__("__real_" ASC_DIAGNOSTICS_TO_JSON);
llvm::json::Value toLabelledJSON(const Diagnostics &Found) __asm__(
    "__wrap_" ASC_DIAGNOSTICS_TO_JSON);

/// clangd gives a code and a source only to Clang's and clang-tidy's findings.
llvm::json::Value toLabelledJSON(const Diagnostics &Found) {
  llvm::json::Value Params = ::toJSON(Found);
  for (llvm::json::Value &Item :
       *Params.getAsObject()->getArray("diagnostics")) {
    llvm::json::Object &Fields = *Item.getAsObject();
    if (Fields.get("source"))
      continue;
    // A check's message ends in its flag. Notes may follow on other lines.
    llvm::StringRef Message = Fields.getString("message").value_or("");
    llvm::StringRef Check =
        Message.split('\n').first.rsplit(" [-Wasc-").second.split(']').first;
    if (Check.empty())
      continue;
    Fields["code"] = ("-Wasc-" + Check).str();
    Fields["source"] = "asc-clang";
  }
  return Params;
}

int main(int Argc, char **Argv) {
  return clang::clangd::clangdMain(Argc, Argv);
}
