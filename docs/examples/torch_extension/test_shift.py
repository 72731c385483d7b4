"""Tests shift.asc as its authors would on the chip. Run it where libshift.so is."""

import pytest
import torch
import torch_npu  # noqa: F401

torch.ops.load_library("./libshift.so")


@pytest.mark.parametrize("shape", [(1024,), (8, 512)])
def test_whole_tiles(shape: tuple[int, ...]) -> None:
    x = torch.randn(shape)
    y = torch.ops.example.shift(x.to("npu"), 2.5)
    torch.testing.assert_close(y.cpu(), x + 2.5)


@pytest.mark.xfail(reason="the kernel runs past a tensor that ends within a tile")
def test_part_of_a_tile() -> None:
    x = torch.randn(1000, device="npu")
    y = torch.ops.example.shift(x, 2.5)
    torch.testing.assert_close(y.cpu(), x.cpu() + 2.5)
