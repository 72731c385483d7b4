//===- Permute.td - Rearranging tensors -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorPermuteHeader
    : Header<"basic_api/kernel_operator_vec_gather_intf.h", "Rearranging tensors",
             ["asc/emu/forms/tensor/Permute.h"]>;

class ByteOffsets<string name>
    : TensorSource<name, "Offsets in bytes, one after another.", "uint32_t">;

/// The forms of Gather or Scatter. \p packed is the operand without offsets.
multiclass TensorIndexed<string name, list<string> types, string packed,
                         string offsets, string base, Param stride> {
  defvar operands = [TensorDst, TensorSrc, ByteOffsets<offsets>,
                     Param<"uint32_t", base, "Bytes to add to each offset.">];
  let TemplateParams = ["typename T"], Emulation = !tolower(name),
      Constraints = [AlignedTo<["dst", "src", offsets], 32>] in {
    def "" : Intrinsic<name, operands # [TensorUnsignedCount]> {
      let Types = types;
      let Extents = [Elements<[packed, offsets], "count">];
      let Emulation = "tensor" # name;
    }

    let Types = !listremove(types, TensorBytes),
        Arguments = ["sizeof(T)",
                     "::asc::emu::maskedRepeats<T, true>(mask, repeatTime)",
                     "dst", "src", offsets, base, stride.Name] in
    defm "" : MaskForms<name, operands, [TensorRepeats, stride]>;
  }
}

/// What both chips have, with one chip's element types.
multiclass TensorPermutations<list<string> movable, list<string> copyable,
                              list<string> inBlocks, list<string> inRows,
                              list<string> inImages> {
  let Summary = "Reads each element at an offset of its own, which must be a "
                "multiple of its size.",
      Details = "On dav-2201 a `count` must be less than 256 repeats, and leaves "
                "the core's mask as that of the last one." in
  defm Gather : TensorIndexed<"Gather", movable, "dst", "srcOffset", "srcBaseOffset",
      Param<"uint16_t", "dstRepStride", "Blocks from one repeat to the next.">>;

  let Summary = "Copies elements.",
      Details = "In counter mode the mask is the number of elements of each "
                "repeat, and `repeatTime` applies.",
      TemplateParams = MaskedTemplate, Types = copyable, Overlap = SameOrDisjoint,
      Constraints = [AlignedTo<["dst", "src"], 32>,
                     InRange<["repeatParams.dstRepeatSize",
                              "repeatParams.srcRepeatSize"], 0, 4095>],
      Emulation = "tensorCopy<isSetMask>" in
  defm Copy : MaskForms<"Copy", [TensorDst, TensorSrc],
                        [TensorRepeats, RepeatParams<"CopyRepeatParams">]>;

  defvar setsEveryBit = !cast<string>(IgnoresMask)
                        # " On dav-2201 it sets every bit of that mask.";
  let TemplateParams = ["typename T"] in {
    def Gatherb : Intrinsic<"Gatherb", [TensorDst, TensorSrc, ByteOffsets<"offset">,
        TensorRepeats, RepeatParams<"GatherRepeatParams">]> {
      let Summary = "Reads each block at an offset of its own, which must be a "
                    "multiple of 32.";
      let Details = "A block stride of 0 is taken as 1. " # setsEveryBit;
      let Types = inBlocks;
      let Constraints = [AlignedTo<["dst", "src", "offset"], 32>];
      let Extents = [ByteExtent<["offset"], "repeatTime", 32>];
      let Emulation = "tensorGatherBlocks";
    }

    def Brcb : Intrinsic<"Brcb", [
        TensorDst, LocalIn<"src", "Eight elements for each repeat.">,
        TensorRepeats, RepeatParams<"BrcbRepeatParams">]> {
      let Summary = "Fills each block of `dst` with the next element of `src`.";
      let Details = setsEveryBit;
      let Types = movable;
      let Constraints = [AlignedTo<["dst", "src"], 32>,
                         InRange<["repeatParams.dstBlkStride"], 1, 65535>];
      let Overlap = Disjoint;
      let Emulation = "tensorBroadcastToBlocks";
    }

    def TransposeImages : Intrinsic<"Transpose", [TensorDst, TensorSrc,
        TensorTarget<"sharedTmpBuffer",
                     "On dav-2201, room for `cSize + 2` tiles from NCHW, or "
                     "`2 * cSize + 1` from NHWC. A tile has 512 bytes, or 1024 "
                     "for 8-bit elements.", "uint8_t">,
        Param<"const TransposeParamsExt &", "transposeParams", "The shape.">]> {
      let Summary = "Converts images between NCHW and NHWC, or transposes a "
                    "matrix of 16 by 16 elements.";
      let Details = "A channel must fill whole blocks, with at most 4095 pixels.";
      let Types = inImages;
      let Constraints = [AlignedTo<["dst", "src"], 32>,
                         OneOf<["transposeParams.transposeType"], [0, 10, 11, 12]>];
      let Emulation = "tensorTranspose";
    }

    defvar shape = Param<"const TransDataTo5HDParams &", "nchwconvParams",
                         "The repeats, and for bytes the halves of the blocks.">;
    let Summary = "Transposes matrices of 16 rows, each in a block of its own. A "
                  "column fills half a block, a block or two blocks.",
        Details = LoneRepeatIsStrided # " " # !cast<string>(IgnoresMask), Types = inRows,
        Emulation = "tensorTransposeBlocks<T>" in {
      foreach form = [["Tensors", "const LocalTensor<T> *"],
                      ["Addresses", "const uint64_t *"]] in
      def TransDataTo5HD # form[0] : Intrinsic<"TransDataTo5HD", [
          Param<form[1], "dstList", "The 16 blocks of the result.">,
          Param<form[1], "srcList", "The 16 rows.">, shape]>;

      def TransDataTo5HDListed : Intrinsic<"TransDataTo5HD", [
          TensorSource<"dst", "The addresses of the result's 16 blocks.", "uint64_t">,
          TensorSource<"src", "The addresses of the 16 rows.", "uint64_t">, shape]> {
        let Constraints = [AlignedTo<["dst", "src"], 32>];
      }
    }
  }
}

