"""What a grid's colours mean: a legend, or a colour bar."""

from dataclasses import dataclass
from html import escape

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Patch

from cellsim.plots import style

_LETTERS_A_ROW = 75


@dataclass(frozen=True)
class Key:
    """A label to each colour, or else a span of numbers from the first colour to the last."""

    colours: tuple[str, ...]
    labels: tuple[str, ...] = ()
    span: tuple[float, float] | None = None
    states: tuple[object, ...] = ()  # what each colour stands for, where we chose the colours
    numbered_from: int | None = None  # the first one's number, if the labels are names for numbers

    @property
    def _legend(self) -> list[str]:
        if self.numbered_from is None:
            return list(self.labels)
        return [f"{n} = {label}" for n, label in enumerate(self.labels, self.numbered_from)]

    def draw(self, ax: Axes) -> None:
        """Fill a wide, low strip with the legend, or with the colour bar."""
        ax.clear()
        if self.span:
            shades = to_rgba_array(list(self.colours))[None]
            ax.imshow(shades, extent=(*self.span, 0, 1), aspect="auto")
            ticks = np.linspace(*self.span, 5)
            ax.set_xticks(ticks, map(style.short_number, ticks), size=9)
            ax.set(yticks=[])
            return
        ax.set_axis_off()
        if not self.labels:
            return
        squares = [Patch(facecolor=colour, edgecolor="grey") for colour in self.colours]
        rows = 1 + sum(len(label) + 6 for label in self._legend) // _LETTERS_A_ROW
        legend = ax.legend(
            squares,
            map(in_the_font, self._legend),
            loc="upper center",
            ncols=-(-len(squares) // min(rows, 2)),
            fontsize=10 if rows == 1 else 16 / rows,
            frameon=False,
            borderaxespad=0,
            borderpad=0,
            handlelength=1,
            handletextpad=0.4,
            columnspacing=1.2,
            labelspacing=0.2,
        )
        for text in legend.get_texts():
            text.set_parse_math(False)

    def as_html(self) -> str:
        """The legend for a browser to draw, if it has emoji, which matplotlib cannot. Or ""."""
        if all(in_the_font(label) == label for label in self.labels):
            return ""
        return " ".join(
            f'<span style="background: {colour}; border: 1px solid grey; padding: 0 .6em"></span>'
            f"&nbsp;{escape(label)}&emsp;"
            for colour, label in zip(self.colours, self._legend)
        )


def in_the_font(text: str) -> str:
    """The text, with a code in place of each character that would be drawn as an empty box."""
    if text.isascii():
        return text
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    return "".join(c if font.get_char_index(ord(c)) else f"U+{ord(c):X}" for c in text)
