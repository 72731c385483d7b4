# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""What a repository's own build says about compiling one kernel."""

import json
import re
import shlex
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import OperatorError
from .repository import Repository, project_root
from .work import remember, run

# These commands compute and change nothing else, so CMake runs them.
_PURE = """break cmake_parse_arguments cmake_path continue else elseif endforeach
endfunction endif endmacro endwhile foreach function get_filename_component if list
macro math option return set string unset while block endblock""".split()
# The calls of these are noted. All other commands do nothing.
_NOTED = (
    "add_ops_compile_options",
    "add_kernel_sources",
    "npu_op_kernel_options",
    "npu_op_kernel_sources",
)
_KEYWORDS = """AUTO_SYNC COMPUTE_UNIT COMPUTE_UNITS IMPL_MODE KERNEL_DIR KERNEL_FILE
KERNEL_SRC OP_NAME OP_TYPE OPTIONS SIMPLIFIED_KEY""".split()
_MARK = "asc-op call:"


@dataclass
class BuildOptions:
    flags: list[str] = field(default_factory=list)
    source: str | None = None
    """The kernel's file, from its op_kernel, if the build names it."""
    folder: str = ""
    """The folder of that file, from its op_kernel, if the build names it."""


def _script(lists: Sequence[Path], texts: Sequence[str]) -> str:
    """A CMake script that prints each noted call of the files."""
    called = {name.lower() for name in re.findall(r"(\w+)\s*\(", "".join(texts))}
    lines = ["cmake_policy(VERSION 3.16)"]
    # Once a command is redefined, CMake has the original under `_` and its name.
    for name in sorted((called | {"include", "message"}) - {*_PURE}):
        note = f'_message("{_MARK}{name};${{ARGV}}")' if name in _NOTED else ""
        lines.append(f"function({name})\n{note}\nendfunction()")
    for number in range(len(lists)):
        file = f'"${{FILE{number}}}"'
        lines.append(f"get_filename_component(CMAKE_CURRENT_SOURCE_DIR {file} PATH)")
        lines.append(f"_include({file})")
    return "\n".join(lines) + "\n"


def _calls(directory: Path, series: str, repository: Repository) -> list[list[str]]:
    """Has CMake evaluate an operator's files, with their variables and conditions."""
    folders = (directory, directory / "op_host", directory / "op_kernel")
    lists = [path for f in folders if (path := f / "CMakeLists.txt").is_file()]
    lists = [p for p in lists if re.search("|".join(_NOTED), repository.text(p), re.I)]
    if not lists:
        return []
    cmake = shutil.which("cmake")
    if cmake is None:
        raise OperatorError(f"{lists[0]} has the kernel's options; install cmake")
    variables = {f"FILE{number}": path for number, path in enumerate(lists)}
    variables["OUTER"] = project_root(directory)
    flags = [f"-D{name}={value}" for name, value in variables.items()]
    flags += [f"-DASCEND_COMPUTE_UNIT={series}", "-DBUILD_OPEN_PROJECT=ON"]
    texts = [repository.text(path) for path in lists]
    prologue = "".join(
        f'set({name} "${{OUTER}}")\n'
        for name in ("CMAKE_SOURCE_DIR", "PROJECT_SOURCE_DIR")
    )

    def evaluate(_: set[str]) -> list[list[str]]:
        with tempfile.NamedTemporaryFile("w", suffix=".cmake") as script:
            script.write(prologue + _script(lists, texts))
            script.flush()
            done = run([cmake, *flags, "-P", script.name])
        if done.returncode != 0:
            raise OperatorError(f"cannot evaluate {lists[0]}:\n{done.stderr.strip()}")
        lines = (line for line in done.stderr.splitlines() if line.startswith(_MARK))
        return [line.removeprefix(_MARK).split(";") for line in lines]

    return list(remember([flags, texts], evaluate))


def _sections(words: Sequence[str]) -> dict[str, list[str]]:
    """A call's arguments by keyword. Those before any are under ""."""
    sections: dict[str, list[str]] = {"": []}
    current = sections[""]
    for word in words:
        if word in _KEYWORDS:
            current = sections.setdefault(word, [])
        else:
            current.append(word)
    return sections


def meaningful_options(options: Sequence[str]) -> list[str]:
    """Those that change what the kernel means, rather than how it is optimised."""
    words = iter(word for option in options for word in shlex.split(option))
    joined = [w + next(words, "") if w in ("-D", "-I", "-U") else w for w in words]
    return [word for word in joined if word.startswith(("-D", "-I", "-U", "--cce-"))]


def _from_table(name: str, series: str, repository: Repository) -> list[str]:
    """The options in the one JSON file that some repositories have for all kernels."""
    flags = []
    for path in repository.files_named("ascendc_config.json"):
        try:
            entries = json.loads(repository.text(path))
        except ValueError as error:
            raise OperatorError(f"cannot read {path}: {error}") from None
        for entry in entries:
            if entry.get("name") != name or series not in entry.get(
                "compute_units", ()
            ):
                continue
            syncs = entry.get("auto_sync", True)
            if not (syncs.get(series, True) if isinstance(syncs, dict) else syncs):
                flags.append("--cce-auto-sync=off")
            options = entry.get("compile_options", [])
            flags += meaningful_options(
                options.get(series, []) if isinstance(options, dict) else options
            )
    return flags


def build_options(
    directory: Path,
    name: str,
    series: str,
    products: Sequence[str],
    repository: Repository,
) -> BuildOptions:
    """For the operator `name`, on the series that has the names `products`."""
    calls = _calls(directory, series, repository)
    return options_in(calls, name, products, _from_table(name, series, repository))


def options_in(
    calls: Sequence[Sequence[str]],
    name: str,
    products: Sequence[str],
    flags: Sequence[str] = (),
) -> BuildOptions:
    """What CMake commands, each with its arguments, add to `flags`."""
    options = BuildOptions([*flags])
    known = {product.lower() for product in products}
    for command, *words in calls:
        given = _sections(words[1:] if command.startswith("npu_") else words)
        operators = given.get("OP_NAME") or given.get("OP_TYPE") or given[""][:1]
        units = given.get("COMPUTE_UNIT") or given.get("COMPUTE_UNITS")
        if operators and not {name, "ALL"} & {*operators}:
            continue
        if units and not known & {unit.lower() for unit in units}:
            continue
        options.flags += meaningful_options(given.get("OPTIONS", []))
        if [value.lower() for value in given.get("AUTO_SYNC", [])] == ["false"]:
            options.flags.append("--cce-auto-sync=off")
        for source in given.get("KERNEL_SRC") or given.get("KERNEL_FILE", []):
            options.source = source
        for folder in given.get("KERNEL_DIR", []):
            options.folder = folder
    # The vendor's build obeys an `off`, wherever it stands.
    options.flags.sort(key=lambda flag: flag == "--cce-auto-sync=off")
    return options
