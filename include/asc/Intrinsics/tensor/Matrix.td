//===- Matrix.td - Loads and multiplies of tensors ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorMatrixHeader
    : Header<"basic_api/kernel_operator_mm_intf.h", "Matrices in tensors",
             ["asc/emu/forms/tensor/Convolution.h",
              "asc/emu/forms/tensor/Matrix.h",
              "asc/emu/forms/tensor/VectorPath.h"]>;

/// A tensor whose element type is not the template's first parameter.
class LocalInOf<string element, string name, string doc>
    : In<NoSpace, name, doc, "const LocalTensor<" # element # "> &">;

class FieldsOf<string param, list<string> fields> {
  list<string> Names = !foreach(f, fields, param # "." # f);
}

//===----------------------------------------------------------------------===//
// Loads
//===----------------------------------------------------------------------===//

class LoadParams<string type>
    : Param<"const " # type # " &", "loadDataParams", "What to load.">;
class LoadFields<list<string> fields> : FieldsOf<"loadDataParams", fields>;

class LoadPath<list<Space> to> {
  list<Constraint> All = [InMemory<["dst"], to>, InMemory<["src"], [L1]>,
                          AlignedTo<["dst"], 512>, AlignedTo<["src"], 32>];
}
defvar LoadPlaces = LoadPath<[L0A, L0B]>.All;
defvar RectangleSteps = InRange<LoadFields<["mStep", "kStep"]>.Names, 0, 255>;
defvar RectangleTypes = CubeTypesOn3510 # CubeFloat4s # ["int4b_t"];
defvar PositionedTemplate = ["TPosition DstPos", "TPosition SrcPos",
                             "typename T"];

class TensorLoad<string type, string name = "LoadData">
    : Intrinsic<name, [LocalOut<"dst", "Where the data goes, in L0A or L0B.">,
                       LocalIn<"src", "Where the data is, in L1.">,
                       LoadParams<type>]> {
  let TemplateParams = ["typename T"];
  let OnPipe = PipeMTE1;
  let Constraints = LoadPlaces;
  let Emulation = "loadTensor";
}

class GlobalLoad<string type>
    : Intrinsic<"LoadData", [LocalOut<"dst", "Where the data goes.">,
                             GlobalIn<"src", "Where the data is.">,
                             LoadParams<type>]> {
  let TemplateParams = ["typename T"];
  let OnPipe = PipeMTE2;
  let Constraints = [AlignedTo<["dst"], 32>];
  let Emulation = "loadTensor";
}

class TensorUnfold<string name, bit isDense>
    : TensorLoad<"LoadData3DParamsV2<U>", name> {
  let Summary = "Unfolds a feature map in L1 to a matrix in L0A or L0B.";
  let TemplateParams = [
      "typename T",
      "const IsResetLoad3dConfig& defaultConfig = IS_RESER_LOAD3D_DEFAULT_CONFIG",
      "typename U = PrimT<T>"];
  let Constraints = LoadPlaces # [
      InRange<LoadFields<["l1H", "l1W", "mStartPt"]>.Names, 0, 32767>,
      InRange<LoadFields<["strideW", "strideH"]>.Names, 0, 63>];
  let Arguments = ["dst", "src", "loadDataParams", "defaultConfig",
                   !if(isDense, "true", "false")];
}

