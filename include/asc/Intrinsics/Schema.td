//===- Schema.td - The vocabulary of the intrinsic table ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A record states the facts about one shape of one API function. asc-tblgen
// derives from it the declaration and its comment, the run-time checks, the
// static checks' table and the reference page. docs/adding-an-intrinsic.md
// walks through an example.
//
//===----------------------------------------------------------------------===//

include "asc/Basic/Chips.td"

/// The chips of a record that names none. Another chip gets each function from
/// a rule in Support.td, once that function's page has been read for it.
defvar DefaultChips = [Dav2201, Dav3510];

/// For records that belong to a part of the API which a chip has or lacks.
defvar ChipsWithRegisters = !filter(c, !instances<Chip>(), c.HasRegisters);
defvar ChipsWithSIMT = !filter(c, !instances<Chip>(), c.HasSIMT);

/// Stands for a kind of core, in an intrinsic that runs on each.
def AnyCore : CoreKind<"", -1>;

/// Who may call an intrinsic.
class Caller<string keyword> { string Keyword = keyword; }
def AICore : Caller<"__aicore__">;
def SIMDCallee : Caller<"__simd_callee__">;
/// `__simt_callee__`; in pure SIMT `__aicore__`, and pointers lose their space.
def SIMTCallee : Caller<"__SIMT_DEVICE_FUNCTIONS_DECL__">;
/// Any device function.
def AnyCaller : Caller<"__callee__">;

/// What an intrinsic does to pipes, flags and queues, for the static checks.
class Effect;
def NoEffect : Effect;
/// It may order any pipes, and leaves the user's flags as they were.
def MayOrder : Effect;
/// It waits for the pipe `pipe`, or for all if it has no such parameter.
def Drains : Effect;
/// The flag is given by `pipe`, `tpipe` and `id`, or by `event` and `eventID`.
def SetsFlag : Effect;
def WaitsForFlag : Effect;
/// It may make the core's mask a count, under which repeats are ignored.
def SelectsCounterMode : Effect;
/// It leaves the greatest or least element in a register of the vector unit,
/// unless its `reduceType` is a sum. Scalar code reads that without waiting.
def FindsExtremum : Effect;
def ReadsExtremum : Effect;
/// It takes back a TPipe's buffers.
def ResetsPool : Effect;
/// It gives its first argument `num` buffers, or else one, of `len` bytes.
def ReservesBuffers : Effect;
/// These are members of a queue.
def TakesTensor : Effect;
def QueuesTensor : Effect;
def DequeuesTensor : Effect;
def FreesTensor : Effect;

/// A generated header, which is also one page of the reference.
class Header<string path, string title, list<string> includes = []> {
  string Path = path;
  string Title = title;
  /// Hand-written headers with its types and its emulation functions.
  list<string> Includes = includes;
  bit InPureSIMT = false;
  /// It holds builtins. The prelude includes its declarations, and lowering its
  /// definitions, in a file that calls one.
  bit IsImplicit = false;
}

//===----------------------------------------------------------------------===//
// Parameters. In a type, `$T` is the element type; `$Reg` is its register.
//===----------------------------------------------------------------------===//

class Param<string type, string name, string doc> {
  string Type = type;
  string Name = name;
  string Doc = doc;
  string Default = "";
  Space Memory = NoSpace;
  /// An operand reaches its emulation function as an asc::emu::Ref.
  bit IsOperand = false;
  bit Reads = true;
  bit Writes = false;
  /// A condition in C++. If it holds, a tensor that was never set counts as the
  /// start of UB.
  string MayBeUnsetInUB = "";
}

class Defaulted<string type, string name, string value, string doc>
    : Param<type, name, doc> {
  let Default = value;
}

/// A reference through which a result is returned.
class Result<string type, string name, string doc> : Param<type # " &", name, doc> {
  let Reads = false;
  let Writes = true;
}

/// A pointer that an InlineAPI intrinsic passes on as it is. Without a space,
/// it points to the stack, or in pure SIMT to anything.
class Pointer<Space memory, string type, string name, string doc, bit writes>
    : Param<type # " *", name, doc> {
  let Memory = memory;
  let Reads = !not(writes);
  let Writes = writes;
}

/// Memory that the intrinsic reads or writes. With a space, the type is a
/// pointer that the generator qualifies; without one it is a tensor.
class Operand<Space memory, string name, string doc, string type>
    : Param<type, name, doc> {
  let Memory = memory;
  let IsOperand = true;
}
class In<Space memory, string name, string doc, string type = "$T *">
    : Operand<memory, name, doc, type>;
class Out<Space memory, string name, string doc, string type = "$T *">
    : Operand<memory, name, doc, type> {
  let Reads = false;
  let Writes = true;
}
class InOut<Space memory, string name, string doc, string type = "$T *">
    : Operand<memory, name, doc, type> {
  let Writes = true;
}

