//===- ChipSchema.td - The questions that every chip answers --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Chips.td has the answers. asc-chip-tblgen turns each field of the class Chip
// into a member of asc::ChipFacts with the same name, and each `bit` and `int`
// into a macro too, for `#if __ASC_CHIP(HasSIMT)`.
//
// No field has a default, and the generator refuses a chip that leaves one
// unset. So a new chip inherits nothing, and a new question must be answered
// for every chip.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Memories, pipes and cores
//===----------------------------------------------------------------------===//

/// A memory, which becomes an enumerator of asc::Space. Its value is the number
/// of its address space in Clang and LLVM.
class Space<string enumerator, int value, string name, string keyword,
            int alignment, bit scalarAccess> {
  string Enumerator = enumerator;
  int Value = value;
  string Name = name;
  string Keyword = keyword;
  /// What the hardware requires of an operand's address.
  int Alignment = alignment;
  /// Whether scalar code may dereference a pointer to it.
  bit ScalarAccess = scalarAccess;
}

/// What an unqualified pointer reaches: the stack, or anything in pure SIMT.
def NoSpace : Space<"Generic", 0, "the stack", "", 1, true>;
def GM : Space<"Global", 1, "GM", "__gm__", 1, true>;
def UB : Space<"Unified", 2, "UB", "__ubuf__", 32, true>;
def L1 : Space<"Level1", 3, "L1", "__cbuf__", 32, false>;
def L0A : Space<"Level0A", 4, "L0A", "__ca__", 512, false>;
def L0B : Space<"Level0B", 5, "L0B", "__cb__", 512, false>;
def L0C : Space<"Level0C", 6, "L0C", "__cc__", 64, false>;
def FB : Space<"Fixpipe", 7, "FB", "__fbuf__", 64, false>;
def BT : Space<"Bias", 8, "BT", "__biasbuf__", 64, false>;
def SSBUF : Space<"Shared", 9, "SSBUF", "__ssbuf__", 32, true>;

/// A queue of instructions within a core, which becomes an enumerator of
/// asc::Pipe. Its value and its name are those of the vendor's `pipe_t`.
class Pipe<string enumerator, int value, string name> {
  string Enumerator = enumerator;
  int Value = value;
  string Name = name;
}

def PipeS : Pipe<"Scalar", 0, "S">;
def PipeV : Pipe<"Vector", 1, "V">;
def PipeM : Pipe<"Matrix", 2, "M">;
def PipeMTE1 : Pipe<"MTE1", 3, "MTE1">;
def PipeMTE2 : Pipe<"MTE2", 4, "MTE2">;
def PipeMTE3 : Pipe<"MTE3", 5, "MTE3">;
/// Stands for every pipe, in a barrier.
def PipeAll : Pipe<"All", 6, "ALL">;
def PipeFix : Pipe<"Fixpipe", 10, "FIX">;

/// A kind of core, which becomes an enumerator of asc::CoreKind.
class CoreKind<string enumerator, int value> {
  string Enumerator = enumerator;
  int Value = value;
}

def CubeCore : CoreKind<"Cube", 0>;
def VectorCore : CoreKind<"Vector", 1>;

/// The size of one of a chip's memories.
class KiB<Space memory, int size> {
  Space Memory = memory;
  int Size = size;
}

/// A chip's cores of one kind. A block has at most `count` of them.
class Cores<CoreKind kind, int count, list<Pipe> pipes, list<Space> memories> {
  CoreKind Kind = kind;
  int Count = count;
  list<Pipe> Pipes = pipes;
  list<Space> Memories = memories;
}

/// A path on which `DataCopy` moves plain bytes. Lengths and the destination's
/// gaps count units of `unit` bytes. If `anyLength` is set, `DataCopyPad` can
/// take the path too.
class DataPath<Space from, Space to, CoreKind core, Pipe pipe, int unit,
               bit anyLength = false> {
  Space From = from;
  Space To = to;
  CoreKind Core = core;
  Pipe OnPipe = pipe;
  int Unit = unit;
  bit TakesAnyLength = anyLength;
}

//===----------------------------------------------------------------------===//
// Chips
//===----------------------------------------------------------------------===//

class Chip {
  /// The value of `__NPU_ARCH__`, and that of `--npu-arch`.
  int Arch;
  string Name;
  /// The value of `__CCE_AICORE__`.
  int CoreVersion;
  /// The value of `--cce-aicore-arch`, without a `-cube` or a `-vec`.
  string CoreName;
  /// The names of the folders in which operators keep code for this chip alone,
  /// with spaces between them.
  string SourceFolders;
  /// The vendor's macros for this chip: those of all device code, and those of
  /// the code for one kind of core. A shared core counts as a cube core.
  list<string> DeviceMacros;
  list<string> CubeMacros;
  list<string> VectorMacros;