let DeclaredIn = TensorPermuteHeader, Namespace = "AscendC", OnCore = VectorCore,
    OnPipe = PipeV in {

defvar anySize = TensorMedium # TensorBytes # TensorLongs;
defvar formats = !listremove(ByteFormats, ["bool"]);
defvar transposable = TensorBytes # TensorShorts # TensorWords # TensorFloats;

let Chips = [Dav2201] in
defm Permute_2201 : TensorPermutations<TensorMedium, TensorMedium,
    ["uint16_t", "uint32_t"], transposable, transposable>;

let Chips = [Dav3510] in {

defm Permute_3510 : TensorPermutations<anySize, anySize # formats, anySize,
    transposable # ["bfloat16_t"],
    transposable # ["bfloat16_t", "int4x2_t", "complex32"] # formats>;

let Summary = "Writes each element at an offset of its own, which must be a "
              "multiple of its size.",
    Details = "Of elements with equal offsets the last is kept, whereas the chip "
              "may keep any." in
defm Scatter : TensorIndexed<"Scatter", anySize, "src", "dstOffset", "dstBaseAddr",
    Param<"uint8_t", "srcRepStride", "Blocks from one repeat to the next.">>;

let Summary = "Copies elements." in
def CopyCounted : TensorCounted<"Copy", [TensorDst, TensorSrc], anySize # formats,
                                "tensorCopy", MaskedTemplate>;

let TemplateParams = ["typename T"], Types = anySize, Overlap = Disjoint in {
  defvar outputs = [LocalOut<"dst0", "The first result.">,
                    LocalOut<"dst1", "The second result.">];
  defvar all = ["dst0", "dst1", "src0", "src1"];
  defvar pairs = outputs # [LocalIn<"src0", "The first source.">,
                            LocalIn<"src1", "The second source.">, TensorCount];
  let Constraints = [AlignedTo<all, 32>, CountIsNatural, MultipleOf<["count"], 2>],
      Extents = [Elements<all, "count">],
      Arguments = ["sizeof(T)"] # all # ["count"] in {
    let Summary = "Alternates the elements of two sources, into `dst0` and then "
                  "`dst1`.", Emulation = "interleave" in
    def Interleave : Intrinsic<"Interleave", pairs>;

    let Summary = "Puts the even elements of `src0` and then `src1` in `dst0`, "
                  "and the odd ones in `dst1`.", Emulation = "deinterleave" in
    def DeInterleave : Intrinsic<"DeInterleave", pairs>;
  }

  def DeInterleaveOne : Intrinsic<"DeInterleave", outputs # [TensorSrc,
      Param<"int32_t", "srcCount", "The elements of `src`.">]> {
    let Summary = "Puts the even elements in `dst0`, and the odd ones in `dst1`.";
    let Constraints = [AlignedTo<["dst0", "dst1", "src"], 32>,
                       InRange<["srcCount"], 0, 2147483647>,
                       MultipleOf<["srcCount"], 2>];
    let Extents = [Elements<["src"], "srcCount">];
    let Emulation = "deinterleave";
    let Arguments = ["sizeof(T)", "dst0", "dst1", "src", "srcCount"];
  }
}

} // Chips = [Dav3510]

