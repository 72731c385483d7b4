//===- DataCache.cpp - The data cache of scalar code ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/DataCache.h"
#include "Support/Bitmap.h"

#include <cstring>

using namespace asc;
using namespace asc::runtime;

/// The first run of ones among the \p Bits of \p Line.
static Range firstRun(const CacheLine &Line, uint64_t Bits) {
  Range First;
  forEachRun(Line.Address, Bits,
             [&](Range Run) { First = First.size() ? First : Run; });
  return First;
}

/// The bits of those \p Bytes of \p Line that GM has changed under it.
static uint64_t staleBits(const CacheLine &Line, Range Bytes) {
  const char *Own = Line.Bytes + (Bytes.Begin - Line.Address);
  uint64_t Bits = 0;
  if (std::memcmp(Own, hostBytes(Bytes.Begin), Bytes.size()) != 0)
    for (uint64_t Next = Bytes.Begin; Next != Bytes.End; ++Next, ++Own)
      Bits |= uint64_t{*Own != *hostBytes(Next)} << Next % CacheLine::Size;
  return Bits & ~Line.Dirty;
}

void DataCache::readStores() {
  for (auto [Line, Bytes] : Stored)
    std::memcpy(Line->Bytes + (Bytes.Begin - Line->Address),
                hostBytes(Bytes.Begin), Bytes.size());
  if (Kernel.CleansAtAccess)
    for (auto [Line, Bytes] : Stored)
      clean(*Line->Owner, Line->Address);
  Stored.clear();
}

void DataCache::drop(Cache &From, size_t Index, Cause Why) {
  if (std::exchange(From.Tags[Index], 0) == 0 || From.Lines[Index].Dirty == 0)
    return;
  From.Dirty.erase(std::find(From.Dirty.begin(), From.Dirty.end(), Index));
  --NumDirty;
  CacheLine &Line = From.Lines[Index];
  Line.IsScratch &= Why == Cause::KernelEnd;
  // A clean that is part of its store is seen only at the next event, by when
  // that epoch may have ended.
  if (!Kernel.CleansAtAccess)
    Line.Epoch = Order.epochOf(trackOf(*Line.Owner, Pipe::Scalar));
  WriteBacks.publish(Line);
  if (Why == Cause::Clean)
    Cleans.publish(Line);
}

void DataCache::clean(const Core &Owner, uint64_t Address, Cause Why) {
  Cache *Own = Caches[Owner.IndexInBlock].get();
  size_t First = Address / CacheLine::Size % Sets * Ways;
  for (size_t Index = First; Own && Index != First + Ways; ++Index)
    if (Own->Tags[Index] == Address - Address % CacheLine::Size)
      drop(*Own, Index, Why);
}

/// \p Bytes are the part of \p T that is in one line.
void DataCache::onCached(const AccessEvent &T, Range Bytes) {
  std::unique_ptr<Cache> &Own = Caches[T.By.IndexInBlock];
  if (!Own) {
    Own = std::make_unique<Cache>();
    T.By.TheBlock.Observers.subscribe(*this, Topic::GlobalOperands);
  }
  uint64_t Address = Bytes.Begin - Bytes.Begin % CacheLine::Size;
  size_t Set = Address / CacheLine::Size % Sets;
  uint64_t *First = &Own->Tags[Set * Ways];
  uint64_t *Tag = std::find(First, First + Ways, Address);
  bool Hits = Tag != First + Ways;
  if (!Hits)
    Tag = std::find(First, First + Ways, 0);
  if (Tag == First + Ways)
    Tag = First + Own->NextWay[Set]++ % Ways;
  size_t Index = Tag - Own->Tags.data();
  CacheLine &Line = Own->Lines[Index];

  if (!Hits) {
    drop(*Own, Index);
    Line.Address = *Tag = Address;
    Line.Dirty = 0;
    Line.IsScratch = false;
    Line.Owner = &T.By;
    Line.Instr = T.Instr;
    std::memcpy(Line.Bytes, hostBytes(Address), CacheLine::Size);
  } else if (!T.writes() || Line.Dirty == 0) {
    if (uint64_t Stale = T.writes()
                             ? staleBits(Line, Line.bytes()) & ~bitsOf(Bytes)
                             : staleBits(Line, Bytes))
      Incoherences.publish(
          {Incoherence::StaleLine, Line, firstRun(Line, Stale), &T});
  }
  if (!T.writes()) {
    Line.IsScratch |= (Line.Dirty & bitsOf(Bytes)) != 0;
    return;
  }

  Line.IsScratch = false;
  if (Line.Dirty == 0) {
    const Clock &Now = Order.clockOf(trackOf(T.By, Pipe::Scalar));
    Line.Instr = T.Instr;
    Line.After = {Now[Clock::CubePhase], Now[Clock::VectorPhase]};
    Line.Heard = Now[Clock::Heard];
    Line.Epoch = Order.epochOf(trackOf(T.By, Pipe::Scalar));
    Own->Dirty.push_back(Index);
    ++NumDirty;
  }
  Line.Dirty |= bitsOf(Bytes);
  Stored.emplace_back(&Line, Bytes);
}

