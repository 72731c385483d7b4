//===- Operators.cpp - PyTorch's own operators on the device --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Those that make, view or copy a tensor are written here. All others run on
// the CPU, on copies, as work of the current stream.
//
//===----------------------------------------------------------------------===//

#include "Backend.h"

#include <ATen/EmptyTensor.h>
#include <ATen/native/CPUFallback.h>
#include <ATen/ops/_reshape_alias_native.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/convolution.h>
#include <ATen/ops/set_native.h>
#include <ATen/ops/unfold_native.h>
#include <ATen/ops/view_as_complex_native.h>
#include <ATen/ops/view_as_real_native.h>
#include <ATen/ops/view_native.h>
#include <torch/library.h>

#include <deque>
#include <set>

using namespace asc;
using namespace asc::torch_backend;

static at::Tensor emptyTensor(c10::IntArrayRef Sizes,
                              std::optional<at::ScalarType> Type,
                              std::optional<at::Layout>,
                              std::optional<at::Device> On, std::optional<bool>,
                              std::optional<at::MemoryFormat> Order) {
  c10_npu::set_device(On.value_or(TheDevice).index());
  return emptyLike(at::Tensor(
      at::detail::empty_meta(Sizes, c10::dtype_or_default(Type), Order)));
}

static at::Tensor emptyStrided(c10::IntArrayRef Sizes, c10::IntArrayRef Strides,
                               std::optional<at::ScalarType> Type,
                               std::optional<at::Layout>,
                               std::optional<at::Device> On,
                               std::optional<bool>) {
  c10_npu::set_device(On.value_or(TheDevice).index());
  return emptyLike(at::Tensor(at::detail::empty_strided_meta(
      Sizes, Strides, c10::dtype_or_default(Type))));
}

static void makeRoomFor(const at::Tensor &Self) {
  size_t Needed = at::detail::computeStorageNbytes(
      Self.sizes(), Self.strides(), Self.itemsize(), Self.storage_offset());
  if (Needed > Self.storage().nbytes())
    resizeStorage(Self.storage(), Needed);
}

static const at::Tensor &resize(const at::Tensor &Self, c10::IntArrayRef Sizes,
                                std::optional<at::MemoryFormat> Order) {
  if (Self.sizes() != Sizes)
    Self.unsafeGetTensorImpl()->set_sizes_contiguous(Sizes);
  if (Order)
    Self.unsafeGetTensorImpl()->empty_tensor_restride(*Order);
  makeRoomFor(Self);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): its schema's.
  return Self;
}

static at::Tensor &setStorage(at::Tensor &Self, at::Storage Source,
                              int64_t Offset, c10::IntArrayRef Sizes,
                              c10::IntArrayRef Strides) {
  c10::TensorImpl &Inside = *Self.unsafeGetTensorImpl();
  Inside.set_storage_keep_dtype(std::move(Source));
  Inside.set_storage_offset(Offset);
  if (Strides.data())
    Inside.set_sizes_and_strides(Sizes, Strides);
  else
    Inside.set_sizes_contiguous(Sizes);
  makeRoomFor(Self);
  return Self;
}

namespace {
/// While it lives, this thread's copies serve an operator that runs on the CPU.
/// On the chip that would be a kernel, for which the host does not wait.
class Fallback {
public:
  Fallback(const c10::FunctionSchema &Schema, c10::ArrayRef<c10::IValue> Given)
      : Outer(std::exchange(Running, this)) {
    // These use only some elements, so the others may be uninitialised.
    static const std::set<std::string> Selecting = {
        "aten::index", "aten::index_select",  "aten::gather", "aten::take",
        "aten::where", "aten::masked_select", "aten::tril",   "aten::triu"};
    if (Selecting.count(Schema.name()))
      OfOthers = emu::Relevance::None;
    for (size_t Index = 0; Index != Given.size(); ++Index) {
      const c10::AliasInfo *Alias = Schema.arguments()[Index].alias_info();
      if (Alias && Alias->isWrite() && Given[Index].isTensor())
        Written.insert(Given[Index].toTensor().unsafeGetTensorImpl());
    }
    // These overwrite some or all elements without reading them.
    for (const char *Part : {"fill", "zero", "put", "scatter", "copy", "normal",
                             "uniform", "random", "bernoulli", "exponential"})
      Overwrites |= Schema.name().find(Part) != std::string::npos;
    Overwrites |= Schema.arguments().back().is_out();

    bool KeepsSome = OfOthers == emu::Relevance::None;
    for (const char *Part : {"put", "scatter", "index_", "masked_", "diagonal"})
      KeepsSome |= Schema.name().find(Part) != std::string::npos;
    for (size_t Index = 0; KeepsSome && Index != Given.size(); ++Index)
      IsTrial |= !Schema.arguments()[Index].is_out() &&
                 Given[Index].isTensor() &&
                 mayPassGarbageOn(Given[Index].toTensor());
  }
  ~Fallback() { Running = Outer; }

