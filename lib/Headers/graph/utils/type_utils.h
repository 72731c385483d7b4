//===- type_utils.h - The names of types and formats ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_GRAPH_UTILS_TYPE_UTILS_H
#define ASC_HEADERS_GRAPH_UTILS_TYPE_UTILS_H

#include "graph/ascend_string.h"
#include "graph/types.h"

namespace ge {

class TypeUtils {
public:
  static std::string DataTypeToSerialString(DataType type) {
    if (type == DT_BF16)
      return "DT_BFLOAT16";
#define __ASC_DATA_TYPE(name, ...)                                             \
  if (type == name)                                                            \
    return #name;
#include "graph/data_types.def"
    return "UNDEFINED";
  }
  static DataType SerialStringToDataType(const std::string &name) {
    for (int Number = 0; Number != DT_MAX; ++Number)
      if (DataTypeToSerialString(DataType(Number)) == name)
        return DataType(Number);
    return DT_UNDEFINED;
  }

  static std::string FormatToSerialString(Format format) {
    return GetFormatName(format);
  }
  static Format SerialStringToFormat(const std::string &name) {
    for (int Number = 0; Number != FORMAT_END; ++Number)
      if (GetFormatName(Format(Number)) == name)
        return Format(Number);
    return FORMAT_RESERVED;
  }
  static Format DataFormatToFormat(const std::string &name) {
    return SerialStringToFormat(name);
  }

  static AscendString DataTypeToAscendString(DataType type) {
    return DataTypeToSerialString(type).c_str();
  }
  static AscendString FormatToAscendString(Format format) {
    return GetFormatName(format);
  }

  static bool GetDataTypeLength(DataType type, uint32_t &length) {
    int Size = GetSizeByDataType(type);
    if (Size > 0)
      length = Size;
    return Size > 0;
  }
};

} // namespace ge

#endif // ASC_HEADERS_GRAPH_UTILS_TYPE_UTILS_H
