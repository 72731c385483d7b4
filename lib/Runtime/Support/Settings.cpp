//===- Settings.cpp - What ASC_OPTIONS asks for ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Settings.h"
#include "Support/Format.h"

#include <charconv>
#include <cstdlib>
#include <sstream>

using namespace asc::runtime;

namespace {
struct Key {
  std::string_view Name;
  uint64_t Settings::*Field;
  uint64_t Min, Max;
};
} // namespace

static constexpr Key Keys[] = {
    {"threads", &Settings::HostThreads, 1, 1024},
    {"cube_cores", &Settings::CubeCores, 1, 1024},
    {"spin_budget", &Settings::SpinBudget, 1, UINT64_MAX},
    {"exitcode", &Settings::ExitCode, 1, 255},
    {"trace", &Settings::Trace, 0, 1},
    {"avx2", &Settings::UseAVX2, 0, 1},
    {"halt_on_error", &Settings::HaltOnError, 0, 1},
    {"abort_on_error", &Settings::AbortOnError, 0, 1},
    {"trap_nan", &Settings::TrapNaN, 0, 1},
    {"warnings_as_errors", &Settings::WarningsAsErrors, 0, 1},
    {"detect_leaks", &Settings::DetectLeaks, 0, 1},
};

static constexpr std::pair<std::string_view, std::string Settings::*>
    PathKeys[] = {
        {"suppressions", &Settings::Suppressions},
        {"json", &Settings::JsonPath},
        {"timeline", &Settings::TimelinePath},
        {"profile", &Settings::ProfilePath},
};

static void applyItem(const std::string &Item, Settings &Result) {
  std::string Valid;
  for (const Key &K : Keys) {
    std::string Prefix = std::string(K.Name) + "=";
    Valid += " " + Prefix;
    if (Item.compare(0, Prefix.size(), Prefix) != 0)
      continue;
    const char *End = Item.data() + Item.size();
    uint64_t &Value = Result.*K.Field;
    auto [Stop, Error] = std::from_chars(&Item[Prefix.size()], End, Value);
    if (Error != std::errc() || Stop != End || Value < K.Min || Value > K.Max)
      fatal(format("ASC_OPTIONS: '%s' needs a number from %lu to %lu",
                   Item.c_str(), K.Min, K.Max));
    return;
  }
  for (auto [Name, Field] : PathKeys) {
    std::string Prefix = std::string(Name) + "=";
    Valid += " " + Prefix;
    if (Item.compare(0, Prefix.size(), Prefix) == 0) {
      Result.*Field = Item.substr(Prefix.size());
      return;
    }
  }
  fatal("ASC_OPTIONS: '" + Item + "' starts with none of" + Valid);
}

const Settings &asc::runtime::settings() {
  // Never destroyed, since reports are summed up after static destructors.
  static const Settings &Parsed = []() -> const Settings & {
    Settings &Result = *new Settings;
    const char *Text = std::getenv("ASC_OPTIONS");
    std::istringstream Items(Text ? Text : "");
    for (std::string Item; std::getline(Items, Item, ':');)
      if (!Item.empty())
        applyItem(Item, Result);
    return Result;
  }();
  return Parsed;
}
