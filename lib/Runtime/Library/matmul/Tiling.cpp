//===- Tiling.cpp - The host's tiling of a product ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/library/matmul/Tiling.h"
#include "asc/Basic/Chip.h"

#include <cstdio>
#include <cstring>
#include <tuple>

using namespace matmul_tiling;
using platform_ascendc::CoreMemType;

enum Axis : uint8_t { M, N, K };

/// The end of UB, where some functions of the API keep values.
static constexpr uint64_t ScratchBytes = uint64_t{8} * 1024;

static int64_t divideCeil(int64_t Value, int64_t Step) {
  return (Value + Step - 1) / Step;
}
static int32_t roundUp(int64_t Value, int64_t Step) {
  return static_cast<int32_t>(divideCeil(Value, Step) * Step);
}

static int64_t bitsOf(DataType Type) {
  switch (Type) {
  case DataType::DT_INT4:
  case DataType::DT_FLOAT4_E2M1:
  case DataType::DT_FLOAT4_E1M2:
    return 4;
  case DataType::DT_FLOAT16:
  case DataType::DT_BF16:
  case DataType::DT_BFLOAT16:
    return 16;
  case DataType::DT_FLOAT:
  case DataType::DT_INT32:
    return 32;
  default:
    return 8;
  }
}

static bool refuse(const char *Why) {
  std::fprintf(stderr, "GetTiling: %s\n", Why);
  return false;
}

MatmulApiTilingBase::MatmulApiTilingBase()
    : MatmulApiTilingBase(platform_ascendc::PlatformAscendC(nullptr)) {}

MatmulApiTilingBase::MatmulApiTilingBase(
    const platform_ascendc::PlatformAscendC &Platform)
    : Memories{Platform.GetSocVersion()} {
  Platform.GetCoreMemSize(CoreMemType::L1, Memories.l1Size);
  Platform.GetCoreMemSize(CoreMemType::L0_A, Memories.l0ASize);
  Platform.GetCoreMemSize(CoreMemType::L0_B, Memories.l0BSize);
  Platform.GetCoreMemSize(CoreMemType::L0_C, Memories.l0CSize);
  Platform.GetCoreMemSize(CoreMemType::UB, Memories.ubSize);
}

/// Gives each core the least work. Many kernels handle no smaller part at the
/// edge, so equal parts come first. Among equals it takes a part that is one
/// fixed tile wide, then the least to read, and then the fewest rows.
bool MatmulApiTilingBase::choosePart(const Sizes &All, Sizes &Part) const {
  // A part starts at a whole fractal of each operand.
  int32_t Step =
      std::max<int64_t>(C0_SIZE, C0_BYTE_SIZE * BITS_PER_BYTE / bitsOf(A.Type));
  const Sizes Steps{A.IsTransposed ? Step : C0_SIZE,
                    B.IsTransposed ? C0_SIZE : Step, IsScaled ? 64 : Step};
  auto SizeFor = [&](Axis Along, int64_t Count) {
    if (FixedPart[Along] > 0)
      return FixedPart[Along];
    int32_t Size = std::max<int64_t>(divideCeil(All[Along], Count),
                                     PartRange.Least[Along]);
    // Short rows are slow to copy.
    if (Along == N && FixedBase[N] <= 0 && PartRange.Most[N] <= 0)
      Size = std::max(Size, 128);
    Size = roundUp(roundUp(Size, Steps[Along]), std::max(PartStep[Along], 1));
    return std::min(std::max(Size, FixedBase[Along]), All[Along]);
  };

  // An operand on the chip is there as a whole, and kernels do not count the
  // padding of the rows above their own.
  bool PadsRows = C.Format == matmul_tiling::CubeFormat::ND_ALIGN &&
                  C.Position == TPosition::GM &&
                  All[N] * bitsOf(C.Type) % 256 != 0;
  int64_t MostDown = A.Position == TPosition::GM && !PadsRows ? Cores : 1,
          MostAcross = B.Position == TPosition::GM ? Cores : 1;
  std::tuple<int64_t, bool, int64_t, int64_t> Best{INT64_MAX, false, 0, 0};
  for (int64_t Down = 1; Down <= MostDown; ++Down)
    for (int64_t Across = 1; Across <= MostAcross && Down * Across <= Cores;
         ++Across)
      for (int64_t Deep = 1;
           Deep <= (SplitsDepth ? Cores / (Down * Across) : 1); ++Deep) {
        Sizes Tried{SizeFor(M, Down), SizeFor(N, Across), SizeFor(K, Deep)};
        if (std::any_of(Tried.begin(), Tried.end(), [&](const int32_t &Size) {
              int32_t Most = PartRange.Most[&Size - Tried.data()];
              return Most > 0 && Size > Most;
            }))
          continue;
        int64_t Penalty = 1;
        for (Axis Along : {M, N, K})
          Penalty *= All[Along] % Tried[Along] == 0 ? 1 : 4;
        std::tuple Cost{Penalty * Tried[M] * Tried[N] * Tried[K],
                        FixedBase[N] > 0 && Tried[N] > FixedBase[N],
                        int64_t{Tried[M]} + Tried[N], int64_t{Tried[M]}};
        int64_t Used =
            divideCeil(All[M], Tried[M]) * divideCeil(All[N], Tried[N]);
        if (Cost < Best && (Used <= Cores || (Down == 1 && Across == 1))) {
          Best = Cost;
          Part = Tried;
        }
      }
  return std::get<0>(Best) != INT64_MAX ||
         refuse("the cores are too few for parts within SetSingleRange");
}

