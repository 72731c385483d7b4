//===- Allocator.cpp - An allocation of GM for each tensor ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The real allocator keeps a freed block for a later tensor of its stream, and
// bindings count on that: they drop a workspace before they launch with it. So
// a block stays allocated here until such a tensor could have taken it.
//
//===----------------------------------------------------------------------===//

#include "Backend.h"

#include <list>
#include <mutex>

using namespace asc;
using namespace asc::torch_backend;

namespace {
struct Block {
  void *Start;
  size_t Bytes;
  aclrtStream Stream;
  std::vector<void *> OtherStreams = {};
  std::optional<emu::AllocationName> Name = std::nullopt;
};

class DeviceAllocator final : public c10::Allocator {
public:
  c10::DataPtr allocate(size_t Bytes) override;
  void copy_data(void *Dst, const void *Src, size_t Bytes) const override {
    emu::copyElements(Dst, Src, {Bytes, {}, {}}, emu::currentStream(),
                      "a copy of a tensor", emu::Relevance::None);
  }

  static void release(void *Released);
  void discardBeyond(size_t Kept);

  std::mutex Mutex;
  MemoryUse Use;

private:
  using Blocks = std::list<std::unique_ptr<Block>>;
  void retire(Blocks::iterator Gone);

  /// Those that tensors have given back, oldest first.
  Blocks Cached;
  /// Those that were freed last, whose names a report may still need.
  Blocks Retired;
};
} // namespace

static DeviceAllocator &deviceAllocator() {
  // Never destroyed, since a static destructor may free a tensor.
  static auto *Only = new DeviceAllocator;
  return *Only;
}

void DeviceAllocator::retire(Blocks::iterator Gone) {
  constexpr size_t MaxRetired = 256;
  Retired.splice(Retired.end(), Cached, Gone);
  if (Retired.size() > MaxRetired)
    Retired.pop_front();
}

void DeviceAllocator::discardBeyond(size_t Kept) {
  while (Cached.size() > Kept) {
    emu::discard(Cached.front()->Start);
    retire(Cached.begin());
  }
}

/// The real allocator has one pool for blocks of up to 1 MiB, and one for the
/// rest. It splits a block that is too large.
static bool couldHold(const Block &Free, size_t Bytes) {
  constexpr size_t SmallBytes = size_t{1} << 20;
  return Bytes <= Free.Bytes &&
         (Bytes <= SmallBytes) == (Free.Bytes <= SmallBytes);
}

c10::DataPtr DeviceAllocator::allocate(size_t Bytes) {
  if (Bytes == 0)
    return {nullptr, TheDevice};
  aclrtStream Stream = emu::currentStream();
  std::scoped_lock Lock(Mutex);
  for (auto Next = Cached.begin(); Next != Cached.end();)
    if (auto Free = Next++;
        (*Free)->Stream == Stream && couldHold(**Free, Bytes)) {
      emu::recycle((*Free)->Start, Stream, (*Free)->OtherStreams);
      retire(Free);
    }
  if (Bytes > emu::memoryTotals().Free)
    discardBeyond(0);

  void *Start = nullptr;
  TORCH_CHECK_WITH(OutOfMemoryError,
                   aclrtMalloc(&Start, Bytes, ACL_MEM_MALLOC_HUGE_FIRST) ==
                       ACL_SUCCESS,
                   "NPU out of memory: ", aclGetRecentErrMsg());
  Use.Now += Bytes;
  Use.Peak = std::max(Use.Peak, Use.Now);
  return {Start, new Block{Start, Bytes, Stream}, release, TheDevice};
}

void DeviceAllocator::release(void *Released) {
  constexpr size_t MaxCached = 64;
  DeviceAllocator &Self = deviceAllocator();
  std::scoped_lock Lock(Self.Mutex);
  Self.Use.Now -=
      Self.Cached.emplace_back(static_cast<Block *>(Released))->Bytes;
  Self.discardBeyond(MaxCached);
}

c10::Allocator &torch_backend::allocator() { return deviceAllocator(); }

void torch_backend::recordStream(const c10::DataPtr &Data, aclrtStream Stream) {
  std::scoped_lock Lock(deviceAllocator().Mutex);
  if (auto *Own = Data.cast_context<Block>(DeviceAllocator::release))
    Own->OtherStreams.push_back(Stream);
}

void torch_backend::nameAllocation(const c10::DataPtr &Data, std::string Text) {
  if (auto *Own = Data.cast_context<Block>(DeviceAllocator::release))
    Own->Name.emplace(Own->Start, std::move(Text));
}

void torch_backend::emptyCache() {
  std::scoped_lock Lock(deviceAllocator().Mutex);
  deviceAllocator().discardBeyond(0);
}

MemoryUse torch_backend::memoryUse() {
  std::scoped_lock Lock(deviceAllocator().Mutex);
  return deviceAllocator().Use;
}

void torch_backend::resetPeak() {
  std::scoped_lock Lock(deviceAllocator().Mutex);
  deviceAllocator().Use.Peak = deviceAllocator().Use.Now;
}
