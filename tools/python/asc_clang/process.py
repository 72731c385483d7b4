# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs one launch in a process of its own, which is tools/asc-launch."""

import ctypes
import io
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from .compiler import StrPath
from .debugging import debugger
from .errors import LaunchError
from .memory import Memory
from .reports import error_for

_LIBC = ctypes.CDLL(None, use_errno=True)


@dataclass
class Program:
    """What a launch runs: asc-launch, a library's bytes, and a kernel in those."""

    runner: Path
    library: bytes
    kernel: str


def _memory_file(name: str, contents: bytes = b"") -> BinaryIO:
    # conda-forge's Python has no os.memfd_create.
    close_on_exec = 1
    descriptor = _LIBC.memfd_create(name.encode(), close_on_exec)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    with open(descriptor, "wb", closefd=False) as file:
        file.write(contents)
    return open(descriptor, "rb")


def _text_of(file: BinaryIO) -> str:
    file.seek(0)
    with io.TextIOWrapper(file, errors="replace") as text:
        return text.read()


def _serve(channel: socket.socket, memory: Memory, timeout: float | None) -> bool:
    """Answers the process until it ends. Returns whether the results have come.

    A debugger may run it several times.
    """
    has_results = False
    with suppress(ConnectionError):
        while True:
            channel.settimeout(None if has_results else timeout)
            request = channel.recv(1)
            # Once the results are on their way, it is too late to give up.
            channel.settimeout(None)
            if request == b"<":
                memory.send(channel)
            elif request == b">":
                memory.receive(channel)
                has_results = True
            else:
                break
    return has_results


def run(
    program: Program,
    configuration: bytes,
    memory: Memory,
    timeout: float | None,
    profile: StrPath | None,
) -> LaunchError | None:
    """Updates the arrays, or else returns why not."""
    # A debugger needs the terminal, and the user's own time.
    prefix = debugger()
    with ExitStack() as stack:
        library, log, request, output, errors = (
            stack.enter_context(_memory_file(name, contents))
            for name, contents in [
                ("kernels", program.library),
                ("reports", b""),
                ("request", configuration + memory.describe()),
                ("output", b""),
                ("errors", b""),
            ]
        )
        channel, other_end = map(stack.enter_context, socket.socketpair())
        # After socket.setdefaulttimeout(), a new socket does not block.
        other_end.setblocking(True)
        files = [library.fileno(), log.fileno(), request.fileno()]
        library_path, *paths = (f"/dev/fd/{number}" for number in files)
        arguments = [library_path, program.kernel, *paths, str(other_end.fileno())]
        arguments += [os.path.abspath(profile)] if profile else []
        process = subprocess.Popen(
            [*prefix, program.runner, *arguments],
            stdin=None if prefix else subprocess.DEVNULL,
            stdout=None if prefix else output,
            stderr=None if prefix else errors,
            pass_fds=[*files, other_end.fileno()],
        )
        stack.callback(process.wait)
        stack.callback(process.kill)
        other_end.close()
        has_results, refusal = False, None
        try:
            has_results = _serve(channel, memory, None if prefix else timeout)
            process.wait()
        except (TimeoutError, BlockingIOError):
            return LaunchError(f"'{program.kernel}' did not end within {timeout} s")
        except LaunchError as error:
            refusal = error
        reports, remarks = log.read(), _text_of(errors)
        sys.stdout.write(_text_of(output))

    lines = remarks.splitlines()
    if not refusal and process.returncode < 0:
        cause = signal.strsignal(-process.returncode)
        lines.append(f"'{program.kernel}' crashed: {cause}")
    failure = error_for(reports, lines, memory.names_in, stacklevel=3)
    if has_results or refusal:
        sys.stderr.writelines(f"{line}\n" for line in lines)
        return refusal
    return failure or LaunchError("\n".join(lines) or f"'{program.kernel}' did not end")
