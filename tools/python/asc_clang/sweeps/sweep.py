# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Sweeps one operator over its chips, types and shapes."""

import runpy
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..compiler import StrPath, compile_flags
from ..errors import OperatorError, SweepError, TilingError
from ..operators.definition import Config, Variant
from ..operators.operator import Operator, choose_configs, open_project
from ..operators.work import PROCESSORS, in_parallel
from .example import Example
from .shapes import Case, Shapes
from .trial import Fault, Plan, Reference, Trial

BUDGET_SECONDS = 45
CASES = 48
_MOST_VARIANTS = 3
_SHARE_FOR_SEARCH = 0.75


@dataclass
class Summary:
    """What a sweep has run, with a line for each chip and set of types."""

    lines: list[str] = field(default_factory=list)
    launches: int = 0
    keys: set[int] = field(default_factory=set)
    """The tiling keys that were run."""

    def __str__(self) -> str:
        return "\n".join(self.lines)


def _load_reference(reference: Reference | str | None) -> Reference | None:
    if not isinstance(reference, str):
        return reference
    file, _, name = reference.rpartition(":")
    function = runpy.run_path(file).get(name) if file else None
    if not callable(function):
        raise ValueError(f"'{reference}' names no function; write FILE.py:FUNCTION")
    loaded: Reference = function
    return loaded


def _variants(config: Config, example: Example) -> list[Variant]:
    """Of those that the example allows, the first for each width of the first input."""
    by_width: dict[int, Variant] = {}
    for variant in sorted(
        config.variants, key=lambda v: any(c.format != "ND" for c in v)
    ):
        given = (example.operands.get(operand.name) for operand in config.operands)
        if all(
            not form or form.dtype in (None, choice.type.python)
            for form, choice in zip(given, variant, strict=True)
        ):
            by_width.setdefault(variant[0].type.bits, variant)
    return list(by_width.values())[:_MOST_VARIANTS]


def _prepare(trial: Trial, example: Example) -> None:
    """Settles where the outputs' shapes come from, and tries the example's tiling."""
    config = trial.operator.config
    trial.infers_outputs = not all(
        o.name in example.operands for o in config.outputs if o.presence != "optional"
    )
    call = trial.bind(example, with_elements=False)
    if not trial.infers_outputs and config.infers_shapes:
        # Inference also knows how an output's size follows from the inputs'.
        trial.infers_outputs = True
        try:
            inferred = trial.bind(example, with_elements=False).outputs
            trial.infers_outputs = [[t.shape for t in ts] for ts in inferred] == [
                [t.shape for t in ts] for ts in call.outputs
            ]
        except OperatorError:
            trial.infers_outputs = False
    call.ask("tiling")


@dataclass
class _Found:
    trial: Trial
    shapes: Shapes
    case: Case
    fault: Fault

    def shrink(self, deadline: float) -> None:
        faults = {self.case: self.fault}

        def fails(case: Case) -> bool:
            fault = self.trial.run(self.shapes.example(case))
            if fault and fault.identity == self.fault.identity:
                faults[case] = fault
            return case in faults

        self.case = self.shapes.shrink(self.case, fails, self.trial.seed, deadline)
        self.fault = faults[self.case]

    def describe(self, path: Path, arguments: Mapping[str, object]) -> str:
        operator = self.trial.operator
        pairs = zip(operator.config.operands, self.trial.variant, strict=True)
        like = str(
            self.shapes.example(self.case).typed(
                {o.name: c.type.python for o, c in pairs}
            )
        )
        named = {"like": like, "soc": operator.product.name, **arguments, "cases": 1}
        call = ", ".join(
            [
                repr(str(path)),
                *(f"{key}={value!r}" for key, value in named.items() if value),
            ]
        )
        return (
            f"{operator.name} on {operator.product.name} fails for "
            f"{like}\n{self.fault.message}\n"
            f"To repeat it:\n  import asc_clang; asc_clang.sweep({call})"
        )


