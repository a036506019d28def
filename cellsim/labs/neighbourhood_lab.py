"""Click a cell, and its neighbourhood lights up."""

from dataclasses import dataclass, replace

import numpy as np

from cellsim.common.arguments import Seed
from cellsim.labs.lab import GridLab, Run
from cellsim.language import _
from cellsim.life import random_board, step
from cellsim.plots.board_plots import outline
from cellsim.plots.style import RED
from cellsim.widgets import Player, Touch, controls

_SHAPE = (12, 18)
_DISTANCES = {"Moore": np.maximum, "von Neumann": np.add}  # from the rows and the columns apart


@dataclass(frozen=True)
class Chosen(Run):
    square: tuple[int, int] = (5, 8)
    kind: str = "Moore"
    radius: int = 1


def neighbourhood(*, seed: Seed = None) -> Player[Chosen]:
    """Moore's and von Neumann's neighbourhoods, on a torus drawn from `seed` that runs Life.

    >>> neighbourhood().state.shape
    (12, 18)
    """
    return Player(NeighbourhoodLab(seed))


class NeighbourhoodLab(GridLab[Chosen]):
    speed = 1
    film_frames = 8

    def __init__(self, seed: Seed) -> None:
        colours = ("white", "#6d6d6d", "#ffe08a", "#1a1a6e", RED)
        super().__init__(colours, _("A grid on which the chosen cell's neighbours are lit."))
        self.first, self.touchable = Chosen(random_board(_SHAPE, 0.25, seed)), self.ax
        self._frame = outline(self.ax, self.first.square, colour=RED)
        self.moving.append(self._frame)
        self.notice = _("Click a cell. Its neighbours turn yellow if dead, and dark blue if alive.")
        self.controls = [
            self.setting(controls.menu(_("Neighbourhood"), {k: k for k in _DISTANCES}), "kind"),
            self.setting(controls.Slider(_("Radius"), range(1, 6), whole=True), "radius"),
        ]

    def advance(self, state: Chosen) -> Chosen:
        return replace(state, world=step(state.world))

    def show(self, state: Chosen, time: int) -> str:
        board, (row, column) = state.world, state.square
        apart = [abs(i - at) for i, at in zip(np.indices(_SHAPE), state.square)]
        away = _DISTANCES[state.kind](*(np.minimum(d, side - d) for d, side in zip(apart, _SHAPE)))
        lit = (away > 0) & (away <= state.radius)
        self.view.show(board + 2 * lit.view(np.uint8))
        self._frame.set_xy((column - 0.5, row - 0.5))
        return _("neighbours: {n}, of which alive: {alive}", n=lit.sum(), alive=board[lit].sum())

    def touch(self, state: Chosen, touch: Touch) -> Chosen:
        return replace(state, square=touch.square)
