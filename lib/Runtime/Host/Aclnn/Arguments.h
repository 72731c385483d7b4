//===- Arguments.h - aclTensor and its kin ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_ACLNN_ARGUMENTS_H
#define ASC_LIB_RUNTIME_HOST_ACLNN_ARGUMENTS_H

#include "aclnn/acl_meta.h"
#include "aclnn/opdev/op_errno.h"
#include "graph/types.h"

#include <string>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the vendor's names.
struct aclTensor {
  /// The strides and the offset count elements.
  std::vector<int64_t> Shape, Strides, StoredShape;
  int64_t Offset;
  aclDataType Type;
  aclFormat Format;
  void *Storage;
};

struct aclScalar {
  aclDataType Type;
  std::vector<uint8_t> Bytes;
};

struct aclIntArray : std::vector<int64_t> {};
struct aclFloatArray : std::vector<float> {};
struct aclBoolArray : std::vector<bool> {};
struct aclTensorList : std::vector<const aclTensor *> {};
struct aclScalarList : std::vector<const aclScalar *> {};
// NOLINTEND(readability-identifier-naming)

namespace asc::runtime {

/// Thrown within this folder, and returned at its edge.
struct AclnnFailure {
  aclnnStatus Status;
  std::string Message;
};

/// The strides of a tensor without gaps.
std::vector<int64_t> denseStrides(const std::vector<int64_t> &Shape);

/// Appends \p Number to \p Bytes as an element of \p Type.
void appendNumber(std::vector<uint8_t> &Bytes, long double Number,
                  ge::DataType Type);
long double numberOf(const aclScalar &Scalar);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_ACLNN_ARGUMENTS_H
