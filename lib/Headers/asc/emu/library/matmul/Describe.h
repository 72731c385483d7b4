//===- Describe.h - From Matmul's template arguments to values --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_MATMUL_DESCRIBE_H
#define ASC_EMU_LIBRARY_MATMUL_DESCRIBE_H

#include "adv_api/matmul_types.h"
#include "asc/emu/library/matmul/Matmul.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

template <class Type> constexpr Matrix matrixOf() {
  return {{},
          FormatOf<typename Type::T>,
          Type::format,
          Type::layout,
          memoryOf(Type::pos)};
}

template <class Type, typename = void> inline constexpr bool HasScales = false;
template <class Type>
inline constexpr bool
    HasScales<Type, std::void_t<decltype(Type::scaleFormat)>> = true;
template <class Type, typename = void> inline constexpr bool HasPlaces = false;
template <class Type>
inline constexpr bool
    HasPlaces<Type, std::void_t<decltype(Type::indexPosition)>> = true;

template <bool IsClient, class A, class B, class C, class Biases,
          const auto &Settings, class Hooks,
          template <const auto &, typename...> class Policy>
struct Describe {
  static constexpr MatmulConfig Config = AscendC::ToMatmulConfig(Settings);
  template <template <const auto &, typename...> class Known>
  static constexpr bool Follows =
      std::is_same_v<Policy<Settings, void, A, B, C, Biases>,
                     Known<Settings, void, A, B, C, Biases>>;

  // Here, a failure is traced to the line that declares the object.
  static_assert(ThisChip.HasMatmul || sizeof(typename A::T) == 0,
                "this chip has no Matmul; use LoadData and Mmad instead");
  __ASC_WHEN_BUILT(static_assert(
      Follows<AscendC::Impl::Detail::MatmulPolicy> ||
          Follows<AscendC::Impl::Detail::MatmulWithScalePolicy> ||
          Follows<AscendC::Impl::Detail::NBuffer33MatmulPolicy> ||
          Follows<AscendC::Impl::Detail::TrianUpperMatmulPolicy> ||
          Follows<AscendC::Impl::Detail::TrianLowerMatmulPolicy> ||
          Follows<AscendC::Impl::Detail::SplitMMatmulPolicy> ||
          Follows<AscendC::Impl::Detail::SplitNMatmulPolicy>,
      "a policy of the kernel's own is not emulated, since it replaces parts "
      "of the vendor's library"));
  __ASC_WHEN_BUILT(static_assert(!Config.intraBlockPartSum,
                                 "'intraBlockPartSum' is not emulated"));

  static void fill(Multiplier &Object) {
    using namespace AscendC::Impl::Detail;
    constexpr bool IsShared = A::ibShare && B::ibShare;
    Object.Runs = !IsClient                    ? Role::Direct
                  : Config.enableMixDualMaster ? Role::DualMaster
                  : IsShared                   ? Role::SharedClient
                                               : Role::Client;
    Object.Computes = Follows<TrianUpperMatmulPolicy> ? Coverage::UpperTriangle
                      : Follows<TrianLowerMatmulPolicy>
                          ? Coverage::LowerTriangle
                          : Coverage::Whole;
    Object.Halves = Follows<SplitNMatmulPolicy>               ? Split::Columns
                    : Follows<SplitMMatmulPolicy> || IsShared ? Split::Rows
                                                              : Split::None;
    Object.Order = Config.iterateOrder;
    Object.IsSparse = HasPlaces<B>;
    Object.SplitsChannels = Config.isEnableChannelSplit;
    Object.YieldsSlices = Config.isPartialOutput;
    Object.HasBiasForEachBatch = Config.isBiasBatch;
    Object.CopiesSeveralBlocks = Config.doMultiDataLoad || Config.doSpecialMDL;
    Object.UsesUnitFlag = Config.enUnitFlag;
    if (Config.enVecND2NZ)
      Object.ConvertedTiles = Config.enableUBReuse ? 2 : 4;
    Object.AppliesReLU = Config.enableRelu;
#if defined(ENABLE_CV_COMM_VIA_SSBUF) && ENABLE_CV_COMM_VIA_SSBUF
    Object.HasDirectPath = ThisChip.HasGeneralFixpipe;
#endif

    Object.Inputs[Left] = matrixOf<A>();
    Object.Inputs[Right] = matrixOf<B>();
    Object.Inputs[Bias] = matrixOf<Biases>();
    Object.Result = matrixOf<C>();
    Object.Inputs[Left].MayBeTransposed = A::isTrans;
    Object.Inputs[Right].MayBeTransposed = B::isTrans;
    if constexpr (HasScales<A> && HasScales<B>) {
      Object.IsScaled = true;
      Object.Inputs[LeftScales].Order = A::scaleFormat;
      Object.Inputs[RightScales].Order = B::scaleFormat;
    }

    if constexpr (!std::is_null_pointer_v<decltype(Hooks::CopyA1Ptr)>)
      Object.Calls.CopyIn[Left] = copyIn<Left, Hooks::CopyA1Ptr>;
    if constexpr (!std::is_null_pointer_v<decltype(Hooks::CopyB1Ptr)>)
      Object.Calls.CopyIn[Right] = copyIn<Right, Hooks::CopyB1Ptr>;
    if constexpr (!std::is_null_pointer_v<decltype(Hooks::DataCopyOutPtr)>)
      Object.Calls.CopyOut = copyOut;
  }

