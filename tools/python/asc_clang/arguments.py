# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Turns Python values into the bytes of a kernel's types."""

import difflib
import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .torch_tensors import bits_of, is_tensor, type_name

Entry = Mapping[str, Any]
"""A type, a field or a parameter, as -fasc-describe-kernels writes it."""

BYTE_TYPES = ("void", "int8", "uint8")
"""A pointer to one of these, such as GM_ADDR, says nothing about the elements."""
_VOID: Entry = {"name": "void", "kind": "opaque"}


@dataclass(eq=False)
class Value:
    """The bytes of one object, and what the pointers among them point to."""

    name: str
    data: bytearray
    pointers: "list[tuple[int, Value | Array | Workspace]]" = field(
        default_factory=list
    )


@dataclass(eq=False)
class Array:
    """The caller's array, which the kernel may write."""

    name: str
    data: NDArray[np.uint8]

    @property
    def address(self) -> int:
        return self.data.ctypes.data


@dataclass(eq=False)
class Workspace:
    """GM that only the kernel uses."""

    name: str
    size: int


def choose(name: object, known: Iterable[str]) -> str:
    """The end of a message about a name that is none of the known ones."""
    names = list(known)
    if close := difflib.get_close_matches(str(name), names, n=1):
        return f"did you mean '{close[0]}'?"
    return f"there is only {_quote(names)}" if names else "there are none"


def _quote(names: Iterable[object]) -> str:
    return ", ".join(f"'{name}'" for name in names)


def element_type(value: Any) -> str | None:
    """NumPy's name for the type of an array or a tensor, if it is one."""
    if isinstance(value, np.ndarray):
        return str(value.dtype.name)
    return type_name(value) if is_tensor(value) else None


def _kind(value: object) -> str:
    if is_tensor(value):
        return f"a tensor of {type_name(value)}"
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype}"
    return "None" if value is None else type(value).__name__


def _integer(name: str, value: Any, type_name: str, bits: int) -> int:
    """The two's complement of a value that must fit into so many bits."""
    if not isinstance(value, numbers.Integral | np.bool_):
        raise TypeError(f"'{name}' is {type_name}, but got {_kind(value)}")
    low = -(1 << bits - 1) if type_name.startswith("int") else 0
    high = 1 if type_name == "bool" else low + (1 << bits) - 1
    if not low <= int(value) <= high:
        raise ValueError(f"'{name}' must be {low} to {high}, but is {value}")
    return int(value) % (1 << bits)


def unsigned(name: str, value: object, bits: int) -> int:
    return _integer(name, value, f"uint{bits}", bits)


def _bfloat16(value: float) -> bytes:
    """Rounds to the nearest, and ties to even."""
    if math.isfinite(value) and value != 0:
        step = 2.0 ** (max(math.frexp(value)[1], -125) - 8)
        value = math.copysign(round(value / step) * step, value)
    return np.float32(value).tobytes()[2:]


def _number(name: str, value: Any, of: Entry) -> bytes:
    if "float" not in of["name"]:
        bits = _integer(name, value, of["name"], 8 * of["size"])
        return bits.to_bytes(of["size"], "little")
    # ml_dtypes' numbers are no numbers.Real.
    is_bfloat16 = isinstance(value, np.generic) and value.dtype.name == "bfloat16"
    if not is_bfloat16 and not isinstance(value, numbers.Real):
        raise TypeError(f"'{name}' is {of['name']}, but got {_kind(value)}")
    try:
        with np.errstate(over="raise"):
            if of["name"] == "bfloat16":
                return _bfloat16(float(value))
            return bytes(np.float64(value).astype(of["name"]).tobytes())
    except (FloatingPointError, OverflowError):
        raise ValueError(f"'{name}' is {of['name']}, too small for {value}") from None


def as_array(name: str, value: Any, element: Entry = _VOID) -> Array:
    dtypes = [element["name"], *(["uint16"] if element["name"] == "bfloat16" else [])]
    is_typed = element["kind"] == "number" and element["name"] not in BYTE_TYPES
    if is_typed and element_type(value) not in dtypes:
        raise TypeError(f"'{name}' points to {element['name']}, but got {_kind(value)}")
    if is_tensor(value):
        if not value.is_contiguous():
            raise ValueError(f"'{name}' is not contiguous; see Tensor.contiguous")
        value = bits_of(name, value)
    if value.dtype.hasobject or value.dtype.kind == "U" or not value.dtype.isnative:
        raise TypeError(f"'{name}' is {_kind(value)}, which a kernel cannot read")
    if not value.flags.c_contiguous:
        raise ValueError(f"'{name}' is not contiguous; see numpy.ascontiguousarray")
    return Array(name, np.asarray(value).reshape(-1).view(np.uint8))


