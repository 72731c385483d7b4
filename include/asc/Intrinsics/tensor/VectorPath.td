//===- VectorPath.td - The cube of chips without a fixpipe ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

defvar ChipsWithoutFixpipe = !filter(c, !instances<Chip>(), !not(c.HasFixpipe));

let Namespace = "AscendC", OnCore = CubeCore in {

defvar enhanced = [
    Param<"const DataCopyParams &", "intriParams",
          "The bursts. With L0C on one side, a length counts fractals of 16 by 16 "
          "elements, and so does a gap in L0C. A gap in UB counts 32-byte blocks.">,
    Param<"const DataCopyEnhancedParams &", "enhancedParams",
          "With L0C on one side, the `blockMode` and the conversion.">];

let DeclaredIn = TensorDataMoveHeader, Chips = ChipsWithoutFixpipe, OnPipe = PipeV,
    Details = "With `BLOCK_MODE_VECTOR`, UB has only the first row of each fractal. "
              "With a `sidStoreMode` of 0 or 1, a row of bytes takes the first or the "
              "second half of a block.",
    Emulation = "copyTensorEnhanced" in {
  defvar aligned = AlignedTo<["dst", "src"], 32>;
  let Summary = "Copies bursts between L0C and UB, or on any other path as the "
                "form without `enhancedParams` does.",
      TemplateParams = ["typename T"],
      Constraints = [InMemory<["dst", "src"], [UB, L1, L0C]>, aligned] in
  def DataCopySums : Intrinsic<"DataCopy", LocalTensors # enhanced>;

  let Summary = "Converts bursts from L0C to UB.",
      TemplateParams = ["typename T", "typename U"],
      Types = ["half/float"]
              # CastsTo<["int8_t", "uint8_t", "int16_t", "half"], ["int32_t"]>.Pairs,
      Constraints = [InMemory<["dst"], [UB]>, InMemory<["src"], [L0C]>, aligned] in
  def DataCopyConvertedSums : Intrinsic<"DataCopy", [
      LocalOut<"dst", "Where the data goes.">,
      LocalInOf<"U", "src", "Where the data is.">] # enhanced>;
}

let DeclaredIn = TensorMatrixHeader in {

def BroadCastVecToMM : Intrinsic<"BroadCastVecToMM", [
    LocalOut<"dst", "The fractals, in L0C.">,
    LocalInOf<"U", "src", "The rows, in UB.">,
    Param<"int32_t", "blockCount", "The number of bursts.">,
    Param<"uint8_t", "blockLen", "The rows in each.">,
    Param<"uint8_t", "srcGap", "The 32-byte blocks between them in `src`.">,
    Param<"uint8_t", "dstGap", "The fractals between them in `dst`.">]> {
  let Summary = "Repeats each row of 16 elements down a fractal of L0C.";
  let Chips = [Dav2002];
  let OnPipe = PipeV;
  let TemplateParams = ["typename T", "typename U"];
  let Types = ["half/half", "int32_t/int32_t", "float/float"];
  let Constraints = [InMemory<["dst"], [L0C]>, InMemory<["src"], [UB]>,
                     AlignedTo<["dst"], 512>, AlignedTo<["src"], 32>,
                     InRange<["blockCount", "blockLen"], 1, 255>];
  let Emulation = "broadcastToL0C";
}

foreach chip = ChipsWithoutFixpipe in
def Mmad_ # chip.Arch : Intrinsic<"Mmad", Mmad_2201.Params> {
  let Summary = Mmad_2201.Summary;
  let Details = "A result of `half` is summed as floats, and rounded once.";
  let Chips = [chip];
  let OnPipe = PipeM;
  let TemplateParams = Mmad_2201.TemplateParams;
  let Types = ["float/half/half", "half/half/half", "int32_t/int8_t/int8_t",
               "int32_t/uint8_t/int8_t"]
              # !if(!eq(chip, Dav2002),
                    ["int32_t/uint8_t/uint8_t", "int32_t/int4b_t/int4b_t"],
                    ["uint32_t/uint8_t/uint8_t"]);
  let Constraints = [
      InMemory<["dst"], [L0C]>, InMemory<["fm"], [L0A]>, InMemory<["filter"], [L0B]>,
      AlignedTo<["dst", "fm", "filter"], 512>,
      InRange<FieldsOf<"mmadParams", ["m", "n", "k"]>.Names, 0, 4095>,
      OneOf<FieldsOf<"mmadParams", ["unitFlag", "cmatrixSource"]>.Names, [0]>];
  let Emulation = Mmad_2201.Emulation;
}

let Chips = [Dav2002], TemplateParams = ["typename T"], Types = ["int8_t"],
    OnPipe = PipeMTE2,
    NotEmulated = "the format of the compressed data is not published" in {
  let Summary = "Loads the tables that LoadDataUnzip decompresses with." in
  def LoadUnzipIndex : Intrinsic<"LoadUnzipIndex", [
      GlobalIn<"src", "The tables.">,
      Param<"uint32_t", "numOfIndexTabEntry", "Their number.">]>;
  let Summary = "Decompresses data from GM to L1 or L0B." in
  def LoadDataUnzip : Intrinsic<"LoadDataUnzip", [
      LocalOut<"dst", "The result.">, GlobalIn<"src", "The data.">]>;
}

} // DeclaredIn = TensorMatrixHeader
} // Namespace = "AscendC"
