// What the kernels on rows share.

#include "Bench.h"
#include "Rows.h"
#include "c_api/asc_simd.h"
#include "kernel_operator.h"

#include <type_traits>

namespace VARIANT {
namespace {
using Op = bench::RowOperation;
using bench::LongestRow;

constexpr uint32_t Blocks = 8;
template <typename T> constexpr bool IsFloat = std::is_same_v<T, float>;
template <Op op, typename T>
using Result = std::conditional_t<op != Op::Cast, T, std::conditional_t<IsFloat<T>, half, float>>;

// `Style<op, T>::launch` is a bench::RowFunction.
template <template <Op, typename> class Style, Op... ops> bool timeEach(const char *name) {
  using E = bench::RowElement;
  (bench::timeRows(name, BENCH_VARIANT, ops, E::Float, Style<ops, float>::launch), ...);
  (bench::timeRows(name, BENCH_VARIANT, ops, E::Half, Style<ops, half>::launch), ...);
  (bench::timeRows(name, BENCH_VARIANT, ops, E::BFloat16, Style<ops, bfloat16_t>::launch), ...);
  return true;
}
template <template <Op, typename> class Style> bool timeAll(const char *name) {
  return timeEach<Style, Op::Add, Op::Softmax, Op::Norm, Op::Cast>(name);
}

// Moves each row through UB with two sets of buffers, around `Rows::compute`.
template <Op op, typename T, typename Rows>
__global__ __vector__ void pipeline(__gm__ T *x, __gm__ T *y, __gm__ Result<op, T> *z, uint32_t length, uint32_t share) {
  __ubuf__ T a[2][LongestRow], b[2][LongestRow];
  __ubuf__ Result<op, T> c[2][LongestRow];
  __ubuf__ float scratch[3 * LongestRow + 64];
  if (op == Op::Norm) {
    asc_copy_gm2ub_sync(b[0], y, length * sizeof(T));
    Rows::prepare(scratch, b[0], length);
  }
  for (int side = 0; side < 2; ++side) {
    asc_sync_notify(PIPE_V, PIPE_MTE2, side);
    asc_sync_notify(PIPE_MTE3, PIPE_V, side);
  }
  for (uint32_t at = block_idx * share, side = 0; at < (block_idx + 1) * share; at += length, side ^= 1) {
    asc_sync_wait(PIPE_V, PIPE_MTE2, side);
    asc_copy_gm2ub(a[side], x + at, length * sizeof(T));
    if (op == Op::Add)
      asc_copy_gm2ub(b[side], y + at, length * sizeof(T));
    asc_sync_notify(PIPE_MTE2, PIPE_V, side);
    asc_sync_wait(PIPE_MTE2, PIPE_V, side);
    asc_sync_wait(PIPE_MTE3, PIPE_V, side);
    Rows::compute(c[side], a[side], b[op == Op::Add ? side : 0], scratch, length);
    asc_sync_notify(PIPE_V, PIPE_MTE2, side);
    asc_sync_notify(PIPE_V, PIPE_MTE3, side);
    asc_sync_wait(PIPE_V, PIPE_MTE3, side);
    asc_copy_ub2gm(z + at, c[side], length * sizeof(*z));
    asc_sync_notify(PIPE_MTE3, PIPE_V, side);
  }
  for (int side = 0; side < 2; ++side) {
    asc_sync_wait(PIPE_V, PIPE_MTE2, side);
    asc_sync_wait(PIPE_MTE3, PIPE_V, side);
  }
}
} // namespace
} // namespace VARIANT
