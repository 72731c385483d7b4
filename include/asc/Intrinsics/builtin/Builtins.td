//===- Builtins.td - The compiler's builtins, and what lowers to them -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The vendor documents no builtin. Each record takes its facts from the C API's
// function for the same instruction, and a Lowering beside it says how that
// function is written with builtins.
//
//===----------------------------------------------------------------------===//

class BuiltinHeader<string family, string title, list<string> includes>
    : Header<"asc/builtins/" # family # ".h", title, includes> {
  let IsImplicit = true;
}

def ScalarBuiltins : BuiltinHeader<"scalar",
    "Builtins: synchronisation and scalars",
             ["asc/emu/forms/builtin/Scalar.h"]>;
def RegisterBuiltins : BuiltinHeader<"registers", "Builtins: vector functions",
                                     ["asc/emu/forms/builtin/Registers.h"]>;
def VectorBuiltins : BuiltinHeader<"vector", "Builtins: the vector core",
                                   ["asc/emu/forms/builtin/Vector.h"]>;
def CubeBuiltins : BuiltinHeader<"cube", "Builtins: the cube core",
                                 ["asc/emu/forms/builtin/Cube.h",
                                  "asc/emu/library/image/Image.h"]>;

class BuiltinHeaderOf<CoreKind core> {
  Header Record = !cond(!eq(core, VectorCore): VectorBuiltins,
                        !eq(core, CubeCore): CubeBuiltins, true: ScalarBuiltins);
}

/// The instruction of \p api, under the builtin's \p name.
class BuiltinOf<string name, Intrinsic api, list<Param> params = api.Params>
    : Intrinsic<name, params> {
  let Namespace = "asc::builtins";
  let DeclaredIn = !if(!eq(api.CalledFrom, SIMDCallee), RegisterBuiltins,
                       BuiltinHeaderOf<api.OnCore>.Record);
  let CalledFrom = api.CalledFrom;
  let Returns = api.Returns;
  let Types = api.Types;
  // The builtins of dav-3510's vector core take other arguments.
  let Chips = !if(!eq(DeclaredIn, VectorBuiltins), [Dav2201], api.Chips);
  let OnPipe = api.OnPipe;
  let OnCore = api.OnCore;
  let Constraints = api.Constraints;
  let Extents = api.Extents;
  let Overlap = api.Overlap;
  let Does = api.Does;
  let Summary = api.Summary;
  let Details = api.Details;
  let Emulation = api.Emulation;
  let NotEmulated = api.NotEmulated;
  let Arguments = api.Arguments;
}

/// A builtin that no function of the C API matches.
class Builtin<string name, string summary, string emulation,
              list<Param> params = [], CoreKind core = AnyCore>
    : Intrinsic<name, params> {
  let Namespace = "asc::builtins";
  let DeclaredIn = BuiltinHeaderOf<core>.Record;
  let OnCore = core;
  let Summary = summary;
  let Emulation = emulation;
}

class Invocation<string name, list<string> arguments = []> {
  string Text = name # "(" # !interleave(arguments, ", ") # ")";
}
class NamesOf<list<Param> params> {
  list<string> List = !foreach(p, params, p.Name);
}

