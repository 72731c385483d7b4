#include <cstdint>

typedef struct {
  int32_t offset;
  float factor;
} Shift;
