"""Sums up a Chrome trace, and checks that its slices and arrows are well formed."""

import json
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

trace = json.loads(Path(sys.argv[1]).read_text())
events = trace["traceEvents"]
print(trace["otherData"]["time"])

tracks = {e["tid"]: e for e in events if e["name"] == "thread_name"}
pipes = {tid: e["args"]["name"] for tid, e in tracks.items()}
cores = {e["pid"]: e["args"]["name"] for e in events if e["name"] == "process_name"}
for pid, name in sorted(cores.items()):
    print(f"{name}:", *sorted(pipes[t] for t, e in tracks.items() if e["pid"] == pid))

slices = sorted(
    (e for e in events if e["ph"] == "X"), key=lambda e: (e["tid"], e["ts"])
)
for a, b in pairwise(slices):
    assert a["tid"] != b["tid"] or round(a["ts"] + a["dur"], 3) <= b["ts"]
work = [e for e in slices if "sync" not in e["name"]]
counts = Counter((pipes[e["tid"]], e["name"], e["args"]["source"]) for e in work)
for (pipe, name, source), count in sorted(counts.items()):
    print(f"{pipe}: {count} {name} at {Path(source).name}")

names = {(e["tid"], e["ts"]): e["name"] for e in slices}
starts = {e["id"]: e for e in events if e["ph"] == "s"}
ends = [e for e in events if e["ph"] == "f"]
for end in ends:
    start = starts.pop(end["id"])
    assert start["ts"] <= end["ts"]
    assert names[start["tid"], start["ts"]] == "asc_sync_notify"
    assert names[end["tid"], end["ts"]] == "asc_sync_wait"
assert not starts
print(len(ends), "arrows, each from a set to a later wait")

print(
    "copies and vector operations overlap in time:",
    any(
        a["pid"] == b["pid"] and a["ts"] <= b["ts"] < a["ts"] + a["dur"]
        for a in work
        for b in work
        if {pipes[a["tid"]], pipes[b["tid"]]} == {"MTE2", "V"}
    ),
)
