"""What is handed out: the lessons asked for, as pupils' copies, and the files that they mention."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from os.path import normpath
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from cellsim.language import LANGUAGES, N_, _
from cellsim.teacher import folders, lessons
from cellsim.teacher.handout import editions
from cellsim.teacher.handout.inspection import reason_to_keep
from cellsim.teacher.handout.pupil_copies import pupil_copy
from cellsim.teacher.lessons import TEACHER_FOLDERS
from cellsim.teacher.stamps import stamped

GUIDE = "README.md"
MAX_BYTES = 500_000_000
_NEWER_VERSION = re.compile(rf"\.({'|'.join(each.new for each in LANGUAGES.values())})\d*$")
_NEVER_NAMED = re.compile(r"(untitled|sans.titre|sem.t[íi]tulo)\d*(-\w+)?$", re.IGNORECASE)
_LINK_TO_A_LESSON = re.compile(r"\[(?P<text>[^\]]*)\]\((?![a-z]+:)(?P<path>[^)#]+\.ipynb)[^)]*\)")
_PRIVATE_FOLDER = re.compile(r"(?<![^\W_])(priv(e|é|ad|at)|professeur|professor)")

# Why files are kept back, and how to send them.
_NOT_ASKED = N_("they were not asked for. To send a lesson, give its number to --lessons")
_NOT_MENTIONED = N_("no lesson mentions them. To send one, write its name in a lesson")
_PRIVATE = N_("they are the teacher's. To send one, put it beside a lesson that mentions it")
_DRAFT = N_("they are drafts. Rename them, to send them")
_PUPILS_COPY = N_(
    "they are pupils' copies. It is the notebook in the teacher's folder that is handed out"
)
_NO_LANGUAGE = N_("they are in no language's folder. Move them into one, to send them")


@dataclass(frozen=True)
class Choice:
    """What to hand out. By default, the whole course, in every language, without solutions."""

    language: str | None = None
    teacher: bool = False
    source: Path | None = None  # laid out as `copy --teacher` does
    numbers: Collection[str] | None = None  # of the lessons; None asks for them all

    @property
    def root(self) -> Path:
        """The source; but from a language's folder, or its teacher's, the one that holds those."""
        root = (self.source or lessons.NOTEBOOKS).resolve()
        if root.name in TEACHER_FOLDERS.values() and root.parent.name in LANGUAGES:
            root = root.parent
        return root.parent if root.name in LANGUAGES and not (root / root.name).exists() else root

    def languages(self) -> list[str]:
        wanted = [self.language] if self.language else list(LANGUAGES)
        if found := [each for each in wanted if any((self.root / each).rglob("*.ipynb"))]:
            return found
        place = self.root / wanted[0] / TEACHER_FOLDERS[wanted[0]]
        raise ValueError(_("There are no lessons in {path}.", path=place))

    def refuse_unknown_numbers(self) -> None:
        paths = (path for each in self.languages() for path in (self.root / each).rglob("*.ipynb"))
        known = {lessons.number_in(path.name) for path in paths} - {""}
        if unknown := set(self.numbers or ()) - known:
            words = _("There is no lesson {n}. There are: {all}.")
            raise ValueError(words.format(n=min(unknown), all=", ".join(sorted(known))))


@dataclass
class Handout:
    """The files that go out, by their path in the hand-out; and those kept back, by reason."""

    files: dict[str, bytes] = field(default_factory=dict)
    kept_back: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    weight: int = 0
    _by_folded_name: dict[str, str] = field(default_factory=dict)

    def add(self, place: Path, content: bytes) -> None:
        """Windows and macOS take two names that differ only in capitals for one."""
        name = place.as_posix()
        twin = self._by_folded_name.setdefault(_folded(name), name)
        self.weight += len(content)
        if twin != name or self.files.setdefault(name, content) != content:
            words = _("{path} and another file would both be handed out as {name}. Rename one.")
            raise ValueError(words.format(path=name, name=twin))

    def notes(self) -> list[str]:
        return [
            _("Kept back, since {why}.", why=_(reason)) + "".join(f"\n  {name}" for name in names)
            for reason, names in self.kept_back.items()
        ]


def gather(choice: Choice) -> Handout:
    handout = Handout()
    for language in choice.languages():
        _Language(choice, language, handout).gather()
    if not choice.source:  # The course's own are no news to anyone.
        handout.kept_back.pop(_PRIVATE, None)
        handout.kept_back.pop(_NOT_ASKED, None)
        return handout
    for path in sorted(choice.root.iterdir()):
        if path.name not in LANGUAGES and not folders.is_litter(path.name):
            handout.kept_back[_NO_LANGUAGE].append(path.name)
    return handout


class _Language:
    """One language's folder. Its files are named by their paths from the source's root."""

    def __init__(self, choice: Choice, language: str, handout: Handout) -> None:
        self.choice, self.language, self.handout = choice, language, handout
        self.root, self.teachers = choice.root, Path(language, TEACHER_FOLDERS[language])

    def gather(self) -> None:
        paths = [Path(self.language, name) for name in folders.names_in(self.root / self.language)]
        homes = (Path(self.language), self.teachers)
        notebooks = [path for path in paths if path.suffix == ".ipynb" and path.parent in homes]
        copies = self._add_lessons([path for path in notebooks if self._goes_out(path)])
        text = "\n".join(cell.source for copy in copies.values() for cell in copy.cells)
        guide = Path(self.language, GUIDE)
        if self.choice.teacher and guide in paths:
            paths.remove(guide)
            words = _unlinked(self._read(guide).decode(), guide, copies)
            self.handout.add(guide, words.encode())
            text += words
        text = _folded(f"{text}\n{unquote(text)}")  # A link spells a space as %20.
        for path in paths:
            if path not in notebooks:
                self._add_file(path, text)

    def _keep_back(self, path: Path, reason: str) -> None:
        self.handout.kept_back[reason].append(path.as_posix())

    def _place(self, path: Path) -> Path:
        """Where a pupil finds it: what is in the teacher's folder moves one folder up."""
        is_teachers = path.is_relative_to(self.teachers)
        return Path(self.language, path.relative_to(self.teachers)) if is_teachers else path

    def _goes_out(self, path: Path) -> bool:
        """Whether a notebook is a lesson that was asked for."""
        whole, teachers = self.root / path, self.root / self.teachers
        is_beside_teachers = teachers.is_dir() and whole.parent != teachers
        has_source = is_beside_teachers and (teachers / path.name).exists()
        numbers = self.choice.numbers
        if _NEWER_VERSION.search(path.stem) or _NEVER_NAMED.match(path.stem):
            self._keep_back(path, _DRAFT)
        elif has_source or (is_beside_teachers and editions.edition(whole)):
            if not (has_source and editions.is_unedited(whole)):
                self._keep_back(path, _PUPILS_COPY)
        elif numbers is not None and lessons.key(path.name) not in numbers:
            self._keep_back(path, _NOT_ASKED)
        else:
            return True
        return False

    def _add_lessons(self, paths: Iterable[Path]) -> dict[Path, Any]:
        copies, with_solutions = {}, self.choice.teacher
        for path in paths:
            copies[self._place(path)] = pupil_copy(self.root / path, self.language, with_solutions)
            if with_solutions and path.parent == self.teachers:
                copies[path] = lessons.load(self.root / path)
        for place, notebook in sorted(copies.items()):
            for cell in notebook.cells:
                if cell.cell_type == "markdown":
                    cell.source = _unlinked(cell.source, place, copies)
            self.handout.add(place, lessons.to_bytes(stamped(notebook, place.stem, self.language)))
        return copies

    def _add_file(self, path: Path, text: str) -> None:
        place = self._place(path)
        within = place.relative_to(self.language)
        is_teachers_own = within == Path(GUIDE) and path == place
        is_teachers_own |= path.is_relative_to(self.teachers / LANGUAGES[self.language].private)
        if is_teachers_own and self.choice.teacher:
            self.handout.add(path, self._read(path))
        elif is_teachers_own or _PRIVATE_FOLDER.search(_folded(within.parent.as_posix())):
            self._keep_back(path, _PRIVATE)
        elif not _is_mentioned(within, text):
            self._keep_back(path, _NOT_MENTIONED)
        elif reason := reason_to_keep(content := self._read(path)):
            self._keep_back(path, reason)
        else:
            self.handout.add(place, content)
            if self.choice.teacher:
                self.handout.add(path, content)

    def _read(self, path: Path) -> bytes:
        if self.handout.weight + (self.root / path).stat().st_size > MAX_BYTES:
            words = _("With {path}, the files weigh over {n} MB.", path=path, n=MAX_BYTES // 10**6)
            raise ValueError(words)
        return (self.root / path).read_bytes()


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def _is_mentioned(path: Path, text: str) -> bool:
    """Whether the text has its name or its folder's, as a whole word; or imports it."""
    names = [path.name, path.parent.name]
    if path.suffix == ".py":
        names += [f"import {path.stem}", f"from {path.stem} import"]
    words = "|".join(re.escape(_folded(name)) for name in names if name)
    return re.search(rf"(?<![\w-])({words})(?![\w-])", text) is not None


def _unlinked(text: str, place: Path, notebooks: Collection[Path]) -> str:
    """The text, with plain words in place of links to lessons that are not handed out."""

    def mended(link: re.Match[str]) -> str:
        target = Path(normpath(place.parent / unquote(link["path"].strip("<"))))
        return link[0] if target in notebooks else link["text"]

    return _LINK_TO_A_LESSON.sub(mended, text)
