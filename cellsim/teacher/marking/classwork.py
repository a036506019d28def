"""A class's returned work, lesson by lesson: who came how far, and who made which mistake."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from cellsim.language import LOCALES, N_, _, catalogue
from cellsim.teacher.marking.marks import Mark, Marked
from cellsim.teacher.stamps import ListedExercise

WORDS = {
    "right": N_("correct"),
    "wrong": N_("wrong"),
    "changed": N_("changed since it was checked"),
    "never run": N_("written, but never run"),
    "todo": N_("not started"),
    "missing": N_("cell deleted"),
}
MOODLE_FOLDER = re.compile(r"_\d+_assignsubmission_.*")
_A_SENTENCE = 40  # letters. Shorter answers are often the same by chance.
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Work:
    path: str
    marked: Marked

    @property
    def label(self) -> str:
        """The file, after the name that its pupil gave, unless it has that name in it."""
        pupil = self.marked.pupil
        return self.path if pupil in self.path else f"{pupil} ({self.path})"

    @property
    def who(self) -> str:
        return self.marked.pupil or MOODLE_FOLDER.sub("", self.path).removesuffix(".ipynb")

    @property
    def lesson(self) -> tuple[str, str]:
        """Its number and its title's words: two notebooks may share a number."""
        words = re.findall(r"\w+", str(self.marked.stamp["title"]).casefold())
        return str(self.marked.stamp["lesson"]), " ".join(words)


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
    def tasks(self) -> list[ListedExercise]:
        return list({n: t for work in self.works for n, t in work.marked.tasks.items()}.values())

    @property
    def questions(self) -> list[str]:
        return list(dict.fromkeys(each for work in self.works for each in work.marked.answers))

    def having(self, exercise: str, status: str) -> list[Work]:
        return [work for work in self.works if work.marked.statuses.get(exercise) == status]

    def mistakes(self, exercise: str) -> dict[str, list[Work]]:
        """Those who are wrong, by the checker's advice, which may be ""."""
        return grouped(self.having(exercise, "wrong"), lambda w: advice(w.marked.marks[exercise]))

    def finished(self) -> list[Work]:
        return [work for work in self.works if set(work.marked.core.values()) == {"right"}]

    def identical(self) -> list[list[Work]]:
        groups = grouped(self.works, lambda work: work.marked.work)
        return [works for same, works in groups.items() if same and len(works) > 1]

    def same_answer(self, question: str) -> list[list[Work]]:
        groups = grouped(self.works, lambda w: " ".join(w.marked.answers.get(question, "").split()))
        return [works for text, works in groups.items() if len(text) > _A_SENTENCE and works[1:]]


def by_lesson(works: Iterable[Work]) -> list[Lesson]:
    groups = sorted(grouped(works, lambda work: work.lesson).items())
    return [Lesson(str(each[0].marked.stamp["title"] or n), each) for (n, _title), each in groups]
