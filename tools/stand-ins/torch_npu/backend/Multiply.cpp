//===- Multiply.cpp - Matrix products of 16-bit floats --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On the chip, PyTorch's product and a kernel's both come from the cube, and
// tests expect equal bits. So these sum as the emulated cube does: in float,
// one product after the other.
//
//===----------------------------------------------------------------------===//

#include "Backend.h"

#include <ATen/ops/zeros.h>

using namespace asc;
using namespace asc::torch_backend;

/// A product of two 16-bit floats is exact in float, so fusing changes nothing.
#ifdef __x86_64__
[[gnu::target_clones("arch=x86-64-v3", "default")]]
#endif
static void addRows(float *__restrict Sums, const float *Factors,
                    const float *Rows, int64_t Depth, int64_t Width) {
  for (int64_t Row = 0; Row != Depth; ++Row)
#pragma clang loop vectorize(enable)
    for (int64_t Column = 0; Column != Width; ++Column)
      Sums[Column] += Factors[Row] * Rows[Row * Width + Column];
}

bool torch_backend::multiplyAsCube(const at::Tensor &Left,
                                   const at::Tensor &Right, int64_t Rank,
                                   const at::Tensor &Result) {
  at::ScalarType Type = Left.scalar_type();
  if ((Type != at::kHalf && Type != at::kBFloat16) ||
      Right.scalar_type() != Type || Result.scalar_type() != Type ||
      Left.dim() != Rank || Right.dim() != Rank ||
      Left.size(-1) != Right.size(-2) ||
      (Rank == 3 && Left.size(0) != Right.size(0)) ||
      !Left.is_privateuseone() || !Right.is_privateuseone() ||
      !Result.is_privateuseone())
    return false;

  auto Widen = [](const at::Tensor &Factor) {
    return download(Factor, emu::Relevance::All).to(at::kFloat).contiguous();
  };
  at::Tensor A = Widen(Left), B = Widen(Right);
  const int64_t Height = A.size(-2), Depth = A.size(-1), Width = B.size(-1);
  std::vector<int64_t> Sizes = A.sizes().vec();
  Sizes.back() = Width;
  at::Tensor Sums = at::zeros(Sizes, A.options());
  for (int64_t Row = 0; Row * Width != Sums.numel(); ++Row)
    addRows(Sums.data_ptr<float>() + Row * Width,
            A.data_ptr<float>() + Row * Depth,
            B.data_ptr<float>() + Row / Height * Depth * Width, Depth, Width);
  upload(Result.resize_(Sizes), Sums);
  return true;
}
