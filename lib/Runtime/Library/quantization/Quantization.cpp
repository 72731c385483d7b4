//===- Quantization.cpp - Scales and offsets ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/library/quantization/Quantization.h"
#include "Library/common/Rows.h"

#include <algorithm>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using namespace asc::runtime;

/// One of \p Parameters for each element.
static Floats spread(Term Parameters, const Rescaling &How) {
  auto [Rows, Columns] = How.Size;
  Grid Shape{((Rows - 1) / How.Sharing.Rows) + 1,
             ((Columns - 1) / How.Sharing.Columns) + 1};
  if (Parameters.Pitch == 0)
    Parameters.Pitch = uint64_t{Shape.Columns} * bitsOf(Parameters.Type) / 8;
  Floats Given;
  if (Parameters.Type == Format::UInt64) {
    // The lower half of each is a float.
    for (uint64_t Bits : loadRows<uint64_t>(Parameters, Shape))
      Given.push_back(__builtin_bit_cast(float, static_cast<uint32_t>(Bits)));
  } else {
    Given = loadRows(Parameters, Shape);
  }
  roundTo(How.Precision, Given);

  Floats All(size_t{Rows} * Columns, Given.front());
  for (size_t Row = 0; Given.size() != 1 && Row != Rows; ++Row) {
    const float *Own = &Given[Row / How.Sharing.Rows * Shape.Columns];
    if (How.Sharing.Columns == 1)
      std::copy_n(Own, Columns, &All[Row * Columns]);
    else
      for (size_t First = 0; First < Columns; First += How.Sharing.Columns)
        std::fill_n(&All[(Row * Columns) + First],
                    std::min<size_t>(How.Sharing.Columns, Columns - First),
                    *Own++);
  }
  return All;
}

void library::rescale(const Rescaling &How) {
  if (How.Size.Rows == 0 || How.Size.Columns == 0)
    return;
  if (How.Sharing.Rows == 0 || How.Sharing.Columns == 0)
    fail(Fault::ArgumentRange, "no elements share a scale; check 'groupSize', "
                               "or the shape of the scales");
  for (const Term &Rows : {How.Dst, How.Src})
    if (How.Size.Rows > 1 && Rows.Pitch % DataBlockBytes != 0)
      fail(Fault::ArgumentRange,
           "a row of '%s' takes %lu bytes; it must be a multiple of 32",
           Rows.Start.Name, Rows.Pitch);
  Floats Values = loadRows(How.Src, How.Size);
  roundTo(How.Precision, Values);
  auto Apply = [&](const Term &Parameters, auto Operation) {
    if (!Parameters)
      return;
    std::transform(Values.begin(), Values.end(),
                   spread(Parameters, How).begin(), Values.begin(), Operation);
    roundTo(How.Precision, Values);
  };
  if (How.AddsFirst)
    Apply(How.Offset, std::plus());
  Apply(How.Scale, std::multiplies());
  if (!How.AddsFirst)
    Apply(How.Offset, std::plus());
  storeRows(How.Dst, How.Size, Values, How.Mode);
}
