//===- Bounds.cpp - Operands that leave their buffer ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "clang/AST/ASTContext.h"

using namespace asc;
using namespace clang;

/// Clang's own `-Warray-bounds` covers a constant subscript of an array.
static bool isConstantSubscript(const Expr &Site, const ASTContext &Ctx) {
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Site.IgnoreParens());
  return Element &&
         Element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType() &&
         Element->getIdx()->isEvaluatable(Ctx);
}

void asc::checkBounds(const Operation &Op, const Route &Via, Reporter &Diags) {
  if (isConstantSubscript(*Op.Site, Via.Within.getASTContext()))
    return;
  for (const Touch &Bytes : Op.Touches) {
    const Object &Within = *Bytes.Within;
    // The target check reports a memory that the chip lacks altogether.
    uint64_t Size = Within.Size.value_or(0);
    if ((!Bytes.IsExact && Bytes.Count == 1) || Size == 0)
      continue;
    // Instructions move whole blocks, and the next buffer starts on one.
    int64_t Limit = Op.Callee ? llvm::alignTo(Size, DataBlockBytes) : Size;
    if (Bytes.Begin >= 0 && Bytes.end() <= Limit)
      continue;

    int64_t End =
        Bytes.IsExact ? Bytes.end() : Bytes.end() - 1 + DataBlockBytes;
    bool IsWhole = Within.TheKind == Object::WholeMemory;
    if (!Diags.report(Bytes.Loc,
                      Bytes.Writes || IsWhole ? Diag::err_out_of_bounds
                                              : Diag::warn_out_of_bounds,
                      describeAccessor(Op), Bytes.Writes, Bytes.Begin, End,
                      describeObject(Within), Size))
      continue;
    noteCallChain(Via.Chain, Diags);
    if (!IsWhole)
      Diags.note(Within.Origin, Diag::note_buffer, describeObject(Within));
  }
}
