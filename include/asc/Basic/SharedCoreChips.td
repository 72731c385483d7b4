//===- SharedCoreChips.td - Chips with cube and vector in one core --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These come in two generations, each of which is a class. ChipSchema.td
// explains each field, and Chips.td the columns of the products.
//
//===----------------------------------------------------------------------===//

defvar VectorCorePipes = [PipeS, PipeV, PipeMTE2, PipeMTE3];
defvar CubeMemories = [L1, L0A, L0B, L0C];

/// The paths that do not touch GM on one side and UB on the other.
defvar SharedCorePaths = [
  DataPath<UB, UB, CubeCore, PipeV, 32>,
  DataPath<GM, L1, CubeCore, PipeMTE2, 32>,
  DataPath<UB, L1, CubeCore, PipeMTE3, 32>,
  DataPath<L1, UB, CubeCore, PipeMTE1, 32>,
];

class SharedCoreChip : Chip {
  let SharesCore = true;
  let CubeMacros = [];
  let VectorMacros = [];

  let ReservedBytes = 0;
  let MessageBytes = 0;
  let MostVectorCores = 50;
  let HiddenScratchBytes = 0;
  let HiddenStackBytes = 0;
  let SystemWorkspaceBytes = !shl(2, 20);

  let HasCAPI = false;
  let HasSIMT = false;
  let HasRegisters = false;
  let HasCoreGroups = false;
  let HasLowerings = false;

  let CrossCoreWaitStallsCore = true;
  let FillMayRunOnMTE1 = false;

  let InstructionsCanSaturate = false;
  let HasRoundingShift = false;
  let LimitsShiftDistance = true;

  let SumsCountsPairwise = true;
  let GatherMaskVersion = 1;
  let InitResetsCopiesAndScale = false;

  let HasWideCopyFields = false;
  let PadsLastBlockWithValue = false;
  let FixpipeCopyUnit = 128;

  let LoadsLevel0Directly = true;
  let TransposesIntoLevel0A = true;
  let StoresLeftMatrixByRow = true;
  let UnfoldsNarrowElements = false;
  let HasUnfoldLayout = false;
  let CanDisableVectorMode = false;
  let MultipliesInt4 = false;
  let MultipliesSmallFloats = false;
  let HF32MantissaBits = 11;
  let HasGeneralFixpipe = false;
  let FixpipeShiftsIntegers = true;
}

//===----------------------------------------------------------------------===//
// Without a fixpipe: the Ascend 310P and the first Ascend 910
//===----------------------------------------------------------------------===//

defvar CoreWithoutFixpipe = Cores<CubeCore, 1, VectorCorePipes # [PipeM, PipeMTE1],
                                  CubeMemories # [UB]>;

class ChipWithoutFixpipe : SharedCoreChip {
  let Memories = [KiB<UB, 256>, KiB<L1, 1024>, KiB<L0A, 64>, KiB<L0B, 64>,
                  KiB<L0C, 256>];
  let DataPaths = SharedCorePaths # [DataPath<GM, UB, CubeCore, PipeMTE2, 32>,
                                     DataPath<UB, GM, CubeCore, PipeMTE3, 32>];
  let UncountedBytes = 0;
  let HasBFloat16 = false;
  let TakesBFloat16 = false;

  let OrdersVectorPipe = false;
  let PrimedEventIds = 0;
  let QueuesUseMutexes = false;

  let HasScalarHalfArithmetic = false;
  let HasScalarUnsignedConversions = false;

  let SaturatesHalves = true;
  let SaturatesFloats = true;
  let HasFewRoundings = true;
  let RoundsProducts = true;
  let EstimatesReciprocals = true;
  let NotEqualIsOrdered = true;
  let OrdersIntegers = false;
  let ComparesAnyElements = false;
  let ReducesIdleBlocks = false;
  let SortsProposals = true;
  let SaturatesFusedSums = true;

  let CallsLeaveMask = true;
  let CallsUseEndOfUB = true;
  let GatherWrapsRepeats = true;
  let ReducesInRounds = true;
  let GatherMaskCountsAll = true;

  let MultipliesWideFloats = false;
  let MultipliesInt8 = true;
  let HasFixpipe = false;
  let KeepsResultsInUB = true;
  let FixpipeBatchRows = 16;
}

