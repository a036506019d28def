"""Giving any grid its colours: one to each state, or a gradient."""

from __future__ import annotations

import reprlib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from numbers import Real
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import CSS4_COLORS, LinearSegmentedColormap, is_color_like, to_hex, to_rgb
from numpy.typing import NDArray

from cellsim.common.arguments import choice
from cellsim.language import LANGUAGES, N_, _, translated
from cellsim.life.boards import Board, as_grid
from cellsim.plots import style
from cellsim.plots.keys import Key

Colours = Sequence[Any] | Mapping[Any, Any] | str | None
MAX_STATES = 60
_DEFAULT = (
    *("white", "black", style.ORANGE, style.BLUE, style.GREEN),
    *(style.RED, style.SKY, style.PINK, style.YELLOW, style.GRID),
)
_MORE = tuple(map(to_hex, colormaps["tab20b"](np.arange(20).reshape(5, 4).T.ravel())))
_SHADES = 256
_BLANKS = (None, 0, "", " ", ".", "_", "-", "0")
# A translation lists the word's forms.
_COLOUR_WORDS = (
    *(N_("white"), N_("black"), N_("grey"), N_("red"), N_("green"), N_("blue")),
    *(N_("yellow"), N_("orange"), N_("purple"), N_("pink"), N_("brown")),
    *(N_("violet"), N_("beige")),
)
_SHADE_WORDS = {N_("light"): "white", N_("dark"): "black"}
_EMOJI = {"fire": "red", "tree": "green", "seedling": "green", "water": "blue", "droplet": "blue"}


def coloured(grid: object, colours: Colours, earlier: Key | None = None) -> tuple[Board, Key]:
    """Each square's place among the key's colours. A key only grows from the `earlier` one."""
    values = _values(grid)
    if isinstance(colours, Mapping):
        return _given(values, colours, earlier)
    if not isinstance(colours, str | list | tuple | np.ndarray | None):
        raise ValueError(
            _("Give the colours as a list, such as {example}.", example=["white", "red"])
        )
    states = range(2 if colours is None else len(colours))
    is_real = values.dtype.kind == "f" and not np.isin(values, states).all()
    if isinstance(colours, str) or is_real or (earlier and earlier.span):
        return _gradient(values, colours, earlier)
    if colours is None:
        return _chosen(values, earlier or Key(()))
    return _given(values, dict(enumerate(colours)), earlier)


def _values(grid: Any) -> NDArray[Any]:
    """An array of numbers; or else of objects, so that numpy does not turn 0 into "0"."""
    is_table = isinstance(grid, list | tuple) and all(isinstance(r, list | tuple) for r in grid)
    if is_table and not all(isinstance(n, int | float | np.number) for row in grid for n in row):
        _refuse_objects_of_one_class([n for row in grid for n in row])
        squares = [[_state(n, (i, j)) for j, n in enumerate(row)] for i, row in enumerate(grid)]
        return np.array(squares, object).reshape(as_grid([[0] * len(row) for row in grid]).shape)
    values = as_grid(grid)
    if values.dtype.kind == "f":
        _refuse(values, ~np.isfinite(values))
    return values if values.dtype.kind in "biuf" else _values(values.tolist())


def _refuse_objects_of_one_class(squares: list[object]) -> None:
    kinds = set(map(type, squares))
    if len(kinds) == 1 and hasattr(squares[0], "__dict__") and not isinstance(squares[0], Enum):
        words = _(
            "Every item is a {name}, so all would look alike. "
            "Give draw= a function that draws them.",
            name=kinds.pop().__name__,
        )
        raise ValueError(words)


def _state(value: object, square: tuple[int, int]) -> object:
    """What tells a square's colour. Objects of the pupil's own go by their class."""
    if isinstance(value, list | tuple | dict | set | np.ndarray):
        raise ValueError(
            _(
                "Row {row}, column {column} holds {value}, and not a single value. If that is "
                "meant, give draw= a function that draws the world.",
                row=square[0],
                column=square[1],
                value=reprlib.repr(value),
            )
        )
    if isinstance(value, np.generic):
        return value.item()
    return value if isinstance(value, str | Real | Enum | None) else type(value).__name__


def _given(
    values: NDArray[Any], colours: Mapping[Any, Any], earlier: Key | None
) -> tuple[Board, Key]:
    """The keys are the states, unless they are names for the numbers from 0.

    Three names stand for 1, 2 and 3 where the first grid has a 3 and no 0.
    """
    if not 1 <= len(colours) <= MAX_STATES:
        raise ValueError(_("Give from 1 to {n} colours.", n=MAX_STATES))
    if all(map(is_one_colour, colours)) and all(isinstance(n, int) for n in colours.values()):
        swapped = {state: colour for colour, state in colours.items()}
        raise ValueError(_("The state comes before its colour: {example}.", example=swapped))
    if values.dtype != object and all(str(each).isdigit() for each in colours):
        colours = {int(state): colour for state, colour in colours.items()}  # "1" for 1
    codes, labels = tuple(map(_hex, colours.values())), tuple(map(_label, colours))
    if values.dtype == object or not all(isinstance(each, str) for each in colours):
        return _places(values, list(colours)), Key(codes, labels)
    first = int(values.max() == len(colours) and values.min() > 0)
    if earlier and earlier.numbered_from is not None:
        first = earlier.numbered_from
    places = _places(values, range(first, first + len(colours)), () if first else labels)
    return places, Key(codes, labels, numbered_from=first)


