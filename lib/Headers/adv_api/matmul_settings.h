//===- matmul_settings.h - The Matmul library's settings --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_MATMUL_SETTINGS_H
#define ASC_HEADERS_ADV_API_MATMUL_SETTINGS_H

#include <stdint.h>

enum class CubeFormat {
  ND,
  NZ,
  ZN,
  ZZ,
  NN,
  ND_ALIGN,
  SCALAR,
  VECTOR,
  ROW_MAJOR = ND,
  COLUMN_MAJOR = 8
};
enum class LayoutMode { NONE, BSNGD, SBNGD, BNGS1S2, NORMAL };
enum class BatchMode {
  NONE,
  BATCH_LESS_THAN_L1,
  BATCH_LARGE_THAN_L1,
  SINGLE_LARGE_THAN_L1
};
enum BatchOutMode { SINGLE_BATCH, MULTI_BATCH, DYNAMIC };
enum class IterateOrder { ORDER_M, ORDER_N, UNDEF };
enum class ScheduleType { INNER_PRODUCT, OUTER_PRODUCT };
enum IterateMode : uint8_t {
  ITERATE_MODE_NORMAL = 1,
  ITERATE_MODE_ALL = 2,
  ITERATE_MODE_BATCH = 4,
  ITERATE_MODE_N_BATCH = 8,
  ITERATE_MODE_DEFAULT = 255
};
enum class DecompressionMode {
  DECOMP_NONE,
  DECOMP_2bitTo8bit,
  DECOMP_3bitTo8bit,
  DECOMP_4bitTo8bit,
  DECOMP_16bitTo64bit,
  DECOMP_1bitTo8bit,
  DECOMP_1bitTo4bit,
  DECOMP_2bitTo4bit,
  DECOMP_3bitTo4bit
};
enum class MatmulConfigMode {
  CONFIG_NORM,
  CONFIG_MDL,
  CONFIG_SPECIALMDL,
  CONFIG_IBSHARE
};

inline constexpr uint32_t SHARED_CO1_BUFFER_SIZE = 64 * 1024;

/// Kernels initialise it by position, so the fields keep the vendor's order.
struct MatmulConfig {
  bool doNorm{}, doBasicBlock{}, doMultiDataLoad{};
  uint32_t basicM{}, basicN{}, basicK{};
  bool intrinsicsCheck{}, isNBatch{}, enVecND2NZ{}, doSpecialBasicBlock{};
  uint32_t doMTE2Preload{}, singleCoreM{}, singleCoreN{}, singleCoreK{},
      stepM{}, stepN{}, baseMN{}, singleCoreMN{};
  bool enUnitFlag = true, isPerTensor{}, hasAntiQuantOffset{}, doIBShareNorm{},
       doSpecialMDL{}, enableInit = true;
  BatchMode batchMode{};
  bool enableEnd = true, enableGetTensorC = true, enableSetOrgShape = true,
       enableSetBias = true, enableSetTail = true, enableQuantVector = true,
       enableSetDefineData = true;
  uint8_t iterateMode = ITERATE_MODE_DEFAULT;
  bool enableReuse = true, enableUBReuse{}, enableL1CacheUB{},
       intraBlockPartSum{};
  IterateOrder iterateOrder = IterateOrder::UNDEF;
  ScheduleType scheduleType{};
  bool enableDoubleCache{}, isBiasBatch = true, enableStaticPadZeros{},
                            isPartialOutput{}, enableMixDualMaster{},
                            isA2B2Shared{}, isEnableChannelSplit{},
                            enableKdimReorderLoad{}, isCO1Shared{};
  uint32_t sharedCO1BufferSize = SHARED_CO1_BUFFER_SIZE;
  BatchOutMode bmmOutMode{};
  bool enableL1BankConflictOptimise{}, enableRelu{};
  DecompressionMode decompMode{};
};

// Each of these is a group of those fields, for GetMMConfig.
struct MatmulShapeParams {
  uint32_t singleCoreM, singleCoreN, singleCoreK, basicM, basicN, basicK;
};

struct MatmulQuantParams {
  bool isPerTensor, hasAntiQuantOffset;
};

struct MatmulBatchParams {
  bool isNBatch;
  BatchMode batchMode;
  bool isBiasBatch = true;
  BatchOutMode bmmOutMode = SINGLE_BATCH;
};

struct MatmulFuncParams {
  bool intrinsicsCheck, enVecND2NZ, enableDoubleCache, enableL1CacheUB;
  uint32_t doMTE2Preload;
  IterateOrder iterateOrder;
  ScheduleType scheduleType;
  bool enableReuse = true, enableUBReuse, isPartialOutput{}, isA2B2Shared{},
       isEnableChannelSplit{}, enableKdimReorderLoad{},
       enableL1BankConflictOptimise{}, enableRelu{};
  DecompressionMode decompMode{};
};

