"""Lesson 03: Life on lists of lists."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np

from cellsim.checker.slips import past_the_edge
from cellsim.checker.tasks import Exercises, Mistake, Task, like
from cellsim.checker.trials import Case, Trial, shown
from cellsim.exercises import life_mistakes as known
from cellsim.exercises.first_steps import ITSELF
from cellsim.language import N_
from cellsim.life import step
from cellsim.life.loop import count_neighbours

_JOINED = Mistake(
    "joined_edges", N_("Your edges still join. In Python, the index -1 is the last one.")
)
_ALSO_ITSELF = Mistake(
    ITSELF.name, N_("A cell is not its own neighbour. After that, look at the edges.")
)
_EDGES = Mistake("edges", N_("It is right inside the board, and wrong only on its edge."))


def _squares() -> Iterator[Case]:
    for board in [*islice(known.boards(), 7), np.ones((4, 5), int)]:
        # The middle first: a wrong count is easier to see where no edge is involved.
        for row, column in [(1, 2), *np.ndindex(board.shape)]:
            yield board.tolist(), row, column


def _right_inside(trials: Sequence[Trial]) -> bool:
    def inside(board: list[list[int]], row: int, column: int) -> bool:
        return 0 < row < len(board) - 1 and 0 < column < len(board[0]) - 1

    middle = [each for each in trials if inside(*each.case)]
    return shown(trials).error is None and all(each.passed for each in middle)


def _counts_itself_inside(trials: Sequence[Trial]) -> bool:
    """The lesson's first loops, copied with both their faults, fail first in the middle."""
    ended = [each for each in trials if each.error is None]
    itself = like(lambda board, r, c: count_neighbours(board, r, c) + board[r][c])
    return shown(trials).error is None and bool(itself(ended))


def _first_edges_join(board: list[list[int]], row: int, column: int) -> int:
    """Indices past the end are skipped, but -1 is not."""
    rows, columns = range(row - 1, row + 2), range(column - 1, column + 2)
    squares = [(r, c) for r, c in product(rows, columns) if r < len(board) and c < len(board[0])]
    return sum(board[r][c] for r, c in squares) - board[row][column]


EXERCISES: Exercises = {
    "count_neighbours": Task(
        count_neighbours,
        _squares,
        {
            **known.miscounts(lambda counts, _board, row, column: counts[row, column]),
            **known.SIZES,
            _ALSO_ITSELF: _counts_itself_inside,
            known.EDGES: _right_inside,
        },
    ),
    "next_state": Task(
        known.conway,
        lambda: product((1, 0), range(9)),
        known.rule_mistakes(lambda alive, count: (alive, count)),
    ),
    "life_step": Task(
        lambda board: step(board, engine="slices").tolist(),
        lambda: [(board.tolist(),) for board in known.boards()],
        known.STEPPING,
    ),
    "count_with_dead_edges": Task(
        lambda board, row, column: count_neighbours(board, row, column, "dead"),
        _squares,
        {
            ITSELF: like(lambda b, r, c: count_neighbours(b, r, c, "dead") + b[r][c]),
            _JOINED: like(count_neighbours, _first_edges_join),
            Mistake(
                "past_the_edge",
                N_("An index runs past the end of a list: skip what lies off the board."),
            ): past_the_edge,
            _EDGES: _right_inside,
        },
    ),
}
