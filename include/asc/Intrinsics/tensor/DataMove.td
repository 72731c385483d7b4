//===- DataMove.td - Copies between tensors -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorDataMoveHeader
    : Header<"basic_api/kernel_operator_data_copy_intf.h",
             "Copies between tensors",
             ["asc/emu/forms/tensor/Fixpipe.h", "asc/emu/forms/tensor/Slices.h",
              "asc/emu/forms/tensor/VectorPath.h"]>;

/// The count and burst forms of DataCopy. `onChip` names the local operands.
multiclass TensorCopy<Param dst, Param src, list<string> onChip,
                      list<Constraint> places = [InMemory<onChip, [UB, L1]>]> {
  let Constraints = places # [AlignedTo<onChip, 32>],
      Extents = [WholeBlocks<["dst", "src"], "count">] in
  def "" : Intrinsic<"DataCopy", [dst, src,
      Param<"uint32_t", "count",
            "The number of elements, rounded down to whole 32-byte blocks.">]>;

  let Constraints = places # [AlignedTo<onChip, 32>,
                              InRange<["repeatParams.blockCount"], 0, 4095>],
      Extents = !foreach(n, ["dst", "src"], GappedBursts<
          n, "repeatParams.blockCount", "repeatParams.blockLen", 32,
          "repeatParams." # n # "Stride", 32>) in
  def Bursts : Intrinsic<"DataCopy", [dst, src,
      Param<"const DataCopyParams &", "repeatParams",
            "The bursts, and the gaps between them.">]>;
}

let DeclaredIn = TensorDataMoveHeader, Namespace = "AscendC",
    TemplateParams = ["typename T"], Emulation = "copyTensor",
    Details = "A copy to or from UB does nothing on a cube core, and one to or "
              "from L1 nothing on a vector core. A path that the chip lacks is "
              "reported when it runs." in {

defvar to = "Where the data goes.";
defvar from = "Where the data is.";

let Summary = "Copies from GM to UB or to L1.", OnPipe = PipeMTE2 in
defm DataCopyIn
    : TensorCopy<LocalOut<"dst", to>, GlobalIn<"src", from>, ["dst"]>;

let Summary = "Copies to GM from UB, or on dav-2201 from L1.",
    OnPipe = PipeMTE3 in
defm DataCopyOut
    : TensorCopy<GlobalOut<"dst", to>, LocalIn<"src", from>, ["src"]>;

let Summary = "Copies within UB, from L1 to BT or FB, or on dav-3510 between UB "
              "and L1.",
    Details = "The path decides the pipe: V within UB, MTE3 to L1, FIX to FB, "
              "and else MTE1. The core that lacks the source does nothing, and "
              "UB is that of the first vector core. In place of 32-byte "
              "blocks, lengths and `dstGap` count 128 bytes in FB, and 64 in "
              "the BT of dav-2201.",
    OnPipe = PipeV in
defm DataCopyLocal
    : TensorCopy<LocalOut<"dst", to>, LocalIn<"src", from>, ["dst", "src"],
                 [InMemory<["dst"], [UB, L1, BT, FB]>,
                  InMemory<["src"], [UB, L1]>]>;

} // DeclaredIn = TensorDataMoveHeader

//===----------------------------------------------------------------------===//
// Copies of any length
//===----------------------------------------------------------------------===//

class PaddedTensorBursts<string local, list<string> ifZero>
    : PaddedBurstsOf<local, "dataCopyParams.blockCount",
                     "dataCopyParams.blockLen",
                     "dataCopyParams." # local # "Stride", ifZero>;

