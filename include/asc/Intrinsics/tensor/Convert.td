//===- Convert.td - Conversions of tensors --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorConvertHeader
    : Header<"basic_api/kernel_operator_vec_vconv_intf.h",
             "Conversions of tensors", ["asc/emu/forms/tensor/Convert.h"]>;

/// Each pair of a result type and an operand type.
class CastsTo<list<string> results, list<string> operands> {
  list<string> Pairs = !listflatten(
      !foreach(to, results, !foreach(from, operands, to # "/" # from)));
}

defvar CastsOnBoth = CastsTo<["half"],
                             ["int4b_t", "int8_t", "uint8_t", "int16_t",
                                        "int32_t", "float"]>.Pairs
    # CastsTo<["float"], ["int16_t", "half", "bfloat16_t", "int32_t", "float",
                          "int64_t"]>.Pairs
    # CastsTo<["int4b_t", "int8_t", "uint8_t", "int16_t"], ["half"]>.Pairs
    # CastsTo<["int32_t"], ["half", "bfloat16_t", "float", "int64_t"]>.Pairs
    # CastsTo<["int16_t", "int64_t"], ["int32_t", "float"]>.Pairs
    # ["bfloat16_t/float"];
defvar CastsOn3510 = CastsOnBoth
    # CastsTo<["int16_t", "bfloat16_t"], ["int4b_t"]>.Pairs
    # CastsTo<["int16_t", "half", "bfloat16_t"], ["int4x2_t"]>.Pairs
    # CastsTo<["int4x2_t"], ["int16_t", "half"]>.Pairs
    # CastsTo<["int16_t", "int32_t"], ["int8_t"]>.Pairs
    # CastsTo<["uint16_t", "uint32_t"], ["uint8_t"]>.Pairs
    # CastsTo<["int4b_t", "int32_t"], ["int16_t"]>.Pairs
    # CastsTo<["uint8_t", "uint32_t"], ["int16_t", "uint16_t"]>.Pairs
    # CastsTo<["uint8_t", "uint16_t"], ["int32_t", "uint32_t"]>.Pairs
    # CastsTo<["bfloat16_t"], ["fp4x2_e1m2_t", "fp4x2_e2m1_t", "half"]>.Pairs
    # CastsTo<["fp4x2_e1m2_t", "fp4x2_e2m1_t", "half"], ["bfloat16_t"]>.Pairs
    # CastsTo<["float"], ["fp8_e4m3fn_t", "fp8_e5m2_t", "hifloat8_t"]>.Pairs
    # CastsTo<["fp8_e4m3fn_t", "fp8_e5m2_t", "hifloat8_t"], ["float"]>.Pairs
    # ["int16_t/uint32_t", "half/hifloat8_t", "hifloat8_t/half"];
defvar CountedCasts =
    CastsTo<["bfloat16_t", "int32_t", "float", "int64_t"], ["double"]>.Pairs
    # ["double/int64_t", "complex32/complex64", "complex64/complex32",
       "complex64/complex64"];

class CastIn<string name, string doc, string type = "U">
    : In<NoSpace, name, doc, "const LocalTensor<" # type # "> &">;
class CastOut<string type = "T">
    : Out<NoSpace, "dst", "The result.", "const LocalTensor<" # type # "> &">;
defvar CastCount = Param<"uint32_t", "count", "The number of elements.">;
defvar CastTypes = ["typename T", "typename U"];

/// The count form and the two mask forms of a conversion. The mask forms
/// append `isSetMask` to `arguments`, the template arguments of `emulation`.
multiclass CastForms<string name, list<Param> operands, string strides,
                     string emulation, list<string> arguments,
                     list<string> types, list<string> countedTypes = [],
                     list<string> before = CastTypes, list<string> after = [],
                     list<string> counted = []> {
  defvar names = !foreach(p, !filter(q, operands, q.IsOperand), p.Name);
  defvar rest = [Param<"uint8_t", "repeatTime", "The number of repeats. Each "
                       "has eight 32-byte blocks of the wider type.">,
                 Param<"const " # strides # " &", "repeatParams",
                       "The operands' strides.">];
  let Constraints = [AlignedTo<names, 32>], Overlap = SameOrDisjoint in {
    def "" : Intrinsic<name, operands # [CastCount]> {
      let Types = types # countedTypes;
      let TemplateParams = before # after;
      let Extents = [Elements<!if(!empty(counted), names, counted), "count">];
      let Emulation = emulation # "<" # !interleave(arguments, ", ") # ">";
    }

    let Types = types,
        TemplateParams = before # ["bool isSetMask = true"] # after,
        Emulation = emulation # "<" #
                    !interleave(arguments # ["isSetMask"], ", ") # ">" in {
      def Leading : Intrinsic<name, operands # [Param<"uint64_t", "mask",
          "The number of leading elements of each repeat.">] # rest>;
      def Bits : Intrinsic<name, operands # [Param<"const uint64_t *", "mask",
          "Two words with a bit for each element of a repeat.">] # rest>;
    }
  }
}

