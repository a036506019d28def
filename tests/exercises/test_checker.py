"""Answers as pupils write them, made without the checker's own wrong versions."""

import copy
import math
import sys
from functools import partial

import numpy as np
import pytest
from scipy import ndimage, signal

import cellsim
from cellsim import check, life, working
from cellsim.exercises.checker import EXERCISES

FILTER = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])


def count(board, row, column, window=(-1, 0, 1), itself=0, edge=lambda i, n: i % n):
    total = (itself - 1) * int(board[row][column])
    for a in window:
        for b in window:
            i, j = edge(row + a, len(board)), edge(column + b, len(board[0]))
            total += 0 if None in (i, j) else int(board[i][j])
    return total


def conway(alive, n):
    return n == 3 or (alive == 1 and n == 2)


def step(board, count=count, rule=conway, new=copy.deepcopy, margin=0, read_new=False):
    result = new(board)
    for i in range(margin, len(board) - margin):
        for j in range(margin, len(board[0]) - margin):
            result[i][j] = rule(board[i][j], count(result if read_new else board, i, j))
    return result


def convolved(board, convolve):
    n = convolve(board)
    return (n == 3) | ((board == 1) & (n == 2))


def side(heading, dx, dy, angle=math.radians):
    return -1 if math.cos(angle(heading)) * dy - math.sin(angle(heading)) * dx > 0 else 1


