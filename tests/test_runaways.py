"""The limits hold whatever a pupil's code calls, and over a whole run."""

import time

import numpy as np
import pytest

from cellsim import check, experiment, labs, life, working
from cellsim.checker import trials
from cellsim.own import calls
from cellsim.own.watchdog import Limits
from cellsim.widgets import player
from tests.labs.hands import press, shown


@pytest.mark.parametrize("borrowed", [lambda: life.step, lambda: working("life_step")])
def test_a_loop_that_calls_the_course_is_stopped(short_limits, borrowed):
    step = borrowed()

    def endless(board, _limit=0):
        while True:
            board = step(board)

    assert check("board_period", endless).mistake == "endless_loop"
    press(lab := labs.animate([[0] * 9] * 9, endless), "Step")
    assert "still running" in shown(lab)["error"]
    with pytest.raises(ValueError, match="still running"):
        experiment([[0] * 9] * 9, endless, len, steps=1)


def test_many_slow_cases_are_stopped_together(monkeypatch):
    monkeypatch.setattr(trials, "_ALL_SECONDS", 0)
    verdict = check("count_alive", lambda row: sum(range(10**6)) * 0 + sum(row))
    assert verdict.status == "wrong" and "seconds in all" in repr(verdict)


def growing(world):
    time.sleep(0.005)
    return [*world, np.ones(10**6)]  # 8 MB


def test_an_experiments_memory_counts_over_its_steps(short_limits):
    with pytest.raises(ValueError, match="filling the memory"):
        experiment([], growing, len, steps=100)


def test_an_experiments_time_counts_over_its_steps(monkeypatch):
    monkeypatch.setattr(calls, "EXPERIMENT_LIMITS", Limits(15, 500, run_seconds=0.2))
    with pytest.raises(ValueError, match="still running"):
        experiment(0, lambda n: n + 1, abs, steps=10**7, repeats=1)


def test_a_labs_memory_counts_over_its_steps(monkeypatch):
    monkeypatch.setattr(player, "_RUN_BYTES", 50e6)
    kept = []
    lab = labs.animate([[0] * 9], lambda world: kept.append(np.ones(10**7)) or world, play=True)
    for _frame in range(6):
        fields, _png = lab._frame()
    assert "filling the memory" in fields["error"] and len(kept) < 4


@pytest.mark.parametrize("kind", [np.int32, np.int64])
@pytest.mark.parametrize("packed", [lambda a: a, lambda a: (a, 0), lambda a: {0: a}])
def test_a_number_that_overflows_is_never_a_result(kind, packed):
    def array_in(world):
        return world if isinstance(world, np.ndarray) else world[0]

    def doubled(steps):
        start, step = packed(np.array([1], kind)), lambda world: packed(2 * array_in(world))
        return experiment(start, step, lambda w: {"n": array_in(w)[0]}, steps=steps, repeats=1)

    assert doubled(20).rows[0]["n"] == 2**20
    with pytest.raises(ValueError, match="grown so large"):
        doubled(70)
