//===- QueueTiles.h - What is left of a previous tile -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_QUEUETILES_H
#define ASC_LIB_RUNTIME_MODELS_QUEUETILES_H

#include "Core/Core.h"

#include <list>
#include <utility>

namespace asc::runtime {

/// A buffer from AllocTensor still holds the tile that was last in it. If one
/// copy fills it, and fills less than the same line did before, the rest is
/// stale. A kernel that prepares the buffer in any other way is left alone.
class QueueTiles {
public:
  /// Returns whether a buffer is being queued with stale bytes.
  [[gnu::always_inline]] bool onQueue(const Core &By, const QueueEvent &Event) {
    if (Event.TheKind == QueueEvent::Allocate) {
      hold(By, Event);
      return false;
    }
    for (Buffer *&Each : Held)
      if (Each->is(By, Event)) {
        Buffer &Own = *std::exchange(Each, Held.back());
        Held.pop_back();
        return !Own.isFilledAsBefore() && endTile(Own, Event);
      }
    return false;
  }
  /// Those bytes, if so.
  const Ranges &staleBytes() const { return Stale; }

  void onWrite(const AccessEvent &T) {
    for (Buffer *Each : Held)
      if (Each->Bytes.meets(T.Bytes) && Each->Memory == T.Memory &&
          Each->Owner == &T.Owner)
        Each->onWrite(T);
  }

private:
  struct Tile {
    /// The line of the copy, or null if there was none.
    const abi::Site *Where = nullptr;
    Pattern Bytes;
  };

  struct Buffer {
    bool is(const Core &By, const QueueEvent &Event) const {
      return Bytes.Begin == Event.Bytes.Begin && Memory == Event.Memory &&
             Owner == &By;
    }
    bool isFilledAsBefore() const {
      return abi::isSameLine(Own.Where, Previous.Where) &&
             (!Own.Where || Own.Bytes == Previous.Bytes);
    }
    void onWrite(const AccessEvent &T) {
      Own.Where = ++Writes == 1 && T.Instr.OnPipe == Pipe::MTE2 ? T.Instr.Where
                                                                : nullptr;
      if (Own.Where)
        Own.Bytes = T.Bytes;
    }

    const Core *Owner;
    Space Memory;
    Range Bytes;
    uint64_t Writes = 0;
    Tile Own = {}, Previous = {};
    unsigned TimesStale = 0;
  };

  void hold(const Core &By, const QueueEvent &Event);
  bool endTile(Buffer &Ended, const QueueEvent &Event);

  std::list<Buffer> Buffers;
  /// Those between AllocTensor and EnQue.
  std::vector<Buffer *> Held;
  Ranges Stale;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_QUEUETILES_H
