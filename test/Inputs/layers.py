"""Prints each place that breaks the rules of docs/design.md, "The layers".

Usage: layers.py ROOT
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

EMULATION = "lib/Headers/asc/emu/"
RUNTIME = "lib/Runtime/"
# Stands for any header of the vendor's API.
VENDOR = "vendor"

INSTRUCTIONS = {"core", "numeric", "ops"}
BELOW_OBSERVERS = {"core", "Support", "Report", "Core"}
OBSERVERS = {"Models", "Checkers", "Profile", "Tracing"}

# What each layer may include, beside itself.
ALLOWED = {
    "core": set(),
    "numeric": {"core"},
    "ops": {"core", "numeric"},
    "pool": INSTRUCTIONS,
    "forms": {*INSTRUCTIONS, "pool", VENDOR},
    "library": {*INSTRUCTIONS, "pool", "forms", VENDOR},
    "host": {"core"},
    "Support": {"core"},
    "Report": {"core", "Support"},
    "Core": {"core", "Support", "Report"},
    "Ops": {*BELOW_OBSERVERS, *INSTRUCTIONS, "pool"},
    "Library": {*BELOW_OBSERVERS, *INSTRUCTIONS, "pool", "Ops", "library", VENDOR},
    "Models": BELOW_OBSERVERS - {"Report"},
    "Checkers": {*BELOW_OBSERVERS, "Models"},
    "Profile": BELOW_OBSERVERS,
    "Tracing": {*BELOW_OBSERVERS, "Profile"},
    "Host": {*BELOW_OBSERVERS, *OBSERVERS, "host", VENDOR},
}

# The vendor's own enumerators name chips.
MAY_NAME_CHIPS = {"lib/Headers/platform/soc_spec.h"}


def layer_of_file(path: str) -> str | None:
    for root in (EMULATION, RUNTIME):
        if path.startswith(root):
            return path.removeprefix(root).split("/")[0]
    return None


def layer_of_include(name: str) -> str | None:
    if name.startswith("asc/Basic/"):
        return None
    first = name.removeprefix("asc/emu/").split("/")[0]
    return first if name.startswith("asc/emu/") or first in ALLOWED else VENDOR


def problems(path: str, line: str, chip_number: re.Pattern[str]) -> Iterator[str]:
    layer = layer_of_file(path)
    if layer and (included := re.match(r'#include "(.*)"', line)):
        other = layer_of_include(included[1])
        if other not in {None, layer, *ALLOWED[layer]}:
            yield f"{layer} may not include {included[1]}"

    code = re.sub(r'"(\\.|[^"\\])*"|//.*', "", line)
    if layer in {"numeric", "ops"} and "AscendC::" in code:
        yield f"{layer} may not use the vendor's names"
    if layer == "Models" and re.search(r"\b(report|fail)\w*\(", code):
        yield "a model may not report"
    if layer in {"Checkers", "Tracing"} and "const_cast" in code:
        yield "only a model may change a model"
    if layer and re.search(r"\b(_Exit|exit|abort)\(", code):
        if not path.endswith(("Host/Process.cpp", "Support/Format.cpp")):
            yield "only the outermost layer may end the process"
    # A record may list the chips that have it.
    if path not in MAY_NAME_CHIPS and not path.endswith(".td"):
        if chip_number.search(code) or re.search(r'(==|!=|Case\() *"dav-\d', line):
            yield "ask for a fact of ChipSchema.td, and not for a chip's number"


root = Path(sys.argv[1])
table = (root / "include/asc/Basic/Chips.td").read_text()
numbers = "|".join(re.findall(r"let Arch = (\d+)", table))
# The vendor has names such as FixpipeParamsArch3510.
pattern = re.compile(rf"(?<![\d.])(?<!Arch)({numbers})(?!\d)")
for folder in ("include", "lib", "tools"):
    for file in sorted((root / folder).rglob("*")):
        if file.suffix not in {".h", ".cpp", ".def", ".td"}:
            continue
        relative = file.relative_to(root).as_posix()
        for number, text in enumerate(file.read_text().splitlines(), 1):
            for problem in problems(relative, text, pattern):
                print(f"{relative}:{number}: {problem}")
