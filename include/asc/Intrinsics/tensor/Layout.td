//===- Layout.td - Copies that change a layout ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

class LayoutCopy<list<Param> operands, string type>
    : Intrinsic<"DataCopy", operands # [
        Param<"const " # type # " &", "intriParams", "The matrices.">]> {
  let TemplateParams = ["typename T"];
}

class LayoutFields<list<string> fields> : FieldsOf<"intriParams", fields>;

class CutRanges<string count, list<Space> to> {
  list<Constraint> All = [
      InMemory<["dst"], to>, AlignedTo<["dst"], 32>,
      InRange<LayoutFields<[count]>.Names, 0, 4095>,
      InRange<LayoutFields<["nValue", "dstNzC0Stride", "dstNzNStride"]>.Names,
              0, 16384>];
}

defvar CutOn3510 = CubeTypesOn3510 # CubeFloat4s #
                   ["bool", "fp8_e8m0_t", "int4b_t", "complex32"];
defvar LocalTensors = [LocalOut<"dst", "Where the data goes.">,
                       LocalIn<"src", "Where the data is.">];
defvar BurstParams = Param<"const DataCopyParams &", "repeatParams",
                           "The bursts, and the gaps between them.">;
defvar NeedsMatmul = "it passes through the workspace of the Matmul library";

let DeclaredIn = TensorDataMoveHeader, Namespace = "AscendC" in {

let Details = "Zeros fill the last block of each row. 4-bit elements are "
              "counted in pairs.",
    OnPipe = PipeMTE2, Emulation = "cutTensor" in {
  defvar smallTemplate = ["typename T", "bool enableSmallC0 = false"];
  defvar smallArguments = ["dst", "src", "intriParams", "enableSmallC0"];
  let Summary = "Copies matrices from GM to L1 or UB, from the ND to the NZ "
                "layout.",
      Constraints = CutRanges<"ndNum", [L1, UB]>.All in {
    let Chips = [Dav2201], Types = CubeTypes # CubeShorts # ["int4b_t"] in
    def DataCopyNd2Nz_2201 : LayoutCopy<TensorsIn, "Nd2NzParams">;

    let Chips = [Dav3510], Types = CutOn3510, TemplateParams = smallTemplate,
        Arguments = smallArguments in
    def DataCopyNd2Nz_3510 : LayoutCopy<TensorsIn, "Nd2NzParams">;
  }

  let Summary = "Copies matrices from GM to L1, from the DN to the NZ layout.",
      Chips = [Dav3510], OnCore = CubeCore, Types = CutOn3510,
      Constraints = CutRanges<"dnNum", [L1]>.All, TemplateParams = smallTemplate,
      Arguments = smallArguments in
  def DataCopyDn2Nz : LayoutCopy<TensorsIn, "Dn2NzParams">;
}

let Summary = "Copies a matrix from UB to L1, from the ND to the NZ layout.",
    OnCore = VectorCore, OnPipe = PipeV in {
  let Chips = [Dav2201], NotEmulated = NeedsMatmul in
  def DataCopyNd2NzAcross_2201 : LayoutCopy<LocalTensors, "Nd2NzParams">;

  let Details = "The vector pipe reads `src` and rearranges it in the rest of "
                "UB. MTE3 then writes `dst`, the gaps included.",
      Chips = [Dav3510], Types = CutOn3510, PopsStackBuffer = true,
      Constraints = [InMemory<["dst"], [L1]>, InMemory<["src"], [UB]>,
                     AlignedTo<["dst", "src"], 32>,
                     OneOf<["intriParams.ndNum"], [1]>,
                     InRange<["intriParams.nValue"], 1, 16384>,
                     InRange<["intriParams.dValue"], 1, 65535>],
      Emulation = "cutTensorAcross" in
  def DataCopyNd2NzAcross_3510 : LayoutCopy<LocalTensors, "Nd2NzParams">;

  let TemplateParams = ["typename T"], NotEmulated = NeedsMatmul in
  foreach type = ["DataCopyParams", "DataCopyExtParams"] in
  def DataCopyPadAcross # type : Intrinsic<"DataCopyPad", LocalTensors # [
      Param<"const " # type # " &", "dataCopyParams", "The rows in UB.">,
      Param<"const Nd2NzParams &", "nd2nzParams", "The matrix.">]>;
}