  emu::Relevance relevanceOf(const at::Tensor &Read) const {
    return Overwrites && Written.count(Read.unsafeGetTensorImpl())
               ? emu::Relevance::None
               : OfOthers;
  }

  static inline thread_local Fallback *Running = nullptr;

  /// An operator that may pass uninitialised elements on is first tried with
  /// other values in them. The results that then differ stay uninitialised.
  bool IsTrial = false;
  std::deque<at::Tensor> ResultsOfTrial;

private:
  bool mayPassGarbageOn(const at::Tensor &Read) const {
    return Read.defined() && Read.is_privateuseone() &&
           relevanceOf(Read) == emu::Relevance::None && holdsGarbage(Read);
  }

  Fallback *Outer;
  std::set<c10::TensorImpl *> Written;
  bool Overwrites = false;
  emu::Relevance OfOthers = emu::Relevance::All;
};
} // namespace

static at::Tensor copyFrom(const at::Tensor &From, const at::Tensor &To,
                           bool IsAsynchronous) {
  bool Reads = From.is_privateuseone(), Writes = To.is_privateuseone();
  if (Reads && Writes && From.dtype() == To.dtype() &&
      From.sizes() == To.sizes() && From.strides() == To.strides() &&
      !formatOf(From).isFractal() && !formatOf(To).isFractal() &&
      !From.is_conj() && !From.is_neg() && !To.is_conj() && !To.is_neg()) {
    // This way the sanitizer follows uninitialised elements.
    emu::copyElements(To.mutable_data_ptr(), From.const_data_ptr(),
                      {To.itemsize(), To.sizes().vec(), To.strides().vec()},
                      emu::currentStream(), "a copy of a tensor",
                      emu::Relevance::None);
    return To;
  }

  Fallback *Serving = Fallback::Running;
  bool IsTrial = Serving && Serving->IsTrial;
  emu::Relevance Matters =
      Serving ? Serving->relevanceOf(From) : emu::Relevance::All;
  at::Tensor Values = Reads ? download(From, Matters) : From;
  if (Reads && IsTrial && Matters == emu::Relevance::None)
    varyGarbage(Values, From);
  if (!Writes) {
    To.copy_(Values);
  } else if (IsTrial) {
    Serving->ResultsOfTrial.push_back(Values);
  } else if (Serving && !Serving->ResultsOfTrial.empty()) {
    upload(To, Values, Serving->ResultsOfTrial.front());
    Serving->ResultsOfTrial.pop_front();
  } else {
    upload(To, Values);
  }
  if (Reads != Writes && !IsAsynchronous && !Serving)
    synchronize(emu::currentStream());
  return To;
}

static at::Tensor copyAndResize(const at::Tensor &From, const at::Tensor &To) {
  return To.resize_(From.sizes()).copy_(From);
}

static void runOnCPU(const c10::OperatorHandle &Operator,
                     torch::jit::Stack *Stack) {
  const c10::FunctionSchema &Schema = Operator.schema();
  TORCH_CHECK_NOT_IMPLEMENTED(
      Operator.hasComputedKernelForDispatchKey(c10::DispatchKey::CPU), "'",
      Schema.name(), "' has no kernel for the device 'npu'");
  try {
    Fallback Serving(Schema,
                     torch::jit::last(Stack, Schema.arguments().size()));
    if (Serving.IsTrial) {
      torch::jit::Stack Arguments = *Stack;
      at::native::cpu_fallback(Operator, &Arguments, /*error_on_views=*/true);
      Serving.IsTrial = false;
    }
    at::native::cpu_fallback(Operator, Stack, /*error_on_views=*/true);
  } catch (const c10::Error &) {
    // A kernel's fault may be why its input is out of range.
    synchronize(emu::currentStream());
    throw;
  }
  // The host waits for a number, and for a shape that depends on the elements.
  bool Waits = Operator.hasTag(at::Tag::data_dependent_output) ||
               (Operator.hasTag(at::Tag::dynamic_output_shape) &&
                Schema.name() != "aten::index");
  if (Waits)
    synchronize(emu::currentStream());
}

