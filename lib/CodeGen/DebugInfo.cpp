//===- DebugInfo.cpp - What a debugger is told ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DebugInfo.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"

using namespace asc;
using namespace llvm;

void asc::keepDebugInfo(const DeviceCode &Code) {
  for (Function *F : Code.functions()) {
    const DISubprogram *Info = F->getSubprogram();
    if (!Info || Info->getUnit()->getEmissionKind() == DICompileUnit::NoDebug)
      continue;
    for (User *U : F->users())
      if (auto *Call = dyn_cast<CallBase>(U);
          Call && !Call->getFunction()->getSubprogram())
        Call->setIsNoInline();
  }
}

/// Where a DIDerivedType keeps its base type, for which LLVM has no setter.
static constexpr unsigned BaseTypeOperand = 5;

/// The name of \p Type without its qualifiers.
static StringRef nameOf(const DIType *Type) {
  while (isa_and_present<DIDerivedType>(Type) && Type->getName().empty())
    Type = cast<DIDerivedType>(Type)->getBaseType();
  return Type ? Type->getName() : "void";
}

void asc::nameAddressSpaces(Module &M) {
  // This leaves out the units that only track lines.
  if (M.debug_compile_units().empty())
    return;
  DebugInfoFinder Finder;
  Finder.processModule(M);
  DIBuilder Debug(M);
  for (DIType *Each : Finder.types()) {
    auto *Pointer = dyn_cast<DIDerivedType>(Each);
    std::optional<unsigned> Number =
        Pointer ? Pointer->getDWARFAddressSpace() : std::nullopt;
    if (!Number)
      continue;
    auto Memory = static_cast<Space>(*Number);
    DIType *Element = Pointer->getBaseType();
    std::string Name =
        (Twine(describe(Memory).Keyword) + " " + nameOf(Element)).str();
    Pointer->replaceOperandWith(
        BaseTypeOperand,
        Debug.createTypedef(Element, Name, nullptr, 0, nullptr));
  }
}
