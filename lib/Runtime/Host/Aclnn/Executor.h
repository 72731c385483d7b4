//===- Executor.h - One call between its two phases -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_ACLNN_EXECUTOR_H
#define ASC_LIB_RUNTIME_HOST_ACLNN_EXECUTOR_H

#include "Host/Aclnn/Arguments.h"
#include "Host/Aclnn/Package.h"

namespace asc::runtime {

/// A tensor of a call. The caller may destroy its own before the second phase.
struct CallTensor {
  aclTensor View;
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

/// One call of one operator. Its functions throw an AclnnFailure.
struct Executor {
  /// A step of a hand-written function passes its tensors just as they are.
  Executor(LoadedOperator &Operator, const host::AclnnArguments &Arguments,
           bool IsStep = false);
  /// Gives the caller's outputs their shapes.
  void inferShapes() const;
  /// Completes the first phase.
  void tile();

  void useWorkspace(void *Workspace, uint64_t WorkspaceSize,
                    aclrtStream Stream) const;
  void launch(aclrtStream Stream) const;

  LoadedOperator &Operator;
  /// The inputs, and then the outputs.
  std::vector<CallOperand> Operands;
  size_t NumInputs;
  const Json *Variant = nullptr;
  /// What the functions of its host half are asked.
  Json Request;
  /// What runTiling() has answered, and the kernel for that. There is none if
  /// all outputs are empty.
  Json Plan;
  const CompiledKernel *Kernel = nullptr;
  uint64_t WorkspaceBytes = 0;
  bool IsRepeatable = false;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_ACLNN_EXECUTOR_H
