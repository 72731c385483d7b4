//===- VectorDataMove.td - Copies to and from UB --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def VectorDataMoveHeader
    : Header<"c_api/vector_datamove/vector_datamove.h", "Copies to and from UB",
             ["asc/emu/forms/c/DataMove.h", "asc/emu/core/Types.h",
              "c_api/utils/enum.h"]>;

defvar CopyTypes8 = ["int8_t", "uint8_t"];
defvar CopyTypes16 = ["int16_t", "uint16_t", "half", "bfloat16_t"];
defvar CopyTypes32 = ["int32_t", "uint32_t", "float"];
defvar CopyTypes64 = ["int64_t", "uint64_t", "double"];
defvar CopyTypesFP8 = ["fp8_e8m0_t", "fp8_e5m2_t", "fp8_e4m3fn_t"];
/// The 8-bit floats that copies of any length take, on dav-3510.
defvar AlignedCopyFloats8 = ["hifloat8_t", "fp8_e5m2_t", "fp8_e4m3fn_t"];
defvar CopyTypes = CopyTypes8 # CopyTypes16 # CopyTypes32;

/// The largest values of the registers' 21-bit and 40-bit fields.
defvar CopyMax21 = 0x1FFFFF;
defvar CopyMax40 = 0xFFFFFFFFFF;

class CopyOperands<Space to, Space from, string type> {
  list<Param> List = [Out<to, "dst", "Where the data goes.", type>,
                      In<from, "src", "Where the data is.", type>];
}
class BurstBytes<string type>
    : Param<type, "len_burst", "The bytes in each burst.">;
class BurstStride<string type, string operand>
    : Param<type, operand # "_stride",
            "The bytes from the start of one burst of `" # operand #
            "` to the start of the next.">;
class BurstGap<string type, string operand, string unit>
    : Param<type, operand # "_gap",
            "The " # unit # " skipped after a burst of `" # operand # "`.">;

defvar CopySize = Param<"uint32_t", "size", "The number of bytes.">;
defvar BurstCount = Param<"uint16_t", "n_burst", "The number of bursts.">;
defvar BurstCountRange = InRange<["n_burst"], 1, 4095>;
defvar BurstRanges = [BurstCountRange, InRange<["len_burst"], 1, CopyMax21>];
defvar BurstPadding = [
  Param<"uint8_t", "left_padding_num", "The elements before each burst in UB.">,
  Param<"uint8_t", "right_padding_num", "The elements after each burst in UB.">
];

//===----------------------------------------------------------------------===//
// Untyped copies
//===----------------------------------------------------------------------===//

/// A copy of whole 32-byte blocks. `onChip` names the operands that are in UB.
multiclass BlockCopy<Space to, Space from, list<string> onChip,
                     list<Chip> chips, string emulation = "copyBlocks"> {
  defvar operands = CopyOperands<to, from, "void *">.List;

  let Constraints = [AlignedTo<onChip, 32>, MultipleOf<["size"], 32>],
      Extents = [Bytes<["dst", "src"], "size">], Chips = chips,
      Emulation = emulation in
  defm "" : WithSync<NAME, operands # [CopySize]>;

  def _gaps : Intrinsic<NAME, operands # [
      BurstCount,
      Param<"uint16_t", "len_burst", "The 32-byte blocks in each burst.">,
      BurstGap<"uint16_t", "src", "blocks">,
      BurstGap<"uint16_t", "dst", "blocks">]> {
    let Chips = chips;
    let Constraints = [AlignedTo<onChip, 32>, BurstCountRange,
                       InRange<["len_burst"], 1, 65535>];
    let Extents = !foreach(n, ["dst", "src"],
        GappedBursts<n, "n_burst", "len_burst", 32, n # "_gap", 32>);
    let Emulation = emulation # "WithGaps";
  }
}

/// The same by size on dav-3510, whose instruction counts bytes.
multiclass ByteCopy<string name, Space to, Space from, string onChip,
                    string emulation> {
  let Details = "Version 9.1.0 of the vendor's toolkit keeps only the low 16 "
                "bits of `size`, which the emulator does not imitate. For 64 "
                "KiB or more, use `" # name # "_align`.",
      Chips = [Dav3510],
      Constraints = [AlignedTo<[onChip], 32>, MultipleOf<["size"], 32>],
      Extents = [Bytes<["dst", "src"], "size">],
      Emulation = emulation, Arguments = ["dst", "src", "1", "size"] in
  defm "" : WithSync<name, CopyOperands<to, from, "void *">.List # [CopySize]>;
}

