//===- Package.h - The operators within a library ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_ACLNN_PACKAGE_H
#define ASC_LIB_RUNTIME_HOST_ACLNN_PACKAGE_H

#include "Host/Operator/Operator.h"
#include "asc/emu/host/Harness.h"
#include "asc/generated_aclnn.h"

#include <mutex>

namespace asc::runtime {

/// One kernel, for one set of types and one tiling key.
struct CompiledKernel {
  const emu::NamedKernel *Entry;
  size_t NumParameters;
  /// The size of the largest struct that it reads its tiling data as.
  size_t TilingBytes;
};

/// Its functions throw an AclnnFailure. Any thread may call them.
class LoadedOperator {
public:
  /// Loads the host half when it is first asked for.
  static LoadedOperator &get(const host::PackagedOperator &Packaged);

  /// Compiles the kernel when it is first asked for. \p Variant is one of
  /// Config's.
  const CompiledKernel &kernel(const Json &Variant, uint64_t Key);

  const Json Manifest;
  const DefinedOperator &Defined;
  /// What describeOperator() says of the package's series of products.
  Json Config;

private:
  explicit LoadedOperator(const host::PackagedOperator &Packaged);
  std::vector<std::string> flagsFor(const Json &Variant, uint64_t Key) const;
  CompiledKernel compile(std::vector<std::string> Flags, uint64_t Key) const;

  std::mutex Mutex;
  std::map<std::vector<std::string>, CompiledKernel> Kernels;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_ACLNN_PACKAGE_H
