//===- NPUStream.h - The device and its streams -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TORCH_NPU_CSRC_CORE_NPU_NPUSTREAM_H
#define ASC_TORCH_NPU_CSRC_CORE_NPU_NPUSTREAM_H

#include "third_party/acl/inc/acl/acl.h"
#include "third_party/acl/inc/asc/emu/host/Framework.h"

#include <c10/core/DeviceGuard.h>
#include <c10/core/Stream.h>
#include <c10/core/StreamGuard.h>

// NOLINTBEGIN(readability-identifier-naming): the vendor's names.
namespace c10_npu {

inline c10::DeviceIndex device_count() { return 1; }
inline c10::DeviceIndex current_device() { return 0; }

inline aclError GetDevice(int32_t *device) {
  asc::emu::currentStream();
  return aclrtGetDevice(device);
}

inline aclError SetDevice(c10::DeviceIndex device) {
  return aclrtSetDevice(device);
}

inline void set_device(c10::DeviceIndex device) {
  TORCH_CHECK(device <= 0, "there is no device ", int{device},
              "; emulation has only device 0");
}

/// Its id is its handle, or 0 for the default stream.
class NPUStream {
public:
  explicit NPUStream(c10::Stream stream) : Wrapped(stream) {}
  explicit NPUStream(aclrtStream handle)
      : Wrapped(c10::Stream::UNSAFE, {c10::kPrivateUse1, 0},
                handle == asc::emu::defaultFrameworkStream()
                    ? 0
                    : reinterpret_cast<c10::StreamId>(handle)) {}

  /// Nothing is queued on the host, so there is nothing to send first.
  aclrtStream stream(bool /*sendsQueue*/ = true) const {
    void *Default = asc::emu::defaultFrameworkStream();
    // NOLINTNEXTLINE(performance-no-int-to-ptr): an opaque handle.
    return id() == 0 ? Default : reinterpret_cast<aclrtStream>(id());
  }
  operator aclrtStream() const { return stream(); }
  operator c10::Stream() const { return Wrapped; }
  c10::Stream unwrap() const { return Wrapped; }

  c10::StreamId id() const { return Wrapped.id(); }
  c10::Device device() const { return Wrapped.device(); }
  c10::DeviceIndex device_index() const { return Wrapped.device_index(); }
  bool query() const { return Wrapped.query(); }
  void synchronize() const { Wrapped.synchronize(); }

  bool operator==(const NPUStream &other) const { return id() == other.id(); }
  bool operator!=(const NPUStream &other) const { return id() != other.id(); }

private:
  c10::Stream Wrapped;
};

inline NPUStream getCurrentNPUStream(c10::DeviceIndex device = -1) {
  set_device(device);
  return NPUStream(asc::emu::currentStream());
}

inline NPUStream getDefaultNPUStream(c10::DeviceIndex device = -1) {
  set_device(device);
  return NPUStream(asc::emu::defaultFrameworkStream());
}

inline NPUStream getStreamFromPool(bool /*isHighPriority*/ = false,
                                   c10::DeviceIndex device = -1) {
  set_device(device);
  asc::emu::currentStream();
  aclrtStream New = nullptr;
  aclrtCreateStream(&New);
  return NPUStream(New);
}

inline void setCurrentNPUStream(NPUStream stream) {
  asc::emu::setCurrentStream(stream);
}

struct NPUGuard : c10::DeviceGuard {
  using DeviceGuard::DeviceGuard;
  explicit NPUGuard(c10::DeviceIndex device)
      : DeviceGuard({c10::kPrivateUse1, device}) {}
};

struct OptionalNPUGuard : c10::OptionalDeviceGuard {
  using OptionalDeviceGuard::OptionalDeviceGuard;
  explicit OptionalNPUGuard(c10::DeviceIndex device)
      : OptionalDeviceGuard(c10::Device(c10::kPrivateUse1, device)) {}
};

using NPUStreamGuard = c10::StreamGuard;

} // namespace c10_npu
// NOLINTEND(readability-identifier-naming)

#endif // ASC_TORCH_NPU_CSRC_CORE_NPU_NPUSTREAM_H
