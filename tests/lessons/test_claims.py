"""What the lessons claim, against experiments and answers from outside."""

import ast
import random

import numpy as np
import pytest
from scipy.cluster.hierarchy import fclusterdata
from scipy.spatial import KDTree

from cellsim import automata, life, particles
from cellsim.teacher.lessons import NOTEBOOKS, load


def defined_in(lesson, *whole):
    """A lesson's imports and functions, and all that the cells with these numbers define."""
    names = {"__name__": "lesson"}
    for cell in load(NOTEBOOKS / f"pt/professor/{lesson}.ipynb").cells:
        kinds = ast.Import | ast.ImportFrom | ast.FunctionDef
        kinds = kinds | ast.Assign if int(cell.id[-2:]) in whole else kinds
        for node in ast.parse(cell.source).body if cell.cell_type == "code" else ():
            if isinstance(node, kinds):
                exec(ast.unparse(node), names)
    return names


def test_a_mirror_symmetry_does_not_stop_a_ship_and_asymmetry_does_not_make_one():
    copperhead = life.parse("b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!")
    assert np.array_equal(copperhead.to_board(), copperhead.to_board()[:, ::-1])
    assert life.identify(copperhead).kind == "spaceship"
    assert life.identify(life.parse("2o$obo$2bo$2b2o!")).kind == "still life"  # the eater


def test_a_particle_seeks_from_11_to_21_and_again_from_32_to_42():
    seeks = [n for n in range(1, 46) if 0 < (180 + 17 * n) % 360 < 180]
    assert seeks == [*range(11, 22), *range(32, 43)]
    heading = particles.step(particles.World([(5, 5)] + [(6, 4)] * 35, [0] * 36, 20)).headings[0]
    assert -heading % 360 == pytest.approx((180 + 17 * 35) % 360)


def test_a_cell_divides_only_if_it_counts_past_25():
    lesson = defined_in("09_ecossistema")

    def has_divided(seed, cap):
        world = particles.run(lesson["semear"](seed), 150)
        step = next(f for name, f in lesson.items() if name.startswith("passo_"))
        for _step in range(1000):
            world = step(world, cap)
        crowded = world.positions[sum(particles.count_sides(world)) > 12] % world.size

        def apart(a, b):
            return np.hypot(*((a - b + 25) % 50 - 25))

        return (np.bincount(fclusterdata(crowded, 3, "distance", apart)) > 20).sum() > 1

    assert [sum(has_divided(seed, cap) for seed in (1, 2, 4, 5)) for cap in (25, 35)] == [0, 4]


@pytest.mark.parametrize(("density", "share"), [(0, 0), (0.4, 0.1), (0.8, 0.99)])
def test_the_share_that_burns_leaves_out_the_squares_that_were_lit(density, share):
    lesson, shares = defined_in("11_projeto", 6), []
    for seed in range(12):
        random.seed(seed)
        forest = lesson["plantar"](density)
        while not lesson["apagou"](forest):
            forest = lesson["queimar"](forest)
        shares.append(lesson["estrago"](forest))
    assert np.mean(shares) == pytest.approx(share, abs=0.04)


@pytest.mark.parametrize(("offset", "way"), [(2, -1), (-2, 1)])
def test_orbium_forms_and_glides_away_from_its_spot(offset, way):
    lesson = defined_in("13_lenia", 8)
    boards = [lesson["comeco"](offset)]
    for _step in range(70):
        boards.append(lesson["passo"](boards[-1]))
    before, after = boards[60], boards[70]
    assert 60 < after.sum() < 85 and np.allclose(after, after[::-1][np.arange(48) - 1], atol=1e-6)
    shifts = {n: np.abs(np.roll(before, n, 1) - after).sum() for n in range(-9, 10)}
    assert np.sign(min(shifts, key=shifts.get)) == way


@pytest.mark.parametrize(
    ("tolerance", "least", "most"),
    [(0.011, 0, 0), (0.014, 60, 90), (0.018, 60, 90), (0.03, 200, 1e4)],
)
def test_orbiums_range_is_narrow(tolerance, least, most):
    lesson = defined_in("13_lenia", 8)
    board = lesson["comeco"]()
    for step in range(160):
        board = lesson["passo"](board, tolerancia=0.015 if step < 60 else tolerance)
    assert least <= board.sum() <= most


@pytest.mark.parametrize(("a", "b"), [(1, 0), (1, 1), (0, 1)])
def test_the_gate_does_in_golly_what_the_lesson_says(golly, a, b):
    lesson = defined_in("12_esta_vivo", 14)
    # Golly's file does not say where the cells lie, so a far block marks the corner.
    corner = life.Pattern([(-300, -300), (-300, -299), (-299, -300), (-299, -299)])
    start = life.Pattern(lesson["ligar"](a, b).cells | corner.cells)
    for generations in (300, 615):
        cells = life.parse(golly(start.to_rle(), generations)).to_array()
        theirs = life.Pattern(cells - cells.min(axis=0) - 300)
        assert theirs.cells == start.advance(generations).cells
        assert lesson["chega"](theirs) == (a and not b)


def test_langtons_table_copies_the_loop_in_151_steps():
    lesson = defined_in("12_esta_vivo")
    grid, loop = lesson["argola"](), automata.langton_loop(0)
    for _step in range(151):
        grid = automata.langton_step(grid)
    windows = np.lib.stride_tricks.sliding_window_view(grid, loop.shape)
    assert (windows == loop).all(axis=(2, 3)).sum() == 1
    assert np.count_nonzero(grid) == np.count_nonzero(automata.langton_loop(151))


@pytest.mark.parametrize(("mutation", "darkens"), [(0.1, True), (0, False)])
def test_the_moths_darken_only_with_mutation(mutation, darkens):
    lesson = defined_in("12_esta_vivo")
    lesson["random"].seed(0)
    moths = [[0.8] * 45 for _row in range(30)]
    for _generation in range(300):
        moths = lesson["geracao"](moths, mutacao=mutation)
    assert np.mean(moths) == pytest.approx(0.2 if darkens else 0.8, abs=0.05)


@pytest.mark.parametrize(("count", "left"), [(400, 175), (600, 125)])
def test_growth_stops_at_one_concentration_of_nutrients(count, left):
    world = particles.plant(particles.random_world(count, count / 70**2, 0), (35, 35), seed=0)
    world, spots = particles.run(world, 3000), np.indices((70, 70)).reshape(2, -1).T
    nutrients, room = [], []
    for _look in range(10):
        world = particles.run(world, 60)
        is_free = sum(particles.count_sides(world)) <= 12
        nutrients.append(is_free.sum())
        distances = KDTree(world.positions[~is_free] % 70, boxsize=70).query(spots)[0]
        room.append((distances > 5).sum())
    assert np.mean(nutrients) == pytest.approx(left, rel=0.15)
    assert np.mean(nutrients) / np.mean(room) == pytest.approx(0.05, rel=0.2)
