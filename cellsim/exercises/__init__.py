"""The course's exercises, one file to a lesson. `answers` checks a pupil's answer to one."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from cellsim.checker.tasks import Exercises, Judge

_LESSONS = (
    "start",
    "history",
    "counters",
    "loops",
    "convolution",
    "zoo",
    "other_rules",
    "particles",
    "neighbour_search",
    "ecosystem",
    "speed",
    "project",
    "alive",
    "lenia",
)


def _by_lesson() -> Iterator[Exercises]:
    return (import_module(f"{__name__}.{lesson}").EXERCISES for lesson in _LESSONS)


class _All(Mapping[str, Judge]):
    """Every exercise, by name. Looking one up loads no later lesson's."""

    def __getitem__(self, name: str) -> Judge:
        for exercises in _by_lesson():
            if name in exercises:
                return exercises[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for exercises in _by_lesson() for name in exercises)

    def __len__(self) -> int:
        return sum(map(len, _by_lesson()))


EXERCISES = _All()