/// Its arguments are the two factors and the result, which it returns.
template <int64_t Rank>
static void multiply(const c10::OperatorHandle &Operator,
                     torch::jit::Stack *Stack) {
  auto Left = Stack->end() - 3;
  if (multiplyAsCube(Left[0].toTensor(), Left[1].toTensor(), Rank,
                     Left[2].toTensor()))
    Stack->erase(Left, Left + 2);
  else
    runOnCPU(Operator, Stack);
}

static void recordOnStream(at::Tensor &Self, c10::Stream Stream) {
  recordStream(Self.storage().data_ptr(), c10_npu::NPUStream(Stream));
}

/// A convolution reaches an outside device under a name that the CPU lacks.
static void convolve(const c10::OperatorHandle &, torch::jit::Stack *Stack) {
  runOnCPU(
      c10::Dispatcher::singleton().findSchemaOrThrow("aten::convolution", ""),
      Stack);
}

static aclFormat knownFormat(int64_t Format) {
  for (aclFormat Each : {ACL_FORMAT_ND, ACL_FORMAT_NCHW, ACL_FORMAT_NCL,
                         ACL_FORMAT_NCDHW, ACL_FORMAT_FRACTAL_NZ})
    if (Format == Each)
      return Each;
  TORCH_CHECK_NOT_IMPLEMENTED(false, "asc-clang's torch_npu lacks the format ",
                              Format, "; its only private one is FRACTAL_NZ");
}

static at::Tensor emptyWithFormat(const at::Tensor &Like, int64_t Format) {
  return emptyLike(
      at::Tensor(at::detail::empty_meta(Like.sizes(), Like.scalar_type())),
      knownFormat(Format));
}

static at::Tensor castFormat(const at::Tensor &Self, int64_t Format) {
  return formatOf(Self).Format == Format
             ? Self
             : emptyWithFormat(Self, Format).copy_(Self);
}

static int64_t getFormat(const at::Tensor &Self) {
  return formatOf(Self).Format;
}

// NOLINTBEGIN(readability-identifier-naming, llvm-*): PyTorch's macros.
TORCH_LIBRARY_IMPL(aten, PrivateUse1, Library) {
  Library.impl("empty.memory_format", emptyTensor);
  Library.impl("empty_strided", emptyStrided);
  Library.impl("resize_", resize);
  Library.impl("_copy_from", copyFrom);
  Library.impl("_copy_from_and_resize", copyAndResize);
  Library.impl("record_stream", recordOnStream);
  Library.impl("mm.out",
               torch::CppFunction::makeFromBoxedFunction<multiply<2>>());
  Library.impl("bmm.out",
               torch::CppFunction::makeFromBoxedFunction<multiply<3>>());
  Library.impl("convolution_overrideable",
               torch::CppFunction::makeFromBoxedFunction<convolve>());

  Library.impl("as_strided", at::native::as_strided_tensorimpl);
  Library.impl("view", at::native::view);
  Library.impl("_reshape_alias", at::native::_reshape_alias);
  Library.impl("unfold", at::native::unfold);
  Library.impl("view_as_real", at::native::view_as_real);
  Library.impl("view_as_complex", at::native::view_as_complex);
  Library.impl("set_.source_Tensor", at::native::set_tensor_);
  Library.impl("set_.source_Storage",
               static_cast<at::Tensor &(*)(at::Tensor &, at::Storage)>(
                   at::native::set_));
  Library.impl("set_.source_Storage_storage_offset", setStorage);
}

// PyTorch would resolve a lazy conjugate or negation with a copy, which is what
// these are asked for.
static void copyLazyViews(torch::Library &Library) {
  for (const char *Name : {"_copy_from", "_copy_from_and_resize"})
    Library.impl(Name, torch::CppFunction::makeFallthrough());
}
TORCH_LIBRARY_IMPL(aten, Conjugate, Library) { copyLazyViews(Library); }
TORCH_LIBRARY_IMPL(aten, Negative, Library) { copyLazyViews(Library); }

TORCH_LIBRARY_IMPL(_, PrivateUse1, Library) {
  Library.fallback(torch::CppFunction::makeFromBoxedFunction<runOnCPU>());
}

TORCH_LIBRARY_FRAGMENT(npu, Library) {
  auto OnDevice = [](auto Function) {
    return torch::dispatch(c10::DispatchKey::PrivateUse1, Function);
  };
  Library.def("npu_format_cast(Tensor self, int acl_format) -> Tensor",
              OnDevice(castFormat));
  Library.def("_empty_like_with_format(Tensor self, int acl_format) -> Tensor",
              OnDevice(emptyWithFormat));
  Library.def("get_npu_format(Tensor self) -> int", OnDevice(getFormat));
}
// NOLINTEND(readability-identifier-naming, llvm-*)
