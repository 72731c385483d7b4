//===- StepWriter.cpp - Adds steps to a block's record --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Profile/Steps/StepWriter.h"

using namespace asc;
using namespace asc::runtime;
using namespace asc::runtime::profile;

/// They take a gibibyte.
static constexpr uint64_t MaxSteps = uint64_t{1} << 27;

StepWriter::~StepWriter() {
  Into.NumSteps += Record.Steps.size() - Counted;
  Into.LastLength = Record.Steps.size();
}

bool StepWriter::grow() {
  size_t Length = Record.Steps.size();
  uint64_t Total = Into.NumSteps += Length - std::exchange(Counted, Length);
  if (Total >= MaxSteps)
    Into.IsCutShort = true;
  if (Into.IsCutShort)
    return false;
  // Fresh pages cost more than all else here, so the steps are seldom moved.
  uint64_t More =
      Length == 0 ? std::max<uint64_t>(Into.LastLength, 16) : 15 * Length;
  Record.Steps.reserve(Length + std::min(More, MaxSteps - Total));
  return true;
}

uint64_t StepWriter::digestOf(const Details &More) {
  const ProductWork &P = More.Product;
  uint64_t Digest =
      mix(mix(__builtin_bit_cast(uint64_t, More.Instructions),
              __builtin_bit_cast(uint64_t, More.Lead)),
          mix(P.Rows << 32 | P.Columns,
              P.Depth << 10 | P.ElementBits << 3 | More.IsFused << 2 |
                  P.UsesHF32 << 1 | static_cast<unsigned>(More.IsSerial)) +
              More.Cuts);
  for (uint32_t Count : More.RegisterInstructions)
    Digest = Digest * 0x100000001B3 + Count;
  return Digest;
}

uint32_t StepWriter::operand(const Operand &New, const Region *In) {
  uint64_t Digest = mix(reinterpret_cast<uint64_t>(New.Where),
                        reinterpret_cast<uint64_t>(In));
  Digest = mix(Digest, mix(New.Bytes.Begin, New.Bytes.End));
  Digest = mix(Digest, mix(New.Size, New.Repeats << 32 ^ New.BlockStride));
  Digest = mix(Digest, uint8_t(New.Memory) | uint8_t(New.How) << 8 |
                           New.IsExact << 16 | New.IsForeign << 17 |
                           New.ViaTensor << 18 | New.BypassesCache << 19 |
                           New.Blocks << 20 | New.IsSignal << 28);
  return operand(Digest, In, [&] { return New; });
}

uint32_t StepWriter::addOperation(uint64_t Digest, const Action &What,
                                  const OperandSet *On, const Details *More) {
  Operation New{What, More ? *More : Details(), {}, nullptr, {}};
  if (On)
    New.Operands.assign(On->Indices.begin(), On->Indices.begin() + On->Count);
  uint32_t Index = Into.add(Digest, std::move(New));
  Operations.add(Digest, Index);
  return Index;
}

void StepWriter::addHidden(unsigned Core, Role Does, Pipe OnPipe, uint64_t Id,
                           double Lead) {
  Action What({"", nullptr, 0, OnPipe, 0}, Does, OnPipe);
  What.Through = Link::Hidden;
  Details More;
  More.Lead = Lead;
  append(syncStep(Core, What, signal({Link::Hidden, Core, Id}),
                  Lead != 0 ? &More : nullptr));
}
