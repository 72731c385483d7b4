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
def ArgumentRange : Check<"argument-range">;
def CallContext : Check<"call-context">;
def Capacity : Check<"capacity">;
def Launch : Check<"launch">;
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
class Note<string text> : Diagnostic<"Note", text>;

def note_called_from : Note<"in %0, called from %1 here">;

def err_argument_space : Error<AddressSpace,
  "%ordinal0 argument of %1 points to %2, but %select{its parameter|%4}3 must "
  "point to %5">;
def err_convert_space : Error<AddressSpace,
  "cannot convert a pointer to %0 into a pointer to %1">;
def warn_cast_space : Warning<AddressSpace,
  "cast of a pointer to %0 into a pointer to %1 does not move the data">;
def err_scalar_access : Error<AddressSpace,
  "scalar code cannot read or write %0; copy the data to UB or GM first">;
def err_parameter_space : Error<AddressSpace,
  "parameter %0 of a '%1' function points to %2; it must point to %3">;
def warn_kernel_parameter_space : Warning<AddressSpace,
  "kernel parameter %0 points to GM, but is not declared '__gm__'">;
def err_return_space : Error<AddressSpace,
  "'%0' cannot qualify a return type that is not a pointer">;
def err_on_chip_initializer : Error<AddressSpace,
  "%0 is in %1, where a variable cannot have an initializer">;
def err_on_chip_typedef : Error<AddressSpace,
  "a typedef cannot put %0 in UB; write '__ubuf__' in its declaration">;
def err_on_chip_in_host : Error<AddressSpace,
  "%0 is in %1, which host code cannot reach">;

def err_misaligned : Error<Alignment,
  "'%0' of %1 is %2 byte%s2 past a multiple of %3; it must be %4">;

def err_out_of_range : Error<ArgumentRange,
  "'%0' of %1 must be %2, but is %3">;

def err_call_context : Error<CallContext,
  "%0 is %select{a host|a '%2'}1 function, which %select{host code|a '%4' "
  "function}3 cannot call">;
def err_device_in_host : Error<CallContext,
  "%0 is a device function, which host code cannot use">;
def err_simt_vf_called : Error<CallContext,
  "%0 is a '__simt_vf__' function; start it with 'asc_vf_call'">;
def err_not_vf : Error<CallContext,
  "'asc_vf_call' needs a '__simd_vf__' or '__simt_vf__' function, and %0 is "
  "neither">;
def err_vf_threads : Error<CallContext,
  "%0 is a '%1' function, so 'asc_vf_call' %select{takes no|needs a}2 number "
  "of threads before its arguments">;
def err_builtin_variable : Error<CallContext,
  "%0 has no value in %select{host code|a '%2' function}1">;
def err_kernel_parameter : Error<CallContext,
  "kernel parameter %0 is copied to the device byte by byte, so it cannot "
  "%select{have a copy constructor or a destructor|be a reference}1">;
def err_kernel_shape : Error<CallContext,
  "a '%0' function %select{must return void|cannot be a non-static member|"
  "cannot also be '__host__'}1">;

def err_recursion : Error<CallContext,
  "%0 calls itself%select{| through %2}1; only pure SIMT code can recurse">;
def err_virtual_call : Error<CallContext,
  "%0 is virtual, and device code cannot make a virtual call">;

def err_capacity : Error<Capacity,
  "the variables of %0 take %1 bytes of %2; %3 gives %select{a kernel|a kernel "
  "with SIMT threads}4 %5">;
def note_variable_size : Note<"%0 takes %1 bytes">;

def err_block_cores : Error<Launch,
  "a block cannot have %0 cube and %1 vector cores; it can have (1, 0), "
  "(0, 1), (1, 1) or (1, 2)">;
def err_keyword_range : Error<Launch,
  "the argument of '%0' is %1; it must be in the range [1, %2]">;
def err_keywords_conflict : Error<Launch,
  "%0 %select{names two different sets of cores|cannot have both "
  "'__launch_bounds__' and '__maxnreg__'}1">;
def err_block_count : Error<Launch,
  "%0 is launched with %1 blocks; there must be 1 to %2">;
def err_thread_count : Error<Launch,
  "%0 is started with %1 threads; its launch bounds allow 1 to %2">;

def err_nested_pop : Error<StackBuffer,
  "%0 %select{|can }1take%select{s|}1 the rest of UB again, while a tensor "
  "from an earlier 'PopStackBuffer' is still in use">;
def note_pop_in_callee : Note<"%0 calls %1 here">;
def note_first_pop : Note<"that tensor took the rest of UB here">;
def note_used_after_pop : Note<"and is used again here">;

def err_not_on_chip : Error<Target,
  "%select{|this form of }0%1 is not available on %2; it needs %3">;
def err_element_type : Error<Target,
  "%0 does not take %1 elements on %2; it takes %3">;
def err_element_pair : Error<Target,
  "%0 does not take %1 elements with %2 on %3; it takes %1 with %4">;
def err_needs_simt : Error<Target,
  "%0 has no SIMT threads or vector registers, so it cannot run a '%1' "
  "function">;
def err_no_such_memory : Error<Target, "%0 has no %1">;
def err_not_emulated : Error<Target, "%0 is not emulated: %1">;
