//===- Options.h - How one Ascend C file is to be compiled ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BASIC_OPTIONS_H
#define ASC_BASIC_OPTIONS_H

#include "asc/Basic/Product.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace asc {

/// The vendor's compiler reads a file once for the host and once for each kind
/// of core, each time with other predefined macros.
enum class View : uint8_t { Host, Cube, Vector };

/// The macros that only the views of the device define, apart from
/// `__NPU_ARCH__`, which we define for host code too.
inline constexpr llvm::StringRef DeviceMacros[] = {
    "__DAV_CUBE__",    "__DAV_VEC__",     "__CCE_AICORE__", "__NPU_DEVICE__",
    "__ASCC_DEVICE__", "SPLIT_CORE_CUBE", "SPLIT_CORE_VEC",
#define __ASC_GET_VENDOR_MACRO_NAMES
#include "asc/Basic/Chips.inc"
};

/// The settings that reach the plugin as `-fplugin-arg-asc-<argument>`.
struct Options {
  const Chip *Target = &Chips[0];
  /// A product that has that chip, if the user has chosen one.
  const Product *TargetProduct = nullptr;
  bool PureSIMT = false;
  bool Sanitize = true;
  /// Whether the vendor's compiler adds the flags that tensor code needs.
  bool AutoSync = true;
  /// Whether it cleans the data cache when a kernel ends, and at each scalar
  /// access to GM.
  bool CleansAtEnd = true;
  bool CleansAtAccess = false;
  bool FreeAPIScratch = false;
  bool FreeVFStack = false;
  View CurrentView = View::Vector;
  /// The file is to run here, so a call that is not emulated is an error.
  bool Emulates = false;
  /// The input is lowered source, which is plain C++ and needs no checks.
  bool Lowered = false;
  /// The lowered source must be compiled once for each view.
  bool PerView = false;
  /// The vendor would not compile it for the host, so the vector cores' view
  /// stands in for the host's.
  bool DeviceOnly = false;
  /// The file's kernels also run on the vector cores of a chip that shares its
  /// core. The vector view is then theirs, and the shared core has the cube
  /// view.
  bool VectorOnlyCores = false;
  /// `-Wasc-…` flags without their `-W`, in the order given.
  std::vector<std::string> Warnings;

  static llvm::Expected<Options> parse(llvm::ArrayRef<std::string> Arguments);

  /// The inverse of parse().
  std::vector<std::string> arguments() const;

  /// The `#define` lines that tell the prelude about these settings.
  std::string predefines() const;

  /// The reserved UB that FreeAPIScratch and FreeVFStack give to the kernel.
  uint32_t extraUnifiedBytes() const;

  /// Without it, the vector view is the only one of the device.
  bool hasCubeView() const {
    return !PureSIMT && (!Target->SharesCore || VectorOnlyCores);
  }
};

/// Whether \p Path ends in `.asc`, in capitals or not.
bool hasAscendExtension(llvm::StringRef Path);

/// The names of the chips whose bit, by index in Chips, is set in \p Mask.
std::string chipNames(unsigned Mask = ~0U);

/// Prints a table of the products and their figures.
void printProducts(llvm::raw_ostream &OS);

} // namespace asc

#endif // ASC_BASIC_OPTIONS_H
