"""The picture of an elementary rule: eight cases, and what each becomes."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from cellsim.common.arguments import whole
from cellsim.plots.style import new_axes


class CasesView:
    """Case 7 (111) is centred on x = 0, and case 0 (000) on x = 7."""

    def __init__(self, ax: Axes) -> None:
        ax.set(xlim=(-0.5, 7.5), ylim=(-0.55, 0.45), aspect="equal")
        ax.set_axis_off()
        self._results, self._digits = [], []
        for case in range(8):
            for place, bit in enumerate(np.binary_repr(case, 3)):
                _square(ax, 7 - case + (place - 1) / 4, 0.25).set_facecolor(_ink(int(bit)))
            self._results.append(_square(ax, 7 - case, -0.06))
            self._digits.append(ax.text(7 - case, -0.38, "", ha="center", va="center", size=13))
        self.artists: list[Artist] = [*self._results, *self._digits]

    def show(self, rule: int) -> None:
        for case, (result, digit) in enumerate(zip(self._results, self._digits)):
            result.set_facecolor(_ink(rule >> case & 1))
            digit.set_text(str(rule >> case & 1))


def _square(ax: Axes, x: float, y: float) -> Rectangle:
    square = Rectangle((x - 1 / 8, y - 1 / 8), 1 / 4, 1 / 4, edgecolor="grey")
    ax.add_patch(square)
    return square


def _ink(bit: int) -> str:
    return "black" if bit else "white"


def elementary_rule(rule: int, *, ax: Axes | None = None) -> None:
    """Draw each trio of cells above the next state of its middle one, under a `rule` number.

    It draws on `ax`, or on a new figure.

    >>> elementary_rule(30)
    """
    rule = whole(rule, "rule", 0, 255)
    CasesView(ax or new_axes(7, 1)[0]).show(rule)
