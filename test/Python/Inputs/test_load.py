"""Compiling, and the cache."""

import os
import subprocess
from pathlib import Path

import asc_clang
import numpy as np
import pytest

KERNEL = """\
#include "value.h"
__global__ void fill(int *out) {
  out[blockIdx.y * blockDim.x + threadIdx.x] = Value + OFFSET;
}
int main() {}"""


def test_cache(tmp_path, monkeypatch):
    folder = tmp_path / "my $files; 算子 #1"
    (folder / "include").mkdir(parents=True)
    source, header = folder / "-fill.cpp", folder / "include/value.h"
    source.write_text(KERNEL, encoding="utf-8-sig", newline="\r\n")
    header.write_text("constexpr int Value = 1;")

    compiles = []
    run = subprocess.run

    def counting(command, **options):
        compiles.extend(word for word in command if word == "-shared")
        return run(command, **options)

    def result(offset=10):
        out = np.zeros(6, np.int32)
        kernel = asc_clang.load(
            source,
            arch="dav-3510",
            simt=True,
            defines={"OFFSET": offset},
            include_dirs=[header.parent],
        )
        with pytest.raises(TypeError, match="needs 'threads'"):
            kernel.launch(out, blocks=1)
        kernel.launch(out, blocks=(1, 2), threads=3)
        return set(out), len(compiles)

    monkeypatch.setattr(subprocess, "run", counting)
    cache = Path(os.environ["ASC_CACHE_DIR"])
    others = set(cache.glob("llvmcache-python-*"))
    assert result() == ({11}, 1)
    assert result() == ({11}, 1)
    assert result(offset=20) == ({21}, 2)
    header.write_text("constexpr int Value = 2;")
    assert result() == ({12}, 3)
    for entry in set(cache.glob("llvmcache-python-*")) - others:
        entry.write_bytes(entry.read_bytes()[:-1])
    assert result() == ({12}, 4)


def test_diagnostics(tmp_path):
    source = tmp_path / "kernel.asc"
    source.write_text("#warning mind this\n__global__ __vector__ void k() {}\n")
    for _ in range(2):
        with pytest.warns(asc_clang.CompileWarning, match="kernel.asc:1:2: warning"):
            asc_clang.load(source, arch="dav-2201").launch(blocks=1)
    with pytest.raises(asc_clang.CompileError, match="error: mind this"):
        asc_clang.load(source, arch="dav-2201", flags=["-Werror"])
    with pytest.raises(asc_clang.CompileError, match="missing.asc"):
        asc_clang.load(tmp_path / "missing.asc", arch="dav-2201")


def test_a_macro_keeps_its_value(tmp_path):
    source = tmp_path / "values.asc"
    source.write_text(
        "__global__ void fill(__gm__ float *out) { *out = SCALE * FLAG * COUNT; }"
    )
    defines = {"SCALE": 0.25, "FLAG": True, "COUNT": np.int64(3)}
    out = np.zeros(1, np.float32)
    asc_clang.load(source, arch="dav-2201", defines=defines).launch(out, blocks=1)
    assert out[0] == 0.75
    for value in (None, np.float16, float("inf"), "1\n+ 1"):
        with pytest.raises((TypeError, ValueError), match="'SCALE' must be"):
            asc_clang.load(source, arch="dav-2201", defines={"SCALE": value})


def test_structs_may_share_a_name(tmp_path):
    source = tmp_path / "namesakes.asc"
    source.write_text(
        "".join(
            f"__global__ void as_{type}(__gm__ float *out, GM_ADDR plan) {{"
            f"  struct Plan {{ {type} value; }};"
            f"  *out = ((__gm__ Plan *)plan)->value; }}"
            for type in ("int", "float")
        )
    )
    out = np.zeros(1, np.float32)
    kernel = asc_clang.load(source, "as_float", arch="dav-2201")
    kernel.launch(out, {"value": 3}, blocks=1)
    assert out[0] == 3


def test_a_file_among_the_flags_is_watched(tmp_path):
    source, data = tmp_path / "linked.asc", tmp_path / "data.cpp"
    source.write_text(
        "extern const int value; __global__ void fill(GM_ADDR out) { *out = value; }"
    )
    out = bytearray(1)
    for value in (1, 22):
        data.write_text(f"extern const int value = {value};")
        asc_clang.load(source, arch="dav-2201", flags=[str(data)]).launch(out, blocks=1)
        assert out[0] == value
