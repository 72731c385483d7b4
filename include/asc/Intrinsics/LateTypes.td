//===- LateTypes.td - Types that are checked only in a run ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Shipped kernels instantiate these for every type of their operator, in
// branches that the tiling never chooses for the wrong one.
//
//===----------------------------------------------------------------------===//

foreach chip = [Dav2201] # SharedCores in
def : ChecksTypesWhenRun<chip, [
    "Brcb", "Copy", "CreateVecIndex", "DataCopyPad", "Fill", "Gather", "Gatherb",
    "InitConstValue", "MulCast", "SetAtomicAdd", "SetAtomicMax", "SetAtomicMin",
    "SetAtomicType", "TransDataTo5HD", "Transpose"]>;

def : ChecksTypesWhenRun<Dav3510, ["Cast"], ["roundMode"]>;
// For a pair of types that it lacks, this one does nothing.
def : ChecksTypesWhenRun<Dav3510, ["Cast"], ["dstReg"]>;

foreach chip = SharedCores in
def : ChecksTypesWhenRun<chip, ["Cast"], ["roundMode"]>;
