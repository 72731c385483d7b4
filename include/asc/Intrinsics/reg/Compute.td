//===- Compute.td - AscendC::Reg's computations ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Where a function has several names, the first is the documented one and the
// others are those of earlier releases. `Types` are those of the first RegTensor
// among the parameters and, after a slash, of the last.
//
//===----------------------------------------------------------------------===//

class RegHeader<string name, string title, string emulation = "Compute">
    : Header<"basic_api/reg_compute/kernel_reg_compute_" # name # "_intf.h",
             "Reg: " # title, ["asc/emu/forms/reg/" # emulation # ".h"]>;
def RegMaskHeader : RegHeader<"maskreg", "masks">;
def RegCopyHeader : RegHeader<"copy", "copies">;
def RegFillHeader : RegHeader<"vec_duplicate", "filling and interleaving">;
def RegRampHeader : RegHeader<"vec_arange", "indices">;
def RegUnaryHeader : RegHeader<"vec_unary", "unary operations">;
def RegBinaryHeader : RegHeader<"vec_binary", "binary operations">;
def RegScalarHeader : RegHeader<"vec_binary_scalar", "operations with a scalar">;
def RegAxpyHeader : RegHeader<"vec_ternary_scalar", "scaled sums">;
def RegFusedHeader : RegHeader<"vec_fused", "compound operations">;
def RegCompareHeader : RegHeader<"vec_cmpsel", "comparing and selecting">;
def RegReduceHeader : RegHeader<"vec_reduce", "reductions">;
def RegHistogramHeader : RegHeader<"histograms", "histograms">;
def RegPackHeader : RegHeader<"pack", "packing">;
def RegSqueezeHeader : RegHeader<"gather_mask", "squeezing and permuting">;

defvar RegMode = "MaskMergeMode mode = MaskMergeMode::ZEROING";
defvar RegAnyMode = "auto mode = MaskMergeMode::ZEROING";
defvar RegOnlyZeroes = OneOf<["mode"], [2]>;
/// The only functions with a `mode` that can keep their inactive elements.
defvar RegMerging = ["Add", "Duplicate", "Max", "Min"];

/// One function under each of \p names.
multiclass RegFunction<list<string> names, list<string> template,
                       list<Param> params, string emulation,
                       list<string> arguments = []> {
  foreach name = names in
  def _ # name : Intrinsic<name, params> {
    let Namespace = "AscendC::Reg";
    let Chips = ChipsWithRegisters;
    let OnPipe = PipeV;
    let CalledFrom = SIMDCallee;
    let TemplateParams = template;
    defvar modes = !filter(p, template, !or(!eq(p, RegMode), !eq(p, RegAnyMode)));
    defvar merges = !not(!empty(!filter(m, RegMerging, !eq(m, name))));
    let Constraints = !if(!or(!empty(modes), merges), []<Constraint>, [RegOnlyZeroes]);
    let Emulation = emulation;
    let Arguments = !if(!empty(arguments), !foreach(p, params, p.Name), arguments);
  }
}

defvar RegT = "typename T = DefaultType";
defvar RegU = "typename U = DefaultType";
defvar RegPart = "HighLowPart part = HighLowPart::LOWEST";
defvar RegLayoutParam = "RegLayout layout = RegLayout::ZERO";
defvar RegTraitParam = "const RegTrait &regTrait = RegTraitNumOne";
defvar RegPlain = [RegT, "typename U"];
defvar RegTwoTypes = ["typename S", "typename V"];

class RegDst<string type = "U", string name = "dstReg">
    : Result<type, name, "The result.">;
class RegSrc<string type = "U", string name = "srcReg">
    : Param<type # " &", name, "An operand.">;
class RegSources<string type = "U"> {
  list<Param> Both = [RegSrc<type, "srcReg0">, RegSrc<type, "srcReg1">];
}
class RegMask<string doc = "The active elements. The rest become 0 unless "
                           "`mode` merges.", string type = "MaskReg &">
    : Param<type, "mask", doc>;
class RegValue<string type = "U">
    : Param<type, "scalarValue", "The scalar. It is converted to an element.">;
