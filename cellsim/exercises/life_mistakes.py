"""The wrong versions of Life that people write, and the boards that tell them apart."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from cellsim.checker.slips import past_the_edge
from cellsim.checker.tasks import EARLY_RETURN, Mistake, Symptom, like
from cellsim.checker.trials import Trial, numbers, same, shown
from cellsim.language import N_, _
from cellsim.life import random_board, rules
from cellsim.life.boards import Board
from cellsim.own import Function

ITSELF = Mistake("counts_itself", N_("A cell is not its own neighbour."))
ONLY_NEW = Mistake("only_births", N_("That counts the births. Add the cells that stay."))
OFF_BY_ONE = Mistake("off_by_one", N_("Your count is off by one: a still life has period 1."))
FROM_ZERO = Mistake(
    "starts_at_zero", N_("After 0 generations every pattern equals itself: start at 1.")
)
IN_PLACE = Mistake(
    "in_place",
    N_("You count on a board that is already changing: read the old one, and write a new one."),
)
SHALLOW_COPY = Mistake(
    "shallow_copy",
    N_("Your copy shares its rows with the original: copy each row, or make new ones."),
)
SHARED_ROWS = Mistake(
    "shared_rows",
    N_("All your rows are one and the same list, as [row] * n makes them: build each anew."),
)
NARROW = Mistake(
    "narrow_window", N_("Your window is 2 squares wide: a range or a slice stops before its end.")
)
DEAD_BORDER = Mistake(
    "dead_border", N_("You treat what lies past the edge as dead: here the edges join.")
)
SKIPPED_BORDER = Mistake(
    "skipped_border", N_("You skip the first and last rows and columns: they play too.")
)
REFLECTED_BORDER = Mistake(
    "reflected_border", N_("Your edges act as mirrors: here each edge joins the opposite one.")
)
PAST_THE_EDGE = Mistake(
    "past_the_edge",
    N_(
        "An index runs past the end of a list. "
        "At an edge, the remainder of a division (%) brings it back."
    ),
)
EDGES = Mistake(
    "edges", N_("The middle is right, and only the border is wrong: look at how the edges join.")
)
SWAPPED = Mistake(
    "swapped_axes", N_("Rows and columns are mixed up somewhere: the row comes first.")
)
SURVIVAL_ON_3 = Mistake(
    "survival_on_3",
    N_("A live cell with 2 neighbours dies, and should not. Is each comparison written in full?"),
)
BIRTH_ON_2 = Mistake("birth_on_2", N_("Two neighbours keep a cell alive, but bring none to life."))
LARGER = Mistake(
    "larger_output", N_('Your convolution is larger than the board: ask for mode="same".')
)
SMALLER = Mistake(
    "smaller_output", N_('Your convolution is smaller than the board: ask for mode="same".')
)
BOOLEANS = Mistake(
    "boolean_convolution", N_("A convolution of booleans gives booleans, not counts: use integers.")
)

SQUARE_ONLY = Mistake(
    "square_only",
    N_("It is right only on square boards: where do you get the numbers of rows and of columns?"),
)
ONE_SIZE = Mistake(
    "one_size_only",
    N_("It is right only with {size}: take the sizes from the board that it is given."),
)
ALL_DEAD = Mistake(
    "all_dead",
    N_("Every cell comes out dead. Print each part of your rule: can they all hold at once?"),
)
ALWAYS_TRUE = Mistake(
    "always_true",
    N_(
        "Whatever the count, a live cell stays alive. A test such as n == 2 or 3 does that: "
        "write n == 2 or n == 3."
    ),
)
WRONG_RULE = Mistake("wrong_rule", N_("Your rule is not Conway's: {what}."))
BARE_OFFSETS = Mistake(
    "bare_offsets",
    N_("You count round the corner (0, 0), whatever the cell: add its row and its column."),
)
COUNTS_RETURNED = Mistake(
    "returns_the_counts", N_("You return the counts. Apply the rule to them, to get 0 or 1.")
)
UNCHANGED = Mistake(
    "returns_the_old_board", N_("You return the board as it was: return the new one.")
)
ALWAYS_ONE = Mistake(
    "always_subtracts_one",
    N_("You take 1 away even when the cell is dead: take away its own value."),
)
CORNERS_ONLY = Mistake(
    "corners_only",
    N_("Only the corners are counted: skip just the square where both indices match."),
)

RULES: tuple[tuple[list[int], list[int]], ...] = (([3], [2, 3]), ([3, 6], [2, 3]), ([2], []))
WRITES_IN_THE_OLD = Mistake(
    IN_PLACE.name,
    N_("You write in the old board, and return the new one still empty: write in the new one."),
)
REUSED = Mistake(
    "reused_result", N_("Every call returns one and the same list: make it inside the function.")
)
NO_SUM = Mistake("no_sum", N_("Only the last square counts: add each one to the sum so far."))
ALWAYS_ITSELF = Mistake(
    "same_square", N_("You add the same square nine times: use the loops' variables.")
)
_SHAPES = ((4, 5), (5, 4), (5, 5), (4, 5), (5, 4), (6, 6), (6, 9), (9, 6), (8, 11))
_WINDOW = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1)]
_AROUND = [each for each in _WINDOW if each != (0, 0)]


def boards() -> Iterator[Board]:
    for seed, shape in enumerate(_SHAPES):
        yield random_board(shape, 0.4, seed)
    yield random_board((7, 8), 0.8, 0)
    yield random_board((7, 8), 0.55, 1)
    yield np.ones((4, 5), np.int64)
    yield 1 - np.pad([[1]], ((1, 2), (2, 2))).astype(np.int64)  # a dead cell with 8 neighbours
    yield random_board((7, 8), 0.12, 0)
    yield np.zeros((5, 4), np.int64)


def counts(board: Any, offsets: Sequence[tuple[int, int]] = _AROUND, edge: Any = "wrap") -> Any:
    """The sum, for every cell, of those at these offsets from it."""
    (rows, columns), frame = np.shape(board), np.pad(np.array(board, int), 1, edge)
    return sum(frame[1 + r : 1 + r + rows, 1 + c : 1 + c + columns] for r, c in offsets)


def conway(alive: Any, neighbours: Any) -> Any:
    return rules.conway(alive, neighbours) * 1


def _next(board: Any) -> Any:
    return conway(np.array(board), counts(board))


def _narrow(left_out: int, edge: str, itself: bool) -> Function:
    """A window that lacks the row and the column at this offset, as range(-1, 1) makes it."""
    offsets = [(r, c) for r, c in (_WINDOW if itself else _AROUND) if left_out not in (r, c)]
    return partial(counts, offsets=offsets, edge=edge)


def _round_the_corner(offsets: Sequence[tuple[int, int]], less_the_cell: bool) -> Function:
    """Every cell gets the count at (0, 0), as when the offsets are used as indices."""
    return lambda board: counts(board, offsets)[0, 0] - np.array(board, int) * less_the_cell


_WRONG_COUNTS: dict[Mistake, list[Function]] = {
    ITSELF: [partial(counts, offsets=_WINDOW, edge=edge) for edge in ("wrap", "constant")],
    NARROW: [
        _narrow(f, e, i) for f in (1, -1) for e in ("wrap", "constant") for i in (False, True)
    ],
    ALWAYS_ONE: [lambda board: counts(board, _WINDOW) - 1],
    CORNERS_ONLY: [partial(counts, offsets=[(r, c) for r, c in _WINDOW if r and c])],
    BARE_OFFSETS: [
        _round_the_corner(_AROUND, less_the_cell=False),
        _round_the_corner(_WINDOW, less_the_cell=False),
        _round_the_corner(_WINDOW, less_the_cell=True),
    ],
    NO_SUM: [lambda board: counts(board, [(1, 1)]) - board],
    ALWAYS_ITSELF: [lambda board: 8 * np.array(board, int)],
    EARLY_RETURN: [partial(counts, offsets=_WINDOW[:n]) for n in (1, 3)]
    + [lambda board, n=n: counts(board, _WINDOW[:n]) - board for n in (1, 3)],
    DEAD_BORDER: [partial(counts, edge="constant")],
    REFLECTED_BORDER: [partial(counts, edge=edge) for edge in ("symmetric", "reflect")],
}


def rule_mistakes(situation: Function) -> dict[Mistake, Symptom]:
    """What can be read off the rule that an answer follows, if it follows one.

    `situation(*case)` gives the states and the counts that its results should depend on.
    """

    def differences(trials: Sequence[Trial]) -> set[tuple[int, int]]:
        """The (state, count) pairs that get another fate than Conway's."""
        fates: set[tuple[int, int, float]] = set()
        for each in trials:
            got = numbers(each.got)
            if (
                got is None
                or got.shape != np.shape(each.expected)
                or not np.isin(got, (0, 1)).all()
            ):
                return set()
            fates |= set(zip(*(np.ravel(part).tolist() for part in (*situation(*each.case), got))))
        follows_a_rule = len({fate[:2] for fate in fates}) == len(fates)
        return {(a, n) for a, n, fate in fates if fate != conway(a, n) and follows_a_rule}

    def first_difference(trials: Sequence[Trial]) -> dict[str, object]:
        in_view = differences(trials) & differences([shown(trials)])
        return {"what": _fate(*min(in_view))} if in_view else {}

    immortal = {(1, count) for count in range(9)} - {(1, 2), (1, 3)}
    return {
        SURVIVAL_ON_3: lambda trials: differences(trials) == {(1, 2)},
        BIRTH_ON_2: lambda trials: differences(trials) == {(0, 2)},
        ALWAYS_TRUE: lambda trials: differences(trials) - {(0, n) for n in range(9)} == immortal,
        WRONG_RULE: first_difference,
    }


