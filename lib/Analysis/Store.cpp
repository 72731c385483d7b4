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
  return Value::alignedAddress(Base->Alignment, Number);
}

std::optional<int64_t> Datum::offset() const {
  std::optional<int64_t> Only = Base ? Number.signedConstant() : std::nullopt;
  // Nothing is this large, and the limit keeps sums of offsets from wrapping.
  return Only && llvm::isInt<48>(*Only) ? Only : std::nullopt;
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

Store::Iterator Store::lowerBound(Key Place) const {
  return llvm::partition_point(Cells,
                               [&](const Cell &C) { return C.Place < Place; });
}

llvm::iterator_range<Store::Iterator> Store::overlapping(Key Place,
                                                         uint64_t Bytes) const {
  auto First = lowerBound(Place);
  auto End = [](const Key &Start, int64_t Length) {
    return Key(Start.first, Start.second + Length);
  };
  auto Last = std::find_if(First, Cells.end(), [&](const Cell &C) {
    return C.Place >= End(Place, Bytes);
  });
  if (First != Cells.begin() && End(First[-1].Place, First[-1].Bytes) > Place)
    --First;
  return {First, Last};
}

llvm::iterator_range<Store::Iterator>
Store::cellsOf(const Object &Whole) const {
  auto First = lowerBound({&Whole, INT64_MIN});
  return {First, std::find_if(First, Cells.end(), [&](const Cell &C) {
            return C.Place.first != &Whole;
          })};
}

std::optional<Datum> Store::load(const Datum &Address, uint64_t Bytes) const {
  std::optional<int64_t> Offset = Address.offset();
  if (!Offset)
    return std::nullopt;
  Key Place(Address.Base, *Offset);
  auto Found = lowerBound(Place);
  if (Found == Cells.end() || Found->Place != Place || Found->Bytes != Bytes)
    return std::nullopt;
  return Found->Held;
}

void Store::store(const Datum &Address, uint64_t Bytes, const Datum &Held) {
  std::optional<int64_t> Offset = Address.offset();
  if (!Address.isLocal() || !Offset || Held.isUnknown() || Bytes == 0)
    return forget(Address, Bytes);
  Cell New{{Address.Base, *Offset}, Bytes, Held};
  auto Old = overlapping(New.Place, Bytes);
  if (Old.empty())
    return void(Cells.insert(Old.begin(), New));
  Cells[Old.begin() - Cells.begin()] = New;
  Cells.erase(std::next(Old.begin()), Old.end());
}

void Store::copy(const Datum &To, const Datum &From, uint64_t Bytes) {
  std::optional<int64_t> Begin = From.offset();
  if (!Begin)
    return forget(To, Bytes);
  llvm::SmallVector<Cell, 8> Copied(lowerBound({From.Base, *Begin}),
                                    lowerBound({From.Base, *Begin + Bytes}));
  forget(To, Bytes);
  for (const Cell &Source : Copied)
    store(To.advanced(Source.Place.second - *Begin), Source.Bytes, Source.Held);
}

void Store::relocate(const Datum &To, const Datum &From, uint64_t Bytes) {
  copy(To, From, Bytes);
  if (!From.isLocal() || From.Base == To.Base)
    return;
  forget(*From.Base);
  for (Cell &C : Cells)
    if (C.Held.Base == From.Base)
      C.Held = To.advanced(C.Held.Number);
}

void Store::forget(const Datum &Address, uint64_t Bytes) {
  if (!Address.Base)
    return Cells.clear();
  std::optional<int64_t> Begin = Address.offset();
  auto Old = Begin ? overlapping({Address.Base, *Begin}, Bytes)
                   : cellsOf(*Address.Base);
  Cells.erase(Old.begin(), Old.end());
}

void Store::forget(const Object &Whole) {
  auto Old = cellsOf(Whole);
  Cells.erase(Old.begin(), Old.end());
}

void Store::forgetReachable(const Datum &Address) {
  if (!Address.Base)
    return Cells.clear();
  for (llvm::SmallVector<const Object *> Pending{Address.Base};
       !Pending.empty();) {
    auto Old = cellsOf(*Pending.pop_back_val());
    for (const Cell &C : Old)
      if (C.Held.isLocal())
        Pending.push_back(C.Held.Base);
    Cells.erase(Old.begin(), Old.end());
  }
}

bool Store::join(const Store &Other, bool Widen) {
  bool Changed = false;
  auto Theirs = Other.Cells.begin();
  auto Kept = Cells.begin();
  for (Cell &Ours : Cells) {
    Theirs = std::find_if(Theirs, Other.Cells.end(),
                          [&](const Cell &C) { return C.Place >= Ours.Place; });
    if (Theirs == Other.Cells.end() || Theirs->Place != Ours.Place ||
        Theirs->Bytes != Ours.Bytes) {
      Changed = true;
      continue;
    }
    if (!(Ours.Held == Theirs->Held)) {
      Datum Joined = Ours.Held.join(Theirs->Held, Widen);
      Changed |= !(std::exchange(Ours.Held, Joined) == Joined);
    }
    if (&*Kept != &Ours)
      *Kept = Ours;
    ++Kept;
  }
  Cells.erase(Kept, Cells.end());
  return Changed;
}
