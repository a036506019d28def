"""Langton's loop, copying itself."""

import numpy as np

from cellsim import automata
from cellsim.automata.langton import step
from cellsim.labs.lab import GridLab, Run
from cellsim.language import _
from cellsim.plots.board_plots import BoardView
from cellsim.plots.style import GREEN, ORANGE, PINK, RED, SKY
from cellsim.widgets import Outcome, Player, controls

_COLOURS = ("white", SKY, "#c8c8c8", GREEN, ORANGE, PINK, RED, "black")
_FIRST_COPY = 151
_SHAPE = (132, 198)


def langton_loop(*, play: bool = False) -> Player[Run]:
    """The loop and its colony, until they reach the edge. `play` starts at once.

    >>> int(langton_loop().state.max())  # a grid of 0 to 7
    7
    """
    return Player(LangtonLab(), play)


class LangtonLab(GridLab[Run]):
    speed = 15
    film_frames = _FIRST_COPY + 1

    def __init__(self) -> None:
        super().__init__(_COLOURS, _("Langton's loop builds a copy of itself."), room=34)
        key = self.figure.add_axes((0.3, 0.01, 0.4, 0.06))
        BoardView(key, _COLOURS).show(np.arange(8, dtype=np.uint8)[None])
        key.set_ylabel(_("states"), rotation=0, ha="right", va="center")
        for state in range(8):
            key.text(
                state, 0, str(state), ha="center", va="center", c="white" if state == 7 else "k"
            )
        jump = controls.button(_("Go to generation {n}", n=_FIRST_COPY), "forward")
        self.first = Run(np.pad(automata.langton_loop(0), ((61, 61), (88, 95))))
        self.notice = _(
            "Signals run inside a grey sheath: 7 (black) lengthens the arm, "
            "and 4 (orange) turns it."
        )
        self.controls = [self.bind_button(jump, self._first_copy)]

    def advance(self, state: Run) -> Run | None:
        at_the_edge = np.count_nonzero(state.world[1:-1, 1:-1]) < np.count_nonzero(state.world)
        return None if at_the_edge else Run(step(state.world))

    def note(self, state: Run, time: int) -> str:
        return _("The copy is complete.") if time == _FIRST_COPY else self.notice

    def show(self, state: Run, time: int) -> str:
        middle = np.array(_SHAPE) // 2
        reach = (np.abs(np.argwhere(state.world) - middle).max(axis=0) + 1) / (2, 3)
        scale = next((s for s in (6, 12, 20) if s >= reach.max()), 33)  # The view widens in jumps.
        (top, left), (bottom, right) = (
            middle - (2 * scale, 3 * scale),
            middle + (2 * scale, 3 * scale),
        )
        self.view.show(state.world[top:bottom, left:right])
        return _("population {n}", n=np.count_nonzero(state.world))

    def _first_copy(self, _state: Run) -> Outcome[Run]:
        grid = self.first.world
        for _generation in range(_FIRST_COPY):
            grid = step(grid)
        return Outcome(Run(grid), pause=True, restart=True, elapsed=_FIRST_COPY)
