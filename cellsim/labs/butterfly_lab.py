"""Two runs of Life that differ by one cell, drawn one over the other."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from cellsim.common.arguments import Seed, fixed_seed, generator
from cellsim.labs.lab import CURVE_ROOM, GridLab, Run
from cellsim.language import _
from cellsim.life import random_board, run, step
from cellsim.life.boards import Board
from cellsim.plots.board_plots import outline
from cellsim.plots.style import RED
from cellsim.widgets import Player, Touch, controls

_SHAPE = (80, 120)
_MIDDLE = (40, 60)


@dataclass(frozen=True)
class Twins(Run):
    seed: int


def butterfly(*, seed: Seed = None, play: bool = False) -> Player[Twins]:
    """A soup drawn from `seed`, and its twin with one cell flipped. `play` starts at once.

    >>> butterfly(seed=1).state.shape  # both boards, stacked
    (2, 80, 120)
    """
    return Player(ButterflyLab(fixed_seed(seed)), play)


def _twins(seed: int) -> Twins:
    random = generator(seed)
    while True:  # Many flips heal at once. Draw soups until one does not.
        twins = np.stack([run(random_board(_SHAPE, 0.35, random), 10)] * 2)
        twins[1][_MIDDLE] ^= 1
        if np.count_nonzero(run(twins[0], 120) != run(twins[1], 120)) > 150:
            return Twins(twins, seed)


class ButterflyLab(GridLab[Twins]):
    speed = 15
    film_frames = 120

    def __init__(self, seed: int) -> None:
        words = _("Two worlds at once: grey where they agree, and red where they differ.")
        super().__init__(("white", "#c8c8c8", "#b22200"), words, room=CURVE_ROOM)
        self.first, self.touchable = _twins(seed), self.ax
        self._ring = outline(self.ax, _MIDDLE, 7, RED)
        self.moving.append(self._ring)
        self.add_curve(["#b22200"], _("generation"), _("cells"))
        self.notice = _("Click to flip one more cell in the second world.")
        again = self.draw_again(lambda state: _twins(state.seed))
        self.controls = [controls.text(words), controls.row(again)]

    def advance(self, state: Twins) -> Twins:
        return replace(state, world=np.stack([step(board) for board in state.world]))

    def measure(self, state: Twins) -> tuple[int]:
        return (int(np.count_nonzero(state.world[0] != state.world[1])),)

    def show(self, state: Twins, time: int) -> str:
        one, other = state.world
        self.view.show(np.where(one != other, 2, one))
        self._ring.set_visible(time == 0)
        return _("cells that differ: {n}", n=self.measure(state)[0])

    def touch(self, state: Twins, touch: Touch) -> Twins:
        if touch.dragged:
            return state
        twins: Board = state.world.copy()
        twins[1][touch.square] ^= 1
        return replace(state, world=twins)
