# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Finds the include paths that a repository's own build would give a file."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from ..compiler import find_compiler, resources
from .repository import Repository, closeness, include_dirs_of
from .work import cache_directory, digest

_DIRECTIVE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)', re.MULTILINE)
_OWN_FOLDERS = ("", "basic_api", "c_api", "simt_api", "utils", "adv_api", "aclnn")
_SYSTEM_FOLDERS = ("/usr/include", f"/usr/include/{os.uname().machine}-linux-gnu")
_COMPILER_HEADERS = {"cxxabi.h", "float.h", "stdarg.h", "stdbool.h", "stddef.h"}


def is_for_chip(path: Path, folders: Sequence[str]) -> bool:
    """Whether it is in no folder, such as arch35, that is another chip's."""
    return all(p in folders for p in path.parts if re.fullmatch(r"arch\d+", p))


def _is_another_operators(path: Path, includer: Path) -> bool:
    apart = (folder for folder in path.parents if folder not in includer.parents)
    return any((folder / "op_host").is_dir() for folder in apart)


def _staged(name: str, header: Path) -> Path | None:
    """A folder from which `name` leads to `header`, by way of a symbolic link.

    Builds copy each op_kernel to a folder that has its operator's name, all side
    by side. So kernels say "../other_operator/file.h".
    """
    parts = Path(name).parts
    levels = parts.count("..")
    *folders, _ = parts[levels:]
    if not folders:
        below = header.parent.glob("/".join("*" * levels))
        return min((folder for folder in below if folder.is_dir()), default=None)
    stage = cache_directory() / "stages" / digest([name, header.parent])
    link, start = stage.joinpath(*folders), stage.joinpath(*"_" * levels)
    link.parent.mkdir(parents=True, exist_ok=True)
    start.mkdir(parents=True, exist_ok=True)
    try:
        link.symlink_to(header.parent)
    except FileExistsError:
        pass
    return start


class IncludeSearch:
    """Follows every #include of a file, whatever condition it stands under.

    One that the given folders lack is looked for in the whole repository. Of
    several files with its name, the one nearest to the includer is taken.
    """

    def __init__(
        self, repository: Repository, flags: Sequence[str], chip_folders: Sequence[str]
    ) -> None:
        self._repository = repository
        self._chip_folders = chip_folders
        self._folders = include_dirs_of(flags)
        self._given = len(self._folders)
        own = resources(find_compiler()) / "include"
        self._provided = [*(str(own / name) for name in _OWN_FOLDERS), *_SYSTEM_FOLDERS]

    def flags_for(self, source: Path) -> list[str]:
        # A new folder may change what an earlier name means.
        known = -1
        while known != len(self._folders):
            known = len(self._folders)
            self._follow(source, set())
        return [f"-I{folder}" for folder in self._folders[self._given :]]

    def files_of(self, source: Path) -> list[Path]:
        """It and all that it may include, apart from the system's and our headers."""
        seen: set[Path] = set()
        self._follow(source, seen)
        return sorted(seen)

    def _follow(self, file: Path, seen: set[Path]) -> None:
        seen.add(file)
        for quote, name in _DIRECTIVE.findall(self._repository.text(file)):
            header = self._find(name, file, quote == '"')
            if header and header not in seen:
                self._follow(header, seen)

    def _find(self, name: str, includer: Path, is_quoted: bool) -> Path | None:
        if "." not in name or name in _COMPILER_HEADERS:
            return None
        for folder in [includer.parent] * is_quoted + self._folders:
            if os.path.isfile(path := f"{folder}/{name}"):
                return Path(os.path.realpath(path))
        if any(os.path.isfile(f"{folder}/{name}") for folder in self._provided):
            return None
        return self._search(os.path.normpath(name), includer)

    def _search(self, name: str, includer: Path) -> Path | None:
        tail = tuple(part for part in Path(name).parts if part != "..")
        candidates = [
            path
            for path in self._repository.files_named(os.path.basename(name))
            if path.parts[-len(tail) :] == tail
            or tuple(p for p in path.parts if p != "op_kernel")[-len(tail) :] == tail
        ]
        if not candidates:
            return None
        header = max(
            candidates,
            key=lambda path: (
                "stub" not in path.parts,
                not _is_another_operators(path, includer),
                closeness(path, includer),
                is_for_chip(path, self._chip_folders),
                -len(path.parts),
            ),
        )
        is_plain = str(header).endswith(f"/{name}")
        folder = header.parents[len(tail) - 1] if is_plain else _staged(name, header)
        if folder and folder not in self._folders:
            self._folders.append(folder)
        return header.resolve()
