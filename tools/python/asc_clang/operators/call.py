# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Binds the arguments of a call to a definition, and works out its outputs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..arguments import choose
from ..errors import OperatorError
from . import host
from .definition import Config, Operand, Product, Variant
from .operands import Argument, attribute_value

_MOST_SHOWN = 12


def _tensors(operand: Operand, value: object) -> list[Argument]:
    if operand.presence != "dynamic":
        return [] if value is None else [Argument.of(operand.name, value)]
    if not isinstance(value, list | tuple):
        raise TypeError(f"'{operand.name}' takes a list of arrays")
    return [Argument.of(f"{operand.name}[{i}]", item) for i, item in enumerate(value)]


class Call:
    """Once it is made, each tensor has its shape and its type."""

    def __init__(
        self,
        config: Config,
        library: Path,
        product: Product,
        positional: Sequence[object],
        named: Mapping[str, object],
        out: object,
        variant: Variant | None,
    ) -> None:
        self._config, self._library, self._product = config, library, product
        self.inputs, self._attributes = self._bind(positional, dict(named))
        self.outputs = self._given_outputs(out)
        self.variant = variant or self._choose_variant()
        for tensors, choice in zip(self.tensors, self.variant, strict=True):
            for tensor in tensors:
                tensor.take(choice)
        if out is None:
            self._infer_shapes()

    @property
    def tensors(self) -> list[list[Argument]]:
        """Those of each operand."""
        return [*self.inputs, *self.outputs]

    def ask(self, step: str, variant: Variant | None = None) -> dict[str, Any]:
        triples = zip(
            self._config.operands, self.tensors, variant or self.variant, strict=True
        )
        lists = [
            [t.request(c, o.is_value) for t in tensors] for o, tensors, c in triples
        ]
        request = {
            "operator": self._config.name,
            "soc": self._product.name,
            "inputs": lists[: len(self.inputs)],
            "outputs": lists[len(self.inputs) :],
            "attributes": self._attributes,
        }
        return host.call(step, self._library, request)

    def _bind(
        self, positional: Sequence[object], named: dict[str, object]
    ) -> tuple[list[list[Argument]], dict[str, object]]:
        config = self._config
        names = [operand.name for operand in config.inputs]
        if len(positional) > len(names):
            raise TypeError(
                f"{config.name}({', '.join(names)}) takes {len(names)} inputs, "
                f"but got {len(positional)}"
            )
        known = [*names, *(attribute.name for attribute in config.attributes)]
        for key in named:
            if key not in known:
                raise TypeError(
                    f"{config.name} has no attribute '{key}'; {choose(key, known)}"
                )
        for name, value in zip(names, positional, strict=False):
            if name in named:
                raise TypeError(f"{config.name} got its input '{name}' twice")
            named[name] = value

        for operand in config.inputs:
            if named.get(operand.name) is None and operand.presence != "optional":
                raise TypeError(f"{config.name} needs its input '{operand.name}'")
        for attribute in config.attributes:
            if attribute.required and attribute.name not in named:
                raise TypeError(
                    f"{config.name} needs its attribute '{attribute.name}', "
                    f"which is {attribute.type}"
                )
        inputs = [
            _tensors(operand, named.get(operand.name)) for operand in config.inputs
        ]
        for tensor in (tensor for tensors in inputs for tensor in tensors):
            if tensor.data is not None and not tensor.data.flags.c_contiguous:
                if any(tensor.name == output.name for output in config.outputs):
                    raise ValueError(
                        f"'{tensor.name}' is changed in place, so it must be contiguous"
                    )
                tensor.data = np.ascontiguousarray(tensor.data)
        given = (a for a in config.attributes if a.name in named)
        return inputs, {a.name: attribute_value(a, named[a.name]) for a in given}

    def _namesake(self, name: str) -> list[Argument] | None:
        pairs = zip(self._config.inputs, self.inputs, strict=True)
        return next(
            (tensors for operand, tensors in pairs if operand.name == name), None
        )

    def _given_outputs(self, out: object) -> list[list[Argument]]:
        operands = self._config.outputs
        if out is None:
            # An output with the name of an input is that input, changed in place.
            return [self._namesake(o.name) or self._placeholders(o) for o in operands]
        values = out if isinstance(out, list | tuple) else [out]
        if len(values) != len(operands):
            names = ", ".join(operand.name for operand in operands)
            raise TypeError(
                f"'out' must have {len(operands)} items ({names}), not {len(values)}"
            )
        outputs = list(map(_tensors, operands, values))
        for operand, tensors in zip(operands, outputs, strict=True):
            if operand.presence == "required" and not tensors:
                raise TypeError(f"'out' needs an array for '{operand.name}'")
            if any(tensor.dtype is None for tensor in tensors):
                raise TypeError(f"'{operand.name}' in 'out' must be an array")
        return outputs

    def _placeholders(self, output: Operand) -> list[Argument]:
        if leaders := self._namesake(output.shaped_like):
            return [
                Argument(output.name, None, t.shape, t.stored_shape) for t in leaders
            ]
        if output.presence == "dynamic" or not self._config.infers_shapes:
            raise OperatorError(
                f"{self._config.name} does not infer the shape of '{output.name}'; "
                "pass the outputs as out=[…]"
            )
        return [Argument(output.name, None, (), ())]

    def _choose_variant(self) -> Variant:
        config = self._config
        fitting = [
            variant
            for variant in config.variants
            if all(
                t.fits(c)
                for tensors, c in zip(self.tensors, variant, strict=True)
                for t in tensors
            )
        ]
        if not fitting:
            given = " ".join(
                f"{t.name}={t.dtype}" for ts in self.tensors for t in ts if t.dtype
            )
            labels = list(dict.fromkeys(map(config.label, config.variants)))
            if (hidden := len(labels) - _MOST_SHOWN) > 0:
                labels[_MOST_SHOWN:] = [f"and {hidden} more"]
            raise TypeError(
                "\n  ".join(
                    [
                        f"{config.name} has no types {given} on {config.series}; "
                        "it has",
                        *labels,
                    ]
                )
            )
        is_open = any(t.dtype is None for tensors in self.outputs for t in tensors)
        if (
            is_open
            and config.infers_types
            and len({v[len(self.inputs) :] for v in fitting}) > 1
        ):
            inferred = self.ask("types", fitting[0])["types"]
            for variant in fitting:
                pairs = zip(self.outputs, variant[len(self.inputs) :], strict=True)
                if inferred == [
                    choice.type.name for tensors, choice in pairs for _ in tensors
                ]:
                    return variant
            raise TypeError(
                f"{config.name} infers outputs of {', '.join(inferred)}, which "
                "its definition lacks for these inputs"
            )
        return fitting[0]

    def _infer_shapes(self) -> None:
        if not self._config.infers_shapes:
            return
        shapes = iter(self.ask("shapes")["shapes"])
        for operand, tensors in zip(self._config.outputs, self.outputs, strict=True):
            for tensor, shape in zip(tensors, shapes, strict=False):
                if self._namesake(operand.name):
                    continue
                if min(shape, default=0) < 0:
                    raise OperatorError(
                        f"{self._config.name} infers no size for "
                        f"'{operand.name}', only "
                        f"{shape}; pass the outputs as out=[…]"
                    )
                tensor.shape = tensor.stored_shape = tuple(shape)
