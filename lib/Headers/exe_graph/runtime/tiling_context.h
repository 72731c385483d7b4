//===- tiling_context.h - What a tiling function is given -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_EXE_GRAPH_RUNTIME_TILING_CONTEXT_H
#define ASC_HEADERS_EXE_GRAPH_RUNTIME_TILING_CONTEXT_H

#include "exe_graph/runtime/extended_kernel_context.h"

#include <typeinfo>

namespace asc::host {
/// The struct that has last been made into tiling data, so that its fields can
/// be shown.
void noteTilingStruct(const std::type_info &Type);
} // namespace asc::host

// Hosts use these namespaces before they have declared anything in them.
namespace AscendC {}
namespace optiling {}

namespace gert {

/// The bytes that the kernel gets.
class TilingData {
public:
  size_t GetCapacity() const { return Bytes.size(); }
  size_t GetDataSize() const { return Used; }
  void SetDataSize(size_t size) { Used = size; }
  void *GetData() { return Bytes.data(); }
  const void *GetData() const { return Bytes.data(); }

  /// Returns the start of \p size more bytes, or null.
  void *Expand(size_t size) {
    if (Used > Bytes.size() || size > Bytes.size() - Used)
      return nullptr;
    Used += size;
    return Bytes.data() + Used - size;
  }
  template <typename T> ge::graphStatus Append(const T *data, size_t count) {
    void *Room = Expand(count * sizeof(T));
    if (!Room)
      return ge::GRAPH_FAILED;
    std::memcpy(Room, data, count * sizeof(T));
    return ge::GRAPH_SUCCESS;
  }
  template <typename T> ge::graphStatus Append(const T &data) {
    return Append(&data, 1);
  }

private:
  std::vector<char> Bytes = std::vector<char>(size_t{256} << 10);
  size_t Used = 0;
};

template <typename T> TilingData &operator<<(TilingData &out, const T &data) {
  out.Append(data);
  return out;
}

/// For the function that works out what depends on the product alone.
class TilingParseContext : public ExtendedKernelContext {
public:
  TilingParseContext(const ComputeNodeInfo &node, void *compileInfo)
      : ExtendedKernelContext(node), Info(compileInfo) {}

  template <typename T> T *GetCompiledInfo() { return static_cast<T *>(Info); }
  const char *GetCompiledJson() const { return "{}"; }
  fe::PlatFormInfos *GetPlatformInfo() const { return Node.Platform; }

private:
  void *Info;
};

class TilingContext : public ExtendedKernelContext {
  static const Stride *strideOf(const Tensor *Of) {
    return offsetOf(Of) < 0 ? nullptr : &Of->GetStride();
  }
  static int64_t offsetOf(const Tensor *Of) {
    return Of ? Of->GetOffset() : -1;
  }
  static const StorageShape *shapeOf(const Tensor *Of) {
    return Of ? &Of->GetShape() : nullptr;
  }
  template <typename T> static ge::graphStatus set(T &Field, T Value) {
    Field = Value;
    return ge::GRAPH_SUCCESS;
  }

public:
  TilingContext(const ComputeNodeInfo &node, const void *compileInfo)
      : ExtendedKernelContext(node), Info(compileInfo) {}

  const void *GetCompileInfo() const { return Info; }
  template <typename T> const T *GetCompileInfo() const {
    return static_cast<const T *>(Info);
  }
  fe::PlatFormInfos *GetPlatformInfo() const { return Node.Platform; }
  int32_t GetDeterministic() const { return 0; }
  int32_t GetDeterministicLevel() const { return 0; }

  __ASC_INPUT_QUERIES(const StorageShape *, Shape, shapeOf)
  const StorageShape *GetOutputShape(size_t index) const {
    return shapeOf(Node.Outputs.at(index));
  }

  __ASC_INPUT_QUERIES(const Stride *, Stride, strideOf)
  __ASC_INPUT_QUERIES(int64_t, Offset, offsetOf)
  const Stride *GetOutputStride(size_t index) const {
    return strideOf(Node.Outputs.at(index));
  }
  int64_t GetOutputOffset(size_t index) const {
    return offsetOf(Node.Outputs.at(index));
  }

  // A view is an operand that comes with its strides.
  bool InputIsView(size_t index) const { return GetInputStride(index); }
  bool OutputIsView(size_t index) const { return GetOutputStride(index); }
  bool OptionalInputIsView(size_t irIndex) const {
    return GetOptionalInputStride(irIndex);
  }
  bool RequiredInputIsView(size_t irIndex) const {
    return GetRequiredInputStride(irIndex);
  }
  bool DynamicInputIsView(size_t irIndex, size_t instance) const {
    return GetDynamicInputStride(irIndex, instance);
  }

  TilingData *GetRawTilingData() { return &Data; }
  template <typename T> T *GetTilingData() {
    if (sizeof(T) > Data.GetCapacity())
      return nullptr;
    asc::host::noteTilingStruct(typeid(T));
    Data.SetDataSize(sizeof(T));
    return static_cast<T *>(Data.GetData());
  }

  size_t *GetWorkspaceSizes(size_t count) {
    if (count > std::size(Workspaces))
      return nullptr;
    NumWorkspaces = count;
    return Workspaces;
  }
  size_t GetWorkspaceNum() const { return NumWorkspaces; }

  ge::graphStatus SetTilingKey(uint64_t key) { return set(Key, key); }
  uint64_t GetTilingKey() const { return Key; }
  ge::graphStatus SetBlockDim(uint32_t blocks) { return set(Blocks, blocks); }
  uint32_t GetBlockDim() const { return Blocks; }
  ge::graphStatus SetSimdNumBlocks(uint32_t blocks) {
    return set(Blocks, blocks);
  }
  uint32_t GetSimdNumBlocks() const { return Blocks; }
  ge::graphStatus SetLocalMemorySize(uint32_t bytes) {
    return set(LocalBytes, bytes);
  }
  uint32_t GetLocalMemorySize() const { return LocalBytes; }
  ge::graphStatus SetDynUBufSize(uint32_t bytes) {
    return set(LocalBytes, bytes);
  }
  uint32_t GetDynUBufSize() const { return LocalBytes; }
  /// Asks for the outputs that have an `InitValue` to be filled first.
  ge::graphStatus SetNeedAtomic(bool atomic) {
    return set(FillsOutputs, atomic);
  }
  bool NeedAtomic() const { return FillsOutputs; }

  // These do not affect a launch here.
  ge::graphStatus SetScheduleMode(uint32_t mode) {
    return set(ScheduleMode, mode);
  }
  uint32_t GetScheduleMode() const { return ScheduleMode; }
  ge::graphStatus SetAicpuBlockDim(uint32_t blocks) {
    return set(ProcessorBlocks, blocks);
  }
  ge::graphStatus SetAicpuNumBlocks(uint32_t blocks) {
    return set(ProcessorBlocks, blocks);
  }
  uint32_t GetAicpuBlockDim() const { return ProcessorBlocks; }
  ge::graphStatus SetTilingCond(int32_t condition) {
    return set(Condition, condition);
  }
  int32_t GetTilingCond() const { return Condition; }

private:
  const void *Info;
  TilingData Data;
  size_t Workspaces[16] = {}, NumWorkspaces = 0;
  uint64_t Key = 0;
  uint32_t Blocks = 0, LocalBytes = 0, ScheduleMode = 0, ProcessorBlocks = 0;
  int32_t Condition = 0;
  bool FillsOutputs = false;
};

} // namespace gert

#endif // ASC_HEADERS_EXE_GRAPH_RUNTIME_TILING_CONTEXT_H