def _fate(alive: int, count: int) -> str:
    """The wrong thing that happens to such a cell."""
    if conway(alive, count):
        words = (
            N_("a live cell with {n} neighbours dies")
            if alive
            else N_("a dead cell with {n} neighbours is not born")
        )
    else:
        words = (
            N_("a live cell with {n} neighbours survives")
            if alive
            else N_("a dead cell with {n} neighbours is born")
        )
    return _(words, n=count)


def miscounts(use: Callable[..., Any]) -> dict[Mistake, Symptom]:
    """The symptoms of each wrong count, in a function that is `use(counts, *case)`."""

    def version(count: Function) -> Function:
        return lambda board, *rest: use(count(board), board, *rest)

    transposed = like(version(lambda board: counts(board).T))
    return {mistake: like(*map(version, wrong)) for mistake, wrong in _WRONG_COUNTS.items()} | {
        SWAPPED: lambda trials: transposed(_of_shape(trials, "square")) or _swapped(trials)
    }


def _of_shape(trials: Sequence[Trial], shape: str) -> list[Trial]:
    def shape_of(board: Any) -> str:
        rows, columns = np.shape(board)
        return "square" if rows == columns else "tall" if rows > columns else "wide"

    return [each for each in trials if shape_of(each.case[0]) == shape]


