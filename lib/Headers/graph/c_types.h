//===- c_types.h - Types and formats, as plain numbers ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_GRAPH_C_TYPES_H
#define ASC_HEADERS_GRAPH_C_TYPES_H

enum C_DataType {
#define __ASC_DATA_TYPE(name, number, ...) C_##name = number,
#include "graph/data_types.def"
  C_DT_MAX,
};

enum C_Format {
#define __ASC_FORMAT(name) C_FORMAT_##name,
#include "graph/formats.def"
  C_FORMAT_END,
  C_FORMAT_MAX = 0xff,
};

#endif // ASC_HEADERS_GRAPH_C_TYPES_H
