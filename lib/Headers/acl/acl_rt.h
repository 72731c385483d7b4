//===- acl_rt.h - The host's run-time API -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ACL_ACL_RT_H
#define ASC_HEADERS_ACL_ACL_RT_H

#include "acl/acl.h"

#endif // ASC_HEADERS_ACL_ACL_RT_H