let TemplateParams = ["typename T"] in {

def Transpose : Intrinsic<"Transpose", [TensorDst, TensorSrc]> {
  let Summary = "Transposes a matrix of 16 by 16 elements, also in place.";
  let Details = IgnoresMask;
  let Types = TensorShorts # ["half"];
  let Constraints = [AlignedTo<["dst", "src"], 32>];
  let Overlap = SameOrDisjoint;
  let Emulation = "transpose";
  let Arguments = ["sizeof(T)", "dst", "src"];
}

let Summary = "Makes each of `vRepeat` results the weighted sum of `hRepeat` "
              "repeats, whose blocks are gathered.",
    Details = "Each product and each sum is rounded. The scratch is not used.",
    Types = ["half"],
    Constraints = [AlignedTo<["dst", "src0", "src0Offset", "src1"], 32>,
                   InRange<["hRepeat", "vRepeat"], 1, 255>,
                   InRange<["vROffset"], 128, 65534>, MultipleOf<["vROffset"], 16>],
    Emulation = "tensorInterpolate",
    Arguments = ["dst", "src0", "src0Offset", "src1", "mask", "hRepeat",
                 "repeatMode", "dstBlkStride", "vROffset", "vRepeat"] in
defm BilinearInterpolation : MaskForms<"BilinearInterpolation",
    [TensorDst, LocalIn<"src0", "What the offsets count from.">,
     ByteOffsets<"src0Offset">, LocalIn<"src1", "The weights.">],
    [Param<"uint8_t", "hRepeat", "The terms of each sum.">,
     Param<"bool", "repeatMode", "Whether each block has a weight, not each repeat.">,
     Param<"uint16_t", "dstBlkStride", "Blocks from one block of `dst` to the next.">,
     Param<"uint16_t", "vROffset", "Elements from one result to the next.">,
     Param<"uint8_t", "vRepeat", "The number of results.">,
     Param<"const LocalTensor<uint8_t> &", "sharedTmpBuffer", "Scratch.">]>;

} // TemplateParams

let Summary = "Replaces each block by the block that would pad it.",
    Details = "The mask and the count choose only among the results.",
    Chips = [Dav2002], Types = TensorShorts # TensorWords # TensorFloats,
    Constraints = [AlignedTo<["dst", "src"], 32>, InRange<["padMode"], 0, 2>] in {
  defvar padded = [TensorDst, TensorSrc,
      Param<"uint8_t", "padMode",
            "0 repeats the nearest element, and 1 mirrors the block. 2 mirrors "
            "it without that element, and ends with a 0.">,
      Param<"bool", "padSide", "Whether it pads after the block, not before.">];
  let TemplateParams = ["typename T"], Emulation = "tensorPad" in
  def VectorPadding : Intrinsic<"VectorPadding", padded # [TensorUnsignedCount]>;
  let TemplateParams = MaskedTemplate, Emulation = "tensorPad<isSetMask>" in
  defm VectorPadding
      : MaskForms<"VectorPadding", padded, [TensorRepeats] # UnaryStrides>;
}

} // DeclaredIn = TensorPermuteHeader
