//===- Diagnostics.td - Everything that the static checks say -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A message is lower case, has no final stop, quotes names, and gives the
// actual and the required value. An error is code that cannot work on the
// chip; a warning is code that is probably wrong.
//
//===----------------------------------------------------------------------===//

/// What `-Wasc-<name>` controls. docs/checks/<name>.md describes it.
class Check<string name> { string Name = name; }

def AddressSpace : Check<"address-space">;
def Alignment : Check<"alignment">;
def AnalysisLimit : Check<"analysis-limit">;
def ArgumentRange : Check<"argument-range">;
def Bounds : Check<"bounds">;
def CallContext : Check<"call-context">;
def Capacity : Check<"capacity">;
def EventPairing : Check<"event-pairing">;
def Format : Check<"format">;
def HostType : Check<"host-type">;
def HostVariable : Check<"host-variable">;
def Launch : Check<"launch">;
def MissingSync : Check<"missing-sync">;
def Overlap : Check<"overlap">;
def Queue : Check<"queue">;
def ResourceUsage : Check<"resource-usage">;
def ScalarType : Check<"scalar-type">;
def StackBuffer : Check<"stack-buffer">;
def Target : Check<"target">;

class Diagnostic<string level, string text> {
  string Level = level;
  string Text = text;
  Check Group = ?;
}
class Error<Check group, string text> : Diagnostic<"Error", text> {
  let Group = group;
}
class Warning<Check group, string text> : Diagnostic<"Warning", text> {
  let Group = group;
}
/// It is shown only if the user turns its check on.
class Remark<Check group, string text> : Diagnostic<"Remark", text> {
  let Group = group;
}
class Note<string text> : Diagnostic<"Note", text>;

/// It only predicts that the vendor's compiler refuses the code. Where that
/// compiler is the back end, it has the last word.
class Refusal;
class RefusalError<Check group, string text> : Error<group, text>, Refusal;
class RefusalWarning<Check group, string text> : Warning<group, text>, Refusal;

def note_called_from : Note<"in %0, called from %1 here">;

def remark_analysis_limit : Remark<AnalysisLimit,
  "this call is not followed, because the value analysis has reached its "
  "limit of %select{steps|nested calls}0">;

def err_argument_space : RefusalError<AddressSpace,
  "%ordinal0 argument of %1 points to %2, but %select{its parameter|%4}3 must "
  "point to %5">;
def err_tensor_memory : Error<AddressSpace,
  "'%0' of %1 is a tensor in %2; it must be %3">;
def err_convert_space : RefusalError<AddressSpace,
  "cannot convert a pointer to %0 into a pointer to %1">;
def warn_cast_space : RefusalWarning<AddressSpace,
  "cast of a pointer to %0 into a pointer to %1 does not move the data">;
def err_scalar_access : RefusalError<AddressSpace,
  "scalar code cannot read or write %0; copy the data to UB or GM first">;
def err_parameter_space : RefusalError<AddressSpace,
  "parameter %0 of a '%1' function points to %2; it must point to %3">;
def warn_kernel_parameter_space : RefusalWarning<AddressSpace,
  "kernel parameter %0 points to GM, but is not declared '__gm__'">;
def err_return_space : RefusalError<AddressSpace,
  "'%0' cannot qualify a return type that is not a pointer">;
def err_on_chip_initializer : RefusalError<AddressSpace,
  "%0 is in %1, where a variable cannot have an initializer">;
def err_on_chip_typedef : RefusalError<AddressSpace,
  "a typedef cannot put %0 in UB; write '__ubuf__' in its declaration">;
def err_on_chip_in_host : RefusalError<AddressSpace,
  "%0 is in %1, which host code cannot reach">;

def err_global_string : RefusalError<AddressSpace,
  "%0 holds a device string outside any function; declare it in the function "
  "that uses it">;
def err_struct_load : RefusalError<AddressSpace,
  "a file with SIMT functions cannot read a whole %0 from %1; copy its members, "
  "or give it a constructor from a reference to that memory">;
def err_struct_store : RefusalError<AddressSpace,
  "a file with SIMT functions cannot write a whole %0 to %1; assign its "
  "members">;

def err_misaligned : Error<Alignment,
  "'%0' of %1 is %2 byte%s2 past a multiple of %3; it must be %4">;

def err_out_of_range : Error<ArgumentRange,
  "'%0' of %1 must be %2, but is %3">;
def err_round_mode : Error<ArgumentRange,
  "'%0' of %1 is %2; from %3 to %4 it must be %5">;
def err_register_round_mode : RefusalError<ArgumentRange, err_round_mode.Text>;
def warn_tail_dropped : Warning<ArgumentRange,
  "'%0' of %1 is %2, but only whole blocks of %3 bytes are copied, which leaves "
  "out the last %plural{1:element|:%4 elements}4; round it up to %5, or use "
  "'DataCopyPad'">;

defvar OutOfBounds =
  "%0 %select{reads|writes}1 bytes [%2, %3) of %4, which holds %5";
