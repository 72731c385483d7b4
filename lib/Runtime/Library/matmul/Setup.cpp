//===- Setup.cpp - The types, tiling and operands of an object ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Library/matmul/Setup.h"
#include "Core/Faults.h"
#include "Library/matmul/LocalWorkspace.h"
#include "Library/matmul/Service.h"
#include "Ops/cube/Tiles.h"
#include "asc/emu/pool/Buffers.h"

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using namespace asc::runtime;
using namespace asc::runtime::matmul;

namespace {
/// The objects of one TPipe share their buffers, so each is taken only once.
struct SharedBuffers : State {
  Buffer Taken[NumSpaces];
  /// The object that has computed since its last End, and where it did.
  const Multiplier *Holder = nullptr;
  const abi::Site *HeldSince = nullptr;
};
} // namespace

static SharedBuffers &sharedBuffers() {
  return Core::current().States.get<SharedBuffers>();
}

/// Returns the start of \p Bytes of \p Memory.
static uint32_t reserve(Space Memory, uint64_t Bytes) {
  Buffer &Own = sharedBuffers().Taken[static_cast<unsigned>(Memory)];
  // Since the last object, the pool may have been emptied or used.
  uint32_t Free = topOfPool(Memory);
  if (Free < Own.End || Own.End == 0 ||
      (Free != Own.End && Own.End - Own.Begin < Bytes))
    Own = {Free, Free};
  if (Own.End - Own.Begin < Bytes)
    Own.End = takeMemory(Memory, Bytes - (Own.End - Own.Begin)).End;
  return Own.Begin;
}

template <typename T>
static bool isAnyOf(T Value, std::initializer_list<T> Choices) {
  return std::find(Choices.begin(), Choices.end(), Value) != Choices.end();
}

/// Whether \p Object's B of bytes becomes halves on its way to the cube.
static bool widensRight(const Multiplier &Object) {
  return !runningChip().HasFixpipe &&
         Object.Inputs[Left].Type == Format::Half &&
         Object.Inputs[Right].Type == Format::Int8;
}

static void checkTypes(const Multiplier &Object) {
  const Chip &Target = runningChip();
  Format A = Object.Inputs[Left].Type, B = Object.Inputs[Right].Type;
  auto BothAre = [&](std::initializer_list<Format> Family) {
    return isAnyOf(A, Family) && isAnyOf(B, Family);
  };
  bool AreBytes = BothAre({Format::E4M3, Format::E5M2});
  if (Object.IsScaled) {
    if (!Target.MultipliesSmallFloats ||
        !(AreBytes || BothAre({Format::E2M1, Format::E1M2})))
      fail(Fault::ArgumentRange, "with scales, A and B must both be fp8 or "
                                 "both be fp4, on a chip that has those");
  } else if (Object.IsSparse) {
    if (!Target.MultipliesInt4 || !BothAre({Format::Int8}))
      fail(Fault::ArgumentRange, "with a sparse B, A and B must both be "
                                 "int8_t, on a chip that has MmadWithSparse");
  } else if (!BothAre({Format::Half}) && !widensRight(Object) &&
             !(Target.MultipliesWideFloats &&
               (BothAre({Format::BFloat16}) || BothAre({Format::Float}))) &&
             !(Target.MultipliesInt8 && BothAre({Format::Int8})) &&
             !(Target.MultipliesInt4 && BothAre({Format::Int4})) &&
             !(Target.MultipliesSmallFloats &&
               (AreBytes || BothAre({Format::HiFloat8})))) {
    fail(Fault::ArgumentRange,
         "%s does not multiply these types\nA and B must both be half%s%s%s%s",
         Target.Name, Target.MultipliesWideFloats ? ", bfloat16_t, float" : "",
         Target.MultipliesInt8 ? ", int8_t" : "",
         Target.MultipliesInt4 ? ", or int4b_t" : "",
         Target.MultipliesSmallFloats ? ", hifloat8_t, or fp8" : "");
  }
}

static void checkFormats(const Multiplier &Object) {
  bool HasColumns = runningChip().HasGeneralFixpipe && !Object.IsScaled;
  const struct {
    const char *Name;
    const Matrix &Of;
    CubeFormat Own;
    const char *OwnName;
  } Operands[] = {{"A", Object.Inputs[Left], CubeFormat::VECTOR, ", VECTOR"},
                  {"B", Object.Inputs[Right], CubeFormat::ND, ""},
                  {"C", Object.Result, CubeFormat::ND_ALIGN, ", ND_ALIGN"}};
  for (const auto &[Name, Of, Own, OwnName] : Operands)
    if (!isAnyOf(Of.Order,
                 {CubeFormat::ND, CubeFormat::NZ, Own, CubeFormat::SCALAR}) &&
        !(HasColumns && Of.Order == CubeFormat::COLUMN_MAJOR &&
          Of.Home == Space::Global))
      fail(Fault::ArgumentRange, "the format of %s must be one of ND, NZ%s%s",
           Name, OwnName, HasColumns ? ", and in GM COLUMN_MAJOR" : "");
}

