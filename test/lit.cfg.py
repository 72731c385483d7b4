"""Configures lit. docs/contributing.md lists the substitutions."""

import os
import shlex
import sys
from pathlib import Path

import lit.formats

source = Path(config.asc_source_dir)
binary = Path(config.asc_binary_dir)

config.name = "asc-clang"
config.test_format = lit.formats.ShTest()
config.suffixes = [".asc", ".td", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = source / "test"
config.test_exec_root = binary / "test"
config.environment["PATH"] = os.pathsep.join(
    [str(binary / "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)


def quoted(path):
    return shlex.quote(str(path))


compile_test = f"asc-clang -Wall -Werror -I {quoted(source / 'test/Inputs')}"
config.substitutions += [
    ("%asc_2201", f"{compile_test} --npu-arch=dav-2201"),
    ("%asc_3510", f"{compile_test} --npu-arch=dav-3510"),
    ("%asc_simt", f"{compile_test} --npu-arch=dav-3510 --enable-simt"),
    ("%verify", "-Wno-error -Wno-unused -ferror-limit=0 -fsyntax-only -Xclang -verify"),
    ("%build_dir", quoted(binary)),
    ("%root", quoted(source)),
    ("%cmake", quoted(config.cmake)),
    ("%python", quoted(sys.executable)),
]
