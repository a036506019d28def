"""The controls that `animate` makes of its `sliders`."""

from typing import Any

import ipywidgets
import numpy as np

from cellsim.language import _
from cellsim.own import Unusable
from cellsim.own.functions import NO_DEFAULT, PupilFunction, is_a_range
from cellsim.widgets import controls, lifetime

_NOTCHES, _WHOLE_NOTCHES = 200, 10_000  # at most; any number between them can be typed


def control_for(
    name: str, wish: Any, receivers: list[PupilFunction]
) -> tuple[ipywidgets.Widget, str]:
    """A widget, and any notice about it."""
    widget, notice = _control(name, wish, receivers)
    if all(each.ignores(name) for each in receivers):
        notice = _("{f} never uses {name}, so it has no effect.", f=receivers[0].name, name=name)
    return widget, notice


def _control(name: str, wish: Any, receivers: list[PupilFunction]) -> tuple[ipywidgets.Widget, str]:
    """A widget, from an abbreviation as `interact` reads it, and any notice about its start."""
    if isinstance(wish, controls.Slider):
        return wish, ""
    if isinstance(wish, ipywidgets.DOMWidget) and wish.has_trait("value"):
        wish.description = getattr(wish, "description", "") or name
        return wish.add_class(lifetime.BORROWED), ""
    defaults = [each.defaults[name] for each in receivers]
    default = next((each for each in defaults if each is not NO_DEFAULT), NO_DEFAULT)
    widget = _widget(name, tuple(wish) if is_a_range(wish) else wish, default)
    if not isinstance(widget, ipywidgets.IntSlider | ipywidgets.FloatSlider):
        is_lost = isinstance(default, int | float) and default != widget.value
        return widget, _starts_elsewhere(name, widget.value) if is_lost else ""
    widget.close()  # Ours takes a decimal comma, and starts at a default that lies off its notches.
    wanted = default if isinstance(default, int | float) else widget.value
    value = min(max(wanted, widget.min), widget.max)
    steps = int((widget.max - widget.min) / widget.step + 1e-9)
    whole = isinstance(widget, ipywidgets.IntSlider) and isinstance(value, int)
    count = min(steps, _WHOLE_NOTCHES if whole else _NOTCHES) + 1
    notches = widget.min + widget.step * np.rint(np.linspace(0, steps, count))
    slider = controls.Slider(name, [*notches, widget.max], value, whole=whole)
    if widget.min == widget.max:
        return slider, _("{name} has a single value. Decimals take a point: (0, 0.25).", name=name)
    if whole and wish == (0, 1):
        return slider, _("{name} is only 0 or 1. For values between, write (0, 1, 0.1).", name=name)
    if len({each for each in defaults if isinstance(each, int | float)}) > 1:
        return slider, _("Several functions have a parameter {name}: all get its value.", name=name)
    return slider, "" if value == wanted else _starts_elsewhere(name, value)


def _starts_elsewhere(name: str, value: object) -> str:
    return _("{name} starts at {n}, since its default is outside its slider.", name=name, n=value)


def _widget(name: str, wish: Any, default: object) -> ipywidgets.Widget:
    if isinstance(default, float) and isinstance(wish, tuple) and len(wish) == 2:
        wish = (*wish, 0.01) if wish == (0, 1) else (wish[0] + 0.0, wish[1])
    try:
        widget = ipywidgets.interactive.widget_from_abbrev(wish, default)
    except Exception:  # ipywidgets raises several kinds, in English.
        widget = None
    if not isinstance(widget, ipywidgets.DOMWidget):
        raise Unusable(
            _("Write the slider {name} as (least, most, step), such as (0, 1, 0.05).", name=name)
        )
    widget.description = name
    return widget
