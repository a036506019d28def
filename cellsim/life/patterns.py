"""Patterns: sets of live cells on the infinite plane."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from operator import index

import numpy as np
from numpy.typing import ArrayLike

from cellsim.common.arguments import whole
from cellsim.language import _
from cellsim.life import plane
from cellsim.life.boards import Board, as_board, as_shape
from cellsim.life.formats import rle
from cellsim.life.rules import as_rule


class Pattern:
    """An immutable set of live (row, column) `cells`, with a B/S `rule` and a `name`.

    Patterns are equal when their cells and rules are.

    >>> blinker = Pattern([(0, 0), (0, 1), (0, 2)])
    >>> sorted(blinker.advance(1).cells), blinker.advance(2) == blinker
    ([(-1, 1), (0, 1), (1, 1)], True)
    """

    def __init__(
        self, cells: Iterable[tuple[int, int]] | plane.Cells, rule: str = "B3/S23", name: str = ""
    ) -> None:
        self._rule, self._name = as_rule(rule), str(name)
        if 0 in self._rule.birth:
            raise ValueError(_("A rule with B0 would fill the infinite plane in one generation."))
        self._keys = plane.to_keys(_as_cells(cells))

    @classmethod
    def from_board(cls, board: ArrayLike, rule: str = "B3/S23") -> Pattern:
        """The board's live cells, at the rows and columns that they have on it."""
        squares = as_board(board)
        plane.limit_population(int(np.count_nonzero(squares)))
        return cls(np.argwhere(squares), rule)

    @cached_property
    def cells(self) -> frozenset[tuple[int, int]]:
        return frozenset((row, column) for row, column in self.to_array().tolist())

    @property
    def population(self) -> int:
        return len(self._keys)

    @property
    def rule(self) -> str:
        return str(self._rule)

    @property
    def name(self) -> str:
        return self._name

    @property
    def nbytes(self) -> int:
        return int(self._keys.nbytes)

    def advance(self, generations: int = 1) -> Pattern:
        """The pattern after so many generations."""
        keys = self._keys
        for _generation in range(whole(generations, "generations")):
            keys = plane.step(keys, self._rule)
        return Pattern(plane.to_cells(keys), self.rule, self.name)

    def to_array(self) -> plane.Cells:
        """The cells as an (n, 2) array of rows and columns, in reading order."""
        return plane.to_cells(self._keys)

    def to_board(self, shape: tuple[int, int] | None = None) -> Board:
        """The pattern's own rectangle, or the pattern centred on a board of (rows, columns)."""
        cells = self.to_array()
        if not len(cells):
            return np.zeros((1, 1) if shape is None else as_shape(shape), np.int64)
        cells -= cells.min(axis=0)
        needed = cells.max(axis=0) + 1
        shape = as_shape(tuple(needed) if shape is None else shape)
        if (needed > shape).any():
            raise ValueError(
                _(
                    "The pattern takes {needed} squares, and does not fit on a board of {shape}.",
                    needed=f"{needed[0]} × {needed[1]}",
                    shape=f"{shape[0]} × {shape[1]}",
                )
            )
        board = np.zeros(shape, np.int64)
        board[tuple((cells + (shape - needed) // 2).T)] = 1
        return board

    def to_rle(self) -> str:
        """The pattern as the text of an RLE file, with its name, rule and position."""
        return rle.write(self.to_array(), self.rule, self.name)

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AttributeError(_("A pattern cannot be changed. Make a new one."))
        super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._rule == other._rule and np.array_equal(self._keys, other._keys)

    def __hash__(self) -> int:
        return hash((self._rule, self._keys.tobytes()))

    def __repr__(self) -> str:
        return f"Pattern(population={self.population}, rule={self.rule!r}, name={self.name!r})"


def as_pattern(pattern: Pattern | ArrayLike) -> Pattern:
    """A pattern unchanged, or the pattern on a board."""
    return pattern if isinstance(pattern, Pattern) else Pattern.from_board(pattern)


def _as_cells(cells: Iterable[tuple[int, int]] | plane.Cells) -> plane.Cells:
    too_far = _("Rows and columns must lie within {limit} of zero.", limit=plane.MAX_COORDINATE)
    if isinstance(cells, np.ndarray) and cells.dtype == np.int64 and cells.shape[1:] == (2,):
        array = cells
    else:
        try:
            pairs: Iterator[tuple[int, int]] = ((index(r), index(c)) for r, c in cells)
            array = np.array(list(islice(pairs, plane.MAX_POPULATION + 1)), np.int64).reshape(-1, 2)
        except (TypeError, ValueError):
            raise ValueError(_("Cells are (row, column) pairs of whole numbers.")) from None
        except OverflowError:
            raise ValueError(too_far) from None
    plane.limit_population(len(array))
    if max(-int(array.min(initial=0)), int(array.max(initial=0))) > plane.MAX_COORDINATE:
        raise ValueError(too_far)
    return array
