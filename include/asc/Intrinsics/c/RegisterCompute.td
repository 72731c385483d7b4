//===- RegisterCompute.td - Operations on registers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

defvar IntegerOverflow =
    " Integers wrap. While bit 53 of the control register is set, those of up to "
    "32 bits saturate instead.";

def RegisterComputeHeader
    : Header<"c_api/reg_compute/reg_vector.h", "Operations on registers",
             ["asc/emu/ops/register/Move.h", "asc/emu/ops/register/Reduce.h"]>;

defvar RegisterIntegers =
    ["int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t"];
defvar RegisterWideIntegers = ["int16_t", "uint16_t", "int32_t", "uint32_t"];
defvar RegisterNumbers = RegisterIntegers # ["half", "bfloat16_t", "float"];

defvar RegisterFloat8s = ["fp8_e4m3fn_t", "fp8_e5m2_t"];
/// The types of which a byte is one element.
defvar RegisterElements =
    RegisterNumbers # RegisterFloat8s # ["fp8_e8m0_t", "hifloat8_t"];

defvar RegisterMask =
    Param<"vector_bool", "mask", "The active elements. The rest become 0.">;
defvar RegisterDst = Result<"$Reg", "dst", "The result.">;
defvar RegisterSrc = Param<"$Reg", "src", "The operand.">;
defvar RegisterAccumulator =
    Param<"$Reg &", "dst", "An operand, and the result.">;
defvar RegisterValue = Param<"$T", "value", "The scalar operand.">;

defvar RegisterPrecision =
    "Subnormal operands and results count as 0. Other results are correctly "
    "rounded, whereas the chip may be off by one unit in the last place.";

defvar TranscendentalPrecision =
    "Subnormal operands and results count as 0. Other results are within one "
    "unit in the last place, as on the chip, but need not be the chip's.";
defvar FusedPrecision = "The result is rounded once.";

class OperandPair<string type> {
  list<Param> Both = [Param<type, "src0", "The left operand.">,
                      Param<type, "src1", "The right operand.">];
}

/// `dst = op(sources...)` under a mask.
class RegisterOperation<string name, string emulation, list<Param> sources,
                        Param dst = RegisterDst, Param mask = RegisterMask>
    : Intrinsic<name, [dst] # sources # [mask]> {
  let Emulation = emulation;
  let Arguments = ["dst", "mask"] # !foreach(s, sources, s.Name);
}
class RegisterUnary<string name, string op>
    : RegisterOperation<name, "registerArithmetic<" # op # ">", [RegisterSrc]>;
class RegisterBinary<string name, string op>
    : RegisterOperation<name, "registerArithmetic<" # op # ">",
                        OperandPair<"$Reg">.Both>;
class RegisterScalar<string name, string op>
    : RegisterOperation<name, "registerScalar<" # op # ">",
                        [RegisterSrc, RegisterValue]>;
class RegisterShift<string name, string op>
    : RegisterOperation<name, "registerShift<" # op # ">", [
          RegisterSrc, Param<"int16_t", "value", "The bits to shift by.">]> {
  let Types = RegisterIntegers;
  let Constraints = [InRange<["value"], 0, 32767>];
}

defvar MaskDst = Result<"vector_bool", "dst", "The result.">;
defvar MaskSrc = Param<"vector_bool", "src", "The operand.">;
defvar MaskOfMask =
    Param<"vector_bool", "mask", "The bits to compute. The rest become 0.">;

/// A bitwise operation on registers of \p types, and on masks.
multiclass RegisterLogic<string name, string op, list<string> types,
                         bit unary = false> {
  let Types = types in
  def "" : RegisterOperation<name, "registerLogic<" # op # ">",
                             !if(unary, [RegisterSrc],
                                 OperandPair<"$Reg">.Both)>;
  def _mask : RegisterOperation<
      name, "maskLogic<" # op # ">",
      !if(unary, [MaskSrc], OperandPair<"vector_bool">.Both),
      MaskDst, MaskOfMask>;
}

