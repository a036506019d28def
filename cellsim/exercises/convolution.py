"""Lesson 04: Life by convolution."""

import numpy as np

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import Exercises, Mistake, Task, like
from cellsim.checker.trials import Case
from cellsim.exercises import life_mistakes as known
from cellsim.exercises.life_mistakes import ITSELF
from cellsim.language import N_
from cellsim.life import step
from cellsim.life.boards import Board

_KEYWORDS = Mistake(
    "and_or_on_arrays",
    N_("On arrays, use & and | for and and or, with each comparison in parentheses."),
)
_PARENTHESES = Mistake("missing_parentheses", _KEYWORDS.advice)
_ONLY_0_OR_1 = Mistake(
    known.BOOLEANS.name,
    N_("Your counts stop at 1, as those of a convolution of booleans do: use integers."),
)
_ALWAYS_LIFE = Mistake("always_life", N_("That is always Conway's rule: use the two lists."))
_LISTS_SWAPPED = Mistake(
    "lists_swapped",
    N_("The lists are exchanged: birth is for the dead, and survival for the living."),
)
_BIRTH_FOR_ALL = Mistake("birth_for_all", N_("Only a dead cell can be born: ask that too."))
_CROSS = [(-1, 0), (0, -1), (0, 1), (1, 0)]
_AMBIGUOUS = {_KEYWORDS: lambda trials: all("is ambiguous" in str(t.error) for t in trials)}


def _boards() -> list[Case]:
    return [(board,) for board in known.boards()]


def _next(board: Board) -> Board:
    return step(board, engine="slices")


def _any_rule(board: Board, birth: list[int], survival: list[int]) -> Board:
    counts = known.counts(board)
    return np.where(board, np.isin(counts, survival), np.isin(counts, birth)) * 1


def _boards_and_rules() -> list[Case]:
    return [(board, *rule) for rule in known.RULES for board in known.boards()]


SLICES_STEP = Task(_next, _boards, {**_AMBIGUOUS, **known.STEPPING})
EXERCISES: Exercises = {
    "neighbour_counts": Task(
        known.counts,
        _boards,
        {
            **known.CONVOLVING,
            _ONLY_0_OR_1: like(lambda board: known.counts(board) > 0),
            **known.miscounts(lambda counts, _board: counts),
            **known.ONLY_EDGES,
        },
    ),
    "array_rule": Task(
        known.conway,
        lambda: [(board, known.counts(board)) for board in known.boards()],
        {
            **_AMBIGUOUS,
            _PARENTHESES: like(
                lambda b, n: (n == 3) | b == 1 & (n == 2), lambda b, n: (n == 3) | (b == 1 & n == 2)
            ),
            known.ALL_DEAD: like(lambda board, _counts: np.zeros_like(board)),
            **known.rule_mistakes(lambda board, counts: (board, counts)),
        },
    ),
    "convolution_step": Task(
        _next,
        _boards,
        {**known.CONVOLVING, **SLICES_STEP.mistakes},
    ),
    "any_rule_step": Task(
        _any_rule,
        _boards_and_rules,
        {
            **_AMBIGUOUS,
            **known.CONVOLVING,
            _LISTS_SWAPPED: like(lambda board, b, s: _any_rule(board, s, b)),
            _BIRTH_FOR_ALL: like(lambda board, b, s: _any_rule(board, b, b + s)),
            _ALWAYS_LIFE: like(lambda board, _birth, _survival: _next(board)),
            **known.ONLY_EDGES,
        },
    ),
    "hunt_crowded_cells": Task(
        lambda board: (board == 1) & (known.counts(board) > 3),
        _boards,
        _AMBIGUOUS,
        planted=lambda board: board == 1 & (known.counts(board) > 3),
    ),
    "living_totals": Prediction(
        [5, 6, 7],
        {Mistake("survival_left_out", N_("A live cell with 2 neighbours lives on too.")): [6, 7]},
    ),
    "cost_of_a_wider_board": Prediction(
        100,
        {Mistake("linear_cost", N_("The cost follows the number of cells, not the side.")): 10},
        tolerance=0.3,  # It may be read off the race's timings.
    ),
    "cross_counts": Task(
        lambda board: known.counts(board, _CROSS),
        _boards,
        {
            **known.CONVOLVING,
            ITSELF: like(lambda board: known.counts(board, [*_CROSS, (0, 0)])),
            Mistake("corners", N_("The four corners of this filter must be 0.")): like(
                known.counts
            ),
            **known.ONLY_EDGES,
        },
    ),
}
