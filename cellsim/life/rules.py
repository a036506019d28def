"""B/S rules: with how many neighbours a cell is born, and with how many it survives."""

from __future__ import annotations

import re
import reprlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cellsim.common.arguments import unknown
from cellsim.language import N_, _

NAMED = {
    "Life": "B3/S23",
    "Conway": "B3/S23",
    "Conway's Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "Day & Night": "B3678/S34678",
    "Maze": "B3/S12345",
}
# Without letters, survival comes first.
_SPELLINGS = (
    r"b(?P<b>[0-8]*)(?:[/_]?s|/|$)(?P<s>[0-8]*)",
    r"s(?P<s>[0-8]*)(?:[/_]?b|/|$)(?P<b>[0-8]*)",
    r"(?P<s>[0-8]*)/(?P<b>[0-8]*)",
)
_OTHER_WORLDS = {
    r".*:k.*": N_("a Klein bottle"),
    r".*:t.*": N_(
        "a torus of its own size: remove the part from ':' on, and in code, give "
        "labs.life the pattern's .to_board((rows, columns))"
    ),
    r".*:p.*": N_("a bounded board: remove the part from ':' on, and choose dead edges"),
    r".*:[cs].*": N_("a sphere or a cross-surface"),
    r"[bs\d/]+h|b\d.*h": N_("a hexagonal neighbourhood"),
    r"[bs\d/]+v": N_("von Neumann's neighbourhood"),
    r".*(history|super)": N_("extra states that mark cells: copy the plain version, in B3/S23"),
    r"r\d+,.*": N_("a wider neighbourhood (Larger than Life)"),
    r"[bs\d]*/[bs\d]*/[cg]?\d+|g\d+b\d*s\d*|wireworld|briansbrain": N_("more than two states"),
    r"b[0-8cekainyqjrtwz-]*/?s[0-8cekainyqjrtwz-]*|map.{20,}": N_(
        "a non-totalistic rule, in which the neighbours' positions matter"
    ),
}


def conway(alive: Any, neighbours: Any) -> Any:
    """Whether a cell will be alive. It takes one cell, or arrays of them."""
    return (neighbours == 3) | ((alive == 1) & (neighbours == 2))


@dataclass(frozen=True)
class Rule:
    birth: frozenset[int]
    survival: frozenset[int]

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(s))) for s in (self.birth, self.survival))
        return f"B{birth}/S{survival}"

    def apply(self, alive: NDArray[Any], neighbours: NDArray[Any]) -> NDArray[np.uint8]:
        """The next state of each cell, from its state and its number of live neighbours."""
        if self == LIFE:
            return np.asarray(conway(alive, neighbours)).view(np.uint8)
        result = np.zeros(alive.shape, bool)
        for count in self.birth | self.survival:
            matches = neighbours == count
            if count not in self.survival:
                matches &= alive == 0
            elif count not in self.birth:
                matches &= alive == 1
            result |= matches
        return result.view(np.uint8)


def as_rule(text: object) -> Rule:
    """The rule that a text such as "B3/S23", "23/3" or "Life" spells."""
    return _spelt(text) if isinstance(text, str) and len(text) < 200 else _spelt.__wrapped__(text)


@lru_cache(maxsize=64)  # A lab asks at every frame.
def _spelt(text: object) -> Rule:
    names = {_plain(name): _plain(rule) for name, rule in NAMED.items()}
    plain = _plain(text) if isinstance(text, str) and len(text) < 200 else "?"
    for spelling in _SPELLINGS:
        if match := re.fullmatch(spelling, names.get(plain, plain)):
            return Rule(frozenset(map(int, match["b"])), frozenset(map(int, match["s"])))
    shown = reprlib.repr(text)
    for spelling, what in _OTHER_WORLDS.items():
        if re.fullmatch(spelling, plain):
            raise ValueError(
                _("The rule {rule} cannot run here. It asks for {what}.", rule=shown, what=_(what))
            )
    advice = _("A rule reads like B3/S23: digits from 0 to 8 for birth, then for survival.")
    raise ValueError(f"{unknown(text, 'rule', [*NAMED, 'B3/S23'])} {advice}")


def _plain(text: str) -> str:
    return "".join(text.split()).lower()


LIFE = Rule(birth=frozenset({3}), survival=frozenset({2, 3}))
