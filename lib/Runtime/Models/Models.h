//===- Models.h - What is known about the cores of a block ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A model is an observer that keeps track of something which the chip has and
// the emulator does not, such as pipes that run side by side. It reports
// nothing. Checkers and tracers read the models, and cannot change them.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_MODELS_H
#define ASC_LIB_RUNTIME_MODELS_MODELS_H

namespace asc::runtime {

class AccessHistory;
class DataCache;
class GlobalShadows;
class Initialization;
class MemorySignals;
class NonFiniteValues;
class Ordering;
struct Block;

/// The models of one block. Each is null if the launch has no use for it.
struct Models {
  /// These four are for kernels with pipes, which excludes pure SIMT.
  const Ordering *Order = nullptr;
  const MemorySignals *Signals = nullptr;
  const AccessHistory *History = nullptr;
  const DataCache *Cache = nullptr;
  /// For checked kernels.
  const Initialization *Garbage = nullptr;
  /// For those, if the user has asked for `trap_nan`.
  const NonFiniteValues *NonFinite = nullptr;
};

/// Gives \p Watched the models that checks need, if its kernel has checks. They
/// see each event before the observers that are added later. Without \p
/// Shadows, all of GM holds data.
Models addModels(Block &Watched, const GlobalShadows *Shadows = nullptr);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_MODELS_H
