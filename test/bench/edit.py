"""Prints the least seconds from an edit of FILE to its diagnostics.

Usage: edit.py SERVER FILE
"""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "Clangd/Inputs"))
from lsp import Session

session = Session(sys.argv[1], Path(sys.argv[2]))
session.faults()
times = []
for _ in range(5):
    start = time.perf_counter()
    session.insert({"line": 20, "character": 0}, " ")
    assert all(fault["severity"] > 1 for fault in session.faults())
    times.append(time.perf_counter() - start)
session.close()
print(min(times))
