//===- Streams.cpp - Streams, events and launches -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Launch.h"
#include "Host/Host.h"
#include "tikicpulib.h"

#include <chrono>
#include <cstdio>
#include <utility>

using namespace asc;
using namespace asc::runtime;

namespace {
struct Stream {};

struct Event {
  std::optional<std::chrono::steady_clock::time_point> Recorded;
};

/// The first failure that no synchronisation has yet returned.
struct PendingError {
  aclError Code = ACL_SUCCESS;
  std::string Message;
};
} // namespace

/// Guarded by Launch::deviceMutex().
static PendingError &pending() {
  static auto *Error = new PendingError;
  return *Error;
}

/// A stack, because a kernel's arguments may themselves launch a kernel.
static thread_local std::vector<emu::Configuration> Configurations;
static thread_local uint64_t TilingKey;

void emu::setTilingKey(uint64_t Key) { TilingKey = Key; }

static thread_local aclError LaunchStatus;

uint32_t emu::launchStatus() { return LaunchStatus; }

/// Guarded by Launch::deviceMutex().
static std::optional<KernelMode> TestMode;

void AscendC::SetKernelMode(KernelMode Mode) {
  std::scoped_lock Lock(Launch::deviceMutex());
  TestMode = Mode;
}

void *emu::testStream() {
  static void *Handle = Handles<Stream>::get().create();
  return Handle;
}

static abi::Kernel inMode(abi::Kernel Kernel, KernelMode Mode) {
  bool IsMixed = Kernel.CubeCores != 0 && Kernel.VectorCores != 0;
  if (Mode == KernelMode::MIX_MODE && IsMixed)
    return Kernel;
  Kernel.CubeCores = Mode != KernelMode::AIV_MODE;
  Kernel.VectorCores =
      Mode == KernelMode::MIX_MODE ? 2 : Mode != KernelMode::AIC_MODE;
  return Kernel;
}

static abi::Kernel forKey(abi::Kernel Kernel, uint64_t Key) {
  for (uint64_t I = 0; I != Kernel.NumExceptions; ++I)
    if (const abi::KeyedCores &Own = Kernel.Exceptions[I]; Own.Key == Key) {
      Kernel.CubeCores = Own.CubeCores;
      Kernel.VectorCores = Own.VectorCores;
    }
  return Kernel;
}

void emu::pushConfiguration(const Configuration &Config) {
  Configurations.push_back(Config);
}

void __asc_launch(const abi::Kernel *Kernel, void *Arguments) {
  if (Configurations.empty())
    fatal(format("the kernel '%s' was called without <<<...>>>", Kernel->Name));
  emu::Configuration Config = Configurations.back();
  Configurations.pop_back();
  Config.TilingKey = TilingKey;

  std::scoped_lock Lock(Launch::deviceMutex());
  auto Defer = [](aclError Code, std::string Message) {
    if (pending().Code == ACL_SUCCESS)
      pending() = {Code, std::move(Message)};
  };
  std::string Name = format("the launch of '%s' (%s)", Kernel->Name,
                            toString(Kernel->Definition).c_str());
  LaunchStatus = checkStream(Name.c_str(), Config.Stream);
  if (LaunchStatus)
    return Defer(LaunchStatus, Name + " was refused");

  abi::Kernel Shaped = forKey(*Kernel, TilingKey);
  if (TestMode && Config.Stream == emu::testStream())
    Shaped = inMode(Shaped, *TestMode);
  Launch TheLaunch(Shaped, Config, Arguments);
  if (std::optional<std::string> Reason = TheLaunch.refusal()) {
    LaunchStatus = hostError(ACL_ERROR_RT_PARAM_INVALID, Name.c_str(), *Reason);
    return Defer(LaunchStatus, Name + " was refused: " + *Reason);
  }
  if (std::optional<Trap> Failed = TheLaunch.run()) {
    std::fprintf(stderr, "%s\n", Failed->Message.c_str());
    Defer(Failed->Kind == CoreKind::Cube ? ACL_ERROR_RT_AICORE_EXCEPTION
                                         : ACL_ERROR_RT_VECTOR_CORE_EXCEPTION,
          format("an assertion failed in '%s'", Kernel->Name));
  }
}

aclError runtime::checkStream(const char *Function, aclrtStream Handle) {
  if (!Handle || Handles<Stream>::get().find(Handle))
    return ACL_SUCCESS;
  return hostError(ACL_ERROR_RT_STREAM_CONTEXT, Function,
                   "there is no such stream");
}

