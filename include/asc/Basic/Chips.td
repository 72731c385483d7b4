//===- Chips.td - The chips and their products ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// ChipSchema.td explains each field.
//
//===----------------------------------------------------------------------===//

include "asc/Basic/ChipSchema.td"

//===----------------------------------------------------------------------===//
// dav-2201: Atlas A2 and A3
//===----------------------------------------------------------------------===//

def Dav2201 : Chip {
  let Arch = 2201;
  let Name = "dav-2201";
  let CoreVersion = 220;
  let CoreName = "dav-c220";
  let SourceFolders = "arch22 arch32";
  let DeviceMacros = ["__DAV_C220__"];
  let CubeMacros = ["__DAV_C220_CUBE__"];
  let VectorMacros = ["__DAV_C220_VEC__"];

  let Memories = [KiB<UB, 192>, KiB<L1, 512>, KiB<L0A, 64>, KiB<L0B, 64>,
                  KiB<L0C, 128>, KiB<FB, 2>, KiB<BT, 1>];
  let CoreKinds = [
    Cores<CubeCore, 1, [PipeS, PipeM, PipeMTE1, PipeMTE2, PipeMTE3, PipeFix],
          [L1, L0A, L0B, L0C, FB, BT]>,
    Cores<VectorCore, 2, [PipeS, PipeV, PipeMTE2, PipeMTE3], [UB]>,
  ];
  let DataPaths = [
    DataPath<GM, UB, VectorCore, PipeMTE2, 32, anyLength = true>,
    DataPath<UB, GM, VectorCore, PipeMTE3, 32, anyLength = true>,
    DataPath<UB, UB, VectorCore, PipeV, 32>,
    DataPath<GM, L1, CubeCore, PipeMTE2, 32>,
    DataPath<L1, GM, CubeCore, PipeMTE3, 32>,
    DataPath<L1, BT, CubeCore, PipeMTE1, 64>,
    DataPath<L1, FB, CubeCore, PipeFix, 128>,
  ];
  let SharesCore = false;

  let ReservedBytes = 256;
  let MessageBytes = 128;
  let MostVectorCores = 50;
  let HiddenScratchBytes = 0;
  let HiddenStackBytes = 0;
  let UncountedBytes = 0;
  let SystemWorkspaceBytes = !shl(16, 20);

  let HasCAPI = true;
  let HasMatmul = true;
  let HasBFloat16 = true;
  let TakesBFloat16 = true;
  let HasSIMT = false;
  let HasRegisters = false;
  let HasCoreGroups = true;
  let HasLowerings = true;

  let EventIds = 8;
  let OrdersVectorPipe = false;
  let CrossCoreWaitStallsCore = true;
  let PrimedEventIds = 3;
  let QueuesUseMutexes = false;
  let FillMayRunOnMTE1 = false;

  let HasScalarHalfArithmetic = false;
  let HasScalarUnsignedConversions = false;
  let NeedsConstexprGlobals = false;

  let SaturatesHalves = false;
  let SaturatesFloats = false;
  let HasFewRoundings = false;
  let RoundsProducts = true;
  let EstimatesReciprocals = true;
  let NotEqualIsOrdered = true;
  let OrdersIntegers = false;
  let ComparesAnyElements = false;
  let ReducesIdleBlocks = false;
  let SortsProposals = false;
  let SaturatesFusedSums = true;
  let InstructionsCanSaturate = false;
  let HasRoundingShift = true;
  let LimitsShiftDistance = true;

  let CallsLeaveMask = true;
  let CallsUseEndOfUB = true;
  let GatherWrapsRepeats = true;
  let ReducesInRounds = true;
  let SumsCountsPairwise = false;
  let GatherMaskCountsAll = false;
  let GatherMaskVersion = 2;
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
  let MultipliesWideFloats = true;
  let MultipliesInt8 = true;
  let MultipliesInt4 = true;
  let MultipliesSmallFloats = false;
  let HF32MantissaBits = 11;
  let HasFixpipe = true;
  let KeepsResultsInUB = false;
  let HasGeneralFixpipe = false;
  let FixpipeShiftsIntegers = true;
  let FixpipeBatchRows = 16;
}

def Ascend910B : Series<Dav2201, "ASCEND910B">;

