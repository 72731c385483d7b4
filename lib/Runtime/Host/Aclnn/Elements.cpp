//===- Elements.cpp - Where a tensor's elements are, and their numbers ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/Aclnn/Arguments.h"
#include "Host/Operator/Operator.h"
#include "Host/Process.h"
#include "aclnn/opdev/bfloat16.h"
#include "asc/emu/core/Types.h"

#include <cstring>

using namespace asc;
using namespace asc::runtime;

std::vector<int64_t> host::denseStrides(const std::vector<int64_t> &Shape) {
  std::vector<int64_t> Strides(Shape.size(), 1);
  for (size_t Axis = Shape.size(); Axis > 1; --Axis)
    Strides[Axis - 2] = Strides[Axis - 1] * Shape[Axis - 1];
  return Strides;
}

/// Calls \p Use with a zero of the C++ type that \p Type stands for.
template <typename Action> static auto withType(ge::DataType Type, Action Use) {
  switch (Type) {
  case ge::DT_BOOL:
    return Use(bool{});
  case ge::DT_INT8:
    return Use(int8_t{});
  case ge::DT_UINT8:
    return Use(uint8_t{});
  case ge::DT_INT16:
    return Use(int16_t{});
  case ge::DT_UINT16:
    return Use(uint16_t{});
  case ge::DT_INT32:
    return Use(int32_t{});
  case ge::DT_UINT32:
    return Use(uint32_t{});
  case ge::DT_INT64:
    return Use(int64_t{});
  case ge::DT_UINT64:
    return Use(uint64_t{});
  case ge::DT_FLOAT16:
    return Use(half{});
  case ge::DT_BF16:
    return Use(op::bfloat16{});
  case ge::DT_FLOAT:
    return Use(float{});
  case ge::DT_DOUBLE:
    return Use(double{});
  default:
    throw AclnnFailure{ACLNN_ERR_PARAM_INVALID,
                       format("a number cannot be a %s", nameOf(Type))};
  }
}

/// The 16-bit floats convert only to and from float.
template <typename T>
using Wide =
    std::conditional_t<std::is_integral_v<T> || sizeof(T) != 2, T, float>;

void runtime::appendNumber(std::vector<uint8_t> &Bytes, long double Number,
                           ge::DataType Type) {
  withType(Type, [&](auto Zero) {
    using T = decltype(Zero);
    auto Element = static_cast<T>(static_cast<Wide<T>>(Number));
    const auto *First = reinterpret_cast<const uint8_t *>(&Element);
    Bytes.insert(Bytes.end(), First, First + sizeof(T));
  });
}

long double runtime::readNumber(const uint8_t *Bytes, ge::DataType Type) {
  return withType(Type, [&](auto Element) {
    std::memcpy(static_cast<void *>(&Element), Bytes, sizeof(Element));
    return static_cast<long double>(
        static_cast<Wide<decltype(Element)>>(Element));
  });
}

long double aclScalar::number() const {
  return readNumber(Bytes.data(), GetDataType());
}

aclTensor runtime::tensorOf(const std::vector<long double> &Numbers,
                            ge::DataType Type, bool IsScalar) {
  std::vector<int64_t> Shape(IsScalar ? 0 : 1, Numbers.size());
  aclTensor New{Shape,  host::denseStrides(Shape),      Shape,
                0,      static_cast<aclDataType>(Type), ACL_FORMAT_ND,
                nullptr};
  std::vector<uint8_t> &Bytes = New.HostBytes.emplace();
  for (long double Each : Numbers)
    appendNumber(Bytes, Each, Type);
  return New;
}

bool op::IsContiguous(const aclTensor *Tensor) {
  std::vector<int64_t> Dense = host::denseStrides(Tensor->Shape);
  for (size_t Axis = 0; Axis != Dense.size(); ++Axis)
    if (Tensor->Shape[Axis] != 1 && Tensor->Strides[Axis] != Dense[Axis])
      return Tensor->IsEmpty();
  return true;
}

char *runtime::firstElementOf(const aclTensor &Tensor) {
  return static_cast<char *>(Tensor.Storage) +
         ge::GetSizeInBytes(Tensor.Offset, Tensor.GetDataType());
}

