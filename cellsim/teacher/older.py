"""Reading what earlier formats wrote, as today's would have written it.

Format 1 has no stamp. Format 2's gives only the lesson, the edition and the exercises' names.
Format 3's knows less of each question, and format 4's of each exercise. released.json holds, for
the course's lessons in each, what today's stamp would have said, and each cell's id and digest.
"""

import json
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from cellsim.language import LANGUAGES
from cellsim.teacher import lessons, stamps
from cellsim.teacher.check_calls import checked_in
from cellsim.teacher.stamps import Stamp

SITE_RECORD = ".cellsim-site.json"
_LINK = re.compile(r"!?\[(?P<text>[^\]]*)\]\((?![a-z]+:|#)[^)#]+[^)]*\)")
_PROMPT = re.compile(r"\*(Double-cliquez ici|Dê dois cliques aqui)[^*]*\*")
_LESSONS_OF_EVERY_RELEASE = {f"{number:02d}" for number in range(11)}
_IN_EVERY_EXPORTED_PAGE = b".input_area pre { background: #f5f5f5; padding: .7em } summary {"


@cache
def _released() -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_name("released.json").read_bytes()))


def with_todays_lessons() -> bytes:
    """released.json, for a copy of the package that has no notebooks beside it."""
    todays = [each | {"signs": " ".join(sorted(each["signs"]))} for each in _todays()]
    return json.dumps(_released() | {"lessons": [*_released()["lessons"], *todays]}).encode()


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
    return stamp.get("edition", now if now in _released()["editions"] else None)


def has_only_text(notebook: Any) -> bool:
    """Whether a notebook with no seal has no output, and no setting that a hand-out lacked."""
    ours = {"cellsim", "kernelspec", "language_info", "tags", "jupyter", "deletable", "editable"}
    settings = {name for each in (notebook, *notebook.cells) for name in each.metadata}
    was_run = any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    return settings <= ours and not was_run


def is_retired(exercise: str) -> bool:
    """Whether an earlier format's lessons had it, and the checker no longer does."""
    return exercise in _released()["retired"]


def origin(recorded: dict[str, Any] | None, folder: Path) -> dict[str, Any] | None:
    """Where a language's folder came from. With no record, "" stands for a teacher's own source."""
    if recorded:
        return recorded | {"numbers": recorded["numbers"] or None}  # Format 3 has [] for "all".
    paths = lessons.lessons(folder)
    if not (numbers := {lessons.number_in(path.name) for path in paths} - {""}):
        return None
    stock = {None, *_released()["editions"], *(each["edition"] for each in _todays())}
    readable = filter(None, map(lessons.load_if_readable, paths))
    return {
        "source": None if all(edition(notebook) in stock for notebook in readable) else "",
        "teacher": (folder / LANGUAGES[folder.name].teacher).is_dir(),
        "numbers": None if numbers >= _LESSONS_OF_EVERY_RELEASE else sorted(numbers),
    }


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


def upgrade(notebook: Any, file_name: str) -> None:
    """Give a returned notebook today's stamp, whatever it has of one."""
    given = notebook.setdefault("metadata", {}).get("cellsim")
    given = given if isinstance(given, dict) else {}
    is_whole = given.keys() >= Stamp.__required_keys__ - {"seal"}
    if is_whole and given["format"] >= stamps.FORMAT:
        return
    known = _nearest(notebook, given)
    stamp: Any = given if is_whole else given | _guessed_stamp(notebook, file_name, given, known)
    if is_whole and given["format"] == 3:
        stamp["questions"] = [_question(each, known, notebook) for each in given["questions"]]
    lines = {task["name"]: task["lines"] for task in known["tasks"]} if known else {}
    stamp["tasks"] = [task | {"lines": lines.get(task["name"], 0)} for task in stamp["tasks"]]
    notebook["metadata"]["cellsim"] = stamp
    if known and known["format"] == 1:
        _name_the_hunt(notebook, stamp)


