//===- Registry.cpp - The operators that libraries register ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/Operator/Operator.h"

using namespace asc;
using namespace asc::host;

namespace {
struct Registered {
  ops::OpDef (*Define)() = nullptr;
  std::map<std::string, ops::OpAICoreConfig (*)()> Configs;
  Implementation Functions;
};
} // namespace

static std::map<std::string, Registered> &registry() {
  static std::map<std::string, Registered> ByName;
  return ByName;
}

Implementation &host::implementationOf(const std::string &Operator) {
  return registry()[Operator].Functions;
}

bool host::addDefinition(const char *Operator, ops::OpDef (*Define)()) {
  registry()[Operator].Define = Define;
  return true;
}

bool host::addConfig(const char *Operator, const char *Series,
                     ops::OpAICoreConfig (*Configure)()) {
  registry()[Operator].Configs[Series] = Configure;
  return true;
}

void runtime::forgetOperators() { registry().clear(); }

std::map<std::string, runtime::DefinedOperator> runtime::definedOperators() {
  std::map<std::string, DefinedOperator> Defined;
  for (auto &[Name, Entry] : registry()) {
    if (!Entry.Define)
      continue;
    ops::OpDef Definition = Entry.Define();
    for (const auto &[Series, Configure] : Entry.Configs)
      Definition.AICore().AddConfig(Series.c_str(), Configure());
    // A function is attached either to the definition or by a macro.
    auto Attach = [](auto &Function, auto Given) {
      Function = Given ? Given : Function;
    };
    Attach(Entry.Functions.Tile, Definition.AICore().Tile);
    Attach(Entry.Functions.InferShape, Definition.Built.InferShape);
    Attach(Entry.Functions.InferDataType, Definition.Built.InferDataType);
    Defined.emplace(
        Name, DefinedOperator{Name, std::move(Definition), Entry.Functions});
  }
  return Defined;
}
