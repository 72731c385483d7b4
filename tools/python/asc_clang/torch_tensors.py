# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Lets PyTorch's CPU tensors stand for arrays. PyTorch itself stays optional."""

import re
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

_IN_NUMPY = re.compile(r"bool|u?int(8|16|32|64)|float(16|32|64)|complex(64|128)")


def is_tensor(value: object) -> bool:
    # Whoever has a tensor has imported PyTorch.
    return isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ()))


def type_name(tensor: Any) -> str:
    """The name that NumPy or ml_dtypes has for its type."""
    return str(tensor.dtype).removeprefix("torch.").replace("e2m1fn_x2", "e2m1")


def bits_of(name: str, tensor: Any) -> NDArray[Any]:
    """An array over the same memory. A type that NumPy lacks is kept as its bits."""
    if tensor.device.type != "cpu":
        raise TypeError(f"'{name}' is on the device {tensor.device}; use .cpu()")
    if tensor.is_conj() or tensor.is_neg():
        raise ValueError(f"'{name}' is a lazy view; use .resolve_conj().resolve_neg()")
    tensor = tensor.detach()
    if not _IN_NUMPY.fullmatch(type_name(tensor)):
        bits = getattr(sys.modules["torch"], f"uint{8 * tensor.itemsize}")
        tensor = tensor.view(bits)
    return np.asarray(tensor.numpy())


def tensor_from(array: NDArray[Any], name: str) -> Any:
    """The reverse. A type `name` that PyTorch lacks too stays as its bits."""
    torch = sys.modules["torch"]
    if not _IN_NUMPY.fullmatch(array.dtype.name):
        array = array.view(f"uint{8 * array.itemsize}")
    tensor = torch.from_numpy(array)
    dtype = getattr(torch, name.replace("e2m1", "e2m1fn_x2"), None)
    is_stored = isinstance(dtype, torch.dtype) and not name.startswith(("int", "uint"))
    return tensor.view(dtype) if is_stored else tensor
