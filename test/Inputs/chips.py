"""The table of chips, and which of them a test is for."""

import json
import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Chip:
    name: str
    arch: int
    facts: dict[str, object]
    functions: dict[str, bool]
    """Whether it has each function, by its name within AscendC."""

    @property
    def features(self) -> set[str]:
        """Its name, and the facts that are true or are a number other than 0."""
        numbers = {k: v for k, v in self.facts.items() if isinstance(v, int)}
        return {self.name, *(name for name, value in numbers.items() if value)}

    def meets(self, condition: str) -> bool:
        """The condition names a fact or a function, with or without a `!` first."""
        name = condition.lstrip("!")
        holds = self.facts[name] if name in self.facts else self.functions[name]
        return bool(holds) != condition.startswith("!")


def read_functions(directory: Path) -> dict[str, list[str]]:
    """The full name of each emulated function, and the chips that have it."""
    lines = (directory / "functions.txt").read_text().splitlines()
    return {name: chips for name, *chips in map(str.split, lines)}


def read_chips(directory: Path) -> list[Chip]:
    records = json.loads((directory / "chips.json").read_text())
    owners = {
        name.removeprefix("AscendC::"): chips
        for name, chips in read_functions(directory).items()
    }
    return [
        Chip(
            facts["Name"],
            facts["Arch"],
            facts,
            {name: facts["Name"] in chips for name, chips in owners.items()},
        )
        for facts in map(records.get, records["!instanceof"]["Chip"])
    ]


def chips_for(source: str, chips: list[Chip], is_of_api: bool) -> list[Chip]:
    """Those that the test with this text is run for; none if it names its own."""
    # lit would take a misspelt fact for false, and drop what depends on it.
    for fact in re.findall(r"%if !?([A-Z]\w*)", source):
        if fact not in chips[0].facts:
            raise ValueError(f"ChipSchema.td has no fact '{fact}'")
    conditions = re.findall(r"^(?://|#)? *CHIPS: *(.*)", source, re.MULTILINE)
    conditions = " ".join(conditions).split()
    if "%asc_simt" in source:
        conditions.append("HasSIMT")
    elif not re.search(r"%asc\b", source):
        return []
    if "Every" in conditions:
        conditions.remove("Every")
    elif not is_of_api and "SharesCore" not in conditions:
        conditions.append("!SharesCore")
    return [chip for chip in chips if all(map(chip.meets, conditions))]
