//===- AllocationUses.h - What a block does to allocations ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_ALLOCATIONUSES_H
#define ASC_LIB_RUNTIME_MODELS_ALLOCATIONUSES_H

#include "Core/Core.h"
#include "Models/GlobalShadow.h"

namespace asc::runtime {

struct AllocationUse {
  const Region *In;
  /// Null if it holds no garbage.
  std::shared_ptr<GlobalShadow> Garbage;
  /// By emu::Access. Of SIMT threads, only the first access of a block is here.
  ByteSet Touched[3] = {};
  bool HasThreadAccess[3] = {};
};

/// What all blocks of a launch have touched, by the allocations' numbers.
struct LaunchUses : State {
  std::map<uint64_t, AllocationUse> All;
};

/// The allocations that one block has used, without those that the host shares.
class AllocationUses {
public:
  AllocationUses(Launch &In, const GlobalShadows *Shadows)
      : TheLaunch(In), Shadows(Shadows) {}

  /// Notes \p T, which is in GM. Returns the shadow of its allocation, or null
  /// if that holds no garbage.
  GlobalShadow *note(const AccessEvent &T) {
    const Region *In = T.By.recentRegionOf(T.Bytes.Begin);
    return In && In->Use == Usage::Shared ? nullptr : noteIn(In, T);
  }
  GlobalShadow *shadowOf(const Region &In);

  /// Adds them to those of the launch.
  void finish();

private:
  AllocationUse &useOf(const Region &In);
  GlobalShadow *noteIn(const Region *In, const AccessEvent &T);

  Launch &TheLaunch;
  const GlobalShadows *Shadows;
  std::vector<AllocationUse> Uses;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_ALLOCATIONUSES_H
