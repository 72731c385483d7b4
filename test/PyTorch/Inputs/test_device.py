"""The device `npu`. The expected values are those of PyTorch on the CPU."""

import ctypes
import warnings

import asc_clang
import pytest
import torch
import torch.nn.functional as F
import torch_npu
from torch_npu.testing.testcase import TestCase as Comparisons

torch.ops.load_library("./libshift.so")
shift = torch.ops.example.shift
pytestmark = pytest.mark.filterwarnings("error::asc_clang.SanitizerWarning")


def assigned(x):
    x[1:, ::2] = x[0, 0]
    x.t()[1].mul_(2)
    x[x > 1] = 7
    return x


def filled(x):
    cache = torch.empty(4, 6, device=x.device)
    rows = torch.tensor([2, 0], device=x.device)
    cache[rows] = x[:2]
    cache[1, :3].zero_()
    return torch.cat([cache[rows].flatten(), cache[1, :3]])


@pytest.mark.parametrize(
    "work",
    [
        lambda x: x @ x.t() + 1,
        lambda x: x.to(torch.bfloat16).float().softmax(-1),
        lambda x: x.unfold(1, 3, 2).sum(-1).flip(0),
        lambda x: x.expand(2, 4, 6).permute(2, 0, 1).reshape(-1),
        lambda x: torch.stack(x.topk(2)).nonzero(),
        lambda x: torch.add(x, 1, out=x.new_empty(0)),
        lambda x: torch.view_as_complex(x.view(4, 3, 2)).conj() * 2,
        lambda x: F.conv1d(x[None], x.view(2, 4, 3)),
        lambda x: F.layer_norm(x, (6,)),
        lambda x: F.scaled_dot_product_attention(*[x[None, None]] * 3),
        lambda x: x.resize_(30)[:24],
        lambda x: torch.autograd.grad(x.requires_grad_().square().sum(), x)[0],
        lambda x: x[:0].clone(),
        assigned,
        filled,
    ],
)
def test_operators_give_what_they_do_on_the_cpu(work):
    x = torch.randn(4, 6, generator=torch.Generator().manual_seed(1))
    result = work(x.npu())
    assert result.device == torch.device("npu:0")
    torch.testing.assert_close(result.cpu(), work(x.clone()))


@pytest.mark.parametrize("wait", [torch.npu.synchronize, lambda: torch.ones(1).npu()])
def test_a_report_is_raised_once_at_the_next_synchronisation(wait):
    short = torch.ones(1000).npu()
    shift(short, 1)
    with pytest.raises(asc_clang.SanitizerError) as raised:
        wait()
    assert raised.value.report.kind == "out-of-bounds"
    assert "is a tensor of float32 with the shape [1000]" in str(raised.value)
    assert "is 'short'" in str(raised.value)
    assert shift(torch.ones(1024).npu(), 1).sum().item() == 2048


def test_an_empty_tensor_is_uninitialised():
    with pytest.raises(asc_clang.SanitizerError, match="uninitialized"):
        shift(torch.empty(1024, device="npu").clone(), 1).cpu()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert torch.empty(4, device="npu").cpu().isnan().all()
    assert "never written" in str(caught[0].message)


@pytest.mark.parametrize(
    "write",
    [
        lambda x, rows: x.index_put_((rows,), torch.tensor(-1).npu().to(x)),
        lambda x, rows: x.index_fill_(0, rows, -1),
        lambda x, rows: x.scatter_(0, rows[:, None].expand(-1, 1024), -1),
    ],
)
def test_a_partial_write_leaves_the_rest_uninitialised(write):
    # The value that is written has the bits of fresh memory.
    x = torch.empty(3, 1024, dtype=torch.int32, device="npu")
    write(x, torch.tensor([2, 0]).npu())
    assert (x[::2].cpu() == -1).all()
    assert (x[torch.tensor([0]).npu()].cpu() == -1).all()
    for unwritten in x[1], x[torch.tensor([1]).npu()]:
        with pytest.raises(asc_clang.SanitizerError, match="uninitialized"):
            shift(unwritten.view(torch.float32).flatten(), 1).cpu()


