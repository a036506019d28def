"""The functions and sliders given to `animate`: which slider goes to which function."""

import inspect
import sys
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import ipywidgets
import numpy as np

from cellsim import pupil
from cellsim.language import N_, _
from cellsim.widgets import controls, lifetime

# What each function is given before any slider.
_GIVEN = {
    "start": (),
    "step": (N_("state"),),
    "draw": ("state", "ax"),
    "measure": ("state",),
    "click": ("state", N_("row"), N_("column")),
}
_NOTCHES = 200  # at most; any number between them can be typed
_NO_DEFAULT = inspect.Parameter.empty


class OwnFunction:
    """One of the user's functions, and the sliders that it takes, with their defaults."""

    def __init__(self, role: str, function: object, sliders: Mapping[str, object]) -> None:
        self._function = pupil.as_function(function)
        self.defaults: dict[str, object] = {}
        try:
            signature = inspect.signature(self._function)
        except ValueError:  # Some built-in functions do not tell, and take no slider.
            return
        given, called = _GIVEN[role], pupil.name(self._function)
        try:
            filled = signature.bind_partial(*given).arguments
        except TypeError:
            raise pupil.Unusable(
                _(
                    "{name} lacks a parameter: it is called as {call}.",
                    name=called,
                    call=f"{called}({', '.join(_(word) for word in given)})",
                )
            ) from None
        for name, parameter in signature.parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                self.defaults = dict.fromkeys(sliders, _NO_DEFAULT) | self.defaults
            elif name in filled or parameter.kind is parameter.VAR_POSITIONAL:
                continue
            elif name in sliders:
                self.defaults[name] = parameter.default
            elif parameter.default is _NO_DEFAULT:
                raise pupil.Unusable(
                    _(
                        "{name} needs a value for {parameter}: give it a default, or a slider.",
                        name=called,
                        parameter=name,
                    )
                )

    def call(self, values: Mapping[str, object], *arguments: object) -> Any:
        return pupil.call(self._function, *arguments, **{n: values[n] for n in self.defaults})

    def answer(self, values: Mapping[str, object], *arguments: object) -> Any:
        return pupil.returned(self.call(values, *arguments), self._function)


def control_for(name: str, wish: object, takers: list[OwnFunction]) -> ipywidgets.Widget:
    """A slider's widget, from an abbreviation as `interact` reads it."""
    if not takers:
        raise pupil.Unusable(
            _(
                "None of the functions given has a parameter called {name}. Check its spelling, "
                "and that each function is given by its name, without parentheses.",
                name=name,
            )
        )
    if isinstance(wish, controls.Slider):
        return wish
    if isinstance(wish, ipywidgets.DOMWidget) and wish.has_trait("value"):
        wish.description = getattr(wish, "description", "") or name
        return wish.add_class(lifetime.BORROWED)
    defaults = [each.defaults[name] for each in takers]
    default = next((each for each in defaults if each is not _NO_DEFAULT), _NO_DEFAULT)
    if isinstance(default, float) and isinstance(wish, tuple) and len(wish) == 2:
        wish = (*wish, 0.01) if wish == (0, 1) else (wish[0] + 0.0, wish[1])
    try:
        widget = ipywidgets.interactive.widget_from_abbrev(wish, default)
    except Exception:  # ipywidgets raises several kinds, in English.
        widget = None
    if not isinstance(widget, ipywidgets.DOMWidget):
        raise pupil.Unusable(
            _("Write the slider {name} as (least, most, step), such as (0, 1, 0.05).", name=name)
        )
    widget.description = name
    if not isinstance(widget, ipywidgets.IntSlider | ipywidgets.FloatSlider):
        return widget
    widget.close()  # Ours takes a decimal comma, and starts at a default that lies off its notches.
    value = default if isinstance(default, int | float) else widget.value
    steps = int((widget.max - widget.min) / widget.step + 1e-9)
    notches = widget.min + widget.step * np.rint(np.linspace(0, steps, min(steps, _NOTCHES) + 1))
    whole = isinstance(widget, ipywidgets.IntSlider) and isinstance(value, int)
    return controls.Slider(name, [*notches, widget.max], value, whole=whole)


def kept(state: object) -> tuple[Any, int]:
    """A copy that no function can alter, and roughly how many bytes it takes."""
    copies: dict[int, Any] = {}
    try:
        return deepcopy(state, copies), sum(map(sys.getsizeof, copies.values()))
    except Exception as error:  # a generator, or an open file
        raise pupil.Unusable(_("The state cannot be copied ({error}).", error=error)) from None
