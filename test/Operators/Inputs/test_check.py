import json
import shlex
import subprocess

import pytest
from conftest import edit

KERNEL = "scale_op/op_kernel/scale_op.cpp"
# The vendor's compiler refuses this on dav-2201, and only for halves.
HALF_ARITHMETIC = ("T(plan.factor)", "T(plan.factor) * T(plan.factor)")


def asc_op(root, *arguments):
    return subprocess.run(
        ["asc-op", *arguments], cwd=root, capture_output=True, text=True
    )


def test_a_clean_repository_needs_no_flags(repository):
    done = asc_op(repository, "check", "-v", ".")
    assert (done.returncode, done.stdout) == (0, "")
    commands = [line for line in done.stderr.splitlines() if "-fsyntax-only" in line]
    # Each has two chips, and its kernel names the macro of one operand.
    assert [sum(name in c for c in commands) for name in ("ScaleOp", "RowBlend")] == [
        4,
        4,
    ]
    assert subprocess.run(shlex.split(commands[0])).returncode == 0


def test_every_chip_that_is_claimed(repository):
    definition = repository / "scale_op/op_host/scale_op.cpp"
    edit(definition, "(tile)", '(tile).AddConfig("kirin9030")')
    assert asc_op(repository, "check", "scale_op").returncode == 0
    edit(definition, "kirin9030", "ascend310p")
    done = asc_op(repository, "check", "scale_op")
    assert done.returncode == 1
    assert "'DataCopyPad' is not available on dav-2002" in done.stdout
    assert "in ScaleOp on dav-2002: x=float16" in done.stdout


def test_findings_and_baseline(repository):
    edit(repository / KERNEL, *HALF_ARITHMETIC)
    done = asc_op(repository, "check", "scale_op")
    assert done.returncode == 1
    assert done.stdout.startswith(f"{KERNEL}:32:")
    assert done.stdout.count(": error: ") == 1
    assert done.stdout.endswith("  in ScaleOp on dav-2201: x=float16 y=float16\n")

    sarif = json.loads(asc_op(repository, "check", "--format=sarif", "scale_op").stdout)
    [result] = sarif["runs"][0]["results"]
    assert result["ruleId"] == "asc-scalar-type"
    assert (
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == KERNEL
    )

    assert asc_op(repository, "check", "scale_op", "--write-baseline=b").returncode == 0
    edit(repository / KERNEL, "using namespace", "#warning {new}\nusing namespace")
    done = asc_op(repository, "check", "scale_op", "--baseline=b")
    assert done.returncode == 1
    assert "error" not in done.stdout
    assert done.stdout.count("warning: {new}") == 1
    assert done.stdout.endswith("  and in 1 more\n")


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "scale_op/op_host/CMakeLists.txt",
            """file(WRITE ${CMAKE_CURRENT_SOURCE_DIR}/written "")
            set(sync on)
            if("${ASCEND_COMPUTE_UNIT}" STREQUAL "ascend910b")
              set(sync off)
            endif()
            add_ops_compile_options(OP_NAME ScaleOp OPTIONS --cce-auto-sync=${sync})
            add_ops_compile_options(OP_NAME Other OPTIONS --cce-auto-sync=off)""",
        ),
        (
            "scale_op/CMakeLists.txt",
            "add_kernel_sources(COMPUTE_UNITS ascend910b AUTO_SYNC false)",
        ),
        (
            "scale_op/op_kernel/CMakeLists.txt",
            "npu_op_kernel_options(k ALL COMPUTE_UNIT Ascend910B4\nOPTIONS "
            "--cce-auto-sync=off)",
        ),
        (
            "ascendc_config.json",
            '[{"name": "ScaleOp", "compute_units": ["ascend910b"], '
            '"auto_sync": false}]',
        ),
    ],
)
def test_the_builds_own_options_hold(repository, file, text):
    (repository / file).write_text(text, "utf-8-sig", newline="\r\n")
    lines = asc_op(repository, "check", "-v", "scale_op").stderr.splitlines()
    commands = [line for line in lines if "-fsyntax-only" in line]
    assert len(commands) == 4
    assert all(("dav-2201" in c) == ("auto-sync=off" in c) for c in commands)
    assert not list(repository.rglob("written"))


def test_what_could_not_run(repository):
    edit(
        repository / "blend/op_host/definition.cpp",
        "namespace ops {",
        "#error stop\nnamespace ops {",
    )
    done = asc_op(repository, "check", ".")
    assert done.returncode == 2
    assert "error: stop" in done.stderr
    assert "] scale_op\n" in done.stderr
    assert asc_op(repository, "check", "common").returncode == 2

    settings = repository / "asc-op.ini"
    settings.write_text("[asc-op]\nversion = 1\nexclude = blend\n", "utf-8-sig")
    assert asc_op(repository, "check", ".").returncode == 0
    settings.write_text("[asc-op]\nversion = 1\nexcludes = blend\n")
    assert "did you mean 'exclude'" in asc_op(repository, "check", ".").stderr


def test_a_library_outside_the_repository(repository):
    (repository / "helpers").rename(repository.parent / "helpers")
    assert (
        "'../helpers/store.h' file not found"
        in asc_op(repository, "check", "blend").stdout
    )
    (repository / "asc-op.ini").write_text(
        "[asc-op]\nversion = 1\nlibraries = ../helpers\n"
    )
    assert asc_op(repository, "check", "blend").returncode == 0


def test_compile_commands_for_a_binding(repository):
    header, source = repository / "scale_op/scale_torch.h", repository / "binding.cpp"
    header.write_text("at::Tensor scale(const at::Tensor &x) { return x; }\n")
    source.write_text(
        '#include <torch/extension.h>\n#include "scale_op/scale_torch.h"\n'
    )
    assert asc_op(repository, "compile-commands", "scale_op").returncode == 0
    entries = json.loads((repository / "compile_commands.json").read_text())
    flags = {entry["file"]: entry["arguments"] for entry in entries}
    assert f"--included-by={source}" in flags[str(header)]
    assert any(flag.endswith("torch_npu/include") for flag in flags[str(source)])


def test_compile_commands(repository):
    (repository / "blend/op_host/arch20/older.cpp").unlink()
    assert asc_op(repository, "compile-commands", "blend").returncode == 0
    entries = json.loads((repository / "compile_commands.json").read_text())
    sources = [entry for entry in entries if entry["file"].endswith(".cpp")]
    assert len(sources) == 4
    for entry in sources:
        assert entry["file"] in entry["arguments"]
        subprocess.run([*entry["arguments"], "-fsyntax-only"], check=True)
