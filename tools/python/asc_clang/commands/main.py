# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The command line of asc-op."""

import argparse
import json
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from ..compiler import find_compiler, resources
from ..errors import CompileError, CompileWarning, OperatorError, SweepError
from ..operators.definition import Config
from ..operators.host_build import ask_definition
from ..operators.project import Project
from ..operators.repository import Repository, operator_directories
from ..operators.work import in_parallel
from ..sweeps.listed import listed_sweeps
from ..sweeps.sweep import BUDGET_SECONDS, CASES, sweep
from . import findings
from .check import check, kernels_of

CLEAN, FOUND, COULD_NOT_RUN = 0, 1, 2
_OBSTACLES = (CompileError, OperatorError, OSError)

T = TypeVar("T")


def _say(text: str) -> None:
    sys.stderr.write(f"{text}\n")


def _flags(options: argparse.Namespace) -> list[str]:
    folders = [f"-I{Path(folder).absolute()}" for folder in options.include]
    return [*folders, *(f"-D{macro}" for macro in options.define)]


def _find_projects(options: argparse.Namespace) -> list[Project]:
    repositories: dict[Path, Repository] = {}
    projects: dict[Path, Project] = {}
    for path in options.paths:
        directories = operator_directories(path.resolve())
        if not directories:
            raise OperatorError(
                f"there is no folder with op_host and op_kernel in {path}"
            )
        for directory in directories:
            root = Repository.root_of(directory)
            if root not in repositories:
                repositories[root] = Repository(root, _flags(options))
            if not any(map(directory.is_relative_to, repositories[root].excluded)):
                projects[directory] = Project(directory, repositories[root])
    return list(projects.values())


def _for_each_operator(
    options: argparse.Namespace, work: Callable[[Project, list[Config]], list[T]]
) -> tuple[list[T], list[str]]:
    """All that `work` returns, and why it could not be done for some."""
    projects = _find_projects(options)
    failures: list[str] = []
    finished: list[Project] = []
    lock = threading.Lock()

    def visit(project: Project) -> list[T]:
        results, remark = [], ""
        try:
            configs = ask_definition(project)
            emulated = [config for config in configs if config.chip]
            results = work(project, emulated)
            if not emulated:
                remark = ": skipped; it is " + (
                    "for other chips" if configs else "no operator"
                )
        except _OBSTACLES as error:
            failures.append(f"{project.directory}: {error}")
            remark = ": could not run"
        with lock:
            finished.append(project)
            _say(f"[{len(finished)}/{len(projects)}] {project.directory.name}{remark}")
        return results

    results = [each for part in in_parallel(visit, projects) for each in part]
    for failure in sorted(failures):
        _say(f"asc-op: error: {failure}")
    return results, sorted(failures)


def _check(options: argparse.Namespace) -> int:
    if options.baseline:
        findings.read_baseline(options.baseline)
    show = _say if options.verbose else lambda _: None

    def work(project: Project, configs: list[Config]) -> list[dict[str, Any]]:
        kernels = kernels_of(project, configs)
        parts = in_parallel(
            lambda k: check(project, k, show, not options.verbose), kernels
        )
        return [result for part in parts for result in part]

    results, failures = _for_each_operator(options, work)
    found = new = findings.merge(results)
    baseline = options.baseline
    # A baseline without some operators would lose what is known of them.
    if options.write_baseline and not failures:
        baseline = options.write_baseline
        findings.write_baseline(found, baseline)
    if baseline:
        new = findings.without_known(found, baseline)
    if options.format == "sarif":
        print(findings.as_sarif(new, failures))
    else:
        for finding in new:
            print(findings.as_text(finding))
    known = f", and {len(found) - len(new)} in the baseline" if baseline else ""
    _say(
        f"findings: {len(new)}{known}; operators that could not be checked: "
        f"{len(failures)}"
    )
    return COULD_NOT_RUN if failures else FOUND if new else CLEAN


