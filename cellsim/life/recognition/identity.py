"""Telling what a pattern is by running it on the infinite plane. Nothing is looked up."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from cellsim.language import N_, _, patiently
from cellsim.life import plane
from cellsim.life.patterns import Pattern, as_pattern
from cellsim.life.recognition import growth
from cellsim.life.recognition.clusters import clusters, shift
from cellsim.life.rules import Rule, as_rule

MAX_GENERATIONS = 30_000
MAX_WORK = 25_000_000  # live cells, summed over the generations
MAX_CELLS = 100_000
_SENTENCES = {
    "still life": N_("Still life: it never changes."),
    "oscillator": N_("Oscillator of period {period}."),
    "spaceship": N_("Spaceship of period {period}. Each period, it moves {move}."),
    "gun": N_("Gun of period {period}: it stays in place, and fires for ever."),
    "puffer": N_("Puffer of period {period}. Each period, it moves {move}, and leaves a trail."),
    "spacefiller": N_("Spacefiller: its population grows as the square of time."),
    "settles": N_("It settles at generation {lifespan}, with a population of {population}."),
    "methuselah": N_(
        "Methuselah: it settles only at generation {lifespan}, with a population of {population}."
    ),
    "unknown": N_("Unknown: no one kind was found to fit it, in the time allowed."),
}


@dataclass(frozen=True)
class Identity:
    """What a pattern is. Printed, it is a sentence in the current language.

    Every one has a `kind`. What repeats has a `period` and a `shift` in (rows, columns); what
    settles has a `lifespan`, and its `population` by then.

    >>> print(Identity("oscillator", period=3))
    Oscillator of period 3.
    """

    kind: str
    period: int | None = None
    shift: tuple[int, int] | None = None  # rows down and columns right, in one period
    lifespan: int | None = None  # the first generation from which the population only repeats
    population: int | None = None  # at that generation

    def __str__(self) -> str:
        rows, columns = self.shift or (0, 0)
        down = _("{n} down", n=rows) if rows > 0 else _("{n} up", n=-rows)
        right = _("{n} right", n=columns) if columns > 0 else _("{n} left", n=-columns)
        move = _("{a} and {b}", a=down, b=right) if rows and columns else down if rows else right
        if self.population == 0 and self.kind == "methuselah":
            return _("Methuselah: it vanishes only at generation {lifespan}.", **vars(self))
        if self.population == 0:
            return _("No cell is left at generation {lifespan}.", **vars(self))
        if self.lifespan == 0:
            return _(
                "Its parts only repeat themselves or fly apart, so its population only repeats."
            )
        return _(_SENTENCES[self.kind], move=move, **vars(self))

    def _repr_markdown_(self) -> str:
        return str(self)


def identify(pattern: Pattern | ArrayLike) -> Identity:
    """The kind of a `pattern` or a board, with its period and shift or its lifespan.

    The kinds are "still life", "oscillator", "spaceship", "gun", "puffer" and "spacefiller"; for
    what ends as debris and escaping ships, or as nothing, "settles" (before generation 100) or
    "methuselah"; and "unknown" if no one kind fits within the budget, a few seconds.

    >>> print(identify([[1, 1, 1]]))
    Oscillator of period 2.
    """
    pattern = as_pattern(pattern)
    rule, start = as_rule(pattern.rule), plane.to_keys(pattern.to_array())
    keys, populations, work, next_look = start, [len(start)], 0, 32
    for time in patiently(range(1, MAX_GENERATIONS + 1)):
        if not len(keys):
            return _ended(populations, 1)
        if work > MAX_WORK or len(keys) > MAX_CELLS:
            break
        keys = plane.step(keys, rule)
        populations.append(len(keys))
        work += len(keys)
        if move := shift(start, keys):
            still = "still life" if time == 1 else "oscillator"
            return Identity("spaceship" if any(move) else still, time, move)
        if time >= next_look and len(keys):
            next_look = time + max(32, time // 8)
            if period := _settled(keys, rule, populations):
                for _generation in range(period):  # Each count is compared with one a period later.
                    populations.append(len(keys := plane.step(keys, rule)))
                return _ended(populations, period)
        if (
            time >= 128
            and time.bit_count() == 1
            and (found := _grower(keys, start, rule, populations))
        ):
            return found
    return Identity("unknown")


def _settled(keys: plane.Keys, rule: Rule, populations: list[int]) -> int | None:
    """The population's period, if every cluster repeats and none will ever meet another."""
    past = populations[:-2400:-1]
    for period in range(1, len(past) // 3):
        span = max(2 * period, 24)
        if past[0] == past[period] and past[:span] == past[period : period + span]:
            # Shapes can take longer to return than their count: a glider always has 5 cells.
            for laps in sorted({math.lcm(period, n) for n in (4, 12, 60)}):
                if laps < len(populations):
                    parts = clusters(keys, rule, laps)
                    if parts.steady.all():
                        return None if parts.will_collide() else laps
            break
    return None


def _ended(populations: list[int], period: int) -> Identity:
    counts = np.array(populations + [0] * (populations[-1] == 0))
    changes = np.flatnonzero(counts[period:] != counts[:-period])
    lifespan = int(changes[-1]) + 1 if len(changes) else 0
    kind = "settles" if lifespan < 100 else "methuselah"
    return Identity(kind, lifespan=lifespan, population=populations[lifespan])


def _grower(
    keys: plane.Keys, start: plane.Keys, rule: Rule, populations: list[int]
) -> Identity | None:
    if growth.fills_space(keys, populations):
        return Identity("spacefiller")
    time = len(populations) - 1
    before, lately = populations[time // 4 : time // 2], populations[-time // 4 :]
    # Neither at a standstill, nor exploding as an area does.
    growing = min(before) < min(lately) and max(before) < max(lately) < 3.4 * max(before)
    if growing and (period := growth.find_gun(keys, start, rule, time)):
        return Identity("gun", period, (0, 0))
    if growing and (puffers := growth.find_puffers(keys, rule, time)):
        # No one shift is true of fronts that part ways.
        return Identity("puffer", *puffers[0]) if len(puffers) == 1 else Identity("unknown")
    return None
