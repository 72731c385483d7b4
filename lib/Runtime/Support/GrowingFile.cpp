//===- GrowingFile.cpp - A file that is always whole ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/GrowingFile.h"
#include "Support/Format.h"

#include <cstring>

using namespace asc::runtime;

GrowingFile::GrowingFile(std::string Path, const std::string &Opening,
                         std::string Closing)
    : Path(std::move(Path)), Closing(std::move(Closing)), File(this->Path) {
  append(Opening);
}

void GrowingFile::append(const std::string &Text) {
  std::streampos End = (File << Text).tellp();
  if (!(File << Closing).flush().seekp(End))
    fatal("cannot write '" + Path + "': " + std::strerror(errno));
}
