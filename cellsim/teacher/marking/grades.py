"""One grade to a pupil. What is missing or unread is left out of it, and is said beside it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from cellsim.common.spreadsheets import as_csv
from cellsim.language import LANGUAGES, N_, _, current_language, number
from cellsim.teacher.marking import classwork, pupils
from cellsim.teacher.marking.class_lists import plain_words
from cellsim.teacher.marking.classwork import Lesson
from cellsim.teacher.marking.pupils import FULL_POINTS, Work
from cellsim.teacher.marking.questions import Question
from cellsim.teacher.marking.school_class import SchoolClass

PARTS = {
    "core": N_("Core exercises"),
    "practice": N_("Programming exercises"),
    "written": N_("Written answers"),
}
_COLUMNS = {
    "core": (N_("core exercises right"), N_("core exercises in all")),
    "practice": (N_("programming exercises right"), N_("programming exercises in all")),
    "written": (N_("points for written answers"), N_("points for written answers in all")),
}


def top_grade() -> int:
    language = LANGUAGES.get(current_language())
    return language.top_grade if language else 100


@dataclass
class Row:
    pupil: str
    handed_in: list[Lesson] = field(default_factory=list)
    missing: list[Lesson] = field(default_factory=list)
    earned: Counter[str] = field(default_factory=Counter)  # by part
    possible: Counter[str] = field(default_factory=Counter)
    unread: int = 0  # written answers
    blank: int = 0  # answers, to questions that are not yet marked
    has_copies: bool = False
    unchecked: int = 0  # exercises whose code has no verdict
    grade: float | None = None

    def add(self, part: str, earned: int, possible: int) -> None:
        self.earned[part] += earned
        self.possible[part] += possible

    def add_exercises(self, part: str, statuses: dict[str, str]) -> None:
        tally = Counter(statuses.values())
        self.add(part, tally["right"], len(statuses))
        self.unchecked += tally["never run"] + tally["changed"]

    @property
    def no_grade(self) -> str:
        """What stands in the place of a grade."""
        if not self.handed_in:
            return _("not handed in") if self.missing else ""
        return _("not yet read") if self.unread else ""


class Gradebook:
    def __init__(self, school_class: SchoolClass) -> None:
        self.school_class = school_class
        counted = pupils.counted(school_class.attributed())
        self.lessons = classwork.by_lesson(counted)
        self.questions = [Question(e, box, counted) for e in self.lessons for box in e.questions]
        self._rivalled = {counted[work] for each in self.lessons for work in each.others}
        with_strays = (each for each in self.lessons if not all(w.owner for w in each.works))
        self._unclaimed = {each.key for each in with_strays if school_class.pupils}
        self.counting = [each for each in self.lessons if self.counts(each)]
        self._halves = {each.key for each in self.counting if self.half_counts(each)}
        self.rows = [self._row(name, works) for name, works in self._by_pupil().items()]

    def counts(self, what: Lesson | Question) -> bool:
        if isinstance(what, Question):
            return self.school_class.counts.get(what.key, True)
        return what.is_gradable and self.school_class.counts.get(what.key, True)

    def half_counts(self, lesson: Lesson) -> bool:
        """Unless the teacher says, the programming half counts where most pupils have begun it."""
        by_default = 2 * lesson.began_practice() > len(lesson.works)
        return self.school_class.counts.get(lesson.half_key, by_default)

    def _by_pupil(self) -> dict[str, dict[str, Work]]:
        """Each pupil's work, by lesson. With no list, the pupils are those who have handed in."""
        listed = self.school_class.pupils
        works = [(lesson.key, work) for lesson in self.lessons for work in lesson.works]
        if listed:
            named = [(work.owner, key, work) for key, work in works if work.owner]
        else:
            names = _own_names([work for _key, work in works])
            named = [(names[work], key, work) for key, work in works]
            listed = sorted(set(names.values()), key=plain_words)
        found: dict[str, dict[str, Work]] = {name: {} for name in listed}
        for name, key, work in named:
            found[name][key] = work
        return found

    def _row(self, name: str, works: dict[str, Work]) -> Row:
        row = Row(name)
        for lesson in self.counting:
            asked = [q for q in self.questions if q.lesson is lesson and self.counts(q)]
            if lesson.key in works:
                self._add_work(row, lesson, works[lesson.key], asked)
            else:
                self._add_missing(row, lesson, asked)
        row.grade = self._grade(row)
        return row

    def _add_work(self, row: Row, lesson: Lesson, work: Work, asked: list[Question]) -> None:
        row.handed_in.append(lesson)
        row.add_exercises("core", work.marked.core)
        if lesson.key in self._halves:
            row.add_exercises("practice", work.marked.practice)
        row.has_copies |= work in self._rivalled
        for question in (each for each in asked if work in each.by_pupil):
            points = [answer.reading.points for answer in question.by_pupil[work]]
            given = [each for each in points if each is not None]
            row.unread += len(points) - len(given)
            if given or (not points and question.is_begun):
                row.add("written", max(given, default=0), FULL_POINTS)
            elif not points and question.unread:
                row.blank += 1

    def _add_missing(self, row: Row, lesson: Lesson, asked: list[Question]) -> None:
        row.missing.append(lesson)
        if self.school_class.missing_is_zero:
            anyones = lesson.works[0].marked
            row.add("core", 0, len(anyones.core))
            row.add("practice", 0, len(anyones.practice) if lesson.key in self._halves else 0)
            row.add("written", 0, FULL_POINTS * sum(question.is_begun for question in asked))

    def _grade(self, row: Row) -> float | None:
        """To a tenth, with a half rounded up. A part with nothing to count loses its weight."""
        weights = {part: Fraction(str(self.school_class.weights[part])) for part in +row.possible}
        if not any(weights.values()):
            return None
        shares = (weights[p] * Fraction(row.earned[p], row.possible[p]) for p in weights)
        exact = top_grade() * sum(shares) / sum(weights.values())
        return floor(10 * exact + Fraction(1, 2)) / 10

    def formula(self) -> str:
        weights = {part: number(self.school_class.weights[part]) for part in PARTS}
        words = _(
            "grade = {top} × ({core} × core + {practice} × programming half + {written} × "
            "writing) ÷ ({core} + {practice} + {written})"
        )
        return words.format(top=top_grade(), **weights)

    def absent(self) -> list[str]:
        """Those on the list of whom there is no work at all."""
        owners = {work.owner for lesson in self.lessons for work in lesson.works}
        return [name for name in self.school_class.pupils if name not in owners]

    def lacking(self, work: Work) -> list[str]:
        """Those on the list who have not handed in the lesson of this work."""
        lesson = next(each for each in self.lessons if each.works[0].lesson == work.lesson)
        return lesson.absent(self.school_class.pupils)

    def is_incomplete(self, row: Row) -> bool:
        is_left_out = row.missing and not self.school_class.missing_is_zero
        return bool(row.unread or row.blank or is_left_out or self._may_be_unclaimed(row))

    def _may_be_unclaimed(self, row: Row) -> bool:
        return any(lesson.key in self._unclaimed for lesson in row.missing)

    def remarks(self, row: Row) -> Iterator[str]:
        if row.missing:
            names = ", ".join(self.short_name(lesson) for lesson in row.missing)
            if self.school_class.missing_is_zero:
                yield _("Not handed in, and counted as zero: {lessons}.", lessons=names)
            else:
                yield _("Not handed in, and left out of the grade: {lessons}.", lessons=names)
        if self._may_be_unclaimed(row):
            yield _("It may be among the notebooks whose pupil is not yet known.")
        if row.unread:
            yield _("Answers not yet read: {n}.", n=row.unread)
        if row.blank:
            words = _("Blank answers, which will count as 0 once their question is marked: {n}.")
            yield words.format(n=row.blank)
        if row.unchecked:
            yield _("Exercises written but not checked, which earn nothing: {n}.", n=row.unchecked)
        if row.has_copies:
            yield _("Has different copies of one lesson: the best counts.")

    def short_name(self, lesson: Lesson) -> str:
        is_shared = sum(each.number == lesson.number for each in self.lessons) > 1
        return lesson.title if is_shared or not lesson.number else lesson.number

    def spreadsheet(self) -> bytes:
        tallies = [_(heading) for pair in _COLUMNS.values() for heading in pair]
        last = _("remarks"), _("grade out of {top}", top=top_grade())
        lines: list[list[object]] = [[_("pupil"), _("lessons handed in"), *tallies, *last]]
        for row in self.rows:
            pairs = [
                (row.earned[p], row.possible[p]) if row.possible[p] else ("", "") for p in PARTS
            ]
            figures = [each for pair in pairs for each in pair]
            grade = row.no_grade if row.grade is None else row.grade
            remarks = " ".join(self.remarks(row))
            lines.append([row.pupil, len(row.handed_in), *figures, remarks, grade])
        return as_csv(lines)

    def lines(self) -> Iterator[str]:
        """What the command says of the grades."""
        yield self.formula()
        names = ", ".join(map(self.short_name, self.counting)) or "—"
        halves = ", ".join(self.short_name(e) for e in self.counting if e.key in self._halves)
        words = _("Lessons that count: {lessons}. With their programming half: {halves}.")
        yield words.format(lessons=names, halves=halves or "—")
        if unread := sum(row.unread for row in self.rows):
            words = _("Written answers not yet read: {n}. They are marked on the teacher's page.")
            yield words.format(n=unread)


def _own_names(works: list[Work]) -> dict[Work, str]:
    """One spelling to a pupil. Moodle's namesakes get their number, and a lone file its path."""
    spelling = {work.pupil.casefold(): work.pupil for work in reversed(works)}
    copies = Counter((work.who.casefold(), work.lesson) for work in works)
    namesakes = {name for (name, _lesson), count in copies.items() if count > 1}
    names = {}
    for work in works:
        name = spelling[work.pupil.casefold()] or work.who
        is_shared = name.casefold() in namesakes
        names[work] = f"{name} ({work.submission or work.delivery})" if is_shared else name
    return names
