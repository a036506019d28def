"""What the course's labs share: a state made of a world and its settings, and a grid to show."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import ipywidgets
import numpy as np
from matplotlib.axes import Axes

from cellsim.language import _
from cellsim.life import Pattern
from cellsim.life.boards import Board, widened
from cellsim.plots.board_plots import BoardView
from cellsim.plots.live_curves import LiveCurves
from cellsim.widgets import Outcome, Scene, Touch, controls

WIDTH = 604  # pixels: a picture of 600, and its frame
CURVE_ROOM = 88


@dataclass(frozen=True)
class Run:
    """A lab's whole state. Subclasses add a field to each control, so that Back undoes it."""

    world: Any

    @property
    def nbytes(self) -> int:
        return int(getattr(self.world, "nbytes", 0))


R = TypeVar("R", bound=Run)


class Lab(Scene[R]):
    first: R

    def start(self) -> R:
        return self.first

    def reset(self, state: R, first: R) -> R:
        """The first world, under the present settings."""
        return replace(state, world=first.world)

    def expose(self, state: R) -> object:
        world = state.world
        return widened(world) if isinstance(world, np.ndarray) else deepcopy(world)

    def setting(
        self, control: ipywidgets.Widget, field: str, then: Callable[[R], R] | None = None
    ) -> ipywidgets.Widget:
        """The control, tied to a field of the state. `then` makes a new start from that state."""

        def change(state: R, value: object) -> R | Outcome[R]:
            state = replace(state, **{field: value})
            return Outcome(then(state), restart=True) if then else state

        return self.bind(control, lambda state: getattr(state, field), change)

    def draw_again(self, drawn: Callable[[R], R]) -> ipywidgets.Widget:
        """The button that starts from the next seed's world."""

        def again(state: Any) -> Outcome[R]:
            return Outcome(drawn(replace(state, seed=state.seed + 1)), restart=True)

        tip = _("Start from another random world")
        return self.bind_button(controls.button(_("Draw again"), "random", tip), again)

    def place(self, left: float, bottom: float, width: float, height: float) -> Axes:
        """New axes, at a place given in pixels."""
        across, up = self.figure.bbox.size
        return self.figure.add_axes((left / across, bottom / up, width / across, height / up))

    def add_curve(self, colours: Iterable[str], xlabel: str, ylabel: str = "") -> LiveCurves:
        """The curve of `measure`, in the room at the foot of the figure."""
        self.curve = LiveCurves(self.place(72, 37, 500, 42), list(colours), xlabel, ylabel)
        self.moving += self.curve.artists
        return self.curve


class GridLab(Lab[R]):
    """A grid of 600 by 400 pixels, with room under it if asked."""

    def __init__(self, colours: Sequence[str], description: str, room: int = 0) -> None:
        super().__init__(WIDTH, 404 + room)
        self.colours, self.description = colours, description
        self.ax = self.place(2, room + 2, 600, 400)
        self.view = BoardView(self.ax, colours)
        self.moving = list(self.view.artists)


def dabbed(board: Board, touch: Touch, reach: int = 0) -> Board:
    """The board with the squares round the touch set to 1."""
    (row, column), board = touch.square, board.copy()
    board[max(0, row - reach) : row + reach + 1, max(0, column - reach) : column + reach + 1] = 1
    return board


def own_choice() -> dict[str, object]:
    """A menu's entry for when none of the others is true."""
    return {_("your own"): ""}


def room_for(pattern: Pattern, least: tuple[int, int], most: int, margin: int) -> tuple[int, int]:
    """A board's shape for the pattern, with a margin as far as `most` squares a side allow."""
    sides = pattern.to_board().shape
    rows, columns = (
        max(low, side, min(side + 2 * margin, most)) for low, side in zip(least, sides)
    )
    return rows, columns