/// A builtin with the very parameters of \p api, which lowers to it.
multiclass SameAs<Intrinsic api, bit takesConstants = false> {
  def "" : BuiltinOf<NAME, api>;
  defvar call = Invocation<NAME, NamesOf<api.Params>.List>.Text;
  if takesConstants then
    def : MacroLowering<api, call>;
  else
    def : Lowering<api, [!if(!eq(api.Returns, "void"), "", "return ") # call]>;
}

defvar StreamId =
    Param<"uint8_t", "sid", "A stream of the MMU, which changes no result.">;

//===----------------------------------------------------------------------===//
// Synchronisation
//===----------------------------------------------------------------------===//

defm pipe_barrier : SameAs<asc_sync_pipe, true>;
defm set_flag : SameAs<asc_sync_notify, true>;
defm wait_flag : SameAs<asc_sync_wait, true>;
defm dsb : SameAs<asc_sync_data_barrier, true>;

def ffts_cross_core_sync : Builtin<"ffts_cross_core_sync",
    "Increments a counter of other cores, once `pipe` has finished its work.",
    "crossCoreSetPacked", [
    Param<"pipe_t", "pipe", "The pipe whose earlier work comes first.">,
    Param<"uint64_t", "config", "`1 | mode << 4 | counter << 8`.">]> {
  let Details = "Modes 0, 1 and 2 are those of `asc_sync_inter_arrive`, "
                "`asc_sync_subblock_arrive` and `asc_sync_block_arrive`.";
  let Arguments = ["Pipe(pipe)", "config"];
}

let Summary = "Waits until a counter of this core is not 0, and decrements it.",
    Details = "" in {
  def wait_flag_dev
      : BuiltinOf<"wait_flag_dev", asc_sync_block_wait, [CrossCoreId]> {
    let Chips = [Dav2201];
    let Arguments = ["CrossCoreMode::CubeAndVectors", "Pipe::Scalar", "flag_id"];
  }
  let Chips = [Dav3510] in
  def wait_flag_dev_on_pipe : BuiltinOf<"wait_flag_dev", asc_sync_block_wait>;
}

def set_intra_block : BuiltinOf<"set_intra_block", asc_sync_intra_arrive>;
def wait_intra_block : BuiltinOf<"wait_intra_block", asc_sync_intra_wait>;

def trap : Builtin<"trap", Trap.Summary, "trapBuiltin">;

//===----------------------------------------------------------------------===//
// System variables
//===----------------------------------------------------------------------===//

defm get_block_idx : SameAs<asc_get_block_idx>;
defm get_block_num : SameAs<asc_get_block_num>;
defm get_subblockid : SameAs<asc_get_sub_block_id>;
defm get_subblockdim : SameAs<asc_get_sub_block_num>;
defm get_coreid : SameAs<asc_get_core_id>;
defm get_imm : SameAs<asc_get_phy_buf_addr>;
defm get_sys_cnt : SameAs<asc_get_system_cycle>;
defm get_ctrl : SameAs<asc_get_ctrl>;
defm set_ctrl : SameAs<asc_set_ctrl>;
defm get_ffts_base_addr : SameAs<asc_get_ffts_base_addr>;
defm set_ffts_base_addr : SameAs<asc_set_ffts_base_addr>;

defm get_status : SameAs<asc_get_status>;
defm get_overflow_status : SameAs<asc_get_overflow_status>;
defm get_stack_phy_base : SameAs<asc_get_phy_stack_base>;
defm get_sys_va_base : SameAs<asc_get_sys_virtual_base>;
defm get_pc : SameAs<asc_get_program_counter>;
defm get_smmu_tag_ver : SameAs<asc_get_smmu_tag_version>;
def get_para_base : Builtin<"get_para_base",
                            "The address of the kernel's arguments.", ""> {
  let Returns = "int64_t";
  let NotEmulated = "what the vendor's runtime puts there is not documented";
}

let Returns = "int64_t" in
def get_arch_ver : Builtin<"get_arch_ver",
    "The value of `asc_get_arch_ver`, in bits 32 to 43.", "packedCoreVersion">;

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

defm bcnt0 : SameAs<asc_zero_bits_cnt>;
defm bcnt1 : SameAs<asc_popc>;
defm sff0 : SameAs<asc_ffz>;
defm sff1 : SameAs<asc_ffs>;
defm clz : SameAs<asc_clz>;
defm sflbits : SameAs<asc_sflbits>;
defm sbitset0 : SameAs<asc_clear_nthbit>;
defm sbitset1 : SameAs<asc_set_nthbit>;

//===----------------------------------------------------------------------===//
// Scalar arithmetic
//===----------------------------------------------------------------------===//

/// Being templates, these lose a tie with a SIMT function or the user's own.
multiclass ScalarBuiltin<string summary, string emulation,
                         list<string> operands, list<string> types> {
  foreach i = !range(types) in
  def _builtin # i : Builtin<NAME, summary, emulation,
      !foreach(x, operands, Param<types[i], x, "An operand.">)> {
    let CalledFrom = AnyCaller;
    let InlineAPI = true;
    let Returns = types[i];
    let TemplateParams = ["typename... None"];
  }
}

defvar SignedScalars = ["int", "long", "long long", "float"];
defvar OrderedScalars = SignedScalars # ["unsigned int", "unsigned long",
                                         "unsigned long long"];
