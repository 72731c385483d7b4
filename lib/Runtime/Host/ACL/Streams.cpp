//===- Streams.cpp - Streams and events -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/ACL/ACL.h"
#include "Host/ACL/PinnedMemory.h"

#include <chrono>

using namespace asc;
using namespace asc::runtime;

namespace {
struct Event {
  /// An event of the newer kind counts as complete before it is recorded.
  bool StartsComplete;
  std::optional<std::chrono::steady_clock::time_point> Recorded = std::nullopt;
  /// What has finished once it is complete.
  StreamClock Follows = {};
};
} // namespace

std::mutex &runtime::launchMutex() {
  static auto *Mutex = new std::mutex;
  return *Mutex;
}

Stream &runtime::defaultStream() {
  static auto *Default = new Stream(theDevice(), Stream::DefaultNumber);
  return *Default;
}

aclError runtime::findStream(const char *Function, aclrtStream Handle,
                             Stream *&Found) {
  Found = Handle ? Handles<Stream>::get().find(Handle) : &defaultStream();
  return Found ? ACL_SUCCESS
               : hostError(ACL_ERROR_RT_STREAM_CONTEXT, Function,
                           "there is no such stream");
}

void runtime::awaitOnHost(const StreamClock &Finished) {
  theDevice().await(Finished);
  PinnedMemory::get().settle(Finished);
}

void runtime::awaitAllStreams() {
  awaitOnHost(defaultStream().record());
  Handles<Stream>::get().forEach(
      [](Stream &Each) { awaitOnHost(Each.record()); });
}

std::optional<StreamError> runtime::takeStreamError(Stream &First) {
  std::optional<StreamError> Result;
  auto Take = [&](Stream &From) {
    if (std::optional<StreamError> Error = From.takeError(); !Result)
      Result = std::move(Error);
  };
  Take(First);
  Take(defaultStream());
  Handles<Stream>::get().forEach(Take);
  return Result;
}

/// \p Wait is given the stream \p Handle, and says what the host waits for.
template <typename Action>
static aclError synchronize(const char *Function, aclrtStream Handle,
                            Action Wait) {
  std::scoped_lock Lock(launchMutex());
  Stream *Awaited = nullptr;
  if (aclError Error = findStream(Function, Handle, Awaited))
    return Error;
  Wait(*Awaited);
  if (std::optional<StreamError> Error = takeStreamError(*Awaited))
    return hostError(Error->Code, Function, Error->Message);
  return managesDevices() ? checkContext(Function) : ACL_SUCCESS;
}

/// Makes a \p T from \p Argument, and stores its handle through \p Result.
template <typename T, typename U>
static aclError create(const char *Function, void **Result, U &&Argument) {
  if (aclError Error = checkContext(Function))
    return Error;
  return answer(Function, Result,
                Result ? Handles<T>::get().create(std::forward<U>(Argument))
                       : nullptr);
}

aclError aclrtCreateStream(aclrtStream *Result) {
  return create<Stream>(__func__, Result, theDevice());
}

aclError aclrtCreateStreamWithConfig(aclrtStream *Result, uint32_t, uint32_t) {
  return create<Stream>(__func__, Result, theDevice());
}

aclError aclrtDestroyStream(aclrtStream Handle) {
  std::scoped_lock Lock(launchMutex());
  Stream *Found = Handles<Stream>::get().find(Handle);
  if (!Found)
    return hostError(ACL_ERROR_INVALID_PARAM, __func__,
                     "there is no such stream");
  if (aclError Error = checkContext(__func__))
    return Error;
  awaitOnHost(Found->record());
  if (std::optional<StreamError> Error = Found->takeError())
    defaultStream().fail(std::move(*Error));
  Handles<Stream>::get().destroy(Handle);
  return ACL_SUCCESS;
}

aclError aclrtSynchronizeStream(aclrtStream Handle) {
  return synchronize(__func__, Handle,
                     [](Stream &Awaited) { awaitOnHost(Awaited.record()); });
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream Handle, int32_t) {
  return aclrtSynchronizeStream(Handle);
}

aclError aclrtSynchronizeDevice() {
  return synchronize(__func__, nullptr, [](Stream &) { awaitAllStreams(); });
}

aclError aclrtLaunchHostFunc(aclrtStream On, aclrtHostFunc Function,
                             void *Argument) {
  Stream *Found = nullptr;
  if (aclError Error = findStream(__func__, On, Found))
    return Error;
  if (!Function)
    return hostError(ACL_ERROR_INVALID_PARAM, __func__, "the function is null");
  // It follows the stream's earlier work, and the host's threads count as one.
  awaitOnHost(Found->record());
  Function(Argument);
  return ACL_SUCCESS;
}

/// Calls \p Use on the event \p Handle and the stream \p On, if both are live.
template <typename Action>
static aclError withEvent(const char *Function, aclrtEvent Handle,
                          aclrtStream On, Action Use) {
  Stream *Found = nullptr;
  if (aclError Error = findStream(Function, On, Found))
    return Error;
  Event *E = Handles<Event>::get().find(Handle);
  return E ? Use(*E, *Found)
           : hostError(ACL_ERROR_INVALID_PARAM, Function,
                       "there is no such event");
}

aclError aclrtCreateEvent(aclrtEvent *Result) {
  return create<Event>(__func__, Result, Event{/*StartsComplete=*/false});
}

aclError aclrtCreateEventWithFlag(aclrtEvent *Result, uint32_t) {
  return create<Event>(__func__, Result, Event{/*StartsComplete=*/false});
}

aclError aclrtCreateEventExWithFlag(aclrtEvent *Result, uint32_t) {
  return create<Event>(__func__, Result, Event{/*StartsComplete=*/true});
}

aclError aclrtDestroyEvent(aclrtEvent Handle) {
  return withEvent(__func__, Handle, nullptr, [&](Event &, Stream &) {
    Handles<Event>::get().destroy(Handle);
    return ACL_SUCCESS;
  });
}

aclError aclrtRecordEvent(aclrtEvent Handle, aclrtStream On) {
  return withEvent(__func__, Handle, On, [](Event &E, Stream &Own) {
    E.Follows = Own.record();
    E.Recorded = std::chrono::steady_clock::now();
    return ACL_SUCCESS;
  });
}

aclError aclrtResetEvent(aclrtEvent Handle, aclrtStream On) {
  return withEvent(__func__, Handle, On, [](Event &E, Stream &) {
    E.Recorded.reset();
    return ACL_SUCCESS;
  });
}

aclError aclrtStreamWaitEvent(aclrtStream On, aclrtEvent Handle) {
  return withEvent(__func__, Handle, On, [](Event &E, Stream &Own) {
    Own.await(E.Follows);
    return ACL_SUCCESS;
  });
}

aclError aclrtSynchronizeEvent(aclrtEvent Handle) {
  const char *Name = __func__;
  return withEvent(Name, Handle, nullptr, [&](Event &E, Stream &) {
    return synchronize(Name, nullptr,
                       [&](Stream &) { awaitOnHost(E.Follows); });
  });
}

aclError aclrtQueryEventStatus(aclrtEvent Handle,
                               aclrtEventRecordedStatus *Status) {
  const char *Name = __func__;
  return withEvent(Name, Handle, nullptr, [&](Event &E, Stream &) {
    awaitOnHost(E.Follows);
    return answer(Name, Status,
                  E.Recorded || E.StartsComplete
                      ? ACL_EVENT_RECORDED_STATUS_COMPLETE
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
