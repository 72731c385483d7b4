# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Loads an operator, and runs it with its own tiling."""

import contextlib
import math
import shutil
import sys
import tempfile
import threading
import warnings
import weakref
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..arguments import Array, Workspace, as_array, choose
from ..compiler import StrPath, build, compile_flags, find_compiler, resources
from ..debugging import coverage_folder
from ..errors import CompileError, CompileWarning, LaunchError, OperatorError
from ..kernel import Kernel
from .call import Call
from .definition import Config, Product, Variant, read_configs
from .host import describe
from .host_build import ask_definition, build_host
from .operands import Argument, from_numbers, tensor_list
from .project import FRAMEWORK_FLAG, Project, type_flags
from .repository import Repository
from .work import processor

# A kernel gives a computed shape as its rank and then up to eight dimensions.
_SHAPE_WORDS = 9


@dataclass(frozen=True)
class Tiling:
    """What the tiling function has decided."""

    key: int
    blocks: int
    workspace_size: int
    fields: dict[str, Any]
    """Those of the struct that the kernel reads."""
    data: bytes


class Operator:
    """An operator on one product, which load_operator() returns."""

    def __init__(self, project: Project, config: Config, product: Product) -> None:
        self.name = config.name
        self.product = product
        directory = tempfile.mkdtemp(prefix="asc-clang-")
        weakref.finalize(self, shutil.rmtree, directory, ignore_errors=True)
        self._library = Path(directory, "host.so")
        build_host(project, config, self._library)
        # The whole host says more than the definition alone.
        self.config = next(
            each
            for each in read_configs(describe(self._library))
            if (each.name, each.series) == (config.name, config.series)
        )
        if not self.config.has_tiling:
            raise OperatorError(
                f"{self.name} has no tiling function for {config.series}"
            )
        self._source, self._flags = project.kernel(config)
        self._kernels: dict[object, Kernel] = {}
        self._compiling: dict[object, threading.Lock] = defaultdict(threading.Lock)
        self._has_all_keys = False
        self.tiling_keys: set[int] = set()
        """Those that the kernels compiled so far are known to have."""

    def __repr__(self) -> str:
        inputs = ", ".join(operand.name for operand in self.config.inputs)
        return f"<Operator {self.name}({inputs}) on {self.product.name}>"

    def bind(
        self,
        inputs: Sequence[object],
        named: Mapping[str, object],
        out: object,
        variant: Variant | None = None,
    ) -> Call:
        return Call(
            self.config, self._library, self.product, inputs, named, out, variant
        )

    def tiling(self, /, *inputs: object, out: object = None, **named: object) -> Tiling:
        """What the tiling function gives for a call with these arguments."""
        __tracebackhide__ = True
        call = self.bind(inputs, named, out)
        plan = call.ask("tiling")
        data = bytes(plan["data"])
        kernel = self._kernel(call.variant, plan["key"])

        def likeness(struct: Mapping[str, Any]) -> tuple[bool, int]:
            is_named = struct["name"].split("::")[-1] == plan["struct"].split("::")[-1]
            return is_named, -abs(struct["size"] - len(data))

        struct = max(kernel.structs_at(-1), key=likeness, default=None)
        fields = kernel.unpack(struct, data) if struct else {}
        return Tiling(plan["key"], plan["blocks"], plan["workspace"], fields, data)

    def __call__(
        self,
        /,
        *inputs: object,
        out: object = None,
        profile: StrPath | None = None,
        **named: object,
    ) -> Any:
        """Returns the output, or a tuple of them.

        Inputs come by position or by name, and attributes by name. `out` has an
        array for each output; without it, the operator infers their shapes.
        `profile` is a folder for an estimate of the kernel's time on the chip,
        unless the operator has an input or an attribute of that name.

        Raises TilingError, CompileError, SanitizerError and LaunchError.
        """
        __tracebackhide__ = True
        names = [each.name for each in self.config.inputs]
        names += [each.name for each in self.config.attributes]
        if profile is not None and "profile" in names:
            named["profile"], profile = profile, None
        call = self.bind(inputs, named, out)
        self.run(call, profile=profile)
        for_torch = any(t.torch_tensor is not None for ts in call.tensors for t in ts)
        results = [
            [tensor.result(for_torch) for tensor in tensors]
            if operand.presence == "dynamic"
            else next((tensor.result(for_torch) for tensor in tensors), None)
            for operand, tensors in zip(self.config.outputs, call.outputs, strict=True)
        ]
        return results[0] if len(results) == 1 else tuple(results)

    def run(
        self, call: Call, timeout: float | None = None, profile: StrPath | None = None
    ) -> None:
        """Fills the outputs of the call, and allocates those that it lacks."""
        __tracebackhide__ = True
        choices = call.variant[len(call.inputs) :]
        outputs = [
            (t, c) for ts, c in zip(call.outputs, choices, strict=True) for t in ts
        ]
        for tensor, choice in outputs:
            if tensor.data is None:
                tensor.allocate(choice.type)
        is_empty = outputs and not any(math.prod(tensor.shape) for tensor, _ in outputs)
        if is_empty and not self.config.launches_for_nothing:
            return

        plan = call.ask("tiling")
        sys.stderr.write(plan["log"])
        kernel = self._kernel(call.variant, plan["key"])
        for tensor, choice in outputs:
            if choice.initial is not None and tensor.data is not None:
                text = choice.initial
                number = int(text) if text.lstrip("-").isdigit() else float(text)
                tensor.data[...] = from_numbers(number, choice.type)

        arguments: list[object] = [
            tensor_list(operand.name, tensors)
            if operand.presence == "dynamic"
            else next((_bytes_of(tensor) for tensor in tensors), None)
            for operand, tensors in zip(self.config.operands, call.tensors, strict=True)
        ]
        pairs = zip(self.config.outputs, call.outputs, strict=True)
        computed = [
            tensors[0] for operand, tensors in pairs if operand.is_computed and tensors
        ]
        shapes = np.zeros((len(computed), _SHAPE_WORDS), np.uint64)
        # The buffer has room for any struct that the kernel has.
        room = max((struct["size"] for struct in kernel.structs_at(-1)), default=0)
        arguments += [shapes.view(np.uint8)] if computed else []
        arguments += [Workspace("workspace", plan["workspace"])]
        arguments += [bytes(plan["data"]).ljust(room, b"\0")]
        if len(arguments) != len(kernel.parameters):
            raise OperatorError(
                f"{kernel!r} must take {len(arguments)} pointers: the operands of "
                f"{self.name}, the workspace and the tiling"
            )
        with processor:
            kernel.launch(
                *arguments,
                blocks=plan["blocks"],
                tiling_key=plan["key"],
                dynamic_ub=plan["local_memory"],
                timeout=timeout,
                profile=profile,
            )
        for tensor, words in zip(computed, shapes.tolist(), strict=True):
            assert tensor.data is not None
            # The high bits of the rank are flags.
            tensor.shape = tuple(words[1:][: words[0] & 0xFF])
            tensor.data = tensor.data.reshape(-1)[: math.prod(tensor.shape)].reshape(
                tensor.shape
            )

    def _kernel(self, variant: Variant, key: int) -> Kernel:
        """As in the vendor's build, each variant and key is compiled on its own."""
        with self._compiling[variant, key]:
            if (variant, key) not in self._kernels:
                self._kernels[variant, key] = self._compile(variant, key)
                self._count_other_keys(variant, key)
            return self._kernels[variant, key]

    def _count_other_keys(self, variant: Variant, key: int) -> None:
        """Coverage knows only of code that is compiled, so it needs every key."""
        if coverage_folder(self._flags) and not self._has_all_keys:
            self._has_all_keys = True
            for other in sorted(self.tiling_keys - {key}):
                with contextlib.suppress(CompileError, LaunchError):
                    self._compile(variant, other)

    def _compile(self, variant: Variant, key: int) -> Kernel:
        compiler = find_compiler()
        flags = [f"--npu-soc={self.product.name}", *type_flags(self.config, variant)]
        flags += [f"-DTILING_KEY_VAR={key}UL", FRAMEWORK_FLAG, *self._flags]
        with processor:
            compiled = build(compiler, [*flags, "-x", "asc", str(self._source)])
        if compiled.diagnostics:
            warnings.warn(compiled.diagnostics, CompileWarning, stacklevel=5)
        keys = compiled.description.get("tiling_keys", [])
        self.tiling_keys.update(keys)
        if keys and key not in keys:
            raise LaunchError(
                f"the tiling function of {self.name} gives the key {key}, but "
                f"{self._source.name} has only {', '.join(map(str, keys))}"
            )
        # It may be `extern "C"` within a namespace.
        kernels = {
            name.split("::")[-1]: name for name in compiled.description["kernels"]
        }
        if (name := kernels.get(wanted := self.config.kernel)) is None:
            raise OperatorError(
                f"{self._source} has no kernel '{wanted}'; {choose(wanted, kernels)}"
            )
        return Kernel(name, compiled, resources(compiler) / "bin/asc-launch")


