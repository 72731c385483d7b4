//===- GrowingFile.h - A file that is always whole --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_GROWINGFILE_H
#define ASC_LIB_RUNTIME_SUPPORT_GROWINGFILE_H

#include <fstream>
#include <string>

namespace asc::runtime {

/// A document that ends in a list. It is complete after each addition, so it
/// does not matter how the program ends. A failure to write is fatal.
class GrowingFile {
public:
  GrowingFile(std::string Path, const std::string &Opening,
              std::string Closing);

  /// Puts \p Text before the closing.
  void append(const std::string &Text);

private:
  const std::string Path, Closing;
  std::ofstream File;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_GROWINGFILE_H
