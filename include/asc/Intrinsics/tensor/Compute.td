//===- Compute.td - Vector operations on tensors --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorComputeHeader
    : Header<"basic_api/kernel_vec_intf.h", "Vector operations on tensors",
             ["asc/emu/forms/tensor/Compute.h",
              "basic_api/kernel_operator_proposal_intf.h",
              "basic_api/kernel_operator_vec_cmpsel_intf.h",
              "basic_api/kernel_operator_vec_gather_intf.h",
              "basic_api/kernel_operator_vec_reduce_intf.h"]>;

class TensorSource<string name, string doc, string type>
    : In<NoSpace, name, doc, "const LocalTensor<" # type # "> &">;
class TensorTarget<string name, string doc, string type>
    : Out<NoSpace, name, doc, "const LocalTensor<" # type # "> &">;
class TensorLeft<string type = "T">
    : TensorSource<"src0", "The left operand.", type>;
class TensorRight<string type = "T">
    : TensorSource<"src1", "The right operand.", type>;
class RepeatParams<string type>
    : Param<"const " # type # " &", "repeatParams", "The operands' strides.">;
class OperandNames<list<Param> params> {
  list<string> Names = !foreach(p, !filter(q, params, q.IsOperand), p.Name);
}

defvar TensorDst = LocalOut<"dst", "The result.">;
defvar TensorSrc = LocalIn<"src", "The operand.">;
defvar TensorSum = InOut<NoSpace, "dst", "An operand, and the result.",
                         "const LocalTensor<T> &">;
defvar TensorCount = Param<"const int32_t &", "count", "The number of elements.">;
defvar TensorUnsignedCount = Param<"uint32_t", "count", "The number of elements.">;
defvar TensorRepeats = Param<"uint8_t", "repeatTime",
    "The number of repeats, of eight 32-byte blocks each.">;
defvar TensorScalar = Param<"const $T &", "scalarValue", "The scalar operand.">;
defvar UnaryStrides = [RepeatParams<"UnaryRepeatParams">];
defvar BinaryStrides = [RepeatParams<"BinaryRepeatParams">];
defvar MaskedTemplate = ["typename T", "bool isSetMask = true"];
defvar CountIsNatural = InRange<["count"], 0, 2147483647>;

defvar EstimatesReciprocal =
    "On dav-2201 and older Ascend chips the result is an estimate, "
    "with a relative error of up to "
    "0.0029: that of 1 is 0.998046875. Divide where that is too coarse. The "
    "first 8 bits of the operand's fraction choose an interval, and the result "
    "is the reciprocal of its middle, rounded to 9 significant bits. That is the "
    "rule of Arm's `FRECPE`; the vendor publishes none. It reproduces all 5 "
    "samples on the vendor's page, of which the exact reciprocal gives 2, and 35 "
    "of 36 values that were logged on a 910B2.";
defvar EstimatesReciprocalSqrt =
    "On dav-2201 and older Ascend chips the result is an estimate, "
    "with a relative error of up to "
    "0.0033: that of 1 is 0.998046875. Take the root and divide where that is "
    "too coarse. The first 7 bits of the operand's fraction choose an interval, "
    "and the result is that of its middle, rounded to 9 significant bits. That "
    "is the rule of Arm's `FRSQRTE`; the vendor publishes none. It reproduces "
    "all 5 samples on the vendor's page, of which the exact function gives none. "
    "They are of `half`, and `float` is taken to follow the same rule.";
defvar RootIsExact =
    "It is correctly rounded here, and the chip's may differ by one unit in the "
    "last place: for the `half` 65504 that is 256, not 255.875.";
defvar RoundsProduct =
    "dav-2201 rounds the product to the type of `dst` before it adds, so the "
    "product can overflow or saturate.";
defvar RoundsByChip = " " # !cast<string>(RoundsProduct) # " dav-3510 rounds once.";

