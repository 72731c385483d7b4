//===- error_codes.h - What a host's function returns -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_GRAPH_ERROR_CODES_H
#define ASC_HEADERS_GRAPH_ERROR_CODES_H

#include <cstddef>
#include <cstdint>

namespace ge {

using graphStatus = uint32_t;
inline constexpr graphStatus GRAPH_SUCCESS = 0, GRAPH_FAILED = 0xFFFFFFFF,
                             GRAPH_NOT_CHANGED = 1343242304,
                             GRAPH_PARAM_INVALID = 50331649,
                             GRAPH_PARAM_OUT_OF_RANGE = 50331644,
                             GRAPH_NULL_PTR = 50331538;

using Status = uint32_t;
inline constexpr Status SUCCESS = 0, FAILED = 0xFFFFFFFF,
                        PARAM_INVALID = 1343225857;

} // namespace ge

#endif // ASC_HEADERS_GRAPH_ERROR_CODES_H
