//===- Device.cpp - An emulated NPU ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/Device.h"
#include "Support/Settings.h"

#include <cstring>

using namespace asc;
using namespace asc::runtime;

uint32_t runtime::cubeCoresOf(const Product &Emulated) {
  return settings().CubeCores ? settings().CubeCores : Emulated.CubeCores;
}

uint32_t runtime::vectorCoresOf(const Product &Emulated) {
  return cubeCoresOf(Emulated) * Emulated.Target->cores(CoreKind::Vector).Count;
}

static size_t indexOf(const Chip &Target) {
  return findChip(Target.Arch) - Chips;
}

void Device::load(const Chip &Target, const Product *Named) {
  LoadedChip = &Target;
  if (Named)
    Chosen[indexOf(Target)] = Named;
}

void Device::prefer(const Product &Preferred) {
  const Product *None = nullptr;
  Chosen[indexOf(*Preferred.Target)].compare_exchange_strong(None, &Preferred);
}

const Product &Device::productWith(const Chip &Target) const {
  const Product *Named = Chosen[indexOf(Target)];
  return Named ? *Named : defaultProduct(Target);
}

const Product *Device::product() const {
  const Chip *Target = LoadedChip;
  return Target ? &productWith(*Target) : nullptr;
}

uint64_t Device::capacity() const {
  const Product *Emulated = product();
  return Emulated ? Emulated->globalBytes() : MaxAllocationBytes;
}

void *Device::allocate(uint64_t Bytes, bool IsWorkspace) {
  return Memory.allocate(Bytes, capacity(), IsWorkspace);
}

std::string Device::whyNotAllocated(uint64_t Bytes) const {
  uint64_t InUse = Memory.bytesInUse(), Capacity = capacity();
  if (Bytes <= Capacity && InUse <= Capacity - Bytes)
    return format("the host has no room for %lu bytes", Bytes);
  return format("it asks for %lu bytes; %s has %lu GiB of GM, and %lu bytes "
                "are in use",
                Bytes, product() ? product()->Name : "the device",
                Capacity >> 30, InUse);
}

bool Device::free(void *Pointer) {
  // A kernel that another host thread has launched may be using it.
  std::scoped_lock Lock(Busy);
  return Memory.free(Pointer);
}

void Device::addObserver(std::unique_ptr<DeviceObserver> New) {
  Observers.push_back(std::move(New));
}

Outcome Device::run(const LaunchCommand &Command) {
  std::scoped_lock Lock(Busy);
  auto AddObservers = [this](Block &Started) {
    for (const std::unique_ptr<DeviceObserver> &O : Observers)
      O->onBlockStart(Started);
  };
  const Product &Emulated = productWith(*findChip(Command.Kernel.Arch));
  Launch Running(
      Command.Kernel, Command.Config, Command.Arguments,
      {Memory, cubeCoresOf(Emulated), ThreadStackBytes, AddObservers});

  for (const std::unique_ptr<DeviceObserver> &O : Observers)
    O->onLaunchStart(Running);
  Outcome Result = Running.run();
  for (const std::unique_ptr<DeviceObserver> &O : Observers)
    O->onLaunchEnd(Running);
  return Result;
}

void Device::run(const HostCopy &Copy) {
  for (const std::unique_ptr<DeviceObserver> &O : Observers)
    O->onHostCopy(Copy);
  if (Copy.Src)
    std::memmove(Copy.Dst, Copy.Src, Copy.Bytes);
  else
    std::memset(Copy.Dst, Copy.Value, Copy.Bytes);
}
