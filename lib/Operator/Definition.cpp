//===- Definition.cpp - Asks an operator's definition ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Operator/Definition.h"
#include "Layout.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace asc;
using namespace llvm;

/// A definition takes milliseconds, and its compile a few seconds.
static constexpr unsigned CompileSeconds = 120, RunSeconds = 10;

std::vector<std::string> asc::definitionSources(StringRef KernelFile) {
  StringRef Operator = operatorDirectory(KernelFile);
  if (Operator.empty())
    return {};
  std::vector<std::string> Found = findFiles(
      (Operator + "/op_host").str(), {"OP_ADD", "REGISTER_OP_AICORE_CONFIG"},
      *vfs::getRealFileSystem());
  erase_if(Found, [](StringRef File) {
    return sys::path::extension(File).starts_with(".h");
  });
  return Found;
}

std::vector<std::vector<std::string>>
OperatorConfig::complete(ArrayRef<std::string> Given) const {
  std::vector<std::string> Known = Given.vec();
  append_range(Known, impliedTypeMacros(Given));
  auto Find = [&](StringRef Macro) {
    return find_if(Known, [&](StringRef Other) {
      return Other.split('=').first == Macro.split('=').first;
    });
  };
  std::vector<std::vector<std::string>> Added;
  for (std::vector<std::string> Macros : Variants)
    if (all_of(Macros, [&](const std::string &Macro) {
          return Find(Macro) == Known.end() || *Find(Macro) == Macro;
        })) {
      erase_if(Macros,
               [&](StringRef Macro) { return Find(Macro) != Known.end(); });
      Added.push_back(std::move(Macros));
    }
  return Added;
}

namespace {
struct Operand {
  std::string Name, Type, Format;
};

struct Config {
  std::string Series, File;
  std::vector<Operand> Inputs, Outputs;
  std::vector<std::vector<Operand>> Variants;
};

struct Definition {
  std::string Name;
  std::vector<Config> Configs;
};

struct Description {
  std::vector<Definition> Operators;
};

// The JSON library finds these only in the namespace of their types.
// NOLINTBEGIN(llvm-prefer-static-over-anonymous-namespace)
bool fromJSON(const json::Value &Text, Operand &Read, json::Path Where) {
  json::ObjectMapper Fields(Text, Where);
  return Fields && Fields.mapOptional("name", Read.Name) &&
         Fields.mapOptional("type", Read.Type) &&
         Fields.mapOptional("format", Read.Format);
}

bool fromJSON(const json::Value &Text, Config &Read, json::Path Where) {
  json::ObjectMapper Fields(Text, Where);
  return Fields && Fields.map("series", Read.Series) &&
         Fields.map("file", Read.File) && Fields.map("inputs", Read.Inputs) &&
         Fields.map("outputs", Read.Outputs) &&
         Fields.map("variants", Read.Variants);
}

bool fromJSON(const json::Value &Text, Definition &Read, json::Path Where) {
  json::ObjectMapper Fields(Text, Where);
  return Fields && Fields.map("name", Read.Name) &&
         Fields.map("configs", Read.Configs);
}

bool fromJSON(const json::Value &Text, Description &Read, json::Path Where) {
  json::ObjectMapper Fields(Text, Where);
  return Fields && Fields.map("operators", Read.Operators);
}
// NOLINTEND(llvm-prefer-static-over-anonymous-namespace)
} // namespace

static std::vector<OperatorConfig> configsOf(const Description &Read) {
  std::vector<OperatorConfig> Configs;
  for (const Definition &Each : Read.Operators)
    for (const Config &Given : Each.Configs) {
      Configs.push_back({Each.Name, Given.File, findProduct(Given.Series), {}});
      for (const std::vector<Operand> &Variant : Given.Variants) {
        std::vector<std::string> &Macros =
            Configs.back().Variants.emplace_back();
        for (auto [Named, Typed] :
             zip(concat<const Operand>(Given.Inputs, Given.Outputs), Variant)) {
          std::string Name = StringRef(Named.Name).upper();
          Macros.push_back("ORIG_DTYPE_" + Name + "=" + Typed.Type);
          Macros.push_back("FORMAT_" + Name + "=FORMAT_" + Typed.Format);
        }
      }
    }
  return Configs;
}

Expected<std::vector<OperatorConfig>>
asc::askDefinitions(StringRef Program, ArrayRef<std::string> Sources,
                    ArrayRef<std::string> Flags, vfs::FileSystem &Files) {
  SmallString<128> Scratch;
  if (std::error_code Failure =
          sys::fs::createUniqueDirectory("asc-definition", Scratch))
    return errorCodeToError(Failure);
  scope_exit Remove(
      [&] { std::ignore = sys::fs::remove_directories(Scratch); });
  auto PathOf = [&](StringRef Name) { return (Scratch + "/" + Name).str(); };
  auto TextOf = [&](StringRef Name) {
    auto Text = MemoryBuffer::getFile(PathOf(Name));
    return Text ? (*Text)->getBuffer().str() : "";
  };
  auto Run = [&](ArrayRef<std::string> Command, unsigned Seconds) -> Error {
    std::string Answer = PathOf("answer"), Log = PathOf("log"), Failure;
    if (sys::ExecuteAndWait(Command.front(), to_vector_of<StringRef>(Command),
                            std::nullopt, {"", Answer, Log}, Seconds, 0,
                            &Failure) == 0)
      return Error::success();
    return createStringError(StringRef(TextOf("log") + Failure).rtrim());
  };

  std::string Bin = sys::path::parent_path(Program).str(),
              Library = PathOf("definition.so");
  std::vector<std::string> Compile{Bin + "/asc-clang",
                                   "-shared",
                                   "-fPIC",
                                   "-w",
                                   "-Wno-c++11-narrowing",
                                   "-fasc-cache-objects",
                                   "-fasc-weak-references",
                                   "-fasc-list-inputs=" + PathOf("inputs"),
                                   "-o",
                                   Library};
  append_range(Compile, concat<const std::string>(Flags, Sources));
  Error Compiled = Run(Compile, CompileSeconds);
  std::string Inputs = TextOf("inputs");
  for (StringRef Path : split(Inputs, '\0'))
    Files.exists(Path);
  if (Compiled)
    return std::move(Compiled);
  if (Error E = Run({Bin + "/../lib/asc/bin/asc-host", "describe", Library},
                    RunSeconds))
    return std::move(E);
  Expected<Description> Read = json::parse<Description>(TextOf("answer"));
  if (!Read)
    return Read.takeError();
  return configsOf(*Read);
}
