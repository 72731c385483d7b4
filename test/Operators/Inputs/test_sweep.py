import subprocess
import sys
from xml.etree import ElementTree

import asc_clang
import pytest
from conftest import edit

KERNEL, HOST = "scale_op/op_kernel/scale_op.cpp", "scale_op/op_host/scale_op.cpp"
LIKE = "x=512:float16,factor=0.5"
# The budget must not be what ends a test.
OPTIONS = {"arch": "dav-2201", "budget": 3000}

TAIL = (KERNEL, "Std::min(TILE, end - at)", "Std::min(TILE, (end - at + 63) / 64 * 64)")
LOST_BLOCK = (
    HOST,
    "(length + perBlock - 1) / perBlock",
    "std::max(length / perBlock, 1L)",
)
FULL_UB = (
    KERNEL,
    "InitBuffer(inputs, 2, TILE *",
    "InitBuffer(inputs, 2, plan.perBlock *",
)
CRASH = (
    HOST,
    "plan.set_length(length);",
    "plan.set_length(length + 0 * (9 / (length - 1)));",
)


def faults_of(repository, like=LIKE, **options):
    with pytest.raises(asc_clang.SweepError) as raised:
        asc_clang.sweep(repository / "scale_op", like, **OPTIONS | options)
    return str(raised.value)


def test_a_correct_operator_passes(repository):
    summary = asc_clang.sweep(
        repository / "scale_op",
        "x=4x64:float32,y=4x64,factor=3",
        reference=lambda x, factor: x * factor,
        cases=12,
        **OPTIONS,
    )
    assert (summary.launches, summary.keys) == (12, {1})
    assert str(summary).endswith("keys that were not reached: 2")


@pytest.mark.parametrize(
    ("planted", "smallest", "message"),
    [
        (TAIL, "1", "out-of-bounds"),
        (LOST_BLOCK, "257", "1 of the 257 elements of 'y' are never written"),
        (FULL_UB, "", "capacity"),
        (CRASH, "1", "the tiling function of ScaleOp crashed"),
    ],
)
def test_planted_faults_are_found_and_shrunk(repository, planted, smallest, message):
    file, old, new = planted
    edit(repository / file, old, new)
    text = faults_of(repository)
    assert f"fails for x={smallest}" + ":" * bool(smallest) in text
    assert message in text
    line = text.split("To repeat it:\n")[1].splitlines()[0].strip()
    again = subprocess.run([sys.executable, "-c", line], capture_output=True, text=True)
    assert message in again.stderr


def test_values_are_compared_and_a_seed_repeats(repository):
    def reference(x, factor):
        return x * factor + (x.shape[-1] > 40)

    options = {"reference": reference, "cases": 6, "seed": 5, "fixed": [3]}
    text = faults_of(repository, "x=3x64:float16,factor=2", **options)
    assert "fails for x=3x41:float16" in text
    assert "123 of the 123 elements of 'y' are wrong" in text
    assert text == faults_of(repository, "x=3x64:float16,factor=2", **options)


def test_exit_statuses(repository):
    def sweep(like):
        command = [
            "asc-op",
            "sweep",
            "scale_op",
            "--arch=dav-2201",
            "--cases=1",
            "--like",
            like,
        ]
        return subprocess.run(command, cwd=repository, capture_output=True, text=True)

    edit(repository / KERNEL, *TAIL[1:])
    assert sweep(LIKE).returncode == 0
    assert sweep("x=7:float16,factor=1").returncode == 1
    for like, message in [
        ("x=7", "'factor'"),
        ("z=7", "'z'"),
        ("x=7y", "a shape"),
        ("x=7:int8", "no such types"),
    ]:
        done = sweep(like)
        assert done.returncode == 2
        assert message in done.stderr


def test_listed_sweeps_run_on_two_workers(repository):
    edit(repository / KERNEL, *TAIL[1:])
    (repository / "asc-op.ini").write_text(
        "[asc-op]\nversion = 1\n"
        "[sweep scale_op: ragged]\nlike = x=7:float16,factor=1\ncases = 1\n"
        "[sweep blend]\nlike = xs=4x8+4x8,rows=(4),weights=[1,2]\nfixed = 4\n"
        "cases = 1\narch = dav-3510\n"
    )
    options = ["-p", "asc_clang.pytest_plugin", "-n", "2", "-v", "--junitxml=out.xml"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=repository,
        capture_output=True,
        text=True,
    )
    assert "[gw0]" in done.stdout
    assert "[gw1]" in done.stdout
    cases = ElementTree.parse(repository / "out.xml").iter("testcase")
    failures = {case.get("name"): case.findtext("failure", "") for case in cases}
    assert failures.keys() == {"blend", "scale_op: ragged"}
    assert failures["blend"] == ""
    assert "out-of-bounds" in failures["scale_op: ragged"]
