//===- Convolution.td - Gemm, Conv2D and the older 3D load ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

let DeclaredIn = TensorMatrixHeader, Namespace = "AscendC", OnCore = CubeCore,
    OnPipe = PipeMTE1 in {

def LoadDataUnfoldFractals : TensorUnfold<"LoadData", true> {
  let Summary = "Unfolds a feature map in L1 to L0A, L0B or UB, one fractal for each "
                "repeat.";
  let Details = "A load to L0B transposes each fractal. With a `cSize` of 1, zeros "
                "follow the filter's last tap.";
  let Params = [LocalOut<"dst", "Where the fractals go.">,
                LocalIn<"src", "The feature map, in L1.">,
                LoadParams<"LoadData3DParamsV1<U>">];
  let Chips = [Dav2002];
  let Types = TensorBytes # ["half"];
  let Constraints = [
      InMemory<["dst"], [L0A, L0B, UB]>, InMemory<["src"], [L1]>,
      AlignedTo<["dst", "src"], 32>,
      InRange<LoadFields<["l1H", "l1W"]>.Names, 0, 32767>,
      InRange<LoadFields<["c1Index"]>.Names, 0, 4095>,
      InRange<LoadFields<["leftTopW", "leftTopH"]>.Names, -255, 32767>,
      InRange<LoadFields<["strideW", "strideH"]>.Names, 1, 63>,
      InRange<LoadFields<["filterW", "filterH", "dilationFilterW", "dilationFilterH",
                          "repeatTime"]>.Names, 1, 255>,
      InRange<LoadFields<["jumpStride"]>.Names, 1, 127>,
      OneOf<LoadFields<["repeatMode", "cSize"]>.Names, [0, 1]>];
  let Arguments = ["dst", "src", "loadDataParams", "defaultConfig"];
}

defvar result = InOut<NoSpace, "dst", "The result in the NZ layout, in L0C or UB.",
                      "const LocalTensor<T> &">;
defvar slices =
    "It overwrites L0A and L0B, and for a result in UB the start of L0C. The vendor's "
    "page has the two values that choose between adding and replacing the other way "
    "round from its library, which is followed here.";

let Chips = ChipsWithoutFixpipe, Does = MayOrder,
    Deprecated = "use LoadData and Mmad" in {

def Gemm : Intrinsic<"Gemm", [
    result, LocalInOf<"U", "src0", "A in the NZ layout, in L1.">,
    LocalInOf<"S", "src1", "The transpose of B in the NZ layout, in L1.">,
    Param<"uint32_t", "m", "The rows of A.">, Param<"uint32_t", "k", "Its columns.">,
    Param<"uint32_t", "n", "The columns of B.">,
    Param<"GemmTiling", "tiling", "From `GetGemmTiling`. Its sizes are those that count.">,
    Defaulted<"bool", "partialsum", "true", "It has no effect.">,
    Defaulted<"int32_t", "initValue", "0", "1 adds to `dst`, and 0 replaces it.">]> {
  let Summary = "Multiplies two matrices in L1.";
  let Details = slices;
  let TemplateParams = ["typename T", "typename U", "typename S"];
  let Types = ["float/half/half", "half/half/half", "int32_t/int8_t/int8_t"];
  let Constraints = [
      InMemory<["dst"], [L0C, UB]>, InMemory<["src0", "src1"], [L1]>,
      AlignedTo<["dst", "src0", "src1"], 32>, InRange<["m", "n"], 1, 4096>,
      InRange<["k"], 1, 32768>, OneOf<["tiling.loopMode", "initValue"], [0, 1]>];
  let Emulation = "multiplyAsTiled";
  let Arguments = ["dst", "src0", "src1", "tiling", "initValue"];
}

defvar convolved = [
    LocalInOf<"U", "featureMap", "In L1, as [C1, H, W, C0].">,
    LocalInOf<"U", "weight", "In L1, as [C1, Kh, Kw, Cout, C0].">,
    Param<"Conv2dParams &", "conv2dParams", "The shapes.">,
    Param<"Conv2dTilling &", "tilling", "From `GetConv2dTiling`.">];

let TemplateParams = ["typename T", "typename U"],
    Types = ["float/half", "half/half", "int32_t/int8_t"] in {
  def Conv2D : Intrinsic<"Conv2D", [result] # convolved> {
    let Summary = "Convolves a feature map in L1. The result has a row for each pixel.";
    let Details = slices;
    let Constraints = [
        InMemory<["dst"], [L0C, UB]>, InMemory<["featureMap", "weight"], [L1]>,
        AlignedTo<["dst", "featureMap", "weight"], 32>,
        MultipleOf<["conv2dParams.cout"], 16>,
        InRange<FieldsOf<"tilling", ["hi", "wi"]>.Names, 1, 32767>,
        InRange<FieldsOf<"tilling", ["strideH", "strideW"]>.Names, 1, 63>,
        InRange<FieldsOf<"tilling", ["height", "width", "dilationH", "dilationW"]>.Names,
                1, 255>,
        OneOf<["tilling.loopMode", "conv2dParams.initY"], [0, 1]>];
    let Emulation = "convolveAsTiled";
  }

  def Conv2DBiased
      : Intrinsic<"Conv2D", [result, LocalIn<"bias", "The bias.">] # convolved> {
    let Summary = "Convolves a feature map in L1, with a bias.";
    let NotEmulated = "no page describes this form";
  }
}

} // Chips = ChipsWithoutFixpipe
} // DeclaredIn = TensorMatrixHeader
