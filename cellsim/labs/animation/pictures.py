"""How `animate` shows a world that has no `draw`: as a grid, or as points."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from cellsim.language import N_, _
from cellsim.life.boards import Board
from cellsim.plots import style
from cellsim.plots.colouring import Colours, coloured, is_one_colour, named_colour, numbered
from cellsim.plots.keys import Key

_ROWS = (list, tuple, np.ndarray)
_MOST_VALUES = 8  # in a point
_IF_POINTS = N_('If each row is a point, add draw="points".')
_MAY_JUST_DIE = 8  # Of so few creatures, chance may leave one alive after a single step.


@dataclass(frozen=True)
class Grid:
    places: Board  # of each square's colour in the key
    key: Key


@dataclass(frozen=True)
class Points:
    xy: NDArray[np.float64]
    places: Board
    key: Key
    bounds: tuple[float, float, float, float]  # left, right, bottom, top. They only widen.
    kind_at: int | None = None  # the place, in an item, of what gives its colour

    def draw(self, ax: Axes) -> None:
        colours = np.array(self.key.colours)[self.places] if self.key.colours else style.BLUE
        xs, ys = self.xy.T
        ax.scatter(xs, ys, s=24, c=colours, edgecolors="black", linewidths=0.3, clip_on=False)
        ax.set(xlim=self.bounds[:2], ylim=self.bounds[2:], aspect="equal")


def kind_of(world: Any) -> str:
    """Whether it is "points" or a "grid", by its types and its shape, and never by its values.

    A list of tuples, or of rows that end in a name, is points, and any other table is a grid. But
    one of up to eight columns, and over twice as tall as it is wide, may be either, and is refused.
    """
    if isinstance(world, list | set) and not world:
        return "points"
    if not isinstance(world, (*_ROWS, set)) or not len(world) or not all(map(_is_point, world)):
        return "grid"
    are_tuples = isinstance(world, list | set) and all(isinstance(item, tuple) for item in world)
    if are_tuples or all(isinstance(_kind_last(item)[-1], str) for item in world):
        return "points"
    columns = len(next(iter(world)))
    if len(world) > 2 * columns:
        words = _(
            "This table of {size} may be a grid, or a list of points. "
            'Say which, with draw="grid" or draw="points".'
        )
        raise ValueError(words.format(size=f"{len(world)} × {columns}"))
    return "grid"


def picture(world: Any, kind: str, colours: Colours, earlier: Any) -> Grid | Points:
    """The world's picture, in the colours of the `earlier` one, if there is one."""
    if kind == "points":
        return _points(world, colours, earlier)
    if is_one_colour(colours):
        colours = ["white", colours]
    rows = _rows(world)
    try:
        return Grid(*coloured(rows, colours, earlier.key if earlier else None))
    except ValueError as error:
        if earlier or not all(map(_is_point, world)):
            raise
        raise ValueError(f"{error} {_(_IF_POINTS)}") from None


def _kind_last(item: Any) -> Any:
    """("wolf", x, y) is (x, y, "wolf")."""
    is_named = isinstance(item, _ROWS) and len(item) > 2 and isinstance(item[0], str)
    return (*item[1:], item[0]) if is_named else item


def _is_point(item: Any) -> bool:
    item = _kind_last(item)
    is_row = isinstance(item, _ROWS) and 2 <= len(item) <= _MOST_VALUES
    return is_row and isinstance(item[0], Real) and isinstance(item[1], Real)


def _points(world: Any, colours: Colours, earlier: Points | None) -> Points:
    if not isinstance(world, (*_ROWS, set)) or not all(map(_is_point, world)):
        raise ValueError(_("To be drawn as points, the world must be a list of (x, y)."))
    world = list(map(_kind_last, world))
    xy = np.array([item[:2] for item in world], float).reshape(-1, 2)
    if not np.isfinite(xy).all():
        raise ValueError(_("{name} must be finite, with no NaN and no infinity.", name="(x, y)"))
    places: Board = np.zeros((1, len(xy)), np.uint8)
    key = earlier.key if earlier else Key(())
    is_known = earlier and (earlier.kind_at or len(earlier.xy))
    kind_at = earlier.kind_at if earlier and is_known else _kind_at(world, colours)
    if kind_at and world:
        if any(len(item) <= kind_at for item in world):
            raise ValueError(_("The points no longer all have as many values as at the start."))
        places, key = coloured([[item[kind_at] for item in world]], colours, key)
    elif colours and world and not key.colours:
        key = _one_colour(colours)
    left, right, bottom, top = earlier.bounds if earlier else (0, 1, 0, 1)
    (least_x, least_y), (most_x, most_y) = xy.min(axis=0, initial=0), xy.max(axis=0, initial=0)
    bounds = (
        min(left, -style.round_up(-least_x)),
        max(right, style.round_up(most_x)),
        min(bottom, -style.round_up(-least_y)),
        max(top, style.round_up(most_y)),
    )
    return Points(xy, places[0], key, bounds, kind_at)


