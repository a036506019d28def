"""A class: the work that has come back, and what only its teacher knows of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from cellsim.teacher.marking import class_lists, pupils
from cellsim.teacher.marking.class_lists import words_of
from cellsim.teacher.marking.pupils import Reading, Work
from cellsim.teacher.marking.returns import Returned

NOBODY = ""  # the owner of work that the teacher has set aside
WEIGHTS = {"core": 2.0, "practice": 1.0, "written": 2.0}


@dataclass
class SchoolClass:
    name: str = ""
    shared: list[str] = field(default_factory=list)  # the lessons of its link
    pupils: list[str] = field(default_factory=list)
    works: list[Work] = field(default_factory=list)
    deliveries: dict[str, str] = field(default_factory=dict)  # by number: what each is called
    refused: dict[str, str] = field(default_factory=dict)  # by path: why it could not be marked
    owners: dict[str, str | None] = field(default_factory=dict)  # by work; None: "ask me again"
    signers: dict[str, str] = field(default_factory=dict)  # by the words of a signature
    readings: dict[str, dict[str, Reading]] = field(default_factory=dict)  # by work, then by box
    counts: dict[str, bool] = field(default_factory=dict)  # lessons, halves and questions
    weights: dict[str, float] = field(default_factory=WEIGHTS.copy)
    missing_is_zero: bool = False

    def add(self, rows: Iterable[Work | Returned], name: str = "", is_afresh: bool = False) -> int:
        """Take in one delivery of files, and return how many notebooks are new.

        A file that is here already keeps the better of its two markings, unless `is_afresh`.
        """
        delivery = 1 + max((work.delivery for work in self.works), default=0)
        before, places = len(self.works), dict[str, list[int]]()
        for place, work in enumerate(self.works):
            places.setdefault(work.marked.work, []).append(place)
        for row in rows:
            if isinstance(row, Returned):
                self.refused[row.name] = row.trouble() if row.trouble else ""
                continue
            self.refused.pop(row.path, None)
            alike = places.get(row.marked.work, [])
            same = [place for place in alike if _is_the_same_file(self.works[place], row)]
            if not same:
                self.works.append(replace(row, delivery=delivery))
                continue
            alike.remove(same[0])
            known = self.works[same[0]]
            if is_afresh or pupils.merit(row)[:2] > pupils.merit(known)[:2]:
                self.works[same[0]] = replace(known, marked=row.marked)
        if len(self.works) > before:
            self.deliveries[str(delivery)] = name
        return len(self.works) - before

    def attributed(self) -> list[Work]:
        """All the work that is not set aside, with its owner if that is known, and its readings."""
        owners = self.whose()
        works = [replace(w, owner=owners[w] or "") for w in self.works if owners[w] != NOBODY]
        # What was said of an answer holds for the same words in the same pupil's other copies.
        said = {}
        for work in works:
            for box, reading in self.readings.get(work.key, {}).items():
                said[_answer(work, box)] = reading
        for place, work in enumerate(works):
            answers = {box: _answer(work, box) for box in work.marked.answers}
            readings = {box: said[each] for box, each in answers.items() if each in said}
            works[place] = replace(work, readings=readings | self.readings.get(work.key, {}))
        return works

    def rows(self) -> list[Work | Returned]:
        """What a report is made from."""
        unread = (Returned.refused_for(path, cause) for path, cause in self.refused.items())
        return [*self.attributed(), *unread]

    def whose(self) -> dict[Work, str | None]:
        """Each work's pupil on the list; or NOBODY; or None, until the teacher says."""
        listed: dict[tuple[str, ...], list[str]] = {}
        for name in self.pupils:
            listed.setdefault(words_of(name), []).append(name)
        valid = {*self.pupils, NOBODY}

        def owner(work: Work) -> str | None:
            if work.key in self.owners and self.owners[work.key] in (None, *valid):
                return self.owners[work.key]
            if len(alike := listed.get(words_of(work.signature), [])) == 1:
                return alike[0]
            said = self.signers.get(_spelling(work))
            return said if said in valid and self.is_one_pupils(work.signature) else None

        return {work: owner(work) for work in self.works}

    def is_one_pupils(self, signature: str) -> bool:
        """Not so of "Lucas", in a class that has two, nor of no signature at all."""
        possible = sum(class_lists.could_be(signature, name) for name in self.pupils)
        return bool(words_of(signature)) and possible < 2

    def undecided(self) -> list[list[Work]]:
        """The work that awaits a word from the teacher, in the groups that one word settles."""
        groups: dict[str, list[Work]] = {}
        for work, owner in self.whose().items() if self.pupils else ():
            if owner is None:
                key = _spelling(work) if self._goes_by_signature(work) else f"#{work.key}"
                groups.setdefault(key, []).append(work)
        return list(groups.values())

    def give(self, work: Work, pupil: str) -> None:
        if self._goes_by_signature(work):
            self.signers[_spelling(work)] = pupil
        else:
            self.owners[work.key] = pupil

    def ask_again(self, work: Work) -> None:
        self.owners[work.key] = None
        self.signers.pop(_spelling(work), None)

    def _goes_by_signature(self, work: Work) -> bool:
        return work.key not in self.owners and self.is_one_pupils(work.signature)


def _spelling(work: Work) -> str:
    return " ".join(words_of(work.signature))


def _answer(work: Work, box: str) -> tuple[object, ...]:
    return work.author, work.lesson, box, work.marked.answers.get(box)


def _is_the_same_file(one: Work, other: Work) -> bool:
    """Of two that read the same. A path starts higher or lower, by which folder was given."""
    paths = (reversed(PurePosixPath(work.path).parts) for work in (one, other))
    return one.signature == other.signature and all(a == b for a, b in zip(*paths))
