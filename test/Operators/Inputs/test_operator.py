import shutil

import asc_clang
import numpy as np
import pytest
from conftest import EXAMPLE, HERE, edit

XS = [np.arange(150, dtype=np.float32).reshape(50, 3) + 1000 * i for i in range(2)]


@pytest.fixture(scope="module")
def blend(tmp_path_factory):
    root = shutil.copytree(HERE / "repository", tmp_path_factory.mktemp("r") / "r")
    return asc_clang.load_operator(root / "blend", soc="Ascend910B4")


@pytest.fixture(scope="module")
def scale():
    return asc_clang.load_operator(EXAMPLE, arch="dav-3510")


def test_lists_values_and_inferred_outputs(blend):
    y, count = blend(XS, None, [45], weights=[2, -1])
    np.testing.assert_array_equal(y, (2 * XS[0] - XS[1])[:45])
    assert y.dtype == np.float32
    assert count.tolist() == [145]


def test_a_profile(blend, tmp_path):
    blend(XS, None, [45], weights=[2, -1], profile=tmp_path)
    assert '"product":"Ascend910B4"' in (tmp_path / "profile.json").read_text()


def test_optional_input_and_inferred_type(blend):
    y, _ = blend(XS[:1], rows=3, offset=np.float32(0.75), weights=[3], to="int")
    np.testing.assert_array_equal(y, 3 * XS[0][:3])
    assert y.dtype == np.int32
    y, _ = blend(XS[:1], rows=3, offset=5, weights=[3], to="int")
    np.testing.assert_array_equal(y, 3 * XS[0][:3] + 5)


def test_given_outputs_and_strided_inputs(blend):
    y, count = np.zeros((2, 3), np.float32), np.zeros(1, np.int32)
    assert blend([XS[0][::2]], None, 2, weights=[1], out=[y, count])[0] is y
    np.testing.assert_array_equal(y, XS[0][:4:2])


def test_tiling_is_for_the_product(blend):
    # An Ascend910B4 has 40 vector cores.
    tiling = blend.tiling(XS, None, 45, weights=[2, -1])
    assert (tiling.key, tiling.blocks, tiling.workspace_size) == (2, 23, 2**24 + 64)
    assert tiling.fields == {
        "rows": 45,
        "columns": 3,
        "perCore": 2,
        "weights": [2, -1, 0, 0],
    }


@pytest.mark.parametrize(
    ("inputs", "named", "error", "message"),
    [
        ([[XS[0].astype(np.int8)]], {}, TypeError, "no types xs.0.=int8 on ascend910b"),
        ([XS], {"wieghts": [1]}, TypeError, "did you mean 'weights'"),
        ([XS], {"weights": [1.5, 1]}, TypeError, r"'weights' is list\[int\]"),
        ([XS[0]], {}, TypeError, "'xs' takes a list"),
        ([], {}, TypeError, "needs its input 'xs'"),
        ([XS], {"out": [XS[0]]}, TypeError, "'out' must have 2 items"),
        (
            [XS],
            {"weights": [1]},
            asc_clang.TilingError,
            "failed.*\n.*tiling.cpp:.*weights for blenders is 1; it must be 2",
        ),
        ([XS], {"trouble": 1}, asc_clang.TilingError, "crashed: Segm.*\nlast words"),
        ([XS], {"trouble": 2}, asc_clang.CompileError, "selects no instance.* key 0"),
        ([XS], {"trouble": 3}, asc_clang.SanitizerError, "out-of-bounds"),
    ],
)
def test_failures_name_their_cause(blend, inputs, named, error, message):
    with pytest.raises(error, match=message):
        blend(*inputs, **{"rows": 1, "weights": [1, 1]} | named)


def test_missing_attribute(scale):
    with pytest.raises(TypeError, match="needs its attribute 'factor', which is float"):
        scale(XS[0])


@pytest.mark.parametrize(("dtype", "rectify"), [("float16", True), ("float32", False)])
def test_types_and_keys_choose_the_kernel(scale, dtype, rectify):
    x = np.linspace(-4, 4, 3001).astype(dtype)
    y = scale(x, factor=0.5, rectify=rectify)
    np.testing.assert_array_equal(y, np.maximum(x / 2, 0) if rectify else x / 2)
    assert y.dtype == dtype


def test_empty_outputs_need_no_launch(scale):
    assert scale(np.empty((0, 3), np.float32), factor=1).shape == (0, 3)


def test_key_that_the_kernel_lacks(repository):
    edit(repository / "scale_op/op_host/scale_op.cpp", "? 2 : 1", "? 2 : 3")
    edit(repository / "scale_op/op_host/scale_op.cpp", "SetInferShape(inferShape);", "")
    scale = asc_clang.load_operator(repository / "scale_op")
    with pytest.raises(asc_clang.OperatorError, match="pass the outputs as out="):
        scale(XS[0], factor=1)
    with pytest.raises(asc_clang.LaunchError, match="key 3, but .* has only 1, 2"):
        scale(XS[0], factor=1, out=np.empty_like(XS[0]))


def test_loading_fails_with_its_cause(repository):
    with pytest.raises(asc_clang.OperatorError, match="not for Ascend910_9391"):
        asc_clang.load_operator(repository / "blend", soc="Ascend910_9391")
    with pytest.raises(asc_clang.OperatorError, match="must have an op_host"):
        asc_clang.load_operator(repository / "helpers")
    (repository / "common/src/division.cpp").unlink()
    with pytest.raises(asc_clang.CompileError, match="undefined.*shared::rowsPerCore"):
        asc_clang.load_operator(repository / "blend")


def test_a_kernel_holds_arrays_to_its_macros():
    source = EXAMPLE / "op_kernel/scale_op.cpp"
    kernel = asc_clang.load(source, arch="dav-2201", defines={"DTYPE_X": "half"})
    with pytest.raises(
        TypeError, match="DTYPE_X makes 'x' float16, but got .* float32"
    ):
        kernel.launch(XS[0], XS[1], None, bytes(16), blocks=1)
