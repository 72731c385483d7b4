//===- Library.td - The high-level library by chip ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

let InLibrary = true in {

def : Offers<[Dav2002], [
    "Acosh", "Arange", "ArithProgression", "Asinh", "Atanh", "Axpy", "BatchNorm",
    "Ceil", "ClampMax", "ClampMin", "ConfusionTranspose", "CumSum", "DeepNorm",
    "Digamma", "Exp", "FasterGeluV2", "Fmod", "Frac", "LayerNorm", "LayerNormGrad",
    "LayerNormGradBeta", "Lgamma", "LogSoftMax", "Mean", "Normalize", "Pad",
    "Power", "ReduceXorSum", "Round", "Select", "SelectWithBytesMask", "Swish",
    "Transpose", "Trunc", "UnPad", "WelfordFinalize", "WelfordUpdate"]>;
def : Offers<[Dav2002], ["Fill", "InitGlobalMemory"],
             TensorShorts # TensorWords # TensorFloats>;

def : Offers<[Dav2002] # Kirins, [
    "Acos", "AdjustSoftMaxRes", "AscendDequant", "Asin", "Atan", "Cos", "Cosh",
    "DropOut", "Erf", "Erfc", "FasterGelu", "GeGLU", "Gelu", "Log", "Log10", "Log2",
    "ReGlu", "RmsNorm", "Sign", "Silu", "Sin", "Sinh", "SoftmaxFlash", "Sum",
    "SwiGLU", "Tan", "Tanh", "TopK"]>;
def : Offers<[Dav2002] # Kirins, ["AscendAntiQuant"], ["int8_t/half"]>;
def : Offers<[Dav2002] # Kirins, ["BroadCast", "Broadcast"], TensorBytes # TensorFloats>;

def : Offers<[Dav2002, Dav3002], ["SimpleSoftMax", "SoftmaxGrad", "SoftmaxGradFront", "Xor"]>;
def : Offers<AllBut910, ["Floor", "SoftMax"]>;
def : Offers<AllBut910, ["SoftmaxFlashV2"], without = ["outReduceMax"]>;

def : Offers<ChipsWithoutFixpipe # Kirins, ["Sigmoid"]>;
def : Offers<[Dav2002] # Kirins, ["AscendQuant"]>;
def : Offers<[Dav1001], ["AscendQuant"], with = ["float scale"]>;

} // InLibrary = true
