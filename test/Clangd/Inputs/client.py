"""Opens a file in asc-clangd, and prints what it says.

Usage: client.py FILE [STEP]...

  hover|completion|definition LINE COLUMN
  edit LINE COLUMN        inserts "8 * "
  type LINE COLUMN TEXT   inserts the text
  erase LINE COLUMN COUNT
  rename LINE COLUMN      prints the lines that would change
  fix                     applies the quick fix of the first diagnostic
  wait                    for the next diagnostics
  grey                    prints the lines that have the token of inactive code
  regions                 prints the inactive regions; it must be the only step
"""

import json
import signal
import sys
from pathlib import Path

from lsp import Session

signal.alarm(120)
sys.stdout.reconfigure(line_buffering=True)
supported = {
    "codeAction": {"codeActionLiteralSupport": {}},
    "inactiveRegionsCapabilities": {"inactiveRegions": "regions" in sys.argv},
}
session = Session("asc-clangd", Path(sys.argv[1]), {"textDocument": supported})
steps = iter(sys.argv[2:])


def line_of(item):
    return item["range"]["start"]["line"] + 1


def show_diagnostics():
    faults = sorted(session.faults(), key=line_of)
    print(len(faults), "diagnostics")
    for item in faults:
        label = f"({item.get('source')}, {item.get('code')})"
        print(f"{line_of(item)}:", item["message"].splitlines()[0], label)
    return faults


def ask(method, **params):
    document = {"textDocument": session.document}
    return session.request(f"textDocument/{method}", document | params)


def next_position():
    return {"line": int(next(steps)) - 1, "character": int(next(steps)) - 1}


def apply_quick_fix(fault):
    context = {"diagnostics": [fault], "only": ["quickfix"]}
    (action,) = ask("codeAction", range=fault["range"], context=context)
    (edits,) = action["edit"]["changes"].values()
    (edit,) = edits
    print(f"fix: {line_of(edit)}:", json.dumps(edit["newText"]))
    session.replace(edit["range"], edit["newText"])


def grey_lines():
    types = session.offers["semanticTokensProvider"]["legend"]["tokenTypes"]
    first = ask("semanticTokens/full")
    data = ask("semanticTokens/full/delta", previousResultId=first["resultId"])["data"]
    assert data == first["data"]
    line = 1
    for step, kind in zip(data[::5], data[3::5], strict=True):
        line += step
        if types[kind] == "comment":
            yield line


faults = show_diagnostics()
for action in steps:
    if action == "grey":
        print("grey:", list(grey_lines()))
    elif action == "regions":
        regions = session.receive("textDocument/inactiveRegions")["params"]["regions"]
        print(
            "regions:",
            [(each["start"]["line"] + 1, each["end"]["line"] + 1) for each in regions],
        )
    elif action == "rename":
        changes = ask("rename", position=next_position(), newName="other")["changes"]
        print("rename:", sorted(map(line_of, changes[session.document["uri"]])))
    elif action in ("hover", "completion", "definition"):
        print(f"{action}:", json.dumps(ask(action, position=next_position())))
    else:
        if action == "fix":
            apply_quick_fix(faults[0])
        elif action == "erase":
            start = next_position()
            end = start | {"character": start["character"] + int(next(steps))}
            session.replace({"start": start, "end": end}, "")
        elif action != "wait":
            position = next_position()
            session.insert(position, {"edit": "8 * "}.get(action) or next(steps))
        faults = show_diagnostics()
session.close()
