//===- Store.cpp - What memory holds on one path --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Analysis/Store.h"
#include "llvm/ADT/STLExtras.h"

using namespace asc;
using llvm::APSInt;

Datum Datum::startOf(const Object &Base) {
  return {Value(APSInt::getUnsigned(0)), &Base};
}

Value Datum::absolute() const {
  if (!Base || Base->TheKind == Object::WholeMemory)
    return Number;
  return Value::alignedAddress(Base->Alignment).apply(clang::BO_Add, Number);
}

std::optional<int64_t> Datum::offset() const {
  std::optional<APSInt> Only = Base ? Number.constant() : std::nullopt;
  // Nothing is this large, and the limit keeps sums of offsets from wrapping.
  if (!Only || !Only->isSignedIntN(48))
    return std::nullopt;
  return Only->getSExtValue();
}

Datum Datum::advanced(const Value &Bytes) const {
  return {Number.apply(clang::BO_Add, Bytes), Base};
}

Datum Datum::advanced(int64_t Bytes) const {
  return Bytes == 0 ? *this : advanced(Value(APSInt::get(Bytes)));
}

Datum Datum::join(const Datum &Other, bool Widen) const {
  if (Base == Other.Base)
    return {Number.join(Other.Number, Widen), Base};
  return absolute().join(Other.absolute(), Widen);
}

std::optional<Datum> Store::load(const Datum &Address, uint64_t Bytes) const {
  std::optional<int64_t> Offset = Address.offset();
  auto Found = Offset ? Cells.find({Address.Base, *Offset}) : Cells.end();
  if (Found == Cells.end() || Found->second.Bytes != Bytes)
    return std::nullopt;
  return Found->second.Held;
}

void Store::store(const Datum &Address, uint64_t Bytes, const Datum &Held) {
  forget(Address, Bytes);
  std::optional<int64_t> Offset = Address.offset();
  if (Address.isLocal() && Offset && !Held.isUnknown())
    Cells.try_emplace({Address.Base, *Offset}, Cell{Held, Bytes});
}

void Store::copy(const Datum &To, const Datum &From, uint64_t Bytes) {
  llvm::SmallVector<std::pair<int64_t, Cell>> Copied;
  if (std::optional<int64_t> Begin = From.offset())
    for (const auto &[Place, Source] :
         llvm::make_range(Cells.lower_bound({From.Base, *Begin}),
                          Cells.lower_bound({From.Base, *Begin + Bytes})))
      Copied.emplace_back(Place.second - *Begin, Source);
  forget(To, Bytes);
  for (const auto &[Offset, Source] : Copied)
    store(To.advanced(Offset), Source.Bytes, Source.Held);
}

void Store::relocate(const Datum &To, const Datum &From, uint64_t Bytes) {
  copy(To, From, Bytes);
  if (!From.isLocal() || From.Base == To.Base)
    return;
  forget(*From.Base);
  for (Cell &C : llvm::make_second_range(Cells))
    if (C.Held.Base == From.Base)
      C.Held = To.advanced(C.Held.Number);
}

void Store::forget(const Datum &Address, uint64_t Bytes) {
  if (!Address.Base)
    return Cells.clear();
  std::optional<int64_t> Begin = Address.offset();
  if (!Begin)
    return forget(*Address.Base);
  auto First = Cells.lower_bound({Address.Base, *Begin});
  if (First != Cells.begin()) {
    const auto &[Place, Before] = *std::prev(First);
    if (Place.first == Address.Base &&
        Place.second + static_cast<int64_t>(Before.Bytes) > *Begin)
      --First;
  }
  Cells.erase(First, Cells.lower_bound({Address.Base, *Begin + Bytes}));
}

void Store::forget(const Object &Whole) {
  Cells.erase(Cells.lower_bound({&Whole, INT64_MIN}),
              Cells.lower_bound({&Whole, INT64_MAX}));
}

void Store::forgetReachable(const Datum &Address) {
  if (!Address.Base)
    return Cells.clear();
  for (llvm::SmallVector<const Object *> Pending{Address.Base};
       !Pending.empty();) {
    const Object *Next = Pending.pop_back_val();
    for (auto It = Cells.lower_bound({Next, INT64_MIN});
         It != Cells.end() && It->first.first == Next; It = Cells.erase(It))
      if (It->second.Held.isLocal())
        Pending.push_back(It->second.Held.Base);
  }
}

bool Store::join(const Store &Other, bool Widen) {
  bool Changed = false;
  for (auto It = Cells.begin(); It != Cells.end();) {
    auto &[Place, Ours] = *It;
    auto Theirs = Other.Cells.find(Place);
    if (Theirs == Other.Cells.end() || Theirs->second.Bytes != Ours.Bytes) {
      It = Cells.erase(It);
      Changed = true;
      continue;
    }
    if (!(Ours.Held == Theirs->second.Held)) {
      Datum Joined = Ours.Held.join(Theirs->second.Held, Widen);
      Changed |= !(std::exchange(Ours.Held, Joined) == Joined);
    }
    ++It;
  }
  return Changed;
}
