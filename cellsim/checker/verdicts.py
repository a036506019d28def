"""What the checker answers, and how a notebook shows it."""

import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cellsim import plots
from cellsim.checker.scores import COLOURS, SIGNS
from cellsim.checker.trials import Trial, numbers, same
from cellsim.language import N_, _
from cellsim.life import Pattern
from cellsim.own import one_line
from cellsim.plots import style

_INPUT, _YOURS, _EXPECTED = N_("input"), N_("yours"), N_("expected")
_HEADINGS = {
    "todo": N_("Not started: write your answer, then run the cell again."),
    "wrong": N_("Not yet."),
    "right": N_("Right!"),
}
_short = reprlib.Repr()
_short.maxlist = _short.maxtuple = _short.maxset = _short.maxdict = 12
_short.maxother = 60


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
    exercise: str = ""
    stood_in: tuple[str, ...] = ()  # earlier functions, replaced by the course's for this verdict
    code: str = ""  # the digest of the cell that asked for it

    def __bool__(self) -> bool:
        vars(self)["_was_read"] = True
        return self.status == "right"

    @property
    def was_read(self) -> bool:
        """Whether a notebook has shown it, or a program has tested it."""
        return "_was_read" in vars(self)

    def __repr__(self) -> str:
        return "\n".join(
            [f"{self._heading()} {self.words}".strip(), *self._details(), *self._asides()]
        )

    def _repr_html_(self) -> str:
        """`cellsim report` reads the class, the data and the words from saved notebooks."""
        vars(self)["_was_read"] = True
        parts = [f"<b>{escape(self._heading())}</b> {escape(self.words)}"]
        if details := "\n".join(self._details()):
            parts.append(f'<pre style="white-space: pre-wrap">{escape(details)}</pre>')
        parts.append(self._picture())
        parts += [f"<p><i>{escape(aside)}</i></p>" for aside in self._asides()]
        return (
            f'<div class="cellsim-verdict cellsim-{self.status}" '
            f'data-exercise="{escape(self.exercise)}" data-code="{self.code}" '
            f'data-unknown="{escape(self._unknown_name())}" '
            f'style="border-left: 5px solid {COLOURS[self.status]}; padding: 6px 10px">'
            f"{''.join(parts)}</div>"
        )

    def _heading(self) -> str:
        words = _(_HEADINGS[self.status])
        if self._unknown_name():
            words = _("It cannot be tried yet.")
        elif self.status == "todo" and self.failure:
            words = _("Bug to hunt.")
        return f"{SIGNS[self.status]} {words}"

    def _asides(self) -> list[str]:
        words = _(
            "{name}, from an earlier exercise, is not right yet: go back to it. The course's "
            "version took its place here, so this verdict is about your new lines alone."
        )
        return [words.format(name=name) for name in self.stood_in]

    def _unknown_name(self) -> str:
        error = self.failure and self.failure.error
        return str(error.name) if type(error) is NameError else ""

    def _parameters(self) -> list[str]:
        """What the pupil calls each argument."""
        assert self.failure
        code = getattr(self.failure.function, "__code__", None)
        names = code.co_varnames[: code.co_argcount] if code else ()
        return [*names, *map(str, range(len(names) + 1, len(self.failure.case) + 1))]

    def _panels(self) -> dict[str, Any]:
        """The grids to draw, by title. All else is written out."""
        assert self.failure
        case, got, expected = self.failure.case, self.failure.got, self.failure.expected
        grids = dict(zip([_INPUT, *self._parameters()[1:]], case))
        has_board = bool(case) and is_grid(case[0])
        if has_board or (is_grid(expected) and np.isin(expected, (0, 1)).all()):
            grids |= {_YOURS: got, _EXPECTED: expected}
        return {title: grid for title, grid in grids.items() if is_grid(grid)}

    def _details(self) -> list[str]:
        if not (failure := self.failure):
            return []
        drawn, names = self._panels(), [_("board"), *self._parameters()[1:]]
        arguments = [name if is_grid(a) else _text(a) for name, a in zip(names, failure.case)]
        lines = [_("Input: {value}", value=f"{self.function}({', '.join(arguments)})")]
        if failure.changed and not drawn and same(failure.got, failure.expected):
            return [
                *lines,
                _("After the call, that input is: {value}", value=_text(failure.given[0])),
            ]
        if failure.error:
            lines.append(one_line(failure.error))
        elif _YOURS not in drawn:
            lines.append(_("Yours: {value}", value=_text(failure.got)))
        if _EXPECTED not in drawn:
            lines.append(_("Expected: {value}", value=_text(failure.expected)))
        if failure.printed:
            lines.append(f"{_('What your function printed:')}\n{failure.printed}")
        return lines

    def _picture(self) -> str:
        failure = None if self._unknown_name() else self.failure
        if not failure or not ((panels := self._panels()) or self.draw):
            return ""
        figure = Figure((2.4 * max(1, len(panels)), 2.3), layout="constrained", facecolor="white")
        axes = figure.subplots(1, max(1, len(panels)), squeeze=False)[0]
        if self.draw and not panels:
            self.draw(*failure.case, ax=axes[0])
        results = [panels[title] for title in (_YOURS, _EXPECTED) if title in panels]
        counts = self.counts or not all(np.isin(grid, (0, 1)).all() for grid in results)
        for ax, (title, grid) in zip(axes, panels.items()):
            _draw_grid(ax, title, np.asarray(grid, float), failure, counts)
        return style.as_html(figure, _("The smallest input that fails"))


def _draw_grid(ax: Axes, title: str, grid: Any, failure: Trial, counts: bool) -> None:
    """A board in black and white, or counts as numbers, with what matters framed."""
    framed: Any = []
    if title == _INPUT and [type(each) for each in failure.case[1:]] == [int, int]:
        framed = [failure.case[1:]]
    elif title == _YOURS and is_grid(failure.expected) and grid.shape == np.shape(failure.expected):
        framed = np.argwhere(~np.vectorize(same)(grid, failure.expected))
    is_result = title in (_YOURS, _EXPECTED)
    is_board = np.isin(grid, (0, 1)).all() and (title == _INPUT or (is_result and not counts))
    shown, written = (grid, None) if is_board else (np.zeros(grid.shape), grid)
    title = _(title) if is_result or title == _INPUT else title
    plots.board(shown, title, numbers=written, highlight=framed, indices=True, ax=ax)


def is_grid(value: Any) -> bool:
    """Whether it is drawn as a board. A list of tuples is a list of points, and is written out."""
    array = numbers(value)
    if array is None or array.ndim != 2 or not 0 < array.size <= 400 or array.shape[1] < 3:
        return False
    return not isinstance(value[0], tuple) and bool((np.abs(array) < 1e6).all())


def _text(value: Any, depth: int = 0) -> str:
    if type(value) is Pattern:
        return value.name or repr(value)
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if type(value) in (tuple, list) and depth < 3 and len(value) <= 12:
        items = ", ".join(_text(item, depth + 1) for item in value)
        return f"({items})" if type(value) is tuple else f"[{items}]"
    if isinstance(value, dict) and depth < 3 and len(value) <= 12:
        pairs = (f"{_text(key)}: {_text(item, depth + 1)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    value = dict(value) if isinstance(value, dict) else value
    return _short.repr(_rounded(value) if isinstance(value, float) else value)


def _rounded(value: float) -> float:
    """To five decimals; or to five digits, if it is small and more than a rounding error."""
    return float(f"{value:.5g}") if 1e-12 < abs(value) < 0.1 else round(value, 5)
