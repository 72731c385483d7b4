//===- TextFile.cpp - Reads the user's files by lines ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/TextFile.h"

#include <filesystem>
#include <fstream>

using namespace asc;

std::optional<std::vector<std::string>>
runtime::readLines(const std::string &Path, uint64_t Limit) {
  constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";
  std::ifstream File(Path);
  // A folder can be opened, but not read.
  if (File.peek(); File.fail())
    return std::nullopt;
  std::vector<std::string> Lines;
  for (std::string Line; Lines.size() != Limit && std::getline(File, Line);) {
    if (Lines.empty() && Line.rfind(ByteOrderMark, 0) == 0)
      Line.erase(0, ByteOrderMark.size());
    Lines.push_back(Line.substr(0, Line.find_last_not_of(" \t\r") + 1));
  }
  return Lines;
}

std::vector<std::string> runtime::readSource(const abi::Site &Where,
                                             uint64_t Limit) {
  std::filesystem::path Path =
      std::filesystem::path(Where.Directory ? Where.Directory : "") /
      Where.File;
  // A pipe would block.
  if (std::error_code Ignored; !std::filesystem::is_regular_file(Path, Ignored))
    return {};
  return readLines(Path, Limit).value_or(std::vector<std::string>());
}
