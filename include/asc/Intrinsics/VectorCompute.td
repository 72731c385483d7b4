//===- VectorCompute.td - Vector operations on UB -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def VectorComputeHeader
    : Header<"c_api/vector_compute/vector_compute.h", "Vector operations on UB",
             ["asc/emu/VectorCompute.h"]>;

defvar Count = Param<"uint32_t", "count", "The number of elements.">;
defvar Repeat = Param<"uint8_t", "repeat",
                      "The number of repeats, of eight 32-byte blocks each.">;

class BlockStride<string operand, string type = "uint8_t">
    : Param<type, operand # "_block_stride",
            "Blocks from one block of `" # operand # "` to the next.">;
class RepeatStride<string operand, string type = "uint8_t">
    : Param<type, operand # "_repeat_stride",
            "Blocks from one repeat of `" # operand # "` to the next.">;

/// The count, `_sync` and repeat forms of `dst = op(src0, src1)`.
multiclass VectorBinary<string op> {
  defvar names = ["dst", "src0", "src1"];
  defvar operands = [Out<UB, "dst", "The result.">,
                     In<UB, "src0", "The left operand.">,
                     In<UB, "src1", "The right operand.">];
  let Constraints = [AlignedTo<names, 32>], Emulation = "binary<" # op # ">" in {
    defm "" : WithSync<NAME, operands # [Count]>;
    def _repeat : Intrinsic<NAME, operands # [Repeat]
                                  # !foreach(n, names, BlockStride<n>)
                                  # !foreach(n, names, RepeatStride<n>)>;
  }
}

let DeclaredIn = VectorComputeHeader, Chips = [Dav2201], OnPipe = PipeV,
    OnCore = VectorCore in {

let Summary = "Adds element by element.",
    Types = ["int16_t", "half", "int32_t", "float"] in
defm asc_add : VectorBinary<"Add">;

} // DeclaredIn = VectorComputeHeader