defvar ByteFormats = ["bool", "hifloat8_t", "fp8_e8m0_t", "fp8_e5m2_t",
                      "fp8_e4m3fn_t", "fp4x2_e2m1_t", "fp4x2_e1m2_t"];
defvar TensorBytes = ["int8_t", "uint8_t"];
defvar TensorShorts = ["int16_t", "uint16_t"];
defvar TensorWords = ["int32_t", "uint32_t"];
defvar TensorLongs = ["int64_t", "uint64_t"];
defvar TensorFloats = ["half", "float"];
defvar TensorComplex = ["complex32", "complex64"];
/// Every number of 16 or 32 bits.
defvar TensorMedium = TensorShorts # TensorWords # TensorFloats # ["bfloat16_t"];
defvar CountOnlyTypes =
    ByteFormats # TensorBytes # TensorLongs # TensorComplex
    # ["double", "int64_t/int64_t", "uint64_t/uint64_t"];

class TensorRepeatsOf<string operand, string length = "", list<string> ifOne = []>
    : Repeats<operand, "repeatTime", "repeatParams." # operand # "RepStride",
              length, ifOne>;

/// A function in both forms of its mask, which is between \p before and \p after.
multiclass MaskForms<string name, list<Param> before, list<Param> after,
                     string leading = "uint64_t"> {
  def Leading : Intrinsic<name, before # [Param<leading, "mask",
      "The number of leading elements of each repeat. It becomes the core's "
      "mask; if `isSetMask` is false, that is used instead.">] # after>;
  def Bits : Intrinsic<name, before # [Param<"const uint64_t *", "mask",
      "Two words with a bit for each element of a repeat. They become the "
      "core's mask; if `isSetMask` is false, that is used instead.">] # after>;
}

