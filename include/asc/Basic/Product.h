//===- Product.h - The products that have the chips -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The products of one chip run the same code, and differ in their numbers of
// cores and in the memories outside the cores. Chips.td lists them.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BASIC_PRODUCT_H
#define ASC_BASIC_PRODUCT_H

#include "asc/Basic/Chip.h"

#include <string_view>
#include <strings.h>

namespace asc {

struct Product {
  uint64_t cacheBytes() const { return uint64_t{CacheMiB} << 20; }
  uint64_t globalBytes() const { return uint64_t{GlobalGiB} << 30; }

  const char *Name;
  const Chip *Target;
  uint32_t CubeCores;
  /// Where the chip shares its core, the vector cores beside those.
  uint32_t VectorOnlyCores;
  /// The sizes of the L2 cache and of GM.
  uint32_t CacheMiB, GlobalGiB;
  /// The bytes that a core moves from each in a cycle.
  uint32_t CacheRate, GlobalRate;
};

inline constexpr Product Products[] = {
#define ASC_PRODUCT(Name, Arch, SocVersion, ...)                               \
  {Name, findChip(Arch), __VA_ARGS__},
#include "asc/Basic/Products.inc"
};

/// One of the names by which users know a product.
struct ProductName {
  std::string_view Spelling;
  const Product *Meaning;
};

inline constexpr ProductName ProductNames[] = {
#define ASC_PRODUCT_NAME(Spelling, Index) {Spelling, &Products[Index]},
#include "asc/Basic/Products.inc"
};

/// The product that is called \p Name, or null. Case is ignored, except for a
/// name that the table has in lower case: "ascend910b" stands for a series of
/// dav-2201, but "Ascend910B" has an older chip.
inline const Product *findProduct(std::string_view Name) {
  for (auto [Spelling, Meaning] : ProductNames) {
    bool IgnoresCase = Spelling.front() <= 'Z';
    if (Spelling == Name ||
        (IgnoresCase && Spelling.size() == Name.size() &&
         // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
         strncasecmp(Spelling.data(), Name.data(), Name.size()) == 0))
      return Meaning;
  }
  return nullptr;
}

/// "Ascend910B" for an Ascend910B4: the shortest name of a product of its
/// chip with which its own starts.
inline std::string_view seriesOf(const Product &Member) {
  std::string_view Series = Member.Name;
  for (auto [Spelling, Meaning] : ProductNames)
    if (Meaning->Target == Member.Target && Spelling.size() < Series.size() &&
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
        strncasecmp(Spelling.data(), Member.Name, Spelling.size()) == 0)
      Series = Series.substr(0, Spelling.size());
  return Series;
}

/// The product that is emulated where only the chip \p Target is chosen.
inline const Product &defaultProduct(const Chip &Target) {
  const Product *First = Products;
  while (First->Target->Arch != Target.Arch)
    ++First;
  return *First;
}

} // namespace asc

#endif // ASC_BASIC_PRODUCT_H
