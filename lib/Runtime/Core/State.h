//===- State.h - What instructions remember between calls -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_STATE_H
#define ASC_LIB_RUNTIME_CORE_STATE_H

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

namespace asc::runtime {

/// The registers or counters of one family of instructions.
class State {
public:
  virtual ~State() = default;

  /// Called when the kernel has returned, on the state's core or in its launch.
  virtual void finish() {}
};

/// Holds at most one State of each type, made when it is first asked for. This
/// keeps each family's state in that family's own file.
class StateSet {
public:
  /// A set with an \p Original starts each state as a copy of the one there.
  explicit StateSet(const StateSet *Original = nullptr) : Original(Original) {}

  template <typename T> T &get() {
    static const size_t Slot = NumSlots++;
    if (Slot >= States.size() || !States[Slot])
      add<T>(Slot);
    return static_cast<T &>(*States[Slot]);
  }

  bool empty() const { return States.empty(); }

  void finish() {
    // By index, since finishing one state may make another.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (size_t Slot = 0; Slot != States.size(); ++Slot)
      if (States[Slot])
        States[Slot]->finish();
  }

private:
  template <typename T> __attribute__((noinline)) void add(size_t Slot) {
    States.resize(std::max(States.size(), Slot + 1));
    if constexpr (std::is_copy_constructible_v<T>)
      if (Original && Slot < Original->States.size() &&
          Original->States[Slot]) {
        States[Slot] = std::make_unique<T>(
            static_cast<const T &>(*Original->States[Slot]));
        return;
      }
    States[Slot] = std::make_unique<T>();
  }

  static inline std::atomic<size_t> NumSlots{0};

  const StateSet *Original;
  std::vector<std::unique_ptr<State>> States;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_STATE_H
