import json
from pathlib import Path

import asc_clang
import pytest

HERE = Path(__file__).parent


def line_of(file, mark):
    """The line that ends in the comment `// mark`."""
    lines = (HERE / file).read_text().splitlines()
    (number,) = (n for n, text in enumerate(lines, 1) if text.endswith(f"// {mark}"))
    return number


def advice_of(launch, kind):
    return [each for each in launch["advice"] if each["kind"] == kind]


def lines_of(launch, kind):
    return sorted(each["line"] for each in advice_of(launch, kind))


@pytest.fixture
def profile(tmp_path):
    """Launches a kernel, and returns its entry in profile.json."""

    def run(file, name, *arguments, soc="Ascend910B1", blocks=1, flags=(), **options):
        simt = "threads" in options
        kernel = asc_clang.load(HERE / file, name, soc=soc, simt=simt, flags=flags)
        folder = tmp_path / "a:b"
        kernel.launch(*arguments, blocks=blocks, profile=folder, **options)
        (launch,) = json.loads((folder / "profile.json").read_text())["launches"]
        return launch

    return run