multiclass FusedCastForms<string name, string fusion, list<string> types,
                          list<string> countedTypes = [], string to = "T",
                          string from = "U", list<string> before = CastTypes>
    : CastForms<name, [CastOut<to>, CastIn<"src0", "The left operand.", from>,
                       CastIn<"src1", "The right operand.", from>],
                "BinaryRepeatParams", "tensorFusedCast", ["Fusion::" # fusion],
                types, countedTypes, before>;

let DeclaredIn = TensorConvertHeader, Namespace = "AscendC" in {
let OnCore = VectorCore in {
let OnPipe = PipeV in {

defvar castOperands = [CastOut<>, CastIn<"src", "The operand.">];
defvar roundMode = Param<"const RoundMode &", "roundMode",
    "`CAST_NONE` if no rounding is needed. A mode that the chip lacks for the "
    "two types is reported.">;
let Summary = "Converts each element from `U` to `T`.", RoundsBy = "roundMode",
    Details = "From `float` to `float` it rounds to whole numbers. " #
              !cast<string>(ZeroIsPositive) # " From "
              "`int32_t` to `half` it multiplies by the scale of "
              "`SetDeqScale`, and rounds to nearest even. " #
              !cast<string>(SaturationRules) in {
  let Chips = [Dav2201] in
  defm Cast_2201 : CastForms<"Cast", castOperands # [roundMode],
                             "UnaryRepeatParams", "tensorCast", [],
                             CastsOnBoth>;
  let Chips = [Dav3510] in
  defm Cast_3510 : CastForms<"Cast", castOperands # [roundMode],
                             "UnaryRepeatParams", "tensorCast", [], CastsOn3510,
                             CountedCasts>;
}

def TruncateTensor : Intrinsic<"Truncate", [
    CastOut<>, CastIn<"src", "The operand.", "T">, CastCount]> {
  let Summary = "Makes each element a whole number.";
  let Details = ZeroIsPositive;
  let Chips = [Dav3510];
  let TemplateParams = ["typename T", "RoundMode roundMode"];
  let Types = ["half", "bfloat16_t", "float"];
  let Constraints = [AlignedTo<["dst", "src"], 32>,
                     InRange<["roundMode"], 1, 5>];
  let Extents = [Elements<["dst", "src"], "count">];
  let Overlap = SameOrDisjoint;
  let Emulation = "tensorCast";
  let Arguments = ["dst", "src", "roundMode", "count"];
}

foreach name = ["CastDequant", "CastDeq"] in
let Summary = "Quantises with the parameters of `SetDeqScale`.",
    Details =
        "From `int16_t`, each block becomes 16 bytes of a block of `dst`: "
              "the last if `halfBlock`, or else the first. `isVecDeq` selects "
              "a table of parameters. " # !cast<string>(QuantRules) in
defm name : CastForms<name, castOperands, "UnaryRepeatParams", "tensorQuantize",
                      ["isVecDeq", "halfBlock"],
                      ["int8_t/int16_t", "uint8_t/int16_t", "half/int32_t"], [],
                      CastTypes,
                      ["bool isVecDeq = true", "bool halfBlock = true"],
                      ["src"]>;

let Details = "The arithmetic is done in `U`, and the conversion rounds to "
              "nearest even. " # !cast<string>(SaturationRules) in {
  defvar rectified = ["int8_t/half", "int8_t/int16_t", "half/float"];
  foreach op = ["Add", "Sub"] in
  let Summary = !if(!eq(op, "Add"), "Adds", "Subtracts") # " element by "
                "element, replaces negative results by 0, and converts." in {
    let Chips = [Dav2201],
        Details = "A sum or difference of integers saturates. A NaN stays one "
                  "in a `half` unless that saturates; the vendor's table of "
                  "special values, which mixes the two modes, has 0." in
    defm op # ReluCast_2201 : FusedCastForms<op # "ReluCast", op # "Relu",
                                             rectified>;
    let Chips = [Dav3510] in
    defm op # ReluCast_3510 : FusedCastForms<op # "ReluCast", op # "Relu",
                                             rectified,
                                             ["float/int64_t",
                                              "int32_t/int64_t"]>;
  }

  let Summary = "Multiplies element by element, and converts." in
  defm MulCast
      : FusedCastForms<"MulCast", "Mul", ["int8_t/half", "uint8_t/half"]>;
}

let Summary = "Adds element by element, multiplies by the `half` scale of "
              "`SetDeqScale`, and replaces negative results by 0.",
    Details = "The sum overflows as that of `Add` does, and the product is "
              "computed as a `float`. On dav-2201 it overwrites as much of UB's "
              "last 8 KiB as a source has." in {
  defm AddDeqRelu : FusedCastForms<"AddDeqRelu", "AddScaleRelu", [], [], "half",
                                   "int32_t", []>;
  defm AddDeqReluOf : FusedCastForms<"AddDeqRelu", "AddScaleRelu",
                                     ["half/int32_t"]>;
}

defvar scaledSrc0 = CastIn<"src0", "The left operand.", "float">;
defvar scaledSrc1 = CastIn<"src1", "The right operand.", "float">;
foreach name = ["MulsCast", "FusedMulsCast"] in
let Summary = "Multiplies by a scalar, and rounds to the nearest `half` with "
              "ties away from zero.",
    Chips = [Dav3510], Emulation = "tensorScaledCast",
    TemplateParams = ["typename T0 = BinaryDefaultType",
                      "typename T1 = BinaryDefaultType",
                      "const BinaryConfig & config = "
                      "DEFAULT_BINARY_CONFIG"] in {
  let Constraints = [AlignedTo<["dst", "src0"], 32>],
      Extents = [Elements<["dst", "src0"], "count">] in
  def name # Right : Intrinsic<name, [
      CastOut<"half">, scaledSrc0, Param<"float", "src1", "The scalar.">,
      CastCount]>;

  let Constraints = [AlignedTo<["dst", "src1"], 32>],
      Extents = [Elements<["dst", "src1"], "count">],
      Arguments = ["dst", "src1", "src0", "count"] in
  def name # Left : Intrinsic<name, [
      CastOut<"half">, Param<"float", "src0", "The scalar.">, scaledSrc1,
      CastCount]>;

  let Details = "The scalar is the first element of the operand that "
                "`config.scalarTensorIndex` names.",
      Constraints = [AlignedTo<["dst"], 32>],
      Arguments = ["dst", "src0", "src1", "count",
                   "config.scalarTensorIndex"] in
  def name # First
      : Intrinsic<name, [CastOut<"half">, scaledSrc0, scaledSrc1, CastCount]>;
}

} // OnPipe = PipeV

