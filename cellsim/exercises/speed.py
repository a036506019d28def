"""Lesson 10: adders, and a step made of slices."""

from itertools import product

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import Exercises, Mistake, Task, like
from cellsim.exercises.convolution import SLICES_STEP
from cellsim.language import N_
from cellsim.life.fast.bits import add

_ONE_BIT = Mistake(
    "one_bit_only", N_("It holds for single bits only: use ^, & and |, which act on every bit.")
)
_LOST_CARRY = Mistake("lost_carry", N_("A carry is lost: any two of the three bits make one."))
_ORDER = Mistake("digits_swapped", N_("Return the low bit first, then the carry."))


def _adder(inputs: int) -> Task:
    words = [(0b1100, 0b1010, 0b0110), (0b11110000, 0b11001100, 0b10101010)]
    return Task(
        lambda a, b, c=0: add(a, b, c),
        lambda: [*product((0, 1), repeat=inputs), *(three[:inputs] for three in words)],
        {
            _ORDER: like(lambda a, b, c=0: add(a, b, c)[::-1]),
            _LOST_CARRY: like(
                lambda a, b, c: (a ^ b ^ c, a & b),
                lambda a, b, c: (a ^ b ^ c, (a ^ b) & c),
                lambda a, b, c: (a ^ b ^ c, a & b & c),
            ),
            _ONE_BIT: lambda trials: all(t.passed for t in trials[: 2**inputs]),
        },
    )


EXERCISES: Exercises = {
    "slices_step": SLICES_STEP,
    "half_adder": _adder(2),
    "full_adder": _adder(3),
    "hunt_bit_count": Task(
        int.bit_count,
        lambda: [(word,) for word in (0, 0b1011, 1, 0b10, 0b11110000, 2**64 - 1)],
        planted=lambda word: max(word.bit_count() - 1, 0),
    ),
    "gun_population": Prediction(
        536, {Mistake("gun_left_out", N_("Those are the gliders. Add the gun itself.")): 500}
    ),
    "doublings": Prediction(40),
}
