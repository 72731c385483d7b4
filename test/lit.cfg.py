"""Configures lit. docs/contributing.md lists the substitutions."""

import importlib.util
import os
import shlex
import shutil
import sys
from pathlib import Path

source = Path(config.asc_source_dir)
binary = Path(config.asc_binary_dir)

sys.path.append(str(source / "test/Inputs"))
sys.dont_write_bytecode = True
per_chip = importlib.import_module("per_chip")
chips = importlib.import_module("chips").read_chips(binary / "test")

config.name = "asc-clang"
config.test_format = per_chip.PerChipTest(chips)
config.suffixes = [".asc", ".td", ".test"]
config.excludes = ["Inputs", "bench"]
config.test_source_root = source / "test"
config.test_exec_root = binary / "test"
config.environment["PATH"] = os.pathsep.join(
    [
        str(binary / "bin"),
        config.llvm_tools_dir,
        # Where conda-forge keeps FileCheck.
        str(Path(config.llvm_tools_dir, "../libexec/llvm")),
        os.environ["PATH"],
    ]
)

config.environment["ASC_CACHE_DIR"] = str(binary / "test/cache")
config.environment["PYTHONPATH"] = str(binary / "lib/asc/python")
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

# Objects from the system's C++ compiler do not link with conda-forge's libraries.
if Path(config.llvm_tools_dir, "../conda-meta").is_dir():
    config.environment["CXX"] = str(Path(config.llvm_tools_dir, "clang++"))

tools = ["asc-unit-tests", "ccache", "chromium-headless-shell", "dpkg-shlibdeps"]
for tool in [*tools, "gcovr", "gdb", "git", "make"]:
    if shutil.which(tool, path=config.environment["PATH"]):
        config.available_features.add(tool)
for module in ["hypothesis", "numpy", "pip", "pytest", "setuptools", "wheel", "xdist"]:
    if importlib.util.find_spec(module):
        config.available_features.add(module)
# The real compiler is used only on request: lit -Dbisheng=/path/to/bisheng.
if bisheng := lit_config.params.get("bisheng"):
    config.available_features.add("bisheng")
    config.substitutions.append(("%bisheng", shlex.quote(bisheng)))

# tools/dev.sh installs PyTorch there.
torch_python = binary / "pytorch/bin/python"
if torch_python.is_file() and not config.sanitizer:
    config.available_features.add("pytorch")

# And Neovim there.
if (neovim := binary / "neovim/bin/nvim").is_file():
    config.available_features.add("neovim")
    config.substitutions.append(("%nvim", shlex.quote(str(neovim))))

with_torch = [
    "env",
    f"PYTHONPATH={binary / 'lib/asc/stand-ins'}",
    f"PATH={torch_python.parent}:{config.environment['PATH']}",
]

# The longer mode of test/Sturdiness: lit -Dlong -Dseed=N.
if "long" in lit_config.params:
    config.available_features.add("long")


def quoted(path):
    return shlex.quote(str(path))


preload = ""
if config.sanitizer:
    config.available_features.update({"host-sanitizer", config.sanitizer})
    library = Path(config.sanitizer_library)
    preload = f"env LD_PRELOAD={quoted(library)}"
    # A finding must not pass for a test's expected failure. Faults are the
    # runtime's to handle, and Clang frees little on purpose.
    options = (
        "abort_on_error=1:halt_on_error=1:allocator_may_return_null=1:detect_leaks=0:"
        "handle_segv=0:handle_sigbus=0:handle_sigfpe=0"
    )
    suppressions = source / "test/Inputs/tsan-suppressions.txt"
    config.environment.update(
        # A program may reach the runtime only through a shared library.
        ASAN_OPTIONS=f"{options}:verify_asan_link_order=0",
        UBSAN_OPTIONS=f"{options}:print_stacktrace=1",
        # A report leaves the handler of a fault without returning.
        TSAN_OPTIONS=f"{options}:report_signal_unsafe=0:suppressions='{suppressions}'",
        LD_LIBRARY_PATH=str(library.parent),
    )

# The tests work out their expected values on the host, in bfloat16_t too.
warnings = "-Wall -Werror -Wno-asc-host-type"
compile_test = f"asc-clang {warnings} -I {quoted(source / 'test/Inputs')}"
config.substitutions.append(("%native_asc", f"{compile_test} --npu-arch=%chip"))

# With lit -Dqemu, %asc and its kin make programs for AArch64.
if "qemu" in lit_config.params:
    config.available_features.add("qemu")
    config.test_exec_root = binary / "test/aarch64"
    sleef = binary / "aarch64/usr/lib/aarch64-linux-gnu"
    config.environment["QEMU_SET_ENV"] = f"LD_LIBRARY_PATH={sleef}"
    compile_test = f"{quoted(source / 'test/Inputs/for-qemu')} {compile_test}"

config.substitutions += [
    # per_chip.py fills in %chip.
    (r"%asc\b", f"{compile_test} --npu-arch=%chip"),
    ("%asc_simt", f"{compile_test} --npu-arch=%chip --enable-simt"),
    *(
        (f"%asc_{chip.arch}", f"{compile_test} --npu-arch={chip.name}")
        for chip in chips
    ),
    ("%verify", "-Wno-error -Wno-unused -ferror-limit=0 -fsyntax-only -Xclang -verify"),
    ("%tblgen", "asc-tblgen -I %root/include -I %root/include/asc/Intrinsics"),
    ("%build_dir", quoted(binary)),
    ("%root", quoted(source)),
    ("%cmake", quoted(config.cmake)),
    ("%cpack", quoted(Path(config.cmake).with_name("cpack"))),
    ("%torch_pytest", "%with_torch %torch_python -m pytest -q -p no:cacheprovider"),
    ("%with_torch", shlex.join(with_torch)),
    ("%torch_python", quoted(torch_python)),
    ("%pytest", "%python -m pytest -q -p no:cacheprovider"),
    ("%python", quoted(sys.executable)),
    ("%preload", preload),
    ("%seed", str(int(lit_config.params.get("seed", 1)))),
]
