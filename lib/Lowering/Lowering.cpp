//===- Lowering.cpp - From Ascend C to C++ --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Lowering/Lowering.h"
#include "Inclusions.h"
#include "Rewrites.h"
#include "TokenEditor.h"
#include "asc/Lowering/Launchers.h"
#include "llvm/ADT/StringExtras.h"

using namespace asc;
using namespace llvm;

static constexpr StringLiteral Marker = "// asc-clang: ";

struct Lowering::Observers {
  explicit Observers(clang::Preprocessor &PP) : PP(PP), Tokens(PP), Files(PP) {}

  clang::Preprocessor &PP;
  TokenEditor Tokens;
  Inclusions Files;
};

Lowering::Lowering(clang::Preprocessor &PP)
    : State(std::make_unique<Observers>(PP)) {}

Lowering::~Lowering() = default;

std::string Lowering::lower(clang::ASTContext &Ctx, const Exports &Wanted) {
  std::string Text = rewriteDeviceOverloads(Ctx, State->PP, State->Tokens);
  nameBuffers(Ctx, State->Tokens);
  rewriteLaunches(Ctx, State->Tokens);
  takeWorkspaces(Ctx, State->PP, State->Tokens, Wanted.Launchers);
  Text += State->Files.flatten(State->Tokens.textEdits());

  if (Wanted.Launchers)
    Text += aclLaunchers(kernelsOf(Ctx));
  if (Wanted.Description) {
    std::vector<KernelEntry> Kernels = kernelsOf(Ctx);
    Wanted.Description->add(Ctx, Kernels);
    Text += kernelTable(Kernels);
  }
  return Text;
}

std::string asc::assembleLoweredFile(Options Opts,
                                     ArrayRef<std::string> Views) {
  Opts.Warnings.clear();
  std::string Text = (Marker + join(Opts.arguments(), " ") + "\n").str();
  if (all_equal(Views))
    return Text + Views.front();

  auto TextOf = [&](View V) { return Views[static_cast<unsigned>(V)]; };
  return Text + "#if defined(__ASC_HOST_VIEW__)\n" + TextOf(View::Host) +
         "#elif defined(__ASC_CUBE_VIEW__)\n" + TextOf(View::Cube) + "#else\n" +
         TextOf(View::Vector) + "#endif\n";
}

std::optional<std::vector<std::string>> asc::loweredArguments(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  if (!Text.consume_front(Marker))
    return std::nullopt;
  SmallVector<StringRef> Words;
  SplitString(Text.split('\n').first, Words);
  if (!is_contained(Words, "lowered"))
    return std::nullopt;
  return std::vector<std::string>(Words.begin(), Words.end());
}
