# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""What PyTorch offers as `torch.npu`. There is one device."""

from contextlib import AbstractContextManager
from types import SimpleNamespace
from typing import Any

import torch

from .._build import device as _device
from .streams import Event, Stream, current_stream, default_stream, set_stream, stream

__all__ = [
    "Event",
    "Stream",
    "current_stream",
    "default_stream",
    "set_stream",
    "stream",
]

Device = torch.device | str | int | None

# The numbers of acl/acl.h.
_CUBE_CORES, _VECTOR_CORES, _GM_BYTES, _L2_BYTES = 102, 201, 301, 302

config = SimpleNamespace(allow_internal_format=True)


def _index(device: Device) -> int:
    if isinstance(device, str):
        device = torch.device(device)
    return (device.index if isinstance(device, torch.device) else device) or 0


def is_available() -> bool:
    return True


is_initialized = is_bf16_supported = is_available


def init() -> None:
    """Importing the package has done it."""


_lazy_init = init


def _is_in_bad_fork() -> bool:
    return False


def device_count() -> int:
    return 1


def current_device() -> int:
    return 0


def set_device(device: Device) -> None:
    torch.accelerator.set_device_index(_index(device))


def device(device: Device) -> AbstractContextManager[None]:
    return torch.accelerator.device_index(_index(device))


def synchronize(device: Device = None) -> None:
    """Raises asc_clang.SanitizerError for a fault since the last synchronisation."""
    __tracebackhide__ = True
    torch.accelerator.synchronize(_index(device))


def get_device_name(device: Device = None) -> str:
    """The product that the loaded kernels are built for."""
    return str(_device.product() or "Ascend")


def get_device_properties(device: Device = None) -> SimpleNamespace:
    return SimpleNamespace(
        name=get_device_name(),
        total_memory=_device.attribute(_GM_BYTES),
        cube_core_num=_device.attribute(_CUBE_CORES),
        vector_core_num=_device.attribute(_VECTOR_CORES),
        L2_cache_size=_device.attribute(_L2_BYTES),
    )


def get_amp_supported_dtype() -> list[torch.dtype]:
    return [torch.float16, torch.bfloat16]


def set_compile_mode(jit_compile: bool = False) -> None:
    """It concerns the toolkit's own operators, which run on the CPU here."""


def set_option(options: dict[str, Any]) -> None:
    """So does this."""


def empty_cache() -> None:
    _device.empty_cache()


def memory_allocated(device: Device = None) -> int:
    return int(_device.memory_use()[0])


def max_memory_allocated(device: Device = None) -> int:
    return int(_device.memory_use()[1])


def reset_peak_memory_stats(device: Device = None) -> None:
    _device.reset_peak()


memory_reserved, max_memory_reserved = memory_allocated, max_memory_allocated
reset_max_memory_allocated = reset_peak_memory_stats


def mem_get_info(device: Device = None) -> tuple[int, int]:
    """The bytes of GM that are free, and all of them."""
    free, total = _device.memory_totals()
    return free, total


# Random numbers are drawn on the CPU, so the two share a generator.


def manual_seed(seed: int) -> None:
    torch.default_generator.manual_seed(seed)


manual_seed_all = manual_seed


def get_rng_state(device: Device = None) -> torch.Tensor:
    return torch.get_rng_state()


def set_rng_state(state: torch.Tensor, device: Device = None) -> None:
    torch.set_rng_state(state)


def __getattr__(name: str) -> object:
    raise AttributeError(f"asc-clang's torch_npu lacks 'torch.npu.{name}'")