let Details = "The three forms share one register, so each undoes the others. "
              "A kernel starts with a `half` scale of 1." in {
  def SetDeqScaleHalf : Intrinsic<"SetDeqScale", [
      Param<"half", "scale", "The factor.">]> {
    let Summary = "Sets the scale of conversions from `int32_t` to `half`.";
    let Emulation = "setQuantScale";
  }
  def SetDeqScale : Intrinsic<"SetDeqScale", [
      Param<"float", "scale", "The factor.">,
      Param<"int16_t", "offset", "Its low 9 bits, signed, are added.">,
      Param<"bool", "signMode", "Whether results are signed.">]> {
    let Summary = "Sets the parameters of `CastDequant` without `isVecDeq`.";
    let Emulation = "setQuantScale";
  }
  def SetDeqScaleTable : Intrinsic<"SetDeqScale", [
      LocalOut<"vdeq", "128 bytes that keep the table while it is in use.">,
      Param<"const VdeqInfo &", "vdeqInfo", "The parameters.">]> {
    let Summary = "Sets the parameters of `CastDequant` with `isVecDeq`.";
    let TemplateParams = ["typename T"];
    let Types = ["uint64_t"];
    let Constraints = [AlignedTo<["vdeq"], 32>];
    let Emulation = "setQuantTable";
  }
}

} // OnCore = VectorCore

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

