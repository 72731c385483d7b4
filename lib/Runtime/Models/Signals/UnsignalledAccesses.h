//===- UnsignalledAccesses.h - What threads' flags leave out ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A flag that a SIMT thread raises follows what its own warp has done, and what
// all threads have done before their last barrier. Threads run one after
// another here, so it is known only at their end which accesses no flag
// follows. Until then each is taken to be followed.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_SIGNALS_UNSIGNALLEDACCESSES_H
#define ASC_LIB_RUNTIME_MODELS_SIGNALS_UNSIGNALLEDACCESSES_H

#include "Core/Events.h"
#include "Models/Findings.h"
#include "Support/ByteSet.h"

namespace asc::runtime {

/// Those of the threads that a core has started with one call.
class UnsignalledAccesses {
public:
  /// \p T is an access of the running thread itself, and no batch.
  void onAccess(const AccessEvent &T);
  void onThreads(const ThreadEvent &Event);

  /// Whether any thread has made an atomic or volatile write.
  bool hasSignals() const { return HasSignals; }
  /// These two are for the end of the threads.
  bool empty() const { return BeforeBarrier.empty(); }
  void show(Core &By, Findings<AccessEvent> &To) const;

private:
  /// The loads or the stores of one line, in one memory.
  struct Series {
    Instruction Instr;
    Space Memory;
    emu::Access How;
    ByteSet Bytes = {};
  };
  static ByteSet &bytesLike(const Series &Wanted, std::vector<Series> &Among);

  /// Since the last barrier or its own last flag.
  std::vector<std::vector<Series>> ByWarp;
  /// Any flag follows these.
  std::vector<Series> BeforeBarrier;
  /// A mask of the warps whose plain stores may be flags.
  uint64_t HaveFenced = 0;
  bool HasSignals = false;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_SIGNALS_UNSIGNALLEDACCESSES_H
