"""Speaks LSP to a clangd that has one file open."""

import json
import subprocess


class Session:
    def __init__(self, program, path, capabilities=None):
        flags = ["--sync", "--log=error", "--background-index=false"]
        self.server = subprocess.Popen(
            [program, *flags, "--clang-tidy=false"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.document = {"uri": path.resolve().as_uri()}
        self.version = 1
        answer = self.request("initialize", {"capabilities": capabilities or {}})
        self.offers = answer["capabilities"]
        opened = {"languageId": "cpp", "version": 1, "text": path.read_text()}
        self.send("textDocument/didOpen", {"textDocument": self.document | opened})

    def send(self, method, params, **extra):
        body = json.dumps(
            {"jsonrpc": "2.0", "method": method, "params": params} | extra
        )
        self.server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.server.stdin.flush()

    def receive(self, wanted):
        while True:
            length = int(self.server.stdout.readline().split()[1])
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(length))
            if wanted in (message.get("id"), message.get("method")):
                return message

    def request(self, method, params):
        self.send(method, params, id=method)
        return self.receive(method)["result"]

    def faults(self):
        found = self.receive("textDocument/publishDiagnostics")["params"]["diagnostics"]
        # Notes arrive as diagnostics of a lower severity.
        return [item for item in found if item["severity"] <= 2]

    def insert(self, position, text):
        self.replace({"start": position, "end": position}, text)

    def replace(self, span, text):
        self.version += 1
        change = {"range": span, "text": text}
        document = self.document | {"version": self.version}
        self.send(
            "textDocument/didChange",
            {"textDocument": document, "contentChanges": [change]},
        )

    def close(self):
        self.request("shutdown", None)
        self.send("exit", None)
        assert self.server.wait() == 0
