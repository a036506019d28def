"""Lesson 05: periods, speeds and kinds of pattern."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, product

import numpy as np

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import EARLY_RETURN, Exercises, Mistake, Symptom, Task, like
from cellsim.checker.trials import Case, same, shown
from cellsim.exercises.life_mistakes import FROM_ZERO, OFF_BY_ONE
from cellsim.language import N_, _
from cellsim.life import Pattern, identify, parse, pattern

_BY_COUNT = Mistake(
    "population_only", N_("The same number of cells is not the same cells: compare the patterns.")
)
_PER_PERIOD = Mistake("not_divided", N_("That is for a whole period: divide by its length."))
_MOLD = "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!"  # of period 4
_LOAFER = "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"  # a ship of period 7
_EXAMPLES = (
    "block",
    "blinker",
    "beacon",
    "pulsar",
    "figure-8",
    "pentadecathlon",
    "glider",
    "acorn",
)


def _examples() -> Iterator[Case]:
    yield from ((pattern(name),) for name in _EXAMPLES)
    # With a pentadecathlon, these have periods 30, 60 and 120.
    for part in (
        pattern("blinker"),
        Pattern(parse(_MOLD).to_array(), name="p4"),
        pattern("figure-8"),
    ):
        parts = part, pattern("pentadecathlon")
        cells = np.vstack([parts[0].to_array(), parts[1].to_array() + 20])
        yield (Pattern(cells, name=" + ".join(each.name for each in parts)),)


def _period(
    start: Pattern, look: Callable[[Pattern], object] = lambda same: same, last: int = 30
) -> int:
    return next((n for n in range(1, last + 1) if look(start.advance(n)) == look(start)), 0)


def _motion(ship: Pattern) -> tuple[int, int, int]:
    period = identify(ship).period or 0
    rows, columns = ship.advance(period).to_array().min(axis=0) - ship.to_array().min(axis=0)
    return period, int(rows), int(columns)


def _ships() -> Iterator[Case]:
    yield from ((pattern(name),) for name in ("glider", "LWSS", "blinker", "block"))
    yield (
        Pattern(
            pattern("glider").to_array() * (-1, 1) + (7, 20), name="↕ " + pattern("glider").name
        ),
    )
    yield (Pattern(parse(_LOAFER).to_array(), name="loafer"),)


def _decoded(text: str) -> list[tuple[int, int]]:
    return sorted(parse(f"x = 0, y = 0\n{text}").cells)


@dataclass(frozen=True, repr=False)
class _Suspect:
    """A test for still lifes, which the pupil's own tests must judge."""

    number: int
    verdict: Callable[[Pattern], bool]

    def __call__(self, candidate: Pattern) -> bool:
        return self.verdict(candidate)

    def __repr__(self) -> str:
        return _("suspect_{n}", n=self.number)


_SUSPECTS: dict[Mistake, Callable[[Pattern], bool]] = {
    Mistake("rejects_the_right_one", N_("This function is right, and your tests reject it.")): (
        lambda each: each.advance(1) == each
    ),
    Mistake("misses_always_true", N_("This function always answers True, and passes.")): (
        lambda each: True
    ),
    Mistake("misses_always_false", N_("This function always answers False, and passes.")): (
        lambda each: False
    ),
    Mistake("misses_population", N_("This function only compares populations, and passes.")): (
        lambda each: each.advance(1).population == each.population
    ),
    Mistake("misses_period_3", N_("This function waits 3 generations to compare, and passes.")): (
        lambda each: each.advance(3) == each
    ),
}


def _is_the_suspect(number: int) -> Symptom:
    return lambda done: shown(done).case[0].number == number and same(shown(done).got, number != 1)


EXERCISES: Exercises = {
    "ship_motion": Task(
        _motion,
        _ships,
        {
            Mistake(
                "backwards", N_("The shift has the wrong sign: it is after, less before.")
            ): like(lambda ship: np.multiply(_motion(ship), (1, -1, -1))),
            Mistake("swapped_axes", N_("Give the rows first, and then the columns.")): like(
                lambda ship: np.take(_motion(ship), (0, 2, 1))
            ),
            FROM_ZERO: like(lambda ship: (0, 0, 0)),
        },
    ),
    "decode_rle": Task(
        _decoded,
        lambda: product(("obo!", "3o!", "o$bo!", "bo$2bo$3o!", "bo2$2o!", "12bo$10o!", "o12$o!")),
        {
            Mistake(
                "returns_a_grid",
                N_("You return rows of squares. Return the live cells, as (row, column) pairs."),
            ): lambda done: same(done[0].got, [(1, 0, 1)]),
            Mistake("one_digit", N_("A number may have several digits: 12 is twelve.")): like(
                lambda text: _decoded(re.sub(r"\d(?=[1-9])", "", text).replace("10o", "o")),
                lambda text: _decoded(re.sub(r"\d(?=[1-9])", "", text).replace("10o", "")),
                lambda text: _decoded(text.replace("12$", "2$")),
                lambda text: _decoded(text.replace("12$", "$")),
            ),
            Mistake("rows_not_repeated", N_("A number before $ repeats it too.")): like(
                lambda text: _decoded(re.sub(r"\d+\$", "$", text))
            ),
        },
        tidy=lambda cells: sorted(map(tuple, cells)),
    ),
    "own_tests": Task(
        lambda suspect: suspect.number == 1,
        lambda: [(_Suspect(n, verdict),) for n, verdict in enumerate(_SUSPECTS.values(), 1)],
        {mistake: _is_the_suspect(n) for n, mistake in enumerate(_SUSPECTS, 1)},
    ),
    "hunt_populations": Task(
        lambda start, count: [start.advance(n).population for n in range(count)],
        lambda: product(map(pattern, ("block", "R-pentomino", "acorn")), (2, 4, 7)),
        planted=lambda start, count: [
            start.advance(n).population for n in accumulate(range(count))
        ],
    ),
    "period": Task(
        _period,
        _examples,
        {
            _BY_COUNT: like(lambda start: _period(start, lambda each: each.population)),
            EARLY_RETURN: like(lambda start: _period(start) == 1),
            Mistake("searches_too_far", N_("Past 30 generations, the answer is 0.")): like(
                lambda start: _period(start, last=60), lambda start: _period(start, last=120)
            ),
            FROM_ZERO: like(lambda start: 0),
            OFF_BY_ONE: like(
                lambda start: max(_period(start) - 1, 0),
                lambda start: _period(start) + (_period(start) > 0),
            ),
        },
    ),
    "ship_speed": Prediction(0.5, {_PER_PERIOD: 2}),
    "mystery_kinds": Prediction(
        [N_("oscillator"), N_("spaceship"), N_("still life"), N_("methuselah")],
        names=("oscillator", "spaceship", "still life", "methuselah", "gun"),
    ),
    "boards_without_parent": Prediction(
        9627,
        {
            Mistake("empty_box_counted", N_("Nearly: the empty board's own box is taken.")): 9628,
            Mistake("letters_left", N_("Those are the letters left. For how many boxes?")): 55908,
        },
    ),
}
