//===- FastPath.h - The commonest accesses of SIMT threads ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Nearly every access of a thread is a plain load or store of one element.
// Making an AccessEvent of each would cost more than all its checks, so such an
// access is shown to two observers in a shorter form, and to the rest in bulk.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_THREADS_FASTPATH_H
#define ASC_LIB_RUNTIME_CORE_THREADS_FASTPATH_H

#include "Core/Threads/ThreadBatches.h"
#include "Support/Bitmap.h"
#include "Support/Hash.h"
#include "Support/SharedBitmap.h"

#include <atomic>

namespace asc::runtime {

/// An observer that needs to know only which bytes hold data, and which are
/// touched. The fast path keeps those up to date for it, and leaves a read of
/// garbage to the general path.
class FastPathModel {
public:
  virtual ~FastPathModel() = default;

  /// A bit for each byte of UB, which is set if that holds data.
  virtual uint64_t *definedBytesOfUB(const Core &Owner) = 0;
  /// The same for an allocation, which blocks share; or null if all of it does.
  virtual uint64_t *definedBytesOf(const Region &In) = 0;
  /// Where to note such accesses to an allocation, or null.
  virtual SharedBitmap *touchedBytesOf(const Region &In, emu::Access How) = 0;
};

/// An observer that sees every plain access of one core's threads.
class FastPathChecker {
public:
  using Note = std::atomic<uint32_t>;

  virtual ~FastPathChecker() = default;

  virtual bool watches(const Core &C) const = 0;
  /// Where it keeps a word about the 4 bytes of GM at \p Line, and about each
  /// of the 15 after them. The fast path saves it the search at each access.
  virtual Note *notesOn(uint64_t Line) = 0;

  /// \p Address is the host's. \p Own is the note on it, or null in UB.
  virtual void onPlainAccess(uint64_t Address, uint64_t Bytes, Note *Own,
                             bool Writes, const abi::Site *Where) = 0;
  /// The same for the commonest size, an aligned word of 4 bytes.
  virtual void onGlobalLoad(uint64_t Address, Note *Own,
                            const abi::Site *Where) = 0;
  virtual void onGlobalStore(uint64_t Address, Note *Own,
                             const abi::Site *Where) = 0;
  virtual void onUnifiedWord(uint64_t Address, bool Writes,
                             const abi::Site *Where) = 0;
};

class FastPath {
public:
  /// For the threads that \p Watched starts at \p Caller. Null unless their
  /// observers have one of each of the two kinds above.
  static std::unique_ptr<FastPath> create(Core &Watched,
                                          const Instruction &Caller);

  FastPath(Core &Watched, FastPathModel &Model, FastPathChecker &Checker,
           std::unique_ptr<ThreadBatches> Batches);
  ~FastPath();
  FastPath(const FastPath &) = delete;
  FastPath &operator=(const FastPath &) = delete;

  bool isInUnified(uint64_t Address) const {
    return Address - UnifiedBase < UnifiedBytes;
  }

  uint64_t unifiedBase() const { return UnifiedBase; }

  bool hasBatches() const { return Batches != nullptr; }
  void showBatches() {
    if (Batches)
      Batches->show();
  }

  /// Prepares for more such accesses to the memory or allocation at \p Address.
  void learn(uint64_t Address, bool Writes);

  // These take the arguments of `__asc_access` for an aligned access that is
  // not volatile, with the host's address or the offset in UB. If one returns
  // true, the access is in bounds and the observers have seen it.

  template <bool HasBatches>
  [[gnu::always_inline]] bool takeGlobal(uint64_t Address, uint64_t Bytes,
                                         uint32_t Flags,
                                         const abi::Site *Where) {
    bool Writes = Flags & abi::AccessWrites;
    Line &Own = lineFor(Address, Writes);
    if (Own.Index != Address / 64 || Bytes > 64 - Address % 64)
      return false;
    uint64_t Bits = bitsOf({Address, Address + Bytes});
    if (Bits & ~Own.Ready ||
        (HasBatches &&
         !(Own.Batch->isFor(Own.Index, Where) && Own.Batch->add(Bits))))
      return false;
    Own.Touched.Bits |= Bits;
    show(Own, Address, Bytes, Writes, Where);
    return true;
  }

