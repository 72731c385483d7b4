//===- AccessLog.h - One pipe's recent accesses to a memory -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_ACCESSLOG_H
#define ASC_LIB_RUNTIME_MODELS_ACCESSLOG_H

#include "Models/Ordering.h"
#include "Support/ByteSet.h"

#include <algorithm>

namespace asc::runtime {

/// An instruction, and how it makes one access.
struct AccessManner {
  explicit AccessManner(const AccessEvent &Access)
      : Instr(Access.Instr), How(Access.How),
        ViaTensor(Access.Given.Start.ViaTensor), LoadBytes(Access.loadBytes()) {
  }

  Instruction Instr;
  emu::Access How;
  bool ViaTensor;
  /// See AccessEvent::isPolledCopy().
  bool IsPolledCopy = false;
  /// See AccessEvent::loadBytes().
  uint16_t LoadBytes;
  /// Its epoch on MTE1 if it may run there instead, or else 0.
  int32_t EpochOnMTE1 = 0;
  /// Of a scalar store: the vector pipe's epoch at that time.
  int32_t EpochOnVector = 0;
};

struct LoggedAccess : AccessManner {
  LoggedAccess(const AccessManner &Manner, const Pattern &Bytes)
      : AccessManner(Manner), Bytes(Bytes) {}

  Pattern Bytes;
};

/// Either the reads or the writes, oldest first. A pipe finishes in order as
/// far as others can tell, so an access replaces an earlier one of the same
/// bytes.
class alignas(64) AccessLog {
public:
  /// So many of the latest distinct accesses are kept whole. Of older ones, the
  /// bytes of each line are merged.
  static constexpr size_t Window = 1024;

  AccessLog(unsigned Track, const Ordering &Order);

  void add(const AccessEvent &T, int32_t Epoch);

  AccessManner &newest() { return Manners[Keys.back().Index]; }

  /// Adds contiguous bytes to a recent access by the same line, if they start
  /// within it or at its end.
  bool extend(const AccessEvent &T, int32_t Epoch);

  /// Calls \p Visit, newest first, with each access after the epoch \p Finished
  /// that may touch \p Bytes, and its epoch.
  template <typename Function>
  void forEachSince(int32_t Finished, const Pattern &Bytes,
                    Function Visit) const {
    findSince(Finished, Bytes, [&](const Key &Found) {
      Visit(LoggedAccess(Manners[Found.Index], bytesOf(Found)), Found.Epoch);
      return false;
    });
    if (LatestSummarized <= Finished)
      return;
    for (const Summary &Old : Summaries)
      if (Old.mayTouch(Finished, Bytes))
        for (Range Piece : Old.common(Bytes))
          Visit(LoggedAccess(Old.Manner, Piece), Old.Epoch);
  }

  /// The lowest address at which any of them starts, up to the end of \p Bytes.
  uint64_t lowestSince(int32_t Finished, Range Bytes) const;

  /// Whether it may visit any.
  bool hasSince(int32_t Finished, const Range &Bytes) const {
    if (Latest <= Finished)
      return false;
    return findSince(Finished, Bytes, [](const Key &) { return true; }) ||
           (LatestSummarized > Finished && hasSummary(Finished, Bytes));
  }

  const unsigned Track;

private:
  using Likeness = uint16_t;
  static constexpr Likeness IsContiguous = 1;

  struct Key {
    Range Bytes;
    int32_t Epoch;
    uint16_t Index;
    /// Enough of the access to tell, in most cases, whether another replaces
    /// it.
    Likeness Kind;
  };

  /// Old accesses of one line. Every pipe has waited for all of them or for
  /// none, and that will stay so.
  struct Summary {
    bool mayTouch(int32_t Finished, const Range &Bytes) const {
      return Epoch > Finished && Bounds.meets(Bytes);
    }
    Ranges common(const Pattern &Bytes) const;

    AccessManner Manner;
    /// That of the first.
    int32_t Epoch;
    Range Bounds;
    ByteSet Touched = {};
  };

  template <typename Predicate>
  bool findSince(int32_t Finished, const Range &Bytes, Predicate Is) const {
    if (Latest <= Finished || !Bounds.meets(Bytes))
      return false;
    for (auto It = Keys.rbegin(); It != Keys.rend() && It->Epoch > Finished;
         ++It)
      if (It->Bytes.meets(Bytes) && Is(*It))
        return true;
    return false;
  }

  Pattern bytesOf(const Key &Of) const {
    return Of.Kind & IsContiguous ? Pattern(Of.Bytes) : Shapes[Of.Index];
  }
  static Likeness likenessOf(const AccessEvent &T);
  bool repeats(const Key &Old, Likeness Kind, const Pattern &Bytes) const;
  void append(const AccessEvent &T, int32_t Epoch);
  bool hasSummary(int32_t Finished, const Range &Bytes) const;
  void compact();
  void summarize(const std::vector<Key> &Dropped);

  /// The epochs of the last key and of the last summary, and what encloses all
  /// the keys.
  int32_t Latest = 0, LatestSummarized = 0;
  Range Bounds{UINT64_MAX, 0};
  std::vector<Key> Keys;
  std::vector<Summary> Summaries;
  const Ordering &Order;
  /// By the keys' indices. Contiguous accesses need no shape.
  std::vector<AccessManner> Manners;
  std::vector<Pattern> Shapes;
  /// The indices that no key has.
  std::vector<uint16_t> Free;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_ACCESSLOG_H
