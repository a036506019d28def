"""The 256 elementary rules: the number and the eight cases stay in step."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from cellsim import automata
from cellsim.common.arguments import Seed, fixed_seed, whole
from cellsim.labs.lab import WIDTH, Lab, Run
from cellsim.language import _
from cellsim.life import random_board
from cellsim.life.boards import Board
from cellsim.plots.board_plots import BoardView
from cellsim.plots.rule_plots import CasesView
from cellsim.widgets import Player, Touch, controls

_ROWS, _COLUMNS = 100, 200


@dataclass(frozen=True)
class TopRow(Run):
    """The picture is what follows from this row, and playing scrolls it."""

    rule: int
    random: bool
    seed: int


def elementary(
    rule: int = 30, *, random: bool = False, seed: Seed = None, play: bool = False
) -> Player[TopRow]:
    """A hundred generations of a `rule`, from one cell or from a `random` row drawn from `seed`.

    `play` starts at once. The state is those rows.

    >>> elementary(90).state.sum(axis=1)[:4].tolist()
    [1, 2, 2, 4]
    """
    first = TopRow(None, whole(rule, "rule", 0, 255), bool(random), fixed_seed(seed))
    return Player(ElementaryLab(_started(first)), play)


def _started(state: TopRow) -> TopRow:
    one_cell = (np.arange(_COLUMNS) == _COLUMNS // 2).view(np.uint8)
    noise = random_board((1, _COLUMNS), 0.5, state.seed)[0]
    return replace(state, world=noise if state.random else one_cell)


class ElementaryLab(Lab[TopRow]):
    speed = 15

    def __init__(self, first: TopRow) -> None:
        super().__init__(WIDTH, 384)
        self.description = _("The eight cases of a rule, above its generations, one to a row.")
        self.first, self.touchable = first, self.place(2, 306, 600, 75)
        self._cases, self._view = CasesView(self.touchable), BoardView(self.place(2, 2, 600, 300))
        self.moving = self._cases.artists + self._view.artists
        self.notice = _(
            "Click a case to change what it gives, or click the rule's number to type another."
        )
        starts = {_("one cell"): False, _("random"): True}
        self.controls = [
            self.setting(controls.Slider(_("Rule"), range(256), whole=True), "rule"),
            self.setting(controls.menu(_("First row"), starts), "random", _started),
            controls.row(self.draw_again(lambda state: _started(replace(state, random=True)))),
        ]

    def advance(self, state: TopRow) -> TopRow:
        return replace(state, world=automata.elementary(state.rule, state.world, 1)[1])

    def clock(self, state: TopRow, time: int) -> str:
        return _("Generations {first} to {last}", first=time, last=time + _ROWS - 1)

    def show(self, state: TopRow, time: int) -> str:
        self._cases.show(state.rule)
        self._view.show(self.expose(state))
        return _("rule {n} = {bits} in binary", n=state.rule, bits=f"{state.rule:08b}")

    def touch(self, state: TopRow, touch: Touch) -> TopRow:
        case = 7 - round(touch.x)
        return state if touch.dragged else replace(state, rule=state.rule ^ (1 << case))

    def expose(self, state: TopRow) -> Board:
        return automata.elementary(state.rule, state.world, _ROWS - 1)
