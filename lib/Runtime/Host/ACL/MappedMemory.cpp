//===- MappedMemory.cpp - Memory that a program maps by itself ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/ACL/ACL.h"

using namespace asc::runtime;

static aclError refuse(const char *Function) {
  return hostError(ACL_ERROR_FEATURE_UNSUPPORTED, Function,
                   "mapping memory is not emulated; use aclrtMalloc");
}

aclError aclrtMemGetAllocationGranularity(aclrtPhysicalMemProp *,
                                          aclrtMemGranularityOptions,
                                          size_t *) {
  return refuse(__func__);
}

aclError aclrtReserveMemAddress(void **, size_t, size_t, void *, uint64_t) {
  return refuse(__func__);
}

aclError aclrtReleaseMemAddress(void *) { return refuse(__func__); }

aclError aclrtMallocPhysical(aclrtDrvMemHandle *, size_t,
                             const aclrtPhysicalMemProp *, uint64_t) {
  return refuse(__func__);
}

aclError aclrtFreePhysical(aclrtDrvMemHandle) { return refuse(__func__); }

aclError aclrtMapMem(void *, size_t, size_t, aclrtDrvMemHandle, uint64_t) {
  return refuse(__func__);
}

aclError aclrtUnmapMem(void *) { return refuse(__func__); }
