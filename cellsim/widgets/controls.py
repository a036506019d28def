"""The ipywidgets that labs use, with numbers written and read in the pupil's language."""

import math
import re
import reprlib
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets
import numpy as np
import traitlets

from cellsim.common import arguments
from cellsim.language import _, number

_SLOW = "cellsim-slow-button"  # a CSS class
_A_CLICK = 0.3  # seconds


class Slider(ipywidgets.HBox):  # type: ignore[misc]
    """A slider over some notches, beside a box that takes any number between its ends."""

    value = traitlets.Any()
    refusal = traitlets.Any()  # the ValueError for what was last typed in vain

    def __init__(
        self,
        label: str,
        notches: Iterable[float],
        value: float | None = None,
        unit: str = "",
        whole: bool = False,
    ) -> None:
        self.description, self._unit, self._whole = label, unit, whole
        self._notches = sorted({round(n) if whole else round(float(n), 9) for n in notches})
        if value is not None and value not in self._notches:
            self._notches = sorted([*self._notches, value])
        self._handle = ipywidgets.IntSlider(  # Its value is a notch's place.
            description=label, max=len(self._notches) - 1, readout=False
        )
        self._box = ipywidgets.Text(continuous_update=False)
        super().__init__([self._handle, self._box])
        self.add_class("cellsim-slider")
        self.value = self._notches[0] if value is None else value
        self._handle.observe(self._slid, "value")
        self._box.observe(self._typed, "value")

    def _nearest(self) -> int:
        return int(np.abs(np.subtract(self._notches, self.value)).argmin())

    def _text(self) -> str:
        zeros = -math.floor(math.log10(abs(self.value) or 1))
        return number(self.value, max(6, zeros + 2)) + self._unit

    @traitlets.observe("value")
    def _show(self, _change: object = None) -> None:
        self._handle.value, self._box.value = self._nearest(), self._text()

    def _slid(self, change: Any) -> None:
        if change.new != self._nearest():
            self.value = self._notches[change.new]

    def _typed(self, change: Any) -> None:
        if change.new != self._text():
            try:
                self.value = self._read(change.new)
            except ValueError as error:
                self.refusal = error
            self._show()

    def _read(self, text: str) -> float:
        digits = "".join(text.split()).removesuffix(self._unit).replace("−", "-")
        # No whole number has decimals, so "5.000" and "5,000" can only be thousands.
        thousands = self._whole and re.fullmatch(r"-?[1-9]\d{0,2}([.,]\d{3})+", digits)
        try:
            value = float(re.sub("[.,]", "" if thousands else ".", digits))
        except ValueError:
            raise ValueError(_("{text} is not a number.", text=reprlib.repr(text))) from None
        check = arguments.whole if self._whole else arguments.real
        return check(value, self.description, self._notches[0], self._notches[-1])


def span(label: str, most: int) -> ipywidgets.Widget:
    """A slider with two handles, for the least and the most."""
    return ipywidgets.IntRangeSlider(description=label, max=most)


def menu(label: str, options: Mapping[str, object]) -> ipywidgets.Widget:
    return ipywidgets.Dropdown(description=label, options=list(options.items()))


def button(label: str, icon: str = "", tooltip: str = "") -> ipywidgets.Widget:
    return ipywidgets.Button(description=label, icon=icon, tooltip=tooltip or label)


class Upload(ipywidgets.Button):  # type: ignore[misc]
    """A button whose action gets a file's bytes. The canvas picks the file, and weighs it first."""

    def __init__(self, label: str) -> None:
        super().__init__(description=label, tooltip=label, icon="upload")
        self.add_class("widget-upload").add_class("cellsim-upload")


def switch(label: str, tooltip: str) -> ipywidgets.Widget:
    toggle = ipywidgets.ToggleButton(description=label, tooltip=tooltip)
    return toggle.add_class("cellsim-switch")


def text_box(label: str, placeholder: str) -> ipywidgets.Widget:
    return ipywidgets.Textarea(description=label, placeholder=placeholder, rows=3)


def text(words: str) -> ipywidgets.Widget:
    return ipywidgets.Label(words).add_class("cellsim-text")


def row(*controls: ipywidgets.Widget) -> ipywidgets.Widget:
    return ipywidgets.HBox(controls).add_class("cellsim-row")


def column(*controls: ipywidgets.Widget) -> ipywidgets.Widget:
    return ipywidgets.VBox(controls).add_class("cellsim-column")


def slow(made: ipywidgets.Widget) -> ipywidgets.Widget:
    """The button, marked as one whose work may take long."""
    return made.add_class(_SLOW)


def is_slow(made: ipywidgets.Widget) -> bool:
    return _SLOW in made._dom_classes


def as_long_work(made: ipywidgets.Widget, action: Callable[[], object]) -> Callable[[], None]:
    """The action, during which its button says so. Clicks queued up behind it are dropped."""
    label, deaf_until = made.description, 0.0

    def work() -> None:
        nonlocal deaf_until
        if (began := time.monotonic()) < deaf_until:
            return
        made.description = _("Working…")  # Disabled, it would drop the keyboard's focus.
        try:
            action()
        finally:
            made.description = label
            if (now := time.monotonic()) - began > _A_CLICK:
                deaf_until = now + _A_CLICK

    return work
