"""A lit format that runs a test once for each chip that has its features.

A test that uses %asc or %asc_simt is such a test. A line such as

    // CHIPS: HasRegisters !HasSIMT

chooses among the chips by the fields of ChipSchema.td and by the functions that
they have, and %asc_simt implies HasSIMT. The fields work in `%if` too, and so does
the chip's own name. Outside test/API, a test runs on a chip that shares its core
only if that line says `SharesCore` or `Every`.
"""

import copy
from collections.abc import Iterator
from pathlib import Path

import lit.formats
import lit.Test
from chips import Chip, chips_for


class TestOnChip(lit.Test.Test):
    def __init__(self, general: lit.Test.Test, chip: Chip) -> None:
        config = copy.copy(general.config)
        config.available_features = config.available_features | chip.features
        config.substitutions = [*config.substitutions, ("%chip", chip.name)]
        super().__init__(general.suite, general.path_in_suite, config)
        self.chip_name = chip.name

    def getFullName(self) -> str:
        return f"{super().getFullName()} [{self.chip_name}]"

    def getExecPath(self) -> str:
        """%t is made from this, so each chip has its own."""
        return f"{super().getExecPath()}.{self.chip_name}"


class PerChipTest(lit.formats.ShTest):
    def __init__(self, chips: list[Chip]) -> None:
        super().__init__()
        self.chips = chips

    def getTestsForPath(self, *arguments: object) -> Iterator[lit.Test.Test]:
        for test in super().getTestsForPath(*arguments):
            source = Path(test.getSourcePath()).read_text(errors="replace")
            chips = chips_for(source, self.chips, test.path_in_suite[0] == "API")
            yield from [TestOnChip(test, chip) for chip in chips] or [test]
