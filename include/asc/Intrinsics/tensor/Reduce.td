//===- Reduce.td - Reductions of tensors ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorReduceHeader
    : Header<"basic_api/kernel_operator_vec_reduce_intf.h",
             "Reductions of tensors", ["asc/emu/forms/tensor/Reduce.h"]>;

class ReductionOf<string which, string types> {
  string Text = "::asc::emu::tensorReduction<" # which # ", " # types # ">()";
}
class MaskedExtent<string type, string sets = "isSetMask"> {
  string Text = "::asc::emu::maskedRepeats<" # type # ", " # sets
                # ">(mask, repeatTime)";
}

defvar ReducedRepeats = Param<"int32_t", "repeatTime", "The number of repeats.">;
defvar ReducedSrcBlock =
    Param<"int32_t", "srcBlkStride", "Blocks from one block of `src` to the next.">;
defvar ReducedSrcRepeat =
    Param<"int32_t", "srcRepStride", "Blocks from one repeat of `src` to the next.">;
defvar ReducedDstRepeat =
    Param<"int32_t", "dstRepStride",
          "From one repeat's results to the next, in units of their size.">;
defvar ReducedStrides = [ReducedDstRepeat, ReducedSrcBlock, ReducedSrcRepeat];
defvar ReducedOrder =
    Defaulted<"ReduceOrder", "order", "ReduceOrder::ORDER_VALUE_INDEX",
              "What is stored of a greatest or least element. Beside it, its "
              "index has the same size; alone, 32 bits.">;
defvar ReducedLimits = [
    AlignedTo<["src"], 32>, InRange<["repeatTime"], 0, 255>,
    InRange<["dstRepStride", "srcBlkStride", "srcRepStride"], 0, 65535>];

/// A reduction of groups or repeats, from elements of type \p from to `T`.
/// \p shape is the second argument of its emulation.
multiclass TensorReduction<string name, string which, string from, string shape,
                           list<Param> beforeMask, list<Param> afterMask,
                           list<Constraint> constraints = []> {
  let Constraints = ReducedLimits # constraints,
      Arguments = [ReductionOf<which, "T, " # from>.Text, shape,
                   MaskedExtent<from>.Text, "dst", "src", "dstRepStride",
                   "srcBlkStride", "srcRepStride"] in
  defm "" : MaskForms<name,
                      [TensorDst, TensorSource<"src", "The operand.", from>]
                      # beforeMask, afterMask, "int32_t">;
}