struct MatmulBiasParams {
  bool enableSetBias = true;
};

namespace asc::emu {
constexpr void configure(MatmulConfig &Config, const MatmulShapeParams &Given) {
  Config.singleCoreM = Given.singleCoreM;
  Config.singleCoreN = Given.singleCoreN;
  Config.singleCoreK = Given.singleCoreK;
  Config.basicM = Given.basicM;
  Config.basicN = Given.basicN;
  Config.basicK = Given.basicK;
}

constexpr void configure(MatmulConfig &Config, const MatmulQuantParams &Given) {
  Config.isPerTensor = Given.isPerTensor;
  Config.hasAntiQuantOffset = Given.hasAntiQuantOffset;
}

constexpr void configure(MatmulConfig &Config, const MatmulBatchParams &Given) {
  Config.isNBatch = Given.isNBatch;
  Config.batchMode = Given.batchMode;
  Config.isBiasBatch = Given.isBiasBatch;
  Config.bmmOutMode = Given.bmmOutMode;
}

constexpr void configure(MatmulConfig &Config, const MatmulFuncParams &Given) {
  Config.intrinsicsCheck = Given.intrinsicsCheck;
  Config.enVecND2NZ = Given.enVecND2NZ;
  Config.enableDoubleCache = Given.enableDoubleCache;
  Config.enableL1CacheUB = Given.enableL1CacheUB;
  Config.doMTE2Preload = Given.doMTE2Preload;
  Config.iterateOrder = Given.iterateOrder;
  Config.scheduleType = Given.scheduleType;
  Config.enableReuse = Given.enableReuse;
  Config.enableUBReuse = Given.enableUBReuse;
  Config.isPartialOutput = Given.isPartialOutput;
  Config.isA2B2Shared = Given.isA2B2Shared;
  Config.isEnableChannelSplit = Given.isEnableChannelSplit;
  Config.enableKdimReorderLoad = Given.enableKdimReorderLoad;
  Config.enableL1BankConflictOptimise = Given.enableL1BankConflictOptimise;
  Config.enableRelu = Given.enableRelu;
  Config.decompMode = Given.decompMode;
}

constexpr void configure(MatmulConfig &Config, const MatmulBiasParams &Given) {
  Config.enableSetBias = Given.enableSetBias;
}

/// What the named configurations share. \p Kind is the field that tells which
/// one it is.
constexpr MatmulConfig matmulConfig(bool MatmulConfig::*Kind, bool IsLimited,
                                    bool LoopsOverBatch, bool ConvertsInUB,
                                    bool HasUnitFlag) {
  MatmulConfig Config;
  Config.*Kind = Config.enableUBReuse = true;
  Config.intrinsicsCheck = IsLimited;
  Config.isNBatch = LoopsOverBatch;
  Config.enVecND2NZ = ConvertsInUB;
  Config.enUnitFlag = HasUnitFlag;
  return Config;
}
} // namespace asc::emu

constexpr MatmulConfig GetNormalConfig(
    bool intrinsicsLimit = false, bool batchLoop = false,
    bool isVecND2NZ = false, BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1,
    bool isMsgReuse = true, IterateOrder iterateOrder = IterateOrder::UNDEF,
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT,
    bool enUnitFlag = true, bool enableMixDualMaster = false,
    BatchOutMode bmmOutMode = SINGLE_BATCH) {
  MatmulConfig Config =
      asc::emu::matmulConfig(&MatmulConfig::doNorm, intrinsicsLimit, batchLoop,
                             isVecND2NZ, enUnitFlag);
  Config.batchMode = bmmMode;
  Config.enableReuse = isMsgReuse;
  Config.iterateOrder = iterateOrder;
  Config.scheduleType = scheduleType;
  Config.enableMixDualMaster = enableMixDualMaster;
  Config.bmmOutMode = bmmOutMode;
  return Config;
}

constexpr MatmulConfig
GetMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false,
             uint32_t doMTE2Preload = 0, bool isVecND2NZ = false,
             bool isPerTensor = false, bool hasAntiQuantOffset = false,
             bool enUnitFlag = false, bool isMsgReuse = true,
             bool enableUBReuse = true, bool enableL1CacheUB = false,
             bool enableMixDualMaster = false,
             bool enableKdimReorderLoad = false,
             bool enableL1BankConflictOptimise = false) {
  MatmulConfig Config =
      asc::emu::matmulConfig(&MatmulConfig::doMultiDataLoad, intrinsicsLimit,
                             batchLoop, isVecND2NZ, enUnitFlag);
  asc::emu::configure(Config,
                      MatmulQuantParams{isPerTensor, hasAntiQuantOffset});
  Config.doMTE2Preload = doMTE2Preload;
  Config.enableReuse = isMsgReuse;
  Config.enableUBReuse = enableUBReuse;
  Config.enableL1CacheUB = enableL1CacheUB;
  Config.enableMixDualMaster = enableMixDualMaster;
  Config.enableKdimReorderLoad = enableKdimReorderLoad;
  Config.enableL1BankConflictOptimise = enableL1BankConflictOptimise;
  return Config;
}