  list<KiB> Memories;
  list<Cores> CoreKinds;
  list<DataPath> DataPaths;
  /// Its cube core has the vector pipe and UB too, and is all that a block has.
  /// A vector core, if it has that kind, runs blocks of its own.
  bit SharesCore;

  // Sizes

  /// The bytes at the end of UB and of L1 that variables may not occupy.
  int ReservedBytes;
  /// The last of those, which hold a message between the two kinds of core.
  int MessageBytes;
  /// The vector cores for which the vendor's library leaves room in its tables.
  int MostVectorCores;
  /// UB beyond its stated size, which the vendor's toolkit keeps as the API's
  /// scratch. A flag can free it.
  int HiddenScratchBytes;
  /// The same for the stack of vector functions.
  int HiddenStackBytes;
  /// The bytes at the end of UB that the host is told of, but that
  /// `TOTAL_UB_SIZE` and the stack buffer leave out.
  int UncountedBytes;
  /// The start of a kernel's workspace, which the vendor's library keeps.
  int SystemWorkspaceBytes;

  // Parts of the API

  /// It has functions of the C API, such as `asc_add`.
  bit HasCAPI;
  /// It has the class `Matmul`.
  bit HasMatmul;
  /// The vendor's compiler has the type `bfloat16_t` for it.
  bit HasBFloat16;
  /// Its functions take elements of that type.
  bit TakesBFloat16;
  /// It runs SIMT threads.
  bit HasSIMT;
  /// Its vector unit computes in registers. Vector functions can use them, and
  /// the vendor's library imitates the operations on UB with them. Without
  /// registers the unit computes on UB directly.
  bit HasRegisters;
  /// It has `CubeResGroupHandle` and `GroupBarrier`.
  bit HasCoreGroups;
  /// `-fasc-lower-builtins` writes its C API with builtins. One chip has this.
  bit HasLowerings;

  // Synchronisation

  /// The flags from one pipe to another.
  int EventIds;
  /// Its vector pipe finishes each instruction before it starts the next.
  bit OrdersVectorPipe;
  /// A wait for another core holds up scalar code, whatever pipe it names.
  bit CrossCoreWaitStallsCore;
  /// How many flags from M to MTE1 a `TPipe` keeps raised on a cube core, for
  /// the vendor's matrix library.
  int PrimedEventIds;
  /// On a vector core, each buffer of a `TQue` has a mutex, and takes no flag.
  bit QueuesUseMutexes;
  /// A fill of L1 may be ordered as if it ran on MTE1, as the vendor's examples
  /// do.
  bit FillMayRunOnMTE1;

  // Scalar arithmetic

  /// Scalar code can compute and compare with `half`.
  bit HasScalarHalfArithmetic;
  /// Scalar code can convert between floats and unsigned integers.
  bit HasScalarUnsignedConversions;
  /// Device code can take the address of a global constant only if that is
  /// `constexpr`.
  bit NeedsConstexprGlobals;

  // Vector arithmetic

  /// A `half` that overflows saturates, except on a vector core.
  bit SaturatesHalves;
  /// Where a `half` saturates, so does a `float`.
  bit SaturatesFloats;
  /// Most of its conversions have fewer rounding modes than on other chips.
  bit HasFewRoundings;
  /// A multiply-add rounds the product before it adds.
  bit RoundsProducts;
  /// Its reciprocal and its reciprocal square root are 9-bit estimates.
  bit EstimatesReciprocals;
  /// `NE` is false for a NaN, as every other relation is. IEEE 754 makes it
  /// true.
  bit NotEqualIsOrdered;
  /// It compares integers by every relation, and not only for equality.
  bit OrdersIntegers;
  /// A comparison into UB heeds its mask or its count. Otherwise only whole
  /// repeats take part.
  bit ComparesAnyElements;
  /// A reduction of blocks writes a result for a block that the mask leaves
  /// out.
  bit ReducesIdleBlocks;
  /// It sorts region proposals, and not pairs of a score and an index.
  bit SortsProposals;
  /// A sum or difference of integers saturates on its way to Relu and a
  /// conversion, whatever the control register says.
  bit SaturatesFusedSums;
  /// A conversion can ask to saturate, and bit 60 of the control register says
  /// whether that counts.
  bit InstructionsCanSaturate;
  /// A shift to the right can round.
  bit HasRoundingShift;
  /// A shift may not be by more bits than an element has.
  bit LimitsShiftDistance;

