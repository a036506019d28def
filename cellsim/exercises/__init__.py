"""The checker, and the exercises that it knows."""

from cellsim.checker.examples import Exercise
from cellsim.checker.verdicts import Verdict
from cellsim.exercises.answers import check, score, working

__all__ = ["Exercise", "Verdict", "check", "score", "working"]
