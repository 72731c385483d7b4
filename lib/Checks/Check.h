//===- Check.h - What the checks share --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CHECKS_CHECK_H
#define ASC_LIB_CHECKS_CHECK_H

#include "asc/Analysis/DeviceFunctions.h"
#include "asc/Analysis/ValueAnalysis.h"
#include "asc/Basic/Annotations.h"
#include "asc/Basic/Diagnostics.h"
#include "asc/Basic/Language.h"
#include "asc/Checks/HeldErrors.h"
#include "asc/Intrinsics/Intrinsics.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace asc {

// Each of these checks a whole program, and has a file of the same name.
void checkAddressSpace(Program &P, Reporter &Diags);
void checkCallContext(Program &P, Reporter &Diags);
void checkHostType(Program &P, Reporter &Diags);
void checkLaunch(Program &P, Reporter &Diags);
void checkNotEmulated(Program &P, Reporter &Diags);
void checkStackBuffer(Program &P, Reporter &Diags);
void checkTarget(Program &P, Reporter &Diags);

// Each of these checks the device's functions, and has a file of the same name.
void checkFormat(llvm::ArrayRef<DeviceFunction> Functions, Program &P,
                 Reporter &Diags);
void checkHostMath(llvm::ArrayRef<DeviceFunction> Functions, Program &P,
                   Reporter &Diags);
void checkHostVariable(llvm::ArrayRef<DeviceFunction> Functions, Program &P,
                       Reporter &Diags);
void checkScalarType(llvm::ArrayRef<DeviceFunction> Functions, Program &P,
                     Reporter &Diags);
void checkStackFrame(llvm::ArrayRef<DeviceFunction> Functions, Program &P,
                     Reporter &Diags);
void checkStructCopy(llvm::ArrayRef<DeviceFunction> Functions, Program &P,
                     Reporter &Diags);

// Each of these checks one use of an intrinsic against its record.
void checkAlignment(const IntrinsicUse &Use, Reporter &Diags);
void checkArgumentRange(const IntrinsicUse &Use, const Chip &Target,
                        Reporter &Diags);
void checkRoundMode(const IntrinsicUse &Use, const Chip &Target,
                    Reporter &Diags);
void checkTensorMemory(const IntrinsicUse &Use, Reporter &Diags);

// Each of these checks the bytes that one operation touches.
void checkBounds(const Operation &Op, const Route &Via, Reporter &Diags);
void checkOverlap(const Operation &Op, const Route &Via, Reporter &Diags);

// Each of these follows the paths that start in \p Root.
std::unique_ptr<PathChecker> makeCapacityCheck(const clang::FunctionDecl &Root,
                                               Program &P, Reporter &Diags);
std::unique_ptr<PathChecker>
makeEventPairingCheck(const clang::FunctionDecl &Root, const Chip &Target,
                      Reporter &Diags);
std::unique_ptr<PathChecker>
makeMissingSyncCheck(const clang::FunctionDecl &Root, Program &P,
                     Reporter &Diags);
std::unique_ptr<PathChecker> makeQueueCheck(const clang::FunctionDecl &Root,
                                            const Chip &Target,
                                            Reporter &Diags);

class MemoryMap;
/// Says what each kernel of \p Map takes of the on-chip memories.
void remarkResourceUsage(const MemoryMap &Map, const Chip &Target,
                         Reporter &Diags);

/// Replaces each held error that one of our checks can explain.
void explainFailedCalls(Program &P, Reporter &Diags, HeldErrors &Held);

/// Notes the calls that lead to a fault, innermost first.
void noteCallChain(llvm::ArrayRef<CallStep> Chain, Reporter &Diags);

/// Notes a call of \p F, if its own text does not show that it is device code,
/// or which types it has.
void noteCaller(const DeviceFunction &F, Reporter &Diags);

/// Whether \p Name, a keyword or a global name in the table, denotes \p T.
bool namesType(llvm::StringRef Name, clang::QualType T, clang::ASTContext &Ctx);

/// What a record's Types are about in a specialization of a template: the
/// elements of its first and last RegTensor, or else its type arguments, with
/// `T` and then `U` before the others.
llvm::SmallVector<clang::QualType, 2>
elementTypesOf(const clang::FunctionDecl &FD);

/// The element type \p T in quotes, as the API names it: "'uint8_t'", where a
/// template argument would give "'unsigned char'".
std::string describeElement(clang::QualType T, clang::ASTContext &Ctx);

/// Whether \p FD is the device's `printf` or `PRINTF`.
bool isDevicePrintf(const clang::FunctionDecl &FD);

/// Whether \p FD is a maths function that only the host's library can compute.
bool isHostMath(const clang::FunctionDecl &FD);

/// Such as "'asc_add'" or "scalar code".
std::string describeAccessor(const Operation &Op);

/// Such as "'tile'", "a buffer of 'queue'" or "UB".
std::string describeObject(const Object &Place);

/// Whether the keywords of \p FD allow it to run on cores of \p Kind.
bool mayRunOn(const clang::FunctionDecl &FD, CoreKind Kind);

/// The macro, and its place in an enclosing `#if`, that keeps the vendor's host
/// pass from seeing \p Loc. The location is invalid if there is none.
std::pair<clang::SourceLocation, llvm::StringRef>
findDeviceOnlyGuard(clang::SourceLocation Loc, const clang::SourceManager &SM);

/// Where to report a fault in the parameter or template parameter \p Subject.
clang::SourceLocation locationOf(const IntrinsicUse &Use,
                                 llvm::StringRef Subject);

/// Reports that a function of kind \p Caller cannot call \p Callee.
bool reportCallContext(clang::SourceLocation Loc,
                       const clang::FunctionDecl &Callee, FunctionKind Caller,
                       Reporter &Diags);

/// Reports that \p Target lacks \p Callee, which \p Record describes.
bool reportAbsence(clang::SourceLocation Loc, const clang::FunctionDecl &Callee,
                   const Intrinsic &Record, const Chip &Target,
                   Reporter &Diags);

/// Reports that \p Argument, at \p Index, points into the wrong memory.
bool reportArgumentSpace(const clang::FunctionDecl &Callee, unsigned Index,
                         const clang::Expr &Argument, Reporter &Diags);

/// Such as "UB ('__ubuf__')".
std::string describeSpace(Space Memory);

} // namespace asc

#endif // ASC_LIB_CHECKS_CHECK_H
