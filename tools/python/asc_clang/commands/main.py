# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The command line of asc-op."""

import argparse
import os
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..debugging import DEFAULT_COVERAGE_FOLDER
from ..errors import CompileWarning, OperatorError, SweepError
from ..operators.definition import Config
from ..operators.project import Project
from ..operators.work import in_parallel
from ..sweeps.listed import listed_sweeps
from ..sweeps.sweep import BUDGET_SECONDS, CASES, sweep
from . import build, findings
from .check import check, kernels_of
from .compile_commands import compile_commands
from .projects import (
    CLEAN,
    COULD_NOT_RUN,
    FOUND,
    OBSTACLES,
    find_projects,
    for_each_operator,
    given_flags,
    say,
)


def _check(options: argparse.Namespace) -> int:
    if options.baseline:
        findings.read_baseline(options.baseline)
    show = say if options.verbose else lambda _: None

    def work(project: Project, configs: list[Config]) -> list[dict[str, Any]]:
        kernels = kernels_of(project, configs)
        parts = in_parallel(
            lambda k: check(
                project.repository, project.host_files(), k, show, not options.verbose
            ),
            kernels,
        )
        return [result for part in parts for result in part]

    results, failures = for_each_operator(find_projects(options), work)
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
    say(
        f"findings: {len(new)}{known}; operators that could not be checked: "
        f"{len(failures)}"
    )
    return COULD_NOT_RUN if failures else FOUND if new else CLEAN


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
    if options.coverage:
        os.environ["ASC_COVERAGE"] = options.coverage
    # `asc-op check` gives these, once for all variants.
    warnings.simplefilter("ignore", CompileWarning)
    status = CLEAN
    for arguments in sweeps:
        try:
            print(
                sweep(**(arguments | given), flags=given_flags(options), progress=say)
            )
        except SweepError as faults:
            print(faults)
            status = max(status, FOUND)
        except (*OBSTACLES, TypeError, ValueError) as error:
            say(f"asc-op: error: {error}")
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
    add(
        "--coverage",
        nargs="?",
        const=DEFAULT_COVERAGE_FOLDER,
        metavar="DIR",
        help="count the kernel's lines and branches; %(const)s by default",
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
        "compile-commands", compile_commands, "write the database that editors need"
    )
    add("paths", nargs="+", type=Path, metavar="PATH")
    add(
        "-o",
        "--output",
        type=Path,
        default=Path("compile_commands.json"),
        metavar="FILE",
    )

    add = command("build", build.build, "make libcust_opapi.so, with aclnn functions")
    add("paths", nargs="+", type=Path, metavar="PATH")
    add("-o", "--output", type=Path, default=Path("build_out"), metavar="DIR")
    add("--soc", help="the product; by default, the first operator's first")

    # The CMake package runs these two. Without a text, the help leaves them out.
    step = commands.add_parser("cmake-generate")
    step.set_defaults(run=build.generate)
    step.add_argument("output", type=Path)
    step.add_argument("sources", nargs="+", type=Path)
    step.add_argument("--flag", action="append", default=[])
    step = commands.add_parser("cmake-package")
    step.set_defaults(run=build.package)
    for name in ("output", "host", "kernels", "calls"):
        step.add_argument(name, type=Path)
    step.add_argument("units", nargs="*")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return int(options.run(options))
    except OBSTACLES as error:
        say(f"asc-op: error: {error}")
        return COULD_NOT_RUN
