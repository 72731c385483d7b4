//===- Executor.h - One call between its two phases -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_ACLNN_EXECUTOR_H
#define ASC_LIB_RUNTIME_HOST_ACLNN_EXECUTOR_H

#include "Host/Aclnn/Arguments.h"
#include "Host/Aclnn/Package.h"
#include "asc/emu/host/Framework.h"

namespace asc::runtime {

/// A tensor of a call. The caller may destroy its own before the second phase.
struct CallTensor {
  ge::DataType type() const { return static_cast<ge::DataType>(View.Type); }
  int64_t numElements() const;
  bool isContiguous() const;
  /// These two throw for elements of less than a byte.
  emu::TensorLayout layout() const;
  char *firstElement() const;

  aclTensor View;
  /// The elements, if they came from the host as a scalar or an array.
  std::optional<std::vector<uint8_t>> HostBytes = std::nullopt;
  /// The caller's own, which learns a shape that only the kernel knows.
  aclTensor *Original = nullptr;
};

/// The tensors of one input or output of the definition.
struct CallOperand {
  const host::Operand *Defined;
  std::vector<CallTensor> Tensors = {};
  /// The kernel gets a contiguous copy of a tensor that has gaps.
  bool IsPacked = false;
};

struct Executor {
  /// The first phase. It throws an AclnnFailure, as the second does.
  Executor(LoadedOperator &Operator, const host::AclnnArguments &Arguments);
  void run(void *Workspace, uint64_t WorkspaceSize, aclrtStream Stream) const;

  LoadedOperator &Operator;
  /// The inputs, and then the outputs.
  std::vector<CallOperand> Operands;
  size_t NumInputs;
  const Json *Variant = nullptr;
  /// What runTiling() has answered, and the kernel for that. There is none if
  /// all outputs are empty.
  Json Plan;
  const CompiledKernel *Kernel = nullptr;
  uint64_t WorkspaceBytes = 0;
  bool IsRepeatable = false;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_ACLNN_EXECUTOR_H
