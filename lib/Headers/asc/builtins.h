//===- builtins.h - What the language offers without any header -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BUILTINS_H
#define ASC_BUILTINS_H

#include "asc/emu/core/BuiltinTypes.h"
#include "asc/emu/core/Launch.h"
#include "asc/emu/core/Threads.h"
#include "asc/emu/core/Types.h"
#include "asc/emu/ops/scalar/Print.h"
#if __ASC_CHIP(HasSIMT)
#include "asc/emu/ops/simt/ShortVectors.h"
#endif

#if __ASC_CHIP(HasRegisters)
#include "asc/emu/ops/register/Types.h"
#endif

#include <cstddef>
#include <cstdint>

// Lowering includes the definitions of those that a file calls.
#if !defined(__ASC_LOWERED__) && !defined(__NPU_COMPILER_INTERNAL_PURE_SIMT__)
#include "asc/builtins/cube.h"
#include "asc/builtins/scalar.h"
#include "asc/builtins/vector.h"
#if __ASC_CHIP(HasRegisters)
#include "asc/builtins/registers.h"
#endif
#endif

namespace AscendC {
inline constexpr int32_t MIX = 0;
inline constexpr int32_t AIC = 1;
inline constexpr int32_t AIV = 2;
} // namespace AscendC

namespace asc::emu {
// Early, so that the user's constructors can already ask about the device.
__attribute__((constructor(101))) static void registerChip() {
#ifdef __ASC_UNCHECKED__
  __asc_register_file(abi::Version, __NPU_ARCH__, __ASC_PRODUCT__,
                      /*IsChecked=*/false);
#else
  __asc_register_file(abi::Version, __NPU_ARCH__, __ASC_PRODUCT__,
                      /*IsChecked=*/true);
#endif
}
} // namespace asc::emu

constexpr uint64_t ASC_UB_SIZE =
    asc::emu::ThisChip.capacity(asc::Space::Unified) + __ASC_EXTRA_UB__;
constexpr uint64_t ASC_L1_SIZE =
    asc::emu::ThisChip.capacity(asc::Space::Level1);
constexpr uint64_t ASC_L0A_SIZE =
    asc::emu::ThisChip.capacity(asc::Space::Level0A);
constexpr uint64_t ASC_L0B_SIZE =
    asc::emu::ThisChip.capacity(asc::Space::Level0B);
constexpr uint64_t ASC_L0C_SIZE =
    asc::emu::ThisChip.capacity(asc::Space::Level0C);
constexpr uint64_t ASC_BT_SIZE = asc::emu::ThisChip.capacity(asc::Space::Bias);

