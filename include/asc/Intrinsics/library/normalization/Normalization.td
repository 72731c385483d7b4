//===- Normalization.td - The norms ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def LibraryNormalizationHeader
    : Header<"adv_api/normalization.h", "Normalisation",
             ["asc/emu/library/normalization/Calls.h"]>;

defvar NormDst = LocalOut<"output", "The result.">;
defvar NormSrc = LocalIn<"inputX", "The operand.">;
defvar NormGamma = LocalIn<"gamma", "The factors.">;
defvar NormBeta = LocalIn<"beta", "What is added last.">;
defvar NormFigures = [LocalOut<"outputMean", "The means.">,
                      LocalOut<"outputVariance", "The variances.">];
defvar NormTensors = [NormDst] # NormFigures # [NormSrc, NormGamma, NormBeta];
defvar NormNames = OperandNames<NormTensors>.Names;
class NormEpsilon<string type = "T">
    : Param<type, "epsilon", "What is added to each variance.">;
defvar NormWeights = [
    LibOptional<"gamma", "The factors, unless `config.isNoGamma`.", "U">,
    LibOptional<"beta", "What is added last, unless `config.isNoBeta`.", "U">];
defvar NormReuse = "bool isReuseSource = false";
defvar NormBasic = "bool isBasicBlock = false";

let DeclaredIn = LibraryNormalizationHeader, Namespace = "AscendC",
    OnCore = VectorCore, OnPipe = PipeV,
    Details = "All is computed in `float`." in {

let Types = LibFloats, TemplateParams = LibTemplate in {
  let Summary = "Normalises each row." in
  defm LibLayerNorm : LibForms<"LayerNorm", NormTensors,
      [NormEpsilon<>, LibTiling<"LayerNormTiling">], "layerNorm",
      ["$", "isReuseSource", "tiling", "epsilon"] # NormNames>;

  let Summary = "Normalises each group of channels. Each channel is padded to "
                "32 bytes." in
  defm LibGroupNorm : LibForms<"GroupNorm", NormTensors,
      [NormEpsilon<>, LibTiling<"GroupNormTiling">], "groupNorm",
      ["$", "isReuseSource", "tiling", "epsilon"] # NormNames>;

  defvar normed = "The rows as LayerNorm has them before `gamma`.";
  defvar slopes = LocalIn<"inputDy", "The gradient of LayerNorm's result.">;
  defvar gradient = [LocalOut<"outputPdX", "The gradient of `inputX`.">,
                     LocalOut<"resForGamma", normed>, slopes, NormSrc,
                     LocalIn<"inputVariance", "The variances.">,
                     LocalIn<"inputMean", "The means.">, NormGamma];
  let Summary = "Takes the gradient through LayerNorm." in
  defm LibLayerNormGrad : LibForms<"LayerNormGrad", gradient,
      [NormEpsilon<>, LibTiling<"LayerNormGradTiling">,
       Defaulted<"const LayerNormGradShapeInfo &", "shapeInfo", "{}",
                 "The format, which is ND.">], "layerNormGradient",
      ["$", "isReuseSource", "tiling", "epsilon"] #
      OperandNames<gradient>.Names>;

  defvar weights = [LocalOut<"outputPdGamma", "The gradient of gamma.">,
                    LocalOut<"outputPdBeta", "The gradient of beta.">,
                    LocalIn<"resForGamma", normed>, slopes];
  let Summary = "Takes the gradients of LayerNorm's weights." in
  defm LibLayerNormGradBeta : LibForms<"LayerNormGradBeta", weights,
      [LibTiling<"LayerNormGradBetaTiling">], "layerNormWeights",
      ["$", "tiling"] # OperandNames<weights>.Names>;
}

let Types = LibFloats, TemplateParams = LibTemplate # [NormBasic] in {
  let Summary = "Normalises each column. `gamma` and `beta` have an element for "
                "each row." in
  defm LibBatchNorm : LibForms<"BatchNorm", NormTensors,
      [NormEpsilon<>, LibTiling<"BatchNormTiling">], "batchNorm",
      ["$", "tiling", "epsilon"] # NormNames>;

  let Summary = "Normalises each row of `alpha * inputX + gxLocal`." in
  defm LibDeepNorm : LibForms<"DeepNorm", [NormDst] # NormFigures #
      [NormSrc, LocalIn<"gxLocal", "The residual.">, NormBeta, NormGamma],
      [Param<"T", "alpha", "The operand's weight.">, NormEpsilon<>,
       LibTiling<"DeepNormTiling">], "layerNorm",
      ["$", "isReuseSource", "tiling", "epsilon"] # NormNames #
      ["gxLocal", "alpha"]>;
}

