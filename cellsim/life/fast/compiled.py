"""The `compiled` engine: the adders of `bits` in numba, on bands of rows shared among threads.

A band is copied out with a margin of rows, then runs alone, inside the cache, for as many
generations as the margin is deep: what is wrong at its ends moves in by only one row each time.
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import numpy as np
from numba import config, njit

from cellsim.life.boards import Board
from cellsim.life.fast.bits import Words, add, pack, unpack
from cellsim.life.rules import LIFE, Rule

_BAND, _MARGIN = 512, 32  # rows
_NONE, _ONE, _TOP, _ALL = (np.uint64(n) for n in (0, 1, 63, 2**64 - 1))
_add = njit(add, cache=True, inline="always")


def _masks(rule: Rule) -> tuple[Any, Any]:
    """For each 3×3 total, all ones or none: whether a dead cell is born, and a live one stays."""
    born = tuple(_ALL if total in rule.birth else _NONE for total in range(10))
    return born, tuple(_ALL if total - 1 in rule.survival else _NONE for total in range(10))


_LIFE_BORN, _LIFE_STAYS = _masks(LIFE)


@njit(cache=True, inline="always")
def _pick(bit: Any, if_0: Any, if_1: Any) -> Any:
    return if_0 ^ (bit & (if_0 ^ if_1))


@njit(cache=True, inline="always")
def _pair(alive: Any, ones: Any, born: Any, stays: Any, total: int) -> Any:
    """The rule's answer where the total is this even number, or the next."""
    even = _pick(alive, born[total], stays[total])
    return _pick(ones, even, _pick(alive, born[total + 1], stays[total + 1]))


@njit(cache=True, inline="always")
def _along(old: Words, w: int, rows: slice, last: Any, wrap: bool, low: Words, high: Words) -> None:
    """Each cell of word w plus its two neighbours in the row, as two binary digits."""
    first, final = w == 0, w == len(old) - 1
    before, words, after = old[w - 1, rows], old[w, rows], old[0 if final else w + 1, rows]
    if not (first or final):  # Inside the row, the shifts are constants, which is quicker.
        for r in range(len(words)):
            west = (words[r] << _ONE) | (before[r] >> _TOP)
            east = (words[r] >> _ONE) | (after[r] << _TOP)
            low[r], high[r] = _add(west, words[r], east)
        return
    down, from_west = (last if first else _TOP), (_ONE if wrap or not first else _NONE)
    up, from_east = (last if final else _TOP), (_ONE if wrap or not final else _NONE)
    for r in range(len(words)):
        west = (words[r] << _ONE) | ((before[r] >> down) & from_west)
        east = (words[r] >> _ONE) | ((after[r] & from_east) << up)
        low[r], high[r] = _add(west, words[r], east)


@njit(cache=True, inline="always")
def _digits(low: Words, high: Words, r: int) -> Any:
    """Three such sums make the 3×3 total: its ones, twos, fours and eights."""
    ones, carry = _add(low[r], low[r + 1], low[r + 2])
    twos, fours = _add(high[r], high[r + 1], high[r + 2])
    return ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry


@njit(cache=True, inline="always")
def _apply(old: Words, new: Words, low: Words, high: Words, keep: Any, b: Any, s: Any) -> None:
    """The total's digits pick the rule's answer. Life has a shortcut: 3, or 4 and alive."""
    if b == _LIFE_BORN and s == _LIFE_STAYS:
        for r in range(len(new)):
            ones, twos, fours, _eights = _digits(low, high, r)
            new[r] = keep & (ones ^ fours) & ~(ones ^ twos) & (ones | old[r])
        return
    for r in range(len(new)):
        (ones, twos, fours, eights), alive = _digits(low, high, r), old[r]
        under_4 = _pick(twos, _pair(alive, ones, b, s, 0), _pair(alive, ones, b, s, 2))
        under_8 = _pick(twos, _pair(alive, ones, b, s, 4), _pair(alive, ones, b, s, 6))
        new[r] = keep & _pick(eights, _pick(fours, under_4, under_8), _pair(alive, ones, b, s, 8))


@njit(
    "void(u8[:, ::1], u8[:, ::1], i8, i8, i8, u8, b1, UniTuple(u8, 10), UniTuple(u8, 10))",
    cache=True,
    nogil=True,
)
def _run_band(
    words: Words,
    into: Words,
    top: int,
    bottom: int,
    generations: int,
    last: Any,
    wrap: bool,
    born: Any,
    stays: Any,
) -> None:
    count, rows = words.shape
    source = np.arange(top - generations, bottom + generations)
    height = len(source)
    # With dead edges, the rows outside the board are never written, and so stay empty.
    start = 0 if wrap else max(0, generations - top)
    stop = height if wrap else min(height, rows + generations - top)
    old, new = np.zeros((count, height), np.uint64), np.zeros((count, height), np.uint64)
    low, high = np.empty(height, np.uint64), np.empty(height, np.uint64)
    source %= rows
    for w in range(count):
        for r in range(start, stop):
            old[w, r] = words[w, source[r]]
    for spoilt in range(1, generations + 1):
        a, z = max(start, spoilt), min(stop, height - spoilt)
        for w in range(count):
            keep = _ALL >> (_TOP - last) if w == count - 1 else _ALL
            _along(old, w, slice(a - 1, z + 1), last, wrap, low, high)
            _apply(old[w, a:z], new[w, a:z], low, high, keep, born, stays)
        old, new = new, old
    for w in range(count):
        for r in range(bottom - top):
            into[w, top + r] = old[w, generations + r]


def run(board: Board, generations: int, rule: Rule, edges: str) -> Board:
    (rows, columns), words = board.shape, pack(board)
    into = np.empty_like(words)
    rest = np.uint64((columns - 1) % 64), edges == "wrap", *_masks(rule)
    bands = list(pairwise([*range(0, rows, _BAND), rows]))
    margin = min(_MARGIN, rows // 4 + 1)
    with ThreadPoolExecutor(config.NUMBA_NUM_THREADS) as threads:  # type: ignore[attr-defined]
        # Python gets a turn after every round, so Interrupt is heard.
        for done in range(0, generations, margin):
            jobs = [(words, into, *band, min(margin, generations - done), *rest) for band in bands]
            if board.size < 512 * 512:
                for job in jobs:
                    _run_band(*job)
            else:
                list(threads.map(lambda job: _run_band(*job), jobs))
            words, into = into, words
    return unpack(words, columns)
