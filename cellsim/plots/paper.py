"""The counters lesson on paper: four A4 pages, in greys only."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from os import PathLike
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from cellsim.common import files
from cellsim.common.arguments import Seed, generator, whole
from cellsim.language import N_, _
from cellsim.life import STACK, WHITE, Pattern, mark, parse, step
from cellsim.life.boards import Board
from cellsim.plots.counter_plots import CountersView

MAX_PUPILS = 200
_KEYS_A_PAGE = 15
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


def counters_pdf(
    path: str | PathLike[str], pupils: int | Iterable[str] | None = None, seed: Seed = None
) -> files.Saved:
    """Write at `path` the rules with three patterns, a board, counters to cut out, and answers.

    With `pupils`, a number or their names, write a test instead: a page to each, with a board of
    their own drawn from `seed`, and then the answer key to them all. If another file has
    that name, it stays, and this one is called "name (2).pdf".

    >>> counters_pdf("test.pdf", ["Ana", "Bruno"], seed=1)  # doctest: +SKIP
    Saved as test.pdf.
    """
    from matplotlib.backends.backend_pdf import PdfPages  # Slow to load, and used once.

    target = files.destination(path, ".pdf")
    file, pages = BytesIO(), _pages() if pupils is None else _test(_boards_for(pupils, seed))
    # With no date in it, the same pages are the same file.
    about = {"Title": _("The Game of Life with counters"), "CreationDate": None}
    with PdfPages(file, metadata=about) as pdf:
        for page in pages:
            pdf.savefig(page.get_figure(root=True))
    return files.Saved(files.write_beside(target, file.getvalue()))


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


def _boards_for(pupils: int | Iterable[str], seed: Seed) -> dict[str, Board]:
    """Boards of six counters, all different and alike in difficulty, by numbered name."""
    if isinstance(pupils, str):  # a class list, pasted
        pupils = re.split(r"[\n,;]", pupils)
    if isinstance(pupils, Iterable):
        names = [str(name).strip() for name in islice(pupils, 10 * MAX_PUPILS) if str(name).strip()]
    else:
        names = [""] * whole(pupils, "pupils", 1, MAX_PUPILS)
    whole(len(names), "pupils", 1, MAX_PUPILS)
    random, boards = generator(seed), dict[bytes, Board]()
    while len(boards) < len(names):
        patch = (random.permutation(12) < 6).reshape(3, 4).astype(np.uint8)
        board = np.pad(patch, ((2, 2), (2, 3)))
        marked = mark(board, edges="dead")
        if all(2 <= np.count_nonzero(marked == kind) <= 4 for kind in (STACK, WHITE)):
            boards[Pattern.from_board(board).to_board().tobytes()] = board
    return {
        f"{n} {name}".strip(): board
        for n, (name, board) in enumerate(zip(names, boards.values()), 1)
    }


def _test(boards: dict[str, Board]) -> Iterator[Axes]:
    task = _(
        "Cross out each counter that will die, and draw a ring where a cell will be born. "
        "Then draw the next generation on the empty board."
    )
    for name, board in boards.items():
        page = _page(_("The Game of Life with counters"))
        page.text(15, 35, _("Sheet {name}", name=name[:50]), size=14, parse_math=False)
        page.text(15, 42, fill(task, 84), size=11, va="top", linespacing=1.6)
        for top, counters in ((68, board), (178, np.zeros_like(board))):
            _board(page, counters, 46, top, 13)
        page.text(46, 282, _("Population: ______"), size=12)
        yield page
    keys = list(boards.items())
    for first in range(0, len(keys), _KEYS_A_PAGE):
        page = _page(_("Answers"))
        page.text(15, 32, _("Each board is marked, ready to be resolved into the next."), size=11)
        for place, (name, board) in enumerate(keys[first : first + _KEYS_A_PAGE]):
            left, top = 19 + 62 * (place % 3), 50 + 49 * (place // 3)
            after = _("population {n}", n=step(board, edges="dead").sum())
            page.text(left, top - 6.5, f"{name[:16]} → {after}", size=8, parse_math=False)
            _board(page, mark(board, edges="dead"), left, top, 5)
        yield page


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
