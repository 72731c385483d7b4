//===- Quantization.td - Quantisation -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def LibraryQuantizationHeader
    : Header<"adv_api/quantization.h", "Quantisation",
             ["asc/emu/library/quantization/Calls.h"]>;

class QuantDst<string type> : TensorTarget<"dstTensor", "The result.", type>;
class QuantSrc<string type> : TensorSource<"srcTensor", "The operand.", type>;
class QuantScales<string type> : LibOptional<"scale", "The scales.", type>;
class QuantOffsets<string type> : LibOptional<"offset", "The offsets.", type>;
class QuantScale<string type> : Param<type, "scale", "The scale.">;
class QuantOffset<string type> : Param<type, "offset", "The offset.">;

defvar QuantBytes = ["int8_t", "fp8_e4m3fn_t", "fp8_e5m2_t", "hifloat8_t"];
defvar QuantNibbles = ["fp4x2_e1m2_t", "fp4x2_e2m1_t"];
defvar QuantSums = CastsTo<LibAllFloats, ["int32_t", "float"]>.Pairs;
defvar QuantWhole = Lib # "sizeOf(srcTensor)";
defvar QuantOperands = ["dstTensor", "srcTensor", "&scale", "&offset"];

/// The forms of AscendQuant from `from` to `to` that have no policy.
multiclass QuantByChannel<string to, string from> {
  defvar tensors = [QuantDst<to>, QuantSrc<from>];
  defvar scaleCount = LibCount<"scaleCount">;
  foreach counted = [0, 1] in {
    defvar count = !if(counted, "calCount", QuantWhole);
    defvar channels = !if(counted, "scaleCount", Lib # "sizeOf(scale)");
    defm _tensor # counted : LibForms<"AscendQuant", tensors,
        [QuantScale<"float">, QuantOffset<"float">] #
        !if(counted, [LibCount<>], []<Param>),
        "quantizeChannels", ["$"] # QuantOperands # ["0", count]>;
    defm _scales # counted : LibForms<"AscendQuant", tensors,
        [QuantScales<from>, QuantOffset<from>] #
        !if(counted, [scaleCount, LibCount<>], []<Param>),
        "quantizeChannels", ["$"] # QuantOperands # [channels, count]>;
    defm _offsets # counted : LibForms<"AscendQuant", tensors,
        [QuantScales<from>, QuantOffsets<from>] #
        !if(counted, [scaleCount, LibCount<"offsetCount">, LibCount<>], []<Param>),
        "quantizeChannels", ["$"] # QuantOperands # [channels, count]>;
  }
}

class QuantByPolicy<string policy, string size, string params> {
  list<string> Arguments = ["config", policy, Lib # size # "(" # params # ")",
                            params # ".groupSize"] # QuantOperands;
}
defvar QuantCounted = QuantByPolicy<"policy", "countedRows", "para">.Arguments;
defvar QuantAll = QuantByPolicy<"config.policy", "allRows", "params">.Arguments;

let DeclaredIn = LibraryQuantizationHeader, Namespace = "AscendC",
    OnCore = VectorCore, OnPipe = PipeV in {

//===----------------------------------------------------------------------===//
// To a narrow type
//===----------------------------------------------------------------------===//

let Summary = "Rounds `src * scale + offset` to a narrow type, and saturates." in {
  let Details = "For `int8_t` and `hifloat8_t`, each step is rounded to `half`." in {
    let Types = LibFloats,
        TemplateParams = LibTemplate #
            [LibConfig<"AscendQuant", "ASCEND_QUANT_DEFAULT_CFG">.Param] in
    defm LibAscendQuant : QuantByChannel<"int8_t", "T">;

    let Chips = ChipsWithRegisters,
        Types = CastsTo<QuantBytes, LibAllFloats>.Pairs,
        TemplateParams = ["typename T", "typename U",
                          "bool isReuseSource = false"] in
    defm LibAscendQuantTo : QuantByChannel<"T", "U">;
  }

  let Chips = ChipsWithRegisters,
      Types = CastsTo<QuantBytes # QuantNibbles, LibAllFloats>.Pairs in {
    foreach offset = [0, 1] in
    let TemplateParams = ["typename T", "typename U", "typename S",
                          "bool isReuseSource = false",
                          "const AscendQuantConfig &config",
                          "const AscendQuantPolicy &policy"] in
    defm LibAscendQuantByPolicy # offset : LibForms<"AscendQuant",
        [QuantDst<"T">, QuantSrc<"U">],
        [QuantScales<"S">, !if(offset, QuantOffsets<"S">, QuantOffset<"S">),
         LibStruct<"AscendQuantParam", "para", "The shape.">], "quantize",
        QuantCounted>;

    let TemplateParams = ["const QuantizeConfig &config", "typename T",
                          "typename U", "typename S", "typename O"] in
    defm LibQuantize : LibForms<"Quantize", [QuantDst<"T">, QuantSrc<"U">],
        [QuantScale<"const S &">, QuantOffset<"const O &">,
         LibStruct<"QuantizeParams", "params", "The shape.">], "quantize",
        QuantAll>;
  }
}

//===----------------------------------------------------------------------===//
// From the sums of a product
//===----------------------------------------------------------------------===//

let Summary = "Multiplies by scales, in `float`." in {
  let Types = CastsTo<["float", "bfloat16_t"], ["float", "bfloat16_t"]>.Pairs #
              ["half/uint64_t"],
      Details = "The lower half of a `uint64_t` scale is a `float`. Each row of "
                "the result is padded to 32 bytes.",
      TemplateParams = ["typename T", "typename U",
          "DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW"] in {
    defvar tensors = [QuantDst<"T">, QuantSrc<"int32_t">];
    defvar operands = ["dstTensor", "srcTensor", "&scale"];
    foreach scalar = [0, 1] in
    defm LibAscendDequant # scalar : LibForms<"AscendDequant",
        tensors # [!if(scalar, QuantScale<"U">, QuantScales<"U">)],
        [Param<"DequantParams", "params", "The shape.">], "dequantizeColumns",
        ["$", "mode", "params"] # operands>;
    foreach counted = [0, 1] in
    defm LibAscendDequantCount # counted : LibForms<"AscendDequant",
        tensors # [QuantScales<"U">], !if(counted, [LibCount<>], []<Param>),
        "dequantizeCount",
        ["$", !if(counted, "calCount", QuantWhole)] # operands>;
  }

  let Chips = ChipsWithRegisters, Types = QuantSums in {
    let TemplateParams = ["typename T", "typename U", "typename S",
                          "const AscendDeQuantConfig &config",
                          "const AscendDeQuantPolicy &policy"] in
    defm LibAscendDequantByPolicy : LibForms<"AscendDequant",
        [QuantDst<"T">, QuantSrc<"U">, QuantScales<"S">, QuantOffsets<"S">],
        [LibStruct<"AscendDeQuantParam", "para", "The shape.">], "dequantize",
        QuantCounted>;

    let TemplateParams = ["const DequantizeConfig &config", "typename T",
                          "typename U", "typename S", "typename O"] in
    defm LibDequantize : LibForms<"Dequantize",
        [QuantDst<"T">, QuantSrc<"U">, QuantScale<"const S &">,
         QuantOffset<"const O &">],
        [LibStruct<"DequantizeParams", "params", "The shape.">], "dequantize",
        QuantAll>;
  }
}

//===----------------------------------------------------------------------===//
// From a narrow type
//===----------------------------------------------------------------------===//

let Summary = "Widens `(src + offset) * scale`.",
    Details = "`AntiQuantize` computes in `float`, and so does "
              "`AscendAntiQuant` for a source of fp8. Otherwise that rounds "
              "each step to scales of `half`. On a chip with registers it does "
              "so for `bfloat16_t` too, except in the forms without a policy "
              "that transpose or take one scale." in {
  defvar tensors = [QuantDst<"U">, QuantSrc<"T">];
  defvar shape = [Param<"uint32_t", "k", "The size of the axis K.">,
                  Defaulted<"const AntiQuantShapeInfo &", "shapeInfo", "{}",
                            "The shape of the scales, if not their tensor's.">];
  defvar emulation = "antiQuantizeGroups<isTranspose>";
  defvar arguments = ["$", "k", QuantWhole, "shapeInfo", "dstTensor",
                      "srcTensor", "&scale"];
  let TemplateParams = ["typename T", "typename U", "bool isTranspose"] in {
    foreach chip = DefaultChips in
    foreach scalar = [0, 1] in {
      defvar scale = !if(scalar, QuantScale<"U">, QuantScales<"U">);
      let Chips = [chip],
          Types = CastsTo<!if(chip.MultipliesSmallFloats, QuantBytes,
                              ["int8_t", "int4b_t"]),
                          ["half", "bfloat16_t"]>.Pairs in {
        defm LibAscendAntiQuant # chip.Arch # _ # scalar
            : LibForms<"AscendAntiQuant",
                tensors # [!if(scalar, QuantOffset<"U">, QuantOffsets<"U">), scale],
                shape, emulation, arguments # ["&offset"]>;
        def LibAscendAntiQuantScale # chip.Arch # _ # scalar
            : LibForm<"AscendAntiQuant", true, tensors # [scale], shape,
                      emulation, arguments>;
      }
    }

    let Chips = ChipsWithRegisters,
        Types = CastsTo<QuantNibbles, ["half", "bfloat16_t"]>.Pairs in
    defm LibAscendAntiQuantNibbles : LibForms<"AscendAntiQuant",
        tensors # [QuantScales<"fp8_e8m0_t">], shape, emulation, arguments>;
  }

  let Chips = ChipsWithRegisters,
      Types = CastsTo<LibAllFloats, QuantBytes # QuantNibbles>.Pairs in {
    let TemplateParams = ["typename T", "typename U", "typename S",
                          "const AscendAntiQuantConfig &config",
                          "const AscendAntiQuantPolicy &policy"] in
    defm LibAscendAntiQuantByPolicy : LibForms<"AscendAntiQuant",
        [QuantDst<"T">, QuantSrc<"U">, QuantScales<"S">, QuantOffsets<"S">],
        [LibStruct<"AscendAntiQuantParam", "para", "The shape.">],
        "antiQuantize", QuantCounted # ["config.isTranspose"]>;

    let TemplateParams = ["const AntiQuantizeConfig &config", "typename T",
                          "typename U", "typename S", "typename O"] in
    defm LibAntiQuantize : LibForms<"AntiQuantize",
        [QuantDst<"T">, QuantSrc<"U">, QuantScale<"const S &">,
         QuantOffset<"const O &">],
        [LibStruct<"AntiQuantizeParams", "params", "The shape.">],
        "antiQuantize", QuantAll>;
  }
}

} // DeclaredIn = LibraryQuantizationHeader
