//===- matmul.h - The Matmul library, declared only -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_DECLARED_MATMUL_H
#define ASC_HEADERS_ADV_API_DECLARED_MATMUL_H

#include "adv_api/declared/matmul_config.h"
#include "kernel_operator.h"

// Kernels rely on the library's headers for these.
#include <algorithm>
#include <cmath>

#define __ASC_DECLARED                                                         \
  __ASC_NOT_EMULATED("it is part of the Matmul library; use Mmad")

namespace AscendC {

template <TPosition POSITION, CubeFormat FORMAT, typename TYPE,
          bool ISTRANS = false, LayoutMode LAYOUT = LayoutMode::NONE,
          bool IBSHARE = false, TPosition SRCPOS = TPosition::GM>
struct MatmulType {
  using T = TYPE;
  static constexpr TPosition pos = POSITION, srcPos = SRCPOS;
  static constexpr CubeFormat format = FORMAT;
  static constexpr LayoutMode layout = LAYOUT;
  static constexpr bool isTrans = ISTRANS, ibShare = IBSHARE;
};

template <TPosition POSITION, TPosition INDEX_POSITION, CubeFormat FORMAT,
          typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false>
struct SparseMatmulType
    : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LAYOUT, IBSHARE> {
  static constexpr TPosition indexPosition = INDEX_POSITION;
};

template <TPosition POSITION, TPosition SCALE_POSITION, CubeFormat FORMAT,
          typename TYPE, bool ISTRANS = false, TPosition SRCPOS = TPosition::GM,
          CubeFormat SCALE_FORMAT = FORMAT, bool SCALE_ISTRANS = ISTRANS,
          TPosition SCALE_SRCPOS = SRCPOS>
struct MatmulTypeWithScale : MatmulType<POSITION, FORMAT, TYPE, ISTRANS,
                                        LayoutMode::NONE, false, SRCPOS> {
  static constexpr TPosition scalePosition = SCALE_POSITION,
                             srcScalePos = SCALE_SRCPOS;
  static constexpr CubeFormat scaleFormat = SCALE_FORMAT;
  static constexpr bool isScaleTrans = SCALE_ISTRANS;
};

/// The type in which products of \p T are added up.
template <typename T> struct GetMmDstType {
  using Type =
      std::conditional_t<Std::is_one_of_v<T, int8_t, int4b_t>, int32_t, float>;
};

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

template <auto DataCopyOut = nullptr, auto CopyA1 = nullptr,
          auto CopyB1 = nullptr>
struct MatmulCallBackFunc {
  static constexpr auto DataCopyOutPtr = DataCopyOut;
  static constexpr auto CopyA1Ptr = CopyA1;
  static constexpr auto CopyB1Ptr = CopyB1;
};

namespace Impl {
inline constexpr int32_t L1_SIZE =
    ::asc::emu::ThisChip.size(::asc::Space::Level1);

namespace Detail {
template <const auto &MM_CFG, typename...> struct MatmulPolicy {};
template <const auto &MM_CFG, typename...> struct MatmulWithScalePolicy {};
template <const auto &MM_CFG, typename...> struct NBuffer33MatmulPolicy {};
template <const auto &MM_CFG, typename...> struct TrianUpperMatmulPolicy {};
template <const auto &MM_CFG, typename...> struct TrianLowerMatmulPolicy {};
template <const auto &MM_CFG, typename...> struct SplitMMatmulPolicy {};
template <const auto &MM_CFG, typename...> struct SplitNMatmulPolicy {};
} // namespace Detail
} // namespace Impl

/// Only the sizes that \p mmCFG states are constants of the result.
template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE,
          class... Shapes>
constexpr MatmulApiStaticTiling
GetMatmulApiTiling(const MatmulConfig &mmCFG, int32_t l1Size = Impl::L1_SIZE) {
  auto Stated = [](uint32_t Size) { return Size ? int32_t(Size) : -1; };
  MatmulApiStaticTiling Tiling;
  Tiling.singleCoreM = Stated(mmCFG.singleCoreM);
  Tiling.singleCoreN = Stated(mmCFG.singleCoreN);
  Tiling.singleCoreK = Stated(mmCFG.singleCoreK);
  Tiling.baseM = Stated(mmCFG.basicM);
  Tiling.baseN = Stated(mmCFG.basicN);
  Tiling.baseK = Stated(mmCFG.basicK);
  Tiling.cfg = mmCFG;
  return Tiling;
}

/// It has the members of both the cube core's object and a vector core's
/// client.
template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto &MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,
          template <const auto &, typename...> class MATMUL_POLICY =
              Impl::Detail::MatmulPolicy>
class __ASC_DECLARED MatmulImpl {
  using SrcAT = typename A_TYPE::T;
  using SrcBT = typename B_TYPE::T;
  using DstT = typename C_TYPE::T;
  using BiasT = typename BIAS_TYPE::T;

public:
  using AType = A_TYPE;
  using BType = B_TYPE;
  using CType = C_TYPE;
  using BiasType = BIAS_TYPE;
  using CallBack = MM_CB;

