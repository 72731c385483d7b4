//===- Checkers.h - The observers that make up AscSanitizer -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_CHECKERS_H
#define ASC_LIB_RUNTIME_CHECKERS_CHECKERS_H

#include "Core/Observer.h"

namespace asc::runtime {

class Launch;
class Ordering;

/// Writes each event among its core's output.
std::unique_ptr<Observer> createTracer();

/// `pipe-race`, and `core-race` between the cores of \p Watched.
std::unique_ptr<Observer> createPipeRaceChecker(Block &Watched,
                                                Ordering &Order);

/// `core-race` between blocks. It only collects until the launch has ended.
std::unique_ptr<Observer> createBlockRaceChecker(Block &Watched,
                                                 const Ordering &Order);

/// `thread-race`, within the core \p Watched and with other cores.
std::unique_ptr<ThreadObserver> createThreadRaceChecker(Core &Watched);

std::unique_ptr<Observer> createOverlapChecker();
std::unique_ptr<Observer> createInitializationChecker(Block &Watched);
std::unique_ptr<Observer> createTimeline(Block &Watched, Ordering &Order);

/// What the current instruction is, for a later report.
struct Actor {
  static Actor current() {
    return {emu::Current.Intrinsic, __asc_context.Where};
  }

  /// Such as "asc_add at add.asc:20".
  std::string str() const;

  const char *Intrinsic;
  const abi::Site *Where;
};

/// Such as "reads", or "read" if \p IsPast.
const char *verbOf(emu::Access How, bool IsPast = false);

/// Whether the access is one of those by which cores and threads signal.
inline bool isSignal(const Touch &Bytes) {
  return Bytes.Given.IsVolatile ||
         (Bytes.How == emu::Access::Update &&
          (Bytes.InThread || emu::Current.OnPipe == Pipe::Scalar));
}

/// Whether the access is made by a SIMD vector function.
inline bool isInVectorFunction(const Touch &Bytes) {
  return abi::kindOfInstruction(__asc_context.Instruction) ==
             abi::InstructionKind::VectorFunction &&
         emu::Current.OnPipe == Pipe::Vector && !Bytes.InThread;
}

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_CHECKERS_H
