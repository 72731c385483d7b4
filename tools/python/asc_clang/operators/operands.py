# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The tensors and attributes of one call."""

import importlib
import importlib.util
import math
import numbers
import struct
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arguments import Value, as_array
from ..torch_tensors import bits_of, is_tensor, tensor_from, type_name
from .definition import Attribute, Choice, DataType

_MOST_DIMENSIONS = 25


@dataclass(frozen=True)
class Tensor:
    """An array whose type, format or shape is not the one that NumPy sees.

    >>> Tensor(bits, dtype="bfloat16")
    >>> Tensor(weights, format="FRACTAL_NZ", shape=(256, 512))
    """

    data: Any
    """An array, or a tensor of PyTorch's."""
    dtype: str | None = None
    format: str | None = None
    shape: Sequence[int] | None = None


def storage_type(of: DataType) -> np.dtype[Any]:
    """The type of an array for it. One that NumPy lacks is kept as its bits."""
    if importlib.util.find_spec("ml_dtypes"):
        importlib.import_module("ml_dtypes")
    if of.bits >= 8 and of.python in np.sctypeDict:
        return np.dtype(of.python)
    return np.dtype(f"uint{max(of.bits, 8)}")


def from_numbers(values: Any, of: DataType) -> NDArray[Any]:
    """Converts numbers, also to a bfloat16 that is kept as its bits."""
    stored = storage_type(of)
    if of.python != "bfloat16" or stored.name == of.python:
        return np.asarray(values).astype(stored)
    bits = np.asarray(values, np.float32).view(np.uint32)
    return np.asarray((bits + 0x7FFF + (bits >> 16 & 1)) >> 16).astype(stored)


def to_numbers(array: NDArray[Any], of: DataType) -> NDArray[Any]:
    if of.python != "bfloat16":
        return array
    return np.asarray(array.view(np.uint16).astype(np.uint32) << 16).view(np.float32)


@dataclass
class Argument:
    """One tensor, before and after its variant is known."""

    name: str
    data: NDArray[Any] | None
    """None while only the shape matters."""
    shape: tuple[int, ...]
    stored_shape: tuple[int, ...]
    dtype: str | None = None
    """None for Python's own numbers, which take any type that holds them."""
    format: str | None = None
    torch_tensor: Any = None
    """The tensor of PyTorch's that the caller has given, if any."""

    def result(self, for_torch: bool) -> Any:
        """What an operator returns for this output."""
        if not for_torch or self.data is None:
            return self.data
        if self.torch_tensor is not None and self.torch_tensor.shape == self.data.shape:
            return self.torch_tensor
        return tensor_from(self.data, str(self.dtype))

    @classmethod
    def of(cls, name: str, value: object) -> "Argument":
        if isinstance(value, Argument):
            return value
        if is_tensor(given := value.data if isinstance(value, Tensor) else value):
            plain = value if isinstance(value, Tensor) else Tensor(given)
            dtype = plain.dtype or type_name(given)
            wrapped = replace(plain, data=bits_of(name, given), dtype=dtype)
            return replace(cls.of(name, wrapped), torch_tensor=given)
        if not isinstance(value, Tensor):
            data = np.asarray(value)
            if data.dtype.hasobject or data.dtype.kind in "US":
                raise TypeError(
                    f"'{name}' takes an array, but got {type(value).__name__}"
                )
            if not isinstance(value, np.ndarray | np.generic):
                return cls(name, data, data.shape, data.shape)
            value = Tensor(data)
        shape = value.data.shape if value.shape is None else tuple(value.shape)
        if max(len(shape), value.data.ndim) > _MOST_DIMENSIONS:
            raise ValueError(f"'{name}' has more than {_MOST_DIMENSIONS} dimensions")
        stored = shape if value.format in (None, "ND") else value.data.shape
        dtype = value.dtype or value.data.dtype.name
        return cls(name, value.data, shape, stored, dtype, value.format)

    def fits(self, choice: Choice) -> bool:
        if self.format not in (None, choice.format):
            return False
        if self.format is None and choice.format.startswith("FRACTAL"):
            return False
        if self.dtype is not None or self.data is None:
            return self.dtype in (None, choice.type.python)
        converted = to_numbers(from_numbers(self.data, choice.type), choice.type)
        is_float = "float" in choice.type.python
        return (
            is_float
            or self.data.dtype.kind != "f"
            and np.array_equal(converted, self.data)
        )

    def take(self, choice: Choice) -> None:
        """Gives it the variant's type and format."""
        if self.data is not None and self.dtype is None:
            self.data = from_numbers(self.data, choice.type)
        self.dtype, self.format = choice.type.python, choice.format
        needed = -(-math.prod(self.stored_shape) * choice.type.bits // 8)
        if self.data is not None and self.data.nbytes != needed:
            raise ValueError(
                f"'{self.name}' has {self.data.nbytes} bytes, but {self.stored_shape} "
                f"of {self.dtype} take {needed}"
            )

    def allocate(self, of: DataType, byte: int = 0xFF) -> None:
        """By default every bit is set, so a float that is never written is a NaN."""
        shape = self.stored_shape
        if of.bits < 8:
            shape = (-(-math.prod(shape) * of.bits // 8),)
        self.data = np.empty(shape, storage_type(of))
        self.data.reshape(-1).view(np.uint8).fill(byte)

    def request(self, choice: Choice, with_values: bool) -> dict[str, Any]:
        """What asc-host reads."""
        fields: dict[str, Any] = {"type": choice.type.name, "format": choice.format}
        fields |= {"shape": self.shape, "stored_shape": self.stored_shape}
        if with_values and self.data is not None:
            fields["bytes"] = list(self.data.tobytes())
        return fields


def tensor_list(name: str, tensors: Sequence[Argument]) -> Value:
    """The table in GM that ListTensorDesc reads."""
    words = [0]
    for index, tensor in enumerate(tensors):
        shape = tensor.stored_shape
        words += [len(shape) | (index or len(tensors)) << 32, *(shape or [0])]
    words[0] = 8 * len(words)
    table = Value(name, bytearray(struct.pack(f"{len(words)}Q", *words)))
    for tensor in tensors:
        assert tensor.data is not None
        table.pointers.append((len(table.data), as_array(tensor.name, tensor.data)))
        table.data += bytes(8)
    return table


def attribute_value(attribute: Attribute, value: object) -> object:
    """As asc-host reads it. A float is text, since JSON has no infinities."""

    def convert(item: Any, kind: str) -> object:
        if kind.startswith("list[") and isinstance(item, list | tuple | np.ndarray):
            return [convert(each, kind[len("list[") : -1]) for each in item]
        if kind == "float" and isinstance(item, numbers.Real):
            return repr(float(item))
        if kind == "int" and isinstance(item, numbers.Integral):
            if not -(2**63) <= int(item) < 2**63:
                raise ValueError(f"'{attribute.name}' has 64 bits, too few for {item}")
            return int(item)
        if kind == "bool" and isinstance(item, bool | np.bool_):
            return bool(item)
        if kind == "str" and isinstance(item, str):
            return item
        raise TypeError(f"'{attribute.name}' is {attribute.type}, but got {value!r}")

    return convert(value, attribute.type)
