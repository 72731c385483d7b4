# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Compiles the device for the PyTorch in use, or finds it in the cache."""

import ctypes
import importlib.machinery
import importlib.util
import os
import sys
import sysconfig
import tempfile
from pathlib import Path
from types import ModuleType

import torch
from asc_clang.compiler import find_compiler, resources
from asc_clang.operators.work import cache_directory, digest, run

_OWN = Path(__file__).resolve().parent


def _compile(library: Path) -> None:
    sys.stderr.write(
        f"asc-clang: building torch_npu for PyTorch {torch.__version__}, only once\n"
    )
    home = Path(torch.__file__).parent
    # conda keeps PyTorch's headers with the environment's.
    folders = [_OWN / "include", home / "include", sysconfig.get_path("include")]
    flags = [f"-isystem{folder}" for folder in folders]
    flags.append(f"-idirafter{Path(sys.base_prefix, 'include')}")
    flags.append(f"-D_GLIBCXX_USE_CXX11_ABI={int(torch.compiled_with_cxx11_abi())}")
    flags += ["-std=c++20", "-O2", "-w", "-shared", "-fPIC", "-fvisibility=hidden"]
    libraries = [f"-L{home / 'lib'}", "-lc10", "-ltorch_cpu"]
    with tempfile.TemporaryDirectory(dir=library.parent) as scratch:
        # As one file, so that PyTorch's headers are read once.
        whole, output = Path(scratch, "device.cpp"), Path(scratch, "device.so")
        sources = sorted((_OWN / "backend").glob("*.cpp"))
        whole.write_text("".join(f'#include "{each.name}"\n' for each in sources))
        flags.append(f"-I{_OWN / 'backend'}")
        done = run([find_compiler(), *flags, whole, *libraries, "-o", output])
        if done.returncode != 0:
            raise ImportError(
                f"torch_npu does not build for PyTorch {torch.__version__}:\n"
                + done.stderr
            )
        os.replace(output, library)


def _load() -> ModuleType:
    ours = [*(_OWN / "backend").iterdir(), *(_OWN / "include/torch_npu").rglob("*.h")]
    # The second has the version of the runtime that it is linked with.
    for header in ("emu/host/Framework.h", "Basic/ABI.h"):
        ours.append(resources(find_compiler()) / "include/asc" / header)
    key = [torch.__version__, torch.version.git_version, torch.__file__, sys.version]
    key += [str(_OWN), *(path.read_text() for path in sorted(ours))]
    # The compiler prunes the files that have this prefix.
    library = cache_directory() / f"llvmcache-torch-{digest(key)}"
    if not library.is_file():
        _compile(library)
    loader = importlib.machinery.ExtensionFileLoader("_device", str(library))
    spec = importlib.machinery.ModuleSpec("_device", loader, origin=str(library))
    module = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


# The real libtorch_npu.so brings these with it, so bindings need not link them.
for _name in ("c10", "torch_cpu", "torch_python"):
    ctypes.CDLL(f"{torch.__path__[0]}/lib/lib{_name}.so", ctypes.RTLD_GLOBAL)

device = _load()
"""What backend/Module.cpp defines."""
