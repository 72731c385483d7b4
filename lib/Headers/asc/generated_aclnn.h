//===- generated_aclnn.h - What generated aclnn functions call --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_GENERATED_ACLNN_H
#define ASC_GENERATED_ACLNN_H

#include "aclnn/aclnn_base.h"

#include <variant>
#include <vector>

namespace asc::host {

/// An operator within a library. docs/aclnn.md describes the manifest.
struct PackagedOperator {
  const char *Manifest;
  /// The bytes of the shared library that has its host half.
  const char *HostBegin, *HostEnd;
};

/// An input, an attribute or an output. It is empty if an older version of the
/// function lacks it.
using AclnnArgument =
    std::variant<std::monostate, const aclTensor *, const aclTensorList *,
                 const aclScalar *, const aclScalarList *, const aclIntArray *,
                 const aclFloatArray *, const aclBoolArray *, int64_t, double,
                 bool, const char *>;

/// Each list is in the order of the definition.
struct AclnnArguments {
  std::vector<AclnnArgument> Inputs, Attributes, Outputs;
};

/// Makes \p Product the one that is emulated, as loading a kernel for it does.
/// \p Version is the library's abi::Version.
bool announcePackage(const char *Version, const char *Product);

/// The two phases of a call. Errors name \p Function.
aclnnStatus prepareCall(const char *Function, const PackagedOperator &Operator,
                        const AclnnArguments &Arguments,
                        uint64_t *WorkspaceSize, aclOpExecutor **Executor);
aclnnStatus runCall(const char *Function, void *Workspace,
                    uint64_t WorkspaceSize, aclOpExecutor *Executor,
                    aclrtStream Stream);

/// Stands for a function that could not be built, for the reason \p Why.
aclnnStatus refuseCall(const char *Function, const char *Why);

} // namespace asc::host

#endif // ASC_GENERATED_ACLNN_H
