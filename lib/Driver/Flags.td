//===- Flags.td - What asc-clang adds to Clang's command line -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "llvm/Option/OptParser.td"

class Switch<string name, string help> : Flag<["--"], name>, HelpText<help>;

multiclass Valued<string name, string value, string help> {
  def "" : Joined<["--"], name # "=">, MetaVarName<value>, HelpText<help>;
  def _separate : Separate<["--"], name>, Alias<!cast<Joined>(NAME)>;
}

def Ours : OptionGroup<"ours">, HelpText<"ASC-CLANG OPTIONS">;
def Vendor : OptionGroup<"vendor">, HelpText<"THE VENDOR'S OPTIONS">;
def NoEffect : OptionGroup<"no effect">,
               HelpText<"THE VENDOR'S OPTIONS THAT DO NOT AFFECT EMULATION">;

let Group = Ours in {
def emit_source : Switch<"emit-source", "Write the lowered source and stop">;
defm backend : Valued<"backend", "<name>",
                      "emu (the default) to run here, or bisheng for the chip">;
defm vendor_compiler : Valued<"vendor-compiler", "<path>",
                              "The compiler that --backend=bisheng runs">;
defm tiling_header : Valued<"tiling-header", "<file>",
                            "Give kernels the tiling structs of this host header">;
defm operator_name : Valued<"operator", "<name>",
                            "The operator that a kernel belongs to; its definition is then not read">;
def included_by : Joined<["--"], "included-by=">, MetaVarName<"<file>">,
                  HelpText<"Have the editor read a header within this source file">;
def other_types : Joined<["--"], "other-types=">, MetaVarName<"<macros>">,
                  HelpText<"Have the editor also check with these NAME=VALUE pairs">;
def static_libasc : Flag<["-"], "static-libasc">,
                    HelpText<"Link the runtime into the program">;
def launchers : Flag<["-"], "fasc-launchers">,
                HelpText<"Define aclrtlaunch_<kernel> for each kernel">;
def cache_objects : Flag<["-"], "fasc-cache-objects">,
                    HelpText<"Reuse the object code of an unchanged file">;
def coverage_dir : Joined<["-"], "fasc-coverage-dir=">, MetaVarName<"<dir>">,
                   HelpText<"Like --coverage, with gcov's files kept in <dir>">;
def list_inputs : Joined<["-"], "fasc-list-inputs=">, MetaVarName<"<file>">,
                  HelpText<"Append every path that the result depends on">;
def weak_references : Flag<["-"], "fasc-weak-references">, Flags<[HelpHidden]>;
def describe_kernels : Joined<["-"], "fasc-describe-kernels=">,
                       MetaVarName<"<file>">,
                       HelpText<"Write the kernels' signatures as JSON">;
def instantiate : Joined<["-"], "fasc-instantiate=">, MetaVarName<"<kernel>">,
                  HelpText<"Compile an instance of a kernel template">;
def print_products : Flag<["--"], "print-products">,
                     HelpText<"List the products that --npu-soc knows">;
def lower_builtins : Flag<["-"], "fasc-lower-builtins">,
                     HelpText<"For bisheng, write the C API's calls with builtins">;
}

let Group = Vendor in {
defm npu_arch : Valued<"npu-arch", "<chip>", "Target this chip, such as dav-2201 or dav-3510">;
defm npu_soc : Valued<"npu-soc", "<product>",
                      "Target a product, such as Ascend910B4, and its chip">;
def enable_simt : Switch<"enable-simt", "Use the pure SIMT dialect">;
def aicore_lang : Switch<"asc-aicore-lang",
                         "Treat C++ source files as Ascend C">;
defm run_mode : Valued<"run-mode", "<mode>",
                       "npu, sim, or cpu, which defines ASCENDC_CPU_DEBUG">;
def dc : Flag<["-"], "dc">,
         HelpText<"As -c: device code can always call into other files">;
def static_lib : Switch<"cce-build-static-lib", "Write a static library">;
def : Flag<["-"], "lib">, Alias<static_lib>;
def free_api_scratch : Switch<"cce-disable-asc-reserved-ubuf",
                              "Give the API's scratch UB to the kernel">;
def free_vf_stack : Switch<"cce-disable-vf-stack-reserved-ubuf",
                           "Give the vector functions' stack to the kernel">;
def no_cache_flush : Switch<"cce-no-dcache-flush",
                            "A kernel's end drops what is in the data cache">;
def res_usage : Switch<"cce-res-usage",
                       "Print what each kernel takes of each memory">;
def auto_sync : Switch<"cce-auto-sync", "The same as --cce-auto-sync=on">;
def auto_sync_EQ : Joined<["--"], "cce-auto-sync=">, MetaVarName<"<on|off>">,
                   HelpText<"Whether the checks count on automatic flags">;
def Xaicore_start : Flag<["-"], "Xaicore-start">,
                    HelpText<"Until -Xaicore-end, -D and -U affect the device">;
def Xaicore_end : Flag<["-"], "Xaicore-end">;
def Xhost_start : Flag<["-"], "Xhost-start">,
                  HelpText<"Until -Xhost-end, -D and -U affect the host">;
def Xhost_end : Flag<["-"], "Xhost-end">;
def aicore_only : Flag<["--"], "aicore-only">;
def : Flag<["--"], "cce-aicore-lang">, Alias<aicore_lang>;
def aicore_arch : Joined<["--"], "cce-aicore-arch=">, MetaVarName<"<core>">,
                  HelpText<"Target the chip of dav-c220-vec, dav-c310 and so on">;
}

let Group = NoEffect in {
def sanitizer : Switch<"sanitizer", "Run-time checks are on by default">;
def lineinfo : Flag<["-"], "lineinfo">, HelpText<"Reports always name lines">;
def auto_sync_log : Joined<["--"], "cce-auto-sync-log=">,
                    MetaVarName<"<file>">, HelpText<"No log is written">;
def vf_fusion : Joined<["--"], "cce-simd-vf-fusion=">, MetaVarName<"<bool>">,
                HelpText<"Fusion does not change results">;
def tuning : Joined<["--"], "cce-">, MetaVarName<"<option>">,
             HelpText<"Any other option of the vendor's code generator">;
}
