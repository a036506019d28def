"""Gardner's board: the pupil plays the counters, or watches the method square by square."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cellsim.labs.lab import Lab, Run, own_choice, room_for
from cellsim.language import _
from cellsim.life import BLACK, EMPTY, STACK, WHITE, Pattern, mark, pattern, resolve
from cellsim.life.boards import Board, as_board
from cellsim.life.counters import living
from cellsim.life.fast import slices
from cellsim.plots.board_plots import outline
from cellsim.plots.counter_plots import MAX_SIDE, WOOD, CountersView, square_name
from cellsim.plots.style import BLUE, RED
from cellsim.widgets import Outcome, Player, Touch, controls

_STARTS = ("blinker", "block", "toad", "beacon", "glider", "R-pentomino")
_CLICKED = {EMPTY: WHITE, WHITE: EMPTY, BLACK: STACK, STACK: BLACK}
_AROUND = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def counters(board: ArrayLike | Pattern | None = None) -> Player[Table]:
    """A `board` or pattern with dead edges, of at most 26 squares a side; by default a blinker.

    The state is the array of counters: life.EMPTY, BLACK, STACK and WHITE.

    >>> counters([[1, 0]]).state.tolist() == [[BLACK, EMPTY]]
    True
    """
    return Player(CountersLab(pattern("blinker") if board is None else board))


@dataclass(frozen=True)
class Table(Run):
    """The world is the counters."""

    origin: Board  # as last chosen or drawn
    source: str = "given"  # its name in the menu
    drawing: bool = False  # whether a click changes a cell, rather than marking it
    generation: int = 0
    focus: tuple[int, int] | None = None  # the square whose neighbours are being counted
    walking: bool = False  # whether the method, rather than a check, put the focus there
    words: str = ""

    def showing(self, counters: Board, **changes: Any) -> Table:
        """Other counters, with nothing left of what was said or framed."""
        plain = replace(self, world=counters, focus=None, walking=False, words="")
        return replace(plain, **changes)


def verdict(board: Board, square: tuple[int, int]) -> str:
    """Which of the four rules decides a square, and what to do there."""
    count = int(slices.neighbours(board, "dead")[square])
    if not board[square]:
        rule = (
            _("Birth: put a white counter here.")
            if count == 3
            else _("A birth takes exactly 3, so the square stays empty.")
        )
    elif count < 2:
        rule = _("Loneliness: it will die, so stack a second black on it.")
    elif count > 3:
        rule = _("Overcrowding: it will die, so stack a second black on it.")
    else:
        rule = _("Survival: leave the black counter as it is.")
    return _(
        "Live neighbours of {square}: {n}. {rule}", square=square_name(square), n=count, rule=rule
    )


class CountersLab(Lab[Table]):
    colours = (*WOOD, BLUE, RED)
    speed = 1
    film_frames = 32
    is_drawn_on = True

    def __init__(self, board: ArrayLike | Pattern) -> None:
        super().__init__(560, 400)
        self.description = _("A board of counters. Click a square to stack a black or put a white.")
        if isinstance(board, Pattern):
            board = board.to_board(room_for(board, (7, 9), MAX_SIDE, margin=2))
        self._given = as_board(board).copy()
        self.first = Table(self._given, self._given)
        ax = self.touchable = self.figure.add_axes((0.05, 0.01, 0.92, 0.92))
        self._view = CountersView(ax, self._given.shape)
        self._frames = [outline(ax, (0, 0), 3, BLUE), outline(ax, (0, 0), 1, RED)]
        badge = {"boxstyle": "circle,pad=0.15", "facecolor": BLUE, "edgecolor": "white"}
        self._tallies = [
            ax.text(
                0, 0, "", ha="center", va="center", color="white", size=12, bbox=badge, zorder=6
            )
            for _neighbour in _AROUND
        ]
        self.moving = [*self._view.artists, *self._frames, *self._tallies]

        starts = {_("this lab's own"): "given", _("empty"): "empty"} | {_(n): n for n in _STARTS}
        modes = {_("marks the square"): False, _("adds or removes a cell"): True}
        check = controls.button(_("Check"), "check")
        finish = controls.button(_("Resolve the generation"), "forward")
        self.bind_button(check, lambda state: Outcome(_checked(state), pause=True))
        self.bind_button(finish, _resolve)
        menu = controls.menu(_("Pattern"), {**starts, **own_choice()})
        self.notice = _("Play and Step show the method, one square at a time.")
        self.controls = [
            controls.text(_("1. Click each black that will die: it becomes a stack.")),
            controls.text(_("2. Click each square where a cell will be born: it gets a white.")),
            controls.text(_("3. Check, then resolve.")),
            controls.row(check, finish),
            self.bind(menu, lambda state: state.source, self._choose),
            self.setting(controls.menu(_("A click"), modes), "drawing"),
        ]

    def reset(self, state: Table, first: Table) -> Table:
        return state.showing(state.origin, generation=0)

    def note(self, state: Table, time: int) -> str:
        return state.words or self.notice

    def advance(self, state: Table) -> Table | None:
        """The next square worth counting, marked; after the last one, the next generation."""
        board = living(state.world)
        near = np.argwhere(board + slices.neighbours(board, "dead")).tolist()
        after = state.focus if state.walking and state.focus else (-1, -1)
        square = next(((r, c) for r, c in near if (r, c) > after), None)
        right = mark(board, edges="dead")
        if square is None:
            return _resolved(state.showing(right)) if near else None
        counters = state.world.copy()
        counters[square] = right[square]
        return state.showing(counters, focus=square, walking=True, words=verdict(board, square))

    def show(self, state: Table, time: int) -> str:
        self._view.show(state.world)
        board = living(state.world)
        for artist in [*self._frames, *self._tallies]:
            artist.set_visible(False)
        if state.focus:
            row, column = state.focus
            for frame in self._frames:
                half = frame.get_width() / 2
                frame.set(xy=(column - half, row - half), visible=True)
            alive = [(r, c) for r, c in _AROUND if np.pad(board, 1)[row + r + 1, column + c + 1]]
            for count, (tally, (r, c)) in enumerate(zip(self._tallies, alive), 1):
                tally.set(position=(column + c, row + r), text=str(count), visible=True)
        return _("population {n}", n=board.sum())

    def clock(self, state: Table, time: int) -> str:
        return super().clock(state, state.generation)

    def touch(self, state: Table, touch: Touch) -> Table:
        if touch.dragged:
            return state
        if state.drawing:
            board = living(state.world)
            board[touch.square] ^= 1
            return state.showing(board, origin=board, source="", generation=0)
        counters = state.world.copy()
        counters[touch.square] = _CLICKED[int(counters[touch.square])]
        return state.showing(counters)

    def _choose(self, state: Table, source: str) -> Table | Outcome[Table]:
        if not source:
            return state
        chosen = pattern(source) if source in _STARTS else Pattern([])
        board = self._given if source == "given" else chosen.to_board(self._given.shape)
        return Outcome(Table(board, board, source, drawing=source == "empty"), restart=True)


def _checked(state: Table) -> Table:
    board = living(state.world)
    wrong = np.argwhere(state.world != mark(board, edges="dead")).tolist()
    if not wrong:
        return state.showing(state.world, words=_("Every square is right. Resolve the generation."))
    square = wrong[0][0], wrong[0][1]
    words = _("Squares to correct: {n}. {first}", n=len(wrong), first=verdict(board, square))
    return state.showing(state.world, focus=square, words=words)


def _resolve(state: Table) -> Outcome[Table]:
    checked = _checked(state)
    return Outcome(checked if checked.focus else _resolved(checked), pause=True)


def _resolved(state: Table) -> Table:
    words = _("The stacks have left the board, and the whites have become black.")
    return state.showing(resolve(state.world), generation=state.generation + 1, words=words)
