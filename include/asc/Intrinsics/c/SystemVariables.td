//===- SystemVariables.td - What a core knows about itself ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def SystemVariablesHeader
    : Header<"c_api/sys_var/sys_var.h", "System variables",
             ["asc/emu/ops/cube/Fixpipe.h",
              "asc/emu/ops/register/Lanes.h",
              "asc/emu/ops/scalar/SystemVariables.h",
              "asc/emu/ops/cube/Unfold.h"]>;

class Getter<string summary, string emulation> : Intrinsic<NAME> {
  let Returns = "int64_t";
  let Summary = summary;
  let Emulation = emulation;
}

class MissingGetter<string summary, string reason> : Getter<summary, ""> {
  let NotEmulated = reason;
}

let DeclaredIn = SystemVariablesHeader in {

//===----------------------------------------------------------------------===//
// The core and its place
//===----------------------------------------------------------------------===//

def asc_get_block_idx : Getter<
    "The index of this block. All cores of a block share it.", "blockIndexInTask">;

def asc_get_block_num
    : Getter<"The number of blocks in the launch.", "blockCount">;

def asc_get_sub_block_id : Getter<
    "The index of this core among its block's cores of the same kind.",
    "subBlockIndex">;

def asc_get_sub_block_num : Getter<
    "The number of cores of this kind in a block.", "subBlockCount">;

def asc_get_core_id : Getter<"The number of the physical core.", "coreId"> {
  let Details = "Each kind of core is numbered from 0, and blocks take the "
                "cores in turn, the same in every run. Two cores of one kind "
                "never use the same number at the same time.";
}

def asc_get_arch_ver : Intrinsic<"asc_get_arch_ver", [
    Result<"uint32_t", "core_version", "Receives the version.">]> {
  let Summary = "The version of the core, to be read in hexadecimal.";
  let Details = "The vendor lists no values. The emulator gives the digits of "
                "`__CCE_AICORE__`: 0x220 on dav-2201 and 0x310 on dav-3510.";
  let Emulation = "getCoreVersion";
}

def asc_get_vf_len : Getter<"The bytes in a vector register.", "vectorBytes"> {
  let Chips = [Dav3510];
  let CalledFrom = AnyCaller;
  let Constexpr = true;
}

def asc_get_phy_buf_addr : Intrinsic<"asc_get_phy_buf_addr", [
    Param<"uint64_t", "offset", "The bytes from the start of the memory.">]> {
  let Summary = "An on-chip address, to be cast to a pointer.";
  let Details = "It reserves nothing, so it may overlap on-chip arrays.";
  let Returns = "uint64_t";
  let Emulation = "onChipAddress";
}

def asc_get_system_cycle : Getter<"A count of cycles.", "cycleCount"> {
  let Details = "The emulator does not model time. Each core's count grows by "
                "100 whenever it is read, so that a timed loop ends.";
}

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

def asc_get_ctrl : Getter<"The control register.", "control"> {
  let Details = "It starts with bit 48 set, so that infinities and NaNs are "
                "kept, and on dav-3510 with bit 60.";
}

def asc_set_ctrl : Intrinsic<"asc_set_ctrl", [
    Param<"uint64_t", "config", "The value of `asc_get_ctrl`, changed.">]> {
  let Summary = "Sets the control register.";
  let Details = "Bits 6 to 10 are the atomic mode. While bit 48 is 0, "
                "arithmetic on `half` and conversions to narrow floats "
                "saturate; bit 50 then keeps the NaN of an 8-bit float. Bit 53 "
                "makes the vector unit's sums, differences and products of "
                "integers saturate; those of 64 bits or with a carry, long "
                "products, `Arange` on registers, magnitudes, negations and "
                "atomic sums still wrap. Bit 59 makes conversions to "
                "integers wrap. On dav-3510, bits 48 and 59 "
                "count only while bit 60 is 1. Bit 56 makes the vector mask a "
                "count. Bit 49 lets scalar code read UB through a cache, which "
                "changes no result here. Setting any other bit is not emulated "
                "and ends the program with a report.";
  let Does = SelectsCounterMode;
  let Emulation = "setControl";
}

let Chips = [Dav2201] in {
def asc_get_ffts_base_addr : Getter<
    "What `asc_set_ffts_base_addr` last set, or else 0.", "crossCoreBase">;

def asc_set_ffts_base_addr : Intrinsic<"asc_set_ffts_base_addr", [
    Param<"uint64_t", "config", "An address from the host's runtime.">]> {
  let Summary = "Sets the address of the registers for cross-core signals.";
  let Details = "The emulator's signals work without it.";
  let Constraints = [InRange<["config"], 0, 0xFFFFFFFFFFFF>];
  let Emulation = "setCrossCoreBase";
}
}

//===----------------------------------------------------------------------===//
// State that the emulator does not have
//===----------------------------------------------------------------------===//

defvar NoExceptionFlags = "arithmetic exceptions are not recorded";
def asc_get_status : MissingGetter<
    "Which arithmetic exceptions have occurred.", NoExceptionFlags>;
let Chips = [Dav2201], Returns = "uint64_t" in
def asc_get_overflow_status : MissingGetter<
    "Whether an operation has overflowed.", NoExceptionFlags>;

defvar NoAddressSpace = "the chip's own address space is not modelled";
def asc_get_phy_stack_base : MissingGetter<
    "The physical address of the stack.", NoAddressSpace>;
def asc_get_sys_virtual_base : MissingGetter<
    "The base of the system's virtual addresses.", NoAddressSpace>;
def asc_get_program_counter : MissingGetter<
    "The address of the current instruction.", NoAddressSpace>;
def asc_get_smmu_tag_version : MissingGetter<
    "The version of the memory management unit.", NoAddressSpace>;

let Summary = "The register AR, which counts the bytes that squeezes have kept.",
    Chips = [Dav3510], Returns = "int64_t", Emulation = "squeezedBytes" in {
  def asc_get_squeeze_status : Intrinsic<"asc_get_squeeze_status">;
  let Deprecated = "use asc_get_squeeze_status" in
  def asc_get_ar_spr : Intrinsic<"asc_get_ar_spr">;
}

} // DeclaredIn = SystemVariablesHeader
