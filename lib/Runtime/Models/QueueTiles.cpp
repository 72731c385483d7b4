//===- QueueTiles.cpp - What is left of a previous tile -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/QueueTiles.h"

#include <algorithm>

using namespace asc;
using namespace asc::runtime;

/// Following stale bytes is slow, and a kernel that uses them soon shows it.
static constexpr unsigned MaxTimesStale = 8;

Ranges QueueTiles::onQueue(const Core &By, const QueueEvent &Event) {
  auto Is = [&](const Buffer &Each) {
    return Each.Bytes.Begin == Event.Bytes.Begin &&
           Each.Memory == Event.Memory && Each.Owner == &By;
  };
  if (Event.TheKind == QueueEvent::Allocate) {
    auto Known = std::find_if(Buffers.begin(), Buffers.end(), Is);
    if (Known == Buffers.end())
      Known = Buffers.insert(Known, {&By, Event.Memory, Event.Bytes});
    Known->Bytes = Event.Bytes;
    Known->Writes = 0;
    Known->Own.Where = nullptr;
    if (std::find(Held.begin(), Held.end(), &*Known) == Held.end())
      Held.push_back(&*Known);
    return {};
  }

  auto Found = std::find_if(Held.begin(), Held.end(),
                            [&](const Buffer *Each) { return Is(*Each); });
  if (Found == Held.end())
    return {};
  Buffer &B = **Found;
  Held.erase(Found);
  if (B.Own.Where == B.Previous.Where &&
      (!B.Own.Where || B.Own.Bytes == B.Previous.Bytes))
    return {};
  Tile Old = std::exchange(B.Previous, B.Own);
  if (Event.TheKind != QueueEvent::Enqueue || B.Own.Where != Old.Where ||
      ++B.TimesStale > MaxTimesStale)
    return {};
  return subtract(Old.Bytes.ranges(), B.Own.Bytes.ranges());
}
