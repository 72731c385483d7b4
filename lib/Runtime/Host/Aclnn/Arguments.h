//===- Arguments.h - aclTensor and its kin ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_ACLNN_ARGUMENTS_H
#define ASC_LIB_RUNTIME_HOST_ACLNN_ARGUMENTS_H

#include "op_api/opdev/shape_utils.h"

#include "asc/emu/host/Framework.h"

#include <string>

namespace asc::runtime {

/// Thrown within this folder, and returned at its edge.
struct AclnnFailure {
  aclnnStatus Status;
  std::string Message;
};

/// Makes a status of what \p Work throws, as a user's tiling function may too.
aclnnStatus statusOf(const char *Function, const std::function<void()> &Work);

/// Appends \p Number to \p Bytes as an element of \p Type.
void appendNumber(std::vector<uint8_t> &Bytes, long double Number,
                  ge::DataType Type);
long double readNumber(const uint8_t *Bytes, ge::DataType Type);

/// A tensor that has \p Numbers on the host: a row, or else a scalar.
aclTensor tensorOf(const std::vector<long double> &Numbers, ge::DataType Type,
                   bool IsScalar = false);

char *firstElementOf(const aclTensor &Tensor);

/// A tensor's elements on the host, in their order and with no gaps.
struct DenseElements {
  std::vector<uint8_t> Bytes;
  emu::GarbageMap Garbage;
};

/// These copy the elements of \p Tensor. That is work of \p Stream, which
/// reports call \p What.
DenseElements gather(const aclTensor &Tensor, aclrtStream Stream,
                     const char *What);
void scatter(const aclTensor &Tensor, const DenseElements &Dense,
             aclrtStream Stream, const char *What);
/// Throws unless all elements of \p Tensor, called \p What, are in GM.
void requireInMemory(const aclTensor &Tensor, const std::string &What);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_ACLNN_ARGUMENTS_H