  // The vendor's tensor library

  /// Its calls are made of instructions under the core's mask. Each leaves
  /// behind the mask of its last instruction, which a later call with
  /// `isSetMask = false` uses.
  bit CallsLeaveMask;
  /// `Select` and `AddDeqRelu` keep values in the last 8 KiB of UB, whatever
  /// the kernel has there.
  bit CallsUseEndOfUB;
  /// `Gather` keeps the repeats of a count in 8 bits.
  bit GatherWrapsRepeats;
  /// It reduces to one result in rounds, each of which reduces the results of
  /// the one before, and mostly ends in scalar code.
  bit ReducesInRounds;
  /// `ReduceSum` with a count adds the sums of repeats pairwise in its scratch,
  /// as the form with a mask does, and not in the core's accumulator.
  bit SumsCountsPairwise;
  /// The count of `GatherMask` is that of all repeats together, and decides how
  /// many there are.
  bit GatherMaskCountsAll;
  /// The default `GatherMaskMode`.
  int GatherMaskVersion;
  /// `InitSocState` resets the loops of copies, the scale of conversions and
  /// the control register. Otherwise it resets the boundary of `LoadData`.
  bit InitResetsCopiesAndScale;

  // Copies

  /// The gaps and strides of its copies have more than 16 or 32 bits.
  bit HasWideCopyFields;
  /// `isPad` fills the rest of the last block even if no padding is asked for.
  bit PadsLastBlockWithValue;
  /// The bytes that a length counts in the C API's copy from L1 to FB.
  int FixpipeCopyUnit;

  // The cube

  /// L0A and L0B can be loaded from GM, and filled with a value.
  bit LoadsLevel0Directly;
  /// A load that transposes squares can go to L0A, with gaps, as well as to
  /// L0B.
  bit TransposesIntoLevel0A;
  /// The fractals of the left matrix lie in L0A row by row, and not column by
  /// column.
  bit StoresLeftMatrixByRow;
  /// A 3D load can transpose, and can load L0B, with elements of less than 16
  /// bits.
  bit UnfoldsNarrowElements;
  /// A 3D load takes the place and the stride of its result from registers, of
  /// which the right matrix has a full set of its own.
  bit HasUnfoldLayout;
  /// `disableGemv` makes a left matrix of one row lie in fractals too.
  bit CanDisableVectorMode;
  /// It multiplies `bfloat16_t` and `float`.
  bit MultipliesWideFloats;
  /// It multiplies 8-bit integers.
  bit MultipliesInt8;
  /// It multiplies 4-bit integers, and sparse matrices.
  bit MultipliesInt4;
  /// It multiplies floats of 8 and of 4 bits, with or without MX scales.
  bit MultipliesSmallFloats;
  /// The bits of the mantissa that HF32 keeps.
  int HF32MantissaBits;
  /// It has the pipe FIX. Otherwise the vector pipe moves results from L0C to
  /// UB, and a bias from UB to L0C, which is where C1 and C2 then are.
  bit HasFixpipe;
  /// A result can go from L0C to UB, and the position CO2 is there, not in GM.
  bit KeepsResultsInUB;
  /// The fixpipe can write to UB, in any layout to any memory, and to more
  /// formats. Its stride in the NZ layout counts elements, not blocks.
  bit HasGeneralFixpipe;
  /// A scaling parameter can ask for a shift before the multiplication.
  bit FixpipeShiftsIntegers;
  /// The rows that the tensor API's stride between two matrices in L0C counts.
  int FixpipeBatchRows;
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

/// Products that share a chip and the host's name for it.
class Series<Chip chip, string socVersion> {
  Chip Target = chip;
  /// An enumerator of `platform_ascendc::SocVersion`.
  string SocVersion = socVersion;
}

/// A chip's first product is the one that `--npu-arch` alone stands for.
class Product<string name, Series series, int cubeCores, int cacheMiB,
              int globalGiB, int cacheRate, int globalRate,
              list<string> otherNames = []> {
  string Name = name;
  Series Of = series;
  int CubeCores = cubeCores;
  /// The sizes of the L2 cache and of GM.
  int CacheMiB = cacheMiB;
  int GlobalGiB = globalGiB;
  /// The bytes that a core moves from each in a cycle.
  int CacheRate = cacheRate;
  int GlobalRate = globalRate;
  list<string> OtherNames = otherNames;
  /// Where a chip shares its core, the vector cores beside those.
  int VectorOnlyCores = 0;
}
