//===- Devices.cpp - Devices and contexts ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Launch.h"
#include "Core/Settings.h"
#include "Host/Host.h"

#include <fstream>

using namespace asc;
using namespace asc::runtime;

namespace {
struct Context {};
} // namespace

static std::atomic<bool> Initialized{false};
static thread_local aclrtContext CurrentContext = nullptr;
static const Chip *ProgramChip = nullptr;

void __asc_register_chip(uint64_t Arch) { ProgramChip = findChip(Arch); }

const Chip *runtime::programChip() { return ProgramChip; }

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

/// Of the JSON file \p Path, only one setting means anything to emulation.
static void readConfiguration(const char *Path) {
  std::ifstream File(Path);
  for (std::string Text; std::getline(File, Text, '"');) {
    char Colon = 0;
    uint64_t Bytes = 0;
    if (Text == "simt_stack_size" && File >> Colon >> Bytes)
      threadStackBytes() = Bytes;
  }
}

aclError aclInit(const char *Configuration) {
  if (Initialized.exchange(true))
    return ACL_ERROR_REPEAT_INITIALIZE;
  if (Configuration)
    readConfiguration(Configuration);
  return ACL_SUCCESS;
}

aclError aclFinalize() {
  Initialized = false;
  return ACL_SUCCESS;
}

aclError aclrtSetDevice(int32_t Device) {
  if (aclError Error = checkDevice(__func__, Device))
    return Error;
  static aclrtContext Default = Handles<Context>::get().create();
  CurrentContext = Default;
  return ACL_SUCCESS;
}

aclError aclrtResetDevice(int32_t Device) {
  if (aclError Error = checkDevice(__func__, Device))
    return Error;
  CurrentContext = nullptr;
  return ACL_SUCCESS;
}

aclError aclrtResetDeviceForce(int32_t Device) {
  return aclrtResetDevice(Device);
}

aclError aclrtGetDevice(int32_t *Device) {
  return CurrentContext ? answer(__func__, Device, 0)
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
  if (!ProgramChip)
    return hostError(ACL_ERROR_FAILURE, __func__,
                     "no Ascend C code is loaded, so the chip is unknown");

  auto Cubes = static_cast<int64_t>(cubeCoresOf(*ProgramChip));
  switch (Attribute) {
  case ACL_DEV_ATTR_AICORE_CORE_NUM:
  case ACL_DEV_ATTR_CUBE_CORE_NUM:
    return answer(__func__, Value, Cubes);
  case ACL_DEV_ATTR_VECTOR_CORE_NUM:
    return answer(__func__, Value, 2 * Cubes);
  case ACL_DEV_ATTR_WARP_SIZE:
    return answer(__func__, Value, ProgramChip->HasSIMT ? WarpThreads : 0);
  case ACL_DEV_ATTR_MAX_THREAD_PER_VECTOR_CORE:
    return answer(__func__, Value,
                  ProgramChip->HasSIMT ? MaxThreadsPerBlock : 0);
  case ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE:
    return answer(__func__, Value, ProgramChip->capacity(Space::Unified));
  }
  return hostError(ACL_ERROR_INVALID_PARAM, __func__,
                   "there is no such attribute");
}

const char *aclrtGetSocName() {
  return ProgramChip ? ProgramChip->Product : nullptr;
}

aclError aclrtCreateContext(aclrtContext *Result, int32_t Device) {
  if (aclError Error = checkDevice(__func__, Device))
    return Error;
  if (Result)
    CurrentContext = Handles<Context>::get().create();
  return answer(__func__, Result, CurrentContext);
}

aclError aclrtDestroyContext(aclrtContext Handle) {
  if (!Handles<Context>::get().destroy(Handle))
    return staleContext(__func__);
  if (CurrentContext == Handle)
    CurrentContext = nullptr;
  return ACL_SUCCESS;
}

aclError aclrtSetCurrentContext(aclrtContext Handle) {
  if (!Handles<Context>::get().find(Handle))
    return staleContext(__func__);
  CurrentContext = Handle;
  return ACL_SUCCESS;
}

aclError aclrtGetCurrentContext(aclrtContext *Result) {
  return CurrentContext ? answer(__func__, Result, CurrentContext)
                        : ACL_ERROR_RT_CONTEXT_NULL;
}