defvar RegMaskDst = RegDst<"MaskReg", "dst">;
defvar RegMaskSrc = RegSrc<"MaskReg", "src">;
defvar RegMaskSources = [RegSrc<"MaskReg", "src0">, RegSrc<"MaskReg", "src1">];
defvar RegMaskOfMask = RegMask<"The bits to compute. The rest become 0.">;
defvar RegZeroingMask = RegMask<"The active elements. The rest become 0.">;
defvar RegTakenMask = RegMask<"The elements to take.">;

defvar RegReals = ["half", "float"];
defvar RegComplex = ["complex32", "complex64"];
defvar RegLong = ["int64_t", "uint64_t"];
defvar RegIntegers = RegisterIntegers # RegLong;
defvar RegWideIntegers = RegisterWideIntegers # RegLong;
defvar RegNumbers = RegisterNumbers # RegLong;
defvar RegShort = ["bool"] # !listremove(MovedUpTo32, ["int4b_t"]) #
                  ["int4x2_t", "complex32"];
defvar RegAnything = RegShort # RegLong # ["double", "complex64"];

/// `dstReg = op(sources...)` under a mask.
multiclass RegOperation<list<string> names, string emulation, list<Param> sources,
                        string mode = RegMode>
    : RegFunction<names, [RegT, mode, "typename U"],
                  [RegDst<>] # sources # [RegMask<>], emulation,
                  ["dstReg", "mask"] # !foreach(s, sources, s.Name)>;
multiclass RegUnary<string name, string op = name>
    : RegOperation<[name], "regArithmetic<" # op # ", mode>", [RegSrc<>]>;
multiclass RegBinary<list<string> names, string op = names[0]>
    : RegOperation<names, "regArithmetic<" # op # ", mode>", RegSources<>.Both>;
multiclass RegWithScalar<string name, string emulation>
    : RegFunction<[name], [RegT, "typename U", RegMode, "typename S"],
                  [RegDst<"S">, RegSrc<"S">, RegValue<>, RegMask<>], emulation,
                  ["dstReg", "mask", "srcReg", "scalarValue"]>;

defvar RegSubnormals = " The `algo` that `mode` may point to can keep "
                       "subnormals, and changes nothing else here.";
defvar RegComplexDetails = " A complex result is computed in a wider type or "
    "step by step, and may differ from the chip's in its last places.";

//===----------------------------------------------------------------------===//
// Masks
//===----------------------------------------------------------------------===//

