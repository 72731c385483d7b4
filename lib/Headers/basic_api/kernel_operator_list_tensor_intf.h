//===- kernel_operator_list_tensor_intf.h - Lists ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A list in GM is 64-bit words: the byte offset of its pointers; for each
// tensor its rank in the low half of a word, and then its dimensions; and the
// pointers. The high half of the first such word is the number of tensors, or
// else 0, and then that of the last is the last index.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_LIST_TENSOR_INTF_H
#define ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_LIST_TENSOR_INTF_H

#include "basic_api/kernel_tensor.h"

namespace AscendC {

/// One tensor of a list.
template <typename T> class TensorDesc {
public:
  /// Lends it room for the dimensions, which GetDesc then fills.
  __asc_api __aicore__ void SetShapeAddr(uint64_t *shapePtr) {
    Shape = shapePtr;
  }

  __asc_api __aicore__ uint64_t GetDim() const { return Rank; }
  __asc_api __aicore__ uint64_t GetIndex() const { return Index; }
  __asc_api __aicore__ __gm__ T *GetDataPtr() const { return Data; }

  __asc_api __aicore__ uint64_t GetShape(uint32_t offset) const {
    asc::emu::issue("TensorDesc::GetShape", asc::Pipe::Scalar);
    if (offset >= Rank)
      asc::emu::fail(asc::emu::Fault::ArgumentRange,
                     "'offset' is %u, but the tensor has %u dimensions", offset,
                     Rank);
    return Shape[offset];
  }

  /// The tensor, whose size is the number of its elements.
  __asc_api __aicore__ GlobalTensor<T> GetDataObj() const {
    uint64_t Count = 1;
    for (uint32_t Dim = 0; Dim != Rank; ++Dim)
      Count *= Shape[Dim];
    GlobalTensor<T> Tensor;
    Tensor.SetGlobalBuffer(Data, Count);
    return Tensor;
  }

private:
  friend class ListTensorDesc;

  uint32_t Rank = 0, Index = 0;
  uint64_t *Shape = nullptr;
  __gm__ T *Data = nullptr;
};

/// Tensors of one rank, which a kernel receives as one pointer.
class ListTensorDesc {
public:
  ListTensorDesc() = default;

  /// The last two arguments only feed the vendor's debug checks.
  __asc_api __aicore__ ListTensorDesc(__gm__ void *data, uint32_t length = -1,
                                      uint32_t shapeSize = -1) {
    Init(data);
  }

  __asc_api __aicore__ void Init(__gm__ void *data, uint32_t length = -1,
                                 uint32_t shapeSize = -1) {
    asc::emu::issue("ListTensorDesc::Init", asc::Pipe::Scalar);
    Words.SetGlobalBuffer((__gm__ uint64_t *)data);
    Pointers = word(0) / sizeof(uint64_t);
    Rank = word(1);
    Count = word(1) >> 32;
    if (Count == 0)
      Count = (word(Pointers - entryWords()) >> 32) + 1;
  }

  /// The number of tensors.
  __asc_api __aicore__ uint32_t GetSize() const { return Count; }

  template <typename T>
  __asc_api __aicore__ __gm__ T *GetDataPtr(uint32_t index) const {
    asc::emu::issue("ListTensorDesc::GetDataPtr", asc::Pipe::Scalar);
    if (asc::emu::Checked && index >= Count)
      asc::emu::fail(asc::emu::Fault::OutOfBounds,
                     "'index' is %u, but the list has %u tensors", index,
                     Count);
    return (__gm__ T *)word(Pointers + index);
  }

  template <typename T>
  __asc_api __aicore__ void GetDesc(TensorDesc<T> &desc, uint32_t index) const {
    desc.Data = GetDataPtr<T>(index);
    desc.Rank = Rank;
    desc.Index = index;
    if (Rank != 0 && !desc.Shape)
      asc::emu::fail(asc::emu::Fault::Uninitialized,
                     "'desc' has no room for a shape: call its SetShapeAddr");
    for (uint32_t Dim = 0; Dim != Rank; ++Dim)
      desc.Shape[Dim] = word(2 + index * entryWords() + Dim);
  }

private:
  __asc_api __aicore__ uint64_t word(uint64_t Index) const {
    return asc::emu::loadElement<uint64_t>(asc::emu::element(Words, Index));
  }

  /// A scalar has one word in place of its dimensions.
  __asc_api __aicore__ uint64_t entryWords() const {
    return Rank == 0 ? 2 : uint64_t{Rank} + 1;
  }

  GlobalTensor<uint64_t> Words;
  uint64_t Pointers = 0;
  uint32_t Rank = 0, Count = 0;
};

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_LIST_TENSOR_INTF_H
