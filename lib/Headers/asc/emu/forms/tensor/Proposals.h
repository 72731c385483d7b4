//===- Proposals.h - Region proposals in tensors ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_PROPOSALS_H
#define ASC_EMU_FORMS_TENSOR_PROPOSALS_H

#include "asc/emu/forms/tensor/Sort.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T>
void fillProposals(Ref<T> Dst, const Operand &Src, uint64_t Runs,
                   unsigned Field, unsigned SrcStride = 1) {
  copyFields(sizeof(T), Runs * ProposalsPerRepeat,
             Dst.advanced(Field * sizeof(T)), ProposalFields, Src, SrcStride);
}

template <typename T>
void splitProposals(const Operand &Dst, Ref<T> Src, uint64_t Runs,
                    unsigned Field, unsigned DstStride = 1) {
  copyFields(sizeof(T), Runs * ProposalsPerRepeat, Dst, DstStride,
             Src.advanced(Field * sizeof(T)), ProposalFields);
}

/// An index is in a proposal's label. If that is a `half`, it has the upper 16
/// bits, and the lower ones are in this field.
inline constexpr unsigned LowIndexField = 1;

template <typename T>
void concatProposals(AscendC::LocalTensor<T> &Result, Ref<T> Scores,
                     const AscendC::LocalTensor<T> &Room, uint64_t Runs) {
  fillProposals(operand(Room, "tmp"), Scores, Runs, ScoreField);
  Result = Room;
}

template <bool IsWhole, typename T>
void sortIndexedProposals(Ref<T> Dst, Ref<T> Proposals,
                          const AscendC::LocalTensor<uint32_t> &Indices,
                          const AscendC::LocalTensor<T> &Scratch,
                          uint64_t Runs) {
  if (Indices.GetSize() != 0) {
    constexpr unsigned Parts = sizeof(uint32_t) / sizeof(T);
    Operand Start = operand(Indices, "index");
    runInstruction(Pipe::Vector, [&] {
      if (Parts == 2)
        fillProposals(Proposals, Start, Runs, LowIndexField, Parts);
      fillProposals(Proposals, Start.advanced(sizeof(uint32_t) - sizeof(T)),
                    Runs, LabelField, Parts);
    });
    barrier(Pipe::Vector);
  }
  uint64_t Count = Runs * ProposalsPerRepeat;
  bool Merges = IsWhole && Runs > 1;
  runInstruction(Pipe::Vector, [&] {
    sortProposals(FormatOf<T>, Dst, Proposals, Merges ? 1 : Runs,
                  Merges ? Count : ProposalsPerRepeat);
  });
  if (Merges) {
    // Kernels pass the proposals themselves as the scratch.
    barrier(Pipe::Vector);
    runInstruction(Pipe::Vector, [&] {
      clobber(operand(Scratch, "tmp"), Count * ProposalFields * sizeof(T));
    });
  }
}

template <typename T>
void extractProposals(Ref<T> Scores,
                      const AscendC::LocalTensor<uint32_t> &Indices,
                      Ref<T> Proposals, uint64_t Runs) {
  splitProposals(Scores, Proposals, Runs, ScoreField);
  if (Indices.GetSize() == 0)
    return;
  constexpr unsigned Parts = sizeof(uint32_t) / sizeof(T);
  Operand Start = operand(Indices, "dstIndex");
  if (Parts == 2)
    splitProposals(Start, Proposals, Runs, LowIndexField, Parts);
  splitProposals(Start.advanced(sizeof(uint32_t) - sizeof(T)), Proposals, Runs,
                 LabelField, Parts);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_PROPOSALS_H
