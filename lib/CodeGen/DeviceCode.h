//===- DeviceCode.h - The device's own copy of the code ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_DEVICECODE_H
#define ASC_LIB_CODEGEN_DEVICECODE_H

#include "asc/Basic/ABI.h"
#include "asc/CodeGen/Pass.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/InstrTypes.h"

namespace asc {

/// A function through which device code is entered: a kernel, or a device
/// function that other files can call.
struct Root {
  std::string Name;
  llvm::GlobalValue::LinkageTypes Linkage;
  bool IsKernel;
  /// Indexed by abi::variantIndex(). Null where a view lacks the function.
  std::array<llvm::Function *, abi::NumVariants> Variants{};

  llvm::Function &anyVariant() const;
};

/// Device code calls a device function of another file by its symbol with this
/// suffix. The symbol itself stays free for a `__host__` version.
inline constexpr llvm::StringLiteral DeviceSuffix = ".device";

/// Copies everything that the roots reach into the host's module, so that it
/// can be changed without affecting the host's use of the same functions.
class DeviceCode {
public:
  DeviceCode(llvm::Module &Host, CoreModules Cores, const Chip &Target,
             bool Wide);

  llvm::ArrayRef<Root> roots() const { return Roots; }

  /// The copies that the module holds now.
  std::vector<llvm::Function *> functions() const;

  /// What has a keyword and is not ours, and whatever that calls without
  /// passing through the API: lambdas and constexpr functions, say.
  llvm::SetVector<llvm::GlobalObject *> userCode() const;

private:
  void add(std::unique_ptr<llvm::Module> View, llvm::ArrayRef<CoreKind> Kinds,
           bool Wide);
  void link(std::unique_ptr<llvm::Module> Device,
            llvm::ArrayRef<CoreKind> Kinds, bool Wide);
  Root &rootFor(const llvm::Function &F);

  llvm::Module &Host;
  std::vector<Root> Roots;
};

/// The functions and variables that \p Start refers to, at any depth, and
/// \p Start itself. The search does not enter one for which \p Enter fails.
llvm::SetVector<llvm::GlobalObject *> reachableFrom(
    llvm::ArrayRef<llvm::Function *> Start,
    llvm::function_ref<bool(const llvm::GlobalObject &)> Enter = nullptr);

/// The functions of \p M for which \p IsGoal holds, and those whose code refers
/// to one, at any depth.
llvm::SmallPtrSet<const llvm::Function *, 16>
functionsReaching(const llvm::Module &M,
                  llvm::function_ref<bool(const llvm::Function &)> IsGoal);

/// The function that \p I calls by name, or null.
llvm::Function *calleeOf(const llvm::Instruction &I);

/// The calls of \p Callee by name, without those that only pass it on.
llvm::SmallVector<llvm::CallBase *> callsOf(llvm::Function &Callee);

/// Whether \p F is device code of another file, or calls through a pointer.
bool runsUnseenCode(const llvm::Function &F);

/// Whether \p F is recursive, perhaps by way of other functions.
bool callsItself(llvm::Function &F);

/// Whether \p I loads or stores something other than a local variable.
bool leavesFrame(const llvm::Instruction &I);

/// Turns the constant expressions in \p F that use \p Constants into
/// instructions, and with \p IncludeSelf those constants too.
void expandConstants(llvm::ArrayRef<llvm::Constant *> Constants,
                     llvm::Function &F, bool IncludeSelf = false);

void removeDeadCode(llvm::Module &M);

} // namespace asc

#endif // ASC_LIB_CODEGEN_DEVICECODE_H
