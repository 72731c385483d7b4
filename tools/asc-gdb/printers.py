# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Lets gdb show what is in tensors, registers and on-chip memories.

gdb loads this file with the runtime, whose `__asc_context` starts with the host
address of each memory of the running core.
"""

import re
from collections.abc import Iterator
from typing import Any

import gdb  # type: ignore[import-untyped]

# The number of each memory is that of its address space in asc/prelude.h.
MEMORIES = {
    "__ubuf__": ("UB", 2),
    "__cbuf__": ("L1", 3),
    "__ca__": ("L0A", 4),
    "__cb__": ("L0B", 5),
    "__cc__": ("L0C", 6),
    "__fbuf__": ("FB", 7),
    "__biasbuf__": ("BT", 8),
    "__ssbuf__": ("SSBUF", 9),
}
# A tensor at any other TPosition is in UB.
POSITIONS = {
    **dict.fromkeys(["A1", "B1", "C1", "SPM", "SHM", "TSCM"], "__cbuf__"),
    "A2": "__ca__",
    "B2": "__cb__",
    "CO1": "__cc__",
    "C2": "__biasbuf__",
    "C2PIPE2GM": "__fbuf__",
}
TAG_SHIFT = 48
"""As in asc/Basic/ABI.h."""
UNSIZED_ELEMENTS = 16
"""How many elements are shown where nothing says how many there are."""


class Elements:
    """Prints a title, and the elements at a host address."""

    def __init__(self, title: str, start: Any = None, count: int = 0) -> None:
        self._title = title
        self.start = start
        self._count = count

    def to_string(self) -> str:
        return self._title

    def children(self) -> Iterator[tuple[str, Any]]:
        for index in range(self._count):
            try:
                element = self.start[index]
                element.fetch_lazy()
            except gdb.MemoryError:
                return
            yield f"[{index}]", element

    def display_hint(self) -> str:
        return "array"


def _pointer(address: int, element: Any) -> Any:
    return gdb.Value(address).cast(element.pointer())


def _on_chip(keyword: str, offset: int, element: Any, count: int | None) -> Elements:
    name, number = MEMORIES[keyword]
    base = int(gdb.parse_and_eval(f"((unsigned long *) &__asc_context)[{number}]"))
    place, start = f"{name}+{offset:#x}", _pointer(base + offset, element)
    if count is not None:
        return Elements(f"{count} elements at {place}", start, count)
    is_void = element.strip_typedefs().code == gdb.TYPE_CODE_VOID
    return Elements(place, start, 0 if is_void else UNSIZED_ELEMENTS)


def _local_tensor(tensor: Any, element: Any) -> Elements:
    view = tensor["__view"]
    position = str(view["Position"]).rpartition("::")[2]
    if position == "MAX":
        return Elements("a tensor with no memory")
    keyword = POSITIONS.get(position, "__ubuf__")
    count = int(view["Bytes"]) // element.sizeof
    return _on_chip(keyword, int(view["Address"]), element, count or None)


def _global_tensor(tensor: Any, element: Any) -> Elements:
    address = int(tensor["__address"])
    if address == 0:
        return Elements("a tensor with no memory")
    start = _pointer(address, element)
    if not tensor["bufferSize_d"]:
        return Elements("GM", start, UNSIZED_ELEMENTS)
    count = int(tensor["bufferSize_"])
    return Elements(f"{count} elements in GM", start, count)


class Register:
    def __init__(self, register: Any, element: Any) -> None:
        self._count = register.type.sizeof // element.sizeof
        self._lanes = register.cast(element.array(self._count - 1))

    def to_string(self) -> str:
        return f"{self._count} lanes"

    def children(self) -> Iterator[tuple[str, Any]]:
        return ((f"[{lane}]", self._lanes[lane]) for lane in range(self._count))

    def display_hint(self) -> str:
        return "array"


TEMPLATES = {
    "AscendC::LocalTensor": _local_tensor,
    "AscendC::GlobalTensor": _global_tensor,
    "AscendC::Reg::RegTensor": Register,
    "asc::registers::Data": Register,
}


def find_printer(value: Any) -> Any:
    of = value.type.strip_typedefs()
    if value.is_optimized_out:
        return None
    if of.code == gdb.TYPE_CODE_PTR:
        keyword = (of.target().name or "").partition(" ")[0]
        if keyword not in MEMORIES:
            return None
        half = 1 << TAG_SHIFT - 1
        offset = (int(value) + half) % (2 * half) - half
        return _on_chip(keyword, offset, of.target().target(), None)
    template, _, arguments = (of.tag or "").partition("<")
    if template not in TEMPLATES or re.match(r"(AscendC::)?TensorTrait<", arguments):
        return None
    element = of.template_argument(0)
    # Formats that gdb cannot show, such as pairs of 4-bit numbers, are shown as bytes.
    if element.sizeof == 0 or "int4" in str(element):
        element = gdb.lookup_type("unsigned char")
    return TEMPLATES[template](value, element)


class Host(gdb.Function):  # type: ignore[misc]
    """$host(x) is a plain pointer to the elements of a tensor or an on-chip pointer.

    So `print $host(tile)[64]@8` shows eight of them, from the 64th on.
    """

    def invoke(self, value: Any) -> Any:
        if value.type.strip_typedefs().code == gdb.TYPE_CODE_REF:
            value = value.referenced_value()
        start = getattr(find_printer(value), "start", None)
        if start is None:
            raise gdb.GdbError(
                "$host takes a tensor with memory, or an on-chip pointer"
            )
        return start


class BlockIndex(gdb.Function):  # type: ignore[misc]
    """$block() is the index of the running block, as in `break 20 if $block() == 3`."""

    def invoke(self) -> Any:
        return gdb.parse_and_eval("*(long *) &__asc_block_idx")


def select_kernel_frame(event: Any) -> None:
    """After `abort_on_error`, goes up to the first frame of the user's."""
    if getattr(event, "stop_signal", "") != "SIGABRT":
        return
    frame, is_in_runtime = gdb.newest_frame(), False
    while frame is not None:
        name, line = frame.name() or "", frame.find_sal()
        # A runtime that is built with line tables alone has unqualified names.
        library = gdb.solib_name(frame.pc()) or ""
        is_ours = name.startswith(("asc::", "__asc_")) or "libasc_runtime" in library
        if is_in_runtime and not is_ours and line.symtab is not None:
            frame.select()
            gdb.execute("frame")
            return
        is_in_runtime |= is_ours and "abortAt" in name
        frame = frame.older()


# asc-gdb loads this file, and then gdb may do so again.
if not hasattr(gdb, "has_asc_printers"):
    gdb.has_asc_printers = True
    gdb.pretty_printers.append(find_printer)
    gdb.events.stop.connect(select_kernel_frame)
    Host("host")
    BlockIndex("block")