def err_out_of_bounds : Error<Bounds, OutOfBounds>;
def warn_out_of_bounds : Warning<Bounds, OutOfBounds>;
def note_buffer : Note<"%0 gets its size here">;

def err_call_context : RefusalError<CallContext,
  "%0 is %select{a host|a '%2'}1 function, which %select{host code|a '%4' "
  "function}3 cannot call">;
def err_device_in_host : RefusalError<CallContext,
  "%0 is a device function, which host code cannot use">;
def err_simt_vf_called : RefusalError<CallContext,
  "%0 is a '__simt_vf__' function; start it with 'asc_vf_call'">;
def err_not_vf : RefusalError<CallContext,
  "'asc_vf_call' needs a '__simd_vf__' or '__simt_vf__' function, and %0 is "
  "neither">;
def err_vf_threads : RefusalError<CallContext,
  "%0 is a '%1' function, so 'asc_vf_call' %select{takes no|needs a}2 number "
  "of threads before its arguments">;
def err_builtin_variable : RefusalError<CallContext,
  "%0 has no value in %select{host code|a '%2' function}1">;
def err_kernel_parameter : RefusalError<CallContext,
  "kernel parameter %0 is copied to the device byte by byte, so it cannot "
  "%select{have a copy constructor or a destructor|be a reference}1">;
def err_vf_reference : RefusalError<CallContext,
  "parameter %0 of a '%1' function cannot be a reference; pass it by value">;
def err_kernel_shape : RefusalError<CallContext,
  "a '%0' function %select{must return void|cannot be a non-static member|"
  "cannot also be '__host__'}1">;

def err_recursion : RefusalError<CallContext,
  "%0 calls itself%select{| through %2}1; only pure SIMT code can recurse">;
def err_heap : RefusalError<CallContext,
  "device code has no heap, so it cannot use '%0'">;
def err_virtual_call : RefusalError<CallContext,
  "%0 is virtual, and device code cannot make a virtual call">;

def err_dynamic_class : RefusalError<CallContext,
  "device code cannot create a %0, which has a virtual %select{function; choose "
  "the callee with a template parameter|base; inherit without 'virtual'}1">;
def err_host_math : RefusalError<CallContext,
  "%0 is a function of the host's maths library; compute the value on the host, "
  "with a vector instruction, or in SIMT code with 'simt_api/math_functions.h'">;

def err_stack_frame : RefusalError<Capacity,
  "the local arrays of %0 take %1 bytes of stack, and a frame can have %2; keep "
  "large arrays in UB">;
def err_capacity : Error<Capacity,
  "the variables of %0 take %1 bytes of %2; %3 gives %select{a kernel|a kernel "
  "with SIMT threads}4 %5">;
def err_pool_capacity : Error<Capacity,
  "with %select{this buffer|these buffers}0, %1 takes at least %2 bytes of %3; "
  "%4 has %5">;
def warn_pool_capacity_for_key : Warning<Capacity,
  "with %select{this buffer|these buffers}0, %1 takes at least %2 bytes of %3; "
  "%4 has %5, so the host must not choose this tiling key there">;
def remark_resource_usage : Remark<ResourceUsage, "%0 takes these bytes: %1">;
def note_buffers_size : Note<"this takes %0 bytes">;
def note_variable_size : Note<"%0 takes %1 bytes">;

def err_wait_never_satisfied : Error<EventPairing,
  "this wait for %0 never ends, since nothing can set the flag">;
def note_set_is_stalled : Note<
  "this set comes only after work that %0 cannot start until then">;
def note_blocked_by_wait : Note<"before any set, the core waits for %0 here">;
def warn_set_twice : Warning<EventPairing,
  "%0 is set again with no wait since its last set">;
def note_earlier_set : Note<
  "it was set here%select{|, the last time that this line ran}0">;
def warn_left_set : Warning<EventPairing,
  "%0 is still set when %1 ends, which can break the next kernel">;

def warn_conversion : Warning<Format,
  "the chip's %0 ends its output at '%1'; it has only %%d, %%i, %%u, %%x, %%f, "
  "%%s and %%p, with no flag, width or precision">;

def warn_host_type : RefusalWarning<HostType,
  "the vendor's compiler lets host code name 'bfloat16_t', but not convert it "
  "or compute with it; work on its bits, as a 'uint16_t'">;

def err_host_variable : RefusalError<HostVariable,
  "%0 is a variable of the host, which device code cannot use; make it "
  "'constexpr', or pass it to the kernel">;
def err_global_constant : RefusalError<HostVariable,
  "device code needs the address of %0, which %1 cannot take unless the variable "
  "is 'constexpr'">;
def note_declared_here : Note<"%0 is declared here">;

def err_block_cores : RefusalError<Launch,
  "a block cannot have %0 cube and %1 vector cores; it can have (1, 0), "
  "(0, 1), (1, 1) or (1, 2)">;
def err_keyword_range : RefusalError<Launch,
  "the argument of '%0' is %1; it must be in the range [1, %2]">;
def err_keywords_conflict : RefusalError<Launch,
  "%0 %select{names two different sets of cores|cannot have both "
  "'__launch_bounds__' and '__maxnreg__'}1">;
