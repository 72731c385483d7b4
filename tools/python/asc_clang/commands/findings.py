# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The compiler's findings, merged over variants; their text, SARIF and baseline."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from ..errors import OperatorError
from ..operators.repository import read_text

BASELINE_VERSION = 1
_MOST_VARIANTS_SHOWN = 3


@dataclass(frozen=True, order=True)
class Remark:
    file: str
    line: int
    column: int
    text: str

    def __str__(self) -> str:
        return f"{_shown(self.file)}:{self.line}:{self.column}"


@dataclass
class Finding:
    rule: str
    level: str
    remark: Remark
    notes: list[Remark]
    variants: list[str] = field(default_factory=list)


def _shown(file: str) -> str:
    """From the working directory if it is below that, as CI services want it."""
    relative = os.path.relpath(file)
    return file if relative.startswith("..") else relative


def _remark(
    place: Mapping[str, Any], message: Mapping[str, str], source: str
) -> Remark:
    physical = place.get("physicalLocation", {})
    uri = physical.get("artifactLocation", {}).get("uri", "")
    file = unquote(uri.removeprefix("file://"), errors="surrogateescape") or source
    region = physical.get("region", {})
    return Remark(
        os.path.realpath(file),
        region.get("startLine", 1),
        region.get("startColumn", 1),
        message["text"].replace("{{", "{").replace("}}", "}"),
    )


def merge(results: Iterable[Mapping[str, Any]]) -> list[Finding]:
    """Each is a SARIF result, with its kernel's `source` and its `variant`."""
    merged: dict[tuple[Remark, str], Finding] = {}
    for result in results:
        source = result["source"]
        remark = _remark(next(iter(result["locations"]), {}), result["message"], source)
        notes = [_remark(n, n["message"], source) for n in result["relatedLocations"]]
        # Messages about one place differ in their types and sizes.
        wording = re.sub(r"'[^']*'|\d+", "", remark.text)
        key = Remark(remark.file, remark.line, remark.column, wording), result["level"]
        finding = Finding(result["ruleId"], result["level"], remark, notes)
        variants = merged.setdefault(key, finding).variants
        if result["variant"] not in variants:
            variants.append(result["variant"])
    return [merged[key] for key in sorted(merged)]


def _source_line(remark: Remark) -> str:
    if not os.path.isfile(remark.file):
        return ""
    lines = read_text(Path(remark.file)).split("\n")
    return "".join(lines[remark.line - 1 : remark.line]).strip()


def as_text(finding: Finding) -> str:
    remark = finding.remark
    lines = [f"{remark}: {finding.level}: {remark.text}"]
    lines += [f"  {remark.line} | {_source_line(remark)}"]
    lines += [f"{note}: note: {note.text}" for note in finding.notes]
    lines += [f"  in {variant}" for variant in finding.variants[:_MOST_VARIANTS_SHOWN]]
    if (hidden := len(finding.variants) - _MOST_VARIANTS_SHOWN) > 0:
        lines.append(f"  and in {hidden} more")
    return "\n".join(lines)


def as_sarif(findings: Sequence[Finding], failures: Sequence[str]) -> str:
    def message(text: str) -> dict[str, str]:
        return {"text": text.replace("{", "{{").replace("}", "}}")}

    def place(remark: Remark) -> dict[str, Any]:
        file = _shown(remark.file)
        uri = "file://" * file.startswith("/") + quote(os.fsencode(file))
        region = {"startLine": remark.line, "startColumn": remark.column}
        return {
            "physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}
        }

    results = [
        {
            "ruleId": finding.rule,
            "level": finding.level,
            "message": message(finding.remark.text),
            "locations": [place(finding.remark)],
            "relatedLocations": [
                place(note) | {"id": number, "message": message(note.text)}
                for number, note in enumerate(finding.notes)
            ],
            "properties": {"variants": finding.variants},
        }
        for finding in findings
    ]
    rules = [{"id": rule} for rule in sorted({finding.rule for finding in findings})]
    invocation = {
        "executionSuccessful": not failures,
        "toolExecutionNotifications": [
            {"level": "error", "message": message(f)} for f in failures
        ],
    }
    run = {
        "tool": {"driver": {"name": "asc-op", "rules": rules}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return json.dumps({"version": "2.1.0", "runs": [run]}, indent=2)


def _identity(finding: Finding, baseline: Path) -> dict[str, str]:
    """Has the line's text and not its number, so it outlasts edits elsewhere."""
    return {
        "file": os.path.relpath(finding.remark.file, baseline.resolve().parent),
        "rule": finding.rule,
        "source": " ".join(_source_line(finding.remark).split()),
    }


def write_baseline(findings: Sequence[Finding], baseline: Path) -> None:
    entries = [_identity(finding, baseline) for finding in findings]
    text = json.dumps({"version": BASELINE_VERSION, "findings": entries}, indent=2)
    baseline.write_text(text + "\n")


def read_baseline(baseline: Path) -> Counter[tuple[str, ...]]:
    try:
        stored = json.loads(baseline.read_bytes())
        if stored["version"] != BASELINE_VERSION:
            raise OperatorError(
                f"{baseline} has version {stored['version']}; this asc-op reads "
                f"{BASELINE_VERSION}"
            )
        return Counter((f["file"], f["rule"], f["source"]) for f in stored["findings"])
    except (KeyError, TypeError, ValueError) as error:
        raise OperatorError(f"{baseline} is no baseline: {error!r}") from None


def without_known(findings: Sequence[Finding], baseline: Path) -> list[Finding]:
    """Each entry of the baseline excuses one finding."""
    known = read_baseline(baseline)
    new = []
    for finding in findings:
        identity = tuple(_identity(finding, baseline).values())
        known[identity] -= 1
        if known[identity] < 0:
            new.append(finding)
    return new