static bool hasFixpipe(platform_ascendc::SocVersion Series) {
  static constexpr std::pair<platform_ascendc::SocVersion, uint32_t> Archs[] = {
#define ASC_PRODUCT(Name, Arch, Version, ...)                                  \
  {platform_ascendc::SocVersion::Version, Arch},
#include "asc/Basic/Products.inc"
  };
  return std::none_of(std::begin(Archs), std::end(Archs), [&](auto Each) {
    return Each.first == Series && !asc::findChip(Each.second)->HasFixpipe;
  });
}

int64_t MatmulApiTilingBase::passingBytes(const Sizes &Base) const {
  if (hasFixpipe(Memories.socVersion))
    return 0;
  auto BytesOf = [](bool Passes, const Operand &Of, int64_t Rows,
                    int64_t Columns) {
    return Passes ? Rows * Columns * bitsOf(Of.Type) / 8 : 0;
  };
  constexpr auto ByRows = matmul_tiling::CubeFormat::ND;
  return std::max({BytesOf(A.Format == ByRows, A, Base[M], Base[K]),
                   BytesOf(B.Format == ByRows, B, Base[K], Base[N]),
                   BytesOf(C.Format == ByRows || C.Position == TPosition::GM, C,
                           Base[M], Base[N]),
                   BytesOf(HasBias && Bias.Position != TPosition::VECCALC, Bias,
                           1, Base[N])});
}

/// Starts from the tile that the vendor recommends, and halves those that are
/// not fixed until the buffers fit.
bool MatmulApiTilingBase::chooseBase(const Sizes &Part) {
  int64_t Bits = bitsOf(A.Type), PerBlock = C0_BYTE_SIZE * BITS_PER_BYTE / Bits;
  int32_t Wide = std::max<int64_t>(C0_SIZE, PerBlock);
  const Sizes Steps{A.IsTransposed ? Wide : C0_SIZE,
                    B.IsTransposed ? C0_SIZE : Wide,
                    IsScaled || IsSparse ? 64 : Wide};
  const Sizes Recommended{128, 256, static_cast<int32_t>(2048 / Bits)};
  Sizes Base, Least;
  for (Axis Along : {M, N, K}) {
    if (FixedBase[Along] > 0 && Along != K && FixedBase[Along] % C0_SIZE != 0)
      return refuse("SetFixSplit needs multiples of 16");
    Least[Along] =
        FixedBase[Along] > 0
            ? FixedBase[Along]
            : roundUp(std::max(BaseRange.Least[Along], 1), Steps[Along]);
    Base[Along] =
        std::min(Recommended[Along], roundUp(Part[Along], Steps[Along]));
    // A somewhat smaller tile is better if it leaves none at the edge.
    for (int32_t Size = Base[Along];
         Along != K && 2 * Size > Recommended[Along]; Size -= Steps[Along])
      if (Part[Along] % Size == 0) {
        Base[Along] = Size;
        break;
      }
    if (BaseRange.Most[Along] > 0)
      Base[Along] = std::min(Base[Along], BaseRange.Most[Along] / Steps[Along] *
                                              Steps[Along]);
    Base[Along] = FixedBase[Along] > 0 ? FixedBase[Along]
                                       : std::max(Base[Along], Least[Along]);
  }

  auto Room = [&](unsigned Index, uint64_t Whole) {
    return Budget[Index] >= 0 ? std::min<int64_t>(Budget[Index], int64_t(Whole))
                              : int64_t(Whole);
  };
  bool EndsInUB =
      C.Position >= TPosition::VECIN && C.Position <= TPosition::VECCALC;
  for (;;) {
    int64_t OfA = int64_t{Base[M]} * Base[K] * Bits / 8,
            OfB = int64_t{Base[N]} * Base[K] * Bits / (IsSparse ? 16 : 8),
            Area = int64_t{Base[M]} * Base[N];
    // A bias and a scale for each column wait in L1 too, as do MX scales.
    int64_t InL1 = Room(0, Memories.l1Size) - (Base[N] * int64_t{12}),
            Staged = (OfA + OfB) * (IsScaled ? 17 : 16) / 16;
    int64_t Passing = passingBytes(Base);
    // Two tiles should pass through UB, and leave the API its scratch there.
    bool CanPass = Passing == 0 ||
                   2 * Passing <= Room(2, Memories.ubSize - ScratchBytes) ||
                   (Base[M] == Least[M] && Base[N] == Least[N]);
    bool SumsFit =
        Area * 4 <= Room(1, Memories.l0CSize) && CanPass &&
        (!EndsInUB || Area * bitsOf(C.Type) / 8 <= Room(2, Memories.ubSize));
    bool FactorsFit = OfA <= int64_t(Memories.l0ASize) &&
                      OfB <= int64_t(Memories.l0BSize) && Staged <= InL1;
    bool HasPairs = 2 * OfA <= int64_t(Memories.l0ASize) &&
                    2 * OfB <= int64_t(Memories.l0BSize) && 2 * Staged <= InL1;
    if (SumsFit && FactorsFit && (HasPairs || Base[K] == Least[K])) {
      Found.baseM = Base[M];
      Found.baseN = Base[N];
      Found.baseK = Base[K];
      Found.dbL0A = Found.dbL0B = Found.depthA1 = Found.depthB1 =
          HasPairs ? 2 : 1;
      Found.dbL0C = Found.stepM = Found.stepN = Found.stepKa = Found.stepKb = 1;
      Found.shareL1Size = static_cast<int32_t>(Found.depthA1 * Staged);
      Found.transLength = static_cast<int32_t>(Passing);
      Found.shareL0CSize = static_cast<int32_t>(Area * 4);
      return true;
    }
    Axis Halved =
        SumsFit && Base[K] > Least[K]                                       ? K
        : Base[N] > Least[N] && (Base[N] >= Base[M] || Base[M] == Least[M]) ? N
                                                                            : M;
    if (Base[Halved] == Least[Halved])
      return refuse("no tile that SetFixSplit and SetSplitRange allow fits "
                    "into the buffers");
    Base[Halved] = std::max(Least[Halved],
                            Base[Halved] / 2 / Steps[Halved] * Steps[Halved]);
  }
}

