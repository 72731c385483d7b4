import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
EXAMPLE = HERE.parents[2] / "docs/examples/scale_op"


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


@pytest.fixture
def repository(tmp_path):
    """Its name has characters that a shell and CMake treat specially."""
    root = tmp_path / "a $(repository) é"
    shutil.copytree(HERE / "repository", root)
    shutil.copytree(EXAMPLE, root / "scale_op")
    return root
