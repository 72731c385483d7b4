//===- Target.h - The host's target, with Ascend C's address spaces -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_TARGET_H
#define ASC_LIB_FRONTEND_TARGET_H

#include "asc/Basic/Chip.h"
#include "clang/Basic/TargetInfo.h"
#include <bitset>

namespace clang {
class RecordDecl;
class Sema;
} // namespace clang

namespace asc {

/// Behaves as the target that it wraps, except in which address spaces convert
/// to which. Clang's own targets are private classes, so this one forwards.
class HostTarget final : public clang::TargetInfo {
public:
  explicit HostTarget(TargetInfo &Host) : TargetInfo(Host), Host(&Host) {
    // `long4` is aligned to its size, but AArch64 would stop at 16 bytes.
    if (MaxVectorAlign != 0)
      MaxVectorAlign = 8 * DataBlockBytes;
  }

  static HostTarget &of(const clang::Sema &S);

  void setSema(const clang::Sema *S) { Analysis = S; }

  /// Lets plain pointers convert to \p Memory in device code as well. Clang
  /// gives a string literal no address space, so this is how one reaches a
  /// `const __gm__ char *`.
  void allowStringsIn(Space Memory) {
    HoldsStrings.set(static_cast<unsigned>(Memory));
  }

  /// Notes that a function takes a reference into \p Memory.
  void noteReferenceParameter(Space Memory) {
    HasReferenceParameters.set(static_cast<unsigned>(Memory));
  }

  bool isAddressSpaceSupersetOf(clang::LangAS A,
                                clang::LangAS B) const override;

  /// Tells on-chip pointers apart in debug information.
  std::optional<unsigned> getDWARFAddressSpace(unsigned Number) const override {
    return Number < NumSpaces && isOnChip(static_cast<Space>(Number))
               ? std::optional(Number)
               : std::nullopt;
  }

#define FORWARD(Result, Name, Parameters, Arguments)                           \
  Result Name Parameters const override;
#include "TargetMethods.def"

private:
  llvm::ArrayRef<const char *> getGCCRegNames() const override;
  llvm::ArrayRef<GCCRegAlias> getGCCRegAliases() const override;
  llvm::ArrayRef<AddlRegName> getGCCAddlRegNames() const override;

  llvm::IntrusiveRefCntPtr<TargetInfo> Host;
  const clang::Sema *Analysis = nullptr;
  std::bitset<NumSpaces> HoldsStrings, HasReferenceParameters;
};

/// AArch64 would pass a small \p Record as integers, among which the pass
/// cannot follow the tag of an on-chip pointer. One that has such a pointer is
/// therefore passed in memory.
void keepPointersInMemory(clang::RecordDecl &Record);

} // namespace asc

#endif // ASC_LIB_FRONTEND_TARGET_H
