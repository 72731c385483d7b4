//===- Fixpipe.td - Copies of tensors out of L0C --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorFixpipeHeader
    : Header<"basic_api/kernel_operator_fixpipe_intf.h",
             "Copies of tensors out of L0C",
             ["asc/emu/forms/tensor/Fixpipe.h"]>;

defvar FixedOn2201 = [
    "float/float", "half/float", "bfloat16_t/float", "int8_t/float",
    "uint8_t/float", "int4b_t/float", "int32_t/int32_t", "half/int32_t",
    "int8_t/int32_t", "uint8_t/int32_t", "int4b_t/int32_t"];
defvar FixedOn3510 = FixedOn2201 # ["hifloat8_t/float", "fp8_e4m3fn_t/float",
                                    "bfloat16_t/int32_t"];

class LocalResult<string isToUB> : LocalOut<"dst", "The result."> {
  let MayBeUnsetInUB = isToUB;
}

/// A form of the copy for a result in GM, and one for a result on the chip.
multiclass TensorResults<string name, list<Param> rest,
                         list<Constraint> more = [],
                         list<Constraint> shape = [
                             InRange<["intriParams.nSize"], 0, 4095>,
                             InRange<["intriParams.dstStride"], 1, 0xFFFFFFFF>],
                         string isToUB = ""> {
  defvar src = LocalInOf<"U", "src", "The matrix, in L0C.">;
  defvar constraints = [InMemory<["src"], [L0C]>, AlignedTo<["src"], 64>] #
                       more # shape #
                       [OneOf<["intriParams.unitFlag"], [0, 2, 3]>];
  let Constraints = constraints in
  def Global : Intrinsic<name, [GlobalOut<"dst", "The result.">, src] # rest>;
  let Constraints = constraints # [AlignedTo<["dst"], 32>] in
  def Local : Intrinsic<name, [LocalResult<isToUB>, src] # rest>;
}

class ResultParams<string type>
    : Param<"const " # type # " &", "intriParams",
            "The shape, and the conversion.">;

multiclass Fixpipes<string type> {
  defvar arguments = ["dst", "src", "intriParams", "config"];
  let TemplateParams = ["typename T", "typename U",
                        "const FixpipeConfig& config = CFG_ROW_MAJOR"],
      Emulation = "fixTensor" in {
    let Arguments = arguments in
    defm "" : TensorResults<"Fixpipe", [ResultParams<type>],
                            isToUB = "config.isToUB">;

    let Arguments = arguments # ["cbufWorkspace"] in
    defm Scaled : TensorResults<"Fixpipe", [
        LocalInOf<"uint64_t", "cbufWorkspace",
                  "The parameter of each column, in L1.">, ResultParams<type>],
        [InMemory<["cbufWorkspace"], [L1]>, AlignedTo<["cbufWorkspace"], 32>],
        isToUB = "config.isToUB">;
  }
}

