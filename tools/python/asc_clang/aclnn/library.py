# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Builds libcust_opapi.so from the folders of operators, whatever their build."""

import re
import shutil
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

from ..compiler import find_compiler, resources
from ..errors import CompileError, CompileWarning
from ..operators.definition import Config
from ..operators.host_build import build_host
from ..operators.project import Project
from ..operators.work import run_compiler
from .interface import refusals, symbol_of, write_interface
from .package import Packaged, package_source

_FIRST_PHASE = re.compile(r"\b(aclnn(?!Inner)\w+)GetWorkspaceSize\s*\([^;{]*\)\s*\{")


class Library:
    """Has the layout of one vendor's folder in the toolkit. Threads may share it."""

    def __init__(self, directory: Path, scratch: Path) -> None:
        self._headers = directory / "op_api/include"
        self.path = directory / "op_api/lib/libcust_opapi.so"
        self._scratch = scratch
        self._objects: list[Path] = []

    def add(self, project: Project, packaged: Packaged) -> None:
        config = packaged.config
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        own = project.interface_sources()
        texts = [project.repository.text(path) for path in own]
        names = [name for text in texts for name in _FIRST_PHASE.findall(text)]
        objects = []
        # Its own functions may wrap the generated ones, which are then "Inner".
        headers, prefix = (folder, "aclnnInner") if names else (self._headers, "aclnn")
        is_wrapped = any("aclnnInner" in text for text in texts)
        sources = []
        if is_wrapped or not names:
            sources = write_interface(config, headers, folder, prefix)
        try:
            for path in own if names else ():
                first = [
                    f"-I{resources(find_compiler())}/include/op_api",
                    f"-I{folder}",
                ]
                flags = project.host_flags(path, config.folders, first)
                objects.append(_compile(path, folder, flags))
                if (header := path.with_suffix(".h")).is_file():
                    self._headers.mkdir(parents=True, exist_ok=True)
                    shutil.copy(header, self._headers)
            if objects:
                # This finds what they miss before the whole library depends on it.
                blank = f"char {symbol_of(config.name)};\n"
                (folder / "blank.cpp").write_text(blank)
                _link([*objects, *sources, folder / "blank.cpp"], folder / "trial.so")
        except CompileError as error:
            self._refuse(config, names, error, folder)
            return

        host = folder / "host.so"
        read = map(Path, build_host(project, config, host))
        host_files = {
            path
            for path in map(Path.resolve, read)
            if path.is_relative_to(project.directory) and path.is_file()
        }
        # One file compiles faster than several.
        parts = [package_source([packaged], host, sorted(host_files))]
        source = folder / "operator.cpp"
        source.write_text("".join([*parts, *map(Path.read_text, sources)]))
        self._objects += [*objects, _compile(source, folder)]

    def _refuse(
        self, config: Config, names: Sequence[str], error: CompileError, folder: Path
    ) -> None:
        cause = next((s for s in str(error).splitlines() if "error" in s), str(error))
        why = (
            f"the hand-written aclnn functions of {config.name} need more of the "
            f"toolkit than asc-clang has, so they are left out: {cause}"
        )
        warnings.warn(why, CompileWarning, stacklevel=2)
        both = [name + end for name in {*names} for end in ("", "GetWorkspaceSize")]
        source = folder / "refusals.cpp"
        source.write_text(refusals(both, why))
        self._objects.append(_compile(source, folder))

    def link(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        _link(sorted(self._objects), self.path)


def _run(arguments: Sequence[str | Path]) -> None:
    status, diagnostics = run_compiler(arguments, set())
    if status != 0:
        raise CompileError(diagnostics)


def _compile(source: Path, folder: Path, flags: Sequence[str] = ()) -> Path:
    output = Path(tempfile.mkdtemp(dir=folder), f"{source.stem}.o")
    _run(["-fPIC", "-w", *flags, "-c", source, "-o", output])
    return output


def _link(objects: Sequence[Path], library: Path) -> None:
    _run(["-shared", "-fPIC", "-Wl,-z,defs", *objects, "-o", library])
