"""The counters lesson on paper: four A4 pages, in greys only."""

from collections.abc import Iterator
from io import BytesIO
from os import PathLike
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from cellsim import files
from cellsim.language import N_, _
from cellsim.life import mark, parse, step
from cellsim.life.boards import Board
from cellsim.plots.counter_plots import CountersView

_A4 = (210, 297)  # millimetres, like every length here
_SQUARE, _COUNTER = 20, 17
_GREYS = ("white", "#e8e8e8")
_SHAPE = (7, 9)
_STARTS = {"A": "3o!", "B": "3o$bo!", "C": "bo$2bo$3o!"}
_RULES = (
    N_("Loneliness: a counter with 0 or 1 neighbour dies."),
    N_("Survival: a counter with 2 or 3 neighbours stays."),
    N_("Overcrowding: a counter with 4 or more neighbours dies."),
    N_("Birth: an empty square with exactly 3 neighbours gets a counter."),
)
_METHOD = (
    N_("1. Lay out the pattern in black counters."),
    N_("2. Stack a second black on each counter that will die."),
    N_("3. Put a white on each square where a cell will be born."),
    N_("4. Check twice. A stack counts as one neighbour, and a white as none."),
    N_("5. Remove the stacks, and swap the whites for blacks. That is one generation."),
)


def counters_pdf(path: str | PathLike[str]) -> files.Saved:
    """Write the rules with three starting patterns, a board, counters to cut out, and answers."""
    from matplotlib.backends.backend_pdf import PdfPages  # Slow to load, and used once.

    target = files.destination(path, ".pdf")
    file = BytesIO()
    with PdfPages(file, metadata={"Title": _("The Game of Life with counters")}) as pdf:
        for page in _pages():
            pdf.savefig(page.get_figure(root=True))
    files.write(target, file.getvalue())
    return files.Saved(target)


def _pages() -> Iterator[Axes]:
    starts = {name: parse(rle).to_board(_SHAPE) for name, rle in _STARTS.items()}
    yield _rules(starts)
    page = _page(_("The board"))
    _board(page, np.zeros(_SHAPE, np.uint8), 17, 60, _SQUARE)
    yield page
    page = _page(_("Counters to cut out"))
    for row, column in np.ndindex(8, 9):
        centre = 25 + _SQUARE * column, 50 + _SQUARE * row
        face = "#333333" if row < 6 else "white"
        page.add_patch(Circle(centre, _COUNTER / 2, facecolor=face, edgecolor="black"))
    page.text(15, 215, fill(_("No scissors? Black and white beans do just as well."), 80), size=12)
    yield page
    yield _answers(starts)


def _rules(starts: dict[str, Board]) -> Axes:
    page = _page(_("The Game of Life with counters"))
    neighbours = N_("Each square has 8 neighbours: at its sides, and at its corners.")
    for top, heading, lines in (
        (38, _("The four rules"), (neighbours, *_RULES)),
        (92, _("One generation"), _METHOD),
        (154, _("Three starting patterns"), (N_("Play four generations. Note each population."),)),
    ):
        page.text(15, top, heading, size=14, weight="bold")
        words = "\n".join(fill(_(line), 84) for line in lines)
        page.text(15, top + 4, words, size=11, va="top", linespacing=1.8)
    for place, (name, board) in enumerate(starts.items()):
        left = 19 + 62 * place
        page.text(left, 175, _("Pattern {name}", name=name), size=12, weight="bold")
        _board(page, board, left, 183, 5.8)
        for generation in range(1, 5):
            page.text(left, 226 + 10 * generation, _("Generation {n}", n=generation) + "   ______")
    page.text(15, 285, _("Method: John Conway, as told by Martin Gardner (1970)."), size=9)
    return page


def _answers(starts: dict[str, Board]) -> Axes:
    page = _page(_("Answers"))
    page.text(15, 32, _("Each board is marked, ready to be resolved into the next."), size=11)
    for place, (name, board) in enumerate(starts.items()):
        left = 19 + 62 * place
        page.text(left, 42, _("Pattern {name}", name=name), size=12, weight="bold")
        for generation in range(5):
            top = 55 + 47 * generation
            words = _("Generation {n}", n=generation), _("population {n}", n=board.sum())
            page.text(left, top - 6.5, " · ".join(words), size=9)
            _board(page, mark(board, edges="dead"), left, top, 5)
            board = step(board, edges="dead")
    return page


def _page(title: str) -> Axes:
    page = Figure((_A4[0] / 25.4, _A4[1] / 25.4)).add_axes((0, 0, 1, 1))
    page.set(xlim=(0, _A4[0]), ylim=(_A4[1], 0))
    page.set_axis_off()
    page.text(15, 22, title, size=20, weight="bold")
    return page


def _board(page: Axes, counters: Board, left: float, top: float, square: float) -> None:
    rows, columns = counters.shape
    ax = page.inset_axes((left, top, columns * square, rows * square), transform=page.transData)
    CountersView(ax, counters.shape, _GREYS).show(counters)
    ax.tick_params(labelsize=min(12, 1.4 * square), pad=2)
