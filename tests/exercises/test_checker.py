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
from cellsim.checker.tasks import GENERAL, LAST_RESORT
from cellsim.exercises import EXERCISES
from tests.exercises import programming

FILTER = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])

GLIDER = life.pattern("glider").to_board((5, 6)).tolist()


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


def move(x, y, heading, stride, pi=math.pi):
    return x + stride * math.cos(heading * pi / 180), y + stride * math.sin(heading * pi / 180)


def overwriting(step):
    """It counts everything first, and only then writes over the board."""

    def overwrite(board):
        board[:] = step(board)
        return board

    return overwrite


def first(fits, numbers):
    return next(filter(fits, numbers), 0)


def next_row(rule, row, bit):
    return [rule >> bit(row[i - 1], row[i], row[(i + 1) % len(row)]) & 1 for i in range(len(row))]


def pairs(points, radius, near):
    return [sum(near(math.dist(a, b), radius) for b in points) - 1 for a in points]


def five_bins(points, radius):
    def near(a, b):
        apart = sum(abs(u // radius - v // radius) for u, v in zip(a, b))
        return apart <= 1 and math.dist(a, b) <= radius

    return [sum(near(a, b) for b in points) - 1 for a in points]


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
    ("light_speed", "no_diagonals", 50),
    ("boards_without_parent", "empty_box_counted", 9628),
    ("boards_without_parent", "letters_left", 65536 - 9628),
    ("rules_left", "coin_left_out", 40),
    ("flees_again", "last_to_seek", 21),
    ("crowd_for_beta", "half_turn", 180 / 24),
    ("count_free", "twelve_left_out", lambda counts: len([n for n in counts if n < 12])),
    ("cells_in_a_fuller_box", "nutrients_left_out", 600 / 48),
    ("cells_in_a_fuller_box", "in_proportion", 4.5 * 1.5),
    ("neighbour_counts", "smaller_output", lambda b: signal.convolve2d(b, FILTER, "valid")),
    ("count_neighbours", "global_for_parameter", lambda b, r, c: count(GLIDER, r, c)),
    ("count_neighbours", "counts_itself", partial(count, itself=1, edge=lambda i, n: i)),
    ("brain_state", "at_least_two", lambda state, n: 2 if state == 1 else state == 0 and n > 1),
    ("brain_state", "after_firing", lambda state, n: state == 0 and n == 2),
    ("brain_state", "after_refractory", lambda state, n: 2 if state else n == 2),
    (
        "elementary_step",
        "returns_the_case",
        lambda rule, r: [4 * r[i - 1] + 2 * r[i] + r[(i + 1) % len(r)] for i in range(len(r))],
    ),
    ("ship_speed", "decimal_comma", (0, 5)),
    ("life_step", "dead_border", overwriting(partial(step, count=WRONG_COUNTS[2][1]))),
    ("life_step", "square_only", lambda b: step([[row[j] for j in range(len(b))] for row in b])),
    ("life_step", "one_size_only", lambda b: step([[row[j] for j in range(6)] for row in b])),
    ("life_step", "unwritten_helper", lambda b: unwritten(b)),
    (
        "life_step",
        "wrong_rule",
        partial(step, rule=lambda a, n: conway(a, n) or (n == 8 and not a)),
    ),
    ("life_step", "returns_the_counts", partial(step, rule=lambda alive, n: n)),
    ("life_step", "bare_offsets", partial(step, count=lambda b, r, c: count(b, 0, 0))),
    ("life_step", "early_return", lambda b: step(b)[:1]),
    (
        "life_step",
        "early_return",
        partial(
            step, count=lambda b, r, c: sum(b[r - 1][j % len(b[0])] for j in (c - 1, c, c + 1))
        ),
    ),
    ("count_neighbours", "corners_only", partial(count, window=(-1, 1), itself=1)),
    ("count_neighbours", "bare_offsets", lambda b, r, c: count(b, 0, 0, itself=1) - b[r][c]),
    ("next_state", "always_true", lambda alive, n: alive or n == 3),
    ("next_state", "missing_return", lambda alive, n: 1 if conway(alive, n) else None),
    ("next_state", "wrong_rule", lambda alive, n: n in ((2, 3) if alive else (3, 4))),
    ("count_with_dead_edges", "counts_itself", partial(WRONG_COUNTS[2][1], itself=1)),
    ("count_with_dead_edges", "joined_edges", WRONG_COUNTS[5][1]),
    ("count_with_dead_edges", "edges", WRONG_COUNTS[3][1]),
    (
        "count_with_dead_edges",
        "past_the_edge",
        partial(count, edge=lambda i, n: None if i < 0 else i),
    ),
    (
        "neighbour_counts",
        "boolean_convolution",
        lambda b: signal.convolve2d(b > 0, FILTER > 0, "same"),
    ),
    ("array_rule", "all_dead", lambda n, b: (n == 3) | ((b == 1) & (n == 2))),
    ("cross_counts", "corners", lambda b: ndimage.convolve(b, FILTER, mode="wrap")),
    ("count_alive", "counts_squares", len),
    ("period", "searches_too_far", lambda p: first(lambda n: p.advance(n) == p, range(1, 100))),
    ("period", "off_by_one", lambda p: first(lambda n: p.advance(n + 1) == p, range(30))),
    (
        "period",
        "population_only",
        lambda p: first(lambda n: p.advance(n).population == p.population, range(1, 31)),
    ),
    (
        "elementary_step",
        "reversed_bits",
        partial(next_row, bit=lambda left, it, right: 7 - 4 * left - 2 * it - right),
    ),
    (
        "elementary_step",
        "mirrored",
        partial(next_row, bit=lambda left, it, right: left + 2 * it + 4 * right),
    ),
    ("brain_state", "no_rest", lambda state, n: 2 if state == 1 else n == 2),
    ("move", "cos_and_sin_swapped", lambda x, y, h, v: move(y, x, h, v)[::-1]),
    ("side", "above_the_line", lambda h, dx, dy: 1 if dy > math.tan(h) * dx else -1),
    ("side", "text_for_number", lambda *case: "droite" if side(*case) > 0 else "gauche"),
    ("turn", "crowd_left_out", lambda g, d, a, b: a + b * np.sign(d - g)),
    ("all_pairs", "strictly_closer", partial(pairs, near=lambda d, r: d < r)),
    ("all_pairs", "squared_distance", partial(pairs, near=lambda d, r: d * d <= r)),
    (
        "all_pairs",
        "same_place",
        lambda ps, r: [sum(0 < math.dist(a, b) <= r for b in ps) for a in ps],
    ),
    ("all_pairs", "bins_missed", five_bins),
    ("bin_of", "not_floored", lambda x, y, w: (x / w, y / w)),
    ("bin_of", None, lambda x, y, w: (x // w, y // 5)),
    ("nearest_offset", None, lambda a, b, s: b - a - s * (b - a > 10) + s * (b - a < -10)),
    ("box_side", "area_for_side", lambda n, density: n / density),
    ("logistic", "falling_curve", lambda t, k, r, m: k / (1 + np.exp(r * (t - m)))),
    ("half_adder", "digits_swapped", lambda a, b: (a & b, a ^ b)),
    ("full_adder", "lost_carry", lambda a, b, c: (a ^ b ^ c, a & b)),
    ("crystal_cells", "at_least_one", 25),
    ("crystal_cells", "only_births", 12),
    ("moore_neighbours", "outer_ring_only", 24),
    ("counters_neighbours", "stack_miscounted", 4),
    ("removed_too_soon", "waited", 3),
    ("living_totals", "survival_left_out", [6, 7]),
    ("cost_of_a_wider_board", "linear_cost", 10),
    ("ship_speed", "not_divided", 2),
    ("gun_population", "gun_left_out", 500),
    ("rule_number", "left_in_binary", 11101000),
    *(("boards_without_parent", "thousands_separator", n) for n in (9.627, (9, 627), "9.627")),
    ("flees_again", "whole_number", (21, 2)),
    *(("glider_cells", "not_a_number", answer) for answer in ("cinq", "5 s", [5])),
]
WRONG += programming.WRONG
RIGHT = [
    *programming.RIGHT,
    ("boards_without_parent", "9 627"),
    ("move", partial(move, pi=3.14159)),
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


def test_an_error_is_one_line_and_what_was_printed_is_shown_once(capsys):
    cellsim.set_language("pt")
    verdict = check("life_step", lambda board: print("noise") or 1 / 0)
    *_rest, error, _heading, printed = repr(verdict).splitlines()
    assert error.endswith("(ZeroDivisionError: há uma divisão por zero).") and printed == "noise"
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


def test_every_named_mistake_has_a_test():
    known = [*GENERAL, *LAST_RESORT, *(m for each in EXERCISES.values() for m in each.mistakes)]
    assert {mistake.name for mistake in known} - {name for _e, name, _a in WRONG} == {
        "endless_loop"
    }


def test_what_is_observed_is_said():
    verdict = check("life_step", partial(step, rule=lambda a, n: n in ((2, 3) if a else (3, 4))))
    assert "a dead cell with 4 neighbours is born" in verdict.words
    swapped = check("mystery_kinds", ["spaceship", "oscillator", "still life", "methuselah"])
    assert swapped.words.startswith("Items to correct: 2")
    assert "spelt" in check("mystery_kinds", ["ship", "gun", "gun", "gun"]).words
