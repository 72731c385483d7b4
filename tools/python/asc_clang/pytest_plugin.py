# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Makes each sweep of an asc-op.ini a test: `pytest -p asc_clang.pytest_plugin`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from .errors import CompileError, OperatorError, SweepError
from .operators.repository import SETTINGS_FILE
from .sweeps.listed import read_sweeps
from .sweeps.sweep import sweep


class SweepItem(pytest.Item):
    def __init__(self, *, arguments: dict[str, Any], **node: Any) -> None:
        super().__init__(**node)
        self._arguments = arguments

    def runtest(self) -> None:
        print(sweep(**self._arguments))

    def repr_failure(
        self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None
    ) -> Any:
        if isinstance(excinfo.value, CompileError | OperatorError | SweepError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"sweep {self.name}"


class SettingsFile(pytest.File):
    def collect(self) -> Iterator[SweepItem]:
        for name, arguments in read_sweeps(self.path).items():
            yield SweepItem.from_parent(self, name=name, arguments=arguments)


def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> SettingsFile | None:
    if file_path.name != SETTINGS_FILE:
        return None
    return SettingsFile.from_parent(parent, path=file_path)