def Dav2002 : ChipWithoutFixpipe {
  let Arch = 2002;
  let Name = "dav-2002";
  let CoreVersion = 200;
  let CoreName = "dav-m200";
  let SourceFolders = "arch20 arch22 arch32";
  let DeviceMacros = [];
  let CubeMacros = ["__DAV_M200__"];
  let VectorMacros = ["__DAV_M200_VEC__", "__ENABLE_VECTOR_CORE__"];
  let CoreKinds = [CoreWithoutFixpipe, Cores<VectorCore, 1, VectorCorePipes, [UB]>];
  let HasMatmul = true;
  let EventIds = 8;
  let NeedsConstexprGlobals = true;
}

def Ascend310P : Series<Dav2002, "ASCEND310P">;

// Their files give 24 GB.
let VectorOnlyCores = 7 in {
def : Product<"Ascend310P3", Ascend310P, 8, 16, 22, 114, 17, ["Ascend310P"]>;
def : Product<"Ascend310P5", Ascend310P, 8, 16, 22, 114, 17>;
def : Product<"Ascend310P7", Ascend310P, 8, 16, 22, 114, 17>;
}
let VectorOnlyCores = 8 in
def : Product<"Ascend310P1", Ascend310P, 10, 16, 22, 114, 17>;

def Dav1001 : ChipWithoutFixpipe {
  let Arch = 1001;
  let Name = "dav-1001";
  let CoreVersion = 100;
  let CoreName = "dav-c100";
  let SourceFolders = "arch22 arch32";
  let DeviceMacros = ["__DAV_C100__"];
  let CoreKinds = [CoreWithoutFixpipe];
  let HasMatmul = false;
  let EventIds = 4;
  let NeedsConstexprGlobals = false;
}

def Ascend910 : Series<Dav1001, "ASCEND910">;

// Their files give no size of GM, so ours is a choice.
def : Product<"Ascend910A", Ascend910, 32, 32, 32, 110, 32, ["Ascend910"]>;
def : Product<"Ascend910B", Ascend910, 30, 32, 32, 110, 32>;
def : Product<"Ascend910ProA", Ascend910, 32, 32, 32, 110, 32>;
def : Product<"Ascend910ProB", Ascend910, 30, 32, 32, 110, 32>;
def : Product<"Ascend910PremiumA", Ascend910, 32, 32, 32, 110, 32>;

//===----------------------------------------------------------------------===//
// With a fixpipe: the Ascend 310B and the Kirins
//===----------------------------------------------------------------------===//

/// Its vector unit computes in registers, but only the vendor's library may use
/// them. No source says what its scalar code lacks, so it is taken to lack
/// nothing.
class ChipWithFixpipe : SharedCoreChip {
  let SourceFolders = "arch22 arch32";
  let CoreKinds = [Cores<CubeCore, 1, VectorCorePipes # [PipeM, PipeMTE1, PipeFix],
                         CubeMemories # [UB, FB, BT]>];
  let DataPaths = SharedCorePaths # [
    DataPath<GM, UB, CubeCore, PipeMTE2, 32, anyLength = true>,
    DataPath<UB, GM, CubeCore, PipeMTE3, 32, anyLength = true>,
    DataPath<L1, GM, CubeCore, PipeMTE3, 32>,
    DataPath<L1, BT, CubeCore, PipeMTE1, 64>,
    DataPath<L1, FB, CubeCore, PipeFix, 128>,
  ];
  let HasMatmul = true;
  let HasBFloat16 = true;

  let OrdersVectorPipe = true;
  let PrimedEventIds = 3;
  let QueuesUseMutexes = false;

