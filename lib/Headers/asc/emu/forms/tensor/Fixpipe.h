//===- Fixpipe.h - Copies of tensors out of L0C -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_FIXPIPE_H
#define ASC_EMU_FORMS_TENSOR_FIXPIPE_H

#include "basic_api/kernel_struct_fixpipe.h"
#include "asc/emu/forms/tensor/Places.h"
#include "asc/emu/ops/cube/Fractals.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Does what every form of Fixpipe does before its copy. \p Scales has no name
/// if there is no such tensor.
template <typename To, typename From, typename Params>
void runFixpipe(const Ref<To> &Dst, const Ref<From> &Src, const Params &Given,
                const AscendC::FixpipeConfig &Config, const Operand &Scales,
                uint8_t Halves = 0, bool ToSecondCore = false) {
  constexpr bool IsGeneral = ThisChip.HasGeneralFixpipe;
  bool IsGlobal = Dst.Memory == Space::Global;
  bool IsUnified =
      !IsGlobal && (IsGeneral ? Config.isToUB : ThisChip.KeepsResultsInUB);
  if (IsUnified)
    requireIn<Space::Unified>(Dst);
  else if (!IsGlobal)
    requireIn<Space::Level1>(Dst);

  auto Layout = static_cast<ResultLayout>(Config.format);
  bool IsPlainLocal = !IsGeneral && !IsGlobal && !IsUnified;
  if (IsPlainLocal)
    Layout = ResultLayout::NZ;
  if (!IsGeneral && Layout == ResultLayout::ByColumn)
    fail(Fault::ArgumentRange, "%s cannot write a result by column",
         ThisChip.Name);
  if (Checked && IsPlainLocal && std::is_same_v<To, From>)
    report(Fault::ArgumentRange,
           "%s writes a result to L1 only with a conversion to a narrower type",
           ThisChip.Name);
  // Shipped kernels pass the size of a last tile as it is.
  if (uint64_t Bytes = bytesOf<To>(Layout == ResultLayout::ByRow ? Given.nSize
                                                                 : Given.mSize);
      Checked && !IsGlobal && Layout != ResultLayout::NZ &&
      Bytes % DataBlockBytes != 0)
    warn(
        Fault::ArgumentRange,
        "'%s' makes %lu bytes; on the chip it should fill whole 32-byte blocks",
        Layout == ResultLayout::ByRow ? "nSize" : "mSize", Bytes);

  setQuantization(Given.deqScalar);
  if (IsGeneral || IsGlobal || Scales.Name)
    barrier(Pipe::Fixpipe);
  copyResult(Dst, Src,
             {Given.nSize, Given.mSize, Given.dstStride, Given.srcStride,
              Given.unitFlag, static_cast<uint64_t>(Given.quantPre),
              Given.reluEn, Given.isChannelSplit && IsGlobal, Layout,
              !IsGeneral, Halves, ToSecondCore,
              Scales.Name ? &Scales : nullptr});
}

template <typename To, typename From>
void fixTensor(const Ref<To> &Dst, const Ref<From> &Src,
               const AscendC::FixpipeParamsV220 &Given,
               const AscendC::FixpipeConfig &Config,
               const Operand &Scales = {}) {
  if (Config.format == AscendC::CO2Layout::ROW_MAJOR)
    setResultBatch(Given.ndNum, Given.srcNdStride * ThisChip.FixpipeBatchRows,
                   Given.dstNdStride);
  runFixpipe(Dst, Src, Given, Config, Scales);
}

template <typename To, typename From, AscendC::CO2Layout Layout>
void fixTensor(const Ref<To> &Dst, const Ref<From> &Src,
               const AscendC::FixpipeParamsArch3510<Layout> &Given,
               const AscendC::FixpipeConfig &Config,
               const Operand &Scales = {}) {
  const auto &Batch = Given.params;
  if constexpr (Layout == AscendC::CO2Layout::ROW_MAJOR) {
    setResultBatch(Batch.ndNum, Batch.srcNdStride, Batch.dstNdStride);
  } else if constexpr (Layout == AscendC::CO2Layout::COLUMN_MAJOR) {
    setResultBatch(Batch.dnNum, Batch.srcNzMatrixStride,
                   Batch.dstDnMatrixStride);
    setResultRowStep(Batch.srcNzC0Stride);
  }
  runFixpipe(Dst, Src, Given, Config, Scales, Given.dualDstCtl,
             Given.subBlockId);
}

template <typename To, typename From, typename Element>
void fixBursts(const Ref<To> &Dst, const Ref<From> &Src,
               const AscendC::FixpipeParams<Element> &Given,
               const Operand &Scales = {}) {
  const AscendC::Nz2NdParams &Batch = Given.nz2ndParams;
  uint16_t Rows =
      Given.burstLen * DataBlockBytes / (FractalRows * sizeof(From));
  uint16_t Columns =
      Batch.nz2ndEn ? Batch.originalNSize : Given.cburstNum * FractalRows;
  uint16_t SrcStride =
      (Given.srcStride + (Rows + FractalRows - 1) / FractalRows) * FractalRows;
  uint32_t StripBlocks = Given.burstLen * sizeof(To) / sizeof(From);
  fixTensor(Dst, Src,
            AscendC::FixpipeParamsV220(
                Columns, Rows, SrcStride,
                Given.dstStride + (Batch.nz2ndEn ? 0 : StripBlocks),
                Given.reluEn, Given.quantParams.quantPre,
                Given.quantParams.deqScalar, Batch.ndNum, Batch.srcNdStride,
                Batch.dstNdStride, Given.unitFlag),
            Batch.nz2ndEn ? AscendC::CFG_ROW_MAJOR : AscendC::CFG_NZ, Scales);
}

template <typename To, typename From>
void copyTensorResult(const Ref<To> &Dst, const Ref<From> &Src,
                      const AscendC::DataCopyCO12DstParams &Given) {
  if (Dst.Memory != Space::Global)
    requireIn<Space::Level1>(Dst);
  ResultCopy Shape{Given.nSize,
                   Given.mSize,
                   Given.dstStride,
                   Given.srcStride,
                   Given.unitFlag,
                   static_cast<uint64_t>(Given.quantPre),
                   Given.reluPre,
                   Given.channelSplit,
                   resultLayout(Given.nz2ndEn),
                   /*StrideIsInBlocks=*/true};
  if constexpr (ThisChip.SharesCore) {
    Shape.Clips = Given.clipReluPre != 0;
    Shape.Combines = Given.eltWiseOp;
  }
  copyResult(Dst, Src, Shape);
}

/// Only the tensors' addresses count, so they may be empty.
template <typename T>
void configureFixpipeAt(const AscendC::LocalTensor<T> &Slopes,
                        const AscendC::LocalTensor<T> &Scales, bool Clears) {
  configureFixpipe(Slopes.GetPhyAddr() / 64, Scales.GetPhyAddr() / 128, Clears);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_FIXPIPE_H
