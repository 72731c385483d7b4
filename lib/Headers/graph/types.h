//===- types.h - Types and formats, for host code ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_GRAPH_TYPES_H
#define ASC_HEADERS_GRAPH_TYPES_H

#include "graph/c_types.h"

// Hosts rely on the vendor's header for these.
#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#define GE_FUNC_HOST_VISIBILITY
#define GE_FUNC_DEV_VISIBILITY

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;

inline constexpr int64_t UNKNOWN_DIM = -1, UNKNOWN_DIM_NUM = -2;
inline const std::vector<int64_t> UNKNOWN_SHAPE{UNKNOWN_DIM},
    UNKNOWN_RANK{UNKNOWN_DIM_NUM};

/// The size of a type that has less than a byte is this plus its bits.
inline constexpr int32_t kDataTypeSizeBitOffset = 1000;
inline constexpr uint32_t kBitNumOfOneByte = 8;

enum DataType {
#define __ASC_DATA_TYPE(name, number, ...) name = number,
#include "graph/data_types.def"
  DT_MAX,
};

enum Format {
#define __ASC_FORMAT(name) FORMAT_##name,
#include "graph/formats.def"
  FORMAT_END,
  FORMAT_MAX = 0xff,
};

/// Returns -1 for a type that has no fixed size.
inline int GetSizeByDataType(DataType type) {
  int Bits = 0;
#define __ASC_DATA_TYPE(name, number, bits, ...)                               \
  Bits = type == (number) ? (bits) : Bits;
#include "graph/data_types.def"
  if (Bits == 0)
    return -1;
  return Bits < 8 ? kDataTypeSizeBitOffset + Bits : Bits / 8;
}

inline int64_t GetSizeInBytes(int64_t count, DataType type) {
  int Size = GetSizeByDataType(type);
  if (count < 0 || Size < 0)
    return -1;
  return Size < kDataTypeSizeBitOffset
             ? count * Size
             : (count * (Size - kDataTypeSizeBitOffset) + 7) / 8;
}

// A format's number has the layout in its low byte, then 16 bits for a variant
// of it, and then 4 bits for the width of a fractal.
inline int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }
inline int32_t GetSubFormat(int32_t format) { return format >> 8 & 0xffff; }
inline int32_t GetC0Format(int32_t format) { return format >> 24 & 0xf; }
inline bool HasSubFormat(int32_t format) { return GetSubFormat(format) != 0; }
inline bool HasC0Format(int32_t format) { return GetC0Format(format) != 0; }
inline int64_t GetC0Value(int32_t format) {
  return HasC0Format(format) ? int64_t{1} << (GetC0Format(format) - 1) : -1;
}

inline const char *GetFormatName(Format format) {
  static constexpr const char *Names[] = {
#define __ASC_FORMAT(name) #name,
#include "graph/formats.def"
  };
  int32_t Number = GetPrimaryFormat(format);
  return Number < FORMAT_END ? Names[Number] : "UNKNOWN";
}

} // namespace ge

#endif // ASC_HEADERS_GRAPH_TYPES_H