def _swapped(trials: Sequence[Trial]) -> bool:
    """Transposed; or inside the board when it is square, and past its end both tall and wide."""
    tall, square, wide = (_of_shape(trials, shape) for shape in ("tall", "square", "wide"))
    turned = all(same(t.got, np.transpose(t.expected)) for t in square)
    if turned and not all(t.passed for t in square):
        return True
    return overruns(tall) and overruns(wide) and all(t.passed for t in square)


def _square_only(trials: Sequence[Trial]) -> bool:
    square = _of_shape(trials, "square")
    return bool(square) and all(t.passed for t in square) and len(_failed_shapes(trials)) > 1


def _failed_shapes(trials: Sequence[Trial]) -> set[tuple[int, ...]]:
    return {np.shape(t.case[0]) for t in trials if not t.passed}


def _one_size(trials: Sequence[Trial]) -> dict[str, object]:
    """Right on all the boards of one width, or of one height, and on no other."""
    for axis, what in ((1, N_("{n} columns")), (0, N_("{n} rows"))):
        sizes = {np.shape(t.case[0])[axis] for t in trials}
        right = sizes - {np.shape(t.case[0])[axis] for t in trials if not t.passed}
        fails_when_square = any(not t.passed for t in _of_shape(trials, "square"))
        if len(right) == 1 and fails_when_square:
            return {"size": _(what, n=right.pop())}
    return {}


