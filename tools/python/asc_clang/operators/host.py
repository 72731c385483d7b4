# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Calls the functions of an operator's host half, each in a process of its own."""

import json
import signal
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..compiler import find_compiler, resources
from ..errors import TilingError

_SECONDS = 60
_FUNCTIONS = {
    "describe": "the definition",
    "types": "the function that infers types",
    "shapes": "the function that infers shapes",
    "tiling": "the tiling function",
}


def call(step: str, library: Path, request: Mapping[str, Any]) -> dict[str, Any]:
    """Raises TilingError unless the function succeeds."""
    function = _FUNCTIONS[step] + (f" of {request['operator']}" if request else "")
    try:
        done = subprocess.run(
            [resources(find_compiler()) / "bin/asc-host", step, library],
            input=json.dumps(request),
            capture_output=True,
            errors="replace",
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired as late:
        log = (late.stderr or b"").decode(errors="replace")
        raise TilingError(
            f"{function} did not end within {_SECONDS} s", log, True
        ) from None
    if done.returncode < 0:
        cause = signal.strsignal(-done.returncode)
        raise TilingError(f"{function} crashed: {cause}", done.stderr, True)
    if done.returncode != 0 or not done.stdout:
        raise TilingError(f"{function} ended its process", done.stderr, True)
    answer: dict[str, Any] = json.loads(done.stdout)
    if status := answer.get("status"):
        raise TilingError(f"{function} failed with the status {status:#x}", done.stderr)
    return answer | {"log": done.stderr}


def describe(library: Path) -> dict[str, Any]:
    return call("describe", library, {})