//===----------------------------------------------------------------------===//
// Constraints. Each yields a static check, a run-time check and a sentence.
// A subject is a parameter, a template parameter or `parameter.field`.
//===----------------------------------------------------------------------===//

class Constraint<string kind, list<string> subjects, list<int> values> {
  string Kind = kind;
  list<string> Subjects = subjects;
  list<int> Values = values;
}
class AlignedTo<list<string> operands, int bytes>
    : Constraint<"AlignedTo", operands, [bytes]>;
/// For tensors, whose types do not say where they are. Without it, those of the
/// vector pipe must be in UB.
class InMemory<list<string> operands, list<Space> memories>
    : Constraint<"InMemory", operands, !foreach(m, memories, m.Value)>;
class InRange<list<string> subjects, int min, int max>
    : Constraint<"InRange", subjects, [min, max]>;
class MultipleOf<list<string> subjects, int factor>
    : Constraint<"MultipleOf", subjects, [factor]>;
class OneOf<list<string> subjects, list<int> values>
    : Constraint<"OneOf", subjects, values>;

//===----------------------------------------------------------------------===//
// Extents: the bytes that an operand certainly touches, for the static checks.
// For each operand, the first extent whose premises hold is used.
//===----------------------------------------------------------------------===//

class ByteExtent<list<string> operands, string length, int lengthUnit> {
  list<string> Operands = operands;
  /// A subject, in units of so many bytes. A unit of 0 is the operand's element.
  string Length = length;
  int LengthUnit = lengthUnit;
  /// The length is rounded down to a multiple of so many bytes.
  int Granule = 1;
  /// If set, the length is repeated so many times, a step apart.
  string Count = "";
  string Step = "";
  int StepUnit = 1;
  /// The step is from the end of one burst, not from its start.
  bit StepIsGap = false;
  /// Subjects that must be known to be 0, and to be 1.
  list<string> IfZero = [];
  list<string> IfOne = [];
  /// `Count` is a number of repeats, which counter mode would ignore.
  bit CountsRepeats = false;
}
class Elements<list<string> operands, string count> : ByteExtent<operands, count, 0>;
class WholeBlocks<list<string> operands, string count>
    : Elements<operands, count> {
  let Granule = 32;
}
/// No more is certain than the first byte.
class Leading<list<string> operands> : ByteExtent<operands, "", 1>;
class Bytes<list<string> operands, string size> : ByteExtent<operands, size, 1>;
class StridedBursts<string operand, string count, string length, int lengthUnit,
                    string stride, int strideUnit>
    : ByteExtent<[operand], length, lengthUnit> {
  let Count = count;
  let Step = stride;
  let StepUnit = strideUnit;
}
class GappedBursts<string operand, string count, string length, int lengthUnit,
                   string gap, int gapUnit>
    : StridedBursts<operand, count, length, lengthUnit, gap, gapUnit> {
  let StepIsGap = true;
}
/// Each repeat touches `length` elements, or else some byte from its start on.
class Repeats<string operand, string count, string stride, string length = "",
              list<string> ifOne = []>
    : StridedBursts<operand, count, length, 0, stride, 32> {
  let IfOne = ifOne;
  let CountsRepeats = true;
}
/// Bursts of any number of bytes, each of which starts on a block.
class PaddedBurstsOf<string operand, string count, string length, string gap,
                     list<string> ifZero = []>
    : GappedBursts<operand, count, length, 1, gap, 32> {
  let IfZero = ifZero;
}

/// How an operand that is written may overlap one that is read.
class OverlapRule;
def AnyOverlap : OverlapRule;
/// The general rule of vector operations: within a repeat the two are the same
/// bytes or share none, and no repeat reads what an earlier one wrote.
def SameOrDisjoint : OverlapRule;
/// The two share no byte. At run time a repeat may still overwrite what only
/// earlier ones have read, as shipped kernels do.
def Disjoint : OverlapRule;

//===----------------------------------------------------------------------===//
// Intrinsics
//===----------------------------------------------------------------------===//

class Intrinsic<string name, list<Param> params = []> {
  /// For a member, `Class::name`.
  string Name = name;
  /// `asc::device` holds global functions whose names host code may use too.
  string Namespace = "";
  Header DeclaredIn;
  Caller CalledFrom = AICore;
  list<Param> Params = params;
  string Returns = "void";
  bit Constexpr = false;
  /// It is no instruction of its own but ordinary code of its caller: nothing
  /// is recorded for a call, and what it does through a Pointer is checked as
  /// the caller's own loads and stores are.
  bit InlineAPI = false;

  /// Each element type yields an overload. If TemplateParams is not empty there
  /// is one template instead, whose parameter `T`, or else its first, must be
  /// one of these types. An entry such as `float/half` is for `T` and `U`.
  list<string> Types = [];
  list<string> TemplateParams = [];