def _search(
    trial: Trial,
    shapes: Shapes,
    cases: int,
    deadline: float,
    found: dict[str, _Found],
    summary: Summary,
) -> str:
    """Runs cases until the deadline, though at least one. Returns a line about them."""
    chosen = shapes.choose(cases, trial.seed)
    done: list[Case] = []
    while len(done) < len(chosen) and (not done or time.monotonic() < deadline):
        batch = chosen[len(done) :][: 2 * PROCESSORS if done else PROCESSORS]
        for case, fault in zip(
            batch,
            in_parallel(lambda c: trial.run(shapes.example(c)), batch),
            strict=True,
        ):
            if fault:
                found.setdefault(fault.identity, _Found(trial, shapes, case, fault))
        done += batch
    keys = {plan.key for case in done if isinstance(plan := shapes.plans[case], Plan)}
    summary.launches += len(done)
    summary.keys |= keys
    refused = sum(plan is None for plan in shapes.plans.values())
    late = (
        f"; no time for {len(chosen) - len(done)} more"
        if len(done) < len(chosen)
        else ""
    )
    return (
        f"{len(done)} shapes run, {refused} refused; keys "
        f"{', '.join(map(str, sorted(keys)))}{late}"
    )


def sweep(
    path: StrPath,
    like: str,
    *,
    name: str | None = None,
    soc: str | None = None,
    arch: str | None = None,
    fixed: Sequence[int] = (),
    reference: Reference | str | None = None,
    tolerance: float | None = None,
    seed: int = 0,
    cases: int = CASES,
    budget: float = BUDGET_SECONDS,
    include_dirs: Sequence[StrPath] = (),
    defines: Mapping[str, str | float] | None = None,
    flags: Sequence[str] = (),
    progress: Callable[[str], None] = lambda _: None,
) -> Summary:
    """Runs an operator under the sanitizer, on shapes like those of one example.

    `like` is such as "x=4x64:float16,gamma=64,epsilon=1e-6". Dimensions that are
    equal there stay equal, and those with a size in `fixed` stay as they are. Each
    chip and set of types gets up to `cases` shapes, within `budget` seconds in all.
    `reference` takes the inputs and the attributes, and returns the outputs.

    Raises SweepError for the faults that it finds, with a small shape for each.
    """
    __tracebackhide__ = True
    start = time.monotonic()
    flags = compile_flags(defines, include_dirs, flags)
    project = open_project(path, flags)
    function = _load_reference(reference)
    trials = []
    for config, product in choose_configs(project, name, soc, arch):
        example = Example.parse(like, config)
        if variants := _variants(config, example):
            progress(f"building the host half of {config.name} for {product.name}")
            operator = Operator(project, config, product)
            trials += [
                Trial(operator, variant, seed, function, tolerance)
                for variant in variants
            ]
    if not trials:
        raise TypeError(f"the definition has no such types as those of {like}")
    # If time runs out, each chip has had its first types.
    trials.sort(key=lambda t: _variants(t.operator.config, example).index(t.variant))

    summary = Summary()
    found: dict[str, _Found] = {}
    refusals = []
    for number, trial in enumerate(trials):
        title = (
            f"{trial.operator.name} on {trial.operator.product.name}, "
            f"{trial.operator.config.label(trial.variant)}"
        )
        left = start + budget * _SHARE_FOR_SEARCH - time.monotonic()
        if summary.launches and left <= 0:
            summary.lines.append(f"{title}: no time left")
            continue
        progress(f"[{number + 1}/{len(trials)}] {title}")
        try:
            _prepare(trial, example)
        except TilingError as error:
            if not error.crashed:
                refusals.append(error)
                summary.lines.append(f"{title}: the example is refused")
                continue
        deadline = time.monotonic() + left / min(len(trials) - number, 2)
        outcome = _search(
            trial, Shapes(trial, example, fixed), cases, deadline, found, summary
        )
        summary.lines.append(f"{title}: {outcome}")
    if not summary.launches:
        raise refusals[0]
    if (
        missed := {key for trial in trials for key in trial.operator.tiling_keys}
        - summary.keys
    ):
        summary.lines.append(
            f"keys that were not reached: {', '.join(map(str, sorted(missed)))}"
        )
    if not found:
        return summary

    for number, each in enumerate(found.values() if cases > 1 else ()):
        progress(f"shrinking fault {number + 1} of {len(found)}")
        left = max(start + budget - time.monotonic(), budget * (1 - _SHARE_FOR_SEARCH))
        each.shrink(time.monotonic() + left / len(found))
    if function and not isinstance(reference, str):
        reference = (
            f"{function.__code__.co_filename}:{function.__name__}"
            if hasattr(function, "__code__")
            else None
        )
    arguments = {
        "name": name,
        "reference": reference,
        "tolerance": tolerance,
        "seed": seed,
        "flags": flags,
    }
    reports = [each.describe(project.directory, arguments) for each in found.values()]
    raise SweepError("\n\n".join([*reports, str(summary)]))
