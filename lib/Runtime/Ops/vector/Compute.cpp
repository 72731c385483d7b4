//===- Compute.cpp - Vector operations on UB ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/vector/Compute.h"
#include "Core/Launch.h"
#include "Ops/vector/Repeats.h"
#include "asc/emu/core/Work.h"

#include <algorithm>
#include <cstring>

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

static constexpr unsigned MaxSources = 3;

namespace {
struct MaskRegister : State {
  void finish() override;

  bool CountsElements = false;
  /// The call that has chosen that mode.
  Instruction Chosen{};
  uint64_t Bits[2] = {UINT64_MAX, UINT64_MAX};
};

/// One call of elementwise().
struct Elementwise {
  void run(const ElementSelection &Elements) const;
  void run(const Repeats &Part) const;
  bool runPacked(uint64_t Count, unsigned Widest) const;

  BlockLoop Loop;
  const void *Operation;
  const Sized &Dst;
  const Sized *Sources;
  size_t NumSources;
};
} // namespace

static MaskRegister &maskRegister() {
  return Core::current().States.get<MaskRegister>();
}

void MaskRegister::finish() {
  if (!CountsElements || !Core::current().TheLaunch.Statics.IsChecked)
    return;
  InstructionScope As(Chosen);
  emu::warn(Fault::EventMisuse,
            "the mask still counts elements when the kernel ends\n"
            "a later kernel with neither a TPipe nor InitSocState would "
            "inherit that; call SetMaskNorm");
}

void emu::setMaskCountsElements(bool CountsElements) {
  MaskRegister &Mask = maskRegister();
  Mask.CountsElements = CountsElements;
  if (CountsElements)
    Mask.Chosen = instruction();
}

void emu::setVectorMask(uint64_t High, uint64_t Low) {
  MaskRegister &Mask = maskRegister();
  Mask.Bits[0] = Low;
  Mask.Bits[1] = High;
}

ElementSelection ElementSelection::firstThroughMask(uint64_t Count) {
  MaskRegister &Mask = maskRegister();
  Mask.CountsElements = false;
  Mask.Bits[0] = Count;
  Mask.Bits[1] = 0;
  return first(Count);
}

ElementSelection ElementSelection::repeats(uint64_t Count) {
  const MaskRegister &Mask = maskRegister();
  if (Mask.CountsElements)
    return first(static_cast<uint32_t>(Mask.Bits[0]));
  return {false, Count, {Mask.Bits[0], Mask.Bits[1]}};
}

[[gnu::noinline]] void Elementwise::run(const Repeats &Part) const {
  // Kernels that write only the first block of each repeat do pass 0.
  if (Dst.BlockStride == 0 &&
      Part.end() * Dst.ElementBits > 8 * DataBlockBytes &&
      Core::current().TheLaunch.Statics.IsChecked)
    report(Fault::ArgumentRange,
           "the block stride of '%s' is 0, but a repeat writes several blocks",
           Dst.Start.Name);
  RepeatedOperand From[MaxSources];
  const char *Starts[MaxSources];
  bool Direct = Part.isUnmasked(), SameWidth = true;
  for (size_t Index = 0; Index != NumSources; ++Index) {
    From[Index].open(Sources[Index], Part, Access::Read);
    Starts[Index] = From[Index].start();
  }
  RepeatedOperand To;
  To.open(Dst, Part, Access::Write);
  for (size_t Index = 0; Index != NumSources; ++Index) {
    bool Matches = Sources[Index].ElementBits == Dst.ElementBits;
    SameWidth &= Matches;
    Direct &= From[Index].isPacked() && (Matches || !To.meets(From[Index]));
  }
  if (Direct && To.isPacked())
    return Loop(Operation, To.start(), Starts, Part.Count * BlocksPerRepeat);

  unsigned Blocks = SameWidth ? To.blocksInUse() : BlocksPerRepeat;
  for (uint64_t Repeat = 0; Repeat != Part.Count; ++Repeat) {
    // A repeat reads all its sources before it writes.
    RepeatBuffer Staged[MaxSources], Result;
    for (size_t Index = 0; Index != NumSources; ++Index)
      Starts[Index] = From[Index].load(Repeat, Staged[Index], !SameWidth);
    Loop(Operation, Result.Bytes, Starts, Blocks);
    To.store(Repeat, Result.Bytes);
  }
}

