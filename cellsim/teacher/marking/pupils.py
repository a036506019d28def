"""Whose a notebook is, and which of a pupil's copies of a lesson counts."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

from cellsim.language import N_
from cellsim.teacher import lessons
from cellsim.teacher.marking.marks import Marked

_WORKING = "working files|fichiers de travail|arquivos de trabalho"
_TEAMS = rf"(?:{_WORKING}|submitted files|fichiers (?:envoyés|soumis|remis)|arquivos enviados)"
_VERSION = r"vers(?:ion|ão) \d+"
# The paths in which Moodle and Teams name the pupil.
_MOODLE = re.compile(r"(?P<name>[^/]+)_(?P<number>\d+)_assignsubmission_")
_NAMED_BY = (
    _MOODLE,
    re.compile(rf"(?:^|/){_TEAMS}(?:\.zip)?/(?P<name>[^/]+)/[^/]+/", re.IGNORECASE),
    re.compile(rf"(?P<name>[^/]+)/(?!{_TEAMS}/)[^/]+/{_VERSION}/[^/]+$", re.IGNORECASE),
)


READINGS = {0: N_("not yet there"), 1: N_("partly right"), 2: N_("well explained")}  # by points
FULL_POINTS = max(READINGS)


@dataclass(frozen=True)
class Reading:
    """What the teacher has made of a written answer."""

    points: int | None = None
    comment: str = ""


@dataclass(frozen=True, eq=False)
class Work:
    path: str
    marked: Marked
    delivery: int = 0  # which of a class's batches of files brought it
    owner: str = ""  # the pupil on the class list, if that is known
    readings: dict[str, Reading] = field(default_factory=dict)  # by the id of their box

    @cached_property
    def key(self) -> str:
        return lessons.digest([self.path, self.signature, self.marked.work])

    @property
    def pupil(self) -> str:
        return self.owner or self.signature

    @property
    def author(self) -> object:
        """The same for two copies that are known to be one pupil's."""
        return (self.owner,) if self.owner else self.signature.casefold() or self

    @cached_property
    def signature(self) -> str:
        """Whoever signed it; or else the pupil that Moodle or Teams names; or else ""."""
        named = (found["name"] for each in _NAMED_BY if (found := each.search(self.path)))
        name = self.marked.pupil.strip() or next(named, "")
        return " ".join(unicodedata.normalize("NFC", name).split())

    @property
    def submission(self) -> str:
        """Moodle's number for it, which is not the same for two pupils of one name."""
        return found["number"] if (found := _MOODLE.search(self.path)) else ""

    @property
    def label(self) -> str:
        """The file, after its pupil's name, unless it has that name in it."""
        return self.path if self.pupil in self.path else f"{self.pupil} ({self.path})"

    @property
    def who(self) -> str:
        return self.pupil or self.path.removesuffix(".ipynb")

    @cached_property
    def lesson(self) -> tuple[str, str]:
        """Its number and its title's words: two notebooks may share a number."""
        words = re.findall(r"\w+", self.marked.stamp["title"].casefold())
        return self.marked.stamp["lesson"], " ".join(words)


def counted(works: list[Work]) -> dict[Work, Work]:
    """For each copy, the one that counts. A copy with no name stands alone."""
    groups: dict[object, list[Work]] = {}
    for work in works:
        groups.setdefault((work.author, work.lesson), []).append(work)
    best = {}
    for group in groups.values():
        are_namesakes = not group[0].owner and len({each.submission for each in group} - {""}) > 1
        for work in group:
            own = [each for each in group if each.submission == work.submission]
            best[work] = max(reversed(own if are_namesakes else group), key=merit)
    return best


def merit(work: Work) -> tuple[int, int, bool, int, list[int]]:
    """Most exercises right; then most work; then what was submitted; then the latest."""
    marked = work.marked
    right = list(marked.statuses.values()).count("right")
    is_submitted = not re.search(_WORKING, work.path, re.IGNORECASE)
    versions = re.findall(r"(?:vers(?:ion|ão) |\()(\d{1,9})", work.path, re.IGNORECASE)
    done = marked.tried + marked.answers_given
    return right, done, is_submitted, work.delivery, list(map(int, versions))
