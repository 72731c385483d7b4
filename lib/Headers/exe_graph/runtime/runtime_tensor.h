//===- runtime_tensor.h - An operand, on the host ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_EXE_GRAPH_RUNTIME_RUNTIME_TENSOR_H
#define ASC_HEADERS_EXE_GRAPH_RUNTIME_RUNTIME_TENSOR_H

#include "exe_graph/runtime/shape.h"
#include "graph/error_codes.h"
#include "graph/types.h"

namespace gert {

enum TensorPlacement {
  kOnDeviceHbm,
  kOnHost,
  kFollowing,
  kOnDeviceP2p,
  kTensorPlacementEnd
};

struct TensorPlacementUtils {
  static bool IsOnHost(TensorPlacement placement) {
    return placement == kOnHost || placement == kFollowing;
  }
  static bool IsOnDevice(TensorPlacement placement) {
    return placement == kOnDeviceHbm || placement == kOnDeviceP2p;
  }
};

struct StorageFormat {
  ge::Format GetOriginFormat() const { return Origin; }
  ge::Format GetStorageFormat() const { return Stored; }
  void SetOriginFormat(ge::Format format) { Origin = format; }
  void SetStorageFormat(ge::Format format) { Stored = format; }

  bool operator==(const StorageFormat &other) const {
    return Origin == other.Origin && Stored == other.Stored;
  }
  bool operator!=(const StorageFormat &other) const {
    return !(*this == other);
  }

private:
  ge::Format Origin = ge::FORMAT_ND, Stored = ge::FORMAT_ND;
};

class CompileTimeTensorDesc {
public:
  ge::DataType GetDataType() const { return Type; }
  void SetDataType(ge::DataType type) { Type = type; }

  const StorageFormat &GetFormat() const { return Formats; }
  ge::Format GetOriginFormat() const { return Formats.GetOriginFormat(); }
  ge::Format GetStorageFormat() const { return Formats.GetStorageFormat(); }
  void SetOriginFormat(ge::Format format) { Formats.SetOriginFormat(format); }
  void SetStorageFormat(ge::Format format) { Formats.SetStorageFormat(format); }
  bool IsExist() const { return true; }

private:
  ge::DataType Type = ge::DT_UNDEFINED;
  StorageFormat Formats;
};

class Tensor : public CompileTimeTensorDesc {
public:
  explicit Tensor(void *hostData = nullptr) : Data(hostData) {}

  const StorageShape &GetShape() const { return Shapes; }
  StorageShape &GetShape() { return Shapes; }
  const Shape &GetOriginShape() const { return Shapes.GetOriginShape(); }
  const Shape &GetStorageShape() const { return Shapes.GetStorageShape(); }
  Shape &MutableOriginShape() { return Shapes.MutableOriginShape(); }
  Shape &MutableStorageShape() { return Shapes.MutableStorageShape(); }

  int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
  size_t GetSize() const {
    return ge::GetSizeInBytes(GetShapeSize(), GetDataType());
  }

  /// Null unless the operator declares that it depends on this input's values.
  /// Other inputs are on the device.
  template <typename T> const T *GetData() const {
    return static_cast<const T *>(Data);
  }
  template <typename T> T *GetData() { return static_cast<T *>(Data); }
  const void *GetAddr() const { return Data; }
  void *GetAddr() { return Data; }
  TensorPlacement GetPlacement() const { return Data ? kOnHost : kOnDeviceHbm; }

  /// Only a call through aclnn gives these. They count elements.
  const Stride &GetStride() const { return Strides; }
  Stride &MutableStride() { return Strides; }
  int64_t GetOffset() const { return Offset; }
  void SetOffset(int64_t offset) { Offset = offset; }

private:
  StorageShape Shapes;
  Stride Strides;
  int64_t Offset = -1;
  void *Data;
};

} // namespace gert

#endif // ASC_HEADERS_EXE_GRAPH_RUNTIME_RUNTIME_TENSOR_H
