//===- Options.cpp - How one Ascend C file is to be compiled --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Basic/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace asc;
using namespace llvm;

namespace {
struct Switch {
  StringLiteral Name;
  bool Options::*Field;
  /// What naming the switch sets the field to.
  bool Value;
  /// Defined when the switch is named, unless empty.
  StringLiteral Macro;
};
} // namespace

static constexpr Switch Switches[] = {
    {"enable-simt", &Options::PureSIMT, true,
     "__NPU_COMPILER_INTERNAL_PURE_SIMT__"},
    {"no-sanitize", &Options::Sanitize, false, "__ASC_UNCHECKED__"},
    {"cce-auto-sync=off", &Options::AutoSync, false, ""},
    {"cce-no-dcache-flush", &Options::CleansAtEnd, false, ""},
    {"cleans-at-access", &Options::CleansAtAccess, true, ""},
    {"cce-disable-asc-reserved-ubuf", &Options::FreeAPIScratch, true,
     "__ASC_DISABLE_RESERVED_UBUF__"},
    {"cce-disable-vf-stack-reserved-ubuf", &Options::FreeVFStack, true,
     "__ASC_DISABLE_VF_STACK_RESERVED__"},
    {"emulate", &Options::Emulates, true, ""},
    {"lowered", &Options::Lowered, true, "__ASC_LOWERED__"},
    {"per-view", &Options::PerView, true, ""},
    {"device-only", &Options::DeviceOnly, true, ""},
    {"vector-only-cores", &Options::VectorOnlyCores, true,
     "__ASC_VECTOR_ONLY_CORES__"},
};

/// Indexed by View.
static constexpr StringLiteral ViewNames[] = {"host", "cube", "vector"};

bool asc::hasAscendExtension(StringRef Path) {
  return sys::path::extension(Path).equals_insensitive(".asc");
}

std::string asc::chipNames(unsigned Mask) {
  SmallVector<StringRef> Names;
  for (auto [Index, C] : enumerate(Chips))
    if (Mask & (1U << Index))
      Names.push_back(C.Name);
  return join(Names, ", ");
}

void asc::printProducts(raw_ostream &OS) {
  const char *Row = "{0,-19}{1,-10}{2,10}{3,9}{4,9}\n";
  OS << formatv(Row, "Product", "Chip", "Cube cores", "L2, MiB", "GM, GiB");
  for (const Product &P : Products)
    OS << formatv(Row, P.Name, P.Target->Name, P.CubeCores, P.CacheMiB,
                  P.GlobalGiB);
}

static Error unknownProduct(StringRef Name) {
  auto DistanceOf = [&](const Product &P) {
    return Name.edit_distance_insensitive(P.Name);
  };
  const Product &Nearest =
      *min_element(Products, [&](const Product &A, const Product &B) {
        return DistanceOf(A) < DistanceOf(B);
      });
  std::string Hint = DistanceOf(Nearest) <= 2
                         ? formatv("did you mean '{0}'? ", Nearest.Name).str()
                         : "";
  return createStringError("unknown product '" + Name + "'; " + Hint +
                           "--print-products lists those that are emulated");
}

static Error parseArgument(StringRef Argument, Options &Opts) {
  if (Argument.consume_front("npu-arch=")) {
    Opts.Target =
        find_if(Chips, [&](const Chip &C) { return Argument == C.Name; });
    if (Opts.Target == std::end(Chips))
      return createStringError("unknown NPU architecture '" + Argument +
                               "'; valid values are " + chipNames());
  } else if (Argument.consume_front("npu-soc=")) {
    Opts.TargetProduct = findProduct(Argument);
    if (!Opts.TargetProduct)
      return unknownProduct(Argument);
  } else if (Argument.consume_front("view=")) {
    const StringLiteral *Name = find(ViewNames, Argument);
    if (Name == std::end(ViewNames))
      return createStringError("unknown view '" + Argument +
                               "'; valid values are " +
                               join(ArrayRef(ViewNames), ", "));
    Opts.CurrentView = static_cast<View>(Name - ViewNames);
  } else if (Argument.consume_front("W")) {
    Opts.Warnings.emplace_back(Argument);
  } else {
    const Switch *S =
        find_if(Switches, [&](const Switch &S) { return S.Name == Argument; });
    if (S == std::end(Switches))
      return createStringError("unknown Ascend C option '" + Argument + "'");
    Opts.*S->Field = S->Value;
  }
  return Error::success();
}

Expected<Options> Options::parse(ArrayRef<std::string> Arguments) {
  Options Opts;
  const Chip *DefaultChip = std::exchange(Opts.Target, nullptr);
  for (StringRef Argument : Arguments)
    if (Error E = parseArgument(Argument, Opts))
      return std::move(E);

  // The chip wins over a product that has another, as for the vendor.
  if (!Opts.Target)
    Opts.Target = Opts.TargetProduct ? Opts.TargetProduct->Target : DefaultChip;
  if (Opts.TargetProduct && Opts.TargetProduct->Target != Opts.Target)
    Opts.TargetProduct = nullptr;
  if (Opts.PureSIMT && !Opts.Target->HasSIMT)
    return createStringError(Twine("--enable-simt needs a chip with SIMT "
                                   "threads, and ") +
                             Opts.Target->Name + " has none");
  return Opts;
}

std::vector<std::string> Options::arguments() const {
  std::vector<std::string> Arguments{std::string("npu-arch=") + Target->Name};
  if (TargetProduct)
    Arguments.push_back(std::string("npu-soc=") + TargetProduct->Name);
  if (CurrentView != Options().CurrentView)
    Arguments.push_back(
        ("view=" + ViewNames[static_cast<unsigned>(CurrentView)]).str());
  for (const Switch &S : Switches)
    if (this->*S.Field == S.Value)
      Arguments.emplace_back(S.Name);
  for (const std::string &Warning : Warnings)
    Arguments.push_back("W" + Warning);
  return Arguments;
}

std::string Options::predefines() const {
  std::string Text = formatv(
      "#define __ASC_ARCH__ {0}\n"
      "#define __ASC_{1}_VIEW__ 1\n#define __ASC_EXTRA_UB__ {2}\n",
      Target->Arch, ViewNames[static_cast<unsigned>(CurrentView)].upper(),
      extraUnifiedBytes());
  Text += formatv("#define __ASC_PRODUCT__ \"{0}\"\n",
                  TargetProduct ? TargetProduct->Name : "");
  for (const Switch &S : Switches)
    if (this->*S.Field == S.Value && !S.Macro.empty())
      Text += ("#define " + S.Macro + " 1\n").str();
  return Text;
}

uint32_t Options::extraUnifiedBytes() const {
  return (FreeAPIScratch ? Target->HiddenScratchBytes : 0) +
         (FreeVFStack ? Target->HiddenStackBytes : 0);
}
