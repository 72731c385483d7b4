//===- CallEmitter.cpp - Tests that call every overload -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each call is in a function with the overload's own parameters, so compiling
// the test shows that no overload is ambiguous and that every definition fits
// its emulation function. test/Sturdiness runs such functions on arbitrary
// arguments.
//
//===----------------------------------------------------------------------===//

#include "Emitters.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <random>

using namespace asc;
using namespace asc::tblgen;
using namespace llvm;

static bool isEmulatedOn(const Intrinsic &I, const Chip &Target) {
  return I.isOn(Target) && I.NotEmulated.empty();
}

/// The arguments with which to call the template \p I on \p Element, which may
/// be a pair `first/second`. Appends a declaration of each to \p Scope. Fails
/// if the record does not say what one of them may be.
static std::optional<std::string>
templateArguments(const Intrinsic &I, StringRef Element, std::string &Scope) {
  SmallVector<StringRef> Names;
  for (StringRef Parameter : I.TemplateParams) {
    auto [Declaration, Default] = Parameter.split(" = ");
    auto [Kind, Name] = Declaration.rsplit(' ');
    if (Name.empty())
      continue;
    // A variable that is a reference is no argument, so its default is.
    Names.push_back(Declaration.contains('&') ? Default : Name);
    if (Kind == "typename") {
      StringRef Type = Default;
      if (!Element.empty())
        std::tie(Type, Element) = Element.split('/');
      if (Type.empty())
        return std::nullopt;
      Scope += formatv("using {0} = {1}; ", Name, Type);
      continue;
    }
    std::string Value = Default.str();
    for (const Constraint &C : I.Constraints)
      if (Value.empty() && C.Subject == Name)
        Value = formatv("{0}({1})", Kind, C.Values.front());
    if (Value.empty())
      return std::nullopt;
    Scope += formatv("constexpr {0} = {1}; ", Declaration, Value);
  }
  return " <" + join(Names, ", ") + ">";
}

/// Returns the name of the function that makes the call, if there can be one.
static std::optional<std::string> emitCall(const Intrinsic &I,
                                           StringRef Element, bool PureSIMT,
                                           unsigned Number, raw_ostream &OS) {
  std::string Scope, Callee = (I.Namespace + "::" + I.Name).str();
  if (I.isTemplate()) {
    std::optional<std::string> Arguments = templateArguments(I, Element, Scope);
    if (!Arguments)
      return std::nullopt;
    Callee += *Arguments;
    Element = "T";
  }
  auto NameOf = [](const Param &P) { return P.Name; };
  std::string Namespace = formatv("{0}{1}call{2}", I.Namespace,
                                  I.Namespace.empty() ? "" : "::", Number);
  OS << formatv("namespace {0} {{ {1}{2} void {3} {{ {4}({5}); } }\n",
                Namespace, Scope, I.Keyword, I.declarator(Element, !PureSIMT),
                Callee, join(map_to_vector(I.Params, NameOf), ", "));
  return Namespace + "::" + I.Name.str();
}

/// Includes the headers of what can be called, and returns its records.
static SmallVector<const Intrinsic *>
emitIncludes(ArrayRef<Intrinsic> Intrinsics, const Chip &Target, bool PureSIMT,
             raw_ostream &OS) {
  SmallVector<const Intrinsic *> Called;
  SetVector<StringRef> Headers;
  for (const Intrinsic &I : Intrinsics)
    if (isEmulatedOn(I, Target) && !I.HandWritten &&
        (!PureSIMT || I.Header->getValueAsBit("InPureSIMT"))) {
      Called.push_back(&I);
      Headers.insert(I.Header->getValueAsString("Path"));
    }
  for (StringRef Header : Headers)
    OS << "#include \"" << Header << "\"\n";
  return Called;
}

static std::vector<StringRef> elementTypes(const Intrinsic &I,
                                           const Chip &Target) {
  if (!I.typesOn(Target).empty())
    return I.typesOn(Target);
  // A template that lists no types takes tensors of any.
  bool TakesTensors = any_of(I.Params, [](const Param &P) {
    return P.Type.contains("lTensor<$T>") || P.Type.contains("lTensor<T>");
  });
  return {TakesTensors ? "int32_t" : ""};
}

static void emitSection(ArrayRef<Intrinsic> Intrinsics, const Chip &Target,
                        bool PureSIMT, raw_ostream &OS) {
  unsigned Number = 0;
  for (const Intrinsic *I : emitIncludes(Intrinsics, Target, PureSIMT, OS))
    for (StringRef Element : elementTypes(*I, Target)) {
      emitCall(*I, Element, PureSIMT, Number++, OS);
      // A template is one overload.
      if (I->isTemplate())
        break;
    }
}

void tblgen::emitCalls(ArrayRef<Intrinsic> Intrinsics, raw_ostream &OS) {
  OS << "#if defined(__NPU_COMPILER_INTERNAL_PURE_SIMT__)\n";
  emitSection(Intrinsics,
              *find_if(Chips, [](const Chip &C) { return C.HasSIMT; }),
              /*PureSIMT=*/true, OS);
  for (const Chip &Target : Chips) {
    OS << "#elif __NPU_ARCH__ == " << Target.Arch << '\n';
    emitSection(Intrinsics, Target, /*PureSIMT=*/false, OS);
  }
  OS << "#endif\n";
}

void tblgen::emitTrials(ArrayRef<Intrinsic> Intrinsics, unsigned Seed,
                        unsigned Sample, raw_ostream &OS) {
  std::mt19937 Random(Seed);
  for (const Chip &Target : Chips) {
    OS << "#if __NPU_ARCH__ == " << Target.Arch << '\n';
    auto Called = emitIncludes(Intrinsics, Target, /*PureSIMT=*/false, OS);
    llvm::shuffle(Called.begin(), Called.end(), Random);

    std::string Trials;
    std::map<StringRef, unsigned> Uses;
    for (auto [Number, I] : enumerate(Called)) {
      // What it does through a pointer is the kernel's own load or store.
      if (I->InlineAPI && any_of(I->Params, [](const Param &P) {
            return P.Type.contains('*');
          }))
        continue;
      if (Uses[I->Emulation.split('<').first]++ >= Sample)
        continue;
      std::vector<StringRef> Types = elementTypes(*I, Target);
      if (auto Caller = emitCall(*I, Types[Random() % Types.size()],
                                 /*PureSIMT=*/false, Number, OS))
        Trials += formatv(" \\\n  TRIAL({0}, \"{1}\", Caller::{2}, {3}, {4})",
                          *Caller, I->Name,
                          I->isSIMT()                       ? "SIMT"
                          : I->Keyword == "__simd_callee__" ? "SIMD"
                                                            : "Scalar",
                          I->CoreName == "Vector", I->OnPipe == Pipe::Vector);
    }
    OS << "#define TRIALS" << Trials << "\n#endif\n";
  }
}

void tblgen::emitNames(ArrayRef<Intrinsic> Intrinsics, raw_ostream &OS) {
  std::map<std::string, unsigned> Names;
  for (const Intrinsic &I : Intrinsics)
    if (I.NotEmulated.empty())
      Names[(I.Namespace + "::" + I.Name).str()] |= I.ChipMask;
  for (const auto &[Name, Mask] : Names) {
    OS << StringRef(Name).ltrim(':');
    for (auto [Index, C] : enumerate(Chips))
      if (Mask & 1U << Index)
        OS << ' ' << C.Name;
    OS << '\n';
  }
}
