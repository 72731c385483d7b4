# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""A repository of operators: its files, and the settings in its asc-op.ini."""

import configparser
import functools
import os
import re
import shlex
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..arguments import choose
from ..errors import OperatorError

SETTINGS_FILE = "asc-op.ini"
SOURCE_ENDINGS = (".cpp", ".cc", ".cxx", ".asc")
_KEYS = ("version", "libraries", "include_dirs", "flags", "exclude")
# These hold stand-ins and copies of the real files.
_SKIPPED = {"test", "tests", "build", "build_out", "node_modules"}
_TILING_DEFINITIONS = re.compile(r"target_compile_definitions\s*\(\s*\S*tiling[^)]*")
# Of a generator expression's alternatives, this takes the first.
_TEXT_MACRO = re.compile(r'\s(\w+)=(?:\$<\S*?)?("[^"\n]*")')


def read_text(path: Path) -> str:
    """Good for finding words in a source file, whatever its comments are in."""
    return path.read_text("utf-8-sig", errors="replace")


def walk(top: Path) -> Iterator[tuple[Path, list[str], list[str]]]:
    """As os.walk, in order, and without hidden folders, tests and builds."""
    for directory, folders, files in os.walk(top):
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _SKIPPED)
        yield Path(directory), folders, sorted(files)


def files_below(top: Path, endings: tuple[str, ...] = ("",)) -> list[Path]:
    return [d / f for d, _, files in walk(top) for f in files if f.endswith(endings)]


def closeness(one: Path, other: Path) -> int:
    """The number of folders that two absolute paths start with alike."""
    return len(os.path.commonprefix([one.parts, other.parts]))


def read_settings(path: Path) -> configparser.ConfigParser:
    settings = configparser.ConfigParser(interpolation=None)
    try:
        settings.read_string(path.read_text("utf-8-sig"), str(path))
    except (configparser.Error, UnicodeError) as error:
        raise OperatorError(f"cannot read {path}: {error}") from None
    if settings.get("asc-op", "version", fallback=None) != "1":
        raise OperatorError(f"{path} must have 'version = 1' under '[asc-op]'")
    for key in settings["asc-op"]:
        if key not in _KEYS:
            raise OperatorError(f"{path} has the key '{key}'; {choose(key, _KEYS)}")
    return settings


def project_root(directory: Path) -> Path:
    """The nearest folder around `directory` that is a CMake project or a clone."""
    for folder in (directory, *directory.parents):
        lists = folder / "CMakeLists.txt"
        if (folder / ".git").exists() or (
            lists.is_file() and re.search(r"(?mi)^\s*project\s*\(", read_text(lists))
        ):
            return folder
    return directory


def _owner(include_dir: Path) -> Path:
    """The library whose headers these are, if it has its sources beside them."""
    for folder in (include_dir, *include_dir.parents[:3]):
        # The system's folders are no library.
        if (folder / "src").is_dir() and (folder / "CMakeLists.txt").is_file():
            return folder
    return include_dir


class Repository:
    """What surrounds an operator. `flags` come from the user, and win."""

    def __init__(self, root: Path, flags: Sequence[str] = ()) -> None:
        self.root = root
        self.settings_file = root / SETTINGS_FILE
        own: dict[str, str] = {}
        if self.settings_file.is_file():
            own = dict(read_settings(self.settings_file)["asc-op"])
        self.excluded = [root / line for line in self._lines(own, "exclude")]
        self.flags = [f"-I{path}" for path in self._folders(own, "include_dirs")]
        self.flags += [*shlex.split(own.get("flags", "")), *flags]
        owners = map(_owner, include_dirs_of(self.flags))
        self._trees = [root, *self._folders(own, "libraries"), *owners]
        self._by_name: dict[str, list[Path]] | None = None
        self._lock = threading.Lock()
        self.text = functools.cache(read_text)

    @staticmethod
    def root_of(directory: Path) -> Path:
        folders = (directory, *directory.parents)
        with_settings = (f for f in folders if (f / SETTINGS_FILE).is_file())
        return next(with_settings, None) or project_root(directory)

    @staticmethod
    def _lines(settings: dict[str, str], key: str) -> list[str]:
        return [line for line in settings.get(key, "").splitlines() if line]

    def _folders(self, settings: dict[str, str], key: str) -> list[Path]:
        lines = map(os.path.expandvars, self._lines(settings, key))
        folders = [(self.root / line).resolve() for line in lines]
        for folder in folders:
            if not folder.is_dir():
                raise OperatorError(f"{self.settings_file}: {folder} is no folder")
        return folders

    def _index(self) -> dict[str, list[Path]]:
        with self._lock:
            if self._by_name is None:
                self._by_name = defaultdict(list)
                trees = map(files_below, dict.fromkeys(self._trees))
                for path in dict.fromkeys(path for tree in trees for path in tree):
                    self._by_name[path.name].append(path)
            return self._by_name

    @functools.cached_property
    def host_macros(self) -> list[str]:
        """The flags for the texts that its CMake files define for tiling code."""
        macros: dict[str, str] = {}
        for path in files_below(self.root, ("CMakeLists.txt", ".cmake")):
            for call in _TILING_DEFINITIONS.findall(self.text(path)):
                macros = dict(_TEXT_MACRO.findall(call)) | macros
        return [f"-D{name}={text}" for name, text in macros.items()]

    def files_named(self, name: str) -> list[Path]:
        return self._index().get(name, [])

    def sources(self) -> list[Path]:
        groups = self._index().items()
        return [
            p for name, same in groups if name.endswith(SOURCE_ENDINGS) for p in same
        ]


def include_dirs_of(flags: Iterable[str]) -> list[Path]:
    words = iter(flags)
    return [
        Path(word[2:] or next(words, ".")).resolve()
        for word in words
        if word.startswith("-I")
    ]


def operator_directories(top: Path) -> list[Path]:
    """The folders below `top` that have both halves of an operator."""
    return [d for d, folders, _ in walk(top) if {"op_host", "op_kernel"} <= {*folders}]