// The figures of all products are those of the platform files in the vendor's
// runtime. Their columns: cube cores, L2 in MiB, GM in GiB, and the two rates.
//
// An operator's definition calls the series "ascend910b". With capitals, that
// is the name of a product with an older chip.
def : Product<"Ascend910B1", Ascend910B, 24, 192, 64, 110, 32, ["ascend910b"]>;
def : Product<"Ascend910B2", Ascend910B, 24, 192, 64, 110, 32>;
// Its file gives no size of GM, so it has that of the 910B2.
def : Product<"Ascend910B2C", Ascend910B, 24, 192, 64, 110, 32>;
def : Product<"Ascend910B3", Ascend910B, 20, 192, 64, 110, 32>;
def : Product<"Ascend910B4", Ascend910B, 20, 96, 32, 110, 32>;
def : Product<"Ascend910B4-1", Ascend910B, 20, 168, 32, 110, 32>;
def : Product<"Ascend910_9362", Ascend910B, 20, 168, 64, 110, 32>;
def : Product<"Ascend910_9363", Ascend910B, 20, 168, 32, 110, 32>;
def : Product<"Ascend910_9372", Ascend910B, 20, 192, 64, 110, 32>;
def : Product<"Ascend910_9381", Ascend910B, 24, 192, 64, 110, 32>;
def : Product<"Ascend910_9382", Ascend910B, 24, 192, 64, 110, 32>;
def : Product<"Ascend910_9391", Ascend910B, 24, 192, 64, 110, 32,
              ["Ascend910_93"]>;
def : Product<"Ascend910_9392", Ascend910B, 24, 192, 64, 110, 32>;

//===----------------------------------------------------------------------===//
// dav-3510: Ascend 950
//===----------------------------------------------------------------------===//

def Dav3510 : Chip {
  let Arch = 3510;
  let Name = "dav-3510";
  let CoreVersion = 310;
  let CoreName = "dav-c310";
  let SourceFolders = "arch35";
  let DeviceMacros = ["__DAV_C310__"];
  let CubeMacros = ["__DAV_C310_CUBE__"];
  let VectorMacros = ["__DAV_C310_VEC__"];

  let Memories = [KiB<UB, 248>, KiB<L1, 512>, KiB<L0A, 64>, KiB<L0B, 64>,
                  KiB<L0C, 256>, KiB<FB, 4>, KiB<BT, 4>, KiB<SSBUF, 3>];
  let CoreKinds = [
    Cores<CubeCore, 1, [PipeS, PipeM, PipeMTE1, PipeMTE2, PipeMTE3, PipeFix],
          [L1, L0A, L0B, L0C, FB, BT, SSBUF]>,
    Cores<VectorCore, 2, [PipeS, PipeV, PipeMTE2, PipeMTE3], [UB, SSBUF]>,
  ];
  let DataPaths = [
    DataPath<GM, UB, VectorCore, PipeMTE2, 32, anyLength = true>,
    DataPath<UB, GM, VectorCore, PipeMTE3, 32, anyLength = true>,
    DataPath<UB, UB, VectorCore, PipeV, 32>,
    DataPath<GM, L1, CubeCore, PipeMTE2, 32, anyLength = true>,
    DataPath<UB, L1, VectorCore, PipeMTE3, 32>,
    DataPath<L1, UB, CubeCore, PipeMTE1, 32>,
    DataPath<L1, BT, CubeCore, PipeMTE1, 32>,
    DataPath<L1, FB, CubeCore, PipeFix, 128>,
  ];
  let SharesCore = false;

  let ReservedBytes = 0;
  let MessageBytes = 0;
  let MostVectorCores = 72;
  let HiddenScratchBytes = 2048;
  let HiddenStackBytes = 6144;
  let UncountedBytes = 0;
  let SystemWorkspaceBytes = !shl(16, 20);

  let HasCAPI = true;
  let HasMatmul = true;
  let HasBFloat16 = true;
  let TakesBFloat16 = true;
  let HasSIMT = true;
  let HasRegisters = true;
  let HasCoreGroups = false;
  let HasLowerings = false;

  let EventIds = 8;
  let OrdersVectorPipe = true;
  let CrossCoreWaitStallsCore = false;
  let PrimedEventIds = 0;
  let QueuesUseMutexes = true;
  let FillMayRunOnMTE1 = true;

  let HasScalarHalfArithmetic = true;
  let HasScalarUnsignedConversions = true;
  let NeedsConstexprGlobals = false;

  let SaturatesHalves = false;
  let SaturatesFloats = false;
  let HasFewRoundings = false;
  let RoundsProducts = false;
  let EstimatesReciprocals = false;
  let NotEqualIsOrdered = false;
  let OrdersIntegers = true;
  let ComparesAnyElements = true;
  let ReducesIdleBlocks = true;
  let SortsProposals = false;
  let SaturatesFusedSums = false;
  let InstructionsCanSaturate = true;
  let HasRoundingShift = false;
  let LimitsShiftDistance = false;

  let CallsLeaveMask = false;
  let CallsUseEndOfUB = false;
  let GatherWrapsRepeats = false;
  let ReducesInRounds = false;
  let SumsCountsPairwise = false;
  let GatherMaskCountsAll = false;
  let GatherMaskVersion = 1;
  let InitResetsCopiesAndScale = true;

  let HasWideCopyFields = true;
  let PadsLastBlockWithValue = true;
  let FixpipeCopyUnit = 64;

  let LoadsLevel0Directly = false;
  let TransposesIntoLevel0A = false;
  let StoresLeftMatrixByRow = false;
  let UnfoldsNarrowElements = true;
  let HasUnfoldLayout = true;
  let CanDisableVectorMode = true;
  let MultipliesWideFloats = true;
  let MultipliesInt8 = true;
  let MultipliesInt4 = false;
  let MultipliesSmallFloats = true;
  let HF32MantissaBits = 10;
  let HasFixpipe = true;
  let KeepsResultsInUB = false;
  let HasGeneralFixpipe = true;
  let FixpipeShiftsIntegers = false;
  let FixpipeBatchRows = 1;
}