let DeclaredIn = VectorDataMoveHeader, OnCore = VectorCore in {

let Summary = "Copies from GM to UB.", OnPipe = PipeMTE2 in {
defm asc_copy_gm2ub : BlockCopy<UB, GM, ["dst"], [Dav2201]>;
defm asc_copy_gm2ub_bytes
    : ByteCopy<"asc_copy_gm2ub", UB, GM, "dst", "loadStrided<uint8_t>">;

def asc_copy_gm2ub_strides
    : Intrinsic<"asc_copy_gm2ub", CopyOperands<UB, GM, "void *">.List # [
        BurstCount, BurstBytes<"uint16_t">, BurstStride<"uint16_t", "src">,
        BurstStride<"uint16_t", "dst">]> {
  let Details = "The same call counts blocks and gaps on dav-2201. "
                "`dst_stride` is a multiple of 32, or equals `len_burst` to "
                "pack the bursts. The rest of a last block is filled with the "
                "first byte of its burst.";
  let Chips = [Dav3510];
  let Constraints = [AlignedTo<["dst"], 32>, BurstCountRange,
                     InRange<["len_burst"], 1, 65535>];
  let Emulation = "loadStrided<uint8_t>";
  let Arguments = ["dst", "src", "n_burst", "len_burst", "0", "0", "false",
                   "src_stride", "dst_stride"];
}
}

let Summary = "Copies from UB to GM.", OnPipe = PipeMTE3 in {
defm asc_copy_ub2gm : BlockCopy<GM, UB, ["src"], [Dav2201]>;
defm asc_copy_ub2gm_bytes
    : ByteCopy<"asc_copy_ub2gm", GM, UB, "src", "storeStrided">;

def asc_copy_ub2gm_strides
    : Intrinsic<"asc_copy_ub2gm", CopyOperands<GM, UB, "void *">.List # [
        BurstCount, BurstBytes<"uint16_t">, BurstStride<"uint16_t", "dst">,
        BurstStride<"uint16_t", "src">]> {
  let Details = "The same call counts blocks and gaps on dav-2201, and takes "
                "the source's first. `src_stride` is a multiple of 32, or "
                "equals `len_burst`.";
  let Chips = [Dav3510];
  let Constraints = [AlignedTo<["src"], 32>, BurstCountRange,
                     InRange<["len_burst"], 1, 65535>];
  let Emulation = "storeStrided";
}
}

let Summary = "Copies within UB.", OnPipe = PipeV in
defm asc_copy_ub2ub : BlockCopy<UB, UB, ["dst", "src"], DefaultChips>;

let Summary = "Copies from UB to the L1 of the block's cube core.",
    OnPipe = PipeMTE3 in
defm asc_copy_ub2l1
    : BlockCopy<L1, UB, ["dst", "src"], [Dav3510], "copyToCubeCore">;

} // DeclaredIn = VectorDataMoveHeader

//===----------------------------------------------------------------------===//
// Copies of any length
//===----------------------------------------------------------------------===//

class CachePolicy<string type>
    : Param<type, "l2_cache_mode", "A cache policy, which changes no result.">;

defvar PaddedOperands = CopyOperands<UB, GM, "$T *">.List;
defvar TrimmedOperands = CopyOperands<GM, UB, "$T *">.List;

/// Each side has at most one block of padding, which is `perBlock` elements.
class PaddedBursts<list<Param> rest, list<string> types, int perBlock,
                   list<Constraint> more = []>
    : Intrinsic<"asc_copy_gm2ub_align", PaddedOperands #
                [BurstCount, BurstBytes<"uint32_t">] # BurstPadding # rest> {
  let Types = types;
  let Constraints = !listconcat(
      [AlignedTo<["dst"], 32>], BurstRanges,
      [InRange<["left_padding_num", "right_padding_num"], 0, perBlock>], more);
}

