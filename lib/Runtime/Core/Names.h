//===- Names.h - What reports call a part of memory -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_NAMES_H
#define ASC_LIB_RUNTIME_CORE_NAMES_H

#include "Core/State.h"
#include "Support/Pattern.h"

#include <set>
#include <string>

namespace asc::runtime {

class Core;
class Launch;

/// The on-chip buffers that a core has made for its tensors.
class BufferNames : public State {
public:
  struct Entry {
    Space Memory;
    Range Bytes;
    /// Null if the source gives it none.
    const char *Name;
    const abi::Site *Where;
  };

  /// It replaces the buffers that it overlaps.
  void add(Space Memory, Range Bytes);

  /// Whether a part of a TBuf starts within these \p Bytes of UB.
  bool hasSliceIn(Range Bytes) const {
    auto Next = Slices.lower_bound(Bytes.Begin);
    return Next != Slices.end() && *Next < Bytes.End;
  }

  /// What the user has called the buffers that the call at NextSite makes.
  const char *NextName = nullptr;
  const abi::Site *NextSite = nullptr;
  std::vector<Entry> Entries;
  /// Where the parts start that GetWithOffset has given.
  std::set<uint64_t> Slices;
};

/// The array or the buffer that holds an on-chip \p Address, or else all of its
/// memory.
Range bufferAround(Core &Owner, Space Memory, uint64_t Address);

/// Such as "bytes [0, 64) of 'tile' (UB+0x100)", the same in every run.
std::string describeBytes(Core &Owner, Space Memory, Range Bytes);
std::string describeGlobalBytes(const Launch &In, Range Bytes);

/// A line for each variable of \p In that is in \p Memory, and for each buffer
/// of \p Owner if that is given.
std::vector<std::string> describeLayout(const Launch &In, Space Memory,
                                        Core *Owner = nullptr);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_NAMES_H