  static AscendC::LocalTensor<int8_t>
  bytesAt(AscendC::TPosition Position, uint32_t Address, uint32_t Bytes) {
    return AscendC::LocalTensor<int8_t>(LocalView{Position, Address, Bytes});
  }

  template <Input Which, auto Callback>
  __asc_api __aicore__ static void
  copyIn(const Multiplier &Object, uint32_t Address, uint32_t Bytes, int Row,
         int Column, int Rows, int Columns) {
    Callback(
        bytesAt(Which == Left ? AscendC::TPosition::A1 : AscendC::TPosition::B1,
                Address, Bytes),
        (__gm__ void *)Object.Inputs[Which].Start.Address, Row, Column, Rows,
        Columns, Object.UserInfo, Object.UserData);
  }

  __asc_api __aicore__ static void
  copyOut(const Multiplier &Object, uint64_t To, uint32_t Bytes,
          const AscendC::DataCopyOutParams &Shape) {
    Hooks::DataCopyOutPtr(
        (__gm__ void *)To,
        bytesAt(AscendC::TPosition::CO1, Object.Accumulator, Bytes), &Shape,
        Object.UserInfo, Object.UserData);
  }
};

inline TCubeTiling withConstants(const TCubeTiling *Given,
                                 const MatmulConfig &) {
  if (!Given)
    fail(Fault::ArgumentRange, "the tiling is null\nthat needs a configuration "
                               "from GetMatmulApiTiling, with all six sizes");
  return *Given;
}

/// \p Given, or else a tiling for one core, with the fields that are \p
/// Constants.
inline TCubeTiling withConstants(const TCubeTiling *Given,
                                 const MatmulApiStaticTiling &Constants) {
  TCubeTiling Tiling = Given || Constants.singleCoreM == -1
                           ? withConstants(Given, Constants.cfg)
                           : TCubeTiling();
  if (!Given) {
    Tiling.M = Constants.singleCoreM;
    Tiling.N = Constants.singleCoreN;
    Tiling.Ka = Tiling.Kb = Constants.singleCoreK;
    Tiling.isBias = Constants.cfg.enableSetBias;
  }
#define __ASC_TAKE(field)                                                      \
  Tiling.field = Constants.field == -1 ? Tiling.field : Constants.field;
  // clang-format off
  __ASC_TAKE(M) __ASC_TAKE(N) __ASC_TAKE(Ka) __ASC_TAKE(Kb)
  __ASC_TAKE(singleCoreM) __ASC_TAKE(singleCoreN) __ASC_TAKE(singleCoreK)
  __ASC_TAKE(baseM) __ASC_TAKE(baseN) __ASC_TAKE(baseK) __ASC_TAKE(depthA1)
  __ASC_TAKE(depthB1) __ASC_TAKE(stepM) __ASC_TAKE(stepN) __ASC_TAKE(stepKa)
  __ASC_TAKE(stepKb) __ASC_TAKE(isBias) __ASC_TAKE(iterateOrder)
  __ASC_TAKE(dbL0A) __ASC_TAKE(dbL0B) __ASC_TAKE(dbL0C)
  // clang-format on
#undef __ASC_TAKE
                              return Tiling;
}

template <typename T> Operand scalar(T Value) {
  Operand Bits{0, "the scalar", Space::Generic};
  __builtin_memcpy(&Bits.Address, &Value, sizeof(T));
  return Bits;
}

template <typename T>
Delivery delivery(const AscendC::GlobalTensor<T> &To, uint8_t Atomic,
                  bool IsSequential) {
  return {operand(To, "C"), 0, Atomic, IsSequential};
}

template <typename T>
Delivery delivery(const AscendC::LocalTensor<T> &To, uint8_t Atomic,
                  bool IsSequential) {
  return {operand(To, "C"), To.__view.Bytes, Atomic, IsSequential};
}

constexpr Waiting waiting(bool IsSynchronous, bool WillWait) {
  return IsSynchronous ? Waiting::Now
         : WillWait    ? Waiting::Later
                       : Waiting::Never;
}

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_MATMUL_DESCRIBE_H
