"""A lab made of plain functions and sliders."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.ticker import ScalarFormatter

from cellsim import pupil
from cellsim.arguments import real
from cellsim.labs.lab import CURVE_ROOM, WIDTH, Lab, Run
from cellsim.labs.own_code import OwnFunction, control_for, kept
from cellsim.language import _
from cellsim.life.boards import Board
from cellsim.plots import style
from cellsim.plots.board_plots import BoardView
from cellsim.plots.colouring import Colours, Key, coloured
from cellsim.pupil import Function
from cellsim.widgets import Outcome, Player, Touch, controls

_CURVE_COLOURS = (style.BLUE, style.RED, style.GREEN, "black", style.PINK, style.ORANGE)
_KEY_ROOM = 36  # pixels


@dataclass(frozen=True)
class Own(Run):
    values: Mapping[str, object]  # the sliders'
    size: int = 0  # in bytes
    measures: Mapping[str, float] | None = None
    picture: tuple[Board, Key] | None = None
    clicked: tuple[float, float] | None = None  # where, if a click made this state

    @property
    def nbytes(self) -> int:
        return self.size


def animate(
    start: Any,
    step: Function,
    *,
    draw: Function | None = None,
    colours: Colours = None,
    sliders: Mapping[str, Any] | None = None,
    measure: Function | None = None,
    click: Function | None = None,
    speed: float = 15,
    play: bool = False,
) -> Player[Own]:
    """A lab for any simulation. Each function gets a copy of the state, as you wrote it.

    start     the first state, or a function that makes one; Reset calls it again
    step      step(state) returns the next
    draw      draw(state, ax) draws it with matplotlib; without it, the state is a grid
    colours   for a grid: a list, indexed by state; a dict, by state or by name in the legend; or,
              for real numbers, a colormap's name
    sliders   {"p": (0, 1, 0.05)}, as for ipywidgets' interact. Each function with a parameter p
              gets the value, which starts at that parameter's default. One of start's restarts.
    measure   measure(state) returns a number, or a dict of them, for the curve
    click     click(state, row, column) returns the new state
    speed     steps a second, from 1 to 30; with `play`, it starts at once

    >>> def shift(grid, by=1):
    ...     return [row[by:] + row[:by] for row in grid]
    >>> animate([[0, 1, 2]], shift, sliders={"by": (0, 2)}).state
    [[0, 1, 2]]
    """
    functions = {"step": pupil.as_function(step), "draw": draw, "measure": measure, "click": click}
    with pupil.in_one_line():
        lab = OwnLab(start, functions, colours, {} if sliders is None else sliders)
        lab.speed = real(speed, "speed", 1, 30)
        lab.show(lab.first, 0)
        lab.figure.draw_without_rendering()  # Some of matplotlib's errors wait until now.
        return Player(lab, play)


class OwnLab(Lab[Own]):
    def __init__(
        self,
        start: Any,
        functions: Mapping[str, Function | None],
        colours: Colours,
        sliders: Mapping[str, Any],
    ) -> None:
        if not isinstance(sliders, Mapping):
            raise ValueError(
                _("Give the sliders as a dict, such as {example}.", example={"p": (0, 1)})
            )
        given = {"start": start if callable(start) else None, **functions}
        self._own = {
            role: OwnFunction(role, f, sliders) for role, f in given.items() if f is not None
        }
        self._start, self._colours = None if callable(start) else kept(start)[0], colours
        widgets = {
            name: control_for(name, wish, [f for f in self._own.values() if name in f.defaults])
            for name, wish in sliders.items()
        }
        self._names: list[str] | None = None  # of the measures
        self.first = self._started({name: widget.value for name, widget in widgets.items()})
        self._lay_out()
        self.controls = [self._slider(name, widget) for name, widget in widgets.items()]
        if "click" in self._own:
            self.touchable, self.notice = self._ax, _("Click or drag on the picture to act on it.")
        if "click" in self._own and "start" in self._own:  # Reset keeps a start that was drawn on.
            again = controls.button(_("Start afresh"), "eraser")
            self.bind_button(again, lambda now: Outcome(self._started(now.values), restart=True))
            self.controls.append(controls.row(again))

    def _lay_out(self) -> None:
        names = self._names or []
        foot = (CURVE_ROOM if names else 0) + (16 if any(names) else 0)
        height = 500 if names else 404 + _KEY_ROOM
        super().__init__(WIDTH, height)
        self.description, self.colours = _("A simulation of your own."), None
        if "draw" in self._own:
            self._ax = self.place(60, foot + 44, 520, height - foot - 72)
            self._frame = self._ax.get_position(original=True)
        else:
            self._ax = self.place(2, foot + _KEY_ROOM + 2, 600, height - foot - _KEY_ROOM - 4)
            self._view, self._key = BoardView(self._ax), Key(())
            self._key_axes = self.place(102, foot + 20, 400, 12)
            self.moving = list(self._view.artists)
        if names:
            curve = self.add_curve(_CURVE_COLOURS[: len(names)], _("step"))
            if any(names):
                where: Any = {
                    "loc": "lower center",
                    "bbox_to_anchor": (0.5, 0.9),
                    "ncols": len(names),
                }
                legend = curve.ax.legend(curve.lines, names, frameon=False, fontsize=9, **where)
                for text in legend.get_texts():
                    text.set_parse_math(False)
        self._own_axes = list(self.figure.axes)

    def _slider(self, name: str, widget: ipywidgets.Widget) -> ipywidgets.Widget:
        def change(state: Own, value: object) -> Own | Outcome[Own]:
            values = {**state.values, name: value}
            if "start" in self._own and name in self._own["start"].defaults:
                return Outcome(self._started(values), restart=True)
            return replace(self._made(state.world, values, state), clicked=state.clicked)

        return self.bind(widget, lambda state: state.values[name], change)

    def _started(self, values: Mapping[str, object]) -> Own:
        return self._made(
            self._own["start"].answer(values) if "start" in self._own else self._start, values
        )

    def _made(self, world: object, values: Mapping[str, object], before: Own | None = None) -> Own:
        """The state, with all that is shown of it. So what cannot be shown is never kept."""
        world, size = kept(world)
        picture = None
        if "draw" not in self._own:
            with pupil.blamed():
                earlier = before.picture[1] if before and before.picture else None
                picture = coloured(_as_grid(world), self._colours, earlier)
        return Own(world, values, size, self._measured(world, values), picture)

    def _measured(self, world: object, values: Mapping[str, object]) -> dict[str, float] | None:
        if "measure" not in self._own:
            return None
        result = self._own["measure"].answer(values, deepcopy(world))
        named = (
            {str(k): v for k, v in result.items()} if isinstance(result, Mapping) else {"": result}
        )
        self._names = self._names or list(named)
        if set(named) != set(self._names) or not 1 <= len(named) <= len(_CURVE_COLOURS):
            raise pupil.Unusable(
                _(
                    "The measure must have the same names at each step, from 1 to {n} of them. "
                    "These are {names}.",
                    n=len(_CURVE_COLOURS),
                    names=reprlib.repr(list(named)),
                )
            )
        with pupil.blamed():
            return {
                name: real(_plain(named[name]), name or _("The measure")) for name in self._names
            }

    def advance(self, state: Own) -> Own:
        world = self._own["step"].answer(state.values, deepcopy(state.world))
        return self._made(world, state.values, state)

    def reset(self, state: Own, first: Own) -> Own:
        if first.clicked:  # A start that was drawn on is work, and is kept.
            return replace(self._made(first.world, state.values), clicked=first.clicked)
        return self._started(state.values)

    def touch(self, state: Own, touch: Touch) -> Own:
        place = touch.square if state.picture or self._ax.images else (touch.y, touch.x)
        if touch.dragged and place == state.clicked:
            return state
        world = self._own["click"].answer(state.values, deepcopy(state.world), *place)
        return replace(self._made(world, state.values, state), clicked=place)

    def clock(self, state: Own, time: int) -> str:
        return _("Step {n}", n=time)

    def measure(self, state: Own) -> list[float]:
        return list((state.measures or {}).values())

    def show(self, state: Own, time: int) -> str:
        if state.picture:
            self._show_grid(*state.picture)
        else:
            self._draw(state)
        numbers = {name: style.short_number(n) for name, n in (state.measures or {}).items()}
        return " · ".join(
            _("{name}: {n}", name=name or _("measure"), n=n) for name, n in numbers.items()
        )

    def _show_grid(self, places: Board, key: Key) -> None:
        self._view.show(places)
        if key != self._key:
            self._key, self._view.squares.colours = key, key.colours
            self.colours = None if key.span else (*key.colours, *_CURVE_COLOURS)
            key.draw(self._key_axes)

    def _draw(self, state: Own) -> None:
        for added in set(self.figure.axes) - set(self._own_axes):  # a colour bar, or a twin
            self.figure.delaxes(added)
        style.wipe(self._ax)
        self._ax.set(position=self._frame, anchor="C")
        with style.without_pyplot():
            self._own["draw"].call(state.values, deepcopy(state.world), self._ax)
        axes = (self._ax.xaxis, self._ax.yaxis)
        style.local_numbers(*(a for a in axes if type(a.get_major_formatter()) is ScalarFormatter))
        self.stride = float(np.ptp(self._ax.get_xlim())) / 40 if not self._ax.images else 1


def _as_grid(world: Any) -> object:
    """A ragged grid has its own message. A tuple of a grid and other things is no grid at all."""
    if not isinstance(world, list | tuple | np.ndarray) or not all(map(np.iterable, world)):
        raise ValueError(
            _("This world is not a grid, made of rows. Give draw= a function that draws it.")
        )
    return world


def _plain(value: object) -> object:
    return value.item() if isinstance(value, np.generic) else value
