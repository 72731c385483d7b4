//===- Storage.cpp - Making tensors, and resizing them --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backend.h"

#include <ATen/EmptyTensor.h>

using namespace asc;
using namespace asc::torch_backend;

namespace {
struct DeviceStorage : c10::StorageImpl {
  using StorageImpl::StorageImpl;
  StorageFormat Held;
};
} // namespace

c10::intrusive_ptr<c10::StorageImpl>
torch_backend::makeStorage(c10::StorageImpl::use_byte_size_t InBytes,
                           c10::SymInt Bytes, c10::DataPtr Data,
                           c10::Allocator *From, bool IsResizable) {
  if (!Data)
    Data = From->allocate(Bytes.expect_int());
  return c10::make_intrusive<DeviceStorage>(InBytes, std::move(Bytes),
                                            std::move(Data), From, IsResizable);
}

StorageFormat &torch_backend::formatOf(const at::Tensor &OnDevice) {
  // A binding may wrap memory of its own with at::from_blob.
  static StorageFormat Plain;
  auto *Own =
      dynamic_cast<DeviceStorage *>(OnDevice.storage().unsafeGetStorageImpl());
  return Own ? Own->Held : Plain;
}

void torch_backend::resizeStorage(const c10::Storage &Storage, size_t Bytes) {
  TORCH_CHECK(Storage.resizable(), "this storage cannot be resized");
  c10::DataPtr New = allocator().allocate(Bytes);
  if (size_t Kept = std::min(Bytes, Storage.nbytes()))
    allocator().copy_data(New.get(), Storage.data(), Kept);
  Storage.set_data_ptr_noswap(std::move(New));
  Storage.set_nbytes(Bytes);
}

/// A matrix in FRACTAL_NZ is columns of fractals. A fractal has 16 rows of 16
/// elements, or of 32 bytes if those are smaller than halves.
static c10::SmallVector<int64_t, 5> fractalSizes(const at::Tensor &Like) {
  TORCH_CHECK(Like.dim() >= 2, "FRACTAL_NZ needs at least two dimensions");
  const int64_t Height = 16, Width = Like.element_size() == 1 ? 32 : 16;
  c10::SmallVector<int64_t, 5> Sizes(Like.sizes().begin(),
                                     Like.sizes().end() - 2);
  Sizes.append({(Like.size(-1) + Width - 1) / Width,
                (Like.size(-2) + Height - 1) / Height, Height, Width});
  return Sizes;
}

at::Tensor torch_backend::emptyLike(const at::Tensor &Like, aclFormat Format) {
  StorageFormat Held;
  Held.Sizes = Held.StoredSizes = Like.sizes();
  Held.Strides = Like.strides();
  Held.Format = Format;
  Held.Type = Like.dtype();
  size_t Bytes = at::detail::computeStorageNbytes(Like.sizes(), Like.strides(),
                                                  Like.element_size());
  if (Held.isFractal()) {
    Held.StoredSizes = fractalSizes(Like);
    Bytes = c10::multiply_integers(Held.StoredSizes) * Like.element_size();
  }

  at::Tensor New = at::detail::make_tensor<c10::TensorImpl>(
      c10::Storage(makeStorage({}, static_cast<int64_t>(Bytes), {},
                               &allocator(), /*IsResizable=*/true)),
      c10::DispatchKeySet(c10::DispatchKey::PrivateUse1), Like.dtype());
  New.unsafeGetTensorImpl()->set_sizes_and_strides(Like.sizes(),
                                                   Like.strides());
  formatOf(New) = std::move(Held);
  nameAllocation(New.storage().data_ptr(),
                 c10::str("a tensor of ",
                          c10::getDtypeNames(Like.scalar_type()).first,
                          " with the shape ", Like.sizes()));
  return New;
}
