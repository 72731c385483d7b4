#pragma once
#include <cstdint>

struct Plan {
  int64_t count;
  float times;
};
