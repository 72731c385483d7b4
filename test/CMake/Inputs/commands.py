"""Summarises the compile_commands.json of a build directory."""

import json
import shlex
import sys
from pathlib import Path

lines = []
for entry in json.loads(Path(sys.argv[1], "compile_commands.json").read_text()):
    program, *arguments = entry.get("arguments") or shlex.split(entry["command"])
    assert Path(entry["directory"], entry["file"]).is_file()
    shown = [word for word in arguments if word.startswith(("--npu-arch", "-DWHO"))]
    lines.append(f"{Path(entry['file']).name}: {Path(program).name} {' '.join(shown)}")
print(*sorted(lines), sep="\n")
