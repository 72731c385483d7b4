//===- OperatorDefaults.cpp - Flags from an operator's definition ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OperatorDefaults.h"
#include "Cache/WatchedFileSystem.h"
#include "CommandLine.h"
#include "asc/Operator/Definition.h"
#include "asc/Operator/OperatorProject.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <mutex>

using namespace asc;
using namespace llvm;

bool asc::namesChip(ArrayRef<const char *> Args) {
  return any_of(Args, [](StringRef Flag) {
    return Flag.starts_with("--npu-") || Flag.starts_with("--cce-aicore-arch=");
  });
}

/// The values of a flag that takes one, with or without a space before it.
static std::vector<std::string> valuesOf(StringRef Flag,
                                         ArrayRef<std::string> Args) {
  std::vector<std::string> Values;
  for (size_t Index = 0; Index < Args.size(); ++Index)
    if (StringRef Value = Args[Index]; Value.consume_front(Flag))
      Values.emplace_back(Value.empty() && ++Index < Args.size()
                              ? StringRef(Args[Index])
                              : Value);
  return Values;
}

/// As askDefinitions(). An editor asks again after each edit of the kernel.
static Expected<std::vector<OperatorConfig>>
askOnce(StringRef Program, ArrayRef<std::string> Sources,
        ArrayRef<std::string> Flags) {
  struct Answer {
    std::string Record, Failure;
    std::vector<OperatorConfig> Configs;
  };
  static std::mutex Mutex;
  static StringMap<Answer> Known;
  std::scoped_lock Lock(Mutex);
  auto [Entry, IsNew] = Known.try_emplace(
      join(concat<const std::string>(Sources, Flags), StringRef("\0", 1)));
  Answer &Last = Entry->second;
  if (IsNew || !WatchedFileSystem().confirms(Last.Record)) {
    WatchedFileSystem Files;
    Last = {};
    if (Error E = askDefinitions(Program, Sources, Flags, Files)
                      .moveInto(Last.Configs))
      Last.Failure = toString(std::move(E));
    Last.Record = Files.record();
  }
  if (!Last.Failure.empty())
    return createStringError(Last.Failure);
  return Last.Configs;
}

/// The first of those that \p File most surely belongs to, or null.
static const OperatorConfig *chooseConfig(ArrayRef<OperatorConfig> Configs,
                                          StringRef File, const Chip *Wanted) {
  bool HasOneOperator = all_equal(map_range(
      Configs, [](const OperatorConfig &Each) { return Each.Operator; }));
  const OperatorConfig *Best = nullptr;
  unsigned BestScore = 0;
  for (const OperatorConfig &Each : Configs) {
    bool IsEntry = Each.File == sys::path::stem(File);
    if (!Each.Default ||
        (Wanted && Each.Default->Target->Arch != Wanted->Arch) ||
        !(IsEntry || HasOneOperator))
      continue;
    bool IsInFolder = any_of(
        split(Each.Default->Target->SourceFolders, ' '), [&](StringRef Folder) {
          return is_contained(
              make_range(sys::path::begin(File), sys::path::end(File)), Folder);
        });
    // Most of an operator's types and code are for the chips with two kinds of
    // core.
    bool IsMain = !Each.Default->Target->SharesCore;
    if (unsigned Score = 1 + IsMain + (2 * IsEntry) + (4 * IsInFolder);
        Score > BestScore) {
      Best = &Each;
      BestScore = Score;
    }
  }
  return Best;
}

Expected<std::vector<std::string>>
asc::operatorDefaults(ArrayRef<const char *> Args, StringRef Program,
                      bool OnlyChecks) {
  std::vector<std::string> Defaults;
  bool HasChip = namesChip(Args);
  if (!HasChip && !OnlyChecks)
    return Defaults;
  // Any chip tells Ascend C from C++. The caller reports a faulty command.
  std::string AnyChip = std::string("--npu-arch=") + Chips[0].Name;
  SmallVector<const char *> WithChip(Args);
  if (!HasChip)
    WithChip.insert(WithChip.begin(), AnyChip.c_str());
  std::optional<CommandLine> Line =
      expectedToOptional(CommandLine::parse(WithChip));
  if (!Line || Line->AscendInputs.size() != 1 || !Line->Operator.empty() ||
      Line->ForVendor)
    return Defaults;
  SmallString<256> File(Line->AscendInputs.front());
  std::ignore = sys::fs::make_absolute(File);
  sys::path::remove_dots(File, /*remove_dot_dot=*/true);
  std::vector<std::string> Sources = definitionSources(File), Flags;
  std::optional<Options> Opts =
      expectedToOptional(Options::parse(Line->PluginArgs));
  if (Sources.empty() || !Opts)
    return Defaults;

  for (StringRef Flag : {"-I", "-isystem", "-iquote", "-D"})
    for (const std::string &Value : valuesOf(Flag, Line->ClangArgs))
      if (Flag != "-D" || !isOperandMacro(Value))
        Flags.push_back(Flag.str() + Value);
  std::vector<OperatorConfig> Configs;
  if (Error E = askOnce(Program, Sources, Flags).moveInto(Configs)) {
    std::string Cause = toString(std::move(E));
    if (HasChip)
      return Defaults;
    return createStringError("cannot take the chip from the operator's "
                             "definition; pass --npu-arch=, or mend this:\n" +
                             Cause);
  }
  const OperatorConfig *Config =
      chooseConfig(Configs, File, HasChip ? Opts->Target : nullptr);
  if (!Config && !HasChip)
    return createStringError(
        "the operator's definition gives this file none of the chips " +
        chipNames() + "; pass --npu-arch=");
  if (!Config)
    return Defaults;

  std::vector<std::vector<std::string>> Types;
  if (OnlyChecks)
    Types = Config->complete(valuesOf("-D", Line->ClangArgs));
  for (const auto &[Index, Macros] : enumerate(Types))
    if (Index != 0)
      Defaults.push_back("--other-types=" + join(Macros, ","));
    else
      for (const std::string &Macro : Macros)
        Defaults.push_back("-D" + Macro);
  if (!HasChip)
    Defaults.push_back(std::string("--npu-soc=") + Config->Default->Name);
  Defaults.push_back("--operator=" + Config->Operator);
  return Defaults;
}
