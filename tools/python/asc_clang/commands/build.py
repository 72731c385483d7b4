# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The commands of asc-op that make libraries."""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

from ..aclnn import cmake_steps
from ..aclnn.library import Library
from ..aclnn.package import Packaged
from ..errors import OperatorError
from ..operators.definition import Config, main_chips_first
from ..operators.host_build import ask_definition
from ..operators.project import Project
from ..operators.repository import Repository
from . import findings
from .check import Kernel, check, variants_of
from .projects import (
    CLEAN,
    COULD_NOT_RUN,
    FOUND,
    find_projects,
    for_each_operator,
    say,
)


def _check(operator: Packaged, repository: Repository) -> list[dict[str, Any]]:
    """A kernel is compiled only when it is called, so its faults must show now."""
    config = operator.config
    flags = [f"--npu-arch={config.chip}", *operator.flags]
    kernel = Kernel(operator.source, flags, config.folders, variants_of(config))
    return check(repository, [], kernel, lambda _: None, may_reuse=True)


def _show(results: list[dict[str, Any]]) -> int:
    for finding in findings.merge(results):
        sys.stderr.write(findings.as_text(finding) + "\n")
    return FOUND if any(each["level"] == "error" for each in results) else CLEAN


def build(options: argparse.Namespace) -> int:
    projects = find_projects(options)
    defined = main_chips_first(c for p in projects for c in ask_definition(p))
    defaults = (config.default_product for config in defined)
    soc = options.soc or next(filter(None, defaults), "an emulated product")
    with tempfile.TemporaryDirectory(prefix="asc-clang-") as scratch:
        library = Library(options.output, Path(scratch))
        added = []

        def work(project: Project, configs: list[Config]) -> list[dict[str, Any]]:
            results = []
            for config in configs:
                if product := config.product(soc):
                    operator = Packaged(config, product, *project.kernel(config))
                    library.add(project, operator)
                    added.append(config.name)
                    results += _check(operator, project.repository)
            return results

        results, failures = for_each_operator(projects, work)
        status = _show(results)
        if not added:
            raise OperatorError(f"no operator could be built for {soc}")
        library.link()
    operators = "1 operator" if len(added) == 1 else f"{len(added)} operators"
    say(f"wrote {library.path}, with {operators} for {soc}")
    return COULD_NOT_RUN if failures else status


def generate(options: argparse.Namespace) -> int:
    cmake_steps.generate(options.sources, options.flag, options.output)
    return CLEAN


def package(options: argparse.Namespace) -> int:
    calls = [line.split(";") for line in options.calls.read_text().splitlines()]
    operators = cmake_steps.package(
        options.host, options.kernels, calls, options.units, options.output
    )
    repository = Repository(options.kernels)
    status = _show([each for op in operators for each in _check(op, repository)])
    if status != CLEAN:
        options.output.unlink()
    return status
