//===- Proposals.td - Sorting on chips that have region proposals ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

defvar ProposalDetails =
    "A proposal is eight elements: x1, y1, x2, y2, the score, the label, and two "
    "that mean nothing. Greater scores come first, and equal ones keep their order.";
defvar ProposalRuns = Param<"int32_t", "repeatTime", "The number of runs of 16.">;
defvar ProposalField = Param<"int32_t", "modeNumber",
                             "The field, from 0 for x1 to 5 for the label.">;

let DeclaredIn = TensorSortHeader, Namespace = "AscendC", OnCore = VectorCore,
    OnPipe = PipeV, TemplateParams = ["typename T"], Types = TensorFloats,
    Details = ProposalDetails, Chips = [Dav2002] in {

defvar aligned = [AlignedTo<["dst", "src"], 32>, SortedRunsInRange];

let Constraints = aligned # [InRange<["modeNumber"], 0, 5>] in {
  let Summary = "Puts each element into one field of a proposal.",
      Emulation = "fillProposals" in
  def ProposalConcat : Intrinsic<"ProposalConcat", [
      LocalOut<"dst", "The proposals.">, TensorSrc, ProposalRuns, ProposalField]>;

  let Summary = "Takes one field out of each proposal.",
      Emulation = "splitProposals" in
  def ProposalExtract : Intrinsic<"ProposalExtract", [
      TensorDst, LocalIn<"src", "The proposals.">, ProposalRuns, ProposalField]>;
}

def RpSort16 : Intrinsic<"RpSort16", [TensorDst, TensorSrc, ProposalRuns]> {
  let Summary = "Sorts each run of 16 proposals.";
  let Constraints = aligned;
  let Emulation = "sortProposals";
  let Arguments = ["FormatOf<T>", "dst", "src", "repeatTime"];
}

def MrgSort4 : Intrinsic<"MrgSort4", [
    TensorDst,
    Param<"const MrgSortSrcList<T> &", "src",
          "Four lists, each aligned to the size of a proposal.">, MergeShape]> {
  let Summary = "Merges up to four sorted lists of proposals.";
  let Constraints = [AlignedTo<["dst"], 16>, OneOf<["params.validBit"], [3, 7, 15]>];
  let Overlap = Disjoint;
  let Emulation = "tensorMerge";
}

// The portable functions, whose entries are proposals here.

def ConcatProposals : Intrinsic<"Concat", [
    Result<"LocalTensor<T>", "concat", "Becomes a view of `tmp`.">,
    LocalIn<"src", "The scores.">,
    Param<"const LocalTensor<T> &", "tmp", "Room for a proposal for each score.">,
    ProposalRuns]> {
  let Summary = "Makes proposals of scores, for `Sort`.";
  let Constraints = [AlignedTo<["src"], 32>, SortedRunsInRange];
  let Emulation = "concatProposals";
}

def SortProposals : Intrinsic<"Sort", [
    LocalOut<"dst", "The sorted proposals.">,
    InOut<NoSpace, "concat", "The proposals, which are given their indices.",
          "const LocalTensor<T> &">,
    Param<"const LocalTensor<uint32_t> &", "index", "The indices. It may be empty.">,
    Param<"const LocalTensor<T> &", "tmp",
          "For a full sort of several runs, scratch as large as `dst`.">,
    ProposalRuns]> {
  let Summary = "Sorts each run of 16 proposals, or with `isFullSort` all of them.";
  let TemplateParams = ["typename T", "bool isFullSort"];
  let Constraints = [AlignedTo<["dst", "concat"], 32>, SortedRunsInRange];
  let Emulation = "sortIndexedProposals<isFullSort>";
}

def ExtractProposals : Intrinsic<"Extract", [
    LocalOut<"dstValue", "The scores.">,
    Param<"const LocalTensor<uint32_t> &", "dstIndex", "The indices. It may be empty.">,
    LocalIn<"sorted", "The proposals.">, ProposalRuns]> {
  let Summary = "Separates proposals into scores and indices.";
  let Constraints = [AlignedTo<["dstValue", "sorted"], 32>, SortedRunsInRange];
  let Emulation = "extractProposals";
}

} // DeclaredIn = TensorSortHeader