  /// The same where that has failed, as it does at the first access to a line.
  bool takeNewLine(uint64_t Address, uint64_t Bytes, uint32_t Flags,
                   const abi::Site *Where);

  template <bool HasBatches>
  [[gnu::always_inline]] bool takeUnified(uint64_t Offset, uint64_t Bytes,
                                          uint32_t Flags,
                                          const abi::Site *Where) {
    uint64_t Address = UnifiedBase + Offset;
    if (!Defined || Offset >= UnifiedBytes || Bytes >= 64 ||
        Offset % 64 + Bytes > 64 ||
        !isInArray(Offset, Bytes, Flags / abi::AccessTagUnit))
      return false;
    bool Writes = Flags & abi::AccessWrites;
    uint64_t Bits = ((uint64_t{1} << Bytes) - 1) << Offset % 64;
    if ((!Writes && ~Defined[Offset / 64] & Bits) ||
        (HasBatches &&
         !Batches->lineFor(Address / 64, Writes, Where).add(Bits)))
      return false;
    if (Writes)
      Defined[Offset / 64] |= Bits;
    if (Bytes == 4 && Address % 4 == 0)
      Checker.onUnifiedWord(Address, Writes, Where);
    else
      Checker.onPlainAccess(Address, Bytes, nullptr, Writes, Where);
    return true;
  }

private:
  struct Allocation {
    uint64_t Begin, Size;
    /// The model's bits, where it has any.
    uint64_t *Defined;
    SharedBitmap *Touched;
  };

  /// Bits that are still to be set in a word of the model's bitmap.
  struct Touch {
    SharedBitmap *Into;
    uint64_t Word, Bits;
  };

  /// 64 bytes of GM that have lately been loaded, or stored to.
  struct Line {
    /// Its address, divided by 64.
    uint64_t Index;
    /// The bytes that are in bounds and hold data.
    uint64_t Ready;
    Touch Touched;
    FastPathChecker::Note *Notes;
    /// Where its latest access has been collected, if there are batches.
    ThreadBatches::Line *Batch;
  };

  [[gnu::always_inline]] void show(const Line &In, uint64_t Address,
                                   uint64_t Bytes, bool Writes,
                                   const abi::Site *Where) {
    FastPathChecker::Note *Own = In.Notes + Address % 64 / 4;
    if (Bytes != 4 || Address % 4 != 0)
      Checker.onPlainAccess(Address, Bytes, Own, Writes, Where);
    else if (Writes)
      Checker.onGlobalStore(Address, Own, Where);
    else
      Checker.onGlobalLoad(Address, Own, Where);
  }
  void passOn(const Touch &Old);
  void passOnAll();

  static constexpr unsigned LineBits = 7;
  Line &lineFor(uint64_t Address, bool Writes) {
    return Lines[Writes][hashInto(LineBits, Address / 64)];
  }

  /// Whether the bytes are within UB, and within the variable \p Tag, if any.
  [[gnu::always_inline]] bool isInArray(uint64_t Offset, uint64_t Bytes,
                                        uint32_t Tag) const {
    if (Tag - 1 >= Variables.size())
      return Offset + Bytes <= UnifiedBytes;
    const abi::Variable &V = *Variables[Tag - 1];
    return Offset >= V.Address && Offset + Bytes <= V.Address + V.Size;
  }

  const Core &Watched;
  FastPathModel &Model;
  FastPathChecker &Checker;
  /// Null if there are no other observers, as in pure SIMT.
  const std::unique_ptr<ThreadBatches> Batches;
  const uint64_t UnifiedBase, UnifiedBytes;
  const std::vector<const abi::Variable *> &Variables;
  /// The model's bits. They are fetched at UB's first use, since making them
  /// takes time.
  uint64_t *Defined = nullptr;
  /// Those of loads, and those of stores.
  Allocation RecentAllocations[2][8]{};
  unsigned NextAllocation[2] = {};
  Line Lines[2][1 << LineBits]{};
  /// Those of replaced lines. To set bits waits for all the host's loads, so it
  /// is done for many at once.
  Touch Replaced[128];
  unsigned NumReplaced = 0;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_THREADS_FASTPATH_H
