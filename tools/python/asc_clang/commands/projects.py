# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Finds the operators that a command of asc-op names, and works on each."""

import argparse
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from ..errors import CompileError, OperatorError
from ..operators.definition import Config
from ..operators.host_build import ask_definition
from ..operators.project import Project
from ..operators.repository import Repository, operator_directories
from ..operators.work import in_parallel

CLEAN, FOUND, COULD_NOT_RUN = 0, 1, 2
OBSTACLES = (CompileError, OperatorError, OSError)

T = TypeVar("T")


def say(text: str) -> None:
    sys.stderr.write(f"{text}\n")


def given_flags(options: argparse.Namespace) -> list[str]:
    folders = [f"-I{Path(folder).absolute()}" for folder in options.include]
    return [*folders, *(f"-D{macro}" for macro in options.define)]


def find_projects(options: argparse.Namespace) -> list[Project]:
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
                repositories[root] = Repository(root, given_flags(options))
            if not any(map(directory.is_relative_to, repositories[root].excluded)):
                projects[directory] = Project(directory, repositories[root])
    return list(projects.values())


def for_each_operator(
    projects: Sequence[Project], work: Callable[[Project, list[Config]], list[T]]
) -> tuple[list[T], list[str]]:
    """All that `work` returns, and why it could not be done for some."""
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
        except OBSTACLES as error:
            failures.append(f"{project.directory}: {error}")
            remark = ": could not run"
        with lock:
            finished.append(project)
            say(f"[{len(finished)}/{len(projects)}] {project.directory.name}{remark}")
        return results

    results = [each for part in in_parallel(visit, projects) for each in part]
    for failure in sorted(failures):
        say(f"asc-op: error: {failure}")
    return results, sorted(failures)