  __aicore__ void Init(const TCubeTiling *cubeTiling, TPipe *tpipe = nullptr);
  __aicore__ void End();

  __aicore__ void SetOrgShape(int orgM, int orgN, int orgK);
  __aicore__ void SetOrgShape(int orgM, int orgN, int orgKa, int orgKb,
                              int orgKc = 0);
  __aicore__ void SetSingleShape(int singleM, int singleN, int singleK);
  __aicore__ void SetTail(int tailM = -1, int tailN = -1, int tailK = -1);
  __aicore__ void SetBatchNum(int32_t batchA, int32_t batchB);
  __aicore__ void SetNBatchOutNum(int32_t nBatchOutNum);
  __aicore__ void SetHF32(bool enableHF32 = false, int32_t transMode = 0);
  __aicore__ void SetSubBlockIdx(uint8_t subBlockIdx);
  __aicore__ uint8_t GetSubBlockIdx();
  template <typename T> __aicore__ void SetSelfDefineData(T dataPtr);
  __aicore__ void SetUserDefInfo(uint64_t tilingPtr);
  template <typename T>
  __aicore__ void SetWorkspace(__gm__ const T *addr, int size);
  template <typename T> __aicore__ void SetWorkspace(GlobalTensor<T> &addr);
  __aicore__ void SetLocalWorkspace(const LocalTensor<uint8_t> &tmpBuffer);

  __aicore__ void SetTensorA(const GlobalTensor<SrcAT> &a,
                             bool isTransposeA = false);
  __aicore__ void SetTensorA(const LocalTensor<SrcAT> &a,
                             bool isTransposeA = false);
  __aicore__ void SetTensorA(SrcAT aScalar);
  __aicore__ void SetTensorB(const GlobalTensor<SrcBT> &b,
                             bool isTransposeB = false);
  __aicore__ void SetTensorB(const LocalTensor<SrcBT> &b,
                             bool isTransposeB = false);
  __aicore__ void SetTensorB(SrcBT bScalar);
  __aicore__ void SetTensorScaleA(const GlobalTensor<fp8_e8m0_t> &scales,
                                  bool isTransposeScaleA = false);
  __aicore__ void SetTensorScaleA(const LocalTensor<fp8_e8m0_t> &scales,
                                  bool isTransposeScaleA = false);
  __aicore__ void SetTensorScaleB(const GlobalTensor<fp8_e8m0_t> &scales,
                                  bool isTransposeScaleB = true);
  __aicore__ void SetTensorScaleB(const LocalTensor<fp8_e8m0_t> &scales,
                                  bool isTransposeScaleB = true);
  __aicore__ void SetSparseIndex(const GlobalTensor<uint8_t> &indexGlobal);
  __aicore__ void SetBias(const GlobalTensor<BiasT> &bias);
  __aicore__ void SetBias(const LocalTensor<BiasT> &bias);
  __aicore__ void DisableBias();
  __aicore__ void ClearBias();
  __aicore__ void SetQuantScalar(uint64_t quantScalar);
  __aicore__ void SetQuantVector(const GlobalTensor<uint64_t> &quantTensor);
  __aicore__ void SetQuantVector(const LocalTensor<uint64_t> &quantTensor);
  __aicore__ void SetAntiQuantScalar(SrcAT offsetScalar, SrcAT scaleScalar);
  __aicore__ void SetAntiQuantVector(const LocalTensor<SrcAT> &offsetTensor,
                                     const LocalTensor<SrcAT> &scaleTensor);

  template <bool sync = true>
  __aicore__ bool Iterate(bool enPartialSum = false);
  template <bool sync = true, typename T>
  __aicore__ bool Iterate(bool enPartialSum,
                          const LocalTensor<T> &localCmatrix);
  template <bool sync = true>
  __aicore__ void IterateAll(const GlobalTensor<DstT> &c, uint8_t enAtomic = 0,
                             bool enSequentialWrite = false,
                             bool waitIterateAll = false, bool fakeMsg = false);
  template <bool sync = true>
  __aicore__ void IterateAll(const LocalTensor<DstT> &c, uint8_t enAtomic = 0,
                             bool enSequentialWrite = false,
                             bool waitIterateAll = false, bool fakeMsg = false);
  __aicore__ void WaitIterateAll();

