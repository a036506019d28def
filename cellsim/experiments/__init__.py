"""Running a world many times, to learn what does not depend on chance."""

from cellsim.experiments.results import Results
from cellsim.experiments.runs import experiment

__all__ = ["Results", "experiment"]
