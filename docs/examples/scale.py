"""Calls the kernel of scale.asc on a NumPy array: python3 scale.py ./libscale.so"""

import ctypes
import sys

import numpy as np


def main(library_path: str) -> None:
    library = ctypes.CDLL(library_path)
    floats = np.ctypeslib.ndpointer(np.float32, flags="C_CONTIGUOUS")
    library.scale.argtypes = [floats, ctypes.c_uint32, ctypes.c_float]

    original = np.random.default_rng(0).random(1000, dtype=np.float32)
    scaled = original.copy()
    if error := library.scale(scaled, scaled.size, 2.5):
        sys.exit(f"the launch failed with error {error}")

    np.testing.assert_array_equal(scaled, original * np.float32(2.5))
    print(f"{scaled.size} values match NumPy's")


if __name__ == "__main__":
    main(sys.argv[1])
