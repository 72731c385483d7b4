//===- Digest.h - A checksum of bytes and their addresses -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_DIGEST_H
#define ASC_LIB_RUNTIME_SUPPORT_DIGEST_H

#include "Support/Pattern.h"

namespace asc::runtime {

/// The sum of some bytes, each times a pseudo-random key of its address. It
/// does not depend on the order in which they are added, or on how they are cut
/// into pieces. One changed byte always shows. Two swapped values escape at
/// most once in 2^15 times, and larger differences more rarely.
class Digest {
public:
  /// Adds the \p Values that are, or will be, at the addresses \p Bytes.
  void add(Range Bytes, const char *Values);
  /// The same for \p Write, which has a Source with dimensions.
  void add(const emu::Footprint &Write);
  void add(const Digest &Other) {
    Size += Other.Size;
    Sum += Other.Sum;
  }

  /// How many bytes have been added.
  uint64_t size() const { return Size; }
  bool operator==(const Digest &Other) const {
    return Sum == Other.Sum && Size == Other.Size;
  }

private:
  uint64_t Size = 0;
  uint32_t Sum = 0;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_DIGEST_H
