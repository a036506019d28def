"""Stepping a board, by any of the engines. They all agree, cell for cell."""

from __future__ import annotations

from numpy.typing import ArrayLike

from cellsim.common.arguments import choice, whole
from cellsim.common.compiler import engine_module, worth_compiling
from cellsim.life.boards import EDGES, Board, as_board, widened
from cellsim.life.rules import as_rule

_TAUGHT = ("loop", "convolution")  # Their modules stand beside this one; the others are in fast/.
NAMES = (*_TAUGHT, "slices", "bits", "compiled")
_FAST = "cellsim.life.fast"
_BITS_SECONDS = 2e-10  # roughly, for one cell and one generation


def step(
    board: ArrayLike, *, rule: str = "B3/S23", edges: str = "wrap", engine: str = "auto"
) -> Board:
    """The next generation of a `board`, as a new board.

    `rule` is B/S text, and `edges` is "wrap" or "dead". Every `engine` in ENGINES gives the same
    result, at its own speed.

    >>> step([[0, 0, 0], [1, 1, 1], [0, 0, 0]], edges="dead").tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    return run(board, 1, rule=rule, edges=edges, engine=engine)


def run(
    board: ArrayLike,
    generations: int,
    *,
    rule: str = "B3/S23",
    edges: str = "wrap",
    engine: str = "auto",
) -> Board:
    """The `board` after so many `generations`. `rule`, `edges` and `engine` are as for `step`.

    >>> run([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 2, edges="dead").tolist()
    [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    """
    return widened(run_in_bytes(as_board(board), generations, rule, edges, engine))


def run_in_bytes(
    start: Board, generations: int, rule: str, edges: str, engine: str = "auto"
) -> Board:
    """As `run`, for a lab that keeps many large boards."""
    generations = whole(generations, "generations")
    parsed, edges = as_rule(rule), choice(edges, "edges", EDGES)
    name = _fastest(start.size, generations) if engine == "auto" else engine
    module = engine_module("cellsim.life" if name in _TAUGHT else _FAST, name, NAMES)
    result: Board = module.run(start, generations, parsed, edges) if generations else start.copy()
    return result


def _fastest(squares: int, generations: int) -> str:
    """Packing 64 cells to a word pays off only on large boards, or over several generations."""
    seconds = _BITS_SECONDS * max(squares, 100_000) * generations
    if (generations > 3 or squares > 100_000) and worth_compiling(_FAST, seconds):
        return "compiled"
    return "bits" if generations > 3 or squares > 1_000_000 else "slices"
