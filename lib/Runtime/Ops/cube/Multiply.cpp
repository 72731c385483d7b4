//===- Multiply.cpp - The matrix multiplier -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Both matrices are widened to a type that the host computes with: A row by
// row, and B in strips of 16 columns, which is how L0C holds the result. Each
// sum takes its products in the order of their depth, on every host.
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/cube/Multiply.h"
#include "Core/Workload.h"
#include "Ops/cube/Tiles.h"
#include "Ops/cube/UnitFlags.h"
#include "Support/Cloned.h"
#include "asc/emu/ops/scalar/SystemVariables.h"

#include <array>
#include <cfloat>
#include <vector>

using namespace asc;
using namespace asc::runtime;
using emu::Fault;
using emu::Format;
using emu::FractalBytes;
using emu::FractalRows;
using emu::MatrixMode;
using emu::Operand;
using emu::ProductKind;

/// The columns of a strip.
static constexpr size_t StripWidth = 16;
static constexpr size_t ResultRowBytes = StripWidth * 4;

static bool isOn(MatrixMode Mode) {
  return (emu::control() >> static_cast<int>(Mode) & 1) != 0;
}

void emu::setMatrixMode(MatrixMode Mode, bool IsOn) {
  uint64_t Bit = uint64_t{1} << static_cast<int>(Mode);
  setControl(IsOn ? control() | Bit : control() & ~Bit);
}

//===----------------------------------------------------------------------===//
// The buffers beside L0A and L0B, which no pointer reaches
//===----------------------------------------------------------------------===//

/// A byte of scales serves 16 of a matrix, and a byte of places 4.
static constexpr size_t BytesPerScale = 16, BytesPerPlaces = 4;
static constexpr size_t Level0Bytes = size_t{64} * 1024;

namespace {
template <size_t Size> struct SideBuffer {
  /// Fresh scales are NaN.
  SideBuffer() { Bytes.fill(UINT8_MAX); }

  uint8_t *at(uint64_t Address, uint64_t Count, const char *Name) {
    if (Address > Size || Count > Size - Address)
      emu::fail(Fault::OutOfBounds,
                "uses %lu bytes from byte %ld of the %s, which holds %zu",
                Count, static_cast<int64_t>(Address), Name, Size);
    return Bytes.data() + Address;
  }

  std::array<uint8_t, Size> Bytes;
};

struct ScaleBuffers : State {
  SideBuffer<Level0Bytes / BytesPerScale> Left, Right;
};

struct PlaceBuffer : State {
  SideBuffer<Level0Bytes / BytesPerPlaces> Places;
};
} // namespace

static uint8_t *scalesAt(Space Memory, uint64_t Address, uint64_t Count) {
  auto &Buffers = Core::current().States.get<ScaleBuffers>();
  return Memory == Space::Level0A
             ? Buffers.Left.at(Address, Count, "scale buffer of L0A")
             : Buffers.Right.at(Address, Count, "scale buffer of L0B");
}

static uint8_t *placesOf(const Operand &Matrix, uint64_t Fractals) {
  return Core::current().States.get<PlaceBuffer>().Places.at(
      Matrix.Address / BytesPerPlaces, Fractals * FractalBytes / BytesPerPlaces,
      "index buffer of L0B");
}

void emu::loadScales(Space Memory, uint64_t Address, const Operand &Src,
                     const FractalRectangle &Shape) {
  if (Shape.Rows == 0 || Shape.Columns == 0)
    return;
  constexpr int64_t Unit = DataBlockBytes;
  uint64_t RowBytes = Shape.Columns * Unit;
  int64_t First = (Shape.FirstRow * Shape.SrcStride) + Shape.FirstColumn;
  const char *From =
      read({Src.advanced(First * Unit),
            RowBytes,
            {{static_cast<uint64_t>(Shape.Rows), Shape.SrcStride * Unit}}});
  uint8_t *To = scalesAt(
      Memory, Address, ((Shape.Rows - 1) * Shape.DstStride * Unit) + RowBytes);
  for (int64_t Row = 0; Row != Shape.Rows; ++Row)
    std::memcpy(To + (Row * Shape.DstStride * Unit),
                From + (Row * Shape.SrcStride * Unit), RowBytes);
}

