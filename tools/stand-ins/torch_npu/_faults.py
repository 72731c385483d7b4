# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Makes an exception of what the device has reported."""

import inspect
from collections.abc import Iterator

import torch
from asc_clang.errors import LaunchError
from asc_clang.reports import error_for

from ._build import device

_MOST_ITEMS = 64


def _tensors_in(name: str, value: object) -> Iterator[tuple[str, torch.Tensor]]:
    if isinstance(value, torch.Tensor):
        yield name, value
    elif type(value) in (list, tuple, dict):
        assert isinstance(value, list | tuple | dict)
        items = value.items() if isinstance(value, dict) else enumerate(value)
        for _, (key, item) in zip(range(_MOST_ITEMS), items, strict=False):
            if isinstance(item, torch.Tensor):
                yield f"{name}[{key!r}]", item


def _variables_in(allocation: int) -> list[str]:
    """The names that the running functions have for its tensors."""
    names = {}
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_globals.get("__name__", "").startswith(("torch", "asc_clang")):
            continue
        for variable in list(frame.f_locals.items()):
            for name, tensor in _tensors_in(*variable):
                # pytest keeps the parts of an assertion under names such as @py_1.
                if tensor.device.type != "npu" or name.startswith("@"):
                    continue
                address = tensor.untyped_storage().data_ptr()
                if device.allocation_number(address) == allocation:
                    names[name] = True
    return list(names)


def raise_for(reports: str, failure: str | None) -> None:
    """`failure` is the error that the synchronisation has returned, if any."""
    __tracebackhide__ = True
    if error := error_for(reports, [], _variables_in, stacklevel=3):
        raise error
    if failure:
        raise LaunchError(failure)
