//===- Store.h - What memory holds on one path ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ANALYSIS_STORE_H
#define ASC_ANALYSIS_STORE_H

#include "asc/Analysis/Value.h"
#include "asc/Basic/Chip.h"
#include "clang/Basic/SourceLocation.h"
#include <vector>

namespace clang {
class NamedDecl;
} // namespace clang

namespace asc {

/// Something that an address can point into: a variable, a temporary, a buffer,
/// or the whole of an on-chip memory.
struct Object {
  enum Kind : uint8_t {
    /// It is on the stack, and the Store follows what it holds.
    Local,
    /// It starts at some multiple of Alignment.
    Buffer,
    /// It starts at address 0.
    WholeMemory,
  };

  Kind TheKind = Buffer;
  Space Memory = Space::Generic;
  uint64_t Alignment = 1;
  std::optional<uint64_t> Size = std::nullopt;
  /// What messages call it, and where it got its size.
  const clang::NamedDecl *Name = nullptr;
  clang::SourceLocation Origin = {};
};

/// A number, or an address within an object.
struct Datum {
  Datum(Value Number = Value(), const Object *Base = nullptr)
      : Number(Number), Base(Base) {}

  static Datum startOf(const Object &Base);

  /// What it is as a plain number.
  Value absolute() const;
  /// Its distance from the start of Base, if both are known.
  std::optional<int64_t> offset() const;
  Datum advanced(const Value &Bytes) const;
  Datum advanced(int64_t Bytes) const;

  bool isLocal() const { return Base && Base->TheKind == Object::Local; }
  bool isUnknown() const { return !Base && Number.isUnknown(); }

  Datum join(const Datum &Other, bool Widen = false) const;
  bool operator==(const Datum &Other) const {
    return Base == Other.Base && Number == Other.Number;
  }

  /// Counts from the start of Base, if there is one.
  Value Number;
  const Object *Base;
};

/// The integers and addresses that local objects are known to hold. A write
/// through an address that could be anything forgets them all.
class Store {
public:
  std::optional<Datum> load(const Datum &Address, uint64_t Bytes) const;
  void store(const Datum &Address, uint64_t Bytes, const Datum &Held);
  void copy(const Datum &To, const Datum &From, uint64_t Bytes);

  /// Copies a temporary to where it was really constructed, and redirects the
  /// addresses that its constructor took.
  void relocate(const Datum &To, const Datum &From, uint64_t Bytes);

  void forget(const Datum &Address, uint64_t Bytes);
  void forget(const Object &Whole);
  /// Forgets whatever code that is given \p Address can reach.
  void forgetReachable(const Datum &Address);

  /// Keeps what holds here and in \p Other, and says if that is a change.
  bool join(const Store &Other, bool Widen);

private:
  using Key = std::pair<const Object *, int64_t>;
  struct Cell {
    Key Place;
    uint64_t Bytes;
    Datum Held;
  };
  using Iterator = std::vector<Cell>::const_iterator;

  /// The first cell that does not start before \p Place.
  Iterator lowerBound(Key Place) const;
  /// The cells that have a byte among the \p Bytes at \p Place.
  llvm::iterator_range<Iterator> overlapping(Key Place, uint64_t Bytes) const;
  llvm::iterator_range<Iterator> cellsOf(const Object &Whole) const;

  /// In the order of their places. Every branch copies them, so they are flat.
  std::vector<Cell> Cells;
};

} // namespace asc

#endif // ASC_ANALYSIS_STORE_H
