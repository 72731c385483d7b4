//===- aclnn_base.h - Starting and ending aclnn -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ACLNN_ACLNN_BASE_H
#define ASC_HEADERS_ACLNN_ACLNN_BASE_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Optional. Nothing in the file \p configPath has an effect.
aclnnStatus aclnnInit(const char *configPath);
aclnnStatus aclnnFinalize(void);

#ifdef __cplusplus
} // extern "C"
#endif

#endif // ASC_HEADERS_ACLNN_ACLNN_BASE_H
