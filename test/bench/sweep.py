"""Prints the seconds that 100 small shapes take once their kernel is in the cache."""

import time
from pathlib import Path

import asc_clang
import numpy as np

source = Path(__file__).parent / "../../docs/examples/axpy.asc"
asc_clang.load(source, arch="dav-2201")

start = time.perf_counter()
axpy = asc_clang.load(source, arch="dav-2201")
for length in range(1, 2000, 20):
    x, y = np.random.default_rng(length).random((2, length), dtype=np.float32)
    z = np.empty_like(x)
    tiling = {"length": length, "perBlock": -(-length // 8), "a": 2}
    axpy.launch(x, y, z, tiling, blocks=8)
    np.testing.assert_array_equal(z, 2 * x + y)
print(time.perf_counter() - start)
