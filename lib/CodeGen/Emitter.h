//===- Emitter.h - Builds the structures of asc/Basic/ABI.h -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_EMITTER_H
#define ASC_LIB_CODEGEN_EMITTER_H

#include "asc/Basic/ABI.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace asc {

class Emitter {
public:
  explicit Emitter(llvm::Module &M) : M(M) {}

  llvm::Module &module() const { return M; }

  llvm::Constant *integer(uint64_t Value) const;
  llvm::Constant *null() const;
  llvm::Constant *string(llvm::StringRef Text);

  /// A private constant that holds \p Fields, pointers or integers, in a row.
  llvm::GlobalVariable *record(llvm::ArrayRef<llvm::Constant *> Fields,
                               const llvm::Twine &Name);

  /// A record that the runtime reads as a \p Struct.
  template <typename Struct, size_t Count>
  llvm::GlobalVariable *structure(llvm::Constant *const (&Fields)[Count],
                                  const llvm::Twine &Name) {
    static_assert(Count * sizeof(uint64_t) == sizeof(Struct));
    return record(Fields, Name);
  }

  /// Makes \p Object the definition of the symbol \p Name.
  void define(llvm::GlobalObject &Object, const llvm::Twine &Name,
              llvm::GlobalValue::LinkageTypes Linkage);

  /// An abi::Site, or a null pointer if there is no position.
  llvm::Constant *site(const llvm::DILocation *Loc,
                       const abi::Site &Details = {});
  llvm::Constant *site(const llvm::DISubprogram *Function);

  /// Whether \p V is what one of those has returned, and not null.
  static bool isSite(const llvm::Value &V);

  /// Gives the site of \p Call the \p Details, other than its file and line.
  void describeCall(const llvm::CallBase &Call, const abi::Site &Details) {
    CallDetails[&Call] = Details;
  }
  llvm::Constant *site(const llvm::CallBase &Call);

  /// Calls the runtime's function \p Name \p Before an instruction, in the rare
  /// case that a condition \p Holds. Its last argument is the site \p Where.
  void reportIf(llvm::Value *Holds, llvm::Instruction &Before,
                llvm::StringRef Name, llvm::ArrayRef<llvm::Value *> Arguments,
                const llvm::DebugLoc &Where);

  /// The address of the field at \p Offset in the running core's abi::Context.
  llvm::Value *contextField(llvm::IRBuilderBase &B, size_t Offset);

  /// The host address of \p Offset in the running core's \p Memory.
  llvm::Value *hostAddress(llvm::IRBuilderBase &B, Space Memory,
                           llvm::Value *Offset);

  /// Says that what \p Load reads cannot change during a call into device code.
  static llvm::LoadInst *markInvariant(llvm::LoadInst &Load);

  /// Says that the load or store \p Access touches only memory of the given
  /// \p Kind, and so nothing that one of another kind touches.
  static llvm::Instruction *markApart(llvm::Instruction &Access,
                                      llvm::StringRef Kind);

  /// The same as abi::offsetOf().
  llvm::Value *offsetOf(llvm::IRBuilderBase &B, llvm::Value *Pointer) const;

  /// In pure SIMT a pointer is a host address, and has no tag. These recover it
  /// where the pointer is computed straight from a variable's address.
  void setTaggedPointer(llvm::Value &HostAddress, llvm::Value &Tagged) {
    TaggedPointers[&HostAddress] = &Tagged;
  }
  bool hasTaggedPointers() const { return !TaggedPointers.empty(); }
  llvm::Value *taggedPointerBehind(const llvm::Value &Pointer) const;

  /// Calls the runtime's function \p Name, which does not throw.
  llvm::CallInst *callRuntime(llvm::IRBuilderBase &B, llvm::StringRef Name,
                              llvm::Type *Result,
                              llvm::ArrayRef<llvm::Value *> Arguments);

private:
  llvm::Constant *site(const llvm::DIScope &Scope, const llvm::DICompileUnit &,
                       unsigned Line, const abi::Site &Details = {});

  llvm::Module &M;
  llvm::StringMap<llvm::WeakVH> Strings, Sites;
  llvm::DenseMap<const llvm::CallBase *, abi::Site> CallDetails;
  llvm::DenseMap<const llvm::Value *, llvm::Value *> TaggedPointers;
};

/// The name of \p Symbol as the user wrote it, without scope or parameters.
std::string sourceName(llvm::StringRef Symbol);

} // namespace asc

#endif // ASC_LIB_CODEGEN_EMITTER_H
