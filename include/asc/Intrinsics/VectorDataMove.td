//===- VectorDataMove.td - Copies to and from UB --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def VectorDataMoveHeader
    : Header<"c_api/vector_datamove/vector_datamove.h", "Copies to and from UB",
             ["asc/emu/DataMove.h"]>;

defvar CopySize = Param<"uint32_t", "size", "The number of bytes.">;

/// A copy of whole 32-byte blocks. `onChip` names the operands that are in UB.
multiclass BlockCopy<Space to, Space from, list<string> onChip> {
  defvar operands = [Out<to, "dst", "Where the data goes.", "void *">,
                     In<from, "src", "Where the data is.", "void *">];

  let Constraints = [AlignedTo<onChip, 32>, MultipleOf<["size"], 32>],
      Emulation = "copyBlocks" in
  defm "" : WithSync<NAME, operands # [CopySize]>;

  def _gaps : Intrinsic<NAME, operands # [
      Param<"uint16_t", "n_burst", "The number of bursts.">,
      Param<"uint16_t", "len_burst", "The 32-byte blocks in each burst.">,
      Param<"uint16_t", "src_gap", "The blocks skipped after a burst of `src`.">,
      Param<"uint16_t", "dst_gap", "The blocks skipped after a burst of `dst`.">
  ]> {
    let Chips = [Dav2201];
    let Constraints = [AlignedTo<onChip, 32>, InRange<["n_burst"], 1, 4095>,
                       InRange<["len_burst"], 1, 65535>];
    let Emulation = "copyBlocksWithGaps";
  }
}

let DeclaredIn = VectorDataMoveHeader, OnCore = VectorCore in {

let Summary = "Copies from GM to UB.", OnPipe = PipeMTE2 in
defm asc_copy_gm2ub : BlockCopy<UB, GM, ["dst"]>;

let Summary = "Copies from UB to GM.", OnPipe = PipeMTE3 in
defm asc_copy_ub2gm : BlockCopy<GM, UB, ["src"]>;

} // DeclaredIn = VectorDataMoveHeader
