//===- Module.cpp - What the package's Python code calls ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backend.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>
#include <c10/core/CPUAllocator.h>
#include <pybind11/pybind11.h>

using namespace asc;
using namespace asc::torch_backend;

namespace {
struct Hooks final : at::PrivateUse1HooksInterface {
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  bool hasPrimaryContext(c10::DeviceIndex) const override { return true; }
  c10::DeviceIndex deviceCount() const override { return 1; }
  at::Device getDeviceFromPtr(void *) const override { return TheDevice; }
  c10::Allocator *getPinnedMemoryAllocator() const override {
    return c10::GetCPUAllocator();
  }
  void resizePrivateUse1Bytes(const c10::Storage &Storage,
                              size_t Bytes) const override {
    resizeStorage(Storage, Bytes);
  }

  // Random numbers are drawn on the CPU.
  const at::Generator &getDefaultGenerator(c10::DeviceIndex) const override {
    return at::detail::getDefaultCPUGenerator();
  }
  at::Generator getNewGenerator(c10::DeviceIndex) const override {
    return at::detail::createCPUGenerator();
  }
};
} // namespace

void torch_backend::raiseFaults(aclError Status) {
  emptyCache();
  std::string Reports = emu::takeReports();
  if (Reports == "[]" && Status == ACL_SUCCESS)
    return;
  const char *Failure = Status == ACL_SUCCESS ? nullptr : aclGetRecentErrMsg();
  pybind11::gil_scoped_acquire Lock;
  pybind11::module_::import("torch_npu._faults")
      .attr("raise_for")(Reports, Failure);
}

// NOLINTNEXTLINE(readability-identifier-naming, llvm-*): pybind11's macro.
PYBIND11_MODULE(_device, Module) {
  emu::startFramework();
  c10::SetAllocator(c10::kPrivateUse1, &allocator());
  c10::SetStorageImplCreate(c10::kPrivateUse1, makeStorage);
  at::RegisterPrivateUse1HooksInterface(new Hooks);

  Module.def("allocation_number", [](uintptr_t Address) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): what data_ptr() gives.
    return emu::allocationNumber(reinterpret_cast<void *>(Address));
  });
  Module.def("default_stream", [] {
    return reinterpret_cast<uintptr_t>(emu::defaultFrameworkStream());
  });
  Module.def("product", aclrtGetSocName);
  Module.def("attribute", [](int Which) {
    int64_t Value = 0;
    TORCH_CHECK(aclrtGetDeviceInfo(0, static_cast<aclrtDevAttr>(Which),
                                   &Value) == ACL_SUCCESS,
                aclGetRecentErrMsg());
    return Value;
  });
  Module.def("empty_cache", emptyCache);
  Module.def("reset_peak", resetPeak);
  Module.def("memory_use",
             [] { return std::pair(memoryUse().Now, memoryUse().Peak); });
  Module.def("memory_totals", [] {
    auto [Free, Total] = emu::memoryTotals();
    return std::pair(Free, Total);
  });
}
