//===- SystemVariables.cpp - What a core knows about itself ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/SystemVariables.h"
#include "Core/Launch.h"
#include "Core/Worker.h"
#include "asc/emu/VectorConvert.h"

#include <utility>

using namespace asc;
using namespace asc::runtime;

int64_t emu::blockIndex() {
  return static_cast<int64_t>(Core::current().TheBlock.Index);
}

int64_t emu::blockCount() {
  return static_cast<int64_t>(Core::current().TheLaunch.NumBlocks);
}

int64_t emu::subBlockIndex() { return Core::current().SubIndex; }

int64_t emu::subBlockCount() {
  const abi::Kernel &Kernel = Core::current().TheLaunch.Kernel;
  return static_cast<int64_t>(runsOn(CoreKind::Cube) ? Kernel.CubeCores
                                                     : Kernel.VectorCores);
}

void emu::getCoreVersion(uint32_t &Version) {
  Version = Core::current().TheLaunch.Target.Arch == 2201 ? 0x220 : 0x310;
}

//===----------------------------------------------------------------------===//
// Physical cores
//===----------------------------------------------------------------------===//

namespace {
/// The places on the chip whose blocks have asked for a core's id, and have not
/// ended. A kernel may use that id to pick scratch memory of its own.
struct OccupiedPlaces : State {
  std::map<uint64_t, const Block *> Occupants;
};

/// The cores of a block that have asked, and have not ended.
struct Occupancy : State {
  unsigned Cores = 0;
};

struct PlaceHolder : State {
  void finish() override;

  bool Holds = false;
};
} // namespace

static uint64_t placeOf(const Block &B) {
  return B.Index % B.TheLaunch.MaxLiveBlocks;
}

static void occupyPlace(Block &B) {
  Launch &L = B.TheLaunch;
  auto Claim = [&] {
    auto &Occupants = L.States.get<OccupiedPlaces>().Occupants;
    return Occupants.try_emplace(placeOf(B), &B).first->second == &B;
  };
  ++B.States.get<Occupancy>().Cores;
  if (auto Lock = L.lock(); Claim())
    return;
  Worker::current().wait(Claim, "the end of the block that is on its core");
}

void PlaceHolder::finish() {
  Block &B = Core::current().TheBlock;
  if (--B.States.get<Occupancy>().Cores != 0)
    return;
  auto Lock = B.TheLaunch.lock();
  B.TheLaunch.States.get<OccupiedPlaces>().Occupants.erase(placeOf(B));
}

int64_t emu::coreId() {
  Core &C = Core::current();
  if (!std::exchange(C.States.get<PlaceHolder>().Holds, true))
    occupyPlace(C.TheBlock);
  bool TakesPair = C.Kind == CoreKind::Vector && C.TheLaunch.Kernel.CubeCores;
  return static_cast<int64_t>(placeOf(C.TheBlock) * (TakesPair ? 2 : 1) +
                              C.SubIndex);
}

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

static constexpr uint64_t KeepsInfinities = uint64_t{1} << 48;
static constexpr uint64_t CachesUnified = uint64_t{1} << 49;
static constexpr uint64_t MaskIsCount = uint64_t{1} << 56;
static constexpr uint64_t SaturationIsGlobal = uint64_t{1} << 60;

static constexpr int64_t CyclesPerRead = 100;

namespace {
struct SystemRegisters : State {
  int64_t Cycles = 0;
  uint64_t CrossCoreBase = 0;
  bool CachesUnified = false;
};
} // namespace

static SystemRegisters &registers() {
  return Core::current().States.get<SystemRegisters>();
}

int64_t emu::cycleCount() { return registers().Cycles += CyclesPerRead; }

int64_t emu::control() {
  uint64_t Bits = KeepsInfinities;
  if (Core::current().TheLaunch.Target.Arch == 3510)
    Bits |= SaturationIsGlobal;
  if (registers().CachesUnified)
    Bits |= CachesUnified;
  if (Extent::repeats(0).CountsElements)
    Bits |= MaskIsCount;
  return static_cast<int64_t>(Bits);
}

void emu::setControl(uint64_t Bits) {
  uint64_t Refused = (Bits ^ control()) & ~(CachesUnified | MaskIsCount);
  if (Refused != 0)
    fail(Fault::ArgumentRange,
         "a change of bit %d of the control register is not emulated\n"
         "start from its present value, and change only bits 49 and 56",
         __builtin_ctzll(Refused));
  registers().CachesUnified = Bits & CachesUnified;
  setMaskCountsElements(Bits & MaskIsCount);
}

int64_t emu::crossCoreBase() {
  return static_cast<int64_t>(registers().CrossCoreBase);
}

void emu::setCrossCoreBase(uint64_t Address) {
  registers().CrossCoreBase = Address;
}

void emu::resetState() {
  setMaskCountsElements(false);
  resetVectorMask();
  setQuantScale(1);
}
