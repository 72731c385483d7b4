# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Checks the kernels of an operator for each chip and set of types."""

import json
import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..compiler import find_compiler, resources
from ..errors import OperatorError
from ..operators.definition import Config
from ..operators.project import Project
from ..operators.repository import Repository
from ..operators.work import in_parallel, remember, run_compiler

_OPERAND_MACRO = re.compile(r"(?:DTYPE|FORMAT)_\w+")
_PASTED_MACRO = re.compile(r"(?:DTYPE|FORMAT)_?\s*##|##\s*_?(?:DTYPE|FORMAT)")

Macros = dict[str, str]


@dataclass
class Kernel:
    """One file, for one chip, with all the sets of types that it is built for."""

    source: Path
    flags: list[str]
    folders: list[str]
    """Those, such as arch35, that hold the chip's own files."""
    variants: dict[str, Macros]
    """By a label for the user."""

    def command(self, macros: Macros) -> list[str]:
        types = [f"-D{name}={value}" for name, value in macros.items()]
        return [*types, *self.flags, "-fsyntax-only", "-x", "asc", str(self.source)]


def variants_of(config: Config) -> dict[str, Macros]:
    return {
        f"{config.name} on {config.chip}: {config.label(each)}": config.macros(each)
        for each in config.variants
    }


def kernels_of(project: Project, configs: Iterable[Config]) -> list[Kernel]:
    """Series that have the same chip and the same flags share one."""
    kernels: dict[tuple[object, ...], Kernel] = {}
    for config in configs:
        source, flags = project.kernel(config)
        flags = [f"--npu-arch={config.chip}", *flags]
        kernel = kernels.setdefault(
            (source, *flags), Kernel(source, flags, config.folders, {})
        )
        kernel.variants |= variants_of(config)
    return list(kernels.values())


def mentioned(
    repository: Repository, inputs: Iterable[str], names: Iterable[str]
) -> list[str]:
    """Those of the macros that the user's files could depend on."""
    provided = ("/usr/", str(resources(find_compiler())))
    files = (Path(path) for path in inputs if not path.startswith(provided))
    texts = [
        repository.text(f)
        for f in files
        if f.is_file() and "op_host" not in f.parts and f.suffix not in ("", ".py")
    ]
    if any(map(_PASTED_MACRO.search, texts)):
        return list(names)
    words = {word for text in texts for word in _OPERAND_MACRO.findall(text)}
    return [name for name in names if name.removeprefix("ORIG_") in words]


def check(
    repository: Repository,
    host_files: Sequence[Path],
    kernel: Kernel,
    show: Callable[[str], None],
    may_reuse: bool,
) -> list[dict[str, Any]]:
    """SARIF results, each with its `source` and its `variant`.

    Variants that differ only in macros which the kernel never names are one check.
    """

    def check_variant(macros: Macros, inputs: set[str]) -> Sequence[dict[str, Any]]:
        command = kernel.command(macros)
        show(shlex.join([str(find_compiler()), *command]))
        status, log = run_compiler(["-fdiagnostics-format=sarif", *command], inputs)
        try:
            results: list[dict[str, Any]] = json.loads(log)["runs"][0]["results"]
        except ValueError:
            raise OperatorError(
                f"asc-clang failed on {kernel.source}:\n{log}"
            ) from None
        if status != 0 and not results:
            raise OperatorError(f"asc-clang failed on {kernel.source}")
        return results

    def check_all(inputs: set[str]) -> list[dict[str, Any]]:
        checked: dict[str, Sequence[dict[str, Any]]] = {}
        batch = [next(iter(kernel.variants))]
        while batch:
            found = in_parallel(
                lambda label: check_variant(kernel.variants[label], inputs), batch
            )
            checked |= zip(batch, found, strict=True)
            # Another type may have made the kernel include more.
            names = mentioned(repository, inputs, kernel.variants[batch[0]])
            distinct = {
                tuple(kernel.variants[label][name] for name in names): label
                for label in [*reversed(kernel.variants), *checked]
            }
            batch = [
                label for label in reversed(distinct.values()) if label not in checked
            ]
        return [
            result | {"source": str(kernel.source), "variant": label}
            for label in kernel.variants
            for result in checked.get(label, ())
        ]

    key = [kernel.source, kernel.flags, kernel.variants, host_files]
    return list(remember(key, check_all)) if may_reuse else check_all(set())
