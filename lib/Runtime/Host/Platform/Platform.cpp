//===- Platform.cpp - Queries of the chip ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/ACL/ACL.h"
#include "platform/platform_infos_def.h"
#include "tiling/platform/platform_ascendc.h"

using namespace asc;
using namespace asc::runtime;
using namespace platform_ascendc;

static const Product &productOf(const fe::PlatFormInfos *Info) {
  if (Info && Info->Described)
    return *Info->Described;
  if (!theDevice().product())
    fatal("no Ascend C code is loaded, so the chip is unknown");
  return *theDevice().product();
}

static const Chip &chipOf(const fe::PlatFormInfos *Info) {
  return *productOf(Info).Target;
}

PlatformAscendC *PlatformAscendCManager::GetInstance(const char *Name) {
  static std::mutex Mutex;
  static PlatformAscendC *Instance = nullptr;
  std::scoped_lock Lock(Mutex);
  if (Instance)
    return Instance;
  const Product *Described = Name ? findProduct(Name) : theDevice().product();
  if (!Described) {
    hostError(ACL_ERROR_INVALID_PARAM, "PlatformAscendCManager::GetInstance",
              Name ? format("'%s' is not emulated", Name)
                   : "no Ascend C code is loaded, so the chip is unknown");
    return nullptr;
  }
  // The program will size its launches for this product.
  theDevice().prefer(*Described);
  return Instance = new PlatformAscendC(new fe::PlatFormInfos(Described));
}

uint32_t PlatformAscendC::GetCoreNumAic() const {
  return cubeCoresOf(productOf(Info));
}

uint32_t PlatformAscendC::GetCoreNumAiv() const {
  return vectorCoresOf(productOf(Info));
}

uint32_t PlatformAscendC::GetCoreNumVector() const {
  return productOf(Info).VectorOnlyCores;
}

uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const {
  return chipOf(Info).SystemWorkspaceBytes;
}

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t Slices, uint32_t Cubes,
                                            uint32_t Vectors) const {
  if (Cubes == 0 || Vectors < Cubes)
    return Slices;
  uint32_t PerBlock = Vectors / Cubes;
  uint64_t Blocks = alignTo(Slices, PerBlock) / PerBlock;
  return PerBlock == 2 && Blocks > Cubes ? 0 : Blocks;
}

uint32_t PlatformAscendC::GetResCubeGroupWorkSpaceSize() const {
  return chipOf(Info).HasCoreGroups ? 1U << 20 : UINT32_MAX;
}

static uint64_t sizeOf(const Product &Described, CoreMemType Memory) {
  const Chip &Target = *Described.Target;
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
    return Described.cacheBytes();
  case CoreMemType::HBM:
    return Described.globalBytes();
  case CoreMemType::RESERVED:
    break;
  }
  return 0;
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType &Memory,
                                     uint64_t &Size) const {
  Size = sizeOf(productOf(Info), Memory) -
         (Memory == CoreMemType::UB ? ReservedBytes : 0);
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType &Memory,
                                   uint64_t &BytesPerCycle) const {
  BytesPerCycle = 0;
  if (Memory == CoreMemType::L2)
    BytesPerCycle = productOf(Info).CacheRate;
  else if (Memory == CoreMemType::HBM)
    BytesPerCycle = productOf(Info).GlobalRate;
}

NpuArch PlatformAscendC::GetCurNpuArch() const {
  return static_cast<NpuArch>(chipOf(Info).Arch);
}

SocVersion PlatformAscendC::GetSocVersion() const {
  static constexpr SocVersion ByProduct[] = {
#define ASC_PRODUCT(Name, Arch, Version, ...) SocVersion::Version,
#include "asc/Basic/Products.inc"
  };
  return ByProduct[&productOf(Info) - Products];
}

uint32_t PlatformAscendC::GetVecRegLen() const {
  return chipOf(Info).HasRegisters ? VectorBytes : 0;
}

uint32_t fe::PlatFormInfos::GetCoreNumByType(const std::string &Type) const {
  return (Type == "VectorCore" ? vectorCoresOf : cubeCoresOf)(productOf(this));
}

void fe::PlatFormInfos::GetLocalMemSize(const LocalMemType &Memory,
                                        uint64_t &Size) const {
  // The two enumerations start alike. This query counts the bytes that the
  // kernel's library keeps.
  Size = Memory == LocalMemType::UB   ? chipOf(this).size(Space::Unified)
         : Memory == LocalMemType::L1 ? chipOf(this).size(Space::Level1)
         : Memory == LocalMemType::RESERVED
             ? 0
             : sizeOf(productOf(this), static_cast<CoreMemType>(Memory));
}

bool fe::PlatFormInfos::GetPlatformRes(const std::string &Section,
                                       const std::string &Key,
                                       std::string &Value) const {
  const Product &Own = productOf(this);
  auto Size = [&](LocalMemType Memory) {
    uint64_t Bytes = 0;
    GetLocalMemSize(Memory, Bytes);
    return std::to_string(Bytes);
  };
  const std::map<std::string, std::string> Known{
      {"version.SoC_version", Own.Name},
      {"version.Short_SoC_version", std::string(seriesOf(Own))},
      {"version.NpuArch", std::to_string(Own.Target->Arch)},
      {"SoCInfo.ai_core_cnt", std::to_string(cubeCoresOf(Own))},
      {"SoCInfo.cube_core_cnt", std::to_string(cubeCoresOf(Own))},
      {"SoCInfo.vector_core_cnt", std::to_string(vectorCoresOf(Own))},
      {"SoCInfo.l2_size", Size(LocalMemType::L2)},
      {"AICoreSpec.ub_size", Size(LocalMemType::UB)},
      {"AICoreSpec.l1_size", Size(LocalMemType::L1)},
      {"AICoreSpec.l0_a_size", Size(LocalMemType::L0_A)},
      {"AICoreSpec.l0_b_size", Size(LocalMemType::L0_B)},
      {"AICoreSpec.l0_c_size", Size(LocalMemType::L0_C)},
      {"AICoreSpec.ubblock_size", std::to_string(DataBlockBytes)}};
  auto Found = Known.find(Section + "." + Key);
  if (Found != Known.end())
    Value = Found->second;
  return Found != Known.end();
}

fe::PlatformInfoManager &fe::PlatformInfoManager::Instance() {
  static PlatformInfoManager Only;
  return Only;
}

uint32_t fe::PlatformInfoManager::GetPlatformInfoWithOutSocVersion(
    PlatformInfo &Platform, OptionalInfo &Optional) {
  const Product &Emulated = productOf(nullptr);
  Platform = {{std::string(seriesOf(Emulated))},
              {cubeCoresOf(Emulated), vectorCoresOf(Emulated)},
              {Emulated.Target->size(Space::Unified),
               Emulated.Target->size(Space::Level1)}};
  Optional.soc_version = Emulated.Name;
  return 0;
}