def _question(old: Any, known: Any, notebook: Any) -> Any:
    """Format 3 kept only a digest of the prompt, which a pupil often left in the answer."""
    cell = next((each for each in notebook["cells"] if each.get("id") == old["cell"]), None)
    texts = map(lessons.text, [cell] if cell else notebook["cells"])
    prompt = ""
    for text in texts:
        if stamps.blank(text) == old["blank"]:
            prompt = text
        elif found := _PROMPT.search(text):
            prompt = found[0]
    same = (each for each in (known["questions"] if known else ()) if each["cell"] == old["cell"])
    return next(same, {"above": "", "below": ""}) | old | {"prompt": prompt}


def _guessed_stamp(notebook: Any, file_name: str, given: Any, known: Any) -> Stamp:
    """In a lesson that the course never had, every exercise that is found counts."""
    present = [task | {"blank": ""} for task in stamps.tasks(notebook)]  # It may be worked on.
    known = known or {"lesson": "", "title": "", "tasks": [], "questions": []}
    tasks = {task["name"]: task for task in [*present, *known["tasks"]]}
    names = given.get("exercises", [task["name"] for task in known["tasks"]])
    return Stamp(
        format=stamps.FORMAT,
        lesson=str(given.get("lesson") or known["lesson"] or lessons.number_in(file_name)),
        language=_language(notebook),
        title=known["title"] or lessons.title(notebook),
        edition="",
        exercises=names,
        tasks=[tasks.get(name) or stamps.listed(name, "core") for name in names],
        questions=known["questions"],
        seal="",
    )


def _code(notebook: Any) -> list[str]:
    return [lessons.text(cell) for cell in notebook["cells"] if cell["cell_type"] == "code"]


def _language(notebook: Any) -> str:
    chosen = re.search(r"""set_language\(\s*["'](\w\w)""", "\n".join(_code(notebook)))
    return chosen[1] if chosen and chosen[1] in LANGUAGES else ""


def cell_signs(notebook: Any) -> set[str]:
    """What a lesson is known by: its cells' ids, their digests, and its exercises."""
    cells = [cell for cell in notebook["cells"] if lessons.text(cell).strip()]
    digests = {stamps.blank(lessons.text(cell))[:6] for cell in cells}
    exercises = {f"?{name}" for names in checked_in(_code(notebook)) for name in names}
    return {f"#{cell.get('id')}" for cell in cells} | digests | exercises


def _nearest(notebook: Any, given: Any) -> Any:
    """The course's lesson, in any format, that it is most like. None if it is like none."""
    signs, language = cell_signs(notebook), _language(notebook)
    stamped_format = given.get("format", 2 if "exercises" in given else None)
    candidates = [
        each
        for each in _known()
        if language in ("", each["language"])
        and stamped_format in (None, each["format"])
        and given.get("lesson") in (None, each["lesson"])
        and _is_a_copy(signs, each["signs"])
    ]
    return max(candidates, key=lambda c: (len(signs & c["signs"]), -len(c["signs"])), default=None)


def _is_a_copy(signs: set[str], of: set[str]) -> bool:
    """An id or an exercise in common will do. A few cells, such as the imports, will not."""
    shared = signs & of
    return len(shared) > 5 or any(sign[0] in "#?" for sign in shared)


@cache
def _known() -> list[Any]:
    earlier = [each | {"signs": set(each["signs"].split())} for each in _released()["lessons"]]
    return [*earlier, *_todays()]


@cache
def _todays() -> list[Any]:
    paths = (path for each in LANGUAGES for path in lessons.lessons(lessons.NOTEBOOKS / each))
    notebooks = (json.loads(path.read_bytes()) for path in paths)
    stamped = (each for each in notebooks if "cellsim" in each["metadata"])
    return [each["metadata"]["cellsim"] | {"signs": cell_signs(each)} for each in stamped]


def _name_the_hunt(notebook: Any, stamp: Any) -> None:
    """Format 1 checked a bug hunt under another exercise's name, by which it is still judged."""
    hunt = _released()["hunts"].get(stamp["lesson"])
    for cell in notebook["cells"] if hunt else ():
        if cell.get("id") == hunt["cell"] or re.search(r"check\(.*suspe", lessons.text(cell)):
            cell["counts_as"] = hunt["name"]
