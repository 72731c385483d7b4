//===- Memory.cpp - Allocating and copying from the host ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/GlobalMemory.h"
#include "Core/Report.h"
#include "Host/Host.h"
#include "asc/emu/Types.h"

#include <cstdlib>
#include <cstring>

using namespace asc::runtime;

namespace {
struct HostAllocation {};
} // namespace

static aclError allocate(const char *Function, void **Result, size_t Size,
                         void *(*Allocate)(uint64_t)) {
  if (Size == 0)
    return hostError(ACL_ERROR_INVALID_PARAM, Function, "the size is 0");
  void *Memory = Result ? Allocate(Size) : nullptr;
  if (Result && !Memory)
    return hostError(ACL_ERROR_RT_MEMORY_ALLOCATION, Function,
                     whyNotAllocated(Size));
  return answer(Function, Result, Memory);
}

aclError aclrtMalloc(void **Result, size_t Size, aclrtMemMallocPolicy) {
  return allocate(__func__, Result, Size, allocateGlobal);
}

aclError aclrtMallocAlign32(void **Result, size_t Size, aclrtMemMallocPolicy) {
  return allocate(__func__, Result, Size, allocateGlobal);
}

aclError aclrtFree(void *Pointer) {
  if (freeGlobal(Pointer))
    return ACL_SUCCESS;
  return hostError(
      Pointer ? ACL_ERROR_RT_PARAM_INVALID : ACL_ERROR_INVALID_PARAM, __func__,
      "the pointer is not the start of a live allocation from aclrtMalloc");
}

aclError aclrtMallocHost(void **Result, size_t Size) {
  return allocate(__func__, Result, Size, [](uint64_t Bytes) -> void * {
    void *Memory = nullptr;
    if (Bytes > MaxAllocationBytes || posix_memalign(&Memory, 64, Bytes) != 0)
      return nullptr;
    return Handles<HostAllocation>::get().adopt(Memory);
  });
}

aclError aclrtFreeHost(void *Pointer) {
  if (!Handles<HostAllocation>::get().destroy(Pointer))
    return hostError(ACL_ERROR_INVALID_PARAM, __func__,
                     "the pointer is not the start of a live allocation from "
                     "aclrtMallocHost");
  std::free(Pointer);
  return ACL_SUCCESS;
}

/// Fails if \p Count bytes at \p Pointer start in an allocation but leave it.
static aclError checkRange(const char *Function, const char *Role,
                           const void *Pointer, size_t Count) {
  if (!Pointer)
    return hostError(ACL_ERROR_INVALID_PARAM, Function,
                     format("the %s is null", Role));
  auto Address = reinterpret_cast<uint64_t>(Pointer);
  std::optional<Region> R = findAllocation(Address);
  if (!R || Count <= R->paddedSize() - (Address - R->Begin))
    return ACL_SUCCESS;
  return hostError(
      ACL_ERROR_RT_PARAM_INVALID, Function,
      format("the %s is %zu bytes from offset %lu of %s, which holds %lu", Role,
             Count, Address - R->Begin, R->name().c_str(), R->Size));
}

static aclError checkDestination(const char *Function, void *Pointer,
                                 size_t Room, size_t Count) {
  if (Count > Room)
    return hostError(
        ACL_ERROR_RT_PARAM_INVALID, Function,
        format("%zu bytes do not fit the %zu given for the destination", Count,
               Room));
  return checkRange(Function, "destination", Pointer, Count);
}

static bool isOnDevice(const void *Pointer) {
  return findAllocation(reinterpret_cast<uint64_t>(Pointer)).has_value();
}

aclError aclrtMemcpy(void *Dst, size_t Room, const void *Src, size_t Count,
                     aclrtMemcpyKind Kind) {
  if (Count == 0)
    return ACL_SUCCESS;
  if (aclError Error = checkDestination(__func__, Dst, Room, Count))
    return Error;
  if (aclError Error = checkRange(__func__, "source", Src, Count))
    return Error;
  // The vendor's runtime finds the direction from the addresses, and so do we.
  bool NamesDevice =
      Kind != ACL_MEMCPY_HOST_TO_HOST && Kind != ACL_MEMCPY_DEFAULT;
  if (NamesDevice && !isOnDevice(Dst) && !isOnDevice(Src))
    return hostError(
        ACL_ERROR_RT_PARAM_INVALID, __func__,
        "neither pointer is in a live allocation from aclrtMalloc");
  std::memmove(Dst, Src, Count);
  return ACL_SUCCESS;
}

aclError aclrtMemcpyAsync(void *Dst, size_t Room, const void *Src, size_t Count,
                          aclrtMemcpyKind Kind, aclrtStream Stream) {
  aclError Error = checkStream(__func__, Stream);
  return Error ? Error : aclrtMemcpy(Dst, Room, Src, Count, Kind);
}

aclError aclrtMemset(void *Pointer, size_t Room, int32_t Value, size_t Count) {
  if (aclError Error = checkDestination(__func__, Pointer, Room, Count))
    return Error;
  std::memset(Pointer, Value, Count);
  return ACL_SUCCESS;
}

aclError aclrtMemsetAsync(void *Pointer, size_t Room, int32_t Value,
                          size_t Count, aclrtStream Stream) {
  aclError Error = checkStream(__func__, Stream);
  return Error ? Error : aclrtMemset(Pointer, Room, Value, Count);
}

float aclFloat16ToFloat(aclFloat16 Value) {
  return __builtin_bit_cast(half, Value);
}

aclFloat16 aclFloatToFloat16(float Value) {
  return __builtin_bit_cast(aclFloat16, static_cast<half>(Value));
}
