# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Chooses shapes that are likely to break a kernel, and shrinks a failing one."""

import itertools
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from ..operators.definition import Product
from ..operators.work import in_parallel
from .example import Example
from .trial import Fault, Plan, Trial

Case = tuple[int, ...]
"""A size for each of those that vary."""

MOST_ELEMENTS = 1 << 23
_RANDOM_CASES = 60
_MOST_BOUNDARIES = 6


def _around(sizes: Iterable[int]) -> list[int]:
    return sorted(
        {size + step for size in sizes for step in (-1, 0, 1) if size + step > 0}
    )


class Shapes:
    """The cases for one product and one set of types."""

    def __init__(self, trial: Trial, example: Example, fixed: Sequence[int]) -> None:
        self._trial, self._example = trial, example
        self._sizes = example.sizes(fixed)
        self.first: Case = tuple(self._sizes)
        self.plans: dict[Case, Plan | Fault | None] = {}
        product: Product = trial.operator.product
        cores = product.vector_cores
        # A data block has 32 bytes and a repeat 256, and an instruction has at most
        # 255 repeats.
        width = max(trial.variant[0].type.bits // 8, 1)
        self._small = _around(
            [2, 32 // width, 64 // width, 256 // width, 256, cores // 2, cores]
        )
        shares = [
            product.ub_bytes // width // buffers for buffers in (1, 2, 3, 4, 6, 8, 16)
        ]
        self._large = [2 * cores + 5, 1000, 4097, 255 * 256 // width + 1]
        self._large += [size + step for size in shares for step in (0, 1)]
        self._large += [cores * size + 1 for size in (256, 2048, *shares[1::2])]

    def example(self, case: Case) -> Example:
        return self._example.resized(dict(zip(self._sizes, case, strict=True)))

    def _plan(self, cases: Iterable[Case]) -> None:
        new = [c for c in dict.fromkeys(cases) if c not in self.plans]
        new = [
            c
            for c in new
            if c == self.first or self.example(c).elements() <= MOST_ELEMENTS
        ]
        self.plans |= zip(
            new,
            in_parallel(lambda c: self._trial.plan(self.example(c)), new),
            strict=True,
        )

    def _key(self, case: Case) -> int | None:
        plan = self.plans[case]
        return plan.key if isinstance(plan, Plan) else None

    def _find_boundary(self, low: Case, high: Case) -> list[Case]:
        """The last case with the key of `low`, and the next one."""
        while (
            middle := tuple((a + b) // 2 for a, b in zip(low, high, strict=True))
        ) != low:
            self._plan([middle])
            low, high = (
                (middle, high) if self._key(middle) == self._key(low) else (low, middle)
            )
        return [low, high]

    def choose(self, count: int, seed: int) -> list[Case]:
        """Asks the tiling function about many cases, and returns the most varied."""
        self._plan([self.first])
        if count <= 1 or not self._sizes:
            return [self.first]
        dice = random.Random(seed)
        edges = sorted({*self._small, *self._large})
        lines = [
            [(*self.first[:axis], size, *self.first[axis + 1 :]) for size in edges]
            for axis in range(len(self.first))
        ]
        ones = (1,) * len(self.first)
        mixed = [
            tuple(
                dice.choice(dice.choice([self._small, self._small, self._large]))
                for _ in ones
            )
            for _ in range(_RANDOM_CASES)
        ]
        self._plan([ones, *itertools.chain(*lines), *mixed])
        changes = [
            pair
            for line in lines
            for pair in itertools.pairwise(case for case in line if case in self.plans)
            if self._key(pair[0]) != self._key(pair[1])
        ]
        # The largest are likeliest to be about memory.
        changes.sort(key=lambda pair: -max(pair[0]))
        surveyed = list(self.plans)
        boundaries = [
            c for pair in changes[:_MOST_BOUNDARIES] for c in self._find_boundary(*pair)
        ]

        # Each key, use of the cores and order of size gets its turn.
        groups: dict[object, list[Case]] = defaultdict(list)
        for case in dice.sample(surveyed, len(surveyed)):
            if isinstance(plan := self.plans[case], Plan):
                order = self.example(case).elements().bit_length() // 5
                groups[plan.key, min(plan.blocks, 2), order].append(case)
            elif plan:
                groups[plan.identity].append(case)
        rounds = itertools.zip_longest(*groups.values())
        varied = [case for cases in rounds for case in cases if case]
        by_key = {
            self._key(case): case for case in sorted(varied, key=sum, reverse=True)
        }
        ordered = dict.fromkeys(
            [self.first, ones, *by_key.values(), *boundaries, *varied]
        )
        return [case for case in ordered if self.plans[case]][:count]

    def shrink(
        self, failing: Case, fails: Callable[[Case], bool], seed: int, deadline: float
    ) -> Case:
        """A small case for which `fails` holds too."""
        import hypothesis
        from hypothesis import strategies

        known = {failing: True}

        def holds(case: Case) -> bool:
            if case not in known and time.monotonic() < deadline:
                known[case] = fails(case)
            return known.get(case, False)

        def up_to(most: int) -> "strategies.SearchStrategy[int]":
            powers = _around(1 << power for power in range(most.bit_length()))
            sizes = sorted(
                {
                    s
                    for s in (*range(1, 65), *powers, *self._small, *self._large)
                    if s < most
                }
            )
            # Most draws give the failing size itself, so that Hypothesis soon has a
            # failure to start from.
            return strategies.sampled_from(sizes + [most] * (4 * len(sizes) + 1))

        settings = hypothesis.settings(
            database=None,
            deadline=None,
            max_examples=500,
            phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        try:
            hypothesis.find(
                strategies.tuples(*map(up_to, failing)),
                holds,
                settings=settings,
                random=random.Random(seed),
            )
        except hypothesis.errors.NoSuchExample:
            pass
        return min(
            (case for case, failed in known.items() if failed),
            key=lambda c: (self.example(c).elements(), c),
        )
