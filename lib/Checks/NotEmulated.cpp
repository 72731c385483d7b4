//===- NotEmulated.cpp - Calls that cannot run here -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Checking never depends on emulation. So this runs only when the file is being
// built, and the editor goes on to check the rest.
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/SetVector.h"

using namespace asc;
using namespace clang;

/// The reason that `__ASC_NOT_EMULATED` gives for \p D or for a class around
/// it.
static StringRef markedReason(const Decl &D) {
  if (const AnnotateAttr *Mark = findAnnotation(D, annotation::NotEmulated))
    return cast<StringLiteral>((*Mark->args_begin())->IgnoreImplicit())
        ->getString();
  const auto *Class = dyn_cast<CXXRecordDecl>(D.getDeclContext());
  return Class ? markedReason(*Class) : "";
}

/// Why \p C, which \p Caller makes, is not emulated. Empty if it is.
static StringRef reasonFor(const Call &C, const FunctionDecl &Caller,
                           const Program &P) {
  if (const Intrinsic *Record = P.intrinsic(C))
    return Record->isOn(*P.Opts.Target) ? Record->NotEmulated : "";
  if (findAnnotation(*C.Callee, annotation::AICPU))
    return "it runs on the AI CPU";
  if (kindOf(*C.Callee) == FunctionKind::Host &&
      kindOf(Caller) == FunctionKind::Anywhere && hasUserTwins(*C.Callee))
    return "it has a host and a device overload, and its caller is compiled "
           "once for both sides";
  return C.Callee->isImplicit() || C.Callee->isDefaulted()
             ? ""
             : markedReason(*C.Callee);
}

void asc::checkNotEmulated(Program &P, Reporter &Diags) {
  // An inline function that nothing calls is not compiled.
  llvm::SetVector<const FunctionDecl *> Compiled;
  for (const FunctionDecl *FD : P.functions())
    if (!isDeviceOnly(kindOf(*FD)) || kindOf(*FD) == FunctionKind::Kernel ||
        !(FD->isInlined() || FD->isTemplateInstantiation()) ||
        (FD->isUsed() && !P.isCalled(*FD)))
      Compiled.insert(FD);
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to Compiled.
  for (size_t Next = 0; Next != Compiled.size(); ++Next)
    for (const Call &C : P.calls(*Compiled[Next])) {
      if (const FunctionDecl *Callee = P.bodyOf(*C.Callee);
          Callee && (P.definitionOf(*Callee) || Callee->isImplicit()))
        Compiled.insert(Callee);
      if (StringRef Reason = reasonFor(C, *Compiled[Next], P); !Reason.empty())
        Diags.report(C.location(), Diag::err_not_emulated, C.Callee, Reason);
    }
}