def Ascend950 : Series<Dav3510, "ASCEND950">;
def Ascend350 : Series<Dav3510, "ASCEND350">;

/// Earlier toolkits call Ascend950PR_9589 "Ascend910_9589", and so on.
class Ascend950Product<string line, string model, int cubeCores, int cacheMiB,
                       int globalGiB, int cacheRate, int globalRate,
                       list<string> otherNames = []>
    : Product<"Ascend950" # line # "_" # model, Ascend950, cubeCores, cacheMiB,
              globalGiB, cacheRate, globalRate,
              !listconcat(["Ascend910_" # model], otherNames)>;

def : Ascend950Product<"PR", "9589", 32, 128, 128, 100, 31,
                       ["Ascend950", "Ascend950PR", "Ascend910_95"]>;
def : Ascend950Product<"PR", "950z", 4, 16, 24, 100, 4>;
def : Ascend950Product<"PR", "9579", 28, 128, 128, 100, 31>;
def : Ascend950Product<"PR", "957b", 28, 112, 112, 100, 27>;
def : Ascend950Product<"PR", "957bx", 28, 112, 112, 100, 27>;
def : Ascend950Product<"PR", "957c", 28, 112, 84, 100, 27>;
def : Ascend950Product<"PR", "957d", 28, 96, 96, 100, 23>;
// It has no file, so it has the figures of the 9589.
def : Ascend950Product<"PR", "958a", 32, 128, 128, 100, 31>;
def : Ascend950Product<"PR", "958b", 32, 112, 112, 100, 27>;
def : Ascend950Product<"PR", "9599", 36, 128, 128, 100, 31>;
def : Ascend950Product<"DT", "950x", 8, 32, 24, 100, 19>;
def : Ascend950Product<"DT", "950y", 8, 32, 16, 100, 14>;
def : Ascend950Product<"DT", "9571", 28, 128, 144, 100, 80>;
def : Ascend950Product<"DT", "9572", 28, 128, 96, 100, 80>;
def : Ascend950Product<"DT", "9573", 28, 112, 126, 100, 70>;
def : Ascend950Product<"DT", "9574", 28, 112, 84, 100, 70>;
def : Ascend950Product<"DT", "9575", 28, 128, 96, 100, 61>;
def : Ascend950Product<"DT", "9576", 28, 128, 64, 100, 61>;
def : Ascend950Product<"DT", "9577", 28, 112, 84, 100, 54>;
def : Ascend950Product<"DT", "9578", 28, 112, 56, 100, 54>;
def : Ascend950Product<"DT", "9581", 32, 128, 144, 100, 80, ["Ascend950DT"]>;
def : Ascend950Product<"DT", "9582", 32, 128, 96, 100, 80>;
def : Ascend950Product<"DT", "9582x", 32, 128, 96, 100, 80>;
def : Ascend950Product<"DT", "9583", 32, 112, 126, 100, 70>;
def : Ascend950Product<"DT", "9584", 32, 112, 84, 100, 70>;
def : Ascend950Product<"DT", "9585", 32, 128, 96, 100, 61>;
def : Ascend950Product<"DT", "9586", 32, 128, 64, 100, 61>;
def : Ascend950Product<"DT", "9587", 32, 112, 84, 100, 54>;
def : Ascend950Product<"DT", "9588", 32, 112, 56, 100, 54>;
def : Ascend950Product<"DT", "9591", 36, 128, 144, 100, 80>;
def : Ascend950Product<"DT", "9592", 36, 128, 96, 100, 80>;
def : Ascend950Product<"DT", "9595", 36, 128, 96, 100, 61>;
def : Ascend950Product<"DT", "9596", 36, 128, 64, 100, 61>;
def : Ascend950Product<"DT", "95A1", 36, 128, 144, 100, 80>;
def : Ascend950Product<"DT", "95A2", 36, 128, 96, 100, 80>;
def : Product<"Ascend350_354f", Ascend350, 14, 56, 56, 100, 27>;
def : Product<"Ascend350_355e", Ascend350, 16, 64, 64, 100, 31, ["Ascend350"]>;

include "asc/Basic/SharedCoreChips.td"
