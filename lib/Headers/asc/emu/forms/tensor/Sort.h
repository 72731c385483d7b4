//===- Sort.h - Sorting tensors ---------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tensor API's spellings of the operations in ops/vector/Sort.h.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_SORT_H
#define ASC_EMU_FORMS_TENSOR_SORT_H

#include "basic_api/kernel_struct_proposal.h"
#include "asc/emu/forms/tensor/Compute.h"
#include "asc/emu/ops/vector/Sort.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The elements of type \p T that \p Entries entries take.
template <typename T> uint32_t elementsOfEntries(uint32_t Entries) {
  return Entries *
         (ThisChip.SortsProposals ? ProposalFields : EntryBytes / sizeof(T));
}

template <bool IsWhole, typename T>
void tensorSort(Ref<T> Dst, Ref<T> Scores, const Operand &Indices,
                const AscendC::LocalTensor<T> &Scratch, uint64_t Runs) {
  if (!IsWhole || Runs <= 1)
    return sortRuns(FormatOf<T>, Dst, Scores, Indices, Runs);
  sortRuns(FormatOf<T>, Dst, Scores, Indices, 1, Runs * EntriesPerRepeat);
  clobber(operand(Scratch, "tmp"), Runs * EntriesPerRepeat * EntryBytes);
}

template <typename T>
void tensorExtract(Ref<T> Scores, const Operand &Indices, Ref<T> Entries,
                   uint64_t Runs) {
  splitEntries(FormatOf<T>, Scores, Indices, Entries, Runs * EntriesPerRepeat);
  // The vendor builds it on GatherMask.
  leaveMask(0, 0);
}

template <typename T>
void assignTensor(AscendC::LocalTensor<T> &To,
                  const AscendC::LocalTensor<T> &From) {
  To = From;
}

template <typename T>
void tensorMerge(Ref<T> Dst, const AscendC::MrgSortSrcList<T> &Sources,
                 const AscendC::MrgSort4Info &Shape) {
  auto List = [&](unsigned Index, const AscendC::LocalTensor<T> &Tensor,
                  const char *Name) -> SortedList {
    uint16_t Length = Shape.elementLengths[Index];
    // A list that takes no part may be a tensor without memory.
    if (!(Shape.validBit >> Index & 1) || Length == 0)
      return {};
    require(Length <= 4095, Length, "elementLengths", "at most 4095");
    return {operand(Tensor, Name), Length};
  };
  mergeLists(FormatOf<T>, Dst,
             {List(0, Sources.src1, "src1"), List(1, Sources.src2, "src2"),
              List(2, Sources.src3, "src3"), List(3, Sources.src4, "src4")},
             Shape.validBit, Shape.ifExhaustedSuspension, Shape.repeatTimes);
}

template <bool StopsEarly, typename T>
void tensorMerge(Ref<T> Dst, const AscendC::MrgSortSrcList<T> &Sources,
                 const uint16_t *Lengths, uint32_t *Taken, uint16_t Valid,
                 uint16_t Repeats) {
  AscendC::MrgSort4Info Shape;
  __builtin_memcpy(Shape.elementLengths,
                   read({operand(Lengths, "elementCountList"),
                         sizeof(Shape.elementLengths)}),
                   sizeof(Shape.elementLengths));
  tensorMerge(Dst, Sources, {Shape.elementLengths, StopsEarly, Valid, Repeats});
  if (StopsEarly)
    getMergedCounts(Taken);
}

inline void getMergedCounts(uint16_t &First, uint16_t &Second, uint16_t &Third,
                            uint16_t &Fourth) {
  First = mergedFrom(0);
  Second = mergedFrom(1);
  Third = mergedFrom(2);
  Fourth = mergedFrom(3);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_SORT_H
