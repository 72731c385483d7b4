"""A test that fails, for docs/debugging.md: pytest test_softmax.py"""

from pathlib import Path

import asc_clang
import numpy as np
import pytest


@pytest.mark.parametrize("peak", [9, 90])
def test_matches_numpy(peak: int) -> None:
    kernel = asc_clang.load(Path(__file__).with_name("softmax.asc"), arch="dav-2201")
    x = np.tile(np.arange(64, dtype=np.float32) / 8, (16, 1))
    x[11, 5] = peak
    y = np.empty_like(x)

    kernel.launch(x, y, 4, blocks=4)

    powers = np.exp(x.astype(np.float64))
    np.testing.assert_allclose(y, powers / powers.sum(1, keepdims=True), atol=1e-6)
