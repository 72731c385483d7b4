//===- kernel_tensor.h - Views of on-chip memory and of GM ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Tensor.td describes the members that are marked with a record.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_TENSOR_H
#define ASC_HEADERS_BASIC_API_KERNEL_TENSOR_H

#include "basic_api/kernel_base_types.h"
#include "basic_api/kernel_shape_info.h"
#include "basic_api/kernel_tensor_intf.h"

namespace AscendC {
template <typename T> class LocalTensor;
template <typename T> class GlobalTensor;

/// Names a buffer of a queue or of a TBufPool.
using TBufHandle = uint8_t *;

/// Where a LocalTensor is. Kernels that lay out their memory themselves fill it
/// in.
struct TBuffAddr {
  uint32_t dataLen = 0, bufferAddr = 0;
  TBufHandle bufferHandle = nullptr;
  /// A TPosition.
  uint8_t logicPos = 0;
  asc::emu::Buffer __whole = {};
};
} // namespace AscendC

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// A tensor of a packed type counts its 4-bit numbers, the low one first.
template <typename T>
inline constexpr unsigned ElementsPerByte =
    1 + (std::is_same_v<T, int4b_t> || std::is_same_v<T, fp4x2_e2m1_t> ||
         std::is_same_v<T, fp4x2_e1m2_t>);

template <typename T> constexpr uint64_t bytesOf(uint64_t Elements) {
  return Elements * sizeof(T) / ElementsPerByte<T>;
}

template <typename T> constexpr uint64_t elementsIn(uint64_t Bytes) {
  return Bytes * ElementsPerByte<T> / sizeof(T);
}

/// The element type of a tensor of \p T, which may be a TensorTrait.
template <typename T> struct Primitive {
  using Type = T;
};

inline AscendC::TBufHandle handleOf(const Buffer &Whole) {
  return reinterpret_cast<AscendC::TBufHandle>(uintptr_t{Whole.Handle});
}

/// What a LocalTensor is, whatever its elements.
struct LocalView {
  /// Where accesses must end, or 0. SetSize may move it beyond the buffer. A
  /// tensor at a chosen address may outgrow its size, but not into another.
  uint32_t bufferEnd() const {
    if (Whole.End == 0 ||
        (Whole.Handle == Buffer::AtAddress && Whole.End == Whole.Begin))
      return 0;
    uint32_t End =
        Address + Bytes > Whole.End && Bytes != 0 ? Address + Bytes : Whole.End;
    End = (End + DataBlockBytes - 1) / DataBlockBytes * DataBlockBytes;
    return Whole.Handle == Buffer::AtAddress
               ? startOfNextBuffer(memoryOf(Position), End)
               : End;
  }

  /// SetSize may have made the tensor longer than its part.
  uint32_t sliceEnd() const {
    return Address + Bytes > SliceEnd ? 0 : SliceEnd;
  }

  AscendC::TPosition Position = AscendC::TPosition::MAX;
  uint32_t Address = 0, Bytes = 0;
  /// The buffer that it is part of, if it was given one.
  Buffer Whole = {};
  /// The end of the part that GetWithOffset has given it, or 0.
  uint32_t SliceEnd = 0;
};

/// A LocalView under the names of TBuffAddr's fields, which kernels assign.
struct LocalAddress {
  operator AscendC::TBuffAddr() const {
    return {dataLen, bufferAddr, handleOf(Whole), logicPos, Whole};
  }

  uint8_t logicPos;
  uint32_t bufferAddr, dataLen;
  Buffer Whole;
  uint32_t SliceEnd;
};
static_assert(offsetof(LocalAddress, logicPos) ==
                  offsetof(LocalView, Position) &&
              offsetof(LocalAddress, bufferAddr) ==
                  offsetof(LocalView, Address) &&
              offsetof(LocalAddress, dataLen) == offsetof(LocalView, Bytes));

constexpr LocalView viewOf(AscendC::TPosition Position, Buffer Whole) {
  return {Position, Whole.Begin, Whole.End - Whole.Begin, Whole};
}

