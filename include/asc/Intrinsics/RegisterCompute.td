//===- RegisterCompute.td - Operations on registers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def RegisterComputeHeader
    : Header<"c_api/reg_compute/reg_vector.h", "Operations on registers",
             ["asc/emu/RegisterCompute.h", "asc/emu/RegisterMove.h"]>;

defvar RegisterIntegers =
    ["int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t"];
defvar RegisterWideIntegers = ["int16_t", "uint16_t", "int32_t", "uint32_t"];
defvar RegisterNumbers = RegisterIntegers # ["half", "bfloat16_t", "float"];

defvar RegisterMask =
    Param<"vector_bool", "mask", "The active elements. The rest become 0.">;
defvar RegisterDst = Result<"$Reg", "dst", "The result.">;
defvar RegisterSrc = Param<"$Reg", "src", "The operand.">;
defvar RegisterValue = Param<"$T", "value", "The scalar operand.">;

defvar RegisterPrecision =
    "Subnormal operands and results count as 0. Other results are correctly "
    "rounded, whereas the chip may be off by one unit in the last place.";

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
      !if(unary, [Param<"vector_bool", "src", "The operand.">],
          OperandPair<"vector_bool">.Both),
      MaskDst, MaskOfMask>;
}

let DeclaredIn = RegisterComputeHeader, Chips = [Dav3510], OnPipe = PipeV,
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
  def asc_update_addr_reg_b # width # "_" # loops
      : Intrinsic<"asc_update_addr_reg_b" # width,
                  !foreach(i, !range(loops),
                           Param<"uint32_t", "offset" # !if(!eq(loops, 1), "",
                                                            !cast<string>(i)),
                                 "The elements that one loop steps by.">)> {
    let Summary = "Makes an offset that follows the loops around the call.";
    let Returns = "addr_reg";
    let NotEmulated = "its value depends on the chip's loop counters; pass an "
                      "integer offset instead";
  }
}

def asc_mem_bar : Intrinsic<"asc_mem_bar", [
    Param<"MEM_TYPE", "mem_type", "The kinds of access to put in order.">]> {
  let Summary = "Orders accesses to UB within a vector function.";
  let Details = "The emulation always runs them in program order, so this "
                "changes no result, and a missing barrier is not reported.";
  let Constraints = [InRange<["mem_type"], 0, 15>];
  let Emulation = "memoryBarrier";
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

let Types = RegisterNumbers in {
  let Summary = "Adds element by element. Integers wrap." in
  def asc_add_reg : RegisterBinary<"asc_add", "Add">;
  let Summary = "Subtracts element by element. Integers wrap." in
  def asc_sub_reg : RegisterBinary<"asc_sub", "Sub">;
  let Summary = "Adds a scalar to each element. Integers wrap." in
  def asc_add_scalar_reg : RegisterScalar<"asc_add_scalar", "Add">;
}

foreach name = ["asc_add", "asc_sub"] in
def name # _carry : Intrinsic<name,
    [Result<"vector_bool", "carry", "The carry out of each element.">,
     RegisterDst] # OperandPair<"$Reg">.Both # [RegisterMask]> {
  let Summary = "Also yields each element's carry.";
  let Types = ["uint32_t"];
  let NotEmulated = "carries are not modelled";
}

let Summary = "Multiplies element by element. Integers wrap.",
    Types = RegisterWideIntegers # ["half", "bfloat16_t", "float"] in
def asc_mul_reg : RegisterBinary<"asc_mul", "Mul">;

let Types = RegisterWideIntegers # ["half", "float"] in {
  let Summary = "Multiplies each element by a scalar. Integers wrap." in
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
}

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

let Summary = "Keeps the bits that are set in both operands." in
defm asc_and_reg : RegisterLogic<"asc_and", "And", RegisterNumbers>;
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

//===----------------------------------------------------------------------===//
// Filling and choosing
//===----------------------------------------------------------------------===//

let Types = RegisterNumbers, Emulation = "broadcast" in {
  let Summary = "Sets each element to the first element of `src`." in
  def asc_duplicate_reg
      : Intrinsic<"asc_duplicate", [RegisterDst, RegisterSrc, RegisterMask]>;

  let Summary = "Sets each element to a scalar." in {
    def asc_duplicate_scalar_reg
        : Intrinsic<"asc_duplicate_scalar", [RegisterDst, RegisterValue]>;
    def asc_duplicate_scalar_reg_masked
        : Intrinsic<"asc_duplicate_scalar",
                    [RegisterDst, RegisterValue, RegisterMask]>;
  }
}

defvar choice =
    Param<"vector_bool", "mask", "Set for `src0`, and clear for `src1`.">;
let Summary = "Takes each element from one of two registers.",
    Types = RegisterNumbers in
def asc_select_reg : RegisterOperation<
    "asc_select", "select", OperandPair<"$Reg">.Both, RegisterDst, choice>;
let Summary = "Takes each bit from one of two masks." in
def asc_select_reg_mask
    : RegisterOperation<"asc_select", "selectMask",
                        OperandPair<"vector_bool">.Both, MaskDst, choice>;

} // DeclaredIn = RegisterComputeHeader