foreach name = ["Cast", "ScalarCast"] in
def name # Rounded : Intrinsic<name, [Param<"T", "valueIn", "The number.">]> {
  let Summary = "Converts a scalar from `T` to `U`.";
  let Details = "The chip has `CAST_ODD` for `half`, and `CAST_RINT`, "
                "`CAST_ROUND`, `CAST_FLOOR` and `CAST_CEIL` for `int32_t`.";
  let TemplateParams = CastTypes # ["RoundMode roundMode"];
  let Types = ["float/half", "float/int32_t"];
  let Constraints = [OneOf<["roundMode"], [1, 2, 3, 4, 6]>];
  let Returns = "U";
  let Emulation = "scalarCast<U, roundMode>";
}

foreach name = ["Cast", "ToBfloat16"] in
def name # FromFloat
    : Intrinsic<name, [Param<"const float &", "fVal", "The number.">]> {
  let Summary =
      "Rounds a scalar to the nearest `bfloat16_t`, and ties to even.";
  let Returns = "bfloat16_t";
  let Emulation = "convert<bfloat16_t>";
}

foreach name = ["Cast", "ToFloat"] in
let Summary =
    "Converts a scalar to `float`. Of two 4-bit numbers, it takes the "
              "one in the low bits.",
    TemplateParams = ["typename T", "typename U = float"], Returns = "U",
    Emulation = "convert<U>" in
foreach chip = DefaultChips in
def name # Widening_ # chip.Arch
    : Intrinsic<name, [Param<"T", "bVal", "The number.">]> {
  let Chips = [chip];
  let Types = !if(!eq(chip, Dav2201), ["bfloat16_t/float"],
                  CastsTo<["bfloat16_t", "fp4x2_e1m2_t", "fp4x2_e2m1_t",
                           "fp8_e4m3fn_t", "fp8_e5m2_t", "hifloat8_t"],
                          ["float"]>.Pairs);
}

} // DeclaredIn = TensorConvertHeader

//===----------------------------------------------------------------------===//
// AscendC::Reg
//===----------------------------------------------------------------------===//

def RegConvertHeader : RegHeader<"vec_vconv", "conversions", "Convert">;

let DeclaredIn = RegConvertHeader in {

let Summary = "Converts each active element.", RoundsBy = "trait.roundMode",
    Details = "The narrower element is the part of a wide one that "
              "`trait.layoutMode` names; the other parts of a result become 0. "
              "`trait.satMode` counts only while bit 60 of the control "
              "register is clear. Otherwise: " # !cast<string>(SaturationRules),
    Types = !listremove(CastsOn3510, ["half/int32_t", "float/float"])
            # ["fp8_e8m0_t/bfloat16_t", "bfloat16_t/fp8_e8m0_t"] in
defm RegConvert : RegFunction<
    ["Cast"], [RegT, RegU, "const CastTrait & trait = castTrait"] # RegTwoTypes,
    [RegDst<"S">, RegSrc<"V">,
     RegMask<"The active elements of `srcReg`. The rest of `dstReg` becomes "
             "0.">],
    "regCast<trait>">;

let Summary = "Makes each element a whole number.",
    Types = ["half", "bfloat16_t", "float"],
    Details = RegisterWholeRules,
    Constraints = [InRange<["roundMode"], 1, 5>, RegOnlyZeroes] in
defm RegConvert : RegFunction<
    ["Truncate"], [RegT, "RoundMode roundMode = RoundMode::CAST_NONE", RegMode,
                   "typename S"],
    [RegDst<"S">, RegSrc<"S">, RegZeroingMask], "regTruncate<roundMode>">;

} // DeclaredIn = RegConvertHeader
