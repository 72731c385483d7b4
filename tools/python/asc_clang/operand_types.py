# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Holds a kernel's arrays to the types that its DTYPE_* macros give."""

import re
from collections.abc import Mapping, Sequence

from .arguments import element_type

# Other types are spelled as in NumPy, once `_t` or `DT_` is gone.
_NUMPY_NAMES = {
    "half": "float16",
    "float": "float32",
    "double": "float64",
    "int": "int32",
    "bf16": "bfloat16",
}
_CHECKED = re.compile(r"u?int(8|16|32|64)|b?float(16|32|64)|bool|complex64")


def operand_types(flags: Sequence[str]) -> dict[str, str]:
    """NumPy's name for the type of each operand, by its name in capitals."""
    types = {}
    for flag in flags:
        if macro := re.fullmatch(r"(?:-D)?(?:ORIG_)?DTYPE_(\w+)=(\w+)", flag):
            name = macro[2].removeprefix("DT_").removesuffix("_t").lower()
            types[macro[1]] = _NUMPY_NAMES.get(name, name)
    return {key: name for key, name in types.items() if _CHECKED.fullmatch(name)}


def require_type(parameter: str, argument: object, types: Mapping[str, str]) -> None:
    wanted = types.get(parameter.upper())
    if wanted is None or (given := element_type(argument)) is None:
        return
    if given not in (wanted, "uint16" if wanted == "bfloat16" else ""):
        raise TypeError(
            f"DTYPE_{parameter.upper()} makes '{parameter}' {wanted}, "
            f"but got an array of {given}"
        )
