"""Limits work at the limit, refusals are true, and memory follows the size of the board."""

import tracemalloc

import numpy as np
import pytest

from cellsim import automata, labs, life, number, particles, plots

GLIDER = life.pattern("glider")


def test_large_numbers_are_written_whole():
    assert number(10**25) == f"{10**25:,}"


def test_the_last_generation():
    assert life.population(GLIDER, 10**50) == 5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: life.population(GLIDER, 10**50 + 1), "generation"),
        (lambda: life.population(GLIDER, -1), "not -1"),
        (lambda: particles.random_world(10, density=0), "0.0+1.* not 0"),
        (lambda: life.run([[1]], 1.0001), "not 1.0001"),
        (lambda: plots.bars([1, 2]), "dict"),
        (lambda: particles.sweep(180, 17), "alphas must be an array"),
    ],
)
def test_refusals_are_true(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "call",
    [
        life.step,
        lambda board: automata.rings(board, "Bosco"),
        labs.life,
    ],
)
def test_memory_is_a_few_times_the_boards(call):
    call(np.ones((30, 40), np.uint8))  # Imports are not the board's.
    board = life.random_board((2000, 3000), seed=1)
    tracemalloc.start()
    try:
        call(board)
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 * board.nbytes