// The runtime writes these variables, and the user may not.
#ifdef __ASC_LOWERED__
#define __ASC_VARIABLE(owner, type, name)                                      \
  extern __thread type name __asm__("__asc_" #name)
#else
#define __ASC_VARIABLE(owner, type, name)                                      \
  extern const type name __attribute__((annotate("asc." #owner "_variable")))
#endif

#ifndef __NPU_COMPILER_INTERNAL_PURE_SIMT__
__ASC_VARIABLE(core, int64_t, block_idx);
__ASC_VARIABLE(core, int64_t, block_num);
#endif
#if __ASC_CHIP(HasSIMT)
__ASC_VARIABLE(thread, dim3, threadIdx);
__ASC_VARIABLE(thread, dim3, blockIdx);
__ASC_VARIABLE(thread, dim3, blockDim);
__ASC_VARIABLE(thread, dim3, gridDim);
inline constexpr int32_t warpSize = asc::WarpThreads;
#endif

namespace asc::emu {

// The parameters of `<<<…>>>`.
#ifdef __NPU_COMPILER_INTERNAL_PURE_SIMT__
__attribute__((asc_launch)) inline int
configureLaunch(dim3 grid, dim3 block, DynamicSize dynamicBytes = 0,
                void *stream = nullptr) {
  pushConfiguration({grid, block, dynamicBytes.Bytes, stream});
  return 0;
}
#else
__attribute__((asc_launch)) inline int
configureLaunch(uint32_t blocks, DynamicSize dynamicBytes = 0,
                void *stream = nullptr) {
  pushConfiguration({blocks, {}, dynamicBytes.Bytes, stream});
  return 0;
}
#endif

template <typename Function> struct VectorFunction;

template <typename Result, typename... Params>
struct VectorFunction<Result (*)(Params...)> {
  static constexpr size_t Arity = sizeof...(Params);

  template <typename Closure>
  __asc_api __aicore__ static void runOne(void *Body) {
    (*static_cast<Closure *>(Body))();
  }

  template <typename Closure>
  __asc_api __aicore__ static void runAll(void *Shared) {
    Closure Body = *static_cast<Closure *>(Shared);
    __asc_run_threads(runOne<Closure>, &Body);
  }

  template <auto Function>
  __asc_api __aicore__ static void startSIMT(dim3 Threads, Params... Values) {
    auto Body = [Values...] { Function(Values...); };
    startThreads(Threads, runAll<decltype(Body)>, &Body, sizeof(Body));
  }
};

template <typename Result, typename... Params>
struct VectorFunction<Result (*)(Params...) noexcept>
    : VectorFunction<Result (*)(Params...)> {};

} // namespace asc::emu

#ifndef __NPU_COMPILER_INTERNAL_PURE_SIMT__
namespace asc::emu {
/// Whether to run the block after a `__VEC_SCOPE__`. The compiler makes a
/// vector function of that block, unless it is within one.
__asc_api __callee__ inline bool enterVectorScope() {
  if (!runsOn(CoreKind::Vector))
    return false;
  if (Checked) {
    if (instruction().kind() == abi::InstructionKind::VectorFunction)
      return true;
    renumber(abi::InstructionKind::Plain);
  }
  issue("__VEC_SCOPE__", Pipe::Vector);
  return true;
}
} // namespace asc::emu

/// Runs the `__simd_vf__` \p function. Does nothing on a cube core.
template <
    auto function, typename... Args,
    typename = std::enable_if_t<
        sizeof...(Args) == asc::emu::VectorFunction<decltype(function)>::Arity>>
__asc_api __aicore__ inline void asc_vf_call(Args &&...args) {
  if (!asc::emu::runsOn(asc::CoreKind::Vector))
    return;
  asc::emu::issue("asc_vf_call", asc::Pipe::Vector);
  function(static_cast<Args &&>(args)...);
}

/// Starts the `__simt_vf__` \p function on \p threads threads, which run beside
/// the caller. Does nothing on a cube core.
template <
    auto function, typename... Args,
    typename = std::enable_if_t<
        sizeof...(Args) == asc::emu::VectorFunction<decltype(function)>::Arity>>
__asc_api __aicore__ inline void asc_vf_call(dim3 threads, Args &&...args) {
  if (!asc::emu::runsOn(asc::CoreKind::Vector))
    return;
  asc::emu::issue("asc_vf_call", asc::Pipe::Vector);
  asc::emu::VectorFunction<decltype(function)>::template startSIMT<function>(
      threads, static_cast<Args &&>(args)...);
}
#endif

/// The device's twins of libc's functions. Lowering spells out this namespace
/// wherever device code means one of them.
namespace asc::device {

/// Prints when the kernel ends, in the order of the blocks. Each value is
/// printed by its own type, whatever length modifier \p format gives.
template <typename Char, typename... Args>
__asc_api __callee__ inline void printf(const Char *format, Args... args) {
  emu::enter("printf", Pipe::Scalar);
  emu::print((const char *)format, {emu::printable(args)...});
}

} // namespace asc::device

#ifdef __ASC_LOWERED__
namespace asc::emu {
/// In the device's copy of a function, the compiler makes this true.
__attribute__((annotate("asc.is_device"))) inline bool isDevice() noexcept {
  return false;
}
} // namespace asc::emu

/// What lowering calls for libc's \p name in a function that both sides run.
#define __ASC_ON_EITHER_SIDE(name)                                             \
  [](auto... __args) -> decltype(::name(__args...)) {                          \
    if constexpr (::asc::emu::ThisChip.HasSIMT)                                \
      if (::asc::emu::isDevice())                                              \
        return ::asc::device::name(__args...);                                 \
    return ::name(__args...);                                                  \
  }
#else
using asc::device::printf;

// Checking needs device versions of these; lowered source uses the host's.
extern "C" __callee__ void __assert_fail(const char *, const char *, unsigned,
                                         const char *) noexcept
    __attribute__((noreturn));
__callee__ void *operator new(size_t, void *) noexcept;
__callee__ void operator delete(void *, void *) noexcept;
#endif

#endif // ASC_BUILTINS_H
