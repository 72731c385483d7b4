# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Writes the source that puts operators into a library."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..compiler import KERNEL_LIBRARY, find_compiler
from ..operators.definition import Config, Product
from ..operators.project import FRAMEWORK_FLAG
from .interface import literal, symbol_of

MANIFEST_VERSION = 1
# Two libraries in one process may each have an operator of the same name.
_HIDDEN = '__attribute__((visibility("hidden")))'


@dataclass(frozen=True)
class Packaged:
    """An operator, and how to compile its kernel."""

    config: Config
    product: Product
    source: Path
    flags: Sequence[str]

    def manifest(self, host_files: Iterable[Path]) -> str:
        command = [str(find_compiler()), *KERNEL_LIBRARY, "-Wl,-Bsymbolic"]
        # The build has shown the warnings, once for all variants.
        command += ["-w", f"--npu-soc={self.product.name}", FRAMEWORK_FLAG]
        return json.dumps(
            {
                "version": MANIFEST_VERSION,
                "name": self.config.name,
                "series": self.config.series,
                "command": [*command, *self.flags, "-x", "asc", str(self.source)],
                "host_files": {str(p): p.stat().st_mtime_ns for p in host_files},
            }
        )


def package_source(
    operators: Sequence[Packaged],
    host: Path,
    host_files: Sequence[Path],
    others: Sequence[str] = (),
) -> str:
    """For operators whose host halves are the library `host`, made of those files.

    That also defines the operators `others`, but not for this product.
    """
    first = symbol_of(operators[0].config.name)
    begin, end = f"{first}_begin", f"{first}_end"
    assembly = f".pushsection .rodata\n{begin}:\n.incbin {literal(str(host))}\n"
    assembly += f"{end}:\n.popsection"
    lines = [
        '#include "asc/Basic/ABI.h"',
        '#include "asc/generated_aclnn.h"',
        f"asm({literal(assembly)});",
        f'extern "C" {_HIDDEN} const char {begin}[], {end}[];',
        "[[maybe_unused]] static const bool IsAnnounced =",
        "    asc::host::announcePackage(asc::abi::Version,",
        f"                               {literal(operators[0].product.name)});",
    ]
    manifests = {each.config.name: each.manifest(host_files) for each in operators}
    for name in others:
        series = operators[0].config.series
        fields = {"version": MANIFEST_VERSION, "name": name, "series": series}
        manifests[name] = json.dumps(fields)
    for name, manifest in manifests.items():
        lines += [
            f'extern "C" {_HIDDEN} const asc::host::PackagedOperator',
            f"    {symbol_of(name)} = {{{literal(manifest)}, {begin}, {end}}};",
        ]
    return "\n".join(lines) + "\n"
