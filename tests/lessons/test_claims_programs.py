"""Each silent failure that the whole programs list gives the symptom that they describe."""

import re

import numpy as np
import pytest

from cellsim import particles
from tests.lessons.by_hand import neighbours, opened


def life_program():
    return opened("04_todo_o_programa", "c04b-03", "c04b-05", "c04b-07", "c04b-09", "c04b-13")


def different_frames(lesson, history, *changes):
    shown = []
    lesson.names["display"] = shown.append
    lesson.run("c04b-15", ("simular(tabuleiro, 30)", history), *changes)
    return len(set(re.findall(r'base64,([^"]+)"', shown[0].data)))


def test_a_step_that_works_in_place_freezes_the_film():
    lesson = life_program()
    assert different_frames(lesson, "simular(tabuleiro, 2)") == 3
    lesson.run(
        "c04b-09",
        ("    return ", "    tabuleiro[:] = "),
        ("astype(int)", "astype(int)\n    return tabuleiro"),
        ("assert ", ""),
    )
    assert different_frames(lesson, "simular(tabuleiro, 2)") == 1


def test_a_blank_first_picture_needs_vmin_and_vmax():
    lesson, history = life_program(), "[0 * tabuleiro, tabuleiro]"
    assert different_frames(lesson, history) == 2
    assert different_frames(lesson, history, (", vmin=0, vmax=1", "")) == 1


@pytest.mark.parametrize(
    ("changes", "has_a_cell"),
    [
        ([], True),
        ([("direcao -=", "direcao +=")], False),
        ([("radians(direcao)", "direcao")], False),
    ],
)
def test_degrees_or_a_turn_the_wrong_way_make_no_cell(changes, has_a_cell):
    lesson = opened("07_todo_o_programa", "c07b-03", "c07b-05", "c07b-07")
    lesson.run("c07b-09", *changes)
    world = lesson["particulas"]
    for _step in range(150):
        world = lesson["passo"](world, 180, 17)
    table = np.array(world)
    crowded = neighbours(particles.World(table[:, :2], table[:, 2], 30)) > 17
    assert (crowded.sum() > 20) == has_a_cell
