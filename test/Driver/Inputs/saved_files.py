"""Compiles one program saved in several ways, directly and through its lowering."""

import subprocess
from pathlib import Path

HEADER = """#pragma once
// 在每个核上打印行号
#define LAUNCH(k) \\
  k<<<1, 0>>>()
__global__ void kernel() { printf("%s:%d\\n", __FILE__, __LINE__); } /* 结束 */
"""
MAIN = """#include "kernel.h"
int main() { // 主函数
  LAUNCH(
      kernel);
  __builtin_printf("%s:%d\\n", __FILE__, __LINE__);
}
"""
AWKWARD = """a b/it's "算子" $(touch x); `touch y` \\n"""

VARIANTS = [
    ("plain", "plain", str.encode),
    ("CRLF", "crlf", lambda text: text.replace("\n", "\r\n").encode()),
    ("byte-order mark", "bom", lambda text: text.encode("utf-8-sig")),
    ("GBK", "gbk", lambda text: text.encode("gbk")),
    ("no final newline", "cut", lambda text: text.rstrip().encode()),
    ("awkward path", AWKWARD, str.encode),
]


def run(*command):
    done = subprocess.run(command, capture_output=True, check=False)
    assert done.returncode == 0 and not done.stderr, done
    return done.stdout.decode()


for name, folder, encode in VARIANTS:
    Path(folder).mkdir(parents=True)
    Path(folder, "kernel.h").write_bytes(encode(HEADER))
    Path(folder, "main.asc").write_bytes(encode(MAIN))
    compiler = ["asc-clang", "--npu-arch=dav-2201", "-Wall"]
    run(*compiler, f"{folder}/main.asc", "-o", f"{folder}/direct")
    run(*compiler, f"{folder}/main.asc", "--emit-source", "-o", f"{folder}/low.cpp")
    run(*compiler, f"{folder}/low.cpp", "-o", f"{folder}/lowered")

    expected = f"{folder}/kernel.h:5\n{folder}/main.asc:5\n"
    outputs = {run(f"{folder}/direct"), run(f"{folder}/lowered")}
    print(f"{name}:", "same" if outputs == {expected} else outputs)

assert not Path("x").exists() and not Path("y").exists()

# In GBK the last byte of this character is that of a backslash.
Path("spliced.asc").write_bytes("int a; // 乗\nint b;\n".encode("gbk"))
check = [*compiler, "-w", "-fsyntax-only", "-fno-caret-diagnostics", "spliced.asc"]
print(subprocess.run(check, stderr=subprocess.PIPE, check=False).stderr.decode())
