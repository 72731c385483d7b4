//===- TensorMemory.cpp - Tensors at a position in the wrong memory -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"

using namespace asc;

static void checkTensor(const IntrinsicUse &Use, const Constraint &C,
                        Reporter &Diags) {
  std::optional<Datum> Address = Use.datumOf(C.Subject);
  if (!Address || !Address->Base)
    return;
  Space Memory = Address->Base->Memory;
  if (isOnChip(Memory) &&
      !llvm::is_contained(C.Values, static_cast<int64_t>(Memory)) &&
      Diags.report(locationOf(Use, C.Subject), Diag::err_tensor_memory,
                   C.Subject, Use.Made.Callee, describe(Memory).Name,
                   C.Requirement))
    noteCallChain(Use.Via.Chain, Diags);
}

void asc::checkTensorMemory(const IntrinsicUse &Use, Reporter &Diags) {
  const Intrinsic &Record = Use.Record;
  bool NamesMemories = false;
  for (const Constraint &C : Record.Constraints) {
    if (C.TheKind != Constraint::InMemory)
      continue;
    NamesMemories = true;
    checkTensor(Use, C, Diags);
  }
  if (NamesMemories || Record.OnPipe != Pipe::Vector ||
      Record.Core != CoreKind::Vector || !Record.NotEmulated.empty())
    return;

  static constexpr int64_t Unified[] = {static_cast<int64_t>(Space::Unified)};
  for (const clang::ParmVarDecl *Parameter : Use.Made.Callee->parameters())
    if (isTensor(Parameter->getType()))
      checkTensor(
          Use, {Constraint::InMemory, Parameter->getName(), Unified, "in UB"},
          Diags);
}
