//===- matmul_class.h - The Matmul class and its registration ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_MATMUL_CLASS_H
#define ASC_HEADERS_ADV_API_MATMUL_CLASS_H

#include "adv_api/matmul_types.h"
#include "asc/emu/library/matmul/Describe.h"

// Starts a member that has an effect on memory, under the name that reports
// use.
#define __ASC_START(name)                                                      \
  ::asc::emu::issue("Matmul::" #name, ::asc::Pipe::Scalar)

namespace asc::emu::library {

/// The members that the cube core's object and a vector core's client share.
template <bool IsClient, class A, class B, class C, class Biases,
          const auto &Settings, class Hooks,
          template <const auto &, typename...> class Policy>
class MatmulObject {
  template <typename T> using Global = AscendC::GlobalTensor<T>;
  template <typename T> using Local = AscendC::LocalTensor<T>;
  using SrcAT = typename A::T;
  using SrcBT = typename B::T;
  using DstT = typename C::T;
  using BiasT = typename Biases::T;
  using Description =
      Describe<IsClient, A, B, C, Biases, Settings, Hooks, Policy>;
  static_assert(std::is_empty_v<Description>, "makes its assertions now");

public:
  using AType = A;
  using BType = B;
  using CType = C;
  using BiasType = Biases;
  using CallBack = Hooks;

  __asc_api __aicore__ MatmulObject() { Description::fill(__state); }

  __asc_api __aicore__ void Init(const TCubeTiling *cubeTiling,
                                 AscendC::TPipe *tpipe = nullptr) {
    __ASC_START(Init);
    usesMemory<Space::Level0C>();
    initialize(__state, withConstants(cubeTiling, Settings));
  }
  template <typename Tiling,
            typename = std::enable_if_t<std::is_same_v<Tiling, TCubeTiling>>>
  __asc_api __aicore__ void Init(const __gm__ Tiling *gmCubeTiling,
                                 AscendC::TPipe *tpipe = nullptr) {
    __ASC_START(Init);
    TCubeTiling Copy;
    __builtin_memcpy(
        &Copy, read({operand(gmCubeTiling, "gmCubeTiling"), sizeof(Copy)}),
        sizeof(Copy));
    Init(&Copy);
  }
  __asc_api __aicore__ void End() { release(__state); }

  // Shapes and modes

  __asc_api __aicore__ void SetOrgShape(int orgM, int orgN, int orgK) {
    SetOrgShape(orgM, orgN, orgK, orgK);
  }
  __asc_api __aicore__ void SetOrgShape(int orgM, int orgN, int orgKa,
                                        int orgKb, int orgKc = 0) {
    __state.OrgM = orgM;
    __state.OrgN = orgN;
    __state.OrgKa = orgKa;
    __state.OrgKb = orgKb;
    __state.OrgKc = orgKc;
  }
  __asc_api __aicore__ void SetSingleShape(int singleM, int singleN,
                                           int singleK) {
    SetTail(singleM, singleN, singleK);
  }
  /// A size of -1 stays as it is.
  __asc_api __aicore__ void SetTail(int tailM = -1, int tailN = -1,
                                    int tailK = -1) {
    __state.M = tailM == -1 ? __state.M : tailM;
    __state.N = tailN == -1 ? __state.N : tailN;
    __state.K = tailK == -1 ? __state.K : tailK;
  }
  __asc_api __aicore__ void SetBatchNum(int32_t batchA, int32_t batchB) {
    __state.BatchA = batchA;
    __state.BatchB = batchB;
  }
  __asc_api __aicore__ void SetHF32(bool enableHF32 = false,
                                    int32_t transMode = 0) {
    __state.UsesHF32 = enableHF32;
    __state.HF32TiesTowardZero = transMode == 1;
  }
  __asc_api __aicore__ void SetSubBlockIdx(uint8_t subBlockIdx) {
    if constexpr (!IsClient)
      __state.SubBlock = subBlockIdx;
  }
  __asc_api __aicore__ uint8_t GetSubBlockIdx() { return __state.SubBlock; }
  __asc_api __aicore__ void SetUserDefInfo(uint64_t tilingPtr) {
    __state.UserInfo = tilingPtr;
  }
  /// Callbacks get a number as it is, and the address of a struct's copy.
  template <typename T> __asc_api __aicore__ void SetSelfDefineData(T dataPtr) {
    if constexpr (std::is_class_v<T>) {
      static_assert(sizeof(T) <= sizeof(UserStruct),
                    "the struct must fit into 128 bytes");
      __builtin_memcpy(UserStruct, &dataPtr, sizeof(T));
      __state.UserData = (uint64_t)UserStruct;
    } else {
      __state.UserData = (uint64_t)dataPtr;
    }
  }
  template <typename T>
  __asc_api __aicore__ void SetWorkspace(__gm__ const T *addr, int size) {
    __state.Workspace = {(uint64_t)addr, "the workspace", Space::Global};
  }
  template <typename T>
  __asc_api __aicore__ void SetWorkspace(const Global<T> &addr) {
    __state.Workspace = operand(addr, "the workspace");
  }

  __asc_api __aicore__ void SetLocalWorkspace(const Local<uint8_t> &tmpBuffer) {
#if !__ASC_CHIP(HasFixpipe)
    __ASC_START(SetLocalWorkspace);
    __state.LocalWorkspace = operand(tmpBuffer, "the local workspace");
    __state.LocalWorkspaceBytes = tmpBuffer.__view.Bytes;
#endif
  }

  /// This only changes how fast the chips are.
  __asc_api __aicore__ void SetNBatchOutNum(int32_t nBatchOutNum) {}

  // Operands

#define __ASC_SETTER(name, type, which, subject, transposed)                   \
  __asc_api __aicore__ void name(const Global<type> &gm,                       \
                                 bool isTranspose = transposed) {              \
    __ASC_START(name);                                                         \
    setInput(__state, which, operand(gm, subject), 0, isTranspose);            \
  }                                                                            \
  __asc_api __aicore__ void name(const Local<type> &local,                     \
                                 bool isTranspose = transposed) {              \
    __ASC_START(name);                                                         \
    setInput(__state, which, operand(local, subject), local.__view.Bytes,      \
             isTranspose);                                                     \
  }
  __ASC_SETTER(SetTensorA, SrcAT, Left, "A", false)
  __ASC_SETTER(SetTensorB, SrcBT, Right, "B", false)
  __ASC_SETTER(SetTensorScaleA, fp8_e8m0_t, LeftScales, "the scales of A",
               false)
  __ASC_SETTER(SetTensorScaleB, fp8_e8m0_t, RightScales, "the scales of B",
               true)
#undef __ASC_SETTER

  __asc_api __aicore__ void SetTensorA(SrcAT aScalar) {
    setInput(__state, Left, scalar(aScalar), 0);
  }
  __asc_api __aicore__ void SetTensorB(SrcBT bScalar) {
    setInput(__state, Right, scalar(bScalar), 0);
  }
  __asc_api __aicore__ void SetSparseIndex(const Global<uint8_t> &indexGlobal) {
    setInput(__state, Places, operand(indexGlobal, "the indices"), 0);
  }

  __asc_api __aicore__ void SetBias(const Global<BiasT> &bias) {
    setInput(__state, Bias, operand(bias, "the bias"), 0);
  }
  __asc_api __aicore__ void SetBias(const Local<BiasT> &bias) {
    __ASC_START(SetBias);
    setInput(__state, Bias, operand(bias, "the bias"), bias.__view.Bytes);
  }
  __asc_api __aicore__ void DisableBias() { __state.Inputs[Bias].Start = {}; }
  __asc_api __aicore__ void ClearBias() { DisableBias(); }

  __asc_api __aicore__ void SetQuantScalar(uint64_t quantScalar) {
    __state.Quantizes = Quantization::Scalar;
    __state.Quantizer = quantScalar;
  }
  __asc_api __aicore__ void
  SetQuantVector(const Global<uint64_t> &quantTensor) {
    __state.Quantizes = Quantization::PerColumn;
    setInput(__state, Quantizers, operand(quantTensor, "quantTensor"), 0);
  }
  __asc_api __aicore__ void SetQuantVector(const Local<uint64_t> &quantTensor) {
    __ASC_START(SetQuantVector);
    __state.Quantizes = Quantization::PerColumn;
    setInput(__state, Quantizers, operand(quantTensor, "quantTensor"),
             quantTensor.__view.Bytes);
  }
#if __ASC_CHIP(HasFixpipe)
  __attribute__((unavailable("only dav-2002 has it")))
  __aicore__ void SetAntiQuantScalar(SrcAT offsetScalar, SrcAT scaleScalar);
  __attribute__((unavailable("only dav-2002 has it"))) __aicore__ void
  SetAntiQuantVector(const Local<SrcAT> &offsetTensor,
                     const Local<SrcAT> &scaleTensor);
#else
  __asc_api
  __aicore__ void SetAntiQuantScalar(SrcAT offsetScalar, SrcAT scaleScalar) {
    setInput(__state, WideningOffsets, scalar(offsetScalar), 0);
    setInput(__state, WideningScales, scalar(scaleScalar), 0);
  }
  __asc_api __aicore__ void
  SetAntiQuantVector(const Local<SrcAT> &offsetTensor,
                     const Local<SrcAT> &scaleTensor) {
    __ASC_START(SetAntiQuantVector);
    setInput(__state, WideningOffsets, operand(offsetTensor, "offsetTensor"),
             offsetTensor.__view.Bytes);
    setInput(__state, WideningScales, operand(scaleTensor, "scaleTensor"),
             scaleTensor.__view.Bytes);
  }
#endif

  // One tile at a time

  template <bool sync = true>
  __asc_api __aicore__ bool Iterate(bool enPartialSum = false) {
    __ASC_START(Iterate);
    GoesToWorkspace = IsClient && !sync && C::pos != AscendC::TPosition::GM &&
                      (__state.Workspace.Name || !__state.HasDirectPath);
    return GoesToWorkspace ? iterateToWorkspace(__state)
                           : iterate(__state, enPartialSum);
  }
  template <bool sync = true, typename T>
  __asc_api __aicore__ bool Iterate(bool enPartialSum,
                                    const Local<T> &localCmatrix) {
    __ASC_START(Iterate);
    Operand Into = operand(localCmatrix, "localCmatrix");
    return iterate(__state, enPartialSum, &Into);
  }

  template <bool sync = true, bool doPad = false>
  __asc_api __aicore__ void
  GetTensorC(const Local<DstT> &c, uint8_t enAtomic = 0,
             bool enSequentialWrite = false, uint32_t height = 0,
             uint32_t width = 0, uint32_t srcGap = 0, uint32_t dstGap = 0) {
    __ASC_WHEN_BUILT(static_assert(!doPad, "'doPad' is not emulated"));
    __ASC_START(GetTensorC);
    if (!GoesToWorkspace)
      return getTile(__state, delivery(c, enAtomic, enSequentialWrite),
                     Waiting::Now);
    copyToClient(operand(c, "c"), fetchTile(__state), c.__view.Bytes);
    awaitCopy();
  }
  template <bool sync = true>
  __asc_api __aicore__ void GetTensorC(const Global<DstT> &gm,
                                       uint8_t enAtomic = 0,
                                       bool enSequentialWrite = false) {
    __ASC_START(GetTensorC);
    getTile(__state, delivery(gm, enAtomic, enSequentialWrite),
            sync ? Waiting::Now : Waiting::Never);
  }
  template <bool sync = true>
  __asc_api __aicore__ void
  GetTensorC(const Global<DstT> &gm, const Local<DstT> &co2Local,
             uint8_t enAtomic = 0, bool enSequentialWrite = false) {
    GetTensorC(gm, enAtomic, enSequentialWrite);
    copyToClient(operand(co2Local, "co2Local"), operand(gm, "gm"),
                 co2Local.__view.Bytes);
    awaitCopy();
  }
  /// The next tile in the workspace.
  template <bool sync = true>
  __asc_api __aicore__ Global<DstT> GetTensorC(uint8_t enAtomic = 0,
                                               bool enSequentialWrite = false) {
    __ASC_START(GetTensorC);
    return tensorAt(fetchTile(__state));
  }
  __asc_api __aicore__ void AsyncGetTensorC(const Local<DstT> &c) {
    __ASC_START(AsyncGetTensorC);
    copyToClient(operand(c, "c"), fetchTile(__state), c.__view.Bytes);
  }
  __asc_api __aicore__ void WaitGetTensorC() {
    __ASC_START(WaitGetTensorC);
    awaitCopy();
  }
  template <bool isTurnOnDebug = true>
  __ASC_NOT_EMULATED("the vendor has only reserved it")
  __aicore__ MatrixOffset GetOffsetC();

  // All tiles

  template <bool sync = true>
  __asc_api __aicore__ void
  IterateAll(const Global<DstT> &c, uint8_t enAtomic = 0,
             bool enSequentialWrite = false, bool waitIterateAll = false,
             bool fakeMsg = false) {
    __ASC_START(IterateAll);
    iterateAll(__state, delivery(c, enAtomic, enSequentialWrite),
               waiting(sync, waitIterateAll), fakeMsg);
  }
  template <bool sync = true>
  __asc_api __aicore__ void
  IterateAll(const Local<DstT> &c, uint8_t enAtomic = 0,
             bool enSequentialWrite = false, bool waitIterateAll = false,
             bool fakeMsg = false) {
    __ASC_START(IterateAll);
    iterateAll(__state, delivery(c, enAtomic, enSequentialWrite),
               waiting(sync, waitIterateAll), fakeMsg);
  }
  __asc_api __aicore__ void WaitIterateAll() {
    __ASC_START(WaitIterateAll);
    awaitAnswer(__state, __state.Result.Home);
  }

  // Batches

  /// For the cube core's object, the two counts are `enPartialSum` and
  /// `enAtomic`.
  template <bool sync = true, bool waitIterateBatch = false, typename Tensor>
  __asc_api __aicore__ void
  IterateBatch(const Tensor &c, uint32_t batchA, uint32_t batchB,
               bool enSequentialWrite, uint32_t matrixStrideA = 0,
               uint32_t matrixStrideB = 0, uint32_t matrixStrideC = 0,
               bool enPartialSum = false, uint8_t enAtomic = 0) {
    __ASC_START(IterateBatch);
    BatchRequest Batch{
        1, batchA, batchB, matrixStrideA, matrixStrideB, enPartialSum};
    if constexpr (!IsClient) {
      enAtomic = batchB;
      Batch = {1,
               uint32_t(__state.BatchA),
               uint32_t(__state.BatchB),
               matrixStrideA,
               matrixStrideB,
               batchA != 0};
    }
    iterateBatch(__state, delivery(c, enAtomic, enSequentialWrite), Batch,
                 waiting(sync, waitIterateBatch));
  }
  template <bool sync = true, bool waitIterateBatch = false>
  __asc_api __aicore__ void
  IterateNBatch(uint32_t batchLoop, uint32_t batchA, uint32_t batchB,
                bool enSequentialWrite, uint32_t matrixStrideA = 0,
                uint32_t matrixStrideB = 0, uint32_t matrixStrideC = 0,
                bool enPartialSum = false, uint8_t enAtomic = 0) {
    __ASC_START(IterateNBatch);
    iterateBatch(
        __state, {{}, 0, enAtomic, enSequentialWrite},
        {batchLoop, batchA, batchB, matrixStrideA, matrixStrideB, enPartialSum},
        waiting(sync, true));
  }
  __asc_api __aicore__ void WaitIterateBatch() {
    __ASC_START(WaitIterateBatch);
    awaitAnswer(__state);
  }
  template <bool sync = true>
  __asc_api __aicore__ Global<DstT>
  GetBatchTensorC(uint32_t batchA, uint32_t batchB,
                  bool enSequentialWrite = false) {
    __ASC_START(GetBatchTensorC);
    return tensorAt(fetchBatch(__state, batchA > batchB ? batchA : batchB,
                               enSequentialWrite));
  }
  template <bool sync = true>
  __asc_api __aicore__ void GetBatchTensorC(const Local<DstT> &c,
                                            uint32_t batchA, uint32_t batchB,
                                            bool enSequentialWrite = false) {
    __ASC_START(GetBatchTensorC);
    copyBatchToClient(__state, operand(c, "c"),
                      batchA > batchB ? batchA : batchB, enSequentialWrite);
  }
  template <bool sync = true, typename... Arguments>
  __asc_api __aicore__ auto GetBatchC(const Arguments &...arguments) {
    return GetBatchTensorC<sync>(arguments...);
  }

  Multiplier __state;

private:
  __asc_api __aicore__ static Global<DstT> tensorAt(const Operand &Start) {
    Global<DstT> Tensor;
    Tensor.SetGlobalBuffer((__gm__ DstT *)Start.Address);
    return Tensor;
  }

  /// The last Iterate has sent all tiles to the workspace.
  bool GoesToWorkspace = false;
  uint64_t UserStruct[16];
};

/// Lives from a registration to the end of its scope.
class Registration {
public:
  /// Each object may be followed by its tiling.
  template <typename... Arguments>
  __asc_api __aicore__ Registration(AscendC::TPipe *,
                                    __gm__ const void *Workspace,
                                    Arguments &&...Given) {
    initEach(Given...);
    issue("REGIST_MATMUL_OBJ", Pipe::Scalar);
    Multiplier *Objects[] = {stateOf(Given)...};
    registerObjects(Objects, sizeof...(Given), (uint64_t)Workspace);
    Runs = Objects[0]->Runs;
#ifndef ASCENDC_CUBE_ONLY
    usesMemory<Space::Unified>();
#endif
  }
  __asc_api __aicore__ ~Registration() {
    issue("REGIST_MATMUL_OBJ", Pipe::Scalar);
    endService();
  }
  Registration(const Registration &) = delete;
  Registration &operator=(const Registration &) = delete;

  /// Whether the running core has no part in the rest of the function.
  __asc_api __aicore__ bool leaves() const {
    return Runs != Role::DualMaster &&
           runsOn(CoreKind::Cube) != (Runs == Role::Direct);
  }

private:
  template <typename T>
  static constexpr bool IsObject = std::is_class_v<std::remove_reference_t<T>>;

  template <typename T>
  __asc_api __aicore__ static Multiplier *stateOf(T &Argument) {
    if constexpr (IsObject<T>)
      return &Argument.__state;
    return nullptr;
  }

  template <typename Last> __asc_api __aicore__ static void initEach(Last &) {
    usesMemory<Space::Level0C>();
  }
  template <typename First, typename Next, typename... Rest>
  __asc_api __aicore__ static void initEach(First &Object, Next &Tiling,
                                            Rest &...Others) {
    if constexpr (IsObject<First> && std::is_same_v<std::decay_t<Next>, void *>)
      Object.Init(static_cast<const TCubeTiling *>(Tiling));
    else if constexpr (IsObject<First> && !IsObject<Next>)
      Object.Init(Tiling);
    initEach(Tiling, Others...);
  }

  Role Runs;
};

} // namespace asc::emu::library

#undef __ASC_START

namespace AscendC {

#define __ASC_MATMUL_PARAMETERS                                                \
  class A_TYPE, class B_TYPE, class C_TYPE,                                    \
      class BIAS_TYPE = C_TYPE, const auto &MM_CFG = CFG_NORM,                 \
            class MM_CB = MatmulCallBackFunc<>,                                \
            template <const auto &, typename...>                               \
            class MATMUL_POLICY = Impl::Detail::MatmulPolicy
#define __ASC_MATMUL_ARGUMENTS                                                 \
  A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY

/// Computes on the cube core that calls it.
template <__ASC_MATMUL_PARAMETERS>
class MatmulImpl
    : public asc::emu::library::MatmulObject<false, __ASC_MATMUL_ARGUMENTS> {};

/// Is called on a vector core, and has the cube core compute.
template <__ASC_MATMUL_PARAMETERS>
class MatmulClient
    : public asc::emu::library::MatmulObject<true, __ASC_MATMUL_ARGUMENTS> {};

template <__ASC_MATMUL_PARAMETERS>
#if defined(ASCENDC_CUBE_ONLY) || __ASC_CHIP(SharesCore)
using Matmul = MatmulImpl<__ASC_MATMUL_ARGUMENTS>;
#else
using Matmul = MatmulClient<__ASC_MATMUL_ARGUMENTS>;
#endif

#undef __ASC_MATMUL_PARAMETERS
#undef __ASC_MATMUL_ARGUMENTS

} // namespace AscendC

#define __ASC_REGISTER_AS(name, ...)                                           \
  ::asc::emu::library::Registration name(__VA_ARGS__);                         \
  if (name.leaves())                                                           \
    return;
#define __ASC_REGISTER_ON(line, ...)                                           \
  __ASC_REGISTER_AS(__asc_registration_##line, __VA_ARGS__)
#define __ASC_REGISTER(line, ...) __ASC_REGISTER_ON(line, __VA_ARGS__)

// Kernels use these with and without a semicolon.
#define REGIST_MATMUL_OBJ(...) __ASC_REGISTER(__LINE__, __VA_ARGS__)
#define REGIST_MATMUL_OBJ_STATIC REGIST_MATMUL_OBJ
#define REGIST_CUBE_OBJ REGIST_MATMUL_OBJ

#endif // ASC_HEADERS_ADV_API_MATMUL_CLASS_H