class CarryDetails<string op> {
  string Text = !if(!eq(op, "Add"), "",
                    "It adds the complement of `src1`, so a carry is set where "
                    "nothing is borrowed.");
}
class RegisterCarry<string name, string op, list<Param> carryIn>
    : Intrinsic<name, [Result<"vector_bool", "carry",
                              "The carry out of each element.">, RegisterDst] #
                      OperandPair<"$Reg">.Both # carryIn # [RegisterMask]> {
  let Emulation = "addWithCarry<" # op # ">";
  let Arguments = ["carry", "dst", "mask", "src0", "src1"] #
                  !foreach(p, carryIn, p.Name);
}

/// An operation from two registers or masks to two.
class RegisterWeave<string name, string type, string emulation>
    : Intrinsic<name, [Result<type, "dst0", "The first result.">,
                       Result<type, "dst1", "The second result.">] #
                      OperandPair<type>.Both> {
  let Emulation = emulation;
}

/// An operation between one half of a register or mask and all of another.
class RegisterHalf<string name, string emulation, string to, string from,
                   bit upper>
    : Intrinsic<name, [Result<to, "dst", "The result.">,
                       Param<from, "src", "The operand.">]> {
  let Emulation = emulation;
  let Arguments = ["dst", "src", !if(upper, "true", "false")];
}

multiclass RegisterPack<bit upper, list<string> signs> {
  defvar place = " in the " # !if(upper, "upper", "lower") # " half of `dst`. "
                 "The other half becomes 0.";
  let Summary = "Puts the low half of each element" # place in
  foreach width = [8, 16] in
  foreach sign = signs in
  def _ # sign # width : RegisterHalf<NAME, "pack", "vector_uint" # width # "_t",
                                     "vector_" # sign # !mul(width, 2) # "_t",
                                     upper>;
  let Summary = "Puts every other bit of a mask" # place in
  def _mask : RegisterHalf<NAME, "pack", "vector_bool", "vector_bool", upper>;
}

defvar ReducedMask = Param<"vector_bool", "mask", "The elements to take.">;
defvar ReducedDst =
    Result<"$Reg", "dst", "The results, and after them zeros.">;
defvar SumOrder = "Neighbours are added as a binary tree, and each sum is "
                  "rounded. An inactive element counts as +0.";
class ExtremeDetails<string op> {
  string Text = "A NaN wins, and +0 is greater than -0. An inactive element "
                "counts as the " # !if(!eq(op, "Max"), "least", "greatest") #
                " value, which for a float is infinite.";
}

