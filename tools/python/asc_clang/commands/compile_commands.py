# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Writes the database from which an editor takes the flags of each file."""

import argparse
import importlib.util
import json
import re
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..aclnn.interface import write_interface
from ..compiler import find_compiler, resources
from ..operators.definition import Config
from ..operators.includes import IncludeSearch, is_for_chip
from ..operators.project import Project
from ..operators.repository import closeness, files_below
from ..operators.work import cache_directory, digest, run_compiler
from .check import Kernel, Macros, kernels_of, mentioned
from .projects import CLEAN, COULD_NOT_RUN, find_projects, for_each_operator, say

_HEADER_ENDINGS = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl")
_INCLUDES_TORCH = re.compile(r'#\s*include\s*["<](torch|torch_npu|ATen)/')


@dataclass(frozen=True)
class _Entry:
    """An editor shows a file in one way, so of several the best is taken."""

    file: Path
    flags: Sequence[str]
    directory: Path
    is_guess: bool = False
    """No source file was seen to include this header."""

    def rank(self) -> tuple[bool, int]:
        return not self.is_guess, closeness(self.file, self.directory)


def _headers_of(project: Project, source: Path, flags: Sequence[str]) -> list[Path]:
    """All that it may include, under any condition."""
    files = IncludeSearch(project.repository, flags, ()).files_of(source)
    return [path for path in files if path.name.endswith(_HEADER_ENDINGS)]


def _type_sets(project: Project, kernel: Kernel, files: list[Path]) -> list[Macros]:
    """The first variant, and those that differ in a macro which `files` name."""
    first = next(iter(kernel.variants.values()))
    names = mentioned(project.repository, map(str, files), first)
    distinct: dict[tuple[str, ...], Macros] = {}
    for macros in kernel.variants.values():
        distinct.setdefault(
            tuple(macros[name] for name in names),
            first | {name: macros[name] for name in names},
        )
    return list(distinct.values())


def _kernel_flags(kernel: Kernel, type_sets: Sequence[Macros]) -> list[str]:
    first, *others = type_sets
    listed = (
        ",".join(map("=".join, sorted(macros.items() - first.items())))
        for macros in others
    )
    return [*(f"--other-types={each}" for each in listed), *kernel.command(first)[:-1]]


def _kernel_entries(project: Project, configs: list[Config]) -> Iterator[_Entry]:
    own = files_below(project.directory / "op_kernel", _HEADER_ENDINGS)
    unseen = {path.resolve() for path in own}
    for kernel in kernels_of(project, configs):
        headers = _headers_of(project, kernel.source, kernel.flags)
        type_sets = _type_sets(project, kernel, [kernel.source, *headers])
        flags = _kernel_flags(kernel, type_sets)
        yield _Entry(kernel.source, flags, project.directory)

        flags = [f"--included-by={kernel.source}", *flags]
        within = [path for path in own if is_for_chip(path, kernel.folders)]
        for macros in type_sets:
            read: set[str] = set()
            run_compiler(["-M", *kernel.command(macros)], read)
            real = {Path(p).resolve() for p in read if p.endswith(_HEADER_ENDINGS)}
            for header in filter(real.__contains__, headers):
                unseen.discard(header)
                if "op_host" not in header.parts:
                    yield _Entry(header, flags, project.directory)
            if unseen.isdisjoint({*within} & {*headers}):
                break
        for header in within:
            yield _Entry(header, flags, project.directory, is_guess=True)


def _interface_flags(project: Project, configs: list[Config]) -> list[str]:
    """A hand-written aclnn interface may include the one that a build generates."""
    folder = cache_directory() / "interfaces" / digest(project.directory)
    for config in {config.name: config for config in configs}.values():
        write_interface(config, folder, folder, "aclnnInner")
    return [f"-I{resources(find_compiler())}/include/op_api", f"-I{folder}"]


def _host_entries(project: Project, configs: list[Config]) -> Iterator[_Entry]:
    def flags_of(path: Path, first: Sequence[str] = ()) -> list[str]:
        folders = [part for part in path.parts if not is_for_chip(Path(part), ())]
        ours = f"-isystem{resources(find_compiler()) / 'include'}"
        return [*project.host_flags(path, folders, first), ours, "-c"]

    interface = project.interface_sources()
    for_interface = _interface_flags(project, configs) if interface else []
    for source in [*project.host_sources(), *interface]:
        flags = flags_of(source, for_interface if source in interface else ())
        yield _Entry(source, flags, project.directory)
        flags = [f"--included-by={source}", *flags, "-x", "c++-header"]
        for header in _headers_of(project, source, flags):
            # One that both halves include is best seen as the kernel's.
            is_guess = "op_kernel" in header.parts
            yield _Entry(header, flags, project.directory, is_guess)
    for header in project.host_files():
        if header.name.endswith(_HEADER_ENDINGS):
            flags = [*flags_of(header, for_interface), "-x", "c++-header"]
            yield _Entry(header, flags, project.directory, is_guess=True)


def _torch_flags() -> list[str]:
    """Without PyTorch, the editor names the header that is missing."""
    stand_in = resources(find_compiler()) / "stand-ins/torch_npu"
    flags = [f"-isystem{stand_in}/include", f"-isystem{sysconfig.get_path('include')}"]
    if (torch := importlib.util.find_spec("torch")) and torch.origin:
        # A wheel has the headers in the package, and conda in its prefix.
        for home in Path(torch.origin).parents:
            if (home / "include/torch/extension.h").is_file():
                folders = ("include", "include/torch/csrc/api/include")
                return flags + [f"-idirafter{home / each}" for each in folders]
    return flags


def _binding_entries(project: Project) -> Iterator[_Entry]:
    """Headers beside the two halves, which a PyTorch binding includes."""
    repository = project.repository
    for file in sorted(project.directory.iterdir()):
        if not file.name.endswith(_HEADER_ENDINGS):
            continue
        for source in repository.sources():
            text = repository.text(source)
            if file.name not in text or not _INCLUDES_TORCH.search(text):
                continue
            flags = [*project.host_flags(source), *_torch_flags(), "-c"]
            if file in IncludeSearch(repository, flags, ()).files_of(source):
                yield _Entry(source, flags, project.directory)
                flags = [f"--included-by={source}", *flags, "-x", "c++-header"]
                yield _Entry(file, flags, project.directory)
                break


def compile_commands(options: argparse.Namespace) -> int:
    def work(project: Project, configs: list[Config]) -> list[_Entry]:
        return [
            *_kernel_entries(project, configs),
            *_host_entries(project, configs),
            *_binding_entries(project),
        ]

    entries, failures = for_each_operator(find_projects(options), work)
    best: dict[Path, _Entry] = {}
    for entry in entries:
        if entry.rank() > best.setdefault(entry.file, entry).rank():
            best[entry.file] = entry
    commands = [
        {
            "directory": str(entry.directory),
            "file": str(file),
            "arguments": [str(find_compiler()), *entry.flags, str(file)],
        }
        for file, entry in best.items()
    ]
    text = json.dumps(commands, indent=2) + "\n"
    if options.output == Path("-"):
        sys.stdout.write(text)
    else:
        options.output.write_text(text)
        say(f"wrote {len(commands)} commands to {options.output}")
    return COULD_NOT_RUN if failures else CLEAN
