# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""A base class for tests, with the comparisons of tensors that they use."""

import unittest
from typing import Any

import torch


def _pairs(first: Any, second: Any) -> list[tuple[torch.Tensor, torch.Tensor]]:
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return [p for a, b in zip(first, second, strict=True) for p in _pairs(a, b)]
    actual, expected = (torch.as_tensor(x).detach().cpu() for x in (first, second))
    return [(actual, expected)]


class TestCase(unittest.TestCase):
    precision = 1e-5

    def assertRtolEqual(
        self, x: Any, y: Any, prec: float = 1e-4, prec16: float = 1e-3, **_: object
    ) -> None:
        """With `prec16` for 16-bit floats, and `prec` for other numbers.

        It is the absolute and the relative tolerance. It is also the share of the
        elements that may exceed each.
        """
        for actual, expected in _pairs(x, y):
            self.assertEqual(actual.shape, expected.shape, "the shapes differ")
            self.assertEqual(actual.dtype, expected.dtype, "the types differ")
            if actual.dtype == torch.bool:
                self.assertEqual(actual, expected)
                continue
            is_short = actual.is_floating_point() and actual.element_size() <= 2
            limit = prec16 if is_short else prec
            wide = torch.complex128 if actual.is_complex() else torch.float64
            a, b = actual.to(wide), expected.to(wide)
            is_same = (a == b) | (a.isnan() & b.isnan())
            error = torch.where(is_same, 0.0, (a - b).abs())
            size = torch.maximum(a.abs(), b.abs())
            outliers = [
                int((~is_same & ~(each <= limit)).sum())
                for each in (error, error / size)
            ]
            if min(outliers) > limit * a.numel():
                self.fail(
                    f"{min(outliers)} of {a.numel()} elements differ by more than "
                    f"{limit}; the largest difference is {float(error.max())}"
                )

    def assertEqual(
        self, first: Any, second: Any, msg: Any = None, *, prec: float | None = None
    ) -> None:
        if not any(isinstance(each, torch.Tensor) for each in (first, second)):
            return super().assertEqual(first, second, msg)
        for actual, expected in _pairs(first, second):
            torch.testing.assert_close(
                actual,
                expected,
                rtol=0,
                atol=self.precision if prec is None else prec,
                equal_nan=True,
                check_dtype=False,
                msg=msg,
            )


def run_tests() -> None:
    unittest.main()
