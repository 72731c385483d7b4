//===- Copies.cpp - Moving a tensor's elements to and from the host -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backend.h"

#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_strided.h>

#include <cstring>

using namespace asc;
using namespace asc::torch_backend;

static emu::TensorLayout layoutOf(const at::Tensor &Self) {
  return {Self.itemsize(), Self.sizes().vec(), Self.strides().vec()};
}

/// Both tensors have the same sizes and strides.
static void transfer(const at::Tensor &To, const at::Tensor &From,
                     emu::Relevance Matters,
                     const emu::GarbageMap &Garbage = {}) {
  emu::copyElements(To.mutable_data_ptr(), From.const_data_ptr(),
                    layoutOf(From), emu::currentStream(),
                    "an operator of PyTorch's", Matters, Garbage);
}

static at::Tensor emptyOnHost(const at::Tensor &Like) {
  at::Tensor New = at::empty_strided(Like.sizes(), Like.strides(),
                                     Like.options().device(c10::kCPU));
  New._set_conj(Like.is_conj());
  New._set_neg(Like.is_neg());
  return New;
}

namespace {
/// All of a storage in FRACTAL_NZ, on the host.
class Fractals {
public:
  Fractals(const at::Tensor &OnDevice, emu::Relevance Matters)
      : OnDevice(OnDevice), Held(formatOf(OnDevice)),
        Stored(at::empty(Held.StoredSizes, Held.Type)) {
    move(Stored.data_ptr(), OnDevice.storage().data(), Matters);
    // From columns, rows, and the two within a fractal, to rows and columns.
    Plain = Stored.movedim(-4, -2)
                .flatten(-4, -3)
                .flatten(-2, -1)
                .narrow(-2, 0, Held.Sizes.end()[-2])
                .narrow(-1, 0, Held.Sizes.back())
                .clone(c10::MemoryFormat::Contiguous);
  }

  /// The part of it that the tensor is a view of.
  at::Tensor view() const {
    return at::empty({0}, OnDevice.dtype())
        .set_(Plain.storage(), OnDevice.storage_offset(), OnDevice.sizes(),
              OnDevice.strides());
  }

  /// Writes it back, with zeros for padding.
  void store() {
    at::Tensor Tiled = Stored.movedim(-4, -2);
    int64_t Rows = Tiled.size(-4) * Tiled.size(-3);
    int64_t Columns = Tiled.size(-2) * Tiled.size(-1);
    Tiled.copy_(at::constant_pad_nd(Plain, {0, Columns - Plain.size(-1), 0,
                                            Rows - Plain.size(-2)})
                    .view(Tiled.sizes()));
    move(OnDevice.storage().mutable_data(), Stored.data_ptr(),
         emu::Relevance::All);
  }

private:
  void move(void *Dst, const void *Src, emu::Relevance Matters) const {
    emu::copyElements(Dst, Src, {Stored.nbytes(), {}, {}}, emu::currentStream(),
                      "a change of format", Matters);
  }

  const at::Tensor &OnDevice;
  const StorageFormat &Held;
  at::Tensor Stored, Plain;
};
} // namespace

at::Tensor torch_backend::download(const at::Tensor &OnDevice,
                                   emu::Relevance Matters) {
  // Only some of the bytes of fractals are elements.
  if (formatOf(OnDevice).isFractal())
    return Fractals(OnDevice, std::max(Matters, emu::Relevance::Some)).view();
  at::Tensor Values = emptyOnHost(OnDevice);
  transfer(Values, OnDevice, Matters);
  return Values;
}

/// Both are on the host, and have the same type, sizes and strides.
static emu::GarbageMap differences(const at::Tensor &A, const at::Tensor &B) {
  emu::GarbageMap Differs(layoutOf(A).span());
  const auto *First = static_cast<const char *>(A.const_data_ptr());
  const auto *Second = static_cast<const char *>(B.const_data_ptr());
  size_t Size = A.itemsize();
  for (size_t Offset = 0; Offset != Differs.size(); Offset += Size)
    if (std::memcmp(First + Offset, Second + Offset, Size) != 0)
      std::memset(&Differs[Offset], 1, Size);
  return Differs;
}

void torch_backend::upload(const at::Tensor &OnDevice, const at::Tensor &Values,
                           const at::Tensor &Alternative) {
  if (formatOf(OnDevice).isFractal()) {
    Fractals Whole(OnDevice, emu::Relevance::None);
    Whole.view().copy_(Values);
    return Whole.store();
  }
  bool IsReady = Values.dtype() == OnDevice.dtype() &&
                 Values.sizes() == OnDevice.sizes() &&
                 Values.strides() == OnDevice.strides() &&
                 Values.is_conj() == OnDevice.is_conj() &&
                 Values.is_neg() == OnDevice.is_neg();
  at::Tensor Ready = IsReady ? Values : emptyOnHost(OnDevice).copy_(Values);
  emu::GarbageMap Garbage;
  if (Alternative.defined() && Alternative.sizes() == Values.sizes())
    Garbage = differences(Ready, emptyOnHost(OnDevice).copy_(Alternative));
  transfer(OnDevice, Ready, emu::Relevance::All, Garbage);
}

static emu::GarbageMap garbageOf(const at::Tensor &OnDevice) {
  return formatOf(OnDevice).isFractal()
             ? emu::GarbageMap()
             : emu::findGarbage(OnDevice.const_data_ptr(), layoutOf(OnDevice));
}

bool torch_backend::holdsGarbage(const at::Tensor &OnDevice) {
  return !garbageOf(OnDevice).empty();
}

void torch_backend::varyGarbage(const at::Tensor &Downloaded,
                                const at::Tensor &OnDevice) {
  emu::GarbageMap Garbage = garbageOf(OnDevice);
  auto *Bytes = static_cast<uint8_t *>(Downloaded.mutable_data_ptr());
  for (size_t Offset = 0; Offset != Garbage.size(); ++Offset)
    if (Garbage[Offset])
      Bytes[Offset] = !Bytes[Offset];
}
