"""Compares the kernel of axpy.asc with NumPy on awkward lengths: pytest test_axpy.py"""

from pathlib import Path

import asc_clang
import numpy as np
import pytest

# Around each multiple of a 32-byte block, a repeat and a tile.
LENGTHS = [
    edge + tail for edge in (8, 64, 256, 512, 2048) for tail in (-7, -1, 0, 1, 5)
]


@pytest.fixture(scope="module")
def axpy() -> asc_clang.Kernel:
    return asc_clang.load(Path(__file__).with_name("axpy.asc"), arch="dav-2201")


@pytest.mark.parametrize("blocks", [1, 2, 3, 8])
@pytest.mark.parametrize("length", LENGTHS)
def test_matches_numpy(axpy: asc_clang.Kernel, length: int, blocks: int) -> None:
    x, y = np.random.default_rng(length).random((2, length), dtype=np.float32)
    z = np.full(length, np.nan, np.float32)
    tiling = {"length": length, "perBlock": -(-length // blocks), "a": 2.5}

    axpy.launch(x, y, z, tiling, blocks=blocks)

    np.testing.assert_array_equal(z, np.float32(2.5) * x + y)


def test_short_output_is_reported(axpy: asc_clang.Kernel) -> None:
    x, z = np.ones(100, np.float32), np.zeros(90, np.float32)
    with pytest.raises(asc_clang.SanitizerError, match="is 'z'") as caught:
        axpy.launch(x, x, z, {"length": 100, "perBlock": 100, "a": 1}, blocks=1)
    assert caught.value.report.kind == "out-of-bounds"
