//===- Place.h - Where and when an access was made --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_REPORT_PLACE_H
#define ASC_LIB_RUNTIME_REPORT_PLACE_H

#include "asc/Basic/ABI.h"

#include <string>
#include <vector>

namespace asc::runtime {

/// One function of a call stack.
struct Frame {
  /// Such as "copyIn at add.asc:20, in iteration 3".
  std::string text() const;

  const abi::Site *Where;
  /// Those of its loops around that line, innermost first and counted from 0,
  /// as far as they are known.
  std::vector<unsigned> Iterations;
};

struct Place {
  Place(const abi::Site *Where = nullptr) : Where(Where) {}
  Place(const abi::Instruction &Instr) : Where(Instr.Where), When(Instr.When) {}

  /// Innermost first. There are none if the line is not known.
  std::vector<Frame> frames() const;

  const abi::Site *Where;
  abi::Iterations When = {};
};

/// The line at \p Where as its file has it now, made safe for a terminal. It is
/// empty if the file cannot be read.
std::string sourceLine(const abi::Site &Where);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_REPORT_PLACE_H
