//===- Vector.td - Vector operations on tensors by chip -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Element by element
//===----------------------------------------------------------------------===//

defvar BasicArithmetic = ["Add", "Max", "Min", "Mul", "Sub", "operator*",
                          "operator+", "operator-"];

def : Offers<SharedCores, BasicArithmetic # [
    "Abs", "Adds", "Axpy", "Div", "Exp", "Ln", "Muls", "Not", "Reciprocal", "Relu",
    "Rsqrt", "SetMask", "SetVectorMask", "Sqrt", "operator/"]>;
def : Offers<SharedCores, ["And", "Or", "operator&", "operator|"], TensorShorts>;
def : Offers<[Dav1001], BasicArithmetic, lacks = ["int16_t"]>;
def : Offers<[Dav1001], ["Adds", "Muls"], TensorFloats>;
def : Offers<[Dav1001], ["Relu"], ["half"]>;
def : Offers<[Dav3002], ["Abs"], ["int16_t", "half", "float"]>;

def : Offers<AllBut910, [
    "FusedMulAdd", "LeakyRelu", "Maxs", "Mins", "MulAddDst", "SetMaskCount",
    "SetMaskNorm"]>;
def : Offers<[Dav3002], ["MulAddDst"],
             !foreach(t, TensorShorts # TensorWords # TensorFloats, t # "/" # t)>;
def : Offers<[Dav2002, Dav3002], [
    "AddRelu", "AddReluCast", "CreateVecIndex", "FusedMulAddRelu", "MulAddRelu",
    "MulCast", "ResetMask", "SubRelu", "SubReluCast"]>;
def : Offers<[Dav3002], ["AddRelu", "AddReluCast", "SubRelu", "SubReluCast"],
             lacks = ["int16_t"]>;
// The pages omit the Kirins, for which a shipped operator shifts.
def : Offers<SharedCoresWithFixpipe, ["ShiftLeft", "ShiftRight"]>;

// The page gives the Kirins only `half`, but their shipped operators fill
// tensors of every type.
def : Offers<SharedCores, ["Duplicate"]>;

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

// The page's tables for these two have `int64_t` where the chips' platform files
// and the vendor's library have `int32_t`.
defvar CastsOn910 = CastsTo<["half"], ["int8_t", "uint8_t", "int32_t", "float"]>.Pairs
    # CastsTo<["int8_t", "uint8_t", "int32_t", "float"], ["half"]>.Pairs
    # ["float/int32_t", "int32_t/float"];
def : Offers<[Dav1001], ["Cast"], CastsOn910, with = ["src"]>;
def : Offers<[Dav2002], ["Cast"],
             CastsOn910 # ["half/int16_t", "int16_t/half", "int4b_t/half",
                           "int16_t/int32_t"], with = ["src"]>;
def : Offers<[Dav3002], ["Cast"], lacks = ["int4b_t"], with = ["src"]>;
// Its tables for the Kirins have a few samples, so these are the library's.
def : Offers<[Dav3003], ["Cast"], with = ["src"]>;
def : Offers<[Dav3113], ["Cast"], lacks = ["int64_t"], with = ["src"]>;

// The pages omit these chips, though the library and shipped operators do not.
def : Offers<SharedCoresWithFixpipe, ["ToBfloat16"]>;
def : Offers<SharedCoresWithFixpipe, ["ToFloat"], ["bfloat16_t/float"]>;

def : Offers<[Dav2002], ["AddDeqRelu", "SetDeqScale"]>;
def : Offers<[Dav2002], ["CastDeq", "CastDequant"], lacks = ["int32_t"]>;

//===----------------------------------------------------------------------===//
// Comparisons and selection
//===----------------------------------------------------------------------===//

def : Offers<SharedCores, ["Compare"], TensorFloats, with = ["dst"]>;
def : Offers<Kirins, ["Compare", "CompareScalar", "Compares"], with = ["dst"]>;
def : Offers<ChipsWithoutFixpipe # Kirins,
             ["operator!=", "operator<", "operator<=", "operator==", "operator>",
              "operator>="], TensorFloats>;
def : Offers<[Dav2002], ["CompareScalar", "Compares"], TensorFloats>;
def : Offers<[Dav3002], ["CompareScalar", "Compares"],
             TensorShorts # TensorWords # TensorFloats>;
def : Offers<[Dav2002], ["Compare"], without = ["dst"]>;
def : Offers<[Dav2002], ["GetCmpMask", "SetCmpMask"]>;