/// A sum of each of \p parts of a register. 16-bit integers are widened.
multiclass RegisterSum<int parts> {
  defvar emulation = "reduceParts<Add, " # parts # ">";
  let Details = SumOrder in {
    let Types = ["int32_t", "uint32_t", "half", "float"] in
    def _reg : RegisterOperation<NAME, emulation, [RegisterSrc], ReducedDst,
                                 ReducedMask>;
    foreach sign = ["int", "uint"] in
    let Types = [sign # "32_t"] in
    def _reg_ # sign : RegisterOperation<
        NAME, emulation, [Param<"vector_" # sign # "16_t", "src", "The operand.">],
        ReducedDst, ReducedMask>;
  }
}

defvar ScaleToHalfDetails = "The product is rounded to a float, and that to the "
                            "nearest half, with ties away from zero.";
defvar ShiftDetails = "A distance of the element's width or more, or a "
                      "negative one, shifts every bit out.";
defvar SqueezeSummary =
    "Moves the active elements to the start. The rest become 0.";
defvar UnsqueezeSummary =
    "Sets each element to the number of active elements before it.";

let DeclaredIn = RegisterComputeHeader, Chips = ChipsWithRegisters, OnPipe = PipeV,
    CalledFrom = SIMDCallee in {

//===----------------------------------------------------------------------===//
// Masks, offsets and order
//===----------------------------------------------------------------------===//

foreach bytes = [1, 2, 4] in {
  defvar width = !mul(bytes, 8);

  def asc_create_mask_b # width : Intrinsic<"asc_create_mask_b" # width, [
      Param<"asc_mask_pattern", "pat_mode",
            "`PAT_ALL` or `PAT_ALLF` for all or none; `PAT_VL1` to `PAT_VL128` "
            "for so many at the start; `PAT_H` or `PAT_Q` for the first half "
            "or quarter; `PAT_M3` or `PAT_M4` for every third or fourth.">]> {
    let Summary = "Makes a mask for " # width # "-bit elements from a pattern.";
    let Details = "Only the bit of an active element's first byte is set. A "
                  "pattern of more elements than a register has selects all.";
    let Returns = "vector_bool";
    let Constraints = [OneOf<["pat_mode"], !range(14) # [15]>];
    let Emulation = "createMask<" # bytes # ">";
  }

  def asc_update_mask_b # width : Intrinsic<"asc_update_mask_b" # width, [
      Param<"uint32_t &", "value",
            "The elements that remain. It falls by the elements of one "
            "register, but not below 0.">]> {
    let Summary = "Makes a mask of the first `value` " # width #
                  "-bit elements, and counts them off.";
    let Returns = "vector_bool";
    let Emulation = "updateMask<" # bytes # ">";
  }

  foreach loops = 1...4 in
  foreach name = ["asc_update_addr_reg_b", "asc_create_iter_reg_b"] in
  def name # width # "_" # loops
      : Intrinsic<name # width,
                  !foreach(i, !range(loops),
                           Param<"uint32_t", "offset" # !if(!eq(loops, 1), "",
                                                            !cast<string>(i)),
                                 "The elements that one loop steps by.">)> {
    let Summary = "Makes an offset that follows the loops around the call.";
    let Details = "Each argument is multiplied by the finished iterations of "
                  "its loop. The last belongs to the innermost loop, as in the "
                  "vendor's sample and C++ API, although its page says the "
                  "first. Outside any loop the offset is 0.";
    let Returns = "addr_reg";
    let Emulation = "offsetOfLoops<" # bytes # ">";
    let Deprecated = !if(!eq(name, "asc_update_addr_reg_b"), "",
                         "use asc_update_addr_reg_b" # width);
  }

  let Summary = "Interleaves two masks for " # width # "-bit elements." in
  def asc_intlv_b # width : RegisterWeave<"asc_intlv_b" # width, "vector_bool",
                                          "interleave<" # bytes # ">">;
  let Summary = "Undoes `asc_intlv_b" # width # "`." in
  def asc_deintlv_b # width : RegisterWeave<
      "asc_deintlv_b" # width, "vector_bool", "deinterleave<" # bytes # ">">;
}

foreach bytes = [2, 4] in
def asc_copy_mask_from_reg # bytes : Intrinsic<"asc_copy", [
    MaskDst, RegisterSrc,
    Param<"int16_t", "part", "Which run of as many bits as `src` has elements.">]> {
  let Summary = "Makes a mask from bits of a register, one for each element.";
  let Types = ["uint" # !mul(bytes, 8) # "_t"];
  let Constraints = [InRange<["part"], 0, !sub(!mul(bytes, 8), 1)>];
  let Emulation = "maskFromRegister<" # bytes # ">";
}

let Summary = "Copies a mask.", Emulation = "copyMask" in {
  def asc_copy_mask : Intrinsic<"asc_copy", [MaskDst, MaskSrc]>;
  def asc_copy_mask_masked
      : Intrinsic<"asc_copy", [MaskDst, MaskSrc, MaskOfMask]>;
}

def asc_clear_ar_spr : Intrinsic<"asc_clear_ar_spr"> {
  let Summary = "Clears the register AR, which counts the bytes of squeezes.";
  let Emulation = "clearSqueezedBytes";
}

def asc_mem_bar : Intrinsic<"asc_mem_bar", [
    Param<"MEM_TYPE", "mem_type", "The kinds of access to put in order.">]> {
  let Summary = "Orders accesses to UB within a vector function.";
  let Details = "The emulation always runs them in program order, so this "
                "changes no result, but the sanitizer reports a missing one.";
  let Constraints = [InRange<["mem_type"], 0, 15>];
  let Emulation = "memoryBarrier";
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

let Types = RegisterNumbers in {
  let Summary = "Adds element by element."
                # !cast<string>(IntegerOverflow) in
  def asc_add_reg : RegisterBinary<"asc_add", "Add">;
  let Summary = "Subtracts element by element."
                # !cast<string>(IntegerOverflow) in
  def asc_sub_reg : RegisterBinary<"asc_sub", "Sub">;
  let Summary = "Adds a scalar to each element."
                # !cast<string>(IntegerOverflow) in
  def asc_add_scalar_reg : RegisterScalar<"asc_add_scalar", "Add">;
}

foreach op = ["Add", "Sub"] in {
  defvar name = "asc_" # !tolower(op);
  let Types = ["uint32_t"], Details = CarryDetails<op>.Text in {
    let Summary = "Also yields each element's carry." in
    def name # _carry : RegisterCarry<name, op, []>;
    let Summary = "Like `" # name # "`, with a carry in and a carry out." in
    def name # c : RegisterCarry<name # "c", op, [
        Param<"vector_bool", "carry_src", "The carry into each element.">]>;
  }
}

def asc_mull : Intrinsic<"asc_mull", [
    Result<"$Reg", "dst0", "The low halves.">,
    Result<"$Reg", "dst1", "The high halves.">] # OperandPair<"$Reg">.Both #
    [RegisterMask]> {
  let Summary = "Multiplies element by element, into products of 64 bits.";
  let Types = ["int32_t", "uint32_t"];
  let Emulation = "multiplyLong";
  let Arguments = ["dst0", "dst1", "mask", "src0", "src1"];
}

let Summary = "Multiplies element by element."
              # !cast<string>(IntegerOverflow),
    Types = RegisterWideIntegers # ["half", "bfloat16_t", "float"] in
def asc_mul_reg : RegisterBinary<"asc_mul", "Mul">;

let Types = RegisterWideIntegers # ["half", "float"] in {
  let Summary = "Multiplies each element by a scalar."
                # !cast<string>(IntegerOverflow) in
  def asc_mul_scalar_reg : RegisterScalar<"asc_mul_scalar", "Mul">;

  let Summary = "Divides element by element.",
      Details = RegisterPrecision # " An integer quotient is truncated and "
                "wraps. The vendor leaves integer division by zero open; here "
                "it sets every bit." in
  def asc_div_reg : RegisterBinary<"asc_div", "FlushingToZero<Div, $T>">;
}

let Details = "A NaN wins, and +0 is greater than -0.",
    Types = RegisterNumbers in {
  let Summary = "Takes the greater of each pair of elements." in
  def asc_max_reg : RegisterBinary<"asc_max", "Max">;
  let Summary = "Takes the lesser of each pair of elements." in
  def asc_min_reg : RegisterBinary<"asc_min", "Min">;
  let Summary = "Takes the greater of each element and a scalar." in
  def asc_max_scalar_reg : RegisterScalar<"asc_max_scalar", "Max">;
  let Summary = "Takes the lesser of each element and a scalar.",
      Types = RegisterIntegers # ["half", "float"] in
  def asc_min_scalar_reg : RegisterScalar<"asc_min_scalar", "Min">;
}

let Details = "The most negative integer stays as it is.",
    Types = ["int8_t", "int16_t", "int32_t", "half", "float"] in {
  let Summary = "Takes the magnitude of each element." in
  def asc_abs_reg : RegisterUnary<"asc_abs", "Abs">;
  let Summary = "Negates each element." in
  def asc_neg_reg : RegisterUnary<"asc_neg", "Neg">;
}

let Summary = "Replaces negative elements and -0 by 0. A NaN is kept.",
    Types = ["int32_t", "half", "float"] in
def asc_relu_reg : RegisterUnary<"asc_relu", "Relu">;

let Types = ["half", "float"] in {
  let Summary = "Multiplies each negative element, and -0, by a scalar." in
  def asc_leakyrelu_reg : RegisterScalar<"asc_leakyrelu", "LeakyRelu">;

  let Summary = "Takes the square root of each element.",
      Details = RegisterPrecision in
  def asc_sqrt_reg : RegisterUnary<"asc_sqrt", "FlushingToZero<Sqrt, $T>">;

  let Summary = "Multiplies each negative element of `src0`, and -0, by that "
                "of `src1`." in
  def asc_prelu_reg : RegisterBinary<"asc_prelu", "LeakyRelu">;

  let Summary = "Takes the magnitude of each difference." in
  def asc_abs_sub_reg : RegisterBinary<"asc_abs_sub", "Chained<Sub, Abs>">;

  let Details = TranscendentalPrecision in {
    let Summary = "Takes the exponential of each element." in
    def asc_exp_reg : RegisterOperation<
        "asc_exp", "registerFunction<FlushingToZero<Exp, $T>>", [RegisterSrc]>;
    let Summary = "Takes the natural logarithm of each element." in
    def asc_ln_reg : RegisterOperation<
        "asc_ln", "registerFunction<FlushingToZero<Log, $T>>", [RegisterSrc]>;
  }

  let Details = FusedPrecision in {
    let Summary = "Computes `dst = src * value + dst`." in
    def asc_axpy_reg : RegisterOperation<
        "asc_axpy", "accumulateScaled", [RegisterSrc, RegisterValue],
        RegisterAccumulator>;
    let Summary = "Computes `dst = dst * src0 + src1`.",
        Arguments = ["dst", "mask", "dst", "src0", "src1"] in
    def asc_madd_reg : RegisterOperation<
        "asc_madd", "registerArithmetic<FusedMultiplyAdd<$T>>",
        OperandPair<"$Reg">.Both, RegisterAccumulator>;
  }
}

foreach odd = [0, 1] in {
  defvar suffix = !if(odd, "_v2", "");
  defvar which = !if(odd, "odd", "even");

  def asc_exp_sub # suffix # _reg : RegisterOperation<
      "asc_exp_sub" # suffix, "expOfDifference", OperandPair<"$Reg">.Both,
      Result<"vector_float", "dst", "The result.">> {
    let Summary = "Takes the exponential of each difference, as a float. Of "
                  "halves, it takes those of " # which # " index.";
    let Details = TranscendentalPrecision;
    let Types = ["half", "float"];
    let Arguments = ["dst", "mask", "src0", "src1", !cast<string>(odd)];
  }

  def asc_muls # suffix # _reg : RegisterOperation<
      "asc_muls" # suffix, "scaleToHalf", [RegisterSrc, RegisterValue],
      Result<"vector_half", "dst", "The result.">> {
    let Summary = "Multiplies floats by a scalar, into the halves of " # which #
                  " index. The other halves become 0.";
    let Details = ScaleToHalfDetails;
    let Types = ["float"];
    let Arguments = ["dst", "mask", "src", "value", !cast<string>(odd)];
  }
}

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

let Summary = "Keeps the bits that are set in both operands." in
defm asc_and_reg : RegisterLogic<"asc_and", "And",
                                 RegisterNumbers # RegisterFloat8s>;
let Summary = "Keeps the bits that are set in either operand." in
defm asc_or_reg
    : RegisterLogic<"asc_or", "Or", RegisterIntegers # ["half", "float"]>;
let Summary = "Keeps the bits that are set in exactly one operand." in
defm asc_xor_reg : RegisterLogic<"asc_xor", "Xor", RegisterIntegers>;
let Summary = "Inverts every bit." in
defm asc_not_reg : RegisterLogic<"asc_not", "Not",
                                 RegisterIntegers # ["half", "float"], true>;

let Summary = "Shifts each element left, through its sign bit.",
    Details = "The vendor's page says that a signed element keeps its sign, "
              "but the vendor's library relies on a plain shift." in
def asc_shiftleft_scalar_reg
    : RegisterShift<"asc_shiftleft_scalar", "ShiftLeft">;
let Summary = "Shifts each element right. A signed one keeps its sign." in
def asc_shiftright_scalar_reg
    : RegisterShift<"asc_shiftright_scalar", "ShiftRight">;

foreach side = ["Left", "Right"] in
foreach width = [8, 16, 32] in
def asc_shift # !tolower(side) # _reg # width : RegisterOperation<
    "asc_shift" # !tolower(side), "registerArithmetic<ShiftEach" # side # ">",
    [Param<"$Reg", "src0", "The values.">,
     Param<"vector_int" # width # "_t", "src1", "The bits to shift each by.">]> {
  let Summary = "Like `asc_shift" # !tolower(side) # "_scalar`, with a "
                "distance for each element.";
  let Details = ShiftDetails;
  let Types = ["int" # width # "_t", "uint" # width # "_t"];
}

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

defvar relations = [["lt", "<"], ["gt", ">"], ["eq", "=="], ["le", "<="],
                    ["ge", ">="], ["ne", "!="]];
foreach c = relations in {
  defvar name = "asc_" # c[0];
  defvar emulation = "compareRegisters<Relation::" # !toupper(c[0]) # ">";
  let Types = RegisterNumbers in {
    let Summary = "Makes the mask of `src0 " # c[1] # " src1`." in
    def name # _reg
        : RegisterOperation<name, emulation, OperandPair<"$Reg">.Both, MaskDst>;
    let Summary = "Makes the mask of `src " # c[1] # " value`." in
    def name # _scalar_reg : RegisterOperation<
        name # "_scalar", emulation, [RegisterSrc, RegisterValue], MaskDst>;
  }
}

//===----------------------------------------------------------------------===//
// Reductions and histograms
//===----------------------------------------------------------------------===//

let Summary = "Adds up the elements." in
defm asc_reduce_sum : RegisterSum<1>;
let Summary = "Adds up the elements of each 32-byte block." in
defm asc_reduce_sum_datablock : RegisterSum<8>;

let Summary = "Adds each pair of neighbours. An inactive element counts as +0.",
    Types = ["half", "float"] in
def asc_pair_reduce_sum_reg : RegisterOperation<
    "asc_pair_reduce_sum", "sumPairs", [RegisterSrc], ReducedDst, ReducedMask>;

foreach op = ["Max", "Min"] in {
  defvar name = "asc_reduce_" # !tolower(op);
  defvar extreme = !if(!eq(op, "Max"), "greatest", "least");
  let Types = RegisterWideIntegers # ["half", "float"],
      Details = ExtremeDetails<op>.Text in {
    let Summary = "Finds the " # extreme # " element, and puts its first index "
                  "after it, as the bits of an integer." in
    def name # _reg : RegisterOperation<name, "reduceWithIndex<" # op # ">",
                                        [RegisterSrc], ReducedDst, ReducedMask>;
    let Summary = "Finds the " # extreme # " element of each 32-byte block." in
    def name # _datablock_reg : RegisterOperation<
        name # "_datablock", "reduceParts<" # op # ", 8>", [RegisterSrc],
        ReducedDst, ReducedMask>;
  }
}

foreach cumulative = [0, 1] in
foreach bin = [0, 1] in {
  defvar name = "asc_" # !if(cumulative, "cumulative", "frequency") #
                "_histogram_bin" # bin;
  def name : Intrinsic<name, [
      Param<"vector_uint16_t &", "dst", "The counts to add to. They wrap.">,
      Param<"vector_uint8_t", "src", "The values.">, ReducedMask]> {
    let Summary = "Counts the elements that are " #
                  !if(cumulative, "at most", "equal to") # " each number from " #
                  !if(bin, "128 to 255.", "0 to 127.");
    let Emulation = "histogram";
    let Arguments = ["dst", "src", "mask", !cast<string>(bin),
                     !cast<string>(cumulative)];
  }
}

//===----------------------------------------------------------------------===//
// Rearranging
//===----------------------------------------------------------------------===//

let Types = RegisterElements in {
  let Summary = "Takes elements from `src0` and `src1` in turn, into `dst0` "
                "and then `dst1`." in
  def asc_intlv_reg
      : RegisterWeave<"asc_intlv", "$Reg", "interleave<sizeof($T)>">;
  let Summary = "Parts the elements of `src0` and then `src1` into those of "
                "even and those of odd index." in
  def asc_deintlv_reg
      : RegisterWeave<"asc_deintlv", "$Reg", "deinterleave<sizeof($T)>">;

  foreach suffix = ["", "_with_status", "_v2"] in
  def asc_squeeze # suffix : Intrinsic<"asc_squeeze" # suffix,
                                       [RegisterDst, RegisterSrc, ReducedMask]> {
    let Summary = SqueezeSummary;
    let Details = !if(!empty(suffix), "",
                      "It adds their bytes to the register AR, and the next "
                      "`asc_storeunalign_postupdate` without a count stores them.");
    let Deprecated = !if(!eq(suffix, "_v2"), "use asc_squeeze_with_status", "");
    let Emulation = "squeeze";
    let Arguments = ["dst", "src", "mask", !if(!empty(suffix), "false", "true")];
  }
}

def asc_unsqueeze : Intrinsic<"asc_unsqueeze", [RegisterDst, ReducedMask]> {
  let Summary = UnsqueezeSummary;
  let Types = RegisterIntegers;
  let Emulation = "countActive";
}

defm asc_pack_to_low : RegisterPack<false, ["uint"]>;
defm asc_pack_to_high : RegisterPack<true, ["uint"]>;
let Deprecated = "use asc_pack_to_low" in
defm asc_pack : RegisterPack<false, ["int", "uint"]>;
let Deprecated = "use asc_pack_to_high" in
defm asc_pack_v2 : RegisterPack<true, ["int", "uint"]>;

foreach part = ["lower", "upper"] in {
  defvar name = "asc_unpack_" # part;
  defvar upper = !eq(part, "upper");
  let Summary = "Widens the " # part # " half of the elements. A signed one "
                "keeps its sign." in
  foreach width = [8, 16] in
  foreach sign = ["int", "uint"] in
  def name # _ # sign # width
      : RegisterHalf<name, "unpack", "vector_" # sign # !mul(width, 2) # "_t",
                     "vector_" # sign # width # "_t", upper>;
  let Summary = "Puts a clear bit after each bit of the " # part #
                " half of a mask." in
  def name # _mask
      : RegisterHalf<name, "unpack", "vector_bool", "vector_bool", upper>;
}

//===----------------------------------------------------------------------===//
// Filling and choosing
//===----------------------------------------------------------------------===//

let Types = RegisterNumbers # RegisterFloat8s, Emulation = "broadcast" in {
  let Summary = "Sets each element to the first element of `src`." in
  def asc_duplicate_reg
      : Intrinsic<"asc_duplicate", [RegisterDst, RegisterSrc, RegisterMask]>;

  let Summary = "Sets each element to a scalar." in {
    let Types = RegisterNumbers # RegisterFloat8s # ["fp8_e8m0_t"] in
    def asc_duplicate_scalar_reg
        : Intrinsic<"asc_duplicate_scalar", [RegisterDst, RegisterValue]>;
    def asc_duplicate_scalar_reg_masked
        : Intrinsic<"asc_duplicate_scalar",
                    [RegisterDst, RegisterValue, RegisterMask]>;
  }
}

let Types = ["int8_t", "int16_t", "int32_t", "half", "float"],
    Details = "Integers wrap." in {
  let Summary = "Sets the elements to `value`, `value + 1` and so on.",
      Emulation = "ramp<false>" in
  def asc_arange_reg : Intrinsic<"asc_arange", [RegisterDst, RegisterValue]>;
  let Summary = "Sets the elements to count down, so that the last is `value`.",
      Emulation = "ramp<true>" in
  def asc_arange_descend_reg
      : Intrinsic<"asc_arange_descend", [RegisterDst, RegisterValue]>;
}

let Summary = "Copies the active elements.", Types = RegisterNumbers in
def asc_copy_reg : RegisterOperation<
    "asc_copy", "merge", [RegisterSrc], RegisterAccumulator,
    Param<"vector_bool", "mask", "The elements to copy. The rest are kept.">>;

defvar choice =
    Param<"vector_bool", "mask", "Set for `src0`, and clear for `src1`.">;
let Summary = "Takes each element from one of two registers.",
    Types = RegisterNumbers # RegisterFloat8s # ["hifloat8_t"] in
def asc_select_reg : RegisterOperation<
    "asc_select", "select", OperandPair<"$Reg">.Both, RegisterDst, choice>;
let Summary = "Takes each bit from one of two masks." in
def asc_select_reg_mask
    : RegisterOperation<"asc_select", "selectMask",
                        OperandPair<"vector_bool">.Both, MaskDst, choice>;

} // DeclaredIn = RegisterComputeHeader