let DeclaredIn = TensorMatrixHeader, Namespace = "AscendC",
    OnCore = CubeCore in {

let Summary = "Copies fractals from L1 to L0A or L0B, and may transpose each.",
    Details = "On dav-3510, `dstGap` has no effect on a transposing load to "
              "L0A. The vendor's page says so of every load, but its software "
              "applies the gap to the others.",
    Types = CubeTypes # CubeShorts # ["int4b_t"] in
def LoadDataFractals : TensorLoad<"LoadData2DParams">;

let Summary = "Copies fractals from GM to L1, or on dav-2201 to L0A or L0B.",
    Types = CubeTypes # CubeShorts in
def LoadDataGlobalFractals : GlobalLoad<"LoadData2DParams">;

let Summary = "Transposes squares from L1 to L0B, or on dav-2201 to L0A.",
    Details = SquareDetails, Types = CubeTypes # ["int4b_t"],
    Emulation = "loadTransposed" in
def LoadDataWithTranspose
    : TensorLoad<"LoadData2dTransposeParams", "LoadDataWithTranspose">;

let Details = UnfoldDetails in {
  let Chips = [Dav2201], Types = CubeTypes # ["int4b_t"] in
  def LoadDataUnfold_2201 : TensorUnfold<"LoadData", true>;
  let Chips = [Dav3510], Types = CubeTypesOn3510 in {
    def LoadDataUnfold_3510 : TensorUnfold<"LoadData", true>;
    def LoadDataWithStride : TensorUnfold<"LoadDataWithStride", false>;
  }

  let Summary = "Unfolds the feature map that SetFmatrix describes." in {
    let Chips = [Dav2201], Types = CubeTypes # ["int4b_t"] in
    def LoadDataUnfoldPacked_2201 : TensorLoad<"LoadData3DParamsV2Pro">;
    let Chips = [Dav3510] in {
      let Types = CubeTypesOn3510 in
      def LoadDataUnfoldPacked_3510 : TensorLoad<"LoadData3DParamsV2Pro">;
      let TemplateParams = PositionedTemplate in
      def LoadDataUnfoldBits : TensorLoad<"Load3DBitModeParam">;
    }
  }
}

let Chips = [Dav3510] in {
  let Summary = "Copies or transposes a rectangle of fractals from L1 to L0A or "
                "L0B." in {
    let Types = RectangleTypes, Constraints = LoadPlaces # [RectangleSteps] in
    def LoadDataRectangle : TensorLoad<"LoadData2DParamsV2">;
    let TemplateParams = PositionedTemplate in
    def LoadDataRectangleBits : TensorLoad<"Load2DBitModeParam">;
  }

  let Summary = "Copies a rectangle of fractals from GM to L1.",
      Types = RectangleTypes in
  def LoadDataGlobalRectangle : GlobalLoad<"LoadData2DParamsV2">;

  let Summary = "Transposes squares from L1 to L0B.", Details = SquareDetails,
      Types = RectangleTypes, Constraints = LoadPath<[L0B]>.All,
      Emulation = "loadTransposed" in
  def LoadDataWithTransposeV2
      : TensorLoad<"LoadData2dTransposeParamsV2", "LoadDataWithTranspose">;

  def LoadDataScaled : Intrinsic<"LoadData", [
      Out<NoSpace, "dst", "Where the matrix goes, in L0A or L0B.",
          "const LocalTensor<U> &">,
      LocalIn<"src", "Where the matrix is, in L1.">,
      LocalInOf<"fp8_e8m0_t", "srcMx", "Where its scales are, in L1.">,
      LoadParams<"LoadData2DParamsV2">,
      Param<"const LoadData2DMxParams &", "loadMxDataParams",
            "Which scales to load.">]> {
    let Summary = "Loads a rectangle of an MX matrix, and its scales.";
    let Details = ScaledProductDetails;
    let TemplateParams = ["typename T", "typename U = T"];
    let Types = !foreach(t, OpenFloat8s # CubeFloat4s, t # "/" # t) #
                ["fp8_e4m3fn_t/mx_fp8_e4m3_t", "fp8_e5m2_t/mx_fp8_e5m2_t"];
    let OnPipe = PipeMTE1;
    let Constraints = LoadPlaces # [InMemory<["srcMx"], [L1]>,
                                    AlignedTo<["srcMx"], 32>, RectangleSteps];
    let Emulation = "loadTensor";
  }
}

def LoadDataWithSparse : Intrinsic<"LoadDataWithSparse", [
    LocalOut<"dst", "Where the data goes, in L0B.">,
    LocalIn<"src", "Where the data is, in L1.">,
    LocalInOf<"U", "idx", "Two bits for each element of `src`, in L1.">,
    Param<"const LoadData2DParams &", "loadDataParam",
          "Only `startIndex` and `repeatTimes` count.">]> {
  let Summary = "Copies fractals of a sparse matrix from L1 to L0B, with the "
                "places of their elements.";
  let Chips = [Dav2201];
  let TemplateParams = ["typename T = int8_t", "typename U = uint8_t"];
  let Types = ["int8_t/uint8_t"];
  let OnPipe = PipeMTE1;
  let Constraints = LoadPath<[L0B]>.All #
                    [InMemory<["idx"], [L1]>, AlignedTo<["idx"], 32>];
  let Emulation = "loadSparseTensor";
}

foreach name = ["Fill", "InitConstValue"] in
def Cube # name : Intrinsic<name, [
    LocalOut<"dst", "What to fill.">,
    Param<"const InitConstValueParams<PrimT<T>> &", "initConstValueParams",
          "Where, and with what.">]> {
  let Summary = "Fills runs of blocks in L1, or on dav-2201 in L0A or L0B.";
  let Details = "In L0A and L0B, its pipe is MTE1.";
  let TemplateParams = ["typename T", "typename U = PrimT<T>"];
  let Types = FilledTypes;
  let OnPipe = PipeMTE2;
  let Constraints = [AlignedTo<["dst"], 32>, InRange<FieldsOf<
      "initConstValueParams", ["repeatTimes", "blockNum", "dstGap"]>.Names, 0,
      32767>];
  let Emulation = "fillTensor";
}

