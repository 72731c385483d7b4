//===- TensorCompute.td - Vector operations on tensors --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorComputeHeader
    : Header<"basic_api/kernel_vec_intf.h", "Vector operations on tensors",
             ["asc/emu/TensorCompute.h"]>;

defvar TensorDst = LocalOut<"dst", "The result.">;
defvar TensorCount = Param<"const int32_t &", "count", "The number of elements.">;
defvar TensorScalar = Param<"const $T &", "scalarValue", "The scalar operand.">;
defvar MaskedTemplate = ["typename T", "bool isSetMask = true"];
defvar CountIsNatural = InRange<["count"], 0, 2147483647>;

defvar ByteFormats = ["bool", "hifloat8_t", "fp8_e8m0_t", "fp8_e5m2_t",
                      "fp8_e4m3fn_t", "fp4x2_e2m1_t", "fp4x2_e1m2_t"];
defvar CountOnlyTypes =
    ByteFormats # ["int8_t", "uint8_t", "int64_t", "uint64_t"];

/// The count form and the two mask forms of an operation, for one chip. The
/// mask forms take those of `types` that have 16 or 32 bits. `countTemplate` is
/// the count form's template parameters.
multiclass TensorForms<string name, Chip chip, list<string> types,
                       list<Param> operands, list<Param> strides,
                       list<string> countTemplate, string countEmulation,
                       string maskEmulation> {
  defvar names = !foreach(p, !filter(q, operands, q.IsOperand), p.Name);
  defvar aligned = AlignedTo<names, 32>;
  defvar rest = [Param<"uint8_t", "repeatTime",
                       "The number of repeats, of eight 32-byte blocks each.">]
                # strides;

  def "" : Intrinsic<name, operands # [TensorCount]> {
    let Chips = [chip];
    let Types = types;
    let TemplateParams = countTemplate;
    let Constraints = [aligned, CountIsNatural];
    let Extents = [Elements<names, "count">];
    let Overlap = SameOrDisjoint;
    let Emulation = countEmulation;
  }

  let Chips = [chip], TemplateParams = MaskedTemplate, Constraints = [aligned],
      Overlap = SameOrDisjoint, Emulation = maskEmulation,
      Types = !listremove(types, CountOnlyTypes) in {
    def Leading : Intrinsic<name, operands # [Param<"uint64_t", "mask",
        "The number of leading elements of each repeat. It becomes the core's "
        "mask; unless `isSetMask`, that is used instead.">] # rest>;
    def Bits : Intrinsic<name, operands # [Param<"const uint64_t *", "mask",
        "Two words with a bit for each element of a repeat. They become the "
        "core's mask; unless `isSetMask`, that is used instead.">] # rest>;
  }
}

/// TensorForms on each chip, with that chip's element types.
multiclass TensorOperation<string name, list<string> on2201, list<string> on3510,
                           list<Param> operands, list<Param> strides,
                           list<string> countTemplate, string countEmulation,
                           string maskEmulation> {
  defm _2201 : TensorForms<name, Dav2201, on2201, operands, strides,
                           countTemplate, countEmulation, maskEmulation>;
  defm _3510 : TensorForms<name, Dav3510, on3510, operands, strides,
                           countTemplate, countEmulation, maskEmulation>;
}

class RepeatParams<string type>
    : Param<"const " # type # " &", "repeatParams", "The operands' strides.">;

/// `dst = op(src0, src1)`.
multiclass TensorBinary<list<string> on2201, list<string> on3510>
    : TensorOperation<NAME, on2201, on3510,
                      [TensorDst, LocalIn<"src0", "The left operand.">,
                       LocalIn<"src1", "The right operand.">],
                      [RepeatParams<"BinaryRepeatParams">], ["typename T"],
                      "tensorBinary<" # NAME # ">",
                      "tensorBinary<" # NAME # ", isSetMask>">;

/// `dst = op(src, scalarValue)`.
multiclass TensorWithScalar<string op, list<string> on2201, list<string> on3510>
    : TensorOperation<NAME, on2201, on3510,
                      [TensorDst, LocalIn<"src", "The left operand.">,
                       TensorScalar],
                      [RepeatParams<"UnaryRepeatParams">], MaskedTemplate,
                      "tensorScalar<" # op # ", isSetMask>",
                      "tensorScalar<" # op # ", isSetMask>">;

