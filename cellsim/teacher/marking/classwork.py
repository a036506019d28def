"""A class's returned work, lesson by lesson: who came how far, and who made which mistake."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeVar

from cellsim.checker.scores import code_lines
from cellsim.language import LOCALES, N_, _, catalogue
from cellsim.teacher.marking.class_lists import plain_words
from cellsim.teacher.marking.marks import Mark
from cellsim.teacher.marking.pupils import Work
from cellsim.teacher.stamps import ListedExercise

WORDS = {
    "right": N_("correct"),
    "wrong": N_("wrong"),
    "changed": N_("changed since it was checked"),
    "never run": N_("written, but never run"),
    "todo": N_("not started"),
    "missing": N_("cell deleted"),
}
_A_SENTENCE = 40  # letters. Shorter answers are often the same by chance.
_A_PROGRAM = 10  # lines of the pupil's own. So is shorter code.
Key = TypeVar("Key", bound=Hashable)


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

    number: str
    title: str
    works: list[Work]  # those that count
    others: list[Work]  # those that do not, and hold some other work

    @property
    def key(self) -> str:
        return " ".join(self.works[0].lesson)

    @property
    def half_key(self) -> str:
        """That of its programming half."""
        return f"{self.key}/"

    @property
    def is_gradable(self) -> bool:
        return any(w.marked.core or w.marked.practice or w.marked.answers for w in self.works)

    @property
    def has_practice(self) -> bool:
        return any(work.marked.practice for work in self.works)

    def began_practice(self) -> int:
        return sum(bool({*w.marked.practice.values()} - {"todo", "missing"}) for w in self.works)

    def absent(self, names: Iterable[str]) -> list[str]:
        owners = {work.owner for work in self.works}
        return [name for name in names if name not in owners]

    @property
    def tasks(self) -> list[ListedExercise]:
        return list({n: t for work in self.works for n, t in work.marked.tasks.items()}.values())

    @cached_property
    def questions(self) -> dict[str, str]:
        """By the id of their box."""
        return {box: words for work in self.works for box, words in work.marked.questions.items()}

    def having(self, exercise: str, status: str) -> list[Work]:
        return [work for work in self.works if work.marked.statuses.get(exercise) == status]

    def mistakes(self, exercise: str) -> dict[str, list[Work]]:
        """Those who are wrong, by the checker's advice, which may be ""."""
        return grouped(self.having(exercise, "wrong"), lambda w: advice(w.marked.marks[exercise]))

    def finished(self) -> list[Work]:
        return [work for work in self.works if set(work.marked.core.values()) == {"right"}]

    def same_code(self) -> list[list[Work]]:
        def code(work: Work) -> tuple[str, ...]:
            return tuple(line for m in work.marked.marks.values() for line in code_lines(m.code))

        long = [work for work in self.works if work.marked.own_lines >= _A_PROGRAM]
        return [works for works in grouped(long, code).values() if len(works) > 1]

    def same_answer(self, question: str) -> list[list[Work]]:
        groups = grouped(self.works, lambda w: " ".join(w.marked.answers.get(question, "").split()))
        return [works for text, works in groups.items() if len(text) > _A_SENTENCE and works[1:]]


def by_lesson(counted: Mapping[Work, Work]) -> list[Lesson]:
    """`counted` gives, for each copy, the one that counts."""
    taught = []
    for (number, _words), group in sorted(grouped(counted, lambda work: work.lesson).items()):
        counting = (work for work in group if counted[work] is work)
        works = sorted(counting, key=lambda work: (plain_words(work.who), work.path))
        worked_on = (work for work in group if work.marked.tried or work.marked.answers_given)
        different = {(counted[work], work.marked.work): work for work in worked_on}
        others = [w for (best, text), w in different.items() if text != best.marked.work]
        taught.append(Lesson(number, works[0].marked.stamp["title"] or number, works, others))
    return taught
