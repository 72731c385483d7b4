//===- Core.cpp - One cube or vector core, running one block --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Core.h"
#include "Core/Launch.h"
#include "Core/Threads/Threads.h"
#include "Core/Worker.h"
#include "asc/emu/core/AccessBatches.h"
#include "asc/emu/core/Control.h"

#include <algorithm>
#include <cstring>
#include <utility>

using namespace asc;
using namespace asc::runtime;

__thread abi::Context __asc_context{};
__thread emu::Running emu::Current;
extern "C" {
__thread bool __asc_shows_arithmetic;
__thread int64_t __asc_block_idx, __asc_block_num;
__thread dim3 __asc_blockIdx, __asc_gridDim;
}

/// The room for each memory in a core's mapping, which is more than any needs.
static constexpr size_t SlotBytes = size_t{1} << 20;

/// Fresh memory reads as NaN or -1, so that using it rarely goes unnoticed.
static constexpr int Poison = 0xFF;

/// The instructions that a core issues before it lets others run.
static constexpr int32_t SliceSteps = 16384;

static std::mutex PoolMutex;

static std::vector<char *> &memoryPool() {
  static auto *Free = new std::vector<char *>;
  return *Free;
}

static char *takeMemories() {
  std::scoped_lock Lock(PoolMutex);
  if (memoryPool().empty())
    return mapPages(SlotBytes * NumSpaces);
  char *Memories = memoryPool().back();
  memoryPool().pop_back();
  return Memories;
}

Core::Core(Block &Parent, CoreKind Kind, uint32_t SubIndex)
    : TheLaunch(Parent.TheLaunch), Target(TheLaunch.Target), TheBlock(Parent),
      Kind(Kind), SubIndex(SubIndex), IndexInBlock(Parent.Cores.size()),
      Info(Target.cores(Kind)),
      SaturatesHalves(Target.SaturatesHalves && Kind == CoreKind::Cube),
      Control(emu::initialControl(Target, SaturatesHalves)),
      Memories(takeMemories()) {
  for (unsigned Index = 0; Index != NumSpaces; ++Index) {
    auto Memory = Space(Index);
    if (Info.has(Memory))
      Sizes[Index] = TheLaunch.size(Memory);
    std::memset(Memories + Index * SlotBytes, Poison, Sizes[Index]);
  }
}

Core::~Core() {
  if (Active == this)
    Active = nullptr;
  std::scoped_lock Lock(PoolMutex);
  memoryPool().push_back(Memories);
}

void Core::failOutsideKernel() {
  fatal("a device function was called outside any kernel");
}

void Core::unlockReserved(Space Memory) {
  uint64_t &Size = Sizes[static_cast<unsigned>(Memory)];
  if (uint64_t Whole = TheLaunch.fullSize(Memory); Size != 0 && Size < Whole) {
    std::memset(base(Memory) + Size, Poison, Whole - Size);
    Size = Whole;
  }
}

char *Core::base(Space Memory) const {
  const Core &Owner = Memory == Space::Shared ? *TheBlock.Cores.front() : *this;
  return Owner.Memories + static_cast<size_t>(Memory) * SlotBytes;
}

void Core::activate() {
  if (std::exchange(Active, this) == this)
    return;
  for (unsigned Index = 0; Index != NumSpaces; ++Index)
    __asc_context.Base[Index] = base(Space(Index));
  __asc_context.Variant = abi::variantIndex(Kind, TheLaunch.UsesAVX2);
  __asc_shows_arithmetic = !TheBlock.Observers.of(Topic::Values).empty();
  // A core that was stopped has left its own.
  emu::OpenBatches.Key = 0;
  emu::Current.Kinds =
      Target.SharesCore ? UINT8_MAX : 1U << static_cast<unsigned>(Kind);
  emu::Current.SaturatesHalves = SaturatesHalves;
  emu::Current.Control = Control;
  grantSteps();
  emu::Current.DirectBytes =
      TheBlock.Observers.empty() ? size(Space::Unified) : 0;

  __asc_block_idx = static_cast<int64_t>(TheBlock.indexInTask());
  __asc_block_num = static_cast<int64_t>(TheBlock.blocksInTask());
  __asc_gridDim = TheLaunch.Config.Grid;
  __asc_blockIdx = positionIn(__asc_gridDim, TheBlock.Index);
}

