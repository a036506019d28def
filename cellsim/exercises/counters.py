"""Lesson 02: Life with counters of two colours."""

from itertools import product

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import Exercises, Mistake, Task
from cellsim.exercises import life_mistakes as known
from cellsim.language import N_

_STACK = Mistake("stack_miscounted", N_("A stack counts as one neighbour, and a white as none."))
_PATIENT = Mistake("waited", N_("That is the careful result. Here, each change counts at once."))

EXERCISES: Exercises = {
    "counters_neighbours": Prediction(3, {_STACK: 4}),
    "counters_population": Prediction(7, {known.ONLY_NEW: 3}),
    "removed_too_soon": Prediction(1, {_PATIENT: 3}),
    "born_too_soon": Prediction(6, {_PATIENT: 3}),
    "misplaced_counter": Prediction("E4"),
    "row_of_four": Prediction(2),
    "next_state": Task(
        known.conway,
        lambda: product((1, 0), range(9)),
        known.rule_mistakes(lambda alive, count: (alive, count)),
    ),
}
