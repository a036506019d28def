"""Lesson 05: periods, speeds and kinds of pattern."""

from collections.abc import Callable, Iterator

import numpy as np

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import Exercises, Mistake, Task, like
from cellsim.checker.trials import Case
from cellsim.exercises.first_steps import EARLY_RETURN
from cellsim.language import N_
from cellsim.life import Pattern, parse, pattern

_BY_COUNT = Mistake(
    "population_only", N_("The same number of cells is not the same cells: compare the patterns.")
)
_OFF_BY_ONE = Mistake("off_by_one", N_("Your count is off by one: a still life has period 1."))
_FROM_ZERO = Mistake(
    "starts_at_zero", N_("After 0 generations every pattern equals itself: start at 1.")
)
_PER_PERIOD = Mistake("not_divided", N_("That is for a whole period: divide by its length."))
_MOLD = "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!"  # of period 4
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


EXERCISES: Exercises = {
    "period": Task(
        _period,
        _examples,
        {
            _BY_COUNT: like(lambda start: _period(start, lambda each: each.population)),
            EARLY_RETURN: like(lambda start: _period(start) == 1),
            Mistake("searches_too_far", N_("Past 30 generations, the answer is 0.")): like(
                lambda start: _period(start, last=60), lambda start: _period(start, last=120)
            ),
            _FROM_ZERO: like(lambda start: 0),
            _OFF_BY_ONE: like(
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
    "gun_population": Prediction(
        536, {Mistake("gun_left_out", N_("Those are the gliders. Add the gun itself.")): 500}
    ),
}