/// The bytes that \p Tiling needs of L1 and of L0C. Reports an illegal tiling.
static std::pair<uint64_t, uint64_t> checkTiling(const Multiplier &Object,
                                                 const TCubeTiling &Tiling) {
  for (auto [Name, Size] :
       {std::pair("baseM", Tiling.baseM), std::pair("baseN", Tiling.baseN)})
    if (Size <= 0 || Size % FractalRows != 0)
      fail(Fault::ArgumentRange,
           "the tiling's '%s' is %d; it must be a positive multiple of 16",
           Name, Size);
  if (Tiling.baseK <= 0)
    fail(Fault::ArgumentRange,
         "the tiling's 'baseK' is %d; it must be positive", Tiling.baseK);

  if (Object.IsScaled && Tiling.baseK % 64 != 0)
    fail(Fault::ArgumentRange,
         "the tiling's 'baseK' is %d; with scales it must be a multiple of 64",
         Tiling.baseK);
  int32_t Step = Object.Inputs[Left].Type == Format::Float ? 8 : FractalRows;
  if (Tiling.baseK % Step != 0)
    fail(Fault::ArgumentRange,
         "the tiling's 'baseK' is %d; it must be a multiple of %d",
         Tiling.baseK, Step);
  for (auto [Name, Count] :
       {std::pair("dbL0A", Tiling.dbL0A), std::pair("dbL0B", Tiling.dbL0B),
        std::pair("dbL0C", Tiling.dbL0C)})
    if (Count < 0 || Count > 2)
      fail(Fault::ArgumentRange, "the tiling's '%s' is %d; it must be 1 or 2",
           Name, Count);
  if (Tiling.iterateOrder != 0 && Tiling.iterateOrder != 1)
    fail(Fault::ArgumentRange,
         "the tiling's 'iterateOrder' is %d; it must be 0 or 1",
         Tiling.iterateOrder);
  if (uint64_t Bytes = Tiling.baseN * sizeof(float);
      Tiling.isBias && runningChip().HasFixpipe &&
      Bytes > runningChip().size(Space::Bias))
    fail(
        Fault::Capacity,
        "the tiling's baseN needs %lu bytes of BT for the bias, which holds %u",
        Bytes, runningChip().size(Space::Bias));

  auto Times = [](int32_t Count) { return uint64_t(std::max(Count, 1)); };
  uint64_t OfA = uint64_t(Tiling.baseM) * Tiling.baseK *
                 bitsOf(Object.Inputs[Left].Type) / 8;
  uint64_t OfB = uint64_t(Tiling.baseN) * Tiling.baseK *
                 bitsOf(Object.Inputs[Right].Type) / (Object.IsSparse ? 16 : 8);
  uint64_t Staged =
      (OfA * Times(Tiling.depthA1)) + (OfB * Times(Tiling.depthB1));
  uint64_t Sums = uint64_t(Tiling.baseM) * Tiling.baseN * sizeof(float) *
                  Times(Tiling.dbL0C);
  const struct {
    Space Memory;
    uint64_t Bytes;
    const char *Fields;
  } Needs[] = {
      {Space::Level0A, OfA * Times(Tiling.dbL0A), "baseM, baseK and dbL0A"},
      {Space::Level0B, OfB * Times(Tiling.dbL0B), "baseN, baseK and dbL0B"},
      {Space::Level0C, Sums, "baseM, baseN and dbL0C"},
      {Space::Level1, Staged, "base sizes, depthA1 and depthB1"}};
  for (auto [Memory, Bytes, Fields] : Needs)
    if (Bytes > runningChip().size(Memory))
      fail(Fault::Capacity,
           "the tiling's %s need %lu bytes of %s, which holds %u", Fields,
           Bytes, describe(Memory).Name, runningChip().size(Memory));
  return {Staged, Sums};
}

void library::initialize(Multiplier &Object, const TCubeTiling &Tiling) {
  checkTypes(Object);
  checkFormats(Object);
  auto [Staged, Sums] = checkTiling(Object, Tiling);
  Object.Tiling = Tiling;
  Object.HasTiling = true;
  Object.OrgM = Tiling.M;
  Object.OrgN = Tiling.N;
  Object.OrgKa = Tiling.Ka;
  Object.OrgKb = Tiling.Kb;
  Object.OrgKc = Object.Steps = 0;
  Object.M = Tiling.singleCoreM;
  Object.N = Tiling.singleCoreN;
  Object.K = Tiling.singleCoreK;
  Object.BatchA = std::max(Tiling.ALayoutInfoB, 1);
  Object.BatchB = std::max(Tiling.BLayoutInfoB, 1);
  sharedBuffers().Holder = nullptr;
  if (!runsOn(CoreKind::Cube)) {
    // A result on its way to UB takes the start of L1.
    Object.Staging = runningChip().size(Space::Unified);
  } else if (poolOwner()) {
    Object.Staging = reserve(Space::Level1, Staged);
    // With its result in L0C, the kernel has a tensor for the sums.
    if (Object.Result.Home != Space::Level0C)
      Object.Accumulator = reserve(Space::Level0C, Sums);
  }
}

