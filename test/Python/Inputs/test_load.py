"""Compiling, and the cache."""

import os
import subprocess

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

    cache = tmp_path / "cache"
    monkeypatch.setenv("ASC_CACHE_DIR", str(cache))

    def entries():
        """The cache's files. Each compile replaces one."""
        return {(entry, entry.stat().st_ino) for entry in cache.glob("llvmcache-*")}

    def result(offset=10):
        before = entries()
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
        return set(out), "cached" if entries() == before else "compiled"

    assert result() == ({11}, "compiled")
    assert result() == ({11}, "cached")
    assert result(offset=20) == ({21}, "compiled")
    written = header.stat()
    header.write_text("constexpr int Value = 2;")
    os.utime(header, ns=(written.st_atime_ns, written.st_mtime_ns))
    assert result() == ({12}, "compiled")
    for entry, _ in entries():
        entry.write_bytes(entry.read_bytes()[:-1])
    assert result() == ({12}, "compiled")


def test_a_repeated_load_starts_no_compiler(tmp_path, monkeypatch):
    first, second = tmp_path / "first", tmp_path / "second"
    for folder in (first, second):
        folder.mkdir()
    source = tmp_path / "fill.asc"
    source.write_text(
        '#include "value.h"\n__global__ void fill(__gm__ int *out) { *out = VALUE; }'
    )
    (second / "value.h").write_text("#define VALUE 1")
    # The files count as old enough for their stamps to be trusted.
    monkeypatch.setattr("asc_clang.recent.SETTLED_NS", -(10**12))
    builds = []
    build = asc_clang.recent.build
    monkeypatch.setattr(
        "asc_clang.recent.build", lambda *args: builds.append(args) or build(*args)
    )

    def result(**options):
        builds.clear()
        out = np.zeros(1, np.int32)
        kernel = asc_clang.load(
            source, arch="dav-2201", include_dirs=[first, second], **options
        )
        kernel.launch(out, blocks=1)
        return out[0], len(builds)

    assert result() == (1, 1)
    assert result() == (1, 0)
    (second / "value.h").write_text("#define VALUE 22")
    assert result() == (22, 1)
    (first / "value.h").write_text("#define VALUE 3")
    assert result() == (3, 1)
    for _ in range(2):
        assert result(defines={"WHEN": "__TIME__"}) == (3, 1)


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


def stored(source, **options):
    """The byte that the file's kernel stores."""
    out = bytearray(1)
    asc_clang.load(source, arch="dav-2201", **options).launch(out, blocks=1)
    return out[0]


def test_a_response_file_is_watched(tmp_path):
    source, inner, outer = tmp_path / "k.asc", tmp_path / "inner", tmp_path / "outer"
    source.write_text("__global__ void fill(GM_ADDR out) { *out = VALUE; }")
    outer.write_text(f"@{inner}")
    for value in (1, 2):
        inner.write_text(f"-DVALUE={value}")
        assert stored(source, flags=[f"@{outer}"]) == value


def test_a_new_header_is_noticed(tmp_path, monkeypatch):
    source, early, late = tmp_path / "k.asc", tmp_path / "early", tmp_path / "late"
    source.write_text(
        "#include <sub/value.h>\n"
        "__global__ void fill(GM_ADDR out) {\n"
        "  *out = VALUE;\n"
        "#if __has_include(<optional.h>)\n"
        "  *out += 10;\n"
        "#endif\n"
        "}"
    )
    for directory in (early, late):
        (directory / "sub").mkdir(parents=True)
    monkeypatch.setenv("CPATH", str(late))
    (late / "sub/value.h").write_text("#define VALUE 1")
    assert stored(source, include_dirs=[early]) == 1
    (early / "sub/value.h").write_text("#define VALUE 2")
    assert stored(source, include_dirs=[early]) == 2
    (late / "optional.h").touch()
    assert stored(source, include_dirs=[early]) == 12


def test_what_is_linked_is_watched(tmp_path):
    source, data = tmp_path / "linked.asc", tmp_path / "data.cpp"
    source.write_text(
        "extern const int value; __global__ void fill(GM_ADDR out) { *out = value; }"
    )
    data.write_text('#include "data.h"\nextern const int value = VALUE;')
    archive = ["asc-clang", "-fPIC", "-lib", data, "-o", tmp_path / "libdata.a"]
    for value in (1, 22):
        (tmp_path / "data.h").write_text(f"#define VALUE {value}")
        assert stored(source, flags=[str(data)]) == value
        subprocess.run(archive, check=True)
        assert stored(source, flags=[f"-L{tmp_path}", "-ldata"]) == value
