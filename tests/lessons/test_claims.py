"""What lessons 09 and 12 claim, against experiments and answers from outside."""

import numpy as np
import pytest
from scipy.spatial import KDTree

from cellsim import automata, life, particles
from cellsim.teacher.lessons import NOTEBOOKS, load


def defined_in(*cells):
    names = {"__name__": "lesson"}
    for cell in load(NOTEBOOKS / "pt/professor/12_esta_vivo.ipynb").cells:
        if int(cell.id[-2:]) in (3, *cells):
            exec(cell.source, names)
    return names


@pytest.mark.parametrize(("a", "b"), [(1, 0), (1, 1), (0, 1)])
def test_the_gate_does_in_golly_what_the_lesson_says(golly, a, b):
    lesson = defined_in(14)
    # Golly's file does not say where the cells lie, so a far block marks the corner.
    corner = life.Pattern([(-300, -300), (-300, -299), (-299, -300), (-299, -299)])
    start = life.Pattern(lesson["ligar"](a, b).cells | corner.cells)
    for generations in (300, 615):
        cells = life.parse(golly(start.to_rle(), generations)).to_array()
        theirs = life.Pattern(cells - cells.min(axis=0) - 300)
        assert theirs.cells == start.advance(generations).cells
        assert lesson["chega"](theirs) == (a and not b)


def test_langtons_table_copies_the_loop_in_151_steps():
    lesson = defined_in(8, 9)
    grid, loop = lesson["argola"](), automata.langton_loop(0)
    for _step in range(151):
        grid = lesson["copiar"](grid)
    windows = np.lib.stride_tricks.sliding_window_view(grid, loop.shape)
    assert (windows == loop).all(axis=(2, 3)).sum() == 1
    assert np.count_nonzero(grid) == np.count_nonzero(automata.langton_loop(151))


@pytest.mark.parametrize(("mutation", "darkens"), [(0.1, True), (0, False)])
def test_the_moths_darken_only_with_mutation(mutation, darkens):
    lesson = defined_in(19)
    lesson["random"].seed(0)
    moths = lesson["povoar"]()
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