let Summary = "Divides each row by the root of its mean square.",
    Types = LibFloats, TemplateParams = ["typename T", NormBasic] in
defm LibRmsNorm : LibForms<"RmsNorm", [NormDst, NormSrc, NormGamma],
    [NormEpsilon<>, LibTiling<"RmsNormTiling">], "rmsNorm",
    ["$", "tiling", "epsilon", "output", "inputX", "gamma"]>;

defvar moments = [
    TensorTarget<"outputMean", "The new means.", "float">,
    TensorTarget<"outputVariance", "The new variances.", "float">,
    TensorSource<"inputMean", "The mean of each column.", "float">,
    TensorSource<"inputVariance", "Each column's sum of squared distances from "
                                  "its mean.", "float">];

foreach chip = DefaultChips in {
  defvar types = !if(chip.HasRegisters, LibAllFloats, LibFloats);
  defvar weighted = !foreach(t, types, t # "/" # t) #
      !foreach(t, !listremove(types, ["float"]), t # "/float");
  let Chips = [chip] in {
    let Summary = "Normalises each row.", Types = weighted,
        TemplateParams = ["typename U", "typename T", NormReuse,
                          LibConfig<"LayerNorm", "LNCFG_NORM">.Param] in
    defm LibLayerNormRstd # chip.Arch : LibForms<"LayerNorm",
        [NormDst, TensorTarget<"outputMean", "The means.", "float">,
         TensorTarget<"outputRstd", "1 over each standard deviation, or each "
                                    "variance, as `config` says.", "float">,
         NormSrc] # NormWeights # [NormEpsilon<"float">],
        [LibStruct<"LayerNormPara", "para", "The shape.">,
         LibTiling<"LayerNormSeparateTiling">], "separateLayerNorm",
        ["$", "config", "para", "epsilon", "output", "outputMean", "outputRstd",
         "inputX", "&gamma", "&beta"]>;

    let Summary = "Normalises rows whose means and variances are known.",
        Types = weighted, Constraints = [AlignedTo<["output", "inputX"], 32>],
        TemplateParams = ["typename U", "typename T", NormReuse,
                          LibConfig<"Normalize", "NLCFG_NORM">.Param] in
    defm LibNormalize # chip.Arch : LibForms<"Normalize",
        [NormDst,
         TensorTarget<"outputRstd", "1 over each standard deviation.", "float">,
         TensorSource<"inputMean", "The means.", "float">,
         TensorSource<"inputVariance", "The variances.", "float">, NormSrc] #
        NormWeights,
        [NormEpsilon<"float">, LibStruct<"NormalizePara", "para", "The shape.">],
        "normalize", ["$", "config", "para", "epsilon", "output", "outputRstd",
                      "inputMean", "inputVariance", "inputX", "&gamma", "&beta"]>;

    let Summary = "Takes one more sample into the moments of each column.",
        Types = types,
        TemplateParams = ["typename T", "typename U = float", NormReuse,
            LibConfig<"WelfordUpdate", "WFUPDATE_DEFAULT_CFG">.Param] in
    defm LibWelfordUpdate # chip.Arch : LibForms<"WelfordUpdate",
        moments # [NormSrc],
        [LibStruct<"WelfordUpdateParam", "para", "The shape and the round.">],
        "welfordUpdate", ["$", "isReuseSource", "config.isInplace", "para"] #
        OperandNames<moments # [NormSrc]>.Names>;
  }
}

foreach counted = [0, 1] in {
  defvar tensors = moments # !if(counted,
      [TensorSource<"counts", "The samples of each column.", "int32_t">],
      []<Param>);
  let Summary = "Joins the moments of all columns into one mean and variance.",
      TemplateParams = [NormReuse,
          LibConfig<"WelfordFinalize", "WFFINALIZE_DEFAULT_CFG">.Param] in
  defm LibWelfordFinalize # counted : LibForms<"WelfordFinalize", tensors,
      [LibStruct<"WelfordFinalizePara", "para", "The shape.">],
      "welfordFinalize",
      ["$", "config.isCorrection", "para"] # OperandNames<tensors>.Names>;
}

} // DeclaredIn = LibraryNormalizationHeader
