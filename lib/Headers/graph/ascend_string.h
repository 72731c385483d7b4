//===- ascend_string.h - The framework's string -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_GRAPH_ASCEND_STRING_H
#define ASC_HEADERS_GRAPH_ASCEND_STRING_H

#include <functional>
#include <string>

namespace ge {

class AscendString {
public:
  AscendString() = default;
  AscendString(const char *name) : Text(name ? name : "") {}
  AscendString(const char *name, size_t length) : Text(name, length) {}

  const char *GetString() const { return Text.c_str(); }
  size_t GetLength() const { return Text.size(); }
  size_t Find(const AscendString &part) const { return Text.find(part.Text); }

  bool operator==(const AscendString &other) const {
    return Text == other.Text;
  }
  bool operator!=(const AscendString &other) const {
    return Text != other.Text;
  }
  bool operator<(const AscendString &other) const { return Text < other.Text; }

private:
  std::string Text;
};

} // namespace ge

#endif // ASC_HEADERS_GRAPH_ASCEND_STRING_H
