"""Ulam's crystal, grown with a slider."""

from __future__ import annotations

import numpy as np

from cellsim import automata
from cellsim.common.arguments import whole
from cellsim.labs.lab import GridLab, Run
from cellsim.language import _
from cellsim.life.boards import Board
from cellsim.plots.style import ORANGE
from cellsim.widgets import Outcome, Player, controls

LAST = 63


def crystal(generation: int = 0, *, play: bool = False) -> Player[Run]:
    """The crystal from this `generation` on, up to 63. `play` starts at once.

    >>> int(crystal(2).state.sum())
    9
    """
    return Player(CrystalLab(whole(generation, "generation", 0, LAST)), play)


class CrystalLab(GridLab[Run]):
    """The world is only a generation's number."""

    speed = 4

    def __init__(self, generation: int) -> None:
        super().__init__(("white", "black", ORANGE), _("Ulam's crystal, growing from one cell."))
        self.first, self.notice = Run(generation), _("The cells just born are orange.")
        slider = controls.Slider(_("Generation"), range(LAST + 1), whole=True)
        self.controls = [
            self.bind(slider, lambda state: state.world, lambda _s, n: Outcome(Run(n), pause=True))
        ]

    def reset(self, state: Run, first: Run) -> Run:
        return self.first

    def advance(self, state: Run) -> Run | None:
        return Run(state.world + 1) if state.world < LAST else None

    def clock(self, state: Run, time: int) -> str:
        return super().clock(state, state.world)

    def show(self, state: Run, time: int) -> str:
        generation, board = state.world, self.expose(state)
        older = np.pad(automata.crystal(generation - 1), 1) if generation else 0
        reach = max(8, 1 << generation.bit_length())  # The view widens at each power of two.
        self.view.show(np.pad(2 * board - older, reach - generation))
        return _("population {n}", n=board.sum())

    def expose(self, state: Run) -> Board:
        return automata.crystal(state.world)
