"""Lesson 01: the first automata, by hand."""

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import Exercises, Mistake
from cellsim.exercises.life_mistakes import ITSELF, ONLY_NEW
from cellsim.language import N_

_AT_LEAST_ONE = Mistake("at_least_one", N_("A square beside two live cells stays empty."))
_RING = Mistake("outer_ring_only", N_("The nearer squares are neighbours too."))
_DIAGONAL = Mistake("no_diagonals", N_("A diagonal step gains a row and a column at once."))

EXERCISES: Exercises = {
    "crystal_cells": Prediction(21, {_AT_LEAST_ONE: 25, ONLY_NEW: 12}),
    "rule_30_row": Prediction([0, 1, 1, 0, 0, 1, 0]),
    "moore_neighbours": Prediction(48, {ITSELF: 49, _RING: 24}),
    "von_neumann_neighbours": Prediction(84, {ITSELF: 85, _RING: 24}),
    "light_speed": Prediction(30, {_DIAGONAL: 50}),
    "crystal_intruder": Prediction([1, 5]),
}
