"""Takes the advice on flags and barriers, with the sanitizer as the judge."""

import random

import asc_clang
import numpy as np
import pytest
from conftest import advice_of, line_of, lines_of

NOTHING, COPY_IN, COPY_OUT, COMPUTE, LOAD, STORE, BARRIER, FLAG = range(8)
PIPES = {"S": 0, "V": 1, "MTE2": 4, "MTE3": 5, "ALL": 6}
S, V, MTE2, MTE3, ALL = PIPES.values()
PIPE_OF = {COPY_IN: MTE2, COPY_OUT: MTE3, COMPUTE: V, LOAD: S, STORE: S}
FIRST_LINE = line_of("program.asc", "first")


def run(profile, program, soc="Ascend910B1"):
    numbers = np.zeros((12, 3), np.int32)
    numbers[: len(program)] = program
    x = np.arange(3 * 64, dtype=np.float32)
    return profile("program.asc", "program", x, numbers, soc=soc)


def take(program, advice):
    changed = list(program)
    for each in advice:
        place = each["line"] - FIRST_LINE
        if each["kind"] == "needless-sync":
            changed[place] = NOTHING, 0, 0
        elif each["kind"] == "broad-barrier":
            setter, waiter = (PIPES[each["replacement"][end]] for end in ["from", "to"])
            changed[place] = BARRIER if setter == waiter else FLAG, setter, waiter
    return changed


def random_program(chance):
    kinds = chance.choices(list(PIPE_OF), weights=[3, 3, 4, 1, 1], k=4)
    program = []
    for kind, following in zip(kinds, kinds[1:] + kinds[:1], strict=True):
        program.append((kind, chance.randrange(3), chance.randrange(3)))
        own, other = PIPE_OF[kind], PIPE_OF[following]
        onward = FLAG if own != other else BARRIER, own, other
        anywhere = FLAG, *chance.sample([S, V, MTE2, MTE3], 2)
        program += chance.sample([onward, onward, anywhere, (BARRIER, ALL, 0)], 2)
    # Scalar code has no barrier of its own.
    return [(NOTHING, 0, 0) if each == (BARRIER, S, S) else each for each in program]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("soc", ["Ascend910B1", "Ascend950PR_9589"])
def test_taking_it_leaves_the_sanitizer_silent(profile, soc):
    chance = random.Random(0)
    changes = 0
    for _ in range(30):
        program = random_program(chance)
        try:
            advice = run(profile, program, soc)["advice"]
        except (asc_clang.SanitizerError, Warning):
            continue
        changed = take(program, advice)
        changes += sum(a != b for a, b in zip(program, changed, strict=True))
        assert lines_of(run(profile, changed, soc), "needless-sync") == [], program
        run(profile, take(program, chance.sample(advice, len(advice) // 2)), soc)
    assert changes > 50


def test_what_is_left_is_needed(profile):
    program = [
        (COPY_IN, 0, 0),
        (BARRIER, ALL, 0),
        (COMPUTE, 1, 0),
        (BARRIER, V, 0),
        (FLAG, V, MTE3),
        (FLAG, V, MTE3),
        (COPY_OUT, 1, 1),
        (FLAG, MTE3, MTE2),
    ]
    launch = run(profile, program)
    assert lines_of(launch, "needless-sync") == [FIRST_LINE + 3, FIRST_LINE + 5]
    (narrowed,) = advice_of(launch, "broad-barrier")
    assert narrowed["replacement"] == {"from": "MTE2", "to": "V"}
    changed = take(program, launch["advice"])
    run(profile, changed)
    for place in 1, 4, 7:
        with pytest.raises(asc_clang.SanitizerError):
            run(profile, [*changed[:place], (NOTHING, 0, 0), *changed[place + 1 :]])


def test_the_lines_of_a_flag_go_together(profile):
    launch = profile("program.asc", "pairs", np.zeros(256, np.float32))
    (advice,) = advice_of(launch, "needless-sync")
    lines = [each["line"] for each in [advice, *advice["related"]]]
    marks = "primes", "waits", "sets", "drains"
    assert lines == [line_of("program.asc", mark) for mark in marks]


def test_other_cores_may_need_it(profile):
    launch = profile("program.asc", "exchange", np.zeros(128, np.float32), blocks=2)
    assert lines_of(launch, "needless-sync") == []
