"""One written question, with a whole class's answers to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from cellsim.teacher.marking.classwork import Lesson
from cellsim.teacher.marking.pupils import Reading, Work


@dataclass(frozen=True)
class Answer:
    work: Work  # the copy that holds it
    text: str
    reading: Reading


@dataclass(frozen=True)
class Question:
    lesson: Lesson
    box: str
    counted: Mapping[Work, Work]  # for each copy, the one that counts

    @property
    def key(self) -> str:
        return f"{self.lesson.key}/{self.box}"

    @property
    def words(self) -> str:
        return self.lesson.questions[self.box]

    @cached_property
    def by_pupil(self) -> dict[Work, list[Answer]]:
        """For each copy that counts, its pupil's different answers, in whichever copy they are."""
        asked = (work for work in self.lesson.works if self.box in work.marked.answers)
        found = {work: list[Answer]() for work in asked}
        for work in self.lesson.works + self.lesson.others:
            text, theirs = work.marked.answers.get(self.box), found.get(self.counted[work])
            if text and theirs is not None and text not in (each.text for each in theirs):
                theirs.append(Answer(work, text, work.readings.get(self.box, Reading())))
        return found

    @cached_property
    def answers(self) -> list[Answer]:
        return [answer for theirs in self.by_pupil.values() for answer in theirs]

    @cached_property
    def blanks(self) -> list[Answer]:
        silent = (work for work, theirs in self.by_pupil.items() if not theirs)
        return [Answer(work, "", work.readings.get(self.box, Reading())) for work in silent]

    @cached_property
    def unread(self) -> int:
        return sum(answer.reading.points is None for answer in self.answers)

    @property
    def is_begun(self) -> bool:
        """Until then, a blank is not held against a pupil, since no answer earns anything yet."""
        return self.unread < len(self.answers)