  let HasScalarHalfArithmetic = true;
  let HasScalarUnsignedConversions = true;
  let NeedsConstexprGlobals = false;

  let HasFewRoundings = false;
  let RoundsProducts = false;
  let NotEqualIsOrdered = false;
  let ComparesAnyElements = true;
  let SortsProposals = false;
  let SaturatesFusedSums = false;

  let CallsLeaveMask = false;
  let CallsUseEndOfUB = false;
  let GatherWrapsRepeats = false;
  let ReducesInRounds = false;
  let GatherMaskCountsAll = false;

  let HasFixpipe = true;
}

def Dav3002 : ChipWithFixpipe {
  let Arch = 3002;
  let Name = "dav-3002";
  let CoreVersion = 300;
  let CoreName = "dav-m300";
  let DeviceMacros = ["__DAV_M300__"];
  let Memories = [KiB<UB, 248>, KiB<L1, 1024>, KiB<L0A, 64>, KiB<L0B, 64>,
                  KiB<L0C, 128>, KiB<FB, 2>, KiB<BT, 1>];
  let UncountedBytes = 0;
  let TakesBFloat16 = true;
  let EventIds = 8;
  let SaturatesHalves = true;
  let SaturatesFloats = true;
  let EstimatesReciprocals = true;
  let OrdersIntegers = true;
  let ReducesIdleBlocks = true;
  let MultipliesWideFloats = true;
  let MultipliesInt8 = true;
  let KeepsResultsInUB = true;
  let FixpipeBatchRows = 16;
}

def Ascend310B : Series<Dav3002, "ASCEND310B">;

// Only the first one's file gives a size of GM.
def : Product<"Ascend310B1", Ascend310B, 1, 4, 32, 256, 17, ["Ascend310B"]>;
def : Product<"Ascend310B2", Ascend310B, 1, 4, 32, 256, 17>;
def : Product<"Ascend310B3", Ascend310B, 1, 4, 32, 256, 17>;
def : Product<"Ascend310B4", Ascend310B, 1, 4, 32, 256, 8>;

/// No source gives its `__CCE_AICORE__` or its macro, so they follow from the
/// core's name as they do for every other chip.
class Kirin<int version> : ChipWithFixpipe {
  let CoreVersion = version;
  let CoreName = "dav-l" # version;
  let DeviceMacros = ["__DAV_L" # version # "__"];
  let UncountedBytes = !mul(10, 1024);
  let TakesBFloat16 = false;
  let EventIds = 4;
  let SaturatesHalves = false;
  let SaturatesFloats = false;
  let EstimatesReciprocals = false;
  let OrdersIntegers = false;
  let ReducesIdleBlocks = false;
  let MultipliesWideFloats = false;
  let KeepsResultsInUB = false;
  let FixpipeBatchRows = 1;
}

def Dav3003 : Kirin<300> {
  let Arch = 3003;
  let Name = "dav-3003";
  let Memories = [KiB<UB, 128>, KiB<L1, 1024>, KiB<L0A, 64>, KiB<L0B, 64>,
                  KiB<L0C, 128>, KiB<FB, 2>, KiB<BT, 1>];
  let MultipliesInt8 = true;
}

def Dav3113 : Kirin<311> {
  let Arch = 3113;
  let Name = "dav-3113";
  let Memories = [KiB<UB, 128>, KiB<L1, 512>, KiB<L0A, 32>, KiB<L0B, 32>,
                  KiB<L0C, 64>, KiB<FB, 2>, KiB<BT, 1>];
  let MultipliesInt8 = false;
}

// They have no L2. Their files give no rates, and no size of GM, so ours is a
// choice.
def : Product<"KirinX90", Series<Dav3003, "KIRINX90">, 1, 0, 8, 0, 0>;
def : Product<"Kirin9030", Series<Dav3113, "KIRIN9030">, 1, 0, 8, 0, 0>;
