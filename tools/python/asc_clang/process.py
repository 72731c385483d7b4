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
from pathlib import Path
from typing import BinaryIO

from .compiler import StrPath
from .debugging import debugger
from .errors import LaunchError
from .memory import Change, Memory
from .reports import error_for

_LIBC = ctypes.CDLL(None, use_errno=True)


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


def _serve(
    channel: socket.socket, memory: Memory, timeout: float | None
) -> list[Change] | None:
    """Answers the process until it ends. Returns its results, if all have come.

    A debugger may run it several times.
    """
    changes = None
    with suppress(ConnectionError):
        while True:
            # The limit is for the kernel, and not for moving the arrays.
            channel.settimeout(timeout if changes is None else None)
            request = channel.recv(1)
            channel.settimeout(None)
            if request == b"<":
                memory.send(channel)
            elif request == b">":
                changes = memory.receive(channel)
            else:
                break
    return changes


def run(
    runner: Path,
    library: bytes,
    kernel: str,
    configuration: bytes,
    memory: Memory,
    timeout: float | None,
    profile: StrPath | None,
) -> LaunchError | None:
    """Has `runner`, which is asc-launch, launch a kernel of the library.

    Updates the arrays once the process has ended well, or else returns why not.
    """
    # A debugger needs the terminal, and the user's own time.
    prefix = debugger()
    with ExitStack() as stack:
        code, log, request, output, errors = (
            stack.enter_context(_memory_file(name, contents))
            for name, contents in [
                ("kernels", library),
                ("reports", b""),
                ("request", configuration + memory.describe()),
                ("output", b""),
                ("errors", b""),
            ]
        )
        channel, other_end = map(stack.enter_context, socket.socketpair())
        # After socket.setdefaulttimeout(), a new socket does not block.
        other_end.setblocking(True)
        files = [code.fileno(), log.fileno(), request.fileno()]
        library_path, *paths = (f"/dev/fd/{number}" for number in files)
        arguments = [library_path, kernel, *paths, str(other_end.fileno())]
        arguments += [os.path.abspath(profile)] if profile else []
        process = subprocess.Popen(
            [*prefix, runner, *arguments],
            stdin=None if prefix else subprocess.DEVNULL,
            stdout=None if prefix else output,
            stderr=None if prefix else errors,
            pass_fds=[*files, other_end.fileno()],
        )
        stack.callback(process.wait)
        stack.callback(process.kill)
        other_end.close()
        changes, refusal = None, None
        try:
            changes = _serve(channel, memory, None if prefix else timeout)
            process.wait()
        except (TimeoutError, BlockingIOError):
            return LaunchError(f"'{kernel}' did not end within {timeout} s")
        except LaunchError as error:
            refusal = error
        reports, remarks = log.read(), _text_of(errors)
        sys.stdout.write(_text_of(output))

    has_succeeded = changes is not None and process.returncode == 0
    if changes and has_succeeded:
        for part, result in changes:
            part[:] = result

    lines = remarks.splitlines()
    if not refusal and process.returncode < 0:
        cause = signal.strsignal(-process.returncode)
        lines.append(f"'{kernel}' crashed: {cause}")
    elif changes is not None and not has_succeeded:
        lines.append(f"the process of '{kernel}' ended with {process.returncode}")
    failure = error_for(reports, lines, memory.names_in, stacklevel=3)
    if has_succeeded or refusal:
        sys.stderr.writelines(f"{line}\n" for line in lines)
        return refusal
    return failure or LaunchError("\n".join(lines) or f"'{kernel}' did not end")
