//===- Observer.h - What the checkers are shown -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_OBSERVER_H
#define ASC_LIB_RUNTIME_CORE_OBSERVER_H

#include "Core/Pattern.h"
#include "asc/emu/Sync.h"

#include <array>
#include <memory>

namespace asc::runtime {

class Core;
struct Block;

/// One operand of an instruction, or a load or a store of the user's. It is
/// known to be within its memory, and is not yet touched.
struct Touch {
  bool writes() const { return How != emu::Access::Read; }

  /// The running core, and the one whose memory it is.
  Core &By, &Owner;
  const emu::Footprint &Given;
  /// Never Space::Generic.
  Space Memory;
  /// Offsets into an on-chip memory, or else host addresses.
  Pattern Bytes;
  emu::Access How;
  /// A SIMT thread makes it.
  bool InThread;
};

/// A synchronisation instruction that has taken effect.
struct SyncEvent {
  enum Kind : uint8_t {
    Barrier,
    SetFlag,
    WaitFlag,
    Lock,
    Unlock,
    CrossCoreSet,
    CrossCoreWait,
    /// The data cache is cleaned, so that a load can see another core's store.
    CleanCache,
  };

  Kind TheKind;
  /// The pipe that signals, and the pipe that waits; the same if it has one.
  Pipe From, To;
  uint32_t Id = 0;
  /// Of a cross-core event: how the signal is sent, and how many such signals
  /// the core has sent or taken before.
  emu::CrossCoreMode Mode = {};
  uint64_t Round = 0;
};

/// A point at which the SIMT threads of a core synchronise.
struct ThreadEvent {
  enum Kind : uint8_t { Start, End, Barrier, Meeting, BlockFence, DeviceFence };

  Kind TheKind;
  /// Of a meeting or a fence: the warp, and a mask of those who take part.
  uint32_t Warp = 0, Lanes = 0;
};

/// Watches the cores of one block, and never changes a result. The instruction,
/// its pipe and its line are in emu::Current and __asc_context.
class Observer {
public:
  virtual ~Observer() = default;

  virtual void onAccess(const Touch &Bytes) {}
  /// \p First starts a sweep of a vector function. Returns how far, up to \p
  /// End, the sweep may go and yet be shown to onAccess() only when it has
  /// ended.
  virtual uint64_t canWaitUntil(const Touch &First, uint64_t End) { return 0; }
  virtual void onSync(Core &By, const SyncEvent &Event) {}
  virtual void onThreads(Core &By, const ThreadEvent &Event) {}
  /// All the block's cores have returned, or it has been stopped.
  virtual void onEnd() {}
};

/// An observer of the SIMT threads of one core, which can spare their commonest
/// accesses the general path.
class ThreadObserver : public Observer {
public:
  /// Takes the arguments of `__asc_access` for an aligned generic pointer. If
  /// it returns true, no other check or observer need see the access.
  virtual bool takeAccess(uint64_t Address, uint64_t Bytes, uint32_t Flags,
                          const abi::Site *Where) = 0;
};

/// A kind of access or of synchronisation that an observer can ask to be shown.
enum class Topic : uint8_t {
  /// What scalar code and SIMT threads touch.
  Elements,
  /// What any other instruction touches.
  OnChipOperands,
  GlobalOperands,
  LocalSyncs,
  CrossCoreSyncs,
};

/// The observers of one block.
class ObserverSet {
public:
  struct Audience {
    auto begin() const { return Members.begin(); }
    auto end() const { return Members.begin() + Size; }

    size_t Size = 0;
    std::array<Observer *, 9> Members{};
  };

  void add(std::unique_ptr<Observer> New, std::initializer_list<Topic> Topics) {
    for (Topic Each : Topics) {
      Audience &Of = Audiences[static_cast<size_t>(Each)];
      Of.Members.at(Of.Size++) = New.get();
    }
    All.push_back(std::move(New));
  }

  bool empty() const { return All.empty(); }
  auto begin() const { return All.begin(); }
  auto end() const { return All.end(); }

  /// Those that have asked for \p About, in the order of their adding.
  const Audience &of(Topic About) const {
    return Audiences[static_cast<size_t>(About)];
  }

private:
  std::vector<std::unique_ptr<Observer>> All;
  std::array<Audience, static_cast<size_t>(Topic::CrossCoreSyncs) + 1>
      Audiences;
};

/// Gives \p Watched the observers that its kernel and the settings ask for.
void addObservers(Block &Watched);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_OBSERVER_H
