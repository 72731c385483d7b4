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

[[gnu::hot]] void QueueTiles::hold(const Core &By, const QueueEvent &Event) {
  auto Known =
      std::find_if(Buffers.begin(), Buffers.end(),
                   [&](const Buffer &Each) { return Each.is(By, Event); });
  if (Known == Buffers.end())
    Known = Buffers.insert(Known, {&By, Event.Memory, Event.Bytes});
  Known->Bytes = Event.Bytes;
  Known->Writes = 0;
  Known->Own.Where = nullptr;
  for (const Buffer *Each : Held)
    if (Each == &*Known)
      return;
  Held.push_back(&*Known);
}

bool QueueTiles::endTile(Buffer &Ended, const QueueEvent &Event) {
  Tile Old = std::exchange(Ended.Previous, Ended.Own);
  if (Event.TheKind != QueueEvent::Enqueue ||
      !abi::isSameLine(Ended.Own.Where, Old.Where) ||
      ++Ended.TimesStale > MaxTimesStale)
    return false;
  Stale = subtract(Old.Bytes.ranges(), Ended.Own.Bytes.ranges());
  return !Stale.empty();
}