WRONG_COUNTS = [
    ("counts_itself", partial(count, itself=1)),
    ("narrow_window", partial(count, window=range(-1, 1))),
    ("dead_border", partial(count, edge=lambda i, n: i if 0 <= i < n else None)),
    ("reflected_border", partial(count, edge=lambda i, n: min(max(i, 0), n - 1))),
    ("past_the_edge", partial(count, edge=lambda i, n: i)),
    ("edges", partial(count, edge=lambda i, n: i if i < n else None)),
]
WRONG = [
    *(("count_neighbours", mistake, function) for mistake, function in WRONG_COUNTS),
    *(("life_step", mistake, partial(step, count=function)) for mistake, function in WRONG_COUNTS),
    ("count_neighbours", "swapped_axes", lambda b, r, c: count(b, c, r)),
    ("life_step", "in_place", partial(step, new=lambda b: b)),
    ("life_step", "in_place", partial(step, read_new=True)),
    ("life_step", "shallow_copy", partial(step, new=list)),
    ("life_step", "shared_rows", partial(step, new=lambda b: [[0] * len(b[0])] * len(b))),
    ("life_step", "skipped_border", partial(step, margin=1)),
    (
        "life_step",
        "skipped_border",
        partial(step, margin=1, new=lambda b: [[0] * len(r) for r in b]),
    ),
    ("life_step", "swapped_axes", partial(step, new=lambda b: [[0] * len(b) for _ in b[0]])),
    ("life_step", "swapped_axes", partial(step, count=lambda b, r, c: count(b, c, r))),
    ("life_step", "swapped_axes", lambda b: list(zip(*step(b)))),
    ("life_step", "survival_on_3", partial(step, rule=lambda alive, n: n == 3)),
    ("life_step", "birth_on_2", partial(step, rule=lambda alive, n: n in (2, 3))),
    ("life_step", "returns_the_old_board", lambda b: step(b) and b),
    ("life_step", "early_return", lambda b: step(b)[:1] + b[1:]),
    ("count_neighbours", "always_subtracts_one", lambda *case: count(*case, itself=1) - 1),
    ("slices_step", "all_dead", np.zeros_like),
    ("array_rule", "missing_parentheses", lambda b, n: (n == 3) | b == 1 & (n == 2)),
    ("period", "starts_at_zero", lambda p: next(n for n in range(31) if p.advance(n) == p)),
    ("period", None, lambda p: next((n for n in range(1, 30) if p.advance(n) == p), 0)),
    ("box_side", "imprecise", lambda count, density: round((count / density) ** 0.5)),
    ("life_step", "no_return", lambda b: step(b) and None),
    ("life_step", "changes_input", lambda b: (step(b), b.clear())[0]),
    ("life_step", "not_a_function", [[0, 1]]),
    (
        "convolution_step",
        "larger_output",
        partial(convolved, convolve=lambda b: signal.convolve2d(b, FILTER)),
    ),
    ("convolution_step", "larger_output", lambda b: signal.convolve2d(b, FILTER) == 3),
    (
        "convolution_step",
        "dead_border",
        partial(convolved, convolve=lambda b: signal.convolve2d(b, FILTER, "same")),
    ),
    (
        "convolution_step",
        "reflected_border",
        partial(convolved, convolve=lambda b: ndimage.convolve(b, FILTER)),
    ),
    (
        "convolution_step",
        "all_dead",
        partial(convolved, convolve=lambda b: ndimage.convolve(b == 1, FILTER, mode="wrap")),
    ),
    ("convolution_step", "in_place", partial(step, new=lambda b: b[:])),
    (
        "neighbour_counts",
        "boolean_convolution",
        lambda b: ndimage.convolve(b == 1, FILTER, mode="wrap"),
    ),
    ("array_rule", "and_or_on_arrays", conway),
    ("side", "sides_swapped", lambda *case: -side(*case)),
    ("side", "degrees_as_radians", partial(side, angle=float)),
    ("side", "above_the_line", lambda h, dx, dy: 1 if dy < dx * math.tan(math.radians(h)) else -1),
    ("move", "degrees_as_radians", lambda x, y, h, v: (x + v * math.cos(h), y + v * math.sin(h))),
    ("turn", "tie_turns", lambda g, d, a, b: a + b * (g + d) * (1 if d >= g else -1)),
    ("turn", "no_alpha", lambda g, d, a, b: b * (g + d) * np.sign(d - g)),
    ("turn", "sides_swapped", lambda g, d, a, b: a + b * (g + d) * np.sign(g - d)),
    ("full_adder", "one_bit_only", lambda a, b, c: ((a + b + c) % 2, (a + b + c) // 2)),
    ("moore_neighbours", "counts_itself", 49),
    ("ship_speed", "decimal_comma", (0, 5)),
]
RIGHT = [
    ("count_neighbours", count),
    ("life_step", step),
    ("life_step", lambda b: np.array(step(b), float)),
    ("life_step", lambda b: tuple(map(tuple, step(b)))),
    (
        "convolution_step",
        partial(convolved, convolve=lambda b: ndimage.convolve(b, FILTER, mode="wrap")),
    ),
    ("convolution_step", lambda b: step(b.tolist())),
    ("side", lambda h, dx, dy: np.sign(math.sin(math.radians(h) - math.atan2(dy, dx)))),
    ("turn", lambda g, d, a, b: (a + b * (g + d) * np.sign(d - g)) % 360),
    ("ship_speed", "0,5"),
    ("ship_speed", "1/2"),
    ("all_pairs", lambda ps, r: [sum(math.dist(a, b) <= r for b in ps) - 1 for a in ps]),
    ("glider_cells", np.int64(5)),
    ("rule_30_row", np.array([0, 1, 1, 0, 0, 1, 0], bool)),
    ("misplaced_counter", " e4"),
    ("mystery_kinds", ("Oscilador", "vaisseau", "estrutura estavel", "methuselah")),
]


@pytest.mark.parametrize(
    ("name", "mistake", "answer"), WRONG, ids=[f"{n}-{m}" for n, m, _ in WRONG]
)
def test_the_mistake_is_named(name, mistake, answer):
    verdict = check(name, answer)
    assert (verdict.status, verdict.mistake) == ("wrong", mistake)
    assert "cellsim-wrong" in verdict._repr_html_()


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_every_right_answer_is_accepted(name, answer):
    assert check(name, answer).status == "right"


def unwritten(*_arguments):
    raise NotImplementedError


def endless(*arguments):
    return endless(*arguments)


class Hostile:
    def __getattr__(self, name):
        raise RuntimeError(name)

    def __repr__(self):
        raise RuntimeError("repr")


VALUES = [None, "", "<b>x</b>", {}, [], [[]], [[1], [1, 2]], np.nan, 10**400, 2j, Hostile(), {1}]
VALUES += [np.full((4, 5), np.nan), np.ones((4, 5, 2)), [[None] * 5] * 4, [["a"] * 5] * 4, range(3)]


@pytest.mark.parametrize("name", EXERCISES)
def test_no_answer_makes_it_raise(name):
    assert check(name, ...).status == "todo"
    answers = [*VALUES, *(lambda *_case, value=value: value for value in VALUES)]
    for answer in [*answers, lambda: 0, lambda *_case: sys.exit(), endless]:
        verdict = check(name, answer)
        assert verdict.status == "wrong" and repr(verdict)
    assert "<b>x" not in check(name, "<b>x</b>")._repr_html_()


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_any_result_can_be_shown(value):
    html = check("life_step", lambda board: value)._repr_html_()
    assert "<img" in html and "<b>x" not in html


def test_not_started():
    assert check("life_step", unwritten).status == "todo"


def test_interrupt_gets_through():
    def interrupted(board):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check("life_step", interrupted)


def test_an_error_is_one_line_and_prints_are_muted(capsys):
    cellsim.set_language("pt")
    verdict = check("life_step", lambda board: print("noise") or 1 / 0)
    assert repr(verdict).splitlines()[-1].endswith("erro (ZeroDivisionError: division by zero).")
    assert capsys.readouterr().out == ""


def test_the_failing_board_is_shrunk():
    failure = check("life_step", partial(step, rule=lambda alive, n: n == 3)).failure
    assert np.sum(failure.case[0]) == 3


def test_a_stand_in_works_but_earns_nothing(capsys):
    stand_in = working("count_neighbours", working("count_neighbours", unwritten))
    assert stand_in([[1] * 4] * 3, 0, 0) == 8 and "unwritten" in capsys.readouterr().out
    assert check("count_neighbours", stand_in).status == "todo"
    assert working("count_neighbours", count) is count


def test_unknown_exercise():
    with pytest.raises(ValueError, match="'life_step'"):
        check("lifestep", step)


def test_a_verdict_frames_the_wrong_squares(monkeypatch):
    def corner_always_alive(board):
        result = life.step(board)
        result[0, 0] = 1
        return result

    framed = {}
    monkeypatch.setattr(
        "cellsim.plots.board",
        lambda _grid, title, highlight, **_look: framed.update(
            {title: np.array(highlight).tolist()}
        ),
    )
    check("life_step", corner_always_alive)._repr_html_()
    assert framed["yours"] == [[0, 0]] and framed["input"] == []