let Namespace = "AscendC", OnCore = CubeCore in {

let DeclaredIn = TensorFixpipeHeader, OnPipe = PipeFix,
    Summary = "Converts a matrix from L0C to GM or L1, or on dav-3510 to UB.",
    Details = ResultDetails # " On dav-2201, a result in L1 has the NZ layout "
              "whatever `config` says. On dav-3510, the strides of "
              "FixpipeParamsV220 have the units of FixpipeParamsArch3510, as "
              "in the vendor's software." in {
  let Chips = [Dav2201], Types = FixedOn2201 in
  defm Fixpipe_2201 : Fixpipes<"FixpipeParamsV220">;
  let Chips = [Dav3510], Types = FixedOn3510 in {
    defm FixpipeV220_3510 : Fixpipes<"FixpipeParamsV220">;
    defm Fixpipe_3510 : Fixpipes<"FixpipeParamsArch3510<config.format>">;
  }
}

let DeclaredIn = TensorFixpipeHeader, OnPipe = PipeFix,
    Summary = "The older form, which counts bursts and the gaps between them.",
    TemplateParams = ["typename T", "typename U", "typename Element"],
    Chips = [Dav2201], Types = FixedOn2201, Emulation = "fixBursts" in {
  defvar params = ResultParams<"FixpipeParams<Element>">;
  defm FixpipeOld : TensorResults<"Fixpipe", [params], [], []>;
  let Arguments = ["dst", "src", "intriParams", "cbufWorkspace"] in
  defm FixpipeOldScaled : TensorResults<"Fixpipe", [
      LocalInOf<"uint64_t", "cbufWorkspace", "The scales.">, params], [], []>;
}

let DeclaredIn = TensorDataMoveHeader, OnPipe = PipeFix,
    Summary = "Converts a matrix from L0C to GM or L1.",
    Details = "SetFixpipeNz2ndFlag, SetFixpipePreQuantFlag and SetFixPipeConfig "
              "set what Fixpipe takes from its parameters.",
    TemplateParams = ["typename T", "typename U"],
    Emulation = "copyTensorResult" in {
  defvar params = [ResultParams<"DataCopyCO12DstParams">];
  let Chips = [Dav2201], Types = FixedOn2201 in
  defm DataCopyResult_2201 : TensorResults<"DataCopy", params>;
  let Chips = [Dav3510], Types = FixedOn3510 in
  defm DataCopyResult_3510 : TensorResults<"DataCopy", params>;
}

let DeclaredIn = TensorFixpipeHeader in {

defvar clears = Defaulted<"bool", "isUnitFlag", "false",
                          "Clears the unit flags of L0C.">;
defvar points = "Sets where in FB the parameters of each column start.";
defvar tensor = "const LocalTensor<T> &";

let TemplateParams = ["typename T"] in
def SetFixPipeConfig : CubeSetter<"SetFixPipeConfig", points, [
    Param<tensor, "reluPre", "Reserved. It may be empty.">,
    Param<tensor, "quantPre", "The parameters.">, clears], "configureFixpipeAt",
    ["reluPre", "quantPre", "isUnitFlag"]>;

let TemplateParams = ["typename T", "bool setRelu = false"] in
def SetFixPipeConfigOne : CubeSetter<"SetFixPipeConfig", points,
    [Param<tensor, "preData", "The parameters.">, clears], "configureFixpipeAt",
    ["setRelu ? preData : ::AscendC::LocalTensor<T>()",
     "setRelu ? ::AscendC::LocalTensor<T>() : preData", "isUnitFlag"]>;

defvar names = ["ndNum", "srcNdStride", "dstNdStride"];
let Chips = [Dav2201] in
def SetFixpipeNz2ndFlag_2201 : ResultBatchSetter<"SetFixpipeNz2ndFlag",
    ResultBatch<"uint16_t", names>.Params, "units of 1024 bytes", "16">;
let Chips = [Dav3510] in
def SetFixpipeNz2ndFlag_3510 : ResultBatchSetter<"SetFixpipeNz2ndFlag",
    ResultBatch<"uint16_t", names, "uint32_t">.Params, "rows of 64 bytes", "1">;

def SetFixpipePreQuantFlag : CubeSetter<"SetFixpipePreQuantFlag",
    "Sets the parameter of the scaling modes that have only one.",
    [RegisterBits<"The parameter, as Fixpipe describes it.">],
    "setQuantization">;

let Chips = [Dav3002] in {
  def SetFixPipeClipRelu : CubeSetter<"SetFixPipeClipRelu",
      "Sets the greatest result of a DataCopy with `clipReluPre`.",
      [RegisterBits<"The value, as the bits of a `half`.">], "setClippingValue">;
  let TemplateParams = ["typename T"], Types = ["half"],
      Constraints = [InMemory<["eleWiseData"], [L1]>, AlignedTo<["eleWiseData"], 32>] in
  def SetFixPipeAddr : CubeSetter<"SetFixPipeAddr",
      "Sets what a DataCopy with `eltWiseOp` adds to its result, or subtracts.",
      [LocalIn<"eleWiseData", "A matrix in L1, in strips of 16 columns.">,
       Param<"uint16_t", "c0ChStride", "The blocks from one strip to the next.">],
      "setAddends">;
}

} // DeclaredIn = TensorFixpipeHeader

} // Namespace = "AscendC"