def overruns(trials: Sequence[Trial]) -> bool:
    return any(isinstance(t.error, IndexError) for t in trials)


def _middle_is_right(each: Trial) -> bool:
    got = numbers(each.got)
    if got is None or got.shape != np.shape(each.expected) or each.changed:
        return False
    return same(got[1:-1, 1:-1], np.array(each.expected)[1:-1, 1:-1])


def _skips_border(trials: Sequence[Trial]) -> bool:
    def skipping(board: Any, keep: int) -> Any:
        result = keep * np.array(board, int)
        result[1:-1, 1:-1] = _next(board)[1:-1, 1:-1]
        return result

    return bool(like(partial(skipping, keep=0), partial(skipping, keep=1))(trials))


def _one_by_one(board: Any, order: Any, edge: str) -> Any:
    cells = np.array(board)
    for index in np.arange(cells.size).reshape(cells.shape).ravel(order):
        cells.flat[index] = conway(cells.flat[index], counts(cells, edge=edge).flat[index])
    return cells


def _in_place(trials: Sequence[Trial]) -> bool:
    ways = product("CF", ("wrap", "constant"))
    return bool(
        like(*(partial(_one_by_one, order=order, edge=edge) for order, edge in ways))(trials)
    )


def _reuses_its_result(trials: Sequence[Trial]) -> bool:
    results = [id(t.got) for t in trials if isinstance(t.got, list | np.ndarray)]
    return len(set(results)) < len(results)


def _rows(value: object) -> set[int]:
    return set(map(id, value)) if isinstance(value, list) else set()


def _resized(by: int) -> Symptom:
    def shows(each: Trial) -> bool:
        shape, got = tuple(side + by for side in np.shape(each.case[0])), numbers(each.got)
        if isinstance(each.error, ValueError | IndexError):  # numpy names the sizes that clash
            return str(shape[0]) in str(each.error) and "bounds" not in str(each.error)
        return got is not None and got.shape == shape

    return lambda trials: all(map(shows, trials))


ONLY_EDGES: dict[Mistake, Symptom] = {EDGES: lambda trials: all(map(_middle_is_right, trials))}
CONVOLVING: dict[Mistake, Symptom] = {
    Mistake(
        "options_swapped",
        N_('convolve2d does not know that option: mode takes "same", and boundary "wrap".'),
    ): lambda trials: all(re.search("Acceptable (mode|boundary)", str(t.error)) for t in trials),
    LARGER: _resized(2),
    SMALLER: _resized(-2),
    BOOLEANS: lambda trials: all("not available for this type" in str(t.error) for t in trials),
}
SIZES: dict[Mistake, Symptom] = {
    ONE_SIZE: _one_size,
    SQUARE_ONLY: _square_only,
    PAST_THE_EDGE: past_the_edge,
}
STEPPING: dict[Mistake, Symptom] = {
    SHALLOW_COPY: lambda trials: any(
        t.changed and t.got is not t.given[0] and _rows(t.got) & _rows(t.given[0]) for t in trials
    ),
    IN_PLACE: _in_place,
    WRITES_IN_THE_OLD: lambda trials: shown(trials).changed and like(np.zeros_like)(trials),
    REUSED: _reuses_its_result,
    COUNTS_RETURNED: like(counts),
    SHARED_ROWS: lambda trials: all(len(_rows(t.got)) == 1 < len(t.got) for t in trials),
    Mistake(
        ALL_DEAD.name,
        N_(
            "Every cell comes out dead. Does the rule get the state first, and then the count? "
            "Does what it answers go into the new board?"
        ),
    ): like(np.zeros_like),
    UNCHANGED: like(lambda board: board),
    Mistake(
        EARLY_RETURN.name, N_("Only the first row is worked out: is the return inside a loop?")
    ): like(
        lambda board: _next(board)[:1],
        lambda board: np.vstack([_next(board)[:1], np.zeros_like(board)[1:]]),
        lambda board: np.vstack([_next(board)[:1], board[1:]]),
    ),
    **miscounts(lambda count, board: conway(np.array(board), count)),
    **rule_mistakes(lambda board: (board, counts(board))),
    SKIPPED_BORDER: _skips_border,
    **SIZES,
    **ONLY_EDGES,
}