let DeclaredIn = TensorComputeHeader, Namespace = "AscendC",
    OnCore = VectorCore in {

defvar basic = ["int16_t", "half", "int32_t", "float"];
defvar bytes = ["int8_t", "uint8_t"];
defvar unsigneds = ["uint16_t", "uint32_t"];
defvar wider = basic # ["bfloat16_t", "int64_t", "uint64_t"];

let OnPipe = PipeV in {

let Summary = "Adds element by element." in
defm Add : TensorBinary<basic, wider # unsigneds # bytes>;

let Summary = "Subtracts element by element." in
defm Sub : TensorBinary<basic, wider # unsigneds # bytes>;

let Summary = "Multiplies element by element." in
defm Mul : TensorBinary<basic, wider # unsigneds>;

let Summary = "Divides element by element.",
    Details = "An integer quotient is truncated, and division by zero sets all "
              "bits. dav-3510's 64-bit division is not emulated." in
defm Div : TensorBinary<["half", "float"], basic # unsigneds>;

let Summary = "Takes the greater of each pair of elements." in
defm Max : TensorBinary<basic, wider # unsigneds # bytes>;

let Summary = "Takes the lesser of each pair of elements." in
defm Min : TensorBinary<basic, wider # unsigneds # bytes>;

let Summary = "Adds a scalar to each element." in
defm Adds : TensorWithScalar<"Add", basic, wider # bytes>;

let Summary = "Multiplies each element by a scalar." in
defm Muls : TensorWithScalar<"Mul", basic, wider>;

defvar fillable = wider # unsigneds # bytes # ByteFormats;

let Summary = "Fills a tensor with a scalar." in
defm Duplicate : TensorOperation<"Duplicate",
    basic # unsigneds # ["bfloat16_t"], fillable, [TensorDst, TensorScalar],
    [Param<"uint16_t", "dstBlockStride", "Blocks from one block to the next.">,
     Param<"uint8_t", "dstRepeatStride", "Blocks from one repeat to the next.">],
    ["typename T"], "tensorDuplicate", "tensorDuplicate<isSetMask>">;

def DuplicateFirst : Intrinsic<"Duplicate", [
    TensorDst, LocalIn<"src", "Starts with the value.">, TensorCount]> {
  let Summary = "Fills a tensor with the first element of another.";
  let Chips = [Dav3510];
  let TemplateParams = ["typename T"];
  let Types = fillable;
  let Constraints = [AlignedTo<["dst"], 32>, CountIsNatural];
  let Emulation = "tensorDuplicate";
}

} // OnPipe = PipeV

let TemplateParams = ["typename T", "MaskMode mode = MaskMode::NORMAL"] in {
def SetVectorMaskBits : Intrinsic<"SetVectorMask", [
    Param<"uint64_t", "maskHigh", "A bit for each of the elements 64 to 127.">,
    Param<"uint64_t", "maskLow",
          "A bit for each of the first 64 elements, or else the count.">]> {
  let Summary = "Sets the core's mask.";
  let Emulation = "setVectorMask";
}

def SetVectorMaskLeading : Intrinsic<"SetVectorMask", [
    Param<"int32_t", "len", "The number of leading elements: of each repeat, "
                            "or with `MaskMode::COUNTER` of the operation.">]> {
  let Summary = "Sets the core's mask to some leading elements.";
  let Emulation = "setLeadingMask<T, mode>";
}
}

def ResetMask : Intrinsic<"ResetMask"> {
  let Summary = "Sets every bit of the core's mask.";
  let Emulation = "resetVectorMask";
}

let Emulation = "setMaskCountsElements" in {
let Summary = "Makes the core's mask a count of elements.",
    Arguments = ["true"] in
def SetMaskCount : Intrinsic<"SetMaskCount">;

let Summary = "Makes the core's mask one bit for each element of a repeat.",
    Arguments = ["false"] in
def SetMaskNorm : Intrinsic<"SetMaskNorm">;
}

} // DeclaredIn = TensorComputeHeader
