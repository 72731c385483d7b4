//===- VectorReduce.td - Reductions on UB ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

defvar PairwiseSum = "Neighbours are added, then neighbouring sums, and so on.";
defvar SaturatedSum = PairwiseSum # " A sum of finite halves stops at 65504.";
defvar SearchOrder = "A NaN wins, and +0 is greater than -0.";

/// The count, `_sync` and repeat forms of a reduction by \p op. \p shape is the
/// second argument of its emulation, and `dst_repeat_stride` counts \p unit.
multiclass VectorReduction<string name, string op, string shape, string unit> {
  defvar how = ["::asc::emu::reduction<" # op # ", $T>()", shape];
  defvar operands = [VectorDst, VectorSrc];
  let Constraints = [AlignedTo<["src"], 32>] in {
    let Details = CountUsesMask, Extents = [Elements<["src"], "count">],
        Arguments = how # ["ElementSelection::firstThroughMask(count)", "dst", "src"] in
    defm "" : WithSync<name, operands # [Count]>;

    let Details = RepeatUsesMask,
        Arguments = how # ["ElementSelection::repeats(repeat)", "dst", "src",
                           "dst_repeat_stride", "src_block_stride",
                           "src_repeat_stride"] in
    def _repeat : Intrinsic<name, operands # [Repeat,
        Param<"uint16_t", "dst_repeat_stride",
              "From one repeat's results to the next, in units of " # unit # ".">,
        BlockStride<"src", "uint16_t">, RepeatStride<"src", "uint16_t">]>;
  }
}

/// Everything that seeks the \p adjective element. \p op is Max or Min.
multiclass VectorSearches<string op, string adjective> {
  defvar suffix = !tolower(op);
  let OnPipe = PipeV in {
    let Summary = "Finds the " # adjective # " element of each block. "
                  # !cast<string>(SearchOrder) # " `dst` must be aligned to eight elements.",
        Emulation = "reduceGroups" in
    defm _blocks : VectorReduction<"asc_datablock_reduce_" # suffix, op,
                                   "Group::Block", "eight elements">;

    foreach form = [
        ["value_index", "ValueIndex", "it and then an index of the same size"],
        ["index_value", "IndexValue", "an index of the same size and then it"],
        ["only_value", "Value", "it"],
        ["only_index", "Index", "its 32-bit index"]] in
    let Summary = "Finds the first " # adjective # " element of each repeat, "
                  "and stores " # form[2] # ". " # !cast<string>(SearchOrder) # " `dst` must "
                  "be aligned to the size of a result.",
        Does = FindsExtremum, Emulation = "reduceRepeats" in
    defm _ # form[0]
        : VectorReduction<"asc_repeat_reduce_" # suffix # "_" # form[0], op,
                          "Extremum::" # form[1], "one result">;
  }

  def _result : Intrinsic<"asc_get_reduce_" # suffix # "_cnt", [
      Result<"$T", "val", "The element.">,
      Result<"uint32_t", "index", "Its index, as if the repeats were adjacent.">]> {
    let Summary = "Reads the " # adjective # " element of all repeats of the "
                  "last `asc_repeat_reduce_" # suffix # "`.";
    let Details = "The greatest and the least share one register. Scalar code "
                  "must wait for V first.";
    let Does = ReadsExtremum;
    let Emulation = "getExtremum";
  }
}

let DeclaredIn = VectorComputeHeader, Chips = [Dav2201],
    OnCore = VectorCore in {

let Types = ["half", "float"] in {

defm asc_reduce_max : VectorSearches<"Max", "greatest">;
defm asc_reduce_min : VectorSearches<"Min", "least">;

let OnPipe = PipeV in {
  let Summary = "Adds each even element and the next. `dst` must be 32-byte "
                "aligned.",
      Emulation = "reduceGroups" in
  defm asc_pair_reduce_sum
      : VectorReduction<"asc_pair_reduce_sum", "Add", "Group::Pair", "128 bytes">;

  let Summary = "Adds up each block. " # !cast<string>(SaturatedSum) # " `dst` must be aligned "
                "to eight elements.",
      Emulation = "reduceGroups" in
  defm asc_datablock_reduce_sum
      : VectorReduction<"asc_datablock_reduce_sum", "SaturatingSum<$T>",
                        "Group::Block", "eight elements">;

  let Summary = "Adds up each repeat. " # !cast<string>(SaturatedSum),
      Emulation = "reduceRepeats" in
  defm asc_repeat_reduce_sum
      : VectorReduction<"asc_repeat_reduce_sum", "SaturatingSum<$T>",
                        "Extremum::Value", "one element">;
}

} // Types

def asc_get_acc_val : Intrinsic<"asc_get_acc_val"> {
  let Summary = "Reads the bits of the core's accumulator.";
  let Details = "It starts as 0. Only the form of `AscendC::ReduceSum` that "
                "takes a count sets it.";
  let Returns = "int64_t";
  let Emulation = "accumulator";
}

} // DeclaredIn = VectorComputeHeader
