//===- Sort.td - Sorting tensors ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorSortHeader
    : Header<"basic_api/kernel_operator_proposal_intf.h", "Sorting tensors",
             ["asc/emu/forms/tensor/Proposals.h"]>;

defvar SortedRuns = Param<"int32_t", "repeatTime", "The number of runs of 32.">;
defvar SortedRunsInRange = InRange<["repeatTime"], 0, 255>;
defvar SortedDst = LocalOut<"dst", "The entries.">;
defvar MergeShape = Param<"const MrgSort4Info &", "params", "The lists' lengths.">;
class MergedLists<string name>
    : Param<"const MrgSortSrcList<T> &", name, "Four lists, each 8-byte aligned.">;

let DeclaredIn = TensorSortHeader, Namespace = "AscendC" in {

let TemplateParams = ["typename T"], Types = TensorFloats in {

foreach form = [["GetSortLen", "elemCount"], ["GetSortOffset", "elemOffset"]] in
def form[0] : Intrinsic<form[0], [Param<"uint32_t", form[1], "A number of entries.">]> {
  let Summary = "The elements of type `T` that so many sorted entries take.";
  let Returns = "uint32_t";
  let Emulation = "elementsOfEntries<T>";
}

def Concat : Intrinsic<"Concat", [
    Result<"LocalTensor<T>", "concat", "What to give to `Sort`.">,
    Param<"const LocalTensor<T> &", "src", "The scores.">,
    Param<"const LocalTensor<T> &", "tmp", "Not used.">,
    Param<"int32_t", "repeatTime", "The number of runs of 16.">]> {
  let Summary = "Prepares scores for `Sort`. These chips need nothing done, so "
                "`concat` becomes a view of `src`.";
  let Constraints = [SortedRunsInRange];
  let Emulation = "assignTensor";
  let Arguments = ["concat", "src"];
}

let OnCore = VectorCore, OnPipe = PipeV, Details = SortedEntries in {

def Sort32 : Intrinsic<"Sort32", [SortedDst, LocalIn<"src0", "The scores.">,
    TensorSource<"src1", "The indices.", "uint32_t">, SortedRuns]> {
  let Summary = "Pairs scores with indices, and sorts each run of 32.";
  let Constraints = [AlignedTo<["dst", "src0", "src1"], 32>, SortedRunsInRange];
  let Extents = [ByteExtent<["dst"], "repeatTime", 256>,
                 ByteExtent<["src1"], "repeatTime", 128>];
  let Emulation = "sortRuns";
  let Arguments = ["FormatOf<T>", "dst", "src0", "src1", "repeatTime"];
}

def Sort : Intrinsic<"Sort", [SortedDst, LocalIn<"concat", "The scores.">,
    TensorSource<"index", "The indices.", "uint32_t">,
    Param<"const LocalTensor<T> &", "tmp",
          "For a full sort of several runs, scratch as large as `dst`.">,
    SortedRuns]> {
  let Summary = "Pairs scores with indices, and sorts each run of 32, or with "
                "`isFullSort` all of them.";
  let TemplateParams = ["typename T", "bool isFullSort"];
  let Constraints = [AlignedTo<["dst", "concat", "index"], 32>, SortedRunsInRange];
  let Extents = [ByteExtent<["dst"], "repeatTime", 256>,
                 ByteExtent<["index"], "repeatTime", 128>];
  let Emulation = "tensorSort<isFullSort>";
}

def Extract : Intrinsic<"Extract", [LocalOut<"dstValue", "The scores.">,
    TensorTarget<"dstIndex", "The indices.", "uint32_t">,
    LocalIn<"sorted", "The entries.">, SortedRuns]> {
  let Summary = "Separates entries into scores and indices. On dav-2201 it "
                "clears every bit of the core's mask.";
  let Constraints = [AlignedTo<["dstValue", "dstIndex", "sorted"], 32>,
                     SortedRunsInRange];
  let Extents = [ByteExtent<["sorted"], "repeatTime", 256>,
                 ByteExtent<["dstIndex"], "repeatTime", 128>];
  let Emulation = "tensorExtract";
}

let Summary = "Merges up to four sorted lists.", Overlap = Disjoint in {
  def MrgSort : Intrinsic<"MrgSort", [SortedDst, MergedLists<"src">, MergeShape]> {
    let Constraints = [AlignedTo<["dst"], 32>,
                       OneOf<["params.validBit"], [3, 7, 15]>];
    let Emulation = "tensorMerge";
  }

  def MrgSortCounting : Intrinsic<"MrgSort", [SortedDst, MergedLists<"sortList">,
      Param<"const uint16_t *", "elementCountList", "The entries of each list.">,
      Param<"uint32_t *", "sortedNum",
            "With `isExhaustedSuspension`, which stops after the last entry of "
            "any list, receives how many were taken from each.">,
      Param<"uint16_t", "validBit", "A bit for each list that takes part.">,
      Param<"int32_t", "repeatTime", "The number of merges.">]> {
    let TemplateParams = ["typename T", "bool isExhaustedSuspension = false"];
    let Constraints = [AlignedTo<["dst"], 32>, OneOf<["validBit"], [3, 7, 15]>,
                       SortedRunsInRange];
    let Emulation = "tensorMerge<isExhaustedSuspension>";
  }
}

} // OnPipe = PipeV

} // TemplateParams

def GetMrgSortResult : Intrinsic<"GetMrgSortResult", !foreach(n, [1, 2, 3, 4],
    Result<"uint16_t", "mrgSortList" # n, "The entries taken from `src" # n # "`.">)> {
  let Summary = "Reads how many entries the last `MrgSort` took from each list.";
  let OnCore = VectorCore;
  let Emulation = "getMergedCounts";
}

} // DeclaredIn = TensorSortHeader
