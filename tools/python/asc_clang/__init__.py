# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs Ascend C kernels and operators on NumPy arrays, checked, on this CPU.

>>> kernel = asc_clang.load("add.cpp", arch="dav-2201")
>>> kernel.launch(x, y, total, {"length": x.size}, blocks=8)
>>> total = asc_clang.load_operator("ops/add", soc="Ascend910B4")(x, y)
"""

from .errors import (
    CompileError,
    CompileWarning,
    Frame,
    LaunchError,
    OperatorError,
    Report,
    SanitizerError,
    SanitizerWarning,
    SweepError,
    TilingError,
)
from .kernel import Kernel, load
from .operators.operands import Tensor
from .operators.operator import Operator, Tiling, load_operator
from .sweeps.sweep import sweep

__all__ = [
    "CompileError",
    "CompileWarning",
    "Frame",
    "Kernel",
    "LaunchError",
    "Operator",
    "OperatorError",
    "Report",
    "SanitizerError",
    "SanitizerWarning",
    "SweepError",
    "Tensor",
    "Tiling",
    "TilingError",
    "load",
    "load_operator",
    "sweep",
]