let DeclaredIn = RegMaskHeader in {

let Returns = "MaskReg" in {
  defvar width = "MaskBitsOf<T, regTrait>";
  let Summary = "Makes a mask from a pattern." in
  defm RegMask : RegFunction<["CreateMask"],
      ["typename T", "MaskPattern mode = MaskPattern::ALL", RegTraitParam], [],
      "createMask<" # width # ">", ["asc_mask_pattern(mode)"]>;
  let Summary = "Makes a mask of the first `scalarValue` elements, and counts "
                "them off." in
  defm RegMask : RegFunction<["UpdateMask"], ["typename T", RegTraitParam], [
      Param<"uint32_t &", "scalarValue",
            "The elements that remain. It falls by the elements of one "
            "RegTensor, but not below 0.">], "updateMask<" # width # ">">;
  let Summary = "Makes a mask from the bits of the core's mask.",
      Types = Moved16 # Moved32 in
  defm RegMask
      : RegFunction<["MoveMask"], ["typename T"], [], "coreMask<sizeof(T)>">;
}

let Summary = "Makes a mask from the run `offset` of as many bits as `srcReg` "
              "has elements.", Types = Moved16 # Moved32,
    Constraints = [InRange<["offset"], 0, 31>] in
defm RegMask : RegFunction<["MaskGenWithRegTensor"],
    [RegT, "int16_t offset", "typename U"], [RegMaskDst, RegSrc<>],
    "maskFromRegister<PlaneBytes<U>>", ["dst", "srcReg.reg[0]", "offset"]>;

foreach op = ["And", "Or", "Xor"] in
let Summary = "Computes the bitwise " # !tolower(op) # " of two masks." in
defm RegMask # op : RegFunction<[op, "Mask" # op], [],
    [RegMaskDst] # RegMaskSources # [RegMaskOfMask], "maskLogic<" # op # ">",
    ["dst", "mask", "src0", "src1"]>;
let Summary = "Inverts a mask." in
defm RegMask : RegFunction<["Not", "MaskNot"], [],
    [RegMaskDst, RegMaskSrc, RegMaskOfMask], "maskLogic<Not>",
    ["dst", "mask", "src"]>;

let Summary = "Copies a mask." in {
  defm RegMask
      : RegFunction<["Move", "MaskMov"], [], [RegMaskDst, RegMaskSrc], "copyMask">;
  defm RegMaskMasked : RegFunction<["Move", "MaskMov"], [],
      [RegMaskDst, RegMaskSrc, RegMaskOfMask], "copyMask">;
}

let Summary = "Takes each bit from one of two masks." in
defm RegMask : RegFunction<["Select", "MaskSel"], [],
    [RegMaskDst] # RegMaskSources #
    [RegMask<"Set for `src0`, and clear for `src1`.">], "selectMask",
    ["dst", "mask", "src0", "src1"]>;

defvar weave = [RegDst<"MaskReg", "dst0">, RegDst<"MaskReg", "dst1">] #
               RegMaskSources;
let Types = RegShort in {
  let Summary = "Interleaves two masks for elements of `T`." in
  defm RegMask : RegFunction<["Interleave", "MaskInterleave"], ["typename T"],
                             weave, "interleave<sizeof(T)>">;
  let Summary = "Undoes `Interleave`." in
  defm RegMask : RegFunction<["DeInterleave", "MaskDeInterleave"], ["typename T"],
                             weave, "deinterleave<sizeof(T)>">;
}

let Summary = "Puts every other bit of a mask in one half of `dst`. The other "
              "half becomes 0." in
defm RegMask : RegFunction<["Pack", "MaskPack"], [RegPart],
    [RegMaskDst, RegMaskSrc], "pack", ["dst", "src", "bool(part)"]>;
let Summary = "Puts a clear bit after each bit of one half of a mask." in
defm RegMask : RegFunction<["UnPack", "MaskUnPack"], [RegPart],
    [RegMaskDst, RegMaskSrc], "unpack", ["dst", "src", "bool(part)"]>;

} // DeclaredIn = RegMaskHeader

//===----------------------------------------------------------------------===//
// Copying, filling and interleaving
//===----------------------------------------------------------------------===//

let DeclaredIn = RegCopyHeader, Types = RegAnything in {
  let Summary = "Copies a RegTensor." in
  defm Reg : RegFunction<["Move", "Copy"], RegPlain, [RegDst<>, RegSrc<>],
                         "regMove">;
  let Summary = "Copies the active elements." in
  defm RegMasked : RegFunction<["Move", "Copy"],
      [RegT, "MaskMergeMode mode = MaskMergeMode::MERGING", "typename U"],
      [RegDst<>, RegSrc<>, RegMask<"The elements to copy.", "MaskReg">],
      "regMove<mode>", ["dstReg", "mask", "srcReg"]>;
}

let DeclaredIn = RegFillHeader, Types = RegAnything in {
  let Summary = "Sets each element to a scalar." in {
    defm Reg : RegFunction<["Duplicate"], [RegT, "typename U", "typename S"],
                           [RegDst<"S">, RegValue<>], "regFill">;
    defm RegMasked : RegFunction<["Duplicate"],
        [RegT, RegMode, "typename U", "typename S"],
        [RegDst<"S">, RegValue<>, RegMask<>], "regFill<mode>">;
  }
  let Summary = "Sets each element to the first or the last of `srcReg`." in
  defm RegFrom : RegFunction<["Duplicate"],
      [RegT, "HighLowPart pos = HighLowPart::LOWEST", RegMode, "typename S"],
      [RegDst<"S">, RegSrc<"S">, RegMask<>], "regFillFrom<mode, pos>">;

  defvar weave = [RegDst<"U", "dstReg0">, RegDst<"U", "dstReg1">] #
                 RegSources<>.Both;
  let Details = "Elements of 64 bits need `RegTraitNumTwo`." in {
    let Summary = "Takes elements from the two sources in turn, into `dstReg0` "
                  "and then `dstReg1`." in
    defm Reg : RegFunction<["Interleave"], RegPlain, weave, "regInterleave">;
    let Summary = "Parts the elements of the two sources into those of even "
                  "and those of odd index." in
    defm Reg : RegFunction<["DeInterleave"], RegPlain, weave, "regDeinterleave">;
  }
}

