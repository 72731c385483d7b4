//===- Table.cpp - The generated records ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Basic/Annotations.h"
#include "asc/Intrinsics/Intrinsics.h"
#include "llvm/ADT/STLExtras.h"

using namespace asc;
using llvm::StringRef;

// Defines Table, sorted by record name.
#include "asc/Intrinsics/Intrinsics.inc"

const Intrinsic *asc::findIntrinsic(StringRef Annotation) {
  if (!Annotation.consume_front(annotation::IntrinsicPrefix))
    return nullptr;
  const Intrinsic *I = llvm::partition_point(
      Table, [&](const Intrinsic &I) { return I.Record < Annotation; });
  return I != std::end(Table) && I->Record == Annotation ? I : nullptr;
}
