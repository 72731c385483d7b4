# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Compiles and links the host half of an operator."""

import re
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import CompileError, CompileWarning
from .definition import Config, read_configs
from .host import describe
from .project import Project
from .repository import closeness
from .work import in_parallel, remember, run_compiler

_COMPILE = ("-fPIC", "-w", "-fasc-cache-objects")
# The linker then asks only for what the registered functions reach.
_DISCARDABLE = ("-ffunction-sections", "-fdata-sections", "-fvisibility=hidden")
_MOST_GUESSES = 3


def ask_definition(project: Project) -> list[Config]:
    """Needs only the files with an OP_ADD, so it is quick."""
    sources = project.definition_sources()
    if not sources:
        return []
    flags = [flag for source in sources for flag in project.host_flags(source)]
    return configs_defined_by(sources, flags)


def configs_defined_by(sources: Sequence[Path], flags: Sequence[str]) -> list[Config]:
    command = [
        *_COMPILE,
        "-shared",
        "-fasc-weak-references",
        *flags,
        *map(str, sources),
    ]

    def ask(inputs: set[str]) -> dict[str, Any]:
        with tempfile.TemporaryDirectory(prefix="asc-clang-") as directory:
            library = Path(directory, "definition.so")
            status, diagnostics = run_compiler([*command, "-o", library], inputs)
            return {"error": diagnostics} if status else describe(library)

    answer = remember(command, ask)
    if "error" in answer:
        raise CompileError(answer["error"])
    return read_configs(answer)


def _definers(symbol: str, project: Project, near: Sequence[Path]) -> list[Path]:
    """The sources that seem to define a symbol, the likeliest first.

    A definition starts its line, and a call is indented. The linker has the last
    word, so a wrong guess costs only a compile.
    """
    while symbol != (plain := re.sub(r"<[^<>]*>|\[abi:\w+\]", "", symbol)):
        symbol = plain
    # The head of a function, without a result's type or words such as "vtable for".
    head = re.sub(r"\boperator\b.*", "operator", symbol).split("(")[0].split()[-1]
    *scopes, name = head.split("::")
    # A member of some other class does not count.
    owner = rf"(?:\b{re.escape(scopes[-1])}(?:<.*>)?::)?" if scopes else ""
    starts_line = re.compile(
        rf"^(?![\s#/]).*(?<![\w:]){owner}~?{re.escape(name.lstrip('~'))}\b",
        re.MULTILINE,
    )
    text = project.repository.text
    words = [*scopes, name]
    declarers = [
        header for header in near if all(word in text(header) for word in words)
    ]
    stems = {header.stem for header in declarers}

    def defines(path: Path) -> bool:
        if all(word in text(path) for word in words):
            return bool(starts_line.search(text(path)))
        # It may know the class by another name.
        return path.stem in stems and f"::{name}" in text(path)

    found = [
        path
        for path in project.repository.sources()
        if "op_kernel" not in path.parts and defines(path)
    ]

    def likelihood(path: Path) -> tuple[bool, int, bool]:
        nearness = max((closeness(path, header) for header in declarers), default=0)
        return "stub" not in path.parts, nearness, path.stem in stems

    return sorted(found, key=likelihood, reverse=True)


def build_host(project: Project, config: Config, library: Path) -> set[str]:
    """Links the operator's sources, and those of the repository that they call.

    Returns the paths that the compiler has looked at.
    """
    inputs: set[str] = set()
    with tempfile.TemporaryDirectory(prefix="asc-clang-") as directory:

        def compile_one(source: Path) -> tuple[Path, str | None]:
            output = Path(tempfile.mkdtemp(dir=directory), f"{source.stem}.o")
            flags = [
                *_COMPILE,
                *_DISCARDABLE,
                *project.host_flags(source, config.folders),
            ]
            status, errors = run_compiler([*flags, "-c", source, "-o", output], inputs)
            return output, errors if status else None

        tried = project.host_sources(config) + project.tiling_elsewhere(config)
        link: list[str | Path] = ["-shared", "-o", library]
        link.append("-Wl,-z,defs,--gc-sections,--error-limit=0")
        errors = []
        for source, (output, failure) in zip(
            tried, in_parallel(compile_one, tried), strict=True
        ):
            if failure is None:
                link.append(output)
            elif source.stem.endswith("_proto"):
                # Many builds leave these out, so they may have gone stale.
                warnings.warn(
                    f"{source} is left out:\n{failure}", CompileWarning, stacklevel=4
                )
            else:
                errors.append(failure)
        if errors:
            raise CompileError("\n".join(errors))
        while True:
            status, message = run_compiler([*link, *project.repository.flags], inputs)
            if status == 0:
                return inputs
            read = [Path(p).resolve() for p in inputs if p.endswith((".h", ".hpp"))]
            near = [p for p in read if p.is_file() and p.parts[1] != "usr"]
            added: dict[Path, None] = {}
            for symbol in re.findall(r"undefined (?:hidden )?symbol: (.*)", message):
                likeliest = _definers(symbol, project, near)[:_MOST_GUESSES]
                fresh = [path for path in likeliest if path not in tried]
                added |= dict.fromkeys(fresh[:1])
            if not added:
                raise CompileError("\n".join([message, *errors]))
            tried += added
            for output, failure in in_parallel(compile_one, added):
                if failure is None:
                    link += ["-Wl,--start-lib", output, "-Wl,--end-lib"]
                else:
                    errors.append(failure)
