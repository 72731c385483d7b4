"""Arguments, and what becomes of a kernel's failure."""

import collections
import pickle
import socket
import subprocess
from pathlib import Path

import asc_clang
import numpy as np
import pytest

SOURCE = Path(__file__).with_name("kernels.asc")


def load(name):
    return asc_clang.load(SOURCE, name, arch="dav-2201")


def mixed(**changes):
    return {
        "small": 200,
        "inner": [{"values": (1, 2, -3), "wide": 0}, {"values": [4], "wide": 1e10}],
        "low": 5,
        "middle": -1000,
        "flag": True,
        "mode": 1,
        "fraction": 0.75,
        "extra": np.array([8, 9], np.int64),
    } | changes


@pytest.mark.parametrize("name", ["byValue", "ops::byPointer"])
def test_struct_layout(name):
    out = np.zeros(10, np.int64)
    load(name).launch(mixed(), out, blocks=1)
    wide = np.float64(1e10).view(np.int64)
    assert list(out) == [200, -3, 4, wide, 5, -1000, 1, 1, 3, 9]

    load(name).launch(collections.defaultdict(int, low=7, extra=None), out, blocks=1)
    assert list(out) == [0, 0, 0, 0, 7, 0, 0, 0, 0, -1]


def test_keys_and_structs():
    keyed, out = load("keyed"), np.zeros(1, np.uint32)
    keyed.launch(out, {"rows": 3}, blocks=1, tiling_key=1)
    assert out[0] == 3
    keyed.launch(out, {"unused": 0, "columns": 4}, blocks=1, tiling_key=2)
    assert out[0] == 104
    assert keyed.pack("Rows", {"rows": 258}) == b"\2\1\0\0"
    keyed.launch(out, b"\2\1\0\0", blocks=1, tiling_key=1)
    assert out[0] == 258
    with pytest.raises(TypeError, match="as 'Rows', 'Columns', and the fields 'row'"):
        keyed.launch(out, {"row": 3}, blocks=1)
    with pytest.raises(ValueError, match="no struct 'Row'; did you mean 'Rows'"):
        keyed.pack("Row", {})


def test_scalars():
    out = np.zeros((2, 3), np.float32)
    # 259 is halfway between two bfloat16s, of which 260 is the even one.
    arguments = -128, 2**64 - 1, 0.5, 259, np.float64(-2.25), np.True_
    load("scalars").launch(out, *arguments, blocks=1)
    assert out.tolist() == [[-128, 15, 0.5], [260, -2.25, 1]]


def test_arrays_that_overlap():
    data = np.arange(6, dtype=np.int32)
    load("smear").launch(data[2:5], data[1:4], 3, blocks=1)
    assert list(data) == [0, 1, 1, 1, 1, 5]
    load("smear").launch(data[:0], data[:0], 0, blocks=1)


def test_read_only_array():
    fixed, data = np.frombuffer(bytes(8), np.int32), np.ones(2, np.int32)
    with pytest.raises(asc_clang.LaunchError, match="wrote to 'to', a read-only"):
        load("smear").launch(fixed, data, 2, blocks=1)
    load("smear").launch(data, fixed, 2, blocks=1)
    assert list(data) == [0, 0]


def test_template():
    out = np.zeros(4, np.float16)
    load("count<half, 3>").launch(out, blocks=4)
    assert list(out) == [0, 3, 6, 9]


