"""Lessons 00 to 02: predictions that need no programming, and one very small function."""

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import Exercises, Mistake, Task, like
from cellsim.language import N_

ITSELF = Mistake("counts_itself", N_("A cell is not its own neighbour."))
EARLY_RETURN = Mistake(
    "early_return", N_("Your return seems to be inside the loop, and stops it at its first turn.")
)
_AT_LEAST_ONE = Mistake("at_least_one", N_("A square beside two live cells stays empty."))
_ONLY_NEW = Mistake("only_births", N_("That counts the births. Add the cells that stay."))
_RING = Mistake("outer_ring_only", N_("The nearer squares are neighbours too."))
_STACK = Mistake("stack_miscounted", N_("A stack counts as one neighbour, and a white as none."))
_DIAGONAL = Mistake("no_diagonals", N_("A diagonal step gains a row and a column at once."))
_PATIENT = Mistake("waited", N_("That is the careful result. Here, each change counts at once."))

EXERCISES: Exercises = {
    "glider_cells": Prediction(5),
    "count_alive": Task(
        sum,
        lambda: [([0, 1, 1],), ([0, 0],), ([1, 0, 1, 1, 1],)],
        {
            Mistake("counts_squares", N_("That counts every square, dead or alive.")): like(len),
            EARLY_RETURN: like(lambda row: row[0]),
        },
    ),
    "crystal_cells": Prediction(21, {_AT_LEAST_ONE: 25, _ONLY_NEW: 12}),
    "rule_30_row": Prediction([0, 1, 1, 0, 0, 1, 0]),
    "moore_neighbours": Prediction(48, {ITSELF: 49, _RING: 24}),
    "von_neumann_neighbours": Prediction(84, {ITSELF: 85, _RING: 24}),
    "light_speed": Prediction(30, {_DIAGONAL: 50}),
    "crystal_intruder": Prediction([1, 5]),
    "counters_neighbours": Prediction(3, {_STACK: 4}),
    "counters_population": Prediction(7, {_ONLY_NEW: 3}),
    "removed_too_soon": Prediction(1, {_PATIENT: 3}),
    "born_too_soon": Prediction(6, {_PATIENT: 3}),
    "misplaced_counter": Prediction("E4"),
    "row_of_four": Prediction(2),
}
