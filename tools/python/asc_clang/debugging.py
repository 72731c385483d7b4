# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""What the environment asks of every kernel: a debugger, and coverage."""

import os
import shlex
from collections.abc import Sequence

DEFAULT_COVERAGE_FOLDER = "asc-coverage"


def debugger() -> list[str]:
    """The command that each launch is to run under, such as `asc-gdb --args`."""
    return shlex.split(os.environ.get("ASC_DEBUGGER", ""))


def coverage_folder(flags: Sequence[str]) -> str:
    """Empty unless a kernel with these flags is to count its lines."""
    # Clang would put gcov's files beside the library, which is temporary.
    default = DEFAULT_COVERAGE_FOLDER if "--coverage" in flags else ""
    return os.environ.get("ASC_COVERAGE") or default


def debugging_flags(given: Sequence[str]) -> list[str]:
    """The flags that those need, for a compile that has the `given` ones."""
    flags = ["-g", "-O0"] if debugger() else []
    if folder := coverage_folder(given):
        flags.append(f"-fasc-coverage-dir={folder}")
    return flags
