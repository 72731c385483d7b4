//===- Vector.td - The vector core's builtins -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

class RepeatForm<string api> {
  Intrinsic Record = !cast<Intrinsic>(api # "_repeat");
}

/// Lowers the forms of \p api with a count and with `repeat`. The builtin takes
/// \p first, `repeat`, the strides and \p last; for a count they are \p strides.
multiclass LowerVectorForms<string api, string builtin, list<string> first,
                            list<int> strides, list<string> last = [],
                            list<string> types = []> {
  defvar repeated = RepeatForm<api>.Record;
  defvar names = NamesOf<repeated.Params>.List;
  defvar shape = names[!range(!sub(!size(names), !add(!size(strides), 1)),
                              !size(names))];
  defvar counted = !foreach(n, [1] # strides, !cast<string>(n));
  def : Lowering<repeated, [Invocation<builtin, first # shape # last>.Text],
                 types>;
  def : CountLowering<!cast<Intrinsic>(api),
                      Invocation<builtin, first # counted # last>.Text, types>;
}

defvar PackedUnary = [1, 1, 8, 8];
defvar PackedBinary = [1, 1, 1, 8, 8, 8];
defvar TwoSources = ["dst", "src0", "src1"];

/// The builtin for the form of \p api with `repeat`.
multiclass VectorBuiltin<string api, list<string> first, list<int> strides,
                         string name = NAME> {
  def "" : BuiltinOf<name, RepeatForm<api>.Record>;
  defm : LowerVectorForms<api, name, first, strides>;
}
multiclass UnaryBuiltin<string api, list<int> strides = PackedUnary>
    : VectorBuiltin<api, ["dst", "src"], strides>;
multiclass BinaryBuiltin<string api> : VectorBuiltin<api, TwoSources, PackedBinary>;
multiclass ScalarOperandBuiltin<string api>
    : VectorBuiltin<api, ["dst", "src", "value"], PackedUnary>;

/// \p api with more parameters, which must all be false.
class WithUnemulatedModes<string name, Intrinsic api, list<string> modes>
    : BuiltinOf<name, api, api.Params # !foreach(m, modes, UnemulatedOption<"bool", m>)> {
  let Constraints = api.Constraints # [OneOf<modes, [0]>];
}

/// The blocks that a repeat takes of \p own-bit elements, beside \p other bits.
class RepeatBlocks<int own, int other> {
  int Value = !if(!ge(own, other), 8, !div(!mul(8, own), other));
}

//===----------------------------------------------------------------------===//
// Copies
//===----------------------------------------------------------------------===//

// A builtin copies nothing if a count is 0, which the C API's forms that take a
// size rely on.
defvar AnyBurstCount = InRange<["n_burst"], 0, 4095>;

foreach path = [["gm2ub", "gm_to_ubuf"], ["ub2gm", "ubuf_to_gm"],
                ["ub2ub", "ubuf_to_ubuf"]] in {
  defvar name = "copy_" # path[1];
  defvar api = !cast<Intrinsic>("asc_copy_" # path[0] # "_gaps");
  def name : BuiltinOf<name, api,
                       api.Params[0, 1] # [StreamId] # api.Params[2...5]> {
    let Constraints = [api.Constraints[0], AnyBurstCount];
  }
  def : Lowering<api, [name # "(dst, src, 0, n_burst, len_burst, src_gap, dst_gap)"]>;
  def : Lowering<!cast<Intrinsic>("asc_copy_" # path[0]),
                 [name # "(dst, src, 0, 1, size / 32, 0, 0)"]>;
}

foreach width = [8, 16, 32] in {
  defvar types = !cond(!eq(width, 8): CopyTypes8, !eq(width, 16): CopyTypes16,
                       true: CopyTypes32);
  defvar load = "copy_gm_to_ubuf_align_b" # width;
  defvar store = "copy_ubuf_to_gm_align_b" # width;
  defvar padded = !cast<Intrinsic>("asc_copy_gm2ub_align_b" # width # "_gaps");
  defvar trimmed = asc_copy_ub2gm_align_gaps;
  defvar ranges = [AnyBurstCount, InRange<["len_burst"], 0, CopyMax21>];

  def load : BuiltinOf<load, padded, !listconcat(
      CopyOperands<UB, GM, "void *">.List, [StreamId], padded.Params[2...7])> {
    let Types = [];
    let Constraints = !listconcat([padded.Constraints[0], padded.Constraints[3]],
                                  ranges);
    let Details = "Pads with the value of `set_mov_pad_val` if either count is "
                  "not 0, and else with the first element of the burst.";
    let Emulation = "loadWithGaps<uint" # width # "_t>";
  }
  def store : BuiltinOf<store, trimmed, !listconcat(
      CopyOperands<GM, UB, "void *">.List, [StreamId], trimmed.Params[2...7])> {
    let Types = [];
    let Constraints = [trimmed.Constraints[0]] # ranges;
    let Details = "Each burst starts on a block of UB. Padding is not emulated.";
  }

  defvar bursts = "(dst, src, 0, n_burst, len_burst, left_padding_num, "
                  "right_padding_num, src_gap, dst_gap)";
  defvar whole = "(dst, src, 0, 1, size, 0, 0, 0, 0)";
  def : Lowering<padded, [load # bursts]>;
  def : Lowering<asc_copy_gm2ub_align, [load # whole], types>;
  def : Lowering<asc_copy_ub2gm_align, [store # whole], types>;
  def : Lowering<trimmed, [store # bursts],
                 types # !if(!eq(width, 32), CopyTypes64, []<string>)>;
  if !eq(width, 32) then
    def : Lowering<asc_copy_ub2gm_align_b64, [store # whole]>;

  def : Lowering<asc_set_copy_pad_val, [
      "set_mov_pad_val(__builtin_bit_cast(uint" # width # "_t, pad_value))"], types>;
}

def set_mov_pad_val : Builtin<"set_mov_pad_val",
    "Sets the bits that `copy_gm_to_ubuf_align_b8` and its like pad with.",
    "setPadBits", [Param<"uint64_t", "config", "An element, in the low bits.">],
    VectorCore>;

//===----------------------------------------------------------------------===//
// Masks and arithmetic
//===----------------------------------------------------------------------===//

// Kernels set the mask in code that both chips share.
let Chips = DefaultChips in {
def set_mask_count : BuiltinOf<"set_mask_count", asc_set_mask_count>;
def set_mask_norm : BuiltinOf<"set_mask_norm", asc_set_mask_norm>;
def set_vector_mask : BuiltinOf<"set_vector_mask", asc_set_vector_mask>;
}
def : Lowering<asc_set_mask_count, ["set_mask_count()"]>;
def : Lowering<asc_set_mask_norm, ["set_mask_norm()"]>;
def : Lowering<asc_set_vector_mask, ["set_vector_mask(mask1, mask0)"]>;

foreach op = ["add", "sub", "mul", "div", "max", "min", "and", "or"] in
defm v # op : BinaryBuiltin<"asc_" # op>;
defm vaddrelu : BinaryBuiltin<"asc_add_relu">;
defm vsubrelu : BinaryBuiltin<"asc_sub_relu">;
defm vmadd : BinaryBuiltin<"asc_mul_add">;
defm vmaddrelu : BinaryBuiltin<"asc_mul_add_relu">;
defm vmla : BinaryBuiltin<"asc_fma">;
defm vmla_widening
    : VectorBuiltin<"asc_fma_widening", TwoSources, [1, 1, 1, 8, 4, 4], "vmla">;

foreach op = ["abs", "exp", "sqrt", "rsqrt", "relu", "not", "copy"] in
defm v # op : UnaryBuiltin<"asc_" # op>;
defm vln : UnaryBuiltin<"asc_log">;
defm vrec : UnaryBuiltin<"asc_rcp">;

foreach op = ["add", "mul", "max", "min"] in
defm v # op # s : ScalarOperandBuiltin<"asc_" # op # "_scalar">;
foreach op = ["max", "min"] in
def v # op # s_with_modes : WithUnemulatedModes<"v" # op # "s",
    RepeatForm<"asc_" # op # "_scalar">.Record,
    ["repeat_stride_mode", "stride_size_mode"]>;
defm vlrelu : ScalarOperandBuiltin<"asc_leakyrelu">;
defm vaxpy : ScalarOperandBuiltin<"asc_axpy">;
defm vaxpy_widening : VectorBuiltin<"asc_axpy_widening", ["dst", "src", "value"],
                                    [1, 1, 8, 4], "vaxpy">;

// The scalar unit has no arithmetic on `half`, and an integer may not overflow.
foreach types = [["float", "half", "float"], ["int64_t", "int16_t", "int32_t"]] in
defm : LowerVectorForms<"asc_sub_scalar", "vadds",
                        ["dst", "src", "$T(-" # types[0] # "(value))"],
                        PackedUnary, [], !tail(types)>;

foreach width = [16, 32] in {
  defm vshl_b # width : VectorBuiltin<"asc_shiftleft_b" # width,
                                      ["dst", "src", "distance"], PackedUnary,
                                      "vshl">;
  foreach sign = ["s", "u"] in {
    defvar api = RepeatForm<"asc_shiftright_" # sign # width>.Record;
    def vshr_ # sign # width : BuiltinOf<"vshr", api, api.Params # [
        Defaulted<"bool", "round", "false",
                  "For a signed type, adds the last bit that is shifted out.">]> {
      let Emulation = "shiftRight";
      let Arguments = ["round"] # api.Arguments;
    }
  }
  foreach form = [["s", "false"], ["u", "false"], ["round_s", "true"]] in
  defm : LowerVectorForms<"asc_shiftright_" # form[0] # width, "vshr",
                          ["dst", "src", "value"], PackedUnary, [form[1]]>;
}

defvar FilledParams = asc_duplicate_repeat.Params;
def vector_dup : BuiltinOf<"vector_dup", asc_duplicate_repeat, FilledParams[0...3] # [
    UnusedStride<"uint16_t", "src_block_stride">, FilledParams[4],
    UnusedStride<"uint16_t", "src_repeat_stride">]>;
def : Lowering<asc_duplicate_repeat, [
    "vector_dup(dst, src, repeat, dst_block_stride, 1, dst_repeat_stride, 0)"]>;
def : CountLowering<asc_duplicate, "vector_dup(dst, src, 1, 1, 1, 8, 0)">;

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

defvar PackedReduction = [1, 1, 8];
defm vcpadd : UnaryBuiltin<"asc_pair_reduce_sum", PackedReduction>;
defm vcgadd : UnaryBuiltin<"asc_datablock_reduce_sum", PackedReduction>;

defvar SummedParams = asc_repeat_reduce_sum_repeat.Params # [
    Defaulted<"bool", "accumulate", "false",
              "Adds up all repeats, for `get_acc_val`, and stores that one sum.">];
let Emulation = "sumRepeats", Arguments = NamesOf<SummedParams>.List in
def vcadd : BuiltinOf<"vcadd", asc_repeat_reduce_sum_repeat, SummedParams>;
defm : LowerVectorForms<"asc_repeat_reduce_sum", "vcadd", ["dst", "src"],
                        PackedReduction, ["false"]>;
let Details = "It starts as 0, and `vcadd` with `accumulate` sets it." in
def get_acc_val : BuiltinOf<"get_acc_val", asc_get_acc_val>;
def : Lowering<asc_get_acc_val, ["return get_acc_val()"]>;

foreach op = ["max", "min"] in {
  defvar family = "asc_reduce_" # op;
  defm vcg # op : UnaryBuiltin<family # "_blocks", PackedReduction>;

  defvar api = RepeatForm<family # "_value_index">.Record;
  def vc # op : BuiltinOf<"vc" # op, api, api.Params # [
      Defaulted<"Order_t", "order", "VALUE_INDEX", "What is stored.">]> {
    let Summary = "Finds the first " # !if(!eq(op, "max"), "greatest", "least") #
                  " element of each repeat. An index beside it has its size, "
                  "and one alone has 32 bits.";
    let Constraints = api.Constraints # [InRange<["order"], 0, 3>];
    let Arguments = [api.Arguments[0], "Extremum(order & 3)"] # api.Arguments[2...7];
  }
  foreach order = ["value_index", "index_value", "only_value", "only_index"] in
  defm : LowerVectorForms<family # "_" # order, "vc" # op, ["dst", "src"],
                          PackedReduction, ["Order_t::" # !toupper(order)]>;

  foreach type = [["half", "uint16_t"], ["float", "uint32_t"]] in
  def : Lowering<!cast<Intrinsic>(family # "_result"), [
      "uint64_t found = get_max_min_cnt()",
      "val = __builtin_bit_cast($T, " # type[1] # "(found))",
      "index = found >> 32"], [type[0]]>;
}

let Chips = [Dav2201], Returns = "int64_t" in {
def get_max_min_cnt : Builtin<"get_max_min_cnt",
    "The bits of the element that the last `vcmax` or `vcmin` found in all its "
    "repeats, and from bit 32 its index.", "packedExtremum", [], VectorCore> {
  let Does = ReadsExtremum;
}
def get_vms4_sr : Builtin<"get_vms4_sr",
    "The entries that the last `vmrgsort4` took from each list, 16 bits each.",
    "packedMergedCounts", [], VectorCore>;
}

//===----------------------------------------------------------------------===//
// Comparing and choosing
//===----------------------------------------------------------------------===//

foreach relation = ["eq", "ne", "lt", "le", "gt", "ge"] in
foreach form = [["vcmp_", "_to_mask"], ["vcmpv_", "_vector"],
                ["vcmpvs_", "_scalar"]] in
defm form[0] # relation : SameAs<!cast<Intrinsic>("asc_" # relation # form[1])>;

defm set_cmpmask : SameAs<asc_set_cmp_mask>;
defm get_cmpmask : SameAs<asc_get_cmp_mask>;
defm get_rsvd_cnt : SameAs<asc_get_rsvd_count>;
defm vreduce : SameAs<asc_squeeze_ub>;

class ModeParam<string name, string doc> : Param<"asc::AnyEnum", name, doc>;

def vreducev2 : BuiltinOf<"vreducev2", asc_reduce_repeat,
    !foreach(p, asc_reduce_repeat.Params,
             !if(!eq(p.Name, "pattern_mode"), ModeParam<p.Name, p.Doc>, p))>;
def : Lowering<asc_reduce_repeat, [
    Invocation<"vreducev2", NamesOf<asc_reduce_repeat.Params>.List>.Text]>;
def : CountLowering<asc_reduce, "vreducev2(dst, src0, src1, 1, 1, 0, 8, 8)">;

defm vsel : BinaryBuiltin<"asc_select">;
defvar ChoiceParams = asc_select_repeat.Params;
def vsel_by_mode : BuiltinOf<"vsel", asc_select_repeat, !listconcat(
    ChoiceParams[0, 1], [VectorRight<"void">], ChoiceParams[3...9],
    [ModeParam<"mode", "Where the bits are.">])> {
  let Summary = "Takes an element from `src0` where its bit is set.";
  let Details = "In mode 0 the bits are the core's compare mask, and the other "
                "elements come from `src1`. In mode 1 the bits are in `src1`, and "
                "the compare mask starts with a scalar for the other elements. "
                "Mode 2 is like 0, but the compare mask starts with the 32-bit "
                "address of a bit for each element of every repeat.";
  let Constraints = asc_select_repeat.Constraints # [InRange<["mode"], 0, 2>];
  let Emulation = "selectByMode<$T>";
  let Arguments = ["mode", "ElementSelection::repeats(repeat)"] # !foreach(n, TwoSources,
      "{::asc::emu::operand(" # n # ", \"" # n # "\"), " # n # "_block_stride, " #
      n # "_repeat_stride}");
}

//===----------------------------------------------------------------------===//
// Rearranging and sorting
//===----------------------------------------------------------------------===//

defm vbrcb : SameAs<asc_brcb>;
defm vtranspose : SameAs<asc_transpose>;
defm vbitsort : SameAs<asc_bitsort>;
defm vmrgsort4 : SameAs<asc_mrgsort4>;

def vmrgsort4_packed : BuiltinOf<"vmrgsort4", asc_mrgsort4,
                                 asc_mrgsort4.Params[0, 1] # [
    Param<"uint64_t", "lengths", "The entries of each list, 16 bits each.">,
    Param<"uint64_t", "config",
          "`repeat | valid_bit << 8 | if_exhausted_suspension << 12`.">]> {
  let Constraints = [AlignedTo<["dst"], 32>];
  let Emulation = "mergePacked";
  let Arguments = ["FormatOf<$T>", "dst", "src", "lengths", "config"];
}

defvar GatherParams = [VectorDst, GatherOperands[2],
                   Param<"uint32_t", "base", "The address that they count from.">];
defvar GatherBase = "::asc::emu::unifiedAt(base, \"base\")";
let Types = ["uint16_t", "uint32_t"],
    Constraints = [AlignedTo<["dst", "src_offset"], 32>] in {
  def vgather : BuiltinOf<"vgather", asc_gather_ub_repeat,
                          GatherParams # asc_gather_ub_repeat.Params[3, 4]> {
    let Arguments = !foreach(a, asc_gather_ub_repeat.Arguments,
                             !if(!eq(a, "src"), GatherBase, a));
  }
  def vgatherb : BuiltinOf<"vgatherb", asc_gather_datablock_ub,
                           GatherParams # asc_gather_datablock_ub.Params[3...5]> {
    let Arguments = !foreach(a, asc_gather_datablock_ub.Arguments,
                             !if(!eq(a, "src"), GatherBase, a));
  }
}

def set_va_reg_sb : BuiltinOf<"set_va_reg_sb", asc_set_va_reg, [
    asc_set_va_reg.Params[0],
    Param<"uint64_t *", "src_array", "The addresses of eight blocks.">]> {
  let Types = [];
}

foreach width = [8, 16, 32] in {
  defvar name = "scatter_vnchwconv_b" # width;
  defvar api = !cast<Intrinsic>("asc_transto5hd_b" # width);
  def name : BuiltinOf<name, api>;
  def : MacroLowering<api, Invocation<name, NamesOf<api.Params>.List>.Text>;
}

foreach types = [CopyTypes16, CopyTypes32] in {
  defvar start = "vgather((__ubuf__ " # types[1] # " *)dst, src_offset, "
                 "uint64_t(src), ";
  def : Lowering<asc_gather_ub_repeat, [start # "dst_repeat_stride, repeat)"],
                 types>;
  def : CountLowering<asc_gather_ub, start # "8, 1)", types>;
}
def : Lowering<asc_gather_datablock_ub, [
    "vgatherb(dst, src_offset, uint64_t(src), dst_repeat_stride, "
    "dst_block_stride, repeat)"]>;
def : Lowering<asc_set_va_reg, [
    "uint64_t blocks[8]",
    "for (int i = 0; i < 8; ++i) blocks[i] = uint64_t(src_array[i])",
    "set_va_reg_sb(addr, blocks)"]>;
def : Lowering<asc_get_vms4_sr, [
    "uint64_t counts = get_vms4_sr()",
    "for (int i = 0; i < 4; ++i) sorted_num[i] = counts >> 16 * i"]>;

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

defvar ConvertedOnUB = [CvtS4, CvtS8, CvtU8, CvtS16, CvtS32, CvtS64, CvtF16,
                        CvtBF16, CvtF32];

/// How the name of a builtin spells \p type: `s8`, `u8`, `f16` or `bf16`.
class ShortName<NumberType type> {
  string Text = !cond(!eq(type, CvtU8): "u", type.IsInteger: "s",
                      !eq(type, CvtBF16): "bf", true: "f") # type.Bits;
}

foreach from = ConvertedOnUB in
foreach to = ConvertedOnUB in
foreach mode = [["", ""], ["_rn", "r"], ["_rna", "a"], ["_rd", "f"],
                ["_ru", "c"], ["_rz", "z"], ["_ro", "o"]] in {
  defvar api = "asc_ub_" # from.Stem # "2" # to.Stem # mode[0];
  defvar name = "vconv_" # ShortName<from>.Text # "2" # ShortName<to>.Text # mode[1];
  defvar strides = [1, 1, RepeatBlocks<to.Bits, from.Bits>.Value,
                    RepeatBlocks<from.Bits, to.Bits>.Value];
  if !exists<Intrinsic>(api) then {
    defvar repeated = RepeatForm<api>.Record;
    // Pairs of 4-bit elements are passed untyped.
    defvar packed = !cond(!eq(to, CvtS4): "dst", !eq(from, CvtS4): "src", true: "");
    def name : BuiltinOf<name, repeated, !foreach(p, repeated.Params, !cond(
        !ne(p.Name, packed): p, !eq(to, CvtS4): ConvertDst<"void">,
        true: ConvertSrc<"void">))> {
      let Arguments = !foreach(a, repeated.Arguments, !if(!ne(a, packed), a,
          "Ref<int4b_t>{::asc::emu::operand(" # a # ", \"" # a # "\")}"));
    }
    defm : LowerVectorForms<api, name, ["dst", "src"], strides>;
  }
}

defvar PackedNarrowing = [1, 1, 1, 4, 8, 8];
foreach op = ["add", "sub"] in
foreach form = [["int16_t", "s162s8"], ["half", "f162s8"], ["float", "f322f16"]] in {
  defvar api = "asc_" # op # "_relu_from_" # form[0];
  defvar name = "v" # op # "reluconv_" # form[1];
  def name : WithUnemulatedModes<name, RepeatForm<api>.Record, ["high_half"]>;
  defm : LowerVectorForms<api, name, TwoSources, PackedNarrowing, ["false"]>;
}
defm vmulconv_f162s8 : VectorBuiltin<"asc_mul_cast_int8", TwoSources, PackedNarrowing>;
defm vmulconv_f162u8 : VectorBuiltin<"asc_mul_cast_uint8", TwoSources, PackedNarrowing>;

defm vconv_deq : UnaryBuiltin<"asc_deq_int322half", [1, 1, 4, 8]>;
foreach kind = ["deq", "vdeq"] in
foreach half = ["l", "h"] in
defm vconv_ # kind # s162b8 # half
    : UnaryBuiltin<"asc_" # kind # "_int162b8_" # half>;

def set_deqscale_half : BuiltinOf<"set_deqscale", asc_set_deq_scale_half> {
  let Summary = "Sets the scale of `vconv_deq`.";
  let Details = "";
}
def set_deqscale : BuiltinOf<"set_deqscale", asc_set_deq_scale,
                             [Param<"$T", "config", "The register's bits.">]> {
  let Summary = "Sets the core's register of quantisation parameters.";
  let Details = "For `vconv_deqs162b8l` and its twin, the low 32 bits are a "
                "`float` scale, bits 37 to 45 a signed offset, and bit 46 makes "
                "results signed. For `vconv_vdeqs162b8l` it is the address of 16 "
                "such words, divided by 32. `vconv_deq` reads the low 16 bits as "
                "a `half`.";
  let Types = ["int", "unsigned", "long", "unsigned long", "long long",
               "unsigned long long"];
  let Emulation = "setQuantBits";
  let Arguments = ["config"];
}

class QuantBits<string scale, string offset, string signed> {
  string Text = "__builtin_bit_cast(uint32_t, " # scale # ") | uint64_t(" #
                offset # " & 0x1ff) << 37 | uint64_t(" # signed # ") << 46";
}
def : Lowering<asc_set_deq_scale_half, ["set_deqscale(scale)"]>;
def : Lowering<asc_set_deq_scale, [
    "set_deqscale(" # QuantBits<"scale", "offset", "sign_mode">.Text # ")"]>;
def : Lowering<asc_set_deq_scale_table, [
    "for (int i = 0; i < 16; ++i) tmp[i] = " #
        QuantBits<"scale_arr[i]", "offset_arr[i]", "sign_mode_arr[i]">.Text,
    "set_deqscale(uint64_t(tmp) / 32)"]>;
