import random
import time

import numpy as np
import pytest
from scipy.ndimage import binary_dilation
from scipy.stats import sem

from cellsim import experiment, set_language


def walk(x, wind=0.0):
    return x + wind + random.random() + np.random.random()


def one_two_six():
    """1, 2 and 6, for the seeds 0, 1 and 2."""
    return {random.Random(seed).random(): n for seed, n in enumerate((1, 2, 6))}[random.random()]


def stay(x, wind=0):
    return x


def test_the_forest_fires_threshold_is_the_published_one():
    """Site percolation on a square lattice sets in at 0.593 (Newman and Ziff, 2000)."""

    def plant(density=0.6):
        trees = np.random.random((48, 48)) < density
        return trees, trees & (np.arange(48) == 0)

    def burn(forest):
        trees, fire = forest
        return trees & ~fire, binary_dilation(fire) & trees & ~fire

    def crossed(forest):
        return forest[1][:, -1].any()

    def is_over(forest):
        return crossed(forest) or not forest[1].any()

    densities = [0.56, 0.58, 0.6, 0.62]
    vary = {"density": densities}
    rows = experiment(plant, burn, crossed, steps=999, until=is_over, vary=vary, repeats=150).rows
    shares = [np.mean([row["crossed"] for row in rows if row["density"] == d]) for d in densities]
    assert np.interp(0.5, shares, densities) == pytest.approx(0.593, abs=0.006)


def test_it_gives_what_the_plain_loop_gives_and_leaves_chance_alone():
    expected = []
    for wind in (0, 2):
        for seed in (7, 8):
            random.seed(seed)
            np.random.seed(seed)
            x = walk(walk(0, wind), wind)
            expected.append({"wind": wind, "seed": seed, "steps": 2, "abs": x})
    before = random.getstate()
    results = experiment(0, walk, abs, steps=2, vary={"wind": [0, 2]}, repeats=2, seed=7)
    assert results.rows == expected and random.getstate() == before


def test_a_start_that_the_step_alters_is_fresh_at_each_run():
    def grow(items):
        items.append(1)
        return items

    assert [row["len"] for row in experiment([], grow, len, steps=3, repeats=2).rows] == [3, 3]


def test_interrupted_it_keeps_its_runs():
    calls = iter(range(5))

    def step(x):
        if next(calls) == 4:
            raise KeyboardInterrupt
        return x

    results = experiment(1, step, abs, steps=1)
    assert len(results.rows) == 3 and "Interrupted after 3 of 10" in repr(results)


def test_the_table_and_the_spreadsheet(tmp_path):
    set_language("fr")
    results = experiment(
        one_two_six, stay, lambda x: {"<b>": x}, steps=1, vary={"wind": [0.5]}, repeats=3
    )
    assert "<b> | 0,5 | 3 | 3,06 | 2,65 | 1 | 6 | 3" in repr(results)
    assert "<td>&lt;b&gt;" in results._repr_html_() and "<img" in results._repr_html_()
    results.save(tmp_path / "a.csv")
    assert (
        (tmp_path / "a.csv")
        .read_bytes()
        .startswith(b'\xef\xbb\xbfwind;graine;pas;<b>\r\n"0,5";0;1;1')
    )


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"vary": {"wind": [0, 4, 0, 5]}}, "a decimal is written 0.5"),
        ({"vary": {"wind": (0, 1, 0.1)}}, "not a slider"),
        ({"vary": {"wind": (1, 20)}}, "not a slider"),
        ({"vary": {"x": [1]}}, "first parameter of walk gets the world"),
        ({"vary": {"wnd": [1]}}, "parameter called wnd"),
        ({"until": lambda a, b: a == b}, "until gets one value"),
        ({"repeat": 3}, "repeats"),
    ],
)
def test_a_slip_is_named(keywords, words):
    with pytest.raises((ValueError, TypeError), match=words):
        experiment(0, walk, abs, steps=1, **keywords)


def test_what_would_spoil_the_numbers_is_said():
    def light(grid):
        grid[0][0] = 1
        return grid

    assert "the same list" in repr(experiment([[0] * 3] * 2, light, np.sum, steps=1))
    assert "ran out of steps" in repr(experiment(0, walk, abs, steps=1, until=lambda x: x > 9))
    assert "No step was taken" in repr(experiment(0, walk, abs, steps=1, until=lambda x: "no"))
    assert "wind changed nothing" in repr(experiment(0, walk, bool, steps=1, vary={"wind": [1, 2]}))
    assert "never returned" in repr(experiment(0, walk, abs, steps=1, until=lambda x: None))


