//===- SystemVariables.cpp - What a core knows about itself ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/scalar/SystemVariables.h"
#include "Core/Launch.h"
#include "Core/Worker.h"
#include "asc/emu/ops/copy/AtomicMode.h"
#include "asc/emu/ops/copy/DataMove.h"
#include "asc/emu/ops/cube/Unfold.h"
#include "asc/emu/ops/scalar/Tiling.h"
#include "asc/emu/ops/vector/Compute.h"
#include "asc/emu/ops/vector/Convert.h"

#include <utility>

using namespace asc;
using namespace asc::runtime;
using emu::ControlBit;

int64_t emu::blockIndex() {
  return static_cast<int64_t>(Core::current().TheBlock.Index);
}

int64_t emu::blockIndexInTask() {
  return static_cast<int64_t>(Core::current().TheBlock.indexInTask());
}

int64_t emu::blockCount() {
  return static_cast<int64_t>(Core::current().TheBlock.blocksInTask());
}

int64_t emu::subBlockIndex() { return Core::current().SubIndex; }

int64_t emu::subBlockCount() {
  const abi::Kernel &Kernel = Core::current().TheLaunch.Kernel;
  return static_cast<int64_t>(runsOn(CoreKind::Cube) ? Kernel.CubeCores
                                                     : Kernel.VectorCores);
}

void emu::getCoreVersion(uint32_t &Version) {
  // Its decimal digits become hexadecimal ones: 220 is 0x220.
  uint32_t Digits = runningChip().CoreVersion;
  Version = Digits / 100 << 8 | Digits / 10 % 10 << 4 | Digits % 10;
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
  B.Place = placeOf(B);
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
  bool TakesPair = !runsOn(CoreKind::Cube) && C.TheLaunch.Kernel.CubeCores;
  return static_cast<int64_t>(
      placeOf(C.TheBlock) * (TakesPair ? C.Info.Count : 1) + C.SubIndex);
}

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

static constexpr unsigned AtomicTypeShift = 6, AtomicOperationShift = 9;
static constexpr uint64_t AtomicBits = uint64_t{0x1F} << AtomicTypeShift;
/// Bits 45, 46, 47 and 51, which emu::MatrixMode names.
static constexpr uint64_t MatrixModes = uint64_t{0x47} << 45;

/// The bits that no other family keeps.
static constexpr uint64_t OwnBits =
    MatrixModes | maskOf(ControlBit::KeepsInfinities) |
    maskOf(ControlBit::CachesUnified) | maskOf(ControlBit::KeepsNaN) |
    maskOf(ControlBit::SaturatesIntegers) |
    maskOf(ControlBit::ConversionsWrap) |
    maskOf(ControlBit::SaturationIsGlobal);

static constexpr int64_t CyclesPerRead = 100;

/// The others are reserved.
static constexpr unsigned FreeMutexes = 28;

namespace {
struct SystemRegisters : State {
  int64_t Cycles = 0;
  uint64_t CrossCoreBase = 0, Workspace = 0;
  bool IsWorkspaceAssumed = false;
  uint32_t TakenMutexes = 0;
};
} // namespace

static SystemRegisters &registers() {
  return Core::current().States.get<SystemRegisters>();
}

int64_t emu::cycleCount() { return registers().Cycles += CyclesPerRead; }

uint64_t emu::defaultControl() {
  return initialControl(runningChip(), /*SaturatesHalves=*/true);
}

int64_t emu::control() {
  auto [Type, Operation] = atomicMode();
  return static_cast<int64_t>(
      Current.Control | static_cast<uint64_t>(Type) << AtomicTypeShift |
      static_cast<uint64_t>(Operation) << AtomicOperationShift |
      (ElementSelection::repeats(0).CountsElements
           ? maskOf(ControlBit::MaskIsCount)
           : 0));
}

void emu::setControl(uint64_t Bits) {
  if (uint64_t Refused =
          Bits & ~(OwnBits | AtomicBits | maskOf(ControlBit::MaskIsCount)))
    fail(Fault::ArgumentRange,
         "a change of bit %d of the control register is not emulated\n"
         "start from its present value, and change only bits 6 to 10, 45 to "
         "51, 53, 56, 59 and 60",
         __builtin_ctzll(Refused));
  AtomicMode Mode{AtomicType(Bits >> AtomicTypeShift & 7),
                  AtomicOperation(Bits >> AtomicOperationShift & 3)};
  if (Mode.Type > AtomicType::BFloat16 || Mode.Operation > AtomicOperation::Min)
    fail(Fault::ArgumentRange,
         "bits 6 to 10 of the control register name no atomic mode");

  atomicMode() = Mode;
  Current.Control = Core::current().Control = Bits & OwnBits;
  setMaskCountsElements(Bits & maskOf(ControlBit::MaskIsCount));
  Current.SaturatesHalves = Core::current().SaturatesHalves =
      (Bits & (maskOf(ControlBit::KeepsInfinities) | defaultControl())) ==
      defaultControl();
}

int64_t emu::crossCoreBase() {
  return static_cast<int64_t>(registers().CrossCoreBase);
}

void emu::setCrossCoreBase(uint64_t Address) {
  registers().CrossCoreBase = Address;
}

uint64_t &emu::systemWorkspaceAddress() { return registers().Workspace; }

void emu::splitWorkspace(void *Parameter) {
  uint64_t &Address = *static_cast<uint64_t *>(Parameter);
  registers().Workspace = Address;
  if (Address != 0)
    Address += runningChip().SystemWorkspaceBytes;
}

void emu::assumeWorkspace(void *Parameter) {
  registers().Workspace = *static_cast<uint64_t *>(Parameter);
  registers().IsWorkspaceAssumed = true;
}

bool emu::isWorkspaceAssumed() { return registers().IsWorkspaceAssumed; }

uint32_t emu::usableUnifiedBytes() {
  const Launch &L = Core::current().TheLaunch;
  return L.Target.capacity(Space::Unified, L.Statics.StartsThreads,
                           L.Kernel.ExtraUnifiedBytes);
}

bool emu::hasAutoSync() {
  return Core::current().TheLaunch.Kernel.AutoSync != 0;
}

uint8_t emu::takeMutex() {
  uint32_t &Taken = registers().TakenMutexes;
  unsigned Id = __builtin_ctz(~Taken);
  if (Id == FreeMutexes)
    fail(Fault::EventMisuse, "all %u mutexes are taken", FreeMutexes);
  Taken |= 1U << Id;
  return Id;
}

void emu::releaseMutex(uint8_t Id) {
  uint32_t &Taken = registers().TakenMutexes;
  if (Id >= FreeMutexes || (Taken >> Id & 1) == 0)
    fail(Fault::EventMisuse, "mutex %u is not allocated", Id);
  Taken &= ~(1U << Id);
}

void emu::resetAllState() {
  resetState();
  setFeaturePadding(/*IsRight=*/false, 0);
  if (!runningChip().InitResetsCopiesAndScale)
    return setFeatureBoundary(0);
  setQuantScale(1);
  setControl(defaultControl() |
             (control() & maskOf(ControlBit::KeepsInfinities)));
  storeAtomicMode() = {};
  setCopyLoopCounts(CopyDirection::ToUnified, 1, 1);
  setCopyLoopCounts(CopyDirection::ToGlobal, 1, 1);
}

void emu::resetState() {
  clearAtomicMode();
  setMaskCountsElements(false);
  resetVectorMask();
}
