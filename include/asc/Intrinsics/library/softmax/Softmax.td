//===- Softmax.td - Softmax -----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def LibrarySoftmaxHeader
    : Header<"adv_api/softmax.h", "Softmax",
             ["asc/emu/library/softmax/Calls.h"]>;

defvar SoftmaxShape = Defaulted<"const SoftMaxShapeInfo &", "softmaxShapeInfo",
    "{}", "The shape, if not that of the source tensor.">;
defvar SoftmaxPlan = [LibTiling<"SoftMaxTiling">, SoftmaxShape];
defvar SoftmaxReuse = "bool isReuseSource = false";
defvar SoftmaxBasic = "bool isBasicBlock = false";
defvar SoftmaxNZ = "bool isDataFormatNZ = false";
defvar SoftmaxConfig = LibConfig<"Softmax", "SOFTMAX_DEFAULT_CFG">.Param;
defvar SoftmaxFigures = "Each sum and each greatest element is repeated to fill "
    "32 bytes. All is computed in `float`.";

class SoftmaxCall<string options> {
  string Text = Lib # "SoftmaxCall($, &srcTensor, tiling, softmaxShapeInfo" #
                options # ")";
}
defvar SoftmaxFullCall =
    SoftmaxCall<", isDataFormatNZ, config, isBasicBlock">.Text;

/// The operands of a softmax of `element`s, whose figures for each row are of
/// the type `figure`.
class SoftmaxTensors<string element, string figure> {
  Param Dst = TensorTarget<"dstTensor", "The result.", element>;
  Param Src = TensorSource<"srcTensor", "The rows.", element>;
  list<Param> Results = [
      TensorTarget<"sumTensor", "The sum of each row's powers.", figure>,
      TensorTarget<"maxTensor", "The greatest element of each row.", figure>];
  list<Param> Given = [
      TensorSource<"inSumTensor", "The sum of each row's powers.", figure>,
      TensorSource<"inMaxTensor", "The greatest element of each row.", figure>];
  Param Correction = LibOptional<"expMaxTensor",
      "In an update, gets the factor for the earlier results.", element>;
  list<Param> Earlier = [
      LibOptional<"inExpSumTensor", "In an update, the earlier sums.", figure>,
      LibOptional<"inMaxTensor", "In an update, the earlier maxima.", figure>];
  list<Param> Flash = [Dst] # Results # [Src, Correction] # Earlier;
}
defvar SoftmaxFlashOperands = Lib # "flashOperands(isUpdate, "
    "::asc::emu::operand(dstTensor, \"dstTensor\"), "
    "::asc::emu::operand(srcTensor, \"srcTensor\"), "
    "::asc::emu::operand(sumTensor, \"sumTensor\"), "
    "::asc::emu::operand(maxTensor, \"maxTensor\"), "
    "&expMaxTensor, &inExpSumTensor, &inMaxTensor)";