/// The commonest case: \p Count elements make whole repeats, and each operand
/// is one run of whole blocks in UB. Returns false, having done nothing, if
/// not.
bool Elementwise::runPacked(uint64_t Count, unsigned Widest) const {
  unsigned PerRepeat = 8 * VectorBytes >> __builtin_ctz(Widest);
  auto BytesOf = [&](const Sized &S) { return Count * S.ElementBits / 8; };
  auto IsPacked = [&](const Sized &S) {
    return S.BlockStride == 1 && S.RepeatStride == Strided::Packed &&
           S.Start.Memory == Space::Unified &&
           PerRepeat * S.ElementBits >= 8 * DataBlockBytes;
  };
  if (Count == 0 || Count > UINT16_MAX || (Count & (PerRepeat - 1)) != 0 ||
      !IsPacked(Dst))
    return false;
  for (const Sized *S = Sources; S != Sources + NumSources; ++S)
    if (!IsPacked(*S) || (S->ElementBits != Dst.ElementBits &&
                          S->Start.Address < Dst.Start.Address + BytesOf(Dst) &&
                          Dst.Start.Address < S->Start.Address + BytesOf(*S)))
      return false;

  uint64_t NumRepeats = Count >> __builtin_ctz(PerRepeat);
  auto Open = [&](const Sized &S, Access How) {
    if (Current.DirectBytes != 0)
      return accessUnified(S.Start, BytesOf(S), How);
    DeclaredWork.ElementBits = S.ElementBits;
    unsigned Bytes = PerRepeat * S.ElementBits / 8;
    return access(
        {S.Start,
         DataBlockBytes,
         {{Bytes / DataBlockBytes, DataBlockBytes}, {NumRepeats, Bytes}}},
        How);
  };
  const char *Starts[MaxSources];
  for (size_t Index = 0; Index != NumSources; ++Index)
    Starts[Index] = Open(Sources[Index], Access::Read);
  Loop(Operation, Open(Dst, Access::Write), Starts,
       NumRepeats * BlocksPerRepeat);
  return true;
}

void Elementwise::run(const ElementSelection &Elements) const {
  unsigned Widest = Dst.ElementBits;
  for (size_t Index = 0; Index != NumSources; ++Index)
    Widest = std::max(Widest, Sources[Index].ElementBits);
  if (!Elements.CountsElements || !runPacked(Elements.Count, Widest))
    forEachPart(Elements, Widest, [&](const Repeats &Part) { run(Part); });
}

void emu::elementwise(BlockLoop Loop, const void *Operation,
                      const ElementSelection &Elements, const Sized &Dst,
                      std::initializer_list<Sized> Sources) {
  Elementwise{Loop, Operation, Dst, Sources.begin(), Sources.size()}.run(
      Elements);
}

void emu::elementwise(BlockLoop Loop, const void *Operation,
                      unsigned ElementBytes, const ElementSelection &Elements,
                      const Strided &Dst,
                      std::initializer_list<Strided> Sources) {
  auto WithSize = [&](const Strided &S) { return Sized{S, 8 * ElementBytes}; };
  Sized From[MaxSources];
  std::transform(Sources.begin(), Sources.end(), From, WithSize);
  Elementwise{Loop, Operation, WithSize(Dst), From, Sources.size()}.run(
      Elements);
}

void emu::duplicateBytes(const ElementSelection &Elements, const Strided &Dst,
                         const void *Value, unsigned ElementBytes) {
  char Pattern[DataBlockBytes];
  fill(Pattern, sizeof(Pattern), Value, ElementBytes);
  BlockLoop Fill = [](const void *Block, char *To, const char *const *,
                      size_t Blocks) {
    for (size_t Index = 0; Index != Blocks; ++Index)
      std::memcpy(To + Index * DataBlockBytes, Block, DataBlockBytes);
  };
  Core &C = Core::current();
  C.FillBlock = Pattern;
  elementwise(Fill, Pattern, ElementBytes, Elements, Dst, {});
  C.FillBlock = nullptr;
}

void emu::storeRepeat(unsigned ElementBytes, const ElementSelection &Elements,
                      const Strided &Dst, const void *Values) {
  forEachPart(Elements.firstRepeat(ElementBytes), 8 * ElementBytes,
              [&](const Repeats &Part) {
                RepeatedOperand To;
                To.open({Dst, 8 * ElementBytes}, Part, Access::Write);
                To.store(0, static_cast<const char *>(Values));
              });
}
