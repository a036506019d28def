"""Lesson 06: other rules, states and neighbourhoods."""

from itertools import product

from cellsim.automata import elementary
from cellsim.exercises.life_mistakes import PAST_THE_EDGE, past_the_edge
from cellsim.exercises.predictions import Prediction
from cellsim.exercises.tasks import Exercises, Mistake, Task, like
from cellsim.language import N_

_BACKWARDS = Mistake(
    "reversed_bits", N_("The bits are read backwards: the case 000 is the bit worth 1.")
)
_BINARY = Mistake("left_in_binary", N_("That is the right table, in binary. Now convert it."))
_MIRRORED = Mistake("mirrored", N_("Left and right are exchanged: the left neighbour is worth 4."))
_NO_REST = Mistake("no_rest", N_("A refractory cell cannot fire: it only becomes ready."))
_ROWS = ([0, 0, 1, 0, 0], [1, 1, 0, 0, 0], [1, 1, 1, 0, 1, 0, 0, 0], [0, 1, 0, 0, 1, 1, 1])


def _next_row(rule: int, row: list[int]) -> list[int]:
    return list(elementary(rule, row, 1)[1].tolist())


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
            PAST_THE_EDGE: past_the_edge,
        },
    ),
    "brain_state": Task(
        lambda state, firing: (int(firing == 2), 2, 0)[state],
        lambda: product(range(3), range(9)),
        {_NO_REST: like(lambda state, firing: 2 if state == 1 else int(firing == 2))},
    ),
    "ring_size": Prediction(
        96, {Mistake("hole_too_large", N_("The squares at distance 3 belong to the ring.")): 72}
    ),
}
