//===- runtime_attrs.h - An operator's attributes ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_EXE_GRAPH_RUNTIME_RUNTIME_ATTRS_H
#define ASC_HEADERS_EXE_GRAPH_RUNTIME_RUNTIME_ATTRS_H

#include "exe_graph/runtime/runtime_tensor.h"
#include "securec.h"

namespace gert {

/// A list whose elements have a type that its reader knows.
class ContinuousVector {
public:
  ContinuousVector(void *elements, size_t count)
      : Elements(elements), Count(count) {}

  size_t GetSize() const { return Count; }
  size_t GetCapacity() const { return Count; }
  const void *GetData() const { return Elements; }
  void *MutableData() { return Elements; }

private:
  void *Elements;
  size_t Count;
};

template <typename T> class TypedContinuousVector : public ContinuousVector {
public:
  using ContinuousVector::ContinuousVector;

  const T *GetData() const {
    return static_cast<const T *>(ContinuousVector::GetData());
  }
  T *MutableData() { return static_cast<T *>(ContinuousVector::MutableData()); }
};

class ContinuousVectorVector {
public:
  explicit ContinuousVectorVector(std::vector<ContinuousVector> lists)
      : Lists(std::move(lists)) {}

  size_t GetSize() const { return Lists.size(); }
  const ContinuousVector *Get(size_t index) const {
    return index < Lists.size() ? &Lists[index] : nullptr;
  }

private:
  std::vector<ContinuousVector> Lists;
};

/// The attributes are numbered in the order of the definition.
class RuntimeAttrs {
public:
  explicit RuntimeAttrs(std::vector<const void *> values = {})
      : Values(std::move(values)) {}

  size_t GetAttrNum() const { return Values.size(); }
  template <typename T> const T *GetAttrPointer(size_t index) const {
    return index < Values.size() ? static_cast<const T *>(Values[index])
                                 : nullptr;
  }

  const int64_t *GetInt(size_t index) const {
    return GetAttrPointer<int64_t>(index);
  }
  const float *GetFloat(size_t index) const {
    return GetAttrPointer<float>(index);
  }
  const bool *GetBool(size_t index) const {
    return GetAttrPointer<bool>(index);
  }
  const char *GetStr(size_t index) const { return GetAttrPointer<char>(index); }
  const Tensor *GetTensor(size_t index) const {
    return GetAttrPointer<Tensor>(index);
  }
  const TypedContinuousVector<int64_t> *GetListInt(size_t index) const {
    return GetAttrPointer<TypedContinuousVector<int64_t>>(index);
  }
  const TypedContinuousVector<float> *GetListFloat(size_t index) const {
    return GetAttrPointer<TypedContinuousVector<float>>(index);
  }
  const ContinuousVectorVector *GetListListInt(size_t index) const {
    return GetAttrPointer<ContinuousVectorVector>(index);
  }

private:
  std::vector<const void *> Values;
};

} // namespace gert

#endif // ASC_HEADERS_EXE_GRAPH_RUNTIME_RUNTIME_ATTRS_H
