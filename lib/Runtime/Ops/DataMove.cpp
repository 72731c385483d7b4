//===- DataMove.cpp - Copies between memories -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/DataMove.h"

#include <cstring>

using namespace asc;

void emu::copyBursts(const Operand &Dst, const Operand &Src, uint64_t Count,
                     uint64_t Bytes, int64_t SrcStride, int64_t DstStride) {
  const char *From = read({Src, Bytes, {{Count, SrcStride}}});
  char *To = write({Dst, Bytes, {{Count, DstStride}}});
  if (Bytes == 0)
    return;
  for (; Count != 0; --Count, From += SrcStride, To += DstStride)
    std::memmove(To, From, Bytes);
}
