//===- State.h - What instructions remember between calls -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_STATE_H
#define ASC_LIB_RUNTIME_CORE_STATE_H

#include <array>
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
    State *Found = BySlot[SlotOf<T>.load(std::memory_order_relaxed)];
    return __builtin_expect(Found != nullptr, true) ? static_cast<T &>(*Found)
                                                    : add<T>();
  }

  bool empty() const { return States.empty(); }

  void finish() {
    // By index, since finishing one state may make another.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (size_t Index = 0; Index != States.size(); ++Index)
      States[Index]->finish();
  }

private:
  /// More than there are types of state.
  static constexpr size_t MaxSlots = 64;

  template <typename T> __attribute__((noinline, cold)) T &add() {
    static const size_t Slot = SlotOf<T> = ++NumSlots;
    State *&Own = BySlot.at(Slot);
    if constexpr (std::is_copy_constructible_v<T>)
      if (!Own && Original && Original->BySlot[Slot])
        Own = keep(std::make_unique<T>(
            static_cast<const T &>(*Original->BySlot[Slot])));
    if (!Own)
      Own = keep(std::make_unique<T>());
    return static_cast<T &>(*Own);
  }
  State *keep(std::unique_ptr<State> New) {
    return States.emplace_back(std::move(New)).get();
  }

  /// Slot 0 stays empty, and stands for a type that has none yet.
  template <typename T> static inline std::atomic<size_t> SlotOf{0};
  static inline std::atomic<size_t> NumSlots{0};

  const StateSet *Original;
  /// In the order of their making.
  std::vector<std::unique_ptr<State>> States;
  std::array<State *, MaxSlots> BySlot{};
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_STATE_H
