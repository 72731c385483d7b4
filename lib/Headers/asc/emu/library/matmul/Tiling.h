//===- Tiling.h - The host's tiling of a product ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The vendor does not say how it chooses among legal tilings, and this chooses
// differently. It honours each setter.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_MATMUL_TILING_H
#define ASC_EMU_LIBRARY_MATMUL_TILING_H

#include "asc/emu/library/common/Tiling.h"

#include <array>

// NOLINTBEGIN(readability-identifier-naming): the vendor names them.

namespace matmul_tiling {

enum class DataType : int32_t {
  DT_FLOAT,
  DT_FLOAT16,
  DT_INT8,
  DT_INT32,
  DT_UINT8,
  DT_INT16 = 6,
  DT_UINT16,
  DT_UINT32,
  DT_INT64,
  DT_UINT64,
  DT_DOUBLE,
  DT_BOOL,
  DT_BF16 = 27,
  DT_UNDEFINED,
  DT_INT4,
  DT_BFLOAT16 = 33,
  DT_HIFLOAT8,
  DT_FLOAT8_E4M3FN,
  DT_FLOAT8_E5M2,
  DT_FLOAT4_E2M1,
  DT_FLOAT8_E8M0,
  DT_FLOAT4_E1M2,
  DT_MAX
};
enum class TPosition : int32_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  SHM = SPM,
  TSCM,
  MAX
};
enum class CubeFormat : int32_t {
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
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

inline constexpr int32_t C0_SIZE = 16, C0_BYTE_SIZE = 32, BITS_PER_BYTE = 8;

struct SysTilingTempBufSize {
  int32_t ubSize = 0, l1Size = 0, l0cSize = 0;
};

struct PlatformInfo {
  platform_ascendc::SocVersion socVersion;
  uint64_t l1Size = 0, l0CSize = 0, ubSize = 0, l0ASize = 0, l0BSize = 0;
};

struct MatmulConfigParams {
  MatmulConfigParams(int32_t mmConfigType = 1, bool enableL1CacheUB = false,
                     ScheduleType scheduleType = ScheduleType::INNER_PRODUCT,
                     MatrixTraverse traverse = MatrixTraverse::NOSET,
                     bool enVecND2NZ = false)
      : mmConfigType(mmConfigType), enableL1CacheUB(enableL1CacheUB),
        scheduleType(scheduleType), traverse(traverse), enVecND2NZ(enVecND2NZ) {
  }

  int32_t mmConfigType;
  bool enableL1CacheUB;
  ScheduleType scheduleType;
  MatrixTraverse traverse;
  bool enVecND2NZ;
};

/// Each setter returns 0, and -1 stands for a size that is left to the search.
/// GetTiling returns -1, and says why on standard error, if no tiling fits.
class MatmulApiTilingBase {
public:
  MatmulApiTilingBase();
  explicit MatmulApiTilingBase(
      const platform_ascendc::PlatformAscendC &ascendcPlatform);
  explicit MatmulApiTilingBase(const PlatformInfo &platform)
      : Memories(platform) {}
  virtual ~MatmulApiTilingBase() = default;

  int32_t SetAType(TPosition pos, CubeFormat type, DataType dataType,
                   bool isTrans = false) {
    return set(A, {pos, dataType, isTrans, type});
  }
  int32_t SetBType(TPosition pos, CubeFormat type, DataType dataType,
                   bool isTrans = false) {
    return set(B, {pos, dataType, isTrans, type});
  }
  int32_t SetCType(TPosition pos, CubeFormat type, DataType dataType) {
    return set(C, {pos, dataType, false, type});
  }
  int32_t SetBiasType(TPosition pos, CubeFormat type, DataType dataType) {
    return set(Bias, {pos, dataType});
  }
  int32_t EnableBias(bool isBiasIn = false) { return set(HasBias, isBiasIn); }
  int32_t SetBias(bool isBiasIn = false) { return EnableBias(isBiasIn); }
  int32_t SetMadType(MatrixMadType madType) {
    return set(IsScaled, madType == MatrixMadType::MXMODE);
  }
  int32_t SetSparse(bool isSparseIn = false) {
    return set(IsSparse, isSparseIn);
  }