/// The reductions of each repeat, for one chip.
multiclass TensorRepeatReductions<list<string> searched, list<string> summed> {
  defvar after = [ReducedRepeats] # ReducedStrides;
  defvar ordered = "static_cast<Extremum>(order)";
  defvar aligned = " `dst` must be aligned to the size of a result.";

  let Summary = "Reduces each repeat." # aligned,
      Details = PairwiseSum # " A search finds the first such element. "
                # !cast<string>(SearchOrder),
      TemplateParams = ["ReduceType reduceType", "typename T", "typename U",
                        "bool isSetMask = true"],
      Does = FindsExtremum,
      Types = !listremove(!foreach(t, searched, t # "/" # t), summed) # summed in
  defm "" : TensorReduction<"ReduceRepeat", "reduceType", "U", ordered, [],
                            after # [ReducedOrder],
                            [InRange<["reduceType"], 0, 2>]>;

  foreach op = ["Max", "Min"] in
  let Summary = "An older name of `ReduceRepeat<ReduceType::" # !toupper(op) # ">`.",
      TemplateParams = MaskedTemplate, Types = searched, Does = FindsExtremum in
  defm op : TensorReduction<"WholeReduce" # op, "::AscendC::ReduceType::" # !toupper(op),
                            "T", ordered, [], after # [ReducedOrder]>;

  let Summary = "An older name of `ReduceRepeat<ReduceType::SUM>`.",
      TemplateParams = ["typename U", "bool isSetMask = true", "typename T = U"],
      Types = summed in {
    defm Sum : TensorReduction<"WholeReduceSum", "::AscendC::ReduceType::SUM", "U",
                               "Extremum::Value", [], after>;
    defm OldSum : TensorReduction<"RepeatReduceSum", "::AscendC::ReduceType::SUM", "U",
        "Extremum::Value", [ReducedRepeats],
        [UnusedStride<"int32_t", "dstBlkStride">, ReducedSrcBlock,
         ReducedDstRepeat, ReducedSrcRepeat]>;
  }
}

defvar ReducedWhole = [
    LocalOut<"dst", "The result. It must be aligned to its size.">, TensorSrc,
    LocalOut<"sharedTmpBuffer",
             "On dav-2201, room for the result of each repeat, and for its index "
             "in a search. It may be `src` or `dst`.">];
defvar ReducedWholeAligned = AlignedTo<["src", "sharedTmpBuffer"], 32>;
defvar WholeReductionDetails =
    "Scalar code waits for it wherever it does in the vendor's library: for a "
    "floating-point sum with a count, and on dav-2201 also for the other forms, "
    "except a sum of more repeats than a repeat has elements, and a search of "
    "one repeat with its index. Those other forms leave the core's mask as that "
    "of their last step. Without any element, nothing is stored.";

/// The mask forms of a reduction to one result.
multiclass TensorWholeReduction<string op, list<string> types, list<Param> last,
                                string index> {
  let TemplateParams = ["typename T"], Types = !listremove(types, CountOnlyTypes),
      Constraints = [ReducedWholeAligned, InRange<["repeatTime"], 0, 2147483647>,
                     InRange<["srcRepStride"], 0, 65535>],
      Does = MayOrder, Emulation = "tensorReduceAll",
      Arguments = [ReductionOf<"::AscendC::ReduceType::" # !toupper(op), "T">.Text, index,
                   MaskedExtent<"T", "true">.Text, "dst", "src",
                   "sharedTmpBuffer", "srcRepStride"] in
  defm "" : MaskForms<"Reduce" # op, ReducedWhole,
                      [ReducedRepeats, ReducedSrcRepeat] # last, "int32_t">;
}

/// The reductions to one result, for one chip.
multiclass TensorWholeReductions<list<string> searched, list<string> summed,
                                 string order> {
  defvar calIndex = Defaulted<"bool", "calIndex", "false",
      "Whether its index in `src` follows it, as an integer of the same size.">;
  foreach op = ["Max", "Min"] in
  let Summary = "Finds the first " # !if(!eq(op, "Max"), "greatest", "least")
                # " element. " # !cast<string>(SearchOrder), Details = WholeReductionDetails in {
    defm op : TensorWholeReduction<op, searched, [calIndex], "calIndex">;
    def op : Intrinsic<"Reduce" # op, ReducedWhole # [TensorCount, calIndex]> {
      let TemplateParams = ["typename T"];
      let Types = searched;
      let Constraints = [ReducedWholeAligned, CountIsNatural];
      let Extents = [Elements<["src"], "count">];
      let Does = MayOrder;
      let Emulation = "tensorSearch";
      let Arguments = [ReductionOf<"::AscendC::ReduceType::" # !toupper(op), "T">.Text,
                       "calIndex", "count", "dst", "src", "sharedTmpBuffer"];
    }
  }

  let Summary = "Adds up all elements.",
      Details = PairwiseSum # " " # !cast<string>(WholeReductionDetails) in
  defm Sum : TensorWholeReduction<"Sum", summed, [], "false">;

  def Sum : Intrinsic<"ReduceSum", [
      ReducedWhole[0], TensorSrc,
      Param<"const LocalTensor<T> &", "sharedTmpBuffer",
            "Only a chip that shares its core uses it, as the form with a mask does.">,
      TensorCount]> {
    let Summary = "Adds up all elements, and on a vector core leaves the sum in "
                  "the accumulator too.";
    let Details = PairwiseSum # " " # order # " " # !cast<string>(WholeReductionDetails);
    let TemplateParams = MaskedTemplate;
    let Types = summed;
    let Constraints = [AlignedTo<["src"], 32>, CountIsNatural];
    let Extents = [Elements<["src"], "count">];
    let Does = MayOrder;
    let Emulation = "tensorSum<isSetMask>";
  }
}

