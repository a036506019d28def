"""Every board that a pupil is given adds and subtracts as ordinary integers do."""

import numpy as np
import pytest

from cellsim import automata, check, experiment, labs, life, set_language
from cellsim.checker.tasks import Task
from cellsim.exercises import EXERCISES
from tests.labs.hands import OURS, press, shown

BOARD = life.random_board((40, 60), 0.3, seed=0)
BYTES = BOARD.astype(np.uint8)
GIVEN = {
    "random_board": lambda: BOARD,
    **{engine: lambda engine=engine: life.step(BYTES, engine=engine) for engine in life.ENGINES},
    "no generation": lambda: life.run(BYTES, 0),
    "mark": lambda: life.mark(BYTES),
    "resolve": lambda: life.resolve(BYTES),
    "to_board": lambda: life.pattern("gun").to_board(),
    "empty to_board": lambda: life.Pattern([]).to_board(),
    "find_parent": lambda: life.find_parent([[1, 1]]),
    "elementary": lambda: automata.elementary(30, BYTES[0], 3),
    "crystal": lambda: automata.crystal(3),
    "langton_loop": lambda: automata.langton_loop(1),
    "langton_step": lambda: automata.langton_step(BYTES),
    "brain": lambda: automata.brain(BYTES),
    "rings": lambda: automata.rings(BYTES, next(iter(automata.RING_RULES))),
    "filter": lambda: automata.Ring(1, 2, (3, 4), (2, 5)).filter,
}


def test_a_loop_counts_the_living():
    total = 0
    for row in BOARD:
        for cell in row:
            total += cell
    assert total == sum(sum(BOARD)) == 697 and (BOARD - 1).min() == -1


@pytest.mark.parametrize("name", GIVEN)
def test_what_the_simulations_give(name):
    assert GIVEN[name]().dtype == np.int64


@pytest.mark.parametrize("name", OURS)
def test_what_a_lab_gives(name):
    lab = getattr(labs, name)()
    press(lab, "Step")
    assert getattr(lab.state, "dtype", np.int64) == np.int64


def test_what_a_pupils_function_is_given():
    kinds = set()

    def note(*case):
        kinds.update(each.dtype for each in case if isinstance(each, np.ndarray))
        return case[0]

    for name, exercise in EXERCISES.items():
        if isinstance(exercise, Task):
            check(name, note)
    press(labs.life(step=note), "Step", 2)
    assert kinds == {np.dtype(np.int64), np.dtype(float)}


def test_numpys_warning_about_a_pupils_own_bytes_is_shown():
    def living(board):
        total = np.uint8(250)
        total += np.uint8(np.sum(board))
        return total

    lab = labs.animate([[0] * 9], lambda board: [[1] * 9], measure=living)
    press(lab, "Step")
    assert "too large or too small for its type" in shown(lab)["printed"]
    assert "for its type" in repr(check("count_alive", lambda row: living([9])))
    set_language("fr")
    with pytest.raises(ValueError, match="devenu trop grand"):
        experiment([9], list, living, steps=1)
