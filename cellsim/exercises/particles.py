"""Lesson 07: the particles' program, on lists of (x, y, heading)."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from cellsim import plots
from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import EARLY_RETURN, Exercises, Mistake, Task, like
from cellsim.checker.trials import Case, Trial, numbers, same, shown
from cellsim.language import N_
from cellsim.own import Function
from cellsim.particles import World

Particle = tuple[float, float, float]
RADIUS, STRIDE = 5, 0.67

ITSELF = Mistake("counts_itself", N_("A particle is not its own neighbour."))
STRICT = Mistake("strictly_closer", N_("A distance of exactly the radius counts: use <=."))
SQUARED = Mistake(
    "squared_distance", N_("You compare a squared distance with a radius that is not squared.")
)
_NO_JOIN = Mistake(
    "dead_border", N_("A neighbour may lie across an edge: take the shortest way to it.")
)
_SAME_PLACE = Mistake(
    "same_place",
    N_("Another particle may be at a distance of 0. Tell a particle from itself by its index."),
)
_ANY_DISTANCE = Mistake("no_radius", N_("You count every particle: count only the near ones."))
_TURNS_LEFT = Mistake("turns_left", N_("A turn to the right is taken away from the heading."))
_MOVES_FIRST = Mistake("moves_first", N_("The particle turns first, and moves on its new heading."))
_OLD_HEADING = Mistake("old_heading", N_("The new particle must keep its new heading."))
_LEAVES = Mistake("leaves_the_box", N_("A particle has left the box: % brings it back."))
_IN_PLACE = Mistake(
    "in_place",
    N_("You count on a list that is already changing: read the old one, and fill a new one."),
)
_RADIANS = Mistake("degrees_as_radians", N_("cos and sin take radians: convert the degrees first."))
_SWAPPED = Mistake(
    "sides_swapped",
    N_("Left and right are exchanged: check the sign, or the order of a subtraction."),
)
_AXES = Mistake("cos_and_sin_swapped", N_("The cosine goes with x, and the sine with y."))
_ABOVE = Mistake(
    "above_the_line",
    N_("Above the line is on the left only when heading right: use the left arm."),
)
_TIE = Mistake("tie_turns", N_("With as many on each side, beta plays no part: sign(0) is 0."))
_NO_ALPHA = Mistake(
    "no_alpha", N_("Alpha is missing: the particle turns by it whatever its neighbours.")
)
_CROWD = Mistake(
    "crowd_left_out", N_("Beta is multiplied by the number of neighbours, left + right.")
)


def _move(x: float, y: float, heading: float, speed: float) -> tuple[float, float]:
    return x + speed * math.cos(math.radians(heading)), y + speed * math.sin(math.radians(heading))


def _with_y(formula: Function) -> Function:
    """A move whose x is right, and whose y comes from that x, the old y, radians and the speed."""

    def move(x: float, y: float, heading: float, speed: float) -> tuple[float, float]:
        x = _move(x, y, heading, speed)[0]
        return x, formula(x, y, math.radians(heading), speed)

    return move


def _side(heading: float, dx: float, dy: float) -> int:
    cos, sin = _move(0, 0, heading, 1)
    return -1 if cos * dy - sin * dx > 0 else 1


def _by_the_line(angle: Function, above: int) -> Function:
    return lambda heading, dx, dy: above if dy > math.tan(angle(heading)) * dx else -above


def _neighbours() -> Iterator[Case]:
    places = (1, 3), (3, -1), (-2, 3), (-1, -2), (0, 2), (-3, 0)
    for heading, (dx, dy) in product((0, 90, 180, 270, 30, 135, 200, 310), places):
        if abs(math.sin(math.atan2(dy, dx) - math.radians(heading))) > 0.05:  # never dead ahead
            yield heading, dx, dy


def _turning(sign: Function, alpha_counts: int = 1) -> Function:
    return lambda left, right, alpha, beta: (
        alpha_counts * alpha + beta * (left + right) * sign(right - left)
    )


def offset(a: float, b: float, box: float) -> float:
    return (b - a + box / 2) % box - box / 2


def _sides(
    particles: list[Particle], i: int, box: float, radius: float = RADIUS
) -> tuple[int, int]:
    x, y, heading = particles[i]
    left = right = 0
    for j, (other_x, other_y, _heading) in enumerate(particles):
        dx, dy = offset(x, other_x, box), offset(y, other_y, box)
        if j != i and dx * dx + dy * dy <= radius * radius:
            is_left = _side(heading, dx, dy) < 0
            left, right = left + is_left, right + (not is_left)
    return left, right


def _turns(particles: list[Particle], box: float, alpha: float, beta: float) -> list[float]:
    turn = _turning(lambda difference: (difference > 0) - (difference < 0))
    return [turn(*_sides(particles, i, box), alpha, beta) for i in range(len(particles))]


def _step(particles: list[Particle], box: float, alpha: float, beta: float) -> list[Particle]:
    moved = []
    for (x, y, heading), turn in zip(particles, _turns(particles, box, alpha, beta)):
        x, y = _move(x, y, heading - turn, STRIDE)
        moved.append((x % box, y % box, (heading - turn) % 360))
    return moved


def _moving_first(particles: list[Particle], box: float, *angles: float) -> list[Particle]:
    places, headings = _step(particles, box, 0, 0), _step(particles, box, *angles)
    return [(x, y, turned[2]) for (x, y, _old), turned in zip(places, headings)]


def _keeping_heading(particles: list[Particle], *rest: float) -> list[Particle]:
    return [(x, y, old[2]) for (x, y, _new), old in zip(_step(particles, *rest), particles)]


def _one_by_one(particles: list[Particle], *rest: float) -> list[Particle]:
    for i in range(len(particles)):
        particles[i] = _step(particles, *rest)[i]
    return particles


def _has_left_the_box(done: Sequence[Trial]) -> bool:
    got, box = numbers(shown(done).got), shown(done).case[1]
    if got is None or got.shape != np.shape(shown(done).expected):
        return False
    return same(got[:, :2] % box, np.array(shown(done).expected)[:, :2]) and not same(
        got[:, :2], got[:, :2] % box
    )


def _has_not_moved(each: Trial) -> bool:
    got, given = numbers(each.got), np.array(each.case[0])
    return got is not None and got.shape == given.shape and same(got[:, :2], given[:, :2])


def scattered(count: int, box: int, seed: int) -> list[Particle]:
    drawn = np.random.default_rng(seed).uniform(0, (box, box, 360), (count, 3)).round(1)
    return [(x % box, y % box, heading) for x, y, heading in drawn.tolist()]


def _worlds() -> Iterator[tuple[list[Particle], int]]:
    yield [(10, 10, 90)], 20
    yield [(10, 10, 90), (12, 11, 0)], 20
    yield [(10, 10, 90), (7, 11, 0), (13, 8, 0), (12, 12, 200), (3, 3, 45)], 20
    yield [(10, 10, 0), (13, 14, 10)], 20  # exactly the radius apart
    yield [(0.2, 10, 10), (18, 11, 100)], 20
    yield [(15, 29.8, 280), (16, 2, 30)], 30
    yield scattered(9, 14, 0), 14
    yield scattered(12, 17, 1), 17


def _draw_world(particles: list[Particle], i: int, box: float, ax: Any) -> None:
    x, y, heading = particles[i]
    world = World([each[:2] for each in particles], [each[2] for each in particles], box)
    plots.neighbours(world, i, ax=ax)
    ax.arrow(x, y, *_move(0, 0, heading, 2.5), width=0.15, color="black")


EXERCISES: Exercises = {
    "hunt_offset": Task(
        offset,
        lambda: [
            *((a, b, 100) for a, b in ((10, 13), (13, 10), (1, 98), (98, 1), (10, 59), (10, 61))),
            *((a, b, 9) for a, b in ((1, 5.6), (5.6, 1), (5.4, 1), (1, 5.4), (4, 4))),
        ],
        {
            Mistake(
                "short_way_changed", N_("An offset of less than half the box is right as it is.")
            ): lambda done: (
                not shown(done).error
                and shown(done).expected == shown(done).case[1] - shown(done).case[0]
            )
        },
        planted=lambda a, b, box: b - a - box * (b - a > box / 2),
    ),
    "count_sides": Task(
        _sides,
        lambda: [(world, i, box) for world, box in _worlds() for i in range(len(world))],
        {
            _SWAPPED: like(lambda *case: _sides(*case)[::-1]),
            ITSELF: like(*(lambda *case, n=n: np.add(_sides(*case), n) for n in ((0, 1), (1, 0)))),
            _NO_JOIN: like(lambda world, i, box: _sides(world, i, 100 * box)),
            STRICT: like(partial(_sides, radius=RADIUS - 1e-9)),
            SQUARED: like(partial(_sides, radius=math.sqrt(RADIUS))),
            _ANY_DISTANCE: like(partial(_sides, radius=math.inf)),
            Mistake(
                "one_side_only",
                N_("All go to one side. In an if, -1 is as true as 1: compare with ==."),
            ): like(
                *(lambda *case, n=n: np.multiply(n, sum(_sides(*case))) for n in ((0, 1), (1, 0)))
            ),
            EARLY_RETURN: like(
                lambda world, i, box: _sides([world[i], *world[: min(i, 1)]], 0, box)
            ),
        },
        _draw_world,
        finer=Task(  # Two particles at one point: either side will do.
            _sides,
            lambda: [([(10, 10, 90), (10, 10, 0)], 0, 20)],
            {_SAME_PLACE: lambda done: same(shown(done).got, (0, 0))},
            tidy=lambda sides: (0, sum(sides)),
        ),
    ),
    "particle_step": Task(
        _step,
        lambda: [(*world, *angles) for angles in ((180, 17), (45, -4)) for world in _worlds()],
        {
            EARLY_RETURN: like(lambda *case: _step(*case)[:1]),
            _TURNS_LEFT: like(lambda world, box, alpha, beta: _step(world, box, -alpha, -beta)),
            _SWAPPED: like(lambda world, box, alpha, beta: _step(world, box, alpha, -beta)),
            _MOVES_FIRST: like(_moving_first),
            _OLD_HEADING: like(_keeping_heading),
            _IN_PLACE: like(_one_by_one),
            _LEAVES: _has_left_the_box,
            Mistake(
                "stays", N_("No particle moves: keep what the move returns, in the new list.")
            ): (lambda done: all(map(_has_not_moved, done))),
            Mistake(
                "fixed_angles", N_("Use the alpha and the beta that the function is given.")
            ): like(lambda world, box, _alpha, _beta: _step(world, box, 180, 17)),
        },
        tidy=lambda particles: [(x, y, heading % 360) for x, y, heading in particles],
    ),
    "hunt_bounce": Task(
        lambda heading: (180 - heading) % 360,
        lambda: [(heading,) for heading in (0, 180, 30, 315, 100, 200)],
        period=360,
        planted=lambda heading: (heading + 180) % 360,
    ),
    "move": Task(
        _move,
        lambda: [(0, 0, 0, 1), (0, 0, 90, 1), (2, 1, 180, 2), (5, -3, 30, 0.67), (1, 4, 250, 3)],
        {
            _RADIANS: like(
                lambda x, y, heading, speed: _move(x, y, math.degrees(heading), speed),
                _with_y(lambda x, y, angle, speed: y + speed * math.sin(math.degrees(angle))),
            ),
            _AXES: like(
                lambda x, y, heading, speed: _move(x, y, 90 - heading, speed),
                _with_y(lambda x, y, angle, speed: y + speed * math.cos(angle)),
            ),
            Mistake("no_distance", N_("The sine must be multiplied by the distance.")): like(
                _with_y(lambda x, y, angle, speed: y + math.sin(angle))
            ),
            Mistake("not_from_y", N_("The new y is the old y, plus the step.")): like(
                _with_y(lambda x, y, angle, speed: speed * math.sin(angle)),
                _with_y(lambda x, y, angle, speed: x + speed * math.sin(angle)),
                _with_y(lambda x, y, angle, speed: y - speed * math.sin(angle)),
            ),
        },
    ),
    "side": Task(
        _side,
        _neighbours,
        {
            _SWAPPED: like(lambda *case: -_side(*case)),
            _RADIANS: like(
                lambda heading, dx, dy: _side(math.degrees(heading), dx, dy),
                lambda heading, dx, dy: -_side(math.degrees(heading), dx, dy),
            ),
            Mistake(
                "arm_sign", N_("Heading up, the left arm points left: its x is negative.")
            ): like(lambda heading, dx, dy: _side(heading, -dx, dy)),
            Mistake("ahead_for_arm", N_("That tells ahead from behind: use the left arm.")): like(
                lambda heading, dx, dy: -1 if np.dot(_move(0, 0, heading, 1), (dx, dy)) > 0 else 1
            ),
            _ABOVE: like(*(_by_the_line(a, s) for a in (math.radians, float) for s in (1, -1))),
        },
        plots.side,
    ),
    "turn": Task(
        _turning(np.sign),
        lambda: [
            (*sides, *angles)
            for angles in ((180, 17), (45, -4), (0, 13))
            for sides in ((0, 0), (0, 1), (1, 0), (1, 1), (1, 3), (5, 2), (4, 4), (9, 14))
        ],
        {
            _SWAPPED: like(_turning(lambda d: -np.sign(d))),
            _TIE: like(
                _turning(lambda d: 1 if d > 0 else -1), _turning(lambda d: -1 if d < 0 else 1)
            ),
            _NO_ALPHA: like(_turning(np.sign, 0)),
            _CROWD: like(
                lambda left, right, alpha, beta: alpha + beta * np.sign(right - left),
                lambda left, right, alpha, beta: alpha + beta * (right - left),
                lambda left, right, alpha, beta: (
                    alpha + beta * max(left, right) * np.sign(right - left)
                ),
            ),
        },
        period=360,
    ),
    "flees_again": Prediction(
        22, {Mistake("last_to_seek", N_("Nearly: 21 × 17° is still short of a whole turn.")): 21}
    ),
    "steps_to_close": Prediction(5),
}
