# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs asc-clang."""

import json
import math
import numbers
import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .debugging import debugging_flags
from .errors import CompileError

FORMAT_VERSION = 1
KERNEL_LIBRARY = ("-shared", "-Wl,-z,defs", "-fasc-cache-objects")

StrPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Build:
    description: dict[str, Any]
    """What -fasc-describe-kernels wrote."""
    diagnostics: str
    library: bytes


def find_compiler() -> Path:
    """The asc-clang that this copy of the package came with, or else PATH's."""
    own = Path(__file__).resolve().parent / "../../../../bin"
    found = shutil.which(
        "asc-clang", path=os.pathsep.join([str(own), *os.get_exec_path()])
    )
    if found is None:
        raise FileNotFoundError("asc-clang is not on PATH")
    return Path(found).resolve()


def resources(compiler: Path) -> Path:
    """The folder of the headers, libraries and programs that came with it."""
    return compiler.parent.parent / "lib/asc"


def _definition(macro: str, value: object) -> str:
    """The flag that gives a macro a text or a number."""
    if isinstance(value, numbers.Integral | np.bool_):
        value = str(int(value))
    elif isinstance(value, numbers.Real) and math.isfinite(value):
        value = repr(float(value))
    if not isinstance(value, str):
        raise TypeError(f"'{macro}' must be a str or a finite number, not {value!r}")
    # Clang would drop all but the first line.
    if len(value.strip().splitlines()) > 1:
        raise ValueError(f"'{macro}' must be one line")
    return f"-D{macro}={value.strip()}"


def compile_flags(
    defines: Mapping[str, str | float] | None,
    include_dirs: Sequence[StrPath],
    flags: Sequence[str],
) -> list[str]:
    for label, value in (("include_dirs", include_dirs), ("flags", flags)):
        if isinstance(value, str | os.PathLike):
            raise TypeError(f"'{label}' must be a list")
    macros = [_definition(*item) for item in (defines or {}).items()]
    return [*macros, *(f"-I{os.path.abspath(path)}" for path in include_dirs), *flags]


def build(compiler: Path, arguments: Sequence[str]) -> Build:
    """Compiles a shared library. The compiler reuses what it can."""
    with tempfile.TemporaryDirectory(prefix="asc-clang-") as directory:
        library, table = Path(directory, "kernels.so"), Path(directory, "kernels.json")
        outputs = [f"-fasc-describe-kernels={table}", "-o", str(library)]
        done = subprocess.run(
            [
                compiler,
                *KERNEL_LIBRARY,
                *debugging_flags(arguments),
                *arguments,
                *outputs,
            ],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            errors="replace",
        )
        if done.returncode != 0:
            raise CompileError(done.stderr.strip())
        description = json.loads(table.read_bytes())
        if description["version"] != FORMAT_VERSION:
            raise CompileError(f"{compiler} is of another version than this package")
        return Build(description, done.stderr.strip(), library.read_bytes())
