"""What the checker answers, and how a notebook shows it."""

import base64
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cellsim import plots
from cellsim.exercises.trials import Trial, numbers
from cellsim.language import N_, _
from cellsim.life import Pattern
from cellsim.plots.style import BLUE, GREEN, RED
from cellsim.pupil import one_line

_LOOKS = {
    "todo": ("✎", N_("Not started: write your answer, then run the cell again."), BLUE),
    "wrong": ("✗", N_("Not yet."), RED),
    "right": ("✓", N_("Right!"), GREEN),
}
_short = reprlib.Repr()
_short.maxlist = _short.maxtuple = 12


@dataclass(frozen=True, repr=False)
class Verdict:
    """`status` is "todo", "wrong" or "right"; `mistake` is its name, where it can be told."""

    status: str
    mistake: str | None = None
    words: str = ""
    failure: Trial | None = None
    function: str = ""
    draw: Callable[..., None] | None = None
    counts: bool = False  # whether the answers are grids of numbers, rather than boards

    def __repr__(self) -> str:
        sign, heading, _colour = _LOOKS[self.status]
        return "\n".join([f"{sign} {_(heading)} {self.words}".strip(), *self._details()])

    def _repr_html_(self) -> str:
        sign, heading, colour = _LOOKS[self.status]
        parts = [f"<b>{sign} {escape(_(heading))}</b> {escape(self.words)}"]
        if details := "\n".join(self._details()):
            parts.append(f'<pre style="white-space: pre-wrap">{escape(details)}</pre>')
        if png := self._picture():
            label = escape(_("The smallest input that fails"))
            parts.append(f'<img alt="{label}" src="data:image/png;base64,{png}">')
        return (
            f'<div class="cellsim-verdict cellsim-{self.status}" '
            f'style="border-left: 5px solid {colour}; padding: 6px 10px">{"".join(parts)}</div>'
        )

    def _details(self) -> list[str]:
        if not (failure := self.failure):
            return []
        first, *others = failure.case
        arguments = [_text(first), *(_("counts") if _is_grid(a) else _text(a) for a in others)]
        call = f"{self.function}({', '.join(arguments)})"
        lines = [_("Input: {value}", value=call)]
        if failure.error:
            lines.append(one_line(failure.error))
        elif not (_is_grid(failure.got) and _is_grid(failure.expected)):
            lines.append(_("Yours: {value}", value=_text(failure.got)))
        if not _is_grid(failure.expected):
            lines.append(_("Expected: {value}", value=_text(failure.expected)))
        return lines

    def _picture(self) -> str:
        if not (failure := self.failure) or not (self.draw or _is_grid(failure.case[0])):
            return ""
        panels = {
            _("input"): failure.case[0],
            _("yours"): failure.got,
            _("expected"): failure.expected,
        }
        panels = {title: grid for title, grid in panels.items() if _is_grid(grid)}
        figure = Figure((2.4 * max(1, len(panels)), 2.3), layout="constrained", facecolor="white")
        axes = figure.subplots(1, max(1, len(panels)), squeeze=False)[0]
        if self.draw:
            self.draw(*failure.case, ax=axes[0])
        for ax, (title, grid) in zip(axes, panels.items()):
            _draw_grid(ax, title, np.asarray(grid, float), failure, ax is axes[0], self.counts)
        file = BytesIO()
        figure.savefig(file, format="png", dpi=100)
        return base64.b64encode(file.getvalue()).decode()


def _draw_grid(
    ax: Axes, title: str, grid: Any, failure: Trial, is_input: bool, counts: bool
) -> None:
    """A board in black and white, or counts as numbers, with what matters framed."""
    framed: Any = []
    if is_input and len(failure.case) == 3:
        framed = [failure.case[1:]]
    elif not is_input and grid.shape == np.shape(failure.expected):
        framed = np.argwhere(grid != failure.expected)
    is_board = np.isin(grid, (0, 1)).all() and (is_input or not counts)
    shown, written = (grid, None) if is_board else (np.zeros(grid.shape), grid)
    plots.board(shown, title, numbers=written, highlight=framed, indices=True, ax=ax)


def _is_grid(value: object) -> bool:
    array = numbers(value)
    if array is None or array.ndim != 2 or not 0 < array.size <= 400 or array.shape[1] < 3:
        return False
    return bool((np.abs(array) < 1e6).all())


def _text(value: object) -> str:
    if isinstance(value, Pattern):
        return value.name or repr(value)
    if _is_grid(value):
        return _("board")
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, tuple) and len(value) <= 12:
        return f"({', '.join(map(_text, value))})"
    return _short.repr(round(value, 4) if isinstance(value, float) else value)
