#include "shared/split.h"

namespace shared {
int64_t rowsPerCore(int64_t rows, int64_t cores) { return (rows + cores - 1) / cores; }
} // namespace shared