INTS = np.zeros(4, np.int32)
FLOATS = np.zeros(6, np.float32)
LONGS = np.zeros(10, np.int64)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        (
            "smear",
            (INTS, INTS),
            r"smear\(to, from, count\) takes 3 arguments, but got 2",
        ),
        (
            "smear",
            (INTS, FLOATS, 1),
            "'from' points to int32, but got an array of float32",
        ),
        ("smear", ([1], INTS, 1), "'to' is a pointer, .* but got list"),
        ("smear", (INTS[::2], INTS, 1), "'to' is not contiguous"),
        ("smear", (INTS.astype(">i4"), INTS, 1), "'to' is an array of >i4"),
        ("smear", ({"a": 1}, INTS, 1), "'to' is a dict, but the kernel does not read"),
        ("smear", (INTS, INTS, 1.0), "'count' is int32, but got float"),
        ("smear", (INTS, INTS, 2**31), "'count' must be -2147483648 to 2147483647"),
        ("scalars", (FLOATS, 0, -1, 0, 0, 0, 0), "'b' must be 0 to"),
        ("scalars", (FLOATS, 0, 0, 1e5, 0, 0, 0), "'c' is float16, too small"),
        ("scalars", (FLOATS, 0, 0, 0, 0, "1", 0), "'e' is float32, but got str"),
        ("byValue", (mixed(smal=1), LONGS), "no field 'smal'; did you mean 'small'"),
        ("byValue", ({"low": 1}, LONGS), "'m' lacks 'small', 'inner', 'middle'"),
        ("byValue", (mixed(low=8), LONGS), "'m.low' must be 0 to 7, but is 8"),
        ("byValue", (mixed(inner=[0, 0, 0]), LONGS), "'m.inner' has 2 elements"),
        ("byValue", (mixed(inner=[1]), LONGS), r"'m.inner\[0\]' is Inner, .* a dict"),
        ("byValue", (b"", LONGS), "'m' has 56 bytes, but got 0"),
    ],
)
def test_refused(name, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        load(name).launch(*arguments, blocks=1)


def test_kernel_names():
    with pytest.raises(ValueError, match="several kernels; name one of byValue, "):
        load(None)
    with pytest.raises(ValueError, match="no kernel 'smeer'; did you mean 'smear'"):
        load("smeer")
    with pytest.raises(ValueError, match="is not the name of a kernel"):
        load("count<half, 1>; int x")


def test_report():
    line = SOURCE.read_text().splitlines().index("    data[4] = 1; // overrun") + 1
    with pytest.raises(asc_clang.SanitizerError) as caught:
        load("faulty").launch(INTS, 1, blocks=1)
    report = pickle.loads(pickle.dumps(caught.value)).report
    assert (report.kind, report.kernel) == ("out-of-bounds", "faulty")
    assert report.places == ((str(SOURCE), line),)
    assert "GM allocation 1 is 'data'" in str(caught.value)


@pytest.mark.parametrize(
    ("fault", "options", "message"),
    [
        (2, {}, "AscSanitizer: deadlock"),
        (3, {}, r"data\[1\] == 1"),
        (4, {}, "'faulty' crashed: Illegal instruction"),
        (5, {"timeout": 0.2}, "did not end within 0.2 s"),
        (0, {"blocks": 0}, "asks for 0 blocks"),
        (0, {"dynamic_ub": 1 << 20}, "AscSanitizer: capacity"),
    ],
)
def test_failure_leaves_all_usable(fault, options, message, capsys):
    faulty, data = load("faulty"), np.zeros(4, np.int32)
    with pytest.raises(asc_clang.LaunchError, match=message):
        faulty.launch(data, fault, **{"blocks": 1} | options)
    assert data[0] == 0

    faulty.launch(data, 0, blocks=1)
    assert data[0] == 7
    assert capsys.readouterr().out.endswith("fault 0\n")


def test_results_of_large_arrays():
    source = np.arange(3 << 20, dtype=np.int32)
    data = source.copy()
    load("smear").launch(data[-3:], data, 3, blocks=1)
    assert list(data[-3:]) == [0, 1, 2] and np.array_equal(data[:-3], source[:-3])
    load("smear").launch(data, source[7:], 2, blocks=1)
    assert list(data[:2]) == [7, 8] and np.array_equal(data[2:-3], source[2:-3])


def test_kill_while_results_arrive(monkeypatch):
    faulty, data = load("faulty"), np.zeros(1 << 22, np.int32)
    processes = []
    start, receive = subprocess.Popen, socket.socket.recv_into

    def start_and_note(*arguments, **options):
        processes.append(start(*arguments, **options))
        return processes[-1]

    def receive_and_kill(channel, into):
        count = receive(channel, into)
        processes[-1].kill()
        return count

    monkeypatch.setattr(subprocess, "Popen", start_and_note)
    monkeypatch.setattr(socket.socket, "recv_into", receive_and_kill)
    with pytest.raises(asc_clang.LaunchError, match="'faulty' crashed: Killed"):
        faulty.launch(data, 0, blocks=1)
    assert not data.any()


@pytest.mark.parametrize(
    ("ending", "message"), [("crash", "crashed: Aborted"), ("exit", "ended with 3")]
)
def test_failure_after_results(ending, message, monkeypatch):
    faulty, data = load("faulty"), np.zeros(4, np.int32)
    monkeypatch.setenv("ENDING", ending)
    with pytest.raises(asc_clang.LaunchError, match=message):
        faulty.launch(data, 0, blocks=1)
    assert not data.any()


def test_reports_that_do_not_halt(monkeypatch, tmp_path):
    log = tmp_path / "reports.json"
    monkeypatch.setenv("ASC_OPTIONS", f"halt_on_error=0:json={log}")
    to, source = np.zeros(2, np.int32), np.ones(2, np.int32)
    with pytest.raises(asc_clang.SanitizerError) as caught:
        load("smear").launch(to, source, 2, blocks=2)
    assert [report.kind for report in caught.value.reports] == ["core-race"]
    assert str(caught.value).count("ERROR: AscSanitizer") == 1
    assert str(caught.value).endswith("GM allocation 1 is 'to'")
    assert not to.any() and not log.exists()


def test_warning(tmp_path):
    source = tmp_path / "leave.asc"
    source.write_text(
        '#include "kernel_operator.h"\n'
        "__global__ __vector__ void leave(__gm__ int *out) {\n"
        "  AscendC::SetAtomicAdd<float>();\n"
        "  *out = 3;\n"
        "}\n"
    )
    out = np.zeros(1, np.int32)
    with pytest.warns(asc_clang.SanitizerWarning, match="atomic mode is still on"):
        asc_clang.load(source, arch="dav-2201").launch(out, blocks=1)
    assert out[0] == 3


def test_product(tmp_path):
    source = tmp_path / "meet.asc"
    source.write_text(
        '#include "kernel_operator.h"\n'
        "__global__ __vector__ void meet() { AscendC::SyncAll(); }\n"
    )
    meet = asc_clang.load(source, soc="Ascend910B3")
    meet.launch(blocks=40)
    with pytest.raises(asc_clang.SanitizerError, match="holds only 40 at a time"):
        meet.launch(blocks=41)


def test_default_timeout_of_sockets_has_no_effect():
    data = np.zeros(1 << 22, np.int32)
    socket.setdefaulttimeout(1e-6)
    try:
        load("faulty").launch(data, 0, blocks=1)
    finally:
        socket.setdefaulttimeout(None)
    assert data[0] == 7