@pytest.mark.parametrize("order", ["nothing", "wait_stream", "event", "synchronize"])
def test_streams_run_side_by_side_until_they_are_ordered(order):
    x, side = torch.ones(1024).npu(), torch.npu.Stream()
    with torch.npu.stream(side):
        assert torch.npu.current_stream() == side
        y = shift(x, 1)
    if order == "wait_stream":
        torch.npu.current_stream().wait_stream(side)
    elif order == "event":
        torch.npu.current_stream().wait_event(side.record_event())
    elif order == "synchronize":
        side.synchronize()
    z = y * 2
    if order == "nothing":
        with pytest.raises(asc_clang.SanitizerError, match="(?s)core-race.*is 'y'"):
            torch.npu.synchronize()
    else:
        assert z.cpu().eq(4).all()


@pytest.mark.parametrize("records", [False, True])
def test_a_tensor_that_another_stream_uses_must_be_recorded(records):
    x, side = torch.ones(1024).npu(), torch.npu.Stream()
    with torch.npu.stream(side):
        shift(x, 1)
    if records:
        x.record_stream(side)
    del x
    torch.empty(1024, device="npu")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        torch.npu.synchronize()
    assert ["core-race" in str(each.message) for each in caught] == [True][records:]


def stored_bytes(address, size):
    runtime = ctypes.CDLL(f"{torch_npu.__path__[0]}/lib/libtorch_npu.so")
    runtime.aclrtMemcpy.argtypes = [ctypes.c_size_t] * 4 + [ctypes.c_int]
    result = torch.empty(size, dtype=torch.uint8)
    status = runtime.aclrtMemcpy(result.data_ptr(), size, address, size, 2)
    return result if status == 0 else None


def test_freed_bytes_last_until_another_tensor_could_have_them():
    x = torch.ones(4096, dtype=torch.uint8).npu()
    address = x.data_ptr()
    del x
    larger = torch.empty(8192, dtype=torch.uint8, device="npu")
    assert stored_bytes(address, 4096).eq(1).all()
    torch.empty_like(larger[:100])
    assert stored_bytes(address, 4096) is None


@pytest.mark.parametrize(("dtype", "width"), [(torch.int8, 32), (torch.float16, 16)])
def test_fractals(dtype, width):
    x = torch.randint(1, 100, (2, 20, 40)).to(dtype)
    tiled = torch_npu.npu_format_cast(x.npu(), 29)
    assert torch_npu.get_npu_format(tiled) == torch_npu.Format.FRACTAL_NZ
    assert torch.equal(tiled[1].t().cpu(), x[1].t())

    columns = -(-40 // width)
    expected = torch.zeros(2, columns, 32, width, dtype=dtype)
    for column in range(40):
        expected[:, column // width, :20, column % width] = x[:, :, column]
    stored = stored_bytes(tiled.data_ptr(), expected.nbytes)
    assert torch.equal(stored.view(dtype), expected.flatten())


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_a_product_is_summed_in_float_and_in_order(dtype):
    a, b = torch.randn(2, 9, 300).to(dtype), torch.randn(2, 40, 300).to(dtype).mT
    sums = torch.zeros(2, 9, 40)
    for k in range(300):
        sums += a[:, :, k, None].float() * b[:, None, k].float()
    assert torch.equal((a.npu() @ b.npu()).cpu(), sums.to(dtype))
    assert torch.equal((a[1].npu() @ b[1].npu()).cpu(), sums[1].to(dtype))


def test_what_is_lacking_is_named():
    with pytest.raises(AttributeError, match="built-in operator 'npu_rms_norm'"):
        _ = torch_npu.npu_rms_norm
    with pytest.raises(NotImplementedError, match="NC1HWC0"):
        torch_npu.npu_format_cast(torch.ones(1, 1, 1, 1).npu(), 3)
    with pytest.raises(RuntimeError, match="no device 1"):
        torch.ones(1, device="npu:1")
    with pytest.raises(ImportError, match="no graph engine"):
        __import__("torchair")


@pytest.mark.parametrize(
    "symbol", ["_ZN3c1019UndefinedTensorImpl10_singletonE", "THPVariableClass"]
)
def test_a_binding_finds_pytorch_without_linking_it(symbol):
    assert hasattr(ctypes.CDLL(None), symbol)


def test_memory_is_counted():
    torch.npu.reset_peak_memory_stats()
    before = torch.npu.memory_allocated()
    torch.empty(1000, device="npu")
    assert torch.npu.memory_allocated() == before
    assert torch.npu.max_memory_allocated() == before + 4000


def test_comparisons():
    x, compare = torch.ones(8), Comparisons()
    compare.assertRtolEqual(x.npu() + 1e-6, x.numpy())
    for wrong in (x + 1e-2, x * torch.nan, x[:1], x.half()):
        with pytest.raises(AssertionError):
            compare.assertRtolEqual(wrong.npu(), x)