def _chosen(values: NDArray[Any], key: Key) -> tuple[Board, Key]:
    """Colours of our choice. Too many different numbers get a gradient."""
    is_numbers = values.dtype != object
    seen = np.unique(values).tolist() if is_numbers else list(dict.fromkeys(values.flat))
    if is_numbers and 0 <= seen[0] <= seen[-1] < len(_DEFAULT):
        seen = list(range(max(2, int(seen[-1]) + 1)))
    new = [state for state in seen if state not in key.states]
    states, colours = [*key.states, *new], list(key.colours)
    if is_numbers and len(states) > len(_DEFAULT):
        return _gradient(values, None, None)
    if len(states) > len(_DEFAULT + _MORE):
        raise ValueError(_("The grid has over {n} different states.", n=len(_DEFAULT + _MORE)))
    natural = [_natural_colour(state) for state in new]
    spare = [each for each in map(to_hex, _DEFAULT[1:] + _MORE) if each not in colours + natural]
    for state, colour in zip(new, natural):
        is_free = colour and (colour not in colours or named_colour(state))
        colours.append(colour if is_free else spare.pop(0) if spare else to_hex(style.GRID))
    key = Key(tuple(colours), tuple(map(_label, states)), states=tuple(states))
    return _places(values, states), key


def is_one_colour(name: object) -> bool:
    return isinstance(name, str) and name not in colormaps and bool(named_colour(name))


def _natural_colour(state: object) -> str:
    """The colour that a state names or suggests, or ""."""
    if state in _BLANKS:
        return to_hex("white")
    if isinstance(state, str) and not state.isascii() and not state[0].isalpha():
        words = unicodedata.name(state[0], "").lower().split()
        state = next((_EMOJI.get(w, w) for w in words if w in _EMOJI or w in _COLOUR_WORDS), "")
    return named_colour(state)


def named_colour(name: object) -> str:
    """The code of a colour named in English or in one of the course's languages, or ""."""
    word, _space, shade = str(name).lower().partition(" ")
    for english, towards in _SHADE_WORDS.items():
        if _means(shade, english) and (plain := named_colour(word)):
            return to_hex(tuple(np.mean([to_rgb(plain), to_rgb(towards)], axis=0)))
    if shade:
        return ""
    for english in _COLOUR_WORDS:
        if _means(word, english):
            return to_hex(english)
    is_colour = word in CSS4_COLORS or (word.startswith("#") and is_color_like(word))
    return to_hex(word) if is_colour else ""


def _means(word: str, english: str) -> bool:
    return any(word in translated(language, english).split() for language in LANGUAGES)


def _label(state: object) -> str:
    if isinstance(state, Enum):
        return state.name
    is_misleading = isinstance(state, str) and (not state.strip() or state.isdigit())
    return repr(state) if is_misleading else str(state)


def _places(values: NDArray[Any], states: Sequence[object], names: Sequence[str] = ()) -> Board:
    places = np.full(values.shape, MAX_STATES, np.uint8)
    for place, state in enumerate(states):
        places[values == state] = place
    _refuse(values, places == MAX_STATES, names)
    return places


def _gradient(values: NDArray[Any], colours: Any, earlier: Key | None) -> tuple[Board, Key]:
    if values.dtype == object:
        _refuse(values, np.vectorize(lambda value: not isinstance(value, Real))(values))
    key = earlier if earlier and earlier.span else Key(_shades(colours))
    values = values.astype(float)
    low, high = key.span or (0, 0)
    # To nine digits, or a mean of ones that comes to 1.0000000000000002 would stretch it to 2.
    least, most = (float(f"{each:.9g}") for each in (values.min(), values.max()))
    low, high = min(low, -style.round_up(-least)), max(high, style.round_up(most))
    places = np.rint((values - low) * ((_SHADES - 1) / (high - low or 1))).astype(np.uint8)
    return places, replace(key, span=(low, high if high > low else 1))


def _shades(colours: Any) -> tuple[str, ...]:
    if colours is None or isinstance(colours, str):
        name = choice(colours or "viridis", "colours", [*colormaps, *CSS4_COLORS])
        if name not in colormaps:
            return _shades([name])
        gradient = colormaps[name]
    else:
        stops = [_hex(colour) for colour in colours]
        gradient = LinearSegmentedColormap.from_list("", stops if stops[1:] else ["white", *stops])
    return tuple(map(to_hex, gradient(np.linspace(0, 1, _SHADES))))


def _hex(colour: Any) -> str:
    if is_color_like(colour):
        return to_hex(colour)
    if code := named_colour(colour):
        return code
    raise ValueError(
        _(
            "{value} is not a colour. Check its spelling, or use a name such as {name}, or a code "
            "such as {code}.",
            name='"green"',
            code='"#2e8b57"',
            value=reprlib.repr(colour),
        )
    )


def _refuse(values: NDArray[Any], colourless: NDArray[np.bool_], names: Sequence[str] = ()) -> None:
    """Refuse the first value that has no colour. Any `names` stand for the numbers from 0."""
    if not colourless.any():
        return
    row, column = np.argwhere(colourless)[0]
    value = values.item(row, column)
    where = {"row": row, "column": column, "value": reprlib.repr(value)}
    if isinstance(value, float) and not np.isfinite(value):
        raise ValueError(_("Row {row}, column {column} holds {value}: no finite number.", **where))
    if isinstance(value, float):
        advice = _("For a gradient, write colours={example}.", example='"coolwarm"')
    elif isinstance(value, int) and any(isinstance(each, str) for each in values.flat):
        advice = _("The grid mixes numbers and texts. Keep to one kind, or give each a colour.")
    elif names:
        advice = _("Names go by their order, from 0: {order}.", order=numbered(names))
    else:
        example = f'{{{where["value"]}: "red", …}}'
        advice = _("Give every state one, as in colours={example}.", example=example)
    raise ValueError(f"{_('The state {value} has no colour.', **where)} {advice}")


def numbered(names: Iterable[object]) -> str:
    return ", ".join(f"{n} = {name}" for n, name in enumerate(names))
