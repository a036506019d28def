"""Lesson 03: Life on lists of lists."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np

from cellsim.checker.predictions import Prediction
from cellsim.checker.slips import past_the_edge
from cellsim.checker.tasks import EARLY_RETURN, Exercises, Mistake, Task, like
from cellsim.checker.trials import Case, Trial, shown
from cellsim.exercises import life_mistakes as known
from cellsim.exercises.life_mistakes import ITSELF
from cellsim.language import N_
from cellsim.life import Pattern, pattern, run, step
from cellsim.life.loop import count_neighbours
from cellsim.own import Function

_JOINED = Mistake(
    "joined_edges", N_("Your edges still join. In Python, the index -1 is the last one.")
)
_ALSO_ITSELF = Mistake(
    ITSELF.name, N_("A cell is not its own neighbour. After that, look at the edges.")
)
_NEVER_MOVES_ON = Mistake(
    "first_generation_only",
    N_(
        "Only the first generation is compared. Does each turn of the loop start from the last "
        "one's board? Is return 0 after the loop?"
    ),
)
_ALWAYS_EQUAL = Mistake(
    "always_one", N_("You answer 1 for every board. Are you comparing a board with itself?")
)
_LIMIT = Mistake(
    "limit", N_("Try every generation up to the limit, that one included, and no more.")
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


def _dead_edges(offsets: list[tuple[int, int]], less_itself: bool = False) -> Function:
    return lambda board, row, column: (
        known.counts(board, offsets, "constant")[row, column] - less_itself * board[row][column]
    )


def _mirrored_in_place(board: list[list[int]]) -> list[list[int]]:
    for row in board:
        for column in range(len(row)):
            row[column] = row[-1 - column]
    return board


def _period(board: list[list[int]], limit: int) -> int:
    returns = (n for n in range(1, limit + 1) if run(board, n, engine="slices").tolist() == board)
    return next(returns, 0)


def _recurring() -> Iterator[Case]:
    for name, shape, limit in [
        ("blinker", (5, 6), 10),
        ("block", (4, 5), 10),
        ("glider", (5, 6), 10),
        ("glider", (5, 5), 25),
        ("glider", (5, 5), 20),
        ("glider", (5, 5), 19),
        ("pulsar", (17, 18), 5),
    ]:
        yield pattern(name).to_board(shape).tolist(), limit


def _next_cells(cells: set[tuple[int, int]]) -> set[tuple[int, int]]:
    return set(Pattern(cells).advance(1).cells)


def _sets() -> Iterator[Case]:
    yield ({(0, 0), (0, 1), (0, 2)},)
    yield (set(),)
    for board in known.boards():
        yield ({(row - 2, column - 3) for row, column in Pattern.from_board(board).cells},)


EXERCISES: Exercises = {
    "upturned_glider": Prediction(
        [-1, 1],
        {
            Mistake("as_before", N_("That is how the glider moved before it was turned over.")): [
                1,
                1,
            ],
            Mistake("axes_swapped", N_("Give the rows first, and then the columns.")): [1, -1],
            Mistake("one_a_generation", N_("In 4 generations, it gains only one square.")): [-4, 4],
            Mistake("both_reversed", N_("Only top and bottom were exchanged.")): [-1, -1],
        },
    ),
    "hunt_mirror": Task(
        lambda board: [row[::-1] for row in board],
        lambda: [(board.tolist(),) for board in islice(known.boards(), 4)],
        planted=_mirrored_in_place,
    ),
    "board_period": Task(
        _period,
        _recurring,
        {
            _NEVER_MOVES_ON: like(lambda board, limit: _period(board, 1)),
            known.FROM_ZERO: like(lambda board, limit: 0),
            _ALWAYS_EQUAL: like(lambda board, limit: 1),
            _LIMIT: like(
                lambda board, limit: _period(board, limit - 1),
                lambda board, limit: _period(board, limit + 1),
            ),
            known.OFF_BY_ONE: like(
                lambda board, limit: max(_period(board, limit) - 1, 0),
                lambda board, limit: (n := _period(board, limit)) and n + 1,
            ),
        },
    ),
    "set_step": Task(
        _next_cells,
        _sets,
        {
            Mistake(
                "no_births",
                N_("No cell is ever born: look at the squares round the live ones too."),
            ): like(lambda cells: _next_cells(cells) & cells)
        },
        tidy=set,
    ),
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
            known.NARROW: like(_dead_edges([(-1, -1), (-1, 0), (0, -1)])),
            EARLY_RETURN: like(
                *(_dead_edges([(-1, -1), (-1, 0), (-1, 1)][:n], less_itself=True) for n in (1, 3))
            ),
            Mistake("first_row_skipped", N_("Row 0 and column 0 are on the board too.")): like(
                lambda b, r, c: (
                    count_neighbours(np.pad(np.array(b)[1:, 1:], (1, 0)).tolist(), r, c, "dead")
                    - (0 in (r, c)) * b[r][c]
                )
            ),
            Mistake(
                "past_the_edge",
                N_("An index runs past the end of a list: skip what lies off the board."),
            ): past_the_edge,
            _EDGES: _right_inside,
        },
    ),
}
