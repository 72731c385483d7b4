# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Streams and events. PyTorch's own classes do the work."""

import contextlib
from collections.abc import Iterator

import torch

from .._build import device as _device


class Stream(torch.Stream):
    def __new__(cls, device: object = None, priority: int = 0) -> "Stream":
        return cls._of(torch.Stream("npu", priority=priority).stream_id)

    def __init__(self, device: object = None, priority: int = 0) -> None:
        pass

    @classmethod
    def _of(cls, number: int) -> "Stream":
        kind = torch.accelerator.current_stream().device_type
        return super().__new__(cls, stream_id=number, device_index=0, device_type=kind)

    @property
    def npu_stream(self) -> int:
        """Its aclrtStream."""
        return int(self.stream_id or _device.default_stream())

    def record_event(self, event: torch.Event | None = None) -> torch.Event:
        event = event or Event()
        event.record(self)
        return event

    def wait_event(self, event: torch.Event) -> None:
        event.wait(self)


class Event(torch.Event):
    def __new__(
        cls, enable_timing: bool = False, blocking: bool = False, **others: bool
    ) -> "Event":
        return super().__new__(cls, "npu", enable_timing=enable_timing, **others)

    def __init__(
        self, enable_timing: bool = False, blocking: bool = False, **others: bool
    ) -> None:
        pass


def current_stream(device: object = None) -> Stream:
    return Stream._of(torch.accelerator.current_stream().stream_id)


def default_stream(device: object = None) -> Stream:
    return Stream._of(0)


def set_stream(stream: torch.Stream) -> None:
    torch.accelerator.set_stream(stream)


@contextlib.contextmanager
def stream(stream: torch.Stream | None) -> Iterator[None]:
    before = current_stream()
    set_stream(stream or before)
    try:
        yield
    finally:
        set_stream(before)
