"""Life backwards: a SAT solver finds a board's parent, or proves that it has none."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, count

import numpy as np
from numpy.typing import ArrayLike

from cellsim.language import _, patiently
from cellsim.life.boards import Board, as_board, widened
from cellsim.life.patterns import Pattern
from cellsim.life.rules import LIFE

MAX_SQUARES = 2500
_DEAD_ENDS_A_SPELL = 5000


def find_parent(board: ArrayLike | Pattern) -> Board | None:
    """A board, a cell larger on every side, whose middle becomes `board` in Life; or None.

    The dead cells of the rectangle count, and what happens outside it does not. None is a proof:
    the board is a Garden of Eden. It may have 2500 squares; past about 400, a search can be long.

    >>> find_parent([[1, 1, 1]]).shape
    (3, 5)
    """
    from pysat.solvers import Glucose4  # No other part of Life needs it.

    if isinstance(board, Pattern):
        if board.rule != str(LIFE):
            raise ValueError(_("Parents are found in Life only, not in {rule}.", rule=board.rule))
        board = board.to_board()
    child = as_board(board)
    if child.size > MAX_SQUARES:
        raise ValueError(
            _(
                "A parent search takes at most {limit} squares; this board has {n}.",
                limit=MAX_SQUARES,
                n=child.size,
            )
        )
    rows, columns = child.shape
    unknowns = np.arange(1, (rows + 2) * (columns + 2) + 1).reshape(rows + 2, columns + 2)
    with Glucose4() as solver:
        for (row, column), alive in np.ndenumerate(child):
            around = unknowns[row : row + 3, column : column + 3].ravel().tolist()
            solver.append_formula(list(_clauses(around.pop(4), around, bool(alive))))
        solver.set_phases((-unknowns).ravel().tolist())  # Try dead first: sparser parents.
        for _spell in patiently(count()):  # Python hears Interrupt only between spells.
            solver.conf_budget(_DEAD_ENDS_A_SPELL)
            if (found := solver.solve_limited(expect_interrupt=True)) is not None:
                break
        return widened(np.isin(unknowns, solver.get_model())) if found else None


def _clauses(cell: int, around: list[int], alive: bool) -> Iterator[list[int]]:
    """Lists of which one item must hold: n means "n is alive", and -n "n is dead"."""
    if alive:
        yield from ([-n for n in four] for four in combinations(around, 4))  # at most 3
        yield from (list(seven) for seven in combinations(around, 7))  # at least 2
        yield from ([cell, *six] for six in combinations(around, 6))  # alive, or at least 3
    else:
        for three in combinations(around, 3):  # not exactly 3
            yield [-n if n in three else n for n in around]
        for two in combinations(around, 2):  # not alive with 2 (nor with one more)
            others = [n for n in around if n not in two]
            yield [-cell, -two[0], -two[1], *others[1:]]
