//===- tilingdata_base.h - Tiling data, for host code -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each of these classes is laid out as a plain struct of its fields, which is
// how a kernel reads it. Each starts and ends at a multiple of 8 bytes.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_REGISTER_TILINGDATA_BASE_H
#define ASC_HEADERS_REGISTER_TILINGDATA_BASE_H

#include "graph/ascend_string.h"
#include "securec.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <vector>

namespace optiling {

/// Refers to an object of any of these classes. With the vendor it is their
/// base, which here would spoil their layout.
struct TilingDef {
  size_t GetDataSize() const { return Size; }
  void SaveToBuffer(void *buffer, size_t capacity) const {
    if (capacity >= Size)
      std::memcpy(buffer, Start, Size);
  }

  const void *Start;
  size_t Size;
};

} // namespace optiling

namespace asc {
/// The base of a tiling class \p T. It clears the padding between the fields,
/// which would otherwise carry bytes of the host's stack to the kernel. Device
/// code cannot call a constructor of the host's, so its files do without.
template <typename T> struct ClearedPadding {
#ifndef __aicore__
  ClearedPadding() {
    std::memset(static_cast<void *>(static_cast<T *>(this)), 0, sizeof(T));
  }
#endif
};
} // namespace asc

#define BEGIN_TILING_DATA_DEF(class_name)                                      \
  class alignas(8) class_name : public ::asc::ClearedPadding<class_name> {     \
  public:                                                                      \
    size_t GetDataSize() const { return sizeof(*this); }                       \
    void SaveToBuffer(void *buffer, size_t capacity) const {                   \
      ::optiling::TilingDef{this, sizeof(*this)}.SaveToBuffer(buffer,          \
                                                              capacity);       \
    }                                                                          \
    operator ::optiling::TilingDef &() const {                                 \
      static thread_local ::optiling::TilingDef Last;                          \
      return Last = {this, sizeof(*this)};                                     \
    }

#define TILING_DATA_FIELD_DEF(data_type, field_name)                           \
  void set_##field_name(data_type __value) { field_name##_ = __value; }        \
  data_type get_##field_name() const { return field_name##_; }                 \
  data_type field_name##_{};

#define TILING_DATA_FIELD_DEF_ARR(arr_type, arr_size, field_name)              \
  void set_##field_name(const arr_type *__values) {                            \
    std::copy_n(__values, arr_size, field_name##_);                            \
  }                                                                            \
  arr_type *get_##field_name() { return field_name##_; }                       \
  arr_type field_name##_[arr_size]{};

#define TILING_DATA_FIELD_DEF_STRUCT(struct_type, field_name)                  \
  struct_type field_name{};

#define END_TILING_DATA_DEF                                                    \
  }                                                                            \
  ;

/// The compiler reads this, when it gives a kernel its structs.
#define REGISTER_TILING_DATA_CLASS(op_type, class_name)

#endif // ASC_HEADERS_REGISTER_TILINGDATA_BASE_H
