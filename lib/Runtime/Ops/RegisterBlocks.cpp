//===- RegisterBlocks.cpp - Moves of parts of registers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/RegisterBlocks.h"

#include <cstring>

using namespace asc;
using namespace asc::emu;

static char *accessBlocks(const Operand &Start, int64_t Stride,
                          const ByteMask &Active, Access How) {
  awaitTurn();
  return access({Start, DataBlockBytes, {{RegisterBlocks, Stride}}, &Active},
                How);
}

void emu::loadBlocks(void *Values, const Operand &Src, uint32_t BlockStride,
                     const ByteMask &Active) {
  ByteMask Whole = Active;
  for (uint32_t &Block : Whole.Blocks)
    Block = Block != 0 ? UINT32_MAX : 0;
  int64_t Stride = int64_t{BlockStride} * DataBlockBytes;
  const char *From = accessBlocks(Src, Stride, Whole, Access::Read);
  std::memset(Values, 0, VectorBytes);
  for (int64_t Block = 0; Block != RegisterBlocks; ++Block)
    storeMasked(static_cast<char *>(Values) + Block * DataBlockBytes,
                From + Block * Stride, Whole.Blocks[Block]);
}

void emu::storeBlocks(const Operand &Dst, const void *Values,
                      uint32_t BlockStride, const ByteMask &Active) {
  int64_t Stride = int64_t{BlockStride} * DataBlockBytes;
  char *To = accessBlocks(Dst, Stride, Active, Access::Write);
  for (int64_t Block = 0; Block != RegisterBlocks; ++Block)
    storeMasked(To + Block * Stride,
                static_cast<const char *>(Values) + Block * DataBlockBytes,
                Active.Blocks[Block]);
}
