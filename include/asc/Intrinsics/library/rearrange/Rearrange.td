//===- Rearrange.td - TopK, padding and transposes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def LibraryRearrangeHeader
    : Header<"adv_api/rearrange.h", "TopK, padding and transposes",
             ["asc/emu/library/rearrange/Calls.h"]>;

defvar RearrangeWide = ["int16_t", "uint16_t", "half", "int32_t", "uint32_t",
                        "float"];

let DeclaredIn = LibraryRearrangeHeader, Namespace = "AscendC",
    OnCore = VectorCore, OnPipe = PipeV in {

foreach chip = DefaultChips in
let Chips = [chip] in {
  let Summary = "Takes the greatest or the least `k` elements of each row.",
      Details = "Equal elements keep their order, and a NaN comes first. The "
                "result is sorted, whatever `config.sorted` says.",
      Types = !if(chip.HasRegisters, LibNumbers, LibFloats),
      TemplateParams = ["typename T", "bool isInitIndex = false",
                        "bool isHasfinish = false", "bool isReuseSrc = false",
                        "TopKMode topkMode = TopKMode::TOPK_NORMAL",
                        LibConfig<"TopK", "defaultTopKConfig">.Param] in
  defm LibTopK # chip.Arch : LibForms<"TopK",
      [LocalOut<"dstValueLocal", "The elements.">,
       TensorTarget<"dstIndexLocal", "Their indices.", "int32_t">,
       LocalIn<"srcLocal", "The rows.">,
       LibOptional<"srcIndexLocal", "If `isInitIndex`, the indices.", "int32_t">,
       LibOptional<"finishLocal",
                   "If `isHasfinish`, the rows whose indices all become `n`.",
                   "bool">],
      [Param<"int32_t", "k", "How many to take.">, LibTiling<"TopkTiling">,
       LibStruct<"TopKInfo", "topKInfo", "The shape.">,
       Defaulted<"bool", "isLargest", "true", "Which end to take.">],
      "topK<isInitIndex, isHasfinish, topkMode>",
      ["$", "config", "topKInfo", "k", "isLargest", "dstValueLocal",
       "dstIndexLocal", "srcLocal", "&srcIndexLocal", "&finishLocal"]>;

  foreach name = ["Transpose", "ConfusionTranspose"] in
  let Summary = "Changes the order of a tensor's axes, and perhaps its layout.",
      Types = RearrangeWide # !if(chip.HasRegisters,
                                  ["int8_t", "uint8_t", "bfloat16_t"], []<string>),
      TemplateParams = ["typename T"] in
  defm Lib_ # name # chip.Arch : LibForms<name, [LibDst, LibSrc],
      [Param<"TransposeType", "transposeType", "Which change.">,
       LibTiling<"ConfusionTransposeTiling">], "transpose",
      ["$", "transposeType", "tiling", "dstTensor", "srcTensor"]>;
}

let Types = RearrangeWide, TemplateParams = ["typename T"] in {
  let Summary = "Pads each row towards the end of its last block." in
  defm LibPad : LibForms<"Pad",
      [LibDst, LibSrc, LibStruct<"PadParams", "padParams", "The padding.">],
      [LibTiling<"PadTiling">], "pad",
      ["$", "padParams", "tiling", "dstTensor", "srcTensor"]>;

  let Summary = "Drops the last elements of each row." in
  defm LibUnPad : LibForms<"UnPad",
      [LibDst, LibSrc, LibStruct<"UnPadParams", "unPadParams", "How many.">],
      [LibTiling<"UnPadTiling">], "unpad",
      ["unPadParams", "tiling", "dstTensor", "srcTensor"]>;
}

let Summary = "Converts between NCDHW and the layouts of convolutions.",
    Details = "In NCDHW, each plane of H by W is padded to 32 bytes.",
    Types = ["int16_t", "uint16_t", "half", "bfloat16_t"],
    TemplateParams = ["const TransDataConfig &config", "typename T",
                      "typename From", "typename To"] in
defm LibTransData : LibForms<"TransData", [LibDst, LibSrc],
    [LibStruct<"TransDataParams<From, To>", "params", "The two shapes.">],
    "transData<config>", ["$", "params", "dstTensor", "srcTensor"]>;

} // DeclaredIn = LibraryRearrangeHeader