defm min : ScalarBuiltin<
    "Returns the lesser operand. A number wins over a NaN.", "scalarMin",
    ["x", "y"], OrderedScalars>;
defm max : ScalarBuiltin<
    "Returns the greater operand. A number wins over a NaN.", "scalarMax",
    ["x", "y"], OrderedScalars>;
defm abs : ScalarBuiltin<"Returns the magnitude of `x`.",
                         "scalarAbs", ["x"], SignedScalars>;
defm sqrt : ScalarBuiltin<"Returns the square root of `x`.",
                          "scalarSqrt", ["x"], ["float"]>;

def get_repeat_ceiling : Builtin<"get_repeat_ceiling",
    "Returns the number of repeats that hold `count` elements.", "repeatsFor", [
    Param<"int32_t", "count", "The number of elements.">,
    Param<"int32_t", "per_repeat", "Those of one repeat.">]> {
  let Chips = ChipsWithRegisters;
  let CalledFrom = AnyCaller;
  let InlineAPI = true;
  let Returns = "int32_t";
}

//===----------------------------------------------------------------------===//
// Caches and atomic modes
//===----------------------------------------------------------------------===//

foreach memory = [GM, UB] in
def dcci_ # memory : BuiltinOf<"dcci", asc_dcci_entire_all, [
    CachedAddress<memory, "void *", "dst">,
    Param<"uint64_t", "entire", "A `cache_line_t`.">,
    Defaulted<"uint64_t", "type", "CACHELINE_ALL", "A `dcci_dst_t`.">]> {
  let Summary = "Writes back and drops one line or all of the data cache.";
}
let CalledFrom = AnyCaller in
def __builtin_cce_dcci : BuiltinOf<"__builtin_cce_dcci", dcci_GM>;
defm dc_preload : SameAs<asc_datacache_preload>;
defm preload : SameAs<asc_icache_preload>;
def icache_preload : Builtin<"icache_preload",
    "Loads the code that follows, which cannot change a result.", "ignore",
    [Param<"int64_t", "length", "Its size, in units of 2 KiB.">]>;
defm get_icache_prl_st : SameAs<asc_get_icache_preload_status>;

defvar UncachedOffset = UnemulatedOption<"int16_t", "offset">;
let Chips = DefaultChips, Constraints = [OneOf<["offset"], [0]>] in {
  def st_dev : BuiltinOf<"st_dev", asc_store_dev,
                         [UncachedStore[1], UncachedStore[0], UncachedOffset]>;
  let Returns = "$T" in
  def ld_dev : BuiltinOf<"ld_dev", ReadGmByPassDCache,
                         ReadGmByPassDCache.Params # [UncachedOffset]>;
}

defm set_atomic_none : SameAs<asc_set_atomic_none>;

