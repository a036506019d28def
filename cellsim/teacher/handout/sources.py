"""What is handed out: pupils' copies of the lessons asked for, and the files that they use."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from posixpath import normpath
from typing import Any
from urllib.parse import unquote

from cellsim.language import LANGUAGES, N_, _
from cellsim.teacher import folders, lessons
from cellsim.teacher.handout import editions, references
from cellsim.teacher.handout.inspection import reason_to_keep
from cellsim.teacher.handout.pupil_copies import is_a_teachers, pupil_copy
from cellsim.teacher.lessons import TEACHER_FOLDERS
from cellsim.teacher.stamps import stamped

GUIDE = "README.md"
MAX_BYTES = 500_000_000
_MOST_NAMED = 6  # of the files that stay for an everyday reason
_NEWER_VERSION = re.compile(rf"\.({'|'.join(each.new for each in LANGUAGES.values())})\d*$")
_NEVER_NAMED = re.compile(r"(untitled|sans.titre|sem.t[íi]tulo)\d*(-\w+)?$", re.IGNORECASE)
_LINK_TO_A_LESSON = re.compile(r"\[(?P<text>[^\]]*)\]\((?![a-z]+:)(?P<path>[^)#]+\.ipynb)[^)]*\)")
_PRIVATE_FOLDER = re.compile(r"(?<![^\W_])(priv(e|é|ad|at)|professeur|professor)")

# Why files are kept back, and how to send them.
_NOT_ASKED = N_("they were not asked for. To send a lesson, give its number to --lessons")
_NOT_GIVEN = N_("no lesson gives their path. To send one, link to it in a lesson")
_PRIVATE = N_("they are the teacher's. To send one, put it beside a lesson that links to it")
_DRAFT = N_("they are drafts. Rename them, to send them")
_WORKED_ON = N_(
    "they are pupils' copies that were changed. To send one, put it in the teacher's folder, and "
    "mark its solutions or tag a cell teacher"
)
_NO_LANGUAGE = N_("they are in no language's folder. Move them into one, to send them")
_EVERYDAY = (_NOT_ASKED, _NOT_GIVEN, _PRIVATE, _NO_LANGUAGE)
EDITED_COPY = N_("{path} was changed by hand. Pupils get only what is written in {source}.")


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
    warnings: list[str] = field(default_factory=list)
    is_the_teachers: bool = False  # The course's own files are no news to anyone.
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
        """All that goes out, then what stays, with what is unusual last."""
        if not self.is_the_teachers:
            return []
        notes = ["\n  ".join([_("These files go out:"), *sorted(self.files)])] * bool(self.files)
        for reason in sorted(self.kept_back, key=lambda reason: reason not in _EVERYDAY):
            names = self.kept_back[reason]
            if reason in _EVERYDAY and len(names := self._by_folder(names)) > _MOST_NAMED:
                names = [*names[:_MOST_NAMED], _("and {n} more", n=len(names) - _MOST_NAMED)]
            notes.append(f"{_('Kept back, since {why}.', why=_(reason))}\n  {', '.join(names)}")
        return notes + self.warnings

    def _by_folder(self, names: list[str]) -> list[str]:
        """The names, with a folder in the place of its files where none of those goes out."""
        in_use = {folder for name in self.files for folder in Path(name).parents}
        shown = []
        for path in map(Path, names):
            whole = (each for each in reversed(path.parents) if _place(each) not in in_use)
            shown.append(next((f"{each.as_posix()}/" for each in whole), path.as_posix()))
        return list(dict.fromkeys(shown)) if self.files else names


def gather(choice: Choice) -> Handout:
    handout = Handout(is_the_teachers=bool(choice.source))
    for language in choice.languages():
        _Language(choice, language, handout).gather()
    for path in sorted(choice.root.iterdir()):
        if path.name not in LANGUAGES and not folders.is_litter(path.name):
            handout.kept_back[_NO_LANGUAGE].append(path.name)
    return handout


def _place(path: Path) -> Path:
    """Where a pupil finds it: what is in the teacher's folder moves one folder up."""
    match path.parts:
        case (language, folder, *rest) if folder == TEACHER_FOLDERS.get(language):
            return Path(language, *rest)
    return path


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
        given = {
            (place, path)
            for place, copy in copies.items()
            for cell in copy.cells
            for path in references.in_cell(cell)
        }
        guide = Path(self.language, GUIDE)
        if self.choice.teacher and guide in paths:
            paths.remove(guide)
            words = _unlinked(self._read(guide).decode(), guide, copies)
            self.handout.add(guide, words.encode())
            given |= {(guide, path) for path in references.in_prose(words)}
        wanted = {_as_matched(place, path) for place, path in given}
        for path in paths:
            if path not in notebooks:
                self._add_file(path, wanted)

    def _keep_back(self, path: Path, reason: str) -> None:
        self.handout.kept_back[reason].append(path.as_posix())

    def _goes_out(self, path: Path) -> bool:
        """Whether a notebook is a lesson that was asked for."""
        whole, source = self.root / path, self.teachers / path.name
        is_beside_teachers = (self.root / self.teachers).is_dir() and path != source
        numbers = self.choice.numbers
        if _NEWER_VERSION.search(path.stem) or _NEVER_NAMED.match(path.stem):
            self._keep_back(path, _DRAFT)
        elif is_beside_teachers and (self.root / source).exists():
            if not ((copy := lessons.load_if_readable(whole)) and editions.is_unedited(copy)):
                names = {"path": path.as_posix(), "source": source.as_posix()}
                self.handout.warnings.append(_(EDITED_COPY, **names))
        elif numbers is not None and lessons.key(path.name) not in numbers:
            self._keep_back(path, _NOT_ASKED)
        elif self._is_private(path):
            self._keep_back(path, _PRIVATE)
        elif editions.edition(whole) and (is_beside_teachers or _is_worked_on(lessons.load(whole))):
            self._keep_back(path, _WORKED_ON)
        else:
            return True
        return False

    def _add_lessons(self, paths: Iterable[Path]) -> dict[Path, Any]:
        copies, with_solutions = {}, self.choice.teacher
        for path in paths:
            copies[_place(path)] = pupil_copy(self.root / path, self.language, with_solutions)
            if with_solutions and path.parent == self.teachers:
                copies[path] = lessons.load(self.root / path)
        for place, notebook in sorted(copies.items()):
            for cell in notebook.cells:
                if cell.cell_type == "markdown":
                    cell.source = _unlinked(cell.source, place, copies)
            self.handout.add(place, lessons.to_bytes(stamped(notebook, place.stem, self.language)))
        return copies

    def _is_private(self, path: Path) -> bool:
        """A symbolic link is also judged by where it leads."""
        real = (self.root / path).resolve()
        if not real.is_relative_to(self.root):
            return bool(self.choice.source)  # An installer may link the course's own files.
        both = (_place(each).parent.as_posix() for each in (path, real.relative_to(self.root)))
        return any(_PRIVATE_FOLDER.search(_folded(folder)) for folder in both)

    def _add_file(self, path: Path, wanted: set[str]) -> None:
        place = _place(path)
        folders_above = [f"{folder.as_posix()}/" for folder in place.parents[:-2]]
        private = self.teachers / LANGUAGES[self.language].private
        if self.choice.teacher and path.is_relative_to(private):
            self.handout.add(path, self._read(path))
        elif self._is_private(path) or path == Path(self.language, GUIDE):
            self._keep_back(path, _PRIVATE)
        elif not wanted & set(map(_folded, [place.as_posix(), *folders_above])):
            self._keep_back(path, _NOT_GIVEN)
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


def _as_matched(notebook: Path, given: str) -> str:
    """A path that a notebook gives, from the hand-out's root. A folder's ends in a slash."""
    place = _place(Path(normpath(f"{notebook.parent.as_posix()}/{given}")))
    return _folded(place.as_posix()) + "/" * given.endswith("/")


def _is_worked_on(notebook: Any) -> bool:
    """A pupil's copy that was filled in has no mark by which its solutions could be taken out."""
    return not is_a_teachers(notebook) and not editions.is_unedited(notebook)


def _unlinked(text: str, place: Path, notebooks: Collection[Path]) -> str:
    """The text, with plain words in place of links to lessons that are not handed out."""

    def mended(link: re.Match[str]) -> str:
        target = Path(normpath((place.parent / unquote(link["path"].strip("<"))).as_posix()))
        return link[0] if target in notebooks else link["text"]

    return _LINK_TO_A_LESSON.sub(mended, text)
