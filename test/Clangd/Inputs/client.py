"""Opens a file in asc-clangd, and prints what it says.

Usage: client.py FILE [hover|completion|definition|edit LINE COLUMN]...
An edit inserts "8 * " at its position.
"""

import json
import signal
import sys
from pathlib import Path

from lsp import Session

signal.alarm(120)
session = Session("asc-clangd", Path(sys.argv[1]))


def show_diagnostics():
    faults = session.faults()
    print(len(faults), "diagnostics")
    for item in sorted(faults, key=lambda item: item["range"]["start"]["line"]):
        label = f"({item.get('source')}, {item.get('code')})"
        print(
            f"{item['range']['start']['line'] + 1}:",
            item["message"].splitlines()[0],
            label,
        )


show_diagnostics()
steps = iter(sys.argv[2:])
for action, line, column in zip(steps, steps, steps, strict=True):
    position = {"line": int(line) - 1, "character": int(column) - 1}
    if action == "edit":
        session.insert(position, "8 * ")
        show_diagnostics()
    else:
        place = {"textDocument": session.document, "position": position}
        answer = session.request(f"textDocument/{action}", place)
        print(f"{action}:", json.dumps(answer))
session.close()
