# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Loads a kernel, and launches it."""

import os
import re
import struct
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from .arguments import Entry, Packer, choose, extent, unsigned
from .compiler import Build, StrPath, build, compile_flags, find_compiler, resources
from .errors import CompileWarning
from .memory import Memory
from .operand_types import operand_types, require_type
from .process import run
from .recent import build_or_reuse


class Kernel:
    """A compiled kernel, which load() returns."""

    def __init__(
        self,
        name: str,
        compiled: Build,
        runner: Path,
        simt: bool = False,
        types: Mapping[str, str] | None = None,
    ) -> None:
        self.name = name
        self._parameters = compiled.description["kernels"][name]
        self.parameters = tuple(
            parameter["name"] or f"argument {number}"
            for number, parameter in enumerate(self._parameters, 1)
        )
        self._packer = Packer(compiled.description["structs"])
        self._library = compiled.library
        self._runner = runner
        self._simt = simt
        self._types = types or {}

    def __repr__(self) -> str:
        return f"<Kernel {self.name}({', '.join(self.parameters)})>"

    def pack(self, struct: str, fields: Mapping[str, object]) -> bytes:
        """The bytes of one of the file's structs, which launch() also takes."""
        value = self._packer.struct(struct, fields, struct)
        if value.pointers:
            raise TypeError(f"bytes cannot hold '{value.pointers[0][1].name}'")
        return bytes(value.data)

    def structs_at(self, parameter: int) -> list[Entry]:
        """The types of the structs that a pointer is read as."""
        return list(self._parameters[parameter]["read_as"])

    def unpack(self, struct: Entry, data: bytes) -> dict[str, Any]:
        """The fields that some bytes give one of those."""
        return dict(self._packer.unpack(data, struct))

    def launch(
        self,
        *arguments: object,
        blocks: int | Sequence[int],
        threads: int | Sequence[int] | None = None,
        tiling_key: int = 0,
        dynamic_ub: int = 0,
        timeout: float | None = None,
        profile: StrPath | None = None,
    ) -> None:
        """Runs the kernel in a process of its own, and updates the arrays.

        A pointer takes a NumPy array, a CPU tensor, None, bytes, or a dict with
        the fields of the struct that it is read as. Only pure SIMT has `threads`.
        `dynamic_ub` is in bytes, and `timeout` in seconds. `profile` is a folder for
        an estimate of the launch's time on the chip.

        Raises SanitizerError for a report, and LaunchError for any other failure.
        """
        __tracebackhide__ = True  # pytest then shows the caller's line.
        if len(arguments) != len(self.parameters):
            raise TypeError(
                f"{self.name}({', '.join(self.parameters)}) takes "
                f"{len(self.parameters)} arguments, but got {len(arguments)}"
            )
        for parameter, argument in zip(self.parameters, arguments, strict=True):
            require_type(parameter, argument, self._types)
        grid = extent("blocks", blocks)
        if self._simt and threads is None:
            raise TypeError(f"'{self.name}' is pure SIMT, so it needs 'threads'")
        if not self._simt and (threads is not None or grid[1:] != [1, 1]):
            raise TypeError("only pure SIMT has 'threads', or a grid of 'blocks'")
        configuration = struct.pack(
            "6I2Q",
            *grid,
            *extent("threads", 1 if threads is None else threads),
            unsigned("dynamic_ub", dynamic_ub, 64),
            unsigned("tiling_key", tiling_key, 64),
        )
        memory = Memory(
            list(
                map(self._packer.argument, self.parameters, arguments, self._parameters)
            )
        )
        if error := run(
            self._runner,
            self._library,
            self.name,
            configuration,
            memory,
            timeout,
            profile,
        ):
            raise error


def load(
    path: StrPath,
    name: str | None = None,
    *,
    arch: str | None = None,
    soc: str | None = None,
    simt: bool = False,
    defines: Mapping[str, str | float] | None = None,
    include_dirs: Sequence[StrPath] = (),
    flags: Sequence[str] = (),
) -> Kernel:
    """Compiles a file with asc-clang, or finds it in the cache.

    `name` may be left out if the file has one kernel. A template's name has its
    arguments, as in "add<half>". `arch` is a chip, such as "dav-2201", and `soc`
    a product, such as "Ascend910B4"; one of the two is needed. `simt` chooses the
    pure SIMT dialect. `flags` are further arguments of asc-clang.

    Raises CompileError, and warns with CompileWarning.
    """
    __tracebackhide__ = True
    if arch is None and soc is None:
        raise TypeError("load() needs 'arch' or 'soc'")
    targets = {"arch": arch, "soc": soc}
    arguments = [f"--npu-{key}={value}" for key, value in targets.items() if value]
    arguments += ["--enable-simt"] if simt else []
    if name is not None and "<" in name:
        name = name.strip()
        if not re.fullmatch(r"[\w:]+ *<[\w:<>, +-]*>", name):
            raise ValueError(f"{name!r} is not the name of a kernel")
        arguments.append(f"-fasc-instantiate={name}")
    arguments += compile_flags(defines, include_dirs, flags)
    arguments += ["-x", "asc", os.path.abspath(path)]

    compiler = find_compiler()
    # Flags may name libraries and response files, which the compiler does not list.
    compiled = (build if flags else build_or_reuse)(compiler, arguments)
    if compiled.diagnostics:
        warnings.warn(compiled.diagnostics, CompileWarning, stacklevel=2)

    kernels = list(compiled.description["kernels"])
    if not kernels:
        raise ValueError(
            f"{path} has no kernel; name a template with its arguments, as in add<half>"
        )
    if name is None and len(kernels) > 1:
        raise ValueError(
            f"{path} has several kernels; name one of {', '.join(kernels)}"
        )
    if name is not None and name not in kernels:
        raise ValueError(f"{path} has no kernel '{name}'; {choose(name, kernels)}")
    runner = resources(compiler) / "bin/asc-launch"
    simt = "--enable-simt" in arguments
    return Kernel(name or kernels[0], compiled, runner, simt, operand_types(arguments))
