//===- ResourceUsage.cpp - What a kernel takes of each memory -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "asc/Analysis/MemoryMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace asc;

void asc::remarkResourceUsage(const MemoryMap &Map, const Chip &Target,
                              Reporter &Diags) {
  for (const auto &[Kernel, Used] : Map.Kernels) {
    llvm::SmallVector<std::string> Parts;
    for (auto [Index, Known] : llvm::enumerate(Used)) {
      auto Memory = static_cast<Space>(Index);
      ByteCount Count = Known.value_or(
          ByteCount{0, !Map.Untracked.contains({Kernel, Index})});
      if (isOnChip(Memory) && Target.size(Memory) != 0)
        Parts.push_back(llvm::formatv("{0} {1}{2}/{3}", describe(Memory).Name,
                                      Count.IsExact ? "" : "at least ",
                                      Count.Bytes, Target.size(Memory)));
    }
    // A report would be made for only one instance of a template.
    Diags.note(Kernel->getLocation(), Diag::remark_resource_usage, Kernel,
               llvm::join(Parts, ", "));
  }
}