/// The count form and the two mask forms of an operation, for one chip. The
/// mask forms take those of `types` that are not `countOnly`. `countTemplate` is
/// the count form's template parameters. The operands in `whole` have an
/// element for each one that is counted.
multiclass TensorForms<string name, Chip chip, list<string> types,
                       list<Param> operands, list<Param> strides,
                       list<string> countTemplate, string countEmulation,
                       string maskEmulation,
                       list<string> maskTemplate = MaskedTemplate,
                       list<string> whole = OperandNames<operands>.Names,
                       list<Constraint> constraints = [],
                       list<ByteExtent> extents = [Elements<whole, "count">],
                       list<string> countOnly = CountOnlyTypes> {
  defvar shared = [AlignedTo<whole, 32>] # constraints;
  let Chips = [chip], Overlap = SameOrDisjoint in {
    def "" : Intrinsic<name, operands # [TensorCount]> {
      let Types = types;
      let TemplateParams = countTemplate;
      let Constraints = shared # [CountIsNatural];
      let Extents = extents;
      let Emulation = countEmulation;
    }

    let TemplateParams = maskTemplate, Constraints = shared,
        Extents = !listconcat(!foreach(n, whole, TensorRepeatsOf<n, "mask",
                      ["isSetMask", "repeatParams." # n # "BlkStride"]>),
                      !foreach(n, whole, TensorRepeatsOf<n>)),
        Emulation = maskEmulation,
        Types = !listremove(types, countOnly) in
    defm "" : MaskForms<name, operands, [TensorRepeats] # strides>;
  }
}

/// TensorForms on each chip, with that chip's element types.
multiclass TensorOperation<string name, list<string> on2201, list<string> on3510,
                           list<Param> operands, list<Param> strides,
                           list<string> countTemplate, string countEmulation,
                           string maskEmulation,
                           list<string> maskTemplate = MaskedTemplate> {
  defm _2201 : TensorForms<name, Dav2201, on2201, operands, strides,
                           countTemplate, countEmulation, maskEmulation,
                           maskTemplate>;
  defm _3510 : TensorForms<name, Dav3510, on3510, operands, strides,
                           countTemplate, countEmulation, maskEmulation,
                           maskTemplate>;
}

/// `dst = op(src0, src1)`.
multiclass TensorBinary<list<string> on2201, list<string> on3510,
                        string op = NAME, Param dst = TensorDst,
                        string name = NAME>
    : TensorOperation<name, on2201, on3510, [dst, TensorLeft<>, TensorRight<>],
                      BinaryStrides, ["typename T"],
                      "tensorBinary<" # op # ", T>",
                      "tensorBinary<" # op # ", T, T, isSetMask>">;

/// `dst = op(src)`, on elements taken as \p type.
multiclass TensorUnary<list<string> on2201, list<string> on3510,
                       string type = "T">
    : TensorOperation<NAME, on2201, on3510, [TensorDst, TensorSrc], UnaryStrides,
                      ["typename T"], "tensorUnary<" # NAME # ", " # type # ">",
                      "tensorUnary<" # NAME # ", " # type # ", " # type
                      # ", isSetMask>">;

/// An operation for which dav-3510 has a choice of algorithms. dav-2201 does
/// \p opOn2201.
multiclass TensorConfigured<string op, list<string> on3510,
                            list<Param> operands = [TensorDst, TensorSrc],
                            list<Param> strides = UnaryStrides,
                            string spelling = "tensorUnary",
                            string opOn2201 = op, string detailsOn2201 = ""> {
  defvar config = ["const " # NAME # "Config &config = DEFAULT_" # !toupper(NAME)
                   # "_CONFIG"];
  defvar plain = spelling # "<" # opOn2201;
  defvar chosen = spelling # "<ByAlgorithm<" # op # ", T, config.algo>";
  let Details = detailsOn2201 in
  defm _2201 : TensorForms<NAME, Dav2201, TensorFloats, operands, strides,
                           ["typename T"], plain # ", T>",
                           plain # ", T, T, isSetMask>">;
  let Details = "Subnormal operands and results are taken as 0, unless `config` "
                "keeps them. Otherwise all algorithms yield the same." in
  defm _3510 : TensorForms<NAME, Dav3510, on3510, operands, strides,
                           ["typename T"] # config, chosen # ", T>",
                           chosen # ", T, T, isSetMask>",
                           MaskedTemplate # config>;
}

/// `dst = src0 & src1` or its like.
multiclass TensorBitwise {
  defvar operands = [TensorDst, TensorLeft<>, TensorRight<>];
  let Details = "With 32-bit elements, `count` still counts 16 bits each, as on "
                "the chip." in
  defm _2201 : TensorForms<NAME, Dav2201, TensorShorts # TensorWords, operands,
                           BinaryStrides, ["typename T"],
                           "tensorBinary<" # NAME # ", uint16_t>",
                           "tensorBinary<" # NAME # ", T, T, isSetMask>",
                           extents = [ByteExtent<["dst", "src0", "src1"], "count", 2>],
                           countOnly = TensorWords>;
  defm _3510 : TensorForms<NAME, Dav3510,
                           TensorShorts # TensorWords # TensorBytes # TensorLongs,
                           operands, BinaryStrides, ["typename T"],
                           "tensorBinary<" # NAME # ", T>",
                           "tensorBinary<" # NAME # ", T, T, isSetMask>">;
}

/// `dst = op(src, scalarValue)`.
multiclass TensorWithScalar<string op, list<string> on2201, list<string> on3510>
    : TensorOperation<NAME, on2201, on3510,
                      [TensorDst, LocalIn<"src", "The left operand.">,
                       TensorScalar],
                      UnaryStrides, MaskedTemplate,
                      "tensorScalar<" # op # ", T, T, isSetMask>",
                      "tensorScalar<" # op # ", T, T, isSetMask>">;

/// Two sources, of which one is a scalar, and the template parameters that they
/// need besides `T`. Those in \p whole are certainly vectors.
class ScalarPlacement<string name, list<Param> sources, list<string> whole,
                      list<string> template> {
  string Name = name;
  list<Param> Sources = sources;
  list<string> Whole = whole;
  list<string> Template = template;
}
defvar AnyScalar = ["typename Scalar", "::asc::emu::IfScalar<Scalar> = true"];
defvar ScalarPlacements = [
    ScalarPlacement<"ScalarRight",
        [TensorLeft<>, Param<"const Scalar &", "src1", "The right operand.">],
        ["src0"], AnyScalar>,
    ScalarPlacement<"ScalarLeft",
        [Param<"const Scalar &", "src0", "The left operand.">, TensorRight<>],
        ["src1"], AnyScalar>,
    ScalarPlacement<"ScalarInTensor", [TensorLeft<>, TensorRight<>], [], []>];
defvar ScalarConfig = "const BinaryConfig &config = DEFAULT_BINARY_CONFIG";
defvar EitherScalar =
    "Either source may be the scalar, which is converted to `T`. Of two tensors, "
    "`config` says which one's first element it is.";

/// dav-3510's forms of `dst = op(src0, src1)` with a scalar on either side.
multiclass TensorEitherScalar<string op, list<string> types> {
  foreach place = ScalarPlacements in {
    defvar template = ["typename Reserved = BinaryDefaultType",
                       "bool isSetMask = true", ScalarConfig, "typename T"]
                      # place.Template;
    defvar emulation = "tensorEitherScalar<" # op
                       # ", T, isSetMask, config.scalarTensorIndex>";
    let Details = EitherScalar in
    defm place.Name : TensorForms<NAME, Dav3510, types,
                                  [TensorDst] # place.Sources, UnaryStrides,
                                  template, emulation, emulation, template,
                                  ["dst"] # place.Whole>;
  }
}

multiclass TensorAnyScalar<string op, list<string> on2201, list<string> on3510>
    : TensorWithScalar<op, on2201, on3510>, TensorEitherScalar<op, on3510>;

/// `dst += a * b`, where `dst` may be wider than the factors.
multiclass TensorAccumulation<list<Param> factors, list<Param> strides,
                              string spelling> {
  defvar on2201 = ["half/half", "float/float", "float/half"];
  defvar call = spelling # "<WithOldValue<MultiplyAdd<T>>, T, U";
  defm "" : TensorOperation<NAME, on2201,
      on2201 # ["bfloat16_t/bfloat16_t", "int64_t/int64_t", "uint64_t/uint64_t"],
      [TensorSum] # factors, strides, ["typename T", "typename U"], call # ">",
      call # ", isSetMask>",
      ["typename T", "typename U", "bool isSetMask = true"]>;
}

/// An operation that only dav-3510 has, and only with a count.
class TensorCounted<string name, list<Param> operands, list<string> types,
                    string emulation, list<string> template = ["typename T"]>
    : Intrinsic<name, operands # [TensorUnsignedCount]> {
  let Chips = [Dav3510];
  let TemplateParams = template;
  let Types = types;
  let Constraints = [AlignedTo<OperandNames<operands>.Names, 32>];
  let Extents = [Elements<OperandNames<operands>.Names, "count">];
  let Overlap = SameOrDisjoint;
  let Emulation = emulation;
}

/// An operator whose result, of type \p formula, is computed when it is assigned.
class TensorOperator<string symbol, Chip chip, list<string> types, string formula>
    : Intrinsic<"operator" # symbol, [
        Param<"const LocalTensor<T> &", "src0", "The left operand.">,
        Param<"const LocalTensor<T> &", "src1", "The right operand.">]> {
  let Chips = [chip];
  let TemplateParams = ["typename T"];
  let Types = types;
  let Returns = formula;
  let Emulation = "formula<" # formula # ">";
}

