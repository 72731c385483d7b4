"""Prints the peak memory of an unchecked launch, in GB, with its 256 MiB of arrays.

It is the growth of the whole machine's, so that pages count once whoever maps them.
"""

import re
import threading
import time
from pathlib import Path

import asc_clang
import numpy as np


def bytes_in_use():
    sizes = re.findall(
        r"(?:AnonPages|Shmem): +(\d+)", Path("/proc/meminfo").read_text()
    )
    return 1024 * sum(map(int, sizes))


source = Path(__file__).parent / "../../docs/examples/axpy.asc"
axpy = asc_clang.load(source, arch="dav-2201", flags=["-fno-sanitize=asc"])
length = (256 << 20) // 12
before = peak = bytes_in_use()
x, y = np.ones((2, length), np.float32)
z = np.empty_like(x)
tiling = {"length": length, "perBlock": -(-length // 8), "a": 2}
launch = threading.Thread(target=lambda: axpy.launch(x, y, z, tiling, blocks=8))
launch.start()
while launch.is_alive():
    peak = max(peak, bytes_in_use())
    time.sleep(0.0005)
assert (z == 3).all()
print((peak - before) / 1e9)
