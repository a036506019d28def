"""A class's returned work, lesson by lesson: who came how far, and who made which mistake."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from cellsim.language import LOCALES, N_, _, catalogue
from cellsim.teacher.marking.marks import Mark, Sheet
from cellsim.teacher.stamps import Task

WORDS = {
    "right": N_("correct"),
    "wrong": N_("wrong"),
    "never run": N_("written, but never run"),
    "todo": N_("not started"),
    "missing": N_("cell deleted"),
}
_TEAMS_VERSION = re.compile(r"(?P<pupil>.*)/Vers(?:ion|ão) (?P<number>\d+)/", re.IGNORECASE)
_MOODLE_FOLDER = re.compile(r"_\d+_assignsubmission_.*")
_A_SENTENCE = 40  # letters. Shorter answers are often the same by chance.
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Work:
    path: str
    sheet: Sheet

    @property
    def label(self) -> str:
        """The file, after the name that its pupil gave, unless it has that name in it."""
        pupil = self.sheet.pupil
        return self.path if pupil in self.path else f"{pupil} ({self.path})"

    @property
    def who(self) -> str:
        return self.sheet.pupil or _MOODLE_FOLDER.sub("", self.path).removesuffix(".ipynb")


def latest(works: Iterable[Work]) -> list[Work]:
    """Of the versions that Teams keeps of a pupil's lesson, only the last."""
    kept = {}
    for work in sorted(works, key=lambda work: _version(work)[1]):
        kept[_version(work)[0], work.sheet.stamp["lesson"], work.sheet.stamp["title"]] = work
    return sorted(kept.values(), key=lambda work: work.path)


def _version(work: Work) -> tuple[str, int]:
    found = _TEAMS_VERSION.match(work.path)
    return (found["pupil"], int(found["number"])) if found else (work.path, 0)


def advice(mark: Mark) -> str:
    """In the current language if it is the course's, and else as it was saved."""
    if mark.error:
        return _("The cell stopped on an error ({error}).", error=mark.error)
    return _(_in_english().get(mark.words, mark.words[:300]))


@cache
def _in_english() -> dict[str, str]:
    return {said: english for each in LOCALES for english, said in catalogue(each).items()}


def grouped(works: Iterable[Work], key: Callable[[Work], Key]) -> dict[Key, list[Work]]:
    """The largest group first."""
    groups = defaultdict(list)
    for work in works:
        groups[key(work)].append(work)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


@dataclass(frozen=True)
class Lesson:
    """All the work on one lesson."""

    title: str
    works: list[Work]

    @property
    def tasks(self) -> list[Task]:
        return list({n: t for work in self.works for n, t in work.sheet.tasks.items()}.values())

    @property
    def questions(self) -> list[str]:
        return list(dict.fromkeys(each for work in self.works for each in work.sheet.answers))

    def having(self, exercise: str, status: str) -> list[Work]:
        return [work for work in self.works if work.sheet.statuses.get(exercise) == status]

    def mistakes(self, exercise: str) -> dict[str, list[Work]]:
        """Those who are wrong, by the checker's advice, which may be ""."""
        return grouped(self.having(exercise, "wrong"), lambda w: advice(w.sheet.marks[exercise]))

    def finished(self) -> list[Work]:
        return [work for work in self.works if set(work.sheet.core.values()) == {"right"}]

    def identical(self) -> list[list[Work]]:
        groups = grouped(self.works, lambda work: work.sheet.work)
        return [works for same, works in groups.items() if same and len(works) > 1]

    def same_answer(self, question: str) -> list[list[Work]]:
        groups = grouped(self.works, lambda w: " ".join(w.sheet.answers.get(question, "").split()))
        return [works for text, works in groups.items() if len(text) > _A_SENTENCE and works[1:]]


def by_lesson(works: Iterable[Work]) -> list[Lesson]:
    groups = grouped(works, lambda w: (w.sheet.stamp["lesson"], w.sheet.stamp["title"]))
    return [Lesson(str(title or n), group) for (n, title), group in sorted(groups.items(), key=str)]
