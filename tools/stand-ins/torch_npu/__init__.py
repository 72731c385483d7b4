# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""asc-clang's stand-in for torch_npu: the device `npu` is the emulator."""

import enum


def _autoload() -> None:
    """`import torch` calls this, perhaps while this module is being imported."""


import torch  # noqa: E402
from torch.utils import backend_registration  # noqa: E402

from . import npu  # noqa: E402

__version__ = str(torch.__version__)
__all__ = ["Format", "get_npu_format", "npu", "npu_format_cast"]

backend_registration.rename_privateuse1_backend("npu")
torch._register_device_module("npu", npu)
backend_registration.generate_methods_for_privateuse1_backend(for_storage=True)


class Format(enum.IntEnum):
    UNDEFINED = -1
    NCHW = 0
    NHWC = 1
    ND = 2
    NC1HWC0 = 3
    FRACTAL_Z = 4
    NDHWC = 27
    FRACTAL_NZ = 29
    NCDHW = 30
    NDC1HWC0 = 32
    FRACTAL_Z_3D = 33
    NC = 35
    NCL = 47


def get_npu_format(tensor: torch.Tensor) -> Format:
    return Format(torch.ops.npu.get_npu_format(tensor))


def npu_format_cast(tensor: torch.Tensor, acl_format: int) -> torch.Tensor:
    """The same elements, stored in another format."""
    wanted = Format(acl_format)
    if wanted not in (Format.ND, Format.NCHW, Format.NCL, Format.NCDHW):
        if not npu.config.allow_internal_format:
            wanted = Format.ND
        elif wanted != Format.FRACTAL_NZ:
            raise NotImplementedError(
                f"asc-clang's torch_npu lacks the format {wanted.name}; its only "
                "private one is FRACTAL_NZ"
            )
    result: torch.Tensor = torch.ops.npu.npu_format_cast(tensor, int(wanted))
    return result


def __getattr__(name: str) -> object:
    what = "the built-in operator" if "npu_" in name else "the name"
    raise AttributeError(f"asc-clang's torch_npu lacks {what} '{name}'")
