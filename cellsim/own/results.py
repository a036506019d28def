"""An experiment's runs: as rows, as a spreadsheet, and as a picture of every one of them."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from numbers import Real
from os import PathLike
from statistics import fmean, stdev
from textwrap import shorten
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cellsim.common import files
from cellsim.common.spreadsheets import as_csv
from cellsim.language import _, number
from cellsim.plots import style
from cellsim.plots.keys import in_the_font

_GOLDEN = 0.618  # Its multiples spread evenly, so that equal runs do not hide one another.


@dataclass(frozen=True, repr=False)
class Results:
    """`rows` has a dict to a run: the varied parameter, "seed", "steps", and each measure."""

    rows: list[dict[str, Any]]
    parameter: str  # or "", where nothing was varied
    notices: list[str]
    places: list[int]  # of each row's value, in the list that was varied
    has_spread: bool  # whether the seeds made any difference

    def save(self, path: str | PathLike[str]) -> files.Saved:
        """Write the rows to a .csv file, as the current language's spreadsheet opens it.

        If another file has that name, it stays, and this one is called "name (2).csv".
        """
        words = {"seed": _("seed"), "steps": _("steps")}
        headings = [words.get(name, name) for row in self.rows[:1] for name in row]
        labels = self._labels()
        lines = [
            [labels[place] if name == self.parameter else value for name, value in row.items()]
            for place, row in zip(self.places, self.rows)
        ]
        target = files.destination(path, ".csv")
        return files.Saved(files.write_beside(target, as_csv([headings, *lines])))

    def __repr__(self) -> str:
        return "\n".join([*self.notices, *(" | ".join(line) for line in self._table())])

    def _repr_html_(self) -> str:
        parts = [f"<p><b>{escape(notice)}</b></p>" for notice in self.notices]
        if self.rows:
            lines = ("".join(f"<td>{escape(text)}</td>" for text in line) for line in self._table())
            parts += [
                style.as_html(self._figure(), _("Every run, with the mean and its margin")),
                f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>",
            ]
        return "".join(parts)

    def _measures(self) -> list[str]:
        others = ("seed", "steps", self.parameter)
        return [name for row in self.rows[:1] for name in row if name not in others]

    def _groups(self, measure: str) -> dict[Any, list[float]]:
        """The measure's values, for each value of the parameter."""
        groups: dict[Any, list[float]] = {}
        labels = self._labels()
        for place, row in zip(self.places, self.rows):
            groups.setdefault(labels[place], []).append(row[measure])
        return groups

    def _labels(self) -> dict[int, object]:
        """How each value is shown. Those that would read alike are numbered."""
        plain = {p: _plain(row.get(self.parameter, "")) for p, row in zip(self.places, self.rows)}
        texts = Counter(map(_text, plain.values()))
        return {
            place: value if texts[_text(value)] == 1 else f"{_text(value)} ({place + 1})"
            for place, value in plain.items()
        }

    def _table(self) -> list[list[str]]:
        columns: dict[str, Callable[[list[float]], float]] = {_("mean"): fmean}
        if len(self.rows) > len(set(self.places)):  # or else each value had a single run
            if self.has_spread:
                columns |= {_("margin (±)"): _margin, _("spread (standard deviation)"): _spread}
            columns |= {_("least"): min, _("most"): max}
        lines = [[_("measure"), self.parameter, *columns, _("runs")]]
        for measure in self._measures():
            for value, ys in self._groups(measure).items():
                found = (column(ys) for column in columns.values())
                texts = ["?" if math.isnan(n) else style.short_number(n) for n in found]
                lines.append([measure, _text(value), *texts, str(len(ys))])
        return lines

    def _figure(self) -> Figure:
        measures = self._measures()
        figure = Figure((7, 0.9 + 2.2 * len(measures)), layout="constrained", facecolor="white")
        for ax, measure in zip(figure.subplots(len(measures), squeeze=False)[:, 0], measures):
            if self.parameter:
                _dots(ax, self._groups(measure))
            else:
                _histogram(ax, self._groups(measure)[""])
            across, up = (self.parameter, measure) if self.parameter else (measure, _("runs"))
            ax.set_xlabel(in_the_font(across), parse_math=False)
            ax.set_ylabel(in_the_font(up), parse_math=False)
        handles, labels = ax.get_legend_handles_labels()
        figure.legend(handles, labels, loc="outside upper center", ncols=3, frameon=False)
        return figure


def _spread(values: list[float]) -> float:
    return stdev(values) if len(values) > 1 else math.nan


def _margin(values: list[float]) -> float:
    """How well the mean is known: two standard errors. Four times the runs halve it."""
    return 2 * _spread(values) / math.sqrt(len(values))


def _dots(ax: Axes, groups: dict[Any, list[float]]) -> None:
    style.local_numbers(ax.xaxis, ax.yaxis)
    if all(isinstance(value, Real) for value in groups):
        groups = dict(sorted(groups.items()))
        xs = np.array(list(groups), float)
    else:
        xs = np.arange(len(groups), dtype=float)
        ax.set_xticks(xs, [in_the_font(_text(value)) for value in groups], parse_math=False)
    width = 0.3 * min(np.diff(xs), default=1)
    dots = [
        (x + width * (n * _GOLDEN % 1 - 0.5), y)
        for x, ys in zip(xs, groups.values())
        for n, y in enumerate(ys)
    ]
    ax.plot(*zip(*dots), "o", color=style.BLUE, alpha=0.45, markersize=5, label=_("one run"))
    means = [fmean(ys) for ys in groups.values()]
    margins = np.nan_to_num([_margin(ys) for ys in groups.values()])
    ax.errorbar(xs, means, margins, fmt="s-", c=style.RED, capsize=4, label=_("mean ± margin"))
    ax.grid(alpha=0.3)


def _histogram(ax: Axes, values: list[float]) -> None:
    ax.hist(values, 20, color=style.BLUE, edgecolor="white")
    mean, margin = fmean(values), np.nan_to_num(_margin(values))
    height = 1.08 * ax.get_ylim()[1]
    ax.errorbar(
        mean, height, xerr=margin, fmt="s", c=style.RED, capsize=4, label=_("mean ± margin")
    )
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    style.local_numbers(ax.xaxis)


def _plain(value: object) -> object:
    """A number as it is, and anything else, such as a function, by its name or as text."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if is_number or isinstance(value, str):
        return value
    return shorten(str(getattr(value, "__name__", value)), 40, placeholder="…")


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.12g}".replace(".", number(0.5)[1])
    return value if isinstance(value, str) else number(value, 6)
