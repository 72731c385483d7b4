//===- Dump.cpp - Printing memory -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The text has the layout that the vendor documents.
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/scalar/Dump.h"
#include "Core/Core.h"
#include "Ops/scalar/PrintBuffers.h"
#include "Support/Format.h"
#include "asc/emu/ops/scalar/SystemVariables.h"

#include <numeric>

using namespace asc;
using namespace asc::runtime;
using emu::Printable;

static std::string textOf(const Printable &Element) {
  if (Element.Kind == Printable::Real)
    return format("%f", Element.Value);
  return Element.Kind == Printable::Signed ? format("%ld", Element.Bits)
                                           : format("%lu", Element.Bits);
}

static const char *positionName(Space Memory) {
  return Memory == Space::Generic   ? "REG"
         : Memory == Space::Bias    ? "BIAS"
         : Memory == Space::Fixpipe ? "FIXBUF"
                                    : describe(Memory).Name;
}

/// FB has room only for the fields of its parameters: 8 bytes are a
/// quantisation, and 4 the slope of a ReLU.
static std::string keptByFixpipe(std::string Bytes, uint32_t ElementBytes) {
  uint64_t Fields = ElementBytes == 8 ? 0x00007fe0ffffe0ff : 0xffffe000ffffe000;
  for (size_t Index = 0; Index != Bytes.size(); ++Index)
    Bytes[Index] = static_cast<char>(Bytes[Index] & Fields >> Index % 8 * 8);
  return Bytes;
}

/// How many dimensions of \p Shape, from the innermost, start at \p Index.
static unsigned startsAt(const emu::DumpedShape &Shape, uint64_t Index) {
  unsigned Started = 0;
  for (unsigned Dim = Shape.Rank;
       Dim != 0 && Index % Shape.Extents[Dim - 1] == 0; ++Started)
    Index /= Shape.Extents[--Dim];
  return Started;
}

void emu::dump(const Operand &Start, const DumpedType &Type, uint32_t Label,
               uint32_t Count, const DumpedShape &Shape) {
  constexpr uint64_t MostPlaceholders = 1 << 20;
  Core &C = Core::current();
  if (isOnChip(Start.Memory) && C.size(Start.Memory) == 0)
    return;
  uint64_t Shown = std::accumulate(Shape.Extents, Shape.Extents + Shape.Rank,
                                   uint64_t{1}, std::multiplies<>());
  if (Shown > Count + MostPlaceholders)
    fail(Fault::ArgumentRange,
         "the shape has %lu elements, far more than the %u to print", Shown,
         Count);

  takePrintBuffer(alignTo(uint64_t{Count} * Type.Bytes, DataBlockBytes),
                  /*HeaderBytes=*/72);

  auto Drain = [&] {
    if (Start.Memory != Space::Generic)
      barrier(Pipe::All);
  };
  Drain();
  const char *From = read({Start, uint64_t{Count} * Type.Bytes});
  std::string Visible;
  if (Start.Memory == Space::Fixpipe) {
    Visible = keptByFixpipe({From, uint64_t{Count} * Type.Bytes}, Type.Bytes);
    From = Visible.data();
  }
  std::string Text =
      format("DumpTensor: desc=%u, addr=0x%lx, data_type=%s, position=%s, "
             "dump_size=%u\n",
             Label, isOnChip(Start.Memory) ? Start.Address : 0, Type.Name,
             positionName(Start.Memory), Count);

  bool IsFlat = Shape.Rank == 0 || Shown == 0;
  if (IsFlat)
    Shown = Count;
  unsigned Depth = IsFlat ? 1 : Shape.Rank;
  Text.append(Depth, '[');
  for (uint64_t Index = 0; Index != Shown; ++Index) {
    if (unsigned Rows = IsFlat ? 0 : startsAt(Shape, Index); Index && Rows)
      Text += std::string(Rows, ']') + ",\n" + std::string(Rows, '[');
    else if (Index)
      Text += IsFlat ? ", " : ",";
    Text += Index < Count ? textOf(Type.Load(From + Index * Type.Bytes)) : "-";
  }
  C.Output += Text + std::string(Depth, ']') + "\n";
  Drain();
}

void emu::printTimeStamp(uint32_t Label) {
  Core::current().Output +=
      format("descId is %u, rsv is 0, timeStamp is %ld, pcPtr is 0, entry is "
             "0.\n",
             Label, cycleCount());
}
