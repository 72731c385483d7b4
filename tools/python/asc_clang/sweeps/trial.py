# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs an operator once, on made-up elements, and judges what comes of it."""

import math
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import CompileError, LaunchError, SanitizerError, TilingError
from ..operators.call import Call
from ..operators.definition import DataType, Variant
from ..operators.operands import Argument, from_numbers, to_numbers
from ..operators.operator import Operator
from .example import Example, Listed, Shaped

Reference = Callable[..., Any]
"""Takes the inputs in order and the attributes by name, and returns the outputs."""

_TOLERANCES = {"float16": 1e-2, "bfloat16": 4e-2}
_FLOAT_TOLERANCE = 1e-3
_LAUNCH_SECONDS = 60
# An element that holds each of these after a run on it was never written.
_PATTERNS = (0xA5, 0x5A)


@dataclass(frozen=True)
class Fault:
    identity: str
    """Tells it from other faults, whatever the shape."""
    message: str


@dataclass(frozen=True)
class Plan:
    """What the tiling function makes of a shape."""

    key: int
    blocks: int


def _fault_of(error: Exception) -> Fault:
    if isinstance(error, SanitizerError):
        return Fault(f"{error.report.kind} {sorted(error.report.places)}", str(error))
    first_line = next(iter(str(error).splitlines()), "")
    return Fault(re.sub(r"\d+", "", first_line), str(error))


