# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Spares a repeated load() the start of the compiler and the linker."""

import os
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from .compiler import Build, build

# The coarsest file systems count time in steps of two seconds. A file that is
# newer than this could be edited again and keep its stamp.
SETTLED_NS = 3 * 10**9
_CAPACITY = 64

Stamps = dict[str, tuple[int, ...]]

_builds: dict[tuple[object, ...], tuple[Stamps, Build]] = {}


def _stamp(path: str) -> tuple[int, ...]:
    """Starts with the time of change, which no program can put back."""
    try:
        status = os.stat(path)
    except OSError:
        return (0,)
    return (status.st_ctime_ns, status.st_dev, status.st_ino, status.st_size)


def _stamps(paths: Iterable[str]) -> Stamps:
    return {path: _stamp(path) for path in paths}


def build_or_reuse(compiler: Path, arguments: Sequence[str]) -> Build:
    """As build(), for arguments that name no input but one Ascend C file.

    A build is reused while each path that the compiler consulted is as it was.
    """
    key = (compiler, *arguments, os.getcwd(), *os.environ.items())
    if known := _builds.get(key):
        stamps, earlier = known
        if _stamps(stamps) == stamps:
            return earlier

    settled = time.time_ns() - SETTLED_NS
    made = build(compiler, arguments)
    if consulted := made.description.get("consulted"):
        stamps = _stamps([str(compiler), *consulted])
        if max(stamps.values())[0] < settled:
            if len(_builds) >= _CAPACITY:
                _builds.clear()
            _builds[key] = stamps, made
    return made
