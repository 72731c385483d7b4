//===- Cube.td - Matrices in tensors by chip ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Loads
//===----------------------------------------------------------------------===//

defvar Fills = ["Fill", "InitConstValue"];
defvar FractalLoad = ["LoadData2DParams &"];

def : Offers<ChipsWithoutFixpipe, ["LoadData"], TensorBytes # TensorShorts # ["half"],
             with = FractalLoad>;
def : Offers<[Dav2002], ["LoadData"], TensorBytes # TensorShorts # ["half", "int4b_t"],
             with = FractalLoad, without = ["GlobalTensor"]>;
def : Offers<[Dav3002], ["LoadData"], lacks = ["int4b_t"], with = FractalLoad>;
def : Offers<[Dav3113], ["LoadData"], ["half"], with = FractalLoad>;

def : Offers<[Dav2002], ["LoadData"], TensorBytes # ["half", "int4b_t"],
             with = ["LoadData3DParamsV2"]>;
def : Offers<[Dav3002], ["LoadData"], with = ["LoadData3DParamsV2"]>;

let Like = Dav2002 in
def : Offers<[Dav1001], ["LoadData"], with = ["LoadData3DParamsV1"]>;
def : Advises<[Dav1001], ["LoadData"], "'LoadData3DParamsV1'",
              with = ["LoadData3DParamsV2"]>;

def : Offers<AllBut910, ["SetFmatrix"]>;
def : Offers<[Dav1001], Fills, ["half"]>;
def : Offers<[Dav2002], Fills, TensorShorts # ["half"]>;
def : Offers<[Dav2002], ["SetLoadDataPaddingValue"], TensorBytes # TensorShorts # ["half"]>;
def : Offers<[Dav2002], ["SetLoadDataBoundary"]>;
def : Offers<[Dav2002, Dav3002], ["LoadImageToLocal", "SetAippFunctions"]>;
def : Offers<[Dav3002], Fills # [
    "LoadDataWithTranspose", "SetLoadDataPaddingValue", "SetLoadDataRepeat"]>;
def : Offers<[Dav3003], ["LoadData", "LoadDataWithTranspose", "SetLoadDataPaddingValue"],
             ["int8_t", "half"]>;
def : Offers<Kirins, Fills, ["half"]>;
def : Offers<[Dav3113], ["SetLoadDataPaddingValue"], ["half"]>;

//===----------------------------------------------------------------------===//
// Multiplies
//===----------------------------------------------------------------------===//

def : Offers<[Dav3002], [
    "Mmad", "SetHF32Mode", "SetHF32TransMode", "SetMMColumnMajor",
    "SetMMLayoutTransform", "SetMMRowMajor"]>;
def : Offers<[Dav3002], ["DataCopy"], with = ["repeatParams", "LocalTensor<U>"]>;
def : Offers<[Dav3003], ["Mmad"], ["int32_t/int8_t/int8_t", "half/half/half"],
             without = ["bias"]>;
def : Offers<[Dav3003], ["Mmad"],
             ["int32_t/int8_t/int8_t/int32_t", "half/half/half/half"], with = ["bias"]>;
def : Offers<[Dav3113], ["Mmad"], ["half/half/half"], without = ["bias"]>;

//===----------------------------------------------------------------------===//
// Results
//===----------------------------------------------------------------------===//

def : Offers<SharedCoresWithFixpipe, [
    "SetFixPipeConfig", "SetFixpipeNz2ndFlag", "SetFixpipePreQuantFlag"]>;
let Like = Dav3002 in
def : Offers<Kirins, ["SetFixPipeClipRelu"]>;

defvar FixpipeForm = ["FixpipeParamsV220"];
def : Offers<[Dav3002], ["Fixpipe"], lacks = ["int4b_t"], with = FixpipeForm>;
def : Offers<[Dav3002], ["DataCopy"], lacks = ["int4b_t"],
             with = ["DataCopyCO12DstParams"]>;
def : Offers<[Dav3003], ["Fixpipe"], lacks = ["int4b_t", "uint8_t", "float/float"],
             with = FixpipeForm>;
def : Offers<[Dav3113], ["Fixpipe"], ["half/float", "half/int32_t"], with = FixpipeForm>;

defvar ThroughUB = "'DataCopy' to UB with 'DataCopyEnhancedParams'";
def : Advises<ChipsWithoutFixpipe, ["Fixpipe"], ThroughUB>;
def : Advises<ChipsWithoutFixpipe, ["DataCopy"], ThroughUB,
              with = ["DataCopyCO12DstParams"]>;