  /// Where chips differ in anything, each has a record of its own.
  list<Chip> Chips = DefaultChips;
  Pipe OnPipe = PipeS;
  /// The kind of core that runs it. On another kind it does nothing.
  CoreKind OnCore = AnyCore;
  list<Constraint> Constraints = [];
  list<ByteExtent> Extents = [];
  OverlapRule Overlap = AnyOverlap;
  Effect Does = !if(!and(!eq(OnPipe, PipeS), !eq(Returns, "void")), MayOrder,
                    NoEffect);
  /// A barrier on all pipes follows the operation.
  bit Sync = false;
  /// It takes the rest of UB, as PopStackBuffer does.
  bit PopsStackBuffer = false;
  /// A subject, which must be a rounding that the chips have from `U` to `T`.
  string RoundsBy = "";

  string Summary;
  /// Anything more, such as what we chose where the vendor's page is silent.
  string Details = "";
  string Deprecated = "";

  /// Exactly one of the next three is set.
  /// The function in asc::emu that does the work. It may mention `$T`.
  string Emulation = "";
  /// The function is written by hand, and marked __ASC_INTRINSIC(<record>). It
  /// starts with __ASC_ENTER(<record>), which checks the constraints.
  bit HandWritten = false;
  /// Why building a call of it for emulation is an error.
  string NotEmulated = "";

  /// What Emulation is called with: parameters, template parameters, or
  /// expressions. Here and in Emulation, a capitalised name is one of asc::emu.
  list<string> Arguments = !foreach(p, params, p.Name);
}

/// Says something of the functions called \p names on \p chips, in those of their
/// forms that have all the parameters in \p with and none in \p without. A
/// parameter is given as `name`, as `type name`, or as a part of that which
/// starts with a capital.
class Rule<list<Chip> chips, list<string> names, list<string> with,
           list<string> without> {
  list<Chip> OnChips = chips;
  list<string> Names = names;
  list<string> With = with;
  list<string> Without = without;
}

/// The chips have these functions as the chip `Like` has them. Their element
/// types are \p types, or else that chip's, without any entry that is or
/// mentions one in \p lacks, or `bfloat16_t` on a chip that does not take it. Of
/// several rules on one form, the last counts.
class Offers<list<Chip> chips, list<string> names, list<string> types = [],
             list<string> lacks = [], list<string> with = [],
             list<string> without = []>
    : Rule<chips, names, with, without> {
  list<string> Types = types;
  list<string> Lacks = lacks;
  Chip Like = Dav2201;
  /// It means the high-level library's functions of these names, and not the
  /// basic API's.
  bit InLibrary = false;
}

/// On these chips, the functions have further \p constraints.
class Restricts<list<Chip> chips, list<string> names,
                list<Constraint> constraints, list<string> with = []>
    : Rule<chips, names, with, []> {
  list<Constraint> Constraints = constraints;
}

/// The chips lack these functions, and \p advice completes "use … instead".
class Advises<list<Chip> chips, list<string> names, string advice,
              list<string> with = [], list<string> without = []>
    : Rule<chips, names, with, without> {
  string Advice = advice;
}

class UsesReservedUB<Chip chip, list<string> names, list<string> with = [],
                     list<string> without = []>
    : Rule<[chip], names, with, without>;

/// The vector cores of a chip that shares its core lack these functions, as they
/// lack all those of the cube.
class NeedsSharedCore<Chip chip, list<string> names> : Rule<[chip], names, [], []>;

/// The vendor compiles these templates for any element type, and its library
/// objects to a wrong one only when the call runs.
class ChecksTypesWhenRun<Chip chip, list<string> names, list<string> with = []>
    : Rule<[chip], names, with, []>;

/// An intrinsic and its `_sync` twin.
multiclass WithSync<string name, list<Param> params> {
  def "" : Intrinsic<name, params>;
  def _sync : Intrinsic<name # "_sync", params> { let Sync = true; }
}

//===----------------------------------------------------------------------===//
// How -fasc-lower-builtins writes dav-2201's C API with builtins
//===----------------------------------------------------------------------===//

/// A call of \p api, or of its `_sync` twin, becomes that of a function with
/// these \p statements. They may mention `$T`. The generator adds the test for
/// the kind of core, and the twin's barrier.
class Lowering<Intrinsic api, list<string> statements, list<string> types = []> {
  Intrinsic API = api;
  list<string> Statements = statements;
  /// The element types that it is for, if not all.
  list<string> Types = types;
  bit IsMacro = false;
}

/// The form that takes a count, which passes through the core's mask.
class CountLowering<Intrinsic api, string call, list<string> types = []>
    : Lowering<api, ["set_mask_count()", "set_vector_mask(0, count)", call,
                     "set_mask_norm()"], types>;

/// A macro in place of the function, so that a pipe or a register stays the
/// constant that a builtin needs. \p expression names each parameter once.
class MacroLowering<Intrinsic api, string expression>
    : Lowering<api, [expression]> {
  let IsMacro = true;
}