/// A contiguous tensor is one element of all its bytes.
static emu::TensorLayout layoutOf(const aclTensor &Tensor) {
  if (op::IsContiguous(&Tensor))
    return {static_cast<size_t>(
                ge::GetSizeInBytes(Tensor.Numel(), Tensor.GetDataType())),
            {},
            {}};
  if (aclDataTypeSize(Tensor.Type) == 0 ||
      *std::min_element(Tensor.Strides.begin(), Tensor.Strides.end()) < 0)
    throw AclnnFailure{ACLNN_ERR_PARAM_INVALID,
                       format("a tensor of %s cannot have the strides %s",
                              nameOf(Tensor.GetDataType()),
                              op::ToString(Tensor.Strides).GetString())};
  return {aclDataTypeSize(Tensor.Type), Tensor.Shape, Tensor.Strides};
}

void runtime::requireInMemory(const aclTensor &Tensor,
                              const std::string &What) {
  if (Tensor.HostBytes || Tensor.IsEmpty())
    return;
  auto Address = reinterpret_cast<uint64_t>(firstElementOf(Tensor));
  std::optional<Region> In = theDevice().memory().find(Address);
  if (!In || Address + layoutOf(Tensor).span() > In->Begin + In->Size)
    throw AclnnFailure{ACLNN_ERR_PARAM_INVALID,
                       What + " does not lie within an allocation in GM"};
}

/// Calls \p Move with each element's offset in \p Layout, and in a contiguous
/// copy of it.
template <typename Action>
static void forEachElement(const emu::TensorLayout &Layout, Action Move) {
  int64_t Count = std::accumulate(Layout.Sizes.begin(), Layout.Sizes.end(),
                                  int64_t{1}, std::multiplies<>());
  for (int64_t Index = 0; Index != Count; ++Index) {
    int64_t Offset = 0, Rest = Index;
    for (size_t Axis = Layout.Sizes.size(); Axis-- != 0;
         Rest /= Layout.Sizes[Axis])
      Offset += Rest % Layout.Sizes[Axis] * Layout.Strides[Axis];
    Move(Offset * Layout.ElementBytes, Index * Layout.ElementBytes);
  }
}

DenseElements runtime::gather(const aclTensor &Tensor, aclrtStream Stream,
                              const char *What) {
  if (Tensor.IsEmpty())
    return {};
  emu::TensorLayout Layout = layoutOf(Tensor);
  auto Pack = [&](const std::vector<uint8_t> &Spread) {
    std::vector<uint8_t> Dense;
    if (Spread.empty())
      return Dense;
    Dense.resize(ge::GetSizeInBytes(Tensor.Numel(), Tensor.GetDataType()));
    forEachElement(Layout, [&](size_t There, size_t Here) {
      std::memcpy(&Dense[Here], &Spread[There], Layout.ElementBytes);
    });
    return Dense;
  };
  if (Tensor.HostBytes)
    return {Pack(*Tensor.HostBytes), {}};
  std::vector<uint8_t> Spread(Layout.span());
  emu::copyElements(Spread.data(), firstElementOf(Tensor), Layout, Stream, What,
                    emu::Relevance::Some);
  return {Pack(Spread), Pack(emu::findGarbage(firstElementOf(Tensor), Layout))};
}

void runtime::scatter(const aclTensor &Tensor, const DenseElements &Dense,
                      aclrtStream Stream, const char *What) {
  if (Tensor.IsEmpty())
    return;
  emu::TensorLayout Layout = layoutOf(Tensor);
  auto Spread = [&](const std::vector<uint8_t> &Packed) {
    std::vector<uint8_t> All(Packed.empty() ? 0 : Layout.span());
    if (!All.empty())
      forEachElement(Layout, [&](size_t There, size_t Here) {
        std::memcpy(&All[There], &Packed[Here], Layout.ElementBytes);
      });
    return All;
  };
  emu::copyElements(firstElementOf(Tensor), Spread(Dense.Bytes).data(), Layout,
                    Stream, What, emu::Relevance::All, Spread(Dense.Garbage));
}
