# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Makes the inputs of a test."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from .. import Format, npu_format_cast


def create_common_tensor(
    item: Sequence[Any], low: float, high: float
) -> tuple[torch.Tensor, torch.Tensor]:
    """Equal random tensors on the CPU and the device.

    `item` is NumPy's type, the format and the shape.
    """
    dtype, stored, shape = item
    values = torch.from_numpy(np.random.uniform(low, high, shape).astype(dtype))
    on_device = values.to("npu")
    if stored != Format.UNDEFINED:
        on_device = npu_format_cast(on_device, stored)
    return values, on_device
