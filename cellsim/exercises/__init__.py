"""The course's exercises, one file to a lesson. `answers` checks a pupil's answer to one."""

from cellsim.checker.tasks import Exercises
from cellsim.exercises import (
    alive,
    convolution,
    counters,
    ecosystem,
    history,
    loops,
    neighbour_search,
    other_rules,
    particles,
    project,
    speed,
    start,
    zoo,
)

_LESSONS = (
    start,
    history,
    counters,
    loops,
    convolution,
    zoo,
    other_rules,
    particles,
    neighbour_search,
    ecosystem,
    speed,
    project,
    alive,
)
EXERCISES: Exercises = {
    name: task for lesson in _LESSONS for name, task in lesson.EXERCISES.items()
}
