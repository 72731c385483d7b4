# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs Ascend C kernels on NumPy arrays, checked, on this machine's CPU.

>>> kernel = asc_clang.load("add.cpp", arch="dav-2201")
>>> kernel.launch(x, y, total, {"length": x.size}, blocks=8)
"""

from .errors import CompileError, CompileWarning, LaunchError, Report, SanitizerError
from .kernel import Kernel, load

__all__ = [
    "CompileError",
    "CompileWarning",
    "Kernel",
    "LaunchError",
    "Report",
    "SanitizerError",
    "load",
]
