"""Lesson 04: Life by convolution, on uint8 arrays."""

import numpy as np

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import Exercises, Mistake, Task, like
from cellsim.checker.trials import Case
from cellsim.exercises import life_mistakes as known
from cellsim.exercises.first_steps import ITSELF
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
_CROSS = [(-1, 0), (0, -1), (0, 1), (1, 0)]
_AMBIGUOUS = {_KEYWORDS: lambda trials: all("is ambiguous" in str(t.error) for t in trials)}


def _boards() -> list[Case]:
    return [(board,) for board in known.boards()]


def _next(board: Board) -> Board:
    return step(board, engine="slices")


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
        lambda board, counts: known.conway(board, counts).astype(np.uint8),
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
