"""The checker, and the exercises that it knows."""

from cellsim.exercises.checker import check, score, working
from cellsim.exercises.examples import Exercise
from cellsim.exercises.verdicts import Verdict

__all__ = ["Exercise", "Verdict", "check", "score", "working"]