  int32_t SetShape(int32_t m, int32_t n, int32_t k) {
    return set(Shape, {m, n, k});
  }
  int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKIn) {
    return SetOrgShape(orgMIn, orgNIn, orgKIn, orgKIn);
  }
  int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKaIn,
                      int32_t orgKbIn) {
    return set(Whole, {orgMIn, orgNIn, orgKaIn, orgKbIn});
  }

  int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    return set(Layouts[0], {b, s, n, g, d});
  }
  int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    return set(Layouts[1], {b, s, n, g, d});
  }
  int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    return set(Layouts[2], {b, s, n, g, d});
  }
  int32_t SetBatchNum(int32_t batch) { return set(Batch, batch); }
  int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m,
                                int32_t n, int32_t k) {
    SetALayout(batchA, m, 1, 1, k);
    SetBLayout(batchB, n, 1, 1, k);
    SetCLayout(std::max(batchA, batchB), m, 1, 1, n);
    return SetBatchNum(std::max(batchA, batchB));
  }

  int32_t SetFixSplit(int32_t baseMIn = -1, int32_t baseNIn = -1,
                      int32_t baseKIn = -1) {
    return set(FixedBase, {baseMIn, baseNIn, baseKIn});
  }
  int32_t SetSplitRange(int32_t maxBaseM = -1, int32_t maxBaseN = -1,
                        int32_t maxBaseK = -1, int32_t minBaseM = -1,
                        int32_t minBaseN = -1, int32_t minBaseK = -1) {
    return set(BaseRange, {{maxBaseM, maxBaseN, maxBaseK},
                           {minBaseM, minBaseN, minBaseK}});
  }
  int32_t SetBufferSpace(int32_t l1Size = -1, int32_t l0CSize = -1,
                         int32_t ubSize = -1, int32_t btSize = -1) {
    return set(Budget, {l1Size, l0CSize, ubSize});
  }
  int32_t SetTraverse(MatrixTraverse traverse) {
    return set(Traverse, traverse);
  }
  void SetMatmulConfigParams(const MatmulConfigParams &configParams) {
    if (configParams.traverse != MatrixTraverse::NOSET)
      Traverse = configParams.traverse;
  }
  void SetMatmulConfigParams(
      int32_t mmConfigTypeIn = 1, bool enableL1CacheUBIn = false,
      ScheduleType scheduleTypeIn = ScheduleType::INNER_PRODUCT,
      MatrixTraverse traverseIn = MatrixTraverse::NOSET,
      bool enVecND2NZIn = false) {
    SetMatmulConfigParams(MatmulConfigParams(mmConfigTypeIn, enableL1CacheUBIn,
                                             scheduleTypeIn, traverseIn,
                                             enVecND2NZIn));
  }

  // The search leaves room for whatever these choose.
  int32_t SetScaleAType(TPosition scalePos, CubeFormat scaleType,
                        bool isScaleTrans = false) {
    return 0;
  }
  int32_t SetScaleBType(TPosition scalePos, CubeFormat scaleType,
                        bool isScaleTrans = true) {
    return 0;
  }
  int32_t SetDequantType(DequantType dequantType) { return 0; }
  int32_t SetDoubleBuffer(bool a, bool b, bool c, bool bias,
                          bool transND2NZ = true, bool transNZ2ND = true) {
    return 0;
  }

  int64_t GetTiling(AscendC::tiling::TCubeTiling &tiling);
  template <typename Tiling> int64_t GetTiling(Tiling &tiling) {
    AscendC::tiling::TCubeTiling Plain;
    int64_t Status = GetTiling(Plain);
    if (Status == 0)
      asc::tiling::assign(tiling, Plain);
    return Status;
  }

  /// These describe the last tiling that was found.
  int32_t GetBaseM() const { return Found.baseM; }
  int32_t GetBaseN() const { return Found.baseN; }
  int32_t GetBaseK() const { return Found.baseK; }

protected:
  /// Sizes along M, N and K.
  using Sizes = std::array<int32_t, 3>;
  static constexpr Sizes Open{-1, -1, -1};

  struct Range {
    Sizes Most = Open, Least = Open;
  };

  template <typename T> static int32_t set(T &Field, const T &Value) {
    Field = Value;
    return 0;
  }

  AscendC::tiling::TCubeTiling Found;
  Sizes Shape = Open, FixedPart = Open, PartStep = Open;
  Range PartRange;
  int32_t Cores = 1;
  bool SplitsDepth = false;