let DeclaredIn = TensorReduceHeader, Namespace = "AscendC",
    OnCore = VectorCore in {

defvar floatPairs = ["half/half", "float/float"];

let OnPipe = PipeV in {

let Emulation = "reduceGroups" in {
  defvar after = [ReducedRepeats] # ReducedStrides;
  let Details = PairwiseSum # " " # !cast<string>(SearchOrder) # " Where the mask selects "
                "nothing of a group, dav-2201 keeps the old result; in normal "
                "mode dav-3510 stores 0 for a sum, and an infinity that any "
                "element would beat for a search.",
      TemplateParams = ["ReduceType reduceType", "typename T", "typename U",
                        "bool isSetMask = true"],
      Types = floatPairs in {
    let Summary = "Reduces each block. `dst` must be aligned to eight elements." in
    defm ReduceDataBlock
        : TensorReduction<"ReduceDataBlock", "reduceType", "U", "Group::Block",
                          [], after, [InRange<["reduceType"], 0, 2>]>;

    let Summary = "Adds each even element and the next." in
    defm ReducePairElem
        : TensorReduction<"ReducePairElem", "reduceType", "U", "Group::Pair", [],
                          after, [OneOf<["reduceType"], [0]>,
                                  AlignedTo<["dst"], 32>]>;
  }

  let TemplateParams = MaskedTemplate, Types = TensorFloats in {
    foreach op = ["Sum", "Max", "Min"] in
    let Summary = "An older name of `ReduceDataBlock<ReduceType::" # !toupper(op)
                  # ">`." in
    defm BlockReduce # op
        : TensorReduction<"BlockReduce" # op, "::AscendC::ReduceType::" # !toupper(op), "T",
                          "Group::Block", [ReducedRepeats], ReducedStrides>;

    let Summary = "An older name of `ReducePairElem`." in
    defm PairReduceSum
        : TensorReduction<"PairReduceSum", "::AscendC::ReduceType::SUM", "T", "Group::Pair",
                          [ReducedRepeats], ReducedStrides,
                          [AlignedTo<["dst"], 32>]>;
  }
}

defvar searchable = TensorFloats # TensorShorts # TensorWords;

let Chips = [Dav2201] in {
  let Emulation = "reduceRepeats" in
  defm ReduceRepeat_2201 : TensorRepeatReductions<TensorFloats, floatPairs>;
  defm Reduce_2201 : TensorWholeReductions<TensorFloats, TensorFloats,
      "The sums of the repeats are added one after another.">;
}

let Chips = [Dav3510] in {
  let Emulation = "reduceRepeats" in
  defm ReduceRepeat_3510 : TensorRepeatReductions<searchable, floatPairs # [
      "int32_t/int16_t", "int32_t/int32_t", "uint32_t/uint16_t",
      "uint32_t/uint32_t"]>;
  defm Reduce_3510 : TensorWholeReductions<
      searchable # TensorLongs, TensorFloats # TensorWords # TensorLongs,
      "Up to four repeats are first added to one another.">;
}

} // OnPipe = PipeV

let TemplateParams = ["typename T"], Types = TensorFloats in {

foreach name = ["GetReduceRepeatSumSpr", "GetAccVal"] in
def name : Intrinsic<name> {
  let Summary = "The result of the last `ReduceSum` that took a count.";
  let Returns = "T";
  let Emulation = "accumulated<T>";
}

foreach name = ["GetReduceRepeatMaxMinSpr", "GetReduceMaxMinCount"] in
let Summary = "Reads the greatest or least element of all repeats of the last "
              "search.",
    Chips = [Dav2201], Does = ReadsExtremum, Emulation = "getExtremum" in {
  defvar value = Result<"T", "maxMinValue", "The element.">;
  def name : Intrinsic<name, [value]>;
  def name # WithIndex : Intrinsic<name, [value,
      Result<"T", "maxMinIndex", "The bits of its index, as an integer.">]>;
}

} // TemplateParams

def GetAccValBits : Intrinsic<"GetAccVal"> {
  let Summary = "The bits of the result of the last `ReduceSum` that took a "
                "count.";
  let Returns = "int64_t";
  let Emulation = "accumulator";
}

} // DeclaredIn = TensorReduceHeader