class PaddedStrides<string policy, list<string> types, int perBlock>
    : PaddedBursts<[
        Param<"bool", "enable_constant_pad",
              "Whether to pad with the value of `asc_set_copy_pad_val`, and "
              "not with the first element of the burst.">,
        CachePolicy<policy>, BurstStride<"uint64_t", "src">,
        BurstStride<"uint32_t", "dst">], types, perBlock> {
  let Details = "`dst_stride` is a multiple of 32, or else packs the bursts, "
                "so that only the last block of all is filled. It is then the "
                "length of a padded burst, or `len_burst`, with which several "
                "bursts lose their padding.";
  let Chips = [Dav3510];
  let Emulation = "loadStrided<$T>";
  let Arguments = ["dst", "src", "n_burst", "len_burst", "left_padding_num",
                   "right_padding_num", "enable_constant_pad", "src_stride",
                   "dst_stride"];
}

multiclass PaddedCopy<list<string> types, int perBlock,
                      list<string> newer = []> {
  def _gaps : PaddedBursts<[BurstGap<"uint32_t", "src", "bytes">,
                            BurstGap<"uint32_t", "dst", "blocks">],
                           types, perBlock> {
    let Details = "Pads with the value of `asc_set_copy_pad_val` if either "
                  "count is not 0, and else with the first element of the "
                  "burst. The vendor's page gives `src_gap` in blocks, but the "
                  "instruction is that of `DataCopyPad`, which counts bytes.";
    let Chips = [Dav2201];
    let Extents = [PaddedBurstsOf<"dst", "n_burst", "len_burst", "dst_gap",
                                  ["left_padding_num", "right_padding_num"]>];
    let Emulation = "loadWithGaps<$T>";
  }
  def _strides : PaddedStrides<"asc_load_l2_cache_mode", types # newer,
                               perBlock>;
  let Deprecated = "pass an asc_load_l2_cache_mode" in
  def _strides_old : PaddedStrides<"uint8_t", types # newer, perBlock>;
}

class TrimmedStrides<string policy>
    : Intrinsic<"asc_copy_ub2gm_align", TrimmedOperands # [
        BurstCount, BurstBytes<"uint32_t">, CachePolicy<policy>,
        BurstStride<"uint64_t", "dst">, BurstStride<"uint32_t", "src">]> {
  let Details = "`src_stride` is a multiple of 32, or equals `len_burst`.";
  let Types = CopyTypes # AlignedCopyFloats8;
  let Chips = [Dav3510];
  let Constraints = !listconcat([AlignedTo<["src"], 32>], BurstRanges);
  let Emulation = "storeStrided";
  let Arguments = ["dst", "src", "n_burst", "len_burst", "dst_stride",
                   "src_stride"];
}

let DeclaredIn = VectorDataMoveHeader, OnCore = VectorCore in {

let Summary = "Copies any number of bytes from any address in GM to UB, and "
              "pads them to whole 32-byte blocks.",
    OnPipe = PipeMTE2 in {
let Details = "Pads with the first element. The vendor's page for dav-3510 "
              "asks for whole blocks, but the instruction does not.",
    Constraints = [AlignedTo<["dst"], 32>], Emulation = "loadStrided<$T>",
    Extents = [Bytes<["dst"], "size">],
    Arguments = ["dst", "src", "1", "size"] in {
let Types = CopyTypes in
defm asc_copy_gm2ub_align
    : WithSync<"asc_copy_gm2ub_align", PaddedOperands # [CopySize]>;
let Types = AlignedCopyFloats8, Chips = [Dav3510] in
defm asc_copy_gm2ub_align_f8
    : WithSync<"asc_copy_gm2ub_align", PaddedOperands # [CopySize]>;
}

defm asc_copy_gm2ub_align_b8 : PaddedCopy<CopyTypes8, 32, AlignedCopyFloats8>;
defm asc_copy_gm2ub_align_b16 : PaddedCopy<CopyTypes16, 16>;
defm asc_copy_gm2ub_align_b32 : PaddedCopy<CopyTypes32, 8>;
}

let Summary = "Copies any number of bytes from UB to any address in GM.",
    OnPipe = PipeMTE3 in {
let Constraints = [AlignedTo<["src"], 32>], Emulation = "storeStrided",
    Extents = [Bytes<["src"], "size">],
    Arguments = ["dst", "src", "1", "size"] in {
let Types = CopyTypes in
defm asc_copy_ub2gm_align
    : WithSync<"asc_copy_ub2gm_align", TrimmedOperands # [CopySize]>;
let Types = AlignedCopyFloats8, Chips = [Dav3510] in
defm asc_copy_ub2gm_align_f8
    : WithSync<"asc_copy_ub2gm_align", TrimmedOperands # [CopySize]>;
let Types = CopyTypes64, Chips = [Dav2201] in
defm asc_copy_ub2gm_align_b64
    : WithSync<"asc_copy_ub2gm_align", TrimmedOperands # [CopySize]>;
}

def asc_copy_ub2gm_align_gaps
    : Intrinsic<"asc_copy_ub2gm_align", TrimmedOperands #
                [BurstCount, BurstBytes<"uint32_t">] # BurstPadding #
                [BurstGap<"uint32_t", "src", "blocks">,
                 BurstGap<"uint32_t", "dst", "bytes">]> {
  let Details = "Each burst starts on a block of UB. The vendor's page gives "
                "`dst_gap` in blocks, but the instruction is that of "
                "`DataCopyPad`, which counts bytes. It does not say what "
                "padding does here, so counts other than 0 are refused.";
  let Types = CopyTypes # CopyTypes64;
  let Chips = [Dav2201];
  let Constraints = !listconcat([AlignedTo<["src"], 32>], BurstRanges);
  let Extents = [PaddedBurstsOf<"src", "n_burst", "len_burst", "src_gap">];
  let Emulation = "storeWithGaps";
}

def asc_copy_ub2gm_align_strides : TrimmedStrides<"asc_store_l2_cache_mode">;
let Deprecated = "pass an asc_store_l2_cache_mode" in
def asc_copy_ub2gm_align_strides_old : TrimmedStrides<"uint8_t">;
}

} // DeclaredIn = VectorDataMoveHeader

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

