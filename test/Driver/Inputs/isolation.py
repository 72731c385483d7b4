"""Runs compilers side by side in one directory, and interrupts others."""

import os
import signal
import subprocess
import sys
from pathlib import Path

# lit ignores this signal, and its children would inherit that.
signal.signal(signal.SIGINT, signal.SIG_DFL)

temporary = Path("tmp")
temporary.mkdir()
environment = {**os.environ, "TMPDIR": str(temporary)}
command = ["asc-clang", "--npu-arch=dav-2201", "-g", sys.argv[1]]

names = [f"program{index}" for index in range(3)]
running = [subprocess.Popen([*command, "-o", name], env=environment) for name in names]
assert all(process.wait() == 0 for process in running)
print("distinct programs:", len({Path(name).read_bytes() for name in names}))

# The second input is a pipe, so opening it waits until the first is compiled.
os.mkfifo("stalls.asc")
for number in (signal.SIGINT, signal.SIGTERM):
    process = subprocess.Popen([*command, "stalls.asc", "-o", "cut"], env=environment)
    with open("stalls.asc", "w"):
        assert list(temporary.iterdir())
        process.send_signal(number)
        assert process.wait(timeout=60) == -number
    print(number.name, "left:", [*temporary.iterdir(), *Path().glob("cut*")])
