# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""What an operator's definition says, as asc-host describes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import OperatorError

FORMAT_VERSION = 1


@dataclass(frozen=True)
class DataType:
    name: str
    """Such as "DT_FLOAT16"."""
    python: str
    """Such as "float16"."""
    bits: int


@dataclass(frozen=True)
class Operand:
    name: str
    presence: str
    """One of "required", "optional" and "dynamic", which is a list of tensors."""
    shaped_like: str
    """The input whose shape it has, or nothing."""
    aclnn_type: str
    """What its parameter points to in an aclnn function, such as "aclTensor"."""
    version: int
    """The first version of that function which has it."""
    is_value: bool = False
    """The host reads this input's elements."""
    is_computed: bool = False
    """Only the kernel knows this output's shape."""


@dataclass(frozen=True)
class Choice:
    """One operand's part of a variant."""

    type: DataType
    format: str
    initial: str | None
    """The number that an output is filled with before the launch."""


Variant = tuple[Choice, ...]
"""A type and a format for each input, and then for each output."""


@dataclass(frozen=True)
class Product:
    name: str
    vector_cores: int
    ub_bytes: int


@dataclass(frozen=True)
class Attribute:
    name: str
    type: str
    """As Python writes it, such as "list[int]"."""
    required: bool
    version: int


class Config:
    """An operator on one series of products."""

    def __init__(
        self,
        operator: Mapping[str, Any],
        own: Mapping[str, Any],
        types: Mapping[str, DataType],
    ) -> None:
        self.name: str = operator["name"]
        self.snake_name: str = operator["snake_name"]
        self.attributes = [Attribute(**each) for each in operator["attributes"]]
        self.infers_shapes: bool = operator["infers_shapes"]
        self.infers_types: bool = operator["infers_types"]
        self.has_tiling: bool = operator["has_tiling"]
        self.launches_for_nothing: bool = operator["launches_for_nothing"]
        self.series: str = own["series"]
        self.chip: str = own["chip"]
        """Empty if the series is not emulated."""
        self.shares_core: bool = own["shares_core"]
        self.products = {key: Product(**each) for key, each in own["products"].items()}
        """By each of their names."""
        self.default_product: str = own["product"]
        self.folders: list[str] = own["folders"]
        self.file: str = own["file"]
        self.kernel: str = own["kernel"]
        self.inputs = [Operand(**each) for each in own["inputs"]]
        self.outputs = [Operand(**each) for each in own["outputs"]]
        self.variants = [
            tuple(
                Choice(types[c["type"]], c["format"], c.get("initial")) for c in variant
            )
            for variant in own["variants"]
        ]

    @property
    def operands(self) -> list[Operand]:
        return [*self.inputs, *self.outputs]

    def product(self, name: str) -> Product | None:
        named = (p for key, p in self.products.items() if key.lower() == name.lower())
        return next(named, None)

    def macros(self, variant: Variant) -> dict[str, str]:
        """What the vendor's build defines for a kernel; the compiler adds DTYPE_*."""
        macros: dict[str, str] = {}
        for operand, choice in zip(self.operands, variant, strict=True):
            name = operand.name.upper()
            macros.setdefault(f"ORIG_DTYPE_{name}", choice.type.name)
            macros.setdefault(f"FORMAT_{name}", f"FORMAT_{choice.format}")
        return macros

    def label(self, variant: Variant) -> str:
        """Such as "x=float16 y=float32"."""
        return " ".join(
            f"{operand.name}={choice.type.python}"
            + ("" if choice.format == "ND" else f":{choice.format}")
            for operand, choice in zip(self.operands, variant, strict=True)
        )


def main_chips_first(configs: Iterable[Config]) -> list[Config]:
    """Most of an operator's types and code are for chips with two kinds of core."""
    return sorted(configs, key=lambda config: config.shares_core)


def read_configs(description: Mapping[str, Any]) -> list[Config]:
    if description["version"] != FORMAT_VERSION:
        raise OperatorError("asc-clang is of another version than this package")
    types = {
        name: DataType(name, **each) for name, each in description["types"].items()
    }
    return main_chips_first(
        Config(operator, own, types)
        for operator in description["operators"]
        for own in operator["configs"]
    )
