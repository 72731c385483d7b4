// What the tests that run kernels share.
#pragma once

#include "acl/acl.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

// From tikicpulib.h, which has more than most tests want.
namespace AscendC {
void *GmAlloc(size_t size);
void GmFree(void *pointer);
} // namespace AscendC

namespace test {

inline void check(bool holds, const char *text, const char *file, int line) {
  if (holds)
    return;
  std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
  std::exit(2);
}

#define EXPECT(...) ::test::check((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

// The main thread has the device from the start, unless a test sees to that.
#ifndef TEST_SETS_DEVICE
inline const aclError deviceIsSet = aclrtSetDevice(0);
#endif

// An array in GM that the host shares, so that a test reads it in place.
template <typename T> class Array {
public:
  explicit Array(size_t count) : items((T *)AscendC::GmAlloc(count * sizeof(T))), count(count) {}

  // Element i is make(i).
  template <typename Make> Array(size_t count, Make make) : Array(count) {
    for (size_t i = 0; i < count; ++i)
      items[i] = make(i);
  }
  Array(const Array &) = delete;
  ~Array() { AscendC::GmFree(items); }

  T *data() const { return items; }
  size_t size() const { return count; }
  T &operator[](size_t i) const { return items[i]; }

  // Waits for the device, and compares element i with expected(i), bit for bit.
  template <typename Expected>
  void expect(Expected expected, const char *file = __builtin_FILE(),
              int line = __builtin_LINE()) const {
    check(aclrtSynchronizeDevice() == ACL_SUCCESS, "the launch", file, line);
    for (size_t i = 0; i < count; ++i) {
      T wanted = expected(i);
      if (std::memcmp(&wanted, &items[i], sizeof(T)) == 0)
        continue;
      std::fprintf(stderr, "%s:%d: element %zu is 0x", file, line, i);
      printBytes(items[i]);
      std::fputs(", not 0x", stderr);
      printBytes(wanted);
      std::fputs("\n", stderr);
      std::exit(2);
    }
  }

private:
  static void printBytes(const T &value) {
    for (size_t i = sizeof(T); i-- > 0;)
      std::fprintf(stderr, "%02x", ((const unsigned char *)&value)[i]);
  }

  T *items = nullptr;
  size_t count;
};

// Whether the program was started with `name` as its argument.
inline bool selected(int argc, char **argv, const char *name) {
  return argc > 1 && std::strcmp(argv[1], name) == 0;
}

} // namespace test
