# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Makes warnings and an exception of the reports that the runtime has written."""

import json
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from .errors import Frame, Report, SanitizerError, SanitizerWarning


def _stack(place: dict[str, Any]) -> tuple[Frame, ...]:
    return tuple(
        Frame(each["function"], each["file"], each["line"], tuple(each["iterations"]))
        for each in place["frames"]
    )


def error_for(
    log: str | bytes,
    remarks: Sequence[str],
    names_in: Callable[[int], Sequence[str]],
    stacklevel: int,
) -> SanitizerError | None:
    """Warns of the warnings in `log`. Returns nothing unless there are errors too.

    `names_in` gives the caller's names for what a GM allocation holds.
    """

    def describe(reports: Sequence[dict[str, Any]], extra: Sequence[str]) -> str:
        lines = [line for r in reports for line in r["text"].splitlines()]
        lines += extra
        for number in sorted({n for r in reports for n in r["allocations"]}):
            if names := names_in(number):
                quoted = " and ".join(f"'{name}'" for name in names)
                lines.append(f"GM allocation {number} is {quoted}")
        return "\n".join(lines)

    entries = json.loads(log or "[]")
    for entry in entries:
        if entry["warning"]:
            warnings.warn(describe([entry], []), SanitizerWarning, stacklevel + 1)
    errors = [entry for entry in entries if not entry["warning"]]
    reports = [
        Report(
            each["kind"],
            each["kernel"],
            each["core"],
            tuple((place["file"], place["line"]) for place in each["places"]),
            each["message"],
            tuple(map(_stack, each["places"])),
        )
        for each in errors
    ]
    return SanitizerError(describe(errors, remarks), reports) if errors else None
