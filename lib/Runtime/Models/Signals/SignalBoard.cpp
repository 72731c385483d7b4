//===- SignalBoard.cpp - The signals that lie in memory -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Signals/SignalBoard.h"
#include "Support/Bitmap.h"

#include <cstring>

using namespace asc;
using namespace asc::runtime;

/// A launch remembers the signals in so many lines.
static constexpr size_t MaxLines = size_t{1} << 18;

void LineValues::set(Range Part, const char *Values) {
  Known |= bitsOf(Part);
  std::memcpy(Bytes + Part.Begin % sizeof(Bytes), Values, Part.size());
}

bool LineValues::agreesWith(const LineValues &Other) const {
  bool Agrees = Known & Other.Known;
  forEachRun(0, Known & Other.Known, [&](Range Run) {
    Agrees &= std::memcmp(Bytes + Run.Begin, Other.Bytes + Run.Begin,
                          Run.size()) == 0;
  });
  return Agrees;
}

void SignalBoard::post(uint64_t Index, PostedSignal New) {
  IsFull |= Lines.size() >= MaxLines;
  if (IsFull)
    return;
  auto &[There, Version] = Lines[Index];
  for (PostedSignal &Old : There) {
    if (!(Old.Bits & New.Bits))
      continue;
    // If the earlier write has changed something, this one may restore it.
    bool HasChanged = !Old.Replaced.agreesWith(New.Replaced);
    if (HasChanged)
      Old.Replaced = {};
    if (Old.Signal->Block == New.Signal->Block &&
        Old.Signal->Sender == New.Signal->Sender) {
      Old.Bits &= ~New.Bits;
      New.Previous = HasChanged ? Old.Signal : Old.Previous;
    }
  }
  There.erase(std::remove_if(There.begin(), There.end(),
                             [](const PostedSignal &Old) { return !Old.Bits; }),
              There.end());
  There.push_back(std::move(New));
  ++Version;
}