template <typename T>
Ref<T> operand(const AscendC::LocalTensor<T> &Tensor, const char *Name) {
  const LocalView &View = Tensor.__view;
  Space Memory = memoryOf(View.Position);
  if (Memory == Space::Generic)
    fail(Fault::Uninitialized, "'%s' was never given any memory", Name);
  if (Checked && View.Whole.Handle == Buffer::OfStack)
    requireStillFree(View.Address, Name);
  return {{View.Address, Name, Memory, /*ViaTensor=*/true,
           Checked ? View.bufferEnd() : 0, Owner::Running, FloatTypeOf<T>, 0,
           Checked ? View.sliceEnd() : 0}};
}

/// The same for a multiply's result, if it \p MustBeThere, in \p Memory.
/// Shipped kernels that hold one product at a time never set its tensor on the
/// cube core, and count on the offset 0.
template <Space Memory, bool MustBeThere, typename T>
Ref<T> operandOrStart(const AscendC::LocalTensor<T> &Tensor, const char *Name) {
  if (!MustBeThere || memoryOf(Tensor.__view.Position) != Space::Generic)
    return operand(Tensor, Name);
  if (Checked)
    warn(Fault::Uninitialized,
         "'%s' was never given any memory; it counts as the start of %s here",
         Name, describe(Memory).Name);
  return refAt<T>(Tensor.__view.Address, Name, Memory, /*ViaTensor=*/true);
}

template <typename T>
Ref<T> operand(const AscendC::GlobalTensor<T> &Tensor, const char *Name) {
  return refAt<T>(Tensor.__address, Name, Space::Global, /*ViaTensor=*/true);
}

/// The element \p Index of \p Tensor, which scalar code must be able to reach.
template <typename T>
Operand element(const AscendC::LocalTensor<T> &Tensor, uint32_t Index) {
  Operand Start = operand(Tensor, "this");
  if (Start.Memory != Space::Unified)
    fail(Fault::ArgumentRange,
         "the tensor is in %s, which scalar code cannot reach",
         describe(Start.Memory).Name);
  Start = Start.advanced(bytesOf<T>(Index));
  if (Start.BufferEnd != 0 && Start.Address + sizeof(T) > Start.BufferEnd)
    report(
        Fault::OutOfBounds,
        "element %u is beyond the tensor's buffer, which ends at byte %u of UB",
        Index, Start.BufferEnd);
  return Start;
}

template <typename T>
Operand element(const AscendC::GlobalTensor<T> &Tensor, uint64_t Index) {
  return operand(Tensor, "this").advanced(bytesOf<T>(Index));
}

/// Whether \p Element is in UB while a cube core, which has none, is running.
inline bool isOutOfReach(const Operand &Element) {
  return Element.Memory == Space::Unified && !runsOn(CoreKind::Vector);
}

/// \p Element is the first byte of the element \p Index.
template <typename T>
T loadElement(const Operand &Element, uint64_t Index = 0) {
  std::remove_cv_t<T> Value{};
  if (isOutOfReach(Element))
    return Value;
  const char *From = read({Element, sizeof(T)});
  if constexpr (ElementsPerByte<T> == 2)
    return __builtin_bit_cast(T, uint8_t(*From >> Index % 2 * 4 & 0xF));
  __builtin_memcpy((void *)&Value, From, sizeof(T));
  return Value;
}

template <typename T>
void storeElement(const Operand &Element, uint64_t Index, T Value) {
  if (isOutOfReach(Element))
    return;
  char *To = write({Element, sizeof(T)});
  if constexpr (ElementsPerByte<T> == 2) {
    unsigned Shift = Index % 2 * 4, Bits = __builtin_bit_cast(uint8_t, Value);
    *To = static_cast<char>((*To & 0xF0 >> Shift) | (Bits & 0xF) << Shift);
  } else {
    __builtin_memcpy(To, &Value, sizeof(T));
  }
}

} // namespace asc::emu

__ASC_END_EMULATION

