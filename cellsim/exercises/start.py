"""Lesson 00: a first prediction, and one very small function."""

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import EARLY_RETURN, Exercises, Mistake, Task, like
from cellsim.language import N_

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
}
