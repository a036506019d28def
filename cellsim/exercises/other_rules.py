"""Lesson 06: other rules, states and neighbourhoods."""

from itertools import product

import numpy as np

from cellsim.automata import elementary
from cellsim.checker.predictions import Prediction
from cellsim.checker.slips import past_the_edge
from cellsim.checker.tasks import EARLY_RETURN, Exercises, Mistake, Task, like
from cellsim.checker.trials import Case, shown
from cellsim.exercises import life_mistakes as known
from cellsim.language import N_
from cellsim.own import Function

_BACKWARDS = Mistake(
    "reversed_bits", N_("The bits are read backwards: the case 000 is the bit worth 1.")
)
_BINARY = Mistake("left_in_binary", N_("That is the right table, in binary. Now convert it."))
_MIRRORED = Mistake("mirrored", N_("Left and right are exchanged: the left neighbour is worth 4."))
_NO_REST = Mistake("no_rest", N_("A refractory cell cannot fire: it only becomes ready."))
_IN_PLACE = Mistake("in_place", N_("You read a row that is already changing: fill a new one."))
_NO_JOIN = Mistake("dead_border", N_("The two ends of the row are neighbours."))
_CASE = Mistake("returns_the_case", N_("That is each case's number. Take that bit of the rule."))
_EXACTLY_TWO = Mistake("at_least_two", N_("A ready cell fires with exactly 2, and not with more."))
_FIRING = Mistake("after_firing", N_("A firing cell (1) always becomes refractory (2)."))
_REFRACTORY = Mistake("after_refractory", N_("A refractory cell (2) always becomes ready (0)."))
_ROWS = ([0, 0, 1, 0, 0], [1, 1, 0, 0, 0], [1, 1, 1, 0, 1, 0, 0, 0], [0, 1, 0, 0, 1, 1, 1])


def _next_row(rule: int, row: list[int]) -> list[int]:
    return list(elementary(rule, row, 1)[1].tolist())


def _trios(row: list[int]) -> list[tuple[int, int, int]]:
    return [(row[i - 1], row[i], row[(i + 1) % len(row)]) for i in range(len(row))]


def _overwriting(rule: int, row: list[int]) -> list[int]:
    for i in range(len(row)):
        row[i] = _next_row(rule, row)[i]
    return row


def _brain_step(grid: list[list[int]], counted: Function = lambda states: states == 1) -> object:
    states = np.array(grid)
    fires = known.counts(counted(states)) == 2
    return np.select([states == 0, states == 1], [fires, 2], 0).tolist()


def _brains() -> list[Case]:
    shapes = (4, 5), (5, 4), (5, 5), (6, 9), (9, 6), (6, 6)
    chance = np.random.default_rng(0)
    return [(chance.choice(3, shape, p=(0.6, 0.25, 0.15)).tolist(),) for shape in shapes]


EXERCISES: Exercises = {
    "rules_left": Prediction(
        20, {Mistake("coin_left_out", N_("There are three coins, and each halves the count.")): 40}
    ),
    "rule_number": Prediction(232, {_BACKWARDS: 23, _BINARY: 11101000}),
    "elementary_step": Task(
        _next_row,
        lambda: product((30, 90, 110, 184, 1, 255), _ROWS),
        {
            _BACKWARDS: like(lambda rule, row: _next_row(int(f"{rule:08b}"[::-1], 2), row)),
            _MIRRORED: like(lambda rule, row: _next_row(rule, row[::-1])[::-1]),
            known.PAST_THE_EDGE: past_the_edge,
            _IN_PLACE: like(_overwriting),
            _NO_JOIN: like(lambda rule, row: _next_row(rule, [0, *row, 0])[1:-1]),
            _CASE: like(
                lambda rule, row: [4 * a + 2 * b + c for a, b, c in _trios(row)],
            ),
            EARLY_RETURN: like(lambda rule, row: _next_row(rule, row)[:1]),
        },
    ),
    "brain_state": Task(
        lambda state, firing: (int(firing == 2), 2, 0)[state],
        lambda: product(range(3), range(9)),
        {
            _NO_REST: like(lambda state, firing: 2 if state == 1 else int(firing == 2)),
            _EXACTLY_TWO: like(lambda state, firing: (int(firing >= 2), 2, 0)[state]),
            _FIRING: lambda trials: shown(trials).case[0] == 1 and not shown(trials).error,
            _REFRACTORY: lambda trials: shown(trials).case[0] == 2 and not shown(trials).error,
        },
    ),
    "brain_step": Task(
        _brain_step,
        _brains,
        {
            Mistake(
                "adds_states", N_("Count the neighbours that are 1: a sum counts a 2 twice.")
            ): like(lambda grid: _brain_step(grid, lambda states: states)),
            Mistake(
                "refractory_counted", N_("Only firing neighbours count, and not refractory ones.")
            ): like(lambda grid: _brain_step(grid, lambda states: states > 0)),
            **known.SIZES,
            **known.ONLY_EDGES,
        },
    ),
    "hunt_any_rule": Task(
        lambda alive, n, birth, survival: int(n in (survival if alive else birth)),
        lambda: [(alive, n, *rule) for rule, alive, n in product(known.RULES, (0, 1), range(9))],
        planted=lambda alive, n, birth, survival: n in birth or (alive and n in survival),
    ),
}
