"""Opens a file in asc-clangd, and prints what it says.

Usage: client.py FILE [hover|completion|definition|edit LINE COLUMN]...
An edit inserts "8 * " at its position.
"""

import json
import signal
import subprocess
import sys
from pathlib import Path

signal.alarm(120)
path = Path(sys.argv[1]).resolve()
document = {"uri": path.as_uri()}
server = subprocess.Popen(
    [
        "asc-clangd",
        "--sync",
        "--log=error",
        "--background-index=false",
        "--clang-tidy=false",
    ],
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
)


def send(method, params, **extra):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **extra})
    server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
    server.stdin.flush()


def receive(wanted):
    while True:
        length = int(server.stdout.readline().split()[1])
        server.stdout.readline()
        message = json.loads(server.stdout.read(length))
        if wanted in (message.get("id"), message.get("method")):
            return message


def request(method, params):
    send(method, params, id=method)
    return receive(method)["result"]


def show_diagnostics():
    found = receive("textDocument/publishDiagnostics")["params"]["diagnostics"]
    # Notes arrive as diagnostics of a lower severity.
    faults = [item for item in found if item["severity"] <= 2]
    print(len(faults), "diagnostics")
    for item in sorted(faults, key=lambda item: item["range"]["start"]["line"]):
        print(f"{item['range']['start']['line'] + 1}:", item["message"].splitlines()[0])


request("initialize", {"capabilities": {}})
opened = {**document, "languageId": "cpp", "version": 1, "text": path.read_text()}
send("textDocument/didOpen", {"textDocument": opened})
show_diagnostics()

steps = iter(sys.argv[2:])
for action, line, column in zip(steps, steps, steps, strict=True):
    position = {"line": int(line) - 1, "character": int(column) - 1}
    if action == "edit":
        change = {"range": {"start": position, "end": position}, "text": "8 * "}
        edited = {
            "textDocument": {**document, "version": 2},
            "contentChanges": [change],
        }
        send("textDocument/didChange", edited)
        show_diagnostics()
    else:
        place = {"textDocument": document, "position": position}
        print(f"{action}:", json.dumps(request(f"textDocument/{action}", place)))

request("shutdown", None)
send("exit", None)
assert server.wait() == 0
