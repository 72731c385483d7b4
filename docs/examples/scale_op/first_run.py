"""Runs ScaleOp with its own tiling, and then its kernel alone with a wrong one."""

from pathlib import Path

import asc_clang
import numpy as np

folder = Path(__file__).parent
x = np.linspace(-4, 4, 1000).astype(np.float16)

scale = asc_clang.load_operator(folder, soc="Ascend910B4")
y = scale(x, factor=0.5, rectify=True)
np.testing.assert_array_equal(y, np.maximum(x * np.float16(0.5), 0))
print("matches NumPy, with", scale.tiling(x, factor=0.5, rectify=True).fields)

source = folder / "op_kernel/scale_op.cpp"
kernel = asc_clang.load(source, arch="dav-2201", defines={"DTYPE_X": "half"})
tiling = {"length": 1100, "perBlock": 384, "factor": 0.5}
try:
    kernel.launch(x, y, None, tiling, blocks=3, tiling_key=2)
except asc_clang.SanitizerError as error:
    print(error)
