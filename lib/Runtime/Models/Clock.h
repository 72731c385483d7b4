//===- Clock.h - Vector clocks of the pipes of a block ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each pipe of each core has a track. A track's work is divided into epochs,
// and one ends whenever the track signals. A track's vector clock holds the
// last epoch of every track that has certainly finished before the track's next
// instruction starts. That includes its own: an instruction can start before
// the one ahead of it has finished.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_CLOCK_H
#define ASC_LIB_RUNTIME_MODELS_CLOCK_H

#include "Core/Core.h"

#include <algorithm>
#include <array>

namespace asc::runtime {

inline constexpr unsigned PipesPerCore = std::size(SinglePipes);
/// After those of its pipes, a core has a track that counts its waits for other
/// cores, so that a later signal shows which of them it follows.
inline constexpr unsigned TracksPerCore = PipesPerCore + 1;
inline constexpr unsigned NumTracks = TracksPerCore * MaxCoresPerBlock;

/// The index of \p Which in SinglePipes.
inline unsigned indexOf(Pipe Which) {
  return Which == Pipe::Fixpipe ? PipesPerCore - 1
                                : static_cast<unsigned>(Which);
}

inline unsigned trackOf(const Core &C, Pipe Which) {
  return C.IndexInBlock * TracksPerCore + indexOf(Which);
}
inline Pipe pipeOf(unsigned Track) {
  return SinglePipes[Track % TracksPerCore];
}

class alignas(64) Clock {
public:
  /// Beside the tracks' epochs, a clock carries some numbers that only ever
  /// rise.
  enum Counter : uint8_t {
    /// How many barriers among all cube cores, and among all vector cores, are
    /// behind it.
    CubePhase,
    VectorPhase,
    /// How many of its block's reads of other blocks' signals are behind it.
    Heard,
    /// With one to spare, they fill a host vector.
    NumCounters = 4
  };

  /// The value of Heard after a wait whose sender cannot be told.
  static constexpr int32_t Everything = INT32_MAX;

  bool followsAll() const { return Values[Heard] == Everything; }

  /// What of it has a meaning in another block.
  Clock exported() const {
    Clock Counters;
    Counters.assign<0>(*this);
    Counters[Heard] = followsAll() ? Everything : 0;
    return Counters;
  }

  static Counter phaseOf(CoreKind Kind) {
    return Kind == CoreKind::Cube ? CubePhase : VectorPhase;
  }

  int32_t operator[](Counter Which) const { return Values[Which]; }
  int32_t &operator[](Counter Which) { return Values[Which]; }
  int32_t operator[](unsigned Track) const {
    return Values[NumCounters + Track];
  }
  int32_t &operator[](unsigned Track) { return Values[NumCounters + Track]; }

  /// These work on the counters and on the tracks of the first \p Cores cores.
  template <unsigned Cores = MaxCoresPerBlock>
  void join(const Clock &__restrict Other) {
    for (unsigned Index = 0; Index != sizeFor(Cores); ++Index)
      Values[Index] = std::max(Values[Index], Other.Values[Index]);
  }
  template <unsigned Cores> void assign(const Clock &Other) {
    std::copy_n(Other.Values.begin(), sizeFor(Cores), Values.begin());
  }

private:
  /// In whole host vectors.
  static constexpr unsigned sizeFor(unsigned Cores) {
    return NumCounters + (Cores * TracksPerCore + 3) / 4 * 4;
  }

  std::array<int32_t, NumCounters + (NumTracks + 3) / 4 * 4> Values{};
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_CLOCK_H