def test_a_seed_fixed_in_the_step_is_pointed_out():
    def walk(place):
        return place + random.random()

    def seeded_walk(place):
        random.seed(1)
        return walk(place)

    with pytest.raises(ValueError, match="calls seed"):
        experiment(0, seeded_walk, abs, steps=3)
    assert "calls seed" not in repr(experiment(0, walk, abs, steps=3))
    assert "calls seed" not in repr(experiment(0, walk, bool, steps=3))  # All alike, by right.


def test_a_start_drawn_only_once_is_pointed_out():
    assert "Every seed gave the same" in repr(experiment(random.random(), abs, abs, steps=1))
    assert "Every seed" not in repr(experiment(random.random, abs, abs, steps=1))
    assert "Every seed" not in repr(experiment(0, walk, abs, steps=1))


def test_the_figure_has_every_run_and_a_bar_of_two_standard_errors_each_way():
    results = experiment(one_two_six, stay, abs, steps=1, vary={"wind": [5]}, repeats=3)
    (ax,) = results._figure().axes
    assert list(ax.lines[0].get_ydata()) == [1, 2, 6]
    (bar,) = ax.collections[0].get_segments()
    assert bar == pytest.approx(
        np.array([(5, 3 - 2 * sem([1, 2, 6])), (5, 3 + 2 * sem([1, 2, 6]))])
    )


def test_runs_that_share_something_are_refused():
    class Ant:
        born = 0

    def hatch(count):
        Ant.born += 1
        return count + Ant.born

    own = np.random.default_rng(1)
    for step in (hatch, lambda x: x + own.random(), lambda x: x + random.Random().random()):
        with pytest.raises(ValueError, match="same seed gave two different runs"):
            experiment(0, step, abs, steps=3)


def test_what_only_a_later_value_remembers_is_refused():
    seen = []

    def step(x, keep=0):
        seen.extend([1] * keep)
        return x + keep * len(seen)

    with pytest.raises(ValueError, match="two different runs"):
        experiment(0, step, abs, steps=1, vary={"keep": [0, 1]})


def test_a_grid_given_in_vary_is_fresh_at_each_run():
    def pour(_world, grid=None):
        grid[0][0] += 1
        return grid

    grids = [[[0, 0]], [[5, 0]]]
    results = experiment([[0, 0]], pour, np.sum, steps=2, vary={"grid": grids}, repeats=2)
    assert [row["sum"] for row in results.rows] == [2, 2, 7, 7] and grids[0] == [[0, 0]]


def test_a_generator_with_a_fixed_seed_gives_no_spread():
    results = experiment(lambda: np.random.default_rng(3).random(), abs, abs, steps=1)
    assert "seed of your own" in repr(results) and "margin" not in repr(results)
    assert experiment(0, walk, bool, steps=1)._table()[1][3] == "0"  # Chance had its say.


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([1e-7, 2e-7], ["1e-07", "2e-07"]),
        ([1, "1"], ["1 (1)", "1 (2)"]),
        ([lambda: 1, lambda: 2], ["<lambda> (1)", "<lambda> (2)"]),
    ],
)
def test_different_values_are_never_pooled(values, labels):
    results = experiment(random.random, stay, abs, steps=1, vary={"wind": values}, repeats=3)
    assert [(line[1], line[-1]) for line in results._table()[1:]] == [(n, "3") for n in labels]
    assert "<img" in results._repr_html_()


def test_saving_replaces_nothing_and_writes_numbers_as_typed(tmp_path):
    (theirs := tmp_path / "data.csv").write_text("mine")
    results = experiment(0, stay, abs, steps=1, vary={"wind": [0.2 * 3]}, repeats=1)
    assert {results.save(theirs).path.name for _twice in range(2)} == {"data (2).csv"}
    assert theirs.read_text() == "mine" and "\n0.6,0" in (tmp_path / "data (2).csv").read_text()


def test_an_endless_step_is_named_and_many_short_ones_are_not(short_limits):
    def spin(x):
        while x >= 0:
            pass

    def dawdle(x):
        end = time.process_time() + 0.05
        while time.process_time() < end:
            pass
        return x + 1

    with pytest.raises(ValueError, match="while x >= 0.*still running"):
        experiment(0, spin, abs, steps=1)
    assert experiment(0, dawdle, abs, steps=12, repeats=1).rows[0]["abs"] == 12


def test_slips_in_the_call_and_in_the_step_are_named():
    with pytest.raises(ValueError, match="also needs steps="):
        experiment(0, walk, abs)
    with pytest.raises(ValueError, match="one function that returns a dict"):
        experiment(0, walk, [abs, bool], steps=1)
    with pytest.raises(ValueError, match="returned -1, and not a world.*until="):
        experiment([[1]], lambda grid: -1, np.sum, steps=2)