/// `local` names the operand on the chip. On dav-3510 there is a `mode`.
multiclass PaddedTensorCopy<list<Param> operands, string local,
                            string bursts, list<Param> more = []> {
  defvar params = !listconcat(operands, [
      Param<"const " # bursts # " &", "dataCopyParams",
            "The bursts, whose length counts bytes. A gap counts bytes in GM "
            "and 32-byte blocks on the chip.">], more);
  defvar padding = !if(!empty(more), []<string>,
                       ["padParams.leftPadding", "padParams.rightPadding"]);
  let Constraints = [InMemory<[local], [UB, L1]>, AlignedTo<[local], 32>,
                     InRange<["dataCopyParams.blockCount"], 0, 4095>,
                     InRange<["dataCopyParams.blockLen"], 0, 0x1FFFFF>] in {
    let Chips = [Dav2201], TemplateParams = ["typename T"],
        Extents = [PaddedTensorBursts<local, padding>] in
    def _2201 : Intrinsic<"DataCopyPad", params>;

    let Chips = [Dav3510],
        Extents = [PaddedTensorBursts<local, padding # ["mode"]>],
        TemplateParams = ["typename T",
                          "PaddingMode mode = PaddingMode::Normal"],
        Arguments = !listconcat(!foreach(p, params, p.Name), ["mode"]) in
    def _3510 : Intrinsic<"DataCopyPad", params>;
  }
}

defvar TensorsIn = [LocalOut<"dst", "Where the data goes.">,
                    GlobalIn<"src", "Where the data is.">];
defvar TensorsOut = [GlobalOut<"dst", "Where the data goes.">,
                     LocalIn<"src", "Where the data is.">];
class TensorPadding<string type>
    : Param<"const " # type # " &", "padParams",
            "The padding, at most 32 bytes on each side. 64-bit elements can be "
            "padded only with 0.">;

let DeclaredIn = TensorDataMoveHeader, Namespace = "AscendC" in {

let Summary = "Copies bursts of any length from GM to UB, or on dav-3510 to "
              "L1, and pads each to whole 32-byte blocks.",
    Details = "With `isPad`, the call also does what SetPadValue does. That "
              "value is used if there is padding on either side, and on "
              "dav-3510 whenever `isPad` is set; otherwise the rest of a "
              "block repeats the burst's first element. "
              "`PaddingMode::Compact` packs the bursts and pads only the last.",
    OnPipe = PipeMTE2, Emulation = "copyTensorIn" in {
defm DataCopyPadIn
    : PaddedTensorCopy<TensorsIn, "dst", "DataCopyExtParams",
                       [TensorPadding<"DataCopyPadExtParams<$T>">]>;
defm DataCopyPadInShort
    : PaddedTensorCopy<TensorsIn, "dst", "DataCopyParams",
                       [TensorPadding<"DataCopyPadParams">]>;
}

let Summary = "Copies bursts of any length from UB to GM.",
    Details = "Each burst starts on a block of UB, unless "
              "`PaddingMode::Compact` says that they are packed.",
    OnPipe = PipeMTE3, Emulation = "copyTensorOut" in {
defm DataCopyPadOut
    : PaddedTensorCopy<TensorsOut, "src", "DataCopyExtParams">;
defm DataCopyPadOutShort
    : PaddedTensorCopy<TensorsOut, "src", "DataCopyParams">;
}

def SetPadValue
    : Intrinsic<"SetPadValue", [Param<"T", "paddingValue", "The value.">]> {
  let Summary = "Sets the value that DataCopyPad pads with.";
  let TemplateParams = ["typename T", "TPosition pos = TPosition::MAX"];
  let Emulation = "setPadValue";
}

defvar LoopedPath =
    Param<"DataCopyMVType", "type", "The direction of the copies.">;

let Chips = [Dav3510], Emulation = "setCopyLoops" in {
def SetLoopModePara : Intrinsic<"SetLoopModePara", [
    Param<"const LoopModeParams &", "loopParams",
          "The loops. Their strides in UB are multiples of 32.">, LoopedPath]> {
  let Summary = "Repeats every later copy between GM and UB in two loops.";
  let Constraints = [InRange<["loopParams.loop1Size", "loopParams.loop2Size"],
                             0, 0x1FFFFF>];
  let Arguments = ["type", "loopParams"];
}

let Summary = "Undoes SetLoopModePara." in
def ResetLoopModePara : Intrinsic<"ResetLoopModePara", [LoopedPath]>;
}

} // DeclaredIn = TensorDataMoveHeader

//===----------------------------------------------------------------------===//
// Slices and boxes
//===----------------------------------------------------------------------===//

class SliceCopy<list<Param> operands>
    : Intrinsic<"DataCopy", operands # [
        Param<"const SliceInfo *", "dstSliceInfo", "The slices of `dst`.">,
        Param<"const SliceInfo *", "srcSliceInfo", "The slices of `src`.">,
        Defaulted<"uint32_t", "dimValue", "1", "The number of dimensions.">]> {
  let Summary = "Copies a strided part of a tensor between GM and UB.";
  let Details = "The innermost dimension comes first. If its `shapeValue` is 0, "
                "the lengths are the tensor's shape. The source's slices decide "
                "how much is copied.";
  let TemplateParams = ["typename T"];
  let Constraints = [InRange<["dimValue"], 1, 8>];
  let Emulation = "copySlices";
  let Arguments = ["dst", "src", "dstSliceInfo", "srcSliceInfo", "dimValue",
                   "dst.__shape", "src.__shape"];
}

let DeclaredIn = TensorDataMoveHeader, Namespace = "AscendC" in {

let OnPipe = PipeMTE2 in
def DataCopySlicesIn : SliceCopy<TensorsIn>;
let OnPipe = PipeMTE3 in
def DataCopySlicesOut : SliceCopy<TensorsOut>;

let Chips = [Dav3510], OnCore = VectorCore, OnPipe = PipeMTE2 in {
def DataCopyBox : Intrinsic<"DataCopy", TensorsIn # [
    Param<"const NdDmaParams<$T, dim> &", "params",
          "The dimensions, and the value to pad with.">]> {
  let Summary = "Copies from GM to UB along up to five dimensions, each with "
                "its own strides and padding.";
  let TemplateParams = ["typename T", "uint8_t dim",
                        "const NdDmaConfig& config = kDefaultNdDmaConfig"];
  let Constraints = [InRange<["dim"], 1, 5>];
  let Emulation = "copyBox";
  let Arguments = ["dst", "src", "params", "config"];
}

def NdDmaDci : Intrinsic<"NdDmaDci"> {
  let Summary = "Empties the cache of the copy with several dimensions.";
  let Details = "Call it before such a copy reads bytes again that have changed.";
  let Emulation = "clearAxisCache";
}
}

} // DeclaredIn = TensorDataMoveHeader