int64_t MatmulApiTilingBase::GetTiling(AscendC::tiling::TCubeTiling &Tiling) {
  // Either shape stands in for the other.
  Sizes All;
  for (Axis Along : {M, N, K})
    All[Along] = Shape[Along] > 0 ? Shape[Along] : Whole[Along];
  Sizes Part;
  Found = {};
  if (*std::min_element(All.begin(), All.end()) <= 0 || Cores <= 0) {
    refuse("SetShape and SetDim need positive numbers");
    return -1;
  }
  if (!choosePart(All, Part) || !chooseBase(Part))
    return -1;

  auto OrAll = [&](unsigned Index, Axis Along) {
    return Whole[Index] > 0 ? Whole[Index] : All[Along];
  };
  Found.M = OrAll(0, M);
  Found.N = OrAll(1, N);
  Found.Ka = OrAll(2, K);
  Found.Kb = OrAll(3, K);
  Found.singleCoreM = Part[M];
  Found.singleCoreN = Part[N];
  Found.singleCoreK = Part[K];
  Found.usedCoreNum = static_cast<int32_t>(std::min<int64_t>(
      Cores, divideCeil(All[M], Part[M]) * divideCeil(All[N], Part[N]) *
                 divideCeil(All[K], Part[K])));
  Found.isBias = HasBias;
  Found.iterateOrder = Traverse == MatrixTraverse::FIRSTN;
  Found.batchM = Found.batchN = Found.singleBatchM = Found.singleBatchN = 1;
  // Each layout's five fields are adjacent, and so are the three layouts.
  std::memcpy(reinterpret_cast<char *>(&Found) +
                  offsetof(TCubeTiling, ALayoutInfoB),
              Layouts, sizeof(Layouts));
  Found.BatchNum = Batch;
  // One for each of the four factors by which more scales could be loaded.
  Found.mxTypePara = IsScaled ? 0x01010101 : 0;
  Tiling = Found;
  return 0;
}

int32_t MultiCoreMatmulTiling::GetSingleShape(int32_t &Rows, int32_t &Columns,
                                              int32_t &Depth) const {
  Rows = Found.singleCoreM;
  Columns = Found.singleCoreN;
  Depth = Found.singleCoreK;
  return Found.usedCoreNum != 0 ? 0 : -1;
}

int32_t MultiCoreMatmulTiling::GetCoreNum(int32_t &Used, int32_t &Down,
                                          int32_t &Across) const {
  if (Found.usedCoreNum == 0)
    return -1;
  Used = Found.usedCoreNum;
  Down = static_cast<int32_t>(
      divideCeil(Shape[M] > 0 ? Shape[M] : Found.M, Found.singleCoreM));
  Across = static_cast<int32_t>(
      divideCeil(Shape[N] > 0 ? Shape[N] : Found.N, Found.singleCoreN));
  return 0;
}
