//===- Devices.cpp - Devices and contexts ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/ACL/ACL.h"
#include "Support/Json.h"

#include <cstring>
#include <fstream>

using namespace asc;
using namespace asc::runtime;

namespace {
struct Context {};

/// What aclInit and aclrtSetDevice have set up for the whole process.
struct Session {
  std::mutex Mutex;
  bool IsInitialized = false, IsFinalized = false, WasEverUsed = false;
  /// The configuration has named a device for threads that set none.
  bool HasDefaultDevice = false;
  /// The calls of aclrtSetDevice that no aclrtResetDevice has undone. The
  /// default context lives while there are any.
  unsigned References = 0;
};
} // namespace

static Session Shared;

/// The address of this variable is the handle of the default context.
static Context DefaultContext;

/// The context that this thread has made or chosen itself, if any; and whether
/// it has the default context otherwise.
static thread_local aclrtContext OwnContext = nullptr;
static thread_local bool HasSetDevice = false;

/// Null if the calling thread has none.
static aclrtContext currentContext() {
  if (Handles<Context>::get().find(OwnContext))
    return OwnContext;
  std::scoped_lock Lock(Shared.Mutex);
  if (Shared.HasDefaultDevice && !std::exchange(HasSetDevice, true))
    ++Shared.References;
  return HasSetDevice && Shared.References != 0 ? &DefaultContext : nullptr;
}

aclError runtime::checkContext(const char *Function) {
  if (currentContext())
    return ACL_SUCCESS;
  return hostError(ACL_ERROR_RT_CONTEXT_NULL, Function,
                   HasSetDevice ? "aclrtResetDevice has released the device"
                                : "this thread has no device; call "
                                  "aclrtSetDevice on it first");
}

bool runtime::managesDevices() {
  std::scoped_lock Lock(Shared.Mutex);
  return Shared.WasEverUsed;
}

static aclError checkDevice(const char *Function, int64_t Device) {
  if (Device == 0)
    return ACL_SUCCESS;
  return hostError(
      ACL_ERROR_RT_INVALID_DEVICEID, Function,
      format("there is no device %ld; emulation has only device 0", Device));
}

static aclError staleContext(const char *Function) {
  return hostError(ACL_ERROR_RT_CONTEXT_NULL, Function,
                   "there is no such context");
}

/// Applies the settings in the JSON file \p Path that mean something to
/// emulation.
static aclError readConfiguration(const char *Path) {
  constexpr uint64_t StackUnit = 128, CoreStackUnit = 16384;
  std::ifstream File(Path);
  if (File.peek(), File.fail())
    return hostError(
        ACL_ERROR_INVALID_FILE, "aclInit",
        format("cannot read '%s': %s", Path, std::strerror(errno)));
  if (File.eof())
    return ACL_SUCCESS;
  try {
    const Json All = Json::parse(File);
    if (Json::json_pointer Key("/StackSize/simt_stack_size"); All.contains(Key))
      theDevice().setThreadStackBytes(
          alignTo(All[Key].get<uint64_t>(), StackUnit));
    if (Json::json_pointer Key("/StackSize/aicore_stack_size");
        All.contains(Key))
      theDevice().setCoreStackBytes(std::max(
          alignTo(All[Key].get<uint64_t>(), CoreStackUnit), 2 * CoreStackUnit));
    if (const char *Key = "simd_printf_fifo_size_per_core"; All.contains(Key))
      theDevice().setPrintBytes(All[Key].get<uint64_t>());
    Shared.HasDefaultDevice =
        All.contains(Json::json_pointer("/defaultDevice/default_device"));
    return ACL_SUCCESS;
  } catch (const Json::exception &Cause) {
    return hostError(ACL_ERROR_PARSE_FILE, "aclInit",
                     format("'%s' is not valid: %s", Path, Cause.what()));
  }
}

aclError aclInit(const char *Configuration) {
  std::scoped_lock Lock(Shared.Mutex);
  Shared.WasEverUsed = true;
  if (Shared.IsInitialized)
    return ACL_ERROR_REPEAT_INITIALIZE;
  if (Configuration && *Configuration)
    if (aclError Error = readConfiguration(Configuration))
      return Error;
  Shared.IsInitialized = true;
  Shared.IsFinalized = false;
  return ACL_SUCCESS;
}

aclError aclFinalize() {
  std::scoped_lock Lock(Shared.Mutex);
  if (std::exchange(Shared.IsFinalized, true))
    return hostError(ACL_ERROR_REPEAT_FINALIZE, __func__,
                     "it has been called already");
  Shared.IsInitialized = Shared.HasDefaultDevice = false;
  return ACL_SUCCESS;
}

aclError aclrtSetDevice(int32_t Device) {
  if (aclError Error = checkDevice(__func__, Device))
    return Error;
  std::scoped_lock Lock(Shared.Mutex);
  Shared.WasEverUsed = HasSetDevice = true;
  ++Shared.References;
  OwnContext = nullptr;
  return ACL_SUCCESS;
}

/// Undoes one call of aclrtSetDevice, or \p All.
static aclError resetDevice(const char *Function, int32_t Device, bool All) {
  if (aclError Error = checkDevice(Function, Device))
    return Error;
  awaitAllStreams();
  std::scoped_lock Lock(Shared.Mutex);
  if (Shared.References == 0)
    return hostError(ACL_ERROR_RT_CONTEXT_NULL, Function,
                     "no call of aclrtSetDevice is left to undo");
  Shared.References = All ? 0 : Shared.References - 1;
  return ACL_SUCCESS;
}

