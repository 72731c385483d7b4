//===- Platform.cpp - Queries of the chip ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Launch.h"
#include "Host/Host.h"
#include "tiling/platform/platform_ascendc.h"

#include <string_view>

using namespace asc;
using namespace asc::runtime;
using namespace platform_ascendc;

class fe::PlatFormInfos {
public:
  const Chip &Target;
};

static const Chip &chipOf(const fe::PlatFormInfos *Info) {
  if (!Info && !programChip())
    fatal("no Ascend C code is loaded, so the chip is unknown");
  return Info ? Info->Target : *programChip();
}

static const Chip *chipOfProduct(std::string_view Product) {
  static constexpr std::pair<std::string_view, uint32_t> Families[] = {
      {"Ascend910B", 2201},
      {"Ascend910_93", 2201},
      {"Ascend950", 3510},
      {"Ascend910_95", 3510}};
  for (auto [Prefix, Arch] : Families)
    if (Product.substr(0, Prefix.size()) == Prefix)
      return findChip(Arch);
  return nullptr;
}

PlatformAscendC *PlatformAscendCManager::GetInstance(const char *Product) {
  static std::mutex Mutex;
  static PlatformAscendC *Instance = nullptr;
  std::scoped_lock Lock(Mutex);
  if (Instance)
    return Instance;
  if (const Chip *Target = Product ? chipOfProduct(Product) : programChip())
    Instance = new PlatformAscendC(new fe::PlatFormInfos{*Target});
  else
    hostError(ACL_ERROR_INVALID_PARAM, "PlatformAscendCManager::GetInstance",
              Product ? format("'%s' is not emulated", Product)
                      : "no Ascend C code is loaded, so the chip is unknown");
  return Instance;
}

uint32_t PlatformAscendC::GetCoreNumAic() const {
  return cubeCoresOf(chipOf(Info));
}

uint32_t PlatformAscendC::GetCoreNumAiv() const { return 2 * GetCoreNumAic(); }

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t Slices, uint32_t Cubes,
                                            uint32_t Vectors) const {
  if (Cubes == 0 || Vectors < Cubes)
    return Slices;
  uint32_t PerBlock = Vectors / Cubes;
  uint64_t Blocks = alignTo(Slices, PerBlock) / PerBlock;
  return PerBlock == 2 && Blocks > Cubes ? 0 : Blocks;
}

uint32_t PlatformAscendC::GetResCubeGroupWorkSpaceSize() const {
  return GetCurNpuArch() == NpuArch::DAV_2201 ? 1U << 20 : UINT32_MAX;
}

static uint64_t sizeOf(const Chip &Target, CoreMemType Memory) {
  switch (Memory) {
  case CoreMemType::L0_A:
    return Target.capacity(Space::Level0A);
  case CoreMemType::L0_B:
    return Target.capacity(Space::Level0B);
  case CoreMemType::L0_C:
    return Target.capacity(Space::Level0C);
  case CoreMemType::L1:
    return Target.capacity(Space::Level1);
  case CoreMemType::UB:
    return Target.capacity(Space::Unified);
  case CoreMemType::FB:
    return Target.capacity(Space::Fixpipe);
  case CoreMemType::BT:
    return Target.capacity(Space::Bias);
  case CoreMemType::L2:
    return uint64_t{Target.Arch == 2201 ? 192U : 128U} << 20;
  case CoreMemType::HBM:
    return uint64_t{64} << 30;
  case CoreMemType::RESERVED:
    break;
  }
  return 0;
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType &Memory,
                                     uint64_t &Size) const {
  Size = sizeOf(chipOf(Info), Memory) -
         (Memory == CoreMemType::UB ? ReservedBytes : 0);
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType &Memory,
                                   uint64_t &BytesPerCycle) const {
  BytesPerCycle = 0;
  if (Memory == CoreMemType::L2)
    BytesPerCycle = 128;
  else if (Memory == CoreMemType::HBM)
    BytesPerCycle = 32;
}

NpuArch PlatformAscendC::GetCurNpuArch() const {
  return static_cast<NpuArch>(chipOf(Info).Arch);
}

SocVersion PlatformAscendC::GetSocVersion() const {
  return GetCurNpuArch() == NpuArch::DAV_2201 ? SocVersion::ASCEND910B
                                              : SocVersion::ASCEND950;
}

uint32_t PlatformAscendC::GetVecRegLen() const {
  return GetCurNpuArch() == NpuArch::DAV_2201 ? 0 : VectorBytes;
}
