//===- NonFiniteOrigins.cpp - Where a NaN has come from -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/NonFiniteOrigins.h"

#include <cmath>

using namespace asc::runtime;

int asc::runtime::kindOfNonFinite(double Value) {
  return std::isnan(Value) ? 0 : Value < 0 ? -1 : 1;
}

Origin OriginsInRegisters::find(const Core &Owner, uint64_t Lane,
                                double Value) const {
  auto Found = Latest.find({&Owner, Lane, kindOfNonFinite(Value)});
  if (Found == Latest.end() && Lane != ScalarLane)
    Found = Latest.find({&Owner, AnyLane, kindOfNonFinite(Value)});
  return Found == Latest.end() ? nullptr : Found->second;
}

void OriginsInRegisters::set(const Core &Owner, uint64_t Lane, double Value,
                             const Origin &From) {
  Latest[{&Owner, Lane, kindOfNonFinite(Value)}] = From;
  // Padding, which a register loads and ignores, must not hide the others.
  if (From)
    Latest[{&Owner, AnyLane, kindOfNonFinite(Value)}] = From;
}

void OriginsInRegisters::fill(const Core &Owner, double Value,
                              const Origin &From) {
  for (auto &[Key, Known] : Latest)
    if (auto [Of, Lane, Kind] = Key;
        Of == &Owner && Lane != ScalarLane && Kind == kindOfNonFinite(Value))
      Known = From;
}
