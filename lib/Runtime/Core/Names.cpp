//===- Names.cpp - What reports call a part of memory ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Names.h"
#include "Core/Launch.h"

#include <algorithm>

using namespace asc;
using namespace asc::runtime;

static constexpr size_t MaxEntries = 256;

void emu::nameNextBuffer(const char *Name) {
  auto &Names = Core::current().States.get<BufferNames>();
  Names.NextName = Name;
  Names.NextSite = nullptr;
}

void BufferNames::add(Space Memory, Range Bytes) {
  if (!NextSite)
    NextSite = emu::instruction().Where;
  auto IsReplaced = [&](const Entry &Old) {
    return Old.Memory == Memory && Old.Bytes.meets(Bytes);
  };
  Entries.erase(std::remove_if(Entries.begin(), Entries.end(), IsReplaced),
                Entries.end());
  if (Entries.size() != MaxEntries)
    Entries.push_back(
        {Memory, Bytes,
         NextSite == emu::instruction().Where ? NextName : nullptr,
         emu::instruction().Where});
}

static const abi::Variable *variableAt(const Core &Owner, Space Memory,
                                       uint64_t Address) {
  for (const abi::Variable *V : Owner.TheLaunch.Statics.OnChip)
    if (Space(V->Memory) == Memory && Address - V->Address < V->Size)
      return V;
  return nullptr;
}

static const BufferNames::Entry *bufferAt(Core &Owner, Space Memory,
                                          uint64_t Address) {
  for (const auto &Buffer : Owner.States.get<BufferNames>().Entries)
    if (Buffer.Memory == Memory && Buffer.Bytes.meets({Address, Address + 1}))
      return &Buffer;
  return nullptr;
}

Range runtime::bufferAround(Core &Owner, Space Memory, uint64_t Address) {
  if (const abi::Variable *V = variableAt(Owner, Memory, Address))
    return {V->Address, V->Address + V->Size};
  const BufferNames::Entry *Buffer = bufferAt(Owner, Memory, Address);
  return Buffer ? Buffer->Bytes : Range{0, Owner.size(Memory)};
}

static std::string nameOf(const BufferNames::Entry &Buffer) {
  return Buffer.Name ? format("'%s'", Buffer.Name) : "the buffer";
}

static std::string describeWithin(Range Bytes, uint64_t Start,
                                  const std::string &Name) {
  return format("bytes [%lu, %lu) of %s", Bytes.Begin - Start,
                Bytes.End - Start, Name.c_str());
}

std::string runtime::describeGlobalBytes(const Launch &In, Range Bytes) {
  const Region &R = *In.findRegion(Bytes.Begin);
  return describeWithin(Bytes, R.Begin, R.name());
}

std::string runtime::describeBytes(Core &Owner, Space Memory, Range Bytes) {
  if (Memory == Space::Global)
    return describeGlobalBytes(Owner.TheLaunch, Bytes);
  const char *MemoryName = describe(Memory).Name;
  if (const abi::Variable *V = variableAt(Owner, Memory, Bytes.Begin))
    return describeWithin(
        Bytes, V->Address,
        format("'%s' (%s+0x%lx)", V->Name, MemoryName, V->Address));
  if (const BufferNames::Entry *Buffer = bufferAt(Owner, Memory, Bytes.Begin))
    return describeWithin(
        Bytes, Buffer->Bytes.Begin,
        format("%s (%s+0x%lx, from %s)", nameOf(*Buffer).c_str(), MemoryName,
               Buffer->Bytes.Begin, toString(Buffer->Where).c_str()));
  return describeWithin(Bytes, 0, MemoryName);
}

std::vector<std::string> runtime::describeLayout(const Launch &In, Space Memory,
                                                 Core *Owner) {
  std::vector<std::string> Lines;
  auto Add = [&](Range Bytes, const std::string &What) {
    Lines.push_back(
        format("[0x%05lx, 0x%05lx) %s", Bytes.Begin, Bytes.End, What.c_str()));
  };
  for (const abi::Variable *V : In.Statics.OnChip)
    if (Space(V->Memory) == Memory)
      Add({V->Address, V->Address + V->Size},
          format("'%s', first used at %s", V->Name,
                 toString(V->FirstUse).c_str()));
  if (uint64_t End = In.Statics.end(Memory);
      Memory == Space::Unified && In.Config.DynamicBytes != 0)
    Add({End, End + In.Config.DynamicBytes}, "the launch's dynamic UB");
  if (Owner)
    for (const auto &Buffer : Owner->States.get<BufferNames>().Entries)
      if (Buffer.Memory == Memory)
        Add(Buffer.Bytes, nameOf(Buffer) + ", from " + toString(Buffer.Where));
  return Lines;
}