void library::setInput(Multiplier &Object, Input Which, const Operand &Start,
                       uint32_t Bytes, bool IsTransposed) {
  Matrix &Set = Object.Inputs[Which];
  // Elements of 16 bits take the same room either way, and kernels rely on
  // that.
  if (IsTransposed && !Set.MayBeTransposed && bitsOf(Set.Type) != 16)
    report(Fault::ArgumentRange,
           "'%s' is to be transposed, but ISTRANS is false in its MatmulType",
           Start.Name);
  Set.Start = Start;
  Set.Bytes = Bytes;
  Set.IsTransposed = IsTransposed;
  Set.IsScalar = Start.Memory == Space::Generic;
  if (Which == Left || Which == Right)
    Object.Steps = 0;
  if (Start.Memory != Space::Unified || runningChip().SharesCore)
    return;
  if (runsOn(CoreKind::Cube) || Object.Runs != Role::Client)
    fail(Fault::ArgumentRange,
         "'%s' is in UB, which only a vector core's own object can take",
         Start.Name);
  copyFromClient(Object, Which);
}

static void checkBias(const Multiplier &Object) {
  Format Type = Object.Inputs[Bias].Type;
  if (Object.Tiling.isBias == 0)
    fail(Fault::ArgumentRange, "SetBias was called, but the tiling's 'isBias' "
                               "is 0\ncall EnableBias before GetTiling");
  if (isInteger(Object.Inputs[Left].Type)
          ? Type != Format::Int32
          : !isAnyOf(Type, {Format::Float, Format::Half, Format::BFloat16}))
    fail(Fault::ArgumentRange, "the bias must be int32_t for integers, and "
                               "otherwise float, half or bfloat16_t");
}

bool matmul::takesPart(const Multiplier &Object) {
  if (Object.Runs == Role::Direct && !runsOn(CoreKind::Cube))
    return false;
  refuseOnVectorOnlyCore();
  if (Object.Runs != Role::Direct &&
      (!Object.IsRegistered ||
       (Object.Runs != Role::DualMaster && !hasServer())))
    fail(Fault::Uninitialized,
         "no cube core serves the object\nit must be used within the scope of "
         "its REGIST_MATMUL_OBJ");
  if (!Object.HasTiling)
    fail(
        Fault::Uninitialized,
        "the object has no tiling; give it one with REGIST_MATMUL_OBJ or Init");
  const std::pair<bool, const char *> Setters[NumInputs] = {
      {!Object.Calls.CopyIn[Left], "SetTensorA"},
      {!Object.Calls.CopyIn[Right], "SetTensorB"},
      {false, ""},
      {Object.IsScaled, "SetTensorScaleA"},
      {Object.IsScaled, "SetTensorScaleB"},
      {Object.IsSparse, "SetSparseIndex"},
      {false, ""},
      {widensRight(Object), "SetAntiQuantScalar or SetAntiQuantVector"},
      {false, ""}};
  for (unsigned Which = 0; Which != NumInputs; ++Which)
    if (Setters[Which].first && !Object.Inputs[Which].Start.Name)
      fail(Fault::Uninitialized, "%s has not been called",
           Setters[Which].second);
  if (Object.Inputs[Bias].Start.Name)
    checkBias(Object);
  if (!runningChip().HasFixpipe)
    checkLocalWorkspace(Object);
  if (Object.M < 0 || Object.N < 0 || Object.K < 0)
    fail(Fault::ArgumentRange,
         "the product is %d by %d by %d; no size may be negative", Object.M,
         Object.N, Object.K);
  if (SharedBuffers &Shared = sharedBuffers();
      Shared.Holder && Shared.Holder != &Object) {
    Shared.Holder = nullptr;
    report(Fault::QueueMisuse,
           "another Matmul object still has the buffers, since %s\ncall its "
           "End first",
           toString(Shared.HeldSince).c_str());
  }
  return true;
}

void matmul::hold(const Multiplier &Object) {
  sharedBuffers().Holder = &Object;
  sharedBuffers().HeldSince = instruction().Where;
}

void library::release(const Multiplier &Object) {
  if (sharedBuffers().Holder == &Object)
    sharedBuffers().Holder = nullptr;
}
