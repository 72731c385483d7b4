//===- Profiler.cpp - Calls of the profiler -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/ACL/ACL.h"
#include "acl/acl_prof.h"

using namespace asc::runtime;

struct aclprofConfig {};

static aclError checkText(const char *Function, const char *Text) {
  return Text
             ? ACL_SUCCESS
             : hostError(ACL_ERROR_INVALID_PARAM, Function, "the text is null");
}

static aclError checkConfiguration(const char *Function,
                                   const aclprofConfig *Handle) {
  if (Handles<aclprofConfig>::get().find(const_cast<aclprofConfig *>(Handle)))
    return ACL_SUCCESS;
  return hostError(ACL_ERROR_INVALID_PARAM, Function,
                   "there is no such configuration");
}

aclError aclprofInit(const char *Path, size_t) {
  return checkText(__func__, Path);
}

aclError aclprofFinalize() { return ACL_SUCCESS; }

aclError aclprofSetConfig(aclprofConfigType, const char *Value, size_t) {
  return checkText(__func__, Value);
}

aclprofConfig *aclprofCreateConfig(uint32_t *, uint32_t, aclprofAicoreMetrics,
                                   const aclprofAicoreEvents *, uint64_t) {
  return static_cast<aclprofConfig *>(Handles<aclprofConfig>::get().create());
}

aclError aclprofDestroyConfig(const aclprofConfig *Handle) {
  aclError Error = checkConfiguration(__func__, Handle);
  Handles<aclprofConfig>::get().destroy(const_cast<aclprofConfig *>(Handle));
  return Error;
}

aclError aclprofStart(const aclprofConfig *Handle) {
  return checkConfiguration(__func__, Handle);
}

aclError aclprofStop(const aclprofConfig *Handle) {
  return checkConfiguration(__func__, Handle);
}

uint64_t aclprofStr2Id(const char *Text) {
  return checkText(__func__, Text) ? UINT64_MAX
                                   : std::hash<std::string_view>()(Text);
}

aclError aclprofRangePushEx(aclprofEventAttributes *Attributes) {
  return Attributes ? ACL_SUCCESS
                    : hostError(ACL_ERROR_INVALID_PARAM, __func__,
                                "the attributes are null");
}

aclError aclprofRangePop() { return ACL_SUCCESS; }
