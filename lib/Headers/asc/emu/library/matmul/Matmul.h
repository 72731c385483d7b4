//===- Matmul.h - What a Matmul object is -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The class in adv_api/matmul_class.h only turns its template arguments into a
// Multiplier. The runtime does the work, so a call costs a kernel no compile
// time. docs/library.md describes what a kernel can observe.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_MATMUL_MATMUL_H
#define ASC_EMU_LIBRARY_MATMUL_MATMUL_H

#include "adv_api/matmul_settings.h"
#include "kernel_tiling/kernel_tiling.h"

#include "asc/emu/core/Memory.h"
#include "asc/emu/numeric/Conversion.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// One of the operands of a product, or its result.
struct Matrix {
  /// Start.Name is null until the kernel has set it.
  Operand Start = {};
  Format Type = Format::None;
  CubeFormat Order = CubeFormat::ND;
  LayoutMode Batches = LayoutMode::NONE;
  /// The memory that its type names.
  Space Home = Space::Global;
  bool MayBeTransposed = true, IsTransposed = false;
  /// Start.Address has the bits of a number, which stands for every element.
  bool IsScalar = false;
  /// It holds only the block that a callback has copied.
  bool IsBlock = false;
  /// If Start is in UB, the size of the tensor there.
  uint32_t Bytes = 0;
};

/// Which tiles are computed.
enum class Coverage : uint8_t { Whole, UpperTriangle, LowerTriangle };

/// Which core runs the object, and for whom.
enum class Role : uint8_t {
  /// The cube core, for itself.
  Direct,
  /// A vector core asks the cube core, which has left the kernel to serve.
  Client,
  /// Both vector cores ask for one product, which is computed once.
  SharedClient,
  /// All cores make each call. The cube core computes, and the others wait.
  DualMaster,
};

/// How two vector cores divide each tile of a result in UB.
enum class Split : uint8_t { None, Rows, Columns };

enum class Quantization : uint8_t { None, Scalar, PerColumn };

/// The operands that are inputs, as indices of Multiplier::Inputs.
enum Input : uint8_t {
  Left,
  Right,
  Bias,
  LeftScales,
  RightScales,
  Places,
  Quantizers,
  /// A B of bytes becomes halves: each plus its offset, times its scale.
  WideningOffsets,
  WideningScales,
  NumInputs
};

struct Multiplier;

/// The kernel's own functions that copy one block, or null.
struct Callbacks {
  /// For A and for B. \p Row and \p Column count blocks.
  void (*CopyIn[2])(const Multiplier &, uint32_t Address, uint32_t Bytes,
                    int Row, int Column, int Rows, int Columns) = {};
  void (*CopyOut)(const Multiplier &, uint64_t To, uint32_t Bytes,
                  const AscendC::DataCopyOutParams &) = nullptr;
};

struct Multiplier {
  // These follow from the object's type.
  Role Runs = Role::Direct;
  Coverage Computes = Coverage::Whole;
  IterateOrder Order = IterateOrder::UNDEF;
  bool IsScaled = false, IsSparse = false, SplitsChannels = false;
  /// Each step of Iterate is only one slice of a tile along K.
  bool YieldsSlices = false;
  bool HasBiasForEachBatch = true, AppliesReLU = false;
  /// A client's results in UB come straight from L0C, and not by way of GM.
  bool HasDirectPath = false;
  /// Only the profile tells the MDL template, and unit flags, from the rest.
  bool CopiesSeveralBlocks = false, UsesUnitFlag = false;
  /// If the vector pipe converts layouts, the tiles of `transLength` bytes that
  /// it keeps in the local workspace.
  uint8_t ConvertedTiles = 0;
  Split Halves = Split::None;
  Callbacks Calls;

  Matrix Inputs[NumInputs], Result;
  TCubeTiling Tiling;
  bool HasTiling = false, IsRegistered = false;
  /// Its place among the registered objects.
  uint8_t Slot = 0;
  /// Where its tile is in L0C, and where callbacks put blocks in L1.
  uint32_t Accumulator = 0, Staging = 0;

