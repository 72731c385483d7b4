"""Runs a command on a terminal, and prints its colour codes as <1;31>."""

import os
import pty
import re
import subprocess
import sys

ours, theirs = pty.openpty()
subprocess.run(sys.argv[1:], stderr=theirs, env={**os.environ, "TERM": "xterm"})
os.close(theirs)
text = b""
try:
    while piece := os.read(ours, 4096):
        text += piece
except OSError:
    # Linux ends a terminal's output with an error.
    pass
print(re.sub(r"\033\[([\d;]*)m", r"<\1>", text.decode()).replace("\r", ""))