//===----------------------------------------------------------------------===//
// Registers of 3D loads
//===----------------------------------------------------------------------===//

defvar side = Param<"const FmatrixMode &", "fmatrixMode", "Which register.">;
defvar setsMap = "Sets the size of the feature map of 3D loads.";

let Constraints = [InRange<["l1H", "l1W"], 0, 32767>] in
def SetFmatrix : CubeSetter<"SetFmatrix", setsMap, [
    Param<"uint16_t", "l1H", "The height.">,
    Param<"uint16_t", "l1W", "The width.">,
    Param<"const uint8_t *", "padList",
          "The padding to the left, to the right, above and below.">, side],
    "setFeatureMap">;

let TemplateParams = ["typename T"],
    Types = CubeTypes # CubeShorts # ["uint64_t"],
    Details = "A `uint64_t` is taken to hold one byte." in
def SetLoadDataPaddingValue : CubeSetter<"SetLoadDataPaddingValue",
    "Sets the value that 3D loads pad with.",
    [Param<"T", "padValue", "The value.">], "setFeaturePaddingValue">;

defvar repeats = "{repeatParams.repeatStride, repeatParams.repeatTime, "
                 "repeatParams.repeatMode";
let Constraints = [OneOf<["repeatParams.repeatMode"], [0, 1]>] in {
def SetLoadDataRepeat : CubeSetter<"SetLoadDataRepeat",
    "Sets how 3D loads repeat.",
    [Param<"const LoadDataRepeatParam &", "repeatParams", "The repeats.">],
    "setRepetition", ["false", repeats # "}"]>;

let Chips = [Dav3510] in
def SetLoadDataRepeatWithStride : CubeSetter<"SetLoadDataRepeatWithStride",
    "Sets how LoadDataWithStride repeats, and the stride of its result.",
    [Param<"const LoadDataRepeatParamWithStride &", "repeatParams",
           "The repeats.">],
    "setRepetition", ["false", repeats # ", repeatParams.dstStride}"]>;
}

let Chips = [Dav3510] in
def SetFmatrixBits : CubeSetter<"SetFmatrix", setsMap,
    [Param<"const SetFMatrixBitModeParams &", "param", "The size.">, side],
    "setFeatureMap">;

let Chips = [Dav2201] in
def SetLoadDataBoundary : CubeSetter<"SetLoadDataBoundary",
    "Sets the address in L1 at which 3D loads wrap around to 0.",
    [Param<"uint32_t", "boundaryValue", "At least 1024, or 0 for none.">],
    "setFeatureBoundary">;

} // OnCore = CubeCore

//===----------------------------------------------------------------------===//
// Multiplies
//===----------------------------------------------------------------------===//

/// Every pair of `types`, as the operands of a float result.
class FloatProducts<list<string> types> {
  list<string> Types = !foldl([]<string>, types, all, left, !listconcat(
      all, !foreach(right, types, "float/" # left # "/" # right)));
}
defvar CommonProducts = ["float/half/half", "float/bfloat16_t/bfloat16_t",
                         "float/float/float", "int32_t/int8_t/int8_t"];
defvar ScaledProducts =
    FloatProducts<OpenFloat8s>.Types # FloatProducts<CubeFloat4s>.Types #
    FloatProducts<["mx_fp8_e4m3_t", "mx_fp8_e5m2_t"]>.Types;

defvar ProductTensors = [
    InOut<NoSpace, "dst", "C, in L0C.", "const LocalTensor<T> &">,
    LocalInOf<"U", "fm", "A, in L0A.">];
defvar ProductPlaces = [
    InMemory<["dst"], [L0C]>, InMemory<["fm"], [L0A]>,
    InMemory<["filter"], [L0B]>, AlignedTo<["dst"], 1024>,
    AlignedTo<["fm", "filter"], 512>];
defvar ProductRanges = [
    InRange<FieldsOf<"mmadParams", ["m", "n", "k"]>.Names, 0, 4095>,
    OneOf<["mmadParams.unitFlag"], [0, 2, 3]>];

multiclass TensorProducts<string name, string kind, list<string> types,
                          string type, list<Constraint> ranges> {
  defvar first = ProductTensors # [LocalInOf<"S", "filter", "B, in L0B.">];
  defvar last = Param<"const " # type # " &", "mmadParams",
                      "The sizes, and the initial values.">;
  defvar elements = ["typename T", "typename U", "typename S"];
  let Emulation = "multiplyAsGiven<ProductKind::" # kind # ">" in {
    let TemplateParams = elements, Types = types,
        Constraints = ProductPlaces # ranges in
    def "" : Intrinsic<name, first # [last]>;

    let TemplateParams = elements # ["typename V"],
        Types = !foreach(t, types, t # "/" # !substr(t, 0, !find(t, "/"))),
        Constraints = ProductPlaces # [InMemory<["bias"], [BT, L0C]>,
                                       AlignedTo<["bias"], 64>] # ranges in
    def Biased : Intrinsic<name, first # [LocalInOf<"V", "bias",
        "A row in BT, which takes the place of `cmatrixSource`. With "
        "MmadParams, it counts only if `cmatrixInitVal` is false.">, last]>;
  }
}

multiclass TensorProductsOn3510<string name, string kind, list<string> types> {
  let Chips = [Dav3510] in {
    defm "" : TensorProducts<name, kind, types, "MmadParams", ProductRanges>;
    defm Bits : TensorProducts<name, kind, types, "MmadBitModeParams", []>;
  }
}

let DeclaredIn = TensorMatrixHeader, Namespace = "AscendC" in {

let OnCore = CubeCore, OnPipe = PipeM in {
  let Summary = "Computes C = A * B + initial values.",
      Details = ProductDetails in {
    let Chips = [Dav2201] in
    defm Mmad_2201 : TensorProducts<"Mmad", "Plain",
        CommonProducts # ["int32_t/int4b_t/int4b_t"], "MmadParams",
        ProductRanges>;
    defm Mmad_3510 : TensorProductsOn3510<"Mmad", "Plain",
        CommonProducts # ScaledProducts # ["float/hifloat8_t/hifloat8_t"]>;
  }

  let Summary = "Computes C = A * B + initial values, where each 32 elements "
                "along K share a scale.",
      Details = ScaledProductDetails # !cast<string>(ProductDetails) in
  defm MmadMx : TensorProductsOn3510<"MmadMx", "Scaled", ScaledProducts>;

  def MmadWithSparse : Intrinsic<"MmadWithSparse", ProductTensors # [
      LocalInOf<"U", "filter", "B, from LoadDataWithSparse.">,
      Param<"const MmadParams &", "mmadParams",
            "The sizes, and the initial values.">]> {
    let Summary = "Computes C = A * B + initial values, for a sparse B.";
    let Details = SparseProductDetails # !cast<string>(ProductDetails);
    let Chips = [Dav2201];
    let TemplateParams = ["typename T = int32_t", "typename U = int8_t"];
    let Types = ["int32_t/int8_t"];
    let Constraints = ProductPlaces # ProductRanges;
    let Emulation = "multiplyAsGiven<ProductKind::Sparse>";
  }
}

defvar roundsFloats = "Sets whether multiplies round float operands to HF32.";
let Details = HF32Details in {
  def SetHF32Mode : MatrixModeSetter<"SetHF32Mode", roundsFloats, "HF32",
      "mode == decltype(mode)::ENABLE", [Param<"HF32Mode", "mode", "Whether.">]>;
  def SetHF32ModeFlag : MatrixModeSetter<"SetHF32Mode", roundsFloats, "HF32",
      "hf32Mode", [Param<"bool", "hf32Mode", "Whether.">]>;
}

defvar breaksTies = "Sets how floats are rounded to HF32.";
let Details = HF32TieDetails in {
  def SetHF32TransMode : MatrixModeSetter<"SetHF32TransMode", breaksTies,
      "HF32TiesTowardZero", "mode == decltype(mode)::NEAREST_ZERO",
      [Param<"HF32TransMode", "mode", "Where ties go.">]>;
  def SetHF32TransModeFlag : MatrixModeSetter<"SetHF32TransMode", breaksTies,
      "HF32TiesTowardZero", "hf32TransMode",
      [Param<"bool", "hf32TransMode", "Ties go towards zero.">]>;
}

let Details = ResultOrderDetails in {
  def SetMMRowMajor : MatrixModeSetter<"SetMMRowMajor",
      "Has multiplies produce their results along N first.", "RowsFirst",
      "true">;
  def SetMMColumnMajor : MatrixModeSetter<"SetMMColumnMajor",
      "Has multiplies produce their results along M first.", "RowsFirst",
      "false">;
  def SetMMLayoutTransform : MatrixModeSetter<"SetMMLayoutTransform",
      "Sets the order in which multiplies produce their results.", "RowsFirst",
      "mmLayoutMode", [Param<"bool", "mmLayoutMode", "Along N first.">]>;
}

} // DeclaredIn = TensorMatrixHeader