void emu::loadSparse(const Operand &Dst, const Operand &Src,
                     const Operand &Places, int64_t First, uint64_t Count) {
  if (Count == 0)
    return;
  constexpr int64_t Unit = FractalBytes / BytesPerPlaces;
  copyFractals(Dst, Src, First, Count, 1, 0);
  const char *From = read({Places.advanced(First * Unit), Count * Unit});
  std::memcpy(placesOf(Dst, Count), From, Count * Unit);
}

//===----------------------------------------------------------------------===//
// The innermost loops
//===----------------------------------------------------------------------===//

namespace {
/// Sums += Left * Right, for one strip.
template <typename T> struct StripProduct {
  T *Sums;
  const T *Left, *Right;
  size_t Rows, Depth;
  /// The elements from one row of Left to the next.
  size_t Pitch;
};
} // namespace

/// Takes up to \p Most groups of \p Group rows, each in registers. Where
/// every product \p IsExact, fusing it with its sum changes nothing.
template <size_t Group, bool IsExact, typename T>
__attribute__((always_inline)) static void takeRows(StripProduct<T> &Work,
                                                    size_t Most = SIZE_MAX) {
  using Row = emu::Lanes<T, StripWidth>;
  for (; Work.Rows >= Group && Most != 0; Work.Rows -= Group, --Most) {
    Row Sums[Group];
    for (size_t Index = 0; Index != Group; ++Index) {
      std::memcpy(&Sums[Index], Work.Sums + (Index * StripWidth), sizeof(Row));
      __builtin_prefetch(Work.Sums + ((Group + Index) * StripWidth));
    }
#pragma unroll 4
    for (size_t Step = 0; Step != Work.Depth; ++Step) {
      __builtin_prefetch(Work.Left + (Group * (Work.Pitch + Step)));
      Row Right;
      std::memcpy(&Right, Work.Right + (Step * StripWidth), sizeof(Row));
#pragma unroll
      for (size_t Index = 0; Index != Group; ++Index) {
        T Left = Work.Left[(Index * Work.Pitch) + Step];
        if constexpr (IsExact) {
#pragma clang fp contract(on)
          Sums[Index] = (Left * Right) + Sums[Index];
        } else {
          Sums[Index] += Left * Right;
        }
      }
    }
    for (size_t Index = 0; Index != Group; ++Index)
      std::memcpy(Work.Sums + (Index * StripWidth), &Sums[Index], sizeof(Row));
    Work.Sums += Group * StripWidth;
    Work.Left += Group * Work.Pitch;
  }
}

#ifdef __x86_64__
/// With AVX-512, a row of the strip is one register. Returns what is left.
[[gnu::target("avx512f"),
  clang::min_vector_width(512)]] static StripProduct<float>
takeWideRows(StripProduct<float> Work) {
  takeRows<8, true>(Work);
  return Work;
}
#endif

CLONED static void accumulateExact(StripProduct<float> Work) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f"))
    Work = takeWideRows(Work);
#endif
  // Fewer than four rows at once leave the multipliers waiting.
  while (Work.Rows % 6 != 0 && Work.Rows >= 4)
    takeRows<4, true>(Work, 1);
  takeRows<6, true>(Work);
  takeRows<1, true>(Work);
}

CLONED static void accumulateFloats(StripProduct<float> Work) {
  takeRows<4, false>(Work);
  takeRows<1, false>(Work);
}

CLONED static void accumulateDoubles(StripProduct<double> Work) {
  takeRows<2, false>(Work);
  takeRows<1, false>(Work);
}

CLONED static void accumulateIntegers(StripProduct<int32_t> Work) {
  takeRows<4, false>(Work);
  takeRows<1, false>(Work);
}

