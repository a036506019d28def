"""Copying lessons into a folder where pupils work. What they have touched is never replaced."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path, PurePosixPath

import nbformat

from cellsim.language import LANGUAGES, N_, _
from cellsim.teacher import folders, lessons, older
from cellsim.teacher.folders import Folder
from cellsim.teacher.handout import editions
from cellsim.teacher.handout.sources import Choice, gather

BESIDE = N_("{path} is the new version. The edited one beside it is as it was.")
_OUTDATED = N_("{path} has a newer version. Add --update to get it: no work will be lost.")
_UNREADABLE = N_("{path} is not a readable notebook. Add --update to get a new one beside it.")
_REPLACED = N_("{path} was untouched, and has been brought up to date.")
_STAYING = N_(
    "Handed out before, and left as they are: {names}. "
    "To take them back, delete them and run this command again."
)
_SOURCE_IS_GONE = N_(
    "The lessons in {path} came from a teacher's folder that cannot be found. "
    "To update them, name it with --from."
)
_WHOLE_COURSE = Choice()


@dataclass
class Delivery:
    written: dict[str, bytes] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    kept: int = 0
    notes: list[str] = field(default_factory=list)


def copy(path: Path, choice: Choice = _WHOLE_COURSE, update: bool = False) -> Delivery:
    """Copy each language into its own subfolder. With `update`, bring in newer versions too."""
    delivery = Delivery()
    with folders.opened(path) as folder:
        for language in _languages(folder, choice):
            _copy_language(folder, language, replace(choice, language=language), update, delivery)
        with folder.writing(delivery.written, delivery.removed):
            delivery.notes = list(dict.fromkeys(delivery.notes))
    return delivery


def _languages(folder: Folder, choice: Choice) -> list[str]:
    """Those asked for; or else those that the folder has, or else all that the source has."""
    there = [n for n in LANGUAGES if n in folder.origins or lessons.lessons(folder.path / n)]
    if choice.language:
        return [choice.language]
    return there if there and not choice.source else choice.languages()


def _copy_language(
    folder: Folder, language: str, asked: Choice, update: bool, delivery: Delivery
) -> None:
    choice = _completed(folder, language, asked, update)
    if choice is None:
        words = _(_SOURCE_IS_GONE, path=folder.path / language)
        if update:
            raise ValueError(words)
        delivery.notes.append(words)
        return
    teachers = Path(language, LANGUAGES[language].teacher)
    if lessons.lessons(folder.path / teachers) and not (choice.root / teachers).is_dir():
        words = _("{path} holds the teacher's copies, and {source} does not. Are they swapped?")
        raise ValueError(words.format(path=folder.path, source=choice.root))
    replace(choice, numbers=asked.numbers).refuse_unknown_numbers()
    handout = gather(choice)
    delivery.notes += handout.notes()
    staying = [name for name in handout.files if _is_another_lesson(name, asked)]
    for name, content in handout.files.items():
        if name not in staying:
            _deliver(folder, name, content, update, delivery)
    if staying:
        delivery.notes.append(_(_STAYING, names=", ".join(staying)))
    if update:
        _withdraw(folder, language, set(handout.files), delivery)
    if choice.teacher and not asked.teacher:
        delivery.notes.append(_("{path} holds the solutions too.", path=folder.path / language))
    folder.origins[language] = {
        "source": choice.source and str(choice.root),
        "teacher": choice.teacher,
        "numbers": None if choice.numbers is None else sorted(choice.numbers),
    }


def _is_another_lesson(name: str, asked: Choice) -> bool:
    is_limited = asked.numbers is not None and name.endswith(".ipynb")
    return is_limited and lessons.key(PurePosixPath(name).name) not in (asked.numbers or ())


def _completed(folder: Folder, language: str, asked: Choice, update: bool) -> Choice | None:
    """What was asked, with what the folder was given before. None if that source is gone."""
    origin = older.origin(folder.origins.get(language), folder.path / language)
    if origin is None:
        return asked
    source = asked.source or (origin["source"] and Path(origin["source"]))
    if source == "" or (not asked.source and source and not source.is_dir()):
        return None
    numbers, there = origin["numbers"], _lessons_there(folder, language)
    if asked.numbers is not None:
        numbers = {*there, *asked.numbers}
    elif numbers is None and source and (update or not asked.source):
        numbers = there  # A teacher's new lesson, which may be the exam, waits to be asked for.
        numbers |= {lessons.key(Path(name).name) for name in folder.ever_written(".ipynb")}
    return Choice(language, asked.teacher or origin["teacher"], source, numbers)


def _lessons_there(folder: Folder, language: str) -> set[str]:
    paths = lessons.lessons(folder.path / language)
    ours = {folder.path / name for name in folder.names()}
    return {lessons.key(path.name) for path in paths if path in ours or editions.edition(path)}


def _deliver(folder: Folder, name: str, content: bytes, update: bool, delivery: Delivery) -> None:
    target = folder.path / name
    if not target.exists():
        delivery.written[name] = content
        return
    *present, next_free = versions(folder.path, name)
    is_unreadable = target.suffix == ".ipynb" and not lessons.load_if_readable(target)
    usable = present[1:] if is_unreadable else present
    if any(_is_current(folder, each, content) for each in usable):
        delivery.kept += 1
    elif update:
        place = next((each for each in present if _is_untouched(folder, each)), next_free)
        delivery.written[place] = content
        delivery.notes.append(_(_REPLACED if place == name else BESIDE, path=folder.path / place))
    else:
        delivery.kept += 1
        delivery.notes.append(_(_UNREADABLE if is_unreadable else _OUTDATED, path=target))


def versions(root: Path, name: str) -> Iterator[str]:
    """The file, the newer versions that stand beside it, and last the next free name."""
    path = PurePosixPath(name)
    word = LANGUAGES[path.parts[0]].new
    yield name
    for number in count(1):
        beside = str(path.with_stem(f"{path.stem}.{word}{number if number > 1 else ''}"))
        yield beside
        if not (root / beside).exists():
            return


def _is_current(folder: Folder, name: str, content: bytes) -> bool:
    """Whether the file, whatever the pupil has since done to it, started as this content."""
    path = folder.path / name
    if folder.was_given(name, content) or path.read_bytes() == content:
        return True
    if path.suffix != ".ipynb" or name in folder.names():
        return False
    new = nbformat.reads(content, 4)
    return editions.edition(path) in (lessons.fingerprint(new), older.fingerprint(new))


def _is_untouched(folder: Folder, name: str) -> bool:
    path = folder.path / name
    if path.suffix != ".ipynb":
        return folder.is_as_written(name)
    is_known = name in folder.names() and b'"seal"' not in path.read_bytes()  # by its hash alone
    is_same = folder.is_as_written(name) if is_known else editions.is_untouched(path)
    return is_same and not editions.is_open(path)


def _withdraw(folder: Folder, language: str, wanted: set[str], delivery: Delivery) -> None:
    """Take back what no longer goes out, unless it was touched."""
    paths = [folder.path / each for name in wanted for each in versions(folder.path, name)]
    staying = {path for path in paths if path.exists()}
    for name in folder.names():
        path = folder.path / name
        if not name.startswith(f"{language}/") or path in staying:
            continue
        if any(map(path.samefile, staying)):  # renamed only in its capitals, on Windows or a Mac
            continue
        if _is_untouched(folder, name):
            delivery.removed.append(name)
            delivery.notes.append(_("{path} is no longer handed out, and was removed.", path=path))
        else:
            words = _("{path} is no longer handed out. It was worked on, so it stays.", path=path)
            delivery.notes.append(words)
