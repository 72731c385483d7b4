"""Cuts and splices the test suite's sources, and compiles what comes out.

Usage: splice.py TESTS OUTPUT SEED COUNT

Each compile must succeed, or fail with a diagnostic. The sources that do neither
stay in OUTPUT.
"""

import random
import re
import resource
import shlex
import subprocess
import sys
from pathlib import Path

KEYWORDS = """__global__ __aicore__ __host__ __simd_vf__ __simt_vf__ __simd_callee__
__simt_callee__ __vector__ __cube__ __mix__(1,2) __gm__ __ubuf__ __cbuf__ static extern
const constexpr volatile inline auto""".split()
NUMBERS = "0 -1 1 31 65536 2147483647 0xFFFFFFFFu (-1ULL) (1LL<<62) 0.5 nullptr".split()
TOKEN = re.compile(r"\w+|<<<|>>>|\S")
# Larger files only repeat themselves, and take longer.
MAX_BYTES = 7000
CPU_SECONDS = 60


def flags_of(chip):
    """A test that names no chip gets the one with the most APIs."""
    if chip == "simt":
        return ["--npu-arch=dav-3510", "--enable-simt"]
    return [f"--npu-arch=dav-{chip or 3510}"]


def read_sources(tests):
    """Each has its chip, its leading directives, and its other lines."""
    for path in sorted(tests.rglob("*.asc")):
        text = path.read_text(errors="replace")
        chip = re.search(r"%asc(?:_(\w+))?", text)
        text = re.sub(r"(?m)(^|\s)//.*", "", text)
        lines = [line for line in text.splitlines() if line.strip()]
        head = 0
        while head < len(lines) and lines[head].startswith("#include"):
            head += 1
        if chip and head < len(lines) and len(text) < MAX_BYTES:
            yield path, chip[1], lines[:head], lines[head:]


def mutate(lines, donor, rng):
    """Mostly keeps the syntax, so that the later stages are reached too."""
    at = rng.randrange(len(lines))
    statements = [line for line in donor if line.endswith(";")] or donor
    tokens = list(TOKEN.finditer(lines[at]))
    words = [t for t in tokens if t[0].isidentifier()]
    numbers = [t for t in tokens if t[0][0].isdigit()]
    keywords = [t for t in tokens if t[0] in KEYWORDS]

    def replace(choices, text):
        token = rng.choice(choices)
        lines[at] = f"{lines[at][: token.start()]} {text} {lines[at][token.end() :]}"

    how = rng.randrange(12)
    if how == 0:
        start = rng.randrange(len(donor))
        lines[at : at + rng.randrange(8)] = donor[start : start + rng.randrange(1, 12)]
    elif how == 1 and tokens:
        replace(tokens, "")
    elif how == 2 and tokens:
        lines[at:] = [lines[at][: rng.choice(tokens).end()]]
    elif how == 3 and words:
        replace(
            words,
            rng.choice(re.findall(r"\w+", " ".join(lines[at - 3 : at + 3])) or ["x"]),
        )
    elif keywords:
        replace(keywords, " ".join(rng.sample(KEYWORDS, rng.randrange(3))))
    elif how < 8 and numbers:
        replace(numbers, rng.choice(NUMBERS))
    elif lines[at].endswith(";"):
        line = lines[at]
        lines[at] = rng.choice(
            [";", line + line, f"for (;;) {line}", line + rng.choice(statements)]
        )


def limit_time():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def main(tests, output, seed, count):
    sources = list(read_sources(tests))
    output.mkdir(parents=True, exist_ok=True)
    totals = {"compiled": 0, "diagnosed": 0, "crashed": 0}
    for number in range(count):
        rng = random.Random(f"{seed} {number}")
        path, chip, head, lines = rng.choice(sources)
        donor = lines if rng.randrange(3) else rng.choice(sources)[3]
        lines = lines.copy()
        for _ in range(rng.choice([1, 2, 3, 20])):
            mutate(lines, donor, rng)

        file = output / f"{number}-{path.name}"
        file.write_text("\n".join(head + lines))
        command = [
            "asc-clang",
            *flags_of(chip),
            f"-I{tests / 'Inputs'}",
            f"-I{path.parent}",
        ]
        # With the checks' errors off, faulty code gets as far as the pass.
        command += [*rng.choice([[], ["-Wno-error=asc"]]), "-ferror-limit=0"]
        command += ["-O0", "-S", "-emit-llvm", "-o", "/dev/null", str(file)]
        done = subprocess.run(
            command, capture_output=True, errors="replace", preexec_fn=limit_time
        )
        if done.returncode == 0 or (done.returncode == 1 and is_diagnosed(done.stderr)):
            totals["diagnosed" if done.returncode else "compiled"] += 1
            file.unlink()
        else:
            totals["crashed"] += 1
            print(f"status {done.returncode}: {shlex.join(command)}", flush=True)
            print(done.stderr[max(done.stderr.find("Stack dump"), 0) :][:3000])
    print(", ".join(f"{total} {what}" for what, total in totals.items()))
    return totals["crashed"] != 0


def is_diagnosed(stderr):
    return re.search(r":\d+:\d+: (fatal )?error: ", stderr) and not re.search(
        "Stack dump|LLVM ERROR|error in backend", stderr
    )


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], int(sys.argv[4])))