let DeclaredIn = RegRampHeader,
    Summary = "Sets the elements to count up from `scalarValue`, or down to it. "
              "Integers wrap.",
    Types = ["int8_t", "int16_t", "int32_t", "int64_t"] # RegReals in
defm Reg : RegFunction<["Arange"],
    [RegT, "IndexOrder order = IndexOrder::INCREASE_ORDER", "typename U",
     "typename S"], [RegDst<"S">, RegValue<>], "regRamp<order>">;

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

let DeclaredIn = RegUnaryHeader in {

let Details = "The most negative integer stays as it is.",
    Types = ["int8_t", "int16_t", "int32_t", "int64_t"] # RegReals in {
  let Summary = "Takes the magnitude of each element." in
  defm Reg : RegUnary<"Abs">;
  let Summary = "Negates each element." in
  defm Reg : RegUnary<"Neg">;
}

let Summary = "Takes the magnitude of each complex element." # !cast<string>(RegComplexDetails),
    Types = ["half/complex32", "float/complex64"] in
defm RegComplex : RegFunction<["Abs"], [RegT, RegU, RegMode] # RegTwoTypes,
    [RegDst<"S">, RegSrc<"V">, RegZeroingMask], "regMagnitude",
    ["dstReg", "mask", "srcReg"]>;

let Summary = "Replaces negative elements and -0 by 0. A NaN is kept.",
    Types = ["int32_t", "int64_t"] # RegReals in
defm Reg : RegUnary<"Relu">;

let Summary = "Inverts every bit.", Types = RegIntegers # RegReals in
defm Reg : RegOperation<["Not"], "regLogic<Not, mode>", [RegSrc<>]>;

foreach f = [["Exp", "Exp", "exponential"], ["Sqrt", "Sqrt", "square root"],
             ["Ln", "Log", "natural logarithm"],
             ["Log", "Log", "natural logarithm"],
             ["Log2", "Log2", "binary logarithm"],
             ["Log10", "Log10", "decimal logarithm"]] in
let Summary = "Takes the " # f[2] # " of each element.", Types = RegReals,
    Details = !if(!eq(f[0], "Sqrt"), RegisterPrecision, TranscendentalPrecision) #
              !cast<string>(RegSubnormals) in
defm Reg # f[0] : RegOperation<[f[0]], "regFunction<" # f[1] # ", mode>",
                               [RegSrc<>], RegAnyMode>;

} // DeclaredIn = RegUnaryHeader

let DeclaredIn = RegBinaryHeader in {

let Types = RegNumbers # RegComplex in {
  let Summary = "Adds element by element."
                # !cast<string>(IntegerOverflow) in
  defm Reg : RegBinary<["Add"]>;
  let Summary = "Subtracts element by element."
                # !cast<string>(IntegerOverflow) in
  defm Reg : RegBinary<["Sub"]>;
}

let Summary = "Multiplies element by element."
              # !cast<string>(IntegerOverflow)
              # !cast<string>(RegComplexDetails),
    Types = RegWideIntegers # RegReals # ["bfloat16_t"] # RegComplex in
defm Reg : RegBinary<["Mul"]>;

let Summary = "Divides element by element.",
    Details = RegisterPrecision # !cast<string>(RegSubnormals) # " An integer quotient is "
              "truncated, and division by zero sets every bit." # !cast<string>(RegComplexDetails),
    Types = RegWideIntegers # RegReals # RegComplex in
defm Reg : RegOperation<["Div"], "regDivide<mode>", RegSources<>.Both, RegAnyMode>;

