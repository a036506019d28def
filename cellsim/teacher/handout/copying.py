"""Copying lessons into a folder where pupils work. What they have touched is never replaced."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat

from cellsim.common import files
from cellsim.language import LANGUAGES, N_, _
from cellsim.teacher import lessons, older
from cellsim.teacher.folders import Folder
from cellsim.teacher.handout import editions
from cellsim.teacher.handout.pupil_copies import pupil_copy
from cellsim.teacher.handout.sources import Choice, gather

_OUTDATED = N_("{path} has a newer version. Add --update to get it: no work will be lost.")
_UNREADABLE = N_("{path} is not a readable notebook. Add --update to get a new one beside it.")
_REPLACED = N_("{path} was untouched, and has been brought up to date.")
_BESIDE = N_("{path} is the new version. The edited one beside it is as it was.")
_WHOLE_COURSE = Choice()
_LESSONS_OF_EVERY_RELEASE = {f"{number:02d}" for number in range(11)}


@dataclass
class Delivery:
    written: dict[str, bytes] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    kept: int = 0
    notes: list[str] = field(default_factory=list)


def copy(path: Path, choice: Choice = _WHOLE_COURSE, update: bool = False) -> Delivery:
    """Copy each language into its own subfolder. With `update`, bring in newer versions too."""
    folder, delivery = Folder(path), Delivery()
    for language in _languages(folder, choice):
        wanted = _as_before(folder, replace(choice, language=language))
        if wanted is None:
            words = _(
                "The lessons in {path} came from a teacher's folder that cannot be found. "
                "To update them, name it with --from.",
                path=path / language,
            )
            if update:
                raise ValueError(words)
            delivery.notes.append(words)
            continue
        parcel = gather(wanted)
        delivery.notes += [note for note in parcel.notes if note not in delivery.notes]
        for name, content in parcel.files.items():
            _deliver(folder, name, content, update, delivery)
        if update:
            _withdraw(folder, language, set(parcel.files), delivery)
        if wanted.teacher and not choice.teacher:
            delivery.notes.append(_("{path} holds the solutions too.", path=path / language))
        folder.origins[language] = {
            "source": wanted.source and str(wanted.root),
            "teacher": wanted.teacher,
            "numbers": list(wanted.numbers),
        }
    folder.write(delivery.written, delivery.removed)
    return delivery


def _languages(folder: Folder, choice: Choice) -> list[str]:
    """Those asked for; or else those that the folder has, or else all that the source has."""
    there = [each for each in LANGUAGES if lessons.lessons(folder.path / each)]
    if choice.language:
        return [choice.language]
    return there if there and not choice.source else choice.languages()


def _as_before(folder: Folder, choice: Choice) -> Choice | None:
    """The choice, completed from the folder's origin. None if that source is not to be had."""
    assert choice.language
    origin = folder.origins.get(choice.language) or _guessed_origin(folder, choice)
    if origin is None:
        return choice
    source = choice.source or (origin["source"] and Path(origin["source"]))
    if not choice.source and (origin["source"] == "" or (source and not source.is_dir())):
        return None
    numbers = origin["numbers"] and sorted({*origin["numbers"], *choice.numbers})
    wanted = Choice(choice.language, choice.teacher or origin["teacher"], source, numbers)
    still_there = {lessons.number_in(each.name) for each in wanted.root.rglob("*.ipynb")}
    return replace(wanted, numbers=[n for n in numbers if n in still_there or n in choice.numbers])


def _guessed_origin(folder: Folder, choice: Choice) -> dict[str, Any] | None:
    """Of a folder that has lessons and no record. Its source is "" if it was a teacher's own."""
    language = str(choice.language)
    paths = lessons.lessons(folder.path / language)
    known = [edition for path in paths if (edition := editions.edition(path))]
    numbers = {lessons.number_in(path.name) for path in paths} - {""}
    if not numbers:
        return None
    todays = {editions.edition(path) for path in lessons.lessons(lessons.NOTEBOOKS / language)}
    is_stock = all(older.is_stock(edition) or edition in todays for edition in known)
    return {
        "source": None if is_stock else "",
        "teacher": (folder.path / language / LANGUAGES[language].teacher).is_dir(),
        "numbers": [] if numbers >= _LESSONS_OF_EVERY_RELEASE else sorted(numbers),
    }


def _deliver(folder: Folder, name: str, content: bytes, update: bool, delivery: Delivery) -> None:
    target = folder.path / name
    if not target.exists():
        delivery.written[name] = content
        return
    versions = list(_versions(folder.path, name))
    is_current = any(_is_current(folder, each, content) for each in versions[:-1])
    is_unreadable = target.suffix == ".ipynb" and not editions.is_readable(target)
    if is_current and not (is_unreadable and len(versions) == 2):
        delivery.kept += 1
    elif update:
        place = next(each for each in versions if _is_free(folder, each))
        delivery.written[place] = content
        delivery.notes.append(_(_REPLACED if place == name else _BESIDE, path=folder.path / place))
    else:
        delivery.kept += 1
        delivery.notes.append(_(_UNREADABLE if is_unreadable else _OUTDATED, path=target))


def _versions(root: Path, name: str) -> Iterator[str]:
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


def _is_free(folder: Folder, name: str) -> bool:
    path = folder.path / name
    if not path.exists():
        return True
    return editions.is_untouched(path) if path.suffix == ".ipynb" else folder.is_as_written(name)


def _withdraw(folder: Folder, language: str, wanted: set[str], delivery: Delivery) -> None:
    """Take back what the source no longer has, unless it was touched."""
    versions = {each for name in wanted for each in _versions(folder.path, name)}
    for name in folder.names():
        if name.startswith(f"{language}/") and name not in versions and _is_free(folder, name):
            delivery.removed.append(name)
            words = _("{path} is no longer handed out, and was removed.", path=folder.path / name)
            delivery.notes.append(words)


def derive(root: Path, language: str | None = None) -> list[str]:
    """Bring the pupils' copies up to date with the teacher's beside them. Returns what to say."""
    choice, notes = Choice(language, source=root), []
    copies = {
        f"{each}/{source.name}": lessons.to_bytes(pupil_copy(source, each))
        for each in choice.languages()
        for source in lessons.lessons(choice.root / each / LANGUAGES[each].teacher)
    }
    if not copies:
        raise ValueError(_("There are no teacher's copies under {path}.", path=root))
    for name, content in copies.items():
        paths = [choice.root / each for each in _versions(choice.root, name)]
        new_edition = json.loads(content)["metadata"]["cellsim"]["edition"]
        path = next(each for each in paths if not each.exists() or editions.is_unedited(each))
        is_worked_on = any(editions.edition(p) == new_edition for p in paths[: paths.index(path)])
        if not is_worked_on and (not path.exists() or path.read_bytes() != content):
            files.write(path, content)
            notes.append(str(path) if path == paths[0] else _(_BESIDE, path=path))
    return notes
