//===- Backend.h - The device `npu` for PyTorch -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// PyTorch's C++ interface changes with each version, so these files are
// compiled on the user's machine, when torch_npu is first imported.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TOOLS_STAND_INS_TORCH_NPU_BACKEND_BACKEND_H
#define ASC_TOOLS_STAND_INS_TORCH_NPU_BACKEND_BACKEND_H

#include "torch_npu/csrc/core/npu/NPUStream.h"

#include <ATen/core/Tensor.h>

namespace asc::torch_backend {

inline const c10::Device TheDevice(c10::kPrivateUse1, 0);

// Allocator.cpp

c10::Allocator &allocator();
/// Keeps the bytes of \p Data from being reused until \p Stream is done too.
void recordStream(const c10::DataPtr &Data, aclrtStream Stream);
/// Has reports describe \p Data as \p Text.
void nameAllocation(const c10::DataPtr &Data, std::string Text);
/// Frees what tensors have given back. The host has just waited.
void emptyCache();

struct MemoryUse {
  size_t Now = 0, Peak = 0;
};
MemoryUse memoryUse();
void resetPeak();

// Storage.cpp

/// How a storage holds its elements. Bindings cast a StorageImpl to a class of
/// their own with these fields, so they lie as in the real torch_npu.
struct StorageFormat {
  bool isFractal() const { return Format == ACL_FORMAT_FRACTAL_NZ; }

  c10::SmallVector<int64_t, 5> Sizes, Strides, StoredSizes;
  int64_t Offset = 0;
  char Unused = 0;
  aclFormat OriginalFormat = ACL_FORMAT_ND, Format = ACL_FORMAT_ND;
  caffe2::TypeMeta Type = caffe2::TypeMeta::Make<uint8_t>();
};

c10::intrusive_ptr<c10::StorageImpl>
makeStorage(c10::StorageImpl::use_byte_size_t, c10::SymInt Bytes,
            c10::DataPtr Data, c10::Allocator *From, bool IsResizable);
StorageFormat &formatOf(const at::Tensor &OnDevice);
void resizeStorage(const c10::Storage &Storage, size_t Bytes);

/// An uninitialised tensor on the device, with the type and layout of \p Like.
at::Tensor emptyLike(const at::Tensor &Like, aclFormat Format = ACL_FORMAT_ND);

// Copies.cpp. Both are work of the current stream, and the host does not wait.

at::Tensor download(const at::Tensor &OnDevice, emu::Relevance Matters);
/// An element stays uninitialised if it is another in \p Alternative.
void upload(const at::Tensor &OnDevice, const at::Tensor &Values,
            const at::Tensor &Alternative = {});

bool holdsGarbage(const at::Tensor &OnDevice);
/// Changes the bytes of \p Downloaded that are uninitialised in \p OnDevice.
void varyGarbage(const at::Tensor &Downloaded, const at::Tensor &OnDevice);

// Multiply.cpp

/// Does nothing unless the three are 16-bit matrices, or with the \p Rank 3
/// batches of them, that go together.
bool multiplyAsCube(const at::Tensor &Left, const at::Tensor &Right,
                    int64_t Rank, const at::Tensor &Result);

// Module.cpp

/// The host has waited, and got \p Status. Throws the Python exception for any
/// fault that has happened since it last did.
void raiseFaults(aclError Status);

inline void synchronize(aclrtStream Stream) {
  raiseFaults(aclrtSynchronizeStream(Stream));
}

} // namespace asc::torch_backend

#endif // ASC_TOOLS_STAND_INS_TORCH_NPU_BACKEND_BACKEND_H