void Core::run() {
  const abi::Kernel &Kernel = TheLaunch.Kernel;
  emu::instruction().Where = Kernel.Definition;
  emu::enter(Kernel.Name, Pipe::Scalar);
  auto *Entry = Kernel.Entries[__asc_context.Variant];
  if (!Entry)
    __asc_missing_function(Kernel.Name);

  if (TheLaunch.isPureSIMT()) {
    Threads = std::make_unique<ThreadBlock>(*this, TheLaunch.Config.Block,
                                            Entry, TheLaunch.Arguments);
    Threads->run();
  } else {
    Entry(TheLaunch.Arguments);
  }
  endBatches();
  joinThreads();
  States.finish();
  for (const std::unique_ptr<Observer> &O : TheBlock.Observers)
    O->onReturn(*this);
}

void Core::restart() {
  std::memset(base(Space::Unified), Poison, size(Space::Unified));
  __asc_block_idx = static_cast<int64_t>(TheBlock.Index);
  __asc_blockIdx = positionIn(__asc_gridDim, TheBlock.Index);
}

void Core::joinThreads() {
  if (!Threads)
    return;
  if (!Threads->isDone())
    Worker::current().wait([this] { return Threads->isDone(); },
                           "the end of its SIMT threads");
  Threads.reset();
}

void Core::addGate(std::function<bool()> Gate) {
  // An open batch would pass the gate.
  endBatches();
  Gates.push_back(std::move(Gate));
  emu::Current.Steps = 0;
}

void Core::grantSteps() {
  emu::Current.Steps = stopsAtEachInstruction() ? 0 : SliceSteps;
}

bool Core::stopsAtEachInstruction() const {
  return !Gates.empty() || !TheBlock.Observers.of(Topic::Issues).empty();
}

void Core::passGates() {
  bool SliceIsOver =
      !stopsAtEachInstruction() || ++GatedInstructions % SliceSteps == 0;
  for (std::function<bool()> &Gate : std::exchange(Gates, {}))
    if (Gate())
      Gates.push_back(std::move(Gate));
  if (SliceIsOver)
    Worker::current().yield();
  grantSteps();
}

void emu::schedule() {
  Core &C = Core::current();
  C.passGates();
  for (Observer *O : C.TheBlock.Observers.of(Topic::Issues))
    O->onIssue(C, instruction());
}

std::string Core::name() const {
  std::string Name = format("block %lu", TheBlock.Index);
  if (TheBlock.Cores.size() == 1)
    return Name;
  return Name + (Kind == CoreKind::Cube ? ", cube core"
                                        : format(", vector core %u", SubIndex));
}

Block::Block(Launch &Parent, uint64_t Index) : TheLaunch(Parent), Index(Index) {
  CoreKind First = isVectorOnly() ? CoreKind::Vector : CoreKind::Cube;
  for (uint32_t Sub = 0; Sub != Parent.Kernel.CubeCores; ++Sub)
    Cores.push_back(std::make_unique<Core>(*this, First, Sub));
  for (uint32_t Sub = 0; Sub != Parent.Kernel.VectorCores; ++Sub)
    Cores.push_back(std::make_unique<Core>(*this, CoreKind::Vector, Sub));
  RunningCores = Cores.size();
  Parent.On.AddObservers(*this);
}

Block::~Block() = default;

bool Block::isVectorOnly() const { return Index >= TheLaunch.MainBlocks; }

uint64_t Block::indexInTask() const {
  return isVectorOnly() ? Index - TheLaunch.MainBlocks : Index;
}

uint64_t Block::blocksInTask() const {
  return isVectorOnly() ? TheLaunch.NumBlocks - TheLaunch.MainBlocks
                        : TheLaunch.MainBlocks;
}

void emu::refuseOnVectorOnlyCore() {
  const Core &C = Core::current();
  if (C.TheBlock.isVectorOnly())
    fail(Fault::ArgumentRange,
         "the vector cores of %s cannot run it\nunder "
         "KERNEL_TYPE_MIX_VECTOR_CORE, they run the blocks from %lu on",
         C.Target.Name, C.TheLaunch.MainBlocks);
}

bool Block::isReusable() const {
  // Threads cannot change a core's registers.
  const Core &Only = *Cores.front();
  return TheLaunch.isPureSIMT() && Observers.empty() && Reported.empty() &&
         States.empty() && Only.States.empty() && Only.Output.empty();
}

void __asc_missing_function(const char *Name) {
  fatal(format("'%s' is called on a %s core, but a test of a macro such as "
               "__DAV_VEC__ or __NPU_HOST__ hides it from that kind of core",
               Name, emu::runsOn(CoreKind::Vector) ? "vector" : "cube"));
}
