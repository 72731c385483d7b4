//===- Arguments.cpp - aclTensor and its kin ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/Aclnn/Arguments.h"
#include "Host/ACL/ACL.h"
#include "aclnn/aclnn_base.h"

using namespace asc;
using namespace asc::runtime;

static aclnnStatus isNull(const char *Function) {
  return hostError(ACLNN_ERR_PARAM_NULLPTR, Function, "an argument is null");
}

aclnnStatus aclnnInit(const char *) { return OK; }
aclnnStatus aclnnFinalize() { return OK; }

aclnnStatus aclInitTensor(aclTensor *Tensor, const int64_t *Shape,
                          uint64_t Rank, aclDataType Type,
                          const int64_t *Strides, int64_t Offset,
                          aclFormat Format, const int64_t *StoredShape,
                          uint64_t StoredRank, void *Storage) {
  if (!Tensor || (!Shape && Rank != 0))
    return isNull(__func__);
  std::vector<int64_t> Sizes(Shape, Shape + Rank);
  *Tensor = {Sizes,
             Strides ? std::vector(Strides, Strides + Rank)
                     : host::denseStrides(Sizes),
             StoredShape ? std::vector(StoredShape, StoredShape + StoredRank)
                         : Sizes,
             Offset,
             Type,
             Format,
             Storage};
  return OK;
}

aclTensor *aclCreateTensor(const int64_t *Shape, uint64_t Rank,
                           aclDataType Type, const int64_t *Strides,
                           int64_t Offset, aclFormat Format,
                           const int64_t *StoredShape, uint64_t StoredRank,
                           void *Storage) {
  aclTensor New{};
  return aclInitTensor(&New, Shape, Rank, Type, Strides, Offset, Format,
                       StoredShape, StoredRank, Storage) == OK
             ? new aclTensor(std::move(New))
             : nullptr;
}

aclScalar *aclCreateScalar(void *Value, aclDataType Type) {
  const auto *First = static_cast<const uint8_t *>(Value);
  return Value ? new aclScalar{Type, {First, First + aclDataTypeSize(Type)}}
               : nullptr;
}

template <typename List, typename T>
static List *createList(const T *First, uint64_t Size) {
  return First || Size == 0 ? new List{{std::vector<T>(First, First + Size)}}
                            : nullptr;
}

aclIntArray *aclCreateIntArray(const int64_t *First, uint64_t Size) {
  return createList<aclIntArray>(First, Size);
}

aclFloatArray *aclCreateFloatArray(const float *First, uint64_t Size) {
  return createList<aclFloatArray>(First, Size);
}

aclBoolArray *aclCreateBoolArray(const bool *First, uint64_t Size) {
  return createList<aclBoolArray>(First, Size);
}

aclTensorList *aclCreateTensorList(const aclTensor *const *First,
                                   uint64_t Size) {
  return createList<aclTensorList>(First, Size);
}

aclScalarList *aclCreateScalarList(const aclScalar *const *First,
                                   uint64_t Size) {
  return createList<aclScalarList>(First, Size);
}

template <typename T> static aclnnStatus destroy(const T *Old) {
  delete Old;
  return OK;
}

template <typename List> static aclnnStatus destroyMembers(const List *Old) {
  if (Old)
    for (const auto *Member : *Old)
      delete Member;
  return destroy(Old);
}

aclnnStatus aclDestroyTensor(const aclTensor *Old) { return destroy(Old); }
aclnnStatus aclDestroyScalar(const aclScalar *Old) { return destroy(Old); }
aclnnStatus aclDestroyIntArray(const aclIntArray *Old) { return destroy(Old); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray *Old) {
  return destroy(Old);
}
aclnnStatus aclDestroyBoolArray(const aclBoolArray *Old) {
  return destroy(Old);
}
aclnnStatus aclDestroyTensorList(const aclTensorList *Old) {
  return destroyMembers(Old);
}
aclnnStatus aclDestroyScalarList(const aclScalarList *Old) {
  return destroyMembers(Old);
}

static aclnnStatus getNumbers(const char *Function, const aclTensor *Tensor,
                              std::vector<int64_t> aclTensor::*Member,
                              int64_t **Result, uint64_t *Size) {
  if (!Tensor || !Result || !Size)
    return isNull(Function);
  const std::vector<int64_t> &Numbers = Tensor->*Member;
  *Size = Numbers.size();
  *Result = new int64_t[Numbers.size()];
  std::copy(Numbers.begin(), Numbers.end(), *Result);
  return OK;
}

aclnnStatus aclGetViewShape(const aclTensor *Tensor, int64_t **Result,
                            uint64_t *Size) {
  return getNumbers(__func__, Tensor, &aclTensor::Shape, Result, Size);
}

aclnnStatus aclGetStorageShape(const aclTensor *Tensor, int64_t **Result,
                               uint64_t *Size) {
  return getNumbers(__func__, Tensor, &aclTensor::StoredShape, Result, Size);
}

aclnnStatus aclGetViewStrides(const aclTensor *Tensor, int64_t **Result,
                              uint64_t *Size) {
  return getNumbers(__func__, Tensor, &aclTensor::Strides, Result, Size);
}

/// \p Member is a field of \p Object, or a function that takes it.
template <typename T, typename Getter, typename Value>
static aclnnStatus get(const char *Function, const T *Object, Getter Member,
                       Value *Result) {
  if (!Object || !Result)
    return isNull(Function);
  *Result = std::invoke(Member, *Object);
  return OK;
}

static constexpr auto SizeOf = [](const auto &List) { return List.size(); };

aclnnStatus aclGetViewOffset(const aclTensor *Tensor, int64_t *Result) {
  return get(__func__, Tensor, &aclTensor::Offset, Result);
}

aclnnStatus aclGetFormat(const aclTensor *Tensor, aclFormat *Result) {
  return get(__func__, Tensor, &aclTensor::Format, Result);
}

aclnnStatus aclGetDataType(const aclTensor *Tensor, aclDataType *Result) {
  return get(__func__, Tensor, &aclTensor::Type, Result);
}

aclnnStatus aclGetRawTensorAddr(const aclTensor *Tensor, void **Result) {
  return get(__func__, Tensor, &aclTensor::Storage, Result);
}

aclnnStatus aclSetRawTensorAddr(aclTensor *Tensor, void *Storage) {
  if (!Tensor)
    return isNull(__func__);
  Tensor->Storage = Storage;
  return OK;
}

aclnnStatus aclGetIntArraySize(const aclIntArray *List, uint64_t *Result) {
  return get(__func__, List, SizeOf, Result);
}

aclnnStatus aclGetFloatArraySize(const aclFloatArray *List, uint64_t *Result) {
  return get(__func__, List, SizeOf, Result);
}

aclnnStatus aclGetBoolArraySize(const aclBoolArray *List, uint64_t *Result) {
  return get(__func__, List, SizeOf, Result);
}

aclnnStatus aclGetTensorListSize(const aclTensorList *List, uint64_t *Result) {
  return get(__func__, List, SizeOf, Result);
}

aclnnStatus aclGetScalarListSize(const aclScalarList *List, uint64_t *Result) {
  return get(__func__, List, SizeOf, Result);
}
