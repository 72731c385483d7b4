//===- Streams.cpp - Devices, streams and events --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backend.h"

using namespace asc;
using namespace asc::torch_backend;
using c10_npu::NPUStream;

namespace {
struct GuardImpl final : c10::impl::DeviceGuardImplInterface {
  c10::DeviceType type() const override { return c10::kPrivateUse1; }
  c10::DeviceIndex deviceCount() const noexcept override { return 1; }
  c10::Device getDevice() const override { return TheDevice; }
  void setDevice(c10::Device New) const override {
    c10_npu::set_device(New.index());
  }
  void uncheckedSetDevice(c10::Device) const noexcept override {}
  c10::Device exchangeDevice(c10::Device New) const override {
    setDevice(New);
    return TheDevice;
  }
  void synchronizeDevice(c10::DeviceIndex) const override {
    emu::currentStream();
    raiseFaults(aclrtSynchronizeDevice());
  }

  c10::Stream getStream(c10::Device) const override {
    return c10_npu::getCurrentNPUStream();
  }
  c10::Stream getDefaultStream(c10::Device) const override {
    return c10_npu::getDefaultNPUStream();
  }
  c10::Stream getNewStream(c10::Device, int /*Priority*/) const override {
    return c10_npu::getStreamFromPool();
  }
  c10::Stream getStreamFromGlobalPool(c10::Device, bool) const override {
    return c10_npu::getStreamFromPool();
  }
  c10::Stream exchangeStream(c10::Stream New) const override {
    c10::Stream Old = getStream(TheDevice);
    c10_npu::setCurrentNPUStream(NPUStream(New));
    return Old;
  }
  void synchronizeStream(const c10::Stream &Stream) const override {
    synchronize(NPUStream(Stream));
  }
  /// Its work is always done, and a host that has seen so has waited for it.
  bool queryStream(const c10::Stream &Stream) const override {
    synchronizeStream(Stream);
    return true;
  }
  void recordDataPtrOnStream(const c10::DataPtr &Data,
                             const c10::Stream &Stream) const override {
    recordStream(Data, NPUStream(Stream));
  }

  void record(void **Event, const c10::Stream &Stream, c10::DeviceIndex,
              c10::EventFlag) const override {
    aclrtStream Handle = NPUStream(Stream);
    if (!*Event)
      aclrtCreateEvent(Event);
    aclrtRecordEvent(*Event, Handle);
  }
  void block(void *Event, const c10::Stream &Stream) const override {
    if (Event)
      aclrtStreamWaitEvent(NPUStream(Stream), Event);
  }
  void synchronizeEvent(void *Event) const override {
    emu::currentStream();
    if (Event)
      raiseFaults(aclrtSynchronizeEvent(Event));
  }
  bool queryEvent(void *Event) const override {
    synchronizeEvent(Event);
    return true;
  }
  double elapsedTime(void *Start, void *End, c10::DeviceIndex) const override {
    float Milliseconds = 0;
    TORCH_CHECK(aclrtEventElapsedTime(&Milliseconds, Start, End) == ACL_SUCCESS,
                aclGetRecentErrMsg());
    return Milliseconds;
  }
  void destroyEvent(void *Event, c10::DeviceIndex) const noexcept override {
    if (Event)
      aclrtDestroyEvent(Event);
  }
};
} // namespace

C10_REGISTER_GUARD_IMPL(PrivateUse1, GuardImpl);