let Summary = "Copies matrices from UB to GM, from the NZ to the ND layout.",
    Details = "A strip has 16 columns, whatever the element type.",
    OnCore = VectorCore, OnPipe = PipeMTE3,
    Constraints = [InMemory<["src"], [UB]>, AlignedTo<["src"], 32>,
                   InRange<["intriParams.ndNum"], 0, 4095>,
                   InRange<LayoutFields<["nValue", "dValue"]>.Names, 0, 8192>,
                   MultipleOf<["intriParams.dValue"], 16>],
    Emulation = "joinTensor" in {
  let Chips = [Dav2201], Types = FilledTypes # ["bfloat16_t"] in
  def DataCopyNz2Nd_2201 : LayoutCopy<TensorsOut, "Nz2NdParamsFull">;
  let Chips = [Dav3510] in
  def DataCopyNz2Nd_3510 : LayoutCopy<TensorsOut, "Nz2NdParamsFull">;
}

let Summary = "Copies from L1 to the UB of one vector core.",
    Details = "The kernel must be `__mix__`.", Chips = [Dav3510],
    OnCore = CubeCore, OnPipe = PipeMTE1,
    TemplateParams = ["typename T", "uint8_t subBlockId = 0"],
    Constraints = [InMemory<["dst"], [UB]>, InMemory<["src"], [L1]>,
                   AlignedTo<["dst", "src"], 32>, OneOf<["subBlockId"], [0, 1]>],
    Emulation = "copyTensorToVectorCore" in
foreach last = [Param<"uint32_t", "count", "The number of elements, rounded "
                                           "down to whole 32-byte blocks.">,
                BurstParams] in
  let Arguments = ["dst", "src", "subBlockId", last.Name] in
  def DataCopyL1ToUB_ # last.Name
      : Intrinsic<"DataCopyL1ToUB", LocalTensors # [last]>;

defvar widensBias = [LocalOut<"dst", "Where the data goes, in BT.">,
                     LocalInOf<"U", "src", "Where the data is, in L1.">,
                     BurstParams];
let Summary = "Converts a bias from L1 to BT.",
    Details = "`blockLen`, which is that in `src`, and `dstGap` count 64 bytes "
              "on dav-2201, and 32 on dav-3510.",
    OnCore = CubeCore, OnPipe = PipeMTE1,
    TemplateParams = ["typename T", "typename U"],
    Constraints = [InMemory<["dst"], [BT]>, InMemory<["src"], [L1]>,
                   AlignedTo<["dst"], 64>, AlignedTo<["src"], 32>,
                   InRange<["repeatParams.blockCount"], 0, 4095>],
    Emulation = "copyTensorBias" in {
  defvar pairs = ["float/half", "float/float", "int32_t/int32_t"];
  let Chips = [Dav2201], Types = pairs in
  def DataCopyBias_2201 : Intrinsic<"DataCopy", widensBias>;
  let Chips = [Dav3510], Types = pairs # ["float/bfloat16_t"] in
  def DataCopyBias_3510 : Intrinsic<"DataCopy", widensBias>;
}

defvar enhanced = [
    Param<"const DataCopyParams &", "intriParams", "The bursts.">,
    Param<"const DataCopyEnhancedParams &", "enhancedParams",
          "It has no effect on the paths that these chips have.">];
let Summary = "Copies bursts, as the form without `enhancedParams` does.",
    TemplateParams = ["typename T"], Emulation = "copyTensor",
    Arguments = ["dst", "src", "intriParams"] in {
  let OnPipe = PipeMTE2, Constraints = [AlignedTo<["dst"], 32>] in
  def DataCopyEnhancedIn : Intrinsic<"DataCopy", TensorsIn # enhanced>;
  let OnPipe = PipeMTE3, Constraints = [AlignedTo<["src"], 32>] in
  def DataCopyEnhancedOut : Intrinsic<"DataCopy", TensorsOut # enhanced>;
  let OnPipe = PipeV, Constraints = [AlignedTo<["dst", "src"], 32>] in
  def DataCopyEnhancedLocal : Intrinsic<"DataCopy", LocalTensors # enhanced>;
}

} // DeclaredIn = TensorDataMoveHeader
