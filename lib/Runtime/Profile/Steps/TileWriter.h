//===- TileWriter.h - The steps of the library's tiles ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_PROFILE_STEPS_TILEWRITER_H
#define ASC_LIB_RUNTIME_PROFILE_STEPS_TILEWRITER_H

#include "Profile/Steps/StepWriter.h"

namespace asc::runtime::profile {

/// Turns each tile of the `Matmul` library into the copies and the multiplies
/// that the vendor's makes. A step stands for many of those.
class TileWriter {
public:
  explicit TileWriter(StepWriter &Out) : Out(Out) {}

  bool isOpen() const { return Open.has_value(); }
  void begin(const Instruction &Instr, const TileWork &Work);
  void describeNext(const FactorWork &Work) { Next = Work; }
  /// Notes that the tile reads \p Read, which is in \p In.
  void load(const AccessEvent &Read, const Region &In, bool BypassesCache);
  void end();

  /// Whether the last tile's multiplies need not wait for the sums before them.
  bool hasSpareSums() const { return HasSpareSums; }

private:
  struct Load {
    emu::Footprint Bytes;
    const Region *In;
    bool BypassesCache;
    FactorWork How;
  };

  void addLoad(const Load &Whole, uint64_t Part, uint64_t Parts);
  void addMultiplies(const TileWork &Work, uint64_t Part, uint64_t Parts);
  Action actionOn(Pipe OnPipe) const;

  StepWriter &Out;
  std::optional<TileWork> Open;
  Instruction Call{};
  bool HasSpareSums = false, IsSerial = false;
  std::vector<Load> Loads;
  FactorWork Next;
  /// The addresses of the factors that are still in L1, for B and for A.
  std::array<std::deque<uint64_t>, 2> Kept;
  /// Which of two buffers the next part takes.
  unsigned Side = 0;
};

} // namespace asc::runtime::profile

#endif // ASC_LIB_RUNTIME_PROFILE_STEPS_TILEWRITER_H