/// The loops around the copies of one direction. `inUB` is "src" or "dst".
multiclass CopyLoops<string path, string direction, string inUB,
                     string countType> {
  defvar inGM = !if(!eq(inUB, "src"), "dst", "src");

  def _loop_size : Intrinsic<NAME # "_loop_size", [
      Param<countType, "loop1_size", "The iterations of the inner loop.">,
      Param<countType, "loop2_size", "The iterations of the outer loop.">]> {
    let Summary = "Repeats every later copy " # path # " in two nested loops.";
    let Details = "Both counts are 1 when a kernel starts, and stay as set "
                  "until they are set again. With a count of 0 nothing is "
                  "copied.";
    let Constraints = [InRange<["loop1_size", "loop2_size"], 0, CopyMax21>];
    let Emulation = "setCopyLoopCounts";
    let Arguments = [direction, "loop1_size", "loop2_size"];
  }

  foreach level = [1, 2] in {
    defvar loop = "loop" # level;
    defvar stride = " bytes from the start of one iteration to the next.";
    def _ # loop # _stride : Intrinsic<NAME # "_" # loop # "_stride", [
        Param<"uint64_t", loop # "_src_stride", "The source's" # stride>,
        Param<"uint64_t", loop # "_dst_stride", "The destination's" # stride>
    ]> {
      let Summary = "Sets the strides of the " #
                    !if(!eq(level, 1), "inner", "outer") #
                    " loop around copies " # path # ".";
      let Constraints = [
        InRange<[loop # "_" # inGM # "_stride"], 0, CopyMax40>,
        InRange<[loop # "_" # inUB # "_stride"], 0, CopyMax21>,
        MultipleOf<[loop # "_" # inUB # "_stride"], 32>];
      let Emulation = "setCopyLoopStrides";
      let Arguments = [direction,
                       !if(!eq(level, 1), "CopyLoop::Inner", "CopyLoop::Outer"),
                       loop # "_src_stride", loop # "_dst_stride"];
    }
  }
}

let DeclaredIn = VectorDataMoveHeader, OnCore = VectorCore in {

def asc_set_copy_pad_val : Intrinsic<"asc_set_copy_pad_val",
                                     [Param<"$T", "pad_value", "The value.">]> {
  let Summary = "Sets the value that `asc_copy_gm2ub_align` pads with.";
  let Details = "Only its bits are kept, so give it the type of the copy. "
                "Until it is set, all of them are 1.";
  let Types = CopyTypes;
  let Emulation = "setPadValue";
}

let Chips = [Dav3510] in {
def asc_set_gm2ub_pad : Intrinsic<"asc_set_gm2ub_pad",
                                  [Param<"uint32_t", "pad_val", "The bits.">]> {
  let Summary = "Sets the bits that `asc_copy_gm2ub_align` pads with.";
  let Deprecated = "use asc_set_copy_pad_val";
  let Emulation = "setPadBits";
}

defm asc_set_gm2ub
    : CopyLoops<"from GM to UB", "CopyDirection::ToUnified", "dst", "uint64_t">;
defm asc_set_ub2gm
    : CopyLoops<"from UB to GM", "CopyDirection::ToGlobal", "src", "uint32_t">;
}

} // DeclaredIn = VectorDataMoveHeader

//===----------------------------------------------------------------------===//
// Copies with up to five dimensions
//===----------------------------------------------------------------------===//

defvar AxisSizes = !foreach(i, !range(5), "loop" # i # "_size");

class AxisCopy<Param policy>
    : Intrinsic<"asc_ndim_copy_gm2ub", !listconcat(
        PaddedOperands,
        !foreach(size, AxisSizes,
                 Param<"uint32_t", size, "The elements in one dimension.">),
        [Param<"uint8_t", "loop0_lp_count", "The padding before dimension 0.">,
         Param<"uint8_t", "loop0_rp_count", "The padding after dimension 0.">,
         Param<"bool", "padding_mode",
               "Whether to pad with the value of `asc_set_ndim_pad_value`, and "
               "not with the nearest element.">, policy])> {
  let Summary = "Copies from GM to UB along five dimensions, innermost first.";
  let Details = "The strides and the other dimensions' padding are set "
                "beforehand, and start as 0.";
  let Types = CopyTypes # ["fp4x2_e2m1_t", "fp4x2_e1m2_t"] # CopyTypesFP8;
  let OnPipe = PipeMTE2;
  let Constraints = [InRange<AxisSizes, 1, 0xFFFFF>];
  let Emulation = "copyByAxisRegisters";
  let Arguments = ["dst", "src", "padding_mode", "loop0_lp_count",
                   "loop0_rp_count"] # AxisSizes;
}

let DeclaredIn = VectorDataMoveHeader, OnCore = VectorCore,
    Chips = [Dav3510] in {

def asc_ndim_copy_gm2ub : AxisCopy<CachePolicy<"asc_load_l2_cache_mode">>;
let Deprecated = "pass an asc_load_l2_cache_mode" in
def asc_ndim_copy_gm2ub_old : AxisCopy<CachePolicy<"uint8_t">>;

foreach axis = !range(5) in {
  defvar name = "asc_set_ndim_loop" # axis # "_stride";
  def name : Intrinsic<name, [
      Param<"uint64_t", "dst_stride", "The destination's stride.">,
      Param<"uint64_t", "src_stride", "The source's stride.">]> {
    let Summary = "Sets the strides of dimension " # axis #
                  " of `asc_ndim_copy_gm2ub`, in elements.";
    let Constraints = [InRange<["dst_stride"], 0, 0xFFFFF>,
                       InRange<["src_stride"], 0, CopyMax40>];
    let Emulation = "setAxisStrides";
    let Arguments = [!cast<string>(axis), "dst_stride", "src_stride"];
  }
}

def asc_set_ndim_pad_count : Intrinsic<"asc_set_ndim_pad_count", [
    Param<"const asc_ndim_pad_count_config &", "config", "The elements.">]> {
  let Summary = "Sets the padding of dimensions 1 to 4 of "
                "`asc_ndim_copy_gm2ub`.";
  let Emulation = "setAxisPadding";
}

def asc_set_ndim_pad_value : Intrinsic<"asc_set_ndim_pad_value", [
    Param<"$T", "pad_value", "The value, of the type of the copy.">]> {
  let Summary = "Sets the value that `asc_ndim_copy_gm2ub` pads with.";
  let Types = CopyTypes;
  let Emulation = "setAxisPadValue";
}

def asc_ndim_copy_dci : Intrinsic<"asc_ndim_copy_dci"> {
  let Summary = "Empties the cache of `asc_ndim_copy_gm2ub`.";
  let Details = "Call it before such a copy reads bytes again that have changed.";
  let Emulation = "clearAxisCache";
}

} // DeclaredIn = VectorDataMoveHeader
