//===- TensorDataMove.td - Copies between tensors -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorDataMoveHeader
    : Header<"basic_api/kernel_operator_data_copy_intf.h",
             "Copies between tensors", ["asc/emu/TensorDataMove.h"]>;

/// The count and burst forms of DataCopy. `onChip` names the local operands.
multiclass TensorCopy<Param dst, Param src, list<string> onChip> {
  let Constraints = [AlignedTo<onChip, 32>],
      Extents = [WholeBlocks<["dst", "src"], "count">] in
  def "" : Intrinsic<"DataCopy", [dst, src,
      Param<"uint32_t", "count",
            "The number of elements, rounded down to whole 32-byte blocks.">]>;

  let Constraints = [AlignedTo<onChip, 32>,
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
              "from L1 nothing on a vector core. Any other path is reported "
              "when it runs, since a tensor's memory is known only then." in {

defvar to = "Where the data goes.";
defvar from = "Where the data is.";

let Summary = "Copies from GM to UB or to L1.", OnPipe = PipeMTE2 in
defm DataCopyIn
    : TensorCopy<LocalOut<"dst", to>, GlobalIn<"src", from>, ["dst"]>;

let Summary = "Copies to GM from UB, or on dav-2201 from L1.",
    OnPipe = PipeMTE3 in
defm DataCopyOut
    : TensorCopy<GlobalOut<"dst", to>, LocalIn<"src", from>, ["src"]>;

let Summary = "Copies within UB.", OnPipe = PipeV in
defm DataCopyLocal
    : TensorCopy<LocalOut<"dst", to>, LocalIn<"src", from>, ["dst", "src"]>;

} // DeclaredIn = TensorDataMoveHeader
