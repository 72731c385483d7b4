# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs programs side by side, and remembers what came of them."""

import atexit
import functools
import hashlib
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from ..compiler import StrPath, find_compiler
from ..recent import SETTLED_NS

T = TypeVar("T")
U = TypeVar("U")

PROCESSORS = len(os.sched_getaffinity(0))
processor = threading.BoundedSemaphore(PROCESSORS)
"""Whoever starts a program that keeps a processor busy holds this."""


def in_parallel(function: Callable[[T], U], items: Iterable[T]) -> list[U]:
    with ThreadPoolExecutor(PROCESSORS) as threads:
        return list(threads.map(function, items))


def run(command: Sequence[StrPath]) -> "subprocess.CompletedProcess[str]":
    with processor:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
        )


def run_compiler(arguments: Sequence[StrPath], inputs: set[str]) -> tuple[int, str]:
    """Returns the status and the diagnostics. Adds the paths read to `inputs`."""
    with tempfile.NamedTemporaryFile(prefix="asc-clang-") as listing:
        done = run([find_compiler(), f"-fasc-list-inputs={listing.name}", *arguments])
        inputs.update(os.fsdecode(listing.read()).split("\0")[:-1])
    return done.returncode, done.stderr.strip()


@functools.cache
def scratch_directory() -> Path:
    """Lasts as long as the interpreter."""
    directory = tempfile.mkdtemp(prefix="asc-clang-")
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    return Path(directory)


def cache_directory() -> Path:
    """The compiler's, or a temporary one if that is switched off."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    chosen = os.environ.get("ASC_CACHE_DIR", os.path.join(home, "asc-clang"))
    directory = Path(chosen).absolute() if chosen else scratch_directory()
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    return directory


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:32]


def _stamp(path: str) -> tuple[int, ...]:
    """Starts with the time of change. All directories have one stamp."""
    if os.path.isdir(path):
        return (0,)
    try:
        status = os.stat(path)
    except OSError:
        return (-1,)
    return (status.st_ctime_ns, status.st_dev, status.st_ino, status.st_size)


def remember(key: object, work: Callable[[set[str]], Any]) -> Any:
    """The result of `work`, which is JSON, from the cache if it is there.

    `work` adds each path that it depends on to the set that it is given.
    """
    search_path = [os.environ.get(name) for name in ("CPATH", "CPLUS_INCLUDE_PATH")]
    compiler = find_compiler()
    # The compiler prunes the files that have this prefix.
    name = "llvmcache-op-" + digest([key, compiler, os.getcwd(), search_path])
    entry = cache_directory() / name
    try:
        paths, stamps, result = json.loads(entry.read_bytes())
        if digest(list(map(_stamp, paths))) == stamps:
            return result
    except (OSError, ValueError):
        pass

    settled = time.time_ns() - SETTLED_NS
    inputs = {str(compiler), *map(str, Path(__file__).parent.parent.rglob("*.py"))}
    result = work(inputs)
    paths = sorted(inputs)
    stamps = list(map(_stamp, paths))
    if max(stamps)[0] < settled:
        with tempfile.NamedTemporaryFile("w", dir=entry.parent, delete=False) as file:
            json.dump([paths, digest(stamps), result], file)
        os.replace(file.name, entry)
    return result