class Packer:
    """Lays values out as the structs of one file are."""

    def __init__(self, structs: Mapping[str, Entry]) -> None:
        self._structs = structs

    def argument(self, name: str, value: object, parameter: Entry) -> Value:
        result = Value(name, bytearray(parameter["type"]["size"]))
        if parameter["type"]["kind"] == "pointer":
            self._point(result, 0, name, value, parameter["type"], parameter["read_as"])
        else:
            self._store(result, 0, name, value, parameter["type"])
        return result

    def struct(self, name: str, fields: Mapping[str, object], struct: str) -> Value:
        if struct not in self._structs:
            hint = choose(struct, self._structs)
            raise ValueError(f"there is no struct '{struct}'; {hint}")
        result = Value(name, bytearray(self._structs[struct]["size"]))
        self._store_fields(result, 0, name, fields, struct)
        return result

    def unpack(self, data: bytes, of: Entry) -> Any:
        """The number, list or dict that some bytes hold."""
        if of["kind"] == "array":
            size = of["element"]["size"]
            parts = (data[i * size :] for i in range(of["count"]))
            return [self.unpack(part, of["element"]) for part in parts]
        if of["kind"] == "struct":
            members = self._structs[of["name"]]["fields"]
            return {member["name"]: self._member(data, member) for member in members}
        data = data[: of["size"]].ljust(of["size"], b"\0")
        if of["kind"] != "number":
            return data
        if of["name"] == "bfloat16":
            return np.frombuffer(b"\0\0" + data, np.float32).item()
        return np.frombuffer(data, of["name"]).item()

    def _member(self, data: bytes, member: Entry) -> Any:
        data = data[member["offset"] :]
        if "bits" not in member:
            return self.unpack(data, member["type"])
        shift, width = member["bits"]
        bits = (int.from_bytes(data[:16], "little") >> shift) % (1 << width)
        is_negative = member["type"]["name"].startswith("int") and bits >> width - 1
        return bits - (1 << width) if is_negative else bits

    def _names(self, struct: str) -> list[str]:
        return [member["name"] for member in self._structs[struct]["fields"]]

    def _point(
        self,
        holder: Value,
        offset: int,
        name: str,
        value: object,
        pointer: Entry,
        read_as: Sequence[Entry] = (),
    ) -> None:
        target: Value | Array | Workspace
        if value is None:
            return
        if isinstance(value, Value | Array | Workspace):
            target = value
        elif element_type(value):
            target = as_array(name, value, pointer["element"])
        elif isinstance(value, bytearray):
            target = Array(name, np.frombuffer(value, np.uint8))
        elif isinstance(value, bytes):
            target = Value(name, bytearray(value))
        elif isinstance(value, Mapping):
            struct = self._match(name, value, [pointer["element"], *read_as])
            target = self.struct(name, value, struct)
        else:
            raise TypeError(
                f"'{name}' is a pointer, so it takes a NumPy array, a dict, bytes or "
                f"None, but got {_kind(value)}"
            )
        holder.pointers.append((offset, target))

    def _match(self, name: str, fields: Mapping[str, object], of: list[Entry]) -> str:
        """The struct that a dict stands for."""
        structs = list({str(t["name"]): None for t in of if t["kind"] == "struct"})
        if len(structs) == 1:
            return structs[0]
        fitting = [s for s in structs if set(self._names(s)) == set(fields)]
        if fitting and all(
            self._structs[s] == self._structs[fitting[0]] for s in fitting
        ):
            return fitting[0]
        problem = (
            f"the kernel reads '{name}' as {_quote(structs)}, and the fields "
            f"{_quote(fields)} are those of {'several' if fitting else 'none'}"
            if structs
            else f"'{name}' is a dict, but the kernel does not read it as a struct"
        )
        raise TypeError(f"{problem}; Kernel.pack takes a struct's name")

    def _store(
        self, holder: Value, offset: int, name: str, value: Any, of: Entry
    ) -> None:
        kind, size = of["kind"], of["size"]
        if kind == "pointer":
            self._point(holder, offset, name, value, of)
        elif kind == "number":
            holder.data[offset : offset + size] = _number(name, value, of)
        elif isinstance(value, bytes | bytearray):
            if len(value) != size:
                raise ValueError(f"'{name}' has {size} bytes, but got {len(value)}")
            holder.data[offset : offset + size] = value
        elif kind == "struct" and isinstance(value, Mapping):
            self._store_fields(holder, offset, name, value, of["name"])
        elif kind == "array" and (isinstance(value, list | tuple) or np.ndim(value)):
            if len(value) > of["count"]:
                count = of["count"]
                raise ValueError(f"'{name}' has {count} elements, but got {len(value)}")
            for index, item in enumerate(value):
                place = offset + index * of["element"]["size"]
                self._store(holder, place, f"{name}[{index}]", item, of["element"])
        elif not (isinstance(value, int) and value == 0):
            wanted = {"struct": "a dict", "array": "a list"}.get(kind, "bytes")
            raise TypeError(
                f"'{name}' is {of['name']}, so it takes {wanted}, "
                f"but got {_kind(value)}"
            )

    def _store_fields(
        self,
        holder: Value,
        offset: int,
        name: str,
        fields: Mapping[str, object],
        struct: str,
    ) -> None:
        names = self._names(struct)
        for key in fields:
            if key not in names:
                raise TypeError(f"{struct} has no field '{key}'; {choose(key, names)}")
        missing = []
        for member in self._structs[struct]["fields"]:
            key, of = member["name"], member["type"]
            path, place = f"{name}.{key}", offset + member["offset"]
            # Not `in`, so that a defaultdict can stand for the rest.
            try:
                value = fields[key]
            except KeyError:
                missing.append(key)
                continue
            if "bits" not in member:
                self._store(holder, place, path, value, of)
                continue
            shift, width = member["bits"]
            bits = _integer(path, value, of["name"], width) << shift
            for index, byte in enumerate(
                bits.to_bytes(-(-(shift + width) // 8), "little")
            ):
                holder.data[place + index] |= byte
        if missing:
            raise TypeError(f"'{name}' lacks {_quote(missing)} of {struct}")


def extent(name: str, value: int | Sequence[int]) -> list[int]:
    """A count of blocks or threads, as the three numbers of a dim3."""
    sizes = list(value) if isinstance(value, list | tuple) else [value]
    if not 1 <= len(sizes) <= 3:
        raise ValueError(f"'{name}' must have 1 to 3 numbers, but has {len(sizes)}")
    return [unsigned(name, size, 32) for size in sizes] + [1] * (3 - len(sizes))
