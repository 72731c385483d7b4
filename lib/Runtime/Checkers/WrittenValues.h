//===- WrittenValues.h - What some writes have put in GM --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_WRITTENVALUES_H
#define ASC_LIB_RUNTIME_CHECKERS_WRITTENVALUES_H

#include "Support/Pattern.h"

#include <optional>
#include <string>

namespace asc::runtime {

/// Two cores that write equal values to the same bytes do not race. To keep all
/// values would double the memory, so this keeps those that such writes have in
/// practice: a constant, a small result, or the ends of neighbouring parts.
class WrittenValues {
public:
  /// \p Source has the values of \p Bytes, or is null if they are not known.
  /// \p IsAtStart says that the bytes are the first of their allocation.
  void add(Range Bytes, const char *Source, bool IsAtStart);

  /// Whether both are known to have written the same to all of \p Bytes.
  bool agreesWith(const WrittenValues &Other, Range Bytes) const;
  /// Whether they are known to have written different values to its start.
  bool differsFrom(const WrittenValues &Other, Range Bytes) const;

private:
  struct Copy {
    uint64_t Address = 0;
    std::string Bytes;
  };

  std::optional<std::string> valuesOf(Range Bytes) const;

  bool IsKnown = true;
  /// The word that every write has repeated, as it is at an aligned address.
  std::optional<uint64_t> Fill;
  /// The first writes, and the end of the latest.
  std::vector<Copy> First;
  Copy Last;
  /// How many more bytes may go into First.
  uint64_t Room = 0;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_WRITTENVALUES_H
