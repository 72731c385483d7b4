#pragma once
#include <cstdint>

namespace shared {
/// The rows that each of \p cores cores takes.
int64_t rowsPerCore(int64_t rows, int64_t cores);
} // namespace shared
