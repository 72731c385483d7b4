//===- GlobalShadow.h - Which bytes of GM hold data -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_GLOBALSHADOW_H
#define ASC_LIB_RUNTIME_MODELS_GLOBALSHADOW_H

#include "Core/GlobalMemory.h"
#include "Support/ByteSet.h"

#include <cstdlib>
#include <memory>

namespace asc::runtime {

/// Of one allocation. Several blocks use it at once. A byte that holds data
/// never turns into garbage again.
class GlobalShadow {
public:
  /// A line that has written results which are garbage, since it has added to
  /// garbage, or copied some.
  struct Spoiler {
    abi::Instruction Instr;
    const char *Kernel;
    /// Of a copy: the first read of what it has copied.
    std::optional<abi::Instruction> Origin = std::nullopt;
    ByteSet Bytes = {};
  };

  explicit GlobalShadow(const Region &Of);

  /// Whether every byte is known to hold data.
  bool isComplete() const { return IsComplete.load(std::memory_order_relaxed); }
  /// Finds out whether that has become so.
  void review();
  void complete() { IsComplete = true; }

  /// The padding after the allocation counts as data.
  Ranges garbageIn(const Pattern &Bytes) const;
  void define(const Pattern &Bytes) {
    if (Bytes.End > Allocation.Begin + FullWords * 64 && !isComplete())
      setBits(Bytes);
  }
  /// A bit for each byte that holds data. The caller may set more, atomically.
  uint64_t *definedBits() { return Defined.get(); }

  void addSpoiler(const Spoiler &By, const Ranges &Garbage);
  /// One that has left garbage in \p Bytes, and the first such bytes.
  std::optional<std::pair<Spoiler, Range>> findSpoiler(Range Bytes) const;

  const Region Allocation;

private:
  void setBits(const Pattern &Bytes);
  /// As offsets into the allocation.
  Range offsetsOf(Range Bytes) const;
  /// Whether the words that \p Offsets reach have every bit set.
  bool areWordsFull(Range Offsets) const;

  /// From calloc, so that only the pages in use cost anything.
  std::unique_ptr<uint64_t, decltype(&std::free)> Defined;
  /// So many words, from the first, have every bit set.
  uint64_t FullWords = 0;
  std::atomic<bool> IsComplete{false};
  mutable std::mutex Mutex;
  std::vector<Spoiler> Spoilers;
};

/// The shadows of one device's allocations. Any thread may use it.
class GlobalShadows {
public:
  void add(const Region &New);
  void remove(const Region &Old);
  /// Null if \p Address is in no allocation that may hold garbage.
  std::shared_ptr<GlobalShadow> find(uint64_t Address) const;
  /// Stops following the allocations that hold no garbage. After a launch that
  /// was \p Unchecked, none is known to.
  void review(bool Unchecked);

private:
  mutable std::mutex Mutex;
  std::map<uint64_t, std::shared_ptr<GlobalShadow>> ByStart;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_GLOBALSHADOW_H
