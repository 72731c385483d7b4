# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""What compiling and launching raise."""

from collections.abc import Sequence
from dataclasses import dataclass


class CompileError(Exception):
    """asc-clang rejected the file. The message holds its diagnostics."""


class CompileWarning(UserWarning):
    """The diagnostics of a file that asc-clang accepted."""


class LaunchError(Exception):
    """A kernel was refused or did not finish. The arrays are as they were."""


@dataclass(frozen=True)
class Frame:
    """One function of a call stack."""

    function: str
    file: str
    line: int
    iterations: tuple[int, ...]
    """Those of its loops around that line, innermost first and counted from 0."""


@dataclass(frozen=True)
class Report:
    """One finding of AscSanitizer."""

    kind: str
    """Such as "out-of-bounds", "pipe-race" or "deadlock"."""
    kernel: str
    core: str
    places: tuple[tuple[str, int], ...]
    """The file and the line of each access involved."""
    message: str
    stacks: tuple[tuple[Frame, ...], ...] = ()
    """The call stack of each of those places, innermost first."""


class SanitizerError(LaunchError):
    """AscSanitizer found a fault. The message is what a program would print."""

    def __init__(self, message: str, reports: Sequence[Report] = ()) -> None:
        super().__init__(message)
        self.reports = tuple(reports)
        """There are several only with ASC_OPTIONS=halt_on_error=0."""

    @property
    def report(self) -> Report:
        return self.reports[0]


class SanitizerWarning(UserWarning):
    """A kernel has done what is legal, but almost always a mistake."""


class OperatorError(Exception):
    """An operator cannot be found or loaded, or cannot take a call."""


class TilingError(OperatorError):
    """A function of the host refused the operands, or crashed."""

    def __init__(self, message: str, log: str = "", crashed: bool = False) -> None:
        super().__init__(f"{message}\n{log}".rstrip())
        self.log = log
        """What the function has logged and printed."""
        self.crashed = crashed


class SweepError(AssertionError):
    """A sweep has found faults. The message has a line that repeats each."""
