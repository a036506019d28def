"""Guesswork, for what carries no stamp or record of today's format. Nothing else guesses.

Format 1 has no stamp. Format 2's gives only the lesson, the edition and the exercises' names.
released.json holds what today's stamp would have said of the course's lessons in each.
"""

import json
import re
from collections import Counter
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from cellsim.language import LANGUAGES
from cellsim.teacher import lessons, stamps
from cellsim.teacher.check_calls import checked_in
from cellsim.teacher.stamps import Stamp, Task

SITE_RECORD = ".cellsim-site.json"
_LINK = re.compile(r"!?\[(?P<text>[^\]]*)\]\((?![a-z]+:|#)[^)#]+[^)]*\)")
_IN_EVERY_EXPORTED_PAGE = b".input_area pre { background: #f5f5f5; padding: .7em } summary {"


@cache
def _released() -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_name("released.json").read_bytes()))


def fingerprint(notebook: Any) -> str:
    """As format 2 took it: without links, tags, pictures, or the core's names."""
    texts = [
        _LINK.sub(r"\g<text>", cell.source)
        if cell.cell_type == "markdown"
        else stamps.SCORE.sub("score()", cell.source)
        for cell in notebook.cells
        if cell.source.strip() and "solutions" not in lessons.tags(cell)
    ]
    return lessons.digest(texts)


def edition(notebook: Any) -> str | None:
    """The fingerprint that it had when it was handed out, if that is known."""
    now = fingerprint(notebook)
    stamp: dict[str, str] = notebook.metadata.get("cellsim", {})
    return stamp.get("edition", now if is_stock(now) else None)


def is_stock(edition: str | None) -> bool:
    return edition in _released()["editions"]


def files_of_ours(folder: Path) -> dict[str, str]:
    """The hash of each file that an earlier release wrote in a folder that has no record."""
    if (folder / SITE_RECORD).is_file():
        own = sha256(content := (folder / SITE_RECORD).read_bytes()).hexdigest()
        return dict(json.loads(content)) | {SITE_RECORD: own}
    found = {}
    inner = [path for language in LANGUAGES for path in (folder / language).rglob("*")]
    for path in [folder / "index.html", *inner]:
        if path.suffix in (".html", ".md", ".png") and path.is_file():
            own = sha256(content := path.read_bytes()).hexdigest()
            if own[:12] in _released()["files"] or _IN_EVERY_EXPORTED_PAGE in content:
                found[path.relative_to(folder).as_posix()] = own
    return found


def guessed_stamp(notebook: Any, file_name: str) -> Stamp:
    """What the notebook's stamp would say. Exercises that the course never had count as core."""
    given = notebook.get("metadata", {}).get("cellsim")
    given = given if isinstance(given, dict) else {}
    code = [lessons.text(cell) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    chosen = re.search(r"""set_language\(\s*["'](\w\w)""", "\n".join(code))
    language = chosen[1] if chosen and chosen[1] in LANGUAGES else ""
    lesson = str(given.get("lesson") or _lesson_of(notebook, code) or lessons.number_in(file_name))
    known = _nearest(notebook, lesson, language, "2" if "exercises" in given else None)
    present = stamps.tasks(notebook)
    for task in present:
        task["blank"] = ""  # What it was like untouched is not known.
    tasks = {task["name"]: task for task in [*present, *known["tasks"]]}
    expected = given.get("exercises", [task["name"] for task in known["tasks"]])
    return Stamp(
        format=2 if "exercises" in given else known["format"],
        lesson=lesson,
        language=language,
        title=known["title"] or lessons.title(notebook),
        edition="",
        exercises=expected,
        tasks=[tasks.get(n) or Task(name=n, title=n, part="core", blank="") for n in expected],
        questions=known["questions"],
    )


def _lesson_of(notebook: Any, code: list[str]) -> str:
    """By the cells' ids, and by the exercises."""
    ids = (re.fullmatch(r"c(\d\d)-\d\d", str(cell.get("id"))) for cell in notebook["cells"])
    votes = Counter(found[1] for found in ids if found)
    asked = {name for names in checked_in(code) for name in names}
    for lesson, stamp in _released()["stamps"]["1"]["pt"].items():
        votes.update([lesson] * len(asked & {task["name"] for task in stamp["tasks"]}))
    return votes.most_common(1)[0][0] if votes else ""


def _nearest(notebook: Any, lesson: str, language: str, only: str | None) -> Any:
    """Of this lesson in each format, the one whose cells' ids are most like the notebook's."""
    language = language or next(iter(LANGUAGES))
    formats = _released()["stamps"]
    known = [formats[each].get(language, {}).get(lesson) for each in ([only] if only else formats)]
    known += [] if only else [_todays(language, lesson)]
    ids = {cell.get("id") for cell in notebook["cells"]}
    nothing = {"format": 0, "title": "", "tasks": [], "questions": []}
    return min(filter(None, known), key=lambda s: len(ids ^ set(s["ids"].split())), default=nothing)


@cache
def _todays(language: str, lesson: str) -> Any:
    for path in lessons.lessons(lessons.NOTEBOOKS / language):
        if lesson and lessons.number_in(path.name) == lesson:
            notebook = lessons.load(path)
            return notebook.metadata["cellsim"] | {"ids": " ".join(c.id for c in notebook.cells)}
    return None


def bug_hunt(stamp: Stamp, cell: Any, exercise: str) -> str:
    """The exercise that a cell is. Format 1 checked a hunt under another exercise's name."""
    hunt = _released()["hunts"].get(stamp["lesson"]) if stamp["format"] == 1 else None
    if not hunt or exercise != hunt["checked as"]:
        return exercise
    is_hunt = cell.get("id") == hunt["cell"] or re.search(r"check\(.*suspe", lessons.text(cell))
    return str(hunt["name"]) if is_hunt else exercise
