# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The GM of one launch, as tools/asc-launch reads and returns it."""

import ctypes
import socket
import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .arguments import Array, Value, Workspace
from .errors import LaunchError

_COMPARED_BYTES = 1 << 20
# Unlike numpy.array_equal, it makes no array, and stops at a difference.
_memcmp = ctypes.CDLL(None).memcmp
_memcmp.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t]

Bytes = NDArray[np.uint8]
Change = tuple[Bytes, Bytes]
"""A part of an array, and what the kernel has left there instead."""


def _receive(channel: socket.socket, into: Bytes) -> None:
    rest = into.data
    while len(rest):
        if not (count := channel.recv_into(rest)):
            raise ConnectionResetError
        rest = rest[count:]


def _receive_changes(channel: socket.socket, array: Array) -> list[Change]:
    """Keeps only the parts of its result that differ, so an input takes no room."""
    changes = []
    # A page of this takes memory only once it is written.
    room = np.empty_like(array.data)
    for start in range(0, array.data.size, _COMPARED_BYTES):
        own = array.data[start : start + _COMPARED_BYTES]
        result = room[: own.size]
        _receive(channel, result)
        if _memcmp(own.ctypes.data, result.ctypes.data, own.size):
            changes.append((own, result))
            room = room[own.size :]
    return changes


class Memory:
    """Arrays that overlap share an allocation, so a kernel can work in place."""

    def __init__(self, arguments: Sequence[Value]) -> None:
        self._arguments = arguments
        self._targets: list[Value | Array] = []
        self._workspace: Workspace | None = None
        for argument in arguments:
            self._collect(argument)
        arrays = [target for target in self._targets if isinstance(target, Array)]

        # Each array's allocation is named by the address at which it starts.
        starts: dict[Array, int] = {}
        start = end = 0
        for array in sorted(arrays, key=lambda array: array.address):
            if array.data.size:
                start = start if array.address < end else array.address
                end = max(end, array.address + array.data.size)
                starts[array] = start

        self._sizes: list[int] = []
        self._places: dict[Value | Array, tuple[int, int]] = {}
        """The segment of each, and the offset in it."""
        segments: dict[object, int] = {}
        for item in [*self._targets, *arguments]:
            key: object = item
            offset = 0
            if isinstance(item, Array) and item in starts:
                key, offset = starts[item], item.address - starts[item]
            segment = segments.setdefault(key, len(segments))
            if segment == len(self._sizes):
                self._sizes.append(0)
            self._sizes[segment] = max(self._sizes[segment], offset + len(item.data))
            self._places[item] = (segment, offset)
        # An array that is passed twice comes back once.
        writable = [array for array in arrays if array.data.flags.writeable]
        self._writable = [*{(a.address, a.data.size): a for a in writable}.values()]
        self._read_only = [array for array in arrays if array not in writable]

    def _collect(self, value: Value) -> None:
        for _, target in value.pointers:
            if isinstance(target, Workspace):
                self._workspace = target
                continue
            self._targets.append(target)
            if isinstance(target, Value):
                self._collect(target)

    def _place(self, target: Value | Array | Workspace) -> tuple[int, int]:
        if isinstance(target, Workspace):
            return len(self._sizes), 0
        return self._places[target]

    def names_in(self, allocation: int) -> list[str]:
        """The arguments in what a report calls 'GM allocation 1' and so on."""
        if self._workspace and allocation - 1 == len(self._sizes):
            return [self._workspace.name]
        return [t.name for t in self._targets if self._places[t][0] == allocation - 1]

    def describe(self) -> bytes:
        """Its part of the request."""
        pointers = [
            (self._places[holder][0], offset, *self._place(target))
            for holder in self._places
            if isinstance(holder, Value)
            for offset, target in holder.pointers
        ]
        results = [*self._read_only, *self._writable]
        count = len(self._arguments)
        words = [len(self._sizes) - count, count, len(pointers)]
        words += [len(self._places), len(results)]
        words += [1, self._workspace.size] if self._workspace else [0, 0]
        words += self._sizes
        words += [word for pointer in pointers for word in pointer]
        for item in [*self._places, *results]:
            words += [*self._places[item], len(item.data)]
        return struct.pack(f"{len(words)}Q", *words)

    def send(self, channel: socket.socket) -> None:
        for item in self._places:
            data = item.data if isinstance(item, Value) else item.data.data
            channel.sendall(data, socket.MSG_NOSIGNAL)

    def receive(self, channel: socket.socket) -> list[Change]:
        """What the kernel has changed. The arrays stay as they are."""
        for array in self._read_only:
            if _receive_changes(channel, array) and not any(
                np.may_share_memory(array.data, other.data) for other in self._writable
            ):
                raise LaunchError(
                    f"the kernel wrote to '{array.name}', a read-only array"
                )
        return [
            change
            for array in self._writable
            for change in _receive_changes(channel, array)
        ]
