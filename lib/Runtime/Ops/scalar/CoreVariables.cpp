//===- CoreVariables.cpp - Variables that each core has -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Core.h"

#include <cstring>
#include <map>

using namespace asc::runtime;

namespace {
struct CoreVariables : State {
  /// As well aligned as a variable of a kernel can ask to be.
  struct alignas(64) Line {
    char Bytes[64];
  };
  std::map<const void *, std::vector<Line>> Copies;
};
} // namespace

void *__asc_core_variable(const void *Original, uint64_t Bytes) {
  auto &Copy = Core::current().States.get<CoreVariables>().Copies[Original];
  if (Copy.empty()) {
    Copy.resize(Bytes / sizeof(CoreVariables::Line) + 1);
    std::memcpy(Copy.data(), Original, Bytes);
  }
  return Copy.data();
}