def _kind_at(items: list[Any], colours: Colours) -> int | None:
    """After x and y: the first text; else the first truth value; else the first with a colour."""
    columns = dict(list(enumerate(zip(*items)))[2:])
    if is_one_colour(colours) or not columns:
        return None
    for kind in (str, bool):
        for place, column in columns.items():
            if all(isinstance(each, kind) for each in column):
                return place
    if not colours:
        return None
    states = _states_of(colours)
    fitting = (place for place, column in columns.items() if all(n in states for n in column))
    return next(fitting, max(columns))


def _states_of(colours: Any) -> list[object]:
    return [*(colours if isinstance(colours, Mapping) else ()), *range(len(colours))]


def _one_colour(colours: Any) -> Key:
    colours = [colours] if is_one_colour(colours) else colours
    if len(colours) > 1:
        raise ValueError(_('Points (x, y) have one colour. For several, write (x, y, "kind").'))
    only = list(colours.values()) if isinstance(colours, Mapping) else colours
    return Key(coloured([[0]], only)[1].colours)


def _rows(world: Any) -> object:
    """A flat list is a single row, and a list of rows typed as text has a letter to a square."""
    if isinstance(world, np.ndarray) and world.ndim <= 2:
        return np.atleast_2d(world)
    if isinstance(world, str):
        world = world.split()
    if isinstance(world, _ROWS) and len(world):
        if all(isinstance(row, str) for row in world) and _are_typed_rows(world):
            return [list(row) for row in world]
        if all(isinstance(row, _ROWS) for row in world):
            return world
        if not any(isinstance(row, (*_ROWS, Mapping, set)) for row in world):
            return [world]
    if isinstance(world, (*_ROWS, set)) and not len(world):
        raise ValueError(_("The world is empty. It needs at least one row, or one point."))
    raise ValueError(
        _("This world is neither a grid nor a list of points. Give draw= a function that draws it.")
    )


def _are_typed_rows(texts: Any) -> bool:
    """Whether they are as long as one another, or have what no word has: "a.b", "#o", "xxx"."""
    others = [text for text in texts if not is_one_colour(text)]
    are_alike = len(others) == len(texts) and all(len(t) == len(texts[0]) > 3 for t in texts)
    return are_alike or any(re.search(r".[.#]|[.#].|(.)\1\1", text) for text in others)


def how_it_is_read(shown: Grid | Points | None) -> str:
    """A notice, where a table of numbers could be meant either as a grid or as points."""
    if isinstance(shown, Points):
        words = _("Each item is drawn as a point: its first two numbers are x and y.")
        if shown.kind_at is None or shown.key.states and isinstance(shown.key.states[0], str):
            return words
        return f"{words} {_('Its value number {n} gives its colour.', n=shown.kind_at + 1)}"
    if shown is None or {type(state) for state in shown.key.states} == {str}:
        return ""
    rows, columns = shown.places.shape
    if rows == 1 and columns > _MOST_VALUES:
        return ""
    if rows > 4 and columns > _MOST_VALUES:
        return ""
    words = _("This is drawn as a grid of {size}.", size=f"{rows} × {columns}")
    return f"{words} {_(_IF_POINTS)}"


def unused_first_name(shown: Grid | Points | None) -> str:
    """A warning where names stand for 0, 1, 2, and nothing is 0: the states may start at 1."""
    if not shown or shown.key.numbered_from != 0 or (shown.places == 0).any():
        return ""
    words = _(
        "Nothing is in state 0, and names go by their order: {order}. "
        "If your states start at 1, put one more name first."
    )
    return words.format(order=numbered(shown.key.labels))


def misspelt_colour(shown: Grid | Points | None) -> str:
    """A warning about a word that names no colour, where other states do: it may be misspelt."""
    states = shown.key.states if shown else ()
    words = [state for state in states if isinstance(state, str) and state[2:].isalpha()]
    others = [word for word in words if not named_colour(word)]
    if 0 < len(others) < len(words):
        return _("{value} is not a colour's name: the legend shows its colour.", value=others[0])
    return ""


def surprising_change(before: Grid | Points | None, now: Grid | Points) -> str:
    """A warning about a change that is seldom meant, or ""."""
    if isinstance(before, Points) and isinstance(now, Points):
        is_sudden = len(now.xy) == 1 and len(before.xy) > _MAY_JUST_DIE
        words = _("{n} points have become one. Is the return inside the loop?", n=len(before.xy))
        return words if is_sudden else ""
    if not isinstance(before, Grid) or not isinstance(now, Grid):
        return ""
    old, new = (" × ".join(map(str, each.places.shape)) for each in (before, now))
    if old != new:
        return _("The grid has changed size, from {old} to {new}.", old=old, new=new)
    if None in now.key.states and None not in before.key.states:
        return _("Some squares have become None. Does a function lack its last return?")
    return ""
