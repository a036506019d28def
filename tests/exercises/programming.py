"""Answers to the programming halves. A wrong one is a right one with a line changed."""

PRELUDE = """
import math
import numpy as np
from scipy.signal import convolve2d
from cellsim import life
FILTER = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])
def offset(a, b, box):
    return (b - a + box / 2) % box - box / 2
def left_or_right(heading, dx, dy):
    a = math.radians(heading)
    return -1 if -math.sin(a) * dx + math.cos(a) * dy > 0 else 1
"""
SIDES = """
def sides(ps, i, box):
    left, right = 0, 0
    for j in range(len(ps)):
        dx, dy = offset(ps[i][0], ps[j][0], box), offset(ps[i][1], ps[j][1], box)
        if j != i and dx * dx + dy * dy <= 25:
            if left_or_right(ps[i][2], dx, dy) == -1:
                left += 1
            else:
                right += 1
    return left, right
"""
COUNT = """
def count(b, r, c):
    total = -b[r][c]
    for i in (r - 1, r, r + 1):
        for j in (c - 1, c, c + 1):
            total += b[i % len(b)][j % len(b[0])]
    return total
"""
# For each exercise: a right answer, whose last function is checked; then (mistake, old, new).
ANSWERS = {
    "count_neighbours": (
        COUNT,
        ("square_only", "i % len(b)]", "i % len(b[0])]"),
        ("same_square", "b[i % len(b)][j % len(b[0])]", "b[r][c]"),
        ("no_sum", "total += ", "total = -b[r][c] + "),
    ),
    "convolution_step": (
        """
around = [[2] * 3] * 3
def f(b):
    n = convolve2d(b, FILTER, "same", "wrap")
    return (n == 3) | ((b == 1) & (n == 2))
""",
        ("global_grid", "(n == 2)", "(n == around[0][0] + n[0, 0])"),
    ),
    "life_step": (
        COUNT
        + """
kept = []
def f(b):
    new = [[0] * len(b[0]) for row in b]
    for r in range(len(b)):
        for c in range(len(b[0])):
            n = count(b, r, c)
            new[r][c] = int(n == 3 or (n == 2 and b[r][c] == 1))
    return new
""",
        ("in_place", "[[0] * len(b[0]) for row in b]", "b"),
        ("reused_result", "    return new", "    kept[:] = new\n    return kept"),
    ),
    "count_with_dead_edges": (
        COUNT.replace("total += ", "total += (0 <= i < len(b) and 0 <= j < len(b[0])) * "),
        ("first_row_skipped", "0 <= ", "0 < "),
    ),
    "board_period": (
        """
def f(board, limit):
    now = board
    for n in range(1, limit + 1):
        now = life.step(now).tolist()
        if now == board:
            return n
    return 0
""",
        ("first_generation_only", "life.step(now)", "life.step(board)"),
        ("always_one", "now == board", "now == now"),
        ("limit", "limit + 1", "limit"),
        ("off_by_one", "return n", "return n - 1"),
    ),
    "set_step": (
        """
def f(cells):
    near = [(r + a, c + b) for r, c in cells for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
    return [s for s in set(near) if near.count(s) == 3 or (near.count(s) == 2 and s in cells)]
""",
        ("no_births", "set(near)", "cells"),
    ),
    "any_rule_step": (
        """
def f(b, birth, survival):
    n = convolve2d(b, FILTER, mode="same", boundary="wrap")
    return ((b == 0) & np.isin(n, birth)) | ((b == 1) & np.isin(n, survival))
""",
        ("lists_swapped", "b, birth, survival", "b, survival, birth"),
        ("birth_for_all", "(b == 0) & ", ""),
        ("always_life", "    n = ", "    birth, survival = [3], [2, 3]\n    n = "),
        ("options_swapped", 'mode="same", boundary="wrap"', 'mode="wrap", boundary="same"'),
    ),
    "ship_motion": (
        """
def f(ship):
    for n in range(1, 31):
        after, before = ship.advance(n).to_array(), ship.to_array()
        shift = after.min(axis=0) - before.min(axis=0)
        if np.array_equal(after - shift, before):
            return n, shift[0], shift[1]
""",
        ("backwards", "n, shift[0], shift[1]", "n, -shift[0], -shift[1]"),
        ("swapped_axes", "shift[0], shift[1]", "shift[1], shift[0]"),
        ("starts_at_zero", "range(1, 31)", "range(31)"),
    ),
    "decode_rle": (
        """
def f(text):
    cells, row, column, digits = [], 0, 0, ""
    for letter in text:
        if letter.isdigit():
            digits += letter
            continue
        n, digits = int(digits or 1), ""
        if letter == "o":
            cells += [(row, column + k) for k in range(n)]
        column += n
        if letter == "$":
            row, column = row + n, 0
    return cells
""",
        ("one_digit", "digits += letter", "digits = letter"),
        ("rows_not_repeated", "row + n", "row + 1"),
        ("one_digit", "row + n", "row + n % 10"),
        ("returns_a_grid", "return cells", "return [[(0, c) in cells for c in range(3)]]"),
    ),
    "lenia_wound": (
        """
def f(grid, row, column, radius):
    new = grid.copy()
    for i, j in np.ndindex(grid.shape):
        if math.hypot(i - row, j - column) <= radius:
            new[i, j] = 0
    return new
""",
        ("changes_input", ".copy()", ""),
        ("diamond", "math.hypot(i - row, j - column)", "abs(i - row) + abs(j - column)"),
        ("strictly_closer", "<=", "<"),
    ),
    "lenia_step": (
        """
def f(grid, weights):
    means = convolve2d(grid, weights, "same", "wrap")
    return np.clip(grid + 0.1 * np.clip(1 - abs(means - 0.15) / 0.02, -1, 1), 0, 1)
""",
        ("dead_border", '"wrap"', '"fill"'),
        ("no_floor", "-1, 1)", "-99, 1)"),
        (None, "- 0.15) / 0.02", "- 0.15) ** 2 / 0.0002"),
        (
            None,
            'grid, weights, "same", "wrap")',
            'np.tile(grid, 3), weights, "same")[:, len(grid[0]) : -len(grid[0])]',
        ),
    ),
    "own_tests": (
        """
def f(is_still):
    block, blinker, pulsar = map(life.pattern, ("block", "blinker", "pulsar"))
    return is_still(block) and not is_still(blinker) and not is_still(pulsar)
""",
        ("rejects_the_right_one", "not is_still(blinker)", "is_still(blinker)"),
        ("misses_always_true", " and not is_still(blinker) and not is_still(pulsar)", ""),
        ("misses_always_false", "is_still(block) and ", ""),
        ("misses_population", " and not is_still(blinker)", ""),
        ("misses_period_3", " and not is_still(pulsar)", ""),
    ),
    "brain_step": (
        """
def f(grid):
    g = np.array(grid)
    n = convolve2d(1 * (g == 1), FILTER, "same", "wrap")
    return ((g == 0) & (n == 2)) + 2 * (g == 1)
""",
        ("adds_states", "1 * (g == 1)", "g"),
        ("refractory_counted", "1 * (g == 1)", "1 * (g > 0)"),
    ),
    "hunt_offset": (
        """
def f(a, b, box):
    d = b - a
    if d > box / 2:
        return d - box
    return d + box if d < -box / 2 else d
""",
        ("short_way_changed", "d < -box / 2", "d < box / 2"),
    ),
    "move": (
        """
def f(x, y, heading, d):
    return x + d * math.cos(math.radians(heading)), y + d * math.sin(math.radians(heading))
""",
        ("no_distance", "y + d * ", "y + "),
        ("not_from_y", "y + d", "d"),
    ),
    "side": (
        """
def f(heading, dx, dy):
    c, s = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    return -1 if -s * dx + c * dy > 0 else 1
""",
        ("arm_sign", "-s * dx", "s * dx"),
        ("ahead_for_arm", "-s * dx + c * dy", "c * dx + s * dy"),
    ),
    "count_sides": (
        SIDES,
        ("counts_itself", "j != i and ", ""),
        ("strictly_closer", "<= 25", "< 25"),
        ("squared_distance", "<= 25", "<= 5"),
        ("no_radius", " and dx * dx + dy * dy <= 25", ""),
        ("one_side_only", " == -1:", ":"),
        ("sides_swapped", "return left, right", "return right, left"),
        ("dead_border", "], box)", "], 9999)"),
    ),
    "particle_step": (
        SIDES
        + """
def f(ps, box, alpha, beta):
    new = list(ps)
    for i, (x, y, old) in enumerate(ps):
        left, right = sides(ps, i, box)
        h = old - (alpha + beta * (left + right) * np.sign(right - left))
        a = math.radians(h)
        new[i] = ((x + 0.67 * math.cos(a)) % box, (y + 0.67 * math.sin(a)) % box, h)
    return new
""",
        ("turns_left", "old - (", "old + ("),
        ("moves_first", "a = math.radians(h)", "a = math.radians(old)"),
        ("old_heading", "box, h)", "box, old)"),
        ("in_place", "sides(ps, i, box)\n", "sides(new, i, box)\n"),
        ("leaves_the_box", ") % box,", "),"),
        ("stays", "0.67", "0"),
        ("fixed_angles", "(alpha + beta *", "(180 + 17 *"),
    ),
    "fill_bins": (
        """
def f(ps, width):
    bins = {}
    for i, (x, y, h) in enumerate(ps):
        key = (int(x // width), int(y // width))
        bins[key] = bins.get(key, []) + [i]
    return bins
""",
        ("one_to_a_bin", "bins.get(key, []) + ", ""),
    ),
    "bin_candidates": (
        """
def f(ps, box):
    bins, n = {}, box // 5
    for i, (x, y, h) in enumerate(ps):
        bins.setdefault((x // 5, y // 5), []).append(i)
    around = [(a, b) for a in (1, 0, -1) for b in (-1, 0, 1)]
    keys = [[((x // 5 + a) % n, (y // 5 + b) % n) for a, b in around] for x, y, h in ps]
    return [[i for key in nine for i in bins.get(key, [])] for nine in keys]
""",
        ("empty_bin", "bins.get(key, [])", "bins[key]"),
        ("dead_border", ") % n", ")"),
    ),
    "fire_rule": (
        """
def f(state, is_threatened):
    if state == 2:
        return 3
    return 2 if state == 1 and is_threatened else state
""",
        ("anything_burns", "state == 1 and ", ""),
    ),
    "gate_of_gates": (
        "def f(gate, on, a, b):\n    return gate(a, gate(on, b))",
        (None, "gate(a, gate(on, b))", "a and b"),
    ),
}


def compiled(source):
    exec(PRELUDE + source, names := {"__name__": "pupil"})
    return names[source.rsplit("def ", 1)[1].partition("(")[0]]


def changed(source, old, new):
    assert old in source
    return compiled(source.replace(old, new))


RIGHT = [(name, compiled(source)) for name, (source, *_slips) in ANSWERS.items()]
WRONG = [
    *(
        (name, mistake, changed(source, old, new))
        for name, (source, *slips) in ANSWERS.items()
        for mistake, old, new in slips
    ),
    ("upturned_glider", "as_before", [1, 1]),
    ("upturned_glider", "axes_swapped", [1, -1]),
    ("upturned_glider", "one_a_generation", [-4, 4]),
    ("upturned_glider", "both_reversed", [-1, -1]),
    ("count_sides", "same_place", changed(SIDES, "j != i and ", "0 < ")),
    ("division_size", "same_way", 61),
    ("all_pairs", "wrong_length", lambda points, radius: [0] * 40),
]