static aclError synchronize(const char *Function) {
  std::scoped_lock Lock(Launch::deviceMutex());
  PendingError Error = std::exchange(pending(), {});
  return Error.Code ? hostError(Error.Code, Function, Error.Message)
                    : ACL_SUCCESS;
}

void emu::finishTestLaunch() {
  std::scoped_lock Lock(Launch::deviceMutex());
  if (pending().Code != ACL_SUCCESS)
    fatal("ICPU_RUN_KF: " + pending().Message);
}

aclError aclrtCreateStream(aclrtStream *Result) {
  return answer(__func__, Result,
                Result ? Handles<Stream>::get().create() : nullptr);
}

aclError aclrtCreateStreamWithConfig(aclrtStream *Result, uint32_t, uint32_t) {
  return aclrtCreateStream(Result);
}

aclError aclrtDestroyStream(aclrtStream Handle) {
  if (Handles<Stream>::get().destroy(Handle))
    return ACL_SUCCESS;
  return hostError(ACL_ERROR_INVALID_PARAM, __func__,
                   "there is no such stream");
}

aclError aclrtSynchronizeStream(aclrtStream Handle) {
  aclError Error = checkStream(__func__, Handle);
  return Error ? Error : synchronize(__func__);
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream Handle, int32_t) {
  return aclrtSynchronizeStream(Handle);
}

aclError aclrtSynchronizeDevice() { return synchronize(__func__); }

/// Calls \p Use on the event \p Handle, if that and \p On are live.
template <typename Action>
static aclError withEvent(const char *Function, aclrtEvent Handle,
                          aclrtStream On, Action Use) {
  if (aclError Error = checkStream(Function, On))
    return Error;
  Event *E = Handles<Event>::get().find(Handle);
  return E ? Use(*E)
           : hostError(ACL_ERROR_INVALID_PARAM, Function,
                       "there is no such event");
}

aclError aclrtCreateEvent(aclrtEvent *Result) {
  return answer(__func__, Result,
                Result ? Handles<Event>::get().create() : nullptr);
}

aclError aclrtCreateEventWithFlag(aclrtEvent *Result, uint32_t) {
  return aclrtCreateEvent(Result);
}

aclError aclrtCreateEventExWithFlag(aclrtEvent *Result, uint32_t) {
  return aclrtCreateEvent(Result);
}

aclError aclrtDestroyEvent(aclrtEvent Handle) {
  return withEvent(__func__, Handle, nullptr, [&](Event &) {
    Handles<Event>::get().destroy(Handle);
    return ACL_SUCCESS;
  });
}

aclError aclrtRecordEvent(aclrtEvent Handle, aclrtStream On) {
  return withEvent(__func__, Handle, On, [](Event &E) {
    E.Recorded = std::chrono::steady_clock::now();
    return ACL_SUCCESS;
  });
}

aclError aclrtResetEvent(aclrtEvent Handle, aclrtStream On) {
  return withEvent(__func__, Handle, On, [](Event &E) {
    E.Recorded.reset();
    return ACL_SUCCESS;
  });
}

aclError aclrtStreamWaitEvent(aclrtStream On, aclrtEvent Handle) {
  return withEvent(__func__, Handle, On, [](Event &) { return ACL_SUCCESS; });
}

aclError aclrtSynchronizeEvent(aclrtEvent Handle) {
  const char *Name = __func__;
  return withEvent(Name, Handle, nullptr,
                   [&](Event &) { return synchronize(Name); });
}

aclError aclrtQueryEventStatus(aclrtEvent Handle,
                               aclrtEventRecordedStatus *Status) {
  const char *Name = __func__;
  return withEvent(Name, Handle, nullptr, [&](Event &E) {
    return answer(Name, Status,
                  E.Recorded ? ACL_EVENT_RECORDED_STATUS_COMPLETE
                             : ACL_EVENT_RECORDED_STATUS_NOT_READY);
  });
}

aclError aclrtEventElapsedTime(float *Milliseconds, aclrtEvent Start,
                               aclrtEvent End) {
  const Event *From = Handles<Event>::get().find(Start);
  const Event *To = Handles<Event>::get().find(End);
  if (!From || !To || !From->Recorded || !To->Recorded)
    return hostError(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, __func__,
                     "both events must have been recorded");
  std::chrono::duration<float, std::milli> Elapsed =
      *To->Recorded - *From->Recorded;
  return answer(__func__, Milliseconds, Elapsed.count());
}