def : Offers<[Dav2002, Dav3002], ["Select"]>;
def : Offers<Kirins, ["Select"], TensorBytes # TensorShorts # TensorWords # TensorFloats>;
def : Offers<[Dav1001], ["Select"], with = ["selMode"]>;
def : Restricts<[Dav1001], ["Select"], [OneOf<["selMode"], [0]>]>;

// The page omits the Kirins, whose shipped operators use it.
def : Offers<AllBut910, ["GatherMask"], lacks = ["bfloat16_t"]>;
def : Restricts<[Dav2002], ["GatherMask"], [InRange<["src1Pattern"], 1, 6>],
                ["uint8_t src1Pattern"]>;

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

defvar PairReductions = ["PairReduceSum", "ReducePairElem"];
defvar RepeatSearches = ["ReduceRepeat", "WholeReduceMax", "WholeReduceMin"];
defvar OtherReductions = RepeatSearches # [
    "BlockReduceMax", "BlockReduceMin", "BlockReduceSum", "ReduceDataBlock",
    "ReduceMax", "ReduceMin", "ReduceSum", "RepeatReduceSum", "WholeReduceSum"];

def : Offers<AllBut910, OtherReductions>;
def : Offers<[Dav2002, Dav3002], PairReductions>;
def : Offers<[Dav1001], OtherReductions # PairReductions, lacks = ["float"]>;
def : Offers<[Dav2002], ["GetReduceMaxMinCount", "GetReduceRepeatMaxMinSpr"],
             without = ["maxMinIndex"]>;

// The values are those of ReduceOrder.
def : Restricts<[Dav1001], RepeatSearches, [OneOf<["order"], [0]>]>;
def : Restricts<[Dav2002], RepeatSearches, [OneOf<["order"], [0, 1]>]>;
// The page denies the Kirins the third, which a shipped operator uses.
def : Restricts<Kirins, RepeatSearches, [OneOf<["order"], [0, 1, 2]>]>;
def : Restricts<[Dav3002], RepeatSearches, [OneOf<["order"], [0, 2]>]>;

//===----------------------------------------------------------------------===//
// Rearranging and sorting
//===----------------------------------------------------------------------===//

def : Offers<AllBut910, ["TransDataTo5HD", "Transpose"]>;
def : Offers<[Dav1001], ["TransDataTo5HD"], TensorBytes # TensorShorts # ["half"]>;
def : Offers<[Dav1001], ["Transpose"], without = ["transposeParams"]>;
def : Offers<[Dav3002], ["Transpose"], ["uint16_t"], with = ["transposeParams"]>;

def : Offers<[Dav2002], ["BilinearInterpolation", "Brcb", "Gather"]>;
def : Offers<Kirins, ["Brcb"], ["uint16_t", "half", "uint32_t", "float"]>;
def : Offers<SharedCoresWithFixpipe, ["Copy"]>;
defvar UpTo32Bits = TensorBytes # TensorShorts # TensorWords # TensorFloats;
def : Offers<[Dav3002], ["Gather"], UpTo32Bits>;
def : Offers<[Dav3002], ["Gatherb"], UpTo32Bits # ["bfloat16_t", "int64_t"]>;
let Like = Dav3510 in {
  def : Offers<[Dav2002], ["Scatter"], ["uint16_t", "half", "uint32_t", "float"],
               with = ["dstOffset"]>;
  def : Offers<[Dav3002], ["Scatter"], lacks = ["bfloat16_t"] # TensorLongs,
               with = ["dstOffset"]>;
}

def : Offers<[Dav3002], ["GetMrgSortResult", "Sort32"]>;
def : Offers<[Dav3002], ["MrgSort"], with = ["params"]>;
def : Offers<Kirins, ["Sort"], ["half"]>;
def : Offers<[Dav2002], ["GetMrgSortResult"]>;
def : Offers<[Dav2002], ["MrgSort"], with = ["sortList"]>;
def : Offers<[Dav2002] # Kirins, ["GetSortLen", "GetSortOffset"]>;
let Like = Dav2002 in
def : Offers<[Dav1001], ["MrgSort4", "ProposalConcat", "ProposalExtract", "RpSort16"],
             ["half"]>;

defvar ChipsWithPairs = !filter(c, !instances<Chip>(), !not(c.SortsProposals));
def : Advises<ChipsWithoutFixpipe, ["Sort32"], "'RpSort16'">;
def : Advises<ChipsWithoutFixpipe, ["MrgSort"], "'MrgSort4'", with = ["params"]>;
def : Advises<!listremove(ChipsWithPairs, Kirins), ["RpSort16"], "'Sort32'">;
def : Advises<!listremove(ChipsWithPairs, Kirins), ["MrgSort4"], "'MrgSort'">;
