//===- Json.h - Text in the JSON that the runtime writes --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_JSON_H
#define ASC_LIB_RUNTIME_CORE_JSON_H

#include <string>

namespace asc::runtime {

/// \p Text as a JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string quoteJson(const std::string &Text);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_JSON_H