let DeclaredIn = LibrarySoftmaxHeader, Namespace = "AscendC",
    OnCore = VectorCore, OnPipe = PipeV, Details = SoftmaxFigures in {

foreach mixed = [0, 1] in {
  defvar tensors = !if(mixed, SoftmaxTensors<"half", "float">,
                       SoftmaxTensors<"T", "T">);

  let Types = LibFloats,
      TemplateParams = ["typename T", SoftmaxReuse, SoftmaxBasic, SoftmaxNZ,
                        SoftmaxConfig] in {
    let Summary = "Takes the softmax of each row." in
    defm LibSoftMax # mixed : LibForms<"SoftMax",
        [tensors.Dst] # tensors.Results # [tensors.Src], SoftmaxPlan,
        "plainSoftmax",
        [SoftmaxFullCall, "dstTensor", "srcTensor", "sumTensor", "maxTensor"]>;

    let Summary = "Takes the softmax of rows whose sums and maxima are known." in
    defm LibSimpleSoftMax # mixed : LibForms<"SimpleSoftMax",
        [tensors.Dst] # tensors.Given # [tensors.Src], SoftmaxPlan,
        "simpleSoftmax", [SoftmaxFullCall, "dstTensor", "srcTensor",
                          "inSumTensor", "inMaxTensor"]>;
  }

  let Summary = "Takes the softmax of further columns of each row.",
      Types = LibFloats,
      TemplateParams = ["typename T", SoftmaxReuse, SoftmaxBasic] in
  defm LibSoftmaxFlash # mixed : LibForms<"SoftmaxFlash", tensors.Flash,
      [LibTiling<"SoftMaxTiling">,
       Defaulted<"bool", "isUpdate", "false", "Whether columns came before.">,
       SoftmaxShape], "flashSoftmax",
      [Lib # "SoftmaxForm::Flash", SoftmaxCall<"">.Text, SoftmaxFlashOperands]>;

  let Summary = "Takes the powers of further columns of each row, and updates "
                "their sum. It does not divide by that.",
      Types = LibFloats,
      TemplateParams = ["typename T", "bool isUpdate = false", SoftmaxReuse,
                        SoftmaxBasic, SoftmaxNZ, SoftmaxConfig] in {
    defm LibSoftmaxFlashV2_ # mixed : LibForms<"SoftmaxFlashV2", tensors.Flash,
        SoftmaxPlan, "flashSoftmax",
        [Lib # "SoftmaxForm::FlashV2", SoftmaxFullCall, SoftmaxFlashOperands]>;

    if !not(mixed) then
    defm LibSoftmaxFlashV2OwnMax : LibForms<"SoftmaxFlashV2",
        [tensors.Dst, LibOptional<"outReduceMax",
            "In an update, gets the maxima of these columns.">] #
        !tail(tensors.Flash), SoftmaxPlan, "flashSoftmaxWithOwnMax",
        [SoftmaxFullCall, SoftmaxFlashOperands, "&outReduceMax"]>;
  }
}

defvar same = SoftmaxTensors<"T", "T">;
let Types = LibFloats in {
  let Summary = "Takes the softmax of each row.",
      TemplateParams = ["typename T", SoftmaxReuse, SoftmaxBasic,
                        SoftmaxConfig] in
  defm LibSoftMaxAlone : LibForms<"SoftMax", [same.Dst, same.Src], SoftmaxPlan,
      "plainSoftmax", [SoftmaxCall<"">.Text, "dstTensor", "srcTensor"]>;

  let TemplateParams = ["typename T", SoftmaxReuse, SoftmaxNZ] in {
    let Summary = "Takes the logarithm, to the base 10, of each row's softmax." in
    def LibLogSoftMax : LibForm<"LogSoftMax", true,
        [same.Dst] # same.Results # [same.Src],
        [LibTiling<"LogSoftMaxTiling">, SoftmaxShape],
        "plainSoftmax<::asc::emu::library::SoftmaxKind::Logarithmic>",
        [SoftmaxCall<", isDataFormatNZ">.Text, "dstTensor", "srcTensor",
         "sumTensor", "maxTensor"]>;

    let Summary = "Takes the gradient through a softmax whose result is "
                  "`srcTensor`." in
    defm LibSoftmaxGrad : LibForms<"SoftmaxGrad",
        [same.Dst, LocalIn<"gradTensor", "The gradient.">, same.Src],
        [LibTiling<"SoftMaxTiling">,
         Defaulted<"bool", "isFront", "false", "Acts as SoftmaxGradFront.">,
         SoftmaxShape], "gradientOfSoftmax",
        [SoftmaxCall<", isDataFormatNZ">.Text, "isFront", "dstTensor",
         "gradTensor", "srcTensor"]>;
  }

  let Summary = "Sums the products of each row with its gradient.",
      TemplateParams = ["typename T", SoftmaxBasic, SoftmaxNZ] in
  defm LibSoftmaxGradFront : LibForms<"SoftmaxGradFront",
      [same.Dst, LocalIn<"gradTensor", "The gradient.">, same.Src], SoftmaxPlan,
      "gradientOfSoftmax", [SoftmaxCall<", isDataFormatNZ">.Text, "true",
                            "dstTensor", "gradTensor", "srcTensor"]>;
}

defvar shifted = SoftmaxTensors<"T", "U">;
let Summary = "Like SoftmaxFlashV2, but first shifts each eighth of a row by "
              "the distance of its mean from the row's.",
    Types = ["half/float"],
    TemplateParams = ["typename T", "typename U", "bool isUpdate = false",
                      SoftmaxReuse, SoftmaxBasic, SoftmaxNZ, SoftmaxConfig] in
defm LibSoftmaxFlashV3 : LibForms<"SoftmaxFlashV3",
    [shifted.Dst, TensorTarget<"meanTensor", "The mean of each row.", "U">] #
    shifted.Results # [shifted.Src, shifted.Correction,
    LibOptional<"inMeanTensor", "In an update, the earlier means.", "U">] #
    shifted.Earlier,
    [LibTiling<"SoftMaxTiling">,
     LibStruct<"SoftMaxParams", "params", "The shape and the round.">],
    "flashSoftmaxV3", ["$", "&srcTensor", "tiling", "params",
                       SoftmaxFlashOperands, "meanTensor", "&inMeanTensor"]>;

def LibAdjustSoftMaxRes : Intrinsic<"AdjustSoftMaxRes", [
    TensorTarget<"softMaxRes", "The rows.", "T">,
    TensorSource<"maxTensor", "The greatest element of each row.", "U">,
    Param<"uint32_t", "from", "The bits of the maximum that is sought.">,
    Param<"T", "to", "What the rows with that maximum become.">,
    LibStruct<"SoftMaxShapeInfo", "softmaxShapeInfo", "The shape.">]> {
  let Summary = "Fills each row that has a certain maximum. Returns whether any "
                "has.";
  let Details = "";
  let Returns = "bool";
  let Does = MayOrder;
  let Types = CastsTo<LibFloats, LibFloats>.Pairs;
  let TemplateParams = ["typename T", "typename U", SoftmaxNZ,
                        "uint8_t stepSizeMode = 0"];
  let Constraints = [AlignedTo<["softMaxRes", "maxTensor"], 32>];
  let Emulation = "library::adjustSoftmax";
  let Arguments = ["&softMaxRes", "softMaxRes", "maxTensor", "from", "to",
                   "softmaxShapeInfo", "isDataFormatNZ", "stepSizeMode != 0"];
}

} // DeclaredIn = LibrarySoftmaxHeader
