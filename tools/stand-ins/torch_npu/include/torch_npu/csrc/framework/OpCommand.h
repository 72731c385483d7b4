//===- OpCommand.h - Making tensors, and launching --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TORCH_NPU_CSRC_FRAMEWORK_OPCOMMAND_H
#define ASC_TORCH_NPU_CSRC_FRAMEWORK_OPCOMMAND_H

#include "torch_npu/csrc/core/npu/NPUStream.h"

#include <ATen/ATen.h>
#include <ATen/ScalarOps.h>
#include <ATen/core/dispatch/Dispatcher.h>

// Bindings count on the real headers for these.
#include <climits>
#include <functional>
#include <unistd.h>
using std::string;
using std::tuple;
using std::vector;

// NOLINTBEGIN(readability-identifier-naming): the vendor's names.
namespace torch_npu::utils {

inline c10::DeviceType get_npu_device_type() { return c10::kPrivateUse1; }

inline bool is_npu(const at::Tensor &tensor) {
  return tensor.defined() && tensor.is_privateuseone();
}
inline bool is_npu(const at::Device &device) {
  return device.is_privateuseone();
}
inline bool is_npu(const at::TensorOptions &options) {
  return is_npu(options.device());
}

} // namespace torch_npu::utils

namespace at_npu::native {

/// A stream runs each command before its call returns, and so does this.
class OpCommand {
public:
  OpCommand &Name(const std::string &name) {
    Named = name;
    return *this;
  }
  OpCommand &SetCustomHandler(std::function<int()> handler) {
    Handler = std::move(handler);
    return *this;
  }

  void Run() {
    TORCH_CHECK_NOT_IMPLEMENTED(Handler, "'", Named,
                                "' needs the graph engine, which asc-clang "
                                "lacks; call its aclnn function");
    RunOpApi(Named, Handler);
  }

  static void RunOpApi(const std::string &name,
                       const std::function<int()> &handler,
                       bool synchronizes = false) {
    int Status = handler();
    TORCH_CHECK(Status == 0, "'", name, "' failed with the status ", Status);
    if (synchronizes)
      c10_npu::getCurrentNPUStream().synchronize();
  }
  static void RunOpApiV2(const std::string &name,
                         const std::function<int()> &handler,
                         bool synchronizes = false) {
    RunOpApi(name, handler, synchronizes);
  }

private:
  std::string Named;
  std::function<int()> Handler;
};

inline int64_t get_npu_format(const at::Tensor &tensor) {
  return c10::Dispatcher::singleton()
      .findSchemaOrThrow("npu::get_npu_format", "")
      .typed<int64_t(const at::Tensor &)>()
      .call(tensor);
}

inline at::Tensor npu_format_cast(const at::Tensor &tensor, int64_t format) {
  return c10::Dispatcher::singleton()
      .findSchemaOrThrow("npu::npu_format_cast", "")
      .typed<at::Tensor(const at::Tensor &, int64_t)>()
      .call(tensor, format);
}

inline at::Tensor empty_with_format(c10::IntArrayRef sizes,
                                    const c10::TensorOptions &options,
                                    int64_t format, bool /*keeps*/ = false) {
  return c10::Dispatcher::singleton()
      .findSchemaOrThrow("npu::_empty_like_with_format", "")
      .typed<at::Tensor(const at::Tensor &, int64_t)>()
      .call(at::empty(sizes, options), format);
}

struct OpPreparation {
  static at::Tensor
  apply_tensor_without_format(c10::IntArrayRef sizes,
                              const c10::TensorOptions &options) {
    return at::empty(sizes, options);
  }
  static at::Tensor apply_tensor_without_format(const at::Tensor &like,
                                                c10::IntArrayRef sizes) {
    return at::empty(sizes, like.options());
  }
  static at::Tensor apply_tensor_without_format(const at::Tensor &like) {
    return at::empty(like.sizes(), like.options());
  }
  static at::Tensor apply_tensor_with_format(c10::IntArrayRef sizes,
                                             const c10::TensorOptions &options,
                                             int64_t format,
                                             bool keeps = false) {
    return empty_with_format(sizes, options, format, keeps);
  }
};

} // namespace at_npu::native
// NOLINTEND(readability-identifier-naming)

#endif // ASC_TORCH_NPU_CSRC_FRAMEWORK_OPCOMMAND_H
