#include "value.h"
#include <cstdio>

__global__ void kernel(__gm__ int *value) {
  printf("%s\n", WHO);
  *value = Value + OFFSET;
}

void launch(int *value) {
  kernel<<<1, 0>>>(value);
  printf("%s\n", WHO);
}
