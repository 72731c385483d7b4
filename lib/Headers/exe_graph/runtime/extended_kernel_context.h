//===- extended_kernel_context.h - What all contexts give -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_EXE_GRAPH_RUNTIME_EXTENDED_KERNEL_CONTEXT_H
#define ASC_HEADERS_EXE_GRAPH_RUNTIME_EXTENDED_KERNEL_CONTEXT_H

#include "exe_graph/runtime/runtime_attrs.h"

#include <string>

namespace fe {
class PlatFormInfos;
} // namespace fe

namespace gert {

/// The tensors that stand for one operand of the definition.
struct AnchorInstanceInfo {
  size_t GetInstanceStart() const { return First; }
  size_t GetInstanceNum() const { return Count; }

  size_t First, Count;
};

/// The inputs or the outputs of one call. An optional operand that is absent
/// has no tensor, and a dynamic one has several. So a tensor's index need not
/// be that of its operand in the definition, the "IR index".
struct Operands {
  Tensor *at(size_t Index) {
    return Index < Tensors.size() ? &Tensors[Index] : nullptr;
  }
  const AnchorInstanceInfo *instances(size_t IRIndex) const {
    return IRIndex < Instances.size() ? &Instances[IRIndex] : nullptr;
  }
  Tensor *at(size_t IRIndex, size_t Instance) {
    const AnchorInstanceInfo *Of = instances(IRIndex);
    return Of && Instance < Of->Count ? at(Of->First + Instance) : nullptr;
  }

  std::vector<Tensor> Tensors;
  std::vector<AnchorInstanceInfo> Instances;
};

/// One call of an operator.
struct ComputeNodeInfo {
  const char *GetNodeName() const { return Name.c_str(); }
  const char *GetNodeType() const { return Name.c_str(); }
  const RuntimeAttrs *GetAttrs() const { return &Attributes; }

  size_t GetInputsNum() const { return Inputs.Tensors.size(); }
  size_t GetOutputsNum() const { return Outputs.Tensors.size(); }
  size_t GetIrInputsNum() const { return Inputs.Instances.size(); }
  size_t GetIrOutputsNum() const { return Outputs.Instances.size(); }
  const AnchorInstanceInfo *GetInputInstanceInfo(size_t irIndex) const {
    return Inputs.instances(irIndex);
  }
  const AnchorInstanceInfo *GetOutputInstanceInfo(size_t irIndex) const {
    return Outputs.instances(irIndex);
  }
  const CompileTimeTensorDesc *GetInputTdInfo(size_t index) const {
    return Inputs.at(index);
  }
  const CompileTimeTensorDesc *GetOutputTdInfo(size_t index) const {
    return Outputs.at(index);
  }

  std::string Name;
  mutable Operands Inputs, Outputs;
  RuntimeAttrs Attributes;
  fe::PlatFormInfos *Platform = nullptr;
};

class KernelContext {};

class ExtendedKernelContext : public KernelContext {
public:
  explicit ExtendedKernelContext(const ComputeNodeInfo &node) : Node(node) {}

  const ComputeNodeInfo *GetComputeNodeInfo() const { return &Node; }
  const char *GetNodeName() const { return Node.GetNodeName(); }
  const char *GetNodeType() const { return Node.GetNodeType(); }
  const RuntimeAttrs *GetAttrs() const { return Node.GetAttrs(); }

  size_t GetComputeNodeInputNum() const { return Node.GetInputsNum(); }
  size_t GetComputeNodeOutputNum() const { return Node.GetOutputsNum(); }
  const AnchorInstanceInfo *GetIrInputInstanceInfo(size_t irIndex) const {
    return Node.Inputs.instances(irIndex);
  }
  const AnchorInstanceInfo *GetIrOutputInstanceInfo(size_t irIndex) const {
    return Node.Outputs.instances(irIndex);
  }

// Defines the four ways to ask for something about an input. `of` makes the
// answer from a pointer to its tensor, which may be null.
#define __ASC_INPUT_QUERIES(type, name, of)                                    \
  type GetInput##name(size_t index) const {                                    \
    return of(Node.Inputs.at(index));                                          \
  }                                                                            \
  type GetDynamicInput##name(size_t irIndex, size_t instance) const {          \
    return of(Node.Inputs.at(irIndex, instance));                              \
  }                                                                            \
  type GetOptionalInput##name(size_t irIndex) const {                          \
    return GetDynamicInput##name(irIndex, 0);                                  \
  }                                                                            \
  type GetRequiredInput##name(size_t irIndex) const {                          \
    return GetDynamicInput##name(irIndex, 0);                                  \
  }

  __ASC_INPUT_QUERIES(const CompileTimeTensorDesc *, Desc, )
  __ASC_INPUT_QUERIES(const Tensor *, Tensor, )
  const CompileTimeTensorDesc *GetOutputDesc(size_t index) const {
    return Node.Outputs.at(index);
  }

protected:
  const ComputeNodeInfo &Node;
};

} // namespace gert

#endif // ASC_HEADERS_EXE_GRAPH_RUNTIME_EXTENDED_KERNEL_CONTEXT_H