namespace AscendC {

template <typename T> using PrimT = typename asc::emu::Primitive<T>::Type;
using TTagType = int32_t;

/// A view of elements in an on-chip memory. A copy views the same elements.
template <typename T> class LocalTensor {
public:
  using PrimType = T;

  LocalTensor() = default;

  __ASC_INTRINSIC(LocalTensorAtAddress)
  __aicore__ LocalTensor(TPosition pos, uint32_t addr, uint32_t tileSize) {
    __ASC_ENTER(LocalTensorAtAddress);
    __view = asc::emu::viewOf(
        pos, asc::emu::placeTensor(asc::emu::memoryOf(pos), addr,
                                   asc::emu::bytesOf<T>(tileSize)));
  }

  __asc_api __callee__ explicit LocalTensor(const asc::emu::LocalView &View)
      : __view(View) {}

  /// Computes a formula such as `a + b` or `a < b` into this tensor.
  template <typename Formula, typename = typename Formula::IsFormula>
  __asc_api __aicore__ void operator=(const Formula &formula) {
    if (!asc::emu::runsOn(asc::CoreKind::Vector))
      return;
    asc::emu::issue("LocalTensor::operator=", asc::Pipe::Vector);
    // While checking, a wrong type is reported at the formula's operator.
#ifdef __ASC_LOWERED__
    formula.assignTo(*this);
#endif
  }

  __ASC_INTRINSIC(LocalTensorSubscript)
  __aicore__ LocalTensor operator[](uint32_t offset) const {
    LocalTensor Rest = *this;
    uint64_t Skipped = asc::emu::bytesOf<T>(offset);
    Rest.__view.Address += Skipped;
    Rest.__view.Bytes = Skipped < __view.Bytes ? __view.Bytes - Skipped : 0;
    return Rest;
  }

  __ASC_INTRINSIC(LocalTensorGetValue)
  __aicore__ T GetValue(uint32_t index) const {
    __ASC_ENTER(LocalTensorGetValue);
    return asc::emu::loadElement<T>(asc::emu::element(*this, index), index);
  }

  template <typename Value> __ASC_INTRINSIC(LocalTensorSetValue)
  __aicore__ void SetValue(uint32_t index, Value value) const {
    __ASC_ENTER(LocalTensorSetValue);
    asc::emu::storeElement(asc::emu::element(*this, index), index,
                           static_cast<T>(value));
  }

  __ASC_INTRINSIC(LocalTensorElement)
  __aicore__ __ubuf__ T &operator()(uint32_t offset) const {
    __ASC_ENTER(LocalTensorElement);
    return *(__ubuf__ T *)asc::emu::lend(asc::emu::element(*this, offset));
  }

  /// The same bytes as elements of another type.
  template <typename Other>
  __asc_api __callee__ LocalTensor<Other> ReinterpretCast() const {
    return LocalTensor<Other>(__view);
  }

  /// The offset of an element in its memory, in bytes.
  __asc_api __callee__ uint64_t GetPhyAddr(uint32_t offset = 0) const {
    return __view.Address + asc::emu::bytesOf<T>(offset);
  }

  /// The value of its TPosition.
  __asc_api __callee__ int32_t GetPosition() const {
    return static_cast<int32_t>(__view.Position);
  }

  /// The number of elements.
  __asc_api __callee__ uint32_t GetSize() const {
    return asc::emu::elementsIn<T>(__view.Bytes);
  }

  /// Changes the number of elements. It reserves no memory.
  __asc_api __callee__ void SetSize(uint32_t size) {
    __view.Bytes = asc::emu::bytesOf<T>(size);
  }

  /// The number of bytes.
  __asc_api __callee__ uint32_t GetLength() const { return __view.Bytes; }
  /// Changes the number of bytes. It reserves no memory.
  __asc_api __callee__ void SetBufferLen(uint32_t dataLen) {
    __view.Bytes = dataLen;
  }

  /// Views \p bufferSize elements at the byte \p bufferOffset of the memory
  /// that `address_.logicPos` names.
  __asc_api __aicore__ void InitBuffer(uint32_t bufferOffset,
                                       uint32_t bufferSize) {
    __view = {__view.Position, bufferOffset,
              uint32_t(asc::emu::bytesOf<T>(bufferSize))};
  }

  /// Views the memory that \p address describes.
  __asc_api __callee__ void SetAddr(const TBuffAddr &address) {
    __view = {TPosition(address.logicPos), address.bufferAddr, address.dataLen,
              address.__whole};
  }

  /// Names the buffer that the tensor is part of.
  __asc_api __aicore__ TBufHandle GetBufferHandle() const {
    return asc::emu::handleOf(__view.Whole);
  }

  /// Views what \p src has from its element \p offset on.
  template <typename Other>
  __asc_api __aicore__ void SetAddrWithOffset(LocalTensor<Other> &src,
                                              uint32_t offset) {
    __view = src[offset].__view;
  }

  /// A number of the kernel's own, which stays with a queue's buffer.
  __asc_api __aicore__ void SetUserTag(TTagType tag) {
    asc::emu::tagOf(__view.Whole) = tag;
  }
  /// What SetUserTag has given to the buffer.
  __asc_api __aicore__ TTagType GetUserTag() const {
    return asc::emu::tagOf(__view.Whole);
  }

  /// Gives the tensor a shape, which GetShapeInfo returns.
  __asc_api __callee__ void SetShapeInfo(const ShapeInfo &shapeInfo) {
    __shape = shapeInfo;
  }
  /// What SetShapeInfo has given to the tensor.
  __asc_api __callee__ ShapeInfo GetShapeInfo() const { return __shape; }

#ifdef ASCENDC_CPU_DEBUG
  __ASC_NOT_EMULATED("use DumpTensor") __aicore__ void Print(uint32_t len = 0);
  template <typename Name>
  __ASC_NOT_EMULATED("use DumpTensor")
  __aicore__ int32_t ToFile(const Name &fileName) const;
#endif

  union {
    asc::emu::LocalView __view{};
    asc::emu::LocalAddress address_;
  };
  ShapeInfo __shape;
};

enum class CacheMode : uint8_t {
  CACHE_MODE_DISABLE = 0,
  CACHE_MODE_NORMAL = 1,
  CACHE_MODE_LAST = 2,
  CACHE_MODE_PERSISTENT = 4,
};
enum class CacheRwMode : uint8_t { READ = 1, WRITE = 2, RW = 3 };

/// A view of elements in GM. A copy views the same elements.
template <typename T> class GlobalTensor {
public:
  using PrimType = T;

  /// Views \p buffer. \p bufferSize is what GetSize returns, and limits
  /// nothing.
  __asc_api __aicore__ void SetGlobalBuffer(__gm__ T *buffer,
                                            uint64_t bufferSize) {
    SetGlobalBuffer(buffer);
    bufferSize_ = bufferSize;
    bufferSize_d = true;
  }

  /// Views \p buffer. The tensor then has no size.
  __asc_api __aicore__ void SetGlobalBuffer(__gm__ T *buffer) {
    __address = (uint64_t)buffer;
    bufferSize_ = 0;
    bufferSize_d = false;
  }

  /// Moves the view on by \p offset elements.
  __asc_api __aicore__ void SetAddr(uint64_t offset) {
    __address += asc::emu::bytesOf<T>(offset);
  }

  /// The elements from \p offset on.
  __asc_api __aicore__ GlobalTensor operator[](uint64_t offset) const {
    return {{__address + asc::emu::bytesOf<T>(offset)},
            offset < bufferSize_ ? bufferSize_ - offset : 0,
            bufferSize_d,
            __shape};
  }

  __ASC_INTRINSIC(GlobalTensorGetValue)
  __aicore__ T GetValue(uint64_t offset) const {
    __ASC_ENTER(GlobalTensorGetValue);
    return asc::emu::loadElement<T>(asc::emu::element(*this, offset), offset);
  }

  __ASC_INTRINSIC(GlobalTensorSetValue)
  __aicore__ void SetValue(uint64_t offset, T value) const {
    __ASC_ENTER(GlobalTensorSetValue);
    asc::emu::storeElement(asc::emu::element(*this, offset), offset, value);
  }

  /// A reference to one element.
  __asc_api __aicore__ __gm__ T &operator()(uint64_t offset) const {
    asc::emu::issue("GlobalTensor::operator()", asc::Pipe::Scalar);
    return *(__gm__ T *)asc::emu::lend(asc::emu::element(*this, offset));
  }

  /// The same bytes as elements of another type.
  template <typename Other>
  __asc_api __aicore__ GlobalTensor<Other> ReinterpretCast() const {
    return {{__address},
            asc::emu::elementsIn<Other>(asc::emu::bytesOf<T>(bufferSize_)),
            bufferSize_d};
  }

  /// The address of the first element.
  __asc_api __callee__ const __gm__ T *GetPhyAddr() const {
    return GetPhyAddr(0);
  }
  /// The address of the element \p offset.
  __asc_api __callee__ __gm__ T *GetPhyAddr(uint64_t offset) const {
    return (__gm__ T *)(__address + asc::emu::bytesOf<T>(offset));
  }

  __ASC_INTRINSIC(GlobalTensorGetSize)
  __aicore__ uint64_t GetSize() const {
    __ASC_ENTER(GlobalTensorGetSize);
    if (asc::emu::Checked && !bufferSize_d)
      asc::emu::fail(asc::emu::Fault::Uninitialized,
                     "the tensor has no size, since SetGlobalBuffer was not "
                     "given one");
    return bufferSize_;
  }

  /// Gives the tensor a shape, which GetShapeInfo returns.
  __asc_api __callee__ void SetShapeInfo(const ShapeInfo &shapeInfo) {
    __shape = shapeInfo;
  }
  /// What SetShapeInfo has given to the tensor.
  __asc_api __callee__ ShapeInfo GetShapeInfo() const { return __shape; }

  /// A hint for the L2 cache, which cannot change a result.
  template <CacheRwMode rwMode = CacheRwMode::RW>
  __asc_api __aicore__ void SetL2CacheHint(CacheMode mode) {
    asc::emu::hintCache(__address, mode == CacheMode::CACHE_MODE_DISABLE,
                        rwMode != CacheRwMode::WRITE,
                        rwMode != CacheRwMode::READ);
  }

  union {
    uint64_t __address = 0;
    __gm__ T *address_;
  };
  uint64_t bufferSize_ = 0;
  bool bufferSize_d = false;
  ShapeInfo __shape = {};
};

/// Hands out consecutive tensors of one memory, to a kernel without a TPipe.
template <Hardware hard = Hardware::UB> class LocalMemAllocator {
  static constexpr TPosition Default = asc::emu::defaultPosition(hard);
  static constexpr asc::Space Memory = asc::emu::memoryOf(Default);
  static_assert(asc::isOnChip(Memory), "the memory must be on the chip");

public:
  __asc_api __aicore__ LocalMemAllocator()
      : Next(asc::emu::firstFreeByte(Memory)) {}

  /// The offset at which the next tensor will start.
  __asc_api __aicore__ uint32_t GetCurAddr() const { return Next; }

  template <TPosition pos, typename DataType> __ASC_INTRINSIC(AllocatorAlloc)
  __aicore__ LocalTensor<DataType> Alloc(uint32_t tileSize) {
    static_assert(asc::emu::memoryOf(pos) == Memory,
                  "the position must be in the allocator's memory: VECIN, "
                  "VECOUT or VECCALC for UB, A1, B1 or C1 for L1, A2 for L0A, "
                  "B2 for L0B, CO1 for L0C, C2 for BT, C2PIPE2GM for FB");
    __ASC_ENTER(AllocatorAlloc);
    asc::emu::usesMemory<Memory>();
    asc::emu::Buffer Placed = asc::emu::placeBuffer(
        Memory, Next, asc::emu::bytesOf<PrimT<DataType>>(tileSize));
    Next = Placed.End;
    return LocalTensor<DataType>(asc::emu::viewOf(pos, Placed));
  }

  template <typename DataType> __ASC_INTRINSIC(AllocatorAlloc)
  __aicore__ LocalTensor<DataType> Alloc(uint32_t tileSize) {
    return Alloc<Default, DataType>(tileSize);
  }

  template <TPosition pos, typename DataType, uint32_t tileSize>
  __ASC_INTRINSIC(AllocatorAlloc)
  __aicore__ LocalTensor<DataType> Alloc() {
    return Alloc<pos, DataType>(tileSize);
  }

  template <typename DataType, uint32_t tileSize>
  __ASC_INTRINSIC(AllocatorAlloc)
  __aicore__ LocalTensor<DataType> Alloc() {
    return Alloc<Default, DataType>(tileSize);
  }

  /// The same for a TensorTrait, which has the position and the type of layout.
  template <typename Trait> __ASC_INTRINSIC(AllocatorAlloc)
  __aicore__ LocalTensor<Trait>
  Alloc(const typename Trait::LiteLayoutType &layout = {}) {
    LocalTensor<Trait> Made = Alloc<Trait::tPos, Trait>(layout.GetSize());
    Made.SetTensorTrait(layout);
    return Made;
  }

private:
  uint32_t Next;
};

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_TENSOR_H