foreach operation = ["Add", "Max", "Min"] in {
  defvar name = "set_atomic_" # !tolower(operation);
  def name : Builtin<name, "Chooses the operation of the atomic mode.",
                     "setAtomicOperation"> {
    let Details = "A builtin such as `set_atomic_f32` turns the mode on.";
    let Arguments = ["AtomicOperation::" # operation];
  }
}

foreach i = !range(AtomicModeTypes) in {
  defvar name = "set_atomic_" # ["s8", "s16", "s32", "f16", "bf16", "f32"][i];
  defvar type = AtomicModeTypes[i];
  defvar suffix = AtomicModeSuffixes[i];
  def name : Builtin<name, "Turns the atomic mode on for `" # type # "`.",
                     "setAtomicType<" # type # ">"> {
    let Details = SetAtomicType.Details;
  }
  foreach operation = ["add", "max", "min"] in
  def : Lowering<!cast<Intrinsic>("asc_set_atomic_" # operation # "_" # suffix),
                 ["set_atomic_" # operation # "()", name # "()"]>;
}

foreach api = [asc_sync, asc_sync_vec] in
def : Lowering<api, ["pipe_barrier(PIPE_ALL)"]>;

foreach pipes = [["MTE2", "MTE3"], ["MTE3", "MTE2"]] in {
  defvar flags = !foreach(to, [pipes[1], "V"], "(PIPE_" # pipes[0] # ", PIPE_" #
                                               to # ", event_t(id))");
  def : Lowering<!cast<Intrinsic>("asc_sync_" # !tolower(pipes[0])),
                 !listconcat(!foreach(flag, flags, "set_flag" # flag),
                             !foreach(flag, flags, "wait_flag" # flag),
                             ["pipe_barrier(PIPE_" # pipes[0] # ")"])>;
}

foreach mode = [["inter", "0x01"], ["subblock", "0x11"], ["block", "0x21"]] in {
  def : MacroLowering<!cast<Intrinsic>("asc_sync_" # mode[0] # "_arrive"),
      "ffts_cross_core_sync(pipe, " # mode[1] # " | (int64_t(flag_id) & 15) << 8)">;
  def : MacroLowering<!cast<Intrinsic>("asc_sync_" # mode[0] # "_wait"),
                      "((void)(pipe), wait_flag_dev(flag_id))">;
}

def : Lowering<asc_get_arch_ver, ["core_version = get_arch_ver() >> 32 & 0xfff"]>;
def : Lowering<asc_init, ["set_atomic_none()", "set_mask_norm()",
                          "set_vector_mask(UINT64_MAX, UINT64_MAX)"]>;

foreach api = [asc_dcci_single, asc_ub_dcci_single] in
def : Lowering<api, ["dcci(dst, cache_line_t::SINGLE_CACHE_LINE)"]>;
foreach lines = ["all", "out", "atomic", "ub"] in
def : Lowering<!cast<Intrinsic>("asc_dcci_entire_" # lines), [
    "dcci((" # !if(!eq(lines, "ub"), "__ubuf__", "__gm__") # " int64_t *)0, "
    "cache_line_t::ENTIRE_DATA_CACHE, dcci_dst_t::CACHELINE_" #
    !toupper(lines) # ")"]>;

//===----------------------------------------------------------------------===//
// Within a vector function
//===----------------------------------------------------------------------===//

def mem_bar : BuiltinOf<"mem_bar", asc_mem_bar>;

def vbr : BuiltinOf<"vbr", asc_duplicate_scalar_reg>;
def vdup : BuiltinOf<"vdup", asc_duplicate_scalar_reg_masked,
    asc_duplicate_scalar_reg_masked.Params # [
    Param<"merge_mode_t", "mode", "`MODE_MERGING` keeps the inactive elements.">]> {
  let Emulation = "broadcastInMode";
  let Arguments = !foreach(p, Params, p.Name);
}

defvar closing = asc_storeunalign_post.Params;
def vstas : BuiltinOf<"vstas", asc_storeunalign_post,
                      [closing[1], closing[0], closing[2]]>;
def vstas_postupdate : BuiltinOf<"vstas", asc_storeunalign_post_postupdate, [
    closing[1], asc_storeunalign_post_postupdate.Params[0], closing[2],
    Param<"post_update_t", "post", "`POST_UPDATE`.">]>;
