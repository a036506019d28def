"""Handing lessons out. A notebook that has been edited is never written over."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from os.path import normpath
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from cellsim import files
from cellsim.course import lessons
from cellsim.course.lessons import LINK, TEACHER_FOLDERS, load, stamped, to_bytes, without
from cellsim.course.pupil_copies import pupil_copy
from cellsim.language import _

_NEW = {"pt": "nova", "fr": "nouvelle"}  # as in 03_lacos.nova.ipynb
_IS_NEW = re.compile(rf"\.({'|'.join(_NEW.values())})\d*$")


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
        if root.name in TEACHER_FOLDERS.values() and root.parent.name in TEACHER_FOLDERS:
            root = root.parent
        return root.parent if root.name in TEACHER_FOLDERS and lessons.lessons(root) else root

    def sources(self) -> dict[str, list[Path]]:
        """The teacher's copies in each language, or the pupils' where there are no others."""
        found = {}
        for language in [self.language] if self.language else TEACHER_FOLDERS:
            folder = self.root / language
            paths = lessons.lessons(folder / TEACHER_FOLDERS[language]) or lessons.lessons(folder)
            if paths := [path for path in paths if not _IS_NEW.search(path.stem)]:
                found[language] = self._chosen(paths)
        if not found:
            language = self.language or "pt"
            place = self.root / language / TEACHER_FOLDERS[language]
            raise ValueError(_("There are no lessons in {path}.", path=place))
        return found

    def _chosen(self, paths: list[Path]) -> list[Path]:
        known = [lessons.number_in(path.name) for path in paths]
        for number in set(self.numbers) - set(known):
            there = ", ".join(filter(None, known))
            raise ValueError(_("There is no lesson {n}. There are: {all}.", n=number, all=there))
        return [path for path, number in zip(paths, known) if number in (self.numbers or known)]


# What became of a file: "written", "kept", "outdated", "unreadable", "replaced" or "beside".
Fates = dict[Path, str]


def copy(folder: Path, choice: Choice = Choice(), update: bool = False) -> Fates:
    """Copy each language into its own subfolder. With `update`, bring in newer versions too."""
    notebooks, others = {}, {}
    for language, sources in choice.sources().items():
        for source in sources:
            notebook = pupil_copy(source, language)
            notebooks[Path(language, source.name)] = (
                notebook if choice.teacher else without(notebook, "solutions")
            )
            if choice.teacher:
                notebooks[source.relative_to(choice.root)] = stamped(load(source), source)
        if choice.teacher and (guide := choice.root / language / "README.md").exists():
            others[guide.relative_to(choice.root)] = guide.read_bytes()

    def linked(text: str, place: Path) -> str:
        """The text without links that would dangle. Pictures and data that it needs come along."""

        def mended(link: re.Match[str]) -> str:
            target = Path(normpath(place.parent / unquote(link["path"])))
            if target in notebooks or target in others or (folder / target).exists():
                return link[0]
            language, *rest = target.parts or ("",)
            beside_source = Path(language, TEACHER_FOLDERS.get(language, ""), *rest)
            for source in (choice.root / target, choice.root / beside_source):
                if language in TEACHER_FOLDERS and source.suffix != ".ipynb" and source.is_file():
                    others[target] = source.read_bytes()
                    return link[0]
            return link["text"]

        return LINK.sub(mended, text)

    for place in list(others):
        others[place] = linked(others[place].decode(), place).encode()
    fates: Fates = {}
    for place, notebook in notebooks.items():
        for cell in notebook.cells:
            cell.source = (
                linked(cell.source, place) if cell.cell_type == "markdown" else cell.source
            )
        fates.update([_deliver(folder / place, notebook, place.parts[0], update)])
    for place, content in others.items():
        fates[folder / place] = (
            "kept" if (folder / place).exists() else _write(folder / place, content)
        )
    return fates


def derive(folder: Path, language: str | None = None) -> Fates:
    """Bring the pupils' copies under this folder up to date with the teacher's."""
    copies = [
        (source.parent.parent / source.name, pupil_copy(source, language), language)
        for language, sources in Choice(language, source=folder).sources().items()
        for source in sources
        if source.parent.name != language
    ]
    if not copies:
        raise ValueError(_("There are no teacher's copies under {path}.", path=folder))
    return dict(_deliver(*each, update=True, exactly=True) for each in copies)


def edited_in_vain(choice: Choice) -> list[Path]:
    """The source's pupils' copies that were edited, though only the teacher's count."""
    sources = [path for paths in choice.sources().values() for path in paths]
    copies = [
        path.parent.parent / path.name
        for path in sources
        if path.parent.name not in TEACHER_FOLDERS
    ]
    return [path for path in copies if path.exists() and not _examined(path)[1]]


def _deliver(
    target: Path, notebook: Any, language: str, update: bool, exactly: bool = False
) -> tuple[Path, str]:
    """Where the notebook is, and how it came there. `exactly` renews even what reads the same."""
    content = to_bytes(notebook)
    if not target.exists():
        return target, _write(target, content)
    for path in _places(target, language):
        edition, untouched = _examined(path) if path.exists() else (None, True)
        is_current = edition == lessons.edition(notebook)
        if is_current and not (exactly and untouched and path.read_bytes() != content):
            return target, "kept"
        if untouched and update:
            _write(path, content)
            return path, "replaced" if path == target else "beside"
        if untouched:
            break
    return target, "unreadable" if _examined(target)[0] == "" else "outdated"


def _places(target: Path, language: str) -> Iterator[Path]:
    yield target
    for number in count(1):
        yield target.with_stem(f"{target.stem}.{_NEW[language]}{number if number > 1 else ''}")


def _examined(path: Path) -> tuple[str | None, bool]:
    """A copy's edition, which is "" if it cannot be read, and whether it is still untouched."""
    try:
        notebook = load(path)
    except ValueError:
        return "", False
    edition = lessons.edition(notebook)
    return edition, edition == lessons.fingerprint(notebook)


def _write(path: Path, content: bytes) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write(path, content)
    return "written"
