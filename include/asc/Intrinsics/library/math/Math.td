//===- Math.td - High-level mathematics -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def LibraryMathHeader : Header<"adv_api/mathematics.h", "High-level mathematics",
                               ["asc/emu/library/math/Calls.h"]>;

//===----------------------------------------------------------------------===//
// Element by element
//===----------------------------------------------------------------------===//

/// `formula` of `operands`, of which the first is the result. Without a
/// `count`, the first tensor that is read says how many elements there are.
class LibFormula<string name, string formula, bit hasScratch,
                 list<Param> operands, string count, list<Param> scalars = []>
    : LibForm<name, hasScratch, operands,
              scalars # !if(!empty(count), []<Param>, [LibCount<count>]),
              "apply", ["Formula::" # formula, "$",
               !if(!empty(count),
                   Lib # "sizeOf(" #
                   !head(!foreach(p, !filter(q, !tail(operands), q.IsOperand),
                                  p.Name))
                   # ")", count)] # !foreach(p, operands # scalars, p.Name)> {
  let Extents = !if(!empty(count), []<ByteExtent>, [Elements<Tensors, count>]);
  let Overlap = SameOrDisjoint;
}

/// The one form of a function that never takes scratch memory.
class LibPlain<string name, list<Param> operands, string count = "count",
               string formula = name>
    : LibFormula<name, formula, false, operands, count> {
  let PopsStackBuffer = false;
}

/// With and without scratch memory.
multiclass LibCounted<string name, list<Param> operands = [LibDst, LibSrc],
                      string count = "calCount", list<Param> scalars = []> {
  def _scratch : LibFormula<name, name, true, operands, count, scalars>;
  def "" : LibFormula<name, name, false, operands, count, scalars>;
}

/// The same, with and without a count.
multiclass LibFunction<string name, list<Param> operands = [LibDst, LibSrc]> {
  defm "" : LibCounted<name, operands>;
  defm _whole : LibCounted<name, operands, "">;
}

class LibEntry<string name, string summary, string config = ""> {
  string Name = name;
  string Summary = summary;
  string Config = config;
  list<string> Template = LibTemplate #
      !if(!empty(config), []<string>, [LibConfig<name, config>.Param]);
}

defvar LibAccuracy =
    "It is computed in `float`, to within one unit in the last place, and then "
    "rounded. The chip approximates more coarsely, and over a smaller domain.";
defvar LibGate =
    "It is computed in `float` and rounded once. The chip's result "
                 "may differ in its last few bits.";

let DeclaredIn = LibraryMathHeader, Namespace = "AscendC", OnCore = VectorCore,
    OnPipe = PipeV, Types = LibFloats, TemplateParams = LibTemplate in {

let Details = LibAccuracy in {
  foreach f = [LibEntry<"Sin", "sine", "defaultSinConfig">,
               LibEntry<"Cos", "cosine", "defaultCosConfig">,
               LibEntry<"Tan", "tangent">, LibEntry<"Asin", "arc sine">,
               LibEntry<"Acos", "arc cosine">,
               LibEntry<"Atan", "arc tangent", "defaultAtanConfig">,
               LibEntry<"Sinh", "hyperbolic sine">,
               LibEntry<"Cosh", "hyperbolic cosine">,
               LibEntry<"Tanh", "hyperbolic tangent", "DEFAULT_TANH_CONFIG">,
               LibEntry<"Asinh", "inverse hyperbolic sine">,
               LibEntry<"Acosh", "inverse hyperbolic cosine">,
               LibEntry<"Atanh", "inverse hyperbolic tangent">,
               LibEntry<"Erf", "error function", "defaultErfConfig">,
               LibEntry<"Erfc", "complementary error function">,
               LibEntry<"Log2", "binary logarithm">] in
  let Summary = "Takes the " # f.Summary # " of each element.",
      TemplateParams = f.Template in
  defm Lib # f.Name : LibFunction<f.Name>;

  foreach f = [LibEntry<"Log", "natural">, LibEntry<"Log10", "decimal">] in
  let Summary = "Takes the " # f.Summary # " logarithm of each element." in {
    def Lib_ # f.Name : LibPlain<f.Name, [LibDst, LibSrc], "calCount">;
    def Lib_ # f.Name # _whole : LibPlain<f.Name, [LibDst, LibSrc], "">;
  }

  let Summary = "Takes the logarithm of the magnitude of the gamma function." in
  defm LibLgamma : LibCounted<"Lgamma">;
  let Summary =
      "Takes the derivative of the logarithm of the gamma function." in
  defm LibDigamma : LibCounted<"Digamma">;

  let Summary = "Raises e to each element. The length of the series changes no "
                "result here.",
      TemplateParams = ["typename T", "uint8_t taylorExpandLevel",
                        "bool isReuseSource = false"],
      Extents = [Elements<["dstTensor", "srcTensor"], "calCount">],
      Overlap = SameOrDisjoint in
  defm LibExp : LibForms<"Exp", [LibDst, LibSrc], [LibCount<>], "exponential",
      ["taylorExpandLevel", "$", "calCount", "dstTensor", "srcTensor"]>;

  let Summary = "Takes the length of each pair of elements, as a vector.",
      Chips = [Dav3510], Types = LibAllFloats in
  defm LibHypot : LibFunction<"Hypot", [LibDst] # LibPair>;

  let Summary = "Takes the sine and the cosine of each element.",
      Chips = [Dav3510],
      TemplateParams = [LibConfig<"SinCos", "DEFAULT_SINCOS_CONFIG">.Param,
                        "typename T"],
      Extents = [Elements<["dst0", "dst1", "src"], "count">] in
  defm LibSinCos : LibForms<"SinCos",
      [LocalOut<"dst0", "The sines.">, LocalOut<"dst1", "The cosines.">,
       LocalIn<"src", "The angles.">], [LibCount<"count">], "sineAndCosine",
      ["count", "dst0", "dst1", "src"]>;
}

foreach chip = DefaultChips in
let Summary = "Raises the first operand to the power of the second.",
    Details = LibAccuracy #
              " Integers wrap, and a negative power of one is truncated.",
    Chips = [chip],
    TemplateParams = LibEntry<"Power", "", "defaultPowerConfig">.Template,
    Types = !if(!eq(chip, Dav2201), ["half", "int32_t", "float"],
                !listremove(LibNumbers, ["int64_t", "uint64_t"])) in {
  defm LibPower_ # chip.Arch : LibFunction<"Power", [LibDst] # LibPair>;
  defm LibPowerOf_ # chip.Arch : LibFunction<"Power",
      [LibDst, LibScalar<"src0Scalar", "The base.">, LibPair[1]]>;
  defm LibPowerTo_ # chip.Arch : LibFunction<"Power",
      [LibDst, LibPair[0], LibScalar<"src1Scalar", "The exponent.">]>;
}

foreach f = [LibEntry<"Floor", "down">, LibEntry<"Ceil", "up">,
             LibEntry<"Round", "to the nearest, and ties to even">] in
let Summary = "Makes each element a whole number, rounding " # f.Summary #
              "." in
defm Lib # f.Name : LibCounted<f.Name>;
let Summary = "Makes each element a whole number, rounding toward zero." in
defm LibTrunc : LibFunction<"Trunc">;
let Summary = "Takes the fraction of each element, which keeps its sign." in
defm LibFrac : LibFunction<"Frac">;
let Summary = "Takes the remainder of a division that is truncated.",
    Details = "It is exact, which the chip's is not for a large quotient.",
    TemplateParams = LibEntry<"Fmod", "", "DEFAULT_FMOD_CONFIG">.Template in
defm LibFmod : LibFunction<"Fmod", [LibDst] # LibPair>;

foreach chip = DefaultChips in
let Summary = "Yields -1, 0 or 1 for each element. For a NaN it yields 0.",
    Chips = [chip],
    Types = !if(!eq(chip, Dav2201), LibFloats, LibFloats # ["int64_t"]) in
defm LibSign_ # chip.Arch : LibFunction<"Sign">;

foreach f = [LibEntry<"ClampMax", "greater">, LibEntry<"ClampMin", "less">] in
let Summary = "Replaces each element that is " # f.Summary #
              " than `scalar` by it." in
defm Lib # f.Name : LibCounted<f.Name, [LibDst, LibSrc], "calCount",
                               [Param<"T", "scalar", "The limit.">]>;

let Summary = "Keeps the bits that are set in exactly one operand.",
    Types = ["int16_t", "uint16_t"] in
defm LibXor : LibFunction<"Xor", [LibDst] # LibPair>;

def LibAxpy : LibFormula<"Axpy", "Axpy", true,
    [InOut<NoSpace, "dstTensor", "The sums.", "const LocalTensor<T> &">,
     CastIn<"srcTensor", "The operand.">,
     Param<"U", "scalarValue", "The factor.">],
    "calCount"> {
  let Summary = "Adds each element times a scalar to `dstTensor`.";
  let Details = "The product and the sum are each rounded to `float`.";
  let TemplateParams = ["typename T", "typename U",
                        "bool isReuseSource = false"];
  let Types = ["half/half", "float/half", "float/float"];
  let Arguments = ["Formula::Axpy", Lib # "Scratch(sharedTmpBuffer)",
                   "calCount",
                   "dstTensor", "srcTensor", "scalarValue", "dstTensor"];
}

//===----------------------------------------------------------------------===//
// Activations
//===----------------------------------------------------------------------===//

let Details = LibGate in {
  let Summary = "Computes `1 / (1 + exp(-x))`." in
  defm LibSigmoid : LibFunction<"Sigmoid">;
  let Summary = "Computes `x / (1 + exp(-x))`." in
  def LibSilu : LibPlain<"Silu", [LibDst, LibSrc], "dataSize">;
  def LibSwish : LibPlain<"Swish", [LibDst, LibSrc], "dataSize"> {
    let Summary = "Computes `x / (1 + exp(-scalarValue * x))`.";
    let Params = [LibDst, LibSrc, LibCount<"dataSize">,
                  Param<"T", "scalarValue", "The steepness.">];
    let Arguments = ["Formula::Swish", Lib # "Scratch()", "dataSize",
                     "dstTensor", "srcTensor", "scalarValue"];
  }

  foreach f = [
      LibEntry<"Gelu",
               "`x / (1 + exp(-1.59577 * (x + 0.044715 * x * x * x)))`">,
      LibEntry<"FasterGelu", "`x / (1 + exp(-1.702 * x))`">,
      LibEntry<"FasterGeluV2",
               "`x * (0.5 + copysign(0.5 - 0.1444 * d * d, x))`, "
                               "where `d` is `min(abs(0.7071 * x) - 1.769, "
                               "0)`">] in
  let Summary = "Computes " # f.Summary # ".",
      TemplateParams = ["typename T", "bool highPrecision = false",
                        "bool highPerformance = false"],
      Details = "As on the chip, each step is rounded to `T`, or with "
                "`highPrecision` to `float`. On dav-2201, `highPerformance` "
                "replaces the division by the estimate of `Reciprocal`, with a "
                "relative error of up to 0.0029."
                # !if(!eq(f.Name, "FasterGeluV2"),
                      " The sign of `x` is a quotient, so in steps of `half` an "
                      "`x` of 0 yields a NaN.", ""),
      Extents = [Elements<["dstTensor", "srcTensor"], "dataSize">],
      Overlap = SameOrDisjoint in
  defm Lib # f.Name : LibForms<f.Name, [LibDst, LibSrc], [LibCount<"dataSize">],
      "gelu", ["Formula::" # f.Name, "highPrecision", "highPerformance", "$",
               "dataSize", "dstTensor", "srcTensor"]>;

  let Summary = "Multiplies the first operand by `Gelu` of the second." in
  defm LibGeGLU : LibFunction<"GeGLU", [LibDst] # LibPair>;
  let Summary = "Multiplies the first operand by `Swish` of the second." in
  defm LibSwiGLU : LibFunction<"SwiGLU",
      [LibDst] # LibPair # [Param<"float", "scalarValue", "The steepness.">]>;
  let Summary = "Multiplies the first operand by `Relu` of the second.",
      Types = LibAllFloats in
  defm LibReGlu : LibCounted<"ReGlu", [LibDst] # LibPair>;
}

//===----------------------------------------------------------------------===//
// Only on dav-3510. Their first template argument is a configuration.
//===----------------------------------------------------------------------===//

defvar dst = LocalOut<"dst", "The result.">;
defvar src = LocalIn<"src", "The operand.">;
defvar pair = [LocalIn<"src0", "The first operand.">,
               LocalIn<"src1", "The second operand.">];
defvar otherSrc = CastIn<"src", "The operand.">;
defvar otherPair = [CastIn<"src0", "The first operand.">,
                    CastIn<"src1", "The second operand.">];

let Chips = [Dav3510] in {

let Summary = "Makes each element a whole number, rounding to nearest even.",
    TemplateParams = [LibConfig<"Rint", "DEFAULT_RINT_CONFIG">.Param,
                      "typename T"] in
defm LibRint : LibCounted<"Rint", [dst, src], "count">;

let Summary = "Computes `src0 * src1 + src2`, with no rounding of the product.",
    TemplateParams = [LibConfig<"Fma", "DEFAULT_FMA_CONFIG">.Param,
                      "typename T"] in
defm LibFma : LibCounted<"Fma", [dst] # pair # [LocalIn<"src2", "The addend.">],
                         "count">;

foreach f = [LibEntry<"IsInf", "infinite", "IS_INF">,
             LibEntry<"IsNan", "a NaN", "IS_NAN">] in
let Summary = "Yields 1 for each element that is " # f.Summary #
              ", and 0 for the rest.",
    TemplateParams = [LibConfig<f.Name, "DEFAULT_" # f.Config #
                                "_CONFIG">.Param] # CastTypes,
    Types = ["bool/half", "bool/float", "half/half", "float/float"] in
defm Lib # f.Name : LibCounted<f.Name, [dst, otherSrc], "count">;

let Summary = "Yields 1 for each element that is finite, and 0 for the rest.",
    TemplateParams = CastTypes,
    Types = !foreach(t, LibAllFloats, t # "/" # t) # !foreach(t, LibAllFloats,
                                                              t # "/bool") in
def LibIsFinite : LibPlain<"IsFinite", [CastOut<"U">, src], "calCount">;

foreach op = ["And", "Or", "Xor", "Not"] in {
  defvar upper = !toupper(op) # "_CONFIG";
  defvar unary = !eq(op, "Not");
  let Summary = "Applies a bitwise `" # !tolower(op) # "` to each element.",
      Types = LibIntegers,
      TemplateParams = [LibConfig<"Bitwise" # op,
                                  "DEFAULT_BITWISE_" # upper>.Param,
                        "typename T"] in
  def LibBitwise # op
      : LibPlain<"Bitwise" # op, [dst] # !if(unary, [src], pair)>;

  let Summary = "Applies a logical `" # !tolower(op) #
                "`. All but 0 count as true.",
      Types = CastsTo<["bool"], ["bool"] # LibNumbers>.Pairs,
      TemplateParams = [LibConfig<"Logical" # op, "DEFAULT_LOGICAL_" #
                                  upper>.Param] # CastTypes in
  def LibLogical # op
      : LibPlain<"Logical" # op, [dst] # !if(unary, [otherSrc], otherPair)>;
}

foreach op = ["And", "Or"] in {
  defvar name = "Logical" # op # "s";
  let Summary = "Applies a logical `" # !tolower(op) #
                "` to each element and a scalar.",
      Types = CastsTo<["bool"], ["bool"] # LibNumbers>.Pairs,
      TemplateParams = [LibConfig<name, "DEFAULT_LOGICAL_" # !toupper(op) #
                                  "S_CONFIG">.Param]
                       # CastTypes in {
    def Lib_ # name # _left : LibPlain<name,
        [dst, LibScalar<"src0", "The scalar.", "U">, otherPair[1]], "count",
        "Logical" # op>;
    def Lib_ # name # _right : LibPlain<name,
        [dst, otherPair[0], LibScalar<"src1", "The scalar.", "U">], "count",
        "Logical" # op>;
    def Lib_ # name : Intrinsic<name, [dst] # otherPair # [LibCount<"count">]> {
      let Details = "The scalar is the first element of the operand that "
                    "`config.scalarTensorIndex` names.";
      let Constraints = [AlignedTo<["dst"], 32>];
      let Emulation = "library::applyToFirst";
      let Arguments = ["Formula::Logical" # op, "config.scalarTensorIndex",
                       "count", "dst", "src0", "src1"];
    }
  }
}

// Each of two operands is a tensor or a scalar.
foreach first = [0, 1] in
foreach second = [0, 1] in {
  let Summary =
      "Limits each element to `min` and then to `max`. A NaN is kept.",
      Types = LibNumbers,
      TemplateParams = [LibConfig<"Clamp", "DEFAULT_CLAMP_CONFIG">.Param,
                        "typename T"] in
  def LibClamp # first # second : LibPlain<"Clamp", [dst, src,
      !if(first, LocalIn<"min", "The lower limits.">,
          LibScalar<"min", "The lower limit.">),
      !if(second, LocalIn<"max", "The upper limits.">,
          LibScalar<"max", "The upper limit.">)]>;

  let Summary = "Takes `src0` where `condition` is true, and `src1` elsewhere.",
      Types = ["bool"] # LibNumbers, TemplateParams = ["typename T"] in
  def LibWhere # first # second : LibPlain<"Where", [dst,
      !if(first, pair[0], LibScalar<"src0", "The first operand.">),
      !if(second, pair[1], LibScalar<"src1", "The second operand.">),
      CastIn<"condition", "The choices.", "bool">]>;
}

} // Chips = [Dav3510]
} // DeclaredIn = LibraryMathHeader
