//===- ValueAnalysis.cpp - The arguments that intrinsics get --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Analysis/ValueAnalysis.h"
#include "FunctionValues.h"
#include "asc/Basic/Language.h"
#include "asc/Intrinsics/Intrinsics.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>

using namespace asc;
using namespace clang;

static constexpr unsigned MaxArgumentLists = 32;
static constexpr unsigned MaxCallDepth = 64;

namespace {
class Walker {
public:
  Walker(Program &P, llvm::function_ref<void(const IntrinsicUse &)> Visit)
      : P(P), Visit(Visit) {}

  void walk(const FunctionDecl &FD, const Values &Arguments);

private:
  struct Instance {
    Values Arguments;
    FunctionValues Found;
    bool Walked = false;
  };

  Instance &analyse(const FunctionDecl &FD, Values Arguments);

  Program &P;
  llvm::function_ref<void(const IntrinsicUse &)> Visit;
  std::map<const FunctionDecl *, std::deque<Instance>> Instances;
  SmallVector<CallStep> Chain;
  unsigned Depth = 0;
};
} // namespace

Walker::Instance &Walker::analyse(const FunctionDecl &FD, Values Arguments) {
  std::deque<Instance> &Known = Instances[&FD];
  auto Find = [&] {
    return llvm::find_if(
        Known, [&](const Instance &I) { return I.Arguments == Arguments; });
  };
  if (Find() == Known.end() && Known.size() >= MaxArgumentLists)
    Arguments.clear();
  // A recursive call finds its instance here, with nothing known of it yet.
  if (auto Same = Find(); Same != Known.end())
    return *Same;

  Instance &New = Known.emplace_back();
  New.Arguments = std::move(Arguments);
  llvm::SaveAndRestore Nested(Depth, Depth + 1);
  New.Found = interpret(
      P, FD, New.Arguments,
      [&](const Call &C, const Values &Passed) -> std::optional<Value> {
        const FunctionDecl *Callee = P.definitionOf(*C.Callee);
        if (!Callee || isa<CXXConstructorDecl>(Callee) || Depth >= MaxCallDepth)
          return std::nullopt;
        return analyse(*Callee, Passed).Found.Result;
      });
  return New;
}

void Walker::walk(const FunctionDecl &FD, const Values &Arguments) {
  Instance &Self = analyse(FD, Arguments);
  if (std::exchange(Self.Walked, true))
    return;
  for (const auto &[Made, Passed] : Self.Found.Calls) {
    if (const Intrinsic *Record = P.intrinsic(*Made)) {
      if (Record->isOn(*P.Opts.Target))
        Visit({*Made, *Record, Passed, Chain});
    } else if (const FunctionDecl *Callee = P.definitionOf(*Made->Callee);
               Callee && Chain.size() < MaxCallDepth) {
      Chain.push_back({&FD, Made});
      walk(*Callee, Passed);
      Chain.pop_back();
    }
  }
}

void asc::forEachIntrinsicUse(
    Program &P, llvm::function_ref<void(const IntrinsicUse &)> Visit) {
  Walker W(P, Visit);
  for (const FunctionDecl *FD : P.functions())
    if (FunctionKind Kind = kindOf(*FD);
        Kind == FunctionKind::Kernel ||
        (isDeviceOnly(Kind) && !P.isCalled(*FD)))
      W.walk(*FD, {});
}

std::optional<Value> IntrinsicUse::valueOf(StringRef Name) const {
  for (auto [Parameter, Argument] :
       llvm::zip(Made.Callee->parameters(), Arguments))
    if (Parameter->getName() == Name)
      return Argument;
  if (const FunctionTemplateDecl *Template = Made.Callee->getPrimaryTemplate())
    for (auto [Parameter, Argument] :
         llvm::zip(*Template->getTemplateParameters(),
                   Made.Callee->getTemplateSpecializationArgs()->asArray()))
      if (Parameter->getName() == Name &&
          Argument.getKind() == TemplateArgument::Integral)
        return Value(Argument.getAsIntegral());
  return std::nullopt;
}