multiclass TensorFormula<string symbol, string op, list<string> on2201,
                         list<string> on3510, string element = "T"> {
  defvar prefix = "::asc::emu::TensorFormula<::asc::emu::" # op # ", T, ";
  let Summary = "Once assigned to a tensor, does `" # op # "` on as many "
                "elements as that has." in {
    def _2201 : TensorOperator<symbol, Dav2201, on2201, prefix # element # ">">;
    def _3510 : TensorOperator<symbol, Dav3510, on3510, prefix # "T>">;
  }
}

let DeclaredIn = TensorComputeHeader, Namespace = "AscendC",
    OnCore = VectorCore in {

defvar basic = ["int16_t", "half", "int32_t", "float"];
defvar unsigneds = ["uint16_t", "uint32_t"];
defvar wider = basic # ["bfloat16_t"] # TensorLongs;
defvar addable = wider # unsigneds # TensorBytes;
defvar multipliable = wider # unsigneds # TensorComplex;
defvar divisible = basic # unsigneds # TensorLongs # TensorComplex;
defvar narrowIntegers = TensorShorts # TensorWords;
defvar integers = narrowIntegers # TensorBytes # TensorLongs;
defvar signeds = basic # ["int8_t", "int64_t"];
defvar pair = [TensorDst, TensorLeft<>, TensorRight<>];
defvar quotients = " An integer quotient is truncated, and division by zero sets "
                   "all bits.";

defm TensorPlus : TensorFormula<"+", "Add", basic, addable # TensorComplex>;
defm TensorMinus : TensorFormula<"-", "Sub", basic, addable # TensorComplex>;
defm TensorTimes : TensorFormula<"*", "Mul", basic, multipliable>;
defm TensorOver : TensorFormula<"/", "Div", TensorFloats, divisible>;
defm TensorBoth : TensorFormula<"&", "And", narrowIntegers, integers, "uint16_t">;
defm TensorEither : TensorFormula<"|", "Or", narrowIntegers, integers, "uint16_t">;

let OnPipe = PipeV in {

//===----------------------------------------------------------------------===//
// Two vectors
//===----------------------------------------------------------------------===//

let Summary = "Adds element by element."
              # !cast<string>(IntegerOverflow) in
defm Add : TensorBinary<basic, addable # TensorComplex>;

let Summary = "Subtracts element by element."
              # !cast<string>(IntegerOverflow) in
defm Sub : TensorBinary<basic, addable # TensorComplex>;

let Summary = "Multiplies element by element."
              # !cast<string>(IntegerOverflow) in
defm Mul : TensorBinary<basic, multipliable>;

let Summary = "Divides element by element." # quotients in
defm Div : TensorConfigured<"Div", divisible, pair, BinaryStrides, "tensorBinary">;

let Summary = "Takes the greater of each pair of elements." in
defm Max : TensorBinary<basic, addable>;

let Summary = "Takes the lesser of each pair of elements." in
defm Min : TensorBinary<basic, addable>;

let Summary = "Keeps the bits that are set in both operands." in
defm And : TensorBitwise;

let Summary = "Keeps the bits that are set in either operand." in
defm Or : TensorBitwise;

let Summary = "Multiplies each negative element of `src0` by that of `src1`." in
def Prelu : TensorCounted<"Prelu", pair, TensorFloats, "tensorBinary<LeakyRelu, T>">;

let Summary = "Multiplies element by element, into 64 bits." in
def Mull : TensorCounted<"Mull", [LocalOut<"dst0", "The lower halves.">,
                                  LocalOut<"dst1", "The upper halves.">,
                                  TensorLeft<>, TensorRight<>],
                         TensorWords, "multiplyWide<T>">;

foreach side = ["Left", "Right"] in
let Summary = "Shifts each element by a distance of its own. One that is "
              "negative, or at least the element's width, shifts every bit out." in
def ShiftEach # side : TensorCounted<"Shift" # side,
    [TensorDst, TensorLeft<>, TensorSource<"src1", "The distances.", "U">],
    !foreach(t, integers, t # "/" # !subst("uint", "int", t)),
    "tensorBinary<ShiftEach" # side # ", T>", ["typename T", "typename U"]>;

//===----------------------------------------------------------------------===//
// Several steps in one
//===----------------------------------------------------------------------===//

defvar rectifiable = ["int16_t", "half", "float"];

let Summary = "Adds element by element, and replaces negative sums by 0." in
defm AddRelu : TensorBinary<rectifiable, rectifiable # TensorLongs,
                            "Chained<Add, Relu>">;

let Summary = "Subtracts element by element, and replaces negative results by 0." in
defm SubRelu : TensorBinary<rectifiable, rectifiable # TensorLongs,
                            "Chained<Sub, Relu>">;

let Summary = "Computes `src0 * dst + src1`." # !cast<string>(RoundsByChip) in
defm FusedMulAdd : TensorBinary<TensorFloats,
                                TensorFloats # ["bfloat16_t"] # TensorLongs,
                                "WithOldValue<ScaleOldValue<MultiplyAdd<T>>>",
                                TensorSum>;

let Summary = "Adds `src0 * src1` to `dst`." # !cast<string>(RoundsByChip) in
defm MulAddDst : TensorAccumulation<[TensorLeft<"U">, TensorRight<"U">],
                                    BinaryStrides, "tensorBinary">;

let Summary = "Adds `src * scalarValue` to `dst`." # !cast<string>(RoundsByChip) in
defm Axpy : TensorAccumulation<[TensorSource<"src", "The operand.", "U">,
                                Param<"const U &", "scalarValue", "The factor.">],
                               UnaryStrides, "tensorScalar">;

// Each also has an older name.
foreach prefix = ["", "Fused"] in {
  let Summary = "Computes `src0 * dst + src1`, and replaces negative results "
                "by 0." # !cast<string>(RoundsByChip) in
  defm prefix # MulAddRelu
      : TensorBinary<TensorFloats, TensorFloats # TensorLongs,
                     "WithOldValue<Chained<ScaleOldValue<MultiplyAdd<T>>, Relu>>",
                     TensorSum>;

  let Summary = "Takes the magnitude of each difference." in
  def prefix # AbsSub : TensorCounted<prefix # "AbsSub", pair, TensorFloats,
                                      "tensorBinary<Chained<Sub, Abs>, T>">;

  let Summary = "Raises e to each difference, which is computed as a float." in
  def prefix # ExpSub : TensorCounted<prefix # "ExpSub",
      [TensorDst, TensorLeft<"U">, TensorRight<"U">],
      ["half/half", "float/half", "float/float"],
      "tensorBinary<Chained<Sub, Exp>, T, U>", ["typename T", "typename U"]>;
}

//===----------------------------------------------------------------------===//
// A vector and a scalar
//===----------------------------------------------------------------------===//

let Summary = "Adds a scalar to each element."
              # !cast<string>(IntegerOverflow) in
defm Adds : TensorAnyScalar<"Add", basic, wider # TensorBytes # TensorComplex>;

let Summary = "Multiplies each element by a scalar."
              # !cast<string>(IntegerOverflow) in
defm Muls : TensorAnyScalar<"Mul", basic, wider # TensorComplex>;

let Summary = "Takes the greater of each element and a scalar." in
defm Maxs : TensorAnyScalar<"Max", basic, wider # TensorBytes>;

let Summary = "Takes the lesser of each element and a scalar." in
defm Mins : TensorAnyScalar<"Min", basic, wider # TensorBytes>;

let Summary = "Subtracts a scalar from each element, or the reverse."
              # !cast<string>(IntegerOverflow) in
defm Subs : TensorEitherScalar<"Sub", wider # TensorComplex>;

let Summary = "Divides each element by a scalar, or the reverse." # quotients in
defm Divs : TensorEitherScalar<"Div", TensorFloats # TensorLongs # TensorComplex>;

let Summary = "Keeps the bits of each element that are set in a scalar." in
defm Ands : TensorEitherScalar<"And", TensorShorts # TensorLongs>;

let Summary = "Sets in each element the bits that are set in a scalar." in
defm Ors : TensorEitherScalar<"Or", TensorShorts # TensorLongs>;

let Summary = "Multiplies each negative element, and -0, by a scalar." in
defm LeakyRelu : TensorWithScalar<"LeakyRelu", TensorFloats, TensorFloats>;

defvar shifted = [TensorDst, TensorSrc,
                  Param<"const T &", "scalarValue",
                        "The bits to shift by: at least 0, and on dav-2201 at "
                        "most the element's width.">];

let Summary = "Shifts each element left, through its sign bit.",
    Details = "The vendor's page says that a signed element keeps its sign, but "
              "the vendor's library relies on a plain shift." in
defm ShiftLeft : TensorOperation<"ShiftLeft", narrowIntegers, integers, shifted,
    UnaryStrides, MaskedTemplate, "tensorShift<ShiftLeft, T, isSetMask>",
    "tensorShift<ShiftLeft, T, isSetMask>">;

let Summary = "Shifts each element right. A signed one has its sign shifted in." in
defm ShiftRight : TensorOperation<"ShiftRight", narrowIntegers, integers, shifted,
    UnaryStrides # [Defaulted<"bool", "roundEn", "false",
        "Whether the last bit shifted out of a signed element is added to it. "
        "Only dav-2201 can.">],
    MaskedTemplate, "tensorShift<ShiftRight, T, isSetMask>",
    "tensorShiftRight<T, isSetMask>">;

//===----------------------------------------------------------------------===//
// One vector
//===----------------------------------------------------------------------===//

let Summary = "Takes the magnitude of each element." in
defm Abs : TensorUnary<TensorFloats, signeds>;

let Summary = "Takes the modulus of each complex element.", Overlap = AnyOverlap in
def AbsOfComplex : TensorCounted<"Abs",
    [TensorDst, TensorSource<"src", "The operand.", "Complex<U>">],
    ["half/half", "float/float"], "tensorModulus<T>", ["typename T", "typename U"]>;

let Summary = "Negates each element." in
def Neg : TensorCounted<"Neg", [TensorDst, TensorSrc], signeds, "tensorUnary<Neg, T>">;

let Summary = "Replaces negative elements and -0 by 0. A NaN is kept." in
defm Relu : TensorUnary<["half", "int32_t", "float"],
                        ["half", "int32_t", "float", "int64_t"]>;

let Summary = "Inverts every bit." in
defm Not : TensorUnary<TensorShorts, integers # TensorFloats, "UnsignedOfSize<sizeof(T)>">;

let Summary = "Raises e to each element, within one unit in the last place." in
defm Exp : TensorConfigured<"Exp", TensorFloats>;

let Summary = "Takes the natural logarithm of each element, within one unit in "
              "the last place." in
defm Ln : TensorConfigured<"Log", TensorFloats>;

let Summary = "Takes the square root of each element. " # !cast<string>(RootIsExact) in
defm Sqrt : TensorConfigured<"Sqrt", TensorFloats>;

let Summary = "Takes the reciprocal of each element." in
defm Reciprocal : TensorConfigured<"Reciprocal", TensorFloats # TensorLongs,
                                   opOn2201 = "IfEstimated<ReciprocalEstimate, Reciprocal>",
                                   detailsOn2201 = EstimatesReciprocal>;

let Summary = "Takes the reciprocal of each element's square root." in
defm Rsqrt : TensorConfigured<"ReciprocalSqrt", TensorFloats,
                              opOn2201 = "IfEstimated<ReciprocalSqrtEstimate, ReciprocalSqrt>",
                              detailsOn2201 = EstimatesReciprocalSqrt>;

//===----------------------------------------------------------------------===//
// No vector
//===----------------------------------------------------------------------===//

defvar fillable = addable # ByteFormats # TensorComplex;

let Summary = "Fills a tensor with a scalar." in
defm Duplicate : TensorOperation<"Duplicate", TensorMedium, fillable,
    [TensorDst, TensorScalar],
    [Param<"uint16_t", "dstBlockStride", "Blocks from one block to the next.">,
     Param<"uint8_t", "dstRepeatStride", "Blocks from one repeat to the next.">],
    ["typename T"], "tensorDuplicate", "tensorDuplicate<isSetMask>">;

def DuplicateFirst : Intrinsic<"Duplicate", [
    TensorDst, LocalIn<"src", "Starts with the value.">, TensorCount]> {
  let Summary = "Fills a tensor with the first element of another.";
  let Chips = [Dav3510];
  let TemplateParams = ["typename T"];
  let Types = fillable;
  let Constraints = [AlignedTo<["dst"], 32>, CountIsNatural];
  let Emulation = "tensorDuplicate";
}

let Summary = "Sets each element to `firstValue` plus its position. Elements that "
              "the mask skips are counted too." in
defm CreateVecIndex : TensorOperation<"CreateVecIndex", basic, signeds,
    [TensorDst, Param<"const T &", "firstValue", "The first element.">],
    [Param<"uint16_t", "dstBlkStride", "Blocks from one block to the next.">,
     Param<"uint8_t", "dstRepStride", "Blocks from one repeat to the next.">],
    ["typename T"], "tensorIndices", "tensorIndices", ["typename T"]>;

} // OnPipe = PipeV

let TemplateParams = ["typename T", "MaskMode mode = MaskMode::NORMAL"] in {
def SetVectorMaskBits : Intrinsic<"SetVectorMask", [
    Param<"uint64_t", "maskHigh", "A bit for each of the elements 64 to 127.">,
    Param<"uint64_t", "maskLow",
          "A bit for each of the first 64 elements, or else the count.">]> {
  let Summary = "Sets the core's mask.";
  let Emulation = "setVectorMask";
}

def SetVectorMaskLeading : Intrinsic<"SetVectorMask", [
    Param<"int32_t", "len", "The number of leading elements: of each repeat, "
                            "or with `MaskMode::COUNTER` of the operation.">]> {
  let Summary = "Sets the core's mask to some leading elements.";
  let Emulation = "setLeadingMask<T, mode>";
}
}

let Namespace = "AscendC::AscendCUtils", TemplateParams = ["typename T"],
    Summary = "The same as `SetVectorMask`." in {
let Emulation = "setVectorMask" in
def UtilsSetMaskBits : Intrinsic<"SetMask", SetVectorMaskBits.Params>;
let Emulation = "setLeadingMask<T>", Arguments = ["len", "false"] in
def UtilsSetMaskLeading : Intrinsic<"SetMask", [
    Param<"int32_t", "len", "The number of leading elements of each repeat.">]>;
}

def ResetMask : Intrinsic<"ResetMask"> {
  let Summary = "Sets every bit of the core's mask.";
  let Emulation = "resetVectorMask";
}

let Emulation = "setMaskCountsElements" in {
let Summary = "Makes the core's mask a count of elements.",
    Arguments = ["true"], Does = SelectsCounterMode in
def SetMaskCount : Intrinsic<"SetMaskCount">;

let Summary = "Makes the core's mask one bit for each element of a repeat.",
    Arguments = ["false"] in
def SetMaskNorm : Intrinsic<"SetMaskNorm">;
}

foreach same = [ResetMask, SetMaskCount, SetMaskNorm] in
def Utils # same : Intrinsic<same.Name> {
  let Namespace = "AscendC::AscendCUtils";
  let TemplateParams = !if(!eq(same, ResetMask), []<string>, ["typename T"]);
  let Summary = same.Summary;
  let Does = same.Does;
  let Emulation = same.Emulation;
  let Arguments = same.Arguments;
}

} // DeclaredIn = TensorComputeHeader