/// Compares \p T with the dirty lines of the caches that it does not use.
void DataCache::onBypass(const AccessEvent &T) {
  for (const std::unique_ptr<Cache> &Each : Caches) {
    if (!Each || (T.isCached() && Each == Caches[T.By.IndexInBlock]))
      continue;
    for (uint16_t Index : Each->Dirty) {
      const CacheLine &Line = Each->Lines[Index];
      // Another core may well be waiting for the line to be cleaned.
      if (!T.Bytes.meets(Line.bytes()) ||
          (Line.Owner != &T.By && !T.writes() && (T.polls() || T.isSignal())))
        continue;
      uint64_t Bits = 0;
      T.Bytes.forEachPieceNear(Line.bytes(), [&](Range Piece) {
        if (Piece.meets(Line.bytes()))
          Bits |= bitsOf(Piece.clippedTo(Line.bytes()));
      });
      if (!T.writes())
        Bits &= Line.Dirty;
      if (Bits != 0)
        Incoherences.publish({T.writes() ? Incoherence::WritesUnderLine
                                         : Incoherence::ReadsOldBytes,
                              Line, firstRun(Line, Bits), &T});
    }
  }
}

uint64_t DataCache::firstDirty(Range Bytes) const {
  for (const std::unique_ptr<Cache> &Each : Caches)
    if (Each)
      for (uint16_t Index : Each->Dirty)
        if (const CacheLine &Line = Each->Lines[Index];
            Bytes.meets(Line.bytes()))
          Bytes.End = Line.Address;
  return Bytes.End;
}

void DataCache::onGlobal(const AccessEvent &T) {
  // Whether a volatile access uses the cache is not known, so it is taken to
  // leave its own core's line coherent.
  if (!T.InThread && T.isSignal() && T.isThroughPointer() &&
      T.How != emu::Access::Update)
    clean(T.By, T.Bytes.Begin);
  const Cache *Own = Caches[T.By.IndexInBlock].get();
  if (NumDirty != (T.isCached() && Own ? Own->Dirty.size() : 0))
    onBypass(T);
  if (!T.isCached() || (Kernel.CleansAtAccess && !T.writes()))
    return;
  T.Bytes.forEachPiece([&](Range Piece) {
    forEach64(Piece, [&](Range Part) { onCached(T, Part); });
  });
}

void DataCache::onCache(Core &By, const Instruction &Instr,
                        const CacheEvent &Event) {
  settle();
  Cache *Own = Caches[By.IndexInBlock].get();
  if (Event.Line) {
    if (!isOnChip(Event.Line->Memory))
      clean(By, Event.Line->Address, Cause::Clean);
  } else if (Own) {
    while (!Own->Dirty.empty())
      drop(*Own, Own->Dirty.front(), Cause::Clean);
    Own->Tags = {};
  }
}

void DataCache::onReturn(Core &By) {
  settle();
  for (Cache *Own = Caches[By.IndexInBlock].get();
       Own && !Own->Dirty.empty();) {
    const CacheLine &Line = Own->Lines[Own->Dirty.front()];
    if (!Kernel.CleansAtEnd && !Line.IsScratch)
      Incoherences.publish(
          {Incoherence::Lost, Line, firstRun(Line, Line.Dirty), nullptr});
    drop(*Own, Own->Dirty.front(), Cause::KernelEnd);
  }
}
