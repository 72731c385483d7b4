"""Prints the emulated names that no test in a directory mentions.

Usage: untested.py TESTS INPUTS TABLES
Tests are preprocessed first, since their macros paste names together.
"""

import importlib
import re
import subprocess
import sys
from pathlib import Path

tests, inputs, table = map(Path, sys.argv[1:])
sys.path.append(str(inputs))
chip_table = importlib.import_module("chips")
all_chips = chip_table.read_chips(table)


def with_own_headers(path: Path, seen: set[Path]) -> str:
    """The text of a test and of our headers that it includes."""

    def expand(match: re.Match[str]) -> str:
        header = inputs / match[1]
        if header in seen or not header.is_file():
            return ""
        seen.add(header)
        return with_own_headers(header, seen)

    return re.sub(r'^#include ["<](.*)[">].*', expand, path.read_text(), flags=re.M)


def identifiers(path: Path) -> set[str]:
    """Those that any of the test's RUN lines compiles."""
    source = with_own_headers(path, set())
    found: set[str] = set()
    builds: set[tuple[str, ...]] = set()
    for line in re.findall(r"RUN:.*%asc.*", source):
        named = re.findall(r"%asc_(\d+)", line)
        chosen = chip_table.chips_for(source, all_chips, is_of_api=True)
        chips = named or [chip.arch for chip in chosen]
        flags = tuple(re.findall(r" (-D\S+)", line.split("&&")[0]))
        builds.update((*flags, f"-D__NPU_ARCH__={chip}") for chip in chips)
    for macros in builds:
        command = ["clang", "-E", "-P", "-w", "-xc++", *macros, "-"]
        text = subprocess.check_output(command, input=source, text=True)
        found.update(re.findall(r"\w+", text.replace("MicroAPI", "Reg")))
    return found


vocabularies = [identifiers(path) for path in tests.rglob("*.asc")]
for name in chip_table.read_functions(table):
    # A member or a namespace counts where all the parts of its name are.
    parts = set(re.sub(r"^asc::\w+::", "", name).split("::"))
    parts = {part for part in parts if part.isidentifier()}
    if not any(parts <= vocabulary for vocabulary in vocabularies):
        print("not in any test:", name)
