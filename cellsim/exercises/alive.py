"""Lesson 12: a gate made of gates."""

from dataclasses import dataclass
from itertools import product
from typing import NoReturn

from cellsim.checker.tasks import Exercises, Task
from cellsim.common.arguments import Unusable
from cellsim.language import _


@dataclass(frozen=True, eq=False, repr=False)
class _Stream:
    """Gliders, or none. Only a gate can tell which, so an answer has to use the gate."""

    is_on: bool

    def __bool__(self) -> NoReturn:
        raise Unusable(_("A stream cannot be tested or compared: only the gate can read it."))

    def __eq__(self, other: object) -> bool:
        return bool(self)

    def __repr__(self) -> str:
        return str(int(self.is_on))


class _Gate:
    def __call__(self, a: _Stream, b: _Stream) -> _Stream:
        return _Stream(a.is_on and not b.is_on)

    def __repr__(self) -> str:
        return _("gate")


EXERCISES: Exercises = {
    "gate_of_gates": Task(
        lambda _gate, _on, a, b: int(a.is_on and b.is_on),
        lambda: [
            (_Gate(), _Stream(True), _Stream(a), _Stream(b))
            for a, b in product((True, False), repeat=2)
        ],
        tidy=lambda stream: int(stream.is_on),
    ),
}
