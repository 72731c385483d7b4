# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs asc-clang, and keeps what it makes."""

import contextlib
import hashlib
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .errors import CompileError

FORMAT_VERSION = 1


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


def build(compiler: Path, arguments: Sequence[str]) -> Build:
    """Compiles a shared library, unless the cache has it."""
    entry = _cache_entry(compiler, arguments)
    if entry is not None and (cached := _read(entry)) is not None:
        return cached

    start = time.time_ns()
    result = _compile(compiler, arguments)
    if entry is not None:
        # The cache only saves time, so one that cannot be written is no error.
        with contextlib.suppress(OSError):
            _write(entry, result, start)
    return result


def _compile(compiler: Path, arguments: Sequence[str]) -> Build:
    with tempfile.TemporaryDirectory(prefix="asc-clang-") as directory:
        library, table = Path(directory, "kernels.so"), Path(directory, "kernels.json")
        outputs = [f"-fasc-describe-kernels={table}", "-o", str(library)]
        done = subprocess.run(
            [compiler, "-shared", "-Wl,-z,defs", *arguments, *outputs],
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


def _stamp(path: str | Path) -> list[int]:
    """Changes whenever the file does. Ends in the time of that change."""
    status = os.stat(path)
    return [status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def _cache_entry(compiler: Path, arguments: Sequence[str]) -> Path | None:
    """A file of the compiler's own cache, which the compiler keeps small."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    directory = os.environ.get("ASC_CACHE_DIR", os.path.join(home, "asc-clang"))
    search = [os.environ.get(name) for name in ("CPATH", "CPLUS_INCLUDE_PATH")]
    # The last argument is the kernel's file, which the entry itself watches.
    inputs = [_stamp(compiler), *map(_stamp, filter(os.path.isfile, arguments[:-1]))]
    key = json.dumps([FORMAT_VERSION, inputs, os.getcwd(), search, arguments])
    name = f"llvmcache-python-{hashlib.sha256(key.encode()).hexdigest()}"
    return Path(directory, name) if directory else None


def _read(entry: Path) -> Build | None:
    """None if the entry is missing, damaged or out of date."""
    with contextlib.suppress(OSError, ValueError):
        digest, contents = entry.read_bytes().split(b"\n", 1)
        if digest.decode() == hashlib.sha256(contents).hexdigest():
            head, library = contents.split(b"\n", 1)
            description, diagnostics, stamps = json.loads(head)
            if stamps == [_stamp(file) for file in description["files"]]:
                return Build(description, diagnostics, library)
    return None


def _write(entry: Path, result: Build, start: int) -> None:
    stamps = [_stamp(file) for file in result.description["files"]]
    # The compiler may have read an older text of a file that was saved meanwhile.
    if any(stamp[-1] >= start for stamp in stamps):
        return
    head = json.dumps([result.description, result.diagnostics, stamps])
    contents = head.encode() + b"\n" + result.library
    entry.parent.mkdir(parents=True, exist_ok=True)
    # Whoever reads half of it meanwhile finds that the digest does not match.
    entry.write_bytes(hashlib.sha256(contents).hexdigest().encode() + b"\n" + contents)
