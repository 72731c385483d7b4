# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The folder of an operator: its source files, and the flags that each needs."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import OperatorError
from .build_options import BuildOptions, build_options
from .definition import Config, Variant
from .includes import IncludeSearch, is_for_chip
from .repository import SOURCE_ENDINGS, Repository, closeness, files_below

# Hosts are written for GCC, which lets these pass.
HOST_FLAGS = ("-std=gnu++17", "-Wno-c++11-narrowing", "-Wno-non-pod-varargs")
FRAMEWORK_FLAG = "-D__ASC_FRAMEWORK__"
"""Has a kernel expect its workspace as the vendor's framework passes it."""


class Project:
    def __init__(self, directory: Path, repository: Repository) -> None:
        self.directory = directory
        self.repository = repository
        self._host = directory / "op_host"
        self._kernels = directory / "op_kernel"
        if not self._host.is_dir() or not self._kernels.is_dir():
            raise OperatorError(f"{directory} must have an op_host and an op_kernel")

    def host_files(self) -> list[Path]:
        return files_below(self._host)

    def host_sources(self, config: Config | None = None) -> list[Path]:
        """Without the aclnn interface, which only calls the operator."""
        return [
            path
            for path in files_below(self._host, SOURCE_ENDINGS)
            if "op_api" not in (within := path.relative_to(self._host)).parts
            and not path.name.startswith("aclnn")
            and (config is None or is_for_chip(within, config.folders))
        ]

    def interface_sources(self) -> list[Path]:
        """Those of an aclnn interface that it has in place of the generated one."""
        return [
            path
            for path in files_below(self.directory, SOURCE_ENDINGS)
            if "examples" not in (within := path.relative_to(self.directory)).parts
            and ("op_api" in within.parts or path.name.startswith("aclnn"))
        ]

    def definition_sources(self) -> list[Path]:
        defines = re.compile(r"\b(OP_ADD|REGISTER_OP_AICORE_CONFIG)\s*\(")
        return [
            p for p in self.host_sources() if defines.search(self.repository.text(p))
        ]

    def tiling_elsewhere(self, config: Config) -> list[Path]:
        """The nearest file that registers its tiling, if its own sources do not."""
        text = self.repository.text
        if any(
            re.search("IMPL_OP_OPTILING|Tiling\\(", text(path))
            for path in self.host_sources(config)
        ):
            return []
        registers = re.compile(
            rf"IMPL_OP_OPTILING\s*\(\s*{re.escape(config.name)}\s*\)"
        )
        found = [
            path for path in self.repository.sources() if registers.search(text(path))
        ]
        found.sort(
            key=lambda path: (
                not is_for_chip(path, config.folders),
                -closeness(path, self.directory),
                not {*path.parts} & {*config.folders},
            )
        )
        return found[:1]

    def host_flags(
        self, source: Path, chip_folders: Sequence[str] = (), first: Sequence[str] = ()
    ) -> list[str]:
        """A source that operators share gets the same flags from each of them."""
        flags = [*first, *HOST_FLAGS, *self.repository.host_macros]
        flags += self.repository.flags
        if self._host in source.parents:
            flags.append(f"-I{self._host}")
        return flags + IncludeSearch(self.repository, flags, chip_folders).flags_for(
            source
        )

    def kernel(self, config: Config) -> tuple[Path, list[str]]:
        """The file that has the kernel, and its flags other than the types."""
        options = build_options(
            self.directory,
            config.name,
            config.series,
            [*config.products],
            self.repository,
        )
        source = kernel_file(self._kernels, config, options)
        flags = [f"--operator={config.name}", *options.flags, *self.repository.flags]
        flags.append(f"-I{self._kernels}")
        # The compiler follows the host's includes to a tiling struct elsewhere.
        for path in [
            source,
            *(self.host_sources(config) if self._takes_struct_from_host() else []),
        ]:
            flags += IncludeSearch(self.repository, flags, config.folders).flags_for(
                path
            )
        return source, flags

    def _takes_struct_from_host(self) -> bool:
        texts = map(self.repository.text, files_below(self._kernels))
        return not any("REGISTER_TILING_DEFAULT" in text for text in texts)


def kernel_file(kernels: Path, config: Config, options: BuildOptions) -> Path:
    """The file below the folder `kernels` that has the operator's kernel."""
    named = options.source
    if named and (path := kernels / options.folder / named).is_file():
        return path
    stem = Path(named).stem if named else config.file
    found = [
        path
        for path in files_below(kernels, SOURCE_ENDINGS)
        if path.stem == stem and is_for_chip(path.relative_to(kernels), config.folders)
    ]
    if not found:
        raise OperatorError(
            f"{kernels} has no {stem}.cpp, the kernel of {config.name} "
            f"for {config.series}"
        )
    return min(found, key=lambda path: (len(path.parts), path))


def type_flags(config: Config, variant: Variant) -> list[str]:
    return [f"-D{name}={value}" for name, value in config.macros(variant).items()]