let Details = "A NaN wins, and +0 is greater than -0.", Types = RegNumbers in {
  let Summary = "Takes the greater of each pair of elements." in
  defm Reg : RegBinary<["Max"]>;
  let Summary = "Takes the lesser of each pair of elements." in
  defm Reg : RegBinary<["Min"]>;
}

let Summary = "Multiplies each negative element of `srcReg0`, and -0, by that "
              "of `srcReg1`.", Types = RegReals in
defm Reg : RegBinary<["Prelu"], "LeakyRelu">;

foreach op = ["And", "Or", "Xor"] in
let Summary = "Computes the bitwise " # !tolower(op) # " of each pair of elements.",
    Types = ["bool"] # RegIntegers in
defm Reg # op : RegOperation<[op], "regLogic<" # op # ", mode>", RegSources<>.Both>;

foreach side = ["Left", "Right"] in
let Summary = "Like `Shift" # side # "s`, with a distance for each element.",
    Details = ShiftDetails,
    Types = !listflatten(!foreach(width, ["8", "16", "32", "64"], [
        "int" # width # "_t/int" # width # "_t",
        "uint" # width # "_t/int" # width # "_t"])) in
defm Reg # side : RegFunction<["Shift" # side], [RegT, RegU, RegMode] # RegTwoTypes,
    [RegDst<"S">, RegSrc<"S", "srcReg0">, RegSrc<"V", "srcReg1">, RegMask<>],
    "regArithmetic<ShiftEach" # side # ", mode>",
    ["dstReg", "mask", "srcReg0", "srcReg1"]>;

let Summary = "Computes `dstReg = srcReg0 * srcReg1 + dstReg`.",
    Details = FusedPrecision,
    Types = RegWideIntegers # RegReals # ["bfloat16_t"],
    Arguments = ["dstReg", "mask", "srcReg0", "srcReg1", "dstReg"] in
defm Reg : RegOperation<["MulAddDst", "Mula"], "regMultiplyAdd<mode>",
                        RegSources<>.Both>;

let Types = ["int32_t", "uint32_t"] in {
  defvar sources = ["mask", "srcReg0.reg[0]", "srcReg1.reg[0]"];
  let Summary = "Multiplies into the low and the high halves of 64 bits." in
  defm Reg : RegFunction<["Mull"], RegPlain,
      [RegDst<"U", "dstReg0">, RegDst<"U", "dstReg1">] # RegSources<>.Both #
      [RegZeroingMask], "multiplyLong",
      ["dstReg0.reg[0]", "dstReg1.reg[0]"] # sources>;

  defvar operands = [Result<"MaskReg", "carry", "The carry out of each element.">,
                     RegDst<>] # RegSources<>.Both;
  defvar arguments = ["carry", "dstReg.reg[0]"] # sources;
  foreach op = ["Add", "Sub"] in
  let Details = CarryDetails<op>.Text in {
    let Summary = "Also yields each element's carry." in
    defm RegCarry # op : RegFunction<[op, op # "CarryOut"], RegPlain,
        operands # [RegZeroingMask], "addWithCarry<" # op # ">", arguments>;
    let Summary = "Like `" # op # "`, with a carry in and a carry out." in
    defm RegCarry # op : RegFunction<[op # "C", op # "CarryOuts"], RegPlain,
        operands # [Param<"MaskReg &", "carrySrc", "The carry into each element.">,
                    RegZeroingMask],
        "addWithCarry<" # op # ">", arguments # ["carrySrc"]>;
  }
}

} // DeclaredIn = RegBinaryHeader

let DeclaredIn = RegScalarHeader in {

let Summary = "Adds a scalar to each element."
              # !cast<string>(IntegerOverflow),
    Types = RegNumbers # RegComplex in
defm Reg : RegWithScalar<"Adds", "regScalar<Add, mode>">;
let Summary = "Multiplies each element by a scalar."
              # !cast<string>(IntegerOverflow) #
              !cast<string>(RegComplexDetails), Types = RegWideIntegers # RegReals # RegComplex in
defm Reg : RegWithScalar<"Muls", "regScalar<Mul, mode>">;
let Summary = "Multiplies each negative element, and -0, by a scalar.",
    Types = RegReals in
defm Reg : RegWithScalar<"LeakyRelu", "regScalar<LeakyRelu, mode>">;

let Details = "A NaN wins, and +0 is greater than -0.", Types = RegNumbers in {
  let Summary = "Takes the greater of each element and a scalar." in
  defm Reg : RegWithScalar<"Maxs", "regScalar<Max, mode>">;
  let Summary = "Takes the lesser of each element and a scalar." in
  defm Reg : RegWithScalar<"Mins", "regScalar<Min, mode>">;
}

let Types = RegIntegers,
    Constraints = [InRange<["scalarValue"], 0, 32767>, RegOnlyZeroes] in {
  let Summary = "Shifts each element left, through its sign bit." in
  defm Reg : RegWithScalar<"ShiftLefts", "regShift<ShiftLeft, mode>">;
  let Summary = "Shifts each element right. A signed one keeps its sign." in
  defm Reg : RegWithScalar<"ShiftRights", "regShift<ShiftRight, mode>">;
}

} // DeclaredIn = RegScalarHeader

let DeclaredIn = RegAxpyHeader, Details = FusedPrecision,
    Summary = "Computes `dstReg = srcReg * scalarValue + dstReg`.",
    Types = RegReals # RegLong in
defm Reg : RegWithScalar<"Axpy", "regAccumulateScaled<mode>">;

let DeclaredIn = RegFusedHeader in {

let Summary = "Takes the magnitude of each difference.",
    Types = RegReals # ["int64_t"] in
defm Reg : RegBinary<["AbsSub", "FusedAbsSub"], "Chained<Sub, Abs>">;

let Summary = "Computes `dstReg = dstReg * srcReg0 + srcReg1`.",
    Details = FusedPrecision, Types = RegReals # ["bfloat16_t"],
    Arguments = ["dstReg", "mask", "dstReg", "srcReg0", "srcReg1"] in
defm Reg : RegOperation<["MulDstAdd", "FusedMulDstAdd"], "regMultiplyAdd<mode>",
                        RegSources<>.Both>;

let Summary = "Takes the exponential of each difference, as a float. Of halves, "
              "it takes those that `layout` names.",
    Details = TranscendentalPrecision, Types = ["float/half", "float/float"],
    Constraints = [InRange<["layout"], -1, 1>, RegOnlyZeroes] in
defm Reg : RegFunction<["ExpSub", "FusedExpSub"],
    [RegT, RegU, RegLayoutParam, RegMode] # RegTwoTypes,
    [RegDst<"S">] # RegSources<"V">.Both # [RegZeroingMask], "expOfDifference",
    ["dstReg.reg[0]", "mask", "srcReg0.reg[0]", "srcReg1.reg[0]",
     "int(layout) == 1"]>;

let Summary = "Multiplies floats by a scalar, into the halves that `layout` "
              "names. The other halves become 0.",
    Details = ScaleToHalfDetails, Types = ["half/float"],
    Constraints = [InRange<["layout"], 0, 1>] in
defm Reg : RegFunction<["MulsCast", "FusedMulsCast"],
    ["typename T0 = DefaultType", "typename T1 = DefaultType", "typename T2",
     RegLayoutParam, "typename T3", "typename T4"],
    [RegDst<"T3">, RegSrc<"T4">, RegValue<"T2">, RegZeroingMask], "scaleToHalf",
    ["dstReg.reg[0]", "mask", "srcReg.reg[0]", "scalarValue", "bool(layout)"]>;

} // DeclaredIn = RegFusedHeader

//===----------------------------------------------------------------------===//
// Comparing and selecting
//===----------------------------------------------------------------------===//

let DeclaredIn = RegCompareHeader in {
  defvar template = [RegT, "CMPMODE mode = CMPMODE::EQ", "typename U"];
  let Types = RegNumbers in {
    let Summary = "Makes the mask of the pairs for which `mode` holds." in
    defm Reg : RegFunction<["Compare"], template,
        [RegMaskDst] # RegSources<>.Both # [RegZeroingMask], "regCompare<mode>",
        ["dst", "mask", "srcReg0", "srcReg1"]>;
    let Summary = "Like `Compare`, with a scalar on the right." in
    defm Reg : RegFunction<["Compares", "CompareScalar"], template # ["typename S"],
        [RegMaskDst, RegSrc<>, RegValue<"S">, RegZeroingMask],
        "regCompareScalar<mode>", ["dst", "mask", "srcReg", "scalarValue"]>;
  }

  let Summary = "Takes each element from one of two sources.",
      Types = RegAnything in
  defm Reg : RegFunction<["Select"], RegPlain,
      [RegDst<>] # RegSources<>.Both #
      [RegMask<"Set for `srcReg0`, and clear for `srcReg1`.">], "regSelect",
      ["dstReg", "mask", "srcReg0", "srcReg1"]>;
}

//===----------------------------------------------------------------------===//
// Reductions and histograms
//===----------------------------------------------------------------------===//

/// `dstReg` holds results and then zeros. \p whole takes RegTensors.
multiclass RegReduction<string name, list<string> kind, bit twoTypes,
                        string emulation, bit whole = false> {
  defvar plane = !if(whole, "", ".reg[0]");
  defm "" : RegFunction<[name],
      kind # !if(twoTypes, [RegT, RegU, RegMode] # RegTwoTypes,
                 [RegT, RegMode, "typename U"]),
      [Result<!if(twoTypes, "S", "U"), "dstReg",
              "The results, and after them zeros.">,
       Param<!if(twoTypes, "V", "U"), "srcReg", "The operand.">,
       RegMask<"The elements to take.", "MaskReg">],
      emulation, ["dstReg" # plane, "mask", "srcReg" # plane]>;
}

let DeclaredIn = RegReduceHeader in {

defvar kind = ["ReduceType type = ReduceType::SUM"];
defvar short = RegisterWideIntegers # RegReals;
defvar widening = ["int32_t/int16_t", "uint32_t/uint16_t"];
defvar pairs = !foreach(t, short # RegLong, t # "/" # t) # widening;

let Details = SumOrder # " For an extreme, it counts as the least or the "
              "greatest value; a NaN wins, and +0 is greater than -0." in {
  let Summary = "Finds the sum, or an extreme and after it its first index, as "
                "the bits of an integer.", Types = pairs in
  defm Reg : RegReduction<"Reduce", kind, true, "regReduce<type>", true>;

  defvar emulation = "reduceParts<Reducer<type>, 8>";
  let Summary = "Finds the sum or an extreme of each 32-byte block." in {
    let Types = short in
    defm Reg : RegReduction<"ReduceDataBlock", kind, false, emulation>;
    let Types = !foreach(t, short, t # "/" # t) # widening in
    defm RegWidening : RegReduction<"ReduceDataBlock", kind, true, emulation>;
  }
}

foreach op = ["Sum", "Max", "Min"] in {
  defvar type = "ReduceType::" # !toupper(op);
  defvar isSum = !eq(op, "Sum");
  let Summary = "The same as `Reduce<" # type # ">`.",
      Types = !if(isSum, pairs, short # RegLong) in
  defm Reg # op
      : RegReduction<"Reduce" # op, [], isSum, "regReduce<" # type # ">", true>;
  let Summary = "The same as `ReduceDataBlock<" # type # ">`.", Types = short in
  defm Reg # op : RegReduction<"Reduce" # op # "WithDataBlock", [], false,
                               "reduceParts<Reducer<" # type # ">, 8>">;
}

let Summary = "Adds each pair of neighbours. An inactive element counts as +0.",
    Types = RegReals in {
  defm Reg : RegReduction<"PairReduceElem", ["PairReduce type = PairReduce::SUM"],
                          false, "sumPairs">;
  defm Reg : RegReduction<"PairReduceSum", [], false, "sumPairs">;
}

} // DeclaredIn = RegReduceHeader

let DeclaredIn = RegHistogramHeader,
    Summary = "Counts the elements that are equal to, or at most, each of the "
              "lower or the upper 128 byte values.",
    Types = ["uint16_t/uint8_t"], Constraints = [InRange<["mode"], 0, 1>] in
defm Reg : RegFunction<["Histograms"],
    [RegT, RegU, "HistogramsBinType mode", "HistogramsType type"] # RegTwoTypes,
    [Param<"V &", "dstReg", "The counts to add to. They wrap.">, RegSrc<"S">,
     RegTakenMask], "histogram",
    ["dstReg.reg[0]", "srcReg.reg[0]", "mask", "bool(mode)", "bool(type)"]>;

//===----------------------------------------------------------------------===//
// Rearranging
//===----------------------------------------------------------------------===//

let DeclaredIn = RegPackHeader in {
  defvar template = [RegT, RegU, RegPart] # RegTwoTypes;
  defvar operands = [RegDst<"S">, RegSrc<"V">];
  defvar arguments = ["dstReg", "srcReg", "bool(part)"];
  defvar widths = [["8_t", "16_t"], ["16_t", "32_t"], ["32_t", "64_t"]];
  let Summary = "Puts the low half of each element in one half of `dstReg`. The "
                "other half becomes 0.",
      Types = !listflatten(!foreach(w, widths, ["uint" # w[0] # "/int" # w[1],
                                                "uint" # w[0] # "/uint" # w[1]])) in
  defm Reg : RegFunction<["Pack"], template, operands, "regPack", arguments>;
  let Summary = "Widens one half of the elements. A signed one keeps its sign.",
      Types = !listflatten(!foreach(w, widths, ["int" # w[1] # "/int" # w[0],
                                                "uint" # w[1] # "/uint" # w[0]])) in
  defm Reg : RegFunction<["UnPack"], template, operands, "regUnpack", arguments>;
}

let DeclaredIn = RegSqueezeHeader in {

let Summary = SqueezeSummary, Types = RegShort,
    Details = "With `STORE_REG` it adds their bytes to the register AR, and the "
              "next `StoreUnAlign` without a count stores them." in
defm Reg : RegFunction<["Squeeze", "GatherMask"],
    [RegT, "GatherMaskMode store = GatherMaskMode::NO_STORE_REG", "typename U"],
    [RegDst<>, RegSrc<>, RegTakenMask], "squeeze",
    ["dstReg.reg[0]", "srcReg.reg[0]", "mask", "bool(store)"]>;

let Summary = UnsqueezeSummary, Types = RegisterIntegers in
defm Reg : RegFunction<["Unsqueeze", "PrefixSum"], RegPlain,
    [RegDst<>, RegTakenMask], "countActive", ["dstReg.reg[0]", "mask"]>;

let Summary = "Takes each element from its own place in a register.",
    Types = !foreach(t, ["bool"] # !listremove(Moved8, ["int4b_t"]), t # "/uint8_t") #
            !foreach(t, Moved16, t # "/uint16_t") #
            !foreach(t, Moved32 # ["complex32"], t # "/uint32_t") in
defm RegFrom : RegFunction<["Gather"], [RegT, RegU] # RegTwoTypes,
    [RegDst<"S">, RegSrc<"S">,
     Param<"V &", "indexReg", "Which element of `srcReg` each is. It wraps.">],
    "permute", ["dstReg.reg[0]", "srcReg.reg[0]", "indexReg.reg[0]"]>;

defvar spr = ["SpecialPurposeReg spr"];
let Summary = "Clears the register AR, which counts the bytes of squeezes." in {
  defm Reg : RegFunction<["ClearSpr"], spr, [], "clearSqueezedBytes">;
  let Namespace = "AscendC", CalledFrom = AICore in
  defm RegOuter : RegFunction<["ClearSpr"], spr, [], "clearSqueezedBytes">;
}
let Summary = "The register AR, which counts the bytes of squeezes.",
    Returns = "int64_t", CalledFrom = AICore, OnPipe = PipeS in {
  defm Reg : RegFunction<["GetSpr"], spr, [], "squeezedBytes">;
  let Namespace = "AscendC" in
  defm RegOuter : RegFunction<["GetSpr"], spr, [], "squeezedBytes">;
}

} // DeclaredIn = RegSqueezeHeader