  /// The shapes of the whole matrices, and of this core's part of the product.
  int32_t OrgM = 0, OrgN = 0, OrgKa = 0, OrgKb = 0, OrgKc = 0;
  int32_t M = 0, N = 0, K = 0;
  int32_t BatchA = 1, BatchB = 1;

  Quantization Quantizes = Quantization::None;
  uint64_t Quantizer = 0;
  bool UsesHF32 = false, HF32TiesTowardZero = false;
  uint8_t SubBlock = 0;
  Operand Workspace = {};
  /// Only a chip without a fixpipe uses this, which is in UB.
  Operand LocalWorkspace = {};
  uint32_t LocalWorkspaceBytes = 0;
  /// What its callbacks are given.
  uint64_t UserInfo = 0, UserData = 0;

  /// The steps that Iterate has made since the operands were set, and the
  /// results that have been fetched from the workspace.
  int32_t Steps = 0, Fetched = 0;
  /// The step whose tile is in L0C, or -1.
  int32_t Last = -1;
  /// The answers of the cube core that have yet to be waited for.
  uint8_t Owed = 0;
};

/// How a call writes its result.
struct Delivery {
  Operand To;
  /// The size of the tensor, if it is on the chip.
  uint32_t Bytes;
  /// 1 adds, 2 keeps the greater, and 3 the lesser.
  uint8_t Atomic = 0;
  /// Each tile starts at the start of the tensor.
  bool IsSequential = false;
};

/// What a client does when the cube core has been asked.
enum class Waiting : uint8_t { Now, Later, Never };

/// The arguments of IterateBatch and IterateNBatch.
struct BatchRequest {
  uint32_t Rounds, CountA, CountB;
  /// The elements from one matrix to the next, or 0 for those of the layout.
  uint32_t StrideA, StrideB;
  bool Accumulates;
};

/// Gives \p Object its tiling, and on a cube core its buffers.
void initialize(Multiplier &Object, const TCubeTiling &Tiling);

/// Starts the service for \p Count objects, of which null ones do not count.
/// For clients, a cube core returns only when each of them has called
/// endService().
void registerObjects(Multiplier *const *Objects, unsigned Count,
                     uint64_t Workspace);
void endService();

/// Lets another object use the buffers.
void release(const Multiplier &Object);

/// A client's input in UB is copied at once.
void setInput(Multiplier &Object, Input Which, const Operand &Start,
              uint32_t Bytes, bool IsTransposed = false);

/// Computes the next tile, in \p Into if that is not null. Returns false once
/// there is none.
bool iterate(Multiplier &Object, bool Accumulates,
             const Operand *Into = nullptr);
void getTile(Multiplier &Object, const Delivery &How, Waiting When);

/// The first call asks for all tiles, which go to the workspace. Returns true
/// once for each. fetchTile() waits, and says where the next one is.
bool iterateToWorkspace(Multiplier &Object);
Operand fetchTile(Multiplier &Object);
/// Copies \p Bytes of a result from GM to UB. awaitCopy() makes V wait for
/// that.
void copyToClient(const Operand &To, const Operand &From, uint64_t Bytes);
void awaitCopy();

/// A request that \p IsEmpty only keeps two clients in step.
void iterateAll(Multiplier &Object, const Delivery &How, Waiting When,
                bool IsEmpty);
/// Without a name in \p How, the results go to the workspace.
void iterateBatch(Multiplier &Object, const Delivery &How,
                  const BatchRequest &Batch, Waiting When);
/// Waits for a batch in the workspace, and says where the next \p Count
/// matrices are.
Operand fetchBatch(Multiplier &Object, uint32_t Count, bool IsSequential);
/// The same, but copies them to UB, one after the other.
void copyBatchToClient(Multiplier &Object, const Operand &To, uint32_t Count,
                       bool IsSequential);

/// Waits for a request that was made with Waiting::Later.
void awaitAnswer(Multiplier &Object, Space Result = Space::Global);

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_MATMUL_MATMUL_H
