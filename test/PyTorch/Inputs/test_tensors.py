"""PyTorch's CPU tensors as the arguments of kernels and operators."""

from pathlib import Path

import asc_clang
import numpy as np
import pytest
import torch

EXAMPLES = Path(__file__).parents[3] / "docs/examples"

KERNELS = """
#include "kernel_operator.h"
extern "C" __global__ __vector__ void swap(__gm__ bfloat16_t *x, GM_ADDR bytes) {
  bfloat16_t first = x[0];
  x[0] = x[1];
  x[1] = first;
  bytes[0] ^= 0x80;
}
"""


@pytest.fixture(scope="module")
def swap(tmp_path_factory):
    source = tmp_path_factory.mktemp("kernel") / "swap.asc"
    source.write_text(KERNELS)
    return asc_clang.load(source, arch="dav-3510")


def test_a_launch_changes_tensors_in_place(swap):
    x = torch.tensor([1.5, -3], dtype=torch.bfloat16, requires_grad=True)
    small = torch.tensor([2.0]).to(torch.float8_e4m3fn)
    swap.launch(x, small, blocks=1)
    assert x.tolist() == [-3, 1.5]
    assert small.float().item() == -2


@pytest.mark.parametrize(
    ("x", "message"),
    [
        (torch.ones(2).half(), "points to bfloat16, but got a tensor of float16"),
        (torch.ones(2).view(torch.float8_e5m2), "got a tensor of float8_e5m2"),
        (torch.ones(4).bfloat16()[::2], "is not contiguous"),
        (torch.ones(2, device="meta").bfloat16(), "is on the device meta"),
    ],
)
def test_a_wrong_tensor_is_named(swap, x, message):
    with pytest.raises((TypeError, ValueError), match=f"'x'.*{message}"):
        swap.launch(x, bytearray(1), blocks=1)


def test_an_operator_returns_what_it_is_given():
    scale = asc_clang.load_operator(EXAMPLES / "scale_op")
    x = torch.arange(12.0).reshape(3, 4).half().t()
    assert torch.equal(scale(x, factor=2.0), x * 2)
    assert isinstance(scale(x.numpy(), factor=2.0), np.ndarray)
    out = torch.empty(4, 3).half()
    assert scale(x, factor=3.0, out=[out]) is out
    assert torch.equal(out, x * 3)
    with pytest.raises(TypeError, match="no types x=bfloat16"):
        scale(x.bfloat16(), factor=2.0)


@pytest.mark.parametrize("name", ["bfloat16", "float8_e4m3fn", "float8_e5m2", "int16"])
def test_types_that_numpy_lacks_come_back(name):
    from asc_clang.torch_tensors import bits_of, tensor_from

    x = torch.tensor([1.0, -2.0]).to(getattr(torch, name))
    back = tensor_from(bits_of("x", x), name)
    assert back.dtype == x.dtype and back.float().tolist() == [1, -2]