private:
  struct Operand {
    TPosition Position = TPosition::GM;
    DataType Type = DataType::DT_FLOAT16;
    bool IsTransposed = false;
    CubeFormat Format = CubeFormat::ND;
  };

  /// These return false if nothing fits.
  bool choosePart(const Sizes &All, Sizes &Part) const;
  bool chooseBase(const Sizes &Part);
  /// The most that one tile of an operand or of the result takes of UB.
  int64_t passingBytes(const Sizes &Base) const;

  PlatformInfo Memories;
  Operand A, B, C, Bias;
  bool HasBias = false, IsScaled = false, IsSparse = false;
  std::array<int32_t, 4> Whole{-1, -1, -1, -1};
  std::array<int32_t, 5> Layouts[3] = {};
  int32_t Batch = 0;
  Sizes FixedBase = Open;
  Range BaseRange;
  /// The bytes of L1, L0C and UB.
  Sizes Budget = Open;
  MatrixTraverse Traverse = MatrixTraverse::NOSET;
};

/// For a product on one core.
class MatmulApiTiling : public MatmulApiTilingBase {
public:
  using MatmulApiTilingBase::MatmulApiTilingBase;
};

/// Divides a product among cores.
class MultiCoreMatmulTiling : public MatmulApiTilingBase {
public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t SetDim(int32_t dim) { return set(Cores, dim); }
  int32_t SetSingleShape(int32_t singleMIn = -1, int32_t singleNIn = -1,
                         int32_t singleKIn = -1) {
    return set(FixedPart, {singleMIn, singleNIn, singleKIn});
  }
  int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1,
                         int32_t maxK = -1, int32_t minM = -1,
                         int32_t minN = -1, int32_t minK = -1) {
    return set(PartRange, {{maxM, maxN, maxK}, {minM, minN, minK}});
  }
  int32_t SetAlignSplit(int32_t alignM, int32_t alignN, int32_t alignK) {
    return set(PartStep, {alignM, alignN, alignK});
  }
  void EnableMultiCoreSplitK(bool flag) { SplitsDepth = flag; }
  void SetSplitK(bool flag) { EnableMultiCoreSplitK(flag); }
  /// The emulator's L1 has no banks.
  bool EnableL1BankConflictOptimise() { return false; }

  int32_t GetSingleShape(int32_t &shapeM, int32_t &shapeN,
                         int32_t &shapeK) const;
  int32_t GetCoreNum(int32_t &dim, int32_t &mDim, int32_t &nDim) const;
};

/// For the products of a batch, each on one core.
class BatchMatmulTiling : public MatmulApiTilingBase {
public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t GetCoreNum(int32_t &dim, int32_t &mDim, int32_t &nDim,
                     int32_t &batchCoreM, int32_t &batchCoreN) const {
    dim = mDim = nDim = batchCoreM = batchCoreN = 1;
    return 0;
  }
};

} // namespace matmul_tiling

// What a tiling needs of each memory.
#define __ASC_BUFFER_SIZES(name)                                               \
  template <typename Tiling>                                                   \
  int32_t name(const Tiling &tiling,                                           \
               matmul_tiling::SysTilingTempBufSize &bufSize) {                 \
    AscendC::tiling::TCubeTiling Plain;                                        \
    asc::tiling::assign(Plain, tiling);                                        \
    bufSize = {std::max(Plain.shareUbSize, 2 * Plain.transLength),             \
               Plain.shareL1Size, Plain.shareL0CSize};                         \
    return 0;                                                                  \
  }
__ASC_BUFFER_SIZES(MatmulGetTmpBufSize)
__ASC_BUFFER_SIZES(MatmulGetTmpBufSizeV2)
__ASC_BUFFER_SIZES(MultiCoreMatmulGetTmpBufSize)
__ASC_BUFFER_SIZES(MultiCoreMatmulGetTmpBufSizeV2)
__ASC_BUFFER_SIZES(BatchMatmulGetTmpBufSize)
__ASC_BUFFER_SIZES(BatchMatmulGetTmpBufSizeV2)
#undef __ASC_BUFFER_SIZES

// NOLINTEND(readability-identifier-naming)

#endif // ASC_EMU_LIBRARY_MATMUL_TILING_H
