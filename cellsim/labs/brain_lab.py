"""Brian's Brain: three states."""

from __future__ import annotations

import reprlib

import numpy as np

from cellsim import automata, own
from cellsim.automata.silverman import FIRING
from cellsim.common.arguments import Seed, fixed_seed
from cellsim.labs.animation.lab import AnimationLab, AnimationState
from cellsim.language import _
from cellsim.life import random_board
from cellsim.life.boards import Board
from cellsim.life.fast.slices import neighbours
from cellsim.plots.style import SKY
from cellsim.widgets import Player, controls


def brain(
    *, rule: own.Function | None = None, seed: Seed = None, play: bool = False
) -> Player[AnimationState]:
    """A torus drawn from `seed`, of 0 (ready), 1 (firing) and 2 (refractory).

    A pupil's `rule(state, firing_neighbours)` gives each cell's next state. `play` starts at once.

    >>> brain().state.shape
    (100, 150)
    """
    (rule, whose), seed = own.usable_or_none(rule, 0, 2), fixed_seed(seed)

    def start(density: float) -> Board:
        return random_board((100, 150), density, seed)

    def step(board: Board) -> Board:
        return automata.brain(board) if rule is None else _asked(rule, board)

    lab = BrainLab(
        start,
        {"step": step, "click": _fire},
        {_("ready"): "white", _("firing"): "black", _("refractory"): SKY},
        {"density": controls.Slider(_("Density"), np.linspace(0, 0.5, 11), 0.2)},
    )
    lab.speed, lab.notice = 15, whose or _("Click or drag to draw.")
    lab.description = _("White cells are ready, black firing, and light blue refractory.")
    return Player(lab, play)


class BrainLab(AnimationLab):
    def clock(self, state: AnimationState, time: int) -> str:
        return _("Generation {n}", n=time)


def _fire(board: Board, row: int, column: int) -> Board:
    board[row, column] = FIRING
    return board


def _asked(rule: own.Function, board: Board) -> Board:
    """The rule has only 27 cases, so each is asked once."""
    table = np.zeros((3, 9), np.int64)
    for state, firing in np.ndindex(table.shape):
        answer = own.call_for_result(rule, state, firing)
        if answer not in (0, 1, 2):
            shown = reprlib.repr(answer)
            raise own.Unusable(_("The state must be 0, 1 or 2, not {value}.", value=shown))
        table[state, firing] = answer
    return table[board, neighbours((board == FIRING).view(np.uint8), "wrap")]
