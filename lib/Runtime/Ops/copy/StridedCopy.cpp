//===- StridedCopy.cpp - Copies with up to five dimensions ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/copy/StridedCopy.h"
#include "Core/Core.h"
#include "Ops/copy/AxisCache.h"

#include <algorithm>
#include <cstring>

using namespace asc;
using namespace asc::runtime;
using emu::CopyAxes;
using emu::CopyAxis;
using emu::Footprint;

static constexpr unsigned NumAxes = std::extent_v<decltype(CopyAxes::Axes)>;

namespace {
struct AxisRegisters : State {
  CopyAxes Values;
};

/// A footprint with any number of dimensions.
class Lattice {
public:
  Lattice(const emu::Operand &Start, uint32_t ElementBytes)
      : Inner{Start, ElementBytes}, ElementBytes(ElementBytes) {
    Inner.IsUnrounded = true;
  }

  /// Repeats all that it has so far. \p Stride counts elements.
  void repeat(uint64_t Count, uint64_t Stride) {
    // Beyond this, every step is out of bounds anyway.
    uint64_t Bytes = std::min(Stride, uint64_t{1} << 48) * ElementBytes;
    if (Count == 1 || Stride == 0)
      return;
    if (Used == 0 && Bytes == Inner.PieceBytes)
      Inner.PieceBytes *= Count;
    else
      Dimensions[Used++] = {Count, static_cast<int64_t>(Bytes)};
  }

  char *access(emu::Access How) {
    constexpr unsigned Held = std::extent_v<decltype(Footprint::Dimensions)>;
    std::copy_n(Dimensions, Held, Inner.Dimensions);
    auto Touch = [How](const Footprint &Part) {
      char *Start = emu::access(Part, How);
      if (How == emu::Access::Read)
        readThroughAxisCache(Part);
      return Start;
    };
    char *Host = Touch(Inner);
    auto [Fourth, Fifth] = std::pair(Dimensions[Held], Dimensions[Held + 1]);
    for (uint64_t Index = 1; Index < Fourth.Count * Fifth.Count; ++Index) {
      Footprint Next = Inner;
      Next.Start.Address += Index % Fourth.Count * Fourth.Stride +
                            Index / Fourth.Count * Fifth.Stride;
      Touch(Next);
    }
    return Host;
  }

private:
  Footprint Inner;
  uint32_t ElementBytes;
  Footprint::Dimension Dimensions[NumAxes];
  unsigned Used = 0;
};

/// Walks the destination. A null source stands for constant padding.
template <typename Word> struct Walker {
  template <unsigned Level> void copy(Word *To, const char *From) const {
    const CopyAxis &Axis = Shape.Axes[Level];
    uint64_t Total = Axis.Left + Axis.Count + Axis.Right;
    if (Level == 0 && From && Total == Axis.Count && Axis.SrcStride == 1 &&
        Axis.DstStride == 1) {
      std::memcpy(To, From, Total * sizeof(Word));
      return;
    }
    // With no stride, only the last step can be seen.
    for (uint64_t Index = Axis.DstStride ? 0 : Total - 1; Index != Total;
         ++Index) {
      uint64_t Nearest =
          std::clamp<uint64_t>(Index, Axis.Left, Axis.Left + Axis.Count - 1);
      const char *Next =
          From && (Nearest == Index || PadsWithNearest)
              ? From + (Nearest - Axis.Left) * Axis.SrcStride * sizeof(Word)
              : nullptr;
      Word *Place = To + Index * Axis.DstStride;
      if constexpr (Level != 0)
        copy<Level - 1>(Place, Next);
      else
        std::memcpy(Place,
                    Next ? static_cast<const void *>(Next) : &Shape.PadBits,
                    sizeof(Word));
    }
  }

  const CopyAxes &Shape;
  bool PadsWithNearest;
};
} // namespace

template <typename Word>
static void walk(char *To, const char *From, const CopyAxes &Shape,
                 bool PadsWithNearest) {
  Walker<Word>{Shape, PadsWithNearest}.template copy<NumAxes - 1>(
      reinterpret_cast<Word *>(To), From);
}

CopyAxes &emu::axisRegisters() {
  return Core::current().States.get<AxisRegisters>().Values;
}

void emu::copyAxes(const Operand &Dst, const Operand &Src,
                   uint32_t ElementBytes, const CopyAxes &Shape,
                   bool PadsWithNearest) {
  Lattice Reads(Src, ElementBytes), Writes(Dst, ElementBytes);
  uint64_t Written = ElementBytes, Room = Core::current().size(Dst.Memory);
  for (const CopyAxis &Axis : Shape.Axes) {
    if (Axis.Count == 0)
      return;
    uint64_t Total = Axis.Left + Axis.Count + Axis.Right;
    Reads.repeat(Axis.Count, Axis.SrcStride);
    Writes.repeat(Total, Axis.DstStride);
    if (Axis.DstStride != 0 && Written <= Room)
      Written *= Total;
  }
  if (Written > Room)
    fail(Fault::OutOfBounds,
         "writes more than the %lu bytes of %s through '%s'", Room,
         describe(Dst.Memory).Name, Dst.Name);

  const char *From = Reads.access(Access::Read);
  auto *Walk = ElementBytes == 1   ? walk<uint8_t>
               : ElementBytes == 2 ? walk<uint16_t>
               : ElementBytes == 4 ? walk<uint32_t>
                                   : walk<uint64_t>;
  Walk(Writes.access(Access::Write), From, Shape, PadsWithNearest);
}
