//===- Library.td - What the high-level records share ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

defvar Lib = "::asc::emu::library::";
defvar LibFloats = ["half", "float"];
defvar LibAllFloats = ["half", "bfloat16_t", "float"];
defvar LibIntegers = ["int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t",
                      "uint32_t", "int64_t", "uint64_t"];
defvar LibNumbers = LibIntegers # LibAllFloats;
defvar LibTemplate = ["typename T", "bool isReuseSource = false"];

defvar LibDst = LocalOut<"dstTensor", "The result.">;
defvar LibSrc = LocalIn<"srcTensor", "The operand.">;
defvar LibPair = [LocalIn<"src0Tensor", "The first operand.">,
                  LocalIn<"src1Tensor", "The second operand.">];
class LibCount<string name = "calCount">
    : Param<"uint32_t", name, "The number of elements.">;
class LibScalar<string name, string doc, string type = "T">
    : Param<"const " # type # " &", name, doc>;

/// It is no Operand: where none is needed, it may have no memory.
defvar LibScratch = Param<"const LocalTensor<uint8_t> &", "sharedTmpBuffer",
    "Scratch memory. What the chip would use holds garbage afterwards.">;

class LibConfig<string name, string default> {
  string Param = "const " # name # "Config & config = " # default;
}

/// A function with a scratch argument between `before` and `after`, or else
/// without one, which takes the stack buffer. In `arguments`, `$` stands for the
/// scratch.
class LibForm<string name, bit hasScratch, list<Param> before,
              list<Param> after, string emulation, list<string> arguments>
    : Intrinsic<name, before # !if(hasScratch, [LibScratch], []) # after> {
  list<string> Tensors = !foreach(p, !filter(q, before, q.IsOperand), p.Name);
  let PopsStackBuffer = !not(hasScratch);
  let Constraints = [AlignedTo<Tensors, 32>];
  let Emulation = "library::" # emulation;
  let Arguments = !foreach(a, arguments, !subst("$",
      Lib # "Scratch(" # !if(hasScratch, "sharedTmpBuffer", "") # ")", a));
}

multiclass LibForms<string name, list<Param> before, list<Param> after,
                    string emulation, list<string> arguments> {
  def _scratch : LibForm<name, true, before, after, emulation, arguments>;
  def "" : LibForm<name, false, before, after, emulation, arguments>;
}

class LibShape<string name, string doc> : Param<"const uint32_t *", name, doc>;

class LibStruct<string type, string name, string doc>
    : Param<"const " # type # " &", name, doc>;
class LibTiling<string type> : LibStruct<type, "tiling", "The tiling.">;

/// A tensor that only some calls use. The others may give it no memory.
class LibOptional<string name, string doc, string type = "T">
    : Param<"const LocalTensor<" # type # "> &", name, doc>;
