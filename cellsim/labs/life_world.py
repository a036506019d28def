"""The Life lab's world, and the view of it. Only here does it matter whether it has edges."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from cellsim.language import _
from cellsim.life import Pattern, run
from cellsim.life.boards import Board, as_board, as_shape
from cellsim.life.engines import run_in_bytes
from cellsim.life.plane import Cells

Pair = tuple[int, int]  # rows and columns
_FORESIGHT = 45  # generations, in which a gun's parts all meet
_MOST_SQUARES = 600  # in a row of the plane's picture; past that, several share one


@dataclass(frozen=True)
class LifeWorld:
    cells: Board | Pattern  # a pattern on the infinite plane, and otherwise a board
    edges: str
    size: Pair  # the board's, or on the plane that of the view at a zoom of 1
    rule: str

    @property
    def nbytes(self) -> int:
        return self.cells.nbytes

    @property
    def population(self) -> int:
        if isinstance(self.cells, Pattern):
            return self.cells.population
        return int(np.count_nonzero(self.cells))

    def points(self) -> Cells:
        """The live cells, where they are seen, unless they interact across a torus's seam."""
        if isinstance(self.cells, Pattern) or self.edges != "wrap":
            return self.gathered()
        sides = (self.cells, self.cells.T)
        return self.gathered([_interact_across_seam(board, self.rule) for board in sides])

    def gathered(self, across: Sequence[bool] = (True, True)) -> Cells:
        """The live cells, with a torus cut open at its widest gap along these axes."""
        if isinstance(self.cells, Pattern):
            return self.cells.to_array()
        points = Pattern.from_board(self.cells).to_array()
        if self.edges == "wrap" and len(points):
            for places, side in compress(zip(points.T, self.size), across):
                places[places < _after_widest_gap(np.unique(places), side)] += side
        return points

    def pattern(self) -> Pattern:
        return Pattern(self.points(), self.rule, getattr(self.cells, "name", ""))

    def holding(self, cells: Board | Pattern, middle: Pair | None = None) -> "LifeWorld":
        """This world with other cells. A pattern is laid on a board round `middle`, or its own."""
        if self.edges == "infinite":
            cells = cells if isinstance(cells, Pattern) else Pattern.from_board(cells)
            return replace(self, cells=Pattern(cells.to_array(), self.rule, cells.name))
        if not isinstance(cells, Pattern):
            return replace(self, cells=cells, size=as_shape(cells.shape))
        points, board = cells.to_array(), np.zeros(as_shape(self.size), np.uint8)
        low, high = _corners(points)
        if (high - low >= self.size).any():
            raise ValueError(
                _(
                    "These cells take {needed} squares, and a board of {size} would lose some. "
                    "Choose more columns, or another pattern first.",
                    needed=" × ".join(map(str, high - low + 1)),
                    size=" × ".join(map(str, self.size)),
                )
            )
        corner = (low + high + 2 - self.size) // 2
        if middle is not None:
            corner = np.subtract(middle, np.array(self.size) // 2).clip(high + 1 - self.size, low)
        board[tuple((points - corner).T)] = 1
        return replace(self, cells=board)

    def advanced(self) -> "LifeWorld":
        if isinstance(self.cells, Pattern):
            return replace(self, cells=self.cells.advance(1))
        return replace(self, cells=run_in_bytes(as_board(self.cells), 1, self.rule, self.edges))

    def is_alive(self, square: Pair) -> bool:
        if isinstance(self.cells, Pattern):
            return bool((self.points() == square).all(axis=1).any())
        return bool(self.cells[square])

    def painted(self, square: Pair, alive: bool) -> "LifeWorld":
        if isinstance(self.cells, Pattern):
            others = self.points()[(self.points() != square).any(axis=1)]
            return self.holding(Pattern(np.vstack([others, square]) if alive else others))
        board = self.cells.copy()
        board[square] = alive
        return self.holding(board)


def _interact_across_seam(board: Board, rule: str) -> bool:
    """Whether the near future would differ if the first rows could not feel the last."""
    apart = run(
        np.pad(board, ((_FORESIGHT + 1,) * 2, (0, 0))), _FORESIGHT, rule=rule, engine="bits"
    )
    rows, columns = np.nonzero(apart)
    rolled_up = np.zeros_like(board)
    rolled_up[(rows - _FORESIGHT - 1) % len(board), columns] = 1
    return not np.array_equal(rolled_up, run(board, _FORESIGHT, rule=rule, engine="bits"))


def _after_widest_gap(occupied: Cells, side: int) -> int:
    """Where to cut a ring of squares open."""
    gaps = np.diff(occupied, prepend=occupied[-1] - side)
    return int(occupied[gaps.argmax()])


def _corners(points: Cells) -> tuple[Cells, Cells]:
    points = points if len(points) else np.zeros((1, 2), np.int64)
    return points.min(axis=0), points.max(axis=0)


def _pair(values: Cells) -> Pair:
    return int(values[0]), int(values[1])


@dataclass(frozen=True)
class View:
    """Which part of a world is on screen."""

    zoom: float = 1
    middle: Pair = (0, 0)

    def shape(self, world: LifeWorld) -> Cells:
        return np.maximum(1, np.rint(np.divide(world.size, self.zoom))).astype(np.int64)

    def corner(self, world: LifeWorld) -> Cells:
        shape = self.shape(world)
        corner: Cells = self.middle - shape // 2
        if world.edges == "infinite" or (world.edges == "wrap" and self.zoom > 1):
            return corner
        return corner.clip(0, world.size - shape)

    def grain(self, world: LifeWorld) -> int:
        """How many of the world's squares, each way, one of the picture's stands for."""
        return (
            math.ceil(self.shape(world).max() / _MOST_SQUARES) if world.edges == "infinite" else 1
        )

    def square(self, world: LifeWorld, in_picture: Pair) -> Pair:
        square = self.corner(world) + self.grain(world) * np.array(in_picture)
        return _pair(square % world.size if world.edges == "wrap" else square)

    def picture(self, world: LifeWorld) -> tuple[Board, int]:
        """What is in view, and how many live cells that is."""
        corner, shape, grain = self.corner(world), self.shape(world), self.grain(world)
        if not isinstance(world.cells, Pattern):
            part = world.cells
            if (shape < world.size).any():
                part = np.roll(part, tuple(-corner), axis=(0, 1))[: shape[0], : shape[1]]
            return part, int(np.count_nonzero(part))
        points = world.points()
        places = points[self._holds(world, points)] - corner
        picture = np.zeros((shape - 1) // grain + 1, np.uint8)
        picture[tuple((places // grain).T)] = 1
        return picture, len(places)

    def fitted(self, world: LifeWorld) -> "View":
        """The view centred on the cells, and zoomed out by halves until they all show."""
        if world.edges != "infinite" and self.zoom <= 1:
            return View(1, _pair(np.array(world.size) // 2))
        low, high = _corners(world.points())
        view = View(self.zoom, _pair((low + high + 1) // 2))
        while (high - low >= view.shape(world)).any():
            view = replace(view, zoom=2.0 ** math.ceil(math.log2(view.zoom) - 1))
        return view

    def following(self, world: LifeWorld) -> "View":
        """It follows the cells while they all fit, and holds still once they do not."""
        if world.edges != "infinite" and (self.zoom == 1 or world.population > 100_000):
            return self
        points = world.gathered()
        low, high = _corners(points)
        if not len(points) or self._holds(world, points, margin=1).all():
            return self
        if (high - low < self.shape(world) - 2).all():
            return replace(self, middle=_pair((low + high + 1) // 2))
        if not self._holds(world, points).any():
            return replace(self, middle=_pair(points[len(points) // 2]))
        return self

    def _holds(self, world: LifeWorld, points: Cells, margin: int = 0) -> Cells:
        places = points - self.corner(world)
        places = places % world.size if world.edges == "wrap" else places
        return np.asarray(((places >= margin) & (places < self.shape(world) - margin)).all(axis=1))
