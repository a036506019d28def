"""Whose a notebook is, and which of a pupil's copies of a lesson counts."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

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


@dataclass(frozen=True, eq=False)
class Work:
    path: str
    marked: Marked

    @cached_property
    def pupil(self) -> str:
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
        groups.setdefault((work.pupil.casefold() or work, work.lesson), []).append(work)
    best = {}
    for group in groups.values():
        are_namesakes = len({work.submission for work in group} - {""}) > 1
        for work in group:
            own = [each for each in group if each.submission == work.submission]
            best[work] = max(own if are_namesakes else group, key=merit)
    return best


def merit(work: Work) -> tuple[int, int, bool, list[int]]:
    """Most exercises right; then most work; then what was submitted, in its latest version."""
    marked = work.marked
    right = list(marked.statuses.values()).count("right")
    is_submitted = not re.search(_WORKING, work.path, re.IGNORECASE)
    versions = re.findall(r"(?:vers(?:ion|ão) |\()(\d{1,9})", work.path, re.IGNORECASE)
    return right, marked.tried + marked.answers_given, is_submitted, list(map(int, versions))
