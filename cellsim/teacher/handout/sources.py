"""What is handed out: all that stands in a language's folder, except what is the teacher's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os.path import normpath
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from cellsim.language import LANGUAGES, _
from cellsim.teacher import folders, lessons
from cellsim.teacher.handout import editions
from cellsim.teacher.handout.pupil_copies import LOOKS_LIKE_A_MARK, pupil_copy
from cellsim.teacher.lessons import TEACHER_FOLDERS
from cellsim.teacher.stamps import stamped

GUIDE = "README.md"
MAX_BYTES = 500_000_000
_NEWER_VERSION = re.compile(rf"\.({'|'.join(each.new for each in LANGUAGES.values())})\d*$")
_NEVER_NAMED = re.compile(r"(untitled|sans.titre|sem.t[íi]tulo)\d*(-\w+)?$", re.IGNORECASE)
_LINK_TO_A_LESSON = re.compile(r"\[(?P<text>[^\]]*)\]\((?![a-z]+:)(?P<path>[^)#]+\.ipynb)[^)]*\)")


@dataclass(frozen=True)
class Choice:
    """What to hand out. By default, the whole course, in every language, without solutions."""

    language: str | None = None
    teacher: bool = False
    source: Path | None = None  # laid out as `copy --teacher` does
    numbers: Sequence[str] = ()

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


@dataclass
class Parcel:
    """The files to hand out, by their path in the hand-out, and what to tell the teacher."""

    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def add(self, place: Path, content: bytes, source: Path) -> None:
        if self.files.setdefault(place.as_posix(), content) != content:
            words = _("{path} and another file would both be handed out as {name}. Rename one.")
            raise ValueError(words.format(path=source, name=place))


def gather(choice: Choice) -> Parcel:
    parcel = Parcel()
    for language in choice.languages():
        _gather_language(choice, language, parcel)
    if choice.source:
        for path in sorted(choice.root.iterdir()):
            if path.name not in LANGUAGES and not folders.is_litter(path.name):
                words = _("{path} is left out: it is in no language's folder.", path=path)
                parcel.notes.append(words)
    return parcel


def _gather_language(choice: Choice, language: str, parcel: Parcel) -> None:
    teachers = choice.root / language / TEACHER_FOLDERS[language]
    notebooks: dict[Path, Any] = {}
    for source in _chosen(list(_sources(teachers, parcel.notes)), choice.numbers, parcel.notes):
        as_it_lies = source.relative_to(choice.root)
        is_teachers = source.is_relative_to(teachers)
        place = Path(language, source.relative_to(teachers)) if is_teachers else as_it_lies
        is_private = source.is_relative_to(teachers / LANGUAGES[language].private)
        is_private |= as_it_lies == Path(language, GUIDE)
        if source.suffix != ".ipynb" or is_private:
            if choice.teacher:
                parcel.add(as_it_lies, source.read_bytes(), source)
            if not is_private:
                parcel.add(place, _without_marks(source), source)
            continue
        notebooks[place] = pupil_copy(source, language, link_to_solutions=choice.teacher)
        if choice.teacher and is_teachers:
            notebooks[as_it_lies] = lessons.load(source)
    for place, notebook in sorted(notebooks.items()):
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = _unlinked(cell.source, place, notebooks)
        parcel.add(place, lessons.to_bytes(stamped(notebook, place.stem, language)), place)
    if guide := parcel.files.get(name := f"{language}/{GUIDE}"):
        parcel.files[name] = _unlinked(guide.decode(), Path(name), notebooks).encode()


def _sources(teachers: Path, notes: list[str]) -> Iterator[Path]:
    """A language's files, but for drafts and for the pupils' copies that were derived there."""
    weight = 0
    for name in folders.names_in(teachers.parent):
        path = teachers.parent / name
        is_derived = path.suffix == ".ipynb" and teachers.is_dir()
        is_derived &= not path.is_relative_to(teachers)
        if _NEWER_VERSION.search(path.stem) or _NEVER_NAMED.match(path.stem):
            notes.append(_("{path} is left out, as a draft. Rename it to hand it out.", path=path))
        elif is_derived and (teachers / name).exists():
            if not editions.is_unedited(path):
                words = _("{path} was edited, but it is the teacher's copy that is handed out.")
                notes.append(words.format(path=path))
        elif is_derived and editions.is_unedited(path):
            notes.append(_("{path} is left out, since its teacher's copy is gone.", path=path))
        elif (weight := weight + path.stat().st_size) > MAX_BYTES:
            words = _("With {path}, the files weigh over {n} MB.", path=path, n=MAX_BYTES // 10**6)
            raise ValueError(words)
        else:
            yield path


def _chosen(paths: list[Path], numbers: Sequence[str], notes: list[str]) -> list[Path]:
    known = {path: lessons.number_in(path.name) for path in paths if path.suffix == ".ipynb"}
    for number in sorted(set(numbers) - set(known.values())):
        there = ", ".join(sorted(set(filter(None, known.values()))))
        raise ValueError(_("There is no lesson {n}. There are: {all}.", n=number, all=there))
    held_back = [path for path in known if numbers and known[path] not in numbers]
    for path in held_back:
        if not known[path]:
            notes.append(_("{path} is left out: it has no number for --lessons.", path=path))
    return [path for path in paths if path not in held_back]


def _without_marks(path: Path) -> bytes:
    content = path.read_bytes()
    is_text = path.suffix in (".py", ".md", ".txt")
    if is_text and LOOKS_LIKE_A_MARK.search(content.decode(errors="replace")):
        raise ValueError(_("{path} holds a solution, which only a notebook can hide.", path=path))
    return content


def _unlinked(text: str, place: Path, notebooks: dict[Path, Any]) -> str:
    """The text, with plain words in place of links to lessons that are not handed out."""

    def mended(link: re.Match[str]) -> str:
        target = Path(normpath(place.parent / unquote(link["path"].strip("<"))))
        return link[0] if target in notebooks else link["text"]

    return _LINK_TO_A_LESSON.sub(mended, text)
