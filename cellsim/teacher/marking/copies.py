"""Several copies of one lesson from one pupil, and which of them counts."""

import re
from collections.abc import Hashable, Iterable
from pathlib import PurePosixPath

from cellsim.language import LANGUAGES
from cellsim.teacher import lessons
from cellsim.teacher.marking.classwork import MOODLE_FOLDER, Work, grouped

_WORKING = "working files|fichiers de travail|arquivos de trabalho"
_SUBMITTED = "submitted files|fichiers (?:envoyés|soumis|remis)|arquivos enviados"
_TEAMS_FOLDER = re.compile(rf"({_WORKING}|{_SUBMITTED}|vers(?:ion|ão) \d+)(\.zip)?", re.IGNORECASE)
_NEWER = "|".join(language.new for language in LANGUAGES.values())
_COPY_SUFFIX = re.compile(rf"( ?\(\d+\)| ?- ?(copy|copie|cópia)\d*|\.({_NEWER})\d*)+$")


def counted(works: Iterable[Work]) -> dict[Work, Work]:
    """For each copy, the one that counts: most exercises right, then most work, then the latest."""
    groups = grouped(works, lambda work: (_pupil(work), work.lesson)).values()
    return {work: max(group, key=_merit) for group in groups for work in group}


def _pupil(work: Work) -> Hashable:
    """Their folder in Teams or Moodle. Elsewhere, the file's name without the " (1)" of a copy."""
    *folders, name = PurePosixPath(work.path).parts
    for depth, folder in enumerate(folders, 1):
        if MOODLE_FOLDER.search(folder):
            return tuple(folders[:depth])
    own = tuple(folder for folder in folders if not _TEAMS_FOLDER.fullmatch(folder))
    if own and len(own) < len(folders):
        return own
    stem = _COPY_SUFFIX.sub("", PurePosixPath(name).stem.casefold())
    # Thirty unsigned downloads of one lesson into one folder are also named (1), (2)...
    is_anonymous = not own and not work.marked.pupil and lessons.number_in(name)
    return work.path if is_anonymous else (own, work.marked.pupil.casefold(), stem)


def _merit(work: Work) -> tuple[int, int, bool, list[int]]:
    marked = work.marked
    right = list(marked.statuses.values()).count("right")
    is_submitted = not re.search(_WORKING, work.path, re.IGNORECASE)
    versions = re.findall(r"(?:vers(?:ion|ão) |\()(\d{1,9})", work.path, re.IGNORECASE)
    return right, marked.tried + marked.answers_given, is_submitted, list(map(int, versions))