def err_block_count : Error<Launch,
  "%0 is launched with %1 blocks; there must be 1 to %2">;
def err_thread_count : Error<Launch,
  "%0 is started with %1 threads; its launch bounds allow 1 to %2">;

def warn_launch_dropped : Warning<Launch,
  "the vendor's compiler drops this launch of %0, since it does not define "
  "'%1' for host code">;
def note_guard : Note<"'%0' is tested here">;

def warn_missing_sync : Warning<MissingSync,
  "%0 %select{reads|overwrites}1 %2 on %3 while %4 may still be "
  "%select{writing|reading}1 it; add '%5' and '%6' before it">;
def note_earlier_access : Note<"%1 %select{reads|writes}0 it here">;

def err_overlap_any : Error<Overlap,
  "'%0' of %1 overlaps '%2'; the two must share no byte">;
def err_overlap_ahead : Error<Overlap,
  "'%0' of %1 starts %3 bytes into '%2', so one repeat overwrites what a later "
  "one reads">;
def warn_overlap_partial : Warning<Overlap,
  "'%0' and '%2' of %1 are %3 bytes apart; within a repeat they must be the "
  "same bytes or share none">;

def err_no_free_buffer : Error<Queue,
  "%0 waits for ever: the queue has %1 buffer%s1, and none has been freed">;
def err_no_tensor_held : Error<Queue,
  "%0 is given a tensor, but each of this queue's is queued or freed">;
def warn_no_tensor_held : Warning<Queue,
  "%0 is given a tensor, but each of this queue's is queued or freed">;
def err_queue_full : Error<Queue, "%0 finds the queue full: its depth is %1">;
def err_queue_empty : Error<Queue, "%0 finds the queue empty">;
def warn_never_freed : Warning<Queue,
  "a tensor of this queue is not freed when %0 ends">;

def err_double_operation : RefusalError<ScalarType,
  "device code cannot compute in 'double'; %select{use 'float'|write this "
  "constant as a 'float'}0">;
def err_double_conversion : RefusalError<ScalarType,
  "device code cannot convert %0 to %1; use 'float' in place of 'double'">;
def err_half_operation : RefusalError<ScalarType,
  "scalar code on %0 cannot compute in 'half'; cast the operands of '%1' to "
  "'float'">;
def err_bfloat16_operation : RefusalError<ScalarType,
  "scalar code cannot compute in 'bfloat16_t'; convert the operands of '%0' "
  "with 'AscendC::ToFloat'">;
def err_bfloat16_conversion : RefusalError<ScalarType,
  "scalar code cannot cast %0 to %1; use "
  "'AscendC::%select{ToFloat|ToBfloat16}2'">;
def err_unsigned_conversion : RefusalError<ScalarType,
  "scalar code on %0 cannot convert %1 to %2; go from %select{unsigned to "
  "floating|floating to unsigned}3 through a signed type such as 'int64_t'">;

def err_nested_pop : Error<StackBuffer,
  "%0 %select{|can }1take%select{s|}1 the rest of UB again, while a tensor "
  "from an earlier 'PopStackBuffer' is still in use">;
def note_pop_in_callee : Note<"%0 calls %1 here">;
def note_first_pop : Note<"that tensor took the rest of UB here">;
def note_used_after_pop : Note<"and is used again here">;

def err_not_on_chip : RefusalError<Target,
  "%select{|this form of }0%1 is not available on %2; it needs %3"
  "%select{|; use %5 instead}4">;
defvar ElementType = "%0 does not take %1 elements on %2; it takes %3";
defvar ElementPair =
  "%0 does not take %1 elements with %2 on %3; it takes %1 with %4";
def err_element_type : RefusalError<Target, ElementType>;
def err_element_pair : RefusalError<Target, ElementPair>;
// The vendor's compiler accepts these, and the call then fails if it runs.
def err_element_type_runs : Error<Target, ElementType # "; this call always runs">;
def err_element_pair_runs : Error<Target, ElementPair # "; this call always runs">;
def warn_element_type : Warning<Target, ElementType # "; this call must never run">;
def warn_element_pair : Warning<Target, ElementPair # "; this call must never run">;
def err_needs_simt : RefusalError<Target,
  "%0 has no SIMT threads or vector registers, so it cannot run a '%1' "
  "function">;
def err_no_such_memory : RefusalError<Target, "%0 has no %1">;
def err_no_such_type : RefusalError<Target,
  "%0 is not available on %1; it needs %2">;
def err_reserved_ub : RefusalError<Target,
  "%select{|this form of }0%1 needs the reserved UB on %2; %select{|use another "
  "form, or }0drop '--cce-disable-asc-reserved-ubuf'">;
def err_vector_barrier : RefusalError<Target,
  "%0 does not take 'PIPE_V' on %1, whose vector pipe keeps its order; remove "
  "the call, or write 'AscendC::PipeBarrier<PIPE_V>()' for both chips">;
def err_not_emulated : Error<Target, "%0 is not emulated: %1">;