aclError aclrtResetDevice(int32_t Device) {
  return resetDevice(__func__, Device, /*All=*/false);
}

aclError aclrtResetDeviceForce(int32_t Device) {
  return resetDevice(__func__, Device, /*All=*/true);
}

aclError aclrtGetDevice(int32_t *Device) {
  return currentContext() ? answer(__func__, Device, 0)
                          : ACL_ERROR_RT_CONTEXT_NULL;
}

aclError aclrtGetDeviceCount(uint32_t *Count) {
  return answer(__func__, Count, 1U);
}

aclError aclrtGetRunMode(aclrtRunMode *Mode) {
  return answer(__func__, Mode, ACL_HOST);
}

aclError aclrtGetDeviceInfo(uint32_t Device, aclrtDevAttr Attribute,
                            int64_t *Value) {
  if (aclError Error = checkDevice(__func__, Device))
    return Error;
  const Product *Emulated = theDevice().product();
  if (!Emulated)
    return hostError(ACL_ERROR_FAILURE, __func__,
                     "no Ascend C code is loaded, so the chip is unknown");

  const Chip &Target = *Emulated->Target;
  switch (Attribute) {
  case ACL_DEV_ATTR_AICORE_CORE_NUM:
  case ACL_DEV_ATTR_CUBE_CORE_NUM:
    return answer(__func__, Value, cubeCoresOf(*Emulated));
  case ACL_DEV_ATTR_VECTOR_CORE_NUM:
    return answer(__func__, Value, vectorCoresOf(*Emulated));
  case ACL_DEV_ATTR_WARP_SIZE:
    return answer(__func__, Value, Target.HasSIMT ? WarpThreads : 0);
  case ACL_DEV_ATTR_MAX_THREAD_PER_VECTOR_CORE:
  case ACL_DEV_ATTR_MAX_THREADS_PER_BLOCK:
  case ACL_DEV_ATTR_MAX_BLOCK_DIM_X:
  case ACL_DEV_ATTR_MAX_BLOCK_DIM_Y:
  case ACL_DEV_ATTR_MAX_BLOCK_DIM_Z:
    return answer(__func__, Value, Target.HasSIMT ? MaxThreadsPerBlock : 0);
  case ACL_DEV_ATTR_MAX_GRID_DIM_X:
  case ACL_DEV_ATTR_MAX_GRID_DIM_Y:
  case ACL_DEV_ATTR_MAX_GRID_DIM_Z:
  case ACL_DEV_ATTR_MAX_BLOCK_PER_GRID:
    return answer(__func__, Value, Target.HasSIMT ? MaxBlocksPerLaunch : 0);
  case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE:
    return answer(__func__, Value, Emulated->globalBytes());
  case ACL_DEV_ATTR_L2_CACHE_SIZE:
    return answer(__func__, Value, Emulated->cacheBytes());
  case ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE:
    return answer(__func__, Value, Target.capacity(Space::Unified));
  }
  return hostError(ACL_ERROR_INVALID_PARAM, __func__,
                   "there is no such attribute");
}

aclError aclGetDeviceCapability(uint32_t Device, aclDeviceInfo Question,
                                int64_t *Value) {
  constexpr aclrtDevAttr Attributes[] = {ACL_DEV_ATTR_AICORE_CORE_NUM,
                                         ACL_DEV_ATTR_VECTOR_CORE_NUM,
                                         ACL_DEV_ATTR_L2_CACHE_SIZE};
  if (static_cast<size_t>(Question) >= std::size(Attributes))
    return hostError(ACL_ERROR_INVALID_PARAM, __func__,
                     "there is no such attribute");
  return aclrtGetDeviceInfo(Device, Attributes[Question], Value);
}

aclError aclrtGetHardwareSyncAddr(void **Address) {
  // The emulator keeps the counters elsewhere, so any address will do.
  static uint64_t Counters;
  if (aclError Error = checkContext(__func__))
    return Error;
  return answer(__func__, Address, &Counters);
}

const char *aclrtGetSocName() {
  const Product *Emulated = theDevice().product();
  return Emulated ? Emulated->Name : nullptr;
}

aclError aclrtCreateContext(aclrtContext *Result, int32_t Device) {
  if (aclError Error = checkDevice(__func__, Device))
    return Error;
  if (Result)
    OwnContext = Handles<Context>::get().create();
  return answer(__func__, Result, OwnContext);
}

aclError aclrtDestroyContext(aclrtContext Handle) {
  return Handles<Context>::get().destroy(Handle) ? ACL_SUCCESS
                                                 : staleContext(__func__);
}

aclError aclrtSetCurrentContext(aclrtContext Handle) {
  std::scoped_lock Lock(Shared.Mutex);
  bool IsDefault = Handle == &DefaultContext && Shared.References != 0;
  if (!IsDefault && !Handles<Context>::get().find(Handle))
    return staleContext(__func__);
  OwnContext = IsDefault ? nullptr : Handle;
  HasSetDevice |= IsDefault;
  return ACL_SUCCESS;
}

aclError aclrtGetCurrentContext(aclrtContext *Result) {
  aclrtContext Current = currentContext();
  return Current ? answer(__func__, Result, Current)
                 : ACL_ERROR_RT_CONTEXT_NULL;
}
