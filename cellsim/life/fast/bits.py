"""The `bits` engine: 64 cells to a word, counted all at once by adders made of ^, & and |.

Words are indexed [word, row], so that every shifted view is a long run of memory.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cellsim.life.boards import Board
from cellsim.life.rules import LIFE, Rule

Words = NDArray[np.uint64]


def pack(board: Board) -> Words:
    """Column c becomes bit c % 64 of word c // 64."""
    octets = np.packbits(board, axis=1, bitorder="little")
    padded = np.ascontiguousarray(np.pad(octets, ((0, 0), (0, -octets.shape[1] % 8))))
    return padded.view("<u8").T.copy()


def unpack(words: Words, columns: int) -> Board:
    return np.unpackbits(words.T.copy().view(np.uint8), axis=1, count=columns, bitorder="little")


def add(a: Any, b: Any, c: Any) -> tuple[Any, Any]:
    """The full adder: the low and the high bit of a + b + c, in 64 places at once."""
    low, high = a ^ b, a & b
    high |= low & c
    low ^= c
    return low, high


def totals(frame: Words, last: int, wrap: bool) -> tuple[Words, Words, Words, Words]:
    """Each 3×3 total, as bits worth 1, 2, 2 and 4, for all but the frame's first and last word."""
    west, east = frame << 1, frame >> 1
    west[1:] |= frame[:-1] >> 63
    east[:-1] |= frame[1:] << 63
    if wrap:
        west[0] |= frame[-1] >> last
        east[-1] |= (frame[0] & 1) << last
    # First three cells along a row, then three such sums.
    low, high = add(west.ravel(), frame.ravel(), east.ravel())
    return *add(low[:-2], low[1:-1], low[2:]), *add(high[:-2], high[1:-1], high[2:])


def apply(rule: Rule, alive: Words, ones: Words, carry: Words, twos: Words, fours: Words) -> Words:
    """The rule's answer to those totals. Life has a shortcut: 3, or 4 and alive."""
    twos, carry = twos ^ carry, twos & carry
    if rule == LIFE:
        result: Words = (ones ^ fours ^ carry) & ~(ones ^ twos) & (ones | alive)
        return result
    digits = [(~d, d) for d in (ones, twos, fours ^ carry, fours & carry)]
    result = np.zeros_like(alive)
    for total in rule.birth | {count + 1 for count in rule.survival}:
        a, b, c, d = (digit[total >> place & 1] for place, digit in enumerate(digits))
        matches = a & b & c & d
        if total not in rule.birth:
            matches &= alive
        elif total - 1 not in rule.survival:
            matches &= ~alive
        result |= matches
    return result


def run(board: Board, generations: int, rule: Rule, edges: str) -> Board:
    columns, wrap = board.shape[1], edges == "wrap"
    last = (columns - 1) % 64  # the bit of the last word that holds the last column
    frame = np.pad(pack(board), ((0, 0), (1, 1)))  # with a spare row above and below
    alive = frame.ravel()[1:-1]
    for _generation in range(generations):
        frame[:, 0], frame[:, -1] = (frame[:, -2], frame[:, 1]) if wrap else (0, 0)
        alive[:] = apply(rule, alive, *totals(frame, last, wrap))
        frame[-1] &= (2 << last) - 1
    return unpack(frame[:, 1:-1], columns)
