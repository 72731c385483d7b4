//===- Sort.h - Sorting in UB -----------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sorted data is a list of 8-byte entries, each with a half or a float score
// in its low bytes and a 32-bit index in its high ones. Higher scores come
// first, a NaN before all, and equal scores keep their order.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_VECTOR_SORT_H
#define ASC_EMU_OPS_VECTOR_SORT_H

#include "asc/emu/ops/vector/Compute.h"

/// The lists that one merge takes.
inline constexpr uint8_t ASC_C_API_MRGSORT_ELEMENT_LEN = 4;

__ASC_BEGIN_EMULATION

namespace asc::emu {

inline constexpr unsigned EntryBytes = 8, EntriesPerRepeat = 32;

/// Makes entries of \p Runs runs of \p Length scores and indices, and sorts
/// each run.
void sortRuns(Format Score, const Operand &Dst, const Operand &Scores,
              const Operand &Indices, uint64_t Runs,
              uint64_t Length = EntriesPerRepeat);

/// Separates \p Count entries into scores and indices.
void splitEntries(Format Score, const Operand &Scores, const Operand &Indices,
                  const Operand &Entries, uint64_t Count);

/// A region proposal is eight numbers: two corners, a score, a label, and two
/// that mean nothing.
inline constexpr unsigned ProposalFields = 8, ProposalsPerRepeat = 16;
inline constexpr unsigned ScoreField = 4, LabelField = 5;

/// Copies \p Count numbers of \p Bytes bytes. Each stride counts such numbers.
void copyFields(unsigned Bytes, uint64_t Count, const Operand &Dst,
                unsigned DstStride, const Operand &Src, unsigned SrcStride);

/// Sorts each of \p Runs runs of \p Length proposals.
void sortProposals(Format Score, const Operand &Dst, const Operand &Src,
                   uint64_t Runs, uint64_t Length = ProposalsPerRepeat);

/// Elements to sort, and the indices that go with them.
struct SortedColumns {
  Operand Values;
  const Operand *Indices = nullptr;
};

/// Sorts \p Count numbers stably. Without indices in \p Src, those in \p Dst
/// are positions. \p AsEntries orders floats as sortRuns() does, not by their
/// bits, and takes the room of an entry for each value.
void sortElements(Format Of, unsigned IndexBytes, SortedColumns Dst,
                  SortedColumns Src, uint32_t Count, bool Descends,
                  bool AsEntries);

struct SortedList {
  Operand Start;
  uint16_t Length;
};

/// Merges the lists whose bits are set in \p Valid. Each repeat starts as many
/// entries after the last as they have together. If \p StopsEarly, it ends once
/// any list is used up. On a chip that sorts proposals, those are the entries.
void mergeLists(Format Score, const Operand &Dst, const SortedList (&Lists)[4],
                unsigned Valid, bool StopsEarly, uint64_t Repeats,
                bool Strict = Checked);

/// The entries that the last merge took from one of its lists.
uint16_t mergedFrom(unsigned List);

template <typename Count> void getMergedCounts(Count *Counts) {
  Count Values[4];
  for (unsigned List = 0; List != 4; ++List)
    Values[List] = mergedFrom(List);
  __builtin_memcpy(write({operand(Counts, "sorted_num"), sizeof(Values)}),
                   Values, sizeof(Values));
}

/// The C API's spelling. \p Pointers are four pointers to UB.
void mergeLists(Format Score, const Operand &Dst, const void *Pointers,
                uint64_t Repeats, uint16_t Length0, uint16_t Length1,
                uint16_t Length2, uint16_t Length3, bool StopsEarly,
                unsigned Valid, bool Strict = Checked);

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_VECTOR_SORT_H
