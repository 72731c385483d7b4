//===- shape.h - Shapes, as a tiling function sees them ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_EXE_GRAPH_RUNTIME_SHAPE_H
#define ASC_HEADERS_EXE_GRAPH_RUNTIME_SHAPE_H

#include "utils/extern_math_util.h"

// Hosts rely on the vendor's headers for these.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <iostream>
#include <vector>

namespace gert {

struct Shape {
  static constexpr size_t kMaxDimNum = 25;
  static constexpr int64_t kInvalidDimValue = INT64_MIN;

  Shape() = default;
  Shape(const std::initializer_list<int64_t> &dims) {
    for (int64_t Dim : dims)
      AppendDim(Dim);
  }

  size_t GetDimNum() const { return Rank; }
  void SetDimNum(size_t rank) { Rank = rank; }
  bool IsScalar() const { return Rank == 0; }
  void SetScalar() { Rank = 0; }

  int64_t GetDim(size_t index) const {
    return index < kMaxDimNum ? Dims[index] : kInvalidDimValue;
  }
  const int64_t &operator[](size_t index) const { return Dims[index]; }
  int64_t &operator[](size_t index) { return Dims[index]; }

  /// As with the vendor's, the rank grows to \p index, and so excludes that
  /// dimension.
  void SetDim(size_t index, int64_t value) {
    if (index >= kMaxDimNum)
      return;
    Dims[index] = value;
    Rank = std::max(Rank, index);
  }
  Shape &AppendDim(int64_t value) {
    if (Rank < kMaxDimNum)
      Dims[Rank++] = value;
    return *this;
  }

  /// The number of elements, which is 1 for a scalar.
  int64_t GetShapeSize() const {
    int64_t Count = 1;
    for (size_t Index = 0; Index != Rank; ++Index)
      if (ge::MulOverflow(Count, Dims[Index], Count))
        return kInvalidDimValue;
    return Count;
  }

  bool operator==(const Shape &other) const {
    return std::equal(Dims, Dims + Rank, other.Dims, other.Dims + other.Rank);
  }
  bool operator!=(const Shape &other) const { return !(*this == other); }

private:
  size_t Rank = 0;
  int64_t Dims[kMaxDimNum] = {};
};

struct Stride : private Shape {
  using Shape::GetDimNum, Shape::SetDimNum, Shape::Shape, Shape::operator[],
      Shape::kMaxDimNum;

  int64_t GetStride(size_t index) const { return GetDim(index); }
  void SetStride(size_t index, int64_t stride) { SetDim(index, stride); }
  Stride &AppendStride(int64_t stride) {
    AppendDim(stride);
    return *this;
  }
};

/// A tensor's shape as its user thinks of it, and as its format stores it.
struct StorageShape {
  StorageShape() = default;
  StorageShape(const std::initializer_list<int64_t> &origin,
               const std::initializer_list<int64_t> &storage)
      : Origin(origin), Stored(storage) {}

  const Shape &GetShape() const { return Origin; }
  const Shape &GetOriginShape() const { return Origin; }
  const Shape &GetStorageShape() const { return Stored; }
  Shape &MutableShape() { return Origin; }
  Shape &MutableOriginShape() { return Origin; }
  Shape &MutableStorageShape() { return Stored; }

  bool operator==(const StorageShape &other) const {
    return Origin == other.Origin && Stored == other.Stored;
  }
  bool operator!=(const StorageShape &other) const { return !(*this == other); }

private:
  Shape Origin, Stored;
};

template <typename T> class Range {
public:
  Range() = default;
  Range(T *min, T *max) : Least(min), Most(max) {}
  explicit Range(T *both) : Least(both), Most(both) {}

  T *GetMin() { return Least; }
  T *GetMax() { return Most; }
  const T *GetMin() const { return Least; }
  const T *GetMax() const { return Most; }
  void SetMin(T *min) { Least = min; }
  void SetMax(T *max) { Most = max; }

private:
  T *Least = nullptr, *Most = nullptr;
};

} // namespace gert

#endif // ASC_HEADERS_EXE_GRAPH_RUNTIME_SHAPE_H
