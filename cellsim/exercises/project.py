"""Lesson 11: the forest fire's rule."""

from itertools import product

from cellsim.checker.tasks import Exercises, Mistake, Task, like
from cellsim.language import N_

_EMPTY, _TREE, _FIRE, _ASH = range(4)


def _fate(state: int, is_threatened: bool) -> int:
    if state == _FIRE:
        return _ASH
    return _FIRE if state == _TREE and is_threatened else state


EXERCISES: Exercises = {
    "fire_rule": Task(
        _fate,
        lambda: product((_TREE, _FIRE, _EMPTY, _ASH), (True, False)),
        {
            Mistake("anything_burns", N_("Only a tree can catch fire.")): like(
                lambda state, is_threatened: _fate(
                    _TREE if is_threatened and state != _FIRE else state, is_threatened
                )
            ),
        },
    ),
}
