// Calls the aclnn functions of bump/, and perhaps of the other operators.
#include "aclnn_bump.h"
#include "aclnn_bump_v2.h"

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

static aclrtStream stream;
static uint64_t size;
static aclOpExecutor *executor;

static void *allocate(size_t bytes) {
  void *start = nullptr;
  aclrtMalloc(&start, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
  return start;
}

template <typename T> static void *upload(std::vector<T> values) {
  size_t bytes = values.size() * sizeof(T);
  void *start = allocate(bytes);
  aclrtMemcpy(start, bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE);
  return start;
}

static void *oneToSix() { return upload<float>({1, 2, 3, 4, 5, 6}); }

template <typename T = float> static void show(const char *label, void *start, size_t count, const char *end = "\n") {
  std::vector<T> values(count);
  aclrtSynchronizeStream(stream);
  aclrtMemcpy(values.data(), count * sizeof(T), start, count * sizeof(T), ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("%s:", label);
  for (T each : values)
    std::printf(" %g", double(each));
  std::printf("%s", end);
}

static aclTensor *tensor(void *start, std::vector<int64_t> shape, aclDataType type = ACL_FLOAT, std::vector<int64_t> strides = {}) {
  return aclCreateTensor(shape.data(), shape.size(), type, strides.empty() ? nullptr : strides.data(), 0, ACL_FORMAT_ND, nullptr, 0, start);
}

static void must(aclnnStatus status) {
  if (status != OK)
    std::exit(1);
}

#ifdef ALL_OPERATORS
#include "aclnn_row_blend2_d.h"
#include "aclnn_steps.h"
extern "C" aclnnStatus aclnnWrapped();

static void callOthers() {
  const aclTensor *xs[] = {tensor(oneToSix(), {3, 2}), tensor(upload<float>({10, 20, 30, 40, 50, 60}), {3, 2})};
  int64_t rows = 2, weights[] = {2, 1};
  void *y = upload<float>({0, 0, 0, 0}), *count = allocate(4);
  auto prepare = [&] {
    return aclnnRowBlend2DGetWorkspaceSize(aclCreateTensorList(xs, 2), nullptr, aclCreateIntArray(&rows, 1), aclCreateIntArray(weights, 2), nullptr, 0, tensor(y, {2, 2}), tensor(count, {1}, ACL_INT32), &size, &executor);
  };
  must(prepare());
  must(aclnnRowBlend2D(allocate(size), size, executor, stream));
  show("blend", y, 4, " ");
  show<int32_t>("count", count, 1);
  xs[1] = tensor(oneToSix(), {3, 2}, ACL_FLOAT, {1, 3});
  std::printf("statuses: %d", prepare());
  std::printf(" %d\n", aclnnWrapped());

  aclTensor *matrix = tensor(oneToSix(), {2, 3}), *result = tensor(y = allocate(24), {3, 2}, ACL_INT32);
  must(aclnnStepsGetWorkspaceSize(matrix, result, &size, &executor));
  must(aclnnSteps(nullptr, size, executor, stream));
  show<int32_t>("steps", y, 6);
  std::printf("statuses: %d", aclnnStepsGetWorkspaceSize(tensor(y, {6}), result, &size, &executor));
  std::printf(" %d\n", aclnnStepsGetWorkspaceSize(matrix, nullptr, &size, &executor));
}
#endif

int main(int argc, char **argv) {
  std::string fault = argc > 1 ? argv[1] : "";
  aclrtSetDevice(0);
  aclrtCreateStream(&stream);
  void *x = oneToSix(), *workspace = allocate(64);
  int64_t two = 2;
  aclScalar *step = aclCreateScalar(&two, ACL_INT64);

  aclTensor *whole = tensor(x, {fault == "overrun" ? 60 : 6});
  must(aclnnBumpGetWorkspaceSize(whole, step, &size, &executor));
  aclDestroyTensor(whole);
  must(aclnnBump(workspace, size, executor, stream));
  show("in place", x, 6);

  must(aclnnBumpGetWorkspaceSize(tensor(x = oneToSix(), {3}, ACL_FLOAT, {2}), step, &size, &executor));
  must(aclnnBump(workspace, size, executor, stream));
  show("with gaps", x, 6);

  // Only the first three elements are written.
  x = allocate(24);
  aclrtMemset(x, 12, 0, 12);
  must(aclnnBumpGetWorkspaceSize(tensor(x, {fault == "fresh" ? 3 : 2}, ACL_FLOAT, {2}), step, &size, &executor));
  must(aclnnBump(workspace, size, executor, stream));
  show("partly written", x, 3);

  must(aclnnBumpV2GetWorkspaceSize(tensor(x = oneToSix(), {6}), step, 5, &size, &executor));
  must(aclnnBumpV2(workspace, size, executor, stream));
  show("second version", x, 6);

  whole = tensor(x = oneToSix(), {6});
  must(aclnnBumpGetWorkspaceSize(whole, step, &size, &executor));
  must(aclSetAclOpExecutorRepeatable(executor));
  must(aclnnBump(workspace, size, executor, stream));
  must(aclnnBump(workspace, size, executor, stream));
  show("repeated", x, 6);
  must(aclSetInputTensorAddr(executor, 0, whole, x = oneToSix()));
  must(aclnnBump(workspace, size, executor, stream));
  show("moved", x, 6);

  aclOpExecutor *unused;
  std::printf("statuses: %d", aclnnBumpGetWorkspaceSize(nullptr, step, &size, &unused));
  std::printf(" %d", aclnnBumpGetWorkspaceSize(tensor(x, {6}, ACL_INT32), step, &size, &unused));
  std::printf(" %d", aclnnBumpV2GetWorkspaceSize(whole, step, -1, &size, &unused));
  std::printf(" %d", aclnnBump(workspace, 32, executor, stream));
  must(aclDestroyAclOpExecutor(executor));
  std::printf(" %d\n", aclnnBump(workspace, 64, executor, stream));
#ifdef ALL_OPERATORS
  callOthers();
#endif
}
