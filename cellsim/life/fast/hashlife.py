"""Gosper's Hashlife: a square that has been seen before is never computed again."""

from __future__ import annotations

from dataclasses import dataclass

from numpy.typing import ArrayLike

from cellsim.common.arguments import whole
from cellsim.language import _
from cellsim.life.patterns import Pattern, as_pattern
from cellsim.life.rules import Rule, as_rule

MAX_SQUARES = 1_000_000  # remembered squares and futures, about 200 MB
MAX_GENERATION = 10**50


@dataclass(eq=False, slots=True)
class Square:
    """2**level cells a side. Equal squares are one object, so they compare by identity."""

    quarters: tuple[Square, ...]  # north-west, north-east, south-west, south-east
    level: int
    population: int


DEAD, ALIVE = Square((), 0, 0), Square((), 0, 1)


def population(pattern: Pattern | ArrayLike, generation: int) -> int:
    """The number of live cells of a `pattern` at a `generation`, on the infinite plane.

    It is quick for regular patterns, however late. Chaos fills its memory, which is a ValueError.

    >>> population(Pattern([(0, 0), (0, 1), (0, 2)]), 10**30)
    3
    """
    pattern, generation = as_pattern(pattern), whole(generation, "generation", 0, MAX_GENERATION)
    if not pattern.population:
        return 0
    memory = Memory(as_rule(pattern.rule))
    square = memory.build(pattern)
    # The longest leap first: it is the one that gains most from what is remembered.
    for power in reversed(range(generation.bit_length())):
        if generation >> power & 1:
            while square.level < power + 2 or memory.centre(square).population < square.population:
                square = memory.grown(square)
            square = memory.future(memory.grown(square), power)
    return square.population


class Memory:
    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._squares: dict[tuple[Square, ...], Square] = {}
        self._futures: dict[tuple[Square, int], Square] = {}
        self._empty = [DEAD]

    def join(self, *quarters: Square) -> Square:
        """The one square that has these quarters."""
        square = self._squares.get(quarters)
        if square is None:
            if len(self._squares) + len(self._futures) > MAX_SQUARES:
                raise ValueError(
                    _(
                        "Hashlife's memory is full ({limit} squares): this pattern repeats itself "
                        "too little. Ask for an earlier generation, or use advance().",
                        limit=MAX_SQUARES,
                    )
                )
            a, b, c, d = quarters
            count = a.population + b.population + c.population + d.population
            square = self._squares[quarters] = Square(quarters, a.level + 1, count)
        return square

    def future(self, square: Square, power: int) -> Square:
        """The square's centre 2**power generations on, or as far on as the square can tell."""
        if not square.population:
            return square.quarters[0]
        power = min(power, square.level - 2)
        known = self._futures.get((square, power))
        if known is None:
            known = self._futures[square, power] = self._work_out(square, power)
        return known

    def _work_out(self, square: Square, power: int) -> Square:
        join, future = self.join, self.future
        nw, ne, sw, se = square.quarters
        (a, b, e, f), (c, d, g, h) = nw.quarters, ne.quarters  # a b c d, over e f g h,
        (i, j, m, n), (k, q, o, p) = sw.quarters, se.quarters  # over i j k q, over m n o p
        if square.level == 2:
            return join(
                self._next_cell(f, a, b, c, e, g, i, j, k),
                self._next_cell(g, b, c, d, f, h, j, k, q),
                self._next_cell(j, e, f, g, i, k, m, n, o),
                self._next_cell(k, f, g, h, j, q, n, o, p),
            )
        # Nine overlapping squares, whose centres make four, whose centres make one.
        nine = (
            *(nw, join(b, c, f, g), ne),
            *(join(e, f, i, j), join(f, g, j, k), join(g, h, k, q)),
            *(sw, join(j, k, n, o), se),
        )
        full_speed = power == square.level - 2
        a, b, c, d, e, f, g, h, i = [
            future(s, power) if full_speed else self.centre(s) for s in nine
        ]
        four = join(a, b, d, e), join(b, c, e, f), join(d, e, g, h), join(e, f, h, i)
        return join(*[future(s, power) for s in four])

    def _next_cell(self, cell: Square, *around: Square) -> Square:
        allowed = self._rule.survival if cell is ALIVE else self._rule.birth
        return ALIVE if around.count(ALIVE) in allowed else DEAD

    def centre(self, square: Square) -> Square:
        nw, ne, sw, se = square.quarters
        return self.join(nw.quarters[3], ne.quarters[2], sw.quarters[1], se.quarters[0])

    def grown(self, square: Square) -> Square:
        """The square in the middle of one twice as wide."""
        (nw, ne, sw, se), o, join = square.quarters, self.empty(square.level - 1), self.join
        return join(join(o, o, o, nw), join(o, o, ne, o), join(o, sw, o, o), join(se, o, o, o))

    def empty(self, level: int) -> Square:
        while len(self._empty) <= level:
            self._empty.append(self.join(*[self._empty[-1]] * 4))
        return self._empty[level]

    def build(self, pattern: Pattern) -> Square:
        """The pattern as one square, joined level by level."""
        cells = pattern.to_array()
        squares = {(r, c): ALIVE for r, c in (cells - cells.min(axis=0)).tolist()}
        level = 0
        while level < 2 or len(squares) > 1:
            blank, parts = self.empty(level), squares
            squares = {
                (r, c): self.join(
                    *(parts.get((2 * r + i, 2 * c + j), blank) for i in (0, 1) for j in (0, 1))
                )
                for r, c in {(r // 2, c // 2) for r, c in parts}
            }
            level += 1
        return squares.popitem()[1]