/// Transposes the 16 rows that each fractal of B has. Elements of \p Bits bits
/// fill a row, and take \p Bytes bytes here.
CLONED static void transposeFractal(void *To, const void *From, unsigned Bits,
                                    unsigned Bytes) {
  if (Bits == 4 && Bytes == 8)
    transposeTile<uint64_t, 16, 1024>(To, From);
  else if (Bits == 4)
    transposeTile<uint32_t, 16, 1024>(To, From);
  else if (Bits == 8)
    transposeTile<uint8_t, 16, 512>(To, From);
  else if (Bits == 16)
    transposeTile<uint16_t, 16, 256>(To, From);
  else
    transposeTile<uint32_t, 16, 128>(To, From);
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

namespace {
/// A, or the transpose of B: rows whose elements run along the depth.
struct Factor {
  /// Reads the first \p Depth elements of every row in \p Grid.
  Factor(const Operand &Start, Format Of, FractalGrid Grid, size_t Depth,
         bool IsLine = false);
  Factor(const emu::StagedFactor &Given, FractalGrid Grid)
      : Of(Given.Type), Bits(emu::bitsOf(Of)), Grid(Grid), IsLine(false),
        Bytes(Given.Bytes) {}

  /// The elements in a row of whole fractals.
  size_t pitch() const { return Grid.Columns * DataBlockBytes * 8 / Bits; }

  Format Of;
  unsigned Bits;
  FractalGrid Grid;
  /// It is a single row, whose elements are adjacent.
  bool IsLine;
  const char *Bytes;
  /// If set, two for each of 16 rows and 64 elements, in the ZZ layout.
  const uint8_t *Scales = nullptr;
};

/// One multiplication, computed with elements of type \p T.
template <typename T> class Multiplication {
public:
  Multiplication(const Factor &A, const Factor &B, size_t Rows, size_t Depth)
      : A(A), B(B), Rows(Rows), Depth(Depth) {}

  /// Adds the product to the strips at \p Result, \p Stride bytes apart.
  void addTo(char *Result, size_t Stride, const uint8_t *Places);

private:
  void widen(T *To, const char *From, size_t Count, Format Of) const;
  void widenLeft(T *To, char *Staged) const;
  void widenStrip(T *To, char *Staged, int64_t Strip) const;
  void addStrip(char *Result, const T *Left, const T *Right, T *Sums) const;

  const Factor &A, &B;
  const size_t Rows, Depth;
};
} // namespace

Factor::Factor(const Operand &Start, Format Of, FractalGrid Grid, size_t Depth,
               bool IsLine)
    : Of(Of), Bits(emu::bitsOf(Of)), Grid(Grid), IsLine(IsLine) {
  uint64_t RowBytes = divideCeil(Depth * Bits, 8);
  if (IsLine) {
    Bytes = emu::read({Start, RowBytes});
    return;
  }
  FractalGrid Whole = Grid;
  Whole.Columns = static_cast<int64_t>(RowBytes / DataBlockBytes);
  Bytes = emu::read(Whole.at(Start));
  if (uint64_t Rest = RowBytes % DataBlockBytes)
    emu::read({Start.advanced(Grid.offsetOf(0, Whole.Columns)),
               Rest,
               {{FractalRows, DataBlockBytes},
                {static_cast<uint64_t>(Grid.Rows), Grid.offsetOf(1, 0)}}});
}

static void roundToHF32(float *Values, size_t Count) {
  unsigned Dropped = FLT_MANT_DIG - 1 - runningChip().HF32MantissaBits;
  uint32_t Lost = (1U << Dropped) - 1;
  uint32_t TiesToEven = !isOn(MatrixMode::HF32TiesTowardZero);
  for (float *Value = Values; Value != Values + Count; ++Value) {
    auto Bits = __builtin_bit_cast(uint32_t, *Value);
    Bits += (Lost / 2) + (Bits >> Dropped & TiesToEven);
    if (!__builtin_isnan(*Value))
      *Value = __builtin_bit_cast(float, Bits & ~Lost);
  }
}

template <typename T>
void Multiplication<T>::widen(T *To, const char *From, size_t Count,
                              Format Of) const {
  if (Of != emu::FormatOf<T>)
    return emu::convertArray(To, From, Count, {emu::FormatOf<T>, Of});
  std::memcpy(To, From, Count * sizeof(T));
  if constexpr (std::is_same_v<T, float>)
    if (isOn(MatrixMode::HF32))
      roundToHF32(To, Count);
}

/// The scales of \p Row for the \p Group th 32 elements along the depth.
template <typename T>
static T scaleOf(const Factor &Matrix, size_t Depth, size_t Row, size_t Group) {
  uint8_t Code = Matrix.Scales[(Row / FractalRows * Depth / 2) +
                               (Group / 2 * DataBlockBytes) +
                               (Row % FractalRows * 2) + (Group % 2)];
  return emu::convert<float>(__builtin_bit_cast(float8_e8m0_t, Code));
}

static constexpr size_t ScaledTogether = 32;

template <typename T>
void Multiplication<T>::widenLeft(T *To, char *Staged) const {
  if (A.IsLine) {
    std::memcpy(Staged, A.Bytes, divideCeil(Depth * A.Bits, 8));
  } else {
    char *Next = Staged;
    for (int64_t Row = 0; Row != A.Grid.Rows * FractalRows; ++Row)
      for (int64_t Column = 0; Column != A.Grid.Columns;
           ++Column, Next += DataBlockBytes)
        std::memcpy(Next,
                    A.Bytes + A.Grid.offsetOf(Row / FractalRows, Column) +
                        (Row % FractalRows * DataBlockBytes),
                    DataBlockBytes);
  }
  widen(To, Staged, Rows * A.pitch(), A.Of);

  for (size_t Row = 0; A.Scales && Row != Rows; ++Row) {
    for (size_t Group = 0; Group != Depth / ScaledTogether; ++Group) {
      // The scales of a line are adjacent too.
      T Scale = A.IsLine ? emu::convert<float>(__builtin_bit_cast(
                               float8_e8m0_t, A.Scales[Group]))
                         : scaleOf<T>(A, Depth, Row, Group);
      T *Values = To + (Row * A.pitch()) + (Group * ScaledTogether);
      for (size_t Index = 0; Index != ScaledTogether; ++Index)
        Values[Index] *= Scale;
    }
  }
}

template <typename T>
void Multiplication<T>::widenStrip(T *To, char *Staged, int64_t Strip) const {
  size_t PerFractal = FractalBytes * 8 / B.Bits;
  for (int64_t Column = 0; Column != B.Grid.Columns; ++Column) {
    const char *Fractal = B.Bytes + B.Grid.offsetOf(Strip, Column);
    if (B.Bits == 4) {
      widen(reinterpret_cast<T *>(Staged), Fractal, PerFractal, B.Of);
      transposeFractal(To + (Column * PerFractal), Staged, B.Bits, sizeof(T));
    } else {
      transposeFractal(Staged + (Column * FractalBytes), Fractal, B.Bits, 0);
    }
  }
  if (B.Bits != 4)
    widen(To, Staged, B.Grid.Columns * PerFractal, B.Of);

  for (size_t Group = 0; B.Scales && Group != Depth / ScaledTogether; ++Group) {
    T Scales[StripWidth];
    for (size_t Index = 0; Index != StripWidth; ++Index)
      Scales[Index] = scaleOf<T>(B, Depth, (Strip * StripWidth) + Index, Group);
    for (size_t Step = 0; Step != ScaledTogether; ++Step)
      for (T Scale : Scales)
        *To++ *= Scale;
  }
}

/// Moves each pair of rows in \p Strip to its places among four. Two bits give
/// the place of the first, and two more that of the second, less one.
static void spreadStrip(int32_t *Strip, const FractalGrid &Grid, int64_t Index,
                        const uint8_t *Places) {
  constexpr size_t PairsPerFractal = DataBlockBytes / 2;
  for (size_t Pair = Grid.Columns * PairsPerFractal; Pair-- != 0;) {
    int32_t Spread[4][StripWidth] = {};
    int64_t Fractal =
        Grid.offsetOf(Index, static_cast<int64_t>(Pair / PairsPerFractal));
    for (size_t Column = 0; Column != StripWidth; ++Column) {
      size_t Byte =
          Fractal + (Column * DataBlockBytes) + (Pair % PairsPerFractal * 2);
      unsigned Code = Places[Byte / BytesPerPlaces] >> (Pair % 2 * 4);
      const int32_t *Kept = Strip + (Pair * 2 * StripWidth) + Column;
      Spread[Code & 3][Column] += Kept[0];
      Spread[((Code >> 2) + 1) & 3][Column] += Kept[StripWidth];
    }
    std::memcpy(Strip + (Pair * 4 * StripWidth), Spread, sizeof(Spread));
  }
}

template <typename T>
void Multiplication<T>::addStrip(char *Result, const T *Left, const T *Right,
                                 T *Sums) const {
  StripProduct<T> Work{Sums, Left, Right, Rows, Depth, A.pitch()};
  size_t Count = Rows * StripWidth;
  if constexpr (std::is_same_v<T, float>) {
    Work.Sums = reinterpret_cast<float *>(Result);
    // The products of the others can leave the range or the precision.
    if (A.Of == Format::Float || A.Of == Format::BFloat16)
      accumulateFloats(Work);
    else
      accumulateExact(Work);
  } else if constexpr (std::is_same_v<T, double>) {
    auto *Floats = reinterpret_cast<float *>(Result);
    std::copy_n(Floats, Count, Sums);
    accumulateDoubles(Work);
    std::copy_n(Sums, Count, Floats);
  } else {
    auto *Integers = reinterpret_cast<int32_t *>(Result);
    std::fill_n(Sums, Count, 0);
    accumulateIntegers(Work);
    for (size_t Index = 0; Index != Count; ++Index)
      Integers[Index] =
          __builtin_elementwise_add_sat(Integers[Index], Sums[Index]);
  }
}

template <typename T>
void Multiplication<T>::addTo(char *Result, size_t Stride,
                              const uint8_t *Places) {
  struct alignas(64) Line {
    T Elements[StripWidth];
  };
  static thread_local std::vector<Line> Scratch;
  size_t LeftLines = divideCeil(Rows * A.pitch(), StripWidth);
  size_t RightLines = B.pitch() * (Places ? 2 : 1);
  size_t Needed = (2 * (LeftLines + RightLines)) + Rows;
  if (Scratch.size() < Needed)
    Scratch.resize(Needed);
  T *Left = Scratch[0].Elements;
  T *Right = Scratch[LeftLines].Elements;
  T *Sums = Scratch[LeftLines + RightLines].Elements;
  auto *Staged = reinterpret_cast<char *>(Sums + (Rows * StripWidth));

  widenLeft(Left, Staged);
  for (int64_t Strip = 0; Strip != B.Grid.Rows; ++Strip) {
    widenStrip(Right, Staged, Strip);
    if constexpr (std::is_same_v<T, int32_t>)
      if (Places)
        spreadStrip(Right, B.Grid, Strip, Places);
    addStrip(Result + (Strip * Stride), Left, Right, Sums);
  }
}

//===----------------------------------------------------------------------===//
// The instruction
//===----------------------------------------------------------------------===//

static size_t countScales(const Factor &Matrix, size_t Depth) {
  return (Matrix.IsLine ? 1 : Matrix.Grid.Rows * FractalRows) * Depth /
         ScaledTogether;
}

/// Whether the scales of \p Matrix, if any, are so near to 1 that the product
/// of two scaled elements is exact as a float.
static bool fitsFloats(const Factor &Matrix, size_t Depth) {
  return !Matrix.Scales ||
         std::all_of(Matrix.Scales, Matrix.Scales + countScales(Matrix, Depth),
                     [](int Code) {
                       return std::abs(Code - 127) <= 40 || Code == UINT8_MAX;
                     });
}

/// Declares the result, and gives it its initial values.
static char *startResult(const emu::Footprint &Result, const Operand &Bias,
                         const emu::Product &Shape) {
  int64_t Fractals = divideCeil<int64_t>(Shape.Rows, FractalRows) *
                     divideCeil<int64_t>(Shape.Columns, StripWidth);
  uint8_t Traits = (Shape.UnitFlag >= 2 ? abi::UsesUnitFlag : 0) |
                   (Fractals >= 10 ? abi::IsOrderedInPipe : 0);
  if (!Shape.StartsFromZero && !Shape.StartsFromBias) {
    emu::accessAs(Traits, Result, emu::Access::Read);
    return emu::accessAs(Traits, Result, emu::Access::Write);
  }

  uint64_t BiasBytes = Shape.StartsFromZero ? 0 : Shape.Columns * 4;
  const char *Biases = BiasBytes != 0 ? emu::read({Bias, BiasBytes}) : nullptr;
  char *To = emu::accessAs(Traits, Result, emu::Access::Write);
  auto [Strips, Stride] = Result.Dimensions[0];
  for (uint64_t Strip = 0; Strip != Strips; ++Strip) {
    char Row[ResultRowBytes] = {};
    if (uint64_t Skipped = Strip * ResultRowBytes; Biases)
      std::memcpy(Row, Biases + Skipped,
                  std::min(ResultRowBytes, BiasBytes - Skipped));
    for (uint64_t At = 0; At != Result.PieceBytes; At += ResultRowBytes)
      std::memcpy(To + (Strip * Stride) + At, Row, ResultRowBytes);
  }
  return To;
}

static void saturateSums(char *To, const emu::Footprint &Result) {
  forEachPiece(Result, Result, [&](int64_t Offset, int64_t) {
    auto *First = reinterpret_cast<float *>(To + Offset);
    for (float *Sum = First; Sum != First + (Result.PieceBytes / 4); ++Sum)
      *Sum = __builtin_isnan(*Sum) ? 0 : std::clamp(*Sum, -FLT_MAX, FLT_MAX);
  });
}

/// Adds the product to the strips at \p To, which have the shape of \p Result.
static void addProduct(char *To, const emu::Footprint &Result, const Factor &A,
                       const Factor &B, size_t Depth, const uint8_t *Places) {
  size_t Rows = Result.PieceBytes / ResultRowBytes,
         Stride = Result.Dimensions[0].Stride;
  if (isInteger(A.Of))
    return Multiplication<int32_t>(A, B, Rows, Depth).addTo(To, Stride, Places);
  if (fitsFloats(A, Depth) && fitsFloats(B, Depth))
    Multiplication<float>(A, B, Rows, Depth).addTo(To, Stride, nullptr);
  else
    Multiplication<double>(A, B, Rows, Depth).addTo(To, Stride, nullptr);
  if (emu::globalSaturation(Format::Half) != emu::Saturation::Off)
    saturateSums(To, Result);
}

/// Multiplies into a C of halves, whose floats would lie as \p Wide says.
static void multiplyToHalves(const emu::Footprint &Wide, const Factor &A,
                             const Factor &B, const emu::Product &Shape) {
  auto [Strips, Stride] = Wide.Dimensions[0];
  emu::Footprint Narrow{
      Wide.Start, Wide.PieceBytes / 2, {{Strips, Stride / 2}}};
  size_t Count = Wide.PieceBytes / sizeof(float);
  std::vector<float> Sums(Strips * Stride / sizeof(float));
  auto SumsAt = [&](int64_t Offset) { return &Sums[Offset / sizeof(float)]; };
  if (!Shape.StartsFromZero) {
    const char *From = emu::read(Narrow);
    forEachPiece(Wide, Narrow, [&](int64_t OfFloats, int64_t OfHalves) {
      emu::convertArray(SumsAt(OfFloats), From + OfHalves, Count,
                        {Format::Float, Format::Half});
    });
  }
  addProduct(reinterpret_cast<char *>(Sums.data()), Wide, A, B, Shape.Depth,
             nullptr);
  char *To = emu::write(Narrow);
  forEachPiece(Wide, Narrow, [&](int64_t OfFloats, int64_t OfHalves) {
    emu::convertArray(To + OfHalves, SumsAt(OfFloats), Count,
                      {Format::Half, Format::Float, emu::Rounding::NearestEven,
                       emu::globalSaturation(Format::Half)});
  });
}

void emu::multiply(const Operand &C, const Operand &A, const Operand &B,
                   const Operand &Bias, const Product &Shape, ProductKind Kind,
                   Format Left, Format Right) {
  if (Shape.Rows == 0 || Shape.Depth == 0 || Shape.Columns == 0)
    return;
  if (Kind == ProductKind::Scaled && Shape.Depth % 64 != 0)
    fail(Fault::ArgumentRange,
         "K is %u; with scales it must be a multiple of 64", Shape.Depth);
  if (Kind == ProductKind::Plain && Left == Format::E4M3 && Right == Left &&
      isOn(MatrixMode::HiFloat8))
    Left = Right = Format::HiFloat8;

  bool IsSparse = Kind == ProductKind::Sparse;
  showWork([&] {
    return ProductWork{Shape.Rows, Shape.Depth / (IsSparse ? 2U : 1U),
                       Shape.Columns, bitsOf(Left), isOn(MatrixMode::HF32)};
  });
  bool IsLine = Shape.Rows == 1 && !Shape.DisablesVectorMode && !IsSparse;
  int64_t Width = DataBlockBytes * 8 / bitsOf(Left);
  int64_t Down = divideCeil<int64_t>(Shape.Rows, FractalRows);
  int64_t Deep = divideCeil<int64_t>(Shape.Depth, Width);
  int64_t Strips = divideCeil<int64_t>(Shape.Columns, StripWidth);

  FractalGrid LeftGrid{Down, Deep, 1, Down};
  if (runningChip().StoresLeftMatrixByRow) {
    bool IsPaired = IsSparse || (Shape.AlignsDepth && Left == Format::Float);
    LeftGrid = {Down, Deep, Deep + (IsPaired ? Deep % 2 : 0), 1};
  }
  Factor First(A, Left, LeftGrid, Shape.Depth, IsLine);
  int64_t Stored =
      IsSparse ? divideCeil<int64_t>(Shape.Depth, 4) * 2 : Shape.Depth;
  Factor Second(B, Right, {Strips, divideCeil(Stored, Width), 1, Strips},
                Stored);

  size_t Rows = IsLine ? 1 : Down * FractalRows;
  int64_t Stride = Down * FractalRows * static_cast<int64_t>(ResultRowBytes);
  Footprint Result{
      C, Rows * ResultRowBytes, {{static_cast<uint64_t>(Strips), Stride}}};
  if (Shape.SumsHalves)
    return multiplyToHalves(Result, First, Second, Shape);
  char *To = startResult(Result, Bias, Shape);
  // The flags are those of whole fractals.
  Result.PieceBytes = Stride;
  runtime::writeWithUnitFlag(Result, Shape.UnitFlag);

  if (Kind == ProductKind::Scaled) {
    First.Scales = scalesAt(A.Memory, A.Address / BytesPerScale,
                            countScales(First, Shape.Depth));
    Second.Scales = scalesAt(B.Memory, B.Address / BytesPerScale,
                             countScales(Second, Shape.Depth));
  }
  addProduct(To, Result, First, Second, Shape.Depth,
             IsSparse ? placesOf(B, Strips * Second.Grid.Columns) : nullptr);
}

void emu::multiplyStaged(char *Sums, const StagedFactor &A,
                         const StagedFactor &B, int64_t Rows, int64_t Depth,
                         int64_t Columns, ProductKind Kind) {
  bool IsSparse = Kind == ProductKind::Sparse;
  int64_t Width = DataBlockBytes * 8 / bitsOf(A.Type);
  int64_t Down = divideCeil(Rows, FractalRows),
          Strips = divideCeil<int64_t>(Columns, StripWidth);
  Factor First(A, {Down, divideCeil(Depth, Width), 1, Down});
  Factor Second(
      B, {Strips, divideCeil(Depth, IsSparse ? 2 * Width : Width), 1, Strips});
  if (Kind == ProductKind::Scaled) {
    First.Scales = A.Beside;
    Second.Scales = B.Beside;
  }
  int64_t Stride = Down * FractalRows * static_cast<int64_t>(ResultRowBytes);
  addProduct(Sums,
             {{},
              static_cast<uint64_t>(Stride),
              {{static_cast<uint64_t>(Strips), Stride}}},
             First, Second, Depth, IsSparse ? B.Beside : nullptr);
}
