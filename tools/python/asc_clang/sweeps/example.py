# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""One example of a call, such as "x=4x64:float16,gamma=64,epsilon=1e-6"."""

import ast
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..arguments import choose
from ..operators.definition import Config

Sizes = Mapping[int, int]
"""For each size in the example, the one that takes its place."""


@dataclass(frozen=True)
class Shaped:
    """An operand whose elements the sweep makes up."""

    shapes: tuple[tuple[int, ...], ...]
    """A dynamic operand has several."""
    dtype: str | None

    def __str__(self) -> str:
        shapes = "+".join(
            "x".join(map(str, shape)) or "scalar" for shape in self.shapes
        )
        return shapes + (f":{self.dtype}" if self.dtype else "")


@dataclass(frozen=True)
class Listed:
    """An input whose elements the example gives."""

    values: object
    dtype: str | None

    def __str__(self) -> str:
        text = (
            repr(self.values) if isinstance(self.values, list) else f"({self.values!r})"
        )
        return text.replace(" ", "") + (f":{self.dtype}" if self.dtype else "")


def _literal(text: str) -> object:
    try:
        return ast.literal_eval({"true": "True", "false": "False"}.get(text, text))
    except (SyntaxError, ValueError):
        return float(text) if text in ("inf", "-inf", "nan") else text


def _operand(name: str, text: str) -> Shaped | Listed:
    form, _, dtype = text.partition(":")
    if form.startswith(("[", "(")) and not isinstance(values := _literal(form), str):
        return Listed(values, dtype or None)
    parts = form.split("+")
    if not all(re.fullmatch(r"scalar|\d+(x\d+)*", part) for part in parts):
        raise ValueError(
            f"'{name}' must be a shape such as 4x64, or values such as [0,1], not "
            f"'{form}'"
        )
    return Shaped(
        tuple(tuple(map(int, re.findall(r"\d+", part))) for part in parts),
        dtype or None,
    )


@dataclass(frozen=True)
class Example:
    operands: dict[str, Shaped | Listed]
    attributes: dict[str, object]

    @classmethod
    def parse(cls, text: str, config: Config) -> "Example":
        example = cls({}, {})
        operands = [operand.name for operand in config.operands]
        attributes = {attribute.name: attribute for attribute in config.attributes}
        # A comma within a list is followed by no name and `=`.
        for item in re.split(r",\s*(?=\w+\s*=)", text.strip()):
            name, _, value = map(str.strip, item.partition("="))
            if name in operands:
                example.operands[name] = _operand(name, value)
            elif name in attributes:
                read = _literal(value)
                is_text = attributes[name].type == "str" and not isinstance(read, str)
                example.attributes[name] = value if is_text else read
            else:
                hint = choose(name, [*operands, *attributes])
                raise ValueError(
                    f"{config.name} has no operand or attribute '{name}'; {hint}"
                )
        return example

    def __str__(self) -> str:
        items = [f"{name}={operand}" for name, operand in self.operands.items()]
        return ",".join(
            items + [f"{name}={v!r}" for name, v in self.attributes.items()]
        )

    def _shapes(self) -> list[tuple[int, ...]]:
        shaped = (each for each in self.operands.values() if isinstance(each, Shaped))
        return [shape for each in shaped for shape in each.shapes]

    def sizes(self, fixed: Sequence[int] = ()) -> list[int]:
        """Those that vary. A 1 is there to be broadcast or kept, and stays."""
        found = dict.fromkeys(size for shape in self._shapes() for size in shape)
        return [size for size in found if size > 1 and size not in fixed]

    def least_size(self, at_most: int) -> int:
        return max(
            1, min([at_most, *(size for shape in self._shapes() for size in shape)])
        )

    def elements(self) -> int:
        """Those of the largest tensor."""
        return max(map(math.prod, self._shapes()), default=1)

    def resized(self, sizes: Sizes) -> "Example":
        def resize(operand: Shaped | Listed) -> Shaped | Listed:
            if isinstance(operand, Listed):
                return operand
            shapes = (
                tuple(sizes.get(size, size) for size in shape)
                for shape in operand.shapes
            )
            return replace(operand, shapes=tuple(shapes))

        return replace(
            self, operands={name: resize(each) for name, each in self.operands.items()}
        )

    def typed(self, types: Mapping[str, str]) -> "Example":
        operands = {
            name: replace(each, dtype=types[name])
            for name, each in self.operands.items()
        }
        return replace(self, operands=operands)
