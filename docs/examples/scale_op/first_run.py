"""Runs the kernel of ScaleOp twice: with a right tiling, and with a wrong one."""

from pathlib import Path

import asc_clang
import numpy as np

source = Path(__file__).parent / "op_kernel/scale_op.cpp"
kernel = asc_clang.load(source, arch="dav-2201", defines={"DTYPE_X": "half"})

x = np.linspace(-4, 4, 1000).astype(np.float16)
y = np.empty_like(x)
tiling = {"length": 1000, "perBlock": 384, "factor": 0.5}
kernel.launch(x, y, None, tiling, blocks=3, tiling_key=2)
np.testing.assert_array_equal(y, np.maximum(x * np.float16(0.5), 0))
print("matches NumPy")

try:
    kernel.launch(x, y, None, tiling | {"length": 1100}, blocks=3, tiling_key=2)
except asc_clang.SanitizerError as error:
    print(error)
