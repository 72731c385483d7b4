# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The sweeps that an asc-op.ini lists."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..arguments import choose
from ..errors import OperatorError
from ..operators.repository import SETTINGS_FILE, Repository, read_settings

_KEYS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("like", "name", "soc", "arch", "reference"), str),
    **dict.fromkeys(("seed", "cases"), int),
    **dict.fromkeys(("budget", "tolerance"), float),
    "fixed": lambda text: [int(size) for size in text.split()],
}


def read_sweeps(file: Path) -> dict[str, dict[str, Any]]:
    """The arguments of sweep() for each `[sweep PATH]` or `[sweep PATH: LABEL]`."""
    sweeps = {}
    for title, section in read_settings(file).items():
        if title in ("DEFAULT", "asc-op"):
            continue
        kind, _, label = title.partition(" ")
        if kind != "sweep" or "like" not in section:
            raise OperatorError(
                f"{file}: [{title}] must be [sweep PATH], and have 'like'"
            )
        arguments: dict[str, Any] = {
            "path": (file.parent / label.split(":")[0]).resolve()
        }
        for key, text in section.items():
            if key not in _KEYS:
                raise OperatorError(
                    f"{file}: [{title}] has the key '{key}'; {choose(key, _KEYS)}"
                )
            try:
                arguments[key] = _KEYS[key](text)
            except ValueError:
                raise OperatorError(
                    f"{file}: '{key}' of [{title}] must be a number"
                ) from None
        if "reference" in arguments:
            arguments["reference"] = str(file.parent / arguments["reference"])
        sweeps[label] = arguments
    return sweeps


def listed_sweeps(directory: Path) -> list[dict[str, Any]]:
    """Those for the operators in a folder."""
    file = Repository.root_of(directory) / SETTINGS_FILE
    sweeps = read_sweeps(file).values() if file.is_file() else []
    return [each for each in sweeps if each["path"].is_relative_to(directory)]