  template <bool sync = true, bool doPad = false>
  __aicore__ void GetTensorC(const LocalTensor<DstT> &c, uint8_t enAtomic = 0,
                             bool enSequentialWrite = false,
                             uint32_t height = 0, uint32_t width = 0,
                             uint32_t srcGap = 0, uint32_t dstGap = 0);
  template <bool sync = true>
  __aicore__ void GetTensorC(const GlobalTensor<DstT> &gm, uint8_t enAtomic = 0,
                             bool enSequentialWrite = false);
  template <bool sync = true>
  __aicore__ void
  GetTensorC(const GlobalTensor<DstT> &gm, const LocalTensor<DstT> &co2Local,
             uint8_t enAtomic = 0, bool enSequentialWrite = false);
  template <bool sync = true>
  __aicore__ GlobalTensor<DstT> GetTensorC(uint8_t enAtomic = 0,
                                           bool enSequentialWrite = false);
  __aicore__ void AsyncGetTensorC(const LocalTensor<DstT> &c);
  __aicore__ void WaitGetTensorC();
  template <bool isTurnOnDebug = true> __aicore__ MatrixOffset GetOffsetC();

  // The cube core's form takes `enPartialSum` and `enAtomic` for the two
  // counts.
  template <bool sync = true, bool waitIterateBatch = false>
  __aicore__ void
  IterateBatch(const GlobalTensor<DstT> &c, uint32_t batchA, uint32_t batchB,
               bool enSequentialWrite, uint32_t matrixStrideA = 0,
               uint32_t matrixStrideB = 0, uint32_t matrixStrideC = 0,
               bool enPartialSum = false, uint8_t enAtomic = 0);
  template <bool sync = true, bool waitIterateBatch = false>
  __aicore__ void
  IterateBatch(const LocalTensor<DstT> &c, uint32_t batchA, uint32_t batchB,
               bool enSequentialWrite, uint32_t matrixStrideA = 0,
               uint32_t matrixStrideB = 0, uint32_t matrixStrideC = 0,
               bool enPartialSum = false, uint8_t enAtomic = 0);
  template <bool sync = true, bool waitIterateBatch = false>
  __aicore__ void
  IterateNBatch(uint32_t batchLoop, uint32_t batchA, uint32_t batchB,
                bool enSequentialWrite, uint32_t matrixStrideA = 0,
                uint32_t matrixStrideB = 0, uint32_t matrixStrideC = 0,
                bool enPartialSum = false, uint8_t enAtomic = 0);
  __aicore__ void WaitIterateBatch();
  template <bool sync = true>
  __aicore__ GlobalTensor<DstT> GetBatchTensorC(uint32_t batchA,
                                                uint32_t batchB,
                                                bool enSequentialWrite = false);
  template <bool sync = true>
  __aicore__ void GetBatchTensorC(const LocalTensor<DstT> &c, uint32_t batchA,
                                  uint32_t batchB,
                                  bool enSequentialWrite = false);
  template <bool sync = true>
  __aicore__ GlobalTensor<DstT> GetBatchC(uint32_t batchA, uint32_t batchB,
                                          bool enSequentialWrite = false);
  template <bool sync = true>
  __aicore__ void GetBatchC(const LocalTensor<DstT> &c, uint32_t batchA,
                            uint32_t batchB, bool enSequentialWrite = false);
};

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto &MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,
          template <const auto &, typename...> class MATMUL_POLICY =
              Impl::Detail::MatmulPolicy>
using Matmul =
    MatmulImpl<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY>;

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto &MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,
          template <const auto &, typename...> class MATMUL_POLICY =
              Impl::Detail::MatmulPolicy>
using MatmulClient =
    MatmulImpl<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY>;

// Kernels use these helpers of the library. As in the vendor's, operands of
// two types are cut to 16 bits.
template <typename T> constexpr T Ceil(T num1, T num2) {
  return (num1 + num2 - 1) / num2;
}
constexpr uint16_t CeilDiv(uint16_t num1, uint16_t num2) {
  return Ceil(num1, num2);
}
template <typename T> constexpr T CeilAlign(T num1, T num2) {
  return Ceil(num1, num2) * num2;
}
constexpr uint16_t CeilAlign(uint16_t num1, uint16_t num2) {
  return Ceil(num1, num2) * num2;
}
template <typename T> constexpr T Align(T num1, T num2) {
  return CeilAlign(num1, num2);
}
template <typename T> constexpr T AlignDown(T num1, T num2) {
  return num1 / num2 * num2;
}

} // namespace AscendC

namespace matmul = AscendC;

/// Each object is followed by its tiling.
template <typename... Objects>
__ASC_DECLARED __aicore__ void REGIST_MATMUL_OBJ(AscendC::TPipe *tpipe,
                                                 GM_ADDR workspace,
                                                 Objects &&...objects);

// Kernels use these with and without a semicolon.
#define REGIST_MATMUL_OBJ(...) ::REGIST_MATMUL_OBJ(__VA_ARGS__);
#define REGIST_MATMUL_OBJ_STATIC REGIST_MATMUL_OBJ
#define REGIST_CUBE_OBJ REGIST_MATMUL_OBJ

#undef __ASC_DECLARED

#endif // ASC_HEADERS_ADV_API_DECLARED_MATMUL_H
