"""Patterns that grow for ever: finding the part that repeats, and makes the rest."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cellsim.life import plane
from cellsim.life.recognition.clusters import Clusters, clusters
from cellsim.life.rules import Rule

_EXHAUST = 20  # A puffer's bare front repeats sooner than what it leaves behind.
_FRONT = 40
# A front can run for over a thousand generations before its own exhaust destroys it.
_TRUST_FRONTS_FROM = 1024
_MAX_PERIOD = 1024
_SAMPLE = 40
_ALONE_GENERATIONS = 100
_SHIP_PERIODS = (4, 84, 480)  # Most ships come back within one of these.
_SHIPS_TRIED = 4


def fills_space(keys: plane.Keys, populations: list[int]) -> bool:
    """Whether the population has long followed a parabola, and fills a good part of its box."""
    recent = np.array(populations[len(populations) // 2 :])
    for stride in range(1, len(recent) // 6):
        gains = recent[stride:] - recent[:-stride]
        rises = gains[stride:] - gains[:-stride]
        if rises[0] > 0 and (rises == rises[0]).all():
            return bool(len(keys) > np.prod(np.ptp(plane.to_cells(keys), axis=0) + 1.0) / 10)
    return False


@dataclass(frozen=True)
class _Window:
    low: plane.Cells
    high: plane.Cells
    whole: bool  # whether it holds everything that is restless

    def cut(self, keys: plane.Keys) -> plane.Keys:
        cells = plane.to_cells(keys)
        return keys[((self.low <= cells) & (cells <= self.high)).all(axis=1)]


def find_puffers(keys: plane.Keys, rule: Rule, time: int) -> list[tuple[int, tuple[int, int]]]:
    """The period and shift of each puffer at work in a pattern of this age, of those seen first."""
    parts = clusters(keys, rule, 12)
    cells = parts.restless
    if not len(cells):
        return []
    windows = [_Window(cells.min(axis=0) - _EXHAUST, cells.max(axis=0) + _EXHAUST, True)]
    if time >= _TRUST_FRONTS_FROM:  # A dirty puffer's exhaust may boil for thousands more.
        (top, left), (bottom, right) = cells.argmin(axis=0), cells.argmax(axis=0)
        tips = cells[[top, left, bottom, right]]
        windows += [_Window(tip - _FRONT, tip + _FRONT, False) for tip in tips]
    watched, later = [(window, window.cut(keys)) for window in windows], keys
    puffers: dict[int, tuple[int, tuple[int, int]]] = {}  # by their move
    for period in range(1, min(time // 2, _MAX_PERIOD) + 1):
        later = plane.step(later, rule)
        for window, content in watched:
            move = _find(window, content, later, period)
            if move and move not in puffers:
                rows, columns = plane.to_cells(np.array([move]))[0].tolist()
                repeats = 3 if window.whole else max(3, time // period)
                is_clear = _way_is_clear(parts, window, np.array([rows, columns]) / period)
                if is_clear and (counts := _kept_on(keys, rule, window, period, move, repeats)):
                    laps = _laps_of_the_trail(counts)
                    puffers[move] = laps * period, (laps * rows, laps * columns)
                watched = [each for each in watched if each[0] is not window]
        if puffers or not watched or not len(later):
            break
    return list(puffers.values())


def _find(window: _Window, content: plane.Keys, keys: plane.Keys, reach: int) -> int | None:
    """The move, as a key, after which the window holds exactly its old content."""
    moves = keys - content[0]
    moves = moves[np.abs(plane.to_cells(moves)).max(axis=1) <= reach]
    sample = content[:: len(content) // _SAMPLE + 1]  # These rule most moves out cheaply.
    for cell in sample[::-1]:
        if not len(moves):
            return None
        moves = moves[_among(moves + cell, keys)]
    return next((int(m) for m in moves if np.array_equal(window.cut(keys - m), content)), None)


def _way_is_clear(parts: Clusters, window: _Window, velocity: NDArray[np.float64]) -> bool:
    """Whether nothing will hit the puffer."""
    outside = ((parts.high < window.low) | (parts.low > window.high)).any(axis=1)
    return not (parts.meets(window.low, window.high, velocity) & outside & parts.steady).any()


def _kept_on(
    keys: plane.Keys, rule: Rule, window: _Window, period: int, move: int, repeats: int
) -> list[int]:
    """The population at each repeat, if the window keeps on, and itself causes an even growth."""
    content, populations = window.cut(keys), [len(keys)]
    for lap in range(1, repeats + 1):
        keys = _advanced(keys, rule, period)
        if not np.array_equal(window.cut(keys - lap * move), content):
            return []
        populations.append(len(keys))
    is_the_cause = _grows_evenly(populations, window) and _grows_alone(content, rule, period)
    return populations if is_the_cause else []


def _grows_evenly(populations: list[int], window: _Window) -> bool:
    """Whether each third of the run gains about as many cells."""
    third = (len(populations) - 1) // 3
    gains = np.diff(populations[::third][:4])
    unevenness = 1 if window.whole else 3  # Boiling exhaust grows by fits and starts.
    return bool(0 < gains.max() <= unevenness * gains.min())


def _grows_alone(keys: plane.Keys, rule: Rule, period: int) -> bool:
    """Whether what the window holds still grows, once the scraps that it cut have died down."""
    spell = period * math.ceil(_ALONE_GENERATIONS / period)
    later = _advanced(keys, rule, 2 * spell)
    return len(_advanced(later, rule, spell)) > len(later) > len(keys)


def _laps_of_the_trail(populations: list[int]) -> int:
    """After how many of the front's periods the gains repeat. A boiling trail's never do: 1."""
    gains = np.diff(populations)
    candidates = range(1, len(gains) // 3 + 1)
    return next((laps for laps in candidates if (gains[laps:] == gains[:-laps]).all()), 1)


def find_gun(keys: plane.Keys, start: plane.Keys, rule: Rule, time: int) -> int | None:
    """The period after which all is back in its place, but for ships that will meet nothing.

    A stream lies on itself one period later, so only the ships at its head are new.
    """
    restless = clusters(keys, rule, 12).restless
    box = plane.to_cells(start)
    at_home = _Window(box.min(axis=0), box.max(axis=0), True).cut(plane.to_keys(restless))
    mechanism = at_home if len(at_home) else plane.to_keys(restless)
    later, tries = keys, 0
    for period in range(1, min(time, _MAX_PERIOD) + 1):
        later = plane.step(later, rule)
        if not len(mechanism) or not len(later) or tries == _SHIPS_TRIED:
            break
        if len(later) > len(keys) and _among(mechanism, later).all():
            stays, tries = _among(later, keys), tries + 1
            gone = keys[~_among(keys, later)]
            if _fly_free(later[~stays], later[stays], rule) and _fly_free(gone, later[stays], rule):
                return period
    return None


def _fly_free(ships: plane.Keys, staying: plane.Keys, rule: Rule) -> bool:
    """Whether these cells are all ships, with neither one another nor what stays in their way."""
    if not len(ships):
        return True
    if len(ships) > len(staying) + 500:
        return False
    for period in _SHIP_PERIODS:
        if len(_advanced(ships, rule, period)) == len(ships):
            parts = clusters(ships, rule, period)
            if parts.steady.all():
                moving = parts.velocity.any(axis=1).all()
                return bool(moving and not parts.will_collide() and not parts.run_into(staying))
    return False


def _among(some: plane.Keys, keys: plane.Keys) -> NDArray[np.bool_]:
    return np.asarray(keys.take(np.searchsorted(keys, some), mode="clip") == some)


def _advanced(keys: plane.Keys, rule: Rule, generations: int) -> plane.Keys:
    for _generation in range(generations):
        keys = plane.step(keys, rule)
    return keys
