//===- SystemVariables.td - What a core knows about itself ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def SystemVariablesHeader
    : Header<"c_api/sys_var/sys_var.h", "System variables",
             ["asc/emu/SystemVariables.h"]>;

let DeclaredIn = SystemVariablesHeader, Returns = "int64_t" in {

def asc_get_block_idx : Intrinsic<"asc_get_block_idx"> {
  let Summary = "The index of this block. All cores of a block share it.";
  let Emulation = "blockIndex";
}

def asc_get_block_num : Intrinsic<"asc_get_block_num"> {
  let Summary = "The number of blocks in the launch.";
  let Emulation = "blockCount";
}

} // DeclaredIn = SystemVariablesHeader
