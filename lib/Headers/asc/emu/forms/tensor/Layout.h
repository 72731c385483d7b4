//===- Layout.h - Copies of tensors that change a layout --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_LAYOUT_H
#define ASC_EMU_FORMS_TENSOR_LAYOUT_H

#include "basic_api/kernel_struct_data_copy.h"
#include "basic_api/kernel_struct_layout.h"
#include "asc/emu/forms/tensor/DataMove.h"
#include "asc/emu/forms/tensor/Places.h"
#include "asc/emu/ops/cube/Level1.h"
#include "asc/emu/ops/sync/Server.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T>
void cutTensor(const Ref<T> &Dst, const Operand &Src,
               const AscendC::Nd2NzParams &Shape, bool Packs = false) {
  auto Copy = [&] {
    copyToBlocks(Dst, Src,
                 {Shape.nValue, Shape.dValue, Shape.srcDValue,
                  Shape.srcNdMatrixStride, false, Packs},
                 {Shape.ndNum, Shape.dstNzNStride, Shape.dstNzC0Stride,
                  Shape.dstNzMatrixStride});
  };
  if (runsOn(Dst.Memory == Space::Unified ? CoreKind::Vector : CoreKind::Cube))
    Copy();
  else if (Src.Memory == Space::Global && hasServer())
    askServer(Copy);
}

template <typename T>
void cutTensor(const Ref<T> &Dst, const Operand &Src,
               const AscendC::Dn2NzParams &Shape, bool Packs) {
  copyToBlocks(Dst, Src,
               {Shape.nValue, Shape.dValue, Shape.srcDValue,
                Shape.srcDnMatrixStride, true, Packs},
               {Shape.dnNum, Shape.dstNzNStride, Shape.dstNzC0Stride,
                Shape.dstNzMatrixStride});
}

/// The vector pipe rearranges the matrix in the rest of UB, and MTE3 then sends
/// that to L1, gaps and all.
template <typename T>
void cutTensorAcross(const Ref<T> &Dst, const Operand &Src,
                     const AscendC::Nd2NzParams &Shape) {
  uint64_t Blocks = roundUpToBlocks(Shape.dValue * sizeof(T)) / DataBlockBytes;
  uint64_t Span = (Blocks - 1) * Shape.dstNzC0Stride +
                  (Shape.nValue - uint64_t{1}) * Shape.dstNzNStride + 1;
  Buffer Rest = stackBuffer(Space::Unified);
  Ref<T> Scratch{{Rest.Begin, "the rest of UB", Space::Unified,
                  /*ViaTensor=*/true, Rest.End}};

  runInstruction(Pipe::Vector, [&] { cutTensor(Scratch, Src, Shape); });
  int Id = peekEvent({Pipe::Vector, Pipe::MTE3});
  setFlag(Pipe::Vector, Pipe::MTE3, Id);
  waitFlag(Pipe::Vector, Pipe::MTE3, Id);
  runInstruction(Pipe::MTE3, [&] {
    copyBlocks(inCubeCore(Dst), Scratch, Span * DataBlockBytes);
  });
}

template <typename T>
void joinTensor(const Ref<T> &Dst, const Operand &Src,
                const AscendC::Nz2NdParamsFull &Shape) {
  copyFromStrips(Dst, Src,
                 {Shape.ndNum, Shape.nValue, Shape.dValue,
                  Shape.srcNStride * 16, Shape.srcNdMatrixStride * 256,
                  Shape.dstDStride, Shape.dstNdMatrixStride},
                 sizeof(T));
}

inline void copyTensorToVectorCore(const Operand &Dst, const Operand &Src,
                                   bool IsSecond,
                                   const AscendC::DataCopyParams &Shape) {
  copyToVectorCore(Dst, Src, IsSecond, Shape.blockCount, Shape.blockLen,
                   Shape.srcGap, Shape.dstGap);
}

template <typename T>
void copyTensorToVectorCore(const Ref<T> &Dst, const Operand &Src,
                            bool IsSecond, uint32_t Count) {
  copyBlocks(inVectorCore(Dst, IsSecond), Src, bytesOf<T>(Count));
}

template <typename T>
void copyTensorBias(const Operand &Dst, const Ref<T> &Src,
                    const AscendC::DataCopyParams &Shape) {
  requireWholeBiasRows<T>(Shape.blockLen);
  copyBias(Dst, Src, Shape.blockCount, uint64_t{Shape.blockLen} * biasUnit(),
           Shape.srcGap, Shape.dstGap, FormatOf<T>);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_LAYOUT_H
