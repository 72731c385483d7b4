//===- Broadcast.td - High-level broadcasts -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def LibraryBroadcastHeader
    : Header<"adv_api/broadcast.h", "High-level broadcasts",
             ["asc/emu/library/broadcast/Calls.h"]>;

let DeclaredIn = LibraryBroadcastHeader, Namespace = "AscendC",
    OnCore = VectorCore, OnPipe = PipeV in {

defvar shapes = [LibShape<"dstShape", "The extent of each axis of the result.">,
                 LibShape<"srcShape", "The same, but 1 where it is repeated.">];
foreach name = ["Broadcast", "BroadCast"] in
foreach chip = DefaultChips in
let Summary = "Repeats a row, a column or an element.", Chips = [chip],
    Details =
        "On dav-2201, a row that is repeated must be a multiple of 32 bytes.",
    Types = !if(!eq(chip, Dav2201), ["int8_t", "uint8_t", "int16_t", "uint16_t",
                                     "half",
                                     "bfloat16_t", "int32_t", "uint32_t",
                                     "float"], []<string>),
    TemplateParams = ["typename T", "int32_t dim", "int32_t axis",
                      "bool isReuseSource = false"],
    Constraints = [AlignedTo<["dstTensor", "srcTensor"], 32>,
                   InRange<["dim"], 1, 2>, InRange<["axis"], 0, 1>] in
defm Lib_ # name # _ # chip.Arch : LibForms<name, [LibDst, LibSrc] # shapes, [],
    "broadcastAxis",
    ["dim", "axis", "$", "dstTensor", "srcTensor", "dstShape", "srcShape"]>;

defvar planned = ["typename T", "int constRank = -1",
                  "uint32_t * constDstShape = nullptr",
                  "uint32_t * constSrcShape = nullptr"];
def LibBroadcastPlan : Intrinsic<"GetBroadcastTilingInfo",
    [Param<"uint32_t", "rank", "The number of axes.">] # shapes #
    [Param<"bool", "srcInnerPad", "Whether rows are padded.">,
     Result<"BroadcastTiling", "tiling", "For `Broadcast`.">]> {
  let Summary = "Prepares a broadcast of any rank.";
  let Chips = [Dav3510];
  let OnPipe = PipeS;
  let TemplateParams = planned;
  let Constraints = [InRange<["rank"], 1, 9>, OneOf<["srcInnerPad"], [0]>];
  let Emulation = "library::planBroadcast";
  let Arguments = ["rank", "dstShape", "srcShape", "tiling"];
}
def LibBroadcastPlanned : LibForm<"Broadcast", false, [LibDst, LibSrc] # shapes,
    [Param<"BroadcastTiling *", "tiling", "From `GetBroadcastTilingInfo`.">],
    "broadcastAsPlanned", ["dstTensor", "srcTensor", "tiling"]> {
  let Summary = "Repeats a tensor along each axis on which it has one element.";
  let Chips = [Dav3510];
  let Types = LibNumbers # ["complex32", "complex64"];
  let TemplateParams = planned # ["bool constSrcInnerPad = false"];
}

} // DeclaredIn = LibraryBroadcastHeader