@dataclass
class Trial:
    operator: Operator
    variant: Variant
    seed: int
    reference: Reference | None
    tolerance: float | None
    infers_outputs: bool = False
    """The operator gives their shapes, rather than the example."""

    def _elements(
        self, name: str, shape: tuple[int, ...], of: DataType, bound: int
    ) -> NDArray[Any]:
        random = np.random.default_rng([self.seed, zlib.crc32(name.encode())])
        if of.bits < 8:
            return random.integers(
                0, 256, -(-math.prod(shape) * of.bits // 8), np.uint8
            )
        if "float" in of.python or "complex" in of.python:
            return from_numbers(random.random(shape, np.float32) * 4 - 2, of)
        return from_numbers(
            random.integers(0, 2 if of.python == "bool" else bound, shape, np.uint8), of
        )

    def bind(self, example: Example, with_elements: bool) -> Call:
        config = self.operator.config
        # An integer may be an index, so it is less than any dimension.
        bound = example.least_size(100)
        given: list[object] = []
        for index, (operand, choice) in enumerate(
            zip(config.operands, self.variant, strict=True)
        ):
            is_input = index < len(config.inputs)
            form = example.operands.get(operand.name)
            tensors = []
            if isinstance(form, Listed):
                data = from_numbers(form.values, choice.type)
                tensors = [Argument(operand.name, data, data.shape, data.shape)]
            for number, shape in enumerate(
                form.shapes if isinstance(form, Shaped) else ()
            ):
                tensors.append(Argument(operand.name, None, shape, shape))
                if is_input and (with_elements or operand.is_value):
                    tensors[-1].data = self._elements(
                        f"{operand.name}{number}", shape, choice.type, bound
                    )
            for tensor in tensors:
                tensor.dtype, tensor.format = choice.type.python, choice.format
            names = [each.name for each in config.inputs]
            if not is_input and operand.name in names:
                given.append(given[names.index(operand.name)])
            else:
                given.append(
                    tensors
                    if operand.presence == "dynamic"
                    else next(iter(tensors), None)
                )
        inputs, outputs = given[: len(config.inputs)], given[len(config.inputs) :]
        out = None if self.infers_outputs else outputs
        return self.operator.bind(inputs, example.attributes, out, self.variant)

    def plan(self, example: Example) -> Plan | Fault | None:
        """None if the host refuses the shapes."""
        try:
            answer = self.bind(example, with_elements=False).ask("tiling")
        except TilingError as error:
            return _fault_of(error) if error.crashed else None
        return Plan(answer["key"], answer["blocks"])

    def run(self, example: Example) -> Fault | None:
        try:
            return self._judge(example)
        except TilingError as error:
            return _fault_of(error) if error.crashed else None
        except (CompileError, LaunchError) as error:
            return _fault_of(error)

    def _launch(
        self, example: Example, pattern: int
    ) -> tuple[Call, dict[str, NDArray[Any]]]:
        """Also returns, for each output, which elements still hold the pattern."""
        call = self.bind(example, with_elements=True)
        watched = []
        choices = self.variant[len(call.inputs) :]
        for operand, tensors, choice in zip(
            self.operator.config.outputs, call.outputs, choices, strict=True
        ):
            for tensor in (tensor for tensor in tensors if tensor.data is None):
                tensor.allocate(choice.type, pattern)
                watched += [] if operand.is_computed else [(operand, tensor)]
        self.operator.run(call, _LAUNCH_SECONDS)
        kept = {}
        for operand, tensor in watched:
            assert tensor.data is not None
            elements = (
                tensor.data.reshape(-1).view(np.uint8).reshape(-1, tensor.data.itemsize)
            )
            marks = (elements == pattern).all(axis=1).reshape(tensor.data.shape)
            # An optional output may be of no use in this mode.
            if operand.presence != "optional" or not marks.all():
                kept[tensor.name] = marks
        return call, kept

    def _judge(self, example: Example) -> Fault | None:
        call, kept = self._launch(example, _PATTERNS[0])
        if any(marks.any() for marks in kept.values()):
            for name, again in self._launch(example, _PATTERNS[1])[1].items():
                if (unwritten := kept.get(name, False) & again).any():
                    return Fault(
                        f"unwritten {name}", _describe(name, "never written", unwritten)
                    )
        return self._compare(example, call) if self.reference else None

    def _numbers(self, call: Call, outputs: bool) -> list[Any]:
        config = self.operator.config
        values = []
        for operand, tensors, choice in zip(
            config.operands, call.tensors, self.variant, strict=True
        ):
            arrays = [
                to_numbers(t.data, choice.type) for t in tensors if t.data is not None
            ]
            values.append(
                arrays if operand.presence == "dynamic" else next(iter(arrays), None)
            )
        return values[len(config.inputs) :] if outputs else values[: len(config.inputs)]

    def _compare(self, example: Example, call: Call) -> Fault | None:
        assert self.reference
        # The kernel may have changed its inputs.
        inputs = self._numbers(self.bind(example, with_elements=True), outputs=False)
        while inputs and inputs[-1] is None:
            inputs.pop()
        with np.errstate(all="ignore"):
            returned = self.reference(*inputs, **example.attributes)
        config = self.operator.config
        is_several = len(config.outputs) > 1 and isinstance(returned, list | tuple)
        for operand, choice, got, wanted in zip(
            config.outputs,
            self.variant[len(config.inputs) :],
            self._numbers(call, outputs=True),
            returned if is_several else [returned],
            strict=False,
        ):
            if got is None or wanted is None:
                continue
            pairs = (
                zip(got, wanted, strict=True)
                if isinstance(got, list)
                else [(got, wanted)]
            )
            for ours, theirs in pairs:
                if problem := self._difference(
                    operand.name, choice.type, ours, np.asarray(theirs)
                ):
                    return Fault(f"wrong {operand.name}", problem)
        return None

    def _difference(
        self, name: str, of: DataType, got: NDArray[Any], wanted: NDArray[Any]
    ) -> str | None:
        if got.size != wanted.size:
            return (
                f"'{name}' has the shape {got.shape}, but the reference gives "
                f"{wanted.shape}"
            )
        wanted = wanted.reshape(got.shape)
        tolerance = self.tolerance
        if tolerance is None and got.dtype.kind in "biu":
            differs = np.asarray(got != wanted)
        else:
            tolerance = (
                _TOLERANCES.get(of.python, _FLOAT_TOLERANCE)
                if tolerance is None
                else tolerance
            )
            with np.errstate(all="ignore"):
                wanted = wanted.astype(got.dtype) if got.dtype.kind == "f" else wanted
                differs = ~np.isclose(
                    got * 1.0, wanted * 1.0, tolerance, tolerance, equal_nan=True
                )
        if not differs.any():
            return None
        first = tuple(np.argwhere(differs)[0])
        return (
            f"{_describe(name, 'wrong', differs)}: it is {got[first]}, and the "
            f"reference gives {wanted[first]}"
        )


def _describe(name: str, what: str, marks: NDArray[Any]) -> str:
    first = np.argwhere(marks)[0].tolist()
    return (
        f"{np.count_nonzero(marks)} of the {marks.size} elements of '{name}' are "
        f"{what}; the first is {first}"
    )