constexpr MatmulConfig
GetSpecialMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                    uint32_t doMTE2Preload = 0, bool isVecND2NZ = false,
                    bool isPerTensor = false, bool hasAntiQuantOffset = false) {
  MatmulConfig Config =
      GetMDLConfig(intrinsicsLimit, batchLoop, doMTE2Preload, isVecND2NZ,
                   isPerTensor, hasAntiQuantOffset);
  Config.doMultiDataLoad = false;
  Config.doSpecialMDL = true;
  return Config;
}

constexpr MatmulConfig
GetBasicConfig(uint32_t basicM, uint32_t basicN, uint32_t basicK,
               bool intrinsicsLimit = false, bool batchLoop = false,
               BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1) {
  MatmulConfig Config = asc::emu::matmulConfig(
      &MatmulConfig::doBasicBlock, intrinsicsLimit, batchLoop, false, false);
  asc::emu::configure(Config,
                      MatmulShapeParams{0, 0, 0, basicM, basicN, basicK});
  Config.batchMode = bmmMode;
  return Config;
}

constexpr MatmulConfig
GetIBShareNormConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                     bool isVecND2NZ = false,
                     BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1,
                     bool isDoubleCache = false, bool enUnitFlag = true) {
  MatmulConfig Config =
      asc::emu::matmulConfig(&MatmulConfig::doIBShareNorm, intrinsicsLimit,
                             batchLoop, isVecND2NZ, enUnitFlag);
  Config.batchMode = bmmMode;
  Config.enableDoubleCache = isDoubleCache;
  return Config;
}

inline constexpr MatmulConfig CFG_NORM = GetNormalConfig(),
                              CFG_MDL = GetMDLConfig(),
                              MM_CFG_BB = GetBasicConfig(128, 128, 128),
                              CFG_IBSHARE_NORM = GetIBShareNormConfig();

template <MatmulConfigMode configMode, typename... Groups>
constexpr MatmulConfig GetMMConfig(const Groups &...groups) {
  constexpr MatmulConfig Modes[] = {CFG_NORM, CFG_MDL, GetSpecialMDLConfig(),
                                    CFG_IBSHARE_NORM};
  MatmulConfig Config = Modes[static_cast<int>(configMode)];
  (asc::emu::configure(Config, groups), ...);
  return Config;
}

/// The fields of TCubeTiling that are constants. Each of the others is -1.
struct MatmulApiStaticTiling {
  int32_t usedCoreNum = -1, M = -1, N = -1, Ka = -1, Kb = -1, singleCoreM = -1,
          singleCoreN = -1, singleCoreK = -1, baseM = -1, baseN = -1,
          baseK = -1, depthA1 = -1, depthB1 = -1, stepM = -1, stepN = -1,
          isBias = -1, transLength = -1, iterateOrder = -1, shareMode = -1,
          shareL1Size = -1, shareL0CSize = -1, shareUbSize = -1, stepKa = -1,
          stepKb = -1, depthAL1CacheUB = -1, depthBL1CacheUB = -1, dbL0A = -1,
          dbL0B = -1, dbL0C = -1, ALayoutInfoB = -1, ALayoutInfoS = -1,
          ALayoutInfoN = -1, ALayoutInfoG = -1, ALayoutInfoD = -1,
          BLayoutInfoB = -1, BLayoutInfoS = -1, BLayoutInfoN = -1,
          BLayoutInfoG = -1, BLayoutInfoD = -1, CLayoutInfoB = -1,
          CLayoutInfoS1 = -1, CLayoutInfoN = -1, CLayoutInfoG = -1,
          CLayoutInfoS2 = -1, BatchNum = -1, mxTypePara = -1;
  MatmulConfig cfg = CFG_NORM;
};

namespace AscendC {
/// What a callback that copies a result out of L0C is told.
struct DataCopyOutParams {
  uint8_t quantMode = 0;
  uint16_t cBurstNum = 0, burstLen = 0, srcStride = 0;
  uint32_t dstStride = 0;
  uint16_t oriNSize = 0;
  bool enUnitFlag = false;
  uint64_t quantScalar = 0;
  int curM = 0, curN = 0;
  uint64_t cbufWorkspaceAddr = 0;
};
} // namespace AscendC

struct MatrixOffset {
  int32_t offset, row, col, height, width;
};

#endif // ASC_HEADERS_ADV_API_MATMUL_SETTINGS_H