def _compile_commands(options: argparse.Namespace) -> int:
    compiler = find_compiler()

    def work(project: Project, configs: list[Config]) -> list[dict[str, Any]]:
        # An editor shows a file in one way: for its first chip and types.
        commands: dict[Path, list[str]] = {}
        for kernel in kernels_of(project, configs):
            commands.setdefault(
                kernel.source, kernel.command(next(iter(kernel.variants.values())))
            )
        for source in project.host_sources():
            flags = [
                *project.host_flags(source),
                f"-isystem{resources(compiler) / 'include'}",
            ]
            commands[source] = [*flags, "-c", str(source)]
        return [
            {
                "directory": str(project.directory),
                "file": str(source),
                "arguments": [str(compiler), *flags],
            }
            for source, flags in commands.items()
        ]

    entries, failures = _for_each_operator(options, work)
    text = json.dumps(entries, indent=2) + "\n"
    if options.output == Path("-"):
        sys.stdout.write(text)
    else:
        options.output.write_text(text)
        _say(f"wrote {len(entries)} commands to {options.output}")
    return COULD_NOT_RUN if failures else CLEAN


def _sweep(options: argparse.Namespace) -> int:
    keys = (
        "like",
        "name",
        "soc",
        "arch",
        "fixed",
        "reference",
        "tolerance",
        "seed",
        "cases",
        "budget",
    )
    given = {
        key: getattr(options, key) for key in keys if getattr(options, key) is not None
    }
    sweeps = (
        [{"path": options.path}]
        if options.like
        else listed_sweeps(options.path.resolve())
    )
    if not sweeps:
        raise OperatorError(
            "give an example with --like; no asc-op.ini lists a sweep in "
            f"{options.path}"
        )
    # `asc-op check` gives these, once for all variants.
    warnings.simplefilter("ignore", CompileWarning)
    status = CLEAN
    for arguments in sweeps:
        try:
            print(sweep(**(arguments | given), flags=_flags(options), progress=_say))
        except SweepError as faults:
            print(faults)
            status = max(status, FOUND)
        except (*_OBSTACLES, TypeError, ValueError) as error:
            _say(f"asc-op: error: {error}")
            status = COULD_NOT_RUN
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="asc-op",
        description="Checks and runs the Ascend C operators of a repository.",
        epilog=(
            "The exit status is 0 if all is clean, 1 for findings, and 2 if "
            "something could not run."
        ),
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], int], help: str
    ) -> Callable[..., object]:
        own = commands.add_parser(name, help=help, description=help)
        own.set_defaults(run=run)
        own.add_argument(
            "-I",
            dest="include",
            action="append",
            default=[],
            metavar="DIR",
            help="search it for headers",
        )
        own.add_argument(
            "-D",
            dest="define",
            action="append",
            default=[],
            metavar="MACRO",
            help="define it",
        )
        return own.add_argument

    add = command(
        "check",
        _check,
        "check each operator for every chip and set of types in its definition",
    )
    add("paths", nargs="+", type=Path, metavar="PATH")
    add(
        "-v",
        "--verbose",
        action="store_true",
        help="show each command, and reuse no result",
    )
    add("--format", choices=("text", "sarif"), default="text")
    add(
        "--baseline",
        type=Path,
        metavar="FILE",
        help="leave out the findings that it lists",
    )
    add(
        "--write-baseline",
        type=Path,
        metavar="FILE",
        help="accept all of today's findings",
    )

    add = command(
        "sweep",
        _sweep,
        "run an operator under the sanitizer, on shapes that break kernels",
    )
    add("path", type=Path, metavar="PATH")
    add(
        "--like",
        metavar="EXAMPLE",
        help="such as x=4x64:float16,gamma=64,axes=[1],epsilon=1e-6",
    )
    add(
        "--fixed",
        type=int,
        action="append",
        metavar="SIZE",
        help="keep the dimensions of this size",
    )
    add(
        "--reference",
        metavar="FILE:FUNCTION",
        help="compare the outputs with what it returns",
    )
    add(
        "--tolerance",
        type=float,
        help="both relative and absolute; by default, the type's",
    )
    add("--name", help="the operator, if the folder has several")
    add("--soc", help="one product, such as Ascend910B4")
    add("--arch", help="one chip")
    add("--seed", type=int, help="0 by default")
    add(
        "--cases",
        type=int,
        help=f"shapes for each chip and set of types; {CASES} by default",
    )
    add("--budget", type=float, metavar="SECONDS", help=f"{BUDGET_SECONDS} by default")

    add = command(
        "compile-commands", _compile_commands, "write the database that editors need"
    )
    add("paths", nargs="+", type=Path, metavar="PATH")
    add(
        "-o",
        "--output",
        type=Path,
        default=Path("compile_commands.json"),
        metavar="FILE",
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return int(options.run(options))
    except _OBSTACLES as error:
        _say(f"asc-op: error: {error}")
        return COULD_NOT_RUN