def _bytes_of(tensor: Argument) -> Array:
    """The variant has settled its type, whatever the parameter points to."""
    assert tensor.data is not None
    return as_array(tensor.name, tensor.data)


def choose_configs(
    project: Project, name: str | None, soc: str | None, arch: str | None
) -> list[tuple[Config, Product]]:
    """The first series of each chip that the arguments allow."""
    configs = ask_definition(project)
    names = list(dict.fromkeys(config.name for config in configs))
    if not names:
        raise OperatorError(
            f"{project.directory / 'op_host'} defines no operator with OP_ADD and "
            "AddConfig"
        )
    if name is None and len(names) > 1:
        raise OperatorError(
            f"{project.directory} has several operators; name one of {', '.join(names)}"
        )
    name = name or names[0]
    if name not in names:
        raise OperatorError(
            f"{project.directory} has no operator '{name}'; {choose(name, names)}"
        )
    configs = [config for config in configs if config.name == name]
    by_chip: dict[str, tuple[Config, Product]] = {}
    for config in configs:
        product = config.product(soc or config.default_product)
        if product and arch in (None, config.chip):
            by_chip.setdefault(config.chip, (config, product))
    if not by_chip:
        series = ", ".join(config.series for config in configs)
        raise OperatorError(
            f"{name} is defined for {series}, and not for "
            f"{soc or arch or 'a chip that is emulated'}"
        )
    return list(by_chip.values())


def open_project(path: StrPath, flags: Sequence[str]) -> Project:
    directory = Path(path).resolve()
    return Project(directory, Repository(Repository.root_of(directory), flags))


def load_operator(
    path: StrPath,
    name: str | None = None,
    *,
    soc: str | None = None,
    arch: str | None = None,
    include_dirs: Sequence[StrPath] = (),
    defines: Mapping[str, str | float] | None = None,
    flags: Sequence[str] = (),
) -> Operator:
    """Builds the host half of the operator in a folder with op_host and op_kernel.

    `name` may be left out if the folder has one operator. `soc` is a product, such
    as "Ascend910B4", and `arch` a chip; without either, the definition's first chip
    is taken, but one that shares its core only if there is no other. The other
    arguments are as for load(). Kernels are compiled on demand.

    Raises CompileError and OperatorError.
    """
    __tracebackhide__ = True
    project = open_project(path, compile_flags(defines, include_dirs, flags))
    return Operator(project, *choose_configs(project, name, soc, arch)[0])
